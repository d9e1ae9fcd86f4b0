//! A few bytes of a package can stand for a great deal of work, so the work is held in proportion to its size.

use quizhall_core::{language, t};

use crate::Unreadable;

/// Collections pack to about a tenth, and a template repeats for each card.
const GROWTH: u64 = 100;
const LEAST_BYTES: u64 = 32 << 20;
const MOST_BYTES: u64 = 1 << 30;

pub struct Budget {
    limit: u64,
    spent: u64,
    growing: Growing,
}

#[derive(Clone, Copy)]
pub enum Growing {
    Collection,
    Media,
    Tables,
    Templates,
}

impl Budget {
    pub fn new(packed_bytes: u64, growing: Growing) -> Self {
        Self {
            limit: packed_bytes.saturating_mul(GROWTH).saturating_add(LEAST_BYTES).min(MOST_BYTES),
            spent: 0,
            growing,
        }
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Unreadable> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent <= self.limit {
            return Ok(());
        }
        let max = language::number(self.limit >> 20);
        Err(Unreadable(match self.growing {
            Growing::Collection => t!(
                "The package's collection unpacks to more than {max} MiB, which is the limit for a \
                 package of this size.",
                max
            ),
            Growing::Media => t!(
                "The package's pictures and sounds unpack to more than {max} MiB, which is the limit \
                 for a package of this size.",
                max
            ),
            Growing::Tables => t!(
                "The package's tables come to more than {max} MiB, which is the limit for a package of this size.",
                max
            ),
            Growing::Templates => t!(
                "The package's templates and fields come to more than {max} MiB, which is the limit for \
                 a package of this size.",
                max
            ),
        }))
    }
}
