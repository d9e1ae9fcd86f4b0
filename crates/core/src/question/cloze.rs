//! A text with blanks, each typed, picked from a dropdown, or ticked.

use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::accepted::{self, Accepted, Check, Strictness, Typing};
use super::mcq::{self, Choice, Mcq, McqAnswer, ShownChoice};
use super::rules::{List, check_count, check_weight, picked};
use super::worded::{self, InWords, Worded};
use super::{Graded, Layout, Marking, Part, Pattern, Play, Rules, Verdict, Wording};
use crate::fraction::Fraction;
use crate::invalid::{check, check_each};
use crate::random::Shuffle;
use crate::text::excerpt;
use crate::variables::Values;
use crate::{Invalid, language, t};

const MAX_BLANKS: usize = 100;
const MAX_DROPDOWN_CHOICES: usize = 100;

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
    /// The learner ticks any number of its `choices`, and it is graded as an `mcq` is.
    #[serde(skip_serializing_if = "Not::not")]
    pub multiple: bool,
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
    Number {
        /// The number needs its unit.
        #[serde(rename = "needsUnit", default, skip_serializing_if = "Not::not")]
        needs_unit: bool,
    },
    Expression {
        symbols: Vec<String>,
    },
    Dropdown {
        choices: Vec<ShownChoice>,
    },
    Ticks {
        choices: Vec<ShownChoice>,
    },
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ClozeAnswer {
    /// One for each blank: the text typed, a dropdown's position as shown (from 0), the positions ticked, or null.
    pub values: Vec<Option<Filling>>,
    /// The learner's, as `de-CH`. It settles a number with two readings, such as `16,000`.
    pub locale: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Filling {
    Typed(String),
    Picked(usize),
    Ticked(Vec<usize>),
}

/// What stands in the prompt for the blank at this position, from 0.
pub fn marker(position: usize) -> String {
    format!("{{{{{}}}}}", position + 1)
}

impl Blank {
    pub(super) fn strictness(&self) -> Strictness {
        Strictness { case_sensitive: self.case_sensitive, ignore_accents: self.ignore_accents }
    }

    fn weight(&self) -> usize {
        self.weight.unwrap_or(1) as usize
    }

    fn validate(&self) -> Result<(), Invalid> {
        check_weight(self.weight)?;
        match (self.answers.is_empty(), self.choices.is_empty()) {
            (false, true) if self.multiple => Err(Invalid::new("multiple", t!("Only `choices` can be ticked."))),
            (true, false) if self.multiple => mcq::validate_choices(&self.choices, mcq::MAX_CHOICES),
            (false, true) => accepted::validate(&self.answers, self.strictness()),
            (true, false) => mcq::validate_choices(&self.choices, MAX_DROPDOWN_CHOICES),
            _ => Err(Invalid::new("answers", t!("Give either `answers` to type or `choices` to pick from."))),
        }
    }

    fn key(&self, wording: Option<Wording>) -> String {
        let right_choices = self.choices.iter().filter(|choice| choice.correct).map(|choice| choice.text.clone());
        let all: Vec<String> = accepted::key(&self.answers, wording).into_iter().chain(right_choices).collect();
        all.join(if self.multiple { ", " } else { " | " })
    }

    fn feedback(&self, matched: usize) -> Option<&String> {
        let of_choice = self.choices.get(matched).map(|choice| &choice.feedback);
        of_choice.or(self.answers.get(matched).map(|answer| &answer.feedback))?.as_ref()
    }

    fn grade(
        &self,
        marking: Marking,
        values: &Values,
        filling: Option<&Filling>,
        locale: Option<&str>,
    ) -> Result<(Fraction, Verdict), Invalid> {
        match filling {
            None => Ok((Fraction::ZERO, Verdict::default())),
            Some(Filling::Typed(text)) if self.choices.is_empty() || text.is_empty() => {
                accepted::grade(&self.answers, self.strictness(), marking.prepared, values, text, locale)
            }
            Some(Filling::Ticked(ticked)) if self.multiple => {
                let mcq = Mcq { choices: self.choices.clone(), multiple: Some(true), ..Mcq::default() };
                let graded = mcq.grade(marking, values, McqAnswer { selected: ticked.clone() })?;
                let share = graded.share.unwrap_or(Fraction::ZERO);
                let ticked = (0..self.choices.len()).filter(|position| ticked.contains(position)).collect();
                Ok((share, Verdict { right: share == Fraction::ONE, ticked, ..Verdict::default() }))
            }
            Some(_) if self.multiple => {
                Err(Invalid::new("values", t!("This blank takes a list of the positions ticked.")))
            }
            Some(Filling::Ticked(_)) => Err(Invalid::new("values", t!("This blank takes no list."))),
            Some(Filling::Typed(_)) => Err(Invalid::new("values", t!("A dropdown takes the position of a choice."))),
            Some(&Filling::Picked(position)) => {
                let choice = picked("values", &self.choices, position)?;
                let weight = choice.weight.map_or(Fraction::all_or_nothing(choice.correct), Fraction::from_decimal);
                let share = if marking.negative_marking { weight } else { weight.max(Fraction::ZERO) };
                Ok((share, Verdict { right: share == Fraction::ONE, matched: Some(position), ..Verdict::default() }))
            }
        }
    }
}

impl Rules for Cloze {
    fn validate(&self) -> Result<(), Invalid> {
        check_count(List::Blanks, self.blanks.len(), 1, MAX_BLANKS)?;
        accepted::check_pattern_count("blanks", self.patterns().len())?;
        let placed = (0..self.blanks.len()).map(marker).map(|marker| {
            let message = t!("The text must have {marker} exactly once, where that blank goes.", marker);
            check(self.prompt.matches(&marker).count() == 1, "prompt", message)
        });
        let beyond = marker(self.blanks.len());
        let message = t!("The text has {beyond}, but there is no such blank.", beyond);
        Invalid::all(placed.chain([
            check(!self.prompt.contains(&beyond), "blanks", message),
            check_each("blanks", |number| t!("Blank {number}", number), &self.blanks, Blank::validate),
        ]))
    }

    fn check_answers<'a>(&'a self, check: Check<'_, 'a>) -> Result<(), Invalid> {
        check_each(
            "blanks",
            |number| t!("Blank {number}", number),
            &self.blanks,
            |blank| accepted::check_all(&blank.answers, check),
        )
    }

    fn prompt(&self) -> &str {
        &self.prompt
    }

    fn key(&self) -> Vec<String> {
        self.blanks.iter().map(|blank| blank.key(None)).collect()
    }

    fn identity(&self) -> Vec<String> {
        let parts = |(position, blank): (usize, &Blank)| {
            let texts = accepted::key(&blank.answers, None)
                .into_iter()
                .chain(blank.choices.iter().map(|choice| choice.text.clone()));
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
        Layout::of(self.lists().iter().map(|texts| mcq::shown_order(texts, shuffle_choices, chance)).collect())
    }

    fn parts(&self, _: &Layout, verdicts: &[Verdict]) -> Vec<Part> {
        let part = |(verdict, blank): (&Verdict, &Blank)| {
            let decided = verdict.matched.iter().chain(&verdict.ticked);
            let feedback: Vec<&str> =
                decided.filter_map(|&position| Some(blank.feedback(position)?.as_str())).collect();
            verdict.with_feedback((!feedback.is_empty()).then(|| feedback.join("\n\n")).as_ref())
        };
        verdicts.iter().zip(&self.blanks).map(part).collect()
    }
}

impl Play for Cloze {
    type View = ClozeView;
    type Answer = ClozeAnswer;

    fn view(&self, layout: &Layout) -> ClozeView {
        let shown = |(list, blank): (usize, &Blank)| {
            let choices = ShownChoice::all(layout.arrange(list, &blank.choices).map(|choice| choice.text.as_str()));
            match Typing::of(&blank.answers) {
                _ if blank.multiple => ShownBlank::Ticks { choices },
                _ if !blank.choices.is_empty() => ShownBlank::Dropdown { choices },
                Typing { symbols: Some(symbols), .. } => ShownBlank::Expression { symbols },
                Typing { needs_unit, .. } if accepted::is_numeric(&blank.answers) => ShownBlank::Number { needs_unit },
                _ => ShownBlank::Text,
            }
        };
        ClozeView { prompt: self.prompt.clone(), blanks: self.blanks.iter().enumerate().map(shown).collect() }
    }

    fn shown_key(&self, _: &Layout, wording: Wording) -> Vec<String> {
        self.blanks.iter().map(|blank| blank.key(Some(wording))).collect()
    }

    fn picks(answer: &mut ClozeAnswer) -> Vec<(usize, &mut usize)> {
        let picks = answer.values.iter_mut().enumerate().flat_map(|(list, filling)| {
            let positions = match filling {
                Some(Filling::Picked(position)) => std::slice::from_mut(position),
                Some(Filling::Ticked(positions)) => positions,
                _ => &mut [],
            };
            positions.iter_mut().map(move |position| (list, position))
        });
        picks.collect()
    }

    fn check_size(&self, answer: &ClozeAnswer) -> Result<(), Invalid> {
        let is_too_long = |filling| matches!(filling, &Some(Filling::Ticked(ref all)) if all.len() > mcq::MAX_CHOICES);
        if answer.values.iter().any(is_too_long) {
            return Err(Invalid::new(
                "values",
                t!("A blank has at most {max} ticks.", max = language::number(mcq::MAX_CHOICES)),
            ));
        }
        accepted::check_locale(answer.locale.as_deref())
    }

    fn grade(&self, marking: Marking, values: &Values, answer: ClozeAnswer) -> Result<Graded, Invalid> {
        if answer.values.len() > self.blanks.len() {
            return Err(Invalid::new("values", t!("There are more values than blanks.")));
        }
        let all_weight = self.blanks.iter().map(Blank::weight).sum();
        let (mut earned, mut verdicts) = (Fraction::ZERO, Vec::new());
        for (position, blank) in self.blanks.iter().enumerate() {
            let filling = answer.values.get(position).and_then(Option::as_ref);
            let (share, verdict) = blank.grade(marking, values, filling, answer.locale.as_deref())?;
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
                ShownBlank::Ticks { choices } => {
                    let lettered = choices
                        .iter()
                        .enumerate()
                        .map(|(at, choice)| format!("{}. {}", worded::letter(at), choice.text));
                    format!("any of {}", lettered.collect::<Vec<_>>().join(" | "))
                }
                ShownBlank::Number { needs_unit: true } => "____ with its unit".to_owned(),
                ShownBlank::Text | ShownBlank::Number { .. } | ShownBlank::Expression { .. } => "____".to_owned(),
            };
            text.replacen(&marker(position), &format!("[{}: {inside}]", position + 1), 1)
        });
        Worded { text, hint: "a value for each blank, in order", ..Worded::default() }
    }

    fn takes_number(&self, position: usize) -> bool {
        matches!(self.blanks.get(position), Some(ShownBlank::Number { .. }))
    }

    fn read(&self, words: &[String], locale: Option<String>) -> Result<ClozeAnswer, Invalid> {
        // For a lone blank, `[1, 2]` is the answer itself.
        let is_literal =
            self.blanks.len() == 1 && !words.iter().any(|word| serde_json::from_str::<[String; 1]>(word).is_ok());
        let words = if is_literal { words.to_vec() } else { worded::listed(words) };
        worded::check_one_each(words.len(), self.blanks.len(), |given, wanted| {
            t!("Give one answer for each blank: that is {wanted}, not {given}.", wanted, given)
        })?;
        let filling = |(word, blank): (&String, &ShownBlank)| match blank {
            _ if word.trim().is_empty() => Ok(None),
            ShownBlank::Dropdown { choices } => {
                worded::by_text(choices, word).map(Filling::Picked).map(Some).ok_or_else(|| {
                    Invalid::new(
                        "",
                        t!(
                            "'{word}' is none of {choices}.",
                            word = excerpt(word),
                            choices = worded::texts(choices).join(" | ")
                        ),
                    )
                })
            }
            ShownBlank::Ticks { choices } => {
                let ticked = worded::positions(choices, &worded::listed(std::slice::from_ref(word)), true);
                ticked.map(Filling::Ticked).map(Some)
            }
            ShownBlank::Number { .. } => {
                accepted::check_one_reading(word, locale.as_deref()).map(|()| Some(Filling::Typed(word.clone())))
            }
            ShownBlank::Text | ShownBlank::Expression { .. } => Ok(Some(Filling::Typed(word.clone()))),
        };
        Ok(ClozeAnswer { values: words.iter().zip(&self.blanks).map(filling).collect::<Result<_, _>>()?, locale })
    }
}
