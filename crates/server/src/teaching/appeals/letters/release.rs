//! A class is mailed by one job, a letter at a time, so that a connection stays free for other mail.

use std::time::Duration;

use quizhall_core::exam::{Feedback, State};
use quizhall_core::id::{AttemptId, EvaluationId};
use quizhall_core::t;
use quizhall_core::time::{DAY, MINUTE};
use serde::{Deserialize, Serialize};

use super::{Addressee, MailReply, REACHABLE};
use crate::db::{DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Change;
use crate::platform::jobs::{self, Failure, Job};
use crate::platform::language::utc_time;
use crate::platform::settings::Settings;
use crate::teaching::exam::{appeals, store};

/// A release that is undone at once mails nobody.
const DELAY: Duration = MINUTE;
/// Results that come back within this time are not news to those who were mailed before.
const SHORT_WITHDRAWAL: Duration = DAY;
/// After so many, the job goes behind those of other classes.
const LETTERS_PER_TURN: usize = 25;

pub async fn note_release(change: &mut Change, evaluation: EvaluationId) -> Result<(), DbError> {
    if change.app.settings.mail.is_none() {
        return Ok(());
    }
    let now = change.now;
    let forget = sql("UPDATE attempts SET is_release_mailed = FALSE WHERE evaluation_id = $1 AND is_release_mailed
         AND EXISTS (SELECT 1 FROM all_evaluations WHERE id = $1 AND withdrawn_at <= $2)");
    forget.bind(evaluation).bind(now - SHORT_WITHDRAWAL).run(change).await?;
    // A withdrawal may have overtaken the letter about a reply.
    let replied = sql(
        "SELECT DISTINCT attempt_id FROM appeals WHERE evaluation_id = $1 AND replied_at IS NOT NULL AND NOT is_reply_mailed",
    );
    for attempt in replied.bind(evaluation).column(change).await? {
        jobs::enqueue(change, &MailReply { attempt }, now + DELAY).await?;
    }
    jobs::enqueue(change, &MailRelease { evaluation }, now + DELAY).await
}

pub async fn note_withdrawal(change: &mut Change, evaluation: EvaluationId) -> Result<(), DbError> {
    let note = sql("UPDATE all_evaluations SET withdrawn_at = $2 WHERE id = $1");
    note.bind(evaluation).bind(change.now).run(change).await?;
    jobs::cancel(change, &MailRelease { evaluation }).await
}

async fn send(app: &App, addressee: Addressee) -> Result<(), Failure> {
    let url = app.settings.url(&format!("/exams/{}", addressee.evaluation));
    let until = appeals::until(&mut app.db.lookup(), addressee.evaluation).await?.filter(|&until| until > app.now());
    let letter = addressee.letter(|Addressee { title, course, .. }| {
        let opening = t!("Your results of '{title}' in the course '{course}' are out:", title, course);
        let appeals = until.map(|until| t!("You can appeal a question there until {time}.", time = utc_time(until)));
        let closing = appeals.map(|appeals| format!("\n{appeals}\n")).unwrap_or_default();
        (t!("Your results of {title} are out", title), format!("{opening}\n\n{url}\n{closing}"))
    });
    letter.send(app).await
}

/// Mails each student who sat it, and who has not been mailed yet.
#[derive(Serialize, Deserialize)]
pub struct MailRelease {
    pub evaluation: EvaluationId,
}

impl MailRelease {
    /// One attempt of each student.
    async fn next(&self, app: &App) -> Result<Vec<AttemptId>, DbError> {
        let next = sql(format!(
            "SELECT MIN(a.id) FROM {REACHABLE} WHERE a.evaluation_id = $1 AND u.email NOT LIKE '%@localhost'
             GROUP BY a.student_id HAVING COUNT(*) FILTER (WHERE a.is_release_mailed) = 0 ORDER BY 1 LIMIT {LETTERS_PER_TURN}"
        ));
        next.bind(self.evaluation).column(&mut app.db.reader()).await
    }
}

impl Job for MailRelease {
    const KIND: &str = "mail_release";

    fn can_run(settings: &Settings) -> bool {
        settings.mail.is_some()
    }

    async fn run(self, app: App) -> Result<(), Failure> {
        let evaluation = store::read_as_stored(&app, self.evaluation).await?;
        let has_news = evaluation.state == State::Released && evaluation.settings().feedback > Feedback::None;
        let attempts = if has_news { self.next(&app).await? } else { Vec::new() };
        if attempts.is_empty() {
            return Ok(());
        }
        for (position, attempt) in attempts.into_iter().enumerate() {
            let Some(addressee) = Addressee::of(&app, attempt).await? else { continue };
            let failure = send(&app, addressee).await.err();
            let mut tx = app.db.begin().await?;
            sql("UPDATE attempts SET is_release_mailed = TRUE WHERE id = $1").bind(attempt).run(&mut tx).await?;
            if failure.is_some() {
                jobs::enqueue(&mut tx, &MailResult { attempt }, app.now()).await?;
            }
            tx.commit_step().await?;
            // Unless a letter has just gone, the mail server may be down, and the rest wait for the job's next try.
            match failure.filter(|failure| !failure.is_final) {
                Some(failure) if position == 0 => return Err(failure),
                Some(_) => break,
                None => {}
            }
        }
        let mut tx = app.db.begin().await?;
        jobs::enqueue(&mut tx, &self, app.now()).await?;
        Ok(tx.commit().await?)
    }

    async fn about(self, app: App) -> Result<Option<String>, DbError> {
        let title = sql("SELECT title FROM all_evaluations WHERE id = $1").bind(self.evaluation);
        Ok(title.column(&mut app.db.lookup()).await?.pop())
    }
}

/// A letter of a release that was not taken. It is tried by itself, so it holds up no other, and an admin sees why.
#[derive(Serialize, Deserialize)]
pub struct MailResult {
    pub attempt: AttemptId,
}

impl Job for MailResult {
    const KIND: &str = "mail_result";

    fn can_run(settings: &Settings) -> bool {
        settings.mail.is_some()
    }

    async fn run(self, app: App) -> Result<(), Failure> {
        if let Some(addressee) = Addressee::of(&app, self.attempt).await? {
            return send(&app, addressee).await;
        }
        // The release may be withdrawn, and its return must then reach this student.
        let mut tx = app.db.begin().await?;
        sql("UPDATE attempts SET is_release_mailed = FALSE WHERE id = $1").bind(self.attempt).run(&mut tx).await?;
        Ok(tx.commit().await?)
    }

    async fn about(self, app: App) -> Result<Option<String>, DbError> {
        Addressee::address(&app, self.attempt).await
    }
}
