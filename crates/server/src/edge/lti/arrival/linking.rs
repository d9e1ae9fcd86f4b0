//! Linking takes both proofs in one browser: the launch's cookie, and a full sign-in.

use http::HeaderMap;
use quizhall_api::lms::{LinkConsent, LinkOffer, LmsLink};
use quizhall_core::access::Role;
use quizhall_core::id::{LtiPersonId, UserId};
use quizhall_core::t;
use serde_json::json;

use super::{accounts, contexts, pending, succession};
use crate::db::{Conn, DbError, sql};
use crate::identity::accounts::{evict, sessions};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Done, Json, Path};
use crate::platform::jobs;

pub async fn go_on(app: App, headers: HeaderMap, Path(ById { id }): Path<ById<i64>>) -> Result<Done, ApiError> {
    pending::load_unsigned(&app, &mut app.db.reader(), &headers, id).await?;
    let mut tx = app.db.begin().await?;
    pending::mark_answered(&mut tx, id).await?;
    tx.commit().await?;
    Ok(Done)
}

pub async fn link(
    app: App,
    caller: Caller,
    headers: HeaderMap,
    Path(ById { id }): Path<ById<i64>>,
    Json(LinkConsent { account_id }): Json<LinkConsent>,
) -> Result<Done, ApiError> {
    let mut change = sessions::change_while_signed_in(&app, &caller).await?;
    let pending = pending::load_unsigned(&app, &mut change, &headers, id).await?;
    let (launch, person) = (pending.launch(), pending.person_id);
    if account_id != caller.user {
        let message = t!("Another account has been signed in since this page was shown, so nothing was linked.");
        return Err(ApiError::conflict("other_account", message));
    }
    pending::mark_answered(&mut change, id).await?;
    let former = accounts::lock(&mut change, person).await?;
    if former.as_ref().is_some_and(|former| former.id == caller.user) {
        return Ok(change.commit_step().await.map(|()| Done)?);
    }
    if accounts::link_offer(former.as_ref()) == LinkOffer::None {
        let message =
            t!("This LMS account opens another Quizhall account. Remove the link in that account's Settings first.");
        return Err(ApiError::conflict("already_linked", message));
    }
    let other = sql("SELECT 1 FROM lti_people WHERE user_id = $1 AND platform_id = $2");
    if other.bind(caller.user).bind(launch.platform.id).exists(&mut change).await? {
        let message =
            t!("Your account is linked to someone else in this LMS. If that is wrong, remove the link in Settings.");
        return Err(ApiError::conflict("already_linked", message));
    }
    let tied = contexts::find(&mut change, launch).await?;
    let is_grader = accounts::is_grader(&mut change, tied, caller.user).await?;
    let teaches =
        accounts::teaches(launch) && !is_grader || former.as_ref().is_some_and(|former| former.role != Role::Student);
    if teaches && caller.role == Role::Student {
        let message =
            t!("You teach in this LMS, and this account is a student's. Ask an admin of Quizhall to make it a \
                       teacher's, and link it then.");
        return Err(ApiError::conflict("student_account", message));
    }
    let link = sql("UPDATE lti_people SET user_id = $2, made_account = FALSE WHERE id = $1");
    link.bind(person).bind(caller.user).run(&mut change).await?;
    if let Some(former) = &former {
        succession::take_over(&mut change, former).await?;
    }
    let payload = json!({ "platform": launch.platform.name, "formerUserId": former.map(|former| former.id) });
    change.commit(Action::UserLinkLms, caller.user, payload).await?;
    jobs::wake(&app);
    Ok(Done)
}

async fn links_of(conn: &mut Conn, user: UserId) -> Result<Vec<LmsLink>, DbError> {
    let links =
        sql(r#"SELECT p.id, l.name AS "platformName", p.email, p.made_account AND u.email IS NULL AS "isOnlyWayIn"
         FROM lti_people p JOIN lti_platforms l ON l.id = p.platform_id JOIN users u ON u.id = p.user_id
         WHERE p.user_id = $1 ORDER BY p.id"#);
    links.bind(user).all(conn).await
}

pub async fn list(app: App, caller: Caller) -> Result<Json<Vec<LmsLink>>, ApiError> {
    Ok(Json(links_of(&mut app.db.reader(), caller.user).await?))
}

pub async fn remove(app: App, caller: Caller, Path(ById { id }): Path<ById<LtiPersonId>>) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let link = links_of(&mut change, caller.user).await?.into_iter().find(|link| link.id == id);
    let link = link.ok_or_else(|| missing(Sought::Link))?;
    if link.is_only_way_in {
        let message = t!("Your account has no address, so without this link you could not sign in to it.");
        return Err(ApiError::conflict("only_way_in", message));
    }
    evict::lms_person(&mut change, id, caller.user).await?;
    change.commit(Action::UserUnlinkLms, caller.user, json!({ "platform": link.platform_name })).await?;
    Ok(Done)
}
