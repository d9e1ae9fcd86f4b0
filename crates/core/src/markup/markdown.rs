//! What a Markdown text shows. The web app's `text/lexer.ts` has the same rules for where a formula begins and ends.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use super::{ruby, tex};
use crate::question::MARKDOWN;

/// The parser's own rule for maths passes over a formula whose braces do not match, which is the one to be found.
const WITHOUT_MATHS: Options = MARKDOWN.difference(Options::ENABLE_MATH);

/// Noncharacters, which stand in for a formula and for `<` while the rest is parsed. What looks like HTML is only text.
const FORMULA: char = '\u{fdd0}';
const ANGLE: char = '\u{fdd1}';

/// An escape, an address, a displayed formula, or one in the line.
static PIECES: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"\\[\\$]|https?://[^\s<)]*|\$\$((?:\\[\s\S]|[^\\$])+)\$\$|\$((?:\\.|[^\\$`\n])+)\$").ok()
});

#[derive(Default)]
pub struct Shown {
    pub words: String,
    pub formulas: Vec<String>,
    /// The address of each picture.
    pub pictures: Vec<String>,
}

fn code_in(text: &str) -> Vec<Range<usize>> {
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let events = Parser::new_ext(text, WITHOUT_MATHS).into_offset_iter();
    events.filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect()
}

/// Whether dollars around `tex` make it a formula. "$5 or $10" stays money.
fn is_formula(before: &str, tex: &str, after: &str, is_displayed: bool) -> bool {
    if is_displayed {
        return before.is_empty() || before.ends_with('\n') || !tex.contains("\n\n");
    }
    tex.trim() == tex && !after.starts_with(|next: char| next.is_ascii_digit())
}

/// The text with a stand-in for each formula, and the formulas.
fn without_formulas(text: &str) -> (String, Vec<String>) {
    let (mut rest, mut formulas, mut copied, mut at) = (String::new(), Vec::new(), 0, 0);
    let pieces = PIECES.as_ref().filter(|_| text.contains('$'));
    let code = if pieces.is_some() { code_in(text) } else { Vec::new() };
    while let Some(found) = pieces.and_then(|pieces| pieces.captures_at(text, at)) {
        let Range { start, end } = found.get_match().range();
        let in_code = code.get(code.partition_point(|code| code.end <= start)).filter(|code| code.start <= start);
        at = match (in_code, found.get(1).or(found.get(2)).map(|tex| tex.as_str())) {
            (Some(code), _) => code.end,
            (None, None) => end,
            (None, Some(tex)) if is_formula(&text[..start], tex, &text[end..], found.get(1).is_some()) => {
                rest += &text[copied..start];
                rest.push(FORMULA);
                formulas.push(tex.replace(ANGLE, "<"));
                copied = end;
                end
            }
            (None, Some(_)) => start + 1,
        };
    }
    (rest + &text[copied..], formulas)
}

pub fn read(text: &str) -> Shown {
    let (rest, formulas) = without_formulas(&text.replace([FORMULA, ANGLE], "").replace('<', &ANGLE.to_string()));
    let (mut words, mut readings, mut pictures) = (String::new(), String::new(), Vec::new());
    for event in Parser::new_ext(&rest, WITHOUT_MATHS) {
        match event {
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::Start(Tag::Image { dest_url, .. }) => {
                pictures.push(dest_url.trim_start_matches(ANGLE).trim_end_matches('>').to_owned())
            }
            // They follow the text, so that a search finds a phrase across them.
            Event::Start(Tag::Link { dest_url, title, .. }) if *dest_url == *ruby::ADDRESS => readings += &title,
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link) => {}
            _ => words.push('\n'),
        }
    }
    words.extend(["\n", &readings]);
    let mut in_formulas = formulas.iter().map(|formula| tex::words(formula));
    let filled = |piece: &str| piece.replace(ANGLE, "<") + &in_formulas.next().unwrap_or_default();
    Shown { words: words.split(FORMULA).map(filled).collect::<String>().trim().to_owned(), formulas, pictures }
}
