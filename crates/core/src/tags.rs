use std::collections::BTreeSet;

use crate::text::{Subject, check_required};
use crate::{Invalid, t};

pub const MAX_TAGS: usize = 50;
const MAX_TAG_CHARS: usize = 100;

/// A question's tags: trimmed, each once, in order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tags(BTreeSet<String>);

impl Tags {
    /// Blank ones are no tags.
    pub fn parse(tags: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Invalid> {
        let mut kept = BTreeSet::new();
        for tag in tags {
            let tag = tag.as_ref().trim();
            if !tag.is_empty() {
                check_required("tags", Subject::Tag, tag, MAX_TAG_CHARS)?;
                kept.insert(tag.to_owned());
            }
            if kept.len() > MAX_TAGS {
                return Err(Invalid::new("tags", t!("A question has at most {max} tags.", max = MAX_TAGS)));
            }
        }
        Ok(Self(kept))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
