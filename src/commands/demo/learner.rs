//! A learner with an exam ahead, a question that they keep missing, and a note on it.

use anyhow::{Context, Result};
use quizhall_api::practice::{self, GivenAnswer, RunMode, RunOptions};
use quizhall_api::{Api, learning, progress};
use quizhall_core::day::Day;
use quizhall_core::schedule::Plan;

const QUIZ: &str = "the-solar-system";
const DAYS_TO_EXAM: i64 = 14;
const NOTE: &str = "Nearest is not hottest.";

pub async fn begin(api: &Api) -> Result<()> {
    let first = RunOptions { quiz: Some(QUIZ.parse()?), mode: RunMode::Ordered, count: Some(1), ..Default::default() };
    let miss = GivenAnswer { words: Some(vec!["Mercury".to_owned()]), ..Default::default() };
    let run = api.call(practice::start(&first)).await?;
    api.call(practice::answer(run.summary.id, 1, &miss)).await?;
    let again = api.call(practice::start(&RunOptions { mode: RunMode::Mistakes, ..first })).await?;
    api.call(practice::answer(again.summary.id, 1, &miss)).await?;

    let question = run.next.context("The demo's quiz has no question.")?.question_id;
    api.call(learning::set_note(question, NOTE.to_owned())).await?;
    let plan = Plan { exam_date: Some(Day::at(run.server_now, 0).plus(DAYS_TO_EXAM)), ..Plan::default() };
    api.call(progress::set_plan(run.summary.pool_id, &plan)).await?;
    Ok(())
}
