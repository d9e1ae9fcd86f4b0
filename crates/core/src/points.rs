//! Points, and other figures with two decimals, kept exactly.

use std::borrow::Cow;
use std::fmt;
use std::iter::Sum;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::fraction::Fraction;
use crate::t;

const MAX: f64 = 1_000_000.0;

/// Hundredths: a decimal number in JSON, an integer in the database.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(pub i64);

impl Points {
    pub const ZERO: Self = Self(0);

    /// What one question may be worth.
    pub const MAX_WORTH: Self = Self::whole(1000);

    pub const fn whole(points: i64) -> Self {
        Self(points * 100)
    }

    pub fn to_decimal(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// This is the one place where a grade is rounded.
    pub fn share(self, share: Fraction) -> Self {
        Self(share.of_points(i32::try_from(self.0).unwrap_or(i32::MAX)))
    }
}

impl Sum for Points {
    fn sum<Parts: Iterator<Item = Self>>(parts: Parts) -> Self {
        Self(parts.map(|part| part.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_decimal().fmt(out)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 100 == 0 {
            serializer.serialize_i64(self.0 / 100)
        } else {
            serializer.serialize_f64(self.to_decimal())
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return i64::deserialize(deserializer).map(Self);
        }
        let decimal = f64::deserialize(deserializer)?;
        let hundredths = (decimal * 100.0).round();
        if decimal.abs() > MAX || (decimal * 100.0 - hundredths).abs() > 1e-6 {
            return Err(de::Error::custom(t!("It must be a number up to a million, with two decimals at most.")));
        }
        Ok(Self(hundredths as i64))
    }
}

impl JsonSchema for Points {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Points".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number" })
    }
}
