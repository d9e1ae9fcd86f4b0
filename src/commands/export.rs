use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use quizhall_api::pools::{self, ExportOptions};
use quizhall_api::{Api, study};
use quizhall_core::id::PoolId;
use quizhall_core::slug::Slug;
use quizhall_core::text::counted;
use quizhall_formats::ExportFormat;

use crate::output::{self, say};

#[derive(clap::Args)]
#[command(after_help = "Exits with 3 if the format cannot hold some of the questions.")]
pub struct Export {
    quiz: Slug,
    /// The file to write; one too large to load back becomes FILE-1, FILE-2 and so on [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// yaml, gift, moodle-xml, qti, csv, xlsx, or apkg for Anki, with your reviews [default: by the ending of FILE, or yaml]
    #[arg(long)]
    format: Option<ExportFormat>,
}

/// A name without an ending gets YAML.
fn format_by_name(path: Option<&Path>) -> Result<ExportFormat> {
    let Some(ending) = path.and_then(Path::extension) else { return Ok(ExportFormat::Yaml) };
    let ending = ending.to_string_lossy().to_lowercase();
    let has_it =
        |format: &ExportFormat| format.extension() == ending || (*format, &*ending) == (ExportFormat::Yaml, "yml");
    let endings: Vec<&str> = ExportFormat::ALL.iter().map(|format| format.extension()).collect();
    ExportFormat::ALL.iter().copied().find(has_it).with_context(|| {
        format!(
            "Quizhall writes no .{ending} files. Choose a --format, or one of these endings: {}.",
            endings.join(", ")
        )
    })
}

/// `bank.yaml` gives `bank-2.yaml`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

async fn save(api: &Api, pool: PoolId, options: &ExportOptions, path: &Path, exported: u64) -> Result<()> {
    let file = api.bytes(pools::export(pool, options)).await?;
    std::fs::write(path, file).with_context(|| format!("Cannot write {}", path.display()))?;
    Ok(say(format_args!("Exported {} to {}.", counted(exported, "question"), path.display()))?)
}

impl Export {
    pub async fn run(self, api: &Api) -> Result<ExitCode> {
        let out = self.out.filter(|path| path.as_os_str() != "-");
        let format = self.format.map_or_else(|| format_by_name(out.as_deref()), Ok)?;
        let is_binary = matches!(format, ExportFormat::Qti | ExportFormat::Xlsx | ExportFormat::Apkg);
        ensure!(
            out.is_some() || !is_binary || !stdout().is_terminal(),
            "An export as {format} is not text. Name a file with -o."
        );
        let quiz = api.call(study::list_quizzes()).await?.into_iter().find(|quiz| quiz.name == self.quiz);
        let pool = quiz.with_context(|| format!("Quiz '{}' not found.", self.quiz))?.id;

        let options = ExportOptions { format: Some(format.to_string()), ..ExportOptions::default() };
        let report = api.call(pools::export_report(pool, &options)).await?;
        let code = output::problems("left out", &report.left_out, &report.warnings);
        match out {
            Some(path) if report.parts.len() > 1 => {
                let paths: Vec<PathBuf> = (1..=report.parts.len()).map(|number| numbered(&path, number)).collect();
                // The user named none of these, so none may be overwritten.
                if let Some(taken) = paths.iter().find(|path| path.exists()) {
                    bail!(
                        "Nothing was written, because {} exists. Remove it, or choose another name.",
                        taken.display()
                    );
                }
                for (part, path) in report.parts.iter().zip(&paths) {
                    let options = ExportOptions { from: Some(part.from), to: Some(part.to), ..options.clone() };
                    save(api, pool, &options, path, part.exported).await?;
                }
            }
            Some(path) => save(api, pool, &options, &path, report.exported).await?,
            None => output::raw(&api.bytes(pools::export(pool, &options)).await?)?,
        }
        Ok(code)
    }
}
