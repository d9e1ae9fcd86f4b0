//! Items to be put in order.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::mcq::ShownChoice;
use super::rules::{List, check_count};
use super::worded::{self, InWords, Worded};
use super::{Graded, Layout, Marking, Part, Play, Rules, Verdict};
use crate::fraction::Fraction;
use crate::invalid::check_each;
use crate::random::{Random, Shuffle, scrambled};
use crate::text::{MAX_TEXT_CHARS, Subject, check_required, excerpt};
use crate::variables::Values;
use crate::{Invalid, t, words};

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
    fn texts(&self) -> Vec<&str> {
        self.items.iter().map(|item| item.trim()).collect()
    }

    fn shown(&self, layout: &Layout) -> Vec<&str> {
        layout.arrange(0, &self.texts()).copied().collect()
    }
}

impl Rules for Order {
    fn validate(&self) -> Result<(), Invalid> {
        check_count(List::Items, self.items.len(), 2, MAX_ITEMS)?;
        check_each(
            "items",
            |number| t!("Item {number}", number),
            &self.items,
            |item| {
                check_required("", Subject::ItsText, item, MAX_TEXT_CHARS)?;
                match self.items.iter().filter(|other| other.trim() == item.trim()).count() {
                    1 => Ok(()),
                    _ => Err(Invalid::new(
                        "",
                        t!(
                            "'{item}' stands twice, so the learner could not tell which is which.",
                            item = excerpt(item)
                        ),
                    )),
                }
            },
        )
    }

    fn prompt(&self) -> &str {
        &self.prompt
    }

    fn choices(&self) -> Vec<&str> {
        self.shown(&self.lay_out(true, &mut Random::new(0)))
    }

    fn key(&self) -> Vec<String> {
        self.items.clone()
    }

    fn key_identity(&self) -> Vec<String> {
        vec![self.items.join("\n")]
    }

    fn lists(&self) -> Vec<Vec<&str>> {
        vec![self.texts()]
    }

    fn lay_out(&self, _: bool, chance: &mut dyn Shuffle) -> Layout {
        Layout::of(vec![scrambled(&self.texts(), chance)])
    }

    fn parts(&self, layout: &Layout, verdicts: &[Verdict]) -> Vec<Part> {
        layout.arrange(0, verdicts).map(|verdict| verdict.with_feedback(None)).collect()
    }
}

impl Play for Order {
    type View = OrderView;
    type Answer = OrderAnswer;

    fn view(&self, layout: &Layout) -> OrderView {
        OrderView { prompt: self.prompt.clone(), items: ShownChoice::all(self.shown(layout)) }
    }

    fn picks(answer: &mut OrderAnswer) -> Vec<(usize, &mut usize)> {
        answer.order.iter_mut().map(|position| (0, position)).collect()
    }

    fn grade(&self, _: Marking, _: &Values, OrderAnswer { order }: OrderAnswer) -> Result<Graded, Invalid> {
        let count = self.items.len();
        if order.is_empty() {
            return Ok(Graded { share: Some(Fraction::ZERO), verdicts: vec![Verdict::default(); count] });
        }
        let places: Option<Vec<usize>> =
            (0..count).map(|item| order.iter().position(|&placed| placed == item)).collect();
        let places = places.filter(|_| order.len() == count);
        let places = places.ok_or_else(|| Invalid::new("order", t!("The order must have each item exactly once.")))?;
        let rightly_after =
            |(item, place): (usize, &usize)| places.iter().skip(item).filter(|later| *later > place).count();
        let (in_order, all_pairs) =
            (places.iter().enumerate().map(rightly_after).sum(), count * count.saturating_sub(1) / 2);
        let share = match self.policy {
            Some(OrderPolicy::Pairs) => Fraction::share(in_order, all_pairs),
            Some(OrderPolicy::AllOrNothing) | None => Fraction::all_or_nothing(in_order == all_pairs),
        };
        let verdicts = places.iter().enumerate().map(|(item, &place)| Verdict::judged(item == place)).collect();
        Ok(Graded { share: Some(share), verdicts })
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
