//! Erasing an account, by an admin or by its own holder.

use quizhall_api::erasure::{AccountErasureOptions, Erasure, ErasureOptions};
use quizhall_core::access::Role;
use quizhall_core::id::UserId;
use quizhall_core::t;
use serde::Deserialize;
use serde_json::json;

use super::heirs::{self, Heirs};
use super::lines::{self, Line};
use super::{Erase, names, report};
use crate::db::{Conn, sql};
use crate::identity::accounts::sessions;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::{self, Caller};
use crate::platform::http::{ById, Cookie, Json, Path, Query, WithCookies};

const ENABLED_ADMINS: &str = "role = 'admin' AND disabled_since IS NULL";

#[derive(Clone, Copy)]
enum By {
    Admin { successor: Option<UserId> },
    Holder,
}

#[derive(Deserialize)]
struct Account {
    name: String,
    email: Option<String>,
    email_verified: bool,
    role: Role,
}

struct Plan {
    account: Account,
    lines: Vec<Line>,
    heirs: Heirs,
}

/// What a school holds of a student is the school's to erase.
fn refuse_unless_on_their_own(account: &Account, lines: &[Line], heirs: &Heirs) -> Result<(), ApiError> {
    if account.role != Role::Student || !heirs.courses.is_empty() {
        return Err(ApiError::conflict(
            "admin_needed",
            t!("Only an admin can erase the account of a teacher or an admin."),
        ));
    }
    if lines.iter().any(|line| !line.removed || line.has_scores) {
        let message = t!("You are in a classroom, or have results in one. Ask an admin to erase your account.");
        return Err(ApiError::conflict("in_classroom", message));
    }
    Ok(())
}

async fn plan(conn: &mut Conn, caller: &Caller, user: UserId, by: By) -> Result<Plan, ApiError> {
    let account = sql("SELECT name, email, email_verified, role FROM users WHERE id = $1 AND erased_at IS NULL");
    let account: Account = (account.bind(user).optional(conn).await?)
        .ok_or_else(|| ApiError::not_found(t!("There is no account {user}.", user)))?;
    let admin = sql(format!("SELECT id FROM users WHERE {ENABLED_ADMINS} AND id <> $1 ORDER BY id <> $2, id LIMIT 1"));
    let Some(admin) = admin.bind(user).bind(caller.user).column(conn).await?.pop() else {
        return Err(ApiError::conflict(
            "last_admin",
            t!("That is the last admin. Make another account an admin first."),
        ));
    };
    // Whoever holds an unverified account may only have claimed its address.
    let (address, successor) = match by {
        By::Admin { successor } => (account.email.as_deref(), successor),
        By::Holder => (account.email.as_deref().filter(|_| account.email_verified), None),
    };
    let lines = lines::of_account(conn, user, address).await?;
    let heirs = heirs::choose(conn, user, successor, admin).await?;
    if matches!(by, By::Holder) {
        refuse_unless_on_their_own(&account, &lines, &heirs)?;
    }
    Ok(Plan { account, lines, heirs })
}

async fn erase_by(app: &App, caller: &Caller, user: UserId, by: By, dry_run: bool) -> Result<Erasure, ApiError> {
    let mut conn = app.db.reader();
    let Plan { account, lines, heirs } = plan(&mut conn, caller, user, by).await?;
    let mut report = report::of_lines(app, account.name, account.email, &lines).await?;
    report::add_account(&mut conn, &mut report, user, heirs).await?;
    if dry_run {
        return Ok(report);
    }

    let mut change = app.change(caller).await?;
    // Holding the admins' rows makes erasures take turns, so that no two leave things to each other.
    sql(format!("UPDATE users SET role = role WHERE {ENABLED_ADMINS}")).run(&mut change).await?;
    sessions::check_still_admitted(&mut change).await?;
    sql("SELECT id FROM users WHERE id = $1").bind(user).locking().run(&mut change).await?;
    let (Plan { account, lines, heirs }, now) = (plan(&mut change, caller, user, by).await?, change.now);
    heirs::hand_over(&mut change, &heirs).await?;
    names::of_lines(&mut change, &lines, now).await?;
    if let Some(address) = account.email.filter(|_| account.email_verified || matches!(by, By::Admin { .. })) {
        names::forget_address(&mut change, user, &address).await?;
    }
    names::of_account(&mut change, user, now).await?;
    let job = Erase { user: Some(user), lines: lines.iter().map(|line| line.id).collect() };
    job.enqueue_in_case(&mut change).await?;
    let payload = json!({ "courses": heirs.courses.len(), "quizzes": heirs.pools.len() });
    change.commit(Action::UserErase, user, payload).await?;
    gate::recheck_streams(app);

    let finished = job.run_now(app, caller).await;
    Ok(Erasure { dry_run: false, finished, courses: heirs.courses, shared_quizzes: heirs.pools, ..report })
}

pub async fn erase(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<UserId>>,
    Query(AccountErasureOptions { dry_run, successor_id }): Query<AccountErasureOptions>,
) -> Result<Json<Erasure>, ApiError> {
    erase_by(&app, &caller, id, By::Admin { successor: successor_id }, dry_run).await.map(Json)
}

pub async fn erase_own(
    app: App,
    caller: Caller,
    Query(ErasureOptions { dry_run }): Query<ErasureOptions>,
) -> Result<WithCookies<Json<Erasure>>, ApiError> {
    let report = erase_by(&app, &caller, caller.user, By::Holder, dry_run).await?;
    let signed_out = (!dry_run).then(|| Cookie::SESSION.clear(&app.settings));
    Ok(WithCookies(signed_out.into_iter().collect(), Json(report)))
}
