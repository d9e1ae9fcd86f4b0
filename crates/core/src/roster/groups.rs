//! Groups of students. A group is only its name, and exists while a student has it.

use std::collections::HashMap;

use crate::text::{Subject, canonical, check_required, comparable, excerpt, fold};
use crate::{Invalid, t};

pub const MAX_GROUPS: usize = 2000;
pub const MAX_OWN_GROUPS: usize = 20;
const MAX_GROUP_CHARS: usize = 100;
const SEPARATORS: [char; 4] = [',', ';', '，', '；'];

/// Two names are one group's if this is the same.
pub fn group_key(name: &str) -> String {
    comparable(name)
}

/// The names in a cell such as `Lab A, Monday`.
pub fn split_groups(cell: &str) -> impl Iterator<Item = &str> {
    cell.lines().flat_map(|line| line.split(SEPARATORS)).map(str::trim).filter(|name| !name.is_empty())
}

pub fn checked_group(field: &str, name: &str) -> Result<String, Invalid> {
    let name = canonical(&name.split_whitespace().collect::<Vec<_>>().join(" "));
    check_required(field, Subject::GroupName, &name, MAX_GROUP_CHARS)?;
    if name.contains(SEPARATORS) {
        let message =
            t!("The group '{name}' has a comma or a semicolon, which would make it two.", name = excerpt(&name));
        return Err(Invalid::new(field, message));
    }
    Ok(name)
}

/// One student's groups, each once, in the order of their names.
pub fn checked_groups(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<String>, Invalid> {
    let mut groups: Vec<String> = Vec::new();
    for name in names {
        let name = checked_group("groups", name.as_ref())?;
        let key = group_key(&name);
        if !groups.iter().any(|known| group_key(known) == key) {
            groups.push(name);
        }
        if groups.len() > MAX_OWN_GROUPS {
            return Err(Invalid::new("groups", t!("A student can be in at most {max} groups.", max = MAX_OWN_GROUPS)));
        }
    }
    groups.sort_by_cached_key(|name| (fold(name), group_key(name)));
    Ok(groups)
}

/// A classroom's groups, each as it was first spelled.
#[derive(Debug, Default)]
pub struct GroupNames(HashMap<String, String>);

impl GroupNames {
    /// A name that is new becomes its group's spelling.
    pub fn spelling(&mut self, name: &str) -> String {
        self.0.entry(group_key(name)).or_insert_with(|| name.to_owned()).clone()
    }
}

impl FromIterator<String> for GroupNames {
    fn from_iter<Names: IntoIterator<Item = String>>(names: Names) -> Self {
        Self(names.into_iter().map(|name| (group_key(&name), name)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_has_one_spelling_whatever_its_case_and_spaces() {
        let groups = checked_groups(split_groups("lab  B; Übung\nLAB b,, ÜBUNG, Ubung")).unwrap();
        assert_eq!(groups, ["lab B", "Ubung", "Übung"]);
        let mut names: GroupNames = groups.into_iter().collect();
        assert_eq!(["Lab b", "New", "NEW"].map(|name| names.spelling(name)), ["lab B", "New", "New"]);
    }

    #[test]
    fn names_that_could_not_be_written_in_one_cell_are_refused() {
        for name in [" ", "a, b", &"a".repeat(101)] {
            assert!(checked_groups([name]).is_err(), "{name}");
        }
        assert!(checked_groups((0..21).map(|number| number.to_string())).is_err());
    }
}
