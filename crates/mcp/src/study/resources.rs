use futures_util::FutureExt;
use quizhall_api::study::{self, QuestionFilter, ScoreFilter};
use quizhall_core::Invalid;
use quizhall_core::slug::Slug;

use super::get_questions::DEFAULT_LIMIT;
use crate::catalogue::Resource;
use crate::failure::Failure;
use crate::output::send;

pub fn all() -> Vec<Resource> {
    vec![
        Resource {
            uri: "quiz://catalog",
            name: "catalog",
            description: "The user's quizzes, each with its name, label and question count.",
            read: |api, _| send(api, study::list_quizzes()).boxed(),
        },
        Resource {
            uri: "quiz://{name}/questions",
            name: "questions",
            description: "The first 50 enabled questions of a quiz. The tool get_questions reads the rest.",
            read: |api, name| {
                let filter = QuestionFilter { limit: Some(DEFAULT_LIMIT), ..QuestionFilter::default() };
                async move { send(api, study::list_questions(&slug(name)?, &filter)).await }.boxed()
            },
        },
        Resource {
            uri: "quiz://{name}/scores",
            name: "scores",
            description: "The user's latest scores on a quiz, newest first.",
            read: |api, name| {
                async { send(api, study::list_scores(&slug(name)?, &ScoreFilter::default())).await }.boxed()
            },
        },
    ]
}

fn slug(name: &str) -> Result<Slug, Failure> {
    name.parse().map_err(|invalid: Invalid| Failure::not_found(invalid.message))
}
