//! A day on someone's own calendar.

use std::borrow::Cow;
use std::fmt;

use jiff::Span;
use jiff::civil::{Date, DateTime};
use jiff::tz::{Offset, TimeZone, TimeZoneDatabase};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::time::Timestamp;
use crate::{Invalid, language, t};

const MINUTE_MS: i64 = 60_000;
const MAX_DAYS_MOVED: u32 = 3660;
const DAY_MS: i64 = 24 * 60 * MINUTE_MS;
const MAX_UTC_OFFSET: i16 = 14 * 60;

/// Days since 1970-01-01: `2027-01-21` in JSON, an integer in the database.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub i64);

impl Day {
    /// The day that it is at `time` for someone whose clock is `utc_offset` minutes ahead of UTC.
    pub fn at(time: Timestamp, utc_offset: i16) -> Self {
        Self(time.0.saturating_add(i64::from(utc_offset) * MINUTE_MS).div_euclid(DAY_MS))
    }

    pub fn plus(self, days: i64) -> Self {
        Self(self.0 + days)
    }

    pub fn since(self, earlier: Self) -> i64 {
        self.0 - earlier.0
    }
}

/// Says when someone's days begin. By default at midnight in UTC.
#[derive(Debug, Clone)]
pub struct Calendar(TimeZone);

impl Default for Calendar {
    fn default() -> Self {
        Self(TimeZone::UTC)
    }
}

impl Calendar {
    /// The zones are compiled in, so that replicas agree, and a system needs none of its own.
    pub fn in_zone(name: &str) -> Result<Self, Invalid> {
        let zone = TimeZoneDatabase::bundled().get(name).ok().filter(|zone| zone.iana_name().is_some());
        zone.map(Self)
            .ok_or_else(|| Invalid::new("timeZone", t!("Name a time zone by its place, such as Europe/Zurich.")))
    }

    /// For a clock that is this many minutes ahead of UTC all year.
    pub fn at_offset(minutes: i16) -> Result<Self, Invalid> {
        let offset = Offset::from_seconds(i32::from(minutes) * 60).ok();
        let offset = offset.filter(|_| (-MAX_UTC_OFFSET..=MAX_UTC_OFFSET).contains(&minutes));
        let offset = offset.ok_or_else(|| Invalid::new("utcOffset", t!("No clock is more than 14 hours from UTC.")))?;
        Ok(Self(TimeZone::fixed(offset)))
    }

    /// Its IANA name, as that is properly spelled.
    pub fn zone(&self) -> Option<&str> {
        self.0.iana_name()
    }

    pub fn day(&self, time: Timestamp) -> Day {
        let offset = jiff::Timestamp::from_millisecond(time.0).map_or(0, |time| self.0.to_offset(time).seconds());
        Day(time.0.saturating_add(i64::from(offset) * 1000).div_euclid(DAY_MS))
    }

    /// Its first moment, which is after midnight where the clocks skip that.
    pub fn start_of(&self, day: Day) -> Timestamp {
        let in_utc = day.0.saturating_mul(DAY_MS);
        let midnight = jiff::Timestamp::from_millisecond(in_utc).map(|time| TimeZone::UTC.to_datetime(time));
        let start = midnight.and_then(|midnight| self.0.to_timestamp(midnight));
        Timestamp(start.map_or(in_utc, |start| start.as_millisecond()))
    }

    /// The moment at which its clocks show a date and a time, as `2027-03-02T09:00`.
    pub fn moment(&self, field: &str, shown: &str) -> Result<Timestamp, Invalid> {
        let refusal = |message| Invalid::new(field, message);
        let on_the_clock = shown.parse::<DateTime>().ok().filter(|_| shown.contains(':'));
        let on_the_clock = on_the_clock
            .ok_or_else(|| refusal(t!("`{field}` should be a date with a time, as 2027-03-02T09:00.", field)))?;
        let moment = self.0.to_ambiguous_timestamp(on_the_clock).unambiguous().map_err(|_| {
            refusal(t!("A change of clocks skips or repeats the time of `{field}`. Give its offset from UTC.", field))
        })?;
        Ok(Timestamp(moment.as_millisecond()))
    }

    /// What its clocks show, as `Tue 2027-03-02 09:00`.
    pub fn shown(&self, time: Timestamp) -> String {
        let time = jiff::Timestamp::from_millisecond(time.0).unwrap_or(jiff::Timestamp::MAX);
        self.0.to_datetime(time).strftime("%a %Y-%m-%d %H:%M").to_string()
    }

    /// The same hour of the clock, so many days later. An hour that the clocks skip becomes the next.
    pub fn later(&self, time: Timestamp, days: i32) -> Result<Timestamp, Invalid> {
        let later = || {
            let on_the_clock = self.0.to_datetime(jiff::Timestamp::from_millisecond(time.0)?);
            self.0.to_timestamp(on_the_clock.checked_add(Span::new().try_days(days)?)?)
        };
        let later = later().ok().filter(|_| days.unsigned_abs() <= MAX_DAYS_MOVED);
        let later = later.ok_or_else(|| {
            Invalid::new("daysLater", t!("Dates move by {max} days at most.", max = language::number(MAX_DAYS_MOVED)))
        })?;
        Ok(Timestamp(later.as_millisecond()))
    }

    /// How many days have begun after `from` and before `until`, each at `from`'s hour of the clock.
    pub fn days_begun(&self, from: Timestamp, until: Timestamp) -> u32 {
        if until <= from {
            return 0;
        }
        let between = i32::try_from(self.day(until).since(self.day(from))).unwrap_or(i32::MAX);
        let has_begun = |&days: &i32| days == 0 || self.later(from, days).ok().is_none_or(|start| start < until);
        (0..=between.max(0)).rfind(has_begun).map_or(0, |days| days.unsigned_abs() + 1)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = jiff::Timestamp::from_millisecond(self.0 * DAY_MS).unwrap_or(jiff::Timestamp::MAX);
        TimeZone::UTC.to_datetime(midnight).date().fmt(out)
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Day {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return i64::deserialize(deserializer).map(Self);
        }
        let date = String::deserialize(deserializer)?.parse::<Date>();
        let midnight = date.and_then(|date| TimeZone::UTC.to_timestamp(date.into()));
        let midnight = midnight.map_err(|_| de::Error::custom(t!("It must be a date, as 2027-01-21.")))?;
        Ok(Self::at(Timestamp(midnight.as_millisecond()), 0))
    }
}

impl JsonSchema for Day {
    fn schema_name() -> Cow<'static, str> {
        "Day".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "date" })
    }
}
