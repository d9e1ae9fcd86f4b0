//! What Anki does to a side's HTML as it shows it: sounds, LaTeX, media files and the note type's style sheet.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::media::Finder;
use crate::anki::note::{with_mathjax, with_sounds};
use crate::html::{self, Texts};
use crate::xml::{Element, Node};

static DOLLARS: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\$\$([^$]+)\$\$|\$([^$]+)\$").ok());

/// The selectors that a style sheet hides outside any `@media`, as `.extra`.
pub fn hidden_by(css: &str) -> HashSet<String> {
    let (mut hidden, mut depth, mut selectors) = (HashSet::new(), 0_usize, "");
    for part in css.split_inclusive(['{', '}']) {
        if let Some(before) = part.strip_suffix('{') {
            (depth, selectors) = (depth + 1, before.rsplit(['/', ';']).next().unwrap_or(before));
            continue;
        }
        let display = part.rsplit_once("display").and_then(|(_, rest)| rest.trim_start().strip_prefix(':'));
        if let Some(display) = display.filter(|_| depth == 1) {
            for selector in selectors.split(',').map(str::trim) {
                match display.trim_start().starts_with("none") {
                    true => hidden.insert(selector.to_owned()),
                    false => hidden.remove(selector),
                };
            }
        }
        (depth, selectors) = (depth.saturating_sub(1), "");
    }
    hidden
}

/// Between `[latex]` and `[/latex]` is a piece of a document, of which only the formulas can be drawn.
fn with_latex(html: &str) -> String {
    let formula = |found: &Captures| match found.get(1) {
        Some(display) => format!("\\[{}\\]", display.as_str()),
        None => format!("\\({}\\)", &found[2]),
    };
    let mut parts = html.split("[latex]");
    let mut shown = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (latex, rest) = part.split_once("[/latex]").unwrap_or(("", part));
        match DOLLARS.as_ref() {
            Some(dollars) if latex.contains('$') => shown += &dollars.replace_all(latex, formula),
            _ if latex.contains('\\') && !latex.contains("\\(") && !latex.contains("\\[") => {
                shown +=
                    &format!("\\[{}\\]", latex.replace("\\begin{displaymath}", "").replace("\\end{displaymath}", ""));
            }
            _ => shown += latex,
        }
        shown += rest;
    }
    shown
}

/// The words of a field, as a learner would type them.
pub fn typed(html: &str) -> String {
    html::to_typed(&with_sounds(html, |_| String::new()))
}

pub struct Display<'a, 'b> {
    pub finder: &'a mut Finder<'b>,
    pub hidden: &'a HashSet<String>,
}

impl Display<'_, '_> {
    pub fn show(&mut self, html: &str, texts: &mut Texts) -> String {
        let html = with_sounds(html, |name| format!("<audio src=\"{}\"></audio>", name.replace('"', "&quot;")));
        texts.html_edited(&with_latex(&with_mathjax(&html)), |root, texts| self.edit(root, texts))
    }

    fn is_hidden(&self, element: &Element) -> bool {
        let named = |attribute, sign| {
            let mut names = element.attribute(attribute).unwrap_or_default().split_whitespace();
            names.any(|name| self.hidden.contains(&format!("{sign}{name}")))
        };
        element.is("button") || !self.hidden.is_empty() && (named("class", '.') || named("id", '#'))
    }

    fn edit(&mut self, parent: &mut Element, texts: &mut Texts) {
        for node in &mut parent.nodes {
            let Node::Element(element) = node else { continue };
            if self.is_hidden(element) {
                *node = Node::Text(String::new());
            } else if !element.is("img") && !element.is("audio") {
                self.edit(element, texts);
            } else if let Err(warning) = self.find_file(element) {
                texts.warn(warning);
                *node = Node::Text(if element.is("img") { "[image]" } else { "" }.to_owned());
            }
        }
    }

    /// Puts a file's address in the place of its name.
    fn find_file(&mut self, element: &mut Element) -> Result<(), String> {
        let name = html::source_of(element);
        if !["data:", "http:", "https:"].iter().any(|scheme| name.starts_with(scheme)) {
            let address = self.finder.find(name)?.url();
            element.attributes.insert(0, ("src".to_owned(), address));
        }
        Ok(())
    }
}
