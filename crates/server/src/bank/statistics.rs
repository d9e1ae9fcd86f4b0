//! How a pool's questions did. Assistants can read this, so it comes from a table that holds no student.

use std::collections::BTreeMap;

use quizhall_api::statistics::QuestionStatistics;
use quizhall_core::id::PoolId;
use quizhall_core::question::{Config, Content};
use quizhall_core::statistics::likely_key;

use super::pools;
use crate::db::{Conn, DbError, Stored, Value, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

/// One version's figures from several evaluations, each weighed by its students.
fn together(sittings: &[QuestionStatistics], version: &Content) -> Option<QuestionStatistics> {
    let weighed = |figure: fn(&QuestionStatistics) -> Option<f64>| {
        let known = sittings.iter().filter_map(|sitting| Some((figure(sitting)?, sitting.answers as f64)));
        let (sum, weight) =
            known.fold((0.0, 0.0), |(sum, all), (figure, weight)| (sum + figure * weight, all + weight));
        (weight > 0.0).then(|| sum / weight)
    };
    let (latest, earlier) = sittings.split_last()?;
    let mut choices = latest.choices.clone();
    for sitting in earlier {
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
        answers,
        stronger,
        facility: weighed(|sitting| sitting.facility),
        discrimination: weighed(|sitting| sitting.discrimination),
        likely_key: likely_key(&choices, answers, stronger).map(|choice| choice.text.clone()),
        choices,
        ..latest.clone()
    })
}

/// By question, and then by version.
pub async fn summed_up(conn: &mut Conn, pool: PoolId) -> Result<Vec<QuestionStatistics>, DbError> {
    let stored = sql(
        "SELECT s.figures FROM question_statistics s JOIN live_questions q ON q.id = s.question_id WHERE q.pool_id = $1 ORDER BY s.evaluation_id",
    );
    let mut by_version: BTreeMap<_, Vec<QuestionStatistics>> = BTreeMap::new();
    for Stored::<QuestionStatistics>(figures) in stored.bind(pool).column(conn).await? {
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
    Ok(Json(summed_up(&mut conn, id).await?))
}
