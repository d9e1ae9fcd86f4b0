use std::collections::BTreeMap;

use quizhall_api::learning::{self, MissedIn, MistakesIn};
use quizhall_api::practice::{self, Answered, FeedbackTime, GivenAnswer, Mark, RunMode, RunOptions};
use quizhall_api::progress::{self, ProgressOf};
use quizhall_api::{Api, Call, Text, Texts, questions};
use quizhall_core::id::{PoolId, QuestionId, RunId};
use quizhall_core::schedule::Rating;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::quizzes::{self, Guess};
use super::{CARD_URI, needed, plan, tutoring};
use crate::catalogue::{Definition, Effect};
use crate::failure::{Failure, both};
use crate::output::{Output, fetch};
use crate::pages::{Pages, shown_at};

const DEFAULT_COUNT: usize = 10;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Start,
    Answer,
    Hint,
    Resume,
    Finish,
    Progress,
    Plan,
    Mistakes,
    Missed,
    Undo,
    Right,
    Note,
    Regrade,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Practice {
    /// e.g. "start". resume and finish take the latest unfinished run by default. mistakes lists past wrong answers of a quiz or
    /// run; missed, those wrong twice or more. undo takes an answer back; right counts it as right. note adds to a private note.
    /// regrade applies a corrected key to past answers.
    action: Action,
    /// Its name or label, e.g. "aws-sa".
    quiz_name: Option<String>,
    /// For start, e.g. "due" for today's work, or "mistakes" to redo those still wrong.
    mode: Option<RunMode>,
    /// For start (10 by default) and mistakes, e.g. 20.
    #[schemars(range(min = 1))]
    count: Option<usize>,
    /// For start: this category and those below it, e.g. "Networking".
    category: Option<String>,
    /// For start: only what missed lists, e.g. true.
    #[serde(default)]
    often_missed: bool,
    /// For start: only starred ones, e.g. true.
    #[serde(default)]
    important: bool,
    /// For start: a timed mock exam, graded at finish, e.g. 30.
    minutes: Option<u16>,
    /// For start: shares by category, e.g. {"DNS":30,"IP":70}.
    weights: Option<BTreeMap<String, u16>>,
    /// For plan, e.g. "2027-06-01". "" clears it.
    exam_date: Option<String>,
    /// For plan, e.g. {"target_pct":90,"minutes_per_day":20,"new_per_day":10,"rest_days":["sunday"]}. null resets one.
    plan: Option<Map<String, Value>>,
    /// The learner's minutes ahead of UTC, if known, e.g. -300.
    utc_offset: Option<i16>,
    /// As the question gave it, e.g. 12.
    run_id: Option<RunId>,
    /// Likewise, e.g. 1. undo and right default to the latest answer.
    position: Option<u64>,
    /// What the learner said, e.g. "B", "A, C" or "TCP"; A is the first choice. A list for cloze, match, order and parts. [""] skips.
    answer: Option<Texts>,
    /// In a second answer to an open question: their own rating, e.g. "good".
    rating: Option<Rating>,
    /// For note and regrade, e.g. 12.
    question_id: Option<QuestionId>,
    /// e.g. "22 is the lowest."
    note: Option<Text>,
}

async fn result(api: &Api, call: Call<Answered>) -> Result<Value, Failure> {
    let answered = fetch(api, call).await?;
    let mut reply = tutoring::result(&answered);
    if answered.run.finished_at.is_some() {
        tutoring::add_categories(&mut reply, &fetch(api, practice::show(answered.run.id)).await?);
    }
    Ok(reply)
}

impl Practice {
    async fn quiz(&self, api: &Api, action: &str) -> Result<PoolId, Failure> {
        Ok(quizzes::find_to_practise(api, needed(self.quiz_name.as_ref(), "quiz_name", action)?).await?.id)
    }

    fn progress_of(&self, quiz: PoolId) -> ProgressOf {
        ProgressOf { pool_id: Some(quiz), quiz: None, utc_offset: self.utc_offset }
    }

    fn place(&self, action: &str) -> Result<(RunId, u64), Failure> {
        both(needed(self.run_id, "run_id", action), needed(self.position, "position", action))
    }

    /// The run and the position that were given, or else that of the run's latest answer.
    async fn answered(&self, api: &Api, action: &str) -> Result<(RunId, u64), Failure> {
        let run = needed(self.run_id, "run_id", action)?;
        let position = match self.position {
            None => fetch(api, practice::show(run)).await?.summary.last_answered,
            given => given,
        };
        Ok((run, needed(position, "position", action)?))
    }

    /// The run that was given, or else the latest unfinished one, of the quiz or of any.
    async fn unfinished(&self, api: &Api, action: &str) -> Result<RunId, Failure> {
        let quizzes = match (self.run_id, &self.quiz_name) {
            (Some(run), _) => return Ok(run),
            (None, Some(_)) => vec![self.quiz(api, action).await?],
            (None, None) => fetch(api, progress::agenda()).await?.iter().map(|agenda| agenda.pool_id).collect(),
        };
        let mut latest = None;
        for quiz in quizzes {
            let runs = fetch(api, practice::list(quiz)).await?;
            latest = latest.max(runs.iter().find(|run| run.finished_at.is_none()).map(|run| run.id));
        }
        latest
            .ok_or_else(|| Failure::not_found("There is no unfinished run. The action 'start' begins one.".to_owned()))
    }

    fn run_options(self, quiz: PoolId) -> RunOptions {
        RunOptions {
            pool_id: Some(quiz),
            mode: self.mode.unwrap_or_default(),
            count: Some(self.count.unwrap_or(DEFAULT_COUNT)),
            category: self.category,
            marked: self.important.then_some(Mark::Important),
            often_missed: self.often_missed,
            weights: self.weights,
            feedback: if self.minutes.is_some() { FeedbackTime::End } else { FeedbackTime::Each },
            time_limit_s: self.minutes.map(|minutes| u32::from(minutes) * 60),
            utc_offset: self.utc_offset,
            ..RunOptions::default()
        }
    }
}

impl Definition for Practice {
    const NAME: &str = "practice";
    const TITLE: &str = "Tutor through a quiz";
    const DESCRIPTION: &str = "Tutors the user. Start gives a question without its key; answer grades their reply and gives \
        the next. Progress gives weak topics, what is due and exam readiness; plan sets the exam date and daily limits, and \
        gives the same. It records scores itself.";
    const EFFECT: Effect = Effect::Adds;
    const CLEARABLE: &[&str] = &["exam_date"];
    const CARD: Option<&str> = Some(CARD_URI);

    async fn run(mut self, api: &Api) -> Result<Output, Failure> {
        let guess = match &mut self.quiz_name {
            Some(name) if !matches!(self.action, Action::Finish) => Guess::complete(api, name).await?,
            _ => Guess::default(),
        };
        Ok(guess.told_in(self.act(api).await?))
    }
}

impl Practice {
    async fn act(self, api: &Api) -> Result<Output, Failure> {
        let pages = Pages::of(api).await?;
        let (reply, url) = match self.action {
            Action::Start => {
                let quiz = self.quiz(api, "start").await?;
                let run = fetch(api, practice::start(&self.run_options(quiz))).await?;
                (tutoring::standing(&run), pages.run(run.summary.id))
            }
            Action::Resume => {
                let id = self.unfinished(api, "resume").await?;
                let run = fetch(api, practice::show(id)).await?;
                let mut reply = tutoring::standing(&run);
                reply["quiz"] = json!(run.pool_name);
                reply["answered"] = json!(run.summary.answered);
                (reply, pages.run(id))
            }
            Action::Finish => {
                let id = self.unfinished(api, "finish").await?;
                (tutoring::standing(&fetch(api, practice::finish(id)).await?), pages.run(id))
            }
            Action::Answer => {
                let (run, position) = self.place("answer")?;
                let words = Some(self.answer.map(|Texts(words)| words).unwrap_or_default());
                let given = GivenAnswer { words, rating: self.rating, ..GivenAnswer::default() };
                (result(api, practice::answer(run, position, &given)).await?, pages.run(run))
            }
            Action::Hint => {
                let (run, position) = self.place("hint")?;
                let item = fetch(api, practice::item(run, position)).await?;
                let item = fetch(api, practice::take_hint(run, &item)).await?;
                (tutoring::question(&fetch(api, practice::show(run)).await?.summary, &item), pages.run(run))
            }
            Action::Undo => {
                let (run, position) = self.answered(api, "undo").await?;
                let Answered { item, run, .. } = fetch(api, practice::undo(run, position)).await?;
                (tutoring::question(&run, &item), pages.run(run.id))
            }
            Action::Right => {
                let (run, position) = self.answered(api, "right").await?;
                (result(api, practice::overrule(run, position)).await?, pages.run(run))
            }
            Action::Note => {
                let (id, Text(line)) =
                    both(needed(self.question_id, "question_id", "note"), needed(self.note, "note", "note"))?;
                let url = pages.question(fetch(api, questions::show(id)).await?.pool_id, id);
                (json!({ "learner_note": fetch(api, learning::add_to_note(id, line)).await?.text }), url)
            }
            Action::Mistakes => {
                let pool_id = if self.run_id.is_some() { None } else { Some(self.quiz(api, "mistakes").await?) };
                let of = MistakesIn { pool_id, quiz: None, run_id: self.run_id, limit: self.count };
                let mistakes = fetch(api, learning::mistakes(&of)).await?;
                let url = self.run_id.map_or(pages.history(mistakes.pool_id), |run| pages.run(run));
                (tutoring::mistakes(&mistakes), url)
            }
            Action::Missed => {
                let quiz = self.quiz(api, "missed").await?;
                let missed = fetch(api, learning::often_missed(&MissedIn { pool_id: Some(quiz), quiz: None })).await?;
                (tutoring::often_missed(&missed), pages.progress(quiz))
            }
            Action::Regrade => {
                let id = needed(self.question_id, "question_id", "regrade")?;
                let url = pages.history(fetch(api, questions::show(id)).await?.pool_id);
                let regraded = fetch(api, learning::regrade(id)).await?;
                let mut reply = json!({ "regraded": regraded.changed, "now_right": regraded.now_right, "now_wrong": regraded.now_wrong });
                if let Some(run) = self.run_id {
                    let run = fetch(api, practice::show(run)).await?;
                    tutoring::add_next(&mut reply, &run.summary, run.next.as_ref());
                }
                (reply, url)
            }
            Action::Progress => {
                let quiz = self.quiz(api, "progress").await?;
                (tutoring::progress(&fetch(api, progress::show(&self.progress_of(quiz))).await?), pages.progress(quiz))
            }
            Action::Plan => {
                let quiz = self.quiz(api, "plan").await?;
                let (of, mut changes) = (self.progress_of(quiz), self.plan.unwrap_or_default());
                changes.extend(self.exam_date.map(|date| ("exam_date".to_owned(), date.into())));
                (plan::change(api, &of, changes).await?, pages.progress(quiz))
            }
        };
        shown_at(reply, url)
    }
}
