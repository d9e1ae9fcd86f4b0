//! A grader's points for one answer, or for one of its parts.

use quizhall_api::grading::{GivenGrade, GradeChange, GradeChangeKind, ReviewedItem};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::rubric::{Applied, Ticked};
use quizhall_core::exam::{PartGrade, Place, State};
use quizhall_core::id::{AttemptId, ItemQuestionId};
use quizhall_core::language::number;
use quizhall_core::points::Points;
use quizhall_core::question::Config;
use quizhall_core::question::criteria::MAX_CRITERIA;
use quizhall_core::text::{Subject, check_optional};
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::db::{DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};
use crate::teaching::courses::require_role;
use crate::teaching::exam::answers::{self, Answer};
use crate::teaching::exam::handed::{self, Handed};
use crate::teaching::exam::rows::Attempt;
use crate::teaching::exam::store::Editing;
use crate::teaching::exam::{access, appeals, dealt, papers, released, score_sheet, stripping};
use crate::teaching::statistics::PublishStatistics;

const MAX_COMMENT_CHARS: usize = 10_000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GradePath {
    id: AttemptId,
    item_id: ItemQuestionId,
}

/// Refuses a grade that does not fit what it is for, which is the whole answer or one of its parts.
fn check(grade: &GivenGrade, config: &Config, worth: Points) -> Result<(), Invalid> {
    check_optional("comment", Subject::Comment, grade.comment.as_deref(), MAX_COMMENT_CHARS)?;
    match grade.points {
        Some(points) if !(Points::ZERO..=worth).contains(&points) => {
            Err(Invalid::new("points", t!("Give from 0 to {worth} points.", worth = number(worth))))
        }
        Some(_) if config.rules().is_graded_by_key() && grade.comment.is_none() => {
            Err(Invalid::new("comment", t!("Say why the key's points are overridden.")))
        }
        _ => Ok(()),
    }
}

/// The ticks of a grade and how they add up, by the criteria as they are now.
fn ticks_in(grade: &GivenGrade, place: &Place, worth: Points) -> Result<Option<(Ticked, Applied)>, ApiError> {
    if grade.ticks.is_none() && grade.adjustment.is_none() {
        return Ok(None);
    }
    if grade.points.is_some() {
        return Err(Invalid::new("points", t!("Give either `points`, or `ticks` with any `adjustment`.")).into());
    }
    if grade.ticks.as_ref().is_some_and(|ticks| ticks.len() > MAX_CRITERIA) {
        return Err(Invalid::new("ticks", t!("An answer has at most {max} ticks.", max = MAX_CRITERIA)).into());
    }
    let rubric = place.question.rubric(grade.part).unwrap_or_default();
    let ticked =
        Ticked { ticks: grade.ticks.clone().unwrap_or_default(), adjustment: grade.adjustment.unwrap_or_default() };
    if ticked.ticks.iter().any(|&id| rubric.has_lost(id)) {
        let message = t!("A criterion that you ticked has just been removed. Tick this answer again.");
        return Err(ApiError::conflict("criteria_changed", message));
    }
    rubric.check(&ticked, worth)?;
    let applied = rubric.applied(&ticked, worth);
    Ok(Some((ticked, applied)))
}

/// The question or the part that a grade is for, and its worth.
fn graded<'a>(place: &Place<'a>, answer: &Answer, part: Option<usize>) -> Result<(&'a Config, Points), Invalid> {
    let (config, worth) = (&place.question.content.config, place.item.points);
    let Some(position) = part else { return Ok((config, worth)) };
    let own = config.leaves().zip(answer.parts(config, worth)).nth(position);
    own.map(|(own, part)| (own, part.worth))
        .ok_or_else(|| Invalid::new("part", t!("The question has no such part. Parts count from 0.")))
}

/// An answer has a grader's points either for the whole or for parts, so the later takes the place of the other.
fn apply(grade: &GivenGrade, ticked: Option<Ticked>, answer: &mut Answer, config: &Config, worth: Points) {
    let (mut grades, mut whole) = (answer.part_grades().to_vec(), answer.given_to(None));
    if let Some(position) = grade.part {
        grades.resize(config.leaves().count(), PartGrade::default());
        if let Some(own) = grades.get_mut(position) {
            *own =
                PartGrade { points: grade.points, comment: grade.comment.clone(), ticked, gradings: own.gradings + 1 };
        }
        if grade.points.is_some() && whole.take().is_some() {
            answer.comment = None;
        }
    } else {
        grades.iter_mut().filter(|_| grade.points.is_some()).for_each(PartGrade::withdraw);
        (whole, answer.comment, answer.ticked) = (grade.points, grade.comment.clone(), ticked.map(Stored));
    }
    answer.part_grades = (!grades.is_empty()).then_some(Stored(grades));
    answer.given = whole.or(answer.given_by_parts(config, worth));
    answer.grade_revision += 1;
}

async fn store(
    change: &mut Change,
    answer: &Answer,
    grade: &GivenGrade,
    applied: Option<Applied>,
) -> Result<(), DbError> {
    let (id, item_id) = (answer.attempt_id, answer.item_question_id);
    let upsert = sql("INSERT INTO answers (attempt_id, item_question_id, revision, flagged, is_blank, computed, payload, given, comment, part_grades, grade_revision, ticked)
         VALUES ($1, $2, 0, FALSE, TRUE, 0, 'null', $3, $4, $5, $6, $7)
         ON CONFLICT (attempt_id, item_question_id) DO UPDATE SET given = $3, comment = $4, part_grades = $5, grade_revision = $6, ticked = $7");
    let upsert = upsert.bind(id).bind(item_id).bind(answer.given).bind(&answer.comment).bind(&answer.part_grades);
    upsert.bind(answer.grade_revision).bind(&answer.ticked).run(change).await?;
    let note =
        sql("INSERT INTO grade_changes (attempt_id, item_question_id, part, points, comment, criteria, grader_id, changed_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)");
    let note = note.bind(id).bind(item_id).bind(grade.part).bind(grade.points).bind(&grade.comment);
    note.bind(applied.map(Stored)).bind(change.caller.user).bind(change.now).run(change).await.map(drop)
}

/// Writes a grade with its history, and after a release the new outcome. The caller checks who may, and commits. It reads
/// the paper into the cache before it locks, so that nobody waits for that here.
pub async fn record(
    app: &App,
    Editing { change, evaluation, .. }: &mut Editing,
    attempt: &Attempt,
    item_id: ItemQuestionId,
    mut grade: GivenGrade,
) -> Result<ReviewedItem, ApiError> {
    let (id, mark, is_released) = (attempt.id, change.caller.mark, evaluation.state == State::Released);
    let (paper, dealt) = (papers::of(app, evaluation).await?, dealt::of(change, id).await?);
    let place = paper.place(&dealt, item_id).ok_or_else(|| missing(Sought::Item))?;
    if attempt.ended_at.is_none() {
        return Err(ApiError::conflict("attempt_open", t!("The student is still at work on it.")));
    }
    stripping::refuse_if_stripped(change, id).await?;
    let mut answer = answers::one(change, id, item_id).await?;
    if answer.revision_of(grade.part) != grade.revision {
        return Err(ApiError::conflict(
            "grade_conflict",
            t!("This answer or its grade has changed since you opened it."),
        ));
    }
    let (config, worth) = graded(&place, &answer, grade.part)?;
    let (ticked, applied) = ticks_in(&grade, &place, worth)?.unzip();
    grade.points = grade.points.or(applied.as_ref().map(|applied| applied.points(worth)));
    grade.comment = grade.comment.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
    check(&grade, config, worth)?;
    apply(&grade, ticked, &mut answer, &place.question.content.config, place.item.points);
    if is_released && answer.points().is_none() {
        return Err(Invalid::new("points", t!("A released answer cannot be left without points.")).into());
    }
    store(change, &answer, &grade, applied).await?;
    evaluation.write(change).await?;
    if is_released {
        let items = answers::items(change, &paper, id, mark).await?;
        let outcome = score_sheet::outcome_of(change, evaluation, id, &items, &paper).await?;
        released::add(change, &[outcome], app.now()).await?;
        change.enqueue(&PublishStatistics { evaluation: evaluation.id }).await?;
    }
    Ok(answers::reviewed(&place, answer, mark))
}

/// As [`record`], but an answer that has ticks keeps them, and its adjustment makes up the grade's `points`.
pub async fn record_as_adjustment(
    app: &App,
    editing: &mut Editing,
    attempt: &Attempt,
    item_id: ItemQuestionId,
    mut grade: GivenGrade,
) -> Result<ReviewedItem, ApiError> {
    let (paper, dealt) =
        (papers::of(app, &editing.evaluation).await?, dealt::of(&mut editing.change, attempt.id).await?);
    let place = paper.place(&dealt, item_id).ok_or_else(|| missing(Sought::Item))?;
    let answer = answers::one(&mut editing.change, attempt.id, item_id).await?;
    let (config, worth) = graded(&place, &answer, grade.part)?;
    check(&grade, config, worth)?;
    if let (Some(points), Some(ticked), Some(rubric)) =
        (grade.points, answer.ticks_of(grade.part), place.question.rubric(grade.part))
    {
        let adjustment = rubric.applied(ticked, worth).adjustment_for(points);
        (grade.points, grade.ticks, grade.adjustment) = (None, Some(ticked.ticks.clone()), Some(adjustment));
    }
    record(app, editing, attempt, item_id, grade).await
}

pub async fn give(
    app: App,
    caller: Caller,
    Path(GradePath { id, item_id }): Path<GradePath>,
    Json(grade): Json<GivenGrade>,
) -> Result<Json<ReviewedItem>, ApiError> {
    let Handed { evaluation, attempt, role } = handed::answer(&app, &caller, id, item_id).await?;
    if let Some((_, question)) = papers::of(&app, &evaluation).await?.question(item_id) {
        handed::check_part(role, &question.content.config, grade.part)?;
    }
    let (mut editing, attempt) = access::lock(&app, &caller, attempt.id, StaffRole::Grader).await?;
    if editing.evaluation.state == State::Released {
        require_role(editing.role, StaffRole::Owner)?;
    }
    let graded = record(&app, &mut editing, &attempt, item_id, grade).await?;
    // A grader can read what their own token did, so the entry has the alias in place of the attempt's id.
    editing.commit_quietly(Action::EvaluationGrade, json!({ "attemptId": id, "itemId": item_id })).await?;
    Ok(Json(ReviewedItem { attempt_id: id, ..graded }))
}

pub async fn history(
    app: App,
    caller: Caller,
    Path(GradePath { id, item_id }): Path<GradePath>,
) -> Result<Json<Vec<GradeChange>>, ApiError> {
    let (evaluation, _) = access::as_staff(&app, &caller, id).await?;
    let (paper, dealt) = (papers::of(&app, &evaluation).await?, dealt::of(&mut app.db.lookup(), id).await?);
    let rows = sql("SELECT g.changed_at, u.name, g.part, g.points, g.comment, g.criteria, g.follows_criteria
         FROM grade_changes g JOIN users u ON u.id = g.grader_id WHERE g.attempt_id = $1 AND g.item_question_id = $2 ORDER BY g.id DESC");
    let rows: Vec<(_, _, _, _, _, Option<Stored<Applied>>, _)> =
        rows.bind(id).bind(item_id).all(&mut app.db.reader()).await?;
    let (posed, mut changes) = (paper.place(&dealt, item_id).map(|place| place.posed(caller.mark)), Vec::new());
    for (changed_at, grader_name, part, points, comment, criteria, follows_criteria) in rows {
        let criteria =
            criteria.zip(posed.as_ref()).map(|(Stored(applied), posed)| applied.worded(|text| posed.fill(text)));
        changes.push(GradeChange {
            kind: GradeChangeKind::Grade,
            changed_at,
            grader_name,
            part,
            points,
            comment,
            criteria,
            follows_criteria,
        });
    }
    appeals::add_to_history(&mut app.db.lookup(), id, item_id, &mut changes).await?;
    Ok(Json(changes))
}
