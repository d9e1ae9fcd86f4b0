//! Client ID metadata documents: a client whose id is the HTTPS address of its own description.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use quizhall_core::text::excerpt_to;
use quizhall_core::time::HOUR;
use url::Url;

use super::clients::{self, Client, Metadata};
use super::protocol::MAX_BODY_BYTES;
use crate::db::DbError;
use crate::platform::app::App;

/// Only these, and the hosts in a setting, are ever fetched from, so no client can aim the server at another machine.
const ASSISTANT_HOSTS: [&str; 7] =
    ["chatgpt.com", "claude.ai", "claude.com", "cursor.com", "insiders.vscode.dev", "vscode.dev", "www.cursor.com"];
const MAX_ADDRESS_BYTES: usize = 500;
const TIMEOUT: Duration = Duration::from_secs(5);

type Fetched = Result<Vec<u8>, String>;

#[derive(Clone)]
pub struct DocumentFetcher(Arc<dyn Fn(Url) -> BoxFuture<'static, Fetched> + Send + Sync>);

impl Default for DocumentFetcher {
    fn default() -> Self {
        Self::network()
    }
}

impl DocumentFetcher {
    pub fn new<Fetching: Future<Output = Fetched> + Send + 'static>(
        fetch: impl Fn(Url) -> Fetching + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(move |url| fetch(url).boxed()))
    }

    /// Follows no redirect, and gives up on a slow or large document.
    pub fn network() -> Self {
        Self::new(|url| async {
            let client = quizhall_api::http_client().timeout(TIMEOUT).build().map_err(|error| error.to_string())?;
            let mut reply =
                client.get(url).header("accept", "application/json").send().await.map_err(|error| error.to_string())?;
            if reply.status() != 200 {
                return Err(format!("it answered {}", reply.status()));
            }
            let mut document = Vec::new();
            while let Some(chunk) = reply.chunk().await.map_err(|error| error.to_string())? {
                document.extend(chunk);
                if document.len() > MAX_BODY_BYTES {
                    return Err("it is too large".to_owned());
                }
            }
            Ok(document)
        })
    }

    pub async fn fetch(&self, url: Url) -> Fetched {
        (self.0)(url).await
    }
}

pub fn address_of(client_id: &str) -> Option<Url> {
    Url::parse(client_id).ok()
}

pub fn is_allowed_host(app: &App, host: &str) -> bool {
    ASSISTANT_HOSTS.contains(&host) || app.settings.oauth_client_hosts.iter().any(|allowed| allowed == host)
}

fn may_fetch(app: &App, client_id: &str, url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    // Spelled any other way, it has a port, a user, a fragment or dot segments.
    let is_plain = client_id == format!("https://{host}{}", &url[url::Position::BeforePath..url::Position::AfterQuery]);
    is_allowed_host(app, host) && is_plain && url.path() != "/" && client_id.len() <= MAX_ADDRESS_BYTES
}

async fn fetch(app: &App, client_id: &str, url: Url) -> Result<Client, String> {
    let document = app.state::<DocumentFetcher>().fetch(url).await?;
    let metadata: Metadata = serde_json::from_slice(&document).map_err(|error| error.to_string())?;
    if metadata.client_id.as_deref() != Some(client_id) {
        return Err("its client_id is not its address".to_owned());
    }
    // ChatGPT prefers private_key_jwt, and lists `none` among the methods that it also supports.
    let also_public = metadata.token_endpoint_auth_methods_supported.iter().flatten().any(|method| method == "none");
    if !also_public && metadata.token_endpoint_auth_method.as_ref().is_some_and(|method| method != "none") {
        return Err("it cannot act as a public client".to_owned());
    }
    metadata
        .into_client(client_id.to_owned(), app.now())
        .map_err(|_| "it has no usable grant type or redirect".to_owned())
}

/// The client that a document describes, as of the last hour.
pub async fn client(app: &App, client_id: &str, url: Url) -> Result<Option<Client>, DbError> {
    if !may_fetch(app, client_id, &url) {
        let client_id = excerpt_to(client_id, MAX_ADDRESS_BYTES);
        tracing::warn!(client_id, "a client's id is not the plain HTTPS address of a document");
        return Ok(None);
    }
    if let Some(client) =
        clients::find(&mut app.db.reader(), client_id).await?.filter(|client| client.registered_at + HOUR > app.now())
    {
        return Ok(Some(client));
    }
    match fetch(app, client_id, url).await {
        Ok(client) => clients::store(app, &client).await.map(|()| Some(client)),
        Err(cause) => {
            tracing::warn!(client_id, cause, "a client's document was refused");
            Ok(None)
        }
    }
}
