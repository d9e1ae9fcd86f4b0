//! The link by which a phone adds files to one answer. It stands for no account, and nothing but `phone.rs` takes it.

use std::time::Duration;

use http::{HeaderMap, StatusCode};
use quizhall_api::files::{NewPhoneLink, PhoneLink};
use quizhall_core::id::{AttemptId, ItemQuestionId, UserId};
use quizhall_core::time::{MINUTE, Timestamp};
use quizhall_core::{Invalid, t};
use serde::Deserialize;

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::{self, Caller};
use crate::platform::http::{Json, OptionalJson, Path};
use crate::platform::secret::Secret;
use crate::teaching::attempts::AnswerPath;
use crate::teaching::exam::rows::{self, Attempt};
use crate::teaching::exam::store::{self, Evaluation};
use crate::teaching::exam::{access, dealt, papers};
use crate::teaching::room::{Visit, guard};

const LIFETIME: Duration = MINUTE.saturating_mul(10);
/// Of one attempt. A phone may still hold a photo for an earlier link.
const LINKS_KEPT: i64 = 20;

pub async fn create(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(AnswerPath { id, item_id }): Path<AnswerPath>,
    OptionalJson(NewPhoneLink { part }): OptionalJson<NewPhoneLink>,
) -> Result<Json<PhoneLink>, ApiError> {
    let (evaluation, attempt) = access::own(&app, &caller, id).await?;
    if attempt.ended_at.is_some() {
        let message = t!("This attempt has ended. What was saved before counts.");
        return Err(ApiError::new(StatusCode::GONE, "attempt_closed", message));
    }
    guard::admit(&app, &visit, &evaluation, &attempt).await?;
    if !guard::allows_phone(&evaluation, &attempt) {
        return Err(ApiError::forbidden("phone_not_allowed", t!("Your teacher does not allow a phone here.")));
    }
    let (paper, dealt) = (papers::of(&app, &evaluation).await?, dealt::of(&mut app.db.lookup(), id).await?);
    let config = &paper.place(&dealt, item_id).ok_or_else(|| missing(Sought::Item))?.question.content.config;
    if config.open_at(part).is_none_or(|open| open.most_files() == 0) {
        let refusal = Invalid::new("part", t!("This question, or this part of it, takes no files."));
        return Err(ApiError::from(refusal).with_code("no_attachments"));
    }

    let (secret, now) = (Secret::generate("")?, app.now());
    let mut tx = app.db.begin().await?;
    let insert = sql(
        "INSERT INTO phone_links (secret_hash, attempt_id, item_question_id, part, expires_at) VALUES ($1, $2, $3, $4, $5)",
    );
    insert.bind(secret.hash()).bind(id).bind(item_id).bind(part).bind(now + LIFETIME).run(&mut tx).await?;
    let forget = sql("DELETE FROM phone_links WHERE attempt_id = $1
         AND id NOT IN (SELECT id FROM phone_links WHERE attempt_id = $1 ORDER BY id DESC LIMIT $2)");
    forget.bind(id).bind(LINKS_KEPT).run(&mut tx).await?;
    tx.commit().await?;
    let url = app.settings.url(&format!("/phone#{}", secret.reveal()));
    Ok(Json(PhoneLink { url, expires_at: now + LIFETIME, server_now: now }))
}

#[derive(Deserialize)]
pub struct Link {
    attempt_id: AttemptId,
    pub item_question_id: ItemQuestionId,
    pub part: Option<usize>,
    pub expires_at: Timestamp,
}

/// A link that holds now.
pub struct Opened {
    pub link: Link,
    pub student: UserId,
    pub evaluation: Evaluation,
    pub attempt: Attempt,
}

fn ended() -> ApiError {
    let message = t!("This link no longer works. If your attempt is still open, show a new code on your computer.");
    ApiError::new(StatusCode::GONE, "link_ended", message)
}

/// Everything that ends a link is checked here, each time that it is used.
pub async fn open(app: &App, headers: &HeaderMap) -> Result<Opened, ApiError> {
    let (hash, mut conn) = (gate::bearer_secret(headers).ok_or_else(ended)?.hash(), app.db.lookup());
    let link = sql(
        "SELECT attempt_id, item_question_id, part, expires_at FROM phone_links WHERE secret_hash = $1 AND expires_at > $2",
    );
    let link: Link = link.bind(&hash).bind(app.now()).optional(&mut conn).await?.ok_or_else(ended)?;
    let attempt = rows::attempt(&mut conn, link.attempt_id).await?.ok_or_else(ended)?;
    let (evaluation, student) = (store::read(app, attempt.evaluation_id).await?, attempt.holder.ok_or_else(ended)?);
    let is_enabled = sql("SELECT 1 FROM users WHERE id = $1 AND disabled_since IS NULL").bind(student);
    let has_ended = attempt.ended_at.is_some() || attempt.overdue_since(&evaluation, app.now()).is_some();
    if has_ended || !guard::allows_phone(&evaluation, &attempt) || !is_enabled.exists(&mut conn).await? {
        return Err(ended());
    }
    Ok(Opened { link, student, evaluation, attempt })
}
