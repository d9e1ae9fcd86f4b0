//! A class list, as school offices write them.

mod header;
mod mac_roman;

use std::collections::HashMap;

use quizhall_core::email::Email;
use quizhall_core::number;
use quizhall_core::text::{MAX_NAME_CHARS, canonical, check_required, excerpt, fold};

use self::header::Header;
use crate::table::{self, Row};
use crate::{Problem, Unreadable};

pub const MAX_STUDENTS: usize = 10_000;
pub const MAX_EXTRA_PERCENT: u16 = 400;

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
}

impl Header {
    fn student(&self, row: &Row) -> Result<Student, String> {
        let address = row.text(self.email);
        let email = Email::parse(address.strip_prefix("mailto:").unwrap_or(address));
        let email =
            email.map_err(
                |invalid| if address.is_empty() { "The address is missing.".to_owned() } else { invalid.message },
            )?;
        let name =
            self.names.iter().flat_map(|&column| row.text(column).split_whitespace()).collect::<Vec<_>>().join(" ");
        check_required("name", "The name", &name, MAX_NAME_CHARS).map_err(|invalid| invalid.message)?;
        let extra_percent = self.extra.map(|column| self.extra_percent(row.text(column))).transpose()?;
        Ok(Student { email, name: canonical(&name), extra_percent })
    }

    fn extra_percent(&self, cell: &str) -> Result<u16, String> {
        let advice = format!("Write it as a whole percentage up to {MAX_EXTRA_PERCENT}, such as 25%.");
        let refusal = |fault: &str| Err(format!("The extra time '{}' {fault}. {advice}", excerpt(cell)));
        if matches!(fold(cell).as_str(), "" | "-" | "—" | "no" | "none" | "n/a" | "nein" | "non") {
            return Ok(0);
        }
        let Some((figure, unit)) = number::read(cell.trim_start_matches('+'), "") else {
            return refusal("is no number");
        };
        match unit.trim() {
            unit if figure == 0.0 && !unit.contains(|next: char| next.is_ascii_digit()) => Ok(0),
            "" if self.counts_time => refusal("is in minutes or hours"),
            "" if (0.0..3.0).contains(&figure) => refusal("could be a share, a factor or a percentage"),
            "" | "%" if figure.fract() == 0.0 && (0.0..=f64::from(MAX_EXTRA_PERCENT)).contains(&figure) => {
                Ok(figure as u16)
            }
            _ => refusal("is not valid"),
        }
    }
}

pub fn read(bytes: &[u8]) -> Result<Roster, Unreadable> {
    let sheets = table::read(bytes, |row| Header::read(row).is_some())?;
    mac_roman::refuse(bytes)?;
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
    let mut roster = Roster { ignored_columns: header.ignored(), ..Roster::default() };
    let mut seen: HashMap<String, (usize, Student)> = HashMap::new();
    let is_blank = |row: &Row| header.names.iter().chain([&header.email]).all(|&column| row.text(column).is_empty());
    for row in rows.iter().filter(|row| !is_blank(row) && Header::read(row).is_none()) {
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
