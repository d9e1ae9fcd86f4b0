//! What a merge does, in words for its preview and its report.

use quizhall_api::imports::{ChangeKind, Changes, FieldChange, QuestionChange};
use quizhall_core::merge::{Field, Fields};

use super::Candidates;
use super::candidates::MOST_NAMED;
use super::fates::{Fate, Fates, Merge, fields_of};
use crate::bank::questions::Standing;
use crate::platform::error::ApiError;

const SHOWN_CHARS: usize = 1000;
const CHARS_BEFORE_A_DIFFERENCE: usize = 200;

/// A long text is cut to the place where the two begin to differ.
fn shortened(texts: [String; 2]) -> [String; 2] {
    if texts.iter().all(|text| text.chars().nth(SHOWN_CHARS).is_none()) {
        return texts;
    }
    let same = texts[0].chars().zip(texts[1].chars()).take_while(|(one, other)| one == other).count();
    let skipped = same.saturating_sub(CHARS_BEFORE_A_DIFFERENCE);
    texts.map(|text| {
        let mut rest = text.chars().skip(skipped);
        let shown: String = rest.by_ref().take(SHOWN_CHARS).collect();
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        format!("{}{shown}{}", ellipsis(skipped > 0), ellipsis(rest.next().is_some()))
    })
}

fn of_field(mine: &Fields, other: &Fields, field: Field, kept: bool) -> FieldChange {
    let [quiz, file] = shortened(mine.compared(other, field));
    FieldChange { field, quiz, file, kept }
}

fn named(question: &Standing, kind: ChangeKind) -> QuestionChange {
    let own = question.provenance.origin.is_none();
    QuestionChange { id: question.id, kind, excerpt: question.content.excerpt(), own, by: None, fields: Vec::new() }
}

fn kind_of(merge: &Merge, question: &Standing) -> Option<ChangeKind> {
    match &merge.rewrite {
        _ if question.deleted.is_some() => Some(ChangeKind::Restored),
        Some(rewrite) if rewrite.shows_in(question) => Some(ChangeKind::Updated),
        _ => (!merge.kept.is_empty()).then_some(ChangeKind::Kept),
    }
}

fn of_merge(merge: &Merge, kind: ChangeKind, question: &Standing, file: &Fields) -> Result<QuestionChange, ApiError> {
    let mine = question.labels.with(&question.content)?;
    let mut fields: Vec<_> = merge.kept.iter().map(|&field| of_field(&mine, file, field, true)).collect();
    if let Some(rewrite) = &merge.rewrite {
        let merged = rewrite.labels.with(rewrite.content.as_ref().map_or(&question.content, |(content, _)| content))?;
        fields.extend(mine.differing_from(&merged).map(|field| of_field(&mine, &merged, field, false)));
    }
    fields.sort_by_key(|change| change.field);
    Ok(QuestionChange { by: Some(merge.by), fields, ..named(question, kind) })
}

/// What most needs a look comes first, and so is named however long the list.
pub fn of(file: &Candidates, fates: &Fates) -> Result<Changes, ApiError> {
    let mut changes = Changes { removed: fates.removed.len() as u64, ..Changes::default() };
    let (mut disputed, mut others, mut deleted) = (Vec::new(), Vec::new(), Vec::new());
    for (fate, (_, candidate)) in fates.of_file.iter().zip(&file.distinct) {
        match fate {
            Fate::Fresh => changes.added += 1,
            Fate::Duplicate(_) => {}
            Fate::StaysDeleted(held) => deleted.push(&fates.held[*held]),
            Fate::Merged(merge) => {
                let (question, list) =
                    (&fates.held[merge.held], if merge.kept.is_empty() { &mut others } else { &mut disputed });
                let kind = kind_of(merge, question);
                *match kind {
                    Some(ChangeKind::Restored) => &mut changes.restored,
                    Some(ChangeKind::Updated) => &mut changes.updated,
                    _ => &mut changes.unchanged,
                } += 1;
                changes.kept += u64::from(!merge.kept.is_empty());
                if let Some(kind) = kind.filter(|_| list.len() < MOST_NAMED) {
                    list.push(of_merge(merge, kind, question, &fields_of(&candidate.item))?);
                }
            }
        }
    }
    changes.deleted = deleted.len() as u64;
    let mut removed: Vec<&Standing> = fates.removed.iter().map(|&place| &fates.held[place]).collect();
    removed.sort_by_key(|question| question.provenance.origin.is_some());
    let removed = removed.into_iter().map(|question| named(question, ChangeKind::Removed));
    let deleted = deleted.into_iter().map(|question| named(question, ChangeKind::Deleted));
    changes.questions = disputed.into_iter().chain(removed).chain(others).chain(deleted).take(MOST_NAMED).collect();
    Ok(changes)
}
