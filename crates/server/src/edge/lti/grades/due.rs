//! What the platform's gradebook should hold: the released grades that students may see.

use std::collections::HashMap;
use std::fmt;

use quizhall_api::gradebook::{Gradebook, Grading};
use quizhall_api::lms_grades::LmsHold;
use quizhall_core::course::{Cell, Standing};
use quizhall_core::exam::{Feedback, State};
use quizhall_core::id::{EvaluationId, StudentId};
use quizhall_core::points::Points;

use super::tie::Tie;
use crate::db::{Bind, Value};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::teaching::exam::store::{self, Evaluation};
use crate::teaching::grading;

const COURSE_GRADE: &str = "Course grade";
const HUNDRED: Points = Points::whole(100);

/// What a column is for. It is spelled as a line item's `resourceId`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Resource {
    Evaluation(EvaluationId),
    CourseGrade,
}

impl Resource {
    pub fn parse(text: &str) -> Option<Self> {
        match text {
            "course-grade" => Some(Self::CourseGrade),
            _ => text.strip_prefix("evaluation-")?.parse().ok().map(Self::Evaluation),
        }
    }

    pub fn evaluation(self) -> Option<EvaluationId> {
        match self {
            Self::Evaluation(id) => Some(id),
            Self::CourseGrade => None,
        }
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Evaluation(id) => write!(out, "evaluation-{id}"),
            Self::CourseGrade => out.write_str("course-grade"),
        }
    }
}

impl<'de> serde::Deserialize<'de> for Resource {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).ok_or_else(|| serde::de::Error::custom("no resource's id"))
    }
}

impl Bind for Resource {
    const NULL: Value = Value::Text(None);

    fn value(&self) -> Value {
        self.to_string().value()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub total: Points,
    pub maximum: Points,
    pub is_absent: bool,
}

pub struct Due {
    pub label: String,
    pub maximum: Points,
    /// A student who is not here has an empty cell. `None` leaves the column as it is.
    pub marks: Option<HashMap<StudentId, Mark>>,
}

fn is_seen(evaluation: &Evaluation) -> bool {
    evaluation.settings().feedback > Feedback::None
}

pub fn hold_of(evaluation: &Evaluation) -> Option<LmsHold> {
    match evaluation {
        _ if !is_seen(evaluation) => Some(LmsHold::Hidden),
        Evaluation { resit_of: Some(_), .. } => Some(LmsHold::Resit),
        _ if evaluation.state != State::Released => Some(LmsHold::NotReleased),
        Evaluation { archived: true, .. } => Some(LmsHold::Archived),
        _ => None,
    }
}

pub fn is_shown(grading: &Grading) -> bool {
    grading.shown_to_students && !grading.categories.is_empty()
}

pub fn hold_of_course(tie: &Tie, grading: &Grading) -> Option<LmsHold> {
    if tie.sends_course_grade { (!is_shown(grading)).then_some(LmsHold::Hidden) } else { Some(LmsHold::TurnedOff) }
}

/// A resit stands in the first evaluation's place, as in the gradebook. In a column of its own it would count twice.
fn marks_of(first: &Evaluation, all: &[Evaluation], book: &Gradebook, cells: &[Vec<Cell>]) -> HashMap<StudentId, Mark> {
    let position = |evaluation: &Evaluation| book.evaluations.iter().position(|column| column.id == evaluation.id);
    let resits = all.iter().filter(|resit| resit.resit_of == Some(first.id) && is_seen(resit));
    let resits: Vec<_> = resits.filter_map(|resit| position(resit).zip(resit.resit_counts)).collect();
    let own = position(first);
    let mark = |cells: &Vec<Cell>| {
        let own = *cells.get(own?)?;
        let resits = resits.iter().filter_map(|&(at, counts)| cells.get(at).map(|&cell| (cell, counts, cell)));
        let Cell { standing, score } = own.replaced_by(resits).unwrap_or(own);
        score.map(|score| Mark {
            total: score.total(),
            maximum: score.maximum(),
            is_absent: standing == Standing::Absent,
        })
    };
    book.students.iter().zip(cells).filter_map(|(student, cells)| Some((student.id, mark(cells)?))).collect()
}

fn course_grades(book: &Gradebook) -> HashMap<StudentId, Mark> {
    let mark = |total| Mark { total, maximum: HUNDRED, is_absent: false };
    book.students.iter().filter_map(|student| Some((student.id, mark(student.course.as_ref()?.percent)))).collect()
}

/// For each released evaluation, and for the course grade if it goes. Any other column should be empty.
pub async fn read(app: &App, tie: &Tie) -> Result<HashMap<Resource, Due>, ApiError> {
    let mut evaluations = store::read_classroom(app, tie.classroom_id).await?;
    evaluations.retain(|evaluation| evaluation.state == State::Released);
    if evaluations.is_empty() && !tie.sends_course_grade {
        return Ok(HashMap::new());
    }
    let ((book, cells), tie) = (grading::with_cells(app, tie.classroom_id, State::Released, None).await?, tie.clone());
    app.heavy(async move {
        let of_evaluation = |evaluation: &Evaluation| {
            let marks = match hold_of(evaluation) {
                None => Some(marks_of(evaluation, &evaluations, &book, &cells)),
                Some(LmsHold::Archived) => None,
                Some(_) => Some(HashMap::new()),
            };
            let column = book.evaluations.iter().find(|column| column.id == evaluation.id);
            let maximum = column.map(|column| column.maximum).filter(|&most| most > Points::ZERO).unwrap_or(HUNDRED);
            (Resource::Evaluation(evaluation.id), Due { label: evaluation.title.clone(), maximum, marks })
        };
        let of_course = hold_of_course(&tie, &book.grading).is_none().then(|| {
            let marks = Some(course_grades(&book));
            (Resource::CourseGrade, Due { label: COURSE_GRADE.to_owned(), maximum: HUNDRED, marks })
        });
        Ok(evaluations.iter().map(of_evaluation).chain(of_course).collect())
    })
    .await
}
