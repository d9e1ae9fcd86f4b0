//! Listing the trash, and restoring from it. The server shows a tool only what was in its user's own quizzes.

use quizhall_api::Api;
use quizhall_api::trash::{self, TrashEntry, TrashKind};
use quizhall_core::id::TrashId;
use quizhall_core::text::{excerpt, fold};
use serde_json::{Value, json};

use super::quizzes;
use crate::failure::Failure;
use crate::output::{Output, fetch};
use crate::pages::{Pages, result_at};

const LISTED: usize = 100;

fn described(entry: &TrashEntry) -> Value {
    json!({
        "trash_id": entry.id,
        "kind": entry.kind,
        "quiz_name": entry.quiz,
        "label": entry.label,
        "question_count": entry.question_count,
        "deleted_at": entry.deleted_at,
        "expires_at": entry.expires_at,
    })
}

pub async fn list(api: &Api, pages: &Pages) -> Result<Output, Failure> {
    let entries = fetch(api, trash::list()).await?;
    let output = Output::json(entries.iter().take(LISTED).map(described).collect::<Value>().to_string())?;
    let note = format!("These are the latest {LISTED} of {} entries. The web app lists them all.", entries.len());
    Ok(if entries.len() > LISTED { output.with_note(note) } else { output }.with_url(pages.trash()))
}

/// Without an id, the latest deletion of that quiz or from it.
pub async fn restore(api: &Api, pages: &Pages, wanted: &str, id: Option<TrashId>) -> Result<Output, Failure> {
    let (entries, live) = (fetch(api, trash::list()).await?, quizzes::find(api, wanted).await.ok());
    let folded = fold(wanted.trim());
    let is_meant = |entry: &&TrashEntry| match id {
        Some(id) => entry.id == id,
        None => {
            entry.quiz.as_str() == folded
                || entry.kind == TrashKind::Quiz && fold(entry.label.trim()) == folded
                || live.as_ref().is_some_and(|quiz| quiz.name == entry.quiz)
        }
    };
    let Some(entry) = entries.iter().find(is_meant) else {
        return Err(Failure::not_found(match id {
            Some(id) => format!("The trash has no entry {id}. list_quizzes with trash=true lists it."),
            None => format!("The trash has nothing of '{}'. list_quizzes with trash=true lists it.", excerpt(wanted)),
        }));
    };
    let restored = fetch(api, trash::restore(entry.id)).await?;
    // It is back, whatever comes of this.
    let url = quizzes::find(api, restored.quiz.as_str()).await.map_or(pages.home(), |quiz| pages.quiz(quiz.id));
    let reply = json!({
        "name": restored.quiz,
        "kind": entry.kind,
        "label": entry.label,
        "restored": restored.restored,
        "duplicates_left_in_trash": restored.duplicates,
    });
    result_at(reply, url)
}
