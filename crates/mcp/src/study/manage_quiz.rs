use quizhall_api::Api;
use quizhall_api::imports::Keys;
use quizhall_api::study::{self, Imported, Importing, NewQuiz, WhichLoad};
use quizhall_core::slug::Slug;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::needed;
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{MAX_RESULT_BYTES, Output, fetch, send};

const LISTED: usize = 50;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Create,
    Delete,
    Import,
    Export,
    Update,
    UndoLoad,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ManageQuiz {
    /// What to do, e.g. "import". A quiz must be created before anything is imported into it. update merges a newer file of
    /// the whole quiz: history and the user's edits stay, and questions that it lacks go to the trash. undo_load takes back
    /// the last import or update.
    action: Action,
    /// The quiz's name, in lower-case letters, digits, "-" and "_", e.g. "aws-sa".
    quiz_name: Slug,
    /// For create: the title that people see, e.g. "AWS Solutions Architect".
    label: Option<String>,
    /// For import and update: a YAML or JSON list of questions, each with question, choices and answer, and optionally category,
    /// explanation and choice_explanations, e.g. [{"question": "Port of SSH?", "choices": ["A. 22", "B. 80"], "answer": "A"}].
    /// Duplicates are skipped. One bad question imports nothing.
    yaml_content: Option<String>,
    /// For import and update, only if it is refused as ambiguous: what a key that is a number stands for. With from-0, 0 is the first choice; with from-1, 1 is;
    /// with text, it is the choice's own text, e.g. "from-0".
    keys: Option<Keys>,
    /// For delete and update: must be set once the user has agreed. Without it, update only shows what would change, e.g. true.
    #[serde(default)]
    confirm_delete: bool,
    /// For undo_load: the one that update gave, e.g. 7.
    load_id: Option<i64>,
}

impl Definition for ManageQuiz {
    const NAME: &str = "manage_quiz";
    const TITLE: &str = "Create, delete, import, update or export a quiz";
    const DESCRIPTION: &str = "Works on a whole quiz: creates it, imports questions from YAML, updates it from a newer file, undoes \
        that, exports it as YAML, or moves it to the trash. Gives the quiz, what changed or the YAML. Use it for bulk work. \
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
                let options = Importing { keys: self.keys, ..Importing::default() };
                Output::json(send(api, study::import_quiz(&name, &options, yaml.as_bytes())).await?)
            }
            Action::Update => {
                let (yaml, dry_run) = (needed(self.yaml_content, "yaml_content", "update")?, !self.confirm_delete);
                let options = Importing { keys: self.keys, replace: true, dry_run, ..Importing::default() };
                of_update(fetch(api, study::import_quiz(&name, &options, yaml.as_bytes())).await?, dry_run)
            }
            Action::UndoLoad => {
                let mut undone = fetch(api, study::undo_load(&name, &WhichLoad { load_id: self.load_id })).await?;
                undone.reasons.truncate(LISTED);
                Output::json(json!(undone).to_string())
            }
            Action::Export => Ok(whole_export(send(api, study::export_quiz(&name)).await?)),
        }
    }
}

/// The counts are complete, and the list is as long as a client will show.
fn of_update(mut update: Imported, is_preview: bool) -> Result<Output, Failure> {
    update.warnings.truncate(LISTED);
    if let Some(changes) = &mut update.changes {
        let mut bytes = 0;
        changes.questions.truncate(LISTED);
        changes.questions.retain(|question| {
            bytes += json!(question).to_string().len();
            bytes < MAX_RESULT_BYTES / 2
        });
    }
    let output = Output::json(json!(update).to_string())?;
    let note = "This is a preview, and nothing was changed. Show the user what would change. If they agree, call again with \
        confirm_delete=true.";
    Ok(if is_preview { output.with_note(note.to_owned()) } else { output })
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
