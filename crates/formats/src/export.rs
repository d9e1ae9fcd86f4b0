//! What every writer takes and gives.

use std::collections::BTreeMap;

use quizhall_core::image::{Image, ImageId};

use crate::bank::about;
use crate::{Item, Problem};

#[derive(Debug, Default)]
pub struct Export {
    pub title: String,
    /// Each is valid.
    pub items: Vec<Item>,
    pub images: BTreeMap<ImageId, Image>,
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
#[error("The file could not be written: {0}")]
pub struct Unwritable(pub String);

impl Unwritable {
    pub(crate) fn because(cause: impl std::fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl Problem {
    /// About the item at `position` of an export, from 0.
    pub(crate) fn of_item(position: usize, item: &Item, reason: impl std::fmt::Display) -> Self {
        Self { at: format!("question {}", position + 1), reason: about(item.content.config.rules().prompt(), reason) }
    }
}
