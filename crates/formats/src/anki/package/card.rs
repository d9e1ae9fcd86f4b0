//! A card's two sides as a question: a cloze, a short answer, or a flashcard.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use quizhall_core::question::Config;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::open::Open;
use quizhall_core::question::short::Short;
use quizhall_core::t;
use regex::Regex;

use super::collection::{CardType, NoteType};
use super::display::{Display, hidden_by, typed};
use super::media::Finder;
use super::side::{Fields, Side};
use super::template::Template;
use crate::Item;
use crate::anki::cloze;
use crate::html::Texts;

/// Anki asks for whole sentences, too.
const MAX_TYPED_CHARS: usize = 200;

/// Where the back has done repeating the front.
static ANSWER_LINE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"(?i-u)<hr\s+id\s*=\s*["']?answer["']?\s*/?>"#).ok());
static LEADING_LINES: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(?i-u)^(\s|<[bh]r\s*/?>)+").ok());

/// A note type, made ready for its cards.
pub struct Design<'a> {
    pub note_type: &'a NoteType,
    /// The front and the back of each card type.
    templates: Vec<Result<[Template<'a>; 2], String>>,
    hidden: HashSet<String>,
}

/// What a card type has that no question can. It is said once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Script,
    Speech,
    Hint,
}

impl Loss {
    pub fn warning(self, note_type: &str) -> String {
        match self {
            Self::Script => {
                t!("The note type '{note_type}' has scripts, so its cards may look different here.", note_type)
            }
            Self::Speech => t!("The note type '{note_type}' reads text aloud, which was left out.", note_type),
            Self::Hint => {
                t!("The note type '{note_type}' has hints on the front, which now show with the answer.", note_type)
            }
        }
    }
}

pub struct Sides<'a> {
    front: Side<'a>,
    back: Side<'a>,
    pub losses: BTreeSet<Loss>,
}

impl<'a> Design<'a> {
    pub fn of(note_type: &'a NoteType) -> Self {
        let parse = |CardType { formats, .. }: &'a CardType| {
            Ok([Template::parse(&formats.front)?, Template::parse(&formats.back)?])
        };
        let templates = note_type.card_types.iter().map(parse).collect();
        Self { note_type, templates, hidden: hidden_by(note_type.css.as_deref().unwrap_or_default()) }
    }

    /// All of a cloze note's cards have its one template.
    pub fn position_of(&self, ordinal: u16) -> usize {
        if self.note_type.is_cloze() { 0 } else { ordinal.into() }
    }

    /// `None` for a card that is empty, as when its deletion or its field was removed.
    pub fn sides<'b>(
        &'b self,
        ordinal: u16,
        fields: &Fields<'b>,
        work: &mut usize,
    ) -> Result<Option<Sides<'b>>, String> {
        let templates =
            self.templates.get(self.position_of(ordinal)).ok_or(t!("Its note type has no template for it."))?;
        let [front_template, back_template] = templates.as_ref()?;
        let front = Side::fill(front_template, fields, None, work)?;
        let back = Side::fill(back_template, fields, Some(&front), work)?;
        let has_script = front_template.has_script || back_template.has_script;
        let is_empty = match self.note_type.is_cloze() {
            true => front.gaps.is_empty(),
            false => front.fields.is_empty() && front.typed.is_none() && front.hints.is_empty(),
        };
        if is_empty && front_template.has_script {
            return Err(t!("Its front is drawn by a script, which Quizhall does not run.").to_owned());
        }
        let losses = [
            (has_script, Loss::Script),
            (front.has_speech || back.has_speech, Loss::Speech),
            (!front.hints.is_empty(), Loss::Hint),
        ];
        let losses = losses.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss)).collect();
        Ok((!is_empty).then_some(Sides { front, back, losses }))
    }

    pub fn question(
        &self,
        sides: &Sides,
        fields: &Fields,
        finder: &mut Finder,
        texts: &mut Texts,
    ) -> Result<Item, String> {
        let (Sides { front, back, .. }, mut display) = (sides, Display { finder, hidden: &self.hidden });
        let mut shown = |html: &str| display.show(html, texts);
        let (config, explanation) = match front.gaps.is_empty() {
            true => asked(front, back, fields, &mut shown)?,
            false => {
                let extra = answer(front, back, "", &mut shown);
                (deletions(front, fields, &mut shown)?, extra)
            }
        };
        let mut item = Item::new(config, texts.format());
        item.content.explanation = explanation;
        Ok(item)
    }
}

type Shown<'a> = &'a mut dyn FnMut(&str) -> String;

/// The fields of a front that speaks them, or hides them for a script to show.
fn plainly<'a>(front: &Side<'a>, fields: &Fields<'a>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    front
        .fields
        .iter()
        .filter(|name| seen.insert(**name))
        .filter_map(|name| fields.by_name.get(name).copied())
        .collect()
}

fn deletions(front: &Side, fields: &Fields, shown: Shown) -> Result<Config, String> {
    let config = cloze::question(&front.gaps, &front.html, &typed, shown);
    if !config.rules().prompt().is_empty() && config.rules().validate().is_ok() {
        return Ok(config);
    }
    let (gaps, end) = cloze::Deletions::read(&plainly(front, fields).join("<br>"))?.gaps(fields.card_number);
    Ok(cloze::question(&gaps, &end, &typed, shown))
}

/// With its explanation.
fn asked(front: &Side, back: &Side, fields: &Fields, shown: Shown) -> Result<(Config, Option<String>), String> {
    let mut prompt = shown(&front.html);
    if prompt.is_empty() {
        prompt = shown(&plainly(front, fields).join("<br>"));
    }
    if prompt.is_empty() {
        return Err(
            t!("Its front has nothing that can be shown, such as a sound that is not in the package.").to_owned()
        );
    }
    let reference = answer(front, back, &prompt, shown);
    if let Some(field) = &front.typed {
        let key = typed(field.html);
        if cloze::can_be_typed(field.html, &key, MAX_TYPED_CHARS) {
            let explanation = reference.filter(|back| *back != shown(&crate::html::escape_html(&key)));
            let (answers, ignore_accents) = (vec![Accepted::text(key)], field.ignores_accents);
            return Ok((Config::Short(Short { prompt, answers, case_sensitive: false, ignore_accents }), explanation));
        }
    }
    Ok((Config::Open(Open::card(prompt, reference)), None))
}

/// What the back adds to the `prompt`.
fn answer(front: &Side, back: &Side, prompt: &str, shown: Shown) -> Option<String> {
    let (above, below) = match ANSWER_LINE.as_ref().and_then(|line| line.find(&back.html)) {
        Some(line) => (&back.html[..line.start()], &back.html[line.end()..]),
        None => {
            let is_line_end = |rest: &&str| rest.starts_with(['<', '\n']);
            ("", back.html.trim_start().strip_prefix(front.html.trim()).filter(is_line_end).unwrap_or(&back.html))
        }
    };
    let below = &below[LEADING_LINES.as_ref().and_then(|lines| lines.find(below)).map_or(0, |lines| lines.end())..];
    let above = Some(shown(above)).filter(|above| above != prompt);
    let parts = [above.unwrap_or_default(), shown(below), shown(&front.hints)];
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    (!parts.is_empty()).then(|| parts.join("\n\n"))
}
