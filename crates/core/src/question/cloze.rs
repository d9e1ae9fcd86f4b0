//! A text with blanks, each typed, numeric or a dropdown.

use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::accepted::{self, Accepted, Strictness};
use super::mcq::{self, Choice, ShownChoice};
use super::rules::{check_count, check_each, picked};
use super::worded::{self, InWords, Worded};
use super::{Graded, Layout, Marking, Part, Pattern, Play, Rules, Verdict};
use crate::Invalid;
use crate::fraction::Fraction;
use crate::random::Shuffle;
use crate::text::excerpt;

const MAX_BLANKS: usize = 100;
const MAX_DROPDOWN_CHOICES: usize = 100;
const MAX_WEIGHT: u32 = 1000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cloze {
    /// The text, with `{{1}}` where the first blank goes, `{{2}}` for the second, and so on.
    pub prompt: String,
    pub blanks: Vec<Blank>,
    /// `false` keeps the choices of its dropdowns as written, even where a run or an evaluation shuffles them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shuffle: Option<bool>,
}

/// A blank has either `answers`, to be typed, or `choices`, for a dropdown.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Blank {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Accepted>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    /// How much it counts beside the other blanks: a whole number, by default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    #[serde(skip_serializing_if = "Not::not")]
    pub case_sensitive: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub ignore_accents: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClozeView {
    pub prompt: String,
    pub blanks: Vec<ShownBlank>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum ShownBlank {
    Text,
    Number,
    Dropdown { choices: Vec<ShownChoice> },
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ClozeAnswer {
    /// One for each blank: the text typed, a dropdown's position as shown (from 0), or null.
    pub values: Vec<Option<Filling>>,
    /// The learner's, as `de-CH`. It settles a number with two readings, such as `16,000`.
    pub locale: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Filling {
    Typed(String),
    Picked(usize),
}

/// What stands in the prompt for the blank at this position, from 0.
pub fn marker(position: usize) -> String {
    format!("{{{{{}}}}}", position + 1)
}

impl Blank {
    fn strictness(&self) -> Strictness {
        Strictness { case_sensitive: self.case_sensitive, ignore_accents: self.ignore_accents }
    }

    fn weight(&self) -> usize {
        self.weight.unwrap_or(1) as usize
    }

    fn validate(&self) -> Result<(), Invalid> {
        if self.weight.is_some_and(|weight| !(1..=MAX_WEIGHT).contains(&weight)) {
            return Err(Invalid::new("weight", format!("Its weight must be from 1 to {MAX_WEIGHT}.")));
        }
        match (self.answers.is_empty(), self.choices.is_empty()) {
            (false, true) => accepted::validate(&self.answers, self.strictness()),
            (true, false) => mcq::validate_choices(&self.choices, MAX_DROPDOWN_CHOICES),
            _ => Err(Invalid::new("answers", "Give either `answers` to type or `choices` to pick from.")),
        }
    }

    fn key(&self) -> String {
        let right_choices = self.choices.iter().filter(|choice| choice.correct).map(|choice| choice.text.clone());
        accepted::key(&self.answers).into_iter().chain(right_choices).collect::<Vec<_>>().join(" | ")
    }

    fn feedback(&self, matched: usize) -> Option<&String> {
        let of_choice = self.choices.get(matched).map(|choice| &choice.feedback);
        of_choice.or(self.answers.get(matched).map(|answer| &answer.feedback))?.as_ref()
    }

    fn grade(
        &self,
        marking: Marking,
        filling: Option<&Filling>,
        locale: Option<&str>,
    ) -> Result<(Fraction, Verdict), Invalid> {
        match filling {
            None => Ok((Fraction::ZERO, Verdict::default())),
            Some(Filling::Typed(text)) if self.choices.is_empty() || text.is_empty() => {
                accepted::grade(&self.answers, self.strictness(), marking.prepared, text, locale)
            }
            Some(Filling::Typed(_)) => Err(Invalid::new("values", "A dropdown takes the position of a choice.")),
            Some(&Filling::Picked(position)) => {
                let choice = picked("values", &self.choices, position)?;
                let weight = choice.weight.map_or(Fraction::all_or_nothing(choice.correct), Fraction::from_decimal);
                let share = if marking.negative_marking { weight } else { weight.max(Fraction::ZERO) };
                Ok((share, Verdict { right: share == Fraction::ONE, matched: Some(position), read_as: None }))
            }
        }
    }
}

impl Rules for Cloze {
    fn validate(&self) -> Result<(), Invalid> {
        check_count("blanks", self.blanks.len(), 1, MAX_BLANKS)?;
        if let Some(misplaced) =
            (0..self.blanks.len()).map(marker).find(|marker| self.prompt.matches(marker).count() != 1)
        {
            return Err(Invalid::new(
                "prompt",
                format!("The text must have {misplaced} exactly once, where that blank goes."),
            ));
        }
        if self.prompt.contains(&marker(self.blanks.len())) {
            return Err(Invalid::new(
                "blanks",
                format!("The text has {}, but there is no such blank.", marker(self.blanks.len())),
            ));
        }
        accepted::check_patterns("blanks", self.blanks.iter().flat_map(|blank| &blank.answers))?;
        check_each("blanks", "Blank", &self.blanks, Blank::validate)
    }

    fn prompt(&self) -> &str {
        &self.prompt
    }

    fn key(&self) -> Vec<String> {
        self.blanks.iter().map(Blank::key).collect()
    }

    fn identity(&self) -> Vec<String> {
        let parts = |(position, blank): (usize, &Blank)| {
            let texts =
                accepted::key(&blank.answers).into_iter().chain(blank.choices.iter().map(|choice| choice.text.clone()));
            texts.map(|text| format!("{position} {}", text.trim())).collect::<Vec<_>>()
        };
        self.blanks.iter().enumerate().flat_map(parts).collect()
    }

    fn patterns(&self) -> Vec<Pattern> {
        self.blanks.iter().flat_map(|blank| accepted::patterns(&blank.answers, blank.strictness())).collect()
    }

    /// One for each blank, which is empty where the learner types.
    fn lists(&self) -> Vec<Vec<&str>> {
        self.blanks.iter().map(|blank| blank.choices.iter().map(|choice| choice.text.as_str()).collect()).collect()
    }

    fn lay_out(&self, shuffle_choices: bool, chance: &mut dyn Shuffle) -> Layout {
        let shuffle_choices = shuffle_choices && self.shuffle != Some(false);
        Layout(self.lists().iter().map(|texts| mcq::shown_order(texts, shuffle_choices, chance)).collect())
    }

    fn parts(&self, _: &Layout, verdicts: &[Verdict]) -> Vec<Part> {
        let part = |(verdict, blank): (&Verdict, &Blank)| {
            verdict.with_feedback(verdict.matched.and_then(|matched| blank.feedback(matched)))
        };
        verdicts.iter().zip(&self.blanks).map(part).collect()
    }
}

impl Play for Cloze {
    type View = ClozeView;
    type Answer = ClozeAnswer;

    fn view(&self, layout: &Layout) -> ClozeView {
        let shown = |(list, blank): (usize, &Blank)| match blank {
            Blank { choices, .. } if !choices.is_empty() => ShownBlank::Dropdown {
                choices: ShownChoice::all(layout.arrange(list, choices).map(|choice| choice.text.as_str())),
            },
            _ if accepted::is_numeric(&blank.answers) => ShownBlank::Number,
            _ => ShownBlank::Text,
        };
        ClozeView { prompt: self.prompt.clone(), blanks: self.blanks.iter().enumerate().map(shown).collect() }
    }

    fn picks(answer: &mut ClozeAnswer) -> Vec<(usize, &mut usize)> {
        let fillings = answer.values.iter_mut().enumerate();
        let picks = fillings.filter_map(|(list, filling)| match filling {
            Some(Filling::Picked(position)) => Some((list, position)),
            _ => None,
        });
        picks.collect()
    }

    fn check_size(answer: &ClozeAnswer) -> Result<(), Invalid> {
        accepted::check_locale(answer.locale.as_deref())
    }

    fn grade(&self, marking: Marking, answer: ClozeAnswer) -> Result<Graded, Invalid> {
        if answer.values.len() > self.blanks.len() {
            return Err(Invalid::new("values", "There are more values than blanks."));
        }
        let all_weight = self.blanks.iter().map(Blank::weight).sum();
        let (mut earned, mut verdicts) = (Fraction::ZERO, Vec::new());
        for (position, blank) in self.blanks.iter().enumerate() {
            let filling = answer.values.get(position).and_then(Option::as_ref);
            let (share, verdict) = blank.grade(marking, filling, answer.locale.as_deref())?;
            earned = earned + share * Fraction::share(blank.weight(), all_weight);
            verdicts.push(verdict);
        }
        Ok(Graded { share: Some(earned), verdicts })
    }
}

impl InWords<ClozeAnswer> for ClozeView {
    fn worded(&self) -> Worded {
        let text = self.blanks.iter().enumerate().fold(self.prompt.clone(), |text, (position, blank)| {
            let inside = match blank {
                ShownBlank::Dropdown { choices } => worded::texts(choices).join(" | "),
                ShownBlank::Text | ShownBlank::Number => "____".to_owned(),
            };
            text.replacen(&marker(position), &format!("[{}: {inside}]", position + 1), 1)
        });
        Worded { text, hint: "a value for each blank, in order", ..Worded::default() }
    }

    fn takes_number(&self, position: usize) -> bool {
        self.blanks.get(position) == Some(&ShownBlank::Number)
    }

    fn read(&self, words: &[String], locale: Option<String>) -> Result<ClozeAnswer, Invalid> {
        // For a lone blank, `[1, 2]` is the answer itself.
        let is_literal =
            self.blanks.len() == 1 && !words.iter().any(|word| serde_json::from_str::<[String; 1]>(word).is_ok());
        let words = if is_literal { words.to_vec() } else { worded::listed(words) };
        worded::check_one_each(words.len(), self.blanks.len(), "blank")?;
        let filling = |(word, blank): (&String, &ShownBlank)| match blank {
            _ if word.trim().is_empty() => Ok(None),
            ShownBlank::Dropdown { choices } => {
                worded::by_text(choices, word).map(Filling::Picked).map(Some).ok_or_else(|| {
                    Invalid::new("", format!("'{}' is none of {}.", excerpt(word), worded::texts(choices).join(" | ")))
                })
            }
            ShownBlank::Number => {
                accepted::check_one_reading(word, locale.as_deref()).map(|()| Some(Filling::Typed(word.clone())))
            }
            ShownBlank::Text => Ok(Some(Filling::Typed(word.clone()))),
        };
        Ok(ClozeAnswer { values: words.iter().zip(&self.blanks).map(filling).collect::<Result<_, _>>()?, locale })
    }
}
