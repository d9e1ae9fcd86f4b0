//! Sends a blob one piece at a time, so that a slow reader holds no more than a piece or two.

use std::ops::Range;

use axum::body::{Body, Bytes};
use axum::response::IntoResponse;
use futures_util::stream;
use http::header::{
    ACCEPT_RANGES, CACHE_CONTROL, CONTENT_LENGTH, CONTENT_RANGE, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG,
    IF_NONE_MATCH, IF_RANGE, RANGE,
};
use http::{HeaderMap, StatusCode};

use super::BlobHash;
use crate::db::{Blob, Db, DbError, Party, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::http::File;

/// An SVG may hold scripts. Opened on its own, it runs none and belongs to no origin.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";

fn pieces(db: Db, hash: BlobHash, wanted: Range<u64>) -> Body {
    // The body is read after its request has been handled.
    let party = Party::current();
    Body::from_stream(stream::try_unfold((db, hash, wanted), move |(db, hash, wanted)| async move {
        if wanted.is_empty() {
            return Ok::<_, DbError>(None);
        }
        let piece = sql(
            "SELECT first_byte, bytes FROM blob_pieces WHERE blob_hash = $1 AND first_byte <= $2 ORDER BY first_byte DESC LIMIT 1",
        );
        let (first, Blob(bytes)): (u64, _) =
            party.charged_with(piece.bind(&hash).bind(wanted.start).one(&mut db.lookup())).await?;
        let end = wanted.end.min(first + bytes.len() as u64);
        if end <= wanted.start {
            return Err(DbError::Unusable("A stored file lacks a piece.".to_owned()));
        }
        // On SQLite a lookup never waits, and a quick reader would have this thread to itself.
        tokio::task::yield_now().await;
        let part = Bytes::from(bytes).slice((wanted.start - first) as usize..(end - first) as usize);
        Ok(Some((part, (db, hash, end..wanted.end))))
    }))
}

/// For an address that always gives the same bytes, to a caller who may read them.
pub async fn send(app: &App, hash: BlobHash, request: &HeaderMap) -> Result<File, ApiError> {
    let blob = sql("SELECT size, media_type FROM blobs WHERE hash = $1").bind(&hash);
    let (size, media_type): (u64, String) = blob.one(&mut app.db.lookup()).await?;
    let (tag, header) = (format!(r#""{}""#, hash.0), |name| request.get(name).and_then(|value| value.to_str().ok()));
    let always = [
        (ETAG, tag.as_str()),
        (CACHE_CONTROL, "private, max-age=31536000, immutable"),
        (ACCEPT_RANGES, "bytes"),
        (CONTENT_SECURITY_POLICY, POLICY),
    ];
    if header(IF_NONE_MATCH).is_some_and(|tags| tags == "*" || tags.contains(&tag)) {
        return Ok(File((StatusCode::NOT_MODIFIED, always).into_response()));
    }
    let part = |wanted: Range<u64>| {
        let about = [(CONTENT_TYPE, media_type.clone()), (CONTENT_LENGTH, (wanted.end - wanted.start).to_string())];
        (always.clone(), about, pieces(app.db.clone(), hash.clone(), wanted))
    };
    let asked = header(RANGE).filter(|_| header(IF_RANGE).is_none_or(|known| known == tag));
    let ranges =
        asked.and_then(|asked| http_range_header::parse_range_header(asked).ok()).map(|ranges| ranges.validate(size));
    Ok(File(match ranges.as_ref().map(|ranges| ranges.as_deref()) {
        Some(Ok([range])) => {
            let place = [(CONTENT_RANGE, format!("bytes {}-{}/{size}", range.start(), range.end()))];
            (StatusCode::PARTIAL_CONTENT, place, part(*range.start()..range.end() + 1)).into_response()
        }
        Some(Err(_)) => {
            (StatusCode::RANGE_NOT_SATISFIABLE, [(CONTENT_RANGE, format!("bytes */{size}"))]).into_response()
        }
        // RFC 9110 §14.2 lets a server answer several ranges, or any that it cannot read, with the whole.
        _ => part(0..size).into_response(),
    }))
}
