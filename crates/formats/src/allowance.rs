//! A few bytes of a file can stand for many in memory, as when one list of choices serves a hundred blanks.

use quizhall_core::question::cloze::Blank;
use quizhall_core::question::{Config, Content};
use quizhall_core::t;

use crate::{Item, MAX_UNPACKED_BYTES, Unreadable};

/// About what a tag, and a blank or one of its answers, takes beside its text.
const TAG_BYTES: usize = 64;
const PART_BYTES: usize = 160;
/// Enough for a few thousand usual questions with variables.
const MAX_STEPS: usize = 500_000_000;

/// How much a file has grown to, which is held to the limit of a zip.
#[derive(Default)]
pub struct Allowance {
    spent: usize,
}

impl Allowance {
    pub fn spend(&mut self, bytes: usize) -> Result<(), Unreadable> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES >> 20;
            return Err(Unreadable(t!("The file's questions come to more than the limit of {limit} MiB.", limit)));
        }
        Ok(())
    }

    /// Counts the parts of a question that a file can repeat cheaply.
    pub fn spend_on(&mut self, item: &Item) -> Result<(), Unreadable> {
        let size = |blank: &Blank| {
            let texts: usize = blank.choices.iter().map(|choice| choice.text.len()).sum();
            texts + PART_BYTES * (1 + blank.answers.len() + blank.choices.len())
        };
        if let Config::Cloze(cloze) = &item.content.config {
            self.spend(cloze.blanks.iter().map(size).sum())?;
        }
        let answers = item.content.config.answers().into_iter().flatten();
        self.spend(answers.map(|answer| answer.feedback.as_ref().map_or(0, String::len)).sum())?;
        self.spend(item.content.variation.datasets.iter().map(|dataset| PART_BYTES * dataset.len()).sum())?;
        self.spend(item.tags.iter().map(|tag| TAG_BYTES + tag.len()).sum())
    }
}

/// Each question with variables is tried in up to a thousand draws, which a few bytes can ask for.
pub fn spend_on_draws(spent: &mut usize, content: &Content) -> Result<(), Unreadable> {
    *spent = spent.saturating_add(content.steps_to_validate());
    if *spent > MAX_STEPS {
        return Err(Unreadable(t!(
            "The file's variables take too long to try: the limit is {max} million steps. Split the file.",
            max = MAX_STEPS / 1_000_000
        )));
    }
    Ok(())
}
