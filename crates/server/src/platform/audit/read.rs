use quizhall_api::audit::{Action, ActivityPage, AuditEntry, AuditFilter};
use quizhall_core::access::CredentialKind;

use crate::db::{Stored, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Query};

const DEFAULT_LIMIT: u64 = 50;
const MAX_LIMIT: u64 = 500;

pub async fn list(app: App, Query(filter): Query<AuditFilter>) -> Result<Json<Vec<AuditEntry>>, ApiError> {
    let rows = sql("SELECT a.id, a.happened_at, a.actor_id, u.email, a.credential, a.credential_id,
                COALESCE(t.name, g.client_name), a.action, a.subject_id, a.details
         FROM audit_log a JOIN users u ON u.id = a.actor_id
         LEFT JOIN api_tokens t ON a.credential = 'token' AND t.id = a.credential_id
         LEFT JOIN oauth_grants g ON a.credential = 'connection' AND g.id = a.credential_id
         WHERE TRUE")
    .with_some("AND a.actor_id = $?", filter.actor_id)
    .with_some("AND a.action = $?", filter.action.map(Action::as_str))
    .with_some("AND a.credential = $?", filter.credential.map(CredentialKind::as_str))
    .with_some("AND a.credential_id = $?", filter.credential_id)
    .with_some("AND a.happened_at >= $?", filter.since)
    .with_some("AND a.happened_at < $?", filter.until)
    .with_some("AND a.id < $?", filter.before)
    .with("ORDER BY a.id DESC LIMIT $?", filter.limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT))
    .all(&mut app.db.reader())
    .await?;
    let entry = |(
        id,
        happened_at,
        actor_id,
        actor_email,
        credential,
        credential_id,
        credential_name,
        action,
        subject_id,
        Stored(payload),
    )| {
        AuditEntry {
            id,
            happened_at,
            actor_id,
            actor_email,
            credential,
            credential_id,
            credential_name,
            action,
            subject_id,
            payload,
        }
    };
    Ok(Json(rows.into_iter().map(entry).collect()))
}

/// What one of the caller's own credentials did. Someone else's has done nothing as this caller.
pub async fn activity(
    app: App,
    caller: &Caller,
    kind: CredentialKind,
    id: i64,
    page: ActivityPage,
) -> Result<Json<Vec<AuditEntry>>, ApiError> {
    let ActivityPage { before, limit } = page;
    let filter = AuditFilter {
        actor_id: Some(caller.user),
        credential: Some(kind),
        credential_id: Some(id),
        before,
        limit,
        ..AuditFilter::default()
    };
    list(app, Query(filter)).await
}
