//! The texts of one question, which are all plain or all Markdown.

use std::collections::{BTreeSet, HashMap};

use pulldown_cmark::{Event, Parser, Tag};
use quizhall_core::question::{MARKDOWN, TextFormat};
use quizhall_core::{Invalid, language, t};

use super::blocks::Walk;
use super::escape::plain_to_markdown;
use super::inline::Style;
use super::parse::{MAX_TAGS, parse};
use super::write::{SOURCE_ATTRIBUTE, rendered};
use crate::bank::about;
use crate::xml::{Element, Node};
use crate::{Bank, Item};

const MAX_WARNINGS: usize = 20;

/// Gives the bytes of the image that a `src` names, which comes percent-decoded and without its query.
pub type Files<'a> = &'a mut dyn FnMut(&str) -> Option<Vec<u8>>;

/// Turns each displayed text of a question into the question's format.
pub struct Texts<'a> {
    bank: Option<&'a mut Bank>,
    format: TextFormat,
    warnings: BTreeSet<String>,
    has_too_many_tags: bool,
    pub(super) is_formatted: bool,
    /// Whether a learner is to type the text.
    pub(super) is_typed: bool,
    /// What became of each image of the text in hand.
    pub(super) addresses: HashMap<String, Result<String, String>>,
}

/// Builds a question as plain text, and again as Markdown if any of its texts turned out to have formatting. So `build`
/// may run twice, and should warn only through [`Texts::warn`]. The item's format is set here.
pub fn question(
    bank: &mut Bank,
    at: &str,
    mut build: impl FnMut(&mut Texts) -> Result<Item, String>,
) -> Result<Item, String> {
    let mut texts = Texts::new(Some(bank), TextFormat::Plain);
    let mut read = build(&mut texts);
    if texts.is_formatted {
        texts = Texts::new(Some(bank), TextFormat::Markdown);
        read = build(&mut texts);
    }
    let Texts { format, warnings, has_too_many_tags, .. } = texts;
    if has_too_many_tags {
        return Err(t!(
            "One of its texts has more HTML tags than the limit of {max}.",
            max = language::number(MAX_TAGS)
        ));
    }
    let mut item = read?;
    item.content.format = format;
    if !warnings.is_empty() && item.content.validate().is_ok() {
        for warning in warnings {
            bank.warn(at.to_owned(), about(item.content.config.rules().prompt(), warning));
        }
    }
    Ok(item)
}

/// The words of some HTML without any formatting, for what is typed or is a name.
pub fn to_typed(html: &str) -> String {
    let mut texts = Texts { is_typed: true, ..Texts::new(None, TextFormat::Plain) };
    parse(html).map(|root| texts.walk(&root, &mut |_| None)).unwrap_or_default()
}

impl<'a> Texts<'a> {
    pub(super) fn new(bank: Option<&'a mut Bank>, format: TextFormat) -> Self {
        let (warnings, addresses) = Default::default();
        Self { bank, format, warnings, has_too_many_tags: false, is_formatted: false, is_typed: false, addresses }
    }

    pub fn format(&self) -> TextFormat {
        self.format
    }

    /// Names a loss, once, if the question is kept. The question's own name is put before it.
    pub fn warn(&mut self, reason: impl Into<String>) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.insert(reason.into());
        }
    }

    /// Text that is to show as typed.
    pub fn plain(&mut self, text: &str) -> String {
        if self.is_markdown() { plain_to_markdown(text) } else { text.to_owned() }
    }

    /// Our own kind of Markdown, kept as it is. It makes the question a Markdown one.
    pub fn markdown(&mut self, markdown: &str) -> String {
        self.is_formatted = true;
        markdown.to_owned()
    }

    /// Markdown from a platform that lets it hold HTML, and images by their file names.
    pub fn markdown_with(&mut self, markdown: &str, files: Files) -> String {
        let is_foreign =
            |event| matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }));
        if !Parser::new_ext(markdown, MARKDOWN).any(is_foreign) {
            return self.markdown(markdown);
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown, MARKDOWN).map(super::write::with_mathjax));
        self.html_with(&html, files)
    }

    /// HTML whose only images are `data:` addresses. Any other is named in a warning.
    pub fn html(&mut self, html: &str) -> String {
        self.html_with(html, &mut |_| None)
    }

    pub fn html_with(&mut self, html: &str, files: Files) -> String {
        self.addresses.clear();
        self.html_beside(html, files)
    }

    /// For a text that has the same files as the one before it, so that no image is read twice.
    pub fn html_beside(&mut self, html: &str, files: Files) -> String {
        self.read(html, files, |_, _| {})
    }

    /// HTML whose tree needs a change before it is read.
    pub fn html_edited(&mut self, html: &str, edit: impl FnOnce(&mut Element, &mut Self)) -> String {
        self.read(html, &mut |_| None, edit)
    }

    fn read(&mut self, html: &str, files: Files, edit: impl FnOnce(&mut Element, &mut Self)) -> String {
        let Some(mut root) = parse(html) else {
            self.has_too_many_tags = true;
            return String::new();
        };
        edit(&mut root, self);
        let text = self.walk(&root, files);
        let Some(source) = markdown_source(&root) else { return text };
        self.is_formatted = true;
        // The HTML may have been edited since we wrote it, and then it is the one to believe.
        let as_written = Texts::new(None, TextFormat::Markdown).walk_html(&rendered(source, &mut |id| Some(id.url())));
        if as_written == text { source.to_owned() } else { text }
    }

    pub(super) fn walk_html(&mut self, html: &str) -> String {
        parse(html).map(|root| self.walk(&root, &mut |_| None)).unwrap_or_default()
    }

    fn walk(&mut self, root: &Element, files: Files) -> String {
        Walk::new(self, files).inside(root, Style::default())
    }

    pub(super) fn is_markdown(&self) -> bool {
        self.format == TextFormat::Markdown
    }

    pub(super) fn add_image(&mut self, bytes: Vec<u8>) -> Result<String, Invalid> {
        self.bank.as_mut().map_or_else(|| Ok(String::new()), |bank| bank.add_image(bytes))
    }
}

fn markdown_source(root: &Element) -> Option<&str> {
    let is_blank = |node: &&Node| matches!(node, Node::Text(text) if text.trim().is_empty());
    match root.nodes.iter().find(|node| !is_blank(node))? {
        Node::Element(wrapper) => wrapper.attribute(SOURCE_ATTRIBUTE),
        Node::Text(_) => None,
    }
}
