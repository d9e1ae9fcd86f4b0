//! Reads a question's config from its nodes. The config's own types say which text is a number or a flag, so every
//! type of question reads from YAML with no code of its own here.

use std::cell::RefCell;

use quizhall_core::{language, t};
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{Error as _, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::node::{Node, Value};

/// Names that people use for a field, each tried only where the name as typed is no field.
const ALIASES: [(&str, &str); 3] = [("question", "prompt"), ("answer", "answers"), ("answer", "reference")];

#[derive(Clone, Copy)]
pub struct Typed<'n, 'a> {
    node: &'n Node<'a>,
    /// `null` is then the answer "null".
    is_text: bool,
    /// The keys that no field took.
    unknown: &'n RefCell<Vec<Node<'a>>>,
}

impl<'n, 'a> Typed<'n, 'a> {
    pub fn new(node: &'n Node<'a>, unknown: &'n RefCell<Vec<Node<'a>>>) -> Self {
        Self { node, is_text: false, unknown }
    }

    fn child(self, node: &'n Node<'a>) -> Self {
        Self { node, is_text: false, ..self }
    }

    fn parsed<T>(self, parse: impl FnOnce(&str) -> Option<T>, refusal: fn(String) -> String) -> Result<T, Error> {
        let text = self.node.text();
        parse(text.trim()).ok_or_else(|| Error::custom(refusal(quizhall_core::text::excerpt(&text))))
    }
}

pub fn flag(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// A decimal comma is taken, unless it could as well be grouping thousands.
pub fn number(text: &str) -> Option<f64> {
    let [english, french] = ["en", "fr"].map(|locale| quizhall_core::number::read(text, locale));
    english.filter(|read| read.1.is_empty() && Some(read) == french.as_ref()).map(|(number, _)| number)
}

/// As `[9,81, 1,62]` has.
fn has_two_kinds_of_comma(list: &Node) -> bool {
    let (Value::List(items), typed) = (&list.value, list.text()) else { return false };
    let is_between_digits = |around: &[u8]| matches!(around, [b'0'..=b'9', b',', b'0'..=b'9']);
    typed.starts_with('[')
        && items.iter().all(Node::is_plain)
        && typed.contains(", ")
        && typed.as_bytes().windows(3).any(is_between_digits)
}

fn field_for(key: &Node, fields: &'static [&'static str]) -> Option<&'static str> {
    let key = key.as_key().replace('_', "");
    let named = |name: &str| fields.iter().copied().find(|field| field.eq_ignore_ascii_case(name));
    named(&key).or_else(|| ALIASES.iter().filter(|(alias, _)| *alias == key).find_map(|(_, field)| named(field)))
}

impl<'de> IntoDeserializer<'de> for Typed<'_, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Typed<'_, '_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_string(self.node.text())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.parsed(flag, |text| t!("'{text}' is not true or false.", text))?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u32(self.parsed(|text| text.parse().ok(), |text| t!("'{text}' is not a whole number.", text))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(
            self.parsed(number, |text| t!("'{text}' is not a number with one reading, as 1.5 or 16000.", text))?,
        )
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.node.is_null() && !self.is_text { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(self.node.as_key().into_deserializer())
    }

    /// One thing where a list belongs is a list of that one.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = match &self.node.value {
            Value::List(items) => items,
            _ if self.node.text().is_empty() => &[][..],
            _ => std::slice::from_ref(self.node),
        };
        SeqDeserializer::new(items.iter().map(|item| self.child(item))).deserialize_any(visitor)
    }

    /// Text where a mapping belongs is that mapping's `text`, or its one answer.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (mut taken, entries) = (Vec::new(), self.node.entries_rejoined(|key| field_for(key, fields).is_some()));
        match (entries.iter().any(|(key, _)| field_for(key, fields).is_some()), fields.first()) {
            (true, _) => {
                for (key, value) in &entries {
                    match field_for(key, fields) {
                        Some("choose") if has_two_kinds_of_comma(value) => {
                            return Err(Error::custom(t!(
                                "A comma in its list may be a decimal one. Write decimals with a point."
                            )));
                        }
                        Some(field) => taken.push((field, Typed::new(value, self.unknown))),
                        None => self.unknown.borrow_mut().push(key.clone()),
                    }
                }
            }
            (_, Some(&main @ ("text" | "answers"))) => taken.push((main, Self { is_text: true, ..self })),
            _ => {
                return Err(Error::custom(t!(
                    "It must be a mapping with {names}.",
                    names = language::comma_list(fields)
                )));
            }
        }
        MapDeserializer::new(taken.into_iter()).deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if !matches!(self.node.value, Value::Map(_)) {
            return Err(Error::custom(t!("It must be names with their values, as {{a: 1, b: 2}}.")));
        }
        let entries = self.node.entries_rejoined(|_| false);
        let entries = entries.iter().map(|(name, value)| (name.text(), Typed::new(value, self.unknown)));
        MapDeserializer::new(entries).deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u64 f32 char str string bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct
        identifier ignored_any
    }
}
