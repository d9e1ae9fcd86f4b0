//! Checks and stores what an admin, or a platform's own configuration, says of a platform.

use quizhall_api::platforms::NewPlatform;
use quizhall_core::id::PlatformId;
use quizhall_core::text::{Subject, check_optional, check_required, checked_name, excerpt};
use quizhall_core::time::Timestamp;
use quizhall_core::{Invalid, t};
use url::Url;

use super::{Platform, is_secure, origin_of};
use crate::db::{Conn, DbError, Query, Stored, sql};
use crate::platform::error::ApiError;

pub const MAX_ID_CHARS: usize = 255;
pub const MAX_ADDRESS_CHARS: usize = 2000;
const MAX_LISTED: usize = 1000;

/// Only [`check`] makes one.
pub struct Checked(NewPlatform);

pub fn address(field: &str, text: &str) -> Result<Url, Invalid> {
    check_required(field, Subject::Address, text, MAX_ADDRESS_CHARS)?;
    Url::parse(text.trim()).ok().filter(|url| is_secure(url) && url.fragment().is_none()).ok_or_else(|| {
        let text = excerpt(text);
        Invalid::new(field, t!("'{text}' is not a plain https address. Only one on loopback may use http.", text))
    })
}

fn id(field: &str, text: &str) -> Result<String, Invalid> {
    check_required(field, Subject::Id, text, MAX_ID_CHARS).map(|()| text.trim().to_owned())
}

fn list(field: &str, texts: &[String], read: impl Fn(&str) -> Result<String, Invalid>) -> Result<Vec<String>, Invalid> {
    if texts.len() > MAX_LISTED {
        return Err(Invalid::new(field, t!("The list is longer than the limit of {max}.", max = MAX_LISTED)));
    }
    let mut different = Vec::new();
    for text in texts {
        let value = read(text)?;
        if !different.contains(&value) {
            different.push(value);
        }
    }
    Ok(different)
}

pub fn check(new: NewPlatform) -> Result<Checked, Invalid> {
    let name = checked_name(&new.name)?.to_owned();
    // It is compared as text, so it stays as it was typed, where parsing would add a slash.
    address("issuer", &new.issuer)?;
    check_optional("tokenAudience", Subject::Audience, new.token_audience.as_deref(), MAX_ADDRESS_CHARS)?;
    let origin = |text: &str| address("serviceOrigins", text).map(|url| origin_of(&url));
    Ok(Checked(NewPlatform {
        name,
        issuer: new.issuer.trim().to_owned(),
        client_id: id("clientId", &new.client_id)?,
        deployment_ids: list("deploymentIds", &new.deployment_ids, |text| id("deploymentIds", text))?,
        auth_url: address("authUrl", &new.auth_url)?.into(),
        token_url: address("tokenUrl", &new.token_url)?.into(),
        jwks_url: address("jwksUrl", &new.jwks_url)?.into(),
        service_origins: list("serviceOrigins", &new.service_origins, origin)?,
        token_audience: new.token_audience.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()),
    }))
}

impl From<Platform> for NewPlatform {
    fn from(platform: Platform) -> Self {
        Self {
            name: platform.name,
            issuer: platform.issuer,
            client_id: platform.client_id,
            deployment_ids: platform.deployment_ids,
            auth_url: platform.auth_url.into(),
            token_url: platform.token_url.into(),
            jwks_url: platform.jwks_url.into(),
            service_origins: platform.service_origins,
            token_audience: platform.token_audience,
        }
    }
}

fn refusal(error: DbError) -> ApiError {
    if error.is_duplicate() {
        return ApiError::conflict(
            "platform_exists",
            t!("A platform with this issuer and client id is registered already."),
        );
    }
    error.into()
}

impl Checked {
    fn bound(self, query: Query) -> Query {
        let Self(new) = self;
        query
            .bind(new.name)
            .bind(new.issuer)
            .bind(new.client_id)
            .bind(Stored(new.deployment_ids))
            .bind(new.auth_url)
            .bind(new.token_url)
            .bind(new.jwks_url)
            .bind(Stored(new.service_origins))
            .bind(new.token_audience)
    }

    pub async fn insert(self, conn: &mut Conn, now: Timestamp) -> Result<Platform, ApiError> {
        let insert = sql("INSERT INTO lti_platforms (name, issuer, client_id, deployment_ids, auth_url, token_url,
             jwks_url, service_origins, token_audience, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id");
        let (id,) = self.bound(insert).bind(now).one(conn).await.map_err(refusal)?;
        super::load(conn, id).await
    }

    pub async fn update(self, conn: &mut Conn, id: PlatformId) -> Result<Platform, ApiError> {
        let update = sql("UPDATE lti_platforms SET name = $1, issuer = $2, client_id = $3, deployment_ids = $4,
             auth_url = $5, token_url = $6, jwks_url = $7, service_origins = $8, token_audience = $9 WHERE id = $10");
        self.bound(update).bind(id).run(conn).await.map_err(refusal)?;
        let platform = super::load(conn, id).await?;
        super::sightings::forget_allowed(conn, &platform).await?;
        Ok(platform)
    }
}
