use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Choice, MAX_CHOICES, Mcq, Policy};
use crate::fraction::Fraction;
use crate::question::rules::picked;
use crate::question::worded::{self, InWords, Worded};
use crate::question::{Graded, Layout, Marking, Play, Verdict, Wording};
use crate::variables::Values;
use crate::{Invalid, language, t};

/// Something to pick, match or order. It is known by its position alone: an id could tell what is right.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShownChoice {
    pub text: String,
}

impl ShownChoice {
    pub(crate) fn all<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        texts.into_iter().map(|text| Self { text: text.to_owned() }).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct McqView {
    pub prompt: String,
    /// Without their typed labels: a letter always means the position shown.
    pub choices: Vec<ShownChoice>,
    pub multiple: bool,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct McqAnswer {
    /// Positions as shown, from 0.
    pub selected: Vec<usize>,
}

impl Mcq {
    fn share(&self, ticked: &[(&Choice, bool)], negative_marking: bool) -> Fraction {
        let right = self.right_positions().count();
        let needed = if self.is_multiple() { right } else { 1 };
        let ticked_right = ticked.iter().filter(|(_, is_right)| *is_right).count();
        let balance = Fraction::share(ticked_right, needed)
            - Fraction::share(ticked.len() - ticked_right, self.choices.len() - right);
        match self.effective_policy() {
            Policy::Weighted => {
                // Where the author has said what wrong choices cost, one without a weight costs nothing.
                let is_priced = !negative_marking || self.has_penalties();
                let cost = if is_priced { Fraction::ZERO } else { Fraction::share(1, self.choices.len() - right) };
                let weight = |&(choice, is_right): &(&Choice, bool)| {
                    let by_default = if is_right { Fraction::share(1, needed) } else { Fraction::ZERO - cost };
                    choice.weight.map_or(by_default, Fraction::from_decimal)
                };
                let least = if negative_marking { Fraction::ZERO - Fraction::ONE } else { Fraction::ZERO };
                ticked.iter().map(weight).sum::<Fraction>().clamp(least, Fraction::ONE)
            }
            _ if negative_marking => balance,
            Policy::AllOrNothing => Fraction::all_or_nothing(balance == Fraction::ONE),
            Policy::Partial => balance.max(Fraction::ZERO),
        }
    }
}

impl Play for Mcq {
    type View = McqView;
    type Answer = McqAnswer;

    fn view(&self, layout: &Layout) -> McqView {
        let choices = ShownChoice::all(layout.arrange(0, &self.letters().bare()).copied());
        McqView { prompt: self.prompt.clone(), choices, multiple: self.is_multiple() }
    }

    fn shown_key(&self, layout: &Layout, _: Wording) -> Vec<String> {
        let shown = self.view(layout).choices.into_iter().zip(layout.arrange(0, &self.choices)).enumerate();
        let right = shown.filter(|(_, (_, written))| written.correct);
        right.map(|(position, (choice, _))| format!("{}. {}", worded::letter(position), choice.text)).collect()
    }

    fn picks(answer: &mut McqAnswer) -> Vec<(usize, &mut usize)> {
        answer.selected.iter_mut().map(|position| (0, position)).collect()
    }

    fn check_size(&self, answer: &McqAnswer) -> Result<(), Invalid> {
        if answer.selected.len() > MAX_CHOICES {
            return Err(Invalid::new(
                "selected",
                t!("An answer names at most {max} choices.", max = language::number(MAX_CHOICES)),
            ));
        }
        Ok(())
    }

    fn grade(&self, marking: Marking, _: &Values, McqAnswer { mut selected }: McqAnswer) -> Result<Graded, Invalid> {
        selected.sort_unstable();
        selected.dedup();
        if selected.len() > 1 && !self.is_multiple() {
            return Err(Invalid::new("selected", t!("This question takes one choice.")));
        }
        let written: Vec<(&Choice, &str)> = self.choices.iter().zip(self.letters().bare()).collect();
        // A learner who may pick only one cannot tell the right choice from its twin.
        let has_right_twin = |text: &str| {
            !self.is_multiple() && written.iter().any(|(twin, same)| twin.correct && same.trim() == text.trim())
        };
        let judged: Vec<(&Choice, bool)> =
            written.iter().map(|&(choice, text)| (choice, choice.correct || has_right_twin(text))).collect();
        let ticked = selected
            .iter()
            .map(|&position| picked("selected", &judged, position).copied())
            .collect::<Result<Vec<_>, _>>()?;
        let verdicts = judged.iter().map(|&(_, right)| Verdict::judged(right)).collect();
        Ok(Graded { share: Some(self.share(&ticked, marking.negative_marking)), verdicts })
    }
}

impl InWords<McqAnswer> for McqView {
    fn worded(&self) -> Worded {
        let hint = if self.multiple { "the letters of all the right choices" } else { "one letter" };
        Worded { text: self.prompt.clone(), choices: worded::texts(&self.choices), hint, ..Worded::default() }
    }

    fn read(&self, words: &[String], _: Option<String>) -> Result<McqAnswer, Invalid> {
        let named = |words: &[String]| worded::positions(&self.choices, words, self.multiple);
        // A choice may itself look like a list.
        Ok(McqAnswer { selected: named(words).or_else(|_| named(&worded::listed(words)))? })
    }
}
