//! Items to be put in order.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::mcq::ShownChoice;
use super::rules::{check_count, check_each};
use super::worded::{self, InWords, Worded};
use super::{Graded, Part, Play, Rules, Sitting};
use crate::fraction::Fraction;
use crate::random::scrambled;
use crate::text::{MAX_TEXT_CHARS, check_required, excerpt};
use crate::{Invalid, words};

const MAX_ITEMS: usize = 100;

words! {
    pub enum OrderPolicy {
        AllOrNothing = "all_or_nothing",
        /// The share of all pairs of items that are the right way round.
        Pairs = "pairs",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub prompt: String,
    /// In their right order.
    pub items: Vec<String>,
    /// By default `all_or_nothing`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub policy: Option<OrderPolicy>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OrderView {
    pub prompt: String,
    pub items: Vec<ShownChoice>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OrderAnswer {
    /// Every item's position as shown (from 0), first to last. An empty list is no answer.
    pub order: Vec<usize>,
}

impl Order {
    fn shown(&self, sitting: Sitting) -> Vec<&str> {
        scrambled(self.items.iter().map(String::as_str), sitting.seed)
    }
}

impl Rules for Order {
    fn validate(&self) -> Result<(), Invalid> {
        check_count("items", self.items.len(), 2, MAX_ITEMS)?;
        check_each("items", "Item", &self.items, |item| {
            check_required("", "Its text", item, MAX_TEXT_CHARS)?;
            match self.items.iter().filter(|other| other.trim() == item.trim()).count() {
                1 => Ok(()),
                _ => Err(Invalid::new(
                    "",
                    format!("'{}' stands twice, so the learner could not tell which is which.", excerpt(item)),
                )),
            }
        })
    }

    fn prompt(&self) -> &str {
        &self.prompt
    }

    fn choices(&self) -> Vec<&str> {
        self.shown(Sitting::default())
    }

    fn key(&self) -> Vec<String> {
        self.items.clone()
    }

    fn key_identity(&self) -> Vec<String> {
        vec![self.items.join("\n")]
    }
}

impl Play for Order {
    type View = OrderView;
    type Answer = OrderAnswer;

    fn view(&self, sitting: Sitting) -> OrderView {
        OrderView { prompt: self.prompt.clone(), items: ShownChoice::all(self.shown(sitting)) }
    }

    fn grade(&self, sitting: Sitting, OrderAnswer { order }: OrderAnswer) -> Result<Graded, Invalid> {
        let shown = self.shown(sitting);
        if order.is_empty() {
            return Ok(Graded { share: Some(Fraction::ZERO), parts: vec![Part::default(); shown.len()] });
        }
        let places: Option<Vec<(usize, usize)>> = (shown.iter().enumerate())
            .map(|(position, text)| {
                let given = order.iter().position(|&placed| placed == position)?;
                Some((given, self.items.iter().position(|item| item.trim() == *text)?))
            })
            .collect();
        let places = places.filter(|_| order.len() == shown.len());
        let places = places.ok_or_else(|| Invalid::new("order", "The order must have each item exactly once."))?;

        let pairs = places.iter().flat_map(|one| places.iter().map(move |other| (one, other)));
        let in_order = pairs.filter(|(one, other)| one.0 < other.0 && one.1 < other.1).count();
        let all_pairs = places.len() * places.len().saturating_sub(1) / 2;
        let share = match self.policy {
            Some(OrderPolicy::Pairs) => Fraction::share(in_order, all_pairs),
            Some(OrderPolicy::AllOrNothing) | None => Fraction::all_or_nothing(in_order == all_pairs),
        };
        Ok(Graded {
            share: Some(share),
            parts: places.iter().map(|(given, right)| Part::judged(given == right)).collect(),
        })
    }
}

impl InWords<OrderAnswer> for OrderView {
    fn worded(&self) -> Worded {
        let (text, choices) = (self.prompt.clone(), worded::texts(&self.items));
        Worded { text, choices, hint: "all the letters, in their right order", ..Worded::default() }
    }

    fn read(&self, words: &[String], _: Option<String>) -> Result<OrderAnswer, Invalid> {
        Ok(OrderAnswer { order: worded::positions(&self.items, &worded::listed(words), true)? })
    }
}
