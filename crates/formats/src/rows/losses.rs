//! What a row holds that its question does not.

use quizhall_core::question::Config;
use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::entry::Entry;
use super::names::Role;

pub fn of(entry: &Entry, config: &Config) -> Vec<String> {
    let is_used = |role, slot| match (role, config) {
        (Role::Choice, Config::Open(_)) => false,
        (Role::Key, Config::Open(_)) => !entry.has(Role::Reference),
        (Role::Distractor, Config::Mcq(_)) => !entry.has(Role::Choice),
        (Role::Feedback | Role::Weight, Config::Short(_)) if !entry.has(Role::Choice) => slot == 0,
        (Role::Feedback | Role::Weight, Config::Mcq(_) | Config::Short(_)) => entry.at(Role::Choice, slot).is_some(),
        (Role::Choice | Role::Key, _) | (Role::Target, Config::Match(_)) => true,
        (Role::Reference | Role::Rubric | Role::Criteria, Config::Open(_)) => true,
        _ => false,
    };
    let by_type = [
        Role::Choice,
        Role::Choices,
        Role::Key,
        Role::Distractor,
        Role::Distractors,
        Role::Feedback,
        Role::Weight,
        Role::Target,
        Role::Reference,
        Role::Rubric,
        Role::Criteria,
    ];
    let unused = by_type.into_iter().filter_map(|role| entry.all(role).find(|&(slot, _)| !is_used(role, slot)));
    let unused =
        unused.map(|(_, text)| t!("'{text}' has no place in such a question, and was left out.", text = excerpt(text)));
    let picture =
        entry.text(Role::Image).map(|image| t!("Its picture ({image}) was left out.", image = excerpt(image)));
    unused.chain(picture).chain(entry.warnings.iter().cloned()).collect()
}
