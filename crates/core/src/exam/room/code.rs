//! The code that a teacher gives out in the room.

use crate::text::{Subject, check_required, fold};
use crate::{Invalid, t};

const MAX_CODE_CHARS: usize = 64;

/// What is left of a code however it is copied from a board: without its case, accents, spaces and hyphens.
fn essence(code: &str) -> String {
    fold(code).chars().filter(|&character| !character.is_whitespace() && character != '-').collect()
}

pub fn check_code(field: &str, code: &str) -> Result<(), Invalid> {
    check_required(field, Subject::AccessCode, code, MAX_CODE_CHARS)?;
    if essence(code).is_empty() || code.trim().chars().any(char::is_control) {
        return Err(Invalid::new(field, t!("Write the access code on one line, with letters or digits in it.")));
    }
    Ok(())
}

pub fn codes_match(code: &str, typed: &str) -> bool {
    typed.chars().count() <= 4 * MAX_CODE_CHARS && essence(code) == essence(typed)
}

/// Digits, because every keyboard has them and none looks like another.
pub fn new_code(random: u64) -> String {
    format!("{:04} {:04}", random / 10_000 % 10_000, random % 10_000)
}
