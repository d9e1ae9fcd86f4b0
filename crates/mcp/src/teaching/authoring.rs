//! Writing and changing questions.

use std::collections::BTreeMap;

use quizhall_api::bulk::BulkEdit;
use quizhall_api::questions::{self, QuestionChanges, QuestionDetail, QuestionEdit, Use};
use quizhall_api::trials::SampleDraw;
use quizhall_api::{Api, Call};
use quizhall_core::id::{CategoryId, PoolId, QuestionId};
use quizhall_core::question::{Extras, QuestionType, TextFormat};
use quizhall_core::variables::DecimalMark;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::many_questions;
use super::naming::Named;
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, fetch};
use crate::pages::Pages;

/// The key comes back in words, so that the author sees what the config has come to mean.
async fn write(api: &Api, call: Call<QuestionDetail>, uses: Vec<Use>) -> Result<Value, Failure> {
    let pages = Pages::of(api).await?;
    let QuestionDetail { id, pool_id, version, published, warnings, .. } = fetch(api, call).await?;
    let sample = published.map(|content| SampleDraw::of(&content, 0, DecimalMark::Point));
    let (key, values) = sample.map(|SampleDraw { key, values, .. }| (key, values)).unzip();
    let values: Map<String, Value> =
        values.into_iter().flatten().map(|sample| (sample.name, json!(sample.value))).collect();
    let stale = |used: &Use| json!({ "id": used.id, "title": used.title, "state": used.state, "url": pages.evaluation(used.id) });
    let stale: Vec<Value> = uses.iter().filter(|used| used.version < version).map(stale).collect();
    let advice = "A draft or a template (no state) takes the new version through update_evaluation's items, with \
        latestVersion. For the others, tell the teacher, who can regrade on their pages.";
    Ok(json!({
        "id": id,
        "url": pages.question(pool_id, id),
        "version": version,
        "values": Some(values).filter(|values| !values.is_empty()),
        "key": key,
        "warnings": Some(warnings).filter(|warnings| !warnings.is_empty()),
        "note": (!stale.is_empty()).then_some(advice),
        "olderVersionIn": Some(&stale).filter(|stale| !stale.is_empty()),
    }))
}

/// 0 stands for no category.
async fn category_in(
    api: &Api,
    pool: PoolId,
    category: Option<Named<CategoryId>>,
) -> Result<Option<Option<CategoryId>>, Failure> {
    Ok(match category {
        None => None,
        Some(Named::Name(name)) if name == "0" => Some(None),
        Some(category) => Some(Some(category.find(api, pool).await?).filter(|id| id.0 != 0)),
    })
}

/// `describe_question_types` has their schema, which would double the size of this listing.
#[derive(Deserialize, JsonSchema)]
struct ExtraArguments {
    /// For each student's own values, which [[name]] shows, e.g. [{"name": "h", "min": 10, "max": 50}].
    variables: Option<Vec<Map<String, Value>>>,
    /// Values that belong together, of which one map is drawn, e.g. [{"body": "Moon", "g": 1.62}].
    datasets: Option<Vec<Map<String, Value>>>,
    /// What drawn values must meet, e.g. "h > 2*g".
    condition: Option<String>,
    /// Given one at a time, e.g. ["Start from h = g t²/2."].
    hints: Option<Vec<String>>,
    /// Its default worth in an evaluation, e.g. 3.
    points: Option<f64>,
}

impl From<ExtraArguments> for Extras {
    fn from(ExtraArguments { variables, datasets, condition, hints, points }: ExtraArguments) -> Self {
        Self {
            variables: variables.map(|it| json!(it)),
            datasets: datasets.map(|it| json!(it)),
            condition: condition.map(Value::from),
            hints: hints.map(Value::from),
            points: points.map(Value::from),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreateQuestion {
    /// By id or name, e.g. 12.
    pool_id: Named<PoolId>,
    /// The type of question, e.g. "mcq".
    #[serde(rename = "type")]
    question_type: QuestionType,
    /// As import_questions shows it for the type, e.g. {"prompt": "Port of SSH?", "choices": [{"text": "22",
    /// "correct": true}, {"text": "80"}]}.
    config: Map<String, Value>,
    /// Shown with the key, e.g. "SSH listens on port 22."
    explanation: Option<String>,
    #[serde(flatten)]
    extras: ExtraArguments,
    /// How its texts are shown, by default "plain", e.g. "markdown".
    format: Option<TextFormat>,
    /// For the teacher to find it by; no exam shows it, e.g. "NET-04 SSH port".
    name: Option<String>,
    /// One that exists, by id or name, e.g. 4.
    category_id: Option<Named<CategoryId>>,
    /// Free labels, e.g. ["week-3", "easy"].
    tags: Option<Vec<String>>,
}

impl Definition for CreateQuestion {
    const NAME: &str = "create_question";
    const TITLE: &str = "Create a question";
    const DESCRIPTION: &str = "Adds one published question to a pool, given its type and a config as import_questions \
        shows. Gives its id, url and key in words. A refused config or a duplicate leaves nothing behind. Use it for a \
        single question; for several, use import_questions instead.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let pool = self.pool_id.find(api).await?;
        let edit = QuestionEdit {
            question_type: self.question_type,
            config: self.config.into(),
            format: self.format.unwrap_or_default(),
            explanation: self.explanation,
            extras: self.extras.into(),
            name: self.name,
            category_id: category_in(api, pool, self.category_id).await?.flatten(),
            tags: self.tags.unwrap_or_default(),
            publish: true,
            revision: None,
            save_key: None,
        };
        Output::slim(write(api, questions::create(pool, &edit), Vec::new()).await?)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct UpdateQuestion {
    /// By id, or words that only it has, e.g. 481.
    question_id: Option<Named<QuestionId>>,
    /// Or many of one pool, to file or tag, e.g. [481, 490].
    question_ids: Option<Vec<QuestionId>>,
    /// The fields of its config to replace, each whole; the others stay, and null removes one, e.g. {"prompt": "Which
    /// port does SSH use?"}.
    config: Option<Map<String, Value>>,
    /// Another type, which keeps only the prompt of the old config, e.g. "short".
    #[serde(rename = "type")]
    question_type: Option<QuestionType>,
    /// Shown with the key; "" removes it, e.g. "SSH listens on port 22."
    explanation: Option<String>,
    #[serde(flatten)]
    extras: ExtraArguments,
    /// How its texts are shown, e.g. "markdown".
    format: Option<TextFormat>,
    /// For the teacher to find it by; "" removes it, e.g. "NET-04 SSH port".
    name: Option<String>,
    /// By id or name, or 0 for none, e.g. 4.
    category_id: Option<Named<CategoryId>>,
    /// Or its path, which is made if new, e.g. "Networks / DNS".
    category: Option<String>,
    /// Or sort question ids into several, e.g. {"DNS":[481],"TCP":[490,492]}.
    categories: Option<BTreeMap<String, Vec<QuestionId>>>,
    /// All its tags, in place of those that it has, e.g. ["week-3", "easy"].
    tags: Option<Vec<String>>,
    /// Beside those that it has, e.g. ["exam"].
    add_tags: Option<Vec<String>>,
    /// To take off, e.g. ["old"].
    remove_tags: Option<Vec<String>>,
    /// Takes back a filing, tagging or naming for 30 days: its changeId, or 0 for the latest, e.g. 7.
    undo: Option<i64>,
    /// For undo, e.g. 12.
    pool_id: Option<Named<PoolId>>,
}

async fn rewrite(api: &Api, id: QuestionId, changes: &QuestionChanges) -> Result<Value, Failure> {
    write(api, questions::change(id, changes), fetch(api, questions::uses(id)).await?).await
}

impl Definition for UpdateQuestion {
    const NAME: &str = "update_question";
    const TITLE: &str = "Change questions";
    const DESCRIPTION: &str = "Changes a question, given only what should differ, and gives its new version, url and key; earlier \
        versions are kept. Or files and tags many in one call, giving a count, or undoes that. It changes no \
        evaluation or template, and names those with an older version.";
    const EFFECT: Effect = Effect::ChangesOrDeletes;
    const CLEARABLE: &[&str] = &["explanation", "name", "condition", "category"];
    const EACH: Option<&str> = Some(r#"[{"questionId": 481, "hints": ["..."]}]"#);

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let is_one = self.question_ids.is_none();
        let mut ids = self.question_ids.unwrap_or_default();
        if let Some(question) = &self.question_id {
            ids.push(question.find(api).await?);
        }
        let categories = self.categories.unwrap_or_default();
        ids.extend(categories.values().flatten());
        ids.sort_unstable();
        ids.dedup();
        let mut changes = QuestionChanges {
            question_type: self.question_type,
            config: self.config,
            format: self.format,
            explanation: self.explanation.map(|text| Some(text).filter(|text| !text.is_empty())),
            extras: self.extras.into(),
            name: self.name.map(Some),
            ..QuestionChanges::default()
        };
        let is_rewritten = changes != QuestionChanges::default();
        let mut edit = BulkEdit {
            category: self.category,
            categories,
            add: self.add_tags.unwrap_or_default(),
            remove: self.remove_tags.unwrap_or_default(),
            ..BulkEdit::default()
        };
        let is_bulk = !is_one || edit != BulkEdit::default();
        let pool = match (ids.first(), self.pool_id) {
            (Some(&first), _) => many_questions::pool_of(api, first).await?,
            (None, Some(pool)) if self.undo.is_some() => pool.find(api).await?,
            _ if self.undo.is_some() => return Err(Failure::invalid("`undo` needs `poolId`.")),
            _ => return Err(Failure::invalid("Give `questionId`, or `questionIds` with at least one id.")),
        };
        (edit.category_id, edit.tags) = (category_in(api, pool, self.category_id).await?, self.tags);
        let is_edited = edit != BulkEdit::default();
        match (self.undo, ids.as_slice()) {
            (Some(_), _) if is_rewritten || is_edited => Err(Failure::invalid("`undo` takes only `poolId` beside it.")),
            (Some(change), _) => many_questions::undo(api, pool, Some(change).filter(|&id| id != 0)).await,
            (None, &[id]) if !is_bulk => {
                (changes.category_id, changes.tags) = (edit.category_id, edit.tags);
                Output::slim(rewrite(api, id, &changes).await?)
            }
            (None, &[id]) if is_rewritten => {
                many_questions::edit(api, pool, ids, edit, Some(Box::pin(rewrite(api, id, &changes)))).await
            }
            _ if is_rewritten || !is_edited => Err(Failure::invalid(
                "Many questions take one or more of category, categories, categoryId, tags, addTags and removeTags, \
                 and nothing else. Change the rest through `each`.",
            )),
            _ => many_questions::edit(api, pool, ids, edit, None).await,
        }
    }
}
