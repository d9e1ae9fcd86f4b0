//! JSON one level at a time, since a whole tree takes many times the memory of its text.

use std::fmt;

use quizhall_core::t;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::{MAX_QUESTIONS, Unreadable};

pub enum Shallow<'a> {
    List(Vec<&'a RawValue>),
    Object(Vec<(String, &'a RawValue)>),
    Scalar,
}

impl<'a> Shallow<'a> {
    pub fn of(json: &'a RawValue) -> Result<Self, Unreadable> {
        if !json.get().starts_with(['[', '{']) {
            return Ok(Self::Scalar);
        }
        json.deserialize_any(OneLevel).map_err(|error| match error.is_data() {
            true => Unreadable::too_many(),
            false => Unreadable(t!("The file is not valid JSON: {error}.", error)),
        })
    }

    pub fn field(&self, name: &str) -> Option<&'a RawValue> {
        let Self::Object(fields) = self else { return None };
        fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.field(name).and_then(as_text)
    }

    /// One text on its own is a list of one.
    pub fn texts(&self, name: &str) -> Option<Vec<String>> {
        match Self::of(self.field(name)?).ok()? {
            Self::List(values) => values.into_iter().map(as_text).collect(),
            _ => Some(vec![self.text(name)?]),
        }
    }
}

/// A number is the text that was typed: 1.10 is not 1.1.
fn as_text(json: &RawValue) -> Option<String> {
    match json.get() {
        "true" => Some("True".to_owned()),
        "false" => Some("False".to_owned()),
        number if number.starts_with(|first: char| first == '-' || first.is_ascii_digit()) => Some(number.to_owned()),
        other => serde_json::from_str(other).ok(),
    }
}

struct OneLevel;

fn within_limit<T, E: Error>(next: impl FnMut() -> Option<Result<T, E>>) -> Result<Vec<T>, E> {
    let all: Vec<T> = std::iter::from_fn(next).take(MAX_QUESTIONS + 1).collect::<Result<_, E>>()?;
    if all.len() > MAX_QUESTIONS { Err(E::custom("too many")) } else { Ok(all) }
}

impl<'a> Visitor<'a> for OneLevel {
    type Value = Shallow<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<List: SeqAccess<'a>>(self, mut list: List) -> Result<Self::Value, List::Error> {
        within_limit(|| list.next_element().transpose()).map(Shallow::List)
    }

    fn visit_map<Object: MapAccess<'a>>(self, mut object: Object) -> Result<Self::Value, Object::Error> {
        within_limit(|| object.next_entry().transpose()).map(Shallow::Object)
    }
}
