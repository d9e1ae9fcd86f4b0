//! Instants as integer milliseconds, and the two ways in which the APIs spell them.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Add, Sub};
use std::time::Duration;

use jiff::civil::DateTime;
use jiff::fmt::temporal::DateTimePrinter;
use jiff::tz::{Offset, TimeZone};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::t;

pub const MINUTE: Duration = Duration::from_secs(60);
pub const HOUR: Duration = Duration::from_secs(60 * 60);
pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Milliseconds since the Unix epoch: RFC 3339 in JSON, an integer in the database.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(u64::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(0))
    }

    fn instant(self) -> jiff::Timestamp {
        jiff::Timestamp::from_millisecond(self.0).unwrap_or(jiff::Timestamp::MAX)
    }
}

fn milliseconds(duration: Duration) -> i64 {
    i64::try_from(duration.as_millis()).unwrap_or(i64::MAX)
}

impl Add<Duration> for Timestamp {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(milliseconds(duration)))
    }
}

impl Sub<Duration> for Timestamp {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub(milliseconds(duration)))
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:.3}", self.instant()))
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return i64::deserialize(deserializer).map(Self);
        }
        let no_time =
            |_| de::Error::custom(t!("It must be a time with its offset from UTC, as 2027-03-02T09:00:00+01:00."));
        let instant: jiff::Timestamp = String::deserialize(deserializer)?.parse().map_err(no_time)?;
        Ok(Self(instant.as_millisecond()))
    }
}

impl JsonSchema for Timestamp {
    fn schema_name() -> Cow<'static, str> {
        "Timestamp".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "date-time" })
    }
}

/// A time in UTC, as `2026-12-31 07:00:42`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, JsonSchema)]
pub struct StudyTime(#[schemars(with = "String")] pub Timestamp);

impl StudyTime {
    pub fn parse(text: &str) -> Option<Self> {
        let instant = TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok()?;
        Some(Self(Timestamp(instant.as_millisecond())))
    }

    fn spelt(self) -> String {
        const PRINTER: DateTimePrinter = DateTimePrinter::new().separator(b' ').precision(Some(0));
        PRINTER.datetime_to_string(&Offset::UTC.to_datetime(self.0.instant()))
    }
}

impl fmt::Display for StudyTime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.spelt())
    }
}

impl Serialize for StudyTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.spelt())
    }
}

impl<'de> Deserialize<'de> for StudyTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Timestamp::deserialize(deserializer).map(Self);
        }
        Self::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom(t!("It must be a date and time.")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_api_has_its_own_spelling() {
        let time = StudyTime::parse("2026-12-31 07:00:42").unwrap();
        assert_eq!(time.0, Timestamp(1_798_700_442_000));
        assert_eq!(serde_json::to_value(time).unwrap(), "2026-12-31 07:00:42");
        assert_eq!(StudyTime(time.0 + Duration::from_millis(999)).to_string(), "2026-12-31 07:00:42");
        assert_eq!(serde_json::to_value(time.0).unwrap(), "2026-12-31T07:00:42.000Z");
    }
}
