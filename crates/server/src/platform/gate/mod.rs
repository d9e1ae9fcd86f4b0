//! The one place where a credential becomes a caller, and where its audience and scope are enforced.

pub mod resource;

mod bearer;
mod caller;
mod identify;
mod in_process;
mod origin;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
pub use bearer::{HELP_AUDIENCE, secret as bearer_secret};
pub use caller::Caller;
use http::header::{ACCEPT, AUTHORIZATION, WWW_AUTHENTICATE};
use http::request::Parts;
use http::{HeaderValue, Method, StatusCode};
pub use identify::{command_caller, open_mode_caller};
use in_process::FromInside;
pub use in_process::InProcess;
pub use origin::{cors, is_loopback};
use quizhall_core::access::{Access, Attempt, Audience, Credential, Refusal, Scope};
use quizhall_core::t;
use quizhall_core::variables::DecimalMark;

use crate::db::Party;
use crate::platform::admission::{Admission, Lane};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::http::Peer;
use crate::platform::language::Language;

/// The tools and the command are in English, whatever locale they name for their numbers.
pub fn language_of(request: &Request) -> Language {
    match request.extensions().get::<FromInside>() {
        Some(_) => Language::ENGLISH,
        None => Language::asked_in(request.headers()),
    }
}

/// A link that is followed and an `EventSource` carry the browser's own `Accept-Language`, and not the web app's.
fn has_browsers_language(parts: &Parts) -> bool {
    let accepted = parts.headers.get(ACCEPT).map_or(&[][..], HeaderValue::as_bytes);
    parts.headers.get("sec-fetch-mode").is_some_and(|mode| mode == "navigate")
        || accepted.starts_with(b"text/html")
        || accepted == b"text/event-stream"
}

/// A browser names its user's own locale first, whatever its weight.
fn decimal_mark(parts: &Parts) -> DecimalMark {
    let locales = parts.headers.get(http::header::ACCEPT_LANGUAGE).and_then(|header| header.to_str().ok());
    locales
        .and_then(|locales| locales.split([',', ';']).next())
        .map_or(DecimalMark::Point, |first| DecimalMark::of(first.trim()))
}

pub async fn guard(State((app, access, lane)): State<(App, Access, Lane)>, request: Request, next: Next) -> Response {
    // RFC 6749 §5.2 allows only ASCII in an error's description. A launch has the same access, but people read its pages.
    let is_for_programs = access.is_mcp() || access == Access::OAuth && request.uri().path().starts_with("/oauth/");
    let passing = pass(app, access, lane, request, next);
    if is_for_programs { Language::ENGLISH.answer(passing).await } else { passing.await.into_response() }
}

async fn pass(app: App, access: Access, lane: Lane, request: Request, next: Next) -> Result<Response, ApiError> {
    let (mut parts, body) = request.into_parts();
    let attempt = Attempt {
        access,
        reads_only: matches!(parts.method, Method::GET | Method::HEAD | Method::OPTIONS),
        from_tool: parts.extensions.get::<FromInside>().is_some_and(|inside| inside.from_tool),
    };
    match access {
        // Another site's page must not sign the visitor in to an account of its choosing.
        Access::Public if !attempt.reads_only => origin::check_same_origin(&app.settings, &parts)?,
        Access::Public | Access::OAuth => {}
        _ => {
            let reached_at = app.now();
            let caller = admit(&app, attempt, &parts).await?;
            let caller = Caller { at_gate: Some((reached_at, app.now())), mark: decimal_mark(&parts), ..caller };
            parts.extensions.insert(caller);
        }
    }
    let party = match parts.extensions.get::<Caller>() {
        Some(caller) => Party::Account(caller.user),
        None => Party::Address(Peer::of(&parts, &app).subscriber()),
    };
    let chosen = parts.extensions.get::<Caller>().and_then(|caller| caller.chosen_language);
    let chosen = chosen.filter(|_| has_browsers_language(&parts));
    let request = Request::from_parts(parts, body);
    // A tool's own request is part of the one that called it, which has its place already.
    if request.extensions().get::<FromInside>().is_some() {
        return Ok(party.charged_with(next.run(request)).await);
    }
    let admission = app.state::<Admission>();
    let running = admission.run(lane, party, request, next);
    match chosen {
        Some(language) => Ok(language.answer(running).await),
        None => running.await,
    }
}

/// Makes the open MCP streams pass the gate again, after a credential has ended.
pub fn recheck_streams(app: &App) {
    app.state::<quizhall_mcp::Streams>().recheck();
}

async fn admit(app: &App, attempt: Attempt, parts: &Parts) -> Result<Caller, ApiError> {
    let (from_network, is_mcp) = (parts.extensions.get::<FromInside>().is_none(), attempt.access.is_mcp());
    if from_network && is_mcp {
        origin::check_host(&app.settings, parts)?;
        origin::check_mcp_origin(&app.settings, parts)?;
    }

    let caller =
        identify::caller(app, attempt, parts).await?.ok_or_else(|| unauthenticated(app, attempt, parts, None))?;
    caller.credential.admits(caller.role, attempt).map_err(|refusal| match refusal {
        Refusal::WrongAudience => unauthenticated(app, attempt, parts, Some(caller.credential)),
        Refusal::InsufficientScope(needed) => insufficient_scope(needed, caller.credential.scope()),
        Refusal::SessionRequired => ApiError::forbidden(
            "session_required",
            t!("A token cannot do this. Use the browser, or the `quiz` command on the server."),
        ),
        Refusal::FullSessionRequired => full_sign_in_required(),
        Refusal::NotForTools => {
            ApiError::forbidden("not_for_tools", t!("No tool can do this. It is for the teacher, in the web app."))
        }
        Refusal::ReadOnly => {
            ApiError::forbidden("impersonation_read_only", t!("You are viewing as a student, and can change nothing."))
        }
        Refusal::TeacherRequired => {
            ApiError::forbidden("teacher_required", t!("The teaching tools are for teachers and admins."))
        }
        Refusal::AdminRequired => ApiError::forbidden("admin_required", t!("Only an admin can do this.")),
        Refusal::ExpiryRequired => {
            ApiError::forbidden("token_expiry_required", t!("Administration takes only a token that expires."))
        }
    })?;

    // Any page that the user visits can make their browser send a request, which a cookie or open mode would honour.
    if from_network && !is_mcp && !parts.headers.contains_key(AUTHORIZATION) {
        if caller.credential == Credential::Open {
            origin::check_host(&app.settings, parts)?;
        }
        if !attempt.reads_only {
            origin::check_same_origin(&app.settings, parts)?;
        }
    }
    Ok(caller)
}

/// RFC 6750 §3.1: the challenge names an error only if a token was sent. RFC 9728 §5.1 adds where to get one.
fn unauthenticated(app: &App, attempt: Attempt, parts: &Parts, held: Option<Credential>) -> ApiError {
    let mut challenge = Vec::new();
    if attempt.access.is_mcp() {
        challenge.push(format!(
            r#"resource_metadata="{}", scope="{}""#,
            resource::resource_metadata_url(&app.settings, parts),
            Scope::Quiz
        ));
    }
    let message = if parts.headers.contains_key(AUTHORIZATION) {
        challenge.push(r#"error="invalid_token""#.to_owned());
        match held {
            Some(Credential::Connection { audience: Audience::Study, .. }) => {
                t!("This connection was allowed the study tools alone, at /mcp. For the teaching tools, connect again \
                 at /app/api/mcp, and choose them if the consent page asks.")
            }
            Some(Credential::Connection { audience: Audience::Teaching, .. }) => {
                t!(
                    "This connection was allowed the teaching tools alone, at /app/api/mcp. For the study tools, connect \
                 again at /mcp, and choose them if the consent page asks."
                )
            }
            Some(Credential::McpSecret) => t!("MCP_AUTH_TOKEN works on the study tools alone, at /mcp."),
            _ => t!("The token is not valid here. It may be mistyped, expired or revoked."),
        }
    } else {
        t!("Sign in, or send a token as `Authorization: Bearer ...`. Settings or `quiz token create` makes one.")
    };
    let challenge = format!("Bearer {}", challenge.join(", "));
    ApiError::new(StatusCode::UNAUTHORIZED, "unauthorized", message).with_header(WWW_AUTHENTICATE, challenge.trim_end())
}

fn full_sign_in_required() -> ApiError {
    let message =
        t!("You came here from your learning platform, and that sign-in cannot do this. Sign in to Quizhall \
                   itself, or ask an admin.");
    ApiError::forbidden("launch_sign_in", message)
}

fn insufficient_scope(needed: Scope, held: Scope) -> ApiError {
    let message = t!(
        "This needs a token with the scope '{needed}', and this one has '{held}' (insufficient_scope).",
        needed,
        held
    );
    let challenge = format!(r#"Bearer error="insufficient_scope", scope="{needed}""#);
    ApiError::forbidden("insufficient_scope", message).with_header(WWW_AUTHENTICATE, &challenge)
}
