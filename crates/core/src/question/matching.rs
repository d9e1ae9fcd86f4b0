//! Prompts, each to be given its target.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::mcq::ShownChoice;
use super::rules::{List, check_count, picked};
use super::worded::{self, InWords, Worded};
use super::{Graded, Layout, Marking, Play, Rules, Verdict};
use crate::fraction::Fraction;
use crate::invalid::check_each;
use crate::random::{Shuffle, scrambled};
use crate::text::{MAX_TEXT_CHARS, Subject, check_required, excerpt};
use crate::variables::Values;
use crate::{Invalid, t};

const MAX_PAIRS: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Match {
    pub prompt: String,
    /// Prompts whose targets have the same text share that target.
    pub pairs: Vec<Pair>,
    /// Targets that belong to no prompt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decoys: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    pub prompt: String,
    pub target: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MatchView {
    pub prompt: String,
    pub prompts: Vec<ShownChoice>,
    pub targets: Vec<ShownChoice>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MatchAnswer {
    /// For each prompt, its target's position as shown (from 0), or null.
    pub targets: Vec<Option<usize>>,
}

impl Match {
    pub(super) fn prompts(&self) -> impl Iterator<Item = &str> {
        self.pairs.iter().map(|pair| pair.prompt.as_str())
    }

    /// A stored answer names a target by its first position here.
    fn written_targets(&self) -> Vec<&str> {
        self.all_targets().map(str::trim).collect()
    }

    fn all_targets(&self) -> impl Iterator<Item = &str> {
        self.pairs.iter().map(|pair| &pair.target).chain(&self.decoys).map(String::as_str)
    }
}

impl Rules for Match {
    fn validate(&self) -> Result<(), Invalid> {
        check_count(List::Pairs, self.pairs.len(), 1, MAX_PAIRS)?;
        check_count(List::Decoys, self.decoys.len(), 0, MAX_PAIRS)?;
        let pairs = check_each(
            "pairs",
            |number| t!("Pair {number}", number),
            &self.pairs,
            |pair| {
                check_required("prompt", Subject::ItsPrompt, &pair.prompt, MAX_TEXT_CHARS)?;
                check_required("target", Subject::ItsTarget, &pair.target, MAX_TEXT_CHARS)?;
                let contradicts = |other: &Pair| {
                    other.prompt.trim() == pair.prompt.trim() && other.target.trim() != pair.target.trim()
                };
                match self.pairs.iter().any(contradicts) {
                    true => Err(Invalid::new(
                        "prompt",
                        t!("'{prompt}' stands twice, with different targets.", prompt = excerpt(&pair.prompt)),
                    )),
                    false => Ok(()),
                }
            },
        );
        let decoys = check_each(
            "decoys",
            |number| t!("Decoy {number}", number),
            &self.decoys,
            |decoy| check_required("", Subject::ItsText, decoy, MAX_TEXT_CHARS),
        );
        Invalid::all([pairs, decoys])?;
        if self.choices().len() < 2 {
            return Err(Invalid::new("pairs", t!("There must be at least two different targets to pick from.")));
        }
        Ok(())
    }

    fn prompt(&self) -> &str {
        &self.prompt
    }

    fn shown_texts(&self) -> Vec<&str> {
        [self.prompt.as_str()].into_iter().chain(self.prompts()).chain(self.all_targets()).collect()
    }

    fn choices(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        self.all_targets().filter(|target| seen.insert(target.trim())).collect()
    }

    fn key(&self) -> Vec<String> {
        self.pairs.iter().map(|pair| format!("{} → {}", pair.prompt, pair.target)).collect()
    }

    fn identity(&self) -> Vec<String> {
        let prompts = self.pairs.iter().map(|pair| format!("prompt {}", pair.prompt.trim()));
        prompts.chain(self.choices().into_iter().map(|target| format!("target {}", target.trim()))).collect()
    }

    fn lists(&self) -> Vec<Vec<&str>> {
        vec![self.written_targets()]
    }

    fn lay_out(&self, _: bool, chance: &mut dyn Shuffle) -> Layout {
        Layout::of(vec![scrambled(&self.written_targets(), chance)])
    }
}

impl Play for Match {
    type View = MatchView;
    type Answer = MatchAnswer;

    fn view(&self, layout: &Layout) -> MatchView {
        MatchView {
            prompt: self.prompt.clone(),
            prompts: ShownChoice::all(self.prompts()),
            targets: ShownChoice::all(layout.arrange(0, &self.written_targets()).copied()),
        }
    }

    fn picks(answer: &mut MatchAnswer) -> Vec<(usize, &mut usize)> {
        answer.targets.iter_mut().flatten().map(|position| (0, position)).collect()
    }

    fn grade(&self, _: Marking, _: &Values, answer: MatchAnswer) -> Result<Graded, Invalid> {
        if answer.targets.len() > self.pairs.len() {
            return Err(Invalid::new("targets", t!("There are more targets than prompts.")));
        }
        let targets = self.written_targets();
        let judge = |(position, pair): (usize, &Pair)| {
            let given = answer.targets.get(position).copied().flatten().map(|given| picked("targets", &targets, given));
            Ok(Verdict::judged(given.transpose()? == Some(&pair.target.trim())))
        };
        let verdicts = self.pairs.iter().enumerate().map(judge).collect::<Result<Vec<_>, Invalid>>()?;
        let right = verdicts.iter().filter(|verdict| verdict.right).count();
        Ok(Graded { share: Some(Fraction::share(right, verdicts.len())), verdicts })
    }
}

impl InWords<MatchAnswer> for MatchView {
    fn worded(&self) -> Worded {
        let (prompts, choices) = (worded::texts(&self.prompts), worded::texts(&self.targets));
        Worded {
            text: self.prompt.clone(),
            prompts,
            choices,
            hint: "a letter for each prompt, in order",
            parts: Vec::new(),
        }
    }

    fn read(&self, words: &[String], _: Option<String>) -> Result<MatchAnswer, Invalid> {
        let mut targets = Vec::new();
        for word in worded::listed(words).chunks(1) {
            let named = worded::positions(&self.targets, word, true)?;
            targets.extend(named.iter().copied().map(Some).chain(named.is_empty().then_some(None)));
        }
        worded::check_one_each(targets.len(), self.prompts.len(), |given, wanted| {
            t!("Give one answer for each prompt: that is {wanted}, not {given}.", wanted, given)
        })
        .map(|()| MatchAnswer { targets })
    }
}
