//! What a person can say about a file that the file does not say itself, and why one is refused.

use quizhall_core::words;

use crate::{Encoding, Format, Unreadable};

words! {
    /// What a key such as `2` stands for.
    pub enum Keys {
        FromZero = "from-0",
        FromOne = "from-1",
        Text = "text",
    }
}

/// Whatever is left out is worked out from the file.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reading {
    pub format: Option<Format>,
    pub keys: Option<Keys>,
    pub encoding: Option<Encoding>,
}

impl From<Format> for Reading {
    fn from(format: Format) -> Self {
        Self { format: Some(format), ..Self::default() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    SayKeys,
    SayEncoding,
}

/// Why a file gave no questions, and what would let it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    pub reason: String,
    pub remedy: Option<Remedy>,
}

impl From<Unreadable> for Refusal {
    fn from(Unreadable(reason): Unreadable) -> Self {
        Self { reason, remedy: None }
    }
}
