use axum::extract::FromRequestParts;
use http::request::Parts;
use quizhall_core::access::{Credential, Role};
use quizhall_core::id::UserId;

use crate::ApiError;
use crate::app::App;
use crate::http::Documented;

/// Someone whom the gate has let through, with their rights as of this request. Only the gate makes one.
#[derive(Debug, Clone)]
pub struct Caller {
    pub user: UserId,
    pub role: Role,
    pub credential: Credential,
    /// The row of a credential that has one.
    pub credential_id: Option<i64>,
    pub(super) from_tool: bool,
}

impl Caller {
    /// Whether a program acts for the user, who may later want to see what it did.
    pub fn is_delegate(&self) -> bool {
        self.from_tool || matches!(self.credential, Credential::PersonalToken { .. })
    }

    /// The credential's kind, as the audit log names it.
    pub fn credential_kind(&self) -> &'static str {
        match self.credential {
            Credential::PersonalToken { .. } => "token",
            Credential::McpSecret => "mcp_auth_token",
            Credential::Command => "command",
            Credential::Stdio { .. } => "stdio",
            Credential::Open => "open",
        }
    }
}

impl FromRequestParts<App> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, ApiError> {
        parts.extensions.get().cloned().ok_or_else(|| ApiError::internal("a public route asked for its caller"))
    }
}

impl Documented for Caller {}
