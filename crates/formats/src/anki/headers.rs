//! The lines above the notes, and a guess at what they leave unsaid.

use quizhall_core::text::{MAX_NAME_CHARS, excerpt_to};

use super::SAMPLE_NOTES;
use super::cloze::has_deletion;
use super::records::{Records, is_comment};

/// In the order in which they are tried.
const SEPARATORS: [(&str, char); 6] =
    [("tab", '\t'), ("semicolon", ';'), ("pipe", '|'), ("comma", ','), ("colon", ':'), ("space", ' ')];
const SIGNS_OF_HTML: [&str; 7] = ["</", "<br", "<img", "&nbsp;", "&lt;", "&gt;", "&amp;"];
/// Every note gets a copy of a header's value.
const MAX_VALUE_BYTES: usize = 2000;

/// What a column may hold in place of a field. A header may also give one value for the whole file.
#[derive(Default)]
pub struct Property<'a> {
    /// From 0.
    pub column: Option<usize>,
    pub for_all: &'a str,
}

#[derive(Default)]
pub struct Headers<'a> {
    /// Whether there is one that only Anki writes.
    pub are_certain: bool,
    pub separator: char,
    pub is_html: bool,
    pub column_names: Vec<String>,
    pub deck: Property<'a>,
    pub note_type: Property<'a>,
    pub tags: Property<'a>,
    pub guid: Property<'a>,
    title: Option<&'a str>,
}

fn header(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.strip_prefix('#')?.split_once(':')?;
    // With a space before it, this is a heading in Markdown.
    let key = key.trim_end().to_lowercase();
    let keys = ["separator", "html", "columns", "tags", "deck", "notetype", "guid", "if matches", "match scope"];
    keys.contains(&key.strip_suffix(" column").unwrap_or(&key)).then_some((key, value))
}

/// A spreadsheet pads a header with the separators of the empty cells beside it.
fn unpadded(value: &str) -> &str {
    let value = value.trim_end_matches(['\t', ';', ',']).trim();
    &value[..value.floor_char_boundary(MAX_VALUE_BYTES)]
}

fn named_separator(value: &str) -> Option<char> {
    let by_name = SEPARATORS.iter().find(|(name, _)| unpadded(value).eq_ignore_ascii_case(name));
    let as_typed = |typed: &str| SEPARATORS.iter().find(|(_, separator)| typed.starts_with(*separator));
    let typed = if value.trim().is_empty() { value } else { value.trim_start_matches(' ') };
    by_name.or_else(|| as_typed(typed).filter(|_| !typed.contains(char::is_alphabetic))).map(|&(_, it)| it)
}

fn guessed_separator(notes: &str, has_columns: bool) -> char {
    let splits_most = |separator: &char| {
        let widths = Records::new(notes, *separator, 1).take(SAMPLE_NOTES).map(|record| record.fields.len());
        let (split, all) = widths.fold((0, 0), |(split, all), width| (split + usize::from(width > 1), all + 1));
        split * 2 >= all
    };
    // Cloze notes need no second field, and their commas are then only commas.
    let candidates = if !has_columns && has_deletion(notes) { 2 } else { 4 };
    SEPARATORS.iter().take(candidates).map(|&(_, separator)| separator).find(splits_most).unwrap_or('\t')
}

impl<'a> Headers<'a> {
    /// The headers, and the text after them.
    pub fn read(text: &'a str) -> (Self, &'a str) {
        let mut headers = Self::default();
        let (mut separator, mut is_html, mut columns) = (None, None, "");
        let mut notes = text.trim_start_matches('\n');
        if let Some((first, rest)) = notes.split_once('\n') {
            let heads_headers = header(rest.trim_start().lines().next().unwrap_or_default()).is_some();
            match first.strip_prefix("tags:") {
                Some(tags) => (headers.tags.for_all, notes) = (unpadded(tags), rest),
                None if heads_headers && !first.starts_with('#') => (headers.title, notes) = (Some(first), rest),
                None => {}
            }
        }
        while !notes.is_empty() {
            let (line, rest) = notes.split_once('\n').unwrap_or((notes, ""));
            match header(line) {
                Some((key, value)) if key == "separator" => separator = named_separator(value),
                Some((key, value)) if key == "html" => is_html = unpadded(value).to_lowercase().parse().ok(),
                Some((key, value)) if key == "columns" => columns = value,
                Some((key, value)) => headers.set(&key, unpadded(value)),
                None if is_comment(line) || unpadded(line).is_empty() => {}
                None => break,
            }
            notes = rest;
        }
        headers.are_certain |= separator.is_some() || is_html.is_some();
        let has_columns = !columns.is_empty() || headers.properties().iter().any(|it| it.column.is_some());
        // A spreadsheet saves the notes with its own separator, and leaves the header that names the old one.
        let separator = separator.filter(|&separator| !has_columns || notes.contains(separator));
        headers.separator = separator.unwrap_or_else(|| guessed_separator(notes, has_columns));
        headers.is_html = is_html.unwrap_or_else(|| SIGNS_OF_HTML.iter().any(|sign| notes.contains(sign)));
        let names = Records::new(columns, headers.separator, 1).flat_map(|record| record.fields);
        headers.column_names = names.map(|name| excerpt_to(&name, MAX_NAME_CHARS)).collect();
        let named_tags = headers.column_names.iter().position(|name| name.eq_ignore_ascii_case("tags"));
        headers.tags.column = headers.tags.column.or(named_tags);
        (headers, notes)
    }

    fn set(&mut self, key: &str, value: &'a str) {
        let name = key.strip_suffix(" column");
        let property = match name.unwrap_or(key) {
            "deck" => &mut self.deck,
            "notetype" => &mut self.note_type,
            "tags" => &mut self.tags,
            "guid" => &mut self.guid,
            _ => return,
        };
        match name {
            Some(_) => property.column = value.parse::<usize>().ok().and_then(|number| number.checked_sub(1)),
            None => property.for_all = value,
        }
        self.are_certain |= name.is_some() || matches!(key, "deck" | "notetype");
    }

    pub fn title(&self) -> Option<String> {
        let title = unpadded(self.title.unwrap_or(self.deck.for_all));
        Some(title.to_owned()).filter(|title| !title.is_empty())
    }

    fn properties(&self) -> [&Property<'a>; 4] {
        [&self.deck, &self.note_type, &self.tags, &self.guid]
    }

    pub fn is_field(&self, column: usize) -> bool {
        self.properties().iter().all(|property| property.column != Some(column))
    }
}
