//! Words with their readings. Without formatting, as in a typed answer, only the words are left.

use quizhall_core::markup::ruby;

use super::blocks::{Walk, on_one_line};
use super::inline::Style;
use crate::xml::{Element, Node};

fn is_reading(node: &Node) -> bool {
    matches!(node, Node::Element(element) if element.is("rt") || element.is("rtc"))
}

impl Walk<'_, '_> {
    /// It may hold several words, each followed by its reading, or all the `<rb>` words and then all their readings.
    pub fn ruby(&mut self, element: &Element, style: Style) {
        let is_ignored = |node: &&Node| match node {
            Node::Element(part) => part.is("rp"),
            Node::Text(text) => text.trim().is_empty(),
        };
        let nodes: Vec<&Node> = element.nodes.iter().filter(|node| !is_ignored(node)).collect();
        for pair in nodes.chunk_by(|one, next| !is_reading(one) || is_reading(next)) {
            let holder = |of_reading: bool| {
                let nodes = pair.iter().filter(|node| is_reading(node) == of_reading).map(|&node| node.clone());
                Element { nodes: nodes.collect(), ..Element::default() }
            };
            self.word(&holder(false), &on_one_line(&holder(true).text()), style);
        }
    }

    fn word(&mut self, word: &Element, reading: &str, style: Style) {
        let has_link = || !word.descendants("a").is_empty();
        // A blank's field would not fit above a line.
        if !self.texts.is_markdown() || self.is_in_link || reading.is_empty() || reading.contains("{{") || has_link() {
            self.content(word, style);
            return self.reading_in_brackets(reading, style);
        }
        self.is_in_link = true;
        let label = on_one_line(&self.inside(word, Style::default()));
        self.is_in_link = false;
        if label.is_empty() {
            return self.reading_in_brackets(reading, style);
        }
        self.paragraph.markdown(&ruby::markdown(&label, reading), style);
    }

    pub fn reading_in_brackets(&mut self, reading: &str, style: Style) {
        let reading = reading.trim();
        self.texts.is_formatted |= !reading.is_empty();
        if self.texts.is_markdown() && !reading.is_empty() {
            self.paragraph.text(&format!("({reading})"), style);
        }
    }
}
