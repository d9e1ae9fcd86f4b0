use std::time::Duration;

use axum::extract::FromRequestParts;
use http::request::Parts;
use quizhall_core::access::{Credential, Role};
use quizhall_core::id::{PlatformId, SessionId, UserId};
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use quizhall_core::variables::DecimalMark;

use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::language::Language;

/// Someone whom the gate has let through, with their rights as of this request. Only the gate makes one.
#[derive(Debug, Clone)]
pub struct Caller {
    pub user: UserId,
    pub role: Role,
    pub credential: Credential,
    /// The id of the token, the grant or the session.
    pub credential_id: Option<i64>,
    /// How their browser writes decimals.
    pub mark: DecimalMark,
    /// The setting of whoever is signed in to this browser.
    pub(super) chosen_language: Option<Language>,
    /// When the request reached the gate, and when it had passed.
    pub(super) at_gate: Option<(Timestamp, Timestamp)>,
    pub(super) from_tool: bool,
}

impl Caller {
    pub(super) fn new(user: UserId, role: Role, credential: Credential, credential_id: Option<i64>) -> Self {
        let role = credential.role_of(role);
        Self {
            user,
            role,
            credential,
            credential_id,
            mark: DecimalMark::Point,
            chosen_language: None,
            at_gate: None,
            from_tool: false,
        }
    }

    /// For reading what this user would be shown, with none of the caller's own powers.
    pub fn reading_as(&self, user: UserId, role: Role) -> Self {
        Self { mark: self.mark, ..Self::new(user, role, Credential::Viewing { admin: self.user }, None) }
    }

    /// Whether a program acts for the user, who may later want to see what it did.
    pub fn is_delegate(&self) -> bool {
        self.from_tool || matches!(self.credential, Credential::PersonalToken { .. })
    }

    pub fn require_teacher(&self) -> Result<(), ApiError> {
        if self.role == Role::Student {
            return Err(ApiError::forbidden("teacher_required", t!("Only teachers and admins can do this.")));
        }
        Ok(())
    }

    /// When a request arrived whose body has just been read. The gate's time is not the sender's, unless the body came
    /// later still.
    pub fn arrived_at(&self, now: Timestamp) -> Timestamp {
        const READING_WHAT_IS_THERE: Duration = Duration::from_millis(20);
        self.at_gate
            .filter(|&(_, passed)| now.since(passed) <= READING_WHAT_IS_THERE)
            .map_or(now, |(reached, _)| reached)
    }

    pub fn is_tool(&self) -> bool {
        self.from_tool
    }

    pub fn session(&self) -> Option<SessionId> {
        self.credential_id
            .filter(|_| matches!(self.credential, Credential::Browser { .. } | Credential::Launched { .. }))
            .map(SessionId)
    }

    /// The LMS whose launch signed them in.
    pub fn platform(&self) -> Option<PlatformId> {
        self.credential.platform()
    }

    /// A condition in SQL: their sign-in holds in the course whose id is in the column `course`.
    pub fn reaches(&self, course: &'static str) -> String {
        self.platform().map_or_else(
            || "TRUE".to_owned(),
            |platform| {
                format!("EXISTS (SELECT 1 FROM platform_courses part WHERE part.platform_id = {platform} AND part.course_id = {course})")
            },
        )
    }

    pub fn require_full_sign_in(&self) -> Result<(), ApiError> {
        self.platform().map_or(Ok(()), |_| Err(super::full_sign_in_required()))
    }

    pub fn has_super_powers(&self) -> bool {
        self.credential.super_powers_until().is_some()
    }
}

impl FromRequestParts<App> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, ApiError> {
        parts.extensions.get().cloned().ok_or_else(|| ApiError::internal("a public route asked for its caller"))
    }
}
