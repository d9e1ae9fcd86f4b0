//! A student's own page sends a file's bytes, before or after the save that names it.

use http::StatusCode;
use quizhall_api::files::StoredFile;
use quizhall_core::id::AttemptId;
use quizhall_core::t;
use schemars::JsonSchema;
use serde::Deserialize;

use super::store::{self, Destination, MAX_FILE_BYTES};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path, RawFile};
use crate::platform::work;
use crate::teaching::exam::access;
use crate::teaching::exam::files::NAMES;
use crate::teaching::room::{Visit, guard};

#[derive(Deserialize, JsonSchema)]
pub struct FilePath {
    pub id: AttemptId,
    /// The file's SHA-256, in lower-case hexadecimal.
    pub hash: String,
}

enum Need {
    None(StoredFile),
    Bytes(Destination),
}

async fn is_named(app: &App, FilePath { id, hash }: &FilePath) -> Result<bool, ApiError> {
    let named = sql(format!(
        "SELECT 1 FROM (SELECT CAST($1 AS BIGINT) AS attempt_id, CAST($2 AS TEXT) AS blob_hash) f JOIN answers x ON {NAMES}"
    ));
    Ok(named.bind(id).bind(hash).exists(&mut app.db.lookup()).await?)
}

async fn need(app: &App, caller: &Caller, visit: &Visit, path: &FilePath) -> Result<Need, ApiError> {
    let (evaluation, attempt) = access::own(app, caller, path.id).await?;
    let has_ended = attempt.ended_at.is_some();
    if !has_ended {
        guard::check_place(app, visit, &evaluation, Some(&attempt))?;
    }
    store::check_hash(&path.hash)?;
    if let Some(stored) = store::arrived(app, attempt.id, &path.hash).await? {
        return Ok(Need::None(stored));
    }
    let destination = Destination::of(app, &evaluation, &attempt).await?;
    // The hash has fixed what the bytes are, so after the end they may come from anywhere.
    if is_named(app, path).await? {
        return Ok(Need::Bytes(destination));
    }
    if has_ended && attempt.saves_until < Some(app.now()) {
        let message = t!("This attempt has ended, and no answer that was saved in time has this file.");
        return Err(ApiError::new(StatusCode::GONE, "file_not_named", message));
    }
    guard::check_place(app, visit, &evaluation, Some(&attempt))?;
    if destination.takes_none() {
        return Err(ApiError::invalid(t!("None of these questions takes a file.")).with_code("no_attachments"));
    }
    Ok(Need::Bytes(destination))
}

pub async fn upload(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(path): Path<FilePath>,
    body: RawFile,
) -> Result<Json<StoredFile>, ApiError> {
    let reply = match need(&app, &caller, &visit, &path).await {
        Ok(Need::Bytes(destination)) => {
            let received = store::receive(&app, body, &path.hash).await?;
            return work::to_the_end(async move { destination.store(&app, received).await }).await.map(Json);
        }
        Ok(Need::None(stored)) => Ok(Json(stored)),
        Err(refusal) => Err(refusal),
    };
    body.discard(MAX_FILE_BYTES).await;
    reply
}
