//! An essay or a flashcard, which a person grades.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::criteria::{self, Criterion};
use super::worded::{InWords, Worded};
use super::{Config, Graded, Layout, Marking, Play, Rules};
use crate::fraction::Fraction;
use crate::invalid::{check, check_each};
use crate::text::{MAX_TEXT_CHARS, Subject, check_optional};
use crate::variables::Values;
use crate::{Invalid, language, plural, t};

pub const MAX_ATTACHMENTS: u32 = 10;
/// So many words fit in the characters that an answer may have.
pub const MAX_WORD_LIMIT: u32 = 10_000;
/// The language of a code box without highlighting.
pub const PLAIN_CODE: &str = "text";
const MAX_LANGUAGE_CHARS: usize = 30;
const HASH_CHARS: usize = 64;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Open {
    pub prompt: String,
    /// A model answer, by which a learner in practice rates their own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// Notes for graders.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rubric: Option<String>,
    /// What a grader ticks, in the points of the question or the part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub criteria: Vec<Criterion>,
    /// How many photos or PDFs an answer in an evaluation may have, up to 10.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attachments: Option<u32>,
    /// Makes the answer a code box: `python`, `c`, `sql` and so on, or `text` for no highlighting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// A longer answer is kept, and is shown as over the limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub word_limit: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OpenView {
    pub prompt: String,
    /// How many files an answer in an evaluation may have. Practice takes none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attachments: Option<u32>,
    /// The answer is code in this language, which is in lower case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub word_limit: Option<u32>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenAnswer {
    #[serde(default)]
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<AnswerFile>,
}

/// A photo or a PDF, whose bytes are sent apart from the answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AnswerFile {
    /// The SHA-256 of its bytes, in lower-case hexadecimal.
    pub hash: String,
    /// Quarter turns clockwise, from 0 to 3.
    #[serde(default)]
    pub turns: u8,
}

impl AnswerFile {
    pub fn is_hash(text: &str) -> bool {
        text.len() == HASH_CHARS && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
    }

    fn validate(&self) -> Result<(), Invalid> {
        if !Self::is_hash(&self.hash) {
            return Err(Invalid::new("hash", t!("Its hash must be a SHA-256 in 64 lower-case hexadecimal digits.")));
        }
        if self.turns > 3 {
            return Err(Invalid::new("turns", t!("It can be turned by 0 to 3 quarter turns.")));
        }
        Ok(())
    }
}

fn is_language(name: &str) -> bool {
    (1..=MAX_LANGUAGE_CHARS).contains(&name.len())
        && name.chars().all(|sign| sign.is_ascii_alphanumeric() || "+#-_.".contains(sign))
}

impl Open {
    /// With a front and a back, and nothing else.
    pub fn card(prompt: String, reference: Option<String>) -> Self {
        Self { prompt, reference, ..Self::default() }
    }

    pub fn most_files(&self) -> usize {
        self.attachments.unwrap_or(0) as usize
    }
}

impl Rules for Open {
    fn validate(&self) -> Result<(), Invalid> {
        Invalid::all([
            check_optional("reference", Subject::Reference, self.reference.as_deref(), MAX_TEXT_CHARS),
            check_optional("rubric", Subject::Rubric, self.rubric.as_deref(), MAX_TEXT_CHARS),
            check(
                self.attachments.is_none_or(|count| count <= MAX_ATTACHMENTS),
                "attachments",
                t!("An answer can have at most {max} files.", max = MAX_ATTACHMENTS),
            ),
            check(
                self.language.as_deref().is_none_or(is_language),
                "language",
                t!("Name the language in one word, such as python, c++ or text."),
            ),
            check(
                self.word_limit.is_none_or(|words| (1..=MAX_WORD_LIMIT).contains(&words)),
                "wordLimit",
                t!("The word limit must be from 1 to {max}.", max = language::number(MAX_WORD_LIMIT)),
            ),
            criteria::validate(&self.criteria),
        ])
    }

    fn prompt(&self) -> &str {
        &self.prompt
    }

    fn key(&self) -> Vec<String> {
        self.reference.iter().cloned().collect()
    }

    fn is_graded_by_hand(&self) -> bool {
        true
    }
}

impl Play for Open {
    type View = OpenView;
    type Answer = OpenAnswer;

    fn view(&self, _: &Layout) -> OpenView {
        OpenView {
            prompt: self.prompt.clone(),
            attachments: self.attachments.filter(|&count| count > 0),
            language: self.language.as_deref().map(str::to_lowercase),
            word_limit: self.word_limit,
        }
    }

    /// Files are counted here and not in `grade`, so that a correction which takes fewer leaves stored answers whole.
    /// Words are not counted at all: refusing a save would lose what was typed.
    fn check_size(&self, OpenAnswer { files, .. }: &OpenAnswer) -> Result<(), Invalid> {
        let refusal = match self.most_files() {
            most if files.len() <= most => {
                return check_each("files", |number| t!("File {number}", number), files, AnswerFile::validate);
            }
            0 => t!("This question takes no files.").to_owned(),
            most => plural!(most, "This question takes only one file.", "This question takes at most {count} files."),
        };
        Err(Invalid::new("files", refusal))
    }

    fn grade(&self, _: Marking, _: &Values, OpenAnswer { text, files }: OpenAnswer) -> Result<Graded, Invalid> {
        check_optional("text", Subject::Answer, Some(&text), MAX_TEXT_CHARS)?;
        let is_blank = text.trim().is_empty() && files.is_empty();
        Ok(Graded { share: is_blank.then_some(Fraction::ZERO), verdicts: Vec::new() })
    }
}

impl InWords<OpenAnswer> for OpenView {
    fn worded(&self) -> Worded {
        Worded { text: self.prompt.clone(), hint: "your own words", ..Worded::default() }
    }

    fn read(&self, words: &[String], _: Option<String>) -> Result<OpenAnswer, Invalid> {
        Ok(OpenAnswer { text: words.join("\n"), files: Vec::new() })
    }
}

impl Config {
    /// Itself if it is open, or its open part at that position.
    pub fn open_at(&self, part: Option<usize>) -> Option<&Open> {
        match (self, part) {
            (Self::Open(open), None) => Some(open),
            (Self::Parts(parts), Some(position)) => parts.parts.get(position)?.config.open_at(None),
            _ => None,
        }
    }

    pub fn open_at_mut(&mut self, part: Option<usize>) -> Option<&mut Open> {
        match (self, part) {
            (Self::Open(open), None) => Some(open),
            (Self::Parts(parts), Some(position)) => parts.parts.get_mut(position)?.config.open_at_mut(None),
            _ => None,
        }
    }

    /// Takes out what is for graders alone.
    pub fn remove_rubrics(&mut self) {
        match self {
            Self::Open(open) => (open.rubric, open.criteria) = (None, Vec::new()),
            Self::Parts(parts) => parts.parts.iter_mut().for_each(|part| part.config.remove_rubrics()),
            _ => {}
        }
    }
}

/// The files that a valid answer to any question names, each with the position of its part if there are parts.
pub fn files_of(answer: &Value) -> Vec<(Option<usize>, AnswerFile)> {
    let parts = answer.get("parts").and_then(Value::as_array).into_iter().flatten();
    let answers = parts.enumerate().map(|(position, given)| (Some(position), given)).chain([(None, answer)]);
    let files = |given: &Value| given.get("files").and_then(|files| Vec::<AnswerFile>::deserialize(files).ok());
    answers.flat_map(|(part, given)| files(given).into_iter().flatten().map(move |file| (part, file))).collect()
}

/// For an answer that is given where no file can be sent: in practice, or on paper.
pub fn check_no_files(answer: &Value) -> Result<(), Invalid> {
    if files_of(answer).is_empty() {
        return Ok(());
    }
    Err(Invalid::new("answer", t!("Only a student's own answer in an evaluation can have files.")))
}
