//! A note: its fields, and what the other columns say about it.

use std::ops::Range;

use quizhall_core::category::CategoryPath;
use quizhall_core::question::{Config, TextFormat};
use quizhall_core::tags::Tags;
use quizhall_core::text::excerpt;

use super::cloze;
use super::headers::{Headers, Property};
use super::records::Record;
use crate::Item;
use crate::html::{self, Texts};

/// Anki's own marks around TeX, and MathJax's for the same.
const TEX_MARKS: [(&str, &str); 4] = [("[$$]", "\\["), ("[/$$]", "\\]"), ("[$]", "\\("), ("[/$]", "\\)")];

pub struct Field<'a> {
    name: &'a str,
    pub text: String,
}

pub struct Note<'a> {
    /// The front and the back come first.
    pub fields: Vec<Field<'a>>,
    pub is_reversed: bool,
    is_html: bool,
    deck: String,
    tags: String,
}

impl<'a> Note<'a> {
    pub fn new(record: Record, headers: &'a Headers) -> Self {
        let own = |property: &Property| record.fields.get(property.column?).filter(|text| !text.trim().is_empty());
        let value = |property: &Property| own(property).map_or(property.for_all, String::as_str).to_owned();
        let (deck, note_type) = (value(&headers.deck), value(&headers.note_type).to_lowercase());
        let tags = format!("{} {}", headers.tags.for_all, own(&headers.tags).map_or("", String::as_str));

        let columns = record.fields.into_iter().enumerate().filter(|&(column, _)| headers.is_field(column));
        let name = |column| headers.column_names.get(column).map_or("", String::as_str);
        let mut fields: Vec<Field> = columns.map(|(column, text)| Field { name: name(column), text }).collect();
        let is_named = |field: &Field, name| field.name.eq_ignore_ascii_case(name);
        if ["front", "back"].iter().all(|name| fields.iter().any(|field| is_named(field, name))) {
            fields.sort_by_key(|field| (!is_named(field, "front"), !is_named(field, "back")));
        }
        let is_reversed = match note_type.as_str() {
            // Its third field only says whether there is a reversed card.
            "basic (optional reversed card)" if fields.len() > 2 => !fields.remove(2).text.trim().is_empty(),
            other => other.contains("and reversed"),
        };
        Self { fields, is_reversed, is_html: headers.is_html, deck, tags }
    }

    /// The field that has deletions, and its position.
    pub fn cloze_field(&self) -> Option<(usize, &str)> {
        self.fields.iter().map(|field| field.text.as_str()).enumerate().find(|(_, text)| cloze::has_deletion(text))
    }

    pub fn size(&self) -> usize {
        self.fields.iter().map(|field| field.name.len() + field.text.len()).sum::<usize>() + self.tags.len()
    }

    pub fn shown(&self, text: &str, texts: &mut Texts) -> String {
        let text = with_mathjax(&without_sounds(text, |name| {
            texts.warn(format!("The sound '{}' was left out.", excerpt(name)));
        }));
        match self.is_html {
            true => texts.html(&text),
            false if has_formula(&text) => texts.html(&html::from_text(&text, TextFormat::Plain)),
            false => texts.plain(text.trim()),
        }
    }

    pub fn typed(&self, text: &str) -> String {
        if self.is_html { html::to_typed(text) } else { text.trim().to_owned() }
    }

    pub fn is_only_media(&self, text: &str) -> bool {
        let has_media = text.contains("[sound:") || self.is_html && text.contains("<img");
        has_media && self.typed(&without_sounds(text, |_| {})).is_empty()
    }

    /// The fields that `config` has not `used` become the explanation.
    pub fn item(&self, config: Config, used: Range<usize>, texts: &mut Texts) -> Item {
        let mut extras = Vec::new();
        for (_, field) in self.fields.iter().enumerate().filter(|(position, _)| !used.contains(position)) {
            match self.shown(&field.text, texts) {
                text if text.is_empty() => {}
                text if field.name.is_empty() || self.fields.len() == used.len() + 1 => extras.push(text),
                text if text.contains('\n') => extras.push(format!("{}:\n\n{text}", texts.plain(field.name))),
                text => extras.push(format!("{}: {text}", texts.plain(field.name))),
            }
        }
        let mut item = Item::new(config, texts.format());
        item.content.explanation = (!extras.is_empty()).then(|| extras.join("\n\n"));
        // Far more than may nest, so that a longer path is still refused.
        match CategoryPath::of_names(self.deck.split("::").take(100)) {
            Ok(category) => item.category = category,
            Err(invalid) => texts.warn(format!("Its deck was left out. {invalid}")),
        }
        match Tags::parse(self.tags.split_whitespace()) {
            Ok(tags) => item.tags = tags,
            Err(invalid) => texts.warn(format!("Its tags were left out. {invalid}")),
        }
        item
    }
}

pub fn with_mathjax(text: &str) -> String {
    TEX_MARKS.iter().fold(text.to_owned(), |text, (own, mathjax)| text.replace(own, mathjax))
}

pub fn has_formula(text: &str) -> bool {
    text.contains("\\(") || text.contains("\\[")
}

fn without_sounds(text: &str, mut left_out: impl FnMut(&str)) -> String {
    let mut parts = text.split("[sound:");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(']') {
            Some((name, rest)) => {
                left_out(name);
                kept.push_str(rest);
            }
            None => kept.extend(["[sound:", part]),
        }
    }
    kept
}
