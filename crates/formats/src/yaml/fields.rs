//! The keys of one question, taken one by one so that those left over can be named.

use std::collections::BTreeMap;
use std::str::FromStr;

use quizhall_core::text::excerpt;

use super::node::{Node, Value};
use super::typed;

pub struct Fields<'n, 'a>(BTreeMap<String, (&'n Node<'a>, &'n Node<'a>)>);

impl<'n, 'a> Fields<'n, 'a> {
    pub fn of(node: &'n Node<'a>) -> Result<Self, String> {
        let Value::Map(entries) = &node.value else {
            return Err(format!(
                "Expected a question with `question`, `choices` and `answer`, not '{}'.",
                excerpt(&node.text())
            ));
        };
        let mut fields = Self(BTreeMap::new());
        for (key, value) in entries.iter() {
            if fields.0.insert(key.as_key(), (key, value)).is_some() {
                let name = excerpt(&key.as_key());
                return Err(format!(
                    "`{name}` comes again on line {}. Is the '-' before a question missing?",
                    key.line
                ));
            }
        }
        // `<<: *defaults` fills in what the question does not say itself.
        if let Some(Node { value: Value::Map(defaults), .. }) = fields.take("<<") {
            for (key, value) in defaults.iter() {
                fields.0.entry(key.as_key()).or_insert((key, value));
            }
        }
        Ok(fields)
    }

    pub fn get(&self, name: &str) -> Option<&'n Node<'a>> {
        self.0.get(name).map(|&(_, value)| value)
    }

    pub fn take(&mut self, name: &str) -> Option<&'n Node<'a>> {
        self.0.remove(name).map(|(_, value)| value)
    }

    pub fn required(&mut self, name: &str) -> Result<&'n Node<'a>, String> {
        self.take(name).ok_or_else(|| format!("`{name}` is missing."))
    }

    pub fn text(&mut self, name: &str) -> Option<String> {
        self.take(name).and_then(Node::optional_text)
    }

    pub fn flag(&mut self, name: &str) -> Result<Option<bool>, String> {
        let read = |text: String| {
            typed::flag(&text).ok_or_else(|| format!("`{name}` must be true or false, not '{}'.", excerpt(&text)))
        };
        self.text(name).map(read).transpose()
    }

    /// A member of a closed set.
    pub fn word<Word: FromStr<Err = String>>(&mut self, name: &str) -> Result<Option<Word>, String> {
        self.text(name).map(|text| text.trim().parse()).transpose().map_err(|expected| format!("`{name}`: {expected}."))
    }

    pub fn without_prompt(&self) -> String {
        let names = excerpt(&self.0.keys().map(String::as_str).collect::<Vec<_>>().join(", "));
        format!(
            "Its names ({names}) do not say which value is the question and which the answer. Call them `question` and `answer`."
        )
    }

    pub fn keys(&self) -> impl Iterator<Item = &'n Node<'a>> {
        self.0.values().map(|&(key, _)| key)
    }

    pub fn entries(&self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        self.0.values().map(|&(key, value)| (key.clone(), value.clone()))
    }
}
