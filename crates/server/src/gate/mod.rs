//! The one place where a credential becomes a caller, and where its audience and scope are enforced.

mod caller;
mod identify;
mod in_process;
mod origin;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
pub use caller::Caller;
use http::header::{AUTHORIZATION, WWW_AUTHENTICATE};
use http::request::Parts;
use http::{Method, StatusCode};
pub use identify::{command_caller, open_mode_account};
pub use in_process::InProcess;
use in_process::Mark;
pub use origin::mcp_cors;
use quizhall_core::access::{Access, Attempt, Credential, Refusal, Scope};

use crate::ApiError;
use crate::app::App;

pub async fn guard(
    State((app, access)): State<(App, Access)>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let (mut parts, body) = request.into_parts();
    if access != Access::Public {
        let caller = admit(&app, access, &parts).await?;
        parts.extensions.insert(caller);
    }
    Ok(next.run(Request::from_parts(parts, body)).await)
}

async fn admit(app: &App, access: Access, parts: &Parts) -> Result<Caller, ApiError> {
    let mark = parts.extensions.get::<Mark>();
    let attempt = Attempt {
        access,
        reads_only: matches!(parts.method, Method::GET | Method::HEAD | Method::OPTIONS),
        from_tool: mark.is_some_and(|mark| mark.from_tool),
    };
    let from_network = mark.is_none();
    if from_network && access == Access::Mcp {
        origin::check_host(&app.settings, parts)?;
        origin::check_mcp_origin(&app.settings, parts)?;
    }

    let caller = identify::caller(app, attempt, parts).await?.ok_or_else(|| unauthenticated(parts))?;
    caller.credential.admits(attempt).map_err(|refusal| match refusal {
        Refusal::WrongAudience => unauthenticated(parts),
        Refusal::InsufficientScope(needed) => insufficient_scope(needed, caller.credential.scope()),
        Refusal::SessionRequired => ApiError::forbidden(
            "session_required",
            "A token cannot do this. Use the browser, or the `quiz` command on the server.",
        ),
    })?;

    // Any page that the user visits can make their browser send a request, and open mode would honour it.
    if from_network && access != Access::Mcp && caller.credential == Credential::Open {
        origin::check_host(&app.settings, parts)?;
        if !attempt.reads_only {
            origin::check_same_origin(&app.settings, parts)?;
        }
    }
    Ok(caller)
}

/// RFC 6750 §3.1: the challenge names an error only if a token was sent.
fn unauthenticated(parts: &Parts) -> ApiError {
    let (challenge, message) = if parts.headers.contains_key(AUTHORIZATION) {
        (r#"Bearer error="invalid_token""#, "The token is not valid here. It may be mistyped, expired or revoked.")
    } else {
        ("Bearer", "This needs a token, sent as `Authorization: Bearer ...`. `quiz token create` makes one.")
    };
    ApiError::new(StatusCode::UNAUTHORIZED, "unauthorized", message).with_header(WWW_AUTHENTICATE, challenge)
}

fn insufficient_scope(needed: Scope, held: Scope) -> ApiError {
    let message =
        format!("This needs a token with the scope '{needed}', and this one has '{held}' (insufficient_scope).");
    let challenge = format!(r#"Bearer error="insufficient_scope", scope="{needed}""#);
    ApiError::forbidden("insufficient_scope", message).with_header(WWW_AUTHENTICATE, &challenge)
}
