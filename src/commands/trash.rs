use anyhow::Result;
use quizhall_api::Api;
use quizhall_api::trash::{self, Restored, TrashEntry, TrashKind};
use quizhall_core::id::TrashId;
use quizhall_core::text::counted;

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
    Purge,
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
                let Restored { quiz, restored, duplicates } = api.call(trash::restore(id)).await?;
                say(format_args!("Restored {} to '{quiz}'.", counted(restored, "question")))?;
                if duplicates > 0 {
                    say(format_args!(
                        "Left {} in the trash, which the quiz has again.",
                        counted(duplicates, "question")
                    ))?;
                }
            }
            Self::Purge => {
                say(format_args!("Purged {}.", counted(api.call(trash::purge()).await?.purged, "deletion")))?
            }
        }
        Ok(())
    }
}

fn cells(entry: TrashEntry) -> [String; 4] {
    let questions = counted(entry.question_count, "question");
    let holds = match entry.kind {
        TrashKind::Quiz => format!("the whole quiz, with {questions}"),
        TrashKind::Questions => format!("{questions}: {}", entry.label),
    };
    [entry.id.to_string(), entry.quiz.to_string(), holds, day(entry.expires_at)]
}
