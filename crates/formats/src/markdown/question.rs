//! The blocks of one question, sorted into its text, its choices and its explanation.

use quizhall_core::question::Config;
use quizhall_core::question::mcq::{Choice, Mcq};

use super::MAX_BLOCKS;
use super::blocks::{Block, Kind, after_heading_label, after_label, after_number, fence, indent_of};
use super::stems::{asks, is_note, is_part_name, is_placeholder};
use super::text::{dedented, joined, shown};
use crate::bank::about;
use crate::html::{self, escape_line_start};
use crate::{Bank, Item};

#[derive(Default)]
pub struct Draft<'a> {
    pub blocks: Vec<Block<'a>>,
    pub has_choices: bool,
    pub is_too_long: bool,
    /// Whether it stands under a heading that is another question.
    pub lacks_heading: bool,
}

impl Draft<'_> {
    /// Whether what looks like a question's start, as `Q3: 120 units` does, is only more of this one's text.
    pub fn goes_on_with(&self, block: &Block) -> bool {
        let Some(first) = self.blocks.first().filter(|_| !self.has_choices) else { return false };
        match block.level() {
            Some(_) => first.is_numbered() && !block.is_numbered(),
            None => first.level().is_some() && (first.is_numbered() || asks(first)) && !asks(block),
        }
    }

    pub fn read(&self, bank: &mut Bank, at: &str) -> Result<Item, String> {
        let blocks: Vec<Block> = self.blocks.iter().filter(|block| !is_furniture(block)).copied().collect();
        let (stem, rest) =
            blocks.split_at(blocks.iter().position(|block| block.kind == Kind::Task).unwrap_or(blocks.len()));
        let prompt = prompt(stem);
        if let Some(fault) = self.fault() {
            return Err(about(&prompt, fault));
        }
        let mut choices: Vec<&[Block]> = rest.chunk_by(|_, next| next.kind != Kind::Task).collect();
        let last = choices.pop().unwrap_or_default();
        let (last, notes) = last.split_at(own_blocks(last, &choices).min(last.len()));
        choices.push(last);
        let choices: Vec<Choice> = choices.into_iter().filter_map(choice).collect();
        let explanation =
            Some(joined("", notes, notes.first().map_or(0, Block::indent))).filter(|text| !text.is_empty());
        html::question(bank, at, |texts| {
            if blocks.iter().any(may_hide_questions) {
                texts.warn(
                    "Its code holds a task list. If that is another question, close the code with ``` before it.",
                );
            }
            let mut show = |text: &String| shown(texts, text);
            let choices = (choices.iter())
                .map(|it| Choice { text: show(&it.text), feedback: it.feedback.as_ref().map(&mut show), ..*it })
                .collect();
            let mcq = Mcq { prompt: show(&prompt), choices, ..Mcq::default() };
            let explanation = explanation.as_ref().map(show).filter(|text| !text.trim().is_empty());
            let mut item = Item::new(Config::Mcq(mcq), texts.format());
            item.content.explanation = explanation;
            Ok(item)
        })
    }

    /// Where a second compact list starts that has a tick of its own, as when a question's text was lost.
    fn second_list(&self) -> Option<usize> {
        let is_ticked = |block: &Block| block.task().is_some_and(|task| task.is_ticked == Some(true));
        let lists = self.blocks.chunk_by(|one, next| [one.kind, next.kind] == [Kind::Task; 2] && one.adjoins(next));
        let second = lists.filter(|list| list.len() > 2 && list.iter().any(is_ticked)).nth(1)?;
        second.first().map(|block| block.line)
    }

    fn fault(&self) -> Option<String> {
        let line_of = |is_faulty: fn(&Block) -> bool| self.blocks.iter().find(|it| is_faulty(it)).map(|it| it.line);
        if self.is_too_long {
            Some(format!("It has more paragraphs and choices than the limit of {MAX_BLOCKS}."))
        } else if let Some(line) = line_of(|block| block.kind == Kind::Code { is_closed: false }) {
            Some(format!(
                "The code that starts on line {line} is never closed, so all that follows it was taken for code."
            ))
        } else if let Some(line) = line_of(|block| block.task().is_some_and(|task| task.is_ticked.is_none())) {
            Some(format!("The box on line {line} must be [ ] or [x]."))
        } else if let Some(line) = self.second_list() {
            Some(format!(
                "Another list of choices starts on line {line}. Give it a question, or remove the blank line."
            ))
        } else if !self.has_choices {
            Some("It has no choices. Each needs a line that starts with '- [ ]' or '- [x]'.".to_owned())
        } else {
            let reason = "It stands under another question's heading. If it is a question, give it its own heading.";
            self.lacks_heading.then(|| reason.to_owned())
        }
    }
}

/// Rules, headings such as "Options", and links such as "Back to top".
fn is_furniture(block: &Block) -> bool {
    let text = block.text().trim_matches(['*', '_']);
    let is_page_link =
        text.starts_with('[') && text.ends_with(')') && text.contains("](#") && text.matches("](").count() == 1;
    block.kind == Kind::Rule
        || block.kind == Kind::Prose
            && (is_page_link || text.starts_with('#') && is_part_name(text.trim_start_matches('#')))
}

fn may_hide_questions(block: &Block) -> bool {
    matches!(block.kind, Kind::Code { .. }) && block.source.contains("\n- [x]") && block.source.contains("\n- [ ]")
}

/// Without its number, which says nothing once the questions are shuffled.
fn prompt(stem: &[Block]) -> String {
    let [first, rest @ ..] = stem else { return String::new() };
    if matches!(first.kind, Kind::Code { .. }) {
        return joined("", stem, 0);
    }
    let text = first.text();
    let bare = text.trim_start_matches('*');
    let item = after_number(bare).filter(|_| after_number(text.lines().nth(1).unwrap_or_default()).is_none());
    let label = if first.level().is_some() { after_heading_label(text) } else { after_label(text) };
    let start = match label.or(item) {
        Some(start) if bare.len() < text.len() && start.matches("**").count() % 2 == 1 => format!("**{}", start.trim()),
        start => start.or_else(|| text.strip_prefix("- ")).unwrap_or(text).trim().to_owned(),
    };
    let start = if matches!(first.kind, Kind::Heading(_)) { escape_line_start(&start) } else { start };
    joined(&start, rest, if first.kind == Kind::Prose && item.is_some() { 4 } else { 0 })
}

/// How many of the blocks from the last choice on are that choice's. The others explain the question.
fn own_blocks(last: &[Block], earlier: &[&[Block]]) -> usize {
    let [task, after @ ..] = last else { return 0 };
    let text = task.task().map_or("", |task| task.text.trim());
    let is_outside = |block: &&Block| block.indent() <= task.indent();
    // A quotation is the choice's feedback if others have one too, or it stands under the right one.
    let has_feedback =
        earlier.iter().copied().flatten().any(is_quotation) || task.task().is_some_and(|it| it.is_ticked == Some(true));
    let has_bodies = earlier.iter().any(|blocks| blocks.len() > 1) || is_placeholder(text);
    let is_own = |block: &&Block| match block.kind {
        _ if is_quotation(block) => has_feedback,
        Kind::Prose => !is_note(block) && (has_bodies || !block.text().starts_with("- ")),
        _ => true,
    };
    let inside = after.iter().take_while(|block| !is_outside(block)).take_while(is_own).count();
    let outside = || earlier.iter().map(|blocks| blocks.iter().skip(1).filter(is_outside).count());
    let is_exhibit = |block: &Block| matches!(block.kind, Kind::Code { .. }) || block.text().starts_with("![");
    let follows_at_once = |block: &Block| task.adjoins(block) && !is_note(block) && !block.text().starts_with("- ");
    let needs_next = inside == 0
        && after.first().is_some_and(|next| {
            let is_label = text.ends_with(':') || text.chars().count() == 1 && outside().any(|count| count > 0);
            is_placeholder(text) || is_label && is_exhibit(next) || follows_at_once(next)
        });
    let like_the_others =
        after[inside..].iter().take(outside().min().unwrap_or_default()).take_while(|it| !is_note(it));
    1 + inside + like_the_others.count().max(usize::from(needs_next))
}

fn is_quotation(block: &Block) -> bool {
    block.kind == Kind::Prose && block.text().starts_with('>')
}

/// A quotation under a choice is its feedback.
fn choice(blocks: &[Block]) -> Option<Choice> {
    let (first, rest) = blocks.split_first()?;
    let task = first.task()?;
    let (line, more) = task.text.split_once('\n').unwrap_or((task.text, ""));
    let indent = indent_of(more);
    let (feedback, body): (Vec<&Block>, Vec<&Block>) = rest.iter().partition(|block| is_quotation(block));
    let line = match line.trim() {
        line if is_placeholder(line) && !(more.is_empty() && body.is_empty()) => String::new(),
        line if fence(line).is_some() => line.to_owned(),
        // After its box this was text, and it must not become a list or a heading for standing alone.
        line if line == "*" || line.starts_with("* ") => format!("\\{line}"),
        line => escape_line_start(line),
    };
    let indent = if fence(&line).is_some() { indent.min(first.indent() + 2) } else { indent };
    let text = joined(&format!("{line}\n{}", dedented(more, indent)), body, first.indent() + 6);
    let quoted = feedback.iter().flat_map(|block| block.source.lines());
    let feedback = quoted.map(|line| line.trim().trim_start_matches('>').trim()).collect::<Vec<_>>().join("\n");
    Some(Choice {
        feedback: Some(feedback).filter(|text| !text.trim().is_empty()),
        ..Choice::new(text, task.is_ticked?)
    })
}
