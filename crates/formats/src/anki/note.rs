//! A note: its fields, and what the other columns say about it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use quizhall_core::category::CategoryPath;
use quizhall_core::question::{Config, TextFormat};
use quizhall_core::tags::{MAX_TAGS, Tags};
use quizhall_core::text::excerpt;
use quizhall_core::{language, t};
use regex::{Captures, Regex};

use super::cloze;
use super::headers::{Headers, Property};
use super::records::Record;
use crate::Item;
use crate::html::{self, Texts};

/// Anki's own marks around TeX, and MathJax's for the same.
const TEX_MARKS: [(&str, &str); 4] = [("[$$]", "\\["), ("[/$$]", "\\]"), ("[$]", "\\("), ("[/$]", "\\)")];

/// A tag, which is passed over, or a Japanese word with kana in brackets. A space before the word only says where it starts.
static FURIGANA: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"<[^<>]*>| ?([\p{Han}\p{Hiragana}\p{Katakana}ー]+)\[([\p{Hiragana}\p{Katakana}ー]+)\]").ok()
});
/// An exercise in grammar puts these in brackets after a word.
const PARTICLES: [&str; 13] = ["は", "が", "を", "に", "で", "と", "の", "も", "へ", "や", "から", "まで", "より"];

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
        let text = with_mathjax(&with_sounds(text, |name| {
            texts.warn(t!("The sound '{name}' was left out.", name = excerpt(name)));
            String::new()
        }));
        match self.is_html {
            true => texts.html(&with_ruby(&text)),
            false if has_formula(&text) || with_ruby(&text) != text => {
                texts.html(&with_ruby(&html::from_text(&text, TextFormat::Plain)))
            }
            false => texts.plain(text.trim()),
        }
    }

    pub fn typed(&self, text: &str) -> String {
        match self.is_html {
            true => html::to_typed(&with_ruby(text)),
            false => with_furigana(text, |word, _| word.to_owned()).trim().to_owned(),
        }
    }

    pub fn is_only_media(&self, text: &str) -> bool {
        let has_media = text.contains("[sound:") || self.is_html && text.contains("<img");
        has_media && self.typed(&with_sounds(text, |_| String::new())).is_empty()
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
        file_under(&mut item, &self.deck, self.tags.split_whitespace(), texts);
        item
    }
}

/// Gives an item its deck as a category, and its tags.
pub fn file_under<'a>(item: &mut Item, deck: &str, tags: impl Iterator<Item = &'a str>, texts: &mut Texts) {
    // Far more than may nest, so that a longer path is still refused.
    match CategoryPath::of_names(deck.split("::").take(100)) {
        Ok(category) => item.category = category,
        Err(invalid) => texts.warn(t!("Its deck was left out. {invalid}", invalid)),
    }
    let mut tags = tags.filter(|tag| {
        let invalid = Tags::parse([tag]).err();
        invalid
            .iter()
            .for_each(|invalid| texts.warn(t!("Its tag '{tag}' was left out. {invalid}", tag = excerpt(tag), invalid)));
        invalid.is_none()
    });
    item.tags = Tags::parse(tags.by_ref().take(MAX_TAGS)).unwrap_or_default();
    if tags.next().is_some() {
        texts.warn(t!("Only its first {max} tags were kept.", max = language::number(MAX_TAGS)));
    }
}

pub fn with_mathjax(text: &str) -> String {
    TEX_MARKS.iter().fold(text.to_owned(), |text, (own, mathjax)| text.replace(own, mathjax))
}

pub fn has_formula(text: &str) -> bool {
    text.contains("\\(") || text.contains("\\[")
}

/// Respells each `漢字[かんじ]`. Anki does so for any brackets, but only on some cards, and an export does not say which.
/// So this takes only what can hardly be anything but a reading.
fn with_furigana(text: &str, spell: fn(&str, &str) -> String) -> Cow<'_, str> {
    let Some(furigana) = FURIGANA.as_ref().filter(|_| text.contains('[')) else { return text.into() };
    let is_kana = |character: char| ('\u{3040}'..='\u{30ff}').contains(&character);
    let is_reading = |word: &str, reading: &str| {
        !word.chars().all(is_kana) && reading.chars().count() >= word.chars().count() && !PARTICLES.contains(&reading)
    };
    furigana.replace_all(text, |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(word), Some(reading)) if is_reading(word.as_str(), reading.as_str()) => {
            spell(word.as_str(), reading.as_str())
        }
        _ => found[0].to_owned(),
    })
}

fn with_ruby(html: &str) -> Cow<'_, str> {
    with_furigana(html, |word, reading| format!("<ruby>{word}<rt>{reading}</rt></ruby>"))
}

/// Respells each `[sound:name]`.
pub fn with_sounds(text: &str, mut spell: impl FnMut(&str) -> String) -> String {
    let mut parts = text.split("[sound:");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(']') {
            Some((name, rest)) => kept.extend([&spell(name), rest]),
            None => kept.extend(["[sound:", part]),
        }
    }
    kept
}
