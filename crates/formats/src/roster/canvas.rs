//! Canvas's gradebook export, which has logins in place of addresses, and rows that are nobody.

use quizhall_core::t;
use quizhall_core::text::words_in;

/// The folded title of the column by which such a file is known.
pub const LOGIN: &[&str] = &["sisloginid"];
/// Canvas makes up its test student's login as a SHA-1 hash.
const HASH_CHARS: usize = 40;
const MAX_ANDS: usize = 10;

pub fn no_addresses() -> &'static str {
    t!("This is a Canvas gradebook whose logins are not email addresses. \
    Add a column 'Email' with each student's address, and import it again.")
}

/// For a row without an address. That of the points possible has no id.
/// Like the test student's name, its words depend on the teacher's language.
pub fn is_nobody(id: Option<&str>, login: &str, name: &str) -> bool {
    let is_hash = login.len() == HASH_CHARS && login.chars().all(|digit| digit.is_ascii_hexdigit());
    let mut words = words_in(name);
    words.sort();
    let is_placeholder = words == ["student", "test"] || words == ["points", "possible"];
    is_hash || is_placeholder || id == Some("") && login.is_empty()
}

/// Canvas lists a student's sections as a sentence: `A and B`, or `A, B, and C`. One may also be called `Arts and Crafts`,
/// so two are told apart only if the file has one of them alone.
pub fn sections(cell: &str, stands_alone: impl Fn(&str) -> bool) -> Vec<&str> {
    if let Some((earlier, last)) = cell.rsplit_once(", and ") {
        return earlier.split(", ").chain([last]).collect();
    }
    let mut pairs = cell.match_indices(" and ").map(|(at, and)| [&cell[..at], &cell[at + and.len()..]]).take(MAX_ANDS);
    pairs.find(|pair| pair.iter().any(|section| stands_alone(section))).map_or_else(|| vec![cell], Vec::from)
}
