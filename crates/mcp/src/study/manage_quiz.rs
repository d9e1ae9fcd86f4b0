use quizhall_api::imports::{self, Keys, LoadOptions};
use quizhall_api::study::{self, Imported, Importing, NewQuiz, WhichLoad};
use quizhall_api::{Api, pools};
use quizhall_core::id::TrashId;
use quizhall_core::slug::Slug;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::exporting::{self, Format};
use super::quizzes::{self, Guess, Quiz};
use super::{needed, trash};
use crate::catalogue::{Definition, Effect};
use crate::failure::{Category, Failure};
use crate::output::{MAX_RESULT_BYTES, Output, fetch};
use crate::pages::{Pages, result_at};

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
    Rename,
    Restore,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ManageQuiz {
    /// e.g. "import". update merges a newer file of the whole quiz, and trashes what that lacks. undo_load takes back the last
    /// import or update.
    action: Action,
    /// Its name or label, e.g. "aws-sa".
    quiz_name: String,
    /// For create and rename: the title, e.g. "AWS Architect".
    label: Option<String>,
    /// For create, import, update: CSV, GIFT, or a YAML or JSON list, e.g. [{"question":"SSH port?","choices":["22","80"],"answer":"A","category":"Ports","tags":["tcp"],"explanation":"..."},{"type":"short","question":"Capital?","answers":["Bern"],"hints":["..."]},{"type":"open","question":"Front","reference":"Back"},{"type":"cloze","question":"SSH uses {{1}}.","blanks":["22"]},{"type":"order","question":"Sort.","items":["1st","2nd"]}].
    /// What manage_question takes in `fields` stands directly beside question here. Duplicates are skipped. One bad question imports nothing.
    yaml_content: Option<String>,
    /// Only if refused as ambiguous: how numeric keys count, e.g. "from-0".
    keys: Option<Keys>,
    /// For export, e.g. "apkg" for Anki.
    format: Option<Format>,
    /// For export: just a download link, not the text, e.g. true.
    #[serde(default)]
    link_only: bool,
    /// For delete and update, once the user has agreed, e.g. true. Without it, update only previews.
    #[serde(default)]
    confirm_delete: bool,
    /// For undo_load, e.g. 7.
    load_id: Option<i64>,
    /// For restore, e.g. 3. By default the quiz's latest deletion.
    trash_id: Option<TrashId>,
}

impl ManageQuiz {
    /// With its questions, it is made together with all of them or not at all.
    async fn create(self, api: &Api, pages: &Pages) -> Result<Output, Failure> {
        let (own, label) = (quizzes::own(api).await?, self.label.unwrap_or(self.quiz_name.clone()));
        let is_anothers = |name: &Slug| own.iter().any(|quiz| quiz.name == *name && quiz.label != label);
        let name =
            self.quiz_name.parse().unwrap_or_else(|_| Slug::from_title(&self.quiz_name).or_numbered(is_anothers));
        let is_taken = own.iter().any(|quiz| quiz.name == name);
        let Some(content) = self.yaml_content.filter(|_| !is_taken) else {
            let quiz = fetch(api, study::create_quiz(&NewQuiz { name, label })).await?;
            return result_at(&quiz, pages.quiz(quiz.id));
        };
        let options = LoadOptions {
            name: Some(name),
            label: Some(label),
            keys: self.keys,
            strict: true,
            ..LoadOptions::default()
        };
        let call = || imports::load(&options, "questions", content.as_bytes());
        let mut report = fetch(api, call()).await?;
        if let Some(refusal) = report.refused {
            let faults = report.rejected.iter().map(|problem| format!("\n{}: {}", problem.at, problem.reason));
            return Err(Failure::invalid(refusal + &faults.collect::<String>()).attempting(&call()));
        }
        // It is made, whatever comes of this.
        let url = quizzes::find(api, report.name.as_str()).await.map_or(pages.home(), |quiz| pages.quiz(quiz.id));
        let mut reply = json!({ "name": report.name, "imported": report.imported, "skipped": report.skipped });
        if !report.warnings.is_empty() {
            report.warnings.truncate(LISTED);
            reply["warnings"] = json!(report.warnings);
        }
        result_at(reply, url)
    }
}

impl Definition for ManageQuiz {
    const NAME: &str = "manage_quiz";
    const TITLE: &str = "Manage a quiz";
    const DESCRIPTION: &str = "Works on a whole quiz: creates it (with its questions, in one call), imports more, renames, \
        exports or trashes it. Restore brings a deleted quiz or its questions back from the trash. To edit questions, use \
        manage_question; for an exam date, practice.";
    const EFFECT: Effect = Effect::ChangesOrDeletes;

    async fn run(mut self, api: &Api) -> Result<Output, Failure> {
        let may_guess = matches!((&self.action, &self.label), (Action::Export, _) | (Action::Import, None));
        let guess = if may_guess { Guess::complete(api, &mut self.quiz_name).await? } else { Guess::default() };
        Ok(guess.told_in(self.act(api).await?))
    }
}

impl ManageQuiz {
    async fn act(self, api: &Api) -> Result<Output, Failure> {
        let pages = Pages::of(api).await?;
        let wanted = self.quiz_name.clone();
        let find = || quizzes::find(api, &wanted);
        match self.action {
            Action::Create => self.create(api, &pages).await,
            Action::Restore => trash::restore(api, &pages, &self.quiz_name, self.trash_id).await,
            Action::Export => {
                exporting::export(api, &pages, &find().await?, self.format.unwrap_or_default(), self.link_only).await
            }
            Action::Delete => {
                let Quiz { name, .. } = find().await?;
                let call = study::delete_quiz(&name);
                if !self.confirm_delete {
                    return Err(Failure::unconfirmed(&format!("the quiz '{name}'")).attempting(&call));
                }
                result_at(fetch(api, call).await?, pages.trash())
            }
            Action::Rename => {
                let (quiz, label) = (find().await?, needed(self.label, "label", "rename")?);
                let label = fetch(api, pools::rename(quiz.id, label)).await?.name;
                result_at(json!({ "name": quiz.name, "label": label, "label_before": quiz.label }), pages.quiz(quiz.id))
            }
            Action::Import => {
                let content = needed(self.yaml_content.as_ref(), "yaml_content", "import")?;
                let quiz = match find().await {
                    Err(failure) if self.label.is_some() && failure.category == Category::Business => {
                        return self.create(api, &pages).await;
                    }
                    found => found?,
                };
                let options = Importing { keys: self.keys, ..Importing::default() };
                let imported = fetch(api, study::import_quiz(&quiz.name, &options, content.as_bytes())).await?;
                result_at(shortened(imported), pages.quiz(quiz.id))
            }
            Action::Update => {
                let (quiz, dry_run) = (find().await?, !self.confirm_delete);
                let content = needed(self.yaml_content, "yaml_content", "update")?;
                let options = Importing { keys: self.keys, replace: true, dry_run, ..Importing::default() };
                let update = fetch(api, study::import_quiz(&quiz.name, &options, content.as_bytes())).await?;
                let output = result_at(shortened(update), pages.quiz(quiz.id))?;
                let note = "This is a preview, and nothing was changed. Show the user what would change. If they agree, \
                    call again with confirm_delete=true.";
                Ok(if dry_run { output.with_note(note.to_owned()) } else { output })
            }
            Action::UndoLoad => {
                let quiz = find().await?;
                let mut undone = fetch(api, study::undo_load(&quiz.name, &WhichLoad { load_id: self.load_id })).await?;
                undone.reasons.truncate(LISTED);
                result_at(undone, pages.quiz(quiz.id))
            }
        }
    }
}

/// The counts are complete, and the lists are as long as a client will show.
fn shortened(mut report: Imported) -> Imported {
    report.warnings.truncate(LISTED);
    if let Some(changes) = &mut report.changes {
        let mut bytes = 0;
        changes.questions.truncate(LISTED);
        changes.questions.retain(|question| {
            bytes += json!(question).to_string().len();
            bytes < MAX_RESULT_BYTES / 2
        });
    }
    report
}
