//! The second step of a launch: the platform's signed answer to a login.

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use http::header::ORIGIN;
use http::{HeaderMap, StatusCode};
use quizhall_api::platforms::SightingKind;
use quizhall_core::t;
use quizhall_core::text::excerpt;
use schemars::JsonSchema;
use serde::Deserialize;

use super::claims::{self, Claims};
use super::login::{check_target, read_form};
use super::message::Launch;
use super::page::{Page, Step};
use super::platforms::{self, Platform, is_secure, origin_of, sightings};
use super::refusal::Refusal;
use super::state::State;
use super::{LAUNCH_PATH, token};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::IfFound;
use crate::platform::http::{Cookie, FormOf, Reads, WithCookies, read_body};
use crate::platform::secret::Secret;

const MAX_FORM_BYTES: usize = 128 << 10;

#[derive(Deserialize, JsonSchema)]
pub struct Answer {
    id_token: Option<String>,
    state: Option<String>,
    /// What a platform sends in place of a token.
    error: Option<String>,
    /// Set by this server's own page, which sends the form a second time.
    resent: Option<String>,
}

fn not_this_browsers() -> Refusal {
    let message =
        t!("The launch's state was not made in this browser, or its cookie is gone. Allow cookies for this site, \
        and open Quizhall from your course again.");
    Refusal::new("state", message)
}

fn used_before() -> Refusal {
    Refusal::new("nonce_used", t!("This launch's nonce has been used already. Open Quizhall from your course again."))
}

/// A browser sends none of our cookies with another site's form, and all of them when our own page sends it again.
fn resend(answer: &Answer) -> Response {
    let fields = [
        ("id_token", answer.id_token.as_deref()),
        ("state", answer.state.as_deref()),
        ("error", answer.error.as_deref()),
        ("resent", Some("true")),
    ];
    Page::new(t!("Opening Quizhall")).form(Step::Resend, LAUNCH_PATH, &fields, t!("Continue")).respond(StatusCode::OK)
}

pub async fn launch(
    app: App,
    _: Reads<FormOf<Answer>>,
    headers: HeaderMap,
    request: Request,
) -> Result<Response, Refusal> {
    let answer: Answer = read_form(&read_body(request, MAX_FORM_BYTES).await?)?;
    let state = answer.state.as_deref().and_then(State::parse).ok_or_else(not_this_browsers)?;
    let Some(secret) = state.secret(&app.settings, &headers) else {
        if answer.resent.is_none() && headers.contains_key(ORIGIN) {
            return Ok(resend(&answer));
        }
        // The cookie also goes when a launch is taken, and the Back button then sends that launch again.
        return Err(if was_taken(&app, &answer).await? { used_before() } else { not_this_browsers() });
    };
    let launch = check(&app, &answer, &state, &secret).await?;
    let arrival = super::arrival::arrive(&app, launch, &headers).await;
    Ok(WithCookies(vec![state.cookie().clear(&app.settings)], arrival).into_response())
}

async fn was_taken(app: &App, answer: &Answer) -> Result<bool, Refusal> {
    let Some(nonce) = answer.id_token.as_deref().and_then(token::unchecked_nonce) else { return Ok(false) };
    let taken = sql("SELECT 1 FROM lti_nonces WHERE nonce_hash = $1").bind(Secret::presented(&nonce).hash());
    Ok(taken.exists(&mut app.db.lookup()).await?)
}

async fn check(app: &App, answer: &Answer, state: &State, secret: &Secret) -> Result<Launch, Refusal> {
    if state.begun_at + Cookie::LAUNCH.lifetime <= app.now() {
        return Err(Refusal::new("state", t!("The launch's state has expired. Open Quizhall from your course again.")));
    }
    if let Some(error) = answer.error.as_deref().map(excerpt) {
        let message =
            t!("The LMS refused the launch, and said '{error}'. Reload your course's page, and try again.", error);
        return Err(Refusal::new("platform_error", message));
    }
    let platform = platforms::load(&mut app.db.lookup(), state.platform).await.if_found()?;
    let platform = platform.ok_or_else(|| Refusal::new("issuer", t!("The issuer is no longer registered here.")))?;
    let claims = token::verify(app, &platform, answer.id_token.as_deref().unwrap_or_default()).await?;
    let nonce = claims.required("nonce")?;
    if nonce != state.nonce(secret) {
        let message = t!("The launch's nonce belongs to another launch. Open Quizhall from your course again.");
        return Err(Refusal::new("nonce", message));
    }
    check_deployment(app, &platform, &claims).await?;
    claims.target()?.map_or(Ok(()), |target| check_target(app, &target))?;
    let launch = claims.into_launch(platform)?;
    spend(app, &nonce).await?;
    note_origins(app, &launch).await?;
    Ok(launch)
}

async fn check_deployment(app: &App, platform: &Platform, claims: &Claims) -> Result<(), Refusal> {
    let deployment = claims.required(claims::DEPLOYMENT)?;
    if platform.deployment_ids.contains(&deployment) {
        return Ok(());
    }
    sightings::note(app, platform.id, SightingKind::Deployment, &deployment).await?;
    let deployment = excerpt(&deployment);
    let message = t!(
        "The deployment '{deployment}' of this LMS is not allowed yet. An admin of Quizhall can allow it under \
         Administration, Platforms.",
        deployment
    );
    Err(Refusal::new("deployment", message))
}

async fn spend(app: &App, nonce: &str) -> Result<(), Refusal> {
    let mut tx = app.db.begin().await?;
    let insert = sql("INSERT INTO lti_nonces (nonce_hash, expires_at) VALUES ($1, $2) ON CONFLICT DO NOTHING");
    if insert.bind(Secret::presented(nonce).hash()).bind(app.now() + token::OUTLIVED_AFTER).run(&mut tx).await? == 0 {
        return Err(used_before());
    }
    Ok(tx.commit().await?)
}

async fn note_origins(app: &App, launch: &Launch) -> Result<(), Refusal> {
    let grades = launch.grades.as_ref();
    let services = [
        launch.memberships_url.as_ref(),
        grades.and_then(|grades| grades.line_items_url.as_ref()),
        grades.and_then(|grades| grades.line_item_url.as_ref()),
    ];
    for url in services {
        if let Some(url) = url.filter(|url| is_secure(url) && !launch.platform.owns(url)) {
            sightings::note(app, launch.platform.id, SightingKind::Origin, &origin_of(url)).await?;
        }
    }
    Ok(())
}
