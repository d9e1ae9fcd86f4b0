use std::collections::HashSet;

use quizhall_api::imports::{self, ImportOptions, Keys, Previewed, Problem};
use quizhall_api::{Api, pools};
use quizhall_core::id::PoolId;
use quizhall_core::text::excerpt;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::naming::Named;
use crate::catalogue::{Definition, Effect};
use crate::failure::{Failure, attempt_of};
use crate::output::{Output, fetch};
use crate::pages::Pages;

const LISTED_PROBLEMS: usize = 50;
const LISTED_CATEGORIES: usize = 300;
const LISTED_IDS: usize = 2000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ImportQuestions {
    /// Its id or name, e.g. "Optics".
    pool_id: Named<PoolId>,
    /// A file's text (YAML, GIFT, Moodle XML, QTI, CSV, Markdown, lettered choices and others), or a JSON list,
    /// e.g. [{"type":"mcq","config":{"prompt":"?","choices":[{"text":"a","correct":true},{"text":"b"}]},"category":"Optics / Lenses"}].
    /// Each may have explanation, tags, hints, points, variables, and "format":"markdown" for $math$. Beside prompt, a config has for
    /// mcq (also true or false): choices [{text, correct, feedback}], of which several may be correct;
    /// short: answers [{text} or {number or formula, tolerance or tolerancePercent, unit, which students may omit unless unitRequired} or {expression, symbols}];
    /// cloze: blanks [{answers} or {choices}], shown as {{1}} in the prompt; match: pairs [{prompt, target}]; order: items;
    /// open: reference, criteria [{text, points}], wordLimit, attachments (how many); parts: parts [{type, config, weight}].
    /// With variables [{name, min, max, step} or {name, formula}], [[name]] shows each student's value, and a formula such
    /// as "sqrt(2*g*h)" uses it.
    text: String,
    /// Only if the text leaves a doubt: yaml (also for JSON), gift, aiken, moodle-xml, qti, csv, markdown, opentdb, anki,
    /// blackboard, brightspace or quizlet, e.g. "gift".
    format: Option<String>,
    /// Only if in doubt: whether a key that is a number counts the choices from 0 or 1, or is one's text, e.g. "from-0".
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
        Gives their ids in order, a duplicate's being the existing one, and new categories' ids. Any fault imports nothing. \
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
        let pool = self.pool_id.find(api).await?;
        let known: HashSet<_> = fetch(api, pools::categories(pool)).await?.iter().map(|category| category.id).collect();
        let (pages, call) = (Pages::of(api).await?, imports::into_pool(pool, &options, self.text.as_bytes()));
        let attempted = attempt_of(&call);
        let report = fetch(api, call).await?;
        if let Some(refusal) = report.refused {
            let faults = listed(&report.rejected, report.rejected.len()).unwrap_or_default().join(" | ");
            return Err(Failure::invalid(format!("{refusal} {faults}")).attempted(attempted));
        }
        // The questions are written, so nothing may fail any more.
        let categories = fetch(api, pools::categories(pool)).await.unwrap_or_default();
        let new_categories: Vec<Value> = (categories.iter().filter(|category| !known.contains(&category.id)))
            .take(LISTED_CATEGORIES)
            .map(|category| json!({ "id": category.id, "path": category.path }))
            .collect();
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
            "url": pages.quiz(pool),
            "poolId": pool,
            "readAs": Some(report.format).filter(|format| format != "yaml"),
            "keysReadAs": report.keys,
            if self.dry_run { "wouldImport" } else { "imported" }: if would_fail { 0 } else { report.imported },
            "duplicates": report.skipped,
            "skipped": listed(&report.duplicates, report.skipped as usize),
            "questionIds": (!self.dry_run).then(|| ids.iter().take(LISTED_IDS).collect::<Vec<_>>()),
            "newCategories": Some(new_categories).filter(|categories| !categories.is_empty()),
            "note": note,
            "rejected": listed(&report.rejected, report.rejected.len()),
            "warnings": listed(&report.warnings, report.warnings.len()),
            "firstNewOnes": report.preview.iter().map(previewed).collect::<Vec<_>>(),
        }))
    }
}
