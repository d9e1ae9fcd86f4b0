//! Filing, tagging and marking questions, all in one change.

use std::collections::{HashMap, HashSet};

use quizhall_api::bulk::{Bulk, BulkAction, BulkEdit, BulkOutcome};
use quizhall_api::practice::Mark;
use quizhall_core::category::{CategoryPath, SEPARATOR};
use quizhall_core::id::{CategoryId, PoolId, QuestionId};
use quizhall_core::tags::Tags;
use quizhall_core::{Invalid, t};
use serde_json::json;

use crate::bank::pools::Locked;
use crate::bank::questions::undo::unversioned::{self, Unversioned};
use crate::bank::questions::undo::{TAGS_READ_FOR_EACH, WayBack, history};
use crate::bank::{categories, marks, notes, tags};
use crate::db::Conn;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;

const MAX_CATEGORIES: usize = 100;

enum Place {
    Id(Option<CategoryId>),
    Path(CategoryPath),
}

/// Where some of the questions go, and the categories that were made for them.
struct Destination<'a> {
    id: Option<CategoryId>,
    path: Option<CategoryPath>,
    made: Vec<CategoryPath>,
    questions: &'a [QuestionId],
}

struct Move(Place, Vec<QuestionId>);

impl Move {
    fn to(path: &str, questions: &[QuestionId]) -> Result<Self, Invalid> {
        let place = CategoryPath::of_names(path.split(SEPARATOR))?.map_or(Place::Id(None), Place::Path);
        Ok(Self(place, questions.to_vec()))
    }

    fn all(edit: &BulkEdit, ids: &[QuestionId]) -> Result<Vec<Self>, Invalid> {
        let refuse = |message: String| Err(Invalid::new("categories", message));
        match (edit.category.as_deref(), edit.category_id, edit.categories.len()) {
            (Some(path), None, 0) => Ok(vec![Self::to(path, ids)?]),
            (None, Some(id), 0) => Ok(vec![Self(Place::Id(id), ids.to_vec())]),
            (None, None, 0..=MAX_CATEGORIES) => {
                let mut unplaced: HashSet<QuestionId> = ids.iter().copied().collect();
                if let Some(id) = edit.categories.values().flatten().find(|&id| !unplaced.remove(id)) {
                    return refuse(t!("Question {id} is in `categories` twice, or is not among the ids.", id));
                }
                let filled = edit.categories.iter().filter(|(_, questions)| !questions.is_empty());
                filled.map(|(path, questions)| Self::to(path, questions)).collect()
            }
            (None, None, _) => refuse(t!("One edit files into at most {max} categories.", max = MAX_CATEGORIES)),
            _ => refuse(t!("Give only one of `category`, `categories` and `categoryId`.").to_owned()),
        }
    }

    async fn reach(&self, conn: &mut Conn, pool: &Locked) -> Result<Destination<'_>, ApiError> {
        let (id, path, made) = match &self.0 {
            &Place::Id(id) => (id, categories::path_of(conn, pool.id, id).await?, Vec::new()),
            Place::Path(path) => {
                let (id, made) = categories::find_or_make(conn, pool, path).await?;
                (Some(id), Some(path.clone()), made)
            }
        };
        Ok(Destination { id, path, made, questions: &self.1 })
    }
}

struct Checked {
    moves: Vec<Move>,
    tags: Option<Tags>,
    add: Tags,
    remove: HashSet<String>,
    important: Option<bool>,
    disabled: Option<bool>,
    note: Option<String>,
}

impl Checked {
    /// A refusal names every rule that is broken.
    fn of(edit: BulkEdit, ids: &[QuestionId]) -> Result<Self, Invalid> {
        let note = |text: String| match ids.len() {
            1 => notes::checked(&text).map_err(|invalid| Invalid::new("note", invalid.message)),
            _ => Err(Invalid::new("note", t!("A note is written on one question at a time."))),
        };
        let moves = Move::all(&edit, ids);
        let (tags, add, note) =
            (edit.tags.map(Tags::parse).transpose(), Tags::parse(edit.add), edit.note.map(note).transpose());
        let faults = [moves.as_ref().err(), tags.as_ref().err(), add.as_ref().err(), note.as_ref().err()];
        Invalid::all(faults.into_iter().flatten().cloned().map(Err))?;
        let remove = edit.remove.iter().map(|tag| tag.trim().to_owned()).collect();
        let (important, disabled) = (edit.important, edit.disabled);
        Ok(Self { moves: moves?, tags: tags?, add: add?, remove, important, disabled, note: note? })
    }

    fn changes_tags(&self) -> bool {
        self.tags.is_some() || !self.add.is_empty() || !self.remove.is_empty()
    }

    fn marks(&self) -> impl Iterator<Item = (Mark, bool)> + use<> {
        let marks = [(Mark::Important, self.important), (Mark::Disabled, self.disabled)];
        marks.into_iter().filter_map(|(mark, is_set)| Some((mark, is_set?)))
    }

    fn rows_for_each(&self) -> usize {
        let written = self.tags.iter().chain([&self.add]).flat_map(Tags::iter).count();
        let for_tags = if self.changes_tags() { TAGS_READ_FOR_EACH + written } else { 0 };
        usize::from(!self.moves.is_empty()) + for_tags + self.marks().count()
    }

    /// What a question has once this is written.
    fn applied(&self, mut old: Unversioned, to: Option<Option<CategoryId>>) -> Unversioned {
        old.tags.retain(|_| self.tags.is_none());
        old.tags.extend(self.tags.iter().flat_map(Tags::iter).map(str::to_owned));
        old.tags.retain(|tag| !self.remove.contains(tag));
        old.tags.extend(self.add.iter().map(str::to_owned));
        Unversioned {
            category: to.unwrap_or(old.category),
            important: self.important.unwrap_or(old.important),
            disabled: self.disabled.unwrap_or(old.disabled),
            note: self.note.clone().unwrap_or(old.note),
            ..old
        }
    }

    async fn write(
        &self,
        change: &mut Change,
        pool: &Locked,
        ids: &[QuestionId],
        destinations: &[Destination<'_>],
    ) -> Result<(), ApiError> {
        let user = change.caller.user;
        for to in destinations {
            categories::file(change, to.questions, to.path.as_ref()).await?;
        }
        if let Some(all) = &self.tags {
            tags::set(change, pool.bill(), ids.iter().map(|&id| (id, all)).collect()).await?;
        }
        if self.changes_tags() {
            tags::add_and_remove(change, pool.bill(), ids, &self.add, self.remove.iter().cloned().collect()).await?;
        }
        for (mark, is_set) in self.marks() {
            marks::set_on_all(change, user, ids, mark, is_set).await?;
        }
        if let (Some(text), &[id]) = (&self.note, ids) {
            notes::set(change, user, id, text).await?;
        }
        Ok(())
    }
}

pub async fn run(
    app: &App,
    caller: &Caller,
    id: PoolId,
    ids: &[QuestionId],
    edit: BulkEdit,
) -> Result<BulkOutcome, ApiError> {
    let edit = Checked::of(edit, ids)?;
    let (mut change, pool) = super::begin(app, caller, id, ids, ids.len().saturating_mul(edit.rows_for_each())).await?;
    let (mut destinations, mut places) = (Vec::new(), HashMap::new());
    for each in &edit.moves {
        let to = each.reach(&mut change, &pool).await?;
        places.extend(to.questions.iter().map(|&question| (question, to.id)));
        destinations.push(to);
    }
    let before = unversioned::read(&mut change, caller.user, ids, edit.changes_tags()).await?;
    let after = before.iter().map(|(&id, old)| (id, edit.applied(old.clone(), places.get(&id).copied()))).collect();
    let way_back = WayBack::between(&before, &after);
    let changed = Vec::from_iter(way_back.questions());
    if changed.is_empty() {
        return Ok(BulkOutcome::default());
    }
    edit.write(&mut change, &pool, &changed, &destinations).await?;
    way_back.raise_revisions(&mut change).await?;
    let category_id = if let [only] = destinations.as_slice() { only.id } else { None };
    let made = destinations.into_iter().flat_map(|to| to.made).collect();
    let change_id = history::add(&mut change, &pool, way_back.with_categories(made)).await?;
    let count = changed.len() as u64;
    change.commit(Action::PoolOrganise, id, json!({ "quiz": pool.slug, "count": count })).await?;
    let undo = vec![Bulk { ids: Vec::new(), action: BulkAction::Undo { change_id } }];
    Ok(BulkOutcome { count, undo, category_id, ..BulkOutcome::default() })
}
