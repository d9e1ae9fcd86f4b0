//! Grades: giving them, changing them, and reading them.

mod correction;
mod course;
mod desk;
mod duties;
mod export;
mod gradebook;
mod history;
mod mark;
mod new_key;
mod pile;
mod progress;
mod regrade;
mod results;
mod review;
mod rubric;
mod totals;
mod waiting;
mod wrong_answers;

pub use course::calculation::for_student as own_course_grade;
pub use course::categories::read as read_grading;
pub use course::copy::{copy_grading, count_alike};
pub use gradebook::with_cells;
pub use mark::record_as_adjustment;
use quizhall_core::access::Access::{Direct, ReleasedGrades, Session};
pub use review::{for_staff as script, for_student as own_review};

use crate::platform::routes::Routes;
use crate::teaching::statistics;

#[rustfmt::skip]
pub fn routes(routes: &mut Routes) {
    routes.section("Grading");
    routes.get("/app/api/evaluations/{id}/results", Direct, results::show, "Show each student's points, and what is left to grade");
    routes.get("/app/api/evaluations/{id}/results.csv", Direct, export::results_csv, "Export the results as CSV");
    routes.get("/app/api/evaluations/{id}/results.xlsx", Direct, export::results_xlsx, "Export the results as XLSX");
    routes.get("/app/api/evaluations/{id}/grading-progress", Direct, progress::show, "Show how far each question and each grader is, and how the graders' means differ");
    routes.get("/app/api/me/duties", Session, duties::list, "List your courses' evaluations that are not yet released");
    routes.get("/app/api/me/marking", Direct, waiting::list, "List the courses that you are a grader of, and what waits to be marked");
    routes.get("/app/api/evaluations/{id}/statistics", Direct, statistics::show, "Show its statistics, and those of each question");
    routes.get("/app/api/evaluations/{id}/questions/{itemId}", Direct, history::show, "Show its own copy of a question, and the regrades of that");
    routes.get("/app/api/evaluations/{id}/questions/{itemId}/answers", Direct, pile::show, "List the answers to one question, without names");
    routes.get("/app/api/evaluations/{id}/questions/{itemId}/wrong-answers", Direct, wrong_answers::show, "Group the wrong answers to a short question or its blanks");
    routes.post("/app/api/evaluations/{id}/questions/{itemId}/regrade", Direct, regrade::regrade, "Put a key right, neutralise its item, or take a regrade back");
    routes.get("/app/api/attempts/{id}/script", Direct, review::for_staff, "As staff, read a student's attempt");
    routes.put("/app/api/attempts/{id}/grades/{itemId}", Direct, mark::give, "Grade an answer or one of its parts, or override its points");
    routes.get("/app/api/attempts/{id}/grades/{itemId}/history", Direct, mark::history, "List who gave it what, newest first");
    routes.get("/app/api/attempts/{id}/review", Session, review::for_student, "Review your attempt, as far as the feedback setting allows");
    routes.get("/app/api/classrooms/{id}/gradebook", Direct, gradebook::show, "Show the classroom across its evaluations");
    routes.get("/app/api/classrooms/{id}/gradebook.csv", Direct, export::gradebook_csv, "Export the gradebook as CSV");
    routes.get("/app/api/classrooms/{id}/gradebook.xlsx", Direct, export::gradebook_xlsx, "Export the gradebook as XLSX");
    routes.get("/app/api/classrooms/{id}/released-results", ReleasedGrades, gradebook::released, "Show the released part of the gradebook");
    desk::routes(routes);
    course::routes(routes);
    rubric::routes(routes);
}
