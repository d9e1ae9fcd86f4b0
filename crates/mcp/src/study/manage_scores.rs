use quizhall_api::Api;
use quizhall_api::study::{self, NewScore, ScoreFilter};
use schemars::JsonSchema;
use serde::Deserialize;

use super::needed;
use super::quizzes::{self, Guess};
use crate::catalogue::{Definition, Effect};
use crate::failure::{Failure, both};
use crate::output::{Output, fetch, send};
use crate::pages::{Pages, result_at};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Get,
    Record,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ManageScores {
    /// e.g. "get"
    action: Action,
    /// Its name or label, e.g. "aws-sa".
    quiz_name: String,
    /// For record: right answers, e.g. 8.
    score: Option<i64>,
    /// For record: questions asked, e.g. 10.
    total: Option<i64>,
    /// For get, e.g. 30. Usually 10.
    #[schemars(range(min = 1))]
    limit: Option<u64>,
}

impl Definition for ManageScores {
    const NAME: &str = "manage_scores";
    const TITLE: &str = "Read or record scores";
    const DESCRIPTION: &str = "Keeps the user's score history for a quiz. Get gives past scores, newest first. Record adds \
        one that was earned elsewhere, such as on paper; a run of practice records its own. It does not grade answers or \
        read questions.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(mut self, api: &Api) -> Result<Output, Failure> {
        let may_guess = matches!(self.action, Action::Get);
        let guess = if may_guess { Guess::complete(api, &mut self.quiz_name).await? } else { Guess::default() };
        Ok(guess.told_in(self.act(api).await?))
    }
}

impl ManageScores {
    async fn act(self, api: &Api) -> Result<Output, Failure> {
        let (pages, quiz) = (Pages::of(api).await?, quizzes::find(api, &self.quiz_name).await?);
        let url = pages.progress(quiz.id);
        match self.action {
            Action::Get => {
                let scores = send(api, study::list_scores(&quiz.name, &ScoreFilter { limit: self.limit })).await?;
                Ok(Output::json(scores)?.with_url(url))
            }
            Action::Record => {
                let (score, total) =
                    both(needed(self.score, "score", "record"), needed(self.total, "total", "record"))?;
                result_at(fetch(api, study::record_score(&quiz.name, &NewScore { score, total })).await?, url)
            }
        }
    }
}
