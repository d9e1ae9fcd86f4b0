//! Drawing one learner's values, and finding the draws that would not do.

use std::collections::{BTreeSet, HashMap};

use super::accepted::{self, Accepted};
use super::parts::check_parts;
use super::{Config, Content};
use crate::random::{Random, Shuffle};
use crate::text::excerpt;
use crate::variables::{Drawn, Values, Variation, names_in};
use crate::{Invalid, language, t};

/// The draws that are tried before a question is published. If it has no more, each is tried once.
const TRIALS: usize = 1000;
/// A condition must hold in at least one draw of so many.
const RAREST: usize = 100;
/// What one draw may cost, in steps of a formula, and what finding one that meets the condition may on average.
const MAX_STEPS: usize = 10_000;
const MAX_STEPS_TO_FIND: usize = 100_000;
/// An expression is evaluated at many points.
const STEPS_PER_EXPRESSION_STEP: usize = 10;
const TEXT_BYTES_PER_STEP: usize = 4;
const MAX_PLACEHOLDERS: usize = 1000;

fn has_placeholder(texts: &[&str]) -> bool {
    texts.iter().any(|text| names_in(text).next().is_some())
}

/// A question that is made ready for many draws.
pub(super) struct Drawing<'q> {
    content: &'q Content,
    shown: BTreeSet<&'q str>,
    /// The lists whose entries a learner must tell apart, and which show values.
    lists: Vec<Vec<&'q str>>,
}

impl<'q> Drawing<'q> {
    pub fn of(content: &'q Content) -> Self {
        let matched = content.config.leaves().filter_map(|config| match config {
            Config::Match(matching) => Some(matching.prompts().collect()),
            _ => None,
        });
        let lists = if content.variation.is_empty() { Vec::new() } else { content.config.rules().lists() };
        let lists =
            lists.into_iter().chain(matched).filter(|list| !content.variation.is_empty() && has_placeholder(list));
        Self { content, shown: content.shown_names(), lists: lists.collect() }
    }

    fn check_lists(&self, values: &Values) -> Result<(), Invalid> {
        for list in &self.lists {
            let mut seen = HashMap::new();
            for text in list.iter().map(|text| text.trim()) {
                if let Some(other) = seen.insert(values.fill_evenly(text), text).filter(|&other| other != text) {
                    let (other, text) = (excerpt(other), excerpt(text));
                    return Err(
                        values.refusal("", &t!("The choices '{other}' and '{text}' come out the same.", other, text))
                    );
                }
            }
        }
        Ok(())
    }

    fn check_key(values: &Values, answer: &Accepted, among: &[Accepted]) -> Result<(), Invalid> {
        if let (Some(formula), Some(Err(cause))) = (&answer.formula, answer.value(values)) {
            return Err(values.failure("formula", formula, cause));
        }
        let Some(symbols) = answer.expression.as_ref().and_then(|_| accepted::symbols(among)) else { return Ok(()) };
        if answer.function(values, &symbols).is_some_and(|key| key.can_be_judged(&symbols)) {
            return Ok(());
        }
        Err(values.refusal(
            "expression",
            t!("The expression has a value at too few points for answers to be compared with it."),
        ))
    }

    /// A learner's value can only stand in for a variable that their part's key is the value of.
    fn check_gives(&self, values: &Values) -> Result<(), Invalid> {
        let Config::Parts(parts) = &self.content.config else { return Ok(()) };
        check_parts(&parts.parts, |part| {
            let Some((name, key)) = part.gives.as_ref().zip(part.numeric_key()) else { return Ok(()) };
            let is_key =
                |value| key.value(values).is_some_and(|own| own.is_ok_and(|own| key.is_near(own, value, true)));
            match values.number(name) {
                Some(value) if is_key(value) => Ok(()),
                Some(_) => Err(values.refusal(
                    "gives",
                    &t!(
                        "It gives {name}, but its key is not the value of {name}. \
                         Put the formula in the variable {name}, and make the key just {name}.",
                        name
                    ),
                )),
                None => Err(Invalid::new(
                    "gives",
                    t!("There is no variable called {name} for it to give.", name = excerpt(name)),
                )),
            }
        })
    }

    pub fn check(&self, values: &Values) -> Result<(), Invalid> {
        self.content.variation.check(values)?;
        let keys =
            self.content.config.rules().check_answers(&mut |answer, among| Self::check_key(values, answer, among));
        let config = keys.and_then(|()| self.check_lists(values)).and_then(|()| self.check_gives(values));
        config.map_err(|invalid| invalid.within("config"))
    }

    fn is_good(&self, values: &Values) -> bool {
        self.content.variation.admits(values) == Ok(true) && self.check(values).is_ok()
    }

    /// The same draws each time: all that there are, or else as many as are tried.
    fn trials(&self) -> impl Iterator<Item = Values<'q>> {
        let variation = &self.content.variation;
        let all = variation.options().try_fold(1_usize, usize::checked_mul).filter(|&all| all <= TRIALS);
        let mut chance = Random::new(0);
        (0..all.unwrap_or(TRIALS)).map(move |mut number| {
            variation.draw(&self.shown, &mut |count| match all {
                Some(_) => {
                    let picked = number % count;
                    number /= count;
                    picked
                }
                None => chance.pick(count),
            })
        })
    }

    /// A draw that publishing did not meet may still be a bad one, and no learner is given that.
    pub fn draw(&self, chance: &mut dyn Shuffle) -> Values<'q> {
        let mut draw = || self.content.variation.draw(&self.shown, &mut |count| chance.pick(count));
        let by_chance = std::iter::repeat_with(&mut draw).take(TRIALS);
        by_chance.chain(self.trials()).find(|values| self.is_good(values)).unwrap_or_else(draw)
    }

    /// Checks the names that its keys use, and gives what one draw costs.
    fn steps(&self) -> Result<usize, Invalid> {
        let variation = &self.content.variation;
        let mut steps = variation.cost() + self.lists.concat().concat().len() / TEXT_BYTES_PER_STEP;
        let keys = self.content.config.rules().check_answers(&mut |answer, among| {
            steps += usize::from(!variation.is_empty());
            if let Some(formula) = &answer.formula {
                variation.check_formula("formula", formula, usize::MAX)?;
                steps += formula.parsed().map_or(0, |parsed| parsed.cost());
            }
            if let Some(symbols) = answer.expression.as_ref().and_then(|_| accepted::symbols(among)) {
                steps += answer.check_expression(variation, &symbols)? * STEPS_PER_EXPRESSION_STEP;
            }
            Ok(())
        });
        keys.map(|()| steps).map_err(|invalid| invalid.within("config"))
    }

    /// Refuses what no draw is needed to see. After that, drawing is bounded.
    pub fn check_bounds(&self) -> Result<(), Invalid> {
        let content = self.content;
        content.variation.validate()?;
        let declared: BTreeSet<&str> = content.variation.names().collect();
        let all = if declared.is_empty() { String::new() } else { serde_json::to_string(content).unwrap_or_default() };
        if names_in(&all).filter(|name| declared.contains(name)).count() > MAX_PLACEHOLDERS {
            return Err(Invalid::new(
                "variables",
                t!("A question shows values in at most {max} places.", max = language::number(MAX_PLACEHOLDERS)),
            ));
        }
        if self.steps()? > MAX_STEPS {
            let message = t!(
                "Its formulas, its answers and the choices that show values take too long to work out. Shorten them."
            );
            return Err(Invalid::new(if declared.is_empty() { "config" } else { "variables" }, message));
        }
        Ok(())
    }

    pub fn validate(&self) -> Result<(), Invalid> {
        self.check_bounds()?;
        let (variation, mut tried, mut admitted, mut excluded) = (&self.content.variation, 0, 0, None);
        for values in self.trials() {
            tried += 1;
            if variation.admits(&values)? {
                self.check(&values)?;
                admitted += 1;
            } else {
                excluded.get_or_insert(values);
            }
        }
        let is_rare = admitted * RAREST < tried || variation.cost() * tried > MAX_STEPS_TO_FIND * admitted;
        match excluded.filter(|_| is_rare) {
            Some(values) => Err(values.refusal(
                "condition",
                &t!(
                    "Loosen the condition or change the ranges: it fails in {failed} of {tried} draws.",
                    failed = language::number(tried - admitted),
                    tried = language::number(tried)
                ),
            )),
            None => Ok(()),
        }
    }
}

impl Content {
    /// The names in the texts that a learner sees before answering.
    pub fn shown_names(&self) -> BTreeSet<&str> {
        if self.variation.is_empty() {
            return BTreeSet::new();
        }
        let declared = |name: &&str| self.variation.names().any(|declared| declared == *name);
        self.config.rules().shown_texts().into_iter().flat_map(names_in).filter(declared).collect()
    }

    /// All of one learner's values, of which they may see only those that a text shows.
    pub fn values(&self, drawn: &Drawn) -> Values<'_> {
        self.variation.recall(&self.shown_names(), drawn)
    }

    /// Refuses values with which this question could not be asked, such as a student's own after a correction.
    pub fn check_values(&self, drawn: &Drawn) -> Result<(), Invalid> {
        Drawing::of(self).check(&self.values(drawn))
    }

    /// Whether these are exactly the values of a draw that a learner may be given.
    pub fn could_draw(&self, drawn: &Drawn) -> bool {
        if self.variation.is_empty() {
            return drawn.is_empty();
        }
        let Some(mut picks) = self.variation.picks_of(drawn).map(Vec::into_iter) else { return false };
        let drawing = Drawing::of(self);
        let values = self.variation.draw(&drawing.shown, &mut |_| picks.next().unwrap_or(0));
        drawing.is_good(&values) && values.into_drawn() == *drawn
    }

    /// The values of the plain layout, with these in place of some that are drawn, for an author who tries them.
    pub fn values_with(&self, given: &Drawn) -> Result<Drawn, Invalid> {
        let Variation { variables, datasets, .. } = &self.variation;
        let mut drawn = self.plain_layout().values;
        drawn.retain(|name, _| !variables.iter().any(|variable| variable.name == *name && variable.formula.is_some()));
        if let Some(name) = given.keys().find(|name| !drawn.contains_key(*name)) {
            return Err(Invalid::new("", t!("The question draws no variable called {name}.", name = excerpt(name))));
        }
        let agrees =
            |dataset: &&Drawn| given.iter().all(|(name, datum)| dataset.get(name).is_none_or(|own| own == datum));
        if given.keys().any(|name| datasets.first().is_some_and(|dataset| dataset.contains_key(name))) {
            drawn.extend(
                datasets
                    .iter()
                    .find(agrees)
                    .cloned()
                    .ok_or_else(|| Invalid::new("", t!("No dataset has these values.")))?,
            );
        }
        drawn.extend(given.clone());
        self.check_values(&drawn).map(|()| drawn).map_err(|invalid| Invalid::new("", invalid.message))
    }

    /// About how many steps of a formula trying its draws takes.
    pub fn steps_to_validate(&self) -> usize {
        const STEPS_PER_VALUE: usize = 40;
        let has_algebra = self.config.has_algebra();
        if self.variation.is_empty() && !has_algebra || !self.can_be_drawn() {
            return 0;
        }
        let draws = self.variation.options().fold(1_usize, usize::saturating_mul).min(TRIALS);
        let steps = Drawing::of(self).steps().unwrap_or(0) * if has_algebra { STEPS_PER_EXPRESSION_STEP } else { 1 };
        let shown: usize = self.config.rules().shown_texts().iter().map(|text| text.len()).sum();
        draws * (steps + STEPS_PER_VALUE * self.variation.names().count())
            + self.variation.datasets.len() * shown / STEPS_PER_VALUE
    }

    /// Whether a draft, valid or not, can be laid out in bounded time.
    pub fn can_be_drawn(&self) -> bool {
        Drawing::of(self).check_bounds().is_ok()
    }

    pub(super) fn draw(&self, chance: &mut dyn Shuffle) -> Drawn {
        if self.variation.is_empty() { Drawn::new() } else { Drawing::of(self).draw(chance).into_drawn() }
    }
}
