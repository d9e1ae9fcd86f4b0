//! The content of a question: what one published version holds.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::draws::Drawing;
use super::{Config, Graded, Layout, Marking, Prepared, QuestionType, layout, mcq};
use crate::formula::Formula;
use crate::image::ImageId;
use crate::invalid::check_each;
use crate::points::Points;
use crate::random::{Random, Shuffle};
use crate::text::{MAX_TEXT_CHARS, Subject, canonical, check_optional, check_required};
use crate::variables::{Drawn, Variable, Variation};
use crate::{Invalid, language, t, words};

const MAX_HINTS: usize = 10;

words! {
    /// `plain` shows as typed, apart from code spans and fenced code.
    #[derive(Default)]
    pub enum TextFormat {
        #[default]
        Plain = "plain",
        Markdown = "markdown",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Content {
    #[serde(flatten)]
    pub config: Config,
    #[serde(default)]
    pub format: TextFormat,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    #[serde(flatten)]
    pub variation: Variation,
    /// Given one at a time: on request in practice, and after each wrong check in an exercise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
    /// What it is worth when it is added to an evaluation; by default what its criteria add up to, or 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
}

/// [`Content`] with nothing flattened, for which serde would first copy all of it into a tree.
#[derive(Deserialize)]
struct Flat<'a> {
    r#type: QuestionType,
    #[serde(borrow)]
    config: &'a RawValue,
    #[serde(default)]
    format: TextFormat,
    explanation: Option<String>,
    #[serde(default)]
    variables: Vec<Variable>,
    #[serde(default)]
    datasets: Vec<Drawn>,
    condition: Option<Formula>,
    #[serde(default)]
    hints: Vec<String>,
    points: Option<Points>,
}

/// Equal for two questions exactly when one is a duplicate of the other.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(pub String);

fn in_any_order(parts: Vec<String>) -> Vec<String> {
    let mut parts: Vec<String> = parts.iter().map(|part| canonical(part)).collect();
    parts.sort_unstable();
    parts
}

impl Config {
    /// Whether it has `shuffle: false`.
    pub fn keeps_order(&self) -> bool {
        match self {
            Self::Mcq(mcq) => mcq.shuffle == Some(false),
            Self::Cloze(cloze) => cloze.shuffle == Some(false),
            _ => false,
        }
    }

    pub(super) fn validate(&self) -> Result<(), Invalid> {
        let rules = self.rules();
        let prompt = check_required("prompt", Subject::Question, rules.prompt(), MAX_TEXT_CHARS);
        Invalid::all([prompt, rules.validate()]).map_err(|invalid| invalid.within("config"))
    }

    pub(super) fn names_its_choices(&self) -> bool {
        matches!(self, Self::Mcq(mcq) if mcq.names_its_choices())
    }

    /// Whether an answer has the same shape in both, if their lists offer the same.
    fn is_answered_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Match(old), Self::Match(new)) => old.prompts().eq(new.prompts()),
            (Self::Cloze(old), Self::Cloze(new)) => {
                old.blanks.iter().map(|blank| blank.multiple).eq(new.blanks.iter().map(|blank| blank.multiple))
            }
            (Self::Parts(old), Self::Parts(new)) => {
                old.parts.len() == new.parts.len()
                    && self.leaves().zip(other.leaves()).all(|(old, new)| old.is_answered_like(new))
            }
            _ => self.question_type() == other.question_type(),
        }
    }
}

impl Content {
    pub const MAX_HINTS: usize = MAX_HINTS;

    pub fn new(config: Config, format: TextFormat, explanation: Option<String>) -> Self {
        Self { config, format, explanation, variation: Variation::default(), hints: Vec::new(), points: None }
    }

    /// Reads what serialising it wrote.
    pub fn from_stored(json: &str) -> serde_json::Result<Self> {
        let Flat { r#type, config, format, explanation, variables, datasets, condition, hints, points } =
            serde_json::from_str(json)?;
        let (config, variation) =
            (Config::from_json(r#type, config.get())?, Variation { variables, datasets, condition });
        Ok(Self { config, format, explanation, variation, hints, points })
    }

    /// It compiles the patterns and tries the draws, which may take seconds.
    pub fn validate(&self) -> Result<(), Invalid> {
        let explanation =
            check_optional("explanation", Subject::Explanation, self.explanation.as_deref(), MAX_TEXT_CHARS);
        match Invalid::all([self.config.validate(), explanation, self.check_hints(), self.check_points()]) {
            Ok(()) => Drawing::of(self).validate(),
            // Only a question that is otherwise valid can be drawn.
            faults => Invalid::all([faults, self.variation.validate()]),
        }
    }

    fn check_hints(&self) -> Result<(), Invalid> {
        if self.hints.len() > MAX_HINTS {
            return Err(Invalid::new("hints", t!("A question has at most {max} hints.", max = MAX_HINTS)));
        }
        check_each(
            "hints",
            |number| t!("Hint {number}", number),
            &self.hints,
            |hint| check_required("", Subject::ItsText, hint, MAX_TEXT_CHARS),
        )
    }

    fn check_points(&self) -> Result<(), Invalid> {
        if self.points.is_some_and(|points| !(Points::ZERO..=Points::MAX_WORTH).contains(&points)) {
            return Err(Invalid::new(
                "points",
                t!("A question is worth from 0 to {max} points.", max = language::number(Points::MAX_WORTH)),
            ));
        }
        Ok(())
    }

    /// Whether its words, as in "so D is correct", hold only while the choices stay where they were written.
    pub fn names_its_choices(&self) -> bool {
        let mut told = self.explanation.iter().chain(&self.hints);
        self.config.leaves().any(|config| matches!(config, Config::Mcq(_)))
            && (self.config.names_its_choices() || told.any(|text| mcq::refers_to_letters(text)))
    }

    /// Whether a shuffle may put any of its choices anywhere. Other programs shuffle all of them or none.
    pub fn shuffles_freely(&self) -> bool {
        let are_movable = |texts: &Vec<&str>| !mcq::movable_choices(texts).contains(&false);
        match &self.config {
            Config::Mcq(_) | Config::Cloze(_) if self.config.keeps_order() || self.names_its_choices() => false,
            Config::Mcq(_) | Config::Cloze(_) => self.config.rules().lists().iter().all(are_movable),
            _ => true,
        }
    }

    /// Shuffles a valid question's choices, and draws its values.
    pub fn lay_out(&self, shuffle_choices: bool, chance: &mut dyn Shuffle) -> Layout {
        let lists = self.config.rules().lay_out(shuffle_choices && !self.names_its_choices(), chance).lists;
        Layout { lists, values: self.draw(chance) }
    }

    /// What every shuffling of a multiple-choice question has in common.
    pub(crate) fn choice_order(&self) -> Option<mcq::ChoiceOrder> {
        let Config::Mcq(mcq) = &self.config else { return None };
        Some(mcq.choice_order(!self.names_its_choices()))
    }

    /// As [`Content::lay_out`] with shuffling, given the question's own `order`.
    pub(crate) fn lay_out_by(&self, order: &mcq::ChoiceOrder, chance: &mut dyn Shuffle) -> Layout {
        Layout { lists: vec![order.draw(chance)], values: self.draw(chance) }
    }

    /// A layout that is the same for everyone, and gives no key away.
    pub fn plain_layout(&self) -> Layout {
        self.lay_out(false, &mut Random::new(0))
    }

    /// A learner's new answer as it is stored and graded: by written positions, where they gave positions as shown.
    pub fn as_written(&self, layout: &Layout, answer: &Value) -> Result<Value, Invalid> {
        self.config.check_size(answer).map_err(|invalid| invalid.within("answer"))?;
        self.moved(layout, answer)
    }

    /// A stored answer, for a correction that made these `moves`.
    pub fn moved(&self, moves: &Layout, answer: &Value) -> Result<Value, Invalid> {
        let moved = self.config.renumbered(answer, &|list, position| moves.written_position(list, position));
        moved.map_err(|invalid| invalid.within("answer"))
    }

    /// The reverse of [`Content::as_written`].
    pub fn as_shown(&self, layout: &Layout, answer: &Value) -> Result<Value, Invalid> {
        self.config.renumbered(answer, &|list, position| layout.shown_position(list, position))
    }

    /// Grades a stored answer to a valid question. Null is a blank answer, which earns nothing and costs nothing.
    pub fn grade(&self, marking: Marking, drawn: &Drawn, answer: &Value) -> Result<Graded, Invalid> {
        self.config.grade(marking, &self.values(drawn), answer).map_err(|invalid| invalid.within("answer"))
    }

    /// Prepares the question and grades one answer as shown, for an author who tries it out.
    pub fn try_answer(&self, layout: &Layout, answer: &Value) -> Result<Graded, Invalid> {
        let prepared = Prepared::new(&self.config.rules().patterns());
        self.grade(
            Marking { prepared: &prepared, negative_marking: false },
            &layout.values,
            &self.as_written(layout, answer)?,
        )
    }

    /// Where a correction has moved each choice, if it offers and shows the same as this did, so that an answer keeps
    /// its meaning. The prompt's words may differ.
    pub fn moves_to(&self, corrected: &Self) -> Option<Layout> {
        if !self.config.is_answered_like(&corrected.config) || self.shown_names() != corrected.shown_names() {
            return None;
        }
        let mut moves = Vec::new();
        for (old, new) in self.config.leaves().zip(corrected.config.leaves()) {
            for (old_list, new_list) in old.rules().lists().iter().zip(&new.rules().lists()) {
                moves.push(layout::moves(old_list, new_list, matches!(old, Config::Match(_)))?);
            }
        }
        Some(Layout::of(moves))
    }

    /// "The capital of [[country]]?" is another question for each set of countries.
    fn drawn_from(&self) -> Option<String> {
        let Variation { variables, datasets, .. } = Some(&self.variation).filter(|variation| !variation.is_empty())?;
        let drawn: Vec<&Variable> = variables.iter().filter(|variable| variable.formula.is_none()).collect();
        serde_json::to_string(&(drawn, datasets)).ok()
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let rules = self.config.rules();
        let mut hash = Sha256::new_with_prefix(self.config.question_type().as_str());
        for part in
            [canonical(rules.prompt())].into_iter().chain(in_any_order(rules.identity())).chain(self.drawn_from())
        {
            hash.update([0]);
            hash.update(part);
        }
        let short = hash.finalize().iter().take(16).fold(0_u128, |number, &byte| number << 8 | u128::from(byte));
        Fingerprint(format!("{short:032x}"))
    }

    /// Whether a duplicate of this question also agrees on what is right.
    pub fn has_key_of(&self, other: &Self) -> bool {
        in_any_order(self.config.rules().key_identity()) == in_any_order(other.config.rules().key_identity())
            && self.variation == other.variation
    }

    /// The pictures that any of its texts shows.
    pub fn images(&self) -> BTreeSet<ImageId> {
        match self.format {
            TextFormat::Plain => BTreeSet::new(),
            TextFormat::Markdown => ImageId::all_in(&serde_json::to_string(self).unwrap_or_default()).collect(),
        }
    }
}

/// One person's own marks on a question.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Marks {
    pub disabled: bool,
    pub important: bool,
}

impl Marks {
    pub fn any(self) -> bool {
        self.disabled || self.important
    }
}
