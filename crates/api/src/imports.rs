//! Loading a file into a quiz, with a report of everything that was left out.

use std::ops::Not;

use std::fs::File;

use http::Method;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::merge::{Field, MatchedBy};
use quizhall_core::question::{Content, Excerpt};
use quizhall_core::slug::Slug;
use quizhall_core::time::Timestamp;
use quizhall_core::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Call;

/// The code of the refusal that the option `keys` settles.
pub const AMBIGUOUS_KEYS: &str = "ambiguous_keys";
/// The field that a refusal names in its details, if the option `encoding` may settle it.
pub const ENCODING_FIELD: &str = "encoding";

words! {
    /// What a key such as `2` stands for: the third choice, the second, or the one whose text is 2.
    pub enum Keys {
        FromZero = "from-0",
        FromOne = "from-1",
        Text = "text",
    }
}

words! {
    /// `yaml` is also JSON, `csv` also TSV, `xlsx` also ODS, and `apkg` also `.colpkg`.
    pub enum FileFormat {
        Yaml = "yaml",
        Gift = "gift",
        Aiken = "aiken",
        MoodleXml = "moodle-xml",
        Qti = "qti",
        Csv = "csv",
        Xlsx = "xlsx",
        Markdown = "markdown",
        OpenTdb = "opentdb",
        Anki = "anki",
        Apkg = "apkg",
        Blackboard = "blackboard",
        Brightspace = "brightspace",
        Quizlet = "quizlet",
        Docx = "docx",
        Mbz = "mbz",
    }
}

/// What the sender says about a file. Whatever is left out is worked out from its content.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FileOptions {
    /// The file's format, if its content leaves a doubt.
    #[schemars(with = "Option<FileFormat>")]
    pub format: Option<String>,
    /// What a key that is a number stands for, if the file leaves a doubt.
    pub keys: Option<Keys>,
    /// The encoding of a text file that is not in UTF-8, as `gbk` or `macintosh`. By default it is guessed.
    pub encoding: Option<String>,
}

/// The legacy encoding in which a file was read. Unless the request named it, it is a guess.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct LegacyEncoding {
    /// As `windows-1252`.
    pub name: String,
    /// Some words or names as they were read, which show whether it is the right one.
    pub sample: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct LoadOptions {
    /// The quiz to load into, made if needed. By default it comes from the file's title or its name.
    pub name: Option<Slug>,
    /// The label of a quiz that has to be made.
    pub label: Option<String>,
    /// The file's format, if its content leaves a doubt.
    #[schemars(with = "Option<FileFormat>")]
    pub format: Option<String>,
    /// What a key that is a number stands for, if the file leaves a doubt.
    pub keys: Option<Keys>,
    /// The encoding of a text file that is not in UTF-8, as `gbk` or `macintosh`. By default it is guessed.
    pub encoding: Option<String>,
    /// Merges the file into the quiz, and moves the questions that it lacks to the trash. One rejection then writes nothing.
    pub replace: bool,
    /// In a merge, the file wins where you have changed a question.
    #[serde(skip_serializing_if = "Not::not")]
    pub overwrite: bool,
    /// One rejection writes nothing.
    pub strict: bool,
    /// Reports what would happen, and writes nothing.
    pub dry_run: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct ImportOptions {
    /// The file's format, if its content leaves a doubt.
    #[schemars(with = "Option<FileFormat>")]
    pub format: Option<String>,
    /// What a key that is a number stands for, if the file leaves a doubt.
    pub keys: Option<Keys>,
    /// The encoding of a text file that is not in UTF-8, as `gbk` or `macintosh`. By default it is guessed.
    pub encoding: Option<String>,
    /// Merges the file into the quiz, and moves the questions that it lacks to the trash. One rejection then writes nothing.
    #[serde(skip_serializing_if = "Not::not")]
    pub replace: bool,
    /// In a merge, the file wins where you have changed a question.
    #[serde(skip_serializing_if = "Not::not")]
    pub overwrite: bool,
    /// Updates no question, even if the file gives its questions ids.
    #[serde(skip_serializing_if = "Not::not")]
    pub add_only: bool,
    /// One rejection writes nothing.
    pub strict: bool,
    /// Reports what would happen, with a preview, and writes nothing.
    pub dry_run: bool,
    /// Adds `questionIds` and `preview` to the report.
    pub ids: bool,
}

/// A question that a dry run would import.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Previewed {
    pub content: Content,
    /// The key in words.
    pub key: Vec<String>,
    pub category: Option<String>,
}

/// One of the caller's large imports, while it is being written.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ImportProgress {
    pub written: u64,
    pub total: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Problem {
    /// The place in the file, as `line 12`.
    pub at: String,
    pub reason: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImportReport {
    pub name: Slug,
    // A text, so that an older command can read the report of a format that it does not know.
    #[schemars(with = "FileFormat")]
    pub format: String,
    /// How the keys that are numbers were read. Absent if there are none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keys: Option<Keys>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding: Option<LegacyEncoding>,
    /// The questions that were added or updated. With `replace`, also those that stay as they are.
    pub imported: u64,
    /// Duplicates.
    pub skipped: u64,
    /// The first 1,000 of those, each with its twin.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub duplicates: Vec<Problem>,
    /// How many of them have another answer than their twin. Each has a warning.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub with_another_answer: u64,
    /// The questions that `replace` moved to the trash.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub removed: Option<u64>,
    /// What an Anki package holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<PackageContents>,
    /// The questions that were left out.
    pub rejected: Vec<Problem>,
    /// What could not be carried over from the others.
    pub warnings: Vec<Problem>,
    /// Why nothing was written, if the file gave no question or a rejection stopped a strict import.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refused: Option<String>,
    /// In a dry run, or with `ids`: the first 20 questions that are new.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub preview: Vec<Previewed>,
    /// If asked for: the file's questions in its order, each once. A duplicate has the id of the pool's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question_ids: Option<Vec<QuestionId>>,
    /// With `replace`, or if the file's ids matched questions of the quiz.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Changes>,
    /// Undoes the load. Absent if it changed nothing, or made the quiz.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub load_id: Option<i64>,
}

/// What a merge did, or would do, by the number of questions.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Changes {
    pub added: u64,
    pub updated: u64,
    pub unchanged: u64,
    /// They were in the trash, and come back with their history.
    pub restored: u64,
    pub removed: u64,
    /// Both you and the file changed one of their fields, and yours stays. They count among the others too.
    pub kept: u64,
    /// You deleted them from your copy of a deck, and they stay deleted.
    pub deleted: u64,
    /// The first 1,000 that are neither added nor unchanged, with those in which yours stays first.
    pub questions: Vec<QuestionChange>,
}

words! {
    /// `kept` is a question that stays as it is, because you changed all that the file did.
    pub enum ChangeKind {
        Updated = "updated",
        Kept = "kept",
        Restored = "restored",
        Removed = "removed",
        Deleted = "deleted",
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct QuestionChange {
    pub id: QuestionId,
    pub kind: ChangeKind,
    #[serde(flatten)]
    pub excerpt: Excerpt,
    /// It was written in the quiz, and no file has had it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub own: bool,
    /// How it was found in the file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<MatchedBy>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<FieldChange>,
}

/// A long text is cut to the place where the two differ.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct FieldChange {
    pub field: Field,
    /// What the quiz had.
    pub quiz: String,
    /// What the file makes of it.
    pub file: String,
    /// The quiz's stays, because you changed it too.
    pub kept: bool,
}

/// A load that can still be undone, with the numbers of its questions.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PastLoad {
    pub id: i64,
    /// The name of whoever made it.
    pub made_by: String,
    pub made_at: Timestamp,
    pub added: u64,
    pub updated: u64,
    pub removed: u64,
}

/// What undoing a load did, by the number of questions.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Undone {
    /// They are as they were before the load.
    pub reverted: u64,
    /// The load had added them, and they are now in the trash.
    pub removed: u64,
    /// They are back from the trash.
    pub restored: u64,
    /// The load had removed them, and the trash has been emptied since.
    pub gone: u64,
    /// They stay as they are, because of a later change.
    pub left: u64,
    /// Names the first 1,000 of those.
    pub reasons: Vec<Problem>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PackageContents {
    /// Those that can be imported, and their reviews.
    pub cards: u64,
    pub reviews: u64,
    /// Those of the reviews that the caller's log lacked.
    pub new_reviews: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

pub fn progress() -> Call<Vec<ImportProgress>> {
    Call::new(Method::GET, "/app/api/imports")
}

pub fn load(options: &LoadOptions, file_name: &str, content: &[u8]) -> Call<ImportReport> {
    Call::new(Method::POST, "/app/api/imports").query(options).file(file_name, content)
}

/// As [`load`], for a file of `size` bytes that is sent from the disk.
pub fn load_attached(options: &LoadOptions, file_name: &str, file: File, size: u64) -> Call<ImportReport> {
    Call::new(Method::POST, "/app/api/imports").query(options).attached(file_name, file, size)
}

pub fn into_pool(pool: PoolId, options: &ImportOptions, content: &[u8]) -> Call<ImportReport> {
    Call::new(Method::POST, format!("/app/api/pools/{pool}/import")).query(options).file("questions", content)
}
