//! Mails students about a release, and about a reply to their appeal. A letter holds a link, and no grade or reply.

mod release;
mod reply;

use quizhall_core::email::Email;
use quizhall_core::id::{AttemptId, EvaluationId};
use quizhall_core::text::{MAX_NAME_CHARS, excerpt_to};
pub use release::{MailRelease, MailResult, note_release, note_withdrawal};
pub use reply::MailReply;
use serde::Deserialize;

use crate::db::{DbError, sql};
use crate::identity::accounts::language::OF_MAIL;
use crate::platform::app::App;
use crate::platform::language::Language;
use crate::platform::mail::{self, Letter};

/// The attempts `a` whose students can be mailed, at the account `u`. Its address must be one that an admin or the
/// sign-on provider has vouched for, or the one that the teacher put on the roster.
const REACHABLE: &str = "attempts a JOIN students s ON s.id = a.student_id AND NOT s.removed
    JOIN users u ON u.id = s.user_id AND u.email IS NOT NULL AND u.disabled_since IS NULL
                AND (u.email_verified OR u.email = s.email)";

#[derive(Deserialize)]
struct Addressee {
    to: Email,
    evaluation: EvaluationId,
    title: String,
    course: String,
    language: Option<String>,
}

impl Addressee {
    /// Nobody, if the attempt's student cannot be mailed, or has no results to see now.
    async fn of(app: &App, attempt: AttemptId) -> Result<Option<Self>, DbError> {
        let select = sql(format!(
            r#"SELECT u.email AS "to", e.id AS evaluation, e.title, k.name AS course, {OF_MAIL} AS language
             FROM {REACHABLE} JOIN all_evaluations e ON e.id = a.evaluation_id JOIN courses k ON k.id = e.course_id
             WHERE a.id = $1 AND e.state = 'released'"#
        ));
        let found: Option<Self> = select.bind(attempt).optional(&mut app.db.lookup()).await?;
        Ok(found.filter(|found| mail::reaches(&app.settings, &found.to)).map(|found| Self {
            title: excerpt_to(&found.title, MAX_NAME_CHARS),
            course: excerpt_to(&found.course, MAX_NAME_CHARS),
            ..found
        }))
    }

    /// `write` gives the subject and the body, and is called in the addressee's language.
    fn letter(&self, write: impl FnOnce(&Self) -> (String, String)) -> Letter {
        let language = Language::stored(self.language.as_deref());
        let (subject, body) = language.within(|| write(self));
        Letter { to: self.to.clone(), language, subject, body }
    }

    async fn address(app: &App, attempt: AttemptId) -> Result<Option<String>, DbError> {
        let address = sql(format!("SELECT u.email FROM {REACHABLE} WHERE a.id = $1")).bind(attempt);
        Ok(address.column(&mut app.db.lookup()).await?.pop())
    }
}
