use quizhall_api::imports::Problem;
use quizhall_api::pools::{ExportOptions, ExportReport};
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::question::Marks;
use quizhall_core::tags::Tags;
use quizhall_core::text::counted;
use quizhall_formats::{Export, ExportFormat, Item, MAX_FILE_BYTES, MAX_QUESTIONS, Written};

use super::import::problems;
use super::pools::{self, Pool};
use super::questions::WITH_CONTENT;
use super::{images, tags};
use crate::db::{Conn, Stored, Value, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, File, Json, Path, Query};

/// A pool's published questions, or `only` some of them, with their pictures and the caller's marks.
pub async fn gather(
    conn: &mut Conn,
    caller: &Caller,
    pool: &Pool,
    only: Option<Vec<QuestionId>>,
) -> Result<Export, ApiError> {
    let rows: Vec<(QuestionId, _, Stored<_>, bool, bool)> = sql(format!(
        "SELECT q.id, q.category, v.content, m.disabled IS TRUE, m.important IS TRUE
         FROM {WITH_CONTENT} LEFT JOIN marks m ON m.question_id = q.id AND m.user_id = $1 WHERE q.pool_id = $2"
    ))
    .bind(caller.user)
    .bind(pool.id)
    .with_some("AND q.id IN ($?)", only.map(Value::ids))
    .then("ORDER BY q.id")
    .all(conn)
    .await?;
    let mut tags = tags::of(conn, rows.iter().map(|row| row.0).collect()).await?;
    let mut items = Vec::with_capacity(rows.len());
    for (id, category, Stored(content), disabled, important) in rows {
        items.push(Item {
            content,
            category,
            tags: Tags::parse(tags.remove(&id).unwrap_or_default())?,
            marks: Marks { disabled, important },
        });
    }
    let images = images::load(conn, pool.id, items.iter().flat_map(|item| item.content.images()).collect()).await?;
    Ok(Export {
        title: pool.name.clone(),
        items,
        images: images.into_iter().map(|image| (image.id.clone(), image)).collect(),
    })
}

/// The file, and the number of questions in it.
pub async fn write(
    app: &App,
    caller: &Caller,
    pool: &Pool,
    format: ExportFormat,
) -> Result<(Written, usize), ApiError> {
    let (turn, mut conn, caller, pool) = (app.file_turn().await?, app.db.reader(), caller.clone(), pool.clone());
    app.heavy(async move {
        let (_turn, export) = (turn, gather(&mut conn, &caller, &pool, None).await?);
        let written = quizhall_formats::write(&export, format).map_err(ApiError::internal)?;
        let exported = export.items.len().saturating_sub(written.left_out.len());
        Ok((written, exported))
    })
    .await
}

fn format_of(options: ExportOptions) -> Result<ExportFormat, ApiError> {
    let format = options.format.map_or(Ok(ExportFormat::Yaml), |name| name.parse());
    format.map_err(|expected| ApiError::invalid(format!("Quizhall does not export that format: {expected}.")))
}

pub async fn download(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(options): Query<ExportOptions>,
) -> Result<File, ApiError> {
    let (pool, format) = (pools::load(&mut app.db.reader(), &caller, id).await?, format_of(options)?);
    let (written, _) = write(&app, &caller, &pool, format).await?;
    Ok(File::download(pool.slug.as_str(), format, written.bytes))
}

pub async fn report(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(options): Query<ExportOptions>,
) -> Result<Json<ExportReport>, ApiError> {
    let (pool, format) = (pools::load(&mut app.db.reader(), &caller, id).await?, format_of(options)?);
    let (written, exported) = write(&app, &caller, &pool, format).await?;
    let mut report = ExportReport {
        exported: exported as u64,
        left_out: problems(written.left_out),
        warnings: problems(written.warnings),
    };
    if written.bytes.len() > MAX_FILE_BYTES || exported > MAX_QUESTIONS {
        let reason = format!(
            "An import takes at most {} MiB and {MAX_QUESTIONS} questions, so this file will not load back. Copy parts \
             into other pools and export those, or use `quiz backup`.",
            MAX_FILE_BYTES >> 20
        );
        report.warnings.push(Problem { at: "the pool".to_owned(), reason });
    }
    let drafts =
        sql("SELECT COUNT(*) FROM live_questions q JOIN drafts d ON d.question_id = q.id WHERE q.pool_id = $1")
            .bind(id);
    if let (drafts @ 1..,) = drafts.one::<(u64,)>(&mut app.db.reader()).await? {
        let reason = format!("Only what is published is exported, which leaves out {}.", counted(drafts, "draft"));
        report.warnings.push(Problem { at: "the pool".to_owned(), reason });
    }
    Ok(Json(report))
}
