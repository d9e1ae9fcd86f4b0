//! Canvas's formula questions, which come with their answers worked out for several sets of values.

use crate::qti::task::{Rule, Task, Test, Wanted, decimal, tidy};
use crate::xml::Element;

const MAX_VARIABLES: usize = 100;
/// Each variable is a pass over the text, which its values make longer.
const MAX_BODY_BYTES: usize = 1024 * 1024;

pub fn take_first_set(item: &Element, task: &mut Task) -> Result<(), String> {
    let set = item.descendants("var_set").into_iter().next();
    let Some((set, number)) = set.and_then(|set| Some((set, decimal(&set.child("answer")?.text())?))) else {
        return Err(task.refusal("Its answer is calculated by a formula, which no type of question does."));
    };
    if task.body.text.len() > MAX_BODY_BYTES {
        return Err(task
            .refusal(format!("A formula question's text is longer than the limit of {} MiB.", MAX_BODY_BYTES >> 20)));
    }
    for variable in set.children("var").take(MAX_VARIABLES) {
        let value = variable.text();
        if let (Some(name), Some(_), ..32) = (variable.attribute("name"), decimal(&value), value.trim().len()) {
            let with_value =
                |text: String, [open, close]: [char; 2]| text.replace(&format!("{open}{name}{close}"), value.trim());
            task.body.text = [['[', ']'], ['`', '`']].into_iter().fold(std::mem::take(&mut task.body.text), with_value);
        }
    }
    let margin = item.descendants("answer_tolerance").into_iter().next();
    let text = margin.map(Element::text).unwrap_or_default();
    let is_share =
        text.contains('%') || margin.is_some_and(|margin| margin.attribute("margin_type") == Some("percent"));
    let amount = decimal(&text.replace('%', "")).unwrap_or_default().abs();
    let tolerance = if is_share { tidy(number.abs() * amount / 100.0, number) } else { amount };
    task.rules.iter_mut().for_each(|rule| rule.points = None);
    let wanted = vec![Wanted::new(0, Test::Near { number, tolerance })];
    task.rules.push(Rule { wanted, points: Some(1.0), ..Rule::default() });
    task.losses.push("Its numbers no longer vary: it was kept with its first set of values.");
    Ok(())
}
