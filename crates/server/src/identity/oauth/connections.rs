//! The grants of one account, as its owner sees them.

use quizhall_api::audit::{ActivityPage, AuditEntry};
use quizhall_api::connections::{Connection, ConnectionFilter};
use quizhall_core::access::CredentialKind;
use quizhall_core::id::GrantId;
use quizhall_core::t;
use serde_json::json;

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::{self, Action};
use crate::platform::error::ApiError;
use crate::platform::gate::{self, Caller};
use crate::platform::http::{ById, Json, Path, Query};

/// `$2` is the time.
const COLUMNS: &str = r#"id, client_name AS "clientName", redirect_host AS "redirectHost", scope, audience,
    created_at AS "createdAt", last_used_at AS "lastUsedAt",
    COALESCE(revoked_at, CASE WHEN expires_at <= $2 THEN expires_at END) AS "endedAt""#;

pub async fn list(
    app: App,
    caller: Caller,
    Query(filter): Query<ConnectionFilter>,
) -> Result<Json<Vec<Connection>>, ApiError> {
    // One whose code was never used has no past to show.
    let query = sql(format!(
        "SELECT {COLUMNS} FROM oauth_grants WHERE user_id = $1
         AND (revoked_at IS NULL AND expires_at > $2 OR $3 AND code_used_at IS NOT NULL) ORDER BY id DESC"
    ));
    Ok(Json(query.bind(caller.user).bind(app.now()).bind(filter.ended).all(&mut app.db.reader()).await?))
}

pub async fn disconnect(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<GrantId>>,
) -> Result<Json<Connection>, ApiError> {
    let mut change = app.change(&caller).await?;
    let update = sql(format!(
        "UPDATE oauth_grants SET revoked_at = COALESCE(revoked_at, $2) WHERE id = $1 AND user_id = $3 RETURNING {COLUMNS}"
    ));
    let connection: Option<Connection> =
        update.bind(id).bind(change.now).bind(caller.user).optional(&mut change).await?;
    let connection = connection.ok_or_else(|| ApiError::not_found(t!("You have no connection {id}.", id)))?;
    change.commit(Action::ConnectionRevoke, id, json!({ "client": connection.client_name })).await?;
    gate::recheck_streams(&app);
    Ok(Json(connection))
}

pub async fn activity(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<GrantId>>,
    Query(page): Query<ActivityPage>,
) -> Result<Json<Vec<AuditEntry>>, ApiError> {
    audit::read::activity(app, &caller, CredentialKind::Connection, id.0, page).await
}
