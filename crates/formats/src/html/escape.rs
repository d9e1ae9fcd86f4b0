//! Text made to show as typed.

use quick_xml::escape::partial_escape;

use crate::lines::with_lf;

/// For the content of an element, not for an attribute.
pub fn escape_html(text: &str) -> String {
    partial_escape(text).into_owned()
}

/// Leaves nothing that a search for a cloze's markers, or a platform's filter for maths or links, could take for its own.
pub fn escape_attribute(text: &str) -> String {
    let escaped = |character: char| match character {
        ' ' | ',' | '.' | '*' | '-' | '?' | '!' => character.to_string(),
        _ if character.is_ascii() && !character.is_ascii_alphanumeric() => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    };
    text.chars().map(escaped).collect()
}

/// Escapes what Markdown reads as markup within a line, and no more, since people will edit the result.
pub fn escape_inline(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    let mut previous = ' ';
    while let Some(character) = characters.next() {
        let next = characters.peek().copied();
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '$' | '~' | '|' => true,
            '_' => !(previous.is_alphanumeric() && next.is_some_and(char::is_alphanumeric)),
            '<' | '&' => next != Some(' '),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([character]));
        previous = character;
    }
    escaped
}

/// Keeps a line from being read as a heading, a quotation, a list item or indented code.
pub fn escape_line_start(line: &str) -> String {
    let unindented = line.trim_start_matches([' ', '\t']);
    if unindented.len() < line.len() {
        return "\u{a0}".repeat(line.len() - unindented.len()) + unindented;
    }
    let rest = line.trim_start_matches(|character: char| character.is_ascii_digit());
    let number = &line[..line.len() - rest.len()];
    let stands_alone = rest.chars().nth(1).is_none_or(char::is_whitespace);
    let is_markup = match rest.chars().next() {
        Some('.' | ')') => !number.is_empty() && stands_alone,
        Some('#' | '>' | '=') => number.is_empty(),
        Some('-' | '+') => number.is_empty() && (stands_alone || rest.starts_with("--")),
        _ => false,
    };
    if is_markup { format!("{number}\\{rest}") } else { line.to_owned() }
}

/// Plain text as the Markdown that looks the same.
pub fn plain_to_markdown(text: &str) -> String {
    let text = with_lf(text);
    let lines: Vec<String> = text.lines().map(|line| escape_line_start(&escape_inline(line.trim_end()))).collect();
    let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join("  \n")).collect::<Vec<_>>().join("\n\n")
}

/// More backticks than any run of them in `code`, and at least `least`.
pub fn fence_for(code: &str, least: usize) -> String {
    let longest = code.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(least.max(longest + 1))
}

pub fn escape_address(address: &str) -> String {
    let escaped = |character: char| match character {
        '\0'..=' ' | '(' | ')' | '<' | '>' | '\\' | '|' => format!("%{:02X}", u32::from(character)),
        _ => character.to_string(),
    };
    address.chars().map(escaped).collect()
}

/// Whether a link to this can be followed from another site, and runs no script.
pub fn is_web_address(address: &str) -> bool {
    let scheme = address.split_once(':').unwrap_or_default().0;
    ["http", "https", "mailto"].iter().any(|known| scheme.eq_ignore_ascii_case(known))
}
