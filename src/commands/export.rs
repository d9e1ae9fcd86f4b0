use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use quizhall_api::pools::{self, ExportOptions};
use quizhall_api::{Api, study};
use quizhall_core::slug::Slug;
use quizhall_core::text::counted;
use quizhall_formats::ExportFormat;

use crate::output::{self, say};

#[derive(clap::Args)]
#[command(after_help = "Exits with 3 if the format cannot hold some of the questions.")]
pub struct Export {
    quiz: Slug,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// yaml, gift, moodle-xml, qti, csv or xlsx [default: by the ending of FILE, or yaml]
    #[arg(long)]
    format: Option<ExportFormat>,
}

fn format_by_name(path: &Path) -> Option<ExportFormat> {
    ExportFormat::ALL
        .iter()
        .copied()
        .find(|format| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format.extension())))
}

impl Export {
    pub async fn run(self, api: &Api) -> Result<ExitCode> {
        let out = self.out.filter(|path| path.as_os_str() != "-");
        let format = self.format.or_else(|| format_by_name(out.as_deref()?)).unwrap_or(ExportFormat::Yaml);
        let ending = out.as_deref().and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            self.format.is_some() || !["json", "md", "xls", "tsv"].contains(&ending.as_str()),
            "Quizhall writes no .{ending} files. Choose a --format, or another ending."
        );
        let is_binary = matches!(format, ExportFormat::Qti | ExportFormat::Xlsx);
        ensure!(
            out.is_some() || !is_binary || !stdout().is_terminal(),
            "A {format} export is not text. Name a file with -o."
        );
        let quiz = api.call(study::list_quizzes()).await?.into_iter().find(|quiz| quiz.name == self.quiz);
        let pool = quiz.with_context(|| format!("Quiz '{}' not found.", self.quiz))?.id;

        let options = ExportOptions { format: Some(format.to_string()) };
        let (report, file) =
            (api.call(pools::export_report(pool, &options)).await?, api.bytes(pools::export(pool, &options)).await?);
        let code = output::problems("left out", &report.left_out, &report.warnings);
        match out {
            Some(path) => {
                std::fs::write(&path, file).with_context(|| format!("Cannot write {}", path.display()))?;
                say(format_args!("Exported {} to {}.", counted(report.exported, "question"), path.display()))?;
            }
            None => output::raw(&file)?,
        }
        Ok(code)
    }
}
