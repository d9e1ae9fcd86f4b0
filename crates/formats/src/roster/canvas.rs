//! Canvas's gradebook export, which has logins in place of addresses, and rows that are nobody.

use quizhall_core::text::words_in;

/// The folded title of the column by which such a file is known.
pub const LOGIN: &[&str] = &["sisloginid"];
/// Canvas makes up its test student's login as a SHA-1 hash.
const HASH_CHARS: usize = 40;

pub const NO_ADDRESSES: &str = "This is a Canvas gradebook whose logins are not email addresses. \
    Add a column 'Email' with each student's address, and import it again.";

/// For a row without an address. That of the points possible has no id.
/// Like the test student's name, its words depend on the teacher's language.
pub fn is_nobody(id: Option<&str>, login: &str, name: &str) -> bool {
    let is_hash = login.len() == HASH_CHARS && login.chars().all(|digit| digit.is_ascii_hexdigit());
    let mut words = words_in(name);
    words.sort();
    let is_placeholder = words == ["student", "test"] || words == ["points", "possible"];
    is_hash || is_placeholder || id == Some("") && login.is_empty()
}

/// The given name and the surname in `King, Ada`.
pub fn halves(name: &str) -> Option<[&str; 2]> {
    name.split_once(',')
        .filter(|(_, given)| !given.contains(','))
        .map(|(surname, given)| [given.trim(), surname.trim()])
}
