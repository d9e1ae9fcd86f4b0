//! Mails a one-time link.

use std::time::Duration;

use quizhall_core::id::LinkId;
use quizhall_core::time::Timestamp;
use quizhall_core::{plural, t};
use serde::{Deserialize, Serialize};

use super::language::OF_MAIL;
use super::links::{self, SHORT_LIFETIME};
use crate::db::{DbError, Query, sql};
use crate::platform::app::App;
use crate::platform::jobs::{Failure, Job};
use crate::platform::language::Language;
use crate::platform::mail::Letter;
use crate::platform::secret::Secret;
use crate::platform::settings::Settings;

/// The text of a letter that carries a one-time link. The reader's time zone is unknown, so it says how long the link
/// lasts, and not when it ends.
pub fn with_link(opening: &str, url: &str, lasts: Duration, closing: &str) -> String {
    // A letter leaves a moment after its link was made, which must not turn 14 days into 13.
    let seconds = lasts.as_secs() + lasts.as_secs() / 100;
    let expiry = match seconds / 3600 {
        0 => plural!(
            seconds / 60,
            "The link works once, and expires in {count} minute.",
            "The link works once, and expires in {count} minutes."
        ),
        hours @ ..48 => plural!(
            hours,
            "The link works once, and expires in {count} hour.",
            "The link works once, and expires in {count} hours."
        ),
        hours => plural!(
            hours / 24,
            "The link works once, and expires in {count} day.",
            "The link works once, and expires in {count} days."
        ),
    };
    format!("{opening}\n\n{url}\n\n{expiry}\n{closing}\n")
}

/// Whatever ends the link meanwhile, such as its use or a new password or address, leaves nothing to send.
#[derive(Serialize, Deserialize)]
pub struct MailLink {
    pub link: LinkId,
}

impl MailLink {
    fn account(&self, columns: &str) -> Query {
        sql(format!("SELECT {columns} FROM sign_in_links l JOIN users u ON u.id = l.user_id WHERE l.id = $1"))
            .bind(self.link)
    }
}

impl Job for MailLink {
    const KIND: &str = "mail_link";

    fn can_run(settings: &Settings) -> bool {
        settings.mail.is_some()
    }

    async fn run(self, app: App) -> Result<(), Failure> {
        let (secret, mut tx) = (Secret::generate("")?, app.db.begin().await?);
        // A reset's link was never shown, and its hour begins as it is sent.
        let arm = sql("UPDATE sign_in_links SET mailed_hash = $2, expires_at = CASE WHEN shown_hash IS NULL THEN $4 ELSE expires_at END
             WHERE id = $1 AND expires_at > $3 RETURNING shown_hash IS NULL, expires_at");
        let arm = arm.bind(self.link).bind(secret.hash()).bind(app.now()).bind(app.now() + SHORT_LIFETIME);
        let Some((is_reset, expires_at)) = arm.optional::<(bool, Timestamp)>(&mut tx).await? else { return Ok(()) };
        let (to, tag): (_, Option<String>) = self.account(&format!("u.email, {OF_MAIL}")).one(&mut tx).await?;
        tx.commit().await?;
        let language = Language::stored(tag.as_deref());
        let (subject, opening, closing) = language.within(|| match is_reset {
            true => (
                t!("Reset your Quizhall password"),
                t!("Here is the link that was asked for, to set a new Quizhall password:"),
                t!("If you did not ask for it, do nothing: your password stays."),
            ),
            false => (
                t!("Your link to Quizhall"),
                t!("An admin has made you a link to sign in to Quizhall and set a password:"),
                t!("Keep it to yourself: it opens your account."),
            ),
        });
        let url = links::url(&app, secret);
        let body = language.within(|| with_link(opening, &url, expires_at.since(app.now()), closing));
        Letter { to, language, subject: subject.to_owned(), body }.send(&app).await
    }

    async fn about(self, app: App) -> Result<Option<String>, DbError> {
        Ok(self.account("u.email").column(&mut app.db.lookup()).await?.pop())
    }
}
