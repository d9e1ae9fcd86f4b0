//! The language that an account chose, and the one in which it gets mail.

use quizhall_api::accounts::{Me, OwnLanguage};
use quizhall_core::id::UserId;
use quizhall_core::language::or_list;
use quizhall_core::text::excerpt;
use quizhall_core::{Invalid, t};
use serde_json::json;

use super::me;
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;
use crate::platform::language::Language;

/// In SQL, the tag of the language in which the account `u` gets mail.
pub const OF_MAIL: &str = "COALESCE(u.language, u.last_language)";

/// For a request that the account's own holder makes, as they sign in or join.
pub async fn remember(conn: &mut Conn, user: UserId) -> Result<(), DbError> {
    let update = sql("UPDATE users SET last_language = $2 WHERE id = $1");
    update.bind(user).bind(Language::current().tag()).run(conn).await.map(drop)
}

fn checked(tag: &str) -> Result<&'static str, Invalid> {
    Language::named(tag).map(Language::tag).ok_or_else(|| {
        let (tag, tags) = (excerpt(tag), or_list(Language::tags()));
        Invalid::new(
            "language",
            t!("Quizhall has no language '{tag}'. Give {tags}, or null for the browser's.", tag, tags),
        )
    })
}

pub async fn set(app: App, caller: Caller, Json(given): Json<OwnLanguage>) -> Result<Json<Me>, ApiError> {
    let tag = given.language.as_deref().map(checked).transpose()?;
    let mut change = app.change(&caller).await?;
    sql("UPDATE users SET language = $2 WHERE id = $1").bind(caller.user).bind(tag).run(&mut change).await?;
    change.commit(Action::UserUpdate, caller.user, json!({ "language": tag })).await?;
    me::show(app, caller).await
}
