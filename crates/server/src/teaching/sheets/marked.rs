//! An entry as an attempt's answer: graded by the key like any other, with the points that staff gave beside that.

use std::sync::Arc;

use quizhall_core::exam::{Entry, Paper, PartGrade, Place};
use quizhall_core::id::UserId;
use quizhall_core::points::Points;
use quizhall_core::question::{Marking, Prepared, Verdict, is_blank};
use quizhall_core::time::Timestamp;
use serde::de::IgnoredAny;

use crate::bank::prepared::Task;
use crate::db::{Bind, Conn, DbError, Stored, Value, insert_rows};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::teaching::exam::answers::Answer;
use crate::teaching::exam::store::Evaluation;

pub type Score = (Option<Points>, Vec<Verdict>);

/// It may be slow, so it is never called in a transaction.
pub async fn score(
    app: &App,
    evaluation: &Evaluation,
    paper: &Arc<Paper>,
    place: &Place<'_>,
    entry: &Entry,
) -> Result<Score, ApiError> {
    let (id, negative_marking) = (place.question.id, evaluation.settings().negative_marking);
    let (paper, drawn, answer) = (paper.clone(), place.drawn().clone(), entry.answer.clone());
    let grade = move |prepared: &Prepared| {
        let (item, question) = paper.question(id).ok_or_else(|| missing(Sought::Item))?;
        Ok::<_, ApiError>(question.score(item.points, Marking { prepared, negative_marking }, &drawn, &answer, None)?)
    };
    Task::of(&place.question.content, &entry.answer).run(app, grade).await?
}

/// What an answer says now, which a grader may have changed since it was entered.
pub fn entry_of(answer: &Answer) -> Entry {
    let entry = Entry {
        answer: answer.payload.0.clone(),
        points: answer.given.filter(|_| answer.is_graded_whole()),
        part_points: answer.part_grades().iter().map(|grade| grade.points).collect(),
        rest_is_blank: true,
    };
    entry.tidied()
}

/// Answers and their lines in the history of grades, to be written together.
#[derive(Default)]
pub struct Marked {
    answers: Vec<[Value; 13]>,
    changes: Vec<[Value; 6]>,
}

/// One entry on its way into an attempt.
pub struct Scored<'a> {
    pub place: &'a Place<'a>,
    pub entry: &'a Entry,
    pub score: Score,
    pub revision: i64,
    pub by: UserId,
}

impl Marked {
    /// A grader's comment and ticks stay as long as the answer and the points that they are about do.
    pub fn add(&mut self, before: Answer, Scored { place, entry, score, revision, by }: Scored, now: Timestamp) {
        let (attempt, question, was) = (before.attempt_id, place.question.id, entry_of(&before));
        let mut note = |part: Option<usize>, points: Option<Points>| {
            self.changes.push([
                attempt.value(),
                question.value(),
                part.value(),
                points.value(),
                by.value(),
                now.value(),
            ]);
        };
        let mut grades = before.part_grades().to_vec();
        grades.resize(grades.len().max(entry.part_points.len()), PartGrade::default());
        for (position, grade) in grades.iter_mut().enumerate() {
            let points = entry.points_of_part(position);
            if points != grade.points {
                note(Some(position), points);
            }
            if points != grade.points || entry.answer["parts"][position] != was.answer["parts"][position] {
                (grade.points, grade.comment, grade.ticked) = (points, None, None);
            }
        }
        if entry.points != was.points {
            note(None, entry.points);
        }
        let is_as_it_was = (&entry.answer, entry.points) == (&was.answer, was.points);
        let answer = Answer {
            comment: before.comment.filter(|_| is_as_it_was),
            ticked: before.ticked.filter(|_| is_as_it_was),
            verdicts: Some(Stored(score.1)),
            part_grades: (!grades.is_empty()).then_some(Stored(grades)),
            ..Answer::blank(attempt, question)
        };
        let given = entry.points.or(answer.given_by_parts(&place.question.content.config, place.item.points));
        self.answers.push([
            attempt.value(),
            question.value(),
            revision.value(),
            revision.value(),
            false.value(),
            is_blank(&entry.answer).value(),
            score.0.value(),
            given.value(),
            answer.comment.value(),
            answer.part_grades.value(),
            answer.ticked.value(),
            answer.verdicts.value(),
            entry.answer.to_string().value(),
        ]);
    }

    /// `changed_at` stays NULL, because when an answer was typed in says nothing of when it was written.
    pub async fn write(self, conn: &mut Conn) -> Result<(), DbError> {
        let into = "answers (attempt_id, item_question_id, revision, grade_revision, flagged, is_blank, computed, given, comment,
            part_grades, ticked, verdicts, payload)";
        let update = "ON CONFLICT (attempt_id, item_question_id) DO UPDATE SET revision = excluded.revision,
            grade_revision = excluded.grade_revision, is_blank = excluded.is_blank, computed = excluded.computed,
            given = excluded.given, comment = excluded.comment, part_grades = excluded.part_grades, ticked = excluded.ticked,
            verdicts = excluded.verdicts, payload = excluded.payload";
        insert_rows::<IgnoredAny>(conn, into, self.answers, update).await?;
        let into = "grade_changes (attempt_id, item_question_id, part, points, grader_id, changed_at)";
        insert_rows::<IgnoredAny>(conn, into, self.changes, "").await.map(drop)
    }
}
