//! What a load changes, in the terminal, and undoing it.

use std::io;

use anyhow::Result;
use quizhall_api::Api;
use quizhall_api::imports::{ChangeKind, FieldChange, ImportReport, Previewed, QuestionChange, Undone};
use quizhall_api::study::{self, WhichLoad};
use quizhall_core::slug::Slug;
use quizhall_core::text::{counted, excerpt, excerpt_to};

use crate::output::{self, note, say};

fn show_new(Previewed { content, key, .. }: &Previewed) -> io::Result<()> {
    say(format_args!("new: {}", excerpt_to(&content.excerpt().text, 100)))?;
    key.iter().try_for_each(|part| say(format_args!("  key: {}", excerpt_to(part, 100))))
}

fn show_field(FieldChange { field, quiz, file, kept }: &FieldChange) -> io::Result<()> {
    let field = field.as_str().replace('_', " ");
    let (heading, signs) = match kept {
        true => (format!("  {field}, where yours stays:"), ["yours:", "file: "]),
        false => (format!("  {field}:"), ["-", "+"]),
    };
    say(heading)?;
    for (sign, text) in signs.into_iter().zip([quiz, file]) {
        text.lines().try_for_each(|line| say(format_args!("    {sign} {line}")))?;
    }
    Ok(())
}

fn show_question(question: &QuestionChange, only_kept: bool) -> io::Result<()> {
    let whose = if question.own && question.kind == ChangeKind::Removed { ", which you wrote" } else { "" };
    say(format_args!("{}: question {}{whose}: {}", question.kind, question.id, excerpt(&question.excerpt.text)))?;
    question.fields.iter().filter(|field| field.kept || !only_kept).try_for_each(show_field)
}

/// A dry run shows all that would change. A load shows only what concerns the learner's own work.
pub fn show(report: &ImportReport, dry_run: bool) -> io::Result<()> {
    let added = report.changes.as_ref().map_or(report.imported, |changes| changes.added);
    report.preview.iter().try_for_each(show_new)?;
    if let (true, more @ 1..) = (dry_run, added.saturating_sub(report.preview.len() as u64)) {
        say(format_args!("new: {more} more"))?;
    }
    let concerns_learner = |question: &QuestionChange| match question.kind {
        ChangeKind::Removed => question.own,
        ChangeKind::Restored => true,
        _ => question.fields.iter().any(|field| field.kept),
    };
    let questions = report.changes.iter().flat_map(|changes| &changes.questions);
    questions.filter(|question| dry_run || concerns_learner(question)).try_for_each(|it| show_question(it, !dry_run))
}

pub fn advise(report: &ImportReport) {
    let Some(changes) = &report.changes else { return };
    if changes.kept > 0 {
        let questions = counted(changes.kept, "question");
        note(format_args!(
            "note: In {questions}, you and the file changed the same field, and yours stays. --overwrite takes the file's."
        ));
    }
    if report.load_id.is_some() {
        note(format_args!("note: `quiz questions undo {}` undoes this load.", report.name));
    }
}

pub async fn undo(api: &Api, quiz: &Slug) -> Result<()> {
    let Undone { reverted, removed, restored, gone, left, reasons } =
        api.call(study::undo_load(quiz, &WhichLoad::default())).await?;
    output::problems("left", &reasons, &[]);
    let counts = [
        (reverted, "changed back"),
        (removed, "moved to the trash"),
        (restored, "back from the trash"),
        (gone, "no longer in the trash"),
        (left, "left alone because of a later change"),
    ];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let counts: String = counts.map(|(count, what)| format!("; {} {what}", counted(count, "question"))).collect();
    Ok(say(format_args!("Undid the last load of '{quiz}'{counts}."))?)
}
