//! A tied classroom, as its grades need to know it.

use quizhall_core::id::{ClassroomId, LtiContextId, PlatformId};
use quizhall_core::t;
use serde::Deserialize;

use crate::db::{Conn, DbError, Query, sql};
use crate::platform::error::ApiError;

const SCOPES: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/";

#[derive(Clone, Deserialize)]
pub struct Tie {
    pub id: LtiContextId,
    pub classroom_id: ClassroomId,
    pub platform_id: PlatformId,
    pub platform_name: String,
    pub line_items_url: Option<String>,
    grade_scopes: String,
    pub sends_course_grade: bool,
    /// Something has changed since the last plan.
    pub awaits_plan: bool,
}

fn select() -> Query {
    sql("SELECT x.id, x.classroom_id, x.platform_id, p.name AS platform_name, x.line_items_url, x.grade_scopes,
                b.sends_course_grade IS TRUE AS sends_course_grade, (b.asked > b.planned) IS TRUE AS awaits_plan
         FROM lti_contexts x JOIN lti_platforms p ON p.id = x.platform_id LEFT JOIN lti_gradebooks b ON b.context_id = x.id")
}

impl Tie {
    pub async fn read(conn: &mut Conn, context: LtiContextId) -> Result<Option<Self>, DbError> {
        select().with("WHERE x.id = $?", context).optional(conn).await
    }

    pub async fn of(conn: &mut Conn, classroom: Option<ClassroomId>) -> Result<Option<Self>, DbError> {
        select().with("WHERE x.classroom_id = $?", classroom).optional(conn).await
    }

    pub async fn required(conn: &mut Conn, classroom: ClassroomId) -> Result<Self, ApiError> {
        let tie = Self::of(conn, Some(classroom)).await?;
        tie.ok_or_else(|| ApiError::not_found(t!("This classroom is not tied to a course of an LMS.")))
    }

    /// The whole name of a scope such as `score`, if the platform has offered it.
    fn scope(&self, name: &str) -> Option<&str> {
        self.grade_scopes.split(' ').find(|scope| scope.strip_prefix(SCOPES) == Some(name))
    }

    /// Those of the offered scopes that grades have a use for.
    pub fn scopes(&self) -> Vec<&str> {
        let line_items = self.scope("lineitem").or(self.scope("lineitem.readonly"));
        [self.scope("score"), self.scope("result.readonly"), line_items].into_iter().flatten().collect()
    }

    pub fn takes_grades(&self) -> bool {
        self.scope("score").is_some()
    }

    pub fn tells_results(&self) -> bool {
        self.scope("result.readonly").is_some()
    }

    pub fn makes_line_items(&self) -> bool {
        self.scope("lineitem").is_some()
    }

    pub fn tells_line_items(&self) -> bool {
        self.makes_line_items() || self.scope("lineitem.readonly").is_some()
    }
}
