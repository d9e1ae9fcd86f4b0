//! Where a question starts when no heading or label says so, and which text is a note on the one before.

use super::blocks::{Block, Kind, after_number};
use crate::lines::after_keyword;

const NOTES: [&str; 8] = ["explanation", "reference", "references", "source", "solution", "answer", "note", "hint"];

/// Whether a heading only names a part of a question.
pub fn is_part_name(title: &str) -> bool {
    let name = title.trim_matches([' ', '\t', '*', ':']);
    NOTES.iter().chain(&["options", "choices", "answers"]).any(|part| name.eq_ignore_ascii_case(part))
}

/// Whether a text reads as a comment on a question, and not as a question or a choice.
pub fn starts_note(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches(['*', '_', '#', '-', ' ']);
    let is_named = |name: &&str| {
        let rest = after_keyword(text.trim_start_matches('['), name);
        let rest = rest.map(|rest| rest.trim_start_matches(['*', '_', ' ', ']']));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([':', '\n', '[']))
    };
    let is_link = text.starts_with('[') && text.lines().next().is_some_and(|line| line.contains("]("));
    is_link || [">", "<details", "http"].iter().any(|start| text.starts_with(start)) || NOTES.iter().any(is_named)
}

pub fn is_note(block: &Block) -> bool {
    block.kind == Kind::Prose && starts_note(block.source)
}

/// Whether a choice's line only holds the place for the code or picture below it.
pub fn is_placeholder(text: &str) -> bool {
    ["", "&shy;", "&nbsp;", "\u{ad}", "<br>", "<br/>", "<br />", ".", ":"].contains(&text.trim())
}

fn is_sentence(block: &Block) -> bool {
    block.kind == Kind::Prose
        && !is_note(block)
        && !["![", "- ", "* ", "</"].iter().any(|start| block.text().starts_with(start))
}

pub fn asks(block: &Block) -> bool {
    block.text().trim_end_matches(['*', '_']).ends_with(['?', '？'])
}

/// Whether a block is the list item within which a task stands.
fn holds(block: &Block, task: &Block) -> bool {
    block.kind == Kind::Prose && block.indent() < task.indent()
}

/// Where among the blocks since the last choice another question starts, if `task` is the first choice of one.
pub fn next_question(blocks: &[Block], task: &Block) -> Option<usize> {
    let is_task = |block: &Block| block.kind == Kind::Task;
    let last = blocks.iter().rposition(is_task)?;
    let (earlier, [choice, since @ ..]) = blocks.split_at(last) else { return None };
    let is_outside = |block: &Block| block.indent() <= choice.indent();
    let rule = since.iter().rposition(|block| block.kind == Kind::Rule).map(|at| at + 1).filter(|&at| at < since.len());
    let item = since.iter().position(|block| holds(block, task) && !is_note(block));
    let is_headed = earlier.first().is_some_and(Block::is_numbered);
    let is_wrapped = is_headed && since.first().is_some_and(|next| choice.adjoins(next) && !asks(next));
    let own = usize::from(is_wrapped || choice.task().is_some_and(|task| is_placeholder(task.text)));
    let sentence = since.iter().skip(own).position(|block| is_outside(block) && is_sentence(block)).map(|at| at + own);
    // Where the choice before has such text as well, it is how this question lays out its choices.
    let is_layout = || {
        let before = earlier.iter().rposition(is_task);
        before.is_none_or(|at| earlier[at..].iter().any(|block| is_outside(block) && is_sentence(block)))
    };
    let start = rule.or(item).or_else(|| sentence.filter(|&at| since[at..].iter().any(asks) || !is_layout()))?;
    Some(last + 1 + start)
}

/// How many of a question's first blocks are a section's heading and introduction, and not its own text.
pub fn start(blocks: &[Block], is_section: bool) -> usize {
    let first_task = blocks.iter().position(|block| block.kind == Kind::Task).unwrap_or_default();
    let (before @ [first, ..], [task, ..]) = blocks.split_at(first_task) else { return 0 };
    let is_heading = matches!(first.kind, Kind::Heading(_));
    if first.is_numbered() || is_heading && asks(first) {
        return 0;
    }
    let is_item = |block: &Block| {
        let number = after_number(block.text().trim_start_matches('*'));
        block.kind == Kind::Prose
            && number.is_some()
            && (holds(block, task) || asks(block) && !block.source.contains('\n'))
    };
    if let Some(item) = before.iter().position(is_item) {
        return item;
    }
    if is_heading && !(is_section && before.iter().any(is_sentence)) {
        return 0;
    }
    let last_sentence = before.iter().rposition(is_sentence).unwrap_or_default();
    let rule = before[..last_sentence].iter().rposition(|block| block.kind == Kind::Rule);
    rule.map_or(usize::from(is_heading), |at| at + 1)
}
