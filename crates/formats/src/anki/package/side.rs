//! One side of a card as HTML: its template, filled with a note's fields.

use std::borrow::Cow;
use std::collections::HashMap;
use std::mem::take;
use std::sync::LazyLock;

use quizhall_core::t;
use quizhall_core::text::excerpt;
use regex::{Captures, Regex};

use super::template::{Node, Template};
use crate::anki::cloze::{Deletions, Gap};
use crate::html::{escape_html, to_typed};

/// Many times what a question may hold, since most of it can be tags.
const MAX_SIDE_BYTES: usize = 4 << 20;
/// What it costs to look at a node of a template that shows nothing.
const NODE_BYTES: usize = 8;

static READING: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r" ?([^ >\[]+)\[([^\[\]\n]+)\]").ok());
static NOTHING: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(?i-u)^(\s|</?(br|div) ?/?>)*$").ok());

pub struct Fields<'a> {
    pub by_name: HashMap<&'a str, &'a str>,
    /// From 1. On a cloze card, it says which deletions are hidden.
    pub card_number: u16,
}

impl Fields<'_> {
    fn is_filled(&self, name: &str) -> bool {
        match self.by_name.get(name) {
            Some(text) => !NOTHING.as_ref().is_some_and(|nothing| nothing.is_match(text)),
            None => name.strip_prefix('c').and_then(|number| number.parse().ok()) == Some(self.card_number),
        }
    }
}

/// A field that the learner is to type.
pub struct Typed<'a> {
    pub html: &'a str,
    pub ignores_accents: bool,
}

#[derive(Default)]
pub struct Side<'a> {
    /// The deletions that it hides, each with what stands before it.
    pub gaps: Vec<Gap>,
    /// What follows the last of them.
    pub html: String,
    pub typed: Option<Typed<'a>>,
    /// What the front shows only when asked to.
    pub hints: String,
    /// The fields that it shows, hides or speaks, leaving out the hints.
    pub fields: Vec<&'a str>,
    pub has_speech: bool,
    /// The fields whose deletions it hides.
    clozes: Vec<&'a str>,
}

/// Respells each `漢字[かんじ]`.
fn with_readings(text: &str, spell: fn(&str, &str) -> String) -> String {
    let text = text.replace("&nbsp;", " ");
    let respelt = |found: &Captures| match (&found[1], &found[2]) {
        (word, reading) if reading.starts_with("sound:") || word.ends_with('\\') => found[0].to_owned(),
        (word, reading) => spell(word, reading),
    };
    READING.as_ref().map_or_else(String::new, |reading| reading.replace_all(&text, respelt).into_owned())
}

/// Anki passes over a filter that it does not know, as an add-on's.
fn filtered<'a>(text: &'a str, filters: &[&str], work: &mut usize) -> Cow<'a, str> {
    filters.iter().fold(text.into(), |text, &filter| {
        *work += text.len();
        match filter {
            _ if text.len() > MAX_SIDE_BYTES => text,
            "text" => escape_html(&to_typed(&text)).into(),
            "furigana" => with_readings(&text, |word, reading| format!("<ruby>{word}<rt>{reading}</rt></ruby>")).into(),
            "kanji" => with_readings(&text, |word, _| word.to_owned()).into(),
            "kana" => with_readings(&text, |_, reading| reading.to_owned()).into(),
            _ => text,
        }
    })
}

impl<'a> Side<'a> {
    /// The back of a card is made with its `front`, which it does not repeat. `work` grows by the bytes handled.
    pub fn fill(
        template: &Template<'a>,
        fields: &Fields<'a>,
        front: Option<&Self>,
        work: &mut usize,
    ) -> Result<Self, String> {
        let (mut side, mut position, before) = (Self { has_speech: template.has_speech, ..Self::default() }, 0, *work);
        while let Some(node) = template.nodes.get(position) {
            position += 1;
            *work += NODE_BYTES;
            match node {
                Node::Text(text) => {
                    *work += text.len();
                    side.html.push_str(text);
                }
                Node::Section { field, is_filled, end } => {
                    *work += field.len() + fields.by_name.get(field).map_or(0, |text| text.len() / NODE_BYTES);
                    position = if fields.is_filled(field) == *is_filled { position } else { *end };
                }
                Node::Field("FrontSide" | "", _) => {}
                Node::Field(name, filters) => side.show(name, filters, fields, front, work)?,
            }
            if *work - before > MAX_SIDE_BYTES {
                return Err(t!("One of its sides is larger than the limit of {max} MiB.", max = MAX_SIDE_BYTES >> 20));
            }
        }
        Ok(side)
    }

    fn show(
        &mut self,
        name: &'a str,
        filters: &[&str],
        fields: &Fields<'a>,
        front: Option<&Self>,
        work: &mut usize,
    ) -> Result<(), String> {
        let missing =
            || t!("Its template shows the field '{name}', which its note does not have.", name = excerpt(name));
        let text = *fields.by_name.get(name).ok_or_else(missing)?;
        *work += name.len() + text.len();
        let has = |filter| filters.contains(&filter);
        match front {
            _ if text.is_empty() || has("type") && has("cloze") => {}
            None if has("type") => self.typed = Some(Typed { html: text, ignores_accents: has("nc") }),
            _ if filters.iter().any(|filter| filter.starts_with("tts ")) => {
                self.has_speech = true;
                self.fields.push(name);
            }
            _ if has("cloze") || has("cloze-only") => self.show_deletions(name, text, filters, fields, front, work)?,
            _ if has("hint") => {
                let hint = format!("<div>{}: {}</div>", escape_html(name), filtered(text, filters, work));
                if front.is_none() { &mut self.hints } else { &mut self.html }.push_str(&hint);
            }
            _ => {
                self.html.push_str(&filtered(text, filters, work));
                self.fields.push(name);
            }
        }
        Ok(())
    }

    fn show_deletions(
        &mut self,
        name: &'a str,
        text: &str,
        filters: &[&str],
        fields: &Fields,
        front: Option<&Self>,
        work: &mut usize,
    ) -> Result<(), String> {
        let (gaps, end) = Deletions::read(text)?.gaps(fields.card_number);
        *work += front.map_or(0, |front| front.clozes.len());
        let is_only_answers = filters.contains(&"cloze-only");
        // A field with none of this card's deletions shows nothing.
        if gaps.is_empty() || front.map_or(is_only_answers, |front| front.clozes.contains(&name)) {
            return Ok(());
        }
        self.fields.push(name);
        if is_only_answers {
            let answers: Vec<String> = gaps.into_iter().map(|gap| gap.answer).collect();
            self.html.push_str(&filtered(&answers.join(", "), filters, work));
            return Ok(());
        }
        for Gap { before, answer, hint } in gaps {
            self.html.push_str(&filtered(&before, filters, work));
            let answer = filtered(&answer, filters, work).into_owned();
            match front {
                None => self.gaps.push(Gap { before: take(&mut self.html), answer, hint }),
                Some(_) => self.html.push_str(&answer),
            }
        }
        self.html.push_str(&filtered(&end, filters, work));
        self.clozes.push(name);
        Ok(())
    }
}
