use std::collections::HashSet;

use quizhall_api::pools::{Finding, Review};
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::question::Content;
use quizhall_core::review::review;

use super::questions::WITH_CONTENT;
use super::{images, pools, statistics};
use crate::db::{Conn, Stored, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

const LISTED_OF_A_KIND: usize = 200;

pub async fn show(app: App, caller: Caller, Path(ById { id }): Path<ById<PoolId>>) -> Result<Json<Review>, ApiError> {
    pools::load(&mut app.db.reader(), &caller, id).await?;
    app.heavy(read(app.db.reader(), id)).await.map(Json)
}

async fn read(mut conn: Conn, id: PoolId) -> Result<Review, ApiError> {
    let rows: Vec<(QuestionId, i64, Stored<Content>)> =
        sql(format!("SELECT q.id, q.version, v.content FROM {WITH_CONTENT} WHERE q.pool_id = $1 ORDER BY q.id"))
            .bind(id)
            .all(&mut conn)
            .await?;
    let latest: HashSet<(QuestionId, i64)> = rows.iter().map(|row| (row.0, row.1)).collect();
    // A later version may have put the key right.
    let of_latest = statistics::summed_up(&mut conn, id)
        .await?
        .into_iter()
        .filter(|figures| latest.contains(&(figures.question_id, figures.version)));
    let likely_keys = of_latest.filter_map(|figures| Some((figures.question_id, figures.likely_key?))).collect();
    let questions: Vec<_> = rows.into_iter().map(|(id, _, Stored(content))| (id, content)).collect();
    let reviewed = questions.len() as u64;
    let shown = questions.iter().flat_map(|(_, content)| content.images()).collect();
    let flaws = review(&questions, &likely_keys, &images::stored_of(&mut conn, Some(id), shown).await?);
    let findings = flaws.chunk_by(|one, other| one.kind == other.kind).filter_map(|flaws| {
        let listed = flaws.iter().take(LISTED_OF_A_KIND).cloned().collect();
        Some(Finding { kind: flaws.first()?.kind, count: flaws.len() as u64, flaws: listed })
    });
    Ok(Review { reviewed, findings: findings.collect() })
}
