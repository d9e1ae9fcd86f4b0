//! What the teacher is told: how many grades have arrived, and why the others have not.

use std::collections::{BTreeSet, HashMap};

use quizhall_api::gradebook::Grading;
use quizhall_api::lms_grades::{ClassroomLmsGrades, EvaluationLmsGrades, LmsColumn, LmsGrade, LmsGradeState, LmsHold};
use quizhall_core::exam::State;
use quizhall_core::id::{ClassroomId, EvaluationId, LtiColumnId, LtiPersonId, StudentId};
use quizhall_core::language::translated;
use quizhall_core::points::Points;
use quizhall_core::roster::sort_key;
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;

use super::columns::{self, Column};
use super::due::{self, Resource};
use super::send::SendGrades;
use super::tie::Tie;
use crate::db::{Conn, DbError, Value, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::platform::jobs;
use crate::teaching::courses::classrooms;
use crate::teaching::exam::store::{self, Evaluation};
use crate::teaching::grading;

/// A cell `g` of a column `c`, as a position in `STATES`. A grade that was in a deleted column is there no longer.
const STATE: &str = "CASE WHEN c.is_deleted THEN CASE WHEN g.total IS NULL THEN 0 ELSE 2 END
    WHEN g.state = 'refused' THEN 3 WHEN g.state = 'waiting' THEN 2 WHEN g.total IS NULL THEN 0 ELSE 1 END";
const STATES: [LmsGradeState; 4] =
    [LmsGradeState::Cleared, LmsGradeState::Arrived, LmsGradeState::Waiting, LmsGradeState::Refused];
const CELLS: &str = "lti_grades g JOIN lti_columns c ON c.id = g.column_id WHERE g.column_id IN ($1)";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ColumnPath {
    pub id: ClassroomId,
    /// `evaluation-ID` or `course-grade`.
    resource_id: String,
}

impl ColumnPath {
    pub fn resource(&self) -> Result<Resource, ApiError> {
        Resource::parse(&self.resource_id).ok_or_else(|| missing(Sought::Column))
    }
}

/// A deleted column is of no interest once another takes the grades.
fn columns_of(resource: Resource, all: &[Column]) -> Vec<&Column> {
    let own = all.iter().filter(|column| column.resource_id == resource);
    let (deleted, others): (Vec<_>, Vec<_>) = own.partition(|column| column.is_deleted);
    if others.is_empty() { deleted } else { others }
}

fn ids(columns: &[&Column]) -> Value {
    Value::ids(columns.iter().map(|column| column.id))
}

struct Overview {
    tie: Tie,
    columns: Vec<Column>,
    /// The columns that have a job which has not given up.
    being_sent: Vec<LtiColumnId>,
    not_in_lms: usize,
}

impl Overview {
    async fn read(conn: &mut Conn, tie: Tie) -> Result<Self, DbError> {
        let jobs = jobs::unfinished::<SendGrades>(conn).await?.into_iter().filter(|job| !job.has_failed);
        let strangers =
            sql("SELECT COUNT(*) FROM students WHERE classroom_id = $1 AND lti_person_id IS NULL AND NOT removed");
        let (not_in_lms,) = strangers.bind(tie.classroom_id).one(conn).await?;
        let being_sent = jobs.map(|unfinished| unfinished.job.column).collect();
        Ok(Self { columns: columns::of_context(conn, tie.id).await?, tie, being_sent, not_in_lms })
    }

    async fn column(
        &self,
        conn: &mut Conn,
        resource: Resource,
        title: &str,
        hold: Option<LmsHold>,
    ) -> Result<LmsColumn, DbError> {
        let own = columns_of(resource, &self.columns);
        let counts = sql(format!(
            "SELECT worst, COUNT(*) FROM (SELECT MAX({STATE}) AS worst FROM {CELLS} GROUP BY g.person_id) AS students GROUP BY worst"
        ));
        let counts: HashMap<usize, usize> = counts.bind(ids(&own)).all(conn).await?.into_iter().collect();
        let [cleared, arrived, waiting, refused] =
            std::array::from_fn(|state| counts.get(&state).copied().unwrap_or(0));
        Ok(LmsColumn {
            resource_id: resource.to_string(),
            evaluation_id: resource.evaluation(),
            title: title.to_owned(),
            hold: if self.tie.takes_grades() { hold } else { Some(LmsHold::NotOffered) },
            arrived,
            waiting,
            refused,
            cleared,
            trouble: own.iter().find_map(|column| column.trouble.as_deref()).filter(|_| waiting > 0).map(translated),
            is_deleted: own.iter().any(|column| column.is_deleted),
            is_trying: self.tie.awaits_plan || own.iter().any(|column| self.being_sent.contains(&column.id)),
        })
    }

    async fn of_evaluation(&self, conn: &mut Conn, evaluation: &Evaluation) -> Result<LmsColumn, DbError> {
        self.column(conn, Resource::Evaluation(evaluation.id), &evaluation.title, due::hold_of(evaluation)).await
    }

    async fn all(
        &self,
        conn: &mut Conn,
        evaluations: &[Evaluation],
        grading: &Grading,
    ) -> Result<Vec<LmsColumn>, DbError> {
        let mut resources: BTreeSet<Resource> = self.columns.iter().map(|column| column.resource_id).collect();
        let released = evaluations.iter().filter(|evaluation| evaluation.state == State::Released);
        resources.extend(released.map(|evaluation| Resource::Evaluation(evaluation.id)));
        resources.extend(self.tie.sends_course_grade.then_some(Resource::CourseGrade));
        let mut listed = Vec::new();
        for resource in resources {
            let evaluation = evaluations.iter().find(|evaluation| Some(evaluation.id) == resource.evaluation());
            listed.extend(match (resource, evaluation) {
                (_, Some(evaluation)) => Some(self.of_evaluation(conn, evaluation).await?),
                (Resource::CourseGrade, _) => Some(
                    self.column(conn, resource, t!("Course grade"), due::hold_of_course(&self.tie, grading)).await?,
                ),
                // That of a deleted evaluation is listed until it has been cleared.
                _ => {
                    let label = columns_of(resource, &self.columns).first().map_or("", |column| &column.label);
                    let column = self.column(conn, resource, label, Some(LmsHold::NotReleased)).await?;
                    (column.waiting + column.refused > 0).then_some(LmsColumn { evaluation_id: None, ..column })
                }
            });
        }
        Ok(listed)
    }
}

pub async fn of_evaluation(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Option<EvaluationLmsGrades>>, ApiError> {
    let ((evaluation, _), conn) = (store::load(&app, &caller, id).await?, &mut app.db.reader());
    let Some(tie) = Tie::of(conn, evaluation.classroom_id).await? else { return Ok(Json(None)) };
    let overview = Overview::read(conn, tie).await?;
    let column = overview.of_evaluation(conn, &evaluation).await?;
    Ok(Json(Some(EvaluationLmsGrades {
        platform_name: overview.tie.platform_name,
        not_in_lms: overview.not_in_lms,
        column,
    })))
}

pub async fn of_classroom(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<ClassroomLmsGrades>, ApiError> {
    let conn = &mut app.db.reader();
    classrooms::load(conn, &caller, id).await?;
    let tie = Tie::required(conn, id).await?;
    let (overview, grading) = (Overview::read(conn, tie).await?, grading::read_grading(conn, id).await?);
    let columns = overview.all(conn, &store::read_classroom(&app, id).await?, &grading).await?;
    let Overview { tie, not_in_lms, .. } = overview;
    Ok(Json(ClassroomLmsGrades {
        takes_grades: tie.takes_grades(),
        sends_course_grade: tie.sends_course_grade,
        can_send_course_grade: due::is_shown(&grading),
        platform_name: tie.platform_name,
        not_in_lms,
        columns,
    }))
}

#[derive(Default, Deserialize)]
struct Cell {
    person_id: Option<LtiPersonId>,
    position: Option<usize>,
    total: Option<Points>,
    maximum: Option<Points>,
    is_absent: bool,
    arrived_at: Option<Timestamp>,
    trouble: Option<String>,
}

type Line = (StudentId, String, Option<String>, Option<LtiPersonId>, bool);

async fn students(app: App, tie: Tie, resource: Resource) -> Result<Vec<LmsGrade>, ApiError> {
    let conn = &mut app.db.reader();
    let columns = columns::of_context(conn, tie.id).await?;
    // Of a student's cells in several columns, the last and so the worst is kept.
    let cells = sql(format!(
        "SELECT g.person_id, {STATE} AS position, g.total, g.maximum, g.is_absent, g.arrived_at, g.trouble FROM {CELLS} ORDER BY 2"
    ));
    let cells: Vec<Cell> = cells.bind(ids(&columns_of(resource, &columns))).all(conn).await?;
    let mut cells: HashMap<_, _> = cells.into_iter().map(|cell| (cell.person_id, cell)).collect();
    let lines = sql("SELECT id, name, family_name, lti_person_id, removed FROM students WHERE classroom_id = $1");
    let mut lines: Vec<Line> = lines.bind(tie.classroom_id).all(conn).await?;
    lines.retain(|(.., person, is_removed)| !is_removed || cells.contains_key(person));
    lines.sort_by_cached_key(|(id, name, family_name, ..)| (sort_key(name, family_name.as_deref()), *id));
    let grade = |(id, name, _, person, _): Line| {
        let Cell { position, total, maximum, is_absent, arrived_at, trouble, .. } =
            cells.remove(&person).unwrap_or_default();
        let without_cell = if person.is_some() { LmsGradeState::NoGrade } else { LmsGradeState::NotInLms };
        let state = position.and_then(|position| STATES.get(position).copied()).unwrap_or(without_cell);
        let arrived_at = arrived_at.filter(|_| state <= LmsGradeState::Arrived);
        LmsGrade { id, name, state, total, maximum, is_absent, arrived_at, trouble: trouble.as_deref().map(translated) }
    };
    Ok(lines.into_iter().map(grade).collect())
}

/// By family name.
pub async fn of_students(
    app: App,
    caller: Caller,
    Path(path): Path<ColumnPath>,
) -> Result<Json<Vec<LmsGrade>>, ApiError> {
    classrooms::load(&mut app.db.reader(), &caller, path.id).await?;
    let tie = Tie::required(&mut app.db.lookup(), path.id).await?;
    app.heavy(students(app.clone(), tie, path.resource()?)).await.map(Json)
}
