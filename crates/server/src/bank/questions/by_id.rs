//! A question by its id alone, as an evaluation or an assistant knows it.

use quizhall_api::audit::Action;
use quizhall_api::questions::{Draft, QuestionChanges, QuestionDetail};
use quizhall_api::trials::GradedAnswer;
use quizhall_api::trials::{TriedAnswer, WordsToTry};
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::question::mcq::McqView;
use quizhall_core::question::{Config, View, letter, part_label};
use quizhall_core::tags::Tags;
use quizhall_core::text::optional_name;
use quizhall_core::variables::DecimalMark;
use quizhall_core::{Invalid, t};
use serde_json::{Value, json};

use super::warnings::with_warnings;
use super::{derived, detail, edit, names, store, undo};
use crate::bank::pools::{self, QuestionPath};
use crate::bank::{categories, tags};
use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, IfFound};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path, Query};
use crate::platform::work;

fn missing(id: QuestionId) -> ApiError {
    ApiError::not_found(t!("There is no question {id}.", id))
}

pub async fn pool_of(conn: &mut Conn, caller: &Caller, id: QuestionId) -> Result<pools::Pool, ApiError> {
    let pool: Option<PoolId> =
        sql("SELECT pool_id FROM live_questions WHERE id = $1").bind(id).column(conn).await?.pop();
    pools::load(conn, caller, pool.ok_or_else(|| missing(id))?).await.if_found()?.ok_or_else(|| missing(id))
}

pub async fn load(conn: &mut Conn, caller: &Caller, id: QuestionId) -> Result<QuestionDetail, ApiError> {
    let pool = pool_of(conn, caller, id).await?;
    let question = detail::load_for(conn, caller, &QuestionPath { id: pool.id, question_id: id }).await;
    question.if_found()?.ok_or_else(|| missing(id))
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<QuestionId>>,
) -> Result<Json<QuestionDetail>, ApiError> {
    with_warnings(&app, load(&mut app.db.reader(), &caller, id).await?).await.map(Json)
}

fn present(question: &QuestionDetail) -> Result<Draft, ApiError> {
    question.present().ok_or_else(|| ApiError::internal("a question has neither a version nor a draft"))
}

fn amended(mut draft: Draft, changes: &QuestionChanges) -> Draft {
    if let Some(other) = changes.question_type.filter(|&other| other != draft.question_type) {
        (draft.question_type, draft.config) = (other, json!({ "prompt": draft.config["prompt"] }));
    }
    if let Value::Object(config) = &mut draft.config {
        config.extend(changes.config.clone().unwrap_or_default());
        config.retain(|_, value| !value.is_null());
    }
    Draft {
        format: changes.format.unwrap_or(draft.format),
        explanation: changes.explanation.clone().unwrap_or(draft.explanation),
        extras: changes.extras.clone().over(draft.extras),
        ..draft
    }
}

/// An author's unpublished draft stays as it is, and the editor tells them that it has fallen behind.
pub async fn change(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<QuestionId>>,
    Json(changes): Json<QuestionChanges>,
) -> Result<Json<QuestionDetail>, ApiError> {
    work::until_current(|| try_change(&app, &caller, id, &changes)).await.map(Json)
}

async fn try_change(
    app: &App,
    caller: &Caller,
    id: QuestionId,
    changes: &QuestionChanges,
) -> Result<Option<QuestionDetail>, ApiError> {
    let read = load(&mut app.db.reader(), caller, id).await?;
    pools::load_as(&mut app.db.lookup(), caller, read.pool_id, PoolRole::Contributor).await?;
    let (before, wanted) = (present(&read)?, amended(present(&read)?, changes));
    let content = if wanted == before { None } else { Some(derived::validated(app, wanted.parsed()?).await?) };

    let mut change = app.change(caller).await?;
    let pool = pools::lock(&mut change, read.pool_id, PoolRole::Contributor).await?;
    let question = detail::load(&mut change, &pool, id).await?;
    if present(&question)? != before {
        return Ok(None);
    }
    let unversioned = undo::Before::if_by_tool(&mut change, id).await?;
    if let Some(content) = content {
        store::publish(&mut change, &pool, &question, &content).await?;
    }
    let category =
        categories::path_of(&mut change, pool.id, changes.category_id.unwrap_or(question.category_id)).await?;
    sql("UPDATE questions SET category = $2, revision = revision + 1 WHERE id = $1")
        .bind(id)
        .bind(category)
        .run(&mut change)
        .await?;
    if let Some(given) = changes.tags.clone() {
        tags::set(&mut change, pool.bill(), vec![(id, &Tags::parse(given)?)]).await?;
    }
    if let Some(name) = &changes.name {
        names::set(&mut change, pool.bill(), &[(id, optional_name(name.as_deref())?.as_deref())]).await?;
    }
    undo::remember(&mut change, &pool, unversioned).await?;
    edit::commit(change, &pool, id, Action::QuestionUpdate).await.map(Some)
}

fn lettered(view: &McqView, word: String) -> String {
    view.choices.iter().position(|choice| choice.text == word).map_or(word, letter)
}

pub async fn try_answer(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<QuestionId>>,
    Query(words): Query<WordsToTry>,
) -> Result<Json<TriedAnswer>, ApiError> {
    let draft = present(&load(&mut app.db.reader(), &caller, id).await?)?;
    app.heavy(async move { Ok(Json(tried(&draft, words)?)) }).await
}

fn criteria_in_words(config: &Config) -> Vec<String> {
    let of_leaf = |(position, leaf): (usize, &Config)| {
        let lead = if matches!(config, Config::Parts(_)) { part_label(position) + " " } else { String::new() };
        let criteria = leaf.open_at(None).into_iter().flat_map(|open| &open.criteria);
        criteria.map(|criterion| format!("{lead}{}", criterion.in_words())).collect::<Vec<_>>()
    };
    config.leaves().enumerate().flat_map(of_leaf).collect()
}

fn tried(draft: &Draft, WordsToTry { answer, locale, values }: WordsToTry) -> Result<TriedAnswer, Invalid> {
    let content = draft.validated()?;
    let words = serde_json::from_str::<Vec<String>>(&answer).unwrap_or_else(|_| vec![answer]);
    let mut layout = content.plain_layout();
    if let Some(values) = values {
        let given = Invalid::read_within("values", &mut serde_json::Deserializer::from_str(&values))?;
        layout.values = content.values_with(&given).map_err(|invalid| invalid.within("values"))?;
    }
    let posed = content.posed(&layout, DecimalMark::Point);
    let shown = posed.view();
    // An author names a choice by its text, even where that is a letter.
    let words = match &shown {
        View::Mcq(view) => words.into_iter().map(|word| lettered(view, word)).collect(),
        _ => words,
    };
    let locale = locale.unwrap_or_else(|| "en".to_owned());
    let answer = shown.answer_in(&words, Some(locale)).map_err(|invalid| Invalid::new("answer", invalid.message))?;
    let values = posed.values().all().map(|(name, datum)| (name.to_owned(), datum)).collect();
    let graded = GradedAnswer::of(&content, &layout, DecimalMark::Point, &answer)?;
    Ok(TriedAnswer { values, shown, key: posed.key(), graded, criteria: criteria_in_words(posed.config()) })
}
