//! A person's own quizzes, in files that import again, and what they wrote in other people's.

use quizhall_api::pools::ExportOptions;
use quizhall_core::id::QuestionId;
use quizhall_core::t;
use quizhall_formats::ExportFormat;

use super::archive::{Archive, Entry, file_name};
use super::pictures;
use super::practice::IS_OPEN;
use super::table::Kind::{Flag, Key, Plain, Question, Time};
use super::table::{self, Table};
use crate::bank::export;
use crate::bank::images::Album;
use crate::bank::pools::{Pool, shared_as};
use crate::bank::questions::WITH_CONTENT;
use crate::db::{Conn, DbError, sql};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;

/// What one file holds at most, of questions, pictures and answers as they are stored. Written out, it is still well
/// within what an import takes.
const PART_BYTES: i64 = 16 << 20;

async fn add_lists(archive: &mut Archive, person: &Caller) -> Result<(), ApiError> {
    let tables = [
        Table {
            path: "quizzes/quizzes.csv",
            about: t!("Your quizzes, and those that are shared with you. Only your own have their questions here."),
            rows: &format!("pools p WHERE {IS_OPEN}"),
            key: "p.id",
            columns: &[
                ("Quiz id", "p.id", Plain),
                ("Quiz", "p.name", Plain),
                ("Yours", "p.owner_id = $1", Flag),
                ("Shared with you as", &shared_as(person), Plain),
                ("From a classroom's deck", "EXISTS (SELECT 1 FROM deck_copies WHERE pool_id = p.id)", Flag),
                ("In the trash", "p.state = 'trashed'", Flag),
                ("Made (UTC)", "p.created_at", Time),
            ],
        },
        Table {
            path: "quizzes/contributions.csv",
            about: t!("The versions of questions that you wrote in other people's quizzes."),
            rows: &format!(
                "pools p JOIN live_questions q ON q.pool_id = p.id JOIN question_versions v ON v.question_id = q.id
                 WHERE p.owner_id <> $1 AND {IS_OPEN} AND v.created_by = $1"
            ),
            key: "q.id",
            columns: &[
                ("Question id", "q.id", Plain),
                ("Version", "v.number", Plain),
                ("Quiz", "p.name", Plain),
                ("Written (UTC)", "v.created_at", Time),
                ("Question", "v.content", Question),
                ("Key", "v.content", Key),
                ("All of it (JSON)", "v.content", Plain),
            ],
        },
        Table {
            path: "quizzes/trash.csv",
            about: t!("What was deleted from your quizzes, and can still be restored."),
            rows: "pools p JOIN trash t ON t.pool_id = p.id WHERE p.owner_id = $1 AND t.deleted_at > 0",
            key: "t.id",
            columns: &[
                ("Quiz", "p.name", Plain),
                ("Deleted (UTC)", "t.deleted_at", Time),
                ("Kind", "t.kind", Plain),
                ("What", "t.label", Plain),
                ("Questions", "t.question_count", Plain),
                ("Discarded draft (JSON)", "CASE WHEN t.kind = 'draft' THEN t.contents END", Plain),
            ],
        },
    ];
    table::write_all(archive, &tables, person.user.0).await
}

async fn add_history(archive: &mut Archive, pool: &Pool, folder: &str) -> Result<(), ApiError> {
    let kept = "q.pool_id = $1 AND NOT EXISTS (SELECT 1 FROM trash t WHERE t.id = q.trash_id AND t.deleted_at = 0)
        AND NOT EXISTS (SELECT 1 FROM pending_imports i WHERE i.id = q.import_id)";
    let tables = [
        Table {
            path: &format!("{folder}/versions.csv"),
            about: &t!("Every version of each question of \"{name}\", in words.", name = pool.name),
            rows: &format!("questions q JOIN question_versions v ON v.question_id = q.id WHERE {kept}"),
            key: "q.id",
            columns: &[
                ("Question id", "q.id", Plain),
                ("Version", "v.number", Plain),
                ("Latest", "v.number = q.version", Flag),
                ("In the trash", "q.trash_id IS NOT NULL", Flag),
                ("Written (UTC)", "v.created_at", Time),
                ("Written by you", "v.created_by = (SELECT owner_id FROM pools WHERE id = $1)", Flag),
                ("Category", "q.category", Plain),
                ("Question", "v.content", Question),
                ("Key", "v.content", Key),
                ("All of it (JSON)", "v.content", Plain),
            ],
        },
        Table {
            path: &format!("{folder}/drafts.csv"),
            about: &t!("The unpublished drafts of \"{name}\".", name = pool.name),
            rows: &format!("questions q JOIN drafts d ON d.question_id = q.id WHERE {kept}"),
            key: "q.id",
            columns: &[("Question id", "q.id", Plain), ("Type", "d.type", Plain), ("Draft (JSON)", "d.content", Plain)],
        },
    ];
    table::write_all(archive, &tables, pool.id.0).await
}

#[derive(Default)]
struct Part {
    from: Option<QuestionId>,
    to: Option<QuestionId>,
    bytes: i64,
    has_answers: bool,
}

/// The published questions, cut so that no more than one part is in memory.
async fn parts(conn: &mut Conn, pool: &Pool) -> Result<Vec<Part>, DbError> {
    const BYTES_OF_A_QUESTION: i64 = 1024;
    const BYTES_OF_AN_ANSWER: i64 = 128;
    const QUESTIONS_PER_QUERY: usize = 5000;
    let sizes = sql(format!(
        "SELECT q.id, CAST(octet_length(v.content) + (
                    SELECT COALESCE(SUM(b.size), 0) FROM question_images u
                    JOIN pool_pictures i ON i.pool_id = q.pool_id AND i.image_id = u.image_id
                    JOIN blobs b ON b.hash = i.blob_hash WHERE u.question_id = q.id) AS BIGINT),
                (SELECT COUNT(*) FROM reviews r WHERE r.question_id = q.id AND +r.user_id = $2 AND r.rating IS NOT NULL)
         FROM {WITH_CONTENT} WHERE q.pool_id = $1 AND q.id > $3 ORDER BY q.id LIMIT {QUESTIONS_PER_QUERY}"
    ));
    let (mut parts, mut part, mut after) = (Vec::new(), Part::default(), 0_i64);
    loop {
        let page: Vec<(QuestionId, i64, i64)> =
            sizes.clone().bind(pool.id).bind(pool.owner_id).bind(after).all(conn).await?;
        let Some(&(last, ..)) = page.last() else { break };
        for (id, stored, answers) in page {
            let bytes = BYTES_OF_A_QUESTION + stored + answers * BYTES_OF_AN_ANSWER;
            if part.bytes + bytes > PART_BYTES && part.from.is_some() {
                parts.push(std::mem::take(&mut part));
            }
            (part.from, part.to) = (part.from.or(Some(id)), Some(id));
            part.bytes += bytes;
            part.has_answers |= answers > 0;
        }
        after = last.0;
    }
    parts.extend(part.from.is_some().then_some(part));
    Ok(parts)
}

async fn add_files(archive: &mut Archive, person: &Caller, pool: &Pool, folder: &str) -> Result<(), ApiError> {
    let (app, name) = (archive.app.clone(), &pool.name);
    let parts = parts(&mut app.db.reader(), pool).await?;
    let count = parts.len();
    for (Part { from, to, has_answers, .. }, number) in parts.into_iter().zip(1..) {
        let whole =
            t!("The questions of \"{name}\" with their pictures and your marks. Quizhall imports this file.", name);
        let for_anki = t!("\"{name}\" with the history of your answers, for Anki or Quizhall.", name);
        let (stem, of_parts) = match count {
            1 => ("quiz".to_owned(), String::new()),
            _ => (format!("quiz-{number}"), format!(" {}", t!("This is part {number} of {count}.", number, count))),
        };
        let formats =
            [(ExportFormat::Yaml, whole)].into_iter().chain(has_answers.then_some((ExportFormat::Apkg, for_anki)));
        for (format, about) in formats.collect::<Vec<_>>() {
            let options = ExportOptions { format: Some(format.to_string()), from, to };
            let bytes = export::write(&app, person, pool, &options).await?;
            let entry = Entry::new(format!("{folder}/{stem}.{}", format.extension()), about + &of_parts);
            archive.append(entry, move || Ok(bytes)).await?;
        }
    }
    Ok(())
}

pub async fn add(archive: &mut Archive, person: &Caller) -> Result<(), ApiError> {
    add_lists(archive, person).await?;
    let mut conn = archive.app.db.reader();
    let own = sql("SELECT id, owner_id, slug, name, writes, stored_bytes FROM pools
         WHERE owner_id = $1 AND state <> 'importing' ORDER BY id");
    for pool in own.bind(person.user).all::<Pool>(&mut conn).await? {
        let folder = format!("quizzes/{}", file_name(pool.id.0, pool.slug.as_str()));
        add_files(archive, person, &pool, &folder).await?;
        add_history(archive, &pool, &folder).await?;
        let stored = sql("SELECT image_id FROM pool_pictures WHERE pool_id = $1 ORDER BY image_id").bind(pool.id);
        for picture in stored.column(&mut conn).await? {
            pictures::add(archive, Album { table: "pool_pictures", holder: "pool_id", id: pool.id.0 }, &picture)
                .await?;
        }
    }
    Ok(())
}
