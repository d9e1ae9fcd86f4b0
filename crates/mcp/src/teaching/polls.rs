use quizhall_api::imports::{self, ImportOptions};
use quizhall_api::polls::{self, NewPoll, PollSummary};
use quizhall_api::questions::Draft;
use quizhall_api::{Api, courses, pools};
use quizhall_core::Invalid;
use quizhall_core::access::PoolRole;
use quizhall_core::id::{ClassroomId, QuestionId};
use quizhall_core::text::excerpt;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::naming::Named;
use crate::catalogue::{Definition, Effect};
use crate::failure::{Failure, both};
use crate::output::{Output, fetch};
use crate::pages::Pages;

/// A poll is asked again from its question, so a new one needs a pool. No course is linked to this, so no exam draws it.
const POOL_OF_POLLS: &str = "Polls";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreatePoll {
    /// An existing mcq or short question, by id or words that only it has, e.g. 481.
    question_id: Option<Named<QuestionId>>,
    /// Or a new one, which is kept in the pool Polls, e.g. "What shall we revise?".
    prompt: Option<String>,
    /// With prompt, e.g. ["Optics", "Waves"].
    #[serde(default)]
    choices: Vec<String>,
    /// The right choice; none for an opinion, e.g. "Waves".
    correct: Option<String>,
    /// Only if voters must sign in and be in this classroom, by id or name, e.g. 7.
    classroom_id: Option<Named<ClassroomId>>,
}

enum Asked {
    Existing(QuestionId),
    New(Value),
}

impl CreatePoll {
    fn new_question(&self, prompt: &str) -> Result<Value, Failure> {
        if let Some(correct) = self.correct.as_ref().filter(|correct| !self.choices.contains(correct)) {
            return Err(Failure::invalid(format!("`correct` is '{}', which is none of `choices`.", excerpt(correct))));
        }
        let is_right = |text: &String| self.correct.as_ref().is_none_or(|correct| correct == text);
        let choices: Vec<Value> =
            self.choices.iter().map(|text| json!({ "text": text, "correct": is_right(text) })).collect();
        let question = json!({ "type": "mcq", "config": { "prompt": prompt, "choices": choices, "multiple": false } });
        let draft: Result<Draft, Invalid> = Invalid::read(&question);
        draft.and_then(|draft| draft.validated()).map_err(|invalid| Failure::invalid(invalid.to_string()))?;
        Ok(question)
    }

    async fn asked(&self, api: &Api) -> Result<Asked, Failure> {
        let has_choices = !self.choices.is_empty() || self.correct.is_some();
        match (&self.question_id, &self.prompt) {
            (Some(question), None) if !has_choices => question.find(api).await.map(Asked::Existing),
            (None, Some(prompt)) => self.new_question(prompt).map(Asked::New),
            _ => Err(Failure::invalid("Give either `questionId`, or `prompt` with `choices`.")),
        }
    }

    async fn classroom(&self, api: &Api) -> Result<Option<ClassroomId>, Failure> {
        let Some(named) = &self.classroom_id else { return Ok(None) };
        Ok(Some(fetch(api, courses::show_classroom(named.find(api).await?)).await?.id))
    }
}

/// One that was asked before is used again.
async fn keep(api: &Api, question: Value) -> Result<QuestionId, Failure> {
    let all = fetch(api, pools::list()).await?;
    let own =
        all.into_iter().find(|pool| pool.name == POOL_OF_POLLS && pool.role == PoolRole::Owner && !pool.is_shared);
    let pool = match own {
        Some(pool) => pool.id,
        None => fetch(api, pools::create(POOL_OF_POLLS.to_owned())).await?.id,
    };
    let options = ImportOptions { add_only: true, strict: true, ids: true, ..ImportOptions::default() };
    let text = json!([question]).to_string();
    let report = fetch(api, imports::into_pool(pool, &options, text.as_bytes())).await?;
    let id = report.question_ids.and_then(|ids| ids.first().copied());
    let id = id.ok_or_else(|| Failure::invalid(report.refused.unwrap_or_default()))?;
    if report.with_another_answer > 0 {
        return Err(Failure::invalid(format!(
            "Question {id} asks the same with another right choice. Change it with update_question, and give its `questionId`."
        )));
    }
    Ok(id)
}

impl Definition for CreatePoll {
    const NAME: &str = "create_poll";
    const TITLE: &str = "Prepare a live poll";
    const DESCRIPTION: &str = "Prepares a live poll of an existing question, or from a prompt and choices. Gives the poll's id, a code \
        that never expires, and the url of its projector page. Use it for a question that a lecture answers from \
        phones. The teacher opens it; no tool reads votes.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let pages = Pages::of(api).await?;
        let (asked, classroom_id) = both(self.asked(api).await, self.classroom(api).await)?;
        let question_id = match asked {
            Asked::Existing(id) => id,
            Asked::New(question) => keep(api, question).await?,
        };
        let PollSummary { id, code, state, excerpt, .. } =
            fetch(api, polls::create(&NewPoll { question_id, classroom_id })).await?.summary;
        Output::of(&json!({
            "id": id,
            "url": pages.poll(id),
            "code": code,
            "state": state,
            "questionId": question_id,
            "question": excerpt.text,
        }))
    }
}
