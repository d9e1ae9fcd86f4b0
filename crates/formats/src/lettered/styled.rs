//! A line as its bare text, with its emphasis kept apart. A label may be bold, and so may a whole choice.

use std::borrow::Cow;
use std::ops::Range;

use super::Dialect;
use super::words::pattern;

/// A set of kinds of emphasis.
pub type Emphasis = u8;
pub const BOLD: Emphasis = 1;
const ITALIC: Emphasis = 2;
const UNDERLINE: Emphasis = 4;
const HIGHLIGHT: Emphasis = 8;
const COLOUR: Emphasis = 16;
/// A tag that only wraps the text.
const WRAPPER: Emphasis = 32;
/// One that is part of what the text says.
const CODE: Emphasis = 64;

/// More than any line of a valid question has.
const MAX_TOKENS: usize = 2000;
const MAX_OPEN: usize = 16;

pattern!(TOKEN, r"`[^`]*`|\\.|\*\*|<(/?)(b|strong|i|em|u|ins|mark|font|span|p|summary|code)(?: [^<>]*)?>");

struct Span<'a> {
    /// Within the bare text.
    range: Range<usize>,
    kind: Emphasis,
    opening: &'a str,
    closing: &'a str,
}

pub struct Styled<'a> {
    pub bare: Cow<'a, str>,
    /// In the order in which they open.
    spans: Vec<Span<'a>>,
}

fn kind_of(tag: &str, token: &str) -> Emphasis {
    match tag.to_lowercase().as_str() {
        "" | "b" | "strong" => BOLD,
        "i" | "em" => ITALIC,
        "u" | "ins" => UNDERLINE,
        "mark" => HIGHLIGHT,
        "code" => CODE,
        _ if token.contains("color") => COLOUR,
        _ => WRAPPER,
    }
}

/// The tokens that open and close each span. One that is never closed is text, as in `2 ** 3`.
fn pairs(source: &str) -> Vec<(Range<usize>, Range<usize>, Emphasis)> {
    let (mut open, mut pairs) = (Vec::<(&str, Range<usize>)>::new(), Vec::new());
    for token in TOKEN.all(source).take(MAX_TOKENS) {
        let (Some(whole), tag) = (token.get(0), token.get(2).map_or("", |tag| tag.as_str())) else { continue };
        let is_closing = token.get(1).map_or(whole.as_str() == "**", |slash| !slash.is_empty());
        match open.iter().rposition(|(name, _)| *name == tag).filter(|_| is_closing) {
            Some(position) => {
                let (_, opening) = open.remove(position);
                pairs.push((opening.clone(), whole.range(), kind_of(tag, &source[opening])));
            }
            None if open.len() >= MAX_OPEN => {}
            None if whole.as_str() == "**" || !tag.is_empty() && !is_closing => open.push((tag, whole.range())),
            None => {}
        }
    }
    // Bold that starts a line may end on a later one.
    let unclosed = open.into_iter().find(|(tag, opening)| tag.is_empty() && opening.start == 0);
    pairs.extend(unclosed.map(|(_, opening)| (opening, source.len()..source.len(), BOLD)));
    pairs.sort_by_key(|(opening, ..)| opening.start);
    pairs
}

impl<'a> Styled<'a> {
    pub fn of(source: &'a str, dialect: Dialect) -> Self {
        let pairs = if dialect == Dialect::Plain || !source.contains(['*', '<']) { Vec::new() } else { pairs(source) };
        if pairs.is_empty() {
            return Self { bare: source.into(), spans: Vec::new() };
        }
        let mut tokens: Vec<&Range<usize>> =
            pairs.iter().flat_map(|(opening, closing, _)| [opening, closing]).collect();
        tokens.sort_by_key(|token| token.start);
        let (mut bare, mut places, mut from) = (String::new(), Vec::new(), 0);
        for token in &tokens {
            bare.push_str(&source[from..token.start]);
            places.push(bare.len());
            // What a fold shows is the name of what it hides.
            bare.extend((&source[(*token).clone()] == "</summary>").then_some(':'));
            from = token.end;
        }
        bare.push_str(&source[from..]);
        let place = |token: &Range<usize>| places[tokens.partition_point(|other| other.start < token.start)];
        let span = |(opening, closing, kind): &(Range<usize>, Range<usize>, Emphasis)| Span {
            range: place(opening)..place(closing),
            kind: *kind,
            opening: &source[opening.clone()],
            closing: &source[closing.clone()],
        };
        Self { spans: pairs.iter().map(span).collect(), bare: bare.into() }
    }

    fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        let text = self.bare.get(range.start..range.end.min(self.bare.len())).unwrap_or_default();
        let start = range.start + text.len() - text.trim_start().len();
        start..start + text.trim().len()
    }

    /// The kinds that cover a part of the bare text. A word that is stressed within it does not count.
    pub fn emphasis(&self, range: Range<usize>) -> Emphasis {
        let range = self.trimmed(range);
        let size = |part: Range<usize>| {
            let text = self.bare.get(part.start.max(range.start)..part.end.min(range.end));
            text.unwrap_or_default().trim_matches([' ', '.', ';']).len()
        };
        let covers = |kind: &Emphasis| {
            let covered: usize =
                self.spans.iter().filter(|span| span.kind == *kind).map(|span| size(span.range.clone())).sum();
            let share = if matches!(*kind, HIGHLIGHT | COLOUR) { 5 } else { 8 };
            covered > 0 && covered * 10 >= size(range.clone()) * share
        };
        [BOLD, ITALIC, UNDERLINE, HIGHLIGHT, COLOUR].into_iter().filter(covers).sum()
    }

    /// A part of the line as it was written, but for the kinds of emphasis that it is to be `without`.
    pub fn part(&self, range: Range<usize>, without: Emphasis) -> String {
        let range = self.trimmed(range);
        let mut tokens = Vec::new();
        for (order, span) in (0_isize..).zip(&self.spans).filter(|(_, span)| span.kind & (without | WRAPPER) == 0) {
            let (start, end) = (span.range.start.max(range.start), span.range.end.min(range.end));
            if start < end {
                tokens.extend([(start, order, span.opening), (end, -1 - order, span.closing)]);
            }
        }
        tokens.sort_unstable();
        let (mut text, mut from) = (String::new(), range.start);
        for (place, _, token) in tokens.into_iter().chain([(range.end, 0, "")]) {
            text.extend([self.bare.get(from..place).unwrap_or_default(), token]);
            from = place;
        }
        text
    }

    /// The same, without what emphasises all of it.
    pub fn calm(&self, range: Range<usize>) -> String {
        self.part(range.clone(), self.emphasis(range))
    }
}
