use http::StatusCode;
use quizhall_api::imports::{FileOptions, Keys, Undone};
use quizhall_api::pools::ExportOptions;
use quizhall_api::study::{Imported, Importing, WhichLoad};
use quizhall_core::language::labelled;

use super::QuizPath;
use crate::bank::import::{self, Mode, Target};
use crate::bank::{export, pools};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Created, Json, Path, Query, Upload, Yaml};

pub async fn import(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
    Query(Importing { format, keys, encoding, replace, overwrite, dry_run }): Query<Importing>,
    upload: Upload,
) -> Result<Created<Imported>, ApiError> {
    let pool = pools::load_quiz(&mut app.db.reader(), caller.user, &name).await?;
    let file = import::parse(&app, upload, FileOptions { format, keys, encoding }).await?;
    let mode = Mode { replace, overwrite, dry_run, strict: true, ..Mode::default() };
    let report = import::run(app, caller, Target::Existing(pool), file, mode).await?;
    if let Some(refusal) = report.refused {
        let faults = report.rejected.iter().map(|problem| format!("\n{}", labelled(&problem.at, &problem.reason)));
        return Err(ApiError::new(
            StatusCode::BAD_REQUEST,
            "rejected_questions",
            refusal + &faults.collect::<String>(),
        ));
    }
    Ok(Created(Imported {
        name: report.name,
        imported: report.imported,
        skipped: report.skipped,
        warnings: report.warnings,
        keys: report.keys.filter(|&keys| keys != Keys::Text),
        encoding: report.encoding,
        load_id: report.load_id.filter(|_| report.changes.is_some()),
        changes: report.changes,
    }))
}

pub async fn undo(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
    Query(WhichLoad { load_id }): Query<WhichLoad>,
) -> Result<Json<Undone>, ApiError> {
    let pool = pools::load_quiz(&mut app.db.lookup(), caller.user, &name).await?;
    import::loads::undo_load(&app, &caller, pool.id, load_id).await.map(Json)
}

pub async fn export(app: App, caller: Caller, Path(QuizPath { name }): Path<QuizPath>) -> Result<Yaml, ApiError> {
    let pool = pools::load_quiz(&mut app.db.reader(), caller.user, &name).await?;
    export::write(&app, &caller, &pool, &ExportOptions::default()).await.map(Yaml)
}
