//! The saves that have reached this server and are not committed yet. Whether an answer counts is decided by when it
//! arrived, so whatever ends an attempt first waits for these.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashlink::LruCache;
use quizhall_core::id::{AttemptId, EvaluationId};
use quizhall_core::time::Timestamp;
use tokio::sync::watch;

use crate::db::{Party, Turn, Turns};
use crate::platform::app::App;
use crate::platform::error::ApiError;

/// A save goes on when its request is dropped, so admission does not bound these.
const MOST_IN_HAND: usize = 20_000;
const MOST_OF_ONE_STUDENT: usize = 64;
const FAILURES_KEPT: usize = 100_000;

#[derive(Default)]
struct InHand {
    arrived: u64,
    /// A save's evaluation is known once its attempt has been read.
    saves: BTreeMap<u64, (AttemptId, Option<EvaluationId>)>,
}

struct Arrivals {
    in_hand: watch::Sender<InHand>,
    places: Turns,
    hasher: RandomState,
    /// When each save that the server failed to store first arrived.
    failures: Mutex<LruCache<u64, Timestamp>>,
}

impl Default for Arrivals {
    fn default() -> Self {
        Self {
            in_hand: watch::Sender::default(),
            places: Turns::new(MOST_IN_HAND, MOST_OF_ONE_STUDENT),
            hasher: RandomState::new(),
            failures: Mutex::new(LruCache::new(FAILURES_KEPT)),
        }
    }
}

impl Arrivals {
    fn failures(&self) -> MutexGuard<'_, LruCache<u64, Timestamp>> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One save, until it is dropped.
pub struct Arrival {
    pub at: Timestamp,
    number: u64,
    digest: u64,
    arrivals: Arc<Arrivals>,
    _place: Turn,
}

impl Arrival {
    /// `save` is all that was sent. If the server failed at the very same before, it arrived then.
    pub fn new(app: &App, attempt: AttemptId, save: impl Hash, now: Timestamp) -> Result<Self, ApiError> {
        let (arrivals, party, mut number) = (app.state::<Arrivals>(), Party::current(), 0);
        let place = arrivals.places.try_take(party, 1).ok_or_else(ApiError::overloaded)?;
        let digest = arrivals.hasher.hash_one((party, attempt, save));
        let at = arrivals.failures().get(&digest).copied().unwrap_or(now);
        arrivals.in_hand.send_modify(|in_hand| {
            in_hand.arrived += 1;
            number = in_hand.arrived;
            in_hand.saves.insert(number, (attempt, None));
        });
        Ok(Self { at, number, digest, arrivals, _place: place })
    }

    pub fn is_for(&self, attempt: AttemptId, evaluation: EvaluationId) {
        self.arrivals.in_hand.send_modify(|in_hand| _ = in_hand.saves.insert(self.number, (attempt, Some(evaluation))));
    }

    /// The server could not store it, through no fault of the student's.
    pub fn has_failed(&self) {
        self.arrivals.failures().insert(self.digest, self.at);
    }
}

impl Drop for Arrival {
    fn drop(&mut self) {
        self.arrivals.in_hand.send_modify(|in_hand| _ = in_hand.saves.remove(&self.number));
    }
}

async fn wait_for(app: &App, matters: impl Fn(&(AttemptId, Option<EvaluationId>)) -> bool) {
    let mut in_hand = app.state::<Arrivals>().in_hand.subscribe();
    let earlier: Vec<u64> =
        in_hand.borrow().saves.iter().filter(|(_, save)| matters(save)).map(|(&number, _)| number).collect();
    let are_done =
        |in_hand: &InHand| !earlier.iter().rev().filter_map(|number| in_hand.saves.get(number)).any(&matters);
    let _ = in_hand.wait_for(are_done).await.is_ok();
}

/// Returns once the saves that had arrived for this attempt are stored or refused.
pub async fn wait_for_attempt(app: &App, attempt: AttemptId) {
    wait_for(app, |save| save.0 == attempt).await;
}

/// The same, for all of an evaluation's attempts.
pub async fn wait_for_evaluation(app: &App, evaluation: EvaluationId) {
    wait_for(app, |save| save.1.is_none_or(|known| known == evaluation)).await;
}
