//! Giving students their sheets. The draws are made outside the lock, and written a few at a time.

use std::collections::HashSet;

use quizhall_api::sheets::{Sheets, WantedSheets};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::State;
use quizhall_core::id::{EvaluationId, StudentId};
use quizhall_core::language::number;
use quizhall_core::points::Points;
use quizhall_core::random::{Random, Shuffle};
use quizhall_core::variables::DecimalMark;
use quizhall_core::{Invalid, t};
use serde::de::IgnoredAny;
use serde_json::json;

use super::{holders, stored};
use crate::db::{Bind, Conn, DbError, Stored, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::chance::random_number;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Done, Json, Path};
use crate::platform::work;
use crate::teaching::exam::store::{self, Editing, Evaluation};
use crate::teaching::exam::{items, papers, printed, rows};

const MAX_STUDENTS: usize = 10_000;
/// How many questions, over all its sheets, one transaction writes.
const QUESTIONS_AT_ONCE: usize = 5000;
/// No two look alike, and without vowels they spell no word.
const CODE_SIGNS: &[u8] = b"34679CDFHJKMNPRTWX";
const CODE_LENGTH: usize = 5;

/// The students who are wanted, and have no sheet yet.
async fn lacking(
    conn: &mut Conn,
    evaluation: &Evaluation,
    wanted: Option<&[StudentId]>,
) -> Result<Vec<StudentId>, ApiError> {
    let seats = rows::seats(conn, evaluation, wanted).await?;
    let seated: Vec<StudentId> = seats.iter().filter(|seat| !seat.removed).map(|seat| seat.id).collect();
    if wanted.is_some_and(|wanted| wanted.iter().collect::<HashSet<_>>().len() > seated.len()) {
        return Err(missing(Sought::Student));
    }
    let served = sql("SELECT student_id FROM sheets WHERE evaluation_id = $1 AND NOT is_discarded").bind(evaluation.id);
    let served: HashSet<StudentId> = served.column(conn).await?.into_iter().collect();
    Ok(seated.into_iter().filter(|student| !served.contains(student)).collect())
}

async fn codes_given(conn: &mut Conn, evaluation: EvaluationId) -> Result<HashSet<String>, DbError> {
    let codes = sql("SELECT code FROM sheets WHERE evaluation_id = $1").bind(evaluation);
    Ok(codes.column(conn).await?.into_iter().collect())
}

fn new_code(given: &mut HashSet<String>, chance: &mut Random) -> String {
    loop {
        let signs = (0..CODE_LENGTH).filter_map(|_| CODE_SIGNS.get(chance.pick(CODE_SIGNS.len())));
        let code: String = signs.copied().map(char::from).collect();
        if given.insert(code.clone()) {
            return code;
        }
    }
}

/// The new sheets' rows, in lots of one transaction each.
async fn draw(
    app: App,
    evaluation: Evaluation,
    students: Vec<StudentId>,
    mark: DecimalMark,
) -> Result<Vec<Vec<[Value; 6]>>, ApiError> {
    let (paper, mut given) =
        (papers::of(&app, &evaluation).await?, codes_given(&mut app.db.reader(), evaluation.id).await?);
    if paper.maximum() <= Points::ZERO {
        return Err(ApiError::conflict("no_items", t!("It needs at least one item that has points and is no bonus.")));
    }
    let mut chance = Random::new(random_number()?);
    let mut row = |student: &StudentId| {
        let dealt = Stored(paper.deal(evaluation.settings(), &mut *app.shuffler()?));
        let (code, has_comma) = (new_code(&mut given, &mut chance), mark == DecimalMark::Comma);
        Ok([evaluation.id.value(), student.value(), code.value(), has_comma.value(), app.now().value(), dealt.value()])
    };
    let lots = students.chunks((QUESTIONS_AT_ONCE / paper.question_count().max(1)).max(1));
    lots.map(|lot| lot.iter().map(&mut row).collect()).collect()
}

/// A draft's draws take their candidates now, as they otherwise would at the start.
async fn freeze(app: &App, caller: &Caller, id: EvaluationId) -> Result<Evaluation, ApiError> {
    let mut editing = Editing::begin(app, caller, id, StaffRole::Assistant).await?;
    let before = editing.evaluation.revision;
    if editing.evaluation.state == State::Draft {
        items::freeze(&mut editing.change, &mut editing.evaluation).await?;
    }
    if editing.evaluation.revision == before {
        return Ok(editing.evaluation);
    }
    editing.commit(app, Action::EvaluationUpdate, json!({})).await
}

/// Gives `None` if the questions changed meanwhile, or a colleague printed some of the same sheets.
async fn try_deal(
    app: &App,
    caller: &Caller,
    id: EvaluationId,
    wanted: Option<&[StudentId]>,
) -> Result<Option<Evaluation>, ApiError> {
    let (mut read, _) = store::load(app, caller, id).await?;
    if read.classroom_id.is_none() {
        return Err(ApiError::conflict(
            "illegal_transition",
            t!("A template has no students. Copy it to a classroom."),
        ));
    }
    let students = lacking(&mut app.db.reader(), &read, wanted).await?;
    if students.is_empty() {
        return Ok(Some(read));
    }
    stored::refuse_if_released(&read)?;
    if read.state == State::Draft {
        read = freeze(app, caller, id).await?;
    }
    let mut is_whole = true;
    for lot in app.heavy(draw(app.clone(), read.clone(), students, caller.mark)).await? {
        let mut editing = Editing::begin(app, caller, id, StaffRole::Assistant).await?;
        if editing.evaluation.revision != read.revision || !editing.evaluation.settings().marks_like(read.settings()) {
            return Ok(None);
        }
        let (into, drawn) =
            ("sheets (evaluation_id, student_id, code, has_decimal_comma, printed_at, questions)", lot.len());
        let made: Vec<IgnoredAny> =
            insert_rows(&mut editing.change, into, lot, "ON CONFLICT DO NOTHING RETURNING id").await?;
        is_whole &= made.len() == drawn;
        if !made.is_empty() {
            editing.commit_quietly(Action::EvaluationPrint, json!({ "count": made.len() })).await?;
        }
    }
    Ok(is_whole.then_some(read))
}

pub async fn deal(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Json(WantedSheets { student_ids }): Json<WantedSheets>,
) -> Result<Json<Sheets>, ApiError> {
    if student_ids.as_ref().is_some_and(|students| students.len() > MAX_STUDENTS) {
        return Err(Invalid::new("studentIds", t!("Name at most {max} students.", max = number(MAX_STUDENTS))).into());
    }
    let evaluation = work::until_current(|| try_deal(&app, &caller, id, student_ids.as_deref())).await?;
    holders::of_class(&app, &evaluation).await.map(Json)
}

pub async fn discard(app: App, caller: Caller, Path(ById { id }): Path<ById<EvaluationId>>) -> Result<Done, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let Editing { change, evaluation, .. } = &mut editing;
    if !printed::has_sheets(change, id).await? {
        return Ok(Done);
    }
    let entries = sql("SELECT 1 FROM sheets p JOIN sheet_entries n ON n.sheet_id = p.id WHERE p.evaluation_id = $1");
    if entries.bind(id).exists(change).await? {
        return Err(ApiError::conflict(
            "has_entries",
            t!("Answers have been entered from these papers, so they cannot be discarded."),
        ));
    }
    if evaluation.has_begun(change).await? {
        return Err(ApiError::conflict(
            "has_begun",
            t!("A student has begun, so the questions can no longer change and the papers stay."),
        ));
    }
    let update =
        sql("UPDATE sheets SET is_discarded = TRUE, questions = '[]' WHERE evaluation_id = $1 AND NOT is_discarded");
    let count = update.bind(id).run(change).await?;
    editing.commit_quietly(Action::EvaluationPrint, json!({ "count": count, "discarded": true })).await?;
    Ok(Done)
}
