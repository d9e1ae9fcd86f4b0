//! The commands that copy a whole database: `backup`, `restore` and `copy-to`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use quizhall_mcp::stop_signal;
use quizhall_server::db::{Backup, Db, Location};

use crate::backend::{claim, location, open};
use crate::input::Confirmation;
use crate::output::say;

/// Opening a missing file would make an empty database, and a copy of that would pass for a success.
fn existing(purpose: &str) -> Result<Location> {
    let location = location()?;
    if let Location::File(path) = &location {
        ensure!(path.exists(), "There is no database at {location} to {purpose}.");
    }
    Ok(location)
}

/// Drops `work` at Ctrl+C or SIGTERM, so that it removes its unfinished file before the process ends.
async fn unless_stopped<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let stop = stop_signal()?;
    tokio::select! {
        outcome = work => outcome,
        () = stop => bail!("It was stopped."),
    }
}

async fn closing<T>(db: &Db, work: impl Future<Output = Result<T, impl std::fmt::Display>>) -> Result<T> {
    let outcome = work.await.map_err(|error| anyhow!("{error}"));
    db.close().await;
    outcome
}

pub async fn back_up(file: &Path) -> Result<()> {
    let db = open(&existing("back up")?).await?;
    // After a stop it is not closed, which would wait for the copy to end.
    let copying = async { db.back_up(file).await.map_err(|error| anyhow!("{error}")) };
    unless_stopped(copying).await.context("No backup was made")?;
    db.close().await;
    Ok(say(format_args!("Wrote {0}. `quiz restore {0}` brings it back.", file.display()))?)
}

pub async fn copy_to(url: &str) -> Result<()> {
    let target = Location::parse(url).ok().filter(|target| matches!(target, Location::Postgres(_)));
    let target = target.context("Give a postgres:// URL. For a copy in a file, use `quiz backup`.")?;
    let source = existing("copy")?;
    let _claim = claim(&source, "Stop it first, or what it writes from now on would stay behind.").await?;
    let (source, target) = (open(&source).await?, open(&target).await?);
    let rows = closing(&target, closing(&source, source.copy_to(&target))).await.context("Nothing was copied")?;
    Ok(say(format_args!("Copied {rows} rows. Set QUIZ_DB to that URL, and start the server."))?)
}

#[derive(clap::Args)]
pub struct Restore {
    /// What `quiz backup` wrote. It is left untouched.
    file: PathBuf,
    #[command(flatten)]
    confirmation: Confirmation,
}

impl Restore {
    pub async fn run(self) -> Result<()> {
        let (location, file) = (location()?, self.file.display());
        let _claim = claim(&location, "Stop it before you restore a backup.").await?;
        if matches!(&location, Location::File(path) if path.exists()) {
            self.confirmation.ask(format_args!(
                "{file} will replace {location}, so everything goes back to when the backup was made. The present \
                 database is kept beside it."
            ))?;
        }
        let restoring = async {
            let backup = Backup::read(&self.file, &location).await.map_err(|error| anyhow!("{error}"))?;
            if let Location::File(path) = &location {
                return backup.replace(path).map_err(|error| anyhow!("{error}"));
            }
            let target = open(&location).await?;
            closing(&target, backup.load_into(&target)).await.map(|()| None)
        };
        let kept = unless_stopped(restoring).await.with_context(|| format!("Nothing was restored from {file}"))?;
        say(format_args!("Restored {file} to {location}."))?;
        if let Some(kept) = kept {
            say(format_args!("The database that was there is kept as {}.", kept.display()))?;
        }
        Ok(())
    }
}
