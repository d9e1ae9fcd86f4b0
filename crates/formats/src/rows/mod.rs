//! The one reader of questions that come as named values: a sheet's rows, a JSON bank's objects, and the records of
//! Blackboard, Brightspace and Quizlet. Each format turns its file into [`Entry`] values, and this does the rest.

mod convention;
pub mod criteria;
mod entry;
pub mod header;
mod key;
mod list;
mod losses;
pub mod names;
mod order;
pub mod quantity;
mod question;
pub mod settings;

pub use convention::Convention;
pub use entry::{Columns, Entry, Markup};
pub use key::{Hints, Key, Slots, Way, letters_of};
pub use list::resembles_list;
pub use order::in_neutral_order;
pub use question::add;

use quizhall_core::t;

use self::names::Role;
use crate::{Bank, Keys, MAX_QUESTIONS, Refusal};

/// All of a file's entries at once, since together they show how its keys count.
pub fn read<'a>(
    entries: impl IntoIterator<Item = Entry<'a>>,
    said: Option<Keys>,
    bank: &mut Bank,
) -> Result<(), Refusal> {
    let mut entries: Vec<Entry> = entries.into_iter().take(MAX_QUESTIONS + 1).map(Entry::finished).collect();
    doubt_lone_keys(entries.iter_mut());
    let convention = Convention::of(entries.iter().filter_map(|entry| entry.key.as_ref()), said)?;
    bank.keys = convention.counted();
    if let Some(entry) = entries.iter().find(|entry| entry.is_split_at_commas) {
        let reason =
            t!("The choices were split at commas, here and below. If one holds a comma, part them with | instead.");
        bank.warn(entry.at.clone(), reason);
    }
    Ok(entries.iter().try_for_each(|entry| add(entry, &convention, bank))?)
}

/// A 4 or a B among other answers is one too. Only where all the keys point at choices may those have gone unread.
pub fn doubt_lone_keys<'e, 'a: 'e>(entries: impl Iterator<Item = &'e mut Entry<'a>>) {
    let mut lone: Vec<&mut Entry> = entries.filter(|entry| !entry.has(Role::Choice) && entry.has(Role::Key)).collect();
    let count = |is: fn(&str) -> bool| lone.iter().filter(|entry| entry.text(Role::Key).is_some_and(is)).count();
    let are_letters = lone.len() > 2 && count(key::is_letters) * 5 >= lone.len() * 4;
    let are_pointers = count(key::is_pointer) == lone.len();
    lone.iter_mut()
        .for_each(|entry| entry.may_have_unread_choices = are_letters || are_pointers && entry.may_have_unread_choices);
}
