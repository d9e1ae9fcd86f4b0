//! The type and config of a question or of one of its parts, in either spelling.

use std::cell::RefCell;

use quizhall_core::question::parts::{Parts, Subquestion, name_of};
use quizhall_core::question::{Config, QuestionType};
use quizhall_core::{Invalid, language, t};

use super::choices::are_objects;
use super::fields::Fields;
use super::mcq::{self, ShortKey};
use super::node::{Node, Value};
use super::typed::Typed;
use crate::Bank;

pub struct Reader<'r, 'a> {
    pub bank: &'r mut Bank,
    /// The keys that no field took.
    pub unknown: &'r RefCell<Vec<Node<'a>>>,
}

impl<'a> Reader<'_, 'a> {
    /// Takes all the fields that are left.
    pub fn config(
        &mut self,
        fields: &mut Fields<'_, 'a>,
        node: &Node<'a>,
    ) -> Result<(Config, Option<ShortKey>), String> {
        let has_objects = fields.get("choices").is_some_and(are_objects) && fields.get("answer").is_none();
        let by_default = if fields.get("parts").is_some() && fields.get("choices").is_none() {
            QuestionType::Parts
        } else {
            QuestionType::Mcq
        };
        let question_type = fields.word("type", QuestionType::ALL)?.unwrap_or(by_default);
        let typed = |config: &Node<'a>| {
            Config::read(question_type, Typed::new(config, self.unknown)).map_err(|invalid| invalid.message)
        };
        let read = match (question_type, fields.take("config")) {
            (QuestionType::Parts, Some(config)) => {
                let mut inner = Fields::of(config)?;
                let parts = self.parts(&mut inner)?;
                self.leave_out(&inner);
                (parts, None)
            }
            (QuestionType::Parts, None) => (self.parts(fields)?, None),
            // As the API and the teaching tools spell a question.
            (_, Some(config)) => (typed(config)?, None),
            (QuestionType::Mcq, None) if fields.get("question").is_some() && !has_objects => {
                let (mcq, key) = mcq::read(fields, self.bank)?;
                (Config::Mcq(mcq), Some(key))
            }
            (_, None) => {
                let mut rest = node.clone();
                rest.value = Value::Map(fields.entries().collect());
                return Ok((typed(&rest.without_source())?, None));
            }
        };
        self.leave_out(fields);
        Ok(read)
    }

    fn leave_out(&self, fields: &Fields<'_, 'a>) {
        self.unknown.borrow_mut().extend(fields.keys().cloned());
    }

    fn parts(&mut self, fields: &mut Fields<'_, 'a>) -> Result<Config, String> {
        let prompt = fields.text("question").or_else(|| fields.text("prompt")).unwrap_or_default();
        let Value::List(written) = &fields.required("parts")?.value else {
            return Err(t!("`parts` must be a list, with '- ' before each part.").to_owned());
        };
        let part = |(position, node): (usize, &Node<'a>)| {
            self.part(node).map_err(|reason| language::labelled(name_of(position), reason))
        };
        Ok(Config::Parts(Parts { prompt, parts: written.iter().enumerate().map(part).collect::<Result<_, _>>()? }))
    }

    fn part(&mut self, node: &Node<'a>) -> Result<Subquestion, String> {
        let mut fields = Fields::of(node)?;
        let weight =
            fields.take("weight").map(|weight| Invalid::read_within("weight", Typed::new(weight, self.unknown)));
        let weight = weight.transpose().map_err(|invalid| invalid.message)?.flatten();
        let gives = fields.text("gives").map(|name| name.trim().to_owned());
        let (mut config, key) = self.config(&mut fields, node)?;
        key.map_or(Ok(()), |key| key.mark_alone(&mut config))?;
        Ok(Subquestion { config, weight, gives })
    }
}
