//! One line of formatted text, and its HTML.

use std::collections::BTreeSet;

use quick_xml::escape::partial_escape;
use quizhall_core::t;

/// In the place of what cannot be shown. Its brackets are none that people type.
pub const LOST: &str = "⟦…⟧";

/// What a line shows [`LOST`] for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Picture,
    Object,
    Equation,
    Drawing,
    Sign,
    Document,
}

impl Loss {
    pub fn warning(self) -> &'static str {
        match self {
            Self::Picture => t!("A picture that browsers cannot show was left out. Put it in again as PNG or JPEG."),
            Self::Object => t!("An object from another program was left out. Put it in again as a picture."),
            Self::Equation => {
                t!("An equation in MathType's or an older form was left out. Convert it to a Word equation.")
            }
            Self::Drawing => t!("A chart or a drawn shape was left out. Put it in again as a picture."),
            Self::Sign => t!("A sign from a symbol font was left out. Type it again in an ordinary font."),
            Self::Document => t!("A document inside this one was left out. Open the file in Word and save it again."),
        }
    }
}

struct Piece {
    tags: Vec<String>,
    content: String,
    is_html: bool,
}

#[derive(Default)]
pub struct Line {
    pieces: Vec<Piece>,
    pub heading: Option<usize>,
    pub losses: BTreeSet<Loss>,
}

impl Line {
    pub fn push_text(&mut self, text: &str, tags: Vec<String>) {
        let content = text.replace(|character: char| character.is_control() && character != '\t', " ");
        self.push(Piece { tags, content, is_html: false });
    }

    pub fn push_html(&mut self, html: String, tags: Vec<String>) {
        self.push(Piece { tags, content: html, is_html: true });
    }

    pub fn push_loss(&mut self, loss: Loss, tags: Vec<String>) {
        self.push_text(LOST, tags);
        self.losses.insert(loss);
    }

    pub fn append(&mut self, other: Self) {
        other.pieces.into_iter().for_each(|piece| self.push(piece));
        self.losses.extend(other.losses);
    }

    fn push(&mut self, piece: Piece) {
        match self.pieces.last_mut() {
            _ if piece.content.is_empty() => {}
            Some(last) if (&last.tags, last.is_html) == (&piece.tags, piece.is_html) => last.content += &piece.content,
            _ => self.pieces.push(piece),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    /// With a stand-in for each picture or table, so that a choice that is only a picture still has a text.
    pub fn plain(&self) -> String {
        self.pieces.iter().map(|piece| if piece.is_html { "\u{FFFC}" } else { &piece.content }).collect()
    }

    pub fn heading_mark(&self) -> String {
        self.heading.filter(|_| !self.is_empty()).map(|depth| "#".repeat(depth) + " ").unwrap_or_default()
    }

    /// Nothing in it looks like Markdown's bold or heading.
    pub fn html(&self) -> String {
        let (mut html, mut open, mut has_begun) = (String::new(), <&[String]>::default(), false);
        let end = Piece { tags: Vec::new(), content: String::new(), is_html: true };
        for Piece { tags, content, is_html } in self.pieces.iter().chain([&end]) {
            let kept = tags.iter().zip(open).take_while(|(new, old)| new == old).count();
            for tag in open[kept..].iter().rev() {
                html.extend(["</", tag.split(' ').next().unwrap_or(tag), ">"]);
            }
            html.extend(tags[kept..].iter().flat_map(|tag| ["<", tag, ">"]));
            open = tags;
            let escaped = if *is_html { content.into() } else { partial_escape(content) };
            let escaped = escaped.replace("**", "&#42;&#42;").replace("&#42;*", "&#42;&#42;");
            let leads_with_hash = !has_begun && content.trim_start().starts_with('#');
            html += &escaped.replacen('#', "&#35;", usize::from(leads_with_hash));
            has_begun |= !content.trim_start().is_empty();
        }
        html
    }
}
