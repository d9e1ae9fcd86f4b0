//! The user's decision on what an assistant asks for.

use quizhall_api::connections::{ConsentRequest, Decided, Decision};
use quizhall_core::access::{Audience, Scope};
use quizhall_core::id::GrantId;
use quizhall_core::time::MINUTE;
use quizhall_core::{Invalid, t};
use serde::Deserialize;
use serde_json::json;

use super::documents;
use super::redirect::RedirectUri;
use crate::db::{Conn, sql};
use crate::identity::accounts::sessions;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::platform::secret::Secret;

#[derive(Deserialize)]
struct Request {
    client_id: String,
    client_name: String,
    redirect_uri: String,
    state: Option<String>,
    code_challenge: String,
    scope: Scope,
    audience: Audience,
    names_resource: bool,
}

const COLUMNS: &str = "client_id, client_name, redirect_uri, state, code_challenge, scope, audience, names_resource";

/// `statement` takes the request's id and the time, and gives its row.
async fn waiting(app: &App, conn: &mut Conn, statement: String, id: &str) -> Result<(RedirectUri, Request), ApiError> {
    let request: Option<Request> = sql(statement).bind(id).bind(app.now()).optional(conn).await?;
    let found = request.and_then(|request| Some((RedirectUri::parse(&request.redirect_uri)?, request)));
    found.ok_or_else(|| {
        ApiError::not_found(t!("This request has been answered, or has expired. Connect again from the assistant."))
    })
}

pub async fn show(app: App, Path(ById { id }): Path<ById<String>>) -> Result<Json<ConsentRequest>, ApiError> {
    let select = format!("SELECT {COLUMNS} FROM oauth_requests WHERE public_id = $1 AND expires_at > $2");
    let (redirect, request) = waiting(&app, &mut app.db.reader(), select, &id).await?;
    Ok(Json(ConsentRequest {
        client_name: request.client_name,
        client_host: documents::address_of(&request.client_id)
            .and_then(|address| address.host_str().map(str::to_owned)),
        redirect_host: redirect.host(),
        redirects_locally: redirect.is_local(),
        scope: request.scope,
        audience: request.audience,
        may_choose_audience: !request.names_resource,
    }))
}

pub async fn decide(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<String>>,
    Json(decision): Json<Decision>,
) -> Result<Json<Decided>, ApiError> {
    let mut change = sessions::change_while_signed_in(&app, &caller).await?;
    let take = format!("DELETE FROM oauth_requests WHERE public_id = $1 AND expires_at > $2 RETURNING {COLUMNS}");
    let (redirect, request) = waiting(&app, &mut change, take, &id).await?;
    let state = request.state.as_deref();
    let scope = decision.scope.unwrap_or(request.scope);
    let payload = json!({ "client": request.client_name, "redirectHost": redirect.host(), "scope": scope });
    if !decision.approve {
        change.commit(Action::UserRefuseConnection, caller.user, payload).await?;
        return Ok(Json(Decided { redirect_to: redirect.with(&app.settings, state, &[("error", "access_denied")]) }));
    }
    if decision.account_id.is_some_and(|named| named != caller.user) {
        let message =
            t!("This browser has since signed in to another account than the page names, so nothing was allowed.");
        return Err(ApiError::conflict("other_account", message));
    }
    let audience = decision.audience.unwrap_or(request.audience);
    if request.names_resource && audience != request.audience {
        let message = match request.audience {
            Audience::Study => t!("The assistant asked for the study tools, and cannot be given others."),
            Audience::Teaching => t!("The assistant asked for the teaching tools, and cannot be given others."),
        };
        return Err(Invalid::new("audience", message).into());
    }
    if audience == Audience::Teaching {
        caller.require_teacher()?;
    }
    if scope > request.scope {
        return Err(Invalid::new(
            "scope",
            t!("The assistant asked for '{scope}', and cannot be given more.", scope = request.scope),
        )
        .into());
    }

    let code = Secret::generate("")?;
    let (grant,): (GrantId,) =
        sql("INSERT INTO oauth_grants (user_id, client_id, client_name, redirect_uri, redirect_host, scope,
             audience, code_hash, code_challenge, created_at, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id")
        .bind(caller.user)
        .bind(&request.client_id)
        .bind(&request.client_name)
        .bind(&request.redirect_uri)
        .bind(redirect.host())
        .bind(scope)
        .bind(audience.as_str())
        .bind(code.hash())
        .bind(&request.code_challenge)
        .bind(change.now)
        .bind(change.now + MINUTE)
        .one(&mut change)
        .await?;
    change.commit(Action::ConnectionCreate, grant, payload).await?;
    Ok(Json(Decided { redirect_to: redirect.with(&app.settings, state, &[("code", &code.reveal())]) }))
}
