//! A few bytes of a package can stand for a great deal of work, so the work is held in proportion to its size.

use crate::Unreadable;

/// Collections pack to about a tenth, and a template repeats for each card.
const GROWTH: u64 = 100;
const LEAST_BYTES: u64 = 32 << 20;
const MOST_BYTES: u64 = 1 << 30;

pub struct Budget {
    limit: u64,
    spent: u64,
    /// What has grown, as the start of a sentence.
    what: &'static str,
}

impl Budget {
    pub fn new(packed_bytes: u64, what: &'static str) -> Self {
        Self { limit: packed_bytes.saturating_mul(GROWTH).saturating_add(LEAST_BYTES).min(MOST_BYTES), spent: 0, what }
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Unreadable> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent <= self.limit {
            return Ok(());
        }
        let (what, limit) = (self.what, self.limit >> 20);
        Err(Unreadable(format!("{what} to more than {limit} MiB, which is the limit for a package of this size.")))
    }
}
