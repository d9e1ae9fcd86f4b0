use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Decimal;
use crate::Invalid;
use crate::text::{Subject, check_required};

const MAX_CHARS: usize = 1000;

/// A value as it is shown: a number or a text. A number keeps its spelling, so `"9.80"` shows both decimals.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Datum(String);

impl Datum {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `007` and `0101` are texts.
    pub fn number(&self) -> Option<f64> {
        let unsigned = self.0.strip_prefix('-').unwrap_or(&self.0).as_bytes();
        let is_plain = !matches!(unsigned, [b'0', b'0'..=b'9', ..])
            && unsigned
                .first()
                .zip(unsigned.last())
                .is_some_and(|ends| ends.0.is_ascii_digit() && ends.1.is_ascii_digit());
        self.0.parse().ok().filter(|number: &f64| is_plain && number.is_finite())
    }

    pub(super) fn validate(&self, field: &str) -> Result<(), Invalid> {
        check_required(field, Subject::Value, &self.0, MAX_CHARS)
    }
}

impl From<Decimal> for Datum {
    fn from(number: Decimal) -> Self {
        Self(number.to_string())
    }
}

impl Serialize for Datum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0.parse::<i64>(), self.number()) {
            (Ok(whole), Some(_)) if whole.to_string() == self.0 => serializer.serialize_i64(whole),
            (_, Some(number)) if Self::from(Decimal::of(number)) == *self => serializer.serialize_f64(number),
            _ => serializer.serialize_str(&self.0),
        }
    }
}

struct NumberOrText;

impl de::Visitor<'_> for NumberOrText {
    type Value = Datum;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number or a text")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Datum, E> {
        Ok(Datum(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Datum, E> {
        Ok(Datum(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Datum, E> {
        Ok(Decimal::of(number).into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Datum, E> {
        Ok(Datum::new(text))
    }
}

impl<'de> Deserialize<'de> for Datum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberOrText)
    }
}

impl JsonSchema for Datum {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Datum".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "number" }, { "type": "string" }] })
    }
}
