//! A class list, as school offices write them.

use std::collections::HashMap;

use quizhall_core::email::Email;
use quizhall_core::number;
use quizhall_core::text::{MAX_NAME_CHARS, canonical, check_required, excerpt, fold};

use crate::table::{self, Row};
use crate::{Problem, Unreadable};

pub const MAX_STUDENTS: usize = 10_000;
pub const MAX_EXTRA_PERCENT: u16 = 400;

/// Headers, folded and with letters alone.
const EMAIL: &[&str] = &["mail", "courriel", "correo", "почта"];
const FIRST_NAME: &[&str] = &["firstname", "first", "givenname", "forename", "vorname", "prenom", "voornaam", "имя"];
const LAST_NAME: &[&str] = &[
    "lastname",
    "last",
    "surname",
    "familyname",
    "nachname",
    "familienname",
    "nomdefamille",
    "apellido",
    "apellidos",
    "cognome",
    "sobrenome",
    "achternaam",
    "фамилия",
];
const NAME: &[&str] = &[
    "name",
    "fullname",
    "student",
    "studentname",
    "displayname",
    "nom",
    "nomcomplet",
    "nombre",
    "nombrecompleto",
    "nome",
    "naam",
    "фио",
];
const EXTRA_TIME: &[&str] = &[
    "extra",
    "additionaltime",
    "timebonus",
    "extendedtime",
    "zusatzzeit",
    "zeitzuschlag",
    "nachteilsausgleich",
    "tempssup",
    "tierstemps",
    "tiempoextra",
    "tiempoadicional",
    "tempoextra",
];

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

struct Header {
    email: usize,
    /// The given name's column comes first.
    names: Vec<usize>,
    extra: Option<usize>,
    counts_minutes: bool,
    ignored: Vec<String>,
}

impl Header {
    fn read(row: &Row) -> Option<Self> {
        let letters = |text: &str| fold(text).chars().filter(|character| character.is_alphabetic()).collect::<String>();
        let titles: Vec<(usize, String)> = row
            .cells
            .iter()
            .filter(|cell| !cell.text.contains('@'))
            .map(|cell| (cell.column, letters(&cell.text)))
            .collect();
        let find =
            |is_it: &dyn Fn(&str) -> bool| titles.iter().find(|(_, title)| is_it(title)).map(|&(column, _)| column);
        let named = |words: &[&str]| find(&|title| words.contains(&title));
        // A surname's column is often just "Name", and a given name's "Nombre".
        let names: Vec<usize> = match (named(FIRST_NAME), named(LAST_NAME), named(NAME)) {
            (Some(first), Some(last), _) | (Some(first), None, Some(last)) | (None, Some(last), Some(first)) => {
                vec![first, last]
            }
            (first, last, whole) => vec![whole.or(first).or(last)?],
        };
        let email = find(&|title| EMAIL.iter().any(|word| title.contains(word)))?;
        let extra = find(&|title| EXTRA_TIME.iter().any(|word| title.starts_with(word)));
        let is_used = |column: usize| column == email || names.contains(&column) || Some(column) == extra;
        let ignored = row.cells.iter().filter(|cell| !is_used(cell.column)).map(|cell| excerpt(&cell.text)).collect();
        let counts_minutes = extra.is_some_and(|column| fold(row.text(column)).contains("min"));
        Some(Self { email, names, extra, counts_minutes, ignored })
    }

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
        if matches!(fold(cell).as_str(), "" | "-" | "–" | "no" | "none" | "n/a" | "nein" | "non") {
            return Ok(0);
        }
        let Some((figure, unit)) = number::read(cell.trim_start_matches('+'), "") else {
            return refusal("is no number");
        };
        match unit.trim() {
            _ if figure == 0.0 => Ok(0),
            "" if self.counts_minutes => refusal("is in minutes"),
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
    let mut lists = sheets
        .iter()
        .filter(|sheet| !sheet.is_hidden)
        .filter_map(|sheet| Some((sheet, sheet.below_header(Header::read)?)));
    let no_header = "The file needs a header row with the columns email and name (or first name and last name).";
    let (first, (header, rows)) = lists.next().ok_or_else(|| Unreadable(no_header.to_owned()))?;
    if let Some((second, _)) = lists.next() {
        return Err(Unreadable(format!(
            "Both '{}' and '{}' are class lists. Save the one you mean as a file of its own.",
            first.name, second.name
        )));
    }
    if rows.len() > MAX_STUDENTS {
        return Err(Unreadable(format!("The file has more rows than the limit of {MAX_STUDENTS} students.")));
    }
    let mut roster = Roster { ignored_columns: header.ignored.clone(), ..Roster::default() };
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
