//! Dynamic registration: a platform opens an admin's one-time address in a frame, and each side learns of the other.

mod exchange;

use std::time::Duration;

use axum::extract::Request;
use axum::response::Response;
use http::StatusCode;
use quizhall_api::platforms::{NewPlatform, NewRegistration, RegistrationAddress};
use quizhall_core::access::Role;
use quizhall_core::id::UserId;
use quizhall_core::t;
use quizhall_core::text::optional_name;
use quizhall_core::time::{DAY, MINUTE};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::REGISTER_PATH;
use super::login::read_form;
use super::page::Page;
use super::platforms::{self, Platform, fields, manage};
use super::refusal::Refusal;
use crate::db::sql;
use crate::identity::accounts::sessions;
use crate::platform::app::App;
use crate::platform::audit::{self, Action, Actor};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Created, OptionalJson, Query, Reads};
use crate::platform::secret::{Secret, SecretHash};
use crate::platform::work;

const LIFETIME: Duration = DAY;
/// Longer than the calls of one registration can take.
const HELD_FOR: Duration = MINUTE;

#[derive(Deserialize, JsonSchema)]
pub struct Initiation {
    /// Part of the admin's one-time address.
    secret: Option<String>,
    openid_configuration: Option<String>,
    registration_token: Option<String>,
}

/// A one-time address that this request alone may use.
struct Held {
    hash: SecretHash,
    admin: UserId,
    name: Option<String>,
}

pub async fn make_address(
    app: App,
    caller: Caller,
    OptionalJson(NewRegistration { name }): OptionalJson<NewRegistration>,
) -> Result<Created<RegistrationAddress>, ApiError> {
    let (name, secret) = (optional_name(name.as_deref())?, Secret::generate("")?);
    let mut change = sessions::change_while_signed_in(&app, &caller).await?;
    let expires_at = change.now + LIFETIME;
    let insert = sql("INSERT INTO lti_registrations (secret_hash, admin_id, name, expires_at) VALUES ($1, $2, $3, $4)");
    insert.bind(secret.hash()).bind(caller.user).bind(name).bind(expires_at).run(&mut change).await?;
    change.commit(Action::UserInvitePlatform, caller.user, json!({})).await?;
    let url = format!("{}?secret={}", app.settings.url(REGISTER_PATH), secret.reveal());
    Ok(Created(RegistrationAddress { url, expires_at }))
}

fn no_longer_valid() -> Refusal {
    let message = t!("This address has been used or has expired. An admin of Quizhall can make another under \
        Administration, Platforms.");
    Refusal::new("registration_address", message)
}

pub async fn register(app: App, _: Reads<Query<Initiation>>, request: Request) -> Result<Response, Refusal> {
    let initiation = read_form(request.uri().query().unwrap_or_default().as_bytes())?;
    // Once the platform has registered us, we must store it even if the browser has left.
    let outcome = work::to_the_end(async move { Ok(run(&app, initiation).await) }).await?;
    let Platform { name, deployment_ids, .. } =
        outcome.map_err(|refusal| refusal.with_title(t!("Quizhall is not registered")))?;
    let next = match deployment_ids.is_empty() {
        true => {
            t!("Turn the tool on in your LMS, and open it once from a course. Then allow its deployment in Quizhall, \
            under Administration, Platforms.")
        }
        false => t!("Activate the tool in your LMS, and teachers can add it to their courses."),
    };
    let page =
        Page::new(t!("Quizhall is registered")).text(&t!("Quizhall knows this LMS as “{name}”.", name)).text(next);
    Ok(page.closing().respond(StatusCode::OK))
}

async fn run(app: &App, initiation: Initiation) -> Result<Platform, Refusal> {
    let Some(configuration) = initiation.openid_configuration else {
        let message = t!("This address is not for a browser. Paste it into your LMS, where that adds an LTI tool.");
        return Err(Refusal::new("request", message));
    };
    let held = hold(app, Secret::presented(&initiation.secret.unwrap_or_default()).hash()).await?;
    let token = initiation.registration_token.filter(|token| !token.is_empty());
    let outcome = match exchange::register(app, &configuration, token.as_deref()).await {
        Ok(new) => store(app, &held, new).await,
        Err(refusal) => Err(refusal),
    };
    if outcome.is_err() {
        let mut tx = app.db.begin().await?;
        sql("UPDATE lti_registrations SET held_until = NULL WHERE secret_hash = $1")
            .bind(held.hash)
            .run(&mut tx)
            .await?;
        tx.commit().await?;
    }
    outcome
}

async fn hold(app: &App, hash: SecretHash) -> Result<Held, Refusal> {
    const USABLE: &str = "WHERE secret_hash = $1 AND expires_at > $2 AND (held_until IS NULL OR held_until <= $2)
        AND admin_id IN (SELECT id FROM users WHERE role = $3 AND disabled_since IS NULL)";
    let now = app.now();
    let usable = |start: &'static str| sql(start).then(USABLE).bind(&hash).bind(now).bind(Role::Admin);
    // So that a stranger's guess does not take the writer.
    if !usable("SELECT 1 FROM lti_registrations").exists(&mut app.db.lookup()).await? {
        return Err(no_longer_valid());
    }
    let mut tx = app.db.begin().await?;
    let holding = usable("UPDATE lti_registrations SET held_until = $4").bind(now + HELD_FOR);
    let (admin, name) =
        holding.then("RETURNING admin_id, name").optional(&mut tx).await?.ok_or_else(no_longer_valid)?;
    tx.commit().await?;
    Ok(Held { hash, admin, name })
}

/// Moodle can register a tool anew under the client id that it had, and that platform then keeps its courses.
async fn store(app: &App, held: &Held, mut new: NewPlatform) -> Result<Platform, Refusal> {
    let mut tx = app.db.begin().await?;
    if sql("DELETE FROM lti_registrations WHERE secret_hash = $1").bind(&held.hash).run(&mut tx).await? == 0 {
        return Err(no_longer_valid());
    }
    let known =
        platforms::of_issuer(&mut tx, &new.issuer).await?.into_iter().find(|known| known.client_id == new.client_id);
    new.name = held.name.clone().or(known.as_ref().map(|known| known.name.clone())).unwrap_or(new.name);
    let (platform, action) = match known {
        Some(known) => {
            new.deployment_ids.extend(known.deployment_ids);
            new.service_origins.extend(known.service_origins);
            (fields::check(new)?.update(&mut tx, known.id).await?, Action::PlatformUpdate)
        }
        None => (fields::check(new)?.insert(&mut tx, app.now()).await?, Action::PlatformCreate),
    };
    let actor = Actor::anonymous(held.admin, app.now());
    audit::record(&mut tx, actor, action, platform.id, manage::logged(&platform)).await?;
    tx.commit().await?;
    Ok(platform)
}
