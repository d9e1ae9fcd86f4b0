//! An item's texts, which are plain until some part of one is HTML.

use std::sync::LazyLock;

use quizhall_core::t;
use quizhall_core::text::excerpt;
use regex::{Captures, Regex};

use super::package::Package;
use crate::html::{self, Texts};
use crate::xml::unescape;

/// Stands in an item's body where a response goes. No file's text holds it.
pub const SLOT: &str = "\0";

/// An image's tag: what is before its address, the address, and what is after.
static IMAGE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"(?i)(<(?:img|object)\b(?:[^<>"]|"[^"]*")*?\s(?:src|data)\s*=\s*)("[^"]*"|'[^']*'|[^\s<>]+)([^<>]*>)"#)
        .ok()
});

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Rich {
    pub text: String,
    pub is_html: bool,
}

impl Rich {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_html: false }
    }

    pub fn html(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_html: true }
    }

    pub fn is_blank(&self) -> bool {
        let wordless = ["<img", "<object", "<audio", "<video", "<div data-markdown"];
        self.words().is_empty() && !wordless.iter().any(|tag| self.text.contains(tag))
    }

    /// Without formatting, for what is typed and for naming an item.
    pub fn words(&self) -> String {
        let text = self.text.replace(SLOT, " ");
        if self.is_html { html::to_typed(&text) } else { text.trim().to_owned() }
    }

    pub fn push(&mut self, more: &Self) {
        let as_html = |plain: &str| html::escape_html(plain).replace('\n', "<br>");
        if more.is_html && !self.is_html {
            *self = Self::html(as_html(self.text.trim_start()));
        }
        self.text += &if self.is_html && !more.is_html { as_html(&more.text) } else { more.text.clone() };
    }

    pub fn end_paragraph(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        if !self.text.is_empty() && !self.text.ends_with("<p></p>") {
            self.text += if self.is_html { "<p></p>" } else { "\n\n" };
        }
    }
}

/// Turns texts into the question's format.
pub struct Display<'a, 'b, 'c> {
    pub texts: &'a mut Texts<'b>,
    pub package: &'a mut Package<'c>,
    /// An item can name one long text many times. Once `length` has passed `room`, nothing more is copied.
    pub room: usize,
    pub length: usize,
}

impl Display<'_, '_, '_> {
    pub fn show(&mut self, rich: &Rich) -> String {
        self.length = self.length.saturating_add(rich.text.len());
        if self.length > self.room {
            return String::new();
        }
        if !rich.is_html {
            return self.texts.plain(rich.text.trim());
        }
        let html = IMAGE.as_ref().map(|image| image.replace_all(&rich.text, |tag: &Captures| self.with_image(tag)));
        self.texts.html(html.as_deref().unwrap_or(&rich.text))
    }

    /// As paragraphs, or `None` if they say nothing.
    pub fn show_all<'r>(&mut self, all: impl IntoIterator<Item = &'r Rich>) -> Option<String> {
        let shown: Vec<String> = all.into_iter().map(|rich| self.show(rich)).filter(|text| !text.is_empty()).collect();
        (!shown.is_empty()).then(|| shown.join("\n\n"))
    }

    fn with_image(&mut self, tag: &Captures) -> String {
        let (whole, [before, address, after]) = tag.extract();
        let address = unescape(address.trim_matches(['"', '\'']));
        match self.package.image(&address) {
            Some(Ok(own)) => format!("{before}\"{own}\"{after}"),
            Some(Err(cause)) if before.to_ascii_lowercase().starts_with("<img") => {
                self.texts.warn(t!("'{name}' was left out. {cause}", name = excerpt(&address), cause));
                "[image]".to_owned()
            }
            _ => whole.to_owned(),
        }
    }
}
