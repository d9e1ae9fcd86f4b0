use quizhall_api::accounts::ResetRequest;
use quizhall_core::email::Email;
use quizhall_core::id::UserId;
use quizhall_core::t;
use quizhall_core::time::DAY;
use serde_json::json;

use super::letters::MailLink;
use super::links::{self, Kind};
use super::throttle::{self, Allowance};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::{self, Action, Actor};
use crate::platform::error::ApiError;
use crate::platform::http::{Done, Json};
use crate::platform::{jobs, mail};

/// Answers the same, after one commit, whether or not the account exists.
pub async fn request(app: App, Json(ResetRequest { email }): Json<ResetRequest>) -> Result<Done, ApiError> {
    if app.settings.mail.is_none() {
        return Err(ApiError::conflict(
            "no_email",
            t!("This server sends no email. Ask your teacher or an admin for a sign-in link."),
        ));
    }
    let email = Email::parse(&email)?;
    let (mut tx, now) = (app.db.begin().await?, app.now());
    throttle::take_within(&mut tx, &[Allowance::of_resets(email.as_str())], now).await?;
    // An unverified address may be someone else's, who must not be let into this account.
    let owner = sql("SELECT id FROM users WHERE email = $1 AND email_verified AND disabled_since IS NULL").bind(&email);
    if let Some(user) = owner.column::<UserId>(&mut tx).await?.pop().filter(|_| mail::reaches(&app.settings, &email)) {
        let link = links::replace(&mut tx, user, None, Kind::Ordinary, now + DAY).await?;
        jobs::enqueue(&mut tx, &MailLink { link }, now).await?;
        audit::record(
            &mut tx,
            Actor::anonymous(user, now),
            Action::UserCreateLink,
            user,
            json!({ "purpose": "reset" }),
        )
        .await?;
    }
    tx.commit().await?;
    jobs::wake(&app);
    Ok(Done)
}
