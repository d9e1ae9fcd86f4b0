//! Questions and answers in plain words, for a terminal or a chat. A letter always means the position shown.

use serde_json::Value;

use super::mcq::ShownChoice;
use crate::markup::ruby;
use crate::text::{comparable, excerpt};
use crate::{Invalid, t};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Worded {
    pub text: String,
    /// What is to be matched, in order.
    pub prompts: Vec<String>,
    /// What letters stand for, in order.
    pub choices: Vec<String>,
    /// Each is answered by itself, in order.
    pub parts: Vec<Worded>,
    /// How to answer.
    pub hint: &'static str,
}

impl Worded {
    pub(super) fn with_readings_in_brackets(mut self) -> Self {
        for text in self.prompts.iter_mut().chain(&mut self.choices).chain([&mut self.text]) {
            *text = ruby::in_brackets(text).into_owned();
        }
        self
    }
}

/// A view that can be put, and answered, in words.
pub trait InWords<Answer> {
    fn worded(&self) -> Worded;

    /// Whether the word at this position is read as a number.
    fn takes_number(&self, _position: usize) -> bool {
        false
    }

    /// `words` is not empty: it has one entry, or one for each part of the answer.
    fn read(&self, words: &[String], locale: Option<String>) -> Result<Answer, Invalid>;
}

/// A to Z, and then AA, AB and so on.
pub fn letter(position: usize) -> String {
    let last = char::from(b'A' + (position % 26) as u8);
    format!("{}{last}", if position < 26 { String::new() } else { letter(position / 26 - 1) })
}

pub(super) fn texts(shown: &[ShownChoice]) -> Vec<String> {
    shown.iter().map(|choice| choice.text.clone()).collect()
}

fn by_letter(shown: &[ShownChoice], word: &str) -> Option<usize> {
    let bare = word.trim().trim_start_matches('(').trim_end_matches(['.', ')']);
    (0..shown.len()).find(|&position| letter(position).eq_ignore_ascii_case(bare))
}

pub(super) fn by_text(shown: &[ShownChoice], word: &str) -> Option<usize> {
    let lettered = |position: usize, text: &str| comparable(&format!("{}. {text}", letter(position)));
    let wanted = comparable(word);
    let exact = shown.iter().position(|choice| choice.text.trim() == word.trim());
    exact
        .or_else(|| {
            let mut shown = shown.iter().enumerate();
            shown.position(|(position, choice)| {
                let spellings = [choice.text.as_str().into(), ruby::in_brackets(&choice.text)];
                spellings.iter().any(|text| comparable(text) == wanted || lettered(position, text) == wanted)
            })
        })
        .or_else(|| {
            // Two choices may differ only in their readings, and then the word alone names neither.
            let is_named = |&position: &usize| comparable(&ruby::without_readings(&shown[position].text)) == wanted;
            let mut named = (0..shown.len()).filter(is_named);
            named.next().filter(|_| named.next().is_none())
        })
}

/// The positions that `word` names: one by its letter or its text, or several as `A, C`, `A and C` or `AC`.
fn named(shown: &[ShownChoice], word: &str, several: bool) -> Option<Vec<usize>> {
    if let Some(position) = by_letter(shown, word).or_else(|| by_text(shown, word)) {
        return Some(vec![position]);
    }
    let parts = word.split([',', ';', ' ']).filter(|part| !matches!(*part, "" | "and" | "&"));
    let apart: Option<Vec<usize>> = parts.map(|part| by_letter(shown, part)).collect();
    let run_together = || word.trim().chars().map(|character| by_letter(shown, &character.to_string())).collect();
    if several { apart.or_else(run_together) } else { apart }
}

/// Models often send a list as the text of its JSON.
pub(super) fn listed(words: &[String]) -> Vec<String> {
    let list = if let [only] = words { serde_json::from_str::<Vec<Value>>(only).ok() } else { None };
    let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    list.map_or_else(|| words.to_vec(), |list| list.into_iter().map(text).collect())
}

pub(super) fn positions(shown: &[ShownChoice], words: &[String], several: bool) -> Result<Vec<usize>, Invalid> {
    let mut positions = Vec::new();
    for word in words {
        positions.extend(named(shown, word, several).ok_or_else(|| {
            let last = letter(shown.len().saturating_sub(1));
            let word = excerpt(word);
            let message = if several {
                t!("'{word}' is none of the choices. Give letters from A to {last}, as A, B.", word, last)
            } else {
                t!("'{word}' is none of the choices. Give a letter from A to {last}.", word, last)
            };
            Invalid::new("", message)
        })?);
    }
    Ok(positions)
}

pub(super) fn check_one_each(given: usize, wanted: usize, refusal: fn(usize, usize) -> String) -> Result<(), Invalid> {
    if given == wanted {
        return Ok(());
    }
    Err(Invalid::new("", refusal(given, wanted)))
}
