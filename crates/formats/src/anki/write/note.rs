//! A question as the fields of a note with one card.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use quizhall_core::image::{Image, ImageId};
use quizhall_core::question::cloze::{ShownBlank, marker};
use quizhall_core::question::mcq::{Mcq, ShownChoice};
use quizhall_core::question::parts::{Parts, PartsView};
use quizhall_core::question::short::Short;
use quizhall_core::question::{Config, Content, Layout, Posed, TextFormat, View, letter};
use quizhall_core::random::Random;
use quizhall_core::variables::DecimalMark;
use quizhall_core::{plural, t};
use regex::Regex;

use super::settings::NoteType;
use crate::anki::origin::SHOWN_FIELDS;
use crate::html::{self, escape_html};

static SOUND: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"<audio [^>]*src="([^"]*)">(?s:.*?)</audio>"#).ok());
const MOST_SHUFFLES: usize = 30;
/// What Anki would take for its own markup, and the same in entities.
const MARKUP: [(&str, &str); 8] = [
    ("[sound:", "&#91;sound:"),
    ("[anki:", "&#91;anki:"),
    ("[latex]", "&#91;latex]"),
    ("[$", "&#91;$"),
    ("[[type:", "&#91;[type:"),
    ("{{c", "{&#123;c"),
    ("\x1f", " "),
    ("\0", ""),
];

/// What a card cannot do that its question could.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Picking,
    Typing,
    OtherAnswers,
    Values,
    NoAnswer,
    MissingFile,
    OriginalNote,
}

impl Loss {
    /// `questions` is as `3 questions`.
    pub fn warning(self, questions: usize) -> String {
        let questions = plural!(questions, "{count} question", "{count} questions");
        match self {
            Self::Picking => t!(
                "Anki has no choices to pick, match or order. \
                 They show in one fixed order, and you grade yourself ({questions}).",
                questions
            ),
            Self::Typing => {
                t!("Anki does not check blanks, numbers or patterns, so you grade yourself ({questions}).", questions)
            }
            Self::OtherAnswers => {
                t!("Anki compares what you type with one answer. The others show on the back ({questions}).", questions)
            }
            Self::OriginalNote => t!(
                "Cards that came from Anki go back as new notes, one for each card. \
                 A collection that still has the originals will have both ({questions}).",
                questions
            ),
            Self::Values => {
                t!("Anki has no variables, so a card always shows the same values ({questions}).", questions)
            }
            Self::NoAnswer => t!("There is no model answer to put on the back of the card ({questions}).", questions),
            Self::MissingFile => {
                t!("A picture or sound is missing from the quiz, and so from the card ({questions}).", questions)
            }
        }
    }
}

pub fn file_name(image: &Image) -> String {
    format!("{}.{}", image.id.as_str(), image.extension)
}

pub struct Note {
    pub note_type: NoteType,
    /// The front, the back, and what follows the back.
    pub fields: [String; SHOWN_FIELDS],
    pub losses: BTreeSet<Loss>,
}

struct Writer<'a> {
    format: TextFormat,
    images: &'a BTreeMap<ImageId, Image>,
    losses: BTreeSet<Loss>,
    extras: Vec<String>,
}

fn inert(html: String) -> String {
    MARKUP.iter().fold(html, |html, (markup, entity)| html.replace(markup, entity))
}

fn plain(text: &str) -> String {
    inert(escape_html(text))
}

fn list(opening: &str, items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| format!("<li>{item}</li>")).collect();
    format!("<{opening}>{items}</{}>", opening.split(' ').next().unwrap_or(opening))
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("<div>{line}</div>")).collect()
}

impl Note {
    pub fn of(content: &Content, images: &BTreeMap<ImageId, Image>) -> Self {
        let mut writer = Writer { format: content.format, images, losses: BTreeSet::new(), extras: Vec::new() };
        // The right choice is often written first. Each export of a question shuffles it alike.
        let seed =
            content.fingerprint().0.bytes().fold(0_u64, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
        let mut chance = Random::new(seed);
        let is_given_away = |layout: &Layout| matches!(content.config, Config::Order(_)) && layout.list(0).is_sorted();
        let mut layouts = (0..MOST_SHUFFLES).map(|_| content.lay_out(true, &mut chance));
        let layout = layouts.find(|layout| !is_given_away(layout)).unwrap_or_else(|| content.plain_layout());
        let posed = content.posed(&layout, DecimalMark::Point);
        let (note_type, mut front, back) = match (posed.config(), posed.view()) {
            (Config::Parts(parts), View::Parts(view)) => writer.parts(parts, &view, &posed),
            (config, view) => writer.sides(config, &view, &layout, posed.shown_key()),
        };
        for hint in posed.hints() {
            front += &format!("<details><summary>Hint</summary>{}</details>", writer.html(&hint));
        }
        let explanation = posed.explanation().map(|text| writer.html(&text));
        let has_no_back = matches!(note_type, NoteType::Basic) && back.is_empty() && explanation.is_none();
        writer.losses.extend(has_no_back.then_some(Loss::NoAnswer));
        writer.losses.extend((!content.variation.is_empty()).then_some(Loss::Values));
        let extra = lines(writer.extras.into_iter().chain(explanation));
        Self { note_type, fields: [front, back, extra], losses: writer.losses }
    }
}

impl Writer<'_> {
    fn html(&mut self, text: &str) -> String {
        if self.format == TextFormat::Plain {
            return inert(html::from_text(text, self.format));
        }
        let html = inert(html::rendered(text, &mut |id| {
            self.losses.extend((!self.images.contains_key(id)).then_some(Loss::MissingFile));
            self.images.get(id).map(file_name)
        }));
        let only_paragraph = html.strip_prefix("<p>").and_then(|html| html.strip_suffix("</p>"));
        let html = only_paragraph.filter(|inside| !inside.contains("<p>")).unwrap_or(&html);
        SOUND.as_ref().map_or_else(String::new, |sound| sound.replace_all(html, "[sound:$1]").into_owned())
    }

    fn each(&mut self, shown: &[ShownChoice]) -> Vec<String> {
        shown.iter().map(|choice| self.html(&choice.text)).collect()
    }

    /// One card, with all the parts on its front and all their keys on its back.
    fn parts(&mut self, parts: &Parts, view: &PartsView, posed: &Posed) -> (NoteType, String, String) {
        let keys = posed.parts(None).into_iter().map(|part| part.result.map(|result| result.key).unwrap_or_default());
        let (mut fronts, mut backs) = (Vec::new(), Vec::new());
        for (((part, layout), shown), key) in parts.laid_out(posed.layout()).zip(&view.parts).zip(keys) {
            let (front, back) = match &part.config {
                Config::Short(_) | Config::Cloze(_) => {
                    self.losses.insert(Loss::Typing);
                    (self.html(&shown.shown.worded().text), lines(key.iter().map(|answer| plain(answer))))
                }
                config => {
                    let (_, front, back) = self.sides(config, &shown.shown, &layout, key);
                    (front, back)
                }
            };
            fronts.push(front);
            backs.push(back);
        }
        (NoteType::Basic, self.html(&parts.prompt) + &list("ol type=\"a\"", fronts), list("ol type=\"a\"", backs))
    }

    fn sides(&mut self, config: &Config, view: &View, layout: &Layout, key: Vec<String>) -> (NoteType, String, String) {
        let prompt = self.html(config.rules().prompt());
        let (offered, back) = match (config, view) {
            (Config::Short(short), _) => return self.short(short, &key, prompt),
            (_, View::Cloze(view)) => return (NoteType::Cloze, self.cloze(&key, &view.blanks, prompt), String::new()),
            (Config::Mcq(mcq), View::Mcq(view)) => {
                let choices = self.each(&view.choices);
                let back = self.right_choices(mcq, layout, &choices);
                (
                    list("ol type=\"A\"", choices)
                        + if view.multiple { "<div>Select all that apply.</div>" } else { "" },
                    back,
                )
            }
            (Config::Match(matching), View::Match(view)) => {
                let pairs = matching
                    .pairs
                    .iter()
                    .map(|pair| format!("{} → {}", self.html(&pair.prompt), self.html(&pair.target)));
                let back = list("ul", pairs);
                (list("ol", self.each(&view.prompts)) + &list("ol type=\"A\"", self.each(&view.targets)), back)
            }
            (Config::Order(order), View::Order(view)) => {
                (list("ul", self.each(&view.items)), list("ol", order.items.iter().map(|item| self.html(item))))
            }
            _ => return (NoteType::Basic, prompt, key.iter().map(|answer| self.html(answer)).collect()),
        };
        self.losses.insert(Loss::Picking);
        (NoteType::Basic, prompt + &offered, back)
    }

    fn right_choices(&mut self, mcq: &Mcq, layout: &Layout, shown: &[String]) -> String {
        let mut right = Vec::new();
        for (position, (choice, text)) in
            layout.list(0).iter().filter_map(|&written| mcq.choices.get(written)).zip(shown).enumerate()
        {
            right.extend(choice.correct.then(|| format!("{}. {text}", letter(position))));
            let feedback = choice.feedback.as_ref().map(|text| format!("{}: {}", letter(position), self.html(text)));
            self.extras.extend(feedback);
        }
        lines(right)
    }

    fn short(&mut self, short: &Short, key: &[String], prompt: String) -> (NoteType, String, String) {
        let is_text = |answer: &&String| short.answers.iter().any(|accepted| accepted.text.as_ref() == Some(answer));
        let Some(typed) = key.iter().find(is_text) else {
            self.losses.insert(Loss::Typing);
            return (NoteType::Basic, prompt, lines(key.iter().map(|answer| plain(answer))));
        };
        let others: Vec<String> = key.iter().filter(|answer| *answer != typed).map(|answer| plain(answer)).collect();
        if !others.is_empty() {
            self.losses.insert(Loss::OtherAnswers);
            self.extras.push(format!("Also right: {}", others.join("; ")));
        }
        (NoteType::Typed, prompt, plain(typed))
    }

    /// All its blanks are one card's, since it has one history.
    fn cloze(&mut self, key: &[String], shown: &[ShownBlank], prompt: String) -> String {
        self.losses.insert(Loss::Typing);
        let inside = |text: &str| plain(text).replace('{', "&#123;").replace('}', "&#125;").replace(':', "&#58;");
        let (mut prompt, mut unplaced) = (prompt, String::new());
        for (position, (answer, blank)) in key.iter().zip(shown).enumerate() {
            let hint = match blank {
                ShownBlank::Dropdown { choices } | ShownBlank::Ticks { choices } => {
                    format!("::{}", choices.iter().map(|choice| inside(&choice.text)).collect::<Vec<_>>().join(" / "))
                }
                ShownBlank::Text | ShownBlank::Number { .. } | ShownBlank::Expression { .. } => String::new(),
            };
            let deletion = format!("{{{{c1::{}{hint}}}}}", inside(answer));
            // Markdown may have swallowed it, as in a link's address.
            match prompt.contains(&marker(position)) {
                true => prompt = prompt.replacen(&marker(position), &deletion, 1),
                false => unplaced += &format!("<div>{deletion}</div>"),
            }
        }
        prompt + &unplaced
    }
}
