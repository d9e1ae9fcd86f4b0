//! Assistants that were let in by OAuth, and the consent that lets one in.

use quizhall_core::access::{Audience, Scope};
use quizhall_core::id::{GrantId, UserId};
use quizhall_core::time::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Connection {
    pub id: GrantId,
    pub client_name: String,
    pub redirect_host: String,
    pub scope: Scope,
    pub audience: Audience,
    pub created_at: Timestamp,
    /// Moves at most once a minute.
    pub last_used_at: Option<Timestamp>,
    /// When it was disconnected, or lapsed.
    pub ended_at: Option<Timestamp>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct ConnectionFilter {
    /// Also lists the connections that have ended.
    #[serde(default)]
    pub ended: bool,
}

/// What an assistant asks for.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConsentRequest {
    /// What the client calls itself.
    pub client_name: String,
    /// The site that publishes that name. Null means that nobody vouches for it.
    pub client_host: Option<String>,
    /// Where the browser goes afterwards, as `claude.ai`, `localhost` or `cursor://`.
    pub redirect_host: String,
    /// That place is a program on the user's own computer.
    pub redirects_locally: bool,
    /// The most that may be granted: `quiz` or `quiz:read`.
    pub scope: Scope,
    /// The catalogue of tools that it would reach.
    pub audience: Audience,
    /// It named no catalogue, so a teacher may choose the other.
    pub may_choose_audience: bool,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Decision {
    pub approve: bool,
    /// Narrows the grant to `quiz:read`.
    pub scope: Option<Scope>,
    /// The catalogue, if the assistant named none.
    pub audience: Option<Audience>,
    /// The account that the user was shown. If another has signed in since, nothing is allowed.
    pub account_id: Option<UserId>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Decided {
    pub redirect_to: String,
}
