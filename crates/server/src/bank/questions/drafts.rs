//! A question's unpublished draft.

use quizhall_api::questions::{Draft, QuestionDetail};
use quizhall_core::id::QuestionId;
use quizhall_core::image::ImageId;
use quizhall_core::markup::search_text_of_draft;
use quizhall_core::question::{Content, Excerpt, Extras, QuestionType, TextFormat};
use quizhall_core::{Invalid, t};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::derived::Texts;
use super::detail;
use crate::bank::pools::Locked;
use crate::bank::{images, quota};
use crate::db::{Conn, Storable, Stored, sql};
use crate::platform::error::{ApiError, IfFound};

/// As a version's content, but not always valid.
#[derive(Serialize, Deserialize)]
pub struct StoredDraft {
    #[serde(rename = "type")]
    question_type: QuestionType,
    config: Value,
    #[serde(default)]
    format: TextFormat,
    explanation: Option<String>,
    #[serde(flatten)]
    extras: Extras,
}

impl Storable for StoredDraft {}

impl From<StoredDraft> for Draft {
    fn from(StoredDraft { question_type, config, format, explanation, extras }: StoredDraft) -> Self {
        Self { question_type, config, format, explanation, extras }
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
        let (parsed, Draft { question_type, config, format, explanation, extras }) = (draft.parsed().ok(), draft);
        if !config.is_object() {
            return Err(Invalid::new("config", t!("`config` must be an object.")));
        }
        let search_text = search_text_of_draft(question_type, &config, format, explanation.as_deref());
        let json = json!(StoredDraft { question_type, config, format, explanation, extras }).to_string();
        let images = ImageId::all_in(&json).collect();
        Ok(Self { question_type, texts: Texts { search_text, json, images }, parsed })
    }

    /// One that says just what is published is no draft.
    pub async fn save(self, conn: &mut Conn, pool: &Locked, question: &QuestionDetail) -> Result<(), ApiError> {
        if question.published.is_some() && self.parsed == question.published {
            return discard(conn, pool, question.id).await;
        }
        let Texts { search_text, json, images } = self.texts;
        let growth = quota::row_of(search_text.len() + json.len()) - delete(conn, question.id).await?;
        pool.bill().add(conn, growth).await?;
        insert(conn, question.id, question.version, self.question_type, search_text, json).await?;
        Ok(images::note_use(conn, vec![(question.id, images)]).await?)
    }
}

async fn insert(
    conn: &mut Conn,
    question: QuestionId,
    base_version: i64,
    question_type: QuestionType,
    search_text: String,
    json: String,
) -> Result<(), ApiError> {
    let insert =
        sql("INSERT INTO drafts (question_id, base_version, type, search_text, content) VALUES ($1, $2, $3, $4, $5)");
    insert.bind(question).bind(base_version).bind(question_type).bind(search_text).bind(json).run(conn).await?;
    Ok(())
}

pub async fn discard(conn: &mut Conn, pool: &Locked, question: QuestionId) -> Result<(), ApiError> {
    let freed = delete(conn, question).await?;
    pool.bill().add(conn, -freed).await
}

/// A draft as the trash holds it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DiscardedDraft {
    question_id: QuestionId,
    base_version: i64,
    search_text: String,
    draft: StoredDraft,
}

impl Storable for DiscardedDraft {}

impl DiscardedDraft {
    /// Takes a question's draft away, if it has one.
    pub async fn cut(conn: &mut Conn, pool: &Locked, question_id: QuestionId) -> Result<Option<Self>, ApiError> {
        let row = sql("SELECT base_version, search_text, content FROM drafts WHERE question_id = $1").bind(question_id);
        let row = row.optional(conn).await?;
        discard(conn, pool, question_id).await?;
        Ok(row.map(|(base_version, search_text, Stored(draft))| Self { question_id, base_version, search_text, draft }))
    }

    pub fn excerpt(&self) -> Excerpt {
        Excerpt::of(self.draft.config["prompt"].as_str().unwrap_or_default(), self.draft.format)
    }

    /// If a version was published since, the draft comes back as one that is behind. Gives its question.
    pub async fn put_back(self, conn: &mut Conn, pool: &Locked) -> Result<QuestionId, ApiError> {
        let Self { question_id, base_version, search_text, draft } = self;
        let Some(question) = detail::advance(conn, pool, question_id, None).await.if_found()? else {
            let message = t!("The draft's question is in the trash too. Restore it first.");
            return Err(ApiError::conflict("question_in_trash", message));
        };
        if question.draft.is_some() {
            let message =
                t!("The question has a newer draft, which this one would replace. Publish or discard that first.");
            return Err(ApiError::conflict("edit_conflict", message));
        }
        let json = json!(draft).to_string();
        pool.bill().add_unchecked(conn, quota::row_of(search_text.len() + json.len())).await?;
        insert(conn, question_id, base_version, draft.question_type, search_text, json).await?;
        Ok(question_id)
    }
}
