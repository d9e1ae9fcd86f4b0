//! The letters that authors type before choices.

/// Splits `A. text`, `b) text` or `(C) text` into its capital letter and the rest.
pub fn split(choice: &str) -> Option<(char, &str)> {
    let (letter, rest) = leading_letter(choice.trim_start())?;
    let text = rest.strip_prefix(['.', ')', ':'])?;
    // "a.out" and "C:\Windows" are not labelled, though "A)text" is.
    let is_set_off = rest.starts_with(')') || text.starts_with(char::is_whitespace);
    (is_set_off && !text.trim().is_empty()).then(|| (letter, text.trim_start()))
}

/// Reads `B`, `b`, `B.` or `(B)`.
pub fn lone_letter(text: &str) -> Option<char> {
    let (letter, rest) = leading_letter(text.trim())?;
    matches!(rest, "" | "." | ")").then_some(letter)
}

fn leading_letter(text: &str) -> Option<(char, &str)> {
    let mut characters = text.strip_prefix('(').unwrap_or(text).chars();
    let letter = characters.next().filter(char::is_ascii_alphabetic)?;
    Some((letter.to_ascii_uppercase(), characters.as_str()))
}
