//! Deletions, as `{{c1::answer::hint}}`. Each number is a card, on which the other numbers' answers show.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use quizhall_core::question::Config;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::cloze::{Blank, Cloze};
use quizhall_core::question::open::Open;
use regex::Regex;

use super::note::{Note, has_formula, with_mathjax};
use crate::html::{self, Texts};

const MAX_DELETIONS: usize = 100;
/// Nobody types more than a few words exactly.
const MAX_TYPED_CHARS: usize = 60;

static MARK: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"\{\{[cC][0-9]{1,3}(,[0-9]{1,3}){0,20}::|\}\}").ok());

pub fn has_deletion(text: &str) -> bool {
    text.contains("::") && MARK.iter().flat_map(|mark| mark.find_iter(text)).any(|found| found.as_str() != "}}")
}

enum Token<'a> {
    Text(&'a str),
    /// With the numbers of its cards.
    Open(Vec<u16>),
    /// With its hint.
    Close(&'a str),
}

pub struct Deletions<'a>(Vec<Token<'a>>);

/// What one card hides, with the text before it.
#[derive(Default)]
struct Gap<'a> {
    before: String,
    answer: String,
    hint: &'a str,
}

impl<'a> Deletions<'a> {
    pub fn read(text: &'a str) -> Result<Self, String> {
        if text.contains("::image-occlusion:") {
            return Err("It hides parts of an image, which has no equivalent here.".to_owned());
        }
        let (mut tokens, mut taken, mut depth, mut count) = (Vec::new(), 0, 0, 0);
        for found in MARK.iter().flat_map(|mark| mark.find_iter(text)) {
            let before = &text[taken..found.start()];
            match found.as_str() {
                "}}" if depth == 0 => continue,
                "}}" => {
                    let (answer, hint) = before.split_once("::").unwrap_or((before, ""));
                    tokens.extend([Token::Text(answer), Token::Close(hint)]);
                    depth -= 1;
                }
                _ if count == MAX_DELETIONS => {
                    return Err(format!("It has more deletions than the limit of {MAX_DELETIONS}."));
                }
                opening => {
                    let numbers = opening.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
                    tokens.extend([Token::Text(before), Token::Open(numbers.collect())]);
                    (depth, count) = (depth + 1, count + 1);
                }
            }
            taken = found.end();
        }
        tokens.push(Token::Text(&text[taken..]));
        if depth == 0 { Ok(Self(tokens)) } else { Err("A deletion is not closed by '}}'.".to_owned()) }
    }

    pub fn cards(&self) -> BTreeSet<u16> {
        let numbers = |token: &Token| if let Token::Open(numbers) = token { numbers.clone() } else { Vec::new() };
        self.0.iter().flat_map(numbers).collect()
    }

    /// The gaps of a card, and the text after the last.
    fn gaps(&self, card: u16) -> (Vec<Gap<'a>>, String) {
        let (mut gaps, mut gap, mut depth) = (Vec::new(), Gap::default(), 0);
        for token in &self.0 {
            match token {
                Token::Text(text) if depth == 0 => gap.before.push_str(text),
                Token::Text(text) => gap.answer.push_str(text),
                Token::Open(numbers) if depth > 0 || numbers.contains(&card) => depth += 1,
                Token::Close(hint) if depth == 1 => {
                    gaps.push(Gap { hint, ..std::mem::take(&mut gap) });
                    depth = 0;
                }
                Token::Close(_) if depth > 1 => depth -= 1,
                Token::Open(_) | Token::Close(_) => {}
            }
        }
        (gaps, gap.before)
    }

    /// A cloze if its answers can be typed, and a flashcard if not.
    pub fn card(&self, card: u16, note: &Note, texts: &mut Texts) -> Config {
        let (gaps, end) = self.gaps(card);
        let answers: Vec<String> = gaps.iter().map(|gap| note.typed(&gap.answer)).collect();
        let can_be_typed = |(gap, typed): (&Gap, &String)| {
            let is_words = !has_formula(&with_mathjax(&gap.answer)) && !gap.answer.contains("<img");
            is_words && !typed.contains('\n') && (1..=MAX_TYPED_CHARS).contains(&typed.chars().count())
        };
        if gaps.iter().zip(&answers).all(can_be_typed) && !is_any_in_formula(&gaps) {
            let hint = |gap: &Gap| if gap.hint.is_empty() { String::new() } else { format!(" ({})", gap.hint) };
            let hints = [String::new()].into_iter().chain(gaps.iter().map(hint));
            let between = gaps.iter().map(|gap| &gap.before).chain([&end]);
            let pieces: Vec<String> = hints.zip(between).map(|(hint, text)| hint + text).collect();
            let blank = |answer| Blank { answers: vec![Accepted::text(answer)], ..Blank::default() };
            let prompt = note.shown(&html::with_markers(&pieces), texts);
            return Config::Cloze(Cloze { prompt, blanks: answers.into_iter().map(blank).collect(), shuffle: None });
        }
        let hidden = |gap: &Gap| format!("{}[{}]", gap.before, if gap.hint.is_empty() { "..." } else { gap.hint });
        let front = gaps.iter().map(hidden).collect::<String>() + &end;
        let back = gaps.iter().flat_map(|gap| [&*gap.before, &*gap.answer]).collect::<String>() + &end;
        Config::Open(Open {
            prompt: note.shown(&front, texts),
            reference: Some(note.shown(&back, texts)),
            rubric: None,
        })
    }
}

fn is_any_in_formula(gaps: &[Gap]) -> bool {
    gaps.iter()
        .map(|gap| with_mathjax(&gap.before))
        .any(|before| before.rfind("\\(").max(before.rfind("\\[")) > before.rfind("\\)").max(before.rfind("\\]")))
}
