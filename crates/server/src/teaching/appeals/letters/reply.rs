use quizhall_core::id::{AppealId, AttemptId};
use quizhall_core::t;
use serde::{Deserialize, Serialize};

use super::Addressee;
use crate::db::{DbError, Value, sql};
use crate::platform::app::App;
use crate::platform::jobs::{Failure, Job};
use crate::platform::settings::Settings;

/// One letter tells of all the replies in an attempt that its student has not been mailed about.
#[derive(Serialize, Deserialize)]
pub struct MailReply {
    pub attempt: AttemptId,
}

impl Job for MailReply {
    const KIND: &str = "mail_reply";

    fn can_run(settings: &Settings) -> bool {
        settings.mail.is_some()
    }

    async fn run(self, app: App) -> Result<(), Failure> {
        let news =
            sql("SELECT id FROM appeals WHERE attempt_id = $1 AND replied_at IS NOT NULL AND NOT is_reply_mailed");
        let news: Vec<AppealId> = news.bind(self.attempt).column(&mut app.db.lookup()).await?;
        let addressee = Addressee::of(&app, self.attempt).await?.filter(|_| !news.is_empty());
        let Some(addressee) = addressee else { return Ok(()) };
        let url = app.settings.url(&format!("/attempts/{}/review", self.attempt));
        let letter = addressee.letter(|Addressee { title, course, .. }| {
            let opening =
                t!("Your teacher has replied to your appeal on '{title}' in the course '{course}':", title, course);
            (t!("A reply to your appeal on {title}", title), format!("{opening}\n\n{url}\n"))
        });
        letter.send(&app).await?;

        let mut tx = app.db.begin().await?;
        sql("UPDATE appeals SET is_reply_mailed = TRUE WHERE id IN ($1)").bind(Value::ids(news)).run(&mut tx).await?;
        Ok(tx.commit().await?)
    }

    async fn about(self, app: App) -> Result<Option<String>, DbError> {
        Addressee::address(&app, self.attempt).await
    }
}
