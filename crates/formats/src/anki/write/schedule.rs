//! A question's history as a card's state and its entries in the review log.

use std::collections::HashMap;

use quizhall_core::day::Day;
use quizhall_core::schedule::{Rating, Review};
use rusqlite::{Connection, params};

use crate::Item;
use crate::anki::{RATINGS, SUSPENDED_QUEUE};

/// Anki's ease for a card that it has not adjusted, in thousandths.
const USUAL_EASE: i64 = 2500;
/// The interval of an answer that is followed by another on its day. A negative one is in seconds.
const SAME_DAY: i64 = -600;

pub struct Schedule {
    /// Due dates count from it.
    pub first_day: Day,
    /// An entry's id is its time, so answers that share a millisecond are spread over the next ones. For each time that
    /// is taken, this has a later one to try.
    taken: HashMap<i64, i64>,
}

impl Schedule {
    pub fn new(items: &[Item], today: Day) -> Self {
        let days = items.iter().flat_map(|item| &item.history).map(|review| review.day);
        Self { first_day: days.fold(today, Day::min).plus(-1), taken: HashMap::new() }
    }

    fn free_time(&mut self, wanted: i64) -> i64 {
        let mut time = wanted;
        while let Some(&later) = self.taken.get(&time) {
            time = later;
        }
        self.taken.extend([(wanted, time + 1), (time, time + 1)]);
        time
    }

    /// Writes the card of the note `id`, under the same id. `position` is its place among the new cards.
    pub fn write(&mut self, db: &Connection, item: &Item, id: i64, deck: i64, position: i64) -> rusqlite::Result<()> {
        let history = &item.history;
        let due_of = |last: &Review| last.due.unwrap_or(last.day.plus(1));
        let mut entry = db.prepare_cached("INSERT INTO revlog VALUES (?, ?, 0, ?, ?, ?, ?, 0, ?)")?;
        let (mut interval, mut lapses, mut before) = (0, 0, None::<&Review>);
        for (number, review) in history.iter().enumerate() {
            let kind = match before {
                _ if history.first().is_some_and(|first| first.day == review.day) => 0,
                Some(before) if before.rating == Rating::Again && before.day == review.day => 2,
                _ => 1,
            };
            let days = history.get(number + 1).map_or(due_of(review), |next| next.day).since(review.day);
            let last_interval = std::mem::replace(&mut interval, if days > 0 { days } else { SAME_DAY });
            let button = RATINGS.iter().zip(1..).find(|(rating, _)| **rating == review.rating).map_or(0, |it| it.1);
            entry.execute(params![
                self.free_time(review.at.0),
                id,
                button,
                interval,
                last_interval,
                USUAL_EASE,
                kind
            ])?;
            lapses += i64::from(kind == 1 && review.rating == Rating::Again);
            before = Some(review);
        }
        let (kind, due, interval, ease) = match history.last() {
            Some(last) => (2, due_of(last).since(self.first_day), interval.max(1), USUAL_EASE),
            None => (0, position, 0, 0),
        };
        // The time of the last review, in seconds.
        let data = history.last().map(|last| format!(r#"{{"lrt":{}}}"#, last.at.0 / 1000)).unwrap_or_default();
        let queue = if item.marks.disabled { SUSPENDED_QUEUE } else { kind };
        let mut card = db.prepare_cached(
            "INSERT INTO cards VALUES (?1, ?1, ?2, 0, ?1 / 1000, 0, ?3, ?4, ?5, ?6, ?7, ?8, ?9, 0, 0, 0, 0, ?10)",
        )?;
        card.execute(params![id, deck, kind, queue, due, interval, ease, history.len() as i64, lapses, data]).map(drop)
    }
}
