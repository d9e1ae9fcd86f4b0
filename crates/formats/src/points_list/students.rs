//! Which of a class's students a row is about.

use std::collections::HashMap;

use quizhall_core::email::Email;
use quizhall_core::id::StudentId;
use quizhall_core::t;
use quizhall_core::text::{comparable, excerpt};

use super::header::Header;
use crate::roster::read_student_number;
use crate::table::Row;

pub struct Known {
    pub id: StudentId,
    pub email: String,
    pub student_number: Option<String>,
}

pub struct Students<'a> {
    by_email: HashMap<&'a str, StudentId>,
    by_number: HashMap<String, Vec<&'a Known>>,
}

/// A spreadsheet drops a number's first zeros.
fn number_key(number: &str) -> String {
    comparable(number.trim_start_matches('0'))
}

impl<'a> Students<'a> {
    pub fn new(class: &'a [Known]) -> Self {
        let mut by_number = HashMap::<_, Vec<_>>::new();
        for (number, student) in class.iter().filter_map(|student| Some((student.student_number.as_ref()?, student))) {
            by_number.entry(number_key(number)).or_default().push(student);
        }
        Self { by_email: class.iter().map(|student| (student.email.as_str(), student.id)).collect(), by_number }
    }

    fn with_number(&self, number: &str) -> Option<StudentId> {
        let alike = self.by_number.get(&number_key(number))?;
        let exact: Vec<_> = alike.iter().filter(|known| known.student_number.as_deref() == Some(number)).collect();
        match (&exact[..], &alike[..]) {
            (&[only], _) | (_, [only]) => Some(only.id),
            _ => None,
        }
    }

    fn with_address(&self, address: &str) -> Option<StudentId> {
        self.by_email.get(Email::parse(address.strip_prefix("mailto:").unwrap_or(address)).ok()?.as_str()).copied()
    }

    pub fn of_row(&self, header: &Header, row: &Row) -> Result<StudentId, String> {
        let address = header.email.map_or("", |column| row.text(column));
        let by_address = self.with_address(address);
        let number = match header.number.map(|column| read_student_number(row, column)).transpose() {
            Ok(number) => number.flatten(),
            Err(fault) => return by_address.ok_or(fault),
        };
        let address = excerpt(address);
        match (by_address, number.as_deref().and_then(|number| self.with_number(number)), number) {
            (Some(one), Some(other), Some(number)) if one != other => Err(t!(
                "The address {address} and the student number {number} belong to different students.",
                address,
                number
            )),
            (Some(student), ..) | (_, Some(student), _) => Ok(student),
            _ if !address.is_empty() => Err(t!("Nobody on the roster has the address '{address}'.", address)),
            (.., Some(number)) => Err(t!("No single student on the roster has the number '{number}'.", number)),
            _ => Err(t!("The row has points, but no address and no student number.").to_owned()),
        }
    }
}
