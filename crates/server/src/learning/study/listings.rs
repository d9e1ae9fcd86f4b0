//! Keeps the replies of the question listing. Each is keyed on its pool's count of writes, which a request reads afresh and
//! every write raises, so another process's change shows at once.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use quizhall_api::study::QuestionFilter;
use quizhall_core::id::PoolId;

use crate::bank::pools::Pool;

const MAX_BYTES: usize = 16 << 20;
const MAX_REPLY_BYTES: usize = 1 << 20;
const ENTRY_OVERHEAD_BYTES: usize = 256;

/// No user is in it, since only a pool's owner lists it as a quiz.
type Key = (PoolId, String);

#[derive(Default)]
pub struct Listings(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    replies: HashMap<Key, (i64, Bytes)>,
    bytes: usize,
}

fn key(pool: &Pool, filter: &QuestionFilter) -> Key {
    (pool.id, serde_json::json!(filter).to_string())
}

impl Listings {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, pool: &Pool, filter: &QuestionFilter) -> Option<Bytes> {
        let key = key(pool, filter);
        self.kept().replies.get(&key).filter(|(revision, _)| *revision == pool.writes).map(|(_, reply)| reply.clone())
    }

    pub fn keep(&self, pool: &Pool, filter: &QuestionFilter, reply: &Bytes) {
        let key = key(pool, filter);
        let bytes = reply.len() + key.1.len() + ENTRY_OVERHEAD_BYTES;
        if bytes <= MAX_REPLY_BYTES {
            let mut kept = self.kept();
            if kept.bytes + bytes > MAX_BYTES {
                *kept = Kept::default();
            }
            kept.bytes += bytes;
            kept.replies.insert(key, (pool.writes, reply.clone()));
        }
    }
}
