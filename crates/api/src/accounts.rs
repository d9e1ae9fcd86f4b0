//! Signing in, and one's own account.

use http::Method;
use quizhall_core::access::{CredentialKind, Role};
use quizhall_core::id::UserId;
use quizhall_core::time::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Call;

pub const MIN_PASSWORD_CHARS: usize = 8;

/// The account that a credential acts as.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Me {
    pub id: UserId,
    /// Null for an account that an LMS's launch made.
    pub email: Option<String>,
    pub name: String,
    pub role: Role,
    pub has_password: bool,
    /// The IANA name of the zone in which the day begins, once one is known.
    pub time_zone: Option<String>,
    /// The language that the account chose: `en`, `fr` or `de`. Null follows the browser.
    pub language: Option<String>,
    /// What this request came with.
    pub credential: CredentialKind,
    /// While this browser has Super Powers.
    pub super_powers_until: Option<Timestamp>,
    /// The name of the admin who is viewing the app as this student, and can change nothing.
    pub viewed_by: Option<String>,
    /// The name of the LMS whose launch signed this browser in. It reaches only the courses that the LMS has a part in.
    pub launched_from: Option<String>,
}

/// What a visitor may know before signing in.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Site {
    /// An origin, with no slash at its end.
    pub public_url: String,
    pub mcp_url: String,
    pub teaching_mcp_url: String,
    /// Teachers can ask the help assistant.
    pub help_assistant: bool,
    /// `/app/api/sso/start?next=PATH` leads to a provider.
    pub single_sign_on: bool,
    /// Invitations and password resets go by email.
    pub sends_email: bool,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub struct SignIn {
    pub email: String,
    pub password: String,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OwnTimeZone {
    /// An IANA name, such as Europe/Zurich.
    pub time_zone: String,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OwnLanguage {
    /// `en`, `fr` or `de`. Null follows the browser.
    pub language: Option<String>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewPassword {
    /// Needed if the account has one.
    pub current_password: Option<String>,
    /// 8 characters or more.
    pub password: String,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct ResetRequest {
    pub email: String,
}

/// A one-time link is `/welcome#SECRET`, so that the secret reaches no server's log.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct LinkSecret {
    pub secret: String,
}

/// Whose account a one-time link opens.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LinkInfo {
    pub email: String,
    /// If not, using the link ends every other way into the account, its password and its single sign-on included.
    pub email_verified: bool,
    pub name: String,
    pub has_password: bool,
    /// It is the link that the server prints as it starts, with which the first account may also set its address.
    pub is_setup: bool,
    /// The account has been in use, so a new password also ends its tokens and connections.
    pub is_reset: bool,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub struct UseLink {
    pub secret: String,
    /// Sets the password, and signs the account out everywhere else. On a reset, its tokens and connections end too.
    pub password: Option<String>,
    pub name: Option<String>,
    /// Only with the set-up link.
    pub email: Option<String>,
}

/// Where the browser must go to sign in at the single sign-on provider.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ProviderVisit {
    pub url: String,
}

/// What the browser came back with, at `/settings#sign-on=CODE`.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct ProviderCode {
    pub code: String,
}

/// An account's link to the server's single sign-on provider.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OwnSignOn {
    pub issuer: String,
    pub is_linked: bool,
    /// The address that the provider gave at the last sign-on, which may not be the account's.
    pub email: Option<String>,
    /// Without one, the link cannot be removed.
    pub has_other_way_in: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LinkedSignOn {
    /// The provider vouched for the account's unverified address, which ended every earlier way into it.
    pub was_verified: bool,
}

pub fn site() -> Call<Site> {
    Call::new(Method::GET, "/app/api/site")
}

pub fn me() -> Call<Me> {
    Call::new(Method::GET, "/app/api/me")
}

pub fn suggest_time_zone(zone: &OwnTimeZone) -> Call<Me> {
    Call::new(Method::POST, "/app/api/me/time-zone").json(zone)
}
