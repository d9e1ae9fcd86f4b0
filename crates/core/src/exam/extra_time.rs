use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::t;

const HOUR_MS: i64 = 60 * 60 * 1000;
const ONE_PERCENT: i64 = HOUR_MS / 100;

/// Milliseconds for each hour, in which a third and 33.3% are both exact: a percentage in JSON, an integer in the database.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExtraTime(pub i64);

impl ExtraTime {
    pub const MAX: Self = Self::percent(400);

    pub const fn percent(percent: i64) -> Self {
        Self(percent * ONE_PERCENT)
    }

    /// What it adds to so many milliseconds.
    pub fn of(self, length_ms: i64) -> i64 {
        length_ms.saturating_mul(self.0) / HOUR_MS
    }

    pub fn to_percent(self) -> f64 {
        self.0 as f64 / ONE_PERCENT as f64
    }
}

impl Serialize for ExtraTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % ONE_PERCENT == 0 {
            serializer.serialize_i64(self.0 / ONE_PERCENT)
        } else {
            serializer.serialize_f64(self.to_percent())
        }
    }
}

impl<'de> Deserialize<'de> for ExtraTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return i64::deserialize(deserializer).map(Self);
        }
        let extra = Self((f64::deserialize(deserializer)? * ONE_PERCENT as f64).round() as i64);
        if !(Self(0)..=Self::MAX).contains(&extra) {
            return Err(de::Error::custom(t!("It must be a percentage from 0 to 400.")));
        }
        Ok(extra)
    }
}

impl JsonSchema for ExtraTime {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "ExtraTime".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number" })
    }
}
