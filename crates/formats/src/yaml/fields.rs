//! The keys of one question, taken one by one so that those left over can be named.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use quizhall_core::text::excerpt;
use quizhall_core::{language, t};

use super::node::{Node, Value};
use super::typed;

pub struct Fields<'n, 'a>(BTreeMap<String, (&'n Node<'a>, &'n Node<'a>)>);

impl<'n, 'a> Fields<'n, 'a> {
    pub fn of(node: &'n Node<'a>) -> Result<Self, String> {
        let Value::Map(entries) = &node.value else {
            return Err(t!(
                "Expected a question with `question`, `choices` and `answer`, not '{text}'.",
                text = excerpt(&node.text())
            ));
        };
        let mut fields = Self(BTreeMap::new());
        for (key, value) in entries.iter() {
            if fields.0.insert(key.as_key(), (key, value)).is_some() {
                let name = excerpt(&key.as_key());
                return Err(t!(
                    "`{name}` comes again on line {line}. Is the '-' before a question missing?",
                    name,
                    line = key.line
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
        self.take(name).ok_or_else(|| t!("`{name}` is missing.", name))
    }

    pub fn text(&mut self, name: &str) -> Option<String> {
        self.take(name).and_then(Node::optional_text)
    }

    pub fn flag(&mut self, name: &str) -> Result<Option<bool>, String> {
        let read = |text: String| {
            typed::flag(&text)
                .ok_or_else(|| t!("`{name}` must be true or false, not '{text}'.", name, text = excerpt(&text)))
        };
        self.text(name).map(read).transpose()
    }

    /// A member of a closed set.
    pub fn word<Word: FromStr + Display>(&mut self, name: &str, all: &[Word]) -> Result<Option<Word>, String> {
        let unknown = |_| t!("`{name}`: expected one of: {words}.", name, words = language::comma_list(all));
        self.text(name).map(|text| text.trim().parse()).transpose().map_err(unknown)
    }

    pub fn without_prompt(&self) -> String {
        let names = excerpt(&language::comma_list(self.0.keys()));
        t!(
            "Its names ({names}) do not say which value is the question and which the answer. \
             Call them `question` and `answer`.",
            names
        )
    }

    pub fn keys(&self) -> impl Iterator<Item = &'n Node<'a>> {
        self.0.values().map(|&(key, _)| key)
    }

    pub fn entries(&self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        self.0.values().map(|&(key, value)| (key.clone(), value.clone()))
    }
}
