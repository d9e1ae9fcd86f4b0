//! The walk through a tree of HTML that gives its text, plain or as Markdown.

use std::mem::take;

use quizhall_core::t;

use super::escape::fence_for;
use super::inline::{Paragraph, Style};
use super::table::Rows;
use super::{Files, Texts, maths};
use crate::xml::{Element, Node};

/// Each level indents every line inside it, so deeper lists and quotations are flattened.
const MAX_INDENTS: usize = 8;

pub struct Walk<'a, 'b> {
    pub texts: &'a mut Texts<'b>,
    pub files: Files<'a>,
    pub paragraph: Paragraph,
    /// Markdown has no link within a link, and ruby is spelt as one.
    pub is_in_link: bool,
    /// Within a table's cell, the rows that the cell has so far.
    pub cell: Option<Rows>,
    blocks: Vec<String>,
    indents: usize,
}

impl<'a, 'b> Walk<'a, 'b> {
    pub fn new(texts: &'a mut Texts<'b>, files: Files<'a>) -> Self {
        Self {
            texts,
            files,
            paragraph: Paragraph::default(),
            is_in_link: false,
            cell: None,
            blocks: Vec::new(),
            indents: 0,
        }
    }

    /// The text of what is inside `element`, apart from what has been gathered so far.
    pub fn inside(&mut self, element: &Element, style: Style) -> String {
        let outer = (take(&mut self.paragraph), take(&mut self.blocks));
        self.content(element, style);
        let text = self.take_text();
        (self.paragraph, self.blocks) = outer;
        text
    }

    /// What has been gathered so far.
    pub fn take_text(&mut self) -> String {
        self.end_paragraph();
        take(&mut self.blocks).join("\n\n")
    }

    pub fn content(&mut self, element: &Element, style: Style) {
        for node in &element.nodes {
            match node {
                Node::Text(text) => self.paragraph.text(text, style),
                Node::Element(child) => self.element(child, styled(child, style)),
            }
        }
    }

    fn end_paragraph(&mut self) {
        let paragraph = take(&mut self.paragraph);
        self.texts.is_formatted |= paragraph.is_formatted();
        let text = if self.texts.is_markdown() { paragraph.to_markdown() } else { paragraph.to_plain() };
        self.blocks.extend((!text.is_empty()).then_some(text));
    }

    fn block(&mut self, markdown: String) {
        self.end_paragraph();
        self.texts.is_formatted |= !markdown.is_empty();
        self.blocks.extend((!markdown.is_empty()).then_some(markdown));
    }

    fn element(&mut self, element: &Element, style: Style) {
        let name = element.name.as_str();
        match name {
            "script" | "style" | "head" | "title" | "template" | "noscript" => {}
            _ if element.attribute("hidden").is_some() || css(element).contains("display:none") => {}
            "br" => self.paragraph.line_break(),
            "hr" => self.block("---".to_owned()),
            "pre" => self.block(code_block(element)),
            "sup" | "sub" if element.descendants("img").is_empty() => {
                self.paragraph.text(&maths::shifted(&element.text(), name == "sup", self.texts.is_typed), style);
            }
            "ruby" => self.ruby(element, style),
            "rt" | "rtc" => self.reading_in_brackets(&element.text(), style),
            "rp" => {}
            "table" if self.cell.is_some() && self.indents < MAX_INDENTS => {
                self.indents += 1;
                self.inner_table(element, style);
                self.indents -= 1;
            }
            "ul" | "ol" | "blockquote" | "table" if self.indents < MAX_INDENTS => {
                self.indents += 1;
                let markdown = match name {
                    "table" => self.table(element, style),
                    "blockquote" => indented(&self.inside(element, style), "> ", "> "),
                    _ => self.list(element, style),
                };
                self.indents -= 1;
                self.block(markdown);
            }
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                let (level, title) = (name[1..].parse().unwrap_or(1), on_one_line(&self.inside(element, style)));
                self.block(indented(&title, &("#".repeat(level) + " "), ""));
            }
            "p" | "dl" | "figure" | "section" | "article" | "center" => {
                self.end_paragraph();
                self.content(element, style);
                self.end_paragraph();
            }
            "div" | "li" | "dt" | "dd" | "tr" | "td" | "th" | "figcaption" | "summary" => {
                self.paragraph.end_line();
                self.content(element, style);
                self.paragraph.end_line();
            }
            _ => self.embedded(element, style),
        }
    }

    fn list(&mut self, list: &Element, style: Style) -> String {
        let mut number: u32 = list.attribute("start").and_then(|start| start.parse().ok()).unwrap_or(1);
        let numerals = list.attribute("type").filter(|kind| list.is("ol") && *kind != "1");
        if numerals.is_some() || ["-alpha", "-latin", "-roman"].iter().any(|kind| css(list).contains(kind)) {
            self.texts.warn(t!("A list's letters or Roman numerals became numbers."));
        }
        let mut lines = Vec::new();
        for node in &list.nodes {
            match node {
                Node::Element(item) if item.is("li") => {
                    let bullet = if list.is("ol") { format!("{number}. ") } else { "- ".to_owned() };
                    number = number.saturating_add(1);
                    lines.push(indented(&self.inside(item, styled(item, style)), &bullet, &" ".repeat(bullet.len())));
                }
                // Editors put a sublist beside the item that it belongs to.
                stray => {
                    let holder = Element { nodes: vec![stray.clone()], ..Element::default() };
                    lines.push(indented(&self.inside(&holder, style), "   ", "   "));
                }
            }
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n").trim_start().to_owned()
    }
}

fn css(element: &Element) -> String {
    element.attribute("style").unwrap_or_default().replace(' ', "").to_ascii_lowercase()
}

/// Markdown cannot underline, and a question may ask about "the underlined word", so that is set in italics.
fn styled(element: &Element, outer: Style) -> Style {
    let (name, css) = (element.name.as_str(), css(element));
    let has = |rules: &[&str]| rules.iter().any(|rule| css.contains(rule));
    let is_bold = outer.bold || matches!(name, "b" | "strong") || has(&["font-weight:bold", "font-weight:700"]);
    Style {
        struck: outer.struck || matches!(name, "s" | "del" | "strike") || has(&["line-through"]),
        bold: is_bold && !has(&["font-weight:normal", "font-weight:400"]),
        italic: outer.italic || matches!(name, "i" | "em" | "u" | "mark") || has(&[":italic", ":underline"]),
        code: outer.code || matches!(name, "code" | "tt" | "kbd" | "samp"),
        keeps_spaces: outer.keeps_spaces || has(&["white-space:pre"]),
    }
}

pub fn on_one_line(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

fn indented(text: &str, first: &str, others: &str) -> String {
    let line = |(position, line): (usize, &str)| match position {
        0 => format!("{first}{line}"),
        _ if line.is_empty() => others.trim_end().to_owned(),
        _ => format!("{others}{line}"),
    };
    text.lines().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

fn code_block(pre: &Element) -> String {
    let code = code_in(pre).replace('\u{a0}', " ");
    let classes = [pre].into_iter().chain(pre.child("code")).filter_map(|element| element.attribute("class"));
    let language = classes.flat_map(str::split_whitespace).find_map(|class| class.strip_prefix("language-"));
    let (fence, language) = (fence_for(&code, 3), language.unwrap_or_default().replace('`', ""));
    match code.trim_start_matches('\n').trim_end() {
        "" => String::new(),
        code => format!("{fence}{language}\n{code}\n{fence}"),
    }
}

fn code_in(element: &Element) -> String {
    let code = |node: &Node| match node {
        Node::Text(text) => text.clone(),
        Node::Element(child) if child.is("script") || child.is("style") => String::new(),
        Node::Element(child) if ["br", "div", "p"].contains(&child.name.as_str()) => code_in(child) + "\n",
        Node::Element(child) => code_in(child),
    };
    element.nodes.iter().map(code).collect()
}
