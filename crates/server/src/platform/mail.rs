//! Hands a letter to the mail server. Only jobs do, so that no request waits for it and no letter is lost.

use std::fmt::Display;
use std::time::Duration;

use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use quizhall_core::email::Email;

use crate::platform::jobs::Failure;
use crate::platform::settings::{Mail, Settings};

const TIMEOUT: Duration = Duration::from_secs(15);
/// RFC 5321 §4.2.3: these refuse one letter. Any other refusal, as of a wrong password, an operator may put right.
const REFUSALS_OF_A_LETTER: std::ops::RangeInclusive<u16> = 550..=554;

/// A letter that carries a one-time link.
pub struct Letter {
    pub to: Email,
    pub subject: String,
    pub body: String,
}

pub fn reaches(settings: &Settings, address: &Email) -> bool {
    settings.mail.is_some() && !address.is_local()
}

fn for_good(cause: impl Display) -> Failure {
    Failure { cause: cause.to_string(), is_final: true }
}

impl Letter {
    pub async fn send(self, settings: &Settings) -> Result<(), Failure> {
        let Mail { url: server, from } =
            settings.mail.as_ref().ok_or_else(|| for_good("This server sends no email."))?;
        let Self { to, subject, body } = self;
        let envelope =
            Message::builder().from(from.clone()).to(Mailbox::new(None, to.as_str().parse().map_err(for_good)?));
        let message = envelope.subject(subject).header(ContentType::TEXT_PLAIN).body(body).map_err(for_good)?;
        let transport =
            AsyncSmtpTransport::<Tokio1Executor>::from_url(server).map_err(for_good)?.build::<Tokio1Executor>();
        match tokio::time::timeout(TIMEOUT, transport.send(message)).await {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(error)) => {
                let is_final = error.status().is_some_and(|code| REFUSALS_OF_A_LETTER.contains(&code.into()));
                Err(Failure { cause: format!("The mail server did not take the email: {error}"), is_final })
            }
            Err(_) => Err(Failure { cause: "The mail server did not answer in time.".to_owned(), is_final: false }),
        }
    }
}
