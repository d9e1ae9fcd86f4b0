//! The apostrophe that keeps a spreadsheet from running a CSV's text as a formula.

const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Each part of a text that could become a cell, and whether it needs the apostrophe. Where the list separator is a
/// semicolon, Excel overlooks a comma-separated file's quotes, and starts a cell after each semicolon and line break.
fn parts(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.split_inclusive([';', '\r', '\n']).enumerate().map(|(position, part)| {
        // The text's own apostrophes get one more, so that taking one off is always right.
        let bare = part.trim_start_matches('\'');
        let is_padded_formula = bare.starts_with(['\t', '\r']) || bare.trim_start().starts_with(SIGNS);
        (part, bare.trim_start_matches('"').starts_with(SIGNS) || position == 0 && is_padded_formula)
    })
}

pub fn guarded(text: &str) -> String {
    parts(text).flat_map(|(part, is_formula)| [if is_formula { "'" } else { "" }, part]).collect()
}

/// The text that [`write_csv`](super::write_csv) was given for a cell. Not for other files, where `'+'` means just that.
pub fn unguarded(text: &str) -> String {
    parts(text).map(|(part, is_formula)| part.strip_prefix('\'').filter(|_| is_formula).unwrap_or(part)).collect()
}
