//! The content of a question: what one published version holds.

pub mod mcq;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::text::{MAX_TEXT_CHARS, canonical, check_optional, fold};
use crate::{Invalid, words};

words! {
    pub enum QuestionType {
        Mcq = "mcq",
    }
}

words! {
    /// `plain` shows as typed, apart from code spans and fenced code.
    #[derive(Default)]
    pub enum TextFormat {
        #[default]
        Plain = "plain",
        Markdown = "markdown",
    }
}

/// What every type of question provides.
pub trait Rules {
    fn validate(&self) -> Result<(), Invalid>;

    fn prompt(&self) -> &str;

    /// What the learner picks from, as the author typed it.
    fn choices(&self) -> Vec<&str>;

    /// The key in words, one entry for each of its parts.
    fn key(&self) -> Vec<String>;

    /// What, beside the prompt and in any order, makes this question the one that it is.
    fn identity(&self) -> Vec<String>;
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", content = "config", rename_all = "lowercase")]
pub enum Config {
    Mcq(mcq::Mcq),
}

impl Config {
    pub fn question_type(&self) -> QuestionType {
        match self {
            Self::Mcq(_) => QuestionType::Mcq,
        }
    }

    pub fn rules(&self) -> &dyn Rules {
        match self {
            Self::Mcq(mcq) => mcq,
        }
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

impl Content {
    pub fn validate(&self) -> Result<(), Invalid> {
        self.config.rules().validate()?;
        check_optional("explanation", "The explanation", self.explanation.as_deref(), MAX_TEXT_CHARS)
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let rules = self.config.rules();
        let mut parts: Vec<String> = rules.identity().iter().map(|part| canonical(part)).collect();
        parts.sort_unstable();
        let mut hash = Sha256::new_with_prefix(canonical(rules.prompt()));
        for part in parts {
            hash.update([0]);
            hash.update(part);
        }
        let short = hash.finalize().iter().take(16).fold(0_u128, |number, &byte| number << 8 | u128::from(byte));
        Fingerprint(format!("{short:032x}"))
    }

    /// Whether a duplicate of this question also agrees on what is right.
    pub fn has_key_of(&self, other: &Self) -> bool {
        let bare_key = |content: &Self| {
            let Config::Mcq(mcq) = &content.config;
            let mut key: Vec<String> = mcq.bare_key().map(canonical).collect();
            key.sort_unstable();
            key
        };
        bare_key(self) == bare_key(other)
    }

    /// The words by which a search finds this question.
    pub fn search_text(&self) -> String {
        let rules = self.config.rules();
        let mut parts = rules.choices();
        parts.push(rules.prompt());
        parts.extend(self.explanation.as_deref());
        fold(&parts.join("\n"))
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
