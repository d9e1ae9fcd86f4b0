//! Pictures, kept in their pool and served only to those who may read it.

use std::collections::BTreeSet;

use quizhall_api::pools::UploadedImage;
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::image::{Image, ImageId};
use quizhall_core::time::{DAY, Timestamp};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::pools;
use crate::db::{Bind, Blob, Conn, DbError, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, File, Path, Upload};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImagePath {
    id: PoolId,
    image_id: ImageId,
}

pub async fn store(conn: &mut Conn, pool: PoolId, image: &Image, now: Timestamp) -> Result<(), DbError> {
    let insert = sql("INSERT INTO images (pool_id, image_id, stored_at, bytes) VALUES ($1, $2, $3, $4)
         ON CONFLICT (pool_id, image_id) DO UPDATE SET stored_at = $3");
    insert
        .bind(pool)
        .bind(image.id.as_str())
        .bind(now)
        .bind(Value::Bytes(image.bytes.clone()))
        .run(conn)
        .await
        .map(drop)
}

/// Notes that a version or a draft shows these pictures, which keeps them for as long as its question is kept.
pub async fn note_use(conn: &mut Conn, uses: Vec<(QuestionId, BTreeSet<ImageId>)>) -> Result<(), DbError> {
    let rows = uses
        .iter()
        .flat_map(|(question, images)| images.iter().map(|image| [question.value(), image.as_str().value()]))
        .collect();
    insert_rows::<IgnoredAny>(conn, "question_images (question_id, image_id)", rows, "ON CONFLICT DO NOTHING")
        .await
        .map(drop)
}

/// Those of the pictures that the pool has.
pub async fn load(conn: &mut Conn, pool: PoolId, ids: BTreeSet<ImageId>) -> Result<Vec<Image>, ApiError> {
    let ids = Value::Texts(ids.iter().map(|id| id.as_str().to_owned()).collect());
    let found = sql("SELECT bytes FROM images WHERE pool_id = $1 AND image_id IN ($2)")
        .bind(pool)
        .bind(ids)
        .column(conn)
        .await?;
    found.into_iter().map(|Blob(bytes)| Image::new(bytes).map_err(ApiError::internal)).collect()
}

pub async fn upload(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    upload: Upload,
) -> Result<Created<UploadedImage>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = pools::load_as(&mut change, &caller, id, PoolRole::Contributor).await?;
    let image = Image::new(upload.content.into())?;
    store(&mut change, id, &image, app.now()).await?;
    change.commit(Action::PoolAddImage, id, json!({ "quiz": pool.slug, "image": image.id })).await?;
    Ok(Created(UploadedImage { url: image.id.url(), id: image.id }))
}

pub async fn download(
    app: App,
    caller: Caller,
    Path(ImagePath { id, image_id }): Path<ImagePath>,
) -> Result<File, ApiError> {
    let mut conn = app.db.reader();
    pools::load(&mut conn, &caller, id).await?;
    let image = load(&mut conn, id, [image_id].into())
        .await?
        .pop()
        .ok_or_else(|| ApiError::not_found("The pool has no such image."))?;
    Ok(File::picture(image))
}

/// A picture may wait a while for the question that it was pasted into to be saved.
pub async fn remove_unused(app: &App) -> Result<(), DbError> {
    let mut tx = app.db.begin().await?;
    sql("DELETE FROM images WHERE stored_at < $1 AND NOT EXISTS (
             SELECT 1 FROM question_images used JOIN questions q ON q.id = used.question_id
             WHERE used.image_id = images.image_id AND q.pool_id = images.pool_id
         )")
    .bind(app.now() - DAY * 30)
    .run(&mut tx)
    .await?;
    tx.commit().await
}
