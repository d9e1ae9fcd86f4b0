//! A question's unpublished draft.

use quizhall_api::questions::{Draft, QuestionDetail};
use quizhall_core::Invalid;
use quizhall_core::id::QuestionId;
use quizhall_core::image::ImageId;
use quizhall_core::question::{Content, QuestionType, TextFormat};
use quizhall_core::text::fold;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::derived::Texts;
use crate::bank::pools::Locked;
use crate::bank::{images, quota};
use crate::db::{Conn, Storable, sql};
use crate::platform::error::ApiError;

/// As a version's content, but not always valid.
#[derive(Serialize, Deserialize)]
pub struct StoredDraft {
    #[serde(rename = "type")]
    question_type: QuestionType,
    config: Value,
    #[serde(default)]
    format: TextFormat,
    explanation: Option<String>,
}

impl Storable for StoredDraft {}

impl From<StoredDraft> for Draft {
    fn from(StoredDraft { question_type, config, format, explanation }: StoredDraft) -> Self {
        Self { question_type, config, format, explanation }
    }
}

/// Every text in a draft, whose shape cannot be relied on.
fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(fields) => fields.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

/// Gives what the draft counted for in its owner's quota.
async fn delete(conn: &mut Conn, question: QuestionId) -> Result<i64, ApiError> {
    let delete =
        sql("DELETE FROM drafts WHERE question_id = $1 RETURNING octet_length(content) + octet_length(search_text)");
    Ok(delete.bind(question).column(conn).await?.pop().map_or(0, quota::row_of))
}

pub struct DraftRow {
    question_type: QuestionType,
    texts: Texts,
    /// If the config has its type's shape.
    parsed: Option<Content>,
}

impl DraftRow {
    /// It is heavy work.
    pub fn of(draft: Draft) -> Result<Self, Invalid> {
        let (parsed, Draft { question_type, config, format, explanation }) = (draft.parsed().ok(), draft);
        if !config.is_object() {
            return Err(Invalid::new("config", "`config` must be an object."));
        }
        let words = texts(&config).into_iter().chain(explanation.as_deref()).collect::<Vec<_>>().join("\n");
        let json = json!(StoredDraft { question_type, config, format, explanation }).to_string();
        Ok(Self {
            question_type,
            texts: Texts { search_text: fold(&words), json, images: ImageId::all_in(&words).collect() },
            parsed,
        })
    }

    /// One that says just what is published is no draft.
    pub async fn save(self, conn: &mut Conn, pool: &Locked, question: &QuestionDetail) -> Result<(), ApiError> {
        if question.published.is_some() && self.parsed == question.published {
            return discard(conn, pool, question.id).await;
        }
        let Texts { search_text, json, images } = self.texts;
        let growth = quota::row_of(search_text.len() + json.len()) - delete(conn, question.id).await?;
        pool.bill().add(conn, growth).await?;
        let insert = sql(
            "INSERT INTO drafts (question_id, base_version, type, search_text, content) VALUES ($1, $2, $3, $4, $5)",
        );
        insert
            .bind(question.id)
            .bind(question.version)
            .bind(self.question_type)
            .bind(search_text)
            .bind(json)
            .run(conn)
            .await?;
        Ok(images::note_use(conn, vec![(question.id, images)]).await?)
    }
}

pub async fn discard(conn: &mut Conn, pool: &Locked, question: QuestionId) -> Result<(), ApiError> {
    let freed = delete(conn, question).await?;
    pool.bill().add(conn, -freed).await
}
