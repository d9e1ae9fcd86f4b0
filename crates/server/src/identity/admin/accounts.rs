use quizhall_api::admin::{Account, AccountChanges, AccountFilter, CreatedAccount, NewAccount, SignInLink};
use quizhall_core::access::Role;
use quizhall_core::email::Email;
use quizhall_core::id::UserId;
use quizhall_core::t;
use serde_json::{Value, json};

use crate::db::{Conn, sql};
use crate::identity::accounts::users::{self, NewUser};
use crate::identity::accounts::{evict, links, password, sessions};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::{self, Caller};
use crate::platform::http::{ById, Created, Json, Path, Query};

const ACCOUNTS: &str = r#"SELECT id, email, name, role, email_verified AS "emailVerified", created_at AS "createdAt",
    last_sign_in_at AS "lastSignInAt", disabled_since AS "disabledAt",
    (SELECT MIN(p.email) FROM lti_people p WHERE p.user_id = users.id) AS "lmsEmail" FROM users WHERE erased_at IS NULL"#;
const ENABLED_ADMINS: &str = "role = 'admin' AND disabled_since IS NULL";

async fn load(conn: &mut Conn, id: UserId) -> Result<Account, ApiError> {
    let account = sql(ACCOUNTS).with("AND id = $?", id).optional(conn).await?;
    account.ok_or_else(|| ApiError::not_found(t!("There is no account {id}.", id)))
}

pub async fn list(app: App, Query(filter): Query<AccountFilter>) -> Result<Json<Vec<Account>>, ApiError> {
    let email = filter.email.as_deref().map(Email::parse).transpose()?;
    Ok(Json(sql(ACCOUNTS).with_some("AND email = $?", email).then("ORDER BY id").all(&mut app.db.reader()).await?))
}

pub async fn create(
    app: App,
    caller: Caller,
    Json(given): Json<NewAccount>,
) -> Result<Created<CreatedAccount>, ApiError> {
    let (email, role) = (Email::parse(&given.email)?, given.role.unwrap_or(Role::Student));
    let password = match &given.password {
        Some(password) => Some(password::hash(&app, password).await?),
        None => None,
    };
    let name = given.name.as_deref().filter(|name| !name.is_empty());

    let mut change = sessions::change_while_signed_in(&app, &caller).await?;
    // An unverified address reserves nothing. But an account that an admin has promoted or disabled is left as it is.
    let claimed = sql("UPDATE users SET role = $2
         WHERE email = $1 AND NOT email_verified AND role = 'student' AND disabled_since IS NULL RETURNING id");
    let claimed: Option<(UserId,)> = claimed.bind(&email).bind(role).optional(&mut change).await?;
    let id = if let Some((id,)) = claimed {
        let admin = change.actor();
        evict::pass_to_verified(&mut change, id, admin).await?;
        password::set(&mut change, id, password, None).await?;
        if let Some(name) = name {
            users::rename(&mut change, id, name).await?;
        }
        id
    } else {
        let user =
            NewUser { email: Some(&email), email_verified: true, name: name.unwrap_or(email.user()), role, password };
        users::create(&mut change, user, app.now()).await?
    };
    let account = load(&mut change, id).await?;
    let link = match given.password {
        Some(_) => None,
        None => Some(links::hand_out(&mut change, &account).await?),
    };
    change.commit(Action::UserCreate, id, json!({ "role": role })).await?;
    gate::recheck_streams(&app);

    Ok(Created(CreatedAccount { account, link, passed_on: claimed.is_some() }))
}

pub async fn link(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<UserId>>,
) -> Result<Created<SignInLink>, ApiError> {
    let mut change = sessions::change_while_signed_in(&app, &caller).await?;
    let account = load(&mut change, id).await?;
    if account.disabled_at.is_some() {
        return Err(ApiError::conflict(
            "disabled",
            t!("The account {account} is disabled. Enable it first.", account = account.known_as()),
        ));
    }
    let link = links::hand_out(&mut change, &account).await?;
    change.commit(Action::UserCreateLink, id, json!({})).await?;
    Ok(Created(link))
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<UserId>>,
    Json(changes): Json<AccountChanges>,
) -> Result<Json<Account>, ApiError> {
    let mut change = app.change(&caller).await?;
    // Holding the admins' rows keeps two of them from demoting each other at once.
    sql(format!("UPDATE users SET role = role WHERE {ENABLED_ADMINS}")).run(&mut change).await?;
    sessions::check_still_admitted(&mut change).await?;
    sql("SELECT id FROM users WHERE id = $1").bind(id).locking().run(&mut change).await?;
    let before = load(&mut change, id).await?;
    if changes.if_disabled_at.is_some_and(|since| before.disabled_at != Some(since)) {
        let message = t!(
            "Nothing was changed, because {account} has been enabled or disabled again since.",
            account = before.known_as()
        );
        return Err(ApiError::conflict("changed_since", message));
    }
    if let Some(email) = &changes.email {
        users::set_email(&mut change, id, &Email::parse(email)?).await?;
        // An admin who vouches for their own address is its first holder and its owner in one.
        if before.email.is_some() && !before.email_verified && id != caller.user {
            let admin = change.actor();
            evict::pass_to_verified(&mut change, id, admin).await?;
        }
    }
    if let Some(name) = &changes.name {
        users::rename(&mut change, id, name).await?;
    }
    if let Some(role) = changes.role {
        users::set_role(&mut change, id, role, app.now()).await?;
    }
    if let Some(disabled) = changes.disabled {
        sql("UPDATE users SET disabled_since = $2 WHERE id = $1")
            .bind(id)
            .bind(disabled.then(|| before.disabled_at.unwrap_or(app.now())))
            .run(&mut change)
            .await?;
        if disabled {
            sessions::end_all(&mut change, id, None).await?;
        }
    }
    if sql(format!("SELECT id FROM users WHERE {ENABLED_ADMINS} LIMIT 1"))
        .column::<UserId>(&mut change)
        .await?
        .is_empty()
    {
        return Err(ApiError::conflict(
            "last_admin",
            t!("That is the last admin. Make another account an admin first."),
        ));
    }
    let account = load(&mut change, id).await?;
    match what_changed(&before, &account, id == caller.user) {
        Some(payload) => change.commit(Action::UserUpdate, id, payload).await?,
        // Passing an account on may be all that happened, and has its own entry.
        None => change.commit_step().await?,
    }
    gate::recheck_streams(&app);
    Ok(Json(account))
}

/// The audit entry of a change, from what it did and not from what was asked.
fn what_changed(before: &Account, after: &Account, is_own: bool) -> Option<Value> {
    let is_disabled = after.disabled_at.is_some();
    let mut payload = json!({
        "role": (after.role != before.role).then_some(after.role),
        "disabled": (is_disabled != before.disabled_at.is_some()).then_some(is_disabled),
    });
    if after.name != before.name {
        payload["nameChanged"] = json!(true);
    }
    if after.email != before.email {
        payload["emailChanged"] = json!(true);
    } else if is_own && after.email_verified != before.email_verified {
        payload["verified"] = json!(true);
    }
    let tells_anything = payload.as_object()?.values().any(|value| !value.is_null());
    tells_anything.then_some(payload)
}
