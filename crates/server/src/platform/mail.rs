//! The letters that the server sends, when it has somewhere to send them.

use std::error::Error;
use std::time::Duration;

use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use quizhall_api::admin::SignInLink;
use quizhall_api::rosters::Invitation;
use quizhall_core::email::Email;
use quizhall_core::text::excerpt;
use quizhall_core::time::StudyTime;

use crate::platform::settings::Settings;

const TIMEOUT: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Mailer {
    pub transport: AsyncSmtpTransport<Tokio1Executor>,
    pub from: Mailbox,
}

pub struct Letter {
    subject: &'static str,
    body: String,
}

impl Letter {
    fn with_link(subject: &'static str, opening: &str, link: &SignInLink, closing: &str) -> Self {
        let body = format!(
            "{opening}\n\n{}\n\nThe link works once, until {} UTC.\n{closing}\n",
            link.url,
            StudyTime(link.expires_at)
        );
        Self { subject, body }
    }

    pub fn invitation(link: &SignInLink) -> Self {
        let opening = "An admin has made you a link to sign in to Quizhall and set a password:";
        Self::with_link("Your link to Quizhall", opening, link, "Keep it to yourself: it opens your account.")
    }

    pub fn classroom_invitation(classroom: &str, invitation: &Invitation) -> Self {
        let link = SignInLink { url: invitation.url.clone(), expires_at: invitation.expires_at, emailed: false };
        let opening = format!("Your teacher invites you to the classroom '{}' on Quizhall:", excerpt(classroom));
        Self::with_link(
            "Your invitation to a Quizhall classroom",
            &opening,
            &link,
            "Keep it to yourself: it takes your place in the class.",
        )
    }

    pub fn reset(link: &SignInLink) -> Self {
        let opening = "Here is the link that was asked for, to set a new Quizhall password:";
        Self::with_link(
            "Reset your Quizhall password",
            opening,
            link,
            "If you did not ask for it, do nothing: your password stays.",
        )
    }

    /// Whether the mail server took it.
    pub async fn send(self, settings: &Settings, to: &Email) -> bool {
        let Some(mailer) = settings.mailer.as_ref().filter(|_| !to.is_local()) else { return false };
        self.deliver(mailer, to).await.inspect_err(|cause| tracing::error!(%cause, "an email was not sent")).is_ok()
    }

    async fn deliver(self, mailer: &Mailer, to: &Email) -> Result<(), Box<dyn Error + Send + Sync>> {
        let envelope = Message::builder().from(mailer.from.clone()).to(Mailbox::new(None, to.as_str().parse()?));
        let message = envelope.subject(self.subject).header(ContentType::TEXT_PLAIN).body(self.body)?;
        tokio::time::timeout(TIMEOUT, mailer.transport.send(message)).await??;
        Ok(())
    }
}
