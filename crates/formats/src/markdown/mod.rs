//! Markdown in which each question's choices are a task list, with the right ones ticked.

mod blocks;
mod outline;
mod question;
mod stems;
mod text;

use blocks::{Block, Kind, blocks};
use outline::Outline;
use question::Draft;

use crate::lines::{at, with_lf};
use crate::{Bank, Format, Item, Unreadable};

/// Of one question, so that memory does not follow a file that never ends one.
const MAX_BLOCKS: usize = 10_000;

/// A task list with something ticked, or a list of contents so long that the sample ends within it.
pub fn recognises(sample: &str) -> bool {
    let sample = with_lf(sample);
    let ticks = || blocks(&sample).filter_map(|block| block.task()).map(|task| task.is_ticked);
    let is_contents = sample.starts_with("# ") && sample.lines().rev().nth(1).is_some_and(|line| line.contains("](#"));
    is_contents || ticks().nth(1).is_some() && ticks().any(|is_ticked| is_ticked == Some(true))
}

pub fn read(text: &str) -> Result<Bank, Unreadable> {
    let text = with_lf(text);
    let mut reader = Reader {
        bank: Bank::new(Format::Markdown),
        outline: Outline::of(&text),
        level: None,
        is_under_question: false,
    };
    let mut draft = Draft::default();
    for block in blocks(&text) {
        match block.kind {
            Kind::Heading(_) | Kind::Numbered if !draft.goes_on_with(&block) => {
                reader.finish(std::mem::take(&mut draft), Some(&block))?;
            }
            Kind::Task if !draft.is_too_long => {
                if let Some(start) = stems::next_question(&draft.blocks, &block) {
                    let next = Draft { blocks: draft.blocks.split_off(start), ..Draft::default() };
                    reader.finish(std::mem::replace(&mut draft, next), Some(&block))?;
                }
            }
            _ => {}
        }
        draft.has_choices |= block.kind == Kind::Task;
        draft.is_too_long = draft.blocks.len() >= MAX_BLOCKS;
        draft.blocks.extend((!draft.is_too_long).then_some(block));
    }
    reader.finish(draft, None)?;
    Ok(Bank { title: reader.outline.title, ..reader.bank })
}

struct Reader {
    bank: Bank,
    outline: Outline,
    /// Of the last heading that was a question.
    level: Option<usize>,
    /// Whether that is the last heading of all.
    is_under_question: bool,
}

impl Reader {
    /// `next` is the block that showed the draft to be over.
    fn finish(&mut self, mut draft: Draft, next: Option<&Block>) -> Result<(), Unreadable> {
        let Some(&first) = draft.blocks.first() else { return Ok(()) };
        self.is_under_question &= first.level().is_none();
        draft.lacks_heading = self.is_under_question;
        if !draft.has_choices && !self.is_meant_as_question(&first, next) {
            self.outline.enter(&first);
            return Ok(());
        }
        if draft.has_choices {
            let has_sibling = next.is_some_and(|next| next.kind == Kind::Task);
            let start = stems::start(&draft.blocks, has_sibling || self.outline.is_title(&first));
            draft.blocks.drain(..start).for_each(|block| self.outline.enter(&block));
        }
        let first = draft.blocks.first().copied().unwrap_or(first);
        if let Kind::Heading(level) = first.kind {
            self.outline.leave(level);
            (self.level, self.is_under_question) = (Some(level), draft.has_choices);
        }
        let (place, category) = (at(first.line), self.outline.category());
        let read = draft.read(&mut self.bank, &place).map(|item| Item { category, ..item });
        self.bank.add(place, read)
    }

    /// The prose before the questions may have headings that ask something too.
    fn is_meant_as_question(&self, first: &Block, next: Option<&Block>) -> bool {
        let is_like_the_last = self.level.is_some_and(|level| first.kind == Kind::Heading(level));
        let is_section = next.and_then(Block::level) > first.level();
        first.is_numbered() || is_like_the_last && !is_section
    }
}
