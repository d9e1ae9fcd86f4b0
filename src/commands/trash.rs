use anyhow::Result;
use quizhall_api::Api;
use quizhall_api::trash::{self, Restored, TrashEntry, TrashKind};
use quizhall_core::id::TrashId;
use quizhall_core::text::counted;

use crate::input::Confirmation;
use crate::output::{Listing, day, say};

#[derive(clap::Subcommand)]
pub enum Trash {
    /// List what was deleted in the last 30 days
    List(Listing),
    /// Bring back what one deletion took
    Restore {
        /// As `quiz trash list` shows it
        id: TrashId,
    },
    /// Empty the trash for good
    Purge(Confirmation),
}

impl Trash {
    pub async fn run(self, api: &Api) -> Result<()> {
        match self {
            Self::List(listing) => {
                listing
                    .show(api, trash::list(), "The trash is empty.", ["ID", "Quiz", "Holds", "Kept until"], cells)
                    .await?;
            }
            Self::Restore { id } => {
                for line in outcome(api.call(trash::restore(id)).await?) {
                    say(line)?;
                }
            }
            Self::Purge(confirmation) => {
                confirmation.ask(
                    "This destroys everything that was deleted from your own quizzes, which `quiz trash list` shows. \
                     It cannot be undone.",
                )?;
                say(format_args!("Purged {}.", counted(api.call(trash::purge()).await?.purged, "deletion")))?
            }
        }
        Ok(())
    }
}

fn outcome(Restored { quiz, restored, duplicates, category, draft_of }: Restored) -> Vec<String> {
    let questions = counted(restored, "question");
    let mut lines = vec![match (&category, draft_of) {
        (Some(category), _) => format!("Restored the category '{}' to '{quiz}', with {questions}.", category.path),
        (_, Some(question)) => format!("Restored the draft of question {question} to '{quiz}'."),
        _ => format!("Restored {questions} to '{quiz}'."),
    }];
    if let Some(moved @ 1..) = category.map(|category| category.moved_since) {
        lines.push(format!("Left {} that someone has moved since.", counted(moved, "question")));
    }
    if duplicates > 0 {
        let left = counted(duplicates, "question");
        lines.push(format!("Left {left} in the trash, because the quiz now has the same text and choices."));
    }
    lines
}

fn cells(entry: TrashEntry) -> [String; 4] {
    let questions = counted(entry.question_count, "question");
    let holds = match entry.kind {
        TrashKind::Quiz => format!("the whole quiz, with {questions}"),
        TrashKind::Questions => format!("{questions}: {}", entry.label),
        TrashKind::Category => format!("the category '{}'", entry.label),
        TrashKind::Draft => format!("a draft: {}", entry.label),
    };
    let quiz = entry.owner_name.map_or(entry.quiz.to_string(), |owner| format!("{} ({owner})", entry.quiz));
    [entry.id.to_string(), quiz, holds, day(entry.expires_at)]
}
