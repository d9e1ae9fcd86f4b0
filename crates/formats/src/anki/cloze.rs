//! Deletions, as `{{c1::answer::hint}}`. Each number is a card, on which the other numbers' answers show.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use quizhall_core::question::Config;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::cloze::{Blank, Cloze};
use quizhall_core::question::open::Open;
use quizhall_core::t;
use regex::Regex;

use super::note::{has_formula, with_mathjax};
use crate::html;

const MAX_DELETIONS: usize = 100;
/// Nobody types more than a few words exactly.
const MAX_TYPED_CHARS: usize = 60;

const OPENING: &str = r"\{\{[cC][0-9]{1,3}(,[0-9]{1,3}){0,20}::";

static DELETION: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(OPENING).ok());
/// An opening, one of TeX's escapes, or a brace.
static MARK: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(&format!(r"{OPENING}|\\[\\{{}}]|[{{}}]")).ok());

pub fn has_deletion(text: &str) -> bool {
    text.contains("::") && DELETION.as_ref().is_some_and(|opening| opening.is_match(text))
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
pub struct Gap {
    pub before: String,
    pub answer: String,
    pub hint: String,
}

impl<'a> Deletions<'a> {
    pub fn read(text: &'a str) -> Result<Self, String> {
        if text.contains("::image-occlusion:") {
            return Err(t!("It hides parts of an image, which has no equivalent here.").to_owned());
        }
        // A brace that nothing closes, as in `{{c1::if (a) {}}`, is text.
        Self::split(text, true).or_else(|_| Self::split(text, false))
    }

    /// Where it `pairs_braces`, the `}}` in `\frac{1}{\sqrt{x}}` ends no deletion.
    fn split(text: &'a str, pairs_braces: bool) -> Result<Self, String> {
        let (mut tokens, mut taken, mut count) = (Vec::new(), 0, 0);
        // For each deletion that is open, how many braces are open in it.
        let mut open: Vec<usize> = Vec::new();
        for found in MARK.iter().flat_map(|mark| mark.find_iter(text)) {
            let Some(before) = text.get(taken..found.start()) else { continue };
            match (found.as_str(), open.last_mut()) {
                (opening, _) if opening.ends_with("::") => {
                    if count == MAX_DELETIONS {
                        return Err(t!("It has more deletions than the limit of {max}.", max = MAX_DELETIONS));
                    }
                    let numbers = opening.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
                    tokens.extend([Token::Text(before), Token::Open(numbers.collect())]);
                    open.push(0);
                    (taken, count) = (found.end(), count + 1);
                }
                ("{", Some(braces)) if pairs_braces => *braces += 1,
                ("}", Some(braces @ 1..)) => *braces -= 1,
                ("\\}", _) if pairs_braces => {}
                ("}" | "\\}", Some(_)) if text[found.end()..].starts_with('}') => {
                    let inside = &text[taken..found.end() - 1];
                    let (answer, hint) = inside.split_once("::").unwrap_or((inside, ""));
                    tokens.extend([Token::Text(answer), Token::Close(hint)]);
                    open.pop();
                    taken = found.end() + 1;
                }
                _ => {}
            }
        }
        tokens.push(Token::Text(&text[taken..]));
        if open.is_empty() { Ok(Self(tokens)) } else { Err(t!("A deletion is not closed by '}}}}'.").to_owned()) }
    }

    pub fn cards(&self) -> BTreeSet<u16> {
        let numbers = |token: &Token| if let Token::Open(numbers) = token { numbers.clone() } else { Vec::new() };
        self.0.iter().flat_map(numbers).collect()
    }

    /// The gaps of a card, and the text after the last.
    pub fn gaps(&self, card: u16) -> (Vec<Gap>, String) {
        let (mut gaps, mut gap, mut depth) = (Vec::new(), Gap::default(), 0);
        for token in &self.0 {
            match token {
                Token::Text(text) if depth == 0 => gap.before.push_str(text),
                Token::Text(text) => gap.answer.push_str(text),
                Token::Open(numbers) if depth > 0 || numbers.contains(&card) => depth += 1,
                Token::Close(hint) if depth == 1 => {
                    gaps.push(Gap { hint: (*hint).to_owned(), ..std::mem::take(&mut gap) });
                    depth = 0;
                }
                Token::Close(_) if depth > 1 => depth -= 1,
                Token::Open(_) | Token::Close(_) => {}
            }
        }
        (gaps, gap.before)
    }
}

/// Whether a learner can be asked to type `written`, whose words are `typed`.
pub fn can_be_typed(written: &str, typed: &str, max_chars: usize) -> bool {
    let is_words = !has_formula(&with_mathjax(written)) && !written.contains("<img") && !written.contains("[latex]");
    is_words && !typed.contains('\n') && (1..=max_chars).contains(&typed.chars().count())
}

/// A cloze if its answers can be typed, and a flashcard if not.
pub fn question(
    gaps: &[Gap],
    end: &str,
    typed: &dyn Fn(&str) -> String,
    shown: &mut dyn FnMut(&str) -> String,
) -> Config {
    let answers: Vec<String> = gaps.iter().map(|gap| typed(&gap.answer)).collect();
    let is_typable = |(gap, typed): (&Gap, &String)| can_be_typed(&gap.answer, typed, MAX_TYPED_CHARS);
    if gaps.iter().zip(&answers).all(is_typable) && !is_any_in_formula(gaps) {
        let hint = |gap: &Gap| if gap.hint.is_empty() { String::new() } else { format!(" ({})", gap.hint) };
        let hints = [String::new()].into_iter().chain(gaps.iter().map(hint));
        let between = gaps.iter().map(|gap| gap.before.as_str()).chain([end]);
        let pieces: Vec<String> = hints.zip(between).map(|(hint, text)| hint + text).collect();
        let blank = |answer| Blank { answers: vec![Accepted::text(answer)], ..Blank::default() };
        let prompt = shown(&html::with_markers(&pieces));
        return Config::Cloze(Cloze { prompt, blanks: answers.into_iter().map(blank).collect(), shuffle: None });
    }
    let hidden = |gap: &Gap| format!("{}[{}]", gap.before, if gap.hint.is_empty() { "..." } else { &gap.hint });
    let front = gaps.iter().map(hidden).collect::<String>() + end;
    let back = gaps.iter().flat_map(|gap| [&*gap.before, &*gap.answer]).collect::<String>() + end;
    Config::Open(Open::card(shown(&front), Some(shown(&back))))
}

fn is_any_in_formula(gaps: &[Gap]) -> bool {
    gaps.iter()
        .map(|gap| with_mathjax(&gap.before))
        .any(|before| before.rfind("\\(").max(before.rfind("\\[")) > before.rfind("\\)").max(before.rfind("\\]")))
}
