//! An export: its text where a model can read that, and otherwise only the address of its file.

use quizhall_api::imports::Problem;
use quizhall_api::pools::{self, ExportOptions};
use quizhall_api::{Api, study};
use quizhall_core::words;
use serde_json::json;

use super::quizzes::Quiz;
use crate::failure::Failure;
use crate::output::{MAX_RESULT_BYTES, Output, fetch, send};
use crate::pages::{Pages, result_at};

const LISTED: usize = 20;
const LONG: &str = "This export is complete, but long. If your client cut it, give the user its url, or read the quiz in \
    pages with get_questions (show=\"all\" and offset).";

words! {
    #[derive(Default)]
    pub enum Format {
        #[default]
        Yaml = "yaml",
        Csv = "csv",
        Gift = "gift",
        MoodleXml = "moodle-xml",
        Xlsx = "xlsx",
        Qti = "qti",
        Apkg = "apkg",
    }
}

fn in_words(problems: &[Problem]) -> Vec<String> {
    problems.iter().take(LISTED).map(|problem| format!("{}: {}", problem.at, problem.reason)).collect()
}

/// An export is never paged: a part of one would pass for a backup.
fn whole(text: String, mut notes: Vec<String>, url: String) -> Output {
    notes.extend((text.len() > MAX_RESULT_BYTES).then(|| LONG.to_owned()));
    let output = Output::text(text);
    if notes.is_empty() { output } else { output.with_note(notes.join("\n")) }.with_url(url)
}

pub async fn export(api: &Api, pages: &Pages, quiz: &Quiz, format: Format, link_only: bool) -> Result<Output, Failure> {
    let url = pages.download(quiz.id, format.as_str());
    if format == Format::Yaml && !link_only {
        return Ok(whole(send(api, study::export_quiz(&quiz.name)).await?, Vec::new(), url));
    }
    let options = ExportOptions { format: Some(format.to_string()), ..ExportOptions::default() };
    let report = fetch(api, pools::export_report(quiz.id, &options)).await?;
    let (left_out, warnings) = (in_words(&report.left_out), in_words(&report.warnings));
    if link_only || matches!(format, Format::Xlsx | Format::Qti | Format::Apkg) {
        let reply = json!({
            "format": format,
            "exported": report.exported,
            "left_out_count": report.left_out.len(),
            "left_out": left_out,
            "warnings": warnings,
        });
        let note = "Give the user this url, which downloads the file in a browser where they are signed in.";
        return Ok(result_at(reply, url)?.with_note(note.to_owned()));
    }
    let count = Some(report.left_out.len()).filter(|&count| count > 0);
    let count = count.map(|count| format!("Questions that this format cannot hold were left out: {count}."));
    let notes = count.into_iter().chain(left_out).chain(warnings).collect();
    Ok(whole(send(api, pools::export(quiz.id, &options)).await?, notes, url))
}
