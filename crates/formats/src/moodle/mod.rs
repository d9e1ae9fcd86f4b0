//! Moodle XML: a `<quiz>` of `<question>` elements, some of which only set the category of those that follow.
//! GIFT is Moodle's too, and has the same category paths, grades and wildcards.

pub mod category;
mod read;
pub mod scoring;
pub mod wildcard;
mod write;

use quizhall_core::question::{Content, View};
use quizhall_core::random::Random;
pub use read::{read, recognises};
pub use write::write;

/// What stands in an image's address for the files that come with its text.
const FILES: &str = "@@PLUGINFILE@@";

/// Whether any choice may stand anywhere. One that names another by its letter may not, nor "none of the above".
fn is_freely_shuffled(content: &Content) -> bool {
    let last_shown =
        |seed, shuffle_choices| match content.view(&content.lay_out(shuffle_choices, &mut Random::new(seed))) {
            View::Mcq(mut view) => view.choices.pop(),
            _ => None,
        };
    let last = last_shown(0, false);
    (0..8).any(|seed| last_shown(seed, true) != last)
}
