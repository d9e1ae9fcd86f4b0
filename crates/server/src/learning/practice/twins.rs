//! Cards of one Anki note, such as a word and its reverse, give each other away.

use std::collections::HashMap;

use quizhall_core::id::{PoolId, QuestionId};

use super::cards::Studied;
use crate::db::{Conn, DbError, sql};

/// The note of each question that has one.
pub struct Twins(HashMap<QuestionId, String>);

impl Twins {
    pub async fn load(conn: &mut Conn, pool: PoolId) -> Result<Self, DbError> {
        let ids = sql("SELECT id, source_id FROM live_questions WHERE pool_id = $1 AND source_id IS NOT NULL");
        let ids: Vec<(QuestionId, String)> = ids.bind(pool).all(conn).await?;
        let note = |(id, source_id): (_, String)| Some((id, quizhall_formats::note_of(&source_id)?.to_owned()));
        Ok(Self(ids.into_iter().filter_map(note).collect()))
    }

    /// The same work, with each note's first card before any note's second.
    pub fn apart<'a>(&self, work: Vec<&'a Studied>) -> Vec<&'a Studied> {
        let mut met: HashMap<&str, usize> = HashMap::new();
        let mut turn_of = |question: &Studied| {
            self.0.get(&question.id).map_or(0, |note| *met.entry(note).and_modify(|turn| *turn += 1).or_default())
        };
        let mut turns: Vec<_> = work.into_iter().map(|question| (turn_of(question), question)).collect();
        turns.sort_by_key(|&(turn, _)| turn);
        turns.into_iter().map(|(_, question)| question).collect()
    }
}
