use quizhall_api::{Api, learning, study};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, fetch, parse, send};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListQuizzes {}

impl Definition for ListQuizzes {
    const NAME: &str = "list_quizzes";
    const TITLE: &str = "List quizzes";
    const DESCRIPTION: &str = "Shows which quizzes the user has. Takes no arguments and gives each quiz's name, label and \
        question count. Only practice takes one with shared_by. Call it first, since the other tools need a quiz's name. \
        It does not give questions; get_questions does.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let mut quizzes: Vec<Value> = parse(&send(api, study::list_quizzes()).await?)?;
        quizzes.extend(fetch(api, learning::shared_quizzes()).await?.into_iter().map(|quiz| {
            json!({ "name": quiz.name, "label": quiz.label, "question_count": quiz.question_count, "shared_by": quiz.owner_name })
        }));
        Output::json(json!(quizzes).to_string())
    }
}
