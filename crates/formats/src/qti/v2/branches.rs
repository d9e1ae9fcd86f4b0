//! Response processing and mappings, as rules.

use std::collections::{HashMap, HashSet};

use super::rules::correct_values;
use super::{Addressing, id_of};
use crate::qti::task::{Kind, Rule, Task, Test, Wanted, decimal, tidy};
use crate::xml::Element;

/// Each mention of the correct response copies it.
const MAX_MENTIONS: usize = 400;
const MAX_CORRECT_BYTES: usize = 16 * 1024;

pub struct Scope<'a> {
    /// By id: how it addresses the responses, and its correct values.
    variables: HashMap<String, (Addressing, Vec<String>)>,
    task: &'a Task,
    mentions: usize,
    /// The ids of the feedback that always shows.
    pub general: HashSet<String>,
    /// Whether a mapping counts only if some other test holds.
    pub has_conditional_mapping: bool,
}

impl<'a> Scope<'a> {
    pub fn new(task: &'a Task, variables: &[(&Element, Addressing)]) -> Self {
        let known = variables.iter().map(|&(declaration, to)| (id_of(declaration), (to, correct_values(declaration))));
        Self { variables: known.collect(), task, mentions: 0, general: HashSet::new(), has_conditional_mapping: false }
    }

    pub fn kind(&self, to: Addressing) -> Kind {
        let Addressing::Whole(position) = to else { return Kind::Several };
        self.task.responses.get(position).map(|response| response.kind).unwrap_or_default()
    }

    pub fn want(&self, rule: &mut Rule, to: Addressing, values: &[String], case_sensitive: bool) {
        for value in values {
            let named = |id: &str| self.task.responses.iter().position(|response| response.id == id);
            let found = match (to, value.split_once(char::is_whitespace)) {
                (Addressing::Whole(position), _) => Some((position, value.as_str())),
                (_, Some((one, other))) => named(one).zip(Some(other.trim())).or(named(other.trim()).zip(Some(one))),
                _ => None,
            };
            rule.is_obscure |= found.is_none();
            let wanted = found.map(|(response, value)| Wanted::new(response, Test::Equal(value.to_owned())));
            rule.wanted.extend(wanted.map(|wanted| Wanted { case_sensitive, ..wanted }));
        }
    }

    pub fn mapped(&self, mapping: &Element, to: Addressing) -> Vec<Rule> {
        let rule = |entry: &Element| {
            let mut rule = Rule { points: entry.attribute("mappedValue").and_then(decimal), ..Rule::default() };
            let value = entry.attribute("mapKey").unwrap_or_default().trim().to_owned();
            self.want(&mut rule, to, &[value], entry.attribute("caseSensitive") != Some("false"));
            rule
        };
        mapping.children("mapEntry").map(rule).collect()
    }

    /// Reads what a branch does into its rule. Each branch inside it is a further rule.
    pub fn steps(&mut self, holder: &Element, mut rule: Option<Rule>, rules: &mut Vec<Rule>) {
        // A branch inside another holds only if that does, which a rule cannot say. That it was answered goes unsaid.
        let is_narrowed = rule.as_ref().is_some_and(|outer| !outer.wanted.is_empty() || outer.is_obscure);
        for step in holder.elements() {
            if step.is("responseCondition") {
                for branch in step.elements() {
                    let mut inner = Rule { is_obscure: is_narrowed, ..Rule::default() };
                    let test = branch.elements().next().filter(|_| !branch.is("responseElse"));
                    test.into_iter().for_each(|test| self.test(test, &mut inner));
                    let only_tidies = inner.is_obscure && test.is_some_and(|test| !self.is_about_a_response(test));
                    let is_further = inner.has_exclusions && test.is_some_and(|test| test.is("and"));
                    self.has_conditional_mapping |= is_further && !branch.descendants("mapResponse").is_empty();
                    self.steps(branch, Some(inner), rules);
                    // Such as one that holds the score to its maximum.
                    rules.last_mut().filter(|_| only_tidies).into_iter().for_each(|rule| rule.points = None);
                }
            } else if step.is("setOutcomeValue") {
                let (name, values) = (id_of(step).to_uppercase(), step.descendants("baseValue"));
                let values = values.into_iter().map(|value| value.text().trim().to_owned());
                match &mut rule {
                    Some(rule) if name.contains("SCORE") => rule.points = points(step).or(rule.points),
                    Some(rule) => rule.shows.extend(values),
                    None => self.general.extend(values),
                }
            }
        }
        rules.extend(rule);
    }

    fn test(&mut self, test: &Element, rule: &mut Rule) {
        match test.name.to_ascii_lowercase().as_str() {
            "and" | "or" => {
                rule.has_alternatives |= test.is("or") && test.elements().count() > 1;
                match self.range(test) {
                    Some(wanted) => rule.wanted.push(wanted),
                    None => test.elements().for_each(|part| self.test(part, rule)),
                }
            }
            "not" if test.child("isNull").is_some() => {}
            "not" | "isnull" => rule.has_exclusions = true,
            "basevalue" if test.text().trim() == "true" => {}
            _ => rule.is_obscure |= self.comparison(test, rule).is_none(),
        }
    }

    fn is_about_a_response(&self, test: &Element) -> bool {
        test.descendants("variable").into_iter().any(|variable| self.variables.contains_key(&id_of(variable)))
    }

    fn variable(&self, test: &Element) -> Option<&(Addressing, Vec<String>)> {
        self.variables.get(&id_of(test.child("variable")?))
    }

    fn range(&self, both: &Element) -> Option<Wanted> {
        let bound = |names: [&str; 2]| {
            let test = names.iter().find_map(|name| both.child(name))?;
            let &(Addressing::Whole(response), _) = self.variable(test)? else { return None };
            test.elements().next()?.is("variable").then_some((response, decimal(&test.child("baseValue")?.text())?))
        };
        let ((response, low), (same, high)) = bound(["gte", "gt"]).zip(bound(["lte", "lt"]))?;
        let is_range = both.is("and") && both.elements().count() == 2 && response == same && low <= high;
        is_range.then(|| Wanted::new(response, Test::between(low, high, None)))
    }

    fn comparison(&mut self, test: &Element, rule: &mut Rule) -> Option<()> {
        self.mentions += usize::from(test.child("correct").is_some());
        let (to, correct) = self.variable(test)?;
        let values = if test.child("correct").is_some() {
            let size: usize = correct.iter().map(|value| value.len() + 16).sum();
            (self.mentions <= MAX_MENTIONS && size <= MAX_CORRECT_BYTES).then(|| correct.clone())?
        } else {
            let is_literal =
                |part: &Element| ["variable", "baseValue", "multiple", "ordered"].iter().any(|name| part.is(name));
            let values = test.elements().all(is_literal).then(|| test.descendants("baseValue"))?;
            values.into_iter().map(|value| value.text().trim().to_owned()).collect()
        };
        let case_sensitive = test.attribute("caseSensitive") != Some("false");
        let expected = match (test.name.to_ascii_lowercase().as_str(), values.as_slice()) {
            ("patternmatch", _) => Test::Pattern(test.attribute("pattern")?.to_owned()),
            (_, []) => return None,
            ("substring", [part]) if !test.elements().next()?.is("variable") => Test::containing(part),
            ("stringmatch", [part]) if test.attribute("substring") == Some("true") => Test::containing(part),
            ("match" | "member" | "stringmatch", _) => {
                // To match a set, nothing else may be picked.
                rule.has_exclusions |= test.is("match") && self.kind(*to).is_set();
                self.want(rule, *to, &values, case_sensitive);
                return Some(());
            }
            ("equal" | "equalrounded", [number]) => near(test, decimal(number)?)?,
            _ => return None,
        };
        let &Addressing::Whole(response) = to else { return None };
        rule.wanted.push(Wanted { case_sensitive, ..Wanted::new(response, expected) });
        Some(())
    }
}

fn points(step: &Element) -> Option<f64> {
    let names_maximum =
        step.descendants("variable").iter().any(|variable| id_of(variable).to_uppercase().contains("MAX"));
    let stated = step.descendants("baseValue").first().and_then(|value| decimal(&value.text()));
    let sign = if step.child("subtract").is_some() { -1.0 } else { 1.0 };
    stated.or(names_maximum.then_some(1.0)).map(|points| points * sign)
}

fn near(test: &Element, number: f64) -> Option<Test> {
    if test.is("equalRounded") {
        let figures = decimal(test.attribute("figures")?)?;
        let is_places = test.attribute("roundingMode") == Some("decimalPlaces") || number == 0.0;
        let step = 10_f64.powf(if is_places { -figures } else { number.abs().log10().floor() + 1.0 - figures });
        let rounded = (number / step).round() * step;
        return Some(Test::Near { number: tidy(rounded, rounded), tolerance: tidy(step / 2.0, step) });
    }
    let unit = match test.attribute("toleranceMode").unwrap_or("exact") {
        "exact" => return Some(Test::Near { number, tolerance: 0.0 }),
        "relative" => number.abs() / 100.0,
        _ => 1.0,
    };
    let mut margins = test.attribute("tolerance")?.split_whitespace().map(decimal);
    let below = margins.next()??;
    let above = margins.next().unwrap_or(Some(below))?;
    Some(Test::between(number - below * unit, number + above * unit, Some(number)))
}
