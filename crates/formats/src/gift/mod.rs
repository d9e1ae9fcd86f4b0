//! Moodle's GIFT. Whatever Moodle reads as its author meant it is read the same here.

mod answers;
mod comments;
mod numbers;
mod question;
mod split;
mod syntax;
mod text;
mod write;
mod write_answers;

use quizhall_core::t;
use split::blocks;
use syntax::Group;
use text::Markup;
pub use write::write;

use crate::lines::{at, with_lf};
use crate::{Bank, Format, Unreadable};

/// Passages to read may stand between the questions, but a program or a page with a few braces is not GIFT.
pub fn recognises(sample: &str) -> bool {
    if ["<?xml", "<quiz", "<!"].iter().any(|start| sample.trim_start().starts_with(start)) {
        return false;
    }
    let (mut all, mut ours) = (0, 0);
    for block in blocks(&with_lf(sample)) {
        let text = block.text();
        let (name, body) = syntax::split_name(&text);
        let is_marked = name.is_some() || syntax::category(body).is_some() || Markup::Moodle.of(body).1 != body;
        // A sheet's cell may hold one of Moodle's blanks, but then more rows follow it.
        let ends_block = |group: Group| group.is_answers && !body[group.range.end..].contains('\n');
        all += 1;
        ours += usize::from(is_marked || syntax::groups(body).flatten().last().is_some_and(ends_block));
    }
    ours > 0 && ours * 4 >= all
}

pub fn read(text: &str) -> Result<Bank, Unreadable> {
    let mut bank = Bank::new(Format::Gift);
    let (mut category, mut first_id) = (None, None);
    for block in blocks(&with_lf(text)) {
        let (place, text) = (at(block.line), block.text());
        if let Some(path) = syntax::category(&text) {
            category = comments::read_category(path).unwrap_or_else(|invalid| {
                bank.warn(place, t!("The questions from here on have no category. {reason}", reason = invalid.message));
                None
            });
            continue;
        }
        if block.comments().any(|comment| comment.contains("[id:")) {
            first_id.get_or_insert(block.line);
        }
        let read = question::read(&text, &mut bank, &place).map(|mut item| {
            item.category = category.clone();
            match comments::read_tags(block.comments()) {
                Ok(tags) => item.tags = tags,
                Err(invalid) => {
                    bank.warn(place.clone(), t!("Its tags were left out. {reason}", reason = invalid.message))
                }
            }
            item
        });
        bank.add(place, read)?;
    }
    if let Some(line) = first_id {
        bank.warn(at(line), t!("The questions' ID numbers were left out."));
    }
    Ok(bank)
}
