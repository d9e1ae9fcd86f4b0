use http::StatusCode;
use quizhall_api::study::{Imported, QuestionFilter, Show};

use super::{QuizPath, read_questions};
use crate::ApiError;
use crate::app::{App, off_thread};
use crate::bank::import::{self, Mode, Target};
use crate::bank::pools;
use crate::gate::Caller;
use crate::http::{Created, Path, Upload, Yaml};

pub async fn import(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
    upload: Upload,
) -> Result<Created<Imported>, ApiError> {
    let pool = pools::load(&mut app.db.reader(), caller.user, &name).await?;
    let file = import::parse(&app, &upload).await?;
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
    }))
}

pub async fn export(app: App, caller: Caller, Path(QuizPath { name }): Path<QuizPath>) -> Result<Yaml, ApiError> {
    let mut conn = app.db.reader();
    let pool = pools::load(&mut conn, caller.user, &name).await?;
    let everything = QuestionFilter { show: Show::All, ..QuestionFilter::default() };
    let rows = read_questions::find(&mut conn, &caller, &pool, &everything).await?;
    let written =
        off_thread(move || quizhall_formats::write(&rows.iter().map(read_questions::Row::item).collect::<Vec<_>>()));
    written.await?.map(Yaml).map_err(ApiError::internal)
}
