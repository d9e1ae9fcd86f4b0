//! Each attempt's paper and answers, and the totals that were released.

use std::collections::{HashMap, HashSet};

use quizhall_core::exam::{Dealt, Settings};
use quizhall_core::id::{AttemptId, EvaluationId, ItemQuestionId, QuestionId};
use quizhall_core::points::Points;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Question;
use super::shuffling::{layout, seed_for, shuffled};
use crate::db::{Bind, Conn, DbError, Stored, insert_rows, sql, update_rows};

#[derive(Deserialize)]
struct Item {
    id: i64,
    points: i64,
    bonus: bool,
    neutralised: bool,
    question_count: usize,
}

struct Candidate {
    id: ItemQuestionId,
    question_id: QuestionId,
    question: Question,
}

struct Exam {
    settings: Settings,
    items: Vec<(Item, Vec<Candidate>)>,
}

impl Exam {
    async fn read(conn: &mut Conn, evaluation: EvaluationId, settings: Settings) -> Result<Self, DbError> {
        let rows = sql(
            "SELECT id, points, bonus, neutralised, question_count FROM evaluation_items WHERE evaluation_id = $1 ORDER BY id",
        );
        let mut items = Vec::new();
        for item in rows.bind(evaluation).all::<Item>(conn).await? {
            let candidates = sql("SELECT id, question_id, content FROM item_questions WHERE item_id = $1 ORDER BY id");
            let candidates = candidates.bind(item.id).all(conn).await?.into_iter();
            let candidate =
                |(id, question_id, content)| Candidate { id, question_id, question: Question::new(content) };
            items.push((item, candidates.map(candidate).collect()));
        }
        Ok(Self { settings, items })
    }

    fn paper(&self, seed: i64) -> Vec<(&Item, &Question, Dealt)> {
        let (mut paper, mut drawn) = (Vec::new(), HashSet::new());
        for (item, candidates) in &self.items {
            let candidates = shuffled(candidates.iter().collect(), seed_for(seed, -item.id)).into_iter();
            let picked = candidates.filter(|candidate| drawn.insert(candidate.question_id)).take(item.question_count);
            paper.extend(picked.map(|Candidate { id, question, .. }| {
                let layout = layout(&question.content, seed_for(seed, id.0), self.settings.shuffle_choices);
                (item, question, Dealt { id: *id, layout })
            }));
        }
        if self.settings.shuffle_items { shuffled(paper, seed_for(seed, 0)) } else { paper }
    }

    /// Gives the attempt's total.
    async fn convert_attempt(&self, conn: &mut Conn, attempt: AttemptId, seed: i64) -> Result<Points, DbError> {
        let saved =
            sql("SELECT item_question_id, payload, COALESCE(given, computed) FROM answers WHERE attempt_id = $1");
        let saved = saved.bind(attempt).all(conn).await?.into_iter();
        let saved: HashMap<ItemQuestionId, (_, Option<Points>)> =
            saved.map(|(id, Stored(payload), points)| (id, (payload, points))).collect();
        let (mut rows, mut total, mut paper) = (Vec::new(), 0, Vec::new());
        for (item, question, dealt) in self.paper(seed) {
            if let Some((payload, points)) = saved.get(&dealt.id) {
                let (answer, verdicts) = question.convert(&dealt.layout, payload)?;
                rows.push([attempt.value(), dealt.id.value(), answer, verdicts]);
                total += points.filter(|_| !item.neutralised).map_or(0, |points| points.0);
            }
            paper.push(dealt);
        }
        let set = "answers SET payload = changed.column3, verdicts = changed.column4";
        update_rows(conn, set, "attempt_id = changed.column1 AND item_question_id = changed.column2", rows).await?;
        let insert = sql("INSERT INTO attempt_papers (attempt_id, questions) VALUES ($1, $2)");
        insert.bind(attempt).bind(Stored(paper)).run(conn).await?;
        Ok(Points(total.max(0)))
    }

    async fn store_released(&self, conn: &mut Conn, totals: Vec<(AttemptId, Points)>) -> Result<(), DbError> {
        let counted = self.items.iter().filter(|(item, _)| !item.bonus && !item.neutralised);
        let maximum: Points = counted.map(|(item, _)| Points(item.points * item.question_count as i64)).sum();
        let row = |(attempt, total): (AttemptId, Points)| {
            let grade = self.settings.grading_scale.grade(total, maximum);
            let (text, is_percent) = grade.as_ref().map(|grade| (&grade.text, grade.is_percent)).unzip();
            let (percent, passed) = grade.as_ref().map(|grade| (grade.percent, grade.passed)).unzip();
            [
                attempt.value(),
                total.value(),
                maximum.value(),
                text.value(),
                is_percent.value(),
                percent.value(),
                passed.value(),
            ]
        };
        let into = "released_outcomes (attempt_id, total, maximum, grade, is_percent, percent, passed)";
        insert_rows::<IgnoredAny>(conn, into, totals.into_iter().map(row).collect(), "").await.map(drop)
    }
}

pub async fn convert(conn: &mut Conn) -> Result<(), DbError> {
    let begun = sql(
        "SELECT id, settings, state = 'released' FROM all_evaluations WHERE id IN (SELECT evaluation_id FROM attempts)",
    );
    for (evaluation, Stored(settings), is_released) in begun.all::<(_, _, bool)>(conn).await? {
        let (exam, mut totals) = (Exam::read(conn, evaluation, settings).await?, Vec::new());
        // The seed lives on as the order of the pile.
        let attempts =
            sql("SELECT id, pile_order, student_id IS NOT NULL FROM attempts WHERE evaluation_id = $1 ORDER BY id");
        for (attempt, seed, is_students) in attempts.bind(evaluation).all::<(_, _, bool)>(conn).await? {
            let total = exam.convert_attempt(conn, attempt, seed).await?;
            totals.extend((is_released && is_students).then_some((attempt, total)));
        }
        exam.store_released(conn, totals).await?;
    }
    Ok(())
}
