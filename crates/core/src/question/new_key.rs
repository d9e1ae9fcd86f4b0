//! Setting a key from words, as `Rules::key` gives it. What the words do not change stays as it was written.

use super::Config;
use super::accepted::{self, Accepted};
use super::cloze::Blank;
use crate::{Invalid, number, t};

fn refusal(message: &str) -> Invalid {
    Invalid::new("answer", message)
}

/// A number takes over the tolerance and the unit of the one that it replaces.
fn new_answer(words: &str, earlier: Option<&Accepted>) -> Accepted {
    let is_sure = number::read(words, "en") == number::read(words, "fr");
    let read = number::read(words, "en").filter(|_| is_sure || !words.contains(','));
    match (read, earlier) {
        (Some((number, unit)), Some(earlier)) => {
            let unit = Some(unit).filter(|unit| !unit.is_empty()).or(earlier.unit.clone());
            Accepted { number: Some(number), unit, feedback: None, ..earlier.clone() }
        }
        _ => Accepted::text(words),
    }
}

fn set_typed(answers: &mut Vec<Accepted>, words: &[&str]) -> Result<(), Invalid> {
    let (key, best): (Vec<String>, Vec<&Accepted>) = (accepted::key(answers, None), accepted::best(answers).collect());
    let is_computed = best.iter().any(|answer| answer.formula.is_some() || answer.expression.is_some());
    if is_computed && key.iter().any(|old| !words.contains(&old.as_str())) {
        return Err(refusal(t!("This key is a formula or an expression. Change it in `fields`.")));
    }
    let numeric = best.iter().copied().find(|answer| answer.number.is_some());
    let answer = |words: &&str| match key.iter().zip(&best).find(|(old, _)| old == words) {
        Some((_, &kept)) => kept.clone(),
        None => new_answer(words, numeric),
    };
    let lesser = answers.iter().filter(|answer| !best.contains(answer)).cloned();
    *answers = words.iter().map(answer).chain(lesser).collect();
    Ok(())
}

fn set_blank(blank: &mut Blank, words: &str) -> Result<(), Invalid> {
    if blank.choices.is_empty() {
        return set_typed(&mut blank.answers, &words.split(" | ").collect::<Vec<_>>());
    }
    if !blank.choices.iter().any(|choice| choice.text == words) {
        return Err(refusal(t!("A blank's answer is none of its choices. Change its choices in `fields`.")));
    }
    for choice in &mut blank.choices {
        (choice.correct, choice.weight) = (choice.text == words, None);
    }
    Ok(())
}

impl Config {
    /// The result is still to be validated.
    pub fn set_key(&mut self, words: &[String]) -> Result<(), Invalid> {
        let key = self.rules().key();
        match self {
            Self::Mcq(mcq) => return mcq.set_answers(words),
            _ if words.join("\n") == key.join("\n") => {}
            Self::Short(short) => {
                set_typed(&mut short.answers, &words.iter().flat_map(|text| text.lines()).collect::<Vec<_>>())?
            }
            Self::Cloze(cloze) => {
                let words: Vec<&str> = words.iter().flat_map(|text| text.lines()).collect();
                cloze.blanks.resize_with(words.len(), Blank::default);
                let changed = |(position, (_, words)): &(usize, (&mut Blank, &str))| {
                    key.get(*position).is_none_or(|old| old != words)
                };
                let blanks = cloze.blanks.iter_mut().zip(words).enumerate().filter(changed);
                Invalid::all(blanks.map(|(_, (blank, words))| set_blank(blank, words)))?;
            }
            Self::Order(order) => {
                order.items = match words {
                    [lines] => lines.lines().map(str::to_owned).collect(),
                    items => items.to_vec(),
                }
            }
            Self::Open(open) => open.reference = Some(words.join("\n")).filter(|text| !text.is_empty()),
            Self::Match(_) => {
                return Err(refusal(t!("The key of a match question is its `pairs`. Give them in `fields`.")));
            }
            Self::Parts(_) => return Err(refusal(t!("Each part has a key of its own. Give the `parts` in `fields`."))),
        }
        Ok(())
    }
}
