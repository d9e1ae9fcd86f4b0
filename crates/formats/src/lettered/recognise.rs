//! Whether a text holds lettered questions, and whether it is Markdown.

use super::line::Line;
use super::sign::Sign;
use super::{Dialect, key_list, lines, runs};
use crate::lines::with_lf;

#[derive(PartialEq, Eq)]
pub enum Evidence {
    None,
    /// Another format's questions may have lettered lists too.
    Choices,
    Keys,
}

fn evidence(lines: Vec<Line>) -> Evidence {
    let (mut lines, lists) = key_list::take(lines, |_| true);
    let runs = runs::of(&mut lines);
    let keys = lines.iter().filter(|line| line.sign == Sign::Key).count();
    let asked = lines
        .iter()
        .filter(|line| line.sign == Sign::Asks || matches!(line.sign, Sign::Number { .. }) && line.asks())
        .count();
    let marked = runs.iter().filter(|run| run.is_marked(&lines)).count();
    match runs.len() {
        0 if keys > 1 && keys * 100 > lines.len() || asked > 2 && asked * 20 > lines.len() => Evidence::Choices,
        0 => Evidence::None,
        count if (keys + marked) * 3 > count || !lists.is_empty() => Evidence::Keys,
        _ => Evidence::Choices,
    }
}

fn is_marked_up(line: &Line) -> bool {
    let (source, is_signed) = (line.source.trim(), !line.is_text());
    line.is_code()
        || ["##", "<details", "- [", "+ "].iter().any(|start| source.starts_with(start))
        || source.starts_with("# ") && (line.number == 1 || is_signed)
        || is_signed && source.starts_with(['*', '<']) && line.styled().bare.len() < line.source.len()
        || is_signed && line.label().is_some() && (source.starts_with("- ") || source.ends_with("**"))
}

/// In a text whose signs have none of Markdown's marks.
pub fn plain(sample: &str) -> Evidence {
    let sample = with_lf(sample);
    match lines::of(&sample, Dialect::Markdown) {
        Ok(lines) if !lines.iter().any(is_marked_up) => {
            lines::of(&sample, Dialect::Plain).map_or(Evidence::None, evidence)
        }
        _ => Evidence::None,
    }
}

pub fn markdown(sample: &str) -> Evidence {
    let sample = with_lf(sample);
    // A list of contents may be so long that the sample ends within it.
    let is_contents = sample.starts_with("# ") && sample.lines().rev().nth(1).is_some_and(|line| line.contains("](#"));
    if is_contents { Evidence::Keys } else { lines::of(&sample, Dialect::Markdown).map_or(Evidence::None, evidence) }
}
