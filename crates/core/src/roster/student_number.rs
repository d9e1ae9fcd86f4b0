use crate::text::{Subject, canonical, check_optional, excerpt};
use crate::{Invalid, t};

const FIELD: &str = "studentNumber";
const MAX_CHARS: usize = 64;

/// A blank one is none. An LMS must get it unchanged, so it may hold nothing that a spreadsheet would run.
pub fn checked_student_number(text: &str) -> Result<Option<String>, Invalid> {
    let number = canonical(text);
    check_optional(FIELD, Subject::StudentNumber, Some(&number), MAX_CHARS)?;
    let is_foreign = |character: char| character.is_control() || ";\"\\".contains(character);
    if number.contains(is_foreign) || number.starts_with(|first: char| !first.is_alphanumeric() && first != '#') {
        let message = t!(
            "'{number}' is not a student number. It must start with a letter or a digit, and hold no semicolon, quote or \
             backslash.",
            number = excerpt(&number)
        );
        return Err(Invalid::new(FIELD, message));
    }
    Ok(Some(number).filter(|number| !number.is_empty()))
}
