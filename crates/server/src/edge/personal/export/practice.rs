//! What a learner did with quizzes. One that is no longer open to them gives neither its name nor its questions.

use quizhall_api::practice::RunItem;
use quizhall_core::points::Points;
use quizhall_core::t;
use quizhall_formats::table::Value as Cell;

use super::archive::{Archive, Entry};
use super::table::Kind::{Date, Flag, Millionths, Plain, Question, Time};
use super::table::{self, ROWS_PER_PAGE, Table};
use super::words;
use crate::learning::practice::items::{self, Item};
use crate::learning::practice::runs::{self, RunRow};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;

/// Whether the user `$1` may read the pool `p`, or bring it back from their trash.
pub const IS_OPEN: &str = "(p.owner_id = $1 AND p.state <> 'importing'
    OR p.state = 'live' AND EXISTS (SELECT 1 FROM pool_roles r WHERE r.pool_id = p.id AND r.user_id = $1))";

async fn add_tables(archive: &mut Archive, person: &Caller) -> Result<(), ApiError> {
    let of_pools =
        |table| format!("{table} x LEFT JOIN pools p ON p.id = x.pool_id AND {IS_OPEN} WHERE x.user_id = $1");
    let of_questions = |table| {
        format!(
            "{table} x JOIN questions q ON q.id = x.question_id LEFT JOIN pools p ON p.id = q.pool_id AND {IS_OPEN}
             LEFT JOIN question_versions v ON p.id IS NOT NULL AND v.question_id = q.id AND v.number = q.version
                 AND (q.trash_id IS NULL OR p.owner_id = $1)
             WHERE x.user_id = $1"
        )
    };
    let (quiz, id, question) =
        (("Quiz", "p.name", Plain), ("Question id", "x.question_id", Plain), ("Question", "v.content", Question));
    let tables = [
        Table {
            path: "practice/runs.csv",
            about: t!("Each time that you practised. A quiz that is no longer shared with you has no name here."),
            rows: &of_pools("runs"),
            key: "x.id",
            columns: &[
                ("Run id", "x.id", Plain),
                quiz,
                ("Mode", "x.mode", Plain),
                ("Questions", "x.total", Plain),
                ("Started (UTC)", "x.started_at", Time),
                ("Finished (UTC)", "x.finished_at", Time),
                ("Offline", "x.offline_key IS NOT NULL", Flag),
            ],
        },
        Table {
            path: "practice/scores.csv",
            about: t!("Your scores."),
            rows: &of_pools("scores"),
            key: "x.id",
            columns: &[
                quiz,
                ("Time (UTC)", "x.taken_at", Time),
                ("Right", "x.score", Plain),
                ("Out of", "x.total", Plain),
            ],
        },
        Table {
            path: "practice/reviews.csv",
            about: t!(
                "The log of your answers, from which your schedule is made. The file schedule.csv has each question's text."
            ),
            rows: &of_questions("reviews"),
            key: "x.id",
            columns: &[
                quiz,
                id,
                ("Day", "x.day", Date),
                ("Time (UTC)", "x.reviewed_at", Time),
                ("Rating", "x.rating", Plain),
                ("Undone (UTC)", "(SELECT retracted_at FROM retracted_reviews WHERE review_id = x.id)", Time),
            ],
        },
        Table {
            path: "practice/schedule.csv",
            about: t!("How well Quizhall thinks that you know each question."),
            rows: &of_questions("cards"),
            key: "x.question_id",
            columns: &[
                quiz,
                id,
                question,
                ("First answered", "x.first_day", Date),
                ("Last answered", "x.last_day", Date),
                ("Last answer was wrong", "x.missed", Flag),
                ("Stability (days)", "x.stability", Millionths),
                ("Difficulty (1 to 10)", "x.difficulty", Millionths),
            ],
        },
        Table {
            path: "practice/marks.csv",
            about: t!("The questions that you starred, or never want to see again."),
            rows: &of_questions("marks"),
            key: "x.question_id",
            columns: &[quiz, id, question, ("Starred", "x.important", Flag), ("Never show again", "x.disabled", Flag)],
        },
        Table {
            path: "practice/notes.csv",
            about: t!("Your private notes."),
            rows: &of_questions("notes"),
            key: "x.question_id",
            columns: &[quiz, id, question, ("Note", "x.text", Plain)],
        },
        Table {
            path: "practice/replaced-notes.csv",
            about: t!("The notes that an assistant replaced in the last 30 days, as they were before."),
            rows: &format!(
                "bulk_changes x LEFT JOIN pools p ON p.id = x.pool_id AND {IS_OPEN}
                 WHERE x.private_to = $1 AND x.former_note <> ''"
            ),
            key: "x.id",
            columns: &[quiz, ("Replaced (UTC)", "x.made_at", Time), ("Note", "x.former_note", Plain)],
        },
        Table {
            path: "practice/plans.csv",
            about: t!("Your exam date and daily limits for each quiz."),
            rows: &of_pools("study_plans"),
            key: "x.pool_id",
            columns: &[quiz, ("Plan (JSON)", "x.plan", Plain)],
        },
        Table {
            path: "practice/memory.csv",
            about: t!("The parameters of the FSRS schedule, if any have been fitted to your answers."),
            rows: "memory_models WHERE user_id = $1",
            key: "user_id",
            columns: &[("Answers logged", "logged", Plain), ("Parameters", "parameters", Plain)],
        },
    ];
    table::write_all(archive, &tables, person.user.0).await
}

fn answer_row((run, item): (RunRow, Item)) -> Vec<Cell> {
    let answered_at = item.answered_at;
    let RunItem { position, question_id, shown, outcome, answer, result, hints, .. } = item.shown(&run);
    vec![
        table::number(run.id.0),
        Cell::Number(position as f64),
        table::number(question_id.0),
        words::question(&shown).into(),
        words::answer(&shown, &answer).into(),
        table::time(answered_at),
        outcome.as_str().into(),
        table::points(result.as_ref().and_then(|result| result.hundredths).map(Points)),
        result.map(|result| result.key.join("\n")).into(),
        Cell::Number(hints.len() as f64),
    ]
}

async fn write_answers(archive: &mut Archive, page: Vec<(RunRow, Item)>) -> Result<(), ApiError> {
    let about =
        t!("Your answers in each run, beside the questions. An unfinished mock exam has no results or keys yet.");
    let titles = [
        "Run id",
        "Position",
        "Question id",
        "Question",
        "Your answer",
        "Answered (UTC)",
        "Outcome",
        "Points (of 1)",
        "Key",
        "Hints taken",
    ];
    let rows = move || Ok(page.into_iter().map(answer_row).collect());
    table::append(archive, Entry::new("practice/answers.csv", about), &titles, rows).await
}

async fn add_answers(archive: &mut Archive, person: &Caller) -> Result<(), ApiError> {
    let own = format!("WHERE user_id = $1 AND EXISTS (SELECT 1 FROM pools p WHERE p.id = runs.pool_id AND {IS_OPEN})");
    let (mut conn, mut page, mut last_run) = (archive.app.db.reader(), Vec::new(), 0_i64);
    loop {
        let next = runs::select().then(&own).bind(person.user).with("AND id > $? ORDER BY id", last_run);
        let next: Vec<RunRow> = next.with("LIMIT $?", ROWS_PER_PAGE).all(&mut conn).await?;
        let Some(last) = next.last() else { break };
        last_run = last.id.0;
        for run in next.into_iter().map(|run| RunRow { mark: person.mark, ..run }) {
            let mut after = Some(0_u64);
            while let Some(position) = after {
                let answered = items::of_run(&run).with("AND i.answer IS NOT NULL AND i.position > $?", position);
                let answered: Vec<Item> =
                    answered.with("ORDER BY i.position LIMIT $?", ROWS_PER_PAGE).all(&mut conn).await?;
                after = answered.last().map(|item| item.position).filter(|_| answered.len() == ROWS_PER_PAGE);
                page.extend(answered.into_iter().map(|item| (run.clone(), item)));
                if page.len() >= ROWS_PER_PAGE {
                    write_answers(archive, std::mem::take(&mut page)).await?;
                }
            }
        }
    }
    if page.is_empty() { Ok(()) } else { write_answers(archive, page).await }
}

pub async fn add(archive: &mut Archive, person: &Caller) -> Result<(), ApiError> {
    add_tables(archive, person).await?;
    add_answers(archive, person).await
}
