//! How a pool's questions did. Assistants can read this, so it comes from a table that holds no student.

use std::collections::BTreeMap;

use quizhall_api::statistics::QuestionStatistics;
use quizhall_core::id::{EvaluationId, PoolId, QuestionId};
use quizhall_core::question::{Config, Content};
use quizhall_core::statistics::{ChoiceCount, likely_key};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::pools;
use crate::db::{Bind, Conn, DbError, Storable, Stored, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

/// A row of `question_statistics`. The API's [`QuestionStatistics`] says what each field is.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Figures {
    question_id: QuestionId,
    version: i64,
    answers: usize,
    stronger: usize,
    facility: Option<f64>,
    discrimination: Option<f64>,
    choices: Vec<Picks>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Picks {
    text: String,
    correct: bool,
    picked: usize,
    picked_by_stronger_half: usize,
}

impl Storable for Figures {}

/// Makes these an evaluation's only figures.
pub async fn replace(
    conn: &mut Conn,
    evaluation: EvaluationId,
    questions: Vec<QuestionStatistics>,
) -> Result<(), DbError> {
    let picks = |ChoiceCount { text, correct, picked, picked_by_stronger_half }| Picks {
        text,
        correct,
        picked,
        picked_by_stronger_half,
    };
    let row =
        |QuestionStatistics { question_id, version, answers, stronger, facility, discrimination, choices, .. }| {
            let choices = choices.into_iter().map(picks).collect();
            let figures = Figures { question_id, version, answers, stronger, facility, discrimination, choices };
            [evaluation.value(), question_id.value(), Stored(figures).value()]
        };
    sql("DELETE FROM question_statistics WHERE evaluation_id = $1").bind(evaluation).run(conn).await?;
    let into = "question_statistics (evaluation_id, question_id, figures)";
    insert_rows::<IgnoredAny>(conn, into, questions.into_iter().map(row).collect(), "").await.map(drop)
}

/// One version's figures from several evaluations, each weighed by its students.
fn together(sittings: &[Figures], version: &Content) -> Option<QuestionStatistics> {
    let weighed = |figure: fn(&Figures) -> Option<f64>| {
        let known = sittings.iter().filter_map(|sitting| Some((figure(sitting)?, sitting.answers as f64)));
        let (sum, weight) =
            known.fold((0.0, 0.0), |(sum, all), (figure, weight)| (sum + figure * weight, all + weight));
        (weight > 0.0).then(|| sum / weight)
    };
    let latest = sittings.last()?;
    let unpicked = |Picks { text, correct, .. }: &Picks| ChoiceCount {
        text: text.clone(),
        correct: *correct,
        picked: 0,
        picked_by_stronger_half: 0,
    };
    let mut choices: Vec<ChoiceCount> = latest.choices.iter().map(unpicked).collect();
    for sitting in sittings {
        for (sum, more) in choices.iter_mut().zip(&sitting.choices) {
            sum.picked += more.picked;
            sum.picked_by_stronger_half += more.picked_by_stronger_half;
        }
    }
    // An evaluation may have corrected its own copy of the key, and the pool's is then still to be put right.
    if let Config::Mcq(mcq) = &version.config {
        choices.iter_mut().zip(&mcq.choices).for_each(|(count, choice)| count.correct = choice.correct);
    }
    let answers = sittings.iter().map(|sitting| sitting.answers).sum();
    let stronger = sittings.iter().map(|sitting| sitting.stronger).sum();
    Some(QuestionStatistics {
        question_id: latest.question_id,
        version: latest.version,
        excerpt: version.excerpt(),
        answers,
        stronger,
        facility: weighed(|sitting| sitting.facility),
        discrimination: weighed(|sitting| sitting.discrimination),
        likely_key: likely_key(&choices, answers, stronger).map(|choice| choice.text.clone()),
        choices,
    })
}

/// By question, and then by version.
pub async fn summed_up(conn: &mut Conn, pool: PoolId) -> Result<Vec<QuestionStatistics>, DbError> {
    let stored = sql(
        "SELECT s.figures FROM question_statistics s JOIN live_questions q ON q.id = s.question_id WHERE q.pool_id = $1 ORDER BY s.evaluation_id",
    );
    let mut by_version: BTreeMap<_, Vec<Figures>> = BTreeMap::new();
    for Stored::<Figures>(figures) in stored.bind(pool).column(conn).await? {
        by_version.entry((figures.question_id, figures.version)).or_default().push(figures);
    }
    let versions = sql(
        "SELECT question_id, number, content FROM question_versions WHERE question_id IN ($1) ORDER BY question_id, number",
    );
    let versions = versions.bind(Value::ids(by_version.keys().map(|&(question, _)| question))).all(conn).await?;
    let summed = |(question, number, Stored(content))| together(by_version.get(&(question, number))?, &content);
    Ok(versions.into_iter().filter_map(summed).collect())
}

pub async fn of_pool(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Vec<QuestionStatistics>>, ApiError> {
    let mut conn = app.db.reader();
    pools::load(&mut conn, &caller, id).await?;
    // A student who was given a teacher's pool learns nothing of how classes did.
    Ok(Json(if caller.require_teacher().is_ok() { summed_up(&mut conn, id).await? } else { Vec::new() }))
}
