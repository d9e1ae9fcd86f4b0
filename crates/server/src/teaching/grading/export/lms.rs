//! Which released grades Moodle and Canvas get. How each wants them written is in `quizhall_formats::lms`.

use quizhall_api::gradebook::{Gradebook, GradebookRow};
use quizhall_core::course::{Entry, Missed, Standing};
use quizhall_core::exam::{Scale, State};
use quizhall_core::id::ClassroomId;
use quizhall_core::points::Points;
use quizhall_core::slug::Slug;
use quizhall_core::t;
use quizhall_formats::ExportFormat;
use quizhall_formats::lms::{self, Column, Lms, Mark, Student};

use super::cells::Counting;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::File;
use crate::teaching::exam::store::Evaluation;
use crate::teaching::grading::gradebook;

const HUNDRED: Points = Points::whole(100);

/// An LMS leaves a blank out of its totals, so an absence is the 0 that it counts as here.
fn absence(column: &Column) -> Mark {
    let grade = column.scale.as_ref().and_then(|scale| scale.grade(Points::ZERO, column.maximum));
    Mark::Scored { total: Points::ZERO, maximum: column.maximum, grade: grade.map(|grade| grade.text) }
}

fn of_evaluation(Counting { standing, outcome, grade, .. }: Counting, column: &Column) -> Mark {
    match (standing, outcome) {
        (Standing::Graded, Some(outcome)) => {
            Mark::Scored { total: outcome.total, maximum: outcome.maximum, grade: grade.map(|grade| grade.text) }
        }
        (Standing::Absent, _) => absence(column),
        (Standing::Excused, _) => Mark::Excused,
        _ => Mark::Blank,
    }
}

fn of_entry(entry: Option<Entry>, column: &Column) -> Mark {
    match entry {
        Some(Entry::Points(total)) => Mark::Scored { total, maximum: column.maximum, grade: None },
        Some(Entry::Missed(Missed::Absent)) => absence(column),
        Some(Entry::Missed(Missed::Excused)) => Mark::Excused,
        None => Mark::Blank,
    }
}

fn of_course(student: &GradebookRow) -> Mark {
    let course = student.course.clone();
    course.map_or(Mark::Blank, |course| Mark::Scored {
        total: course.percent,
        maximum: HUNDRED,
        grade: Some(course.text),
    })
}

/// Where a column's marks are in a row of the gradebook.
enum Source {
    Evaluation(usize),
    Typed(usize),
    Course,
}

/// A resit has no column beside its first evaluation's, or the LMS would count it twice.
fn columns(book: &Gradebook) -> (Vec<Source>, Vec<Column>) {
    let is_listed = |id| book.evaluations.iter().any(|column| column.id == id);
    let evaluations = book.evaluations.iter().enumerate().filter(|(_, column)| !column.resit_of.is_some_and(is_listed));
    let column =
        |title: &str, maximum: Points, scale: Option<Scale>| Column { title: title.to_owned(), maximum, scale };
    let evaluations = evaluations
        .map(|(position, it)| (Source::Evaluation(position), column(&it.title, it.maximum, Some(it.scale.clone()))));
    let typed = book.columns.iter().enumerate();
    let typed = typed.map(|(position, it)| (Source::Typed(position), column(&it.title, it.maximum, None)));
    let course = (Source::Course, column("Course grade", HUNDRED, Some(book.grading.scale.clone())));
    evaluations.chain(typed).chain(Some(course).filter(|_| !book.grading.categories.is_empty())).unzip()
}

/// A student whom the LMS no longer has would stop its import, so removed ones are left out.
async fn file(app: &App, lms: Lms, book: Gradebook, name: &str) -> Result<File, ApiError> {
    let written = app.heavy(async move {
        let (sources, columns) = columns(&book);
        let student = |row: &GradebookRow| {
            let mark = |(source, column): (&Source, &Column)| match *source {
                Source::Evaluation(position) => of_evaluation(Counting::of(&book, row, position), column),
                Source::Typed(position) => of_entry(row.entries.get(position).copied().flatten(), column),
                Source::Course => of_course(row),
            };
            Student {
                email: row.email.clone().unwrap_or_default(),
                name: row.name.clone(),
                student_number: row.student_number.clone(),
                groups: row.groups.clone(),
                marks: sources.iter().zip(&columns).map(mark).collect(),
            }
        };
        let students: Vec<Student> = book.students.iter().filter(|row| !row.removed).map(student).collect();
        lms::write(lms, &columns, &students).map_err(ApiError::internal)
    });
    Ok(File::download(Slug::from_title(&format!("{name} for {lms}")).as_str(), ExportFormat::Csv, written.await?))
}

/// Only those whom it is for, so that importing a resit over the first evaluation's column empties nobody's cell.
pub async fn results(app: &App, lms: Lms, classroom: ClassroomId, evaluation: &Evaluation) -> Result<File, ApiError> {
    if evaluation.state != State::Released {
        let message = t!("Moodle and Canvas get released results only. Release these first.");
        return Err(ApiError::conflict("not_released", message));
    }
    let mut book = gradebook::of_one(app, classroom, evaluation).await?;
    book.columns.clear();
    book.grading.categories.clear();
    book.students.retain(|student| !student.standings.contains(&Standing::NotForThem));
    file(app, lms, book, &evaluation.title).await
}

pub async fn gradebook(app: &App, caller: &Caller, lms: Lms, id: ClassroomId, name: &str) -> Result<File, ApiError> {
    let (_, book) = gradebook::read(app, caller, id, State::Released).await?;
    if book.evaluations.is_empty() && book.columns.is_empty() {
        let message = t!("Moodle and Canvas get released results only, and this classroom has none yet.");
        return Err(ApiError::conflict("not_released", message));
    }
    file(app, lms, book, name).await
}
