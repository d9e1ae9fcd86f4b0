//! Everything that the command prints goes through here.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use console::{Alignment, Style, measure_text_width, pad_str, style};
use quizhall_api::imports::Problem;
use quizhall_api::{Api, Call};
use quizhall_core::time::{StudyTime, Timestamp};
use serde::de::DeserializeOwned;

/// Replaces control characters, so that a question's text cannot drive the terminal.
pub fn tamed(text: impl Display) -> String {
    text.to_string().replace(|character: char| character.is_control() && !matches!(character, '\n' | '\t'), "\u{fffd}")
}

pub fn say(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", tamed(line))
}

/// The style is left off unless the output is a terminal.
pub fn say_in(style: &Style, line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", style.apply_to(tamed(line)))
}

/// For the person at the terminal, and not for a pipe.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", tamed(line));
}

pub fn raw(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}

pub fn json(text: &str) -> io::Result<()> {
    raw(format!("{text}\n").as_bytes())
}

pub fn day(time: Timestamp) -> String {
    StudyTime(time).to_string().chars().take("2026-12-31".len()).collect()
}

/// Names what was left out, and gives the exit code that tells a script so.
pub fn problems(fate: &str, rejected: &[Problem], warnings: &[Problem]) -> ExitCode {
    for (kind, problems) in [(fate, rejected), ("warning", warnings)] {
        for Problem { at, reason } in problems {
            note(format_args!("{kind}: {at}: {reason}"));
        }
    }
    partial_if(!rejected.is_empty())
}

pub fn partial_if(some_were_rejected: bool) -> ExitCode {
    if some_were_rejected { ExitCode::from(3) } else { ExitCode::SUCCESS }
}

#[derive(clap::Args)]
pub struct Listing {
    /// Print the API's reply
    #[arg(long)]
    json: bool,
}

impl Listing {
    /// Prints a list as a table, or `empty` if there is nothing in it.
    pub async fn show<Row: DeserializeOwned, const N: usize>(
        &self,
        api: &Api,
        call: Call<Vec<Row>>,
        empty: &str,
        header: [&str; N],
        cells: impl Fn(Row) -> [String; N],
    ) -> Result<()> {
        if self.json {
            return Ok(json(&api.text(call).await?)?);
        }
        let on_one_line = |cell: String| tamed(cell.replace(['\n', '\t'], " "));
        let rows: Vec<[String; N]> = api.call(call).await?.into_iter().map(|row| cells(row).map(on_one_line)).collect();
        Ok(if rows.is_empty() { say(empty) } else { table(header.map(str::to_owned), &rows) }?)
    }
}

fn table<const N: usize>(header: [String; N], rows: &[[String; N]]) -> io::Result<()> {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().chain([&header]).map(|row| measure_text_width(&row[column])).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| pad_str(cell, width, Alignment::Left, None));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    let mut out = io::BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", style(line(&header)).bold())?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row)))?;
    out.flush()
}
