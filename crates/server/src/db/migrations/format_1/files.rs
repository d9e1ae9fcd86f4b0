//! Pictures and decks, of which format 1 kept a whole copy wherever one was used.

use quizhall_core::image::Image;
use sha2::{Digest, Sha256};

use crate::db::{Blob, Conn, DbError, Value, hex, sql};

const PIECE_BYTES: usize = 64 << 10;

pub async fn store(conn: &mut Conn, bytes: &[u8], media_type: &str) -> Result<String, DbError> {
    let hash = hex(&Sha256::digest(bytes));
    let insert =
        sql("INSERT INTO blobs (hash, size, media_type, staged_until) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING");
    if insert.bind(&hash).bind(bytes.len()).bind(media_type).run(conn).await? == 1 {
        for (number, piece) in bytes.chunks(PIECE_BYTES).enumerate() {
            let insert = sql("INSERT INTO blob_pieces (blob_hash, first_byte, bytes) VALUES ($1, $2, $3)");
            insert.bind(&hash).bind(number * PIECE_BYTES).bind(Value::Bytes(piece.to_vec())).run(conn).await?;
        }
    }
    Ok(hash)
}

pub async fn convert(conn: &mut Conn) -> Result<(), DbError> {
    for (old, new, holder, more) in [
        ("images", "pool_pictures", "pool_id", ", stored_at"),
        ("course_images", "course_pictures", "course_id", ""),
        ("poll_images", "poll_pictures", "poll_id", ""),
    ] {
        let one = format!("FROM {old} WHERE {holder} = $1 AND image_id = $2");
        for (id, image) in sql(format!("SELECT {holder}, image_id FROM {old}")).all::<(i64, String)>(conn).await? {
            let (Blob(bytes),) = sql(format!("SELECT bytes {one}")).bind(id).bind(&image).one(conn).await?;
            let picture = Image::new(bytes)
                .map_err(|cause| DbError::Unusable(format!("A stored picture cannot be read: {cause}")))?;
            let hash = store(conn, &picture.bytes, picture.media_type).await?;
            let columns = format!("{holder}, image_id{more}");
            let refer = sql(format!("INSERT INTO {new} ({columns}, blob_hash) SELECT {columns}, $3 {one}"));
            refer.bind(id).bind(&image).bind(hash).run(conn).await?;
        }
    }
    for deck in sql("SELECT id FROM decks").column::<i64>(conn).await? {
        let (Blob(file),) = sql("SELECT file FROM decks WHERE id = $1").bind(deck).one(conn).await?;
        let hash = store(conn, &file, "text/yaml").await?;
        sql("UPDATE decks SET blob_hash = $2 WHERE id = $1").bind(deck).bind(hash).run(conn).await?;
    }
    Ok(())
}
