//! Checking an answer before it is handed in: what is right, what stays as it is, and what the wrong checks cost.
//!
//! A check judges *fields*: each blank of a cloze, each prompt of a match, each part, or else the whole answer.
//! It never judges an open one.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Config, Graded, Part, Posed, Verdict, is_blank};
use crate::fraction::Fraction;
use crate::points::Points;
use crate::t;

/// A check that finds nothing wrong uses no try, so this bounds what is stored.
const MAX_CHECKS: u32 = 50;

/// What an exercise allows for each of its questions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tries {
    pub allowed: u32,
    /// The percentage of the question's points that each wrong check costs.
    pub penalty: Points,
}

/// One check, as the history has it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Check {
    /// As an answer is stored, without its open parts.
    pub answer: Value,
    /// The student was told so. One that was called right costs nothing, whatever becomes of the key.
    pub was_wrong: bool,
}

/// What a check says of an answer, or of one of its fields. It never has the key.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub struct CheckMark {
    /// Null where it is open or blank, or right so far and not finished.
    pub right: Option<bool>,
    /// It can no longer change.
    pub locked: bool,
    pub feedback: Vec<String>,
    /// One for each blank of a cloze, each prompt of a match, or each part.
    pub inner: Vec<CheckMark>,
}

/// Where the checks of one answer have left it, by the present key. It is stored as it serialises.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tried {
    checks: u32,
    /// The checks that cost something.
    wrong: u32,
    /// A regrade takes no hint back.
    hints: usize,
    penalty: Points,
    /// What the last check judged.
    answer: Value,
    verdicts: Vec<Verdict>,
    /// Without its feedback, which is worded for each reader.
    mark: CheckMark,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TriesUsed {
    /// The wrong checks, and the one that found all of it right.
    pub used: u32,
    pub wrong: u32,
    /// What the wrong checks take off its points, which they never take below 0.
    pub penalty: Points,
}

/// Where an answer lists its fields, and the config of each that is a question of its own.
fn fields(config: &Config) -> Option<(&'static str, Vec<Option<&Config>>)> {
    match config {
        Config::Cloze(cloze) => Some(("values", vec![None; cloze.blanks.len()])),
        Config::Match(matching) => Some(("targets", vec![None; matching.pairs.len()])),
        Config::Parts(parts) => Some(("parts", parts.parts.iter().map(|part| Some(&part.config)).collect())),
        Config::Mcq(_) | Config::Short(_) | Config::Order(_) | Config::Open(_) => None,
    }
}

fn is_judged(config: Option<&Config>) -> bool {
    config.is_none_or(|config| config.rules().is_graded_by_key())
}

/// Equal for two answers that differ only in what is open, in outer spaces, or in the order of their ticks.
fn gist(config: Option<&Config>, answer: &Value) -> Value {
    let ticks = |ticked: &Value| {
        json!(ticked.as_array().into_iter().flatten().filter_map(Value::as_u64).collect::<BTreeSet<_>>())
    };
    if let Some((list, inner)) = config.and_then(fields) {
        return inner.into_iter().enumerate().map(|(at, config)| gist(config, &answer[list][at])).collect();
    }
    match (config, answer) {
        _ if !is_judged(config) || is_blank(answer) => Value::Null,
        (Some(Config::Mcq(_)), _) => ticks(&answer["selected"]),
        (Some(Config::Short(_)), _) => gist(None, &answer["text"]),
        (None, Value::Array(_)) => ticks(answer),
        (_, Value::String(text)) => json!(text.trim()),
        _ => answer.clone(),
    }
}

/// Whether a check of this answer would have anything to judge.
pub fn has_something_to_judge(config: &Config, answer: &Value) -> bool {
    !is_blank(&gist(Some(config), answer))
}

fn without_open_parts(config: &Config, answer: Value) -> Value {
    let Config::Parts(parts) = config else { return answer };
    let judged = |(at, config)| if is_judged(Some(config)) { answer["parts"][at].clone() } else { Value::Null };
    json!({ "parts": parts.parts.iter().map(|part| &part.config).enumerate().map(judged).collect::<Value>() })
}

impl CheckMark {
    /// `is_right` is of this field as a whole, and the verdicts are of what it holds.
    fn of(config: Option<&Config>, answer: &Value, (is_right, inside): (bool, &[Verdict])) -> Self {
        let Some((list, configs)) = config.and_then(fields) else {
            return Self {
                right: Some(is_right).filter(|_| is_judged(config) && !is_blank(answer)),
                ..Self::default()
            };
        };
        let field = |(at, (config, verdict)): (usize, (&Option<&Config>, &Verdict))| {
            let inside = verdict.part.as_ref().map_or(&[][..], |part| &part.verdicts);
            Self::of(*config, &answer[list][at], (verdict.right, inside))
        };
        let inner: Vec<Self> = configs.iter().zip(inside).enumerate().map(field).collect();
        let judged =
            || inner.iter().zip(&configs).filter(|(_, config)| is_judged(**config)).map(|(mark, _)| mark.right);
        let is_wrong = judged().any(|right| right == Some(false));
        let right = (is_wrong || judged().all(|right| right == Some(true))).then_some(!is_wrong);
        Self { right, inner, ..Self::default() }
    }

    /// Locks what was locked `before`, what is right in itself, and at the end all that was judged.
    fn lock(&mut self, before: Option<&Self>, verdicts: &[Verdict], is_carried: bool, is_over: bool) {
        for (at, mark) in self.inner.iter_mut().enumerate() {
            let part = verdicts.get(at).and_then(|verdict| verdict.part.as_deref());
            // What is right only by a carried error changes with that error.
            let is_carried = is_carried || part.is_some_and(|part| part.carried);
            mark.lock(before.and_then(|before| before.inner.get(at)), &[], is_carried, is_over);
        }
        self.locked = if self.inner.is_empty() {
            before.is_some_and(|before| before.locked)
                || self.right.is_some_and(|right| is_over || right && !is_carried)
        } else {
            self.inner.iter().all(|mark| mark.locked)
        };
    }

    fn locks_any(&self) -> bool {
        self.locked || self.inner.iter().any(Self::locks_any)
    }

    /// `answer`, with each locked field as it was `checked`.
    fn keeping(&self, config: Option<&Config>, checked: &Value, answer: &Value) -> Value {
        let Some((list, configs)) = config.and_then(fields).filter(|_| !self.locked && self.locks_any()) else {
            return if self.locked { checked.clone() } else { answer.clone() };
        };
        let field =
            |(at, (mark, config)): (usize, (&Self, _))| mark.keeping(config, &checked[list][at], &answer[list][at]);
        let mut kept = json!({ list: self.inner.iter().zip(configs).enumerate().map(field).collect::<Value>() });
        // Another locale could make another number of a locked blank.
        let has_locked_text =
            self.inner.iter().enumerate().any(|(at, mark)| mark.locked && checked[list][at].is_string());
        if let Some(locale) = if has_locked_text { checked } else { answer }.get("locale") {
            kept["locale"] = locale.clone();
        }
        kept
    }

    /// Takes from `told`, which gives the key away, only the feedback on what the learner gave.
    fn word(&mut self, config: &Config, shown_answer: &Value, told: &[Part]) {
        let feedback = |part: &Part| part.feedback.clone();
        match config {
            Config::Mcq(_) => {
                let ticked = shown_answer["selected"].as_array().map_or(&[][..], Vec::as_slice);
                let choices = told.iter().enumerate().filter(|(at, _)| ticked.contains(&json!(at)));
                self.feedback.extend(choices.filter_map(|(_, choice)| feedback(choice)));
            }
            Config::Short(_) => self.feedback.extend(told.iter().filter_map(feedback)),
            Config::Cloze(_) => {
                self.inner.iter_mut().zip(told).for_each(|(mark, blank)| mark.feedback.extend(feedback(blank)));
            }
            Config::Parts(parts) => {
                for (at, ((mark, part), told)) in self.inner.iter_mut().zip(&parts.parts).zip(told).enumerate() {
                    let inside = told.result.as_ref().map_or(&[][..], |result| &result.parts);
                    mark.word(&part.config, &shown_answer["parts"][at], inside);
                    mark.feedback.extend(feedback(told));
                    let is_carried = told.result.as_ref().is_some_and(|result| result.carried);
                    mark.feedback.extend((is_carried && !mark.locked).then(|| {
                        t!("If you change that result, work this part out again before you check or hand in.")
                            .to_owned()
                    }));
                }
            }
            Config::Match(_) | Config::Order(_) | Config::Open(_) => {}
        }
    }
}

impl Tries {
    /// What so many wrong checks cost of a question's points.
    pub fn cost(self, worth: Points, wrong: u32) -> Points {
        let (all, hundredths) = (10_000, usize::try_from(self.penalty.0).unwrap_or(0));
        worth.share(Fraction::share((hundredths * wrong as usize).min(all), all))
    }
}

impl Tried {
    pub fn checks(&self) -> u32 {
        self.checks
    }

    pub fn used(&self) -> TriesUsed {
        let used = self.wrong + u32::from(self.is_right());
        TriesUsed { used, wrong: self.wrong, penalty: self.penalty }
    }

    pub fn tries_left(&self, tries: Tries) -> u32 {
        tries.allowed.saturating_sub(self.used().used).min(MAX_CHECKS.saturating_sub(self.checks))
    }

    pub fn is_right(&self) -> bool {
        self.mark.right == Some(true)
    }

    /// Whether the last check met a number or an expression that cannot be read.
    pub fn has_unreadable_field(&self) -> bool {
        self.verdicts.iter().any(Verdict::is_unreadable)
    }

    /// What the last check judged, as an answer is stored.
    pub fn answer(&self) -> &Value {
        &self.answer
    }

    /// What is left of the points that an answer earned. Negative marking is not made worse.
    pub fn charged(tried: Option<&Self>, earned: Points) -> Points {
        Points(earned.0 - tried.map_or(0, |tried| tried.penalty.0).min(earned.0.max(0)))
    }

    /// The answer that counts: this one, with each locked field as it was checked.
    pub fn keeping(&self, config: &Config, answer: &Value) -> Value {
        self.mark.keeping(Some(config), &self.answer, answer)
    }

    /// Whether this answer has something else in a locked field.
    pub fn is_changed_by(&self, config: &Config, answer: &Value) -> bool {
        gist(Some(config), &self.keeping(config, answer)) != gist(Some(config), answer)
    }

    /// What the next check is given of a saved answer.
    pub(crate) fn to_judge(&self, config: &Config, saved: &Value) -> Value {
        without_open_parts(config, self.keeping(config, saved))
    }

    /// Whether a check would say again what the last one said.
    pub(crate) fn is_repeated_by(&self, config: &Config, answer: &Value, graded: &Graded) -> bool {
        self.checks > 0
            && gist(Some(config), answer) == gist(Some(config), &self.answer)
            && graded.verdicts == self.verdicts
    }

    /// After one more check. `was_wrong` is what the student was told, if it is an earlier one that is judged again.
    pub(crate) fn after(
        &self,
        config: &Config,
        (tries, worth): (Tries, Points),
        (answer, graded): (Value, Graded),
        was_wrong: Option<bool>,
    ) -> (Self, Check) {
        let mut mark = CheckMark::of(Some(config), &answer, (graded.share == Some(Fraction::ONE), &graded.verdicts));
        let is_wrong = mark.right == Some(false) && !self.is_repeated_by(config, &answer, &graded);
        let was_wrong = was_wrong.unwrap_or(is_wrong);
        let wrong = self.wrong + u32::from(is_wrong && was_wrong);
        mark.lock(Some(&self.mark), &graded.verdicts, false, wrong >= tries.allowed || mark.right == Some(true));
        let (checks, hints, penalty) = (self.checks + 1, self.hints + usize::from(was_wrong), tries.cost(worth, wrong));
        let check = Check { answer: answer.clone(), was_wrong };
        (Self { checks, wrong, hints, penalty, answer, verdicts: graded.verdicts, mark }, check)
    }

    /// What the learner is told of the last check. `shown_answer` is [`Tried::answer`] by positions as shown.
    pub fn told(&self, posed: &Posed, shown_answer: &Value) -> CheckMark {
        let mut mark = self.mark.clone();
        mark.word(posed.config(), shown_answer, &posed.parts(Some(&self.verdicts)));
        mark
    }

    /// One for each wrong check, as far as they go.
    pub fn hints(&self, posed: &Posed) -> Vec<String> {
        posed.hints().take(self.hints).collect()
    }
}
