use quizhall_api::practice::{self, GivenAnswer, RunMode, RunOptions};
use quizhall_api::progress::{self, ProgressOf};
use quizhall_api::{Api, Texts};
use quizhall_core::id::RunId;
use quizhall_core::schedule::Rating;
use quizhall_core::slug::Slug;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{CARD_URI, needed, tutoring};
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, fetch};

const DEFAULT_COUNT: usize = 10;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Start,
    Answer,
    Progress,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Practice {
    /// What to do, e.g. "start".
    action: Action,
    /// For start and progress: the quiz's name, e.g. "aws-sa".
    quiz_name: Option<Slug>,
    /// For start: random (the default), ordered, due (today's scheduled work) or mistakes, e.g. "due".
    mode: Option<RunMode>,
    /// For start: how many questions, 10 by default, e.g. 20.
    #[schemars(range(min = 1))]
    count: Option<usize>,
    /// For start: only this category and those below it, e.g. "Networking".
    category: Option<String>,
    /// For start and progress: the minutes by which the learner's clock is ahead of UTC, if you know their time zone,
    /// e.g. -300. Start remembers it, and their day begins by it.
    #[schemars(range(min = -840, max = 840))]
    utc_offset: Option<i16>,
    /// For answer: the run_id that came with the question, e.g. 12.
    run_id: Option<RunId>,
    /// For answer: the position that came with the question, e.g. 1.
    position: Option<u64>,
    /// For answer: what the learner said, e.g. "B", "A, C" or "TCP", where A is the first of the choices. For cloze,
    /// match and order, a list: a value for each blank, a letter for each prompt, or the letters in order. [""] passes.
    answer: Option<Texts>,
    /// For answer, in a second call on an open question: how the learner rates their recall, e.g. "good".
    rating: Option<Rating>,
}

impl Definition for Practice {
    const NAME: &str = "practice";
    const TITLE: &str = "Tutor through a quiz";
    const DESCRIPTION: &str = "Tutors the user through a quiz. Start gives a question without its key; answer grades the \
        user's reply and gives the key, explanation and next question; progress gives weak topics and what is due. Use it \
        for studying. It records scores itself, and does not edit questions.";
    const EFFECT: Effect = Effect::Adds;
    const CARD: Option<&str> = Some(CARD_URI);

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        Output::of(&match self.action {
            Action::Start => {
                let options = RunOptions {
                    quiz: Some(needed(self.quiz_name, "quiz_name", "start")?),
                    mode: self.mode.unwrap_or_default(),
                    count: Some(self.count.unwrap_or(DEFAULT_COUNT)),
                    category: self.category,
                    utc_offset: self.utc_offset,
                    ..RunOptions::default()
                };
                let run = fetch(api, practice::start(&options)).await?;
                run.next.map(|item| tutoring::question(&run.summary, &item)).unwrap_or_default()
            }
            Action::Answer => {
                let (run, position) =
                    (needed(self.run_id, "run_id", "answer")?, needed(self.position, "position", "answer")?);
                let words = Some(self.answer.map(|Texts(words)| words).unwrap_or_default());
                let given = GivenAnswer { words, rating: self.rating, ..GivenAnswer::default() };
                tutoring::result(&fetch(api, practice::answer(run, position, &given)).await?)
            }
            Action::Progress => {
                let of = ProgressOf {
                    quiz: Some(needed(self.quiz_name, "quiz_name", "progress")?),
                    utc_offset: self.utc_offset,
                    ..ProgressOf::default()
                };
                tutoring::progress(&fetch(api, progress::show(&of)).await?)
            }
        })
    }
}
