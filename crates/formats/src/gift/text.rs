//! The four markups that a text may be in, each named by a tag such as `[html]` at its start.

use super::syntax::unescape;
use crate::html::{Texts, to_typed};
use crate::lines::after_keyword;
use crate::markup::{has_html, shows_something, with_formulas};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    /// The default: typed text, which may hold HTML.
    Moodle,
    Html,
    Plain,
    Markdown,
}

impl Markup {
    pub fn tag(self) -> &'static str {
        match self {
            Self::Moodle => "[moodle]",
            Self::Html => "[html]",
            Self::Plain => "[plain]",
            Self::Markdown => "[markdown]",
        }
    }

    /// A text's own markup, or else this one, and the text without its tag.
    pub fn of(self, text: &str) -> (Self, &str) {
        let tagged = |markup: Self| Some((markup, after_keyword(text.trim_start(), markup.tag())?));
        [Self::Moodle, Self::Html, Self::Plain, Self::Markdown].into_iter().find_map(tagged).unwrap_or((self, text))
    }

    /// A text of the file, in the question's format.
    pub fn shown(self, texts: &mut Texts, text: &str) -> String {
        let (markup, text) = self.of(text);
        let text = unescape(text);
        let text = text.trim();
        match markup {
            _ if text.is_empty() => String::new(),
            Self::Html => texts.html(text),
            Self::Markdown => texts.markdown_with(text, &mut |_| None),
            Self::Plain => texts.plain(text),
            Self::Moodle if has_html(text) && shows_something(text) => texts.html(&with_line_breaks(text)),
            Self::Moodle => with_formulas(texts, text),
        }
    }

    pub fn shown_if_any(self, texts: &mut Texts, text: &str) -> Option<String> {
        Some(self.shown(texts, text)).filter(|text| !text.trim().is_empty())
    }

    /// Moodle shows a matching question's targets in a dropdown, so they have no markup.
    pub fn target(self, texts: &mut Texts, text: &str) -> String {
        let text = unescape(text);
        let is_html = self != Self::Plain && has_html(&text) && shows_something(&text);
        texts.plain(if is_html { to_typed(&text) } else { text }.trim())
    }
}

/// A line end shows as one, unless it only lays out the tags.
fn with_line_breaks(html: &str) -> String {
    let mut broken = String::new();
    for (position, line) in html.split('\n').enumerate() {
        let is_layout = broken.ends_with('>') && line.trim_start().starts_with('<') || broken.ends_with("<br>");
        match position {
            0 => {}
            _ if is_layout && !line.is_empty() => broken.push('\n'),
            _ => broken.push_str("<br>"),
        }
        broken.push_str(line);
    }
    broken
}
