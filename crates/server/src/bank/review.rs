use quizhall_api::pools::{Finding, Review};
use quizhall_core::id::PoolId;
use quizhall_core::review::review;

use super::pools;
use super::questions::WITH_CONTENT;
use crate::ApiError;
use crate::app::{App, off_thread};
use crate::db::{Stored, sql};
use crate::gate::Caller;
use crate::http::{ById, Json, Path};

const LISTED_OF_A_KIND: usize = 200;

pub async fn show(app: App, caller: Caller, Path(ById { id }): Path<ById<PoolId>>) -> Result<Json<Review>, ApiError> {
    let mut conn = app.db.reader();
    pools::load(&mut conn, &caller, id).await?;
    let rows = sql(format!("SELECT q.id, v.content FROM {WITH_CONTENT} WHERE q.pool_id = $1 ORDER BY q.id"))
        .bind(id)
        .all(&mut conn)
        .await?;
    let questions: Vec<_> = rows.into_iter().map(|(id, Stored(content))| (id, content)).collect();
    let reviewed = questions.len() as u64;
    let flaws = off_thread(move || review(&questions)).await?;
    let findings = flaws.chunk_by(|one, other| one.kind == other.kind).filter_map(|flaws| {
        let listed = flaws.iter().take(LISTED_OF_A_KIND).cloned().collect();
        Some(Finding { kind: flaws.first()?.kind, count: flaws.len() as u64, flaws: listed })
    });
    Ok(Json(Review { reviewed, findings: findings.collect() }))
}
