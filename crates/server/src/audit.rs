//! The audit log, and the kind of transaction that cannot commit without saying what it did.

use std::ops::{Deref, DerefMut};

use quizhall_core::id::Id;
use quizhall_core::time::Timestamp;
use quizhall_core::words;
use serde_json::Value;

use crate::app::App;
use crate::db::{Conn, DbError, Tx, sql};
use crate::gate::Caller;

words! {
    /// The part before the dot is the kind of its subject.
    pub enum Action {
        ApiTokenCreate = "api_token.create",
        ApiTokenRevoke = "api_token.revoke",
        PoolCreate = "pool.create",
        PoolDelete = "pool.delete",
        PoolDeleteQuestions = "pool.delete_questions",
        PoolImport = "pool.import",
        PoolReplace = "pool.replace",
        PoolClearMarks = "pool.clear_marks",
        QuestionCreate = "question.create",
        QuestionUpdate = "question.update",
        QuestionDelete = "question.delete",
        ScoreRecord = "score.record",
        TrashRestore = "trash.restore",
        UserMigrateQuizzes = "user.migrate_quizzes",
        UserPurgeTrash = "user.purge_trash",
    }
}

impl Action {
    /// Everyday work is logged only when a program does it for the user.
    fn is_everyday(self) -> bool {
        use Action::*;
        matches!(self, PoolCreate | PoolImport | PoolClearMarks | QuestionCreate | QuestionUpdate | ScoreRecord)
    }
}

/// A caller's transaction.
pub struct Change {
    tx: Tx,
    pub caller: Caller,
    pub now: Timestamp,
}

impl App {
    pub async fn change(&self, caller: &Caller) -> Result<Change, DbError> {
        Ok(Change { tx: self.db.begin().await?, caller: caller.clone(), now: self.now() })
    }
}

impl Change {
    pub async fn commit(mut self, action: Action, subject: impl Id, payload: Value) -> Result<(), DbError> {
        if self.caller.is_delegate() || !action.is_everyday() {
            sql("INSERT INTO audit_log (happened_at, actor_id, credential, credential_id, action, subject_id, payload)
                 VALUES ($1, $2, $3, $4, $5, $6, $7)")
            .bind(self.now)
            .bind(self.caller.user)
            .bind(self.caller.credential_kind())
            .bind(self.caller.credential_id)
            .bind(action.as_str())
            .bind(subject.get())
            .bind(payload.to_string())
            .run(&mut self.tx)
            .await?;
        }
        self.tx.commit().await
    }
}

impl Deref for Change {
    type Target = Conn;

    fn deref(&self) -> &Conn {
        &self.tx
    }
}

impl DerefMut for Change {
    fn deref_mut(&mut self) -> &mut Conn {
        &mut self.tx
    }
}
