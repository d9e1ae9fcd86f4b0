//! A collection's days, which begin at an hour of the learner's choice.

use quizhall_core::day::Day;
use serde::Deserialize;

const HOUR: i64 = 3600;
pub const DAY: i64 = 24 * HOUR;
const USUAL_ROLLOVER: i64 = 4;
/// A due date above this is a time in seconds, and one below it counts days from the collection's first.
const LEAST_TIME: i64 = 1_000_000_000;

/// Offsets are in minutes west of UTC.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    sched_ver: Option<i64>,
    rollover: Option<i64>,
    local_offset: Option<i64>,
    creation_offset: Option<i64>,
}

impl Settings {
    pub fn set(&mut self, key: &str, value: i64) {
        match key {
            "schedVer" => self.sched_ver = Some(value),
            "rollover" => self.rollover = Some(value),
            "localOffset" => self.local_offset = Some(value),
            "creationOffset" => self.creation_offset = Some(value),
            _ => {}
        }
    }
}

pub struct Calendar {
    /// Added to a time, these seconds put the start of its day at midnight.
    shift: i64,
    first_day: Day,
    /// Anki's first scheduler had three buttons for a card in learning.
    pub is_first_scheduler: bool,
}

impl Calendar {
    /// `created` is in seconds.
    pub fn new(created: i64, settings: &Settings) -> Self {
        let created = created.clamp(0, i64::from(u32::MAX));
        let rollover = settings.rollover.unwrap_or(USUAL_ROLLOVER).rem_euclid(24) * HOUR;
        let east = |minutes_west: i64| -minutes_west.clamp(-23 * 60, 23 * 60) * 60;
        // Without a zone, the hour of creation tells it: Anki set that to the start of a day.
        let by_creation = (rollover - created + 11 * HOUR).rem_euclid(DAY) - 11 * HOUR;
        let zone = settings.local_offset.or(settings.creation_offset).map_or(by_creation, east);
        Self {
            shift: zone - rollover,
            first_day: Day((created + settings.creation_offset.map_or(zone, east)).div_euclid(DAY)),
            is_first_scheduler: settings.sched_ver.unwrap_or(1) < 2,
        }
    }

    pub fn day_at(&self, seconds: i64) -> Day {
        Day(seconds.saturating_add(self.shift).div_euclid(DAY))
    }

    pub fn due_day(&self, due: i64) -> Day {
        if due > LEAST_TIME { self.day_at(due) } else { self.first_day.plus(due.max(-LEAST_TIME)) }
    }
}
