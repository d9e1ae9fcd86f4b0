//! Which choices are right. A key may be written out, listed at the end, marked on its choice, or shown by emphasis.
//! What is written out goes through the file's [`Convention`], as a sheet's keys do.

mod letters;
mod marks;
mod written;

pub use letters::starts_with_letters;
pub use marks::{Telling, setting_apart};
pub use written::Written;

use quizhall_core::t;

use super::choice::{Marks, SURE};
use crate::rows::{Convention, Slots, letters_of};

/// The right choices, if all that gives a key agrees. Emphasis counts only where nothing else gives one.
pub fn decide(
    written: &[Written],
    marks: &[Marks],
    telling: Telling,
    convention: &Convention,
) -> Result<Slots, String> {
    let mut keys = Vec::from_iter(Some(marks::marked_by(marks, SURE)).filter(|ticked| !ticked.is_empty()));
    // Beside a key, "Answer: it is because…" only explains it.
    let main = keys.is_empty().then(|| written.iter().position(Written::names_choices).unwrap_or_default());
    for (_, one) in written.iter().enumerate().filter(|&(position, one)| main == Some(position) || one.is_letters()) {
        keys.push(convention.resolve(one.key.as_ref().map_err(String::clone)?)?);
    }
    if keys.is_empty() {
        keys.extend(telling.keys(marks));
    }
    let key = keys
        .first()
        .ok_or(t!("No choice is marked as right, and its choices are not followed by a line such as 'Answer: B'."))?;
    match keys.iter().find(|other| *other != key) {
        Some(other) => Err(t!(
            "It gives its key twice: as {one}, and as {other}.",
            one = letters_of(key),
            other = letters_of(other)
        )),
        None => Ok(key.clone()),
    }
}
