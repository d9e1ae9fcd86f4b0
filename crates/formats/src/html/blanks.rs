use quizhall_core::question::cloze::marker;

/// The text of a cloze, from the pieces between its blanks. TeX such as `\frac{{1}}{{2}}` would pass for markers, so it
/// gets a space that TeX ignores.
pub fn with_markers(pieces: &[impl AsRef<str>]) -> String {
    let is_marker = |after_braces: &str| {
        let number = after_braces.split_once("}}").and_then(|(number, _)| number.parse::<usize>().ok());
        number.is_some_and(|number| (1..=pieces.len()).contains(&number))
    };
    let mut text = String::new();
    for (position, piece) in pieces.iter().enumerate() {
        text.extend(position.checked_sub(1).map(marker));
        let mut follows_braces = false;
        let mut previous = "";
        for part in piece.as_ref().split_inclusive('{') {
            if follows_braces && is_marker(part) {
                text.push(' ');
            }
            text.push_str(part);
            follows_braces = part == "{" && !previous.is_empty();
            previous = part;
        }
    }
    text
}
