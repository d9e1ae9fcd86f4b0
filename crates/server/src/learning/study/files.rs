use http::StatusCode;
use quizhall_api::imports::{FileOptions, Keys};
use quizhall_api::pools::ExportOptions;
use quizhall_api::study::Imported;

use super::QuizPath;
use crate::bank::import::{self, Mode, Target};
use crate::bank::{export, pools};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Created, Path, Query, Upload, Yaml};

pub async fn import(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
    Query(options): Query<FileOptions>,
    upload: Upload,
) -> Result<Created<Imported>, ApiError> {
    let pool = pools::load_quiz(&mut app.db.reader(), caller.user, &name).await?;
    let file = import::parse(&app, upload, options).await?;
    let report =
        import::run(app, caller, Target::Existing(pool), file, Mode { strict: true, ..Mode::default() }).await?;
    if let Some(refusal) = report.refused {
        let faults = report.rejected.iter().map(|problem| format!("\n{}: {}", problem.at, problem.reason));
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
    }))
}

pub async fn export(app: App, caller: Caller, Path(QuizPath { name }): Path<QuizPath>) -> Result<Yaml, ApiError> {
    let pool = pools::load_quiz(&mut app.db.reader(), caller.user, &name).await?;
    export::write(&app, &caller, &pool, &ExportOptions::default()).await.map(Yaml)
}
