//! Courses, their staff, pools, classrooms and rosters. To anyone without a seat on its staff, a course is missing.
//! So it is to a grader, except where that role is asked for.

pub mod claims;
pub mod classrooms;
mod deck_copies;
pub mod decks;
pub mod graders;
pub mod removal;
pub mod source;
pub mod staff;

mod links;
mod manage;
mod similar;
mod undos;

pub use manage::MAX_CODE_CHARS;
use quizhall_core::access::Access::{Account, Direct, Session, Study};
use quizhall_core::access::{Role, StaffRole};
use quizhall_core::id::CourseId;
use quizhall_core::t;

use crate::db::{Conn, sql};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::routes::Routes;

/// The address by which staff know the roster line `s`. An LMS's is only ever shown: it opens and claims nothing.
pub const SHOWN_ADDRESS: &str = "COALESCE(s.email, (SELECT email FROM lti_people WHERE id = s.lti_person_id))";

#[rustfmt::skip]
pub fn routes(routes: &mut Routes) {
    routes.section("Courses");
    routes.get("/app/api/courses", Account, manage::list, "List the courses that you are on the staff of");
    routes.post("/app/api/courses", Account, manage::create, "Make a course");
    routes.get("/app/api/courses/{id}", Account, manage::show, "Show a course, with its staff, pools and classrooms");
    routes.patch("/app/api/courses/{id}", Direct, manage::change, "Rename or archive a course");
    routes.delete("/app/api/courses/{id}", Direct, manage::delete, "Delete a course, or archive it if it holds attempts");
    routes.put("/app/api/courses/{id}/staff", Direct, staff::appoint, "Put someone on the staff, or change their role");
    routes.patch("/app/api/courses/{id}/staff/{userId}", Direct, staff::change_role, "Change the role of someone on the staff");
    routes.delete("/app/api/courses/{id}/staff/{userId}", Direct, staff::remove, "Take someone off the staff");
    routes.put("/app/api/courses/{id}/pools/{poolId}", Account, links::link, "Open one of your pools to the staff");
    routes.get("/app/api/pools/{id}/courses", Account, links::of_pool, "List the courses that a pool is linked to");
    routes.delete("/app/api/courses/{id}/pools/{poolId}", Direct, links::unlink, "Unlink a pool");
    routes.get("/app/api/courses/{id}/undos", Direct, undos::list, "List the staff and links that you can bring back");
    routes.post("/app/api/courses/{id}/undos/{undoId}", Direct, undos::undo, "Bring back a seat on the staff, or a link");
    routes.post("/app/api/courses/{id}/classrooms", Account, classrooms::create, "Make a classroom");

    routes.section("Classrooms");
    routes.get("/app/api/classrooms/{id}", Account, classrooms::show, "Show a classroom");
    routes.patch("/app/api/classrooms/{id}", Direct, classrooms::change, "Rename or archive a classroom");
    routes.delete("/app/api/classrooms/{id}", Direct, classrooms::delete, "Delete a classroom, or archive it if it holds attempts");
    routes.get("/app/api/classrooms/{id}/decks", Direct, decks::list, "List the practice decks");
    routes.post("/app/api/classrooms/{id}/decks", Direct, decks::create, "Hand the classroom a copy of some questions");
    routes.get("/app/api/classrooms/{id}/decks/{deckId}", Direct, decks::questions, "List a deck's questions");
    routes.put("/app/api/classrooms/{id}/decks/{deckId}", Direct, decks::publish_again, "Publish a deck again, for students to update their copies");
    routes.delete("/app/api/classrooms/{id}/decks/{deckId}", Direct, decks::delete, "Withdraw a deck; copies that were taken stay");
    routes.post("/app/api/me/decks/{id}", Session, deck_copies::take, "Make a deck one of your own quizzes");
    routes.post("/app/api/me/decks/{id}/update", Session, deck_copies::update, "Merge a deck's latest edition into your copy");
    routes.section("Questions");
    routes.get("/app/api/questions/similar", Study, similar::find, "Find the questions that are most like a text");
}

/// The caller's role on a course, given the seat that they have on its staff.
fn role_of(caller: &Caller, seat: Option<StaffRole>) -> Option<StaffRole> {
    if caller.has_super_powers() {
        return Some(StaffRole::Owner);
    }
    seat.filter(|&seat| seat == StaffRole::Grader || caller.role != Role::Student)
}

/// The caller's role on a course, for the sake of something in it. `what` names that thing in the 404.
pub async fn admit(
    conn: &mut Conn,
    caller: &Caller,
    course: CourseId,
    needed: StaffRole,
    what: Sought,
) -> Result<StaffRole, ApiError> {
    let seats = if needed == StaffRole::Grader { "course_seats" } else { "course_staff" };
    let seat = sql(format!(
        "SELECT (SELECT role FROM {seats} WHERE course_id = $1 AND user_id = $2 LIMIT 1) FROM courses c WHERE c.id = $1 AND"
    ))
    .then(&caller.reaches("c.id"));
    let seat: Option<Option<StaffRole>> = seat.bind(course).bind(caller.user).column(conn).await?.pop();
    let role = seat.and_then(|seat| role_of(caller, seat)).ok_or_else(|| missing(what))?;
    require_role(role, needed).map(|()| role)
}

pub fn require_role(role: StaffRole, needed: StaffRole) -> Result<(), ApiError> {
    let refusal = |message| Err(ApiError::forbidden("role_required", message));
    match needed {
        _ if role >= needed => Ok(()),
        StaffRole::Owner => refusal(t!("Only an owner of the course can do this.")),
        _ => refusal(t!("Only an owner or an assistant of the course can do this.")),
    }
}

/// Makes the writers of a course's staff and links take turns.
pub async fn lock(
    conn: &mut Conn,
    caller: &Caller,
    course: CourseId,
    needed: StaffRole,
) -> Result<StaffRole, ApiError> {
    sql("SELECT id FROM courses WHERE id = $1").bind(course).locking().run(conn).await?;
    admit(conn, caller, course, needed, Sought::Course).await
}
