use quizhall_api::Api;
use quizhall_api::imports::{FileOptions, Keys};
use quizhall_api::study::{self, NewQuiz};
use quizhall_core::slug::Slug;
use schemars::JsonSchema;
use serde::Deserialize;

use super::needed;
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{MAX_RESULT_BYTES, Output, send};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Create,
    Delete,
    Import,
    Export,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ManageQuiz {
    /// What to do, e.g. "import". A quiz must be created before anything is imported into it.
    action: Action,
    /// The quiz's name, in lower-case letters, digits, "-" and "_", e.g. "aws-sa".
    quiz_name: Slug,
    /// For create: the title that people see, e.g. "AWS Solutions Architect".
    label: Option<String>,
    /// For import: a YAML or JSON list of questions, each with question, choices and answer, and optionally category,
    /// explanation and choice_explanations, e.g. [{"question": "Port of SSH?", "choices": ["A. 22", "B. 80"], "answer": "A"}].
    /// Duplicates are skipped. One bad question imports nothing.
    yaml_content: Option<String>,
    /// For import, only if it is refused as ambiguous: what a key that is a number stands for. With from-0, 0 is the first choice; with from-1, 1 is;
    /// with text, it is the choice's own text, e.g. "from-0".
    keys: Option<Keys>,
    /// For delete: must be set once the user has agreed, e.g. true.
    #[serde(default)]
    confirm_delete: bool,
}

impl Definition for ManageQuiz {
    const NAME: &str = "manage_quiz";
    const TITLE: &str = "Create, delete, import or export a quiz";
    const DESCRIPTION: &str = "Works on a whole quiz: creates it from a label, imports many questions from YAML, exports them \
        all as YAML, or moves it to the trash. Gives the quiz, the import's counts or the YAML. Use it for bulk work. \
        For one question, use manage_question instead.";
    const EFFECT: Effect = Effect::ChangesOrDeletes;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let name = self.quiz_name;
        match self.action {
            Action::Create => {
                let quiz = NewQuiz { name, label: needed(self.label, "label", "create")? };
                Output::json(send(api, study::create_quiz(&quiz)).await?)
            }
            Action::Delete if self.confirm_delete => Output::json(send(api, study::delete_quiz(&name)).await?),
            Action::Delete => {
                Err(Failure::unconfirmed(&format!("the quiz '{name}'")).attempting(&study::delete_quiz(&name)))
            }
            Action::Import => {
                let yaml = needed(self.yaml_content, "yaml_content", "import")?;
                let options = FileOptions { keys: self.keys, ..FileOptions::default() };
                Output::json(send(api, study::import_quiz(&name, &options, yaml.as_bytes())).await?)
            }
            Action::Export => Ok(whole_export(send(api, study::export_quiz(&name)).await?)),
        }
    }
}

/// An export is never paged: a part of one would pass for a backup.
fn whole_export(yaml: String) -> Output {
    if yaml.len() <= MAX_RESULT_BYTES {
        return Output::text(yaml);
    }
    let note = "This export is complete, but long. If your client cut it, read the quiz in pages with get_questions \
        (show=\"all\" and offset).";
    Output::text(yaml).with_note(note.to_owned())
}
