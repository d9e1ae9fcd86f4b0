//! A person's attempts. Their papers and results are read by the student's own routes, as from outside any exam room.

use std::collections::HashMap;

use quizhall_api::attempts::AttemptItem;
use quizhall_api::grading::Review;
use quizhall_core::exam::Mode;
use quizhall_core::id::{AttemptId, CourseId, ItemQuestionId};
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use quizhall_formats::table::Value as Cell;
use serde::Deserialize;
use serde_json::Value;

use super::archive::{Archive, Entry, file_name};
use super::table::Kind::{Plain, Time};
use super::table::{self, Table};
use super::{answer_files, attempt_page, pictures, unless_refused};
use crate::db::{Stored, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::exam::{access, dealt, images, papers};
use crate::teaching::room::Visit;
use crate::teaching::{attempts, grading};

fn activity() -> Vec<Table<'static>> {
    vec![
        Table {
            path: "attempts/appeals.csv",
            about: t!("Your appeals. A reply is on its attempt's page, as long as you are shown the questions."),
            rows: "students s JOIN all_evaluations e ON e.classroom_id = s.classroom_id
               JOIN attempts a ON a.evaluation_id = e.id AND a.student_id = s.id
               JOIN appeals p ON p.attempt_id = a.id WHERE s.user_id = $1",
            key: "p.id",
            columns: &[
                ("Attempt id", "a.id", Plain),
                ("Evaluation", "e.title", Plain),
                ("Made (UTC)", "p.made_at", Time),
                ("Your reason", "p.reason", Plain),
                ("Answered (UTC)", "p.replied_at", Time),
            ],
        },
        Table {
            path: "attempts/device-moves.csv",
            about: t!("When an exam of yours moved to another device."),
            rows: "students s JOIN all_evaluations e ON e.classroom_id = s.classroom_id
               JOIN attempts a ON a.evaluation_id = e.id AND a.student_id = s.id
               JOIN attempt_moves m ON m.attempt_id = a.id WHERE s.user_id = $1",
            key: "a.id",
            columns: &[("Attempt id", "a.id", Plain), ("Moved (UTC)", "m.moved_at", Time)],
        },
        Table {
            path: "attempts/page-left.csv",
            about: t!("When you left an exam's page, where your teacher had that watched."),
            rows: "students s JOIN all_evaluations e ON e.classroom_id = s.classroom_id
               JOIN attempts a ON a.evaluation_id = e.id AND a.student_id = s.id
               JOIN attempt_absences x ON x.attempt_id = a.id WHERE s.user_id = $1",
            key: "a.id",
            columns: &[
                ("Attempt id", "a.id", Plain),
                ("Left (UTC)", "x.left_at", Time),
                ("Seconds", "x.seconds", Plain),
            ],
        },
    ]
}

const TITLES: [&str; 17] = [
    "Attempt id",
    "Course",
    "Classroom",
    "Evaluation",
    "Kind",
    "Number",
    "Rehearsal",
    "On paper",
    "Started (UTC)",
    "Ended (UTC)",
    "Last heard from (UTC)",
    "Had unsent answers",
    "Points",
    "Maximum",
    "Grade",
    "Page",
    "Left out",
];

/// What a person is told of an attempt, whatever its state.
#[derive(Deserialize)]
pub struct Listed {
    pub id: AttemptId,
    course_id: CourseId,
    pub course: String,
    pub classroom: Option<String>,
    pub title: String,
    mode: Mode,
    pub number: i64,
    is_rehearsal: bool,
    is_on_paper: bool,
    pub started_at: Timestamp,
    pub ended_at: Option<Timestamp>,
    seen_at: Timestamp,
    has_unsent: Option<bool>,
}

pub struct Check {
    pub at: Timestamp,
    pub was_wrong: bool,
    /// As shown.
    pub answer: Value,
}

/// What Quizhall shows of an attempt now.
#[derive(Default)]
pub struct Shown {
    pub paper: Vec<AttemptItem>,
    pub review: Option<Review>,
    pub checks: HashMap<ItemQuestionId, Vec<Check>>,
    /// Why something is missing, as a sentence.
    pub left_out: Option<&'static str>,
}

async fn listed(app: &App, person: &Caller) -> Result<Vec<Listed>, ApiError> {
    const SELECT: &str =
        "SELECT a.id AS id, e.course_id, k.name AS course, c.name AS classroom, e.title, e.mode, a.number,
            a.student_id IS NULL AS is_rehearsal, EXISTS (SELECT 1 FROM sheets WHERE attempt_id = a.id) AS is_on_paper,
            a.started_at, a.ended_at, a.seen_at, a.has_unsent
        FROM attempts a JOIN all_evaluations e ON e.id = a.evaluation_id JOIN courses k ON k.id = e.course_id
        LEFT JOIN classrooms c ON c.id = e.classroom_id";
    let own = sql(format!(
        "{SELECT} JOIN students s ON s.id = a.student_id AND s.classroom_id = e.classroom_id WHERE s.user_id = $1
         UNION ALL {SELECT} WHERE a.student_id IS NULL AND a.rehearser_id = $1 ORDER BY id"
    ));
    Ok(own.bind(person.user).all(&mut app.db.reader()).await?)
}

async fn shown(app: &App, person: &Caller, listed: &mut Listed) -> Result<Shown, ApiError> {
    let (id, hidden) = (listed.id, |why| Shown { left_out: Some(why), ..Shown::default() });
    let Some((evaluation, attempt)) = unless_refused(access::own(app, person, id).await)? else {
        return Ok(hidden(t!(
            "You are no longer in this classroom, so Quizhall does not show you this attempt. Ask its teacher."
        )));
    };
    listed.ended_at = attempt.ended_at;
    let review = grading::own_review(app.clone(), person.clone(), Visit::from_nowhere(), Path(ById { id })).await;
    let review = unless_refused(review)?.map(|Json(review)| review);
    if attempt.stripped_at.is_some() {
        return Ok(Shown {
            review,
            ..hidden(t!("Its answers were deleted, because they were older than this server keeps them."))
        });
    }
    // An exam is open on one device, and a file would carry its paper to any other.
    let is_running_exam = |ended_at: Option<Timestamp>| ended_at.is_none() && evaluation.mode == Mode::Exam;
    let read = unless_refused(attempts::read(app, person, &Visit::from_nowhere(), id).await)?;
    let paper = match read {
        Some(read) if is_running_exam(read.ended_at) => return Ok(hidden(t!("This exam has not ended yet."))),
        Some(read) if !read.items.is_empty() => read.items,
        _ => return Ok(hidden(t!("Your teacher keeps its questions, and so your answers, hidden for now."))),
    };

    let (questions, mut conn) = (papers::of(app, &evaluation).await?, app.db.reader());
    let (dealt, mut checks) = (dealt::of(&mut conn, id).await?, HashMap::<_, Vec<Check>>::new());
    let stored = sql(
        "SELECT item_question_id, checked_at, was_wrong, payload FROM answer_checks WHERE attempt_id = $1 ORDER BY number",
    );
    for (question, at, was_wrong, Stored(payload)) in stored.bind(id).all(&mut conn).await? {
        let answer = questions.place(&dealt, question).and_then(|place| place.to_shown(&payload).ok());
        checks.entry(question).or_default().push(Check { at, was_wrong, answer: answer.unwrap_or_default() });
    }
    let left_out = review.is_none().then_some(t!("There are no results to show you, or not yet."));
    Ok(Shown { paper, review, checks, left_out })
}

/// Gives its path.
async fn add_page(archive: &mut Archive, listed: &Listed, shown: &Shown) -> Result<String, ApiError> {
    let files = answer_files::add(archive, listed.id).await?;
    let (page, mut sources) = (attempt_page::of(listed, shown, &files), HashMap::new());
    for picture in page.pictures() {
        let path = pictures::add(archive, images::album(listed.course_id), &picture).await?;
        sources.extend(path.map(|path| (picture, format!("../{path}"))));
    }
    let path = format!("attempts/{}.html", file_name(listed.id.0, &listed.title));
    let about = t!(
        "Attempt {number} at \"{title}\" in {course}: the questions and your answers.",
        number = listed.number,
        title = listed.title,
        course = listed.course
    );
    archive.append(Entry::new(&path, about), move || Ok(page.render(&sources))).await?;
    Ok(path)
}

fn row(listed: Listed, shown: Shown, page: Option<String>) -> Vec<Cell> {
    let outcome = shown.review.map(|review| review.outcome);
    vec![
        table::number(listed.id.0),
        listed.course.into(),
        listed.classroom.into(),
        listed.title.into(),
        listed.mode.as_str().into(),
        table::number(listed.number),
        table::flag(listed.is_rehearsal),
        table::flag(listed.is_on_paper),
        table::time(Some(listed.started_at)),
        table::time(listed.ended_at),
        table::time(Some(listed.seen_at)),
        listed.has_unsent.map(table::flag).into(),
        table::points(outcome.as_ref().map(|outcome| outcome.total)),
        table::points(outcome.as_ref().map(|outcome| outcome.maximum)),
        outcome.and_then(|outcome| outcome.grade).map(|grade| attempt_page::grade(&grade)).into(),
        page.into(),
        shown.left_out.into(),
    ]
}

pub async fn add(archive: &mut Archive, person: &Caller) -> Result<(), ApiError> {
    let (app, mut rows) = (archive.app.clone(), Vec::new());
    for mut listed in listed(&app, person).await? {
        let shown = shown(&app, person, &mut listed).await?;
        let page = if shown.paper.is_empty() { None } else { Some(add_page(archive, &listed, &shown).await?) };
        rows.push(row(listed, shown, page));
    }
    let about = t!("Each of your attempts with its times and its released result, and why anything is left out.");
    table::write(archive, Entry::new("attempts/attempts.csv", about), &TITLES, rows).await?;
    table::write_all(archive, &activity(), person.user.0).await
}
