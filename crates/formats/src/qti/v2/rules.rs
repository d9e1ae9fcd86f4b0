//! An item's key, from its correct responses, its mappings, or the branches of its own response processing.

use std::collections::HashSet;

use quizhall_core::t;

use super::Addressing;
use super::branches::Scope;
use crate::qti::task::{Rule, Task, Wanted, decimal};
use crate::xml::Element;

pub fn correct_values(declaration: &Element) -> Vec<String> {
    let values = declaration.child("correctResponse").into_iter().flat_map(|correct| correct.children("value"));
    values.map(|value| value.text().trim().to_owned()).collect()
}

pub fn read(item: &Element, variables: &[(&Element, Addressing)], task: &mut Task) {
    let mut scope = Scope::new(task, variables);
    let processing = item.child("responseProcessing");
    let mut branches = Vec::new();
    processing.into_iter().for_each(|steps| scope.steps(steps, None, &mut branches));
    let maps = processing.is_none_or(|steps| match steps.elements().next() {
        Some(_) => !steps.descendants("mapResponse").is_empty(),
        None => !steps.attribute("template").unwrap_or_default().contains("match_correct"),
    });
    let are_clear = branches.iter().all(|rule| !rule.earns() || !rule.is_obscure);
    let (mut rules, mut mapped, mut by_branches, mut departs) = (Vec::new(), Vec::new(), HashSet::new(), false);
    for &(declaration, to) in variables {
        let correct = correct_values(declaration);
        let mapping = declaration.child("mapping").filter(|_| maps || correct.is_empty());
        let entries = mapping.map(|mapping| scope.mapped(mapping, to)).filter(|rules| rules.iter().any(Rule::earns));
        let mut own =
            branches.iter().filter(|rule| rule.earns() && rule.wanted.iter().any(|wanted| to.has(wanted.response)));
        if let Some(entries) = entries {
            mapped.extend(mapping.map(|mapping| (to, mapping)));
            rules.extend(entries);
            departs |= own.next().is_some();
        // Only branches can say how near a number must be, or that case does not count.
        } else if correct.is_empty() || scope.kind(to).is_typed() && are_clear && own.clone().next().is_some() {
            by_branches.extend((0..task.responses.len()).filter(|&position| to.has(position)));
        } else {
            let mut rule = Rule { points: Some(1.0), ..Rule::default() };
            scope.want(&mut rule, to, &correct, true);
            departs |= own.any(|branch| !wants_the_same(branch, &rule));
            rules.push(rule);
        }
    }
    let has_declared_keys = !rules.is_empty();
    for mut branch in branches {
        // Its feedback still shows, and it scores only the responses that nothing else does.
        if has_declared_keys {
            let wanted: Vec<Wanted> =
                branch.wanted.iter().filter(|wanted| by_branches.contains(&wanted.response)).cloned().collect();
            rules.extend((!wanted.is_empty()).then(|| Rule { wanted, shows: Vec::new(), ..branch.clone() }));
            (branch.is_right, branch.points) = (branch.earns(), None);
        }
        rules.push(branch);
    }
    let (general, has_conditional_mapping) = (scope.general, scope.has_conditional_mapping);
    if departs || has_conditional_mapping || has_declared_keys && !are_clear {
        task.losses
            .push(t!("Its own scoring rules were left out: it is scored by the answers that it declares right."));
    }
    for (to, mapping) in mapped {
        let number = |name| mapping.attribute(name).and_then(decimal);
        if let Addressing::Whole(position) = to
            && let Some(response) = task.responses.get_mut(position).filter(|response| !response.kind.is_typed())
        {
            response.default_points = number("defaultValue").unwrap_or_default();
            response.most_points = number("upperBound");
        }
    }
    task.feedback.iter_mut().for_each(|feedback| feedback.is_general = general.contains(&feedback.id));
    task.rules = rules;
}

fn wants_the_same(one: &Rule, other: &Rule) -> bool {
    let is_same = |(one, other): (&Wanted, &Wanted)| one.response == other.response && one.test == other.test;
    one.wanted.len() == other.wanted.len() && one.wanted.iter().zip(&other.wanted).all(is_same)
}
