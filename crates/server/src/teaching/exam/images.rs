//! A course refers to each picture that its evaluations show, so that no purge of a pool takes one away.

use std::collections::{BTreeMap, BTreeSet};

use http::HeaderMap;
use quizhall_core::id::{CourseId, EvaluationId, PoolId};
use quizhall_core::image::ImageId;
use schemars::JsonSchema;
use serde::Deserialize;

use super::store;
use crate::bank::images::Album;
use crate::db::{Conn, DbError};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{File, Path};
use crate::teaching::courses::source::Published;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImagePath<Id> {
    pub id: Id,
    pub image_id: ImageId,
}

pub fn album(course: CourseId) -> Album {
    Album { table: "course_pictures", holder: "course_id", id: course.0 }
}

pub async fn keep(conn: &mut Conn, course: CourseId, questions: Vec<&Published>) -> Result<(), DbError> {
    let mut shown: BTreeMap<PoolId, BTreeSet<ImageId>> = BTreeMap::new();
    for question in questions {
        shown.entry(question.pool_id).or_default().extend(question.content.0.images());
    }
    for (pool, images) in shown.into_iter().filter(|(_, images)| !images.is_empty()) {
        album(course).take(conn, pool, &images).await?;
    }
    Ok(())
}

pub async fn download(
    app: App,
    caller: Caller,
    Path(ImagePath { id, image_id }): Path<ImagePath<EvaluationId>>,
    headers: HeaderMap,
) -> Result<File, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    album(evaluation.course_id).send(&app, &image_id, &headers).await
}
