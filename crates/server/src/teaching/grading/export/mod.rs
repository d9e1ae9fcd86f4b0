//! Results and the gradebook as files.

mod cells;
mod gradebook;
mod lms;
mod results;

use quizhall_core::id::{ClassroomId, EvaluationId};
use quizhall_core::slug::Slug;
use quizhall_core::{Invalid, t};
use quizhall_formats::lms::Lms;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, File, Path, Query, SheetKind};
use crate::teaching::courses::classrooms;
use crate::teaching::exam::store;

#[derive(Deserialize, JsonSchema)]
pub struct ExportOptions {
    /// For CSV only: the released grades, as this LMS imports them. With none released, the reply is 409 `not_released`.
    #[serde(rename = "for")]
    lms: Option<Lms>,
}

impl ExportOptions {
    fn lms(self, kind: SheetKind) -> Result<Option<Lms>, Invalid> {
        if self.lms.is_some() && matches!(kind, SheetKind::Xlsx) {
            return Err(Invalid::new(
                "for",
                t!("Moodle and Canvas import CSV, so ask for the file that ends in .csv."),
            ));
        }
        Ok(self.lms)
    }
}

async fn results(
    app: App,
    caller: Caller,
    id: EvaluationId,
    kind: SheetKind,
    options: ExportOptions,
) -> Result<File, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    let classroom = evaluation.classroom_id.ok_or_else(|| ApiError::invalid(t!("A template has no results.")))?;
    let file = match options.lms(kind)? {
        Some(lms) => lms::results(&app, lms, classroom, &evaluation).await?,
        None => {
            let rows = results::rows(&app, classroom, &evaluation).await?;
            File::sheet(&app, Slug::from_title(&evaluation.title).as_str(), kind, rows).await?
        }
    };
    app.change(&caller).await?.commit(Action::EvaluationExport, id, json!({ "evaluation": evaluation.title })).await?;
    Ok(file)
}

async fn gradebook(
    app: App,
    caller: Caller,
    id: ClassroomId,
    kind: SheetKind,
    options: ExportOptions,
) -> Result<File, ApiError> {
    let classroom = classrooms::load(&mut app.db.reader(), &caller, id).await?;
    let name = format!("gradebook {}", classroom.name);
    let file = match options.lms(kind)? {
        Some(lms) => lms::gradebook(&app, &caller, lms, id, &name).await?,
        None => {
            File::sheet(&app, Slug::from_title(&name).as_str(), kind, gradebook::rows(&app, &caller, id).await?).await?
        }
    };
    app.change(&caller).await?.commit(Action::ClassroomExport, id, json!({ "classroom": classroom.name })).await?;
    Ok(file)
}

macro_rules! downloads {
    ($($handler:ident => $export:ident($id:ty, $kind:ident)),+ $(,)?) => {$(
        pub async fn $handler(
            app: App,
            caller: Caller,
            Path(ById { id }): Path<ById<$id>>,
            Query(options): Query<ExportOptions>,
        ) -> Result<File, ApiError> {
            $export(app, caller, id, SheetKind::$kind, options).await
        }
    )+};
}

downloads!(
    results_csv => results(EvaluationId, Csv),
    results_xlsx => results(EvaluationId, Xlsx),
    gradebook_csv => gradebook(ClassroomId, Csv),
    gradebook_xlsx => gradebook(ClassroomId, Xlsx),
);
