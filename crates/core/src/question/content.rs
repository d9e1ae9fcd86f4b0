//! The content of a question: what one published version holds.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{Config, Graded, Layout, Marking, Part, Prepared, Verdict, View, layout, mcq};
use crate::image::ImageId;
use crate::random::{Random, Shuffle};
use crate::text::{MAX_TEXT_CHARS, canonical, check_optional, check_required};
use crate::{Invalid, words};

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
}

impl Content {
    pub fn validate(&self) -> Result<(), Invalid> {
        let rules = self.config.rules();
        let config =
            check_required("prompt", "The question", rules.prompt(), MAX_TEXT_CHARS).and_then(|()| rules.validate());
        config.map_err(|invalid| invalid.within("config"))?;
        check_optional("explanation", "The explanation", self.explanation.as_deref(), MAX_TEXT_CHARS)
    }

    /// Whether its words, as in "so D is correct", hold only while the choices stay where they were written.
    pub fn names_its_choices(&self) -> bool {
        let Config::Mcq(mcq) = &self.config else { return false };
        mcq.names_its_choices() || self.explanation.as_deref().is_some_and(mcq::refers_to_letters)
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

    pub fn lay_out(&self, shuffle_choices: bool, chance: &mut dyn Shuffle) -> Layout {
        self.config.rules().lay_out(shuffle_choices && !self.names_its_choices(), chance)
    }

    /// A layout that is the same for everyone, and gives no key away.
    pub fn plain_layout(&self) -> Layout {
        self.lay_out(false, &mut Random::new(0))
    }

    pub fn view(&self, layout: &Layout) -> View {
        self.config.view(layout)
    }

    pub fn shown_key(&self, layout: &Layout) -> Vec<String> {
        self.config.shown_key(layout)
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
    pub fn grade(&self, marking: Marking, answer: &Value) -> Result<Graded, Invalid> {
        self.config.grade(marking, answer).map_err(|invalid| invalid.within("answer"))
    }

    /// Prepares the question and grades one answer as shown, for an author who tries it out.
    pub fn try_answer(&self, layout: &Layout, answer: &Value) -> Result<Graded, Invalid> {
        let prepared = Prepared::new(&self.config.rules().patterns());
        self.grade(Marking { prepared: &prepared, negative_marking: false }, &self.as_written(layout, answer)?)
    }

    /// What a learner is told of each part as shown. Without verdicts, they gave no answer.
    pub fn parts(&self, layout: &Layout, verdicts: Option<&[Verdict]>) -> Vec<Part> {
        let of_blank = || {
            let graded = self.grade(Marking { prepared: &Prepared::default(), negative_marking: false }, &Value::Null);
            graded.map(|graded| graded.verdicts).unwrap_or_default()
        };
        self.config.rules().parts(layout, &verdicts.map_or_else(of_blank, <[_]>::to_vec))
    }

    /// Where a correction has moved each choice, if it offers the same as this did, so that an answer keeps its
    /// meaning. The prompt's words may differ.
    pub fn moves_to(&self, corrected: &Self) -> Option<Layout> {
        let is_alike = match (&self.config, &corrected.config) {
            (Config::Match(old), Config::Match(new)) => old.prompts().eq(new.prompts()),
            (old, new) => old.question_type() == new.question_type(),
        };
        let (old, new) = (self.config.rules().lists(), corrected.config.rules().lists());
        let are_twins_one = matches!(self.config, Config::Match(_));
        let moves = old.iter().zip(&new).map(|(old, new)| layout::moves(old, new, are_twins_one));
        moves.collect::<Option<_>>().filter(|_| is_alike && old.len() == new.len()).map(Layout)
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let rules = self.config.rules();
        let mut hash = Sha256::new_with_prefix(self.config.question_type().as_str());
        for part in [canonical(rules.prompt())].into_iter().chain(in_any_order(rules.identity())) {
            hash.update([0]);
            hash.update(part);
        }
        let short = hash.finalize().iter().take(16).fold(0_u128, |number, &byte| number << 8 | u128::from(byte));
        Fingerprint(format!("{short:032x}"))
    }

    /// Whether a duplicate of this question also agrees on what is right.
    pub fn has_key_of(&self, other: &Self) -> bool {
        in_any_order(self.config.rules().key_identity()) == in_any_order(other.config.rules().key_identity())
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
