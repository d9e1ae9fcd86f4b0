//! A class list, as school offices write them.

mod canvas;
mod header;

use std::collections::HashMap;

use quizhall_core::email::Email;
use quizhall_core::number;
use quizhall_core::text::{MAX_NAME_CHARS, canonical, check_required, excerpt, fold};

use self::header::Header;
use crate::foreign::{self, Wanted};
use crate::table::{self, Row};
use crate::{Decoded, Encoding, MAX_FILE_BYTES, Problem, Refusal, Unreadable, decode};

pub const MAX_STUDENTS: usize = 10_000;
pub const MAX_EXTRA_PERCENT: u16 = 400;
const SHOWN_NAMES: usize = 20;

#[derive(Debug, Clone, PartialEq)]
pub struct Student {
    pub email: Email,
    pub name: String,
    /// `None` where the file has no such column, and so says nothing of it.
    pub extra_percent: Option<u16>,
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

fn is_chinese(name: &str) -> bool {
    name.chars().all(|character| matches!(character, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}'))
}

impl Header {
    fn name(&self, row: &Row) -> String {
        let mut parts: Vec<&str> = self.names.iter().map(|&column| row.text(column)).collect();
        if let ([whole], Some(_)) = (&parts[..], self.canvas) {
            parts = canvas::halves(whole).map_or(parts, Vec::from);
        }
        match parts[..] {
            [given, surname] if is_chinese(given) && is_chinese(surname) => format!("{surname}{given}"),
            _ => parts.iter().flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" "),
        }
    }

    fn is_about_a_student(&self, row: &Row) -> bool {
        let is_blank = self.names.iter().chain([&self.email]).all(|&column| row.text(column).is_empty());
        let is_nobody = |(login, id): (usize, Option<usize>)| {
            let has_address = row.text(self.email).contains('@');
            !has_address && canvas::is_nobody(id.map(|id| row.text(id)), row.text(login), &self.name(row))
        };
        !is_blank && !self.canvas.is_some_and(is_nobody) && Self::read(row).is_none()
    }

    fn student(&self, row: &Row) -> Result<Student, String> {
        let address = row.text(self.email);
        let email = Email::parse(address.strip_prefix("mailto:").unwrap_or(address));
        let email =
            email.map_err(
                |invalid| if address.is_empty() { "The address is missing.".to_owned() } else { invalid.message },
            )?;
        let name = self.name(row);
        check_required("name", "The name", &name, MAX_NAME_CHARS).map_err(|invalid| invalid.message)?;
        if name.contains(char::is_control) {
            return Err("The name holds a control character. The file may be in another encoding, such as Mac Roman."
                .to_owned());
        }
        let extra_percent = self.extra.map(|column| self.extra_percent(row.text(column))).transpose()?;
        Ok(Student { email, name: canonical(&name), extra_percent })
    }

    fn extra_percent(&self, cell: &str) -> Result<u16, String> {
        let advice = format!("Write it as a whole percentage up to {MAX_EXTRA_PERCENT}, such as 25%.");
        let refusal = |fault: &str| Err(format!("The extra time '{}' {fault}. {advice}", excerpt(cell)));
        if matches!(fold(cell).as_str(), "" | "-" | "—" | "no" | "none" | "n/a" | "nein" | "non" | "无" | "無") {
            return Ok(0);
        }
        let Some((figure, unit)) = number::read(cell.trim_start_matches('+'), "") else {
            return refusal("is no number");
        };
        match unit.trim() {
            unit if figure == 0.0 && !unit.contains(|next: char| next.is_ascii_digit()) => Ok(0),
            "" if self.counts_time => refusal("is in minutes or hours"),
            "" if (0.0..3.0).contains(&figure) => refusal("could be a share, a factor or a percentage"),
            "" | "%" | "％" if figure.fract() == 0.0 && (0.0..=f64::from(MAX_EXTRA_PERCENT)).contains(&figure) => {
                Ok(figure as u16)
            }
            _ => refusal("is not valid"),
        }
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
        return Err(Unreadable("The file is empty.".to_owned()));
    }
    let mut lists = sheets
        .iter()
        .filter(|sheet| !sheet.is_hidden)
        .filter_map(|sheet| Some((sheet, sheet.below_header(Header::read)?)));
    let no_header = "The file needs a header row with the columns email and name (or first name and last name).";
    let (first, (mut header, rows)) = lists.next().ok_or_else(|| Unreadable(no_header.to_owned()))?;
    if let Some((second, _)) = lists.next() {
        return Err(Unreadable(format!(
            "Both '{}' and '{}' are class lists. Save the one you mean as a file of its own.",
            first.name, second.name
        )));
    }
    if let Some([one, other]) = &header.rivals {
        return Err(Unreadable(format!(
            "The columns '{one}' and '{other}' could each be the one that is meant. Remove or rename the other."
        )));
    }
    if rows.len() > MAX_STUDENTS {
        return Err(Unreadable(format!("The file has more rows than the limit of {MAX_STUDENTS} students.")));
    }
    header.prefer_whole_names(rows);
    let rows: Vec<&Row> = rows.iter().filter(|row| header.is_about_a_student(row)).collect();
    let has_only_logins = header.canvas.is_some_and(|(login, _)| login == header.email);
    if has_only_logins && !rows.is_empty() && !rows.iter().any(|row| row.text(header.email).contains('@')) {
        return Err(Unreadable(canvas::NO_ADDRESSES.to_owned()));
    }
    let mut roster = Roster { ignored_columns: header.ignored(), ..Roster::default() };
    let mut seen: HashMap<String, (usize, Student)> = HashMap::new();
    for row in rows {
        let at = format!("row {}", row.number);
        match header.student(row).map(|student| (seen.get(student.email.as_str()), student)) {
            Ok((None, student)) => {
                seen.insert(student.email.to_string(), (row.number, student.clone()));
                roster.students.push(student);
            }
            Ok((Some((_, first)), student)) if *first == student => {}
            Ok((Some((first, _)), student)) => {
                roster.rejected.push(Problem {
                    at,
                    reason: format!("{} is in row {first} too, with other details.", student.email),
                });
            }
            Err(reason) => roster.rejected.push(Problem { at, reason }),
        }
    }
    if roster.students.is_empty() && roster.rejected.is_empty() {
        return Err(Unreadable("The file lists no students.".to_owned()));
    }
    Ok(roster)
}
