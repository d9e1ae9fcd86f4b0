//! A question's blocks as one of its texts.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use quizhall_core::question::{MARKDOWN, TextFormat};
use quizhall_core::text::MAX_TEXT_CHARS;

use super::blocks::{Block, Kind, indent_of};
use crate::html::Texts;
use crate::markup::{has_html, shows_something};

/// What a line says, without its markup.
pub fn words(markdown: &str) -> String {
    let line = ["# ", &markdown[..markdown.floor_char_boundary(MAX_TEXT_CHARS)]].concat();
    let word = |event| if let Event::Text(text) | Event::Code(text) = event { Some(text.into_string()) } else { None };
    Parser::new_ext(&line, MARKDOWN).filter_map(word).collect()
}

pub fn dedented(text: &str, indent: usize) -> String {
    let lines = text.trim_end().split_inclusive('\n');
    lines.map(|line| &line[indent_of(line).min(indent)..]).collect()
}

/// `start` and then the blocks, which lose as much of their indent as only says whose they are.
pub fn joined<'a>(start: &str, blocks: impl IntoIterator<Item = &'a Block<'a>>, indent: usize) -> String {
    let part = |block: &Block| match block.kind {
        Kind::Heading(_) => block.text().to_owned(),
        Kind::Code { .. } => dedented(block.source, block.indent()),
        _ => dedented(block.source, indent.min(block.indent())),
    };
    let parts = std::iter::once(start.trim().to_owned()).chain(blocks.into_iter().map(part));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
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
        None if has_image || has_html(&html) && shows_something(markdown) => {
            texts.markdown_with(markdown, &mut |_| None)
        }
        // Other raw HTML shows as text, which is what the author of `Vec<u8>` meant.
        _ => texts.markdown(markdown),
    }
}
