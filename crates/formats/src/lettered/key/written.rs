//! All that a key in words could mean.

use quizhall_core::text::fold;

use super::letters::{after_text, by_letters, by_verdicts};
use crate::lettered::choice::Marked;
use crate::lettered::sign::{Sign, is_letters, is_small_run};
use crate::rows::{Hints, Key, Slots, Way};

pub struct Written {
    pub key: Result<Key, String>,
    /// What it says after its letters, which explains it.
    pub besides: String,
}

fn hints(first_choice: Option<Sign>) -> Hints {
    match first_choice {
        Some(Sign::Number { .. }) => Hints { declared: Some(Way::Number), counts_from: Some(1), ..Hints::default() },
        // Bare lines are written for a program, which may count from 0.
        Some(Sign::Prose) => Hints { declared: Some(Way::Letter), ..Hints::default() },
        _ => Hints { declared: Some(Way::Letter), usually_from: Some(1), ..Hints::default() },
    }
}

/// The one choice with this text but for its accents, letter case and punctuation.
fn by_loose_text(text: &str, choices: &[Marked]) -> Option<Slots> {
    let words = |text: &str| fold(text).chars().filter(|character| character.is_alphanumeric()).collect::<String>();
    let wanted = Some(words(text)).filter(|words| !words.is_empty() && !is_letters(text))?;
    let alike: Slots = (0..choices.len()).filter(|&place| words(choices[place].bare()) == wanted).collect();
    (alike.len() == 1).then_some(alike)
}

/// `2) Mercury` among numbered choices.
fn by_number_and_text(text: &str, choices: &[Marked]) -> Option<Slots> {
    let (digits, rest) = text.split_once(['.', ')', ' '])?;
    let place = digits.parse::<usize>().ok()?.checked_sub(1)?;
    after_text(rest, choices.get(place)?).map(|_| Slots::from([place]))
}

impl Written {
    pub fn of(text: &str, choices: &[Marked]) -> Self {
        let hints = hints(choices.first().map(Marked::sign));
        let texts: Vec<(usize, &str)> = choices.iter().map(Marked::bare).enumerate().collect();
        let are_small_letters = is_small_run(text) && !texts.iter().any(|&(_, choice)| choice == text);
        let text = &if are_small_letters { text.to_uppercase() } else { text.to_owned() };
        let number = Some(text.trim_matches(['`', '*', '_', '"', '[', ']', '(', ')', ' ']))
            .filter(|it| it.parse::<u8>().is_ok());
        let mut key = Key::of(&[number.unwrap_or(text)], &texts, &[], hints);
        key.by_text = key.by_text.or_else(|| by_loose_text(text, choices));

        let lettered =
            by_verdicts(text, choices).map_or_else(|| by_letters(text, choices), |right| Ok(Some((right, ""))));
        let (mut by_letter, mut besides) = match lettered {
            Ok(Some((right, besides))) => (Some(right), besides),
            Err(reason) if key.by_text.is_none() => return Self { key: Err(reason), besides: String::new() },
            _ => (None, ""),
        };
        // Only a bare letter can mean both a choice's label and another's text.
        if by_letter.is_some() && key.by_text.is_some() && !is_letters(text) {
            if besides.is_empty() { key.by_text = None } else { (by_letter, besides) = (None, "") }
        }
        key.by_letter =
            by_letter.or_else(|| by_number_and_text(text, choices).filter(|_| hints.declared == Some(Way::Number)));
        Self { besides: besides.to_owned(), key: Ok(key) }
    }

    pub fn names_choices(&self) -> bool {
        self.key.as_ref().is_ok_and(|key| key.may_be_position() || !key.all(1).is_empty())
    }

    pub fn is_letters(&self) -> bool {
        self.key.as_ref().is_ok_and(|key| is_letters(&key.text))
    }
}
