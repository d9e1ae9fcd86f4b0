//! An item's response conditions.

use std::collections::{HashMap, HashSet};

use crate::qti::task::{Kind, Response, Rule, Task, Test, Wanted, decimal};
use crate::xml::Element;

struct Names<'a> {
    responses: &'a [Response],
    aliases: &'a HashMap<String, usize>,
    /// Of the variables that count points, which a later condition may test as if they were responses.
    counters: HashSet<&'a str>,
}

pub fn read(item: &Element, aliases: &HashMap<String, usize>, task: &mut Task) {
    let counters = item.descendants("decvar").into_iter().filter_map(|counter| counter.attribute("varname")).collect();
    let names = Names { responses: &task.responses, aliases, counters };
    let (mut rules, mut general, mut has_tested) = (Vec::new(), HashSet::new(), false);
    // Further `resprocessing` elements are other ways to score, and not further steps.
    for condition in item.child("resprocessing").into_iter().flat_map(|steps| steps.children("respcondition")) {
        let shows = condition.children("displayfeedback").filter_map(|shown| shown.attribute("linkrefid"));
        let mut rule = Rule { points: points(condition), shows: shows.map(str::to_owned).collect(), ..Rule::default() };
        let is_correct = |name: &str| name.eq_ignore_ascii_case("correct");
        rule.is_right =
            condition.attribute("title").is_some_and(is_correct) || rule.shows.iter().any(|id| is_correct(id));
        condition.children("conditionvar").for_each(|tests| names.gather(tests, &mut rule));
        has_tested |= !rule.is_for_any_other();
        if !has_tested {
            general.extend(rule.shows.iter().filter(|id| !id.to_lowercase().contains("incorrect")).cloned());
        }
        rules.push(rule);
    }
    // Blackboard often gives no points, and only says that an answer is correct.
    if !rules.iter().any(|rule| rule.earns() && !rule.wanted.is_empty()) {
        rules.iter_mut().filter(|rule| rule.is_right).for_each(|rule| rule.points = Some(1.0));
    }
    // A rule that wants some choices and not others takes several, whatever the response declares.
    let wants_a_set =
        |rule: &Rule| rule.earns() && rule.has_exclusions && !rule.has_alternatives && rule.wanted.len() > 1;
    if let [response @ Response { kind: Kind::One, .. }] = task.responses.as_mut_slice()
        && rules.iter().any(wants_a_set)
    {
        response.kind = Kind::Several;
    }
    if matches!(task.responses.as_slice(), [response] if response.kind == Kind::Ordered) {
        task.is_partial = join_positions(&mut rules);
    }
    task.feedback.iter_mut().for_each(|feedback| feedback.is_general |= general.contains(&feedback.id));
    task.rules = rules;
}

fn points(condition: &Element) -> Option<f64> {
    let amount = |change: &Element| {
        let name = change.attribute("varname").unwrap_or_default().to_lowercase();
        let (value, counts_faults) = (change.text(), name.contains("incorrect") || name.contains("wrong"));
        let value =
            if value.trim().ends_with(".max") { Some(100.0) } else { decimal(&value) }.filter(|_| !counts_faults)?;
        match change.attribute("action").unwrap_or("set").to_lowercase().as_str() {
            "set" | "add" => Some(value),
            "subtract" => Some(-value),
            _ => None,
        }
    };
    condition.children("setvar").filter_map(amount).reduce(f64::max)
}

/// Makes one rule of those that each give points for one item in its place, and says whether there were any.
fn join_positions(rules: &mut Vec<Rule>) -> bool {
    let is_one_place =
        |rule: &mut Rule| rule.earns() && matches!(rule.wanted.as_slice(), [one] if one.position.is_some());
    let wanted: Vec<Wanted> = rules.extract_if(.., is_one_place).flat_map(|rule| rule.wanted).collect();
    let has_any = !wanted.is_empty();
    rules.extend(has_any.then(|| Rule { wanted, points: Some(1.0), ..Rule::default() }));
    has_any
}

impl Names<'_> {
    fn gather(&self, group: &Element, rule: &mut Rule) {
        let (start, is_choice) = (rule.wanted.len(), group.is("or"));
        let (mut low, mut high) = (None, None);
        rule.has_alternatives |= is_choice && group.elements().count() > 1;
        for test in group.elements() {
            let name = test.name.to_ascii_lowercase();
            match name.as_str() {
                "and" | "or" => self.gather(test, rule),
                "not" | "unanswered" => rule.has_exclusions = true,
                "other" => {}
                _ if test.attribute("respident").is_some_and(|id| self.counters.contains(id)) => rule.points = None,
                "varequal" | "varsubstring" => match self.wanted(test) {
                    Some(wanted) => rule.wanted.push(wanted),
                    None if test.text().trim().is_empty() => rule.points = None,
                    None => rule.is_obscure = true,
                },
                "vargt" | "vargte" | "varlt" | "varlte" => {
                    let bound = self.response(test).zip(decimal(&test.text()));
                    let side = if name.starts_with("varg") { &mut low } else { &mut high };
                    rule.is_obscure |= is_choice || bound.is_none() || side.is_some();
                    *side = bound;
                }
                // Brightspace says so that the expected text is a regular expression.
                "var_extension"
                    if test.descendants("answer_is_regexp").iter().all(|flag| flag.text().trim() == "no") => {}
                _ => rule.is_obscure = true,
            }
        }
        match (low, high) {
            (Some((response, low)), Some((same, high))) if response == same && low <= high => {
                rule.wanted.push(Wanted::new(response, Test::between(low, high, None)));
            }
            (None, None) => {}
            _ => rule.is_obscure = true,
        }
        // A margin is written as the exact answer beside the range around it.
        if let Some([one, other]) = rule.wanted.get(start..)
            && let (Test::Equal(exact), &Test::Near { number, tolerance }) = (&one.test, &other.test)
            && let Some(exact) = decimal(exact).filter(|exact| (exact - number).abs() <= tolerance)
            && one.response == other.response
        {
            let wanted = Wanted::new(one.response, Test::between(number - tolerance, number + tolerance, Some(exact)));
            rule.wanted.splice(start.., [wanted]);
        }
    }

    fn response(&self, test: &Element) -> Option<usize> {
        let named = self.aliases.get(test.attribute("respident").unwrap_or_default().trim()).copied();
        let first = named.or((self.responses.len() == 1).then_some(0))?;
        let response = self.responses.get(first)?;
        match index(test).filter(|_| response.kind.is_typed()) {
            Some(index) => first
                .checked_add(index.checked_sub(1)?)
                .filter(|&blank| self.responses.get(blank).is_some_and(|blank| blank.id == response.id)),
            None => Some(first),
        }
    }

    fn wanted(&self, test: &Element) -> Option<Wanted> {
        let (response, value) = (self.response(test)?, test.text().trim().to_owned());
        let named = test.attribute("respident").unwrap_or_default().trim();
        // Brightspace names an item, and gives its place in the order as the value.
        if self.responses.get(response)?.kind == Kind::Ordered && !self.aliases.contains_key(named) {
            let position = Some(value.parse().ok()?);
            return Some(Wanted { position, ..Wanted::new(response, Test::Equal(named.to_owned())) });
        }
        let case_sensitive = test.attribute("case").is_some_and(|case| case.eq_ignore_ascii_case("yes"));
        let expected = if test.is("varsubstring") { Test::containing(&value) } else { Test::Equal(value.clone()) };
        (!value.is_empty()).then(|| Wanted { response, test: expected, case_sensitive, position: index(test) })
    }
}

fn index(test: &Element) -> Option<usize> {
    test.attribute("index")?.trim().parse().ok()
}
