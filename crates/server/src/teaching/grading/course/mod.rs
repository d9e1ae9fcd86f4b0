//! The course grade: its categories, the columns that staff type, excuses, and each student's calculation.

pub mod calculation;
pub mod categories;
pub mod columns;
pub mod copy;
pub mod entries;
pub mod excuses;

mod import;

use quizhall_api::courses::Classroom;
use quizhall_core::access::Access::{Direct, Session};
use quizhall_core::access::StaffRole;
use quizhall_core::id::ClassroomId;

use crate::platform::audit::Change;
use crate::platform::error::{ApiError, Sought};
use crate::platform::routes::Routes;
use crate::teaching::courses::{self, classrooms};

#[rustfmt::skip]
pub fn routes(routes: &mut Routes) {
    routes.get("/app/api/classrooms/{id}/grading", Direct, categories::show, "Show how the course grade is made");
    routes.put("/app/api/classrooms/{id}/grading", Direct, categories::set, "Set the course grade's categories and scale");
    routes.get("/app/api/classrooms/{id}/gradebook/{studentId}", Direct, calculation::for_staff, "Show how a student's course grade comes about");
    routes.get("/app/api/me/classrooms/{id}/grade", Session, calculation::for_student, "Show your own course grade, from released results");
    routes.put("/app/api/evaluations/{id}/excuses/{studentId}", Direct, excuses::give, "Leave an evaluation out of a student's course grade");
    routes.delete("/app/api/evaluations/{id}/excuses/{studentId}", Direct, excuses::take_back, "Make it count for them again");
    routes.post("/app/api/classrooms/{id}/columns", Direct, columns::create, "Add a typed column to the gradebook");
    routes.patch("/app/api/classrooms/{id}/columns/{columnId}", Direct, columns::change, "Change, release or withdraw a typed column");
    routes.delete("/app/api/classrooms/{id}/columns/{columnId}", Direct, columns::delete, "Delete a typed column with its points");
    routes.post("/app/api/classrooms/{id}/columns/{columnId}/entries", Direct, import::import, "Fill a typed column from a CSV, XLSX or ODS file");
    routes.put("/app/api/classrooms/{id}/columns/{columnId}/entries/{studentId}", Direct, entries::set, "Type a student's points");
    routes.get("/app/api/classrooms/{id}/columns/{columnId}/entries/{studentId}/history", Direct, entries::history, "List who typed what, newest first");
}

/// Makes the writers of a classroom's grading take turns, and gives the caller's role.
async fn lock(change: &mut Change, id: ClassroomId) -> Result<(Classroom, StaffRole), ApiError> {
    let caller = change.caller.clone();
    let classroom = classrooms::lock(change, &caller, id).await?;
    let role = courses::admit(change, &caller, classroom.course_id, StaffRole::Assistant, Sought::Classroom).await?;
    Ok((classroom, role))
}

/// Only an owner changes what students have been given.
fn require_owner_if(is_given: bool, role: StaffRole) -> Result<(), ApiError> {
    courses::require_role(role, if is_given { StaffRole::Owner } else { StaffRole::Assistant })
}
