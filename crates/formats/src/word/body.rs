//! The paragraphs of a document, each with its label.

use std::collections::HashMap;
use std::mem::take;

use super::line::{Line, Loss};
use super::look::Look;
use super::numbering::Numbering;
use super::package::Parts;
use super::runs::{Content, content_of, shown_inside};
use super::styles::Styles;
use super::value;
use crate::Unreadable;
use crate::xml::Element;

/// So that a whole document cannot pile up in one line.
const MAX_JOINED_PIECES: usize = 1000;

pub struct Body<'a> {
    pub styles: Styles,
    pub pictures: &'a HashMap<String, String>,
    pub is_label: fn(&str) -> bool,
    numbering: Numbering,
    /// The text of paragraphs whose ends were deleted, with which the next one starts.
    unfinished: Line,
}

impl<'a> Body<'a> {
    pub fn new(parts: &'a Parts, is_label: fn(&str) -> bool) -> Result<Self, Unreadable> {
        let styles = Styles::read(&parts.styles)?;
        let numbering = Numbering::read(&parts.numbering, &styles)?;
        Ok(Self { styles, numbering, pictures: &parts.pictures, is_label, unfinished: Line::default() })
    }

    pub fn block(&mut self, block: &Element, is_on_shade: bool) -> Vec<Line> {
        match block.name.as_str() {
            "p" => self.paragraph(block, is_on_shade),
            "tbl" => self.leftover().into_iter().chain(self.table(block)).collect(),
            "tc" | "txbxContent" => {
                let before = take(&mut self.unfinished);
                let mut lines = self.blocks(block, is_on_shade);
                lines.extend(self.leftover());
                self.unfinished = before;
                lines
            }
            "altChunk" => {
                let mut line = Line::default();
                line.push_loss(Loss::Document, Vec::new());
                vec![line]
            }
            _ => self.blocks(block, is_on_shade),
        }
    }

    /// The text that no paragraph came to finish.
    pub fn leftover(&mut self) -> Option<Line> {
        Some(take(&mut self.unfinished)).filter(|line| !line.is_empty())
    }

    fn blocks(&mut self, parent: &Element, is_on_shade: bool) -> Vec<Line> {
        shown_inside(parent).flat_map(|child| self.block(child, is_on_shade)).collect()
    }

    fn paragraph(&mut self, paragraph: &Element, is_on_shade: bool) -> Vec<Line> {
        let none = Element::default();
        let properties = paragraph.child("pPr").unwrap_or(&none);
        let style = self.styles.of_paragraph(properties);
        let is_on_shade = is_on_shade || style.shaded == Some(true);
        let start = take(&mut self.unfinished);
        let Content { mut lines, last, text_boxes } = content_of(paragraph, start, self, style.look, is_on_shade);

        let mark = self.styles.look_of(properties, style.look);
        let is_deleted = properties.child("rPr").is_some_and(|it| it.child("del").or(it.child("moveFrom")).is_some());
        let is_unseen = mark.hidden == Some(true) || properties.child("sectPr").is_some();
        // Word gives such a paragraph no number, so the ones after it must not move on by one.
        if is_deleted && last.piece_count() < MAX_JOINED_PIECES || is_unseen && lines.is_empty() && last.is_empty() {
            self.unfinished = last;
        } else {
            lines.push(last);
        }
        if let Some(first) = lines.first_mut() {
            let mut line = Line::default();
            line.heading = style.heading;
            if let Some((label, look)) = self.numbering.next(style, value(properties, "pStyle"))
                && !label.is_empty()
                && look.hidden != Some(true)
            {
                line.push_text(&(label + " "), Look { font: None, shift: None, ..look.over(mark) }.tags(is_on_shade));
            }
            line.append(take(first));
            *first = line;
        }
        lines.extend(text_boxes.into_iter().flat_map(|text_box| self.block(text_box, false)));
        lines
    }
}
