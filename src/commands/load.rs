use std::fs::{File, Metadata};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quizhall_api::imports::{
    self, AMBIGUOUS_KEYS, Changes, ENCODING_FIELD, ImportProgress, ImportReport, Keys, LegacyEncoding, LoadOptions,
    PackageContents, Problem,
};
use quizhall_api::{Api, Call, CallError};
use quizhall_core::slug::Slug;
use quizhall_core::text::counted;
use quizhall_formats::{Encoding, Format, MAX_FILE_BYTES, Unreadable, is_package};

use super::changes;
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
    /// Update the quiz from this file, keeping your progress and edits; questions that it lacks go to the trash
    #[arg(long)]
    replace: bool,
    /// Let the file win where you have changed a question
    #[arg(long)]
    overwrite: bool,
    /// Write nothing if any question is rejected
    #[arg(long)]
    strict: bool,
    /// Say what would happen, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// The file's format [default: recognised from its content]
    ///
    /// One of yaml, gift, aiken, moodle-xml, qti, csv, xlsx, markdown, opentdb, anki, apkg, blackboard, brightspace, quizlet,
    /// docx and mbz.
    #[arg(long, value_parser = Format::named)]
    format: Option<Format>,
    /// What a key that is a number stands for [default: worked out from all the file's keys]
    ///
    /// With from-0, 0 is the first choice. With from-1, 1 is. With text, the key is the choice's own text.
    #[arg(long, value_name = "from-0|from-1|text")]
    keys: Option<Keys>,
    /// The encoding of a text file that is not in UTF-8, as gbk or macintosh [default: guessed]
    #[arg(long, value_parser = Encoding::named)]
    encoding: Option<Encoding>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

fn call_for(options: &LoadOptions, path: &Path) -> Result<Call<ImportReport>> {
    let (name, cannot) =
        (path.file_name().unwrap_or_default().to_string_lossy(), || format!("Cannot read {}", path.display()));
    let (mut file, mut content) = (File::open(path).with_context(cannot)?, Vec::new());
    // A pipe has no size, and cannot be read twice.
    if let size @ 1.. = file.metadata().ok().filter(Metadata::is_file).map_or(0, |file| file.len()) {
        if is_package(&file) {
            return Ok(imports::load_attached(options, &name, file, size));
        }
        file.rewind().with_context(cannot)?;
    }
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut content).with_context(cannot)?;
    ensure!(content.len() <= MAX_FILE_BYTES, Unreadable::package_too_large());
    Ok(imports::load(options, &name, &content))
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
        let Self { file, name, label, replace, overwrite, strict, dry_run, format, keys, encoding, json } = self;
        let (format, encoding) =
            (format.map(|format| format.to_string()), encoding.map(|encoding| encoding.to_string()));
        let options = LoadOptions { name, label, format, keys, encoding, replace, overwrite, strict, dry_run };
        let call = call_for(&options, &file)?;
        let bar = ProgressBar::new_spinner().with_message("Reading the file").with_finish(ProgressFinish::AndClear);
        let report = tokio::select! {
            report = api.call(call) => report.map_err(with_remedy)?,
            never = show_progress(api, bar) => never,
        };
        let code = if json {
            output::json(&serde_json::to_string(&report)?)?;
            output::partial_if(!report.rejected.is_empty())
        } else {
            say_how_it_was_read(&report, &options);
            name_duplicates(&report);
            output::problems("rejected", &report.rejected, &report.warnings)
        };
        match report.refused {
            Some(cause) => bail!(cause),
            None if json => {}
            None => {
                if let Some(PackageContents { cards, reviews, .. }) = report.package {
                    say(format_args!("The package has {}, {}.", counted(cards, "card"), counted(reviews, "review")))?;
                }
                changes::show(&report, dry_run)?;
                say(summary(&report, dry_run))?;
                changes::advise(&report);
            }
        }
        Ok(code)
    }
}

fn with_remedy(error: CallError) -> anyhow::Error {
    match &error {
        CallError::Refused { code, .. } if code == AMBIGUOUS_KEYS => anyhow!(
            "{error} Add --keys from-0 if 0 is the first choice, --keys from-1 if 1 is, or --keys text if a key is its \
             choice's text."
        ),
        CallError::Refused { details, .. } if details.iter().any(|detail| detail.field == ENCODING_FIELD) => {
            anyhow!("{error} You can name its encoding with --encoding.")
        }
        _ => error.into(),
    }
}

/// Only what was worked out, and may be wrong.
fn say_how_it_was_read(report: &ImportReport, said: &LoadOptions) {
    if let (Some(LegacyEncoding { name, sample }), None) = (&report.encoding, &said.encoding) {
        let words = sample.join(", ");
        note(format_args!(
            "note: The file's encoding was guessed to be {name}, which gives: {words}. If those letters are wrong, name \
             the right one with --encoding."
        ));
    }
    let first = match report.keys.filter(|_| said.keys.is_none()) {
        Some(Keys::FromZero) => 0,
        Some(Keys::FromOne) => 1,
        Some(Keys::Text) | None => return,
    };
    note(format_args!("note: Among the keys, {first} was read as the first choice. If that is wrong, use --keys."));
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
    if let Some(Changes { added, updated, unchanged, restored, .. }) = report.changes {
        let counts =
            [(added, "new"), (updated, "updated"), (unchanged, "unchanged"), (restored, "back from the trash")];
        parts.extend(counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, what)| format!("{count} {what}")));
    }
    if let Some(PackageContents { new_reviews: new @ 1.., .. }) = report.package {
        parts.push(format!("{} {}", counted(new, "review"), if dry_run { "to add" } else { "added" }));
    }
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
