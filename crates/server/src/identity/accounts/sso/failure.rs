//! Why a sign-on failed: a code for the person, and a cause for the log.

use std::fmt::Display;

use http::StatusCode;
use quizhall_core::sign_on::NoAccount;
use quizhall_core::t;

use crate::db::DbError;
use crate::platform::error::ApiError;

const MAX_LOGGED_CHARS: usize = 500;

/// The web app has a sentence for each code.
#[derive(Clone, Copy, PartialEq)]
pub struct Failure(pub &'static str);

impl Failure {
    pub const FAILED: Self = Self("sso_failed");
    pub const UNREACHABLE: Self = Self("sso_unreachable");
    /// Trying again will not help until an admin has changed something.
    pub const MISCONFIGURED: Self = Self("sso_misconfigured");
    pub const DENIED: Self = Self("sso_denied");
    pub const NO_EMAIL: Self = Self("sso_no_email");
    pub const ADDRESS_TAKEN: Self = Self("sso_address_taken");
    pub const DISABLED: Self = Self("sso_disabled");

    /// Logs the cause. Much of one may be the provider's or a visitor's text, so it is kept to one short line, and
    /// without the addresses that Entra puts in.
    pub fn because(self, cause: impl Display) -> Self {
        let cause = cause.to_string();
        let words = cause.split(|character: char| character.is_whitespace() || character.is_control());
        let words =
            words.filter(|word| !word.is_empty()).map(|word| if word.contains('@') { "[address]" } else { word });
        let cause: String = words.collect::<Vec<_>>().join(" ").chars().take(MAX_LOGGED_CHARS).collect();
        tracing::warn!(code = self.0, ?cause, "single sign-on failed");
        self
    }

    /// For an error as RFC 6749 §4.1.2.1 and §5.2 have it.
    pub fn from_provider(error: &str, description: Option<&str>) -> Self {
        let failure = match error {
            "access_denied" | "login_required" | "consent_required" | "interaction_required" => Self::DENIED,
            "server_error" | "temporarily_unavailable" => Self::UNREACHABLE,
            "invalid_grant" => Self::FAILED,
            _ => Self::MISCONFIGURED,
        };
        failure.because(format!("the provider answered {error}: {}", description.unwrap_or("it gave no description")))
    }
}

impl From<NoAccount> for Failure {
    fn from(reason: NoAccount) -> Self {
        Self(match reason {
            NoAccount::OutsideDomains => "sso_outside_domains",
            NoAccount::Unverified => "sso_unverified",
            NoAccount::Stranger => "sso_stranger",
        })
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |&cause| cause.source());
        Self::UNREACHABLE.because(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
    }
}

impl From<DbError> for Failure {
    fn from(error: DbError) -> Self {
        Self::FAILED.because(error)
    }
}

impl From<ApiError> for Failure {
    fn from(error: ApiError) -> Self {
        Self::FAILED.because(error)
    }
}

/// For the routes that a page calls. Only talking to the provider can fail there.
impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        let message = match failure {
            Failure::UNREACHABLE => t!("Your sign-on provider cannot be reached. Try again in a few minutes."),
            Failure::MISCONFIGURED => {
                t!("Single sign-on is not set up correctly. Tell an admin: the server's log says why.")
            }
            _ => t!("Single sign-on did not go through. Try again."),
        };
        Self::new(StatusCode::FAILED_DEPENDENCY, failure.0, message)
    }
}
