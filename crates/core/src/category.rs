use serde::{Deserialize, Serialize};

use crate::text::{Subject, check_required};
use crate::{Invalid, t};

/// What stands between a category and its child. The spaces keep "CI/CD" one category.
pub const SEPARATOR: &str = " / ";

/// Short enough for a PostgreSQL index entry, whatever the script.
const MAX_PATH_CHARS: usize = 500;
const MAX_DEPTH: usize = 16;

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
        check_required("category", Subject::Category, text, MAX_PATH_CHARS)?;
        if text.matches(SEPARATOR).count() >= MAX_DEPTH {
            return Err(Invalid::new("category", t!("Categories nest at most {max} deep.", max = MAX_DEPTH)));
        }
        Ok(Some(Self(text.to_owned())))
    }

    /// The path through these names, from the top down. Blank ones are passed over.
    pub fn of_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Option<Self>, Invalid> {
        // Half a separator at either end would make a whole one with the joint.
        let names = names.into_iter().map(|name| name.trim().trim_start_matches("/ ").trim_end_matches(" /").trim());
        let names = names.filter(|name| !name.is_empty());
        Self::parse(&names.map(|name| name.replace(SEPARATOR, "/")).collect::<Vec<_>>().join(SEPARATOR))
    }

    /// The path of a category with this name in `parent`, or at the top.
    pub fn below(parent: Option<&Self>, name: &str) -> Result<Self, Invalid> {
        let no_name = || Invalid::new("name", t!("The category's name is empty."));
        let own = Self::of_names([name])?.ok_or_else(no_name)?;
        let Some(parent) = parent else { return Ok(own) };
        Self::parse(&format!("{}{SEPARATOR}{}", parent.0, own.0))?.ok_or_else(no_name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.split(SEPARATOR)
    }

    pub fn parent(&self) -> Option<Self> {
        let mut lineage: Vec<&str> = self.lineage().collect();
        lineage.pop();
        lineage.pop().map(|path| Self(path.to_owned()))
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
        assert_eq!(CategoryPath::of_names(["X /", "/ Y"]).unwrap().unwrap().as_str(), "X / Y");
    }
}
