//! Files go only to their student and to those who grade them, and never as a page that can run.

use http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, VARY};
use http::{HeaderMap, HeaderValue};
use quizhall_api::files::{AttemptFiles, StoredFile};
use quizhall_core::id::AttemptId;

use super::kind;
use super::upload::FilePath;
use crate::db::Query;
use crate::platform::app::App;
use crate::platform::blobs::{self, BlobHash};
use crate::platform::error::{ApiError, IfFound, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, File, Json, Path};
use crate::teaching::exam::files::{self, NAMES};
use crate::teaching::exam::{access, handed};
use crate::teaching::room::{Visit, guard};

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<AttemptId>>,
) -> Result<Json<AttemptFiles>, ApiError> {
    access::own(&app, &caller, id).await?;
    Ok(Json(files::of_attempt(&mut app.db.lookup(), id).await?))
}

/// The query for those of the attempt's files that the caller may read.
async fn readable(app: &App, caller: &Caller, visit: &Visit, id: AttemptId) -> Result<Query, ApiError> {
    if let Some((evaluation, attempt)) = access::own(app, caller, id).await.if_found()? {
        guard::admit(app, visit, &evaluation, &attempt).await?;
        // A photo of the working tells of the questions.
        if guard::withholds_paper(&evaluation, &attempt) {
            return Err(missing(Sought::File));
        }
        return Ok(files::arrived(id));
    }
    let named = format!("AND EXISTS (SELECT 1 FROM answers x WHERE {NAMES}");
    if let Some((attempt, question)) = handed::resolve(app, caller, id).await? {
        return Ok(files::arrived(attempt).then(&named).with("AND x.item_question_id = $?)", question));
    }
    access::as_staff(app, caller, id).await?;
    Ok(files::arrived(id).then(&named).then(")"))
}

pub async fn download(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(FilePath { id, hash }): Path<FilePath>,
    request: HeaderMap,
) -> Result<File, ApiError> {
    let found = readable(&app, &caller, &visit, id).await?.with("AND f.blob_hash = $?", &hash);
    let StoredFile { hash, media_type, .. } =
        found.optional(&mut app.db.lookup()).await?.ok_or_else(|| missing(Sought::File))?;
    // A PDF can hold scripts, so it is never opened under this origin.
    let way = if kind::is_picture(&media_type) { "inline" } else { "attachment" };
    let name: String = hash.chars().take(8).collect();
    let disposition = format!(r#"{way}; filename="answer-{name}.{}""#, kind::extension_of(&media_type));

    let File(mut reply) = blobs::send(&app, BlobHash::of_stored(hash), &request).await?;
    let headers = reply.headers_mut();
    headers.insert(CONTENT_DISPOSITION, HeaderValue::try_from(disposition).map_err(ApiError::internal)?);
    // The next person at a shared computer must not get it from the browser's cache.
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("private, max-age=3600"));
    headers.insert(VARY, HeaderValue::from_static("Cookie"));
    headers.insert("cross-origin-resource-policy", HeaderValue::from_static("same-origin"));
    Ok(File(reply))
}
