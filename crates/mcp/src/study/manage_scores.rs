use quizhall_api::Api;
use quizhall_api::study::{self, NewScore, ScoreFilter};
use quizhall_core::slug::Slug;
use schemars::JsonSchema;
use serde::Deserialize;

use super::needed;
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, send};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Get,
    Record,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ManageScores {
    /// What to do, e.g. "record".
    action: Action,
    /// The quiz's name, e.g. "aws-sa".
    quiz_name: Slug,
    /// For record: how many answers were right, e.g. 8.
    #[schemars(range(min = 0))]
    score: Option<i64>,
    /// For record: how many questions were asked, e.g. 10.
    #[schemars(range(min = 1))]
    total: Option<i64>,
    /// For get: how many of the newest scores to give, e.g. 30. Without it, the server's default applies, usually 10.
    #[schemars(range(min = 1))]
    limit: Option<u64>,
}

impl Definition for ManageScores {
    const NAME: &str = "manage_scores";
    const TITLE: &str = "Read or record scores";
    const DESCRIPTION: &str = "Keeps the user's own score history for a quiz. Recording takes score and total and gives the \
        saved entry with its percentage; getting gives past entries, newest first. Use it after a finished run, or to \
        discuss progress. It does not grade answers or read questions.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        Output::json(match self.action {
            Action::Get => send(api, study::list_scores(&self.quiz_name, &ScoreFilter { limit: self.limit })).await?,
            Action::Record => {
                let score = NewScore {
                    score: needed(self.score, "score", "record")?,
                    total: needed(self.total, "total", "record")?,
                };
                send(api, study::record_score(&self.quiz_name, &score)).await?
            }
        })
    }
}
