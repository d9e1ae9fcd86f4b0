//! Signs that a question's lines were not shared out as their author meant.

use quizhall_core::question::mcq::MAX_CHOICES;
use quizhall_core::{language, t};

use super::Dialect;
use super::drafts::Draft;
use super::line::Line;
use super::question::Question;
use super::sign::Sign;
use crate::word;

fn lines<'l, 'a>(draft: &Draft<'l, 'a>) -> impl Iterator<Item = &'l Line<'a>> {
    draft.stem.iter().chain(draft.choices.clone().into_iter().flatten())
}

/// Where a second compact list starts that has a tick of its own, as when a question's text was lost.
fn second_list(draft: &Draft) -> Option<usize> {
    let lists = draft.choices.chunk_by(|one, next| one.len() == 1 && next[0].adjoins);
    let is_ticked = |choice: &&[Line]| choice[0].sign == Sign::Box(Some(true));
    Some(lists.filter(|list| list.len() > 2 && list.iter().any(is_ticked)).nth(1)?.first()?[0].number)
}

/// Where the next letter stands below the choices, as when a line among them was taken for their end.
fn lost_choice(question: &Question) -> Option<usize> {
    let last = question.choices.last()?[0].label()?;
    let (line, next) = question.answers.notes.iter().find_map(|line| Some((line.number, line.sure_label()?)))?;
    (next.follows(last) && next.is_like(last)).then_some(line)
}

/// Why the question is to be rejected.
pub fn of(question: &Question) -> Option<String> {
    let draft = question.draft;
    let line_with = |sign| lines(draft).find(|line| line.sign == sign).map(|line| line.number);
    let mut shown = question.choices.iter().copied().flatten().chain(question.stem.iter().copied());
    if let Some(line) = line_with(Sign::Code { is_closed: false }) {
        Some(t!(
            "The code that starts on line {line} is never closed, so all that follows it was taken for code.",
            line
        ))
    } else if let Some(line) = line_with(Sign::Box(None)) {
        Some(t!("The box on line {line} must be [ ] or [x].", line))
    } else if let Some(line) = second_list(draft) {
        Some(t!("Another list of choices starts on line {line}. Give it a question, or remove the blank line.", line))
    } else if let Some(line) = lost_choice(question) {
        Some(t!("Another choice seems to stand on line {line}, apart from the others. Move it up to them.", line))
    } else if shown.any(|line| line.dialect == Dialect::Word && line.source.contains(word::LOST)) {
        Some(
            t!("It holds a MathType equation, a chart, a shape or a picture that cannot be read. In Word, convert \
    it to Word's own equation, or paste it as a PNG picture.")
            .to_owned(),
        )
    } else if question.choices.len() > MAX_CHOICES {
        Some(t!("It must have from 2 to {max} choices.", max = language::number(MAX_CHOICES)))
    } else {
        let reason = t!("It stands under another question's heading. If it is a question, give it its own heading.");
        draft.lacks_heading.then(|| reason.to_owned())
    }
}

/// What may be other questions within it.
pub fn doubts(question: &Question) -> impl Iterator<Item = String> {
    let numbered =
        question.answers.notes.iter().find(|line| line.is_numbered()).filter(|_| question.answers.keys.len() > 2);
    let in_notes = numbered.map(|line| {
        t!(
            "Its explanation has further keys. If line {number} starts a question, check its number.",
            number = line.number
        )
    });
    let has_tasks = |line: &Line| line.is_code() && line.source.contains("\n- [x]") && line.source.contains("\n- [ ]");
    let in_code = t!("Its code holds a task list. If that is another question, close the code with ``` before it.");
    in_notes.into_iter().chain(lines(question.draft).any(has_tasks).then(|| in_code.to_owned()))
}
