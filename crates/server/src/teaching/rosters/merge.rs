//! Bringing a roster up to date with lines from a file or a form.

use std::collections::{BTreeMap, HashMap, HashSet};

use quizhall_api::courses::Classroom;
use quizhall_api::rosters::{GroupLeft, RosterChange, RosterReport, Student};
use quizhall_core::exam::ExtraTime;
use quizhall_core::id::{ClassroomId, StudentId};
use quizhall_core::language::number;
use quizhall_core::roster::{GroupNames, family_name};
use quizhall_core::{Invalid, t};
use quizhall_formats::roster::{self, MAX_STUDENTS};

use super::groups;
use super::lines::{self, Line};
use crate::db::{Bind, Conn, Value, insert_rows, sql, update_rows};
use crate::platform::error::ApiError;
use crate::teaching::courses::{claims, graders};

const LISTED_CHANGES: usize = 10;

pub fn refuse_if_over_limit(students: usize) -> Result<(), ApiError> {
    if students > MAX_STUDENTS {
        return Err(ApiError::invalid(t!("A classroom has at most {max} students.", max = number(MAX_STUDENTS))));
    }
    Ok(())
}

/// What a file's row or a form says of a student. `None` leaves what the line has.
pub struct Given {
    /// Empty in a form for a line that has none.
    pub email: String,
    pub name: String,
    pub family_name: Option<Option<String>>,
    pub student_number: Option<Option<String>>,
    pub groups: Option<Vec<String>>,
    pub extra_time: Option<ExtraTime>,
}

impl From<roster::Student> for Given {
    fn from(roster::Student { email, name, family_name, student_number, groups, extra_time }: roster::Student) -> Self {
        Self { email: email.to_string(), name, family_name, student_number, groups, extra_time }
    }
}

/// A line as it is to be stored.
struct Merged {
    change: RosterChange,
    family_name: Option<String>,
}

impl Merged {
    /// What `given` says nothing of stays, also on a line that comes back.
    fn of(given: &Given, line: Option<&Line>, spellings: &mut GroupNames) -> Self {
        let known = line.map(|line| &line.student);
        let family = given.family_name.clone().unwrap_or_else(|| known?.family_name.clone());
        let groups = given.groups.as_ref().map(|names| names.iter().map(|name| spellings.spelling(name)).collect());
        let change = RosterChange {
            email: given.email.clone(),
            name: given.name.clone(),
            sorted_under: family_name(&given.name, family.as_deref()),
            student_number: given.student_number.clone().unwrap_or_else(|| known?.student_number.clone()),
            groups: groups.or_else(|| Some(known?.groups.clone())).unwrap_or_default(),
            extra_time: given.extra_time.or(known.map(|known| known.extra_time)).unwrap_or_default(),
            before: line.filter(|line| !line.is_removed).map(|line| line.student.clone()),
        };
        Self { change, family_name: family }
    }

    fn is_unchanged(&self) -> bool {
        let RosterChange { name, student_number, groups, extra_time, before, .. } = &self.change;
        before.as_ref().is_some_and(|before| {
            (&before.name, &before.family_name, &before.student_number, before.extra_time)
                == (name, &self.family_name, student_number, *extra_time)
                && before.groups.len() == groups.len()
                && self.groups_left().next().is_none()
        })
    }

    /// Such a line is written by its id, and gets no address.
    fn without_address(&self) -> Option<StudentId> {
        self.change.before.as_ref().filter(|before| before.email.is_none()).map(|before| before.id)
    }

    fn groups_left(&self) -> impl Iterator<Item = &String> {
        let before = self.change.before.iter().flat_map(|before: &Student| &before.groups);
        before.filter(|name| !self.change.groups.contains(name))
    }

    fn new_number(&self) -> Option<String> {
        let RosterChange { student_number, before, .. } = &self.change;
        student_number.clone().filter(|_| before.as_ref().is_none_or(|before| before.student_number != *student_number))
    }
}

async fn write(conn: &mut Conn, classroom: ClassroomId, lines: &[Merged]) -> Result<(), ApiError> {
    let row = |Merged { change, family_name }: &Merged| {
        let RosterChange { email, name, student_number, extra_time, .. } = change;
        [
            classroom.value(),
            email.value(),
            name.value(),
            family_name.value(),
            student_number.value(),
            extra_time.value(),
        ]
    };
    let into = "students (classroom_id, email, name, family_name, student_number, extra_time)";
    let update = "ON CONFLICT (classroom_id, email) DO UPDATE SET name = excluded.name, family_name = excluded.family_name,
         student_number = excluded.student_number, extra_time = excluded.extra_time, removed = FALSE RETURNING email, id";
    let rows = lines.iter().filter(|line| line.without_address().is_none()).map(row).collect();
    let ids: Vec<(String, StudentId)> = insert_rows(conn, into, rows, update).await?;
    let by_id = |line: &Merged| {
        let [_, _, name, family_name, student_number, extra_time] = row(line);
        Some([line.without_address()?.value(), name, family_name, student_number, extra_time])
    };
    let set = "students SET name = changed.column2, family_name = changed.column3, student_number = changed.column4,
         extra_time = changed.column5";
    update_rows(conn, set, "id = changed.column1", lines.iter().filter_map(by_id).collect()).await?;
    let ids: HashMap<String, StudentId> = ids.into_iter().collect();
    let id_of = |line: &Merged| line.without_address().or_else(|| ids.get(&line.change.email).copied());
    let members: Vec<_> = lines.iter().filter_map(|line| Some((id_of(line)?, &line.change.groups[..]))).collect();
    groups::replace(conn, classroom, &members).await
}

/// From now on the LMS leaves these names and numbers alone.
async fn note_edits(conn: &mut Conn, lines: &[Merged]) -> Result<(), ApiError> {
    let (mut renamed, mut renumbered) = (Vec::new(), Vec::new());
    for Merged { change, family_name } in lines {
        let Some(before) = change.before.as_ref().filter(|before| before.from_lms) else { continue };
        renamed.extend(((&before.name, &before.family_name) != (&change.name, family_name)).then_some(before.id));
        renumbered.extend((before.student_number != change.student_number).then_some(before.id));
    }
    for (column, ids) in [("has_own_name", renamed), ("has_own_number", renumbered)] {
        sql(format!("UPDATE students SET {column} = TRUE WHERE id IN ($1)")).bind(Value::ids(ids)).run(conn).await?;
    }
    Ok(())
}

/// An LMS would give one of two such students the other's grades. It is asked after writing, so that two can swap.
async fn refuse_shared_numbers(conn: &mut Conn, classroom: ClassroomId, numbers: Vec<String>) -> Result<(), ApiError> {
    let holders =
        sql("SELECT student_number, COALESCE(email, name) FROM students WHERE classroom_id = $1 AND NOT removed")
            .bind(classroom);
    let holders = holders.with("AND student_number IN ($?)", Value::Texts(numbers)).then("ORDER BY student_number, id");
    let holders: Vec<(String, String)> = holders.all(conn).await?;
    let Some([(number, one), (_, other)]) = holders.windows(2).find(|pair| pair[0].0 == pair[1].0) else {
        return Ok(());
    };
    let message = t!(
        "Both {one} and {other} would have the student number {number}. If they are one person, edit the address on the \
         line that the roster has.",
        one,
        other,
        number
    );
    Err(Invalid::new("studentNumber", message).into())
}

/// A row finds its line by the address. A line from an LMS has none: it is found by its student number, and keeps its name.
pub async fn merge_file(
    conn: &mut Conn,
    classroom: &Classroom,
    rows: Vec<roster::Student>,
) -> Result<RosterReport, ApiError> {
    let addresses = rows.iter().map(|student| student.email.to_string()).collect();
    let known = lines::by_address(conn, classroom.id, addresses).await?;
    let known: HashMap<&str, &Line> =
        known.iter().filter_map(|line| Some((line.student.email.as_deref()?, line))).collect();
    let from_lms = lines::without_address(conn, classroom.id).await?;
    let shown: HashSet<&str> = from_lms.iter().filter_map(|line| line.student.lms_email.as_deref()).collect();
    let mut numbered: HashMap<&str, &Line> =
        from_lms.iter().filter_map(|line| Some((line.student.student_number.as_deref()?, line))).collect();
    let (mut given, mut doubles) = (Vec::new(), 0);
    for row in rows.into_iter().map(Given::from) {
        let addressed = known.get(row.email.as_str()).copied();
        let is_new = addressed.is_none_or(|line| line.is_removed);
        let number = row.student_number.as_ref().and_then(Option::as_deref).filter(|_| is_new);
        if let Some(line) = number.and_then(|number| numbered.remove(number)) {
            given.push((Given { name: line.student.name.clone(), family_name: None, ..row }, Some(line)));
        } else {
            doubles += usize::from(is_new && shown.contains(row.email.as_str()));
            given.push((row, addressed));
        }
    }
    Ok(RosterReport { doubles, ..merge(conn, classroom, &given).await? })
}

/// Adds the students that have no line, and brings the others up to date. Nobody is removed.
pub async fn merge(
    conn: &mut Conn,
    classroom: &Classroom,
    given: &[(Given, Option<&Line>)],
) -> Result<RosterReport, ApiError> {
    let mut spellings = groups::spellings(conn, classroom.id).await?;
    let merged = given.iter().map(|(new, line)| Merged::of(new, *line, &mut spellings));
    let mut changed: Vec<Merged> = merged.filter(|line| !line.is_unchanged()).collect();
    let added = changed.iter().filter(|line| line.change.before.is_none()).count();
    refuse_if_over_limit(classroom.student_count as usize + added)?;

    write(conn, classroom.id, &changed).await?;
    note_edits(conn, &changed).await?;
    refuse_shared_numbers(conn, classroom.id, changed.iter().filter_map(Merged::new_number).collect()).await?;
    claims::by_address(conn, claims::Of::Classroom(classroom.id)).await?;
    let newcomers = changed.iter().filter(|line| line.change.before.is_none()).map(|line| line.change.email.clone());
    graders::refuse_addresses(conn, classroom.id, newcomers.collect()).await?;

    let mut leavers: BTreeMap<String, usize> = BTreeMap::new();
    for name in changed.iter().flat_map(Merged::groups_left) {
        *leavers.entry(name.clone()).or_default() += 1;
    }
    changed.sort_by_key(|line| line.change.before.is_none());
    Ok(RosterReport {
        added,
        updated: changed.len() - added,
        unchanged: given.len() - changed.len(),
        ignored_columns: Vec::new(),
        changes: changed.into_iter().take(LISTED_CHANGES).map(|line| line.change).collect(),
        groups_left: leavers.into_iter().map(|(name, students)| GroupLeft { name, students }).collect(),
        doubles: 0,
        encoding: None,
    })
}
