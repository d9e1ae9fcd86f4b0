use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quizhall_api::Api;
use quizhall_api::imports::{self, ImportProgress, ImportReport, LoadOptions, Problem};
use quizhall_core::slug::Slug;
use quizhall_core::text::counted;
use quizhall_formats::{Format, MAX_FILE_BYTES, Unreadable};

use crate::output::{self, note, say};

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 if nothing was rejected, 3 if some questions were, and 1 if nothing was imported."
)]
pub struct Load {
    file: PathBuf,
    /// The quiz to load into [default: from the file's title or name]
    #[arg(short, long)]
    name: Option<Slug>,
    /// The label of a new quiz [default: from the file's title or name]
    #[arg(short, long)]
    label: Option<String>,
    /// Make the quiz hold this file's questions and no others; those that stay keep their marks and history
    #[arg(long)]
    replace: bool,
    /// Write nothing if any question is rejected
    #[arg(long)]
    strict: bool,
    /// Say what would happen, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// The file's format [default: recognised from its content]
    ///
    /// One of yaml, gift, aiken, moodle-xml, qti, csv, xlsx, markdown, opentdb and anki.
    #[arg(long, value_parser = Format::named)]
    format: Option<Format>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let mut content = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut content));
    read.with_context(|| format!("Cannot read {}", path.display()))?;
    ensure!(content.len() <= MAX_FILE_BYTES, Unreadable::too_large());
    Ok(content)
}

/// Draws on standard error, and only if that is a terminal.
async fn show_progress(api: &Api, bar: ProgressBar) -> ! {
    loop {
        tokio::time::sleep(Duration::from_millis(150)).await;
        if bar.is_hidden() {
            continue;
        }
        if let Some(ImportProgress { written, total }) =
            api.call(imports::progress()).await.ok().and_then(|mut all| all.pop())
        {
            bar.set_style(ProgressStyle::default_bar());
            bar.set_length(total);
            bar.set_position(written);
        }
        bar.tick();
    }
}

impl Load {
    pub async fn run(self, api: &Api) -> Result<ExitCode> {
        let Self { file, name, label, replace, strict, dry_run, format, json } = self;
        let options =
            LoadOptions { name, label, format: format.map(|format| format.to_string()), replace, strict, dry_run };
        let call = imports::load(&options, &file.file_name().unwrap_or_default().to_string_lossy(), &read_file(&file)?);
        let bar = ProgressBar::new_spinner().with_message("Reading the file").with_finish(ProgressFinish::AndClear);
        let report = tokio::select! {
            report = api.call(call) => report?,
            never = show_progress(api, bar) => never,
        };
        let code = if json {
            output::json(&serde_json::to_string(&report)?)?;
            output::partial_if(!report.rejected.is_empty())
        } else {
            name_duplicates(&report);
            output::problems("rejected", &report.rejected, &report.warnings)
        };
        match report.refused {
            Some(cause) => bail!(cause),
            None if json => {}
            None => say(summary(&report, dry_run))?,
        }
        Ok(code)
    }
}

fn name_duplicates(report: &ImportReport) {
    for Problem { at, reason } in &report.duplicates {
        note(format_args!("skipped: {at}: {reason}"));
    }
    if let unnamed @ 1.. = report.skipped.saturating_sub(report.duplicates.len() as u64) {
        note(format_args!("skipped: {unnamed} more"));
    }
}

fn summary(report: &ImportReport, dry_run: bool) -> String {
    let verb = if dry_run { "Would import" } else { "Imported" };
    let mut parts = vec![format!("{verb} {} into '{}'", counted(report.imported, "question"), report.name)];
    if report.skipped > 0 {
        parts.push(format!("{} skipped", counted(report.skipped, "duplicate")));
    }
    if !report.rejected.is_empty() {
        parts.push(format!("{} rejected", report.rejected.len()));
    }
    if let Some(removed @ 1..) = report.removed {
        parts.push(format!("{removed} {} to the trash", if dry_run { "would move" } else { "moved" }));
    }
    parts.join("; ") + "."
}
