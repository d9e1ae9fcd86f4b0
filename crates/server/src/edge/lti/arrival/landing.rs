//! Gives a person their place in the tied classroom, and finds the page that their click means.

use http::StatusCode;
use quizhall_api::lms::{ActivityTarget, ArrivalStep, LmsActivity};
use quizhall_core::exam::State;
use quizhall_core::id::{ClassroomId, LtiPersonId, StudentId, UserId};
use quizhall_core::t;
use quizhall_core::time::Timestamp;

use super::contexts::{self, Tied};
use super::staff::{self, Standing};
use super::{accounts, activities};
use crate::db::{Conn, DbError, sql};
use crate::edge::lti::message::{Launch, Purpose};
use crate::edge::lti::people::{self, Details, Seating};
use crate::edge::lti::refusal::Refusal;
use crate::edge::lti::{grades, roster};
use crate::teaching::exam::sittings::audience;
use crate::teaching::exam::store::{self, Evaluation};

pub fn not_open(cause: &'static str, message: &'static str) -> Refusal {
    Refusal::new(cause, message).with_status(StatusCode::FORBIDDEN).with_title(t!("This is not open to you now"))
}

pub enum Landing {
    Page(String),
    Step(ArrivalStep),
    /// What the launch said is stored all the same, and nobody is signed in.
    Closed(Refusal),
}

fn closed(cause: &'static str, message: &'static str) -> Landing {
    Landing::Closed(not_open(cause, message))
}

/// Also gives the topics to announce after the commit.
pub async fn enter(
    conn: &mut Conn,
    launch: &Launch,
    tied: Tied,
    (person, user): (LtiPersonId, UserId),
    now: Timestamp,
) -> Result<(Landing, Vec<String>), DbError> {
    let has_new_services = contexts::renew(conn, tied.id, launch).await?;
    let (activity, has_new_activity) = match &launch.purpose {
        Purpose::Resource { link_id, title } => {
            let (activity, is_new) = activities::note(conn, tied, launch, (link_id, title.as_deref())).await?;
            (Some(activity), is_new)
        }
        Purpose::DeepLinking(_) => (None, false),
    };
    let (landing, topics, has_new_line) = if accounts::teaches(launch) {
        let standing = staff::seat(conn, launch, tied, (person, user), now).await?;
        (for_staff(standing, tied.classroom_id, activity), Vec::new(), false)
    } else {
        enrol(conn, launch, tied.classroom_id, (person, user), activity, now).await?
    };
    roster::ask(conn, tied.id, now).await?;
    if has_new_services || has_new_activity || has_new_line {
        grades::ask(conn, tied.id, now).await?;
    }
    Ok((landing, topics))
}

/// Also gives the topics to announce, and whether the student's line is new to the roster or to their account.
async fn enrol(
    conn: &mut Conn,
    launch: &Launch,
    classroom: ClassroomId,
    (person, user): (LtiPersonId, UserId),
    activity: Option<LmsActivity>,
    now: Timestamp,
) -> Result<(Landing, Vec<String>, bool), DbError> {
    let line =
        sql("SELECT 1 FROM students WHERE classroom_id = $1 AND lti_person_id = $2 AND user_id = $3 AND NOT removed");
    let had_line = line.bind(classroom).bind(person).bind(user).exists(conn).await?;
    let details = Details::new(launch.name.as_deref(), launch.family_name.as_deref(), launch.student_number.as_deref());
    let refusal = match people::seat(conn, classroom, person, &details, now).await? {
        Seating::Seated { student, topics } => {
            let landing = for_student(conn, student, activity.and_then(|activity| activity.target)).await?;
            return Ok((landing, topics, !had_line));
        }
        Seating::RemovedByStaff => closed(
            "removed_from_roster",
            t!("A teacher has taken you off this class's roster in Quizhall. Ask them to bring you back."),
        ),
        Seating::ClassroomIsFull => {
            closed("classroom_full", t!("This class's roster in Quizhall is full. Tell your teacher."))
        }
    };
    Ok((refusal, Vec::new(), false))
}

fn for_staff(standing: Standing, classroom: ClassroomId, activity: Option<LmsActivity>) -> Landing {
    match (standing, activity) {
        (Standing::Removed, _) => closed(
            "removed_from_staff",
            t!("You were taken off this course's staff in Quizhall. One of its owners can let you in again, on the \
             classroom's LMS tab."),
        ),
        (Standing::Waiting, _) => closed(
            "waiting_for_owner",
            t!(
                "In Quizhall this course has other classrooms too, so one of its owners has to let you in. They find your \
             name on the classroom's LMS tab."
            ),
        ),
        (Standing::Grader, None) => closed(
            "grader",
            t!("In Quizhall you are a grader of this course, and only its teachers can add activities."),
        ),
        (Standing::Grader, Some(_)) => Landing::Page("/".to_owned()),
        (Standing::Seated, None) => Landing::Step(ArrivalStep::Pick),
        (Standing::Seated, Some(activity)) => Landing::Page(match activity.target {
            Some(ActivityTarget::Evaluation { id }) => format!("/evaluations/{id}"),
            Some(ActivityTarget::Deck { .. }) => format!("/classrooms/{classroom}/decks"),
            Some(ActivityTarget::Classroom) => format!("/classrooms/{classroom}"),
            None => format!("/classrooms/{classroom}/activities/{}", activity.id),
        }),
    }
}

/// An evaluation opens at its lobby, since reading an open attempt could move it to this device.
async fn for_student(conn: &mut Conn, student: StudentId, target: Option<ActivityTarget>) -> Result<Landing, DbError> {
    Ok(match target {
        None => closed("not_chosen", t!("Your teacher has not chosen yet what this activity opens. Try again later.")),
        Some(ActivityTarget::Classroom) => Landing::Page("/".to_owned()),
        Some(ActivityTarget::Deck { id }) => Landing::Page(format!("/decks/{id}")),
        Some(ActivityTarget::Evaluation { id }) => {
            let evaluation: Option<Evaluation> = store::select().with("WHERE id = $?", id).optional(conn).await?;
            match evaluation.filter(|evaluation| evaluation.state != State::Draft) {
                None => closed("not_open", t!("Your teacher has not opened this yet. Try again when it is time.")),
                Some(evaluation) if !audience::includes(conn, &evaluation, student).await? => closed(
                    "not_in_audience",
                    t!(
                        "This is for some students only, and you are not one of them. If you should be, tell your teacher."
                    ),
                ),
                Some(_) => Landing::Page(format!("/exams/{id}")),
            }
        }
    })
}
