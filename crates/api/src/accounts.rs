use http::Method;
use quizhall_core::access::Role;
use quizhall_core::id::UserId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Call;

/// The account that a credential acts as.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Me {
    pub id: UserId,
    pub email: String,
    pub name: String,
    pub role: Role,
}

pub fn me() -> Call<Me> {
    Call::new(Method::GET, "/app/api/me")
}
