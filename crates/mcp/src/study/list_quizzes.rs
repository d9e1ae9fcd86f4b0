use quizhall_api::{Api, study};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, send};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListQuizzes {}

impl Definition for ListQuizzes {
    const NAME: &str = "list_quizzes";
    const TITLE: &str = "List quizzes";
    const DESCRIPTION: &str = "Shows which quizzes the user has. Takes no arguments and gives each quiz's name, label and \
        question count, or an empty list if there are none. Call it first, since the other tools need a quiz's name. \
        It does not give questions; get_questions does.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        Output::json(send(api, study::list_quizzes()).await?)
    }
}
