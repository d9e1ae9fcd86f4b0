//! Blanks as Canvas and Blackboard write them: `[name]` in the text, and a response of that name after it.

use std::collections::HashMap;

use quizhall_core::question::cloze::marker;
use quizhall_core::t;

use crate::qti::task::{Kind, Response, Rule, Task, Test, Wanted};
use crate::xml::Element;

/// Puts each blank's marker in its place, if the item is of this kind.
pub fn mark(item: &Element, task: &mut Task, are_typed: bool, are_jumbled: bool) -> bool {
    let place = |response: &Response| {
        let own_id = (are_jumbled || response.kind.is_typed()).then_some(&*response.id);
        let name = response.id.strip_prefix("response_").or(own_id)?;
        let names = [name.to_owned(), response.caption.words()].map(|name| format!("[{name}]"));
        names.into_iter().find(|name| name != "[]" && task.body.text.contains(name))
    };
    let Some(names) = task.responses.iter().map(place).collect::<Option<Vec<String>>>() else {
        // These lists are all right answers, and must not be taken for choices.
        (0..task.responses.len()).filter(|_| are_typed).for_each(|position| accept_labels(item, task, position));
        return false;
    };
    for (position, name) in names.iter().enumerate() {
        task.body.text = task.body.text.replace(name, &marker(position));
        if are_typed || task.responses.get(position).is_some_and(|response| response.labels.len() == 1) {
            accept_labels(item, task, position);
        }
    }
    true
}

/// Canvas lists a typed blank's answers as if they were choices, and its rules name only the first.
fn accept_labels(item: &Element, task: &mut Task, position: usize) {
    let lists = item.descendants("response_lid");
    let Some((response, list)) = task.responses.get_mut(position).zip(lists.get(position)) else { return };
    let elements = list.descendants("response_label");
    let is_picked = |label: &&Element| matches!(label.attribute("answer_type"), Some("dropdown" | "wordbank"));
    if response.kind != Kind::One || elements.iter().any(is_picked) {
        return;
    }
    let mut accepted = Vec::new();
    for (label, element) in response.labels.iter().zip(elements) {
        let (text, algorithm) = (label.text.words(), element.attribute("scoring_algorithm").unwrap_or_default());
        task.losses.extend((algorithm == "TextCloseEnough").then_some(t!("Its answers must now be spelled exactly.")));
        let test = match algorithm {
            "TextContainsAnswer" => Test::containing(&text),
            "TextRegex" => Test::Pattern(text),
            _ => Test::Equal(text),
        };
        accepted.push((label.id.clone(), test));
    }
    let mut tests: HashMap<String, Test> = accepted.iter().cloned().collect();
    let (mut points, mut case_sensitive) = (None, false);
    for rule in &mut task.rules {
        for wanted in rule.wanted.iter_mut().filter(|wanted| wanted.response == position) {
            points = rule.points.take().filter(|&points| points > 0.0).or(points);
            case_sensitive |= wanted.case_sensitive;
            let typed = if let Test::Equal(id) = &wanted.test { tests.remove(id) } else { None };
            // An empty answer is none, so feedback with nowhere to go is reported as left out.
            wanted.test = typed.filter(|_| !rule.shows.is_empty()).unwrap_or(Test::Equal(String::new()));
        }
    }
    let wanted = accepted.into_iter().map(|(_, test)| Wanted { case_sensitive, ..Wanted::new(position, test) });
    let even_share = 100.0 / lists.len() as f64;
    task.rules.push(Rule { wanted: wanted.collect(), points: points.or(Some(even_share)), ..Rule::default() });
    (response.kind, response.labels) = (Kind::Text, Default::default());
}
