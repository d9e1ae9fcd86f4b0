use quizhall_core::question::mcq::Choice;
use quizhall_core::text::fold;

/// For a file that has the right answer first, which would give it away wherever choices are not shuffled.
pub fn in_neutral_order(mut choices: Vec<Choice>) -> Vec<Choice> {
    choices.sort_by_cached_key(|choice| {
        let text = fold(&choice.text);
        (text.contains("of the above"), text != "true", text.parse::<i64>().ok(), text, choice.text.clone())
    });
    choices
}
