//! Reading an evaluation's paper. Students' requests share a copy in memory, which is keyed on its revision.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use quizhall_core::exam::{Item, ItemQuestion, Paper};
use quizhall_core::id::{EvaluationId, ItemId};

use super::store::Evaluation;
use crate::db::{Conn, DbError, Stored, sql};

const PAPERS_KEPT: usize = 64;

type Kept = HashMap<EvaluationId, (i64, Arc<Paper>)>;

#[derive(Default)]
pub struct Papers(Mutex<Kept>);

impl Papers {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Not for a transaction that has changed the paper: it may yet roll back.
    pub async fn of(&self, conn: &mut Conn, evaluation: &Evaluation) -> Result<Arc<Paper>, DbError> {
        if let Some((_, paper)) =
            self.kept().get(&evaluation.id).filter(|(revision, _)| *revision == evaluation.revision)
        {
            return Ok(paper.clone());
        }
        let paper = Arc::new(read(conn, evaluation.id).await?);
        let mut kept = self.kept();
        // The oldest evaluation is the least likely to be running.
        if let Some(oldest) = kept.keys().min().copied().filter(|_| kept.len() >= PAPERS_KEPT) {
            kept.remove(&oldest);
        }
        kept.insert(evaluation.id, (evaluation.revision, paper.clone()));
        Ok(paper)
    }
}

/// Items stand in the order of their ids.
pub async fn read(conn: &mut Conn, evaluation: EvaluationId) -> Result<Paper, DbError> {
    let rows = sql("SELECT i.id, i.points, i.bonus, i.neutralised, i.question_count, q.id, q.question_id, q.version, q.content
         FROM evaluation_items i JOIN item_questions q ON q.item_id = i.id WHERE i.evaluation_id = $1 ORDER BY i.id, q.id");
    let mut paper = Paper::default();
    for (item, points, bonus, neutralised, count, id, question_id, version, Stored(content)) in
        rows.bind(evaluation).all(conn).await?
    {
        let (item, question): (ItemId, _) = (item, ItemQuestion { id, question_id, version, content });
        match paper.items.last_mut().filter(|last| last.id == item) {
            Some(last) => last.questions.push(question),
            None => paper.items.push(Item { id: item, points, bonus, neutralised, count, questions: vec![question] }),
        }
    }
    Ok(paper)
}
