//! OAuth clients, whether they registered or publish a document.

use quizhall_core::text::MAX_NAME_CHARS;
use quizhall_core::time::{DAY, Timestamp};
use serde::Deserialize;

use super::protocol::{OAuthError, Parameters, refused};
use super::redirect::RedirectUri;
use crate::db::{Conn, DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::secret::{Secret, SecretHash};

const MAX_REDIRECTS: usize = 20;
/// Anyone may register, so the clients that nobody has let in are kept in bounds by number and by age.
const MAX_UNUSED_CLIENTS: i64 = 5000;
const UNUSED_DAYS: u32 = 30;

/// What a client says of itself (RFC 7591 §2).
#[derive(Deserialize)]
pub struct Metadata {
    pub client_id: Option<String>,
    client_name: Option<String>,
    #[serde(default)]
    redirect_uris: Vec<String>,
    grant_types: Option<Vec<String>>,
    pub token_endpoint_auth_method: Option<String>,
    pub token_endpoint_auth_methods_supported: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub struct Client {
    pub client_id: String,
    pub name: String,
    pub redirect_uris: Stored<Vec<String>>,
    pub may_refresh: bool,
    pub secret_hash: Option<SecretHash>,
    pub registered_at: Timestamp,
}

impl Metadata {
    /// Keeps the grant types and redirects that we support, since clients list others that they will not use here.
    pub fn into_client(self, client_id: String, now: Timestamp) -> Result<Client, OAuthError> {
        let allows =
            |grant: &str| self.grant_types.as_ref().is_none_or(|grants| grants.iter().any(|listed| listed == grant));
        if !allows("authorization_code") {
            return Err(refused("invalid_client_metadata", "grant_types must include authorization_code."));
        }
        let may_refresh = allows("refresh_token");
        let mut redirect_uris = self.redirect_uris;
        redirect_uris.retain(|uri| RedirectUri::parse(uri).is_some());
        if !(1..=MAX_REDIRECTS).contains(&redirect_uris.len()) {
            return Err(refused(
                "invalid_redirect_uri",
                "Give 1 to 20 redirect_uris: https, http on localhost, cursor or vscode.",
            ));
        }
        // The name is shown on the consent page, where it must not reorder or hide the words around it.
        let is_shown = |character: &char| {
            !character.is_control()
                && !matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let name: String = self.client_name.unwrap_or_default().chars().filter(is_shown).take(MAX_NAME_CHARS).collect();
        let name = if name.trim().is_empty() { "An unnamed assistant" } else { name.trim() }.to_owned();
        Ok(Client {
            client_id,
            name,
            redirect_uris: Stored(redirect_uris),
            may_refresh,
            secret_hash: None,
            registered_at: now,
        })
    }
}

pub async fn find(conn: &mut Conn, client_id: &str) -> Result<Option<Client>, DbError> {
    sql("SELECT client_id, name, redirect_uris, may_refresh, secret_hash, registered_at FROM oauth_clients WHERE client_id = $1").bind(client_id).optional(conn).await
}

pub async fn store(app: &App, client: &Client) -> Result<(), DbError> {
    let mut tx = app.db.begin().await?;
    let (newest,): (i64,) = sql("INSERT INTO oauth_clients (client_id, name, redirect_uris, may_refresh, secret_hash, registered_at)
         VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (client_id) DO UPDATE SET name = $2, redirect_uris = $3, may_refresh = $4, registered_at = $6 RETURNING id")
    .bind(&client.client_id)
    .bind(&client.name)
    .bind(serde_json::to_string(&client.redirect_uris.0)?)
    .bind(client.may_refresh)
    .bind(&client.secret_hash)
    .bind(client.registered_at)
    .one(&mut tx)
    .await?;
    sql("DELETE FROM oauth_clients WHERE (id <= $1 OR registered_at < $2)
         AND NOT EXISTS (SELECT 1 FROM oauth_grants g WHERE g.client_id = oauth_clients.client_id)")
    .bind(newest - MAX_UNUSED_CLIENTS)
    .bind(client.registered_at - DAY * UNUSED_DAYS)
    .run(&mut tx)
    .await?;
    tx.commit().await
}

/// The client that a form names, if it has shown the secret that it was given (if any).
pub async fn authenticate(app: &App, form: &Parameters) -> Result<Client, OAuthError> {
    let shown = form.get("client_secret").map(|secret| Secret::presented(secret).hash());
    let client = find(&mut app.db.reader(), form.get("client_id").unwrap_or_default()).await?;
    let client = client.filter(|client| client.secret_hash.is_none() || client.secret_hash == shown);
    client.ok_or(refused("invalid_client", "The client is unknown, or its secret is wrong."))
}
