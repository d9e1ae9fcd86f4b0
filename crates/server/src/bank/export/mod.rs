mod history;
mod parts;

use std::collections::BTreeSet;

use quizhall_api::imports::Problem;
use quizhall_api::pools::{ExportOptions, ExportReport};
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::language::comma_list;
use quizhall_core::markup::{Doubt, doubts};
use quizhall_core::question::Marks;
use quizhall_core::tags::Tags;
use quizhall_core::{plural, t};
use quizhall_formats::{Export, ExportFormat, Item, MAX_QUESTIONS};

use super::import::{problem_with, problems};
use super::pools::{self, Pool};
use super::questions::{self, WITH_CONTENT, WITH_NAME};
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
    gather_with_ids(conn, caller, pool, only).await.map(|(export, _)| export)
}

async fn gather_with_ids(
    conn: &mut Conn,
    caller: &Caller,
    pool: &Pool,
    only: Option<Vec<QuestionId>>,
) -> Result<(Export, Vec<QuestionId>), ApiError> {
    let rows: Vec<(QuestionId, _, _, Stored<_>, bool, bool)> = sql(format!(
        "SELECT q.id, n.name, q.category, v.content, m.disabled IS TRUE, m.important IS TRUE
         FROM {WITH_CONTENT} {WITH_NAME}
         LEFT JOIN marks m ON m.question_id = q.id AND m.user_id = $1 WHERE q.pool_id = $2"
    ))
    .bind(caller.user)
    .bind(pool.id)
    .with_some("AND q.id IN ($?)", only.map(Value::ids))
    .then("ORDER BY q.id")
    .all(conn)
    .await?;
    let ids: Vec<QuestionId> = rows.iter().map(|row| row.0).collect();
    let mut tags = tags::of(conn, ids.clone()).await?;
    let mut items = Vec::with_capacity(rows.len());
    for (id, name, category, Stored(content), disabled, important) in rows {
        items.push(Item {
            content,
            name,
            category,
            tags: Tags::parse(tags.remove(&id).unwrap_or_default())?,
            marks: Marks { disabled, important },
            source_id: None,
            history: Vec::new(),
        });
    }
    let images = images::load(conn, pool.id, items.iter().flat_map(|item| item.content.images()).collect()).await?;
    let images = images.into_iter().map(|image| (image.id.clone(), image)).collect();
    Ok((Export { title: pool.name.clone(), items, images, ..Export::default() }, ids))
}

fn format_of(options: &ExportOptions) -> Result<ExportFormat, ApiError> {
    let format = options.format.as_ref().map_or(Ok(ExportFormat::Yaml), |name| name.parse());
    format.map_err(|_: String| {
        ApiError::invalid(t!(
            "Quizhall does not export that format: expected one of: {formats}.",
            formats = comma_list(ExportFormat::ALL)
        ))
    })
}

struct Gathered {
    export: Export,
    ids: Vec<QuestionId>,
    /// What only the server knows to be missing.
    warnings: Vec<Problem>,
}

/// Gathers what `options` ask for, and gives it to `finish` as heavy work.
async fn with_export<T: Send + 'static>(
    app: &App,
    caller: &Caller,
    pool: &Pool,
    options: &ExportOptions,
    finish: impl FnOnce(Gathered) -> Result<T, quizhall_formats::Unwritable> + Send + 'static,
) -> Result<T, ApiError> {
    let (&ExportOptions { from, to, .. }, format, now) = (options, format_of(options)?, app.now());
    let (turn, mut conn, caller, pool) = (app.file_turn().await?, app.db.reader(), caller.clone(), pool.clone());
    app.heavy(async move {
        let (_turn, mut only) = (turn, None);
        if from.or(to).is_some() {
            let is_in_range = |id: &QuestionId| from.is_none_or(|from| from <= *id) && to.is_none_or(|to| *id <= to);
            only = Some(questions::published_ids(&mut conn, pool.id).await?.into_iter().filter(is_in_range).collect());
        }
        let ((mut export, ids), mut warnings) = (gather_with_ids(&mut conn, &caller, &pool, only).await?, Vec::new());
        if format == ExportFormat::Apkg
            && let count @ 1.. = history::add(&mut conn, caller.user, &mut export, &ids, now).await?
        {
            let reason = plural!(
                count,
                "What you last answered before Quizhall kept a log of answers is new in Anki ({count} question).",
                "What you last answered before Quizhall kept a log of answers is new in Anki ({count} questions)."
            );
            warnings.push(of_the_pool(reason));
        }
        finish(Gathered { export, ids, warnings }).map_err(ApiError::internal)
    })
    .await
}

pub async fn write(app: &App, caller: &Caller, pool: &Pool, options: &ExportOptions) -> Result<Vec<u8>, ApiError> {
    let format = format_of(options)?;
    with_export(app, caller, pool, options, move |all| Ok(quizhall_formats::write(&all.export, format)?.bytes)).await
}

pub async fn download(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(options): Query<ExportOptions>,
) -> Result<File, ApiError> {
    let pool = pools::load(&mut app.db.reader(), &caller, id).await?;
    let name = options.from.map_or(pool.slug.to_string(), |from| format!("{}-from-{from}", pool.slug));
    Ok(File::download(&name, format_of(&options)?, write(&app, &caller, &pool, &options).await?))
}

/// The writers of the other formats say this themselves.
fn missing_pictures(export: &Export, format: ExportFormat) -> Vec<Problem> {
    if format != ExportFormat::Yaml {
        return Vec::new();
    }
    let stored: BTreeSet<_> = export.images.keys().cloned().collect();
    let of_item = |(item, number): (&Item, u64)| {
        let pictures = doubts(&item.content).into_iter().filter(|doubt| !matches!(doubt, Doubt::Formula { .. }));
        let problem = |warning: String| problem_with(&t!("question {number}", number), item, &warning);
        pictures.filter_map(|doubt| doubt.warning(&stored)).map(problem).collect::<Vec<_>>()
    };
    export.items.iter().zip(1..).flat_map(of_item).collect()
}

fn of_the_pool(reason: String) -> Problem {
    Problem { at: t!("the pool").to_owned(), reason }
}

pub async fn report(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(options): Query<ExportOptions>,
) -> Result<Json<ExportReport>, ApiError> {
    let (pool, format) = (pools::load(&mut app.db.reader(), &caller, id).await?, format_of(&options)?);
    let mut report = with_export(&app, &caller, &pool, &options, move |Gathered { export, ids, warnings }| {
        let written = quizhall_formats::write(&export, format)?;
        let exported = export.items.len().saturating_sub(written.left_out.len());
        let loads_back = parts::loads_back(&written, exported, format);
        drop(written.bytes);
        Ok(ExportReport {
            exported: exported as u64,
            left_out: problems(written.left_out),
            warnings: problems(written.warnings)
                .into_iter()
                .chain(missing_pictures(&export, format))
                .chain(warnings)
                .collect(),
            parts: if loads_back { Vec::new() } else { parts::of(export, &ids, format)? },
        })
    })
    .await?;
    let limit = format.max_bytes() >> 20;
    if report.parts.len() > 1 {
        report.warnings.push(of_the_pool(t!(
            "An import takes at most {limit} MiB and {max} questions, so as one file this will not load back. \
             The Export tab and `quiz questions export -o FILE` give it in {parts} parts.",
            limit,
            max = MAX_QUESTIONS,
            parts = report.parts.len()
        )));
    }
    for part in report.parts.iter().filter(|part| !part.loads_back) {
        let reason = t!(
            "The question with the id {id} is larger than the {limit} MiB that an import takes.",
            id = part.from,
            limit
        );
        report.warnings.push(of_the_pool(reason));
    }
    let drafts =
        sql("SELECT COUNT(*) FROM live_questions q JOIN drafts d ON d.question_id = q.id WHERE q.pool_id = $1")
            .bind(id);
    if let (drafts @ 1..,) = drafts.one::<(u64,)>(&mut app.db.reader()).await? {
        let reason = plural!(
            drafts,
            "Only what is published is exported, which leaves out {count} draft.",
            "Only what is published is exported, which leaves out {count} drafts."
        );
        report.warnings.push(of_the_pool(reason));
    }
    Ok(Json(report))
}
