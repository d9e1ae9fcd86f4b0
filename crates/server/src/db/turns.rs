//! Sharing something scarce fairly, so that nobody waits behind all of another's work.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use quizhall_core::id::UserId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Whom the running task works for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Party {
    Account(UserId),
    /// Whoever holds one token or cookie, while its account is being looked up.
    Secret(u64),
    /// Nobody is signed in. A whole school may be one address.
    Address(Option<IpAddr>),
    /// Timers and writes, which no share limits.
    Server,
}

tokio::task_local! {
    static PARTY: Party;
}

impl Party {
    pub fn current() -> Self {
        PARTY.try_with(|party| *party).unwrap_or(Self::Server)
    }

    /// A task that `work` spawns does not inherit it.
    pub fn charged_with<T>(self, work: impl Future<Output = T>) -> impl Future<Output = T> {
        PARTY.scope(self, work)
    }
}

/// So many units in all, of which one party holds no more than its share.
pub struct Turns {
    all: Arc<Semaphore>,
    share: usize,
    shares: Mutex<HashMap<Party, Weak<Semaphore>>>,
}

/// Gives its units back when it is dropped.
pub struct Turn {
    own: OwnedSemaphorePermit,
    of_all: OwnedSemaphorePermit,
}

impl Turn {
    pub fn merge(&mut self, other: Self) {
        self.own.merge(other.own);
        self.of_all.merge(other.of_all);
    }
}

impl Turns {
    pub fn new(all: usize, share: usize) -> Self {
        Self { all: Semaphore::new(all).into(), share, shares: Mutex::default() }
    }

    fn share_of(&self, party: Party) -> Arc<Semaphore> {
        let mut shares = self.shares.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(share) = shares.get(&party).and_then(Weak::upgrade) {
            return share;
        }
        // Before the table would grow, it forgets the parties that hold nothing.
        if shares.len() == shares.capacity() {
            shares.retain(|_, share| share.strong_count() > 0);
            let in_use = shares.len();
            shares.reserve(in_use);
        }
        let share = Arc::new(Semaphore::new(if party == Party::Server { Semaphore::MAX_PERMITS } else { self.share }));
        shares.insert(party, Arc::downgrade(&share));
        share
    }

    /// Waits for one unit: first behind the party's own work, and then in line with the other parties.
    pub async fn take(&self, party: Party) -> Option<Turn> {
        let own = self.share_of(party).acquire_owned().await.ok()?;
        Some(Turn { own, of_all: self.all.clone().acquire_owned().await.ok()? })
    }

    pub fn try_take(&self, party: Party, units: usize) -> Option<Turn> {
        let units = u32::try_from(units).ok()?;
        let own = self.share_of(party).try_acquire_many_owned(units).ok()?;
        Some(Turn { own, of_all: self.all.clone().try_acquire_many_owned(units).ok()? })
    }

    pub fn share(&self) -> usize {
        self.share
    }

    pub fn free(&self) -> usize {
        self.all.available_permits()
    }
}
