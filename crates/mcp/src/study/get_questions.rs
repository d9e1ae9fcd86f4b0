use std::collections::HashMap;

use quizhall_api::Api;
use quizhall_api::pools::{self, Finding};
use quizhall_api::questions::{self, QuestionSearch};
use quizhall_api::study::{self, Question, QuestionFilter, Show};
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::question::QuestionType;
use quizhall_core::review::{Flaw, FlawKind};
use quizhall_core::slug::Slug;
use quizhall_core::text::excerpt_to;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::quizzes::{self, Guess};
use crate::catalogue::{Definition, Effect};
use crate::failure::{Category, Failure};
use crate::output::{MAX_RESULT_BYTES, Output, fetch, parse, send};
use crate::pages::Pages;

pub const DEFAULT_LIMIT: u64 = 50;
const MAX_LIMIT: u64 = 200;
const LISTED_DUPLICATES: usize = 50;
const LISTED_FLAWS: usize = 10;
const BRIEF_TAGS: usize = 30;
const BRIEF_QUESTION_CHARS: usize = 120;
const BRIEF_ANSWER_CHARS: usize = 60;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetQuestions {
    /// Its name or label, e.g. "aws-sa".
    quiz_name: String,
    /// Only ids, short texts, keys, categories and tags, e.g. true.
    #[serde(default)]
    brief: bool,
    /// Lists near duplicates and other flaws instead, e.g. true.
    #[serde(default)]
    flaws: bool,
    /// Words that must all occur, e.g. "dns record".
    search: Option<String>,
    /// e.g. "Networking"
    category: Option<String>,
    /// e.g. "exam"
    tag: Option<String>,
    /// e.g. "important" for the starred ones, or "all" with the disabled.
    #[serde(default)]
    show: Show,
    /// Just this one, with its `fields` and url, e.g. 12.
    question_id: Option<QuestionId>,
    /// e.g. 20
    #[serde(default = "default_limit")]
    #[schemars(range(min = 1, max = MAX_LIMIT))]
    limit: u64,
    /// e.g. 50
    offset: Option<u64>,
}

fn default_limit() -> u64 {
    DEFAULT_LIMIT
}

#[derive(Deserialize)]
struct InQuiz {
    set_id: PoolId,
}

/// Of a quiz with very many tags, the most used.
async fn tags_in(api: &Api, quiz: PoolId) -> Result<HashMap<QuestionId, Vec<String>>, Failure> {
    let (mut in_use, mut tags) = (fetch(api, pools::tags(quiz)).await?, HashMap::<_, Vec<_>>::new());
    in_use.sort_by_key(|used| std::cmp::Reverse(used.count));
    for used in in_use.into_iter().take(BRIEF_TAGS) {
        let search = QuestionSearch { tag: Some(used.tag.clone()), ..QuestionSearch::default() };
        for id in fetch(api, questions::ids(quiz, &search)).await? {
            tags.entry(id).or_default().push(used.tag.clone());
        }
    }
    Ok(tags)
}

fn in_brief(question: &Question, tags: &HashMap<QuestionId, Vec<String>>) -> Value {
    let mut brief = json!({
        "id": question.id,
        "type": (question.question_type != QuestionType::Mcq).then_some(question.question_type),
        "question": excerpt_to(&question.question, BRIEF_QUESTION_CHARS),
        "answer": excerpt_to(&question.answers.join(" | "), BRIEF_ANSWER_CHARS),
        "category": question.category,
        "tags": tags.get(&question.id),
        "disabled": question.disabled.then_some(true),
        "important": question.important.then_some(true),
    });
    if let Some(fields) = brief.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    brief
}

async fn flaws_in(api: &Api, quiz: PoolId) -> Result<Output, Failure> {
    let flaw = |flaw: &Flaw| json!({ "id": flaw.question_id, "question": flaw.excerpt, "other_id": flaw.other_id, "message": flaw.message });
    let of_kind = |finding: &Finding| {
        let listed = if finding.kind == FlawKind::NearDuplicate { LISTED_DUPLICATES } else { LISTED_FLAWS };
        json!({ "kind": finding.kind, "count": finding.count, "flaws": finding.flaws.iter().take(listed).map(flaw).collect::<Value>() })
    };
    Output::json(fetch(api, pools::review(quiz)).await?.findings.iter().map(of_kind).collect::<Value>().to_string())
}

/// A name is tried as it is, since most calls give one.
async fn read(api: &Api, quiz: &str, filter: &QuestionFilter) -> Result<String, Failure> {
    let name = quiz.parse::<Slug>().ok();
    if let Some(name) = &name {
        match send(api, study::list_questions(name, filter)).await {
            Err(failure) if failure.category == Category::Business => {}
            outcome => return outcome,
        }
    }
    let found = quizzes::find(api, quiz).await.map_err(|failure| match &name {
        Some(name) => failure.attempting(&study::list_questions(name, filter)),
        None => failure,
    })?;
    send(api, study::list_questions(&found.name, filter)).await
}

/// As many as a client will show, and at least one.
fn fitting<'a>(questions: &'a [&'a RawValue]) -> &'a [&'a RawValue] {
    let mut bytes = 0;
    let fit = questions.iter().take_while(|question| {
        bytes += question.get().len() + 1;
        bytes <= MAX_RESULT_BYTES
    });
    questions.get(..fit.count().max(1)).unwrap_or(questions)
}

impl Definition for GetQuestions {
    const NAME: &str = "get_questions";
    const TITLE: &str = "Read questions";
    const DESCRIPTION: &str = "Reads a page of one quiz's questions, with their ids, choices, answers and explanations, and \
        says when more remain. To find ids or get an overview, set brief: it is far smaller. It changes nothing; \
        manage_question edits, and practice quizzes the user.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(mut self, api: &Api) -> Result<Output, Failure> {
        let failure = match self.clone().act(api).await {
            Err(failure) if failure.category != Category::Transient => failure,
            outcome => return outcome,
        };
        let guess = Guess::complete(api, &mut self.quiz_name).await?;
        if guess.was_made() { Ok(guess.told_in(self.act(api).await?)) } else { Err(failure) }
    }
}

impl GetQuestions {
    async fn act(self, api: &Api) -> Result<Output, Failure> {
        let Self { quiz_name, brief, flaws, search, category, tag, show, question_id, limit, offset } = self;
        if !(1..=MAX_LIMIT).contains(&limit) {
            return Err(Failure::invalid(format!("The argument `limit` must be from 1 to {MAX_LIMIT}, not {limit}.")));
        }
        let pages = Pages::of(api).await?;
        if flaws {
            let quiz = quizzes::find(api, &quiz_name).await?;
            return Ok(flaws_in(api, quiz.id).await?.with_url(pages.quiz(quiz.id)));
        }
        if let Some(id) = question_id {
            let quiz = quizzes::find(api, &quiz_name).await?;
            let question = fetch(api, study::show_question(&quiz.name, id)).await?;
            return Ok(Output::json(json!([question]).to_string())?.with_url(pages.question(quiz.id, id)));
        }
        // One more than the page holds shows whether it is the last.
        let filter = QuestionFilter { category, search, tag, show, limit: Some(limit + 1), offset };
        let reply = read(api, &quiz_name, &filter).await?;
        let questions: Vec<&RawValue> = parse(&reply)?;
        let quiz = match questions.first() {
            Some(first) => parse::<InQuiz>(first.get())?.set_id,
            None => quizzes::find(api, &quiz_name).await?.id,
        };
        let page = questions.get(..limit as usize).unwrap_or(&questions);
        let page = if brief { page } else { fitting(page) };
        let output = if brief {
            let tags = tags_in(api, quiz).await?;
            let briefs = page.iter().map(|question| parse(question.get()).map(|question| in_brief(&question, &tags)));
            Output::json(briefs.collect::<Result<Value, Failure>>()?.to_string())?
        } else {
            Output::array(page)
        };
        let url = pages.quiz(quiz);
        if page.len() == questions.len() {
            // A program may read full pages for as long as they have a second block.
            return Ok(if brief { output.with_url(url) } else { output.with_url_in_structure(&url) });
        }
        let next = offset.unwrap_or(0).saturating_add(page.len() as u64);
        let note = format!("There are more questions. For the next page, call again with offset={next}.");
        Ok(output.with_note(note).with_url(url))
    }
}
