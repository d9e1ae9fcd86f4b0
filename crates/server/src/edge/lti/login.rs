//! The first step of a launch: OpenID Connect's login that a third party initiates.

use axum::extract::Request;
use axum::response::{IntoResponse, Redirect, Response};
use http::{HeaderMap, StatusCode};
use quizhall_core::t;
use quizhall_core::text::excerpt_to;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use url::Url;

use super::page::{Page, Step};
use super::platforms::{self, Platform};
use super::refusal::Refusal;
use super::state::State;
use super::{LAUNCH_PATH, LOGIN_PATH};
use crate::platform::app::App;
use crate::platform::http::{FormOf, Query, Reads, WithCookies, read_body};
use crate::platform::secret::Secret;

const MAX_FORM_BYTES: usize = 16 << 10;

#[derive(Deserialize, JsonSchema)]
pub struct Login {
    iss: Option<String>,
    login_hint: Option<String>,
    target_link_uri: Option<String>,
    lti_message_hint: Option<String>,
    client_id: Option<String>,
    lti_deployment_id: Option<String>,
}

pub fn read_form<T: DeserializeOwned>(form: &[u8]) -> Result<T, Refusal> {
    serde_urlencoded::from_bytes(form)
        .map_err(|_| Refusal::new("request", t!("The LMS sent a form that cannot be read.")))
}

/// No launch is ever sent on to its target. One for another site is a sign that the LMS has two tools mixed up.
pub fn check_target(app: &App, target: &str) -> Result<(), Refusal> {
    if Url::parse(target).is_ok_and(|target| target.origin() == app.settings.public_url.origin()) {
        return Ok(());
    }
    let own = app.settings.url(LAUNCH_PATH);
    let message = t!("The link's target (target_link_uri) is another site. In the LMS, it should be {own}.", own);
    Err(Refusal::new("target", message))
}

pub async fn by_query(app: App, _: Reads<Query<Login>>, request: Request) -> Result<Response, Refusal> {
    let login = read_form(request.uri().query().unwrap_or_default().as_bytes())?;
    let (parts, _) = request.into_parts();
    begin(&app, login, &parts.headers).await
}

pub async fn by_form(
    app: App,
    _: Reads<FormOf<Login>>,
    headers: HeaderMap,
    request: Request,
) -> Result<Response, Refusal> {
    let login = read_form(&read_body(request, MAX_FORM_BYTES).await?)?;
    begin(&app, login, &headers).await
}

fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().filter(|text| !text.is_empty())
}

async fn platform_of(app: &App, issuer: &str, login: &Login) -> Result<Platform, Refusal> {
    let mut candidates = platforms::of_issuer(&mut app.db.lookup(), issuer).await?;
    if candidates.is_empty() {
        let issuer = excerpt_to(issuer, 100);
        let message =
            t!("No LMS with the issuer '{issuer}' is registered here. An admin of Quizhall can add it.", issuer);
        return Err(Refusal::new("issuer", message));
    }
    match (given(&login.client_id), given(&login.lti_deployment_id)) {
        (Some(client), _) => candidates.retain(|platform| platform.client_id == client),
        (None, Some(deployment)) if candidates.len() > 1 => {
            candidates.retain(|platform| platform.deployment_ids.iter().any(|known| known == deployment));
        }
        _ => {}
    }
    candidates.pop().filter(|_| candidates.is_empty()).ok_or_else(|| {
        Refusal::new(
            "client",
            t!("This LMS is registered here, but it did not send a client id that is registered for it."),
        )
    })
}

fn is_framed(headers: &HeaderMap) -> bool {
    headers
        .get("sec-fetch-dest")
        .is_some_and(|place| ["iframe", "frame", "object", "embed"].iter().any(|frame| place == frame))
}

/// A frame may get no cookie. The platform's hint works once, so it is not spent until the window is open.
fn own_window(app: &App, login: &Login) -> Response {
    let fields = [
        ("iss", given(&login.iss)),
        ("login_hint", given(&login.login_hint)),
        ("target_link_uri", given(&login.target_link_uri)),
        ("lti_message_hint", given(&login.lti_message_hint)),
        ("client_id", given(&login.client_id)),
        ("lti_deployment_id", given(&login.lti_deployment_id)),
    ];
    Page::new("Quizhall")
        .text(t!("Quizhall opens in its own window."))
        .form(Step::Open, &app.settings.url(LOGIN_PATH), &fields, t!("Open Quizhall"))
        .respond(StatusCode::OK)
}

async fn begin(app: &App, login: Login, headers: &HeaderMap) -> Result<Response, Refusal> {
    let (Some(issuer), Some(hint)) = (given(&login.iss), given(&login.login_hint)) else {
        let message =
            t!("The request names no issuer (iss) or no person (login_hint). Open Quizhall from your course.");
        return Err(Refusal::new("request", message));
    };
    let platform = platform_of(app, issuer, &login).await?;
    given(&login.target_link_uri).map_or(Ok(()), |target| check_target(app, target))?;
    if is_framed(headers) {
        return Ok(own_window(app, &login));
    }

    let secret = Secret::generate("")?;
    let state = State::new(&secret, platform.id, app.now());
    let mut url = platform.auth_url;
    url.query_pairs_mut()
        .append_pair("scope", "openid")
        .append_pair("response_type", "id_token")
        .append_pair("response_mode", "form_post")
        .append_pair("prompt", "none")
        .append_pair("client_id", &platform.client_id)
        .append_pair("redirect_uri", &app.settings.url(LAUNCH_PATH))
        .append_pair("login_hint", hint)
        .extend_pairs(given(&login.lti_message_hint).map(|hint| ("lti_message_hint", hint)))
        .append_pair("state", &state.to_string())
        .append_pair("nonce", &state.nonce(&secret));
    let cookie = state.cookie().set(&app.settings, &secret.reveal());
    Ok(WithCookies(vec![cookie], Redirect::to(url.as_str())).into_response())
}
