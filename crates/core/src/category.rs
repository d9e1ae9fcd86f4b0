use serde::{Deserialize, Serialize};

use crate::Invalid;
use crate::text::check_required;

/// What stands between a category and its child. The spaces keep "CI/CD" one category.
pub const SEPARATOR: &str = " / ";

/// Short enough for a PostgreSQL index entry, whatever the script.
const MAX_PATH_CHARS: usize = 500;

/// A place in a pool's tree of categories, as `Networking / DNS`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CategoryPath(String);

impl CategoryPath {
    /// Blank text names no category.
    pub fn parse(text: &str) -> Result<Option<Self>, Invalid> {
        if text.trim().is_empty() {
            return Ok(None);
        }
        check_required("category", "The category", text, MAX_PATH_CHARS)?;
        Ok(Some(Self(text.to_owned())))
    }

    /// The paths from the top of the tree down to this one.
    pub fn lineage(&self) -> impl Iterator<Item = &str> {
        let ancestors = self.0.match_indices(SEPARATOR).map(|(end, _)| &self.0[..end]);
        ancestors.filter(|path| !path.trim().is_empty()).chain([self.as_str()])
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_spaced_slash_nests() {
        let path = CategoryPath::parse("Ops / CI/CD / Caching").unwrap().unwrap();
        assert_eq!(path.lineage().collect::<Vec<_>>(), ["Ops", "Ops / CI/CD", "Ops / CI/CD / Caching"]);
    }
}
