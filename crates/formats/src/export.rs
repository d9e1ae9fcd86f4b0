//! What every writer takes and gives.

use std::collections::BTreeMap;

use quizhall_core::image::{Image, ImageId};
use quizhall_core::t;
use quizhall_core::time::Timestamp;

use crate::bank::about;
use crate::{Item, Problem};

#[derive(Debug, Default)]
pub struct Export {
    pub title: String,
    /// Each is valid.
    pub items: Vec<Item>,
    pub images: BTreeMap<ImageId, Image>,
    pub made: Moment,
}

/// When an export was made. Anki updates a note only from a later one, and counts days on the learner's clock.
#[derive(Debug, Clone, Copy)]
pub struct Moment {
    pub at: Timestamp,
    /// In minutes ahead of UTC.
    pub utc_offset: i16,
}

impl Default for Moment {
    fn default() -> Self {
        Self { at: Timestamp(0), utc_offset: 0 }
    }
}

#[derive(Debug, Default)]
pub struct Written {
    pub bytes: Vec<u8>,
    /// The questions that the format cannot hold.
    pub left_out: Vec<Problem>,
    /// What it cannot carry of the others.
    pub warnings: Vec<Problem>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", t!("The file could not be written: {cause}", cause = self.0))]
pub struct Unwritable(pub String);

impl Unwritable {
    pub(crate) fn because(cause: impl std::fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl Problem {
    /// About the item at `position` of an export, from 0.
    pub(crate) fn of_item(position: usize, item: &Item, reason: impl std::fmt::Display) -> Self {
        Self {
            at: t!("question {number}", number = position + 1),
            reason: about(item.content.config.rules().prompt(), reason),
        }
    }
}
