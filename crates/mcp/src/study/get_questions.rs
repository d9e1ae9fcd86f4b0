use quizhall_api::Api;
use quizhall_api::study::{self, QuestionFilter, Show};
use quizhall_core::slug::Slug;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{MAX_RESULT_BYTES, Output, parse, send};

pub const DEFAULT_LIMIT: u64 = 50;
const MAX_LIMIT: u64 = 200;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetQuestions {
    /// The quiz's name, e.g. "aws-sa".
    quiz_name: Slug,
    /// Only this category, spelled as its questions spell it, e.g. "Networking".
    category: Option<String>,
    /// The most questions to give, e.g. 20.
    #[serde(default = "default_limit")]
    #[schemars(range(min = 1, max = MAX_LIMIT))]
    limit: u64,
    /// Which questions, by the user's marks, e.g. "all" to include disabled ones.
    #[serde(default)]
    show: Show,
    /// How many questions to skip, e.g. 50 for the second page.
    offset: Option<u64>,
    /// Words that must all occur in a question, its choices or its explanation, e.g. "dns record".
    search: Option<String>,
}

fn default_limit() -> u64 {
    DEFAULT_LIMIT
}

impl Definition for GetQuestions {
    const NAME: &str = "get_questions";
    const TITLE: &str = "Read questions";
    const DESCRIPTION: &str = "Reads a page of one quiz's questions, optionally narrowed by category, marks or search words. \
        Gives each question's id, choices, answer and explanations, and says when more remain. Use it to review material \
        or find an id. It changes nothing; manage_question edits.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let Self { quiz_name, category, limit, show, offset, search } = self;
        if !(1..=MAX_LIMIT).contains(&limit) {
            return Err(Failure::invalid(format!("The argument `limit` must be from 1 to {MAX_LIMIT}, not {limit}.")));
        }
        // One more than the page holds shows whether it is the last.
        let filter = QuestionFilter { category, search, show, limit: Some(limit + 1), offset };
        let reply = send(api, study::list_questions(&quiz_name, &filter)).await?;
        let questions: Vec<&RawValue> = parse(&reply)?;

        let mut page: Vec<&str> = Vec::new();
        let mut bytes = 0;
        for (question, _) in questions.iter().zip(0..limit) {
            bytes += question.get().len() + 1;
            if bytes > MAX_RESULT_BYTES && !page.is_empty() {
                break;
            }
            page.push(question.get());
        }
        let output = Output::json(format!("[{}]", page.join(",")))?;
        if page.len() == questions.len() {
            return Ok(output);
        }
        let next = offset.unwrap_or(0).saturating_add(page.len() as u64);
        Ok(output.with_note(format!("There are more questions. For the next page, call again with offset={next}.")))
    }
}
