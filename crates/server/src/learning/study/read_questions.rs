use quizhall_api::study::{Question, QuestionTexts};
use quizhall_core::category::CategoryPath;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::question::{Content, Fingerprint, Marks};
use quizhall_core::t;
use quizhall_core::time::StudyTime;
use quizhall_formats::Item;
use serde::Deserialize;

use super::examples;
use crate::bank::pools::Pool;
use crate::bank::questions::{Current, WITH_CONTENT, WITH_NAME};
use crate::db::{Conn, Stored, sql};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;

/// A question with the caller's marks.
#[derive(Deserialize)]
pub struct Row {
    id: QuestionId,
    pool_id: PoolId,
    version: i64,
    fingerprint: Fingerprint,
    name: Option<String>,
    category: Option<CategoryPath>,
    content: Stored<Content>,
    disabled: bool,
    important: bool,
    created_at: StudyTime,
}

impl Row {
    /// All but its name and its tags, which the study API does not change.
    pub fn item(&self) -> Item {
        let marks = Marks { disabled: self.disabled, important: self.important };
        Item { category: self.category.clone(), marks, ..self.content.0.clone().into() }
    }

    pub fn into_current(self) -> Current {
        let Self { id, version, fingerprint, category, content, .. } = self;
        Current { id, version, fingerprint, category, content }
    }
}

/// What the API says of a question beside its content.
#[derive(Clone)]
pub struct Facts {
    pub id: QuestionId,
    pub pool_id: PoolId,
    pub name: Option<String>,
    pub category: Option<CategoryPath>,
    pub disabled: bool,
    pub important: bool,
    pub created_at: StudyTime,
}

impl Facts {
    pub fn with(self, content: &Content) -> Question {
        let (texts, template) = match (examples::example(content), examples::written(content)) {
            (Some(example), written) => (example, Some(written)),
            (None, written) => (written, None),
        };
        let QuestionTexts { question, choices, answers, explanation, choice_explanations } = texts;
        Question {
            id: self.id,
            set_id: self.pool_id,
            question_type: content.config.question_type(),
            name: self.name,
            question,
            choices,
            answer: answers.join("\n"),
            answers,
            category: self.category.map(|path| path.as_str().to_owned()),
            explanation,
            choice_explanations,
            disabled: self.disabled,
            important: self.important,
            created_at: self.created_at,
            template,
        }
    }
}

impl From<Row> for Question {
    fn from(row: Row) -> Self {
        let Row { id, pool_id, name, category, content, disabled, important, created_at, .. } = row;
        Facts { id, pool_id, name, category, disabled, important, created_at }.with(&content.0)
    }
}

/// Loads a question through its quiz, so that another quiz's address does not reach it.
pub async fn load(conn: &mut Conn, caller: &Caller, pool: &Pool, id: QuestionId) -> Result<Row, ApiError> {
    let query = sql(format!(
        "SELECT q.id, q.pool_id, q.version, q.fingerprint, n.name, q.category, q.created_at, v.content,
                COALESCE(m.disabled, FALSE) AS disabled, COALESCE(m.important, FALSE) AS important
         FROM {WITH_CONTENT} {WITH_NAME} LEFT JOIN marks m ON m.question_id = q.id AND m.user_id = $1
         WHERE q.pool_id = $2 AND q.id = $3"
    ));
    let row = query.bind(caller.user).bind(pool.id).bind(id).optional(conn).await?;
    row.ok_or_else(|| ApiError::not_found(t!("Question {id} not found in quiz '{quiz}'.", id, quiz = pool.slug)))
}
