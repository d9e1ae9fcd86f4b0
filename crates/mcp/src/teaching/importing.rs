use quizhall_api::Api;
use quizhall_api::imports::{self, ImportOptions, Keys, Previewed, Problem};
use quizhall_core::id::PoolId;
use quizhall_core::text::excerpt;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::pages::Pages;
use crate::catalogue::{Definition, Effect};
use crate::failure::{Failure, attempt_of};
use crate::output::{Output, fetch};

const LISTED_PROBLEMS: usize = 50;
const LISTED_IDS: usize = 2000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ImportQuestions {
    /// A pool that the teacher may write to, e.g. 12.
    pool_id: PoolId,
    /// A JSON list of questions as describe_question_types shows them, or a file's text in JSON, YAML, GIFT, Moodle
    /// XML, QTI, CSV, Markdown, text with lettered choices, Open Trivia DB, Anki, Blackboard, Brightspace or Quizlet. Write out
    /// the questions of any other file, such as a PDF or a Word document, as that list,
    /// e.g. [{"type": "short", "config": {"prompt": "Port of SSH?",
    /// "answers": [{"number": 22}]}, "category": "Ports"}].
    text: String,
    /// Only if the text leaves a doubt: yaml (also for JSON), gift, aiken, moodle-xml, qti, csv, markdown, opentdb, anki,
    /// blackboard, brightspace or quizlet, e.g. "gift".
    format: Option<String>,
    /// Only if the text leaves a doubt: what a key that is a number stands for. With from-0, 0 is the first choice; with from-1, 1 is;
    /// with text, it is the choice's own text, e.g. "from-0".
    keys: Option<Keys>,
    /// Reports what would happen, and writes nothing, e.g. true.
    #[serde(default)]
    dry_run: bool,
    /// Imports the good questions even if some have a fault, e.g. true.
    #[serde(default)]
    skip_faulty: bool,
}

/// `problems` are the first of `total`.
fn listed(problems: &[Problem], total: usize) -> Option<Vec<String>> {
    let lines = problems.iter().take(LISTED_PROBLEMS).map(|Problem { at, reason }| format!("{at}: {reason}"));
    let more = total.checked_sub(LISTED_PROBLEMS + 1).map(|more| format!("and {} more", more + 1));
    Some(lines.chain(more).collect()).filter(|_| !problems.is_empty())
}

fn previewed(Previewed { content, key, .. }: &Previewed) -> Value {
    let key: Vec<String> = key.iter().map(|part| excerpt(part)).collect();
    json!({ "type": content.config.question_type(), "excerpt": excerpt(content.config.rules().prompt()), "key": key })
}

impl Definition for ImportQuestions {
    const NAME: &str = "import_questions";
    const TITLE: &str = "Import many questions";
    const DESCRIPTION: &str = "Adds many published questions to a pool at once, from a JSON list or a question file's text. \
        Gives their ids in order; a duplicate gives the existing question's. One fault imports nothing, and is named. \
        Use it to write several questions. It changes none that exist.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let strict = !self.skip_faulty && !self.dry_run;
        let options = ImportOptions {
            format: self.format,
            keys: self.keys,
            add_only: true,
            strict,
            dry_run: self.dry_run,
            ids: true,
            ..ImportOptions::default()
        };
        let (pages, call) = (Pages::of(api).await?, imports::into_pool(self.pool_id, &options, self.text.as_bytes()));
        let attempted = attempt_of(&call);
        let report = fetch(api, call).await?;
        if let Some(refusal) = report.refused {
            let faults = listed(&report.rejected, report.rejected.len()).unwrap_or_default().join(" | ");
            return Err(Failure::invalid(format!("{refusal} {faults}")).attempted(attempted));
        }
        let ids = report.question_ids.unwrap_or_default();
        let would_fail = self.dry_run && !self.skip_faulty && !report.rejected.is_empty();
        let note = if would_fail {
            Some(format!(
                "A fault imports nothing. Mend it, or set skipFaulty to import the other {}.",
                report.imported
            ))
        } else if ids.len() > LISTED_IDS {
            Some(format!("These are the first {LISTED_IDS} ids. list_questions has the rest."))
        } else {
            (!self.dry_run && !report.rejected.is_empty())
                .then(|| "The rejected questions have no place among the ids.".to_owned())
        };
        Output::slim(json!({
            "url": pages.pool(self.pool_id),
            "readAs": Some(report.format).filter(|format| format != "yaml"),
            "keysReadAs": report.keys,
            if self.dry_run { "wouldImport" } else { "imported" }: if would_fail { 0 } else { report.imported },
            "duplicates": report.skipped,
            "skipped": listed(&report.duplicates, report.skipped as usize),
            "questionIds": (!self.dry_run).then(|| ids.iter().take(LISTED_IDS).collect::<Vec<_>>()),
            "note": note,
            "rejected": listed(&report.rejected, report.rejected.len()),
            "warnings": listed(&report.warnings, report.warnings.len()),
            "firstNewOnes": report.preview.iter().map(previewed).collect::<Vec<_>>(),
        }))
    }
}
