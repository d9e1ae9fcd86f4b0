//! A signed-in person links their sign-on to their account, whatever its address, and removes it again.

use http::HeaderMap;
use quizhall_api::accounts::{LinkedSignOn, OwnSignOn, ProviderCode, ProviderVisit};
use quizhall_core::id::{SessionId, UserId};
use quizhall_core::t;
use serde_json::json;

use super::Failure;
use super::claim::{self, Linked};
use super::journey::{Journey, Purpose};
use super::provider::Provider;
use crate::db::{Conn, DbError, sql};
use crate::identity::accounts::sessions;
use crate::platform::app::App;
use crate::platform::audit::{self, Action};
use crate::platform::error::ApiError;
use crate::platform::gate::{self, Caller};
use crate::platform::http::{Cookie, Json, WithCookies};

async fn load(conn: &mut Conn, provider: &Provider<'_>, user: UserId) -> Result<OwnSignOn, DbError> {
    let issuer = &provider.settings.policy.issuer.0;
    // A password is given with an address. An account that has none came from an LMS, and can come from there again.
    let (is_linked, email, has_other_way_in) = sql("SELECT i.subject IS NOT NULL, i.email,
                CASE WHEN u.email IS NULL THEN EXISTS (SELECT 1 FROM lti_people p WHERE p.user_id = u.id AND p.made_account)
                     ELSE u.password_hash IS NOT NULL END
         FROM users u LEFT JOIN sign_on_identities i ON i.user_id = u.id AND i.issuer = $2 WHERE u.id = $1")
    .bind(user)
    .bind(issuer)
    .one(conn)
    .await?;
    Ok(OwnSignOn { issuer: issuer.clone(), is_linked, email, has_other_way_in })
}

fn already_linked() -> ApiError {
    ApiError::conflict(
        "already_linked",
        t!("Your account has a single sign-on already. Remove it before you link another."),
    )
}

fn browser_of(caller: &Caller) -> Result<SessionId, ApiError> {
    caller.session().ok_or_else(|| ApiError::invalid(t!("Link your single sign-on in a browser, under Settings.")))
}

pub async fn show(app: App, caller: Caller) -> Result<Json<OwnSignOn>, ApiError> {
    let provider = Provider::of(&app)?;
    Ok(Json(load(&mut app.db.reader(), &provider, caller.user).await?))
}

pub async fn start(app: App, caller: Caller) -> Result<WithCookies<Json<ProviderVisit>>, ApiError> {
    let (provider, SessionId(session)) = (Provider::of(&app)?, browser_of(&caller)?);
    if load(&mut app.db.reader(), &provider, caller.user).await?.is_linked {
        return Err(already_linked());
    }
    let journey = Journey::begin(Purpose::Link { session })?;
    let mut url = provider.authorization_url(&journey.secret, &journey.state()).await?;
    // On a shared computer, someone else may still be signed in at the provider. Google has no `login`.
    let prompt = if provider.settings.policy.issuer.is_google() { "select_account" } else { "login" };
    url.query_pairs_mut().append_pair("prompt", prompt);
    Ok(WithCookies(vec![journey.into_cookie(&app.settings)], Json(ProviderVisit { url: url.into() })))
}

/// The code is good only with the verifier and the nonce that derive from this browser's cookie.
pub async fn finish(
    app: App,
    caller: Caller,
    headers: HeaderMap,
    Json(ProviderCode { code }): Json<ProviderCode>,
) -> Result<WithCookies<Json<LinkedSignOn>>, ApiError> {
    let (provider, SessionId(own)) = (Provider::of(&app)?, browser_of(&caller)?);
    let is_own = |journey: &Journey| matches!(journey.purpose, Purpose::Link { session } if session == own);
    let journey = Journey::kept(&app.settings, &headers).filter(is_own).ok_or(Failure::FAILED)?;
    let person = provider.identify(&journey.secret, &code).await?;

    let mut change = sessions::change_while_signed_in(&app, &caller).await?;
    if load(&mut change, &provider, caller.user).await?.is_linked {
        return Err(already_linked());
    }
    let actor = change.actor();
    let was_verified = claim::verify(&mut change, &person, actor).await?;
    claim::link(&mut change, &person, caller.user, Linked::InSettings).await.map_err(|error| {
        let message = t!(
            "That single sign-on belongs to another account here. Sign in to that account, and remove it there first."
        );
        if error.is_duplicate() { ApiError::conflict("linked_elsewhere", message) } else { error.into() }
    })?;
    let (payload, mut cookies) = (json!({ "issuer": person.issuer }), vec![Cookie::SIGN_ON.clear(&app.settings)]);
    if was_verified {
        // That has ended this browser's sign-in with all the others.
        audit::record(&mut change, actor, Action::UserAttachSignOn, caller.user, payload).await?;
        cookies.extend(sessions::start(&app, change.into_tx(), caller.user, "single_sign_on").await?.0);
        gate::recheck_streams(&app);
    } else {
        change.commit(Action::UserAttachSignOn, caller.user, payload).await?;
    }
    Ok(WithCookies(cookies, Json(LinkedSignOn { was_verified })))
}

pub async fn remove(app: App, caller: Caller) -> Result<Json<OwnSignOn>, ApiError> {
    let provider = Provider::of(&app)?;
    let mut change = sessions::change_while_signed_in(&app, &caller).await?;
    let own = load(&mut change, &provider, caller.user).await?;
    if !own.is_linked {
        return Err(ApiError::not_found(t!("Your account has no single sign-on.")));
    }
    if !own.has_other_way_in {
        let message = t!("Single sign-on is your only way to sign in. Set a password before you remove it.");
        return Err(ApiError::conflict("last_way_in", message));
    }
    let delete = sql("DELETE FROM sign_on_identities WHERE user_id = $1 AND issuer = $2");
    delete.bind(caller.user).bind(&own.issuer).run(&mut change).await?;
    sessions::end_all(&mut change, caller.user, caller.session()).await?;
    change.commit(Action::UserDetachSignOn, caller.user, json!({ "issuer": own.issuer })).await?;
    Ok(Json(OwnSignOn { is_linked: false, email: None, ..own }))
}
