//! A course keeps its own copy of each picture that its evaluations show, which no purge of a pool can reach.

use std::collections::{BTreeMap, BTreeSet};

use quizhall_core::id::{CourseId, EvaluationId, PoolId};
use quizhall_core::image::{Image, ImageId};
use schemars::JsonSchema;
use serde::Deserialize;

use super::store;
use crate::db::{Blob, Conn, DbError, Value, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{File, Path};
use crate::teaching::courses::source::Published;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImagePath<Id> {
    pub id: Id,
    pub image_id: ImageId,
}

pub async fn copy(conn: &mut Conn, course: CourseId, questions: Vec<&Published>) -> Result<(), DbError> {
    let mut shown: BTreeMap<PoolId, BTreeSet<ImageId>> = BTreeMap::new();
    for question in questions {
        shown.entry(question.pool_id).or_default().extend(question.content.0.images());
    }
    for (pool, images) in shown.into_iter().filter(|(_, images)| !images.is_empty()) {
        let copy = sql("INSERT INTO course_images (course_id, image_id, bytes)
             SELECT $1, image_id, bytes FROM images WHERE pool_id = $2 AND image_id IN ($3) ON CONFLICT DO NOTHING");
        copy.bind(course)
            .bind(pool)
            .bind(Value::Texts(images.iter().map(|id| id.as_str().to_owned()).collect()))
            .run(conn)
            .await?;
    }
    Ok(())
}

pub async fn fetch(conn: &mut Conn, course: CourseId, id: &ImageId) -> Result<File, ApiError> {
    let found =
        sql("SELECT bytes FROM course_images WHERE course_id = $1 AND image_id = $2").bind(course).bind(id.as_str());
    let Blob(bytes) = found.column(conn).await?.pop().ok_or_else(|| missing("image"))?;
    Image::new(bytes).map(File::picture).map_err(ApiError::internal)
}

pub async fn download(
    app: App,
    caller: Caller,
    Path(ImagePath { id, image_id }): Path<ImagePath<EvaluationId>>,
) -> Result<File, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    fetch(&mut app.db.reader(), evaluation.course_id, &image_id).await
}
