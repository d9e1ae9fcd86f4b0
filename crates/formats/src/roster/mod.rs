//! A class list, as school offices write them.

mod canvas;
mod extra_time;
mod groups;
mod header;
mod names;
mod student_number;
mod titles;

use std::collections::HashMap;

use quizhall_core::email::Email;
use quizhall_core::exam::ExtraTime;
use quizhall_core::roster::checked_groups;
use quizhall_core::text::{excerpt, fold};
use quizhall_core::{language, t};

use self::header::Header;
pub(crate) use self::header::Identifying;
pub(crate) use self::student_number::read as read_student_number;
use crate::foreign::{self, Wanted};
use crate::table::{self, Kind, Row};
use crate::{Decoded, Encoding, MAX_FILE_BYTES, Problem, Refusal, Unreadable, decode};

pub const MAX_STUDENTS: usize = 10_000;
const SHOWN_NAMES: usize = 20;

/// A field is `None` where the file has no such column, and so says nothing of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Student {
    pub email: Email,
    pub name: String,
    pub family_name: Option<Option<String>>,
    pub student_number: Option<Option<String>>,
    pub groups: Option<Vec<String>>,
    pub extra_time: Option<ExtraTime>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Roster {
    pub students: Vec<Student>,
    pub rejected: Vec<Problem>,
    /// The headers of the columns that were not used.
    pub ignored_columns: Vec<String>,
    /// The legacy encoding that it was read in, if any. Its sample is of names, where those show it.
    pub decoded: Option<Decoded>,
}

/// What offices write in a cell for which they have nothing.
fn is_placeholder(cell: &str) -> bool {
    matches!(
        fold(cell).as_str(),
        "" | "-" | "—" | "none" | "n/a" | "null" | "keine" | "aucun" | "ninguno" | "无" | "無"
    )
}

/// A lookup in another sheet leaves `#N/A`, which in a CSV file is only text.
fn is_failed_formula(row: &Row, column: usize) -> bool {
    let is_error = |word: &str| matches!(word, "N/A" | "NV" | "N/D") || word.ends_with(['!', '?']);
    row.kind(column) == Kind::Error || row.text(column).strip_prefix('#').is_some_and(is_error)
}

impl Header {
    fn is_about_a_student(&self, row: &Row) -> bool {
        let is_blank = self.names.columns().chain([self.email]).all(|column| row.text(column).is_empty());
        let is_nobody = |(login, id): (usize, Option<usize>)| {
            let has_address = row.text(self.email).contains('@');
            !has_address && canvas::is_nobody(id.map(|id| row.text(id)), row.text(login), &self.names.name(row))
        };
        !is_blank && !self.canvas.is_some_and(is_nobody) && Self::read(row).is_none()
    }

    fn student(&self, row: &Row) -> Result<Student, String> {
        // `33,3 %` or `Lab A, Lab B` without quotes would lose its second half.
        let may_be_cut = self.extra_time.is_some() || self.groups.columns().next().is_some();
        if may_be_cut && row.cells.last().is_some_and(|cell| cell.column >= self.width) {
            return Err(t!("The row has more cells than the header. Put a cell that holds a comma in double quotes.")
                .to_owned());
        }
        let mut details = self.student_number.into_iter().chain(self.groups.columns());
        if let Some(column) = details.find(|&column| is_failed_formula(row, column)) {
            return Err(t!(
                "A formula has failed in this row, and gave '{column}'.",
                column = excerpt(row.text(column))
            ));
        }
        let address = row.text(self.email);
        let email = Email::parse(address.strip_prefix("mailto:").unwrap_or(address));
        let email = email.map_err(|invalid| {
            if address.is_empty() { t!("The address is missing.").to_owned() } else { invalid.message }
        })?;
        Ok(Student {
            email,
            name: self.names.checked_name(row)?,
            family_name: self.names.family_name(row),
            student_number: self.student_number.map(|column| student_number::read(row, column)).transpose()?,
            groups: self.groups.read(row).map_err(|invalid| invalid.message)?,
            extra_time: self.extra_time.as_ref().map(|column| column.read(row)).transpose()?,
        })
    }
}

/// The students so far, and the row in which each address and each student number first stood.
#[derive(Default)]
struct Listed {
    students: Vec<Student>,
    by_address: HashMap<String, (usize, usize)>,
    by_number: HashMap<String, usize>,
}

impl Listed {
    /// Some offices give a student one row for each of their groups.
    fn add(&mut self, row: usize, student: Student) -> Result<(), String> {
        if let Some(&(first_row, position)) = self.by_address.get(student.email.as_str()) {
            let first = &mut self.students[position];
            if *first != (Student { groups: first.groups.clone(), ..student.clone() }) {
                return Err(t!(
                    "{email} is in row {first_row} too, with other details.",
                    email = student.email,
                    first_row
                ));
            }
            if let (Some(known), Some(more)) = (&mut first.groups, student.groups) {
                *known = checked_groups(known.iter().chain(&more)).map_err(|invalid| invalid.message)?;
            }
            return Ok(());
        }
        if let Some(Some(number)) = &student.student_number {
            let first_row = *self.by_number.entry(number.clone()).or_insert(row);
            if first_row != row {
                return Err(t!(
                    "The student number {number} is in row {first_row} too, with another address.",
                    number,
                    first_row
                ));
            }
        }
        self.by_address.insert(student.email.to_string(), (row, self.students.len()));
        self.students.push(student);
        Ok(())
    }
}

pub fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<Roster, Refusal> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Unreadable::too_large().into());
    }
    let (roster, mut decoded) = decode::in_utf8(bytes, encoding, |bytes| Ok(read_decoded(bytes)?))?;
    let names = roster.students.iter().map(|student| &student.name).filter(|name| !name.is_ascii());
    let names: Vec<String> = names.take(SHOWN_NAMES).cloned().collect();
    if let Some(decoded) = decoded.as_mut().filter(|_| !names.is_empty()) {
        decoded.sample = names;
    }
    Ok(Roster { decoded, ..roster })
}

fn read_decoded(bytes: &[u8]) -> Result<Roster, Unreadable> {
    foreign::refuse(bytes, Wanted::ClassList)?;
    let sheets = table::read(bytes, |row| Header::read(row).is_some())?;
    if sheets.iter().all(|sheet| sheet.rows.is_empty()) {
        return Err(Unreadable(t!("The file is empty.").to_owned()));
    }
    let mut lists = sheets
        .iter()
        .filter(|sheet| !sheet.is_hidden)
        .filter_map(|sheet| Some((sheet, sheet.below_header(Header::read)?)));
    let no_header = t!("The file needs a header row with the columns email and name (or first name and last name).");
    let (first, (mut header, rows)) = lists.next().ok_or_else(|| Unreadable(no_header.to_owned()))?;
    if let Some((second, _)) = lists.next() {
        return Err(Unreadable(t!(
            "Both '{first}' and '{second}' are class lists. Save the one you mean as a file of its own.",
            first = first.name,
            second = second.name
        )));
    }
    if let Some([one, other]) = &header.rivals {
        return Err(Unreadable(t!(
            "The columns '{one}' and '{other}' could each be the one that is meant. Remove or rename the other.",
            one,
            other
        )));
    }
    if rows.len() > MAX_STUDENTS {
        return Err(Unreadable(t!(
            "The file has more rows than the limit of {max} students.",
            max = language::number(MAX_STUDENTS)
        )));
    }
    header.names.prefer_whole(rows);
    let rows: Vec<&Row> = rows.iter().filter(|row| header.is_about_a_student(row)).collect();
    let has_only_logins = header.canvas.is_some_and(|(login, _)| login == header.email);
    if has_only_logins && !rows.is_empty() && !rows.iter().any(|row| row.text(header.email).contains('@')) {
        return Err(Unreadable(canvas::no_addresses().to_owned()));
    }
    header.groups.survey(&rows);
    let (mut listed, mut rejected) = (Listed::default(), Vec::new());
    for row in rows {
        if let Err(reason) = header.student(row).and_then(|student| listed.add(row.number, student)) {
            rejected.push(Problem { at: crate::lines::row(row.number), reason });
        }
    }
    let roster = Roster { students: listed.students, rejected, ignored_columns: header.ignored(), decoded: None };
    if roster.students.is_empty() && roster.rejected.is_empty() {
        return Err(Unreadable(t!("The file lists no students.").to_owned()));
    }
    Ok(roster)
}
