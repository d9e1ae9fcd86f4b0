//! What stands on a sheet, and on its key.

use quizhall_api::sheets::{PrintedItem, Printout, WantedPrintouts};
use quizhall_core::exam::{Place, PrintedKey, printed_worths};
use quizhall_core::id::EvaluationId;
use quizhall_core::language::number;
use quizhall_core::variables::DecimalMark;
use quizhall_core::{Invalid, t};

use super::stored::Sheet;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path, Query};
use crate::teaching::exam::papers;
use crate::teaching::exam::store::{self, Evaluation};

const MAX_SHEETS: usize = 50;

pub fn item(place: &Place, mark: DecimalMark, with_keys: bool) -> PrintedItem {
    let (content, posed) = (&place.question.content, place.posed(mark));
    PrintedItem {
        id: place.question.id,
        shown: posed.view(),
        format: content.format,
        worth: place.item.points,
        part_worths: printed_worths(&content.config, place.item.points),
        bonus: place.item.bonus,
        neutralised: place.item.neutralised,
        keys: if with_keys { PrintedKey::all_of(&posed) } else { Vec::new() },
    }
}

async fn read(app: App, evaluation: Evaluation, wanted: WantedPrintouts) -> Result<Vec<Printout>, ApiError> {
    let (paper, mut conn, mut printouts) = (papers::of(&app, &evaluation).await?, app.db.reader(), Vec::new());
    for code in wanted.codes.split(',') {
        let sheet = Sheet::read(&mut conn, evaluation.id, code).await?;
        let seat = sheet.seat(&mut conn, &evaluation).await?;
        let with_extra_time = |seconds: u32| i64::from(seconds) + seat.extra_time.of(i64::from(seconds) * 1000) / 1000;
        printouts.push(Printout {
            duration_s: seat.terms(&evaluation).duration_s.map(with_extra_time),
            items: paper.places(&sheet.questions.0).map(|place| item(&place, sheet.mark(), wanted.keys)).collect(),
            code: sheet.code,
            name: seat.name,
            student_number: seat.student_number,
        });
    }
    Ok(printouts)
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Query(wanted): Query<WantedPrintouts>,
) -> Result<Json<Vec<Printout>>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    if wanted.codes.is_empty() || wanted.codes.split(',').count() > MAX_SHEETS {
        return Err(Invalid::new("codes", t!("Give the codes of 1 to {max} sheets.", max = number(MAX_SHEETS))).into());
    }
    app.heavy(read(app.clone(), evaluation, wanted)).await.map(Json)
}
