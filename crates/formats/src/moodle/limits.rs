//! What Moodle refuses to store. It does not pass over such a question: it stops the import of the whole file.

use quizhall_core::question::accepted::Accepted;
use quizhall_core::t;

use super::scoring::nearest_allowed;

/// The sizes of its columns.
pub const MAX_CATEGORY_CHARS: usize = 255;
const MAX_TARGET_CHARS: usize = 255;
const MAX_UNIT_CHARS: usize = 50;

/// Where Moodle strips tags, it drops all from a `<` without a space after it.
pub fn has_tag_start(text: &str) -> bool {
    text.split('<').skip(1).any(|after| !after.starts_with(' '))
}

pub fn check_target(written: &str) -> Result<(), &'static str> {
    match written.chars().nth(MAX_TARGET_CHARS) {
        Some(_) => Err(t!("One of its targets is longer than Moodle's limit of 255 characters.")),
        None => Ok(()),
    }
}

pub fn check_unit(unit: &str) -> Result<(), &'static str> {
    match unit.chars().nth(MAX_UNIT_CHARS) {
        Some(_) => Err(t!("Its unit is longer than Moodle's limit of 50 characters.")),
        None => Ok(()),
    }
}

pub fn check_full_marks<'a>(mut answers: impl Iterator<Item = &'a Accepted>) -> Result<(), &'static str> {
    match answers.any(|answer| nearest_allowed(answer.credit.unwrap_or(1.0)) == 1.0) {
        true => Ok(()),
        false => Err(t!("Moodle needs an answer that earns full marks.")),
    }
}
