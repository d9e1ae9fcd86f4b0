//! A registered platform.

pub mod fields;
pub mod manage;
pub mod removal;
pub mod sightings;

use quizhall_core::id::PlatformId;
use quizhall_core::t;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::db::{Conn, DbError, Query, Stored, sql};
use crate::platform::error::ApiError;
use crate::platform::gate::is_loopback;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Platform {
    pub id: PlatformId,
    pub name: String,
    pub issuer: String,
    pub client_id: String,
    pub deployment_ids: Vec<String>,
    pub auth_url: Url,
    pub token_url: Url,
    pub jwks_url: Url,
    pub service_origins: Vec<String>,
    pub token_audience: Option<String>,
}

pub fn origin_of(url: &Url) -> String {
    url.origin().ascii_serialization()
}

/// Whether what is sent there is safe from others on the network.
pub fn is_secure(url: &Url) -> bool {
    let has_user = !url.username().is_empty() || url.password().is_some();
    !has_user && (url.scheme() == "https" || url.scheme() == "http" && is_loopback(url))
}

impl Platform {
    /// Whether the address is at one of its registered origins. No other is ever called.
    pub fn owns(&self, url: &Url) -> bool {
        let issuer = self.issuer.parse().ok();
        let mut registered = [&self.auth_url, &self.token_url, &self.jwks_url].into_iter().chain(issuer.as_ref());
        is_secure(url)
            && (registered.any(|own| own.origin() == url.origin()) || self.service_origins.contains(&origin_of(url)))
    }
}

fn select(rest: &str) -> Query {
    sql("SELECT id, name, issuer, client_id, deployment_ids, auth_url, token_url, jwks_url, service_origins,
         token_audience FROM lti_platforms")
    .then(rest)
}

async fn read(conn: &mut Conn, query: Query) -> Result<Vec<Platform>, DbError> {
    type List = Stored<Vec<String>>;
    type Row = (PlatformId, String, String, String, List, Url, Url, Url, List, Option<String>);
    let platform = |row: Row| {
        let (id, name, issuer, client_id, deployments, auth_url, token_url, jwks_url, origins, token_audience) = row;
        let (deployment_ids, service_origins) = (deployments.0, origins.0);
        Platform {
            id,
            name,
            issuer,
            client_id,
            deployment_ids,
            auth_url,
            token_url,
            jwks_url,
            service_origins,
            token_audience,
        }
    };
    Ok(query.all(conn).await?.into_iter().map(platform).collect())
}

fn no_such_platform() -> ApiError {
    ApiError::not_found(t!("There is no such platform."))
}

pub async fn load(conn: &mut Conn, id: PlatformId) -> Result<Platform, ApiError> {
    read(conn, select("WHERE id = $1").bind(id)).await?.pop().ok_or_else(no_such_platform)
}

async fn lock(conn: &mut Conn, id: PlatformId) -> Result<Platform, ApiError> {
    read(conn, select("WHERE id = $1").bind(id).locking()).await?.pop().ok_or_else(no_such_platform)
}

/// All the schools on Canvas share one issuer, and a Moodle can register this server twice.
pub async fn of_issuer(conn: &mut Conn, issuer: &str) -> Result<Vec<Platform>, DbError> {
    read(conn, select("WHERE issuer = $1").bind(issuer).then("ORDER BY id")).await
}
