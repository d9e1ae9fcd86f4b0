use std::process::ExitCode;

use anyhow::Result;
use quizhall_api::Api;
use quizhall_api::study::{self, Question, QuestionFilter, Quiz, Show};
use quizhall_core::id::QuestionId;
use quizhall_core::markup::ruby;
use quizhall_core::slug::Slug;
use quizhall_core::text::excerpt;

use super::{add, changes, export, load};
use crate::output::{Listing, say};

#[derive(clap::Subcommand)]
pub enum Questions {
    /// List the quizzes, or all the questions of one
    List {
        quiz: Option<Slug>,
        #[command(flatten)]
        listing: Listing,
    },
    /// Load a file of questions, into a quiz that is made if needed
    Load(load::Load),
    /// Undo the last load into a quiz, but for the questions that were changed since
    Undo { quiz: Slug },
    /// Add a question, by answering prompts
    Add { quiz: Slug },
    /// Move a question to the trash
    Delete { quiz: Slug, id: QuestionId },
    /// Write all of a quiz's questions, disabled ones too
    Export(export::Export),
}

impl Questions {
    pub async fn run(self, api: &Api) -> Result<ExitCode> {
        match self {
            Self::Export(export) => return export.run(api).await,
            Self::Load(load) => return load.run(api).await,
            Self::List { quiz: None, listing } => {
                let empty = "No quizzes yet. `quiz questions load FILE` makes one.";
                let cells = |quiz: Quiz| [quiz.name.to_string(), quiz.label, quiz.question_count.to_string()];
                listing.show(api, study::list_quizzes(), empty, ["Name", "Label", "Questions"], cells).await?;
            }
            Self::List { quiz: Some(quiz), listing } => {
                let call =
                    study::list_questions(&quiz, &QuestionFilter { show: Show::All, ..QuestionFilter::default() });
                let empty = format!("No questions in '{quiz}' yet. `quiz questions add {quiz}` adds one.");
                listing.show(api, call, &empty, ["ID", "Category", "Marks", "Question"], question_cells).await?;
            }
            Self::Undo { quiz } => changes::undo(api, &quiz).await?,
            Self::Add { quiz } => add::run(api, &quiz).await?,
            Self::Delete { quiz, id } => {
                api.call(study::delete_question(&quiz, id)).await?;
                say(format_args!("Moved question {id} to the trash. `quiz trash list` shows it."))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn question_cells(question: Question) -> [String; 4] {
    let marks = [(question.disabled, "disabled"), (question.important, "important")];
    let marks: Vec<&str> = marks.into_iter().filter_map(|(is_set, mark)| is_set.then_some(mark)).collect();
    let name = question.name.map(|name| format!("[{}] ", excerpt(&name))).unwrap_or_default();
    let text = name + &excerpt(&ruby::without_readings(&question.question));
    [question.id.to_string(), question.category.unwrap_or_default(), marks.join(", "), text]
}
