//! A question's lines as one of its texts.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use quizhall_core::question::{MARKDOWN, TextFormat};
use quizhall_core::text::MAX_TEXT_CHARS;

use super::Dialect;
use super::line::{Line, indent_of};
use super::sign::Sign;
use super::words::pattern;
use crate::html::{Texts, escape_line_start, to_typed};
use crate::markup::{has_html, shows_something};

pattern!(TAG, r"</([a-z][a-z0-9]*)");
pattern!(
    KNOWN_TAG,
    "^(?:[abipsqu]|strong|em|code|kbd|tt|pre|su[bp]|span|div|font|mark|ins|del|small|big|center|[uod]l|li|d[td]|h[1-6r]|br|img|t(?:able|head|body|[rdh])|blockquote|details|summary|figure|figcaption|script|style|ruby|r[tpb])$"
);

/// What a line says, without its markup.
pub fn words(line: &Line) -> String {
    let markdown = from(line, line.sign_start());
    match line.dialect {
        Dialect::Plain => return markdown,
        Dialect::Word => return to_typed(&markdown),
        Dialect::Markdown => {}
    }
    let line = ["# ", &markdown[..markdown.floor_char_boundary(MAX_TEXT_CHARS)]].concat();
    let word = |event| if let Event::Text(text) | Event::Code(text) = event { Some(text.into_string()) } else { None };
    Parser::new_ext(&line, MARKDOWN).filter_map(word).collect()
}

pub fn dedented(text: &str, indent: usize) -> String {
    let lines = text.trim_end().split_inclusive('\n');
    lines.map(|line| &line[indent_of(line).min(indent)..]).collect()
}

/// A line from some place in its bare text on, without a heading's closing marks or emphasis of the whole.
fn from(line: &Line, start: usize) -> String {
    let styled = line.styled();
    let bare = styled.bare.trim_end().trim_end_matches("</details>");
    let closed = bare.trim_end_matches('#').strip_suffix(' ').filter(|_| line.level.is_some());
    styled.calm(start..closed.unwrap_or(bare).len())
}

/// `start` and then the lines, which lose as much of their indent as only says whose they are.
pub fn joined<'l, 'a: 'l>(start: String, lines: impl IntoIterator<Item = &'l Line<'a>>, indent: usize) -> String {
    let (mut text, mut dedent, mut is_apart) = (start, None, false);
    for line in lines {
        let starts_paragraph = !line.adjoins || line.is_code() || line.level.is_some() || is_apart;
        let own = *dedent.filter(|_| !starts_paragraph).get_or_insert(line.indent().min(indent));
        dedent = Some(own);
        let part = match line.sign {
            Sign::Rule | Sign::Furniture | Sign::Fold | Sign::Unfold => String::new(),
            Sign::Code { .. } => dedented(&line.source, line.indent()),
            Sign::Asks | Sign::Note if line.sign_end() > line.sign_start() => from(line, line.sign_end()),
            _ if line.level.is_some() => from(line, line.sign_start()),
            _ if line.dialect == Dialect::Plain => line.source.trim_end().to_owned(),
            _ if line.source.trim_start().starts_with("<summary") => String::new(),
            _ => line.source[line.indent().min(own)..].trim_end_matches("</details>").to_owned(),
        };
        is_apart = line.is_code() || line.level.is_some() || part.is_empty();
        let separator = match line.dialect {
            _ if text.is_empty() || part.is_empty() => "",
            Dialect::Word if line.goes_on => " ",
            _ if starts_paragraph => "\n\n",
            // A line with a label or a number of its own must not run on from the one above.
            Dialect::Markdown if line.label().is_some() && !line.is_text() && !text.ends_with("  ") => "  \n",
            _ => "\n",
        };
        text.extend([separator, &part]);
    }
    text.trim().to_owned()
}

/// A question's text without its number, which says nothing once the questions are shuffled, and its name if it has one.
pub fn prompt(stem: &[&Line], is_numbered: bool) -> (String, Option<String>) {
    let [first, rest @ ..] = stem else { return Default::default() };
    let is_list = |next: &&Line| matches!((first.sign, next.sign), (Sign::Number { number: 1, numbering, .. }, Sign::Number { number: 2, numbering: other, .. }) if numbering == other);
    let start = match first.sign {
        Sign::Code { .. } => return (joined(String::new(), stem.iter().copied(), 0), None),
        Sign::Number { .. } if rest.first().is_some_and(is_list) => first.source.to_string(),
        Sign::Number { is_sure: false, .. } if !is_numbered => from(first, first.sign_start()),
        Sign::Number { .. } | Sign::Asks => from(first, first.sign_end()),
        _ if first.is_quotation() => first.source.trim_start_matches(['>', ' ']).to_owned(),
        _ => from(first, first.sign_start()),
    };
    // In `### 3. Operators` above `Question: …`, the heading only names it.
    if first.level.is_some() && rest.first().is_some_and(|next| next.sign == Sign::Asks) {
        return (joined(String::new(), rest.iter().copied(), 0), Some(start).filter(|name| !name.is_empty()));
    }
    let is_heading = first.level.is_some();
    let start = if is_heading && first.dialect == Dialect::Markdown { escape_line_start(&start) } else { start };
    let is_item = !is_heading && first.sign != Sign::Prose;
    let rest = joined(String::new(), rest.iter().copied(), if is_item { 4 } else { 0 });
    let goes_on = !is_heading
        && stem.get(1).is_some_and(|next| next.adjoins && (next.goes_on || next.dialect != Dialect::Markdown));
    let parts = [start, rest].into_iter().filter(|part| !part.is_empty());
    (parts.collect::<Vec<_>>().join(if goes_on { "\n" } else { "\n\n" }), None)
}

/// Markdown in the question's format. Without any markup it is plain text.
pub fn shown(texts: &mut Texts, markdown: &str) -> String {
    // A parser's tree takes many times the memory of its text, which is then too long for a question anyway.
    if markdown.len() > 4 * MAX_TEXT_CHARS && !markdown.contains("data:image/") {
        return texts.markdown(markdown);
    }
    let (mut plain, mut html, mut has_image) = (Some(String::new()), String::new(), false);
    for event in Parser::new_ext(markdown, MARKDOWN) {
        match (event, &mut plain) {
            (Event::Text(text), Some(plain)) if !text.contains('`') => plain.push_str(&text),
            (Event::Start(Tag::Paragraph), Some(plain)) if !plain.is_empty() => plain.push_str("\n\n"),
            (Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph), _) => {}
            (Event::Html(tag) | Event::InlineHtml(tag), _) => (plain, html) = (None, html + &tag),
            (event, _) => (plain, has_image) = (None, has_image || matches!(event, Event::Start(Tag::Image { .. }))),
        }
    }
    match plain {
        Some(plain) if texts.format() == TextFormat::Plain => plain,
        None if has_image
            || has_html(&html) && shows_something(markdown) && TAG.all(&html).all(|tag| KNOWN_TAG.fits(&tag[1])) =>
        {
            texts.markdown_with(markdown, &mut |_| None)
        }
        // Other raw HTML shows as text, which is what the author of `Vec<u8>` meant.
        _ => texts.markdown(markdown),
    }
}
