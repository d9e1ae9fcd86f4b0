use anyhow::Result;
use quizhall_api::Api;
use quizhall_api::study::{self, Score, ScoreFilter};
use quizhall_core::slug::Slug;

use crate::output::Listing;

#[derive(clap::Subcommand)]
pub enum Scores {
    /// List a quiz's scores, newest first
    List {
        quiz: Slug,
        /// How many to show, or 0 for all [default: QUIZ_SCORE_MAX, or 10]
        #[arg(short = 'n', long, value_name = "N")]
        limit: Option<u64>,
        #[command(flatten)]
        listing: Listing,
    },
}

impl Scores {
    pub async fn run(self, api: &Api) -> Result<()> {
        let Self::List { quiz, limit, listing } = self;
        let cells =
            |run: Score| [run.taken_at.to_string(), format!("{} / {}", run.score, run.total), format!("{} %", run.pct)];
        let empty = format!("No scores for '{quiz}' yet.");
        listing
            .show(
                api,
                study::list_scores(&quiz, &ScoreFilter { limit }),
                &empty,
                ["Taken (UTC)", "Score", "Share"],
                cells,
            )
            .await
    }
}
