//! The endpoints' parameters, for the OpenAPI document. Handlers read them one by one, since each fault has its own answer.

#![allow(dead_code)]

use schemars::JsonSchema;

#[derive(JsonSchema)]
pub struct AuthorizationRequest {
    #[schemars(extend("enum" = ["code"]))]
    response_type: String,
    /// From registration, or the address of the client's metadata document.
    client_id: String,
    /// May be left out by a client that has only one.
    redirect_uri: Option<String>,
    /// The SHA-256 of the code verifier, as base64url.
    code_challenge: String,
    #[schemars(extend("enum" = ["S256"]))]
    code_challenge_method: String,
    /// `quiz`, the default, or `quiz:read`.
    scope: Option<String>,
    /// The address of the MCP endpoint. Without it, a teacher chooses the catalogue on the consent page.
    resource: Option<String>,
    /// Comes back unchanged.
    state: Option<String>,
}

#[derive(JsonSchema)]
struct ClientProof {
    /// Needed, unless it is sent by HTTP Basic.
    client_id: Option<String>,
    /// Of a client that was given one, unless it is sent by HTTP Basic.
    client_secret: Option<String>,
}

#[derive(JsonSchema)]
pub struct TokenRequest {
    #[schemars(extend("enum" = ["authorization_code", "refresh_token"]))]
    grant_type: String,
    /// Needed for `authorization_code`.
    code: Option<String>,
    /// Needed for `authorization_code`.
    code_verifier: Option<String>,
    /// The one that the code was sent to.
    redirect_uri: Option<String>,
    /// Needed for `refresh_token`.
    refresh_token: Option<String>,
    /// No more than the user granted.
    scope: Option<String>,
    /// The MCP endpoint that the grant is for.
    resource: Option<String>,
    #[serde(flatten)]
    client: ClientProof,
}

#[derive(JsonSchema)]
pub struct RevocationRequest {
    /// An access token, or a refresh token, which ends the whole connection.
    token: String,
    #[serde(flatten)]
    client: ClientProof,
}

#[derive(JsonSchema)]
pub struct Registration {
    /// 1 to 20: `https`, `http` on loopback, `cursor://` or `vscode://`.
    redirect_uris: Vec<String>,
    /// Shown on the consent page.
    client_name: Option<String>,
    /// By default, `authorization_code` and `refresh_token`.
    grant_types: Option<Vec<String>>,
    /// `none`, the default, `client_secret_post` or `client_secret_basic`.
    token_endpoint_auth_method: Option<String>,
}
