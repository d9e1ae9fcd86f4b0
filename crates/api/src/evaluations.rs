//! Evaluations and templates, as their staff prepare and run them. Nothing here but `Live` is about a student.

use http::Method;
use quizhall_core::access::StaffRole;
use quizhall_core::exam::room::Room;
use quizhall_core::exam::{
    ExtraTime, Feedback, Keep, LatePenalty, Mode, Move, ResitCounts, Scale, Settings, ShowKeys, State,
};
use quizhall_core::id::{
    AttemptId, CategoryId, ClassroomId, CourseId, EvaluationId, ItemId, ItemQuestionId, PoolId, QuestionId, StudentId,
};
use quizhall_core::points::Points;
use quizhall_core::question::{Excerpt, QuestionType};
use quizhall_core::time::Timestamp;
use quizhall_core::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Call;
use crate::loose::clearable;
use crate::room::{Absences, Moves};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EvaluationSummary {
    pub id: EvaluationId,
    pub course_id: CourseId,
    /// Null for a template, which is always a draft.
    pub classroom_id: Option<ClassroomId>,
    pub title: String,
    pub mode: Mode,
    pub state: State,
    pub archived: bool,
    /// `closesAt`, as pauses and extensions for everyone have moved it.
    pub moved_close: Option<Timestamp>,
    /// Students' extra time applies: it has a duration, or a planned window of 8 hours or less.
    pub has_extra_time: bool,
    pub has_exceptions: bool,
    /// That of the first sitting to come, if it has exceptions. It then runs again by itself, and cannot be released yet.
    pub next_opening: Option<Timestamp>,
    /// Its own sitting has ended, so it runs only for those with an exception.
    pub is_own_sitting_closed: bool,
    /// It is for some groups or students only.
    pub has_audience: bool,
    /// The evaluation in whose place its grades stand.
    pub resit_of: Option<EvaluationId>,
    pub resit_counts: Option<ResitCounts>,
    /// Its course's.
    pub time_zone: Option<String>,
    #[serde(flatten)]
    pub settings: Settings,
}

/// An evaluation that its staff still have to prepare, run, grade or release.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Duty {
    pub evaluation: EvaluationSummary,
    pub course_name: String,
    pub classroom_name: String,
    pub role: StaffRole,
    /// How many attempts are open, and how many have ended.
    pub working: usize,
    pub ended: usize,
    /// How many answers of ended attempts wait for a grade.
    pub ungraded: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    #[serde(flatten)]
    pub summary: EvaluationSummary,
    /// No tool is given these.
    #[serde(flatten)]
    pub room: Option<Room>,
    /// The caller's, on its course.
    pub role: StaffRole,
    /// Rises with every change of its items.
    pub revision: i64,
    pub items: Vec<EvaluationItem>,
    /// Without bonus items and neutralised ones.
    pub maximum: Points,
    /// Its items, its mode, its shuffling, its marking and its tries can no longer change.
    pub has_begun: bool,
    /// All the extensions for everyone.
    pub extended_s: i64,
    pub server_now: Timestamp,
    /// What tools have replaced in the last 30 days, newest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced_texts: Vec<ReplacedText>,
}

words! {
    pub enum TextField {
        Title = "title",
        Instructions = "instructions",
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReplacedText {
    pub id: i64,
    pub field: TextField,
    pub former: String,
    pub replaced_at: Timestamp,
    /// The field is still as the tool left it.
    pub can_undo: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EvaluationItem {
    pub id: ItemId,
    /// For a draw, of each question drawn.
    pub points: Points,
    pub bonus: bool,
    pub neutralised: bool,
    pub question: Option<FrozenQuestion>,
    pub draw: Option<DescribedDraw>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FrozenQuestion {
    pub id: QuestionId,
    /// The id of the evaluation's own copy, as attempts and the routes under `questions/` know it.
    pub copy_id: ItemQuestionId,
    /// A regrade has made that copy differ from this version in its pool.
    pub corrected: bool,
    #[serde(rename = "type")]
    pub question_type: QuestionType,
    #[serde(flatten)]
    pub excerpt: Excerpt,
    pub version: i64,
    /// Null once the question has left its pool, as is `latestVersion`.
    pub pool_id: Option<PoolId>,
    pub latest_version: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Draw {
    pub pool_id: PoolId,
    /// With those below it. Without one, the whole pool.
    pub category_id: Option<CategoryId>,
    pub count: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DescribedDraw {
    pub from: Draw,
    /// The category's path, or the pool's name.
    pub name: String,
    pub candidates: usize,
}

/// Either `questionId` or `draw`.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct WantedItem {
    pub question_id: Option<QuestionId>,
    pub draw: Option<Draw>,
    /// By default as the item has them, or else the question's own `points`, or 1. A draw takes those that all its
    /// candidates agree on.
    pub points: Option<Points>,
    /// A bonus stays out of the maximum. By default as the item has it, or false.
    pub bonus: Option<bool>,
    /// It counts for nothing. By default as the item has it, or false.
    pub neutralised: Option<bool>,
    /// A question that is an item already keeps its version, unless this is true.
    pub latest_version: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewEvaluation {
    pub title: String,
    pub mode: Mode,
    /// From the course's linked pools. Each becomes an item of its own `points`, or of 1.
    #[serde(default)]
    pub question_ids: Vec<QuestionId>,
    /// Its settings or its items, as `PATCH` takes them. If they are refused, nothing is made.
    pub changes: Option<EvaluationChanges>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MoreItems {
    pub question_ids: Vec<QuestionId>,
    /// For each. By default its own `points`, or 1.
    pub points: Option<Points>,
}

/// Whatever is absent stays as it is, and null clears what can be cleared.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct EvaluationChanges {
    pub title: Option<String>,
    pub mode: Option<Mode>,
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub instructions: Option<Option<String>>,
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub duration_s: Option<Option<u32>>,
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub opens_at: Option<Option<Timestamp>>,
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub closes_at: Option<Option<Timestamp>>,
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub due_at: Option<Option<Timestamp>>,
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub late_penalty: Option<Option<LatePenalty>>,
    /// For a resit.
    pub resit_counts: Option<ResitCounts>,
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub max_attempts: Option<Option<u32>>,
    pub shuffle_items: Option<bool>,
    pub shuffle_choices: Option<bool>,
    pub negative_marking: Option<bool>,
    pub grading_scale: Option<Scale>,
    pub feedback: Option<Feedback>,
    pub keep: Option<Keep>,
    /// This, `tryPenalty` and `showKeys` are for an exercise. One that becomes an exam loses them.
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub tries: Option<Option<u32>>,
    pub try_penalty: Option<Points>,
    pub show_keys: Option<ShowKeys>,
    pub show_criteria: Option<bool>,
    /// No tool can set this, `networks`, `safeExamBrowser`, `allowsPhones` or `watchesLeaving`.
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub access_code: Option<Option<String>>,
    /// Each as `192.0.2.7`, `192.0.2.0/24` or `192.0.2.10-192.0.2.40`, in IPv4 or IPv6. Empty is anywhere.
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub networks: Option<Option<Vec<String>>>,
    pub safe_exam_browser: Option<bool>,
    pub allows_phones: Option<bool>,
    pub watches_leaving: Option<bool>,
    /// All the items, in their order. One that is left out is removed.
    pub items: Option<Vec<WantedItem>>,
    /// With `items`: the `revision` that was read. If someone has changed the items since, the reply is 409.
    pub revision: Option<i64>,
    pub archived: Option<bool>,
    /// Puts back one of `replacedTexts`, by its id. If that text has been changed again since, the reply is 409.
    pub undo_text: Option<i64>,
    /// In place of `closesAt`: it takes effect even if `closesAt` is this already, and extensions have moved the close.
    #[serde(deserialize_with = "clearable", skip_serializing_if = "Option::is_none")]
    pub moved_close: Option<Option<Timestamp>>,
    /// A change that would open it at once, or shorten anyone's time, gets 409 `needs_confirmation` and is not made.
    pub ask_first: bool,
}

/// What the caller takes a move to do. If it would do otherwise, the reply is 409 `state_changed`.
#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ExpectedMove {
    pub from: Option<State>,
    pub to: Option<State>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CopyTo {
    /// One of the same course. Without it, the copy is a template.
    pub classroom_id: Option<ClassroomId>,
    pub title: Option<String>,
    /// Keeps the dates and the groups' sittings, at the same hours so many days later. Without it, the copy has none.
    pub days_later: Option<i32>,
    /// What differs in the copy, as `PATCH` takes it. If that is refused, nothing is made.
    pub changes: Option<EvaluationChanges>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Extension {
    /// Give this, or `minutes`.
    pub seconds: Option<u32>,
    pub minutes: Option<u32>,
    /// Without it, for everyone.
    pub student_id: Option<StudentId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Live {
    pub state: State,
    pub paused_at: Option<Timestamp>,
    pub server_now: Timestamp,
    pub question_count: usize,
    pub students: Vec<LiveStudent>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LiveStudent {
    pub id: StudentId,
    pub name: String,
    /// An account has claimed the line. Without one, the student cannot begin.
    pub has_joined: bool,
    pub extra_time: ExtraTime,
    /// The extensions for this student alone.
    pub extended_s: i64,
    /// As it is for this student, whose sitting may be to come or over.
    pub state: State,
    /// This and `durationS` are those of their sitting.
    pub opens_at: Option<Timestamp>,
    pub duration_s: Option<u32>,
    /// The latest.
    pub attempt: Option<LiveAttempt>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LiveAttempt {
    pub id: AttemptId,
    pub answered: usize,
    pub deadline: Option<Timestamp>,
    pub ended_at: Option<Timestamp>,
    /// It is open, and its page has not been heard from for 35 seconds.
    pub offline: bool,
    /// What the student's page said as it was left, or after the end: whether it holds answers that did not arrive.
    pub has_unsent: Option<bool>,
    /// Staff entered it, so it cannot be reopened.
    pub is_from_paper: bool,
    /// To another device. Null if there were none, as is `absences`.
    pub moves: Option<Moves>,
    pub absences: Option<Absences>,
    /// Staff have lifted the networks and Safe Exam Browser for it.
    pub from_anywhere: bool,
}

pub fn of_classroom(classroom: ClassroomId) -> Call<Vec<EvaluationSummary>> {
    Call::new(Method::GET, format!("/app/api/classrooms/{classroom}/evaluations"))
}

pub fn templates(course: CourseId) -> Call<Vec<EvaluationSummary>> {
    Call::new(Method::GET, format!("/app/api/courses/{course}/templates"))
}

pub fn show(evaluation: EvaluationId) -> Call<Evaluation> {
    Call::new(Method::GET, format!("/app/api/evaluations/{evaluation}"))
}

pub fn create(classroom: ClassroomId, new: &NewEvaluation) -> Call<Evaluation> {
    Call::new(Method::POST, format!("/app/api/classrooms/{classroom}/evaluations")).json(new)
}

pub fn create_template(course: CourseId, new: &NewEvaluation) -> Call<Evaluation> {
    Call::new(Method::POST, format!("/app/api/courses/{course}/templates")).json(new)
}

pub fn change(evaluation: EvaluationId, changes: &EvaluationChanges) -> Call<Evaluation> {
    Call::new(Method::PATCH, format!("/app/api/evaluations/{evaluation}")).json(changes)
}

pub fn add_items(evaluation: EvaluationId, more: &MoreItems) -> Call<Evaluation> {
    Call::new(Method::POST, format!("/app/api/evaluations/{evaluation}/items")).json(more)
}

pub fn copy(evaluation: EvaluationId, to: &CopyTo) -> Call<Evaluation> {
    Call::new(Method::POST, format!("/app/api/evaluations/{evaluation}/copy")).json(to)
}

pub fn make_move(evaluation: EvaluationId, step: Move) -> Call<Evaluation> {
    Call::new(Method::POST, format!("/app/api/evaluations/{evaluation}/{step}"))
}
