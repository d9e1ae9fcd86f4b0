use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use quizhall_core::text::counted;
use quizhall_server::MigratedQuiz;

use crate::backend::Backend;
use crate::output::{self, say};

#[derive(clap::Args)]
pub struct MigrateFrom {
    /// quiz-prep's SQLite file, which is left untouched
    file: PathBuf,
}

impl MigrateFrom {
    pub async fn run(self, backend: &mut Backend) -> Result<ExitCode> {
        let report = backend.server().await?.migrate_from(&self.file, backend.user.as_deref()).await;
        let report = report.with_context(|| format!("Nothing was copied from {}", self.file.display()))?;
        let code = output::problems("rejected", &report.rejected, &report.warnings);
        for MigratedQuiz { name, imported, skipped, scores } in &report.quizzes {
            let known =
                if *skipped > 0 { format!("; {} skipped", counted(*skipped, "duplicate")) } else { String::new() };
            say(format_args!(
                "Copied {} and {} into '{name}'{known}.",
                counted(*imported, "question"),
                counted(*scores, "score")
            ))?;
        }
        if report.quizzes.is_empty() {
            say("The file holds no quizzes.")?;
        }
        Ok(code)
    }
}
