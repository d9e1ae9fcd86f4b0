//! All that a phone can do with its link: learn which answer it is for, and add files to that.

use http::HeaderMap;
use quizhall_api::files::{PhoneTarget, Turned};
use quizhall_core::question::attached;
use quizhall_core::question::open::AnswerFile;
use quizhall_core::time::Timestamp;
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::links::{self, Opened};
use super::store::{self, Destination, MAX_FILE_BYTES};
use crate::db::Party;
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::http::{Json, Path, Query, RawFile};
use crate::platform::work;
use crate::teaching::attempts::{self, Addition};
use crate::teaching::exam::{answers, dealt, papers};

#[derive(Deserialize, JsonSchema)]
pub struct HashPath {
    /// The file's SHA-256, in lower-case hexadecimal.
    hash: String,
}

/// With the stored answer, which the phone is not told.
async fn target(
    app: &App,
    Opened { link, evaluation, attempt, .. }: &Opened,
) -> Result<(PhoneTarget, Value), ApiError> {
    let (id, mut conn) = (link.item_question_id, app.db.lookup());
    let (paper, dealt) = (papers::of(app, evaluation).await?, dealt::of(&mut conn, attempt.id).await?);
    let answer = answers::one(&mut conn, attempt.id, id).await?.payload.0;
    let found = paper.places(&dealt).zip(1..).find(|(place, _)| place.question.id == id);
    let (place, question_number) = found.ok_or_else(|| missing(Sought::Item))?;
    let files_left = place.question.content.config.files_left(&answer, link.part);
    let (part, expires_at) = (link.part, link.expires_at);
    Ok((PhoneTarget { question_number, part, files_left, expires_at, server_now: app.now() }, answer))
}

pub async fn show(app: App, headers: HeaderMap) -> Result<Json<PhoneTarget>, ApiError> {
    Ok(Json(target(&app, &links::open(&app, &headers).await?).await?.0))
}

/// Where the bytes go, unless they have arrived already.
async fn need(app: &App, opened: &Opened, file: &AnswerFile, now: Timestamp) -> Result<Option<Destination>, ApiError> {
    store::check_hash(&file.hash)?;
    if file.turns > 3 {
        return Err(Invalid::new("turns", t!("A file can be turned by 0 to 3 quarter turns.")).into());
    }
    let Opened { link, evaluation, attempt, .. } = opened;
    attempts::check_in_time(evaluation, attempt, now, true)?;
    let (told, answer) = target(app, opened).await?;
    let is_named = attached::names(&answer, link.part, &file.hash);
    if told.files_left == 0 && !is_named {
        return Err(attempts::answer_full());
    }
    // Without the bytes, a hash from another answer must not bring its file into this one.
    if is_named && store::arrived(app, attempt.id, &file.hash).await?.is_some() {
        return Ok(None);
    }
    Destination::of(app, evaluation, attempt).await.map(Some)
}

/// The address names the hash, so a file that is begun in time counts however long its bytes take.
async fn add(
    app: App,
    opened: Opened,
    file: AnswerFile,
    body: RawFile,
    now: Timestamp,
) -> Result<PhoneTarget, ApiError> {
    let destination = match need(&app, &opened, &file, now).await {
        Ok(Some(destination)) => destination,
        nothing => {
            body.discard(MAX_FILE_BYTES).await;
            nothing?;
            return Ok(target(&app, &opened).await?.0);
        }
    };
    let received = store::receive(&app, body, &file.hash).await?;
    work::to_the_end(async move {
        destination.store(&app, received).await?;
        let (attempt, question, part) = (opened.attempt.id, opened.link.item_question_id, opened.link.part);
        Addition { attempt, user: opened.student, question, part, file, arrived_at: now }.save(&app).await?;
        Ok(target(&app, &opened).await?.0)
    })
    .await
}

pub async fn upload(
    app: App,
    headers: HeaderMap,
    Path(HashPath { hash }): Path<HashPath>,
    Query(Turned { turns }): Query<Turned>,
    body: RawFile,
) -> Result<Json<PhoneTarget>, ApiError> {
    let (now, opened) = (app.now(), links::open(&app, &headers).await?);
    // A whole room's phones may share one address, so each has its student's share.
    Party::Account(opened.student).charged_with(add(app, opened, AnswerFile { hash, turns }, body, now)).await.map(Json)
}
