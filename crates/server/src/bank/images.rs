//! Pictures and sounds, kept in their pool and served only to those who may read it.

use std::collections::BTreeSet;

use http::HeaderMap;
use quizhall_api::pools::UploadedImage;
use quizhall_core::access::PoolRole;
use quizhall_core::id::UserId;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::image::{Image, ImageId};
use quizhall_core::time::HOUR;
use quizhall_core::time::{DAY, Timestamp};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::pools;
use super::quota::{self, Bill};
use crate::db::{Bind, Conn, DbError, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::blobs::{self, NewBlob};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, File, Path, Upload};
use crate::platform::work;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImagePath {
    id: PoolId,
    image_id: ImageId,
}

pub struct NewPicture {
    pub id: ImageId,
    blob: NewBlob,
}

impl NewPicture {
    /// It is heavy work.
    pub fn new(Image { id, bytes, media_type, .. }: Image) -> Self {
        Self { id, blob: NewBlob::new(bytes, media_type) }
    }

    pub fn bytes(&self) -> i64 {
        quota::row_of(self.blob.size())
    }

    pub async fn stage(&self, app: &App) -> Result<(), DbError> {
        self.blob.stage(app).await
    }

    pub async fn abandon(&self, app: &App) -> Result<(), DbError> {
        self.blob.abandon(app).await
    }

    /// Gives a pool the picture, once that is staged.
    pub async fn store(&self, conn: &mut Conn, bill: Bill, now: Timestamp) -> Result<(), ApiError> {
        let renew = sql("UPDATE pool_pictures SET stored_at = $3 WHERE pool_id = $1 AND image_id = $2");
        if renew.bind(bill.pool).bind(self.id.as_str()).bind(now).run(conn).await? == 0 {
            bill.add(conn, self.bytes()).await?;
        }
        let insert = sql(
            "INSERT INTO pool_pictures (pool_id, image_id, stored_at, blob_hash) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        );
        let hash = self.blob.finish(conn).await?;
        insert.bind(bill.pool).bind(self.id.as_str()).bind(now).bind(hash).run(conn).await?;
        Ok(())
    }
}

/// Refuses pictures that would not fit beside `other_bytes`, leaving out those that the pool has already.
pub async fn check_room(
    app: &App,
    owner: UserId,
    pool: Option<PoolId>,
    pictures: &[NewPicture],
    other_bytes: i64,
) -> Result<(), ApiError> {
    let ids = pictures.iter().map(|picture| picture.id.clone()).collect();
    let known = stored_of(&mut app.db.reader(), pool, ids).await?;
    let new = pictures.iter().filter(|picture| !known.contains(&picture.id));
    let bytes = new.map(NewPicture::bytes).sum::<i64>() + other_bytes;
    let check = async || quota::check_room(&mut app.db.reader(), app.settings.quotas, owner, bytes).await;
    if bytes == 0 || check().await.is_ok() {
        return Ok(());
    }
    remove_unused_of(app, owner).await?;
    check().await
}

/// The ids of those of the pictures that the pool has. One that is yet to be made has none.
pub async fn stored_of(
    conn: &mut Conn,
    pool: Option<PoolId>,
    ids: BTreeSet<ImageId>,
) -> Result<BTreeSet<ImageId>, DbError> {
    let stored = sql("SELECT image_id FROM pool_pictures WHERE pool_id = $1 AND image_id IN ($2)").bind(pool);
    Ok(stored.bind(listed(&ids)).column(conn).await?.into_iter().collect())
}

fn listed<'a>(ids: impl IntoIterator<Item = &'a ImageId>) -> Value {
    Value::Texts(ids.into_iter().map(|id| id.as_str().to_owned()).collect())
}

/// A table of pictures, and the column and the id of what holds some of them.
#[derive(Clone, Copy)]
pub struct Album {
    pub table: &'static str,
    pub holder: &'static str,
    pub id: i64,
}

impl Album {
    /// Refers to some of a pool's pictures, which then outlive whatever happens to that pool.
    pub async fn take(self, conn: &mut Conn, pool: PoolId, ids: &BTreeSet<ImageId>) -> Result<(), DbError> {
        let Self { table, holder, id } = self;
        let refer = sql(format!(
            "INSERT INTO {table} ({holder}, image_id, blob_hash) SELECT $1, image_id, blob_hash FROM pool_pictures
             WHERE pool_id = $2 AND image_id IN ($3) ON CONFLICT DO NOTHING"
        ));
        refer.bind(id).bind(pool).bind(listed(ids)).run(conn).await.map(drop)
    }

    /// For a caller who may see the picture.
    pub async fn send(self, app: &App, image: &ImageId, request: &HeaderMap) -> Result<File, ApiError> {
        let Self { table, holder, id } = self;
        let found = sql(format!("SELECT blob_hash FROM {table} WHERE {holder} = $1 AND image_id = $2")).bind(id);
        let hash = found.bind(image.as_str()).column(&mut app.db.lookup()).await?.pop();
        blobs::send(app, hash.ok_or_else(|| missing(Sought::PictureOrSound))?, request).await
    }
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
    let found = sql("SELECT blob_hash FROM pool_pictures WHERE pool_id = $1 AND image_id IN ($2)").bind(pool);
    let mut images = Vec::new();
    for hash in found.bind(listed(&ids)).column(conn).await? {
        images.push(Image::new(blobs::read(conn, &hash).await?).map_err(ApiError::internal)?);
    }
    Ok(images)
}

pub async fn upload(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    upload: Upload,
) -> Result<Created<UploadedImage>, ApiError> {
    let owner = pools::load_as(&mut app.db.reader(), &caller, id, PoolRole::Contributor).await?.owner_id;
    let picture = app.heavy(async move { Ok(NewPicture::new(Image::new(upload.content.into())?)) }).await?;
    let turn = app.file_turn().await?;
    check_room(&app, owner, Some(id), std::slice::from_ref(&picture), 0).await?;
    // A client that hangs up must not leave pieces that no quota counts.
    work::to_the_end(async move {
        let (_turn, added) = (turn, add(&app, &caller, id, &picture).await);
        if added.is_err() {
            picture.abandon(&app).await?;
        }
        added.map(|()| Created(UploadedImage { url: picture.id.url(), id: picture.id }))
    })
    .await
}

async fn add(app: &App, caller: &Caller, id: PoolId, picture: &NewPicture) -> Result<(), ApiError> {
    picture.stage(app).await?;
    let mut change = app.change(caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Contributor).await?;
    picture.store(&mut change, pool.bill(), app.now()).await?;
    Ok(change.commit(Action::PoolAddImage, id, json!({ "quiz": pool.slug, "image": picture.id })).await?)
}

pub async fn download(
    app: App,
    caller: Caller,
    Path(ImagePath { id, image_id }): Path<ImagePath>,
    headers: HeaderMap,
) -> Result<File, ApiError> {
    pools::load(&mut app.db.lookup(), &caller, id).await?;
    Album { table: "pool_pictures", holder: "pool_id", id: id.0 }.send(&app, &image_id, &headers).await
}

/// A picture may wait a while for the question that it was pasted into to be saved.
pub async fn remove_unused(app: &App) -> Result<(), DbError> {
    remove_if_unused_since(app, app.now() - DAY * 30, None).await
}

/// It waits less when its owner needs the room, since they have no other way to delete it.
pub async fn remove_unused_of(app: &App, owner: UserId) -> Result<(), DbError> {
    remove_if_unused_since(app, app.now() - HOUR, Some(owner)).await
}

async fn remove_if_unused_since(app: &App, long_ago: Timestamp, owner: Option<UserId>) -> Result<(), DbError> {
    const UNUSED: &str = "FROM pool_pictures WHERE stored_at < $1 AND NOT EXISTS (
        SELECT 1 FROM question_images used JOIN questions q ON q.id = used.question_id
        WHERE used.image_id = pool_pictures.image_id AND q.pool_id = pool_pictures.pool_id
    )";
    let unused = sql(format!("SELECT pool_id, image_id {UNUSED}"))
        .bind(long_ago)
        .with_some("AND pool_id IN (SELECT id FROM pools WHERE owner_id = $?)", owner)
        .then("ORDER BY pool_id");
    for of_pool in unused.all::<(PoolId, ImageId)>(&mut app.db.reader()).await?.chunk_by(|one, other| one.0 == other.0)
    {
        for step in of_pool.chunks(500) {
            let mut tx = app.db.begin().await?;
            let delete = sql(format!("DELETE {UNUSED} AND pool_id = $2 AND image_id IN ($3)")).bind(long_ago);
            delete.bind(step[0].0).bind(listed(step.iter().map(|(_, image)| image))).run(&mut tx).await?;
            tx.commit_step().await?;
        }
        quota::recount(app, of_pool[0].0).await?;
    }
    Ok(())
}
