//! One student's course grade, and how it comes about.

use quizhall_api::gradebook::{
    CalculatedCategory, CalculatedResult, Calculation, CourseGrade, Gradebook, GradebookRow,
};
use quizhall_core::course::{self, Category, CategoryMean, Cell, Entry, Score, Share, Standing, Weighted};
use quizhall_core::exam::State;
use quizhall_core::id::{ClassroomId, StudentId};
use quizhall_core::t;
use schemars::JsonSchema;
use serde::Deserialize;

use super::categories;
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::courses::{claims, classrooms};
use crate::teaching::grading::gradebook;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RowPath {
    id: ClassroomId,
    student_id: StudentId,
}

/// A position among the gradebook's evaluations, or among its typed columns.
#[derive(Clone, Copy)]
enum Member {
    Evaluation(usize),
    Typed(usize),
}

/// The members of each category that a gradebook has. A draft is not there, nor is what was archived.
pub struct Members(Vec<Vec<Member>>);

/// `cells` has the student's cell for each evaluation.
fn cell(book: &Gradebook, student: &GradebookRow, cells: &[Cell], member: Member) -> Option<Cell> {
    match member {
        Member::Evaluation(position) => cells.get(book.counting(student, position)).copied(),
        Member::Typed(position) => {
            Some(Entry::cell(*student.entries.get(position)?, book.columns.get(position)?.maximum))
        }
    }
}

fn result(book: &Gradebook, student: &GradebookRow, cells: &[Cell], member: Member) -> Option<CalculatedResult> {
    let Cell { standing, score } = cell(book, student, cells, member)?;
    let is_graded = standing == Standing::Graded;
    let common = |title: &str, maximum| CalculatedResult {
        title: title.to_owned(),
        evaluation_id: None,
        resit: None,
        standing,
        total: score.map(Score::total).filter(|_| is_graded),
        maximum: score.map_or(maximum, Score::maximum),
        percent: score.map(|score| Share::from(score).percent()),
        has_late_penalty: false,
        dropped: false,
    };
    let position = match member {
        Member::Typed(position) => {
            return book.columns.get(position).map(|column| common(&column.title, column.maximum));
        }
        Member::Evaluation(position) => position,
    };
    let counting = book.counting(student, position);
    let (first, counted) = (book.evaluations.get(position)?, book.evaluations.get(counting)?);
    let outcome = student.outcomes.get(counting)?.as_ref().filter(|_| is_graded);
    Some(CalculatedResult {
        evaluation_id: Some(first.id),
        resit: (counting != position).then(|| counted.title.clone()),
        total: outcome.map(|outcome| outcome.total),
        has_late_penalty: outcome.is_some_and(|it| it.late.as_ref().is_some_and(|late| late.earned > it.total)),
        ..common(&first.title, counted.maximum)
    })
}

impl Members {
    pub fn of(book: &Gradebook) -> Self {
        let members = |category: &Category| {
            let evaluation = |&id| book.evaluations.iter().position(|found| found.id == id).map(Member::Evaluation);
            let typed = |&id| book.columns.iter().position(|found| found.id == id).map(Member::Typed);
            let evaluations = category.evaluation_ids.iter().filter_map(evaluation);
            evaluations.chain(category.column_ids.iter().filter_map(typed)).collect()
        };
        Self(book.grading.categories.iter().map(members).collect())
    }

    fn calculate(&self, book: &Gradebook, student: &GradebookRow, cells: &[Cell]) -> course::Calculation {
        let weighted = |(category, members): (&Category, &Vec<Member>)| Weighted {
            weight: category.weight,
            drop_lowest: category.drop_lowest,
            scores: members.iter().map(|&member| cell(book, student, cells, member)?.score).collect(),
        };
        course::Calculation::of(&book.grading.categories.iter().zip(&self.0).map(weighted).collect::<Vec<_>>())
    }

    pub fn grade(&self, book: &Gradebook, student: &GradebookRow, cells: &[Cell]) -> Option<CourseGrade> {
        book.grading.scale.grade_of(&self.calculate(book, student, cells).course?).map(CourseGrade::from)
    }

    fn explain(&self, book: &Gradebook, student: &GradebookRow, cells: &[Cell]) -> Vec<CalculatedCategory> {
        let explained = |((category, members), found): ((&Category, &Vec<Member>), CategoryMean)| {
            let line = |(position, &member)| {
                let dropped = found.dropped.contains(&position);
                Some(CalculatedResult { dropped, ..result(book, student, cells, member)? })
            };
            CalculatedCategory {
                name: category.name.clone(),
                weight: category.weight,
                drop_lowest: category.drop_lowest,
                percent: found.mean.as_ref().map(Share::percent),
                results: members.iter().enumerate().filter_map(line).collect(),
            }
        };
        let means = self.calculate(book, student, cells).categories;
        book.grading.categories.iter().zip(&self.0).zip(means).map(explained).collect()
    }
}

async fn read(
    app: &App,
    (id, classroom_name): (ClassroomId, String),
    student: StudentId,
    from: State,
) -> Result<Calculation, ApiError> {
    let (book, cells) = gradebook::with_cells(app, id, from, Some(student)).await?;
    let (student, cells) = book.students.first().zip(cells.first()).ok_or_else(|| missing(Sought::Student))?;
    Ok(Calculation {
        student_name: student.name.clone(),
        classroom_name,
        categories: Members::of(&book).explain(&book, student, cells),
        course: student.course.clone(),
        scale: book.grading.scale.clone(),
    })
}

pub async fn for_staff(
    app: App,
    caller: Caller,
    Path(RowPath { id, student_id }): Path<RowPath>,
) -> Result<Json<Calculation>, ApiError> {
    let classroom = classrooms::load(&mut app.db.reader(), &caller, id).await?;
    read(&app, (id, classroom.name), student_id, State::Running).await.map(Json)
}

pub async fn for_student(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Calculation>, ApiError> {
    let student = claims::seat(&app, &caller, id).await?.ok_or_else(|| missing(Sought::Classroom))?;
    if !categories::read(&mut app.db.reader(), id).await?.shown_to_students {
        return Err(ApiError::forbidden("not_shown", t!("Your teacher does not show the course grade here.")));
    }
    let (name,) = sql("SELECT name FROM classrooms WHERE id = $1").bind(id).one(&mut app.db.lookup()).await?;
    let mut calculation = read(&app, (id, name), student, State::Released).await?;
    for category in &mut calculation.categories {
        category.results.retain(|result| result.standing != Standing::NotForThem);
    }
    Ok(Json(calculation))
}
