//! Whether the course grade goes too.

use quizhall_api::lms_grades::LmsGradeSettings;
use quizhall_core::access::StaffRole;
use quizhall_core::id::ClassroomId;
use quizhall_core::t;
use serde_json::json;

use super::due;
use super::tie::Tie;
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Done, Json, Path};
use crate::teaching::courses::{self, classrooms};
use crate::teaching::grading;

pub async fn set(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(LmsGradeSettings { sends_course_grade }): Json<LmsGradeSettings>,
) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, id).await?;
    courses::admit(&mut change, &caller, classroom.course_id, StaffRole::Owner, Sought::Classroom).await?;
    let tie = Tie::required(&mut change, id).await?;
    if sends_course_grade && !due::is_shown(&grading::read_grading(&mut change, id).await?) {
        let message = t!("Students would see the course grade in the LMS. Set it up and show it to them here first.");
        return Err(ApiError::conflict("not_shown", message));
    }
    let set = sql("INSERT INTO lti_gradebooks (context_id, sends_course_grade) VALUES ($1, $2)
         ON CONFLICT (context_id) DO UPDATE SET sends_course_grade = $2");
    set.bind(tie.id).bind(sends_course_grade).run(&mut change).await?;
    let payload = json!({ "classroom": classroom.name, "sendsCourseGrade": sends_course_grade });
    change.commit(Action::ClassroomSendGrades, id, payload).await?;
    Ok(Done)
}
