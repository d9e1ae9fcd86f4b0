//! Where each student stands with their sheet.

use std::collections::{HashMap, HashSet};

use quizhall_api::sheets::{SheetHolder, Sheets};
use quizhall_core::exam::Mode;
use quizhall_core::id::{AttemptId, EvaluationId, StudentId};
use quizhall_core::t;

use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::exam::papers;
use crate::teaching::exam::rows::{self, Attempt, Seat};
use crate::teaching::exam::store::{self, Evaluation};

/// Whether a student whose latest attempt is this one can have no other on paper.
fn leaves_no_room(evaluation: &Evaluation, seat: &Seat, latest: &Attempt) -> bool {
    evaluation.mode == Mode::Exam
        || latest.ended_at.is_none()
        || seat.terms(evaluation).max_attempts.is_some_and(|allowed| latest.number >= allowed)
}

/// The number that the student's attempt on paper would have.
pub async fn next_attempt(conn: &mut Conn, evaluation: &Evaluation, seat: &Seat) -> Result<u32, ApiError> {
    match rows::attempts_by(conn, evaluation, seat.id).await?.pop() {
        Some(latest) if leaves_no_room(evaluation, seat, &latest) => Err(ApiError::conflict(
            "sat_online",
            t!("{name} has an attempt online, which a paper cannot replace.", name = seat.name),
        )),
        latest => Ok(latest.map_or(0, |attempt| attempt.number) + 1),
    }
}

/// A sheet's code, its attempt, its entries, and how many of those are complete.
type Progress = (String, Option<AttemptId>, usize, usize);

pub async fn read(
    conn: &mut Conn,
    evaluation: &Evaluation,
    only: Option<StudentId>,
) -> Result<Vec<SheetHolder>, DbError> {
    let sheets = sql("SELECT p.student_id, p.is_discarded, p.code, p.attempt_id,
                (SELECT COUNT(*) FROM sheet_entries n WHERE n.sheet_id = p.id),
                (SELECT COUNT(*) FROM sheet_entries n WHERE n.sheet_id = p.id AND n.is_complete)
         FROM sheets p WHERE p.evaluation_id = $1");
    let sheets = sheets.bind(evaluation.id).with_some("AND p.student_id = $?", only);
    let (mut in_use, mut discarded) = (HashMap::<StudentId, Progress>::new(), HashSet::new());
    for (student, is_discarded, code, attempt, typed, complete) in sheets.all(conn).await? {
        if is_discarded {
            discarded.insert(student);
        } else {
            in_use.insert(student, (code, attempt, typed, complete));
        }
    }

    let memberships = sql("SELECT g.student_id, g.name FROM students s JOIN student_groups g ON g.student_id = s.id
         WHERE s.classroom_id = $1");
    let memberships =
        memberships.bind(evaluation.classroom_id).with_some("AND s.id = $?", only).then("ORDER BY g.name");
    let mut groups = HashMap::<StudentId, Vec<String>>::new();
    for (student, group) in memberships.all(conn).await? {
        groups.entry(student).or_default().push(group);
    }

    let attempts = rows::attempts_of(evaluation.id).with_some("AND a.student_id = $?", only).then("ORDER BY a.number");
    let attempts = rows::read(conn, evaluation, attempts).await?;
    let latest: HashMap<_, Attempt> = attempts.into_iter().map(|attempt| (attempt.student_id, attempt)).collect();
    let holder = |seat: Seat| {
        let (code, attempt_id, typed, entered) = in_use.remove(&seat.id).unwrap_or_default();
        let has_no_room = latest.get(&Some(seat.id)).is_some_and(|latest| leaves_no_room(evaluation, &seat, latest));
        SheetHolder {
            id: seat.id,
            groups: groups.remove(&seat.id).unwrap_or_default(),
            code: Some(code).filter(|code| !code.is_empty()),
            had_another: discarded.contains(&seat.id),
            is_begun: typed > 0,
            entered,
            attempt_id,
            sat_online: attempt_id.is_none() && has_no_room,
            name: seat.name,
            student_number: seat.student_number,
        }
    };
    let seats = rows::seats(conn, evaluation, only.as_ref().map(std::slice::from_ref)).await?;
    Ok(seats.into_iter().filter(|seat| !seat.removed).map(holder).collect())
}

pub async fn of_class(app: &App, evaluation: &Evaluation) -> Result<Sheets, ApiError> {
    let question_count = papers::of(app, evaluation).await?.question_count();
    Ok(Sheets { question_count, students: read(&mut app.db.reader(), evaluation, None).await? })
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Sheets>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    of_class(&app, &evaluation).await.map(Json)
}
