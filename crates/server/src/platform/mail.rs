//! Hands a letter to the mail server. Only jobs do, so that no request waits for it and no letter is lost.

use std::fmt::Display;
use std::time::Duration;

use lettre::message::Mailbox;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::transport::smtp::extension::ClientId;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use quizhall_core::email::Email;
use quizhall_core::t;

use tokio::sync::Semaphore;
use url::Url;

use crate::platform::app::App;
use crate::platform::jobs::Failure;
use crate::platform::language::Language;
use crate::platform::secret::Secret;
use crate::platform::settings::{Mail, Settings};

const CONTENT_LANGUAGE: HeaderName = HeaderName::new_from_ascii_str("Content-Language");
const TIMEOUT: Duration = Duration::from_secs(15);
/// RFC 5321 §4.2.3: these refuse one letter. Any other refusal, as of a wrong password, an operator may put right.
const REFUSALS_OF_A_LETTER: std::ops::RangeInclusive<u16> = 550..=554;
/// Gmail and Microsoft 365 give those codes for a day's limit too, and tomorrow the letter will go.
const DAILY_LIMITS: [&str; 2] = ["5.4.5 ", "SubmissionQuotaExceeded"];
/// Microsoft 365 allows a mailbox three at once.
const CONNECTIONS_AT_ONCE: usize = 2;

/// Shared by every kind of letter.
struct Connections(Semaphore);

impl Default for Connections {
    fn default() -> Self {
        Self(Semaphore::new(CONNECTIONS_AT_ONCE))
    }
}

/// A letter that carries a one-time link.
pub struct Letter {
    pub to: Email,
    /// That of its subject and body.
    pub language: Language,
    pub subject: String,
    pub body: String,
}

pub fn reaches(settings: &Settings, address: &Email) -> bool {
    settings.mail.is_some() && !address.is_local()
}

fn for_good(cause: impl Display) -> Failure {
    Failure { cause: cause.to_string(), is_final: true }
}

/// RFC 5321 §4.1.4: a client greets with its full host name. Mail from `localhost` is taken for spam.
fn own_name<'a>(settings: &'a Settings, from: &'a Mailbox) -> &'a str {
    settings.public_url.domain().filter(|name| name.contains('.')).unwrap_or(from.email.domain())
}

fn transport(server: &str, own_name: &str) -> Result<AsyncSmtpTransport<Tokio1Executor>, Failure> {
    let transport = AsyncSmtpTransport::<Tokio1Executor>::from_url(server).map_err(for_good)?;
    // A path in the address is the name to greet with.
    let is_named = Url::parse(server).is_ok_and(|url| url.path().len() > 1);
    let may_name = !is_named && own_name.is_ascii() && own_name.contains('.');
    Ok(if may_name { transport.hello_name(ClientId::Domain(own_name.to_owned())) } else { transport }.build())
}

fn not_taken(error: &lettre::transport::smtp::Error) -> Failure {
    let cause = t!("The mail server did not take the email: {error}", error);
    let is_refused = error.status().is_some_and(|code| REFUSALS_OF_A_LETTER.contains(&code.into()));
    Failure { is_final: is_refused && !DAILY_LIMITS.iter().any(|limit| cause.contains(limit)), cause }
}

impl Letter {
    pub async fn send(self, app: &App) -> Result<(), Failure> {
        let Mail { url: server, from } =
            app.settings.mail.as_ref().ok_or_else(|| for_good(t!("This server sends no email.")))?;
        let (Self { to, language, subject, body }, own_name) = (self, own_name(&app.settings, from));

        let message = Message::builder()
            .message_id(Some(format!("<{}@{own_name}>", Secret::generate("")?.reveal())))
            .from(from.clone())
            .to(Mailbox::new(None, to.as_str().parse().map_err(for_good)?))
            .subject(subject)
            .header(ContentType::TEXT_PLAIN)
            .raw_header(HeaderValue::new(CONTENT_LANGUAGE, language.tag().to_owned()))
            .body(body)
            .map_err(for_good)?;
        let (transport, connections) = (transport(server, own_name)?, app.state::<Connections>());
        let _turn = connections.0.acquire().await;
        match tokio::time::timeout(TIMEOUT, transport.send(message)).await {
            Ok(outcome) => outcome.map(drop).map_err(|error| not_taken(&error)),
            Err(_) => Err(Failure { cause: t!("The mail server did not answer in time.").to_owned(), is_final: false }),
        }
    }
}
