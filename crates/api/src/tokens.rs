//! Personal tokens.

use http::Method;
use quizhall_core::access::Scope;
use quizhall_core::id::TokenId;
use quizhall_core::time::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Call;

pub const LIFETIMES_IN_DAYS: [u32; 3] = [30, 90, 365];
pub const DEFAULT_LIFETIME_IN_DAYS: u32 = 90;
pub const DEFAULT_SCOPE: Scope = Scope::Quiz;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewToken {
    pub name: String,
    #[serde(default = "default_scope")]
    pub scope: Scope,
    /// 30, 90 or 365. Null means never, which is refused for scope `api` and for admins.
    #[serde(default = "default_lifetime")]
    pub expires_in_days: Option<u32>,
}

fn default_scope() -> Scope {
    DEFAULT_SCOPE
}

fn default_lifetime() -> Option<u32> {
    Some(DEFAULT_LIFETIME_IN_DAYS)
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Token {
    pub id: TokenId,
    pub name: String,
    pub scope: Scope,
    /// The secret's first 15 characters.
    pub prefix: String,
    pub created_at: Timestamp,
    pub expires_at: Option<Timestamp>,
    /// Moves at most once a minute.
    pub last_used_at: Option<Timestamp>,
    pub revoked_at: Option<Timestamp>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct CreatedToken {
    #[serde(flatten)]
    pub details: Token,
    /// The secret, which is shown only this once.
    pub token: String,
}

pub fn create(token: &NewToken) -> Call<CreatedToken> {
    Call::new(Method::POST, "/app/api/me/tokens").json(token)
}

pub fn list() -> Call<Vec<Token>> {
    Call::new(Method::GET, "/app/api/me/tokens")
}

pub fn revoke(id: TokenId) -> Call<Token> {
    Call::new(Method::DELETE, format!("/app/api/me/tokens/{id}"))
}
