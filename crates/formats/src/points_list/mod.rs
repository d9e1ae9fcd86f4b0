//! A class's points for a lab or an oral, each beside an address or a student number.

mod entry;
mod header;
mod students;

use std::collections::HashMap;

use quizhall_core::course::Entry;
use quizhall_core::id::StudentId;
use quizhall_core::points::Points;
use quizhall_core::text::{excerpt, fold};
use quizhall_core::{language, t};
pub use students::Known;

use self::header::Header;
use self::students::Students;
use crate::foreign::{self, Wanted};
use crate::roster::MAX_STUDENTS;
use crate::table::{self, Row, Sheet};
use crate::{Decoded, Encoding, MAX_FILE_BYTES, Problem, Refusal, Unreadable, decode};

/// What a row that is nobody's is called.
const SUMMARIES: &[&str] = &[
    "total",
    "totals",
    "sum",
    "average",
    "mean",
    "median",
    "max",
    "maximum",
    "min",
    "minimum",
    "points possible",
    "summe",
    "durchschnitt",
    "mittelwert",
    "moyenne",
    "media",
    "promedio",
    "平均",
    "平均分",
    "合计",
];

/// The column that is to be filled, and the class.
pub struct Target<'a> {
    pub title: &'a str,
    pub maximum: Points,
    pub students: &'a [Known],
    /// The title of the file's column that has the points, if the user has chosen one.
    pub asked: Option<&'a str>,
}

#[derive(Debug, Default, PartialEq)]
pub struct PointsList {
    /// The title of the column that was read. `None` if it is not clear which of `columns` is meant.
    pub column: Option<String>,
    pub columns: Vec<String>,
    pub entries: Vec<(StudentId, Entry)>,
    /// How many of them had more than two decimals.
    pub rounded: usize,
    pub rejected: Vec<Problem>,
    pub decoded: Option<Decoded>,
}

pub fn read(bytes: &[u8], encoding: Option<Encoding>, target: &Target) -> Result<PointsList, Refusal> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Unreadable::too_large().into());
    }
    let (list, decoded) = decode::in_utf8(bytes, encoding, |bytes| Ok(read_decoded(bytes, target)?))?;
    Ok(PointsList { decoded, ..list })
}

fn only_list(sheets: &[Sheet]) -> Result<(Header, &[Row]), Unreadable> {
    if sheets.iter().all(|sheet| sheet.rows.is_empty()) {
        return Err(Unreadable(t!("The file is empty.").to_owned()));
    }
    let shown = sheets.iter().filter(|sheet| !sheet.is_hidden);
    let mut lists = shown.filter_map(|sheet| Some((&sheet.name, sheet.below_header(Header::read)?)));
    let no_header =
        t!("The file needs a header row with a column email or student number, and a column for the points.");
    let (first, (header, rows)) = lists.next().ok_or_else(|| Unreadable(no_header.to_owned()))?;
    if let Some((second, _)) = lists.next() {
        let message = t!(
            "Both '{first}' and '{second}' list students. Save the one you mean as a file of its own.",
            first,
            second
        );
        return Err(Unreadable(message));
    }
    if rows.len() > MAX_STUDENTS {
        return Err(Unreadable(t!(
            "The file has more rows than the limit of {max} students.",
            max = language::number(MAX_STUDENTS)
        )));
    }
    Ok((header, rows))
}

fn is_summary(row: &Row) -> bool {
    let label = row.cells.first().map(|cell| fold(cell.text.trim().trim_end_matches(':'))).unwrap_or_default();
    SUMMARIES.contains(&label.as_str())
}

fn read_decoded(bytes: &[u8], target: &Target) -> Result<PointsList, Unreadable> {
    foreign::refuse(bytes, Wanted::ClassList)?;
    let sheets = table::read(bytes, |row| Header::read(row).is_some())?;
    let (header, rows) = only_list(&sheets)?;
    let candidates = header.candidates(rows);
    let mut list =
        PointsList { columns: candidates.iter().map(|(_, title)| title.clone()).collect(), ..PointsList::default() };
    let Some((column, title)) = header.points(&candidates, target.asked, target.title) else {
        return match target.asked {
            _ if candidates.is_empty() => Err(Unreadable(t!("No column of the file has points.").to_owned())),
            Some(asked) => Err(Unreadable(t!("The file has no single column '{asked}'.", asked = excerpt(asked)))),
            None => Ok(list),
        };
    };
    let (students, is_text) = (Students::new(target.students), !table::is_workbook(bytes));
    let mut seen: HashMap<StudentId, (usize, Entry)> = HashMap::new();
    for row in rows {
        let student = students.of_row(&header, row);
        if student.is_err() && (is_summary(row) || header.is_repeated_by(row)) {
            continue;
        }
        let mut take = || {
            if is_text && row.width > header.width && row.cells.iter().any(|cell| cell.column > column) {
                return Err(
                    t!("The row has more cells than the header. Put points with a decimal comma in quotes.").to_owned()
                );
            }
            let Some(read) = entry::read(row, column, target.maximum)? else { return Ok(()) };
            let student = student.clone()?;
            match *seen.entry(student).or_insert((row.number, read.entry)) {
                (first, _) if first == row.number => {
                    list.entries.push((student, read.entry));
                    list.rounded += usize::from(read.is_rounded);
                    Ok(())
                }
                (_, entry) if entry == read.entry => Ok(()),
                (first, _) => Err(t!("This student is in row {first} too, with other points.", first)),
            }
        };
        if let Err(reason) = take() {
            list.rejected.push(Problem { at: crate::lines::row(row.number), reason });
        }
    }
    if list.entries.is_empty() && list.rejected.is_empty() {
        return Err(Unreadable(t!("The column '{title}' has no points.", title)));
    }
    Ok(PointsList { column: Some(title), ..list })
}
