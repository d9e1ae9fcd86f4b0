//! The review log, of which a card keeps what Anki's own FSRS would schedule it by.

use std::collections::HashMap;

use quizhall_core::day::Day;
use quizhall_core::schedule::Review;
use quizhall_core::time::Timestamp;
use quizhall_core::{language, t};

use super::calendar::{Calendar, DAY};
use super::database::Database;
use crate::anki::RATINGS;
use crate::{MAX_REVIEWS, Unreadable};

const LEARNING: i64 = 0;
const RELEARNING: i64 = 2;
const FILTERED: i64 = 3;
const MANUAL: i64 = 4;
/// The start of 2200, in milliseconds.
const LATEST_TIME: i64 = 7_258_118_400_000;
/// Anki's longest interval.
const MAX_INTERVAL_DAYS: i64 = 36_500;
/// A card is made from its whole log at each answer. This is one a day for more than five years.
const MAX_REVIEWS_OF_A_CARD: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Learning,
    /// An answer in a filtered deck that does not reschedule.
    Preview,
    Reset,
    Other,
}

struct Entry {
    at: i64,
    /// From 1 to 4, or 0 for a change by hand.
    button: u8,
    kind: Kind,
    waits_a_day: bool,
}

/// The entries of each card.
pub struct Log {
    entries: HashMap<i64, Vec<Entry>>,
    /// How many answers the cards that were asked for had, beyond those that they were given.
    pub left_out: usize,
}

/// Where the entries that count begin: at the last stretch of learning, or else at the first answer after which the
/// card waited a day. Nothing before a reset counts.
fn start_of(entries: &[Entry]) -> Option<usize> {
    let (mut learning, mut waiting) = (None, None);
    for (position, entry) in entries.iter().enumerate().rev() {
        let is_learning = entry.kind == Kind::Learning && entry.button > 0;
        match entry.kind {
            Kind::Preview => {}
            Kind::Reset => break,
            _ if is_learning => learning = Some(position),
            // Older versions logged no reset, and only the new stretch of learning shows it.
            _ if learning.is_some() => break,
            _ if entry.button > 0 && entry.waits_a_day => waiting = Some(position),
            _ => {}
        }
    }
    learning.or(waiting)
}

impl Log {
    pub fn read(database: &Database, calendar: &Calendar, is_card: impl Fn(i64) -> bool) -> Result<Self, Unreadable> {
        let (mut entries, mut count) = (HashMap::<i64, Vec<Entry>>::new(), 0);
        // Programs that only make decks leave it out.
        if !database.has("revlog")? {
            return Ok(Self { entries, left_out: 0 });
        }
        database.scan("revlog", &["id", "cid", "ease", "ivl", "factor", "type"], |row| {
            let [at, card, button, interval, factor, kind] = std::array::from_fn(|column| row.number(column));
            count += 1;
            if count > MAX_REVIEWS {
                return Err(Unreadable(t!(
                    "The package has more reviews than the limit of {max}. Export its decks one by one.",
                    max = language::number(MAX_REVIEWS)
                )));
            }
            if !is_card(card) || !(1..LATEST_TIME).contains(&at) {
                return Ok(());
            }
            let button = match button {
                2 | 3 if calendar.is_first_scheduler && matches!(kind, LEARNING | RELEARNING) => button as u8 + 1,
                1..=4 => button as u8,
                _ => 0,
            };
            let kind = match (kind, factor) {
                (LEARNING, _) => Kind::Learning,
                (FILTERED, 0) => Kind::Preview,
                (MANUAL, 0) => Kind::Reset,
                _ => Kind::Other,
            };
            // A negative interval is in seconds.
            let waits_a_day = interval >= 1 || interval <= -DAY;
            entries.entry(card).or_default().push(Entry { at, button, kind, waits_a_day });
            Ok(())
        })?;
        Ok(Self { entries, left_out: 0 })
    }

    /// A card's answers. One that is not `due` is new, whatever came before.
    pub fn take(&mut self, card: i64, due: Option<Day>, calendar: &Calendar) -> Vec<Review> {
        let mut entries = self.entries.remove(&card).unwrap_or_default();
        entries.sort_by_key(|entry| entry.at);
        let review = |entry: &Entry| {
            let rating =
                RATINGS.get(usize::from(entry.button).checked_sub(1)?).filter(|_| entry.kind != Kind::Preview)?;
            Some(Review::new(*rating, Timestamp(entry.at), calendar.day_at(entry.at / 1000)))
        };
        let start = due.and(start_of(&entries)).unwrap_or(entries.len());
        let mut reviews: Vec<Review> = entries.iter().skip(start).filter_map(review).collect();
        reviews.drain(..reviews.len().saturating_sub(MAX_REVIEWS_OF_A_CARD));
        reviews.shrink_to_fit();
        if let Some(last) = reviews.last_mut() {
            last.due = due.map(|due| due.clamp(last.day, last.day.plus(MAX_INTERVAL_DAYS)));
        }
        self.left_out += entries.iter().filter(|entry| entry.button > 0).count() - reviews.len();
        reviews
    }
}
