//! Practice in the terminal. Every answer is a line, so that a pipe can give them as a person would.

mod ask;
mod show;

use anyhow::{Context, Result, bail};
use ask::Reply;
use quizhall_api::practice::{
    self, Answered, GivenAnswer, Mark, MarkChanges, RunItem, RunMode, RunOptions, RunSummary,
};
use quizhall_api::study::Quiz;
use quizhall_api::{Api, CallError, study};
use quizhall_core::id::RunId;
use quizhall_core::slug::Slug;

use crate::backend::variable;
use crate::input;
use crate::output::{note, say};

#[derive(clap::Args)]
pub struct Run {
    /// The quiz's name [default: you are asked]
    quiz: Option<Slug>,
    /// How many questions [default: all]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<usize>,
    /// Keep the questions and their choices in the quiz's order
    #[arg(long)]
    no_shuffle: bool,
    /// Only the questions that you last got wrong
    #[arg(short, long, conflicts_with = "due")]
    mistakes: bool,
    /// What the schedule asks for today
    #[arg(long)]
    due: bool,
    /// Only this category and those below it
    #[arg(long, value_name = "C")]
    category: Option<String>,
    /// Only the questions that you have starred
    #[arg(long)]
    starred: bool,
    /// Go on with a run that was left unfinished
    #[arg(long, value_name = "RUN", conflicts_with_all = ["quiz", "count", "no_shuffle", "mistakes", "due", "category", "starred"])]
    resume: Option<RunId>,
}

async fn choose_quiz(api: &Api) -> Result<Slug> {
    let mut quizzes = api.call(study::list_quizzes()).await?;
    let chosen = match quizzes.len() {
        0 => bail!("You have no quiz yet. `quiz questions load FILE` makes one."),
        1 => 0,
        _ if input::is_person() => {
            for (quiz, number) in quizzes.iter().zip(1..) {
                note(format_args!("{number:>3}. {} ({})", quiz.label, quiz.question_count));
            }
            loop {
                let typed = input::line("Quiz")?.context("No quiz was chosen.")?;
                let is_meant =
                    |(quiz, number): (&Quiz, u32)| typed == number.to_string() || typed == quiz.name.as_str();
                match quizzes.iter().zip(1..).position(is_meant) {
                    Some(position) => break position,
                    None => note(format_args!("Give a number from 1 to {}.", quizzes.len())),
                }
            }
        }
        _ => bail!("Name a quiz: {}.", quizzes.iter().map(|quiz| quiz.name.as_str()).collect::<Vec<_>>().join(", ")),
    };
    Ok(quizzes.swap_remove(chosen).name)
}

impl Run {
    async fn options(self, api: &Api) -> Result<RunOptions> {
        Ok(RunOptions {
            mode: match self {
                Self { mistakes: true, .. } => RunMode::Mistakes,
                Self { due: true, .. } => RunMode::Due,
                Self { no_shuffle: true, .. } => RunMode::Ordered,
                _ => RunMode::Random,
            },
            quiz: Some(match self.quiz {
                Some(quiz) => quiz,
                None => choose_quiz(api).await?,
            }),
            count: self.count,
            category: self.category,
            marked: self.starred.then_some(Mark::Important),
            shuffle_questions: self.no_shuffle.then_some(false),
            shuffle_choices: Some(!self.no_shuffle),
            utc_offset: i16::try_from(jiff::tz::TimeZone::system().to_offset(jiff::Timestamp::now()).seconds() / 60)
                .ok(),
            ..RunOptions::default()
        })
    }

    pub async fn run(self, api: &Api) -> Result<()> {
        let start = match self.resume {
            Some(run) => practice::show(run),
            None => practice::start(&self.options(api).await?),
        };
        let run = match api.call(start).await {
            Err(CallError::Refused { code, message, .. }) if code == "nothing_to_practise" => return Ok(say(message)?),
            started => started?,
        };
        show::opening(&run)?;
        let mut next = run.next;
        while let Some(item) = next {
            next = put(api, &run.summary, item).await?;
        }
        show::closing(&api.call(practice::finish(run.summary.id)).await?.summary)
    }
}

/// `de_CH.UTF-8` gives `de-CH`.
fn locale() -> String {
    let name = ["LC_ALL", "LC_NUMERIC", "LANG"].into_iter().find_map(variable).unwrap_or_else(|| "en".to_owned());
    name.split(['.', '@']).next().unwrap_or_default().replace('_', "-")
}

/// Sends what the learner says to one question until it is done with, and gives the next, if they go on.
async fn put(api: &Api, run: &RunSummary, mut item: RunItem) -> Result<Option<RunItem>> {
    show::question(run, &item)?;
    show::result(&item)?;
    loop {
        let reply = if item.result.is_some() { ask::rating()? } else { ask::answer(&item.shown)? };
        let given = match reply {
            Reply::Words(words) => GivenAnswer { words: Some(words), locale: Some(locale()), ..GivenAnswer::default() },
            Reply::Rating(rating) => GivenAnswer { rating: Some(rating), ..GivenAnswer::default() },
            Reply::Mark(changes) => {
                mark(api, run, &item, changes).await?;
                continue;
            }
            Reply::Stop => return Ok(None),
        };
        match api.call(practice::answer(run.id, item.position, &given)).await {
            // A pipe cannot think again, and its next line is meant for the next question.
            Err(CallError::Refused { code, message, .. }) if code == "invalid" && input::is_person() => note(message),
            answered => {
                let Answered { item: judged, next, .. } = answered?;
                if given.rating.is_none() {
                    show::result(&judged)?;
                }
                item = judged;
                if item.result.as_ref().is_none_or(|result| result.hundredths.is_some()) {
                    return Ok(next);
                }
            }
        }
    }
}

async fn mark(api: &Api, run: &RunSummary, item: &RunItem, changes: MarkChanges) -> Result<()> {
    let marks = api.call(practice::mark(run.pool_id, item.question_id, changes)).await?;
    Ok(say(match (changes.disabled.is_some(), marks.important) {
        (true, _) => "After this, it will not be shown again.",
        (false, true) => "Starred.",
        (false, false) => "No longer starred.",
    })?)
}
