//! Translating a message that was written before its reader was known, as by a job or for a whole batch.

use std::fmt::Display;

use super::{current, message};

/// An English message of [`t!`](crate::t) in the current language. One with values is recognised by the words around
/// them, so it must begin with a word of its own. Any other text stays as it is.
pub fn translated(english: &str) -> String {
    let Some(catalogue) = current() else { return english.to_owned() };
    if let Some(plain) = catalogue.plain(english) {
        return plain.to_owned();
    }
    let fitting = catalogue.english_texts().filter_map(|template| Some((template, values_in(english, template)?)));
    let closest = fitting
        .min_by_key(|(template, values)| (values.iter().map(|(_, value)| value.len()).sum::<usize>(), *template));
    let Some((template, values)) = closest else { return english.to_owned() };
    let named: Vec<(&str, &dyn Display)> = values.iter().map(|(name, value)| (*name, value as &dyn Display)).collect();
    message::filled(template, &named)
}

/// The values with which `template` gives `text`, if any do.
fn values_in<'t>(text: &'t str, template: &'t str) -> Option<Vec<(&'t str, &'t str)>> {
    let (opening, placeholders) = template.split_once('{').filter(|(opening, _)| opening.contains(' '))?;
    let (mut rest, mut values) = (text.strip_prefix(opening)?, Vec::new());
    let mut placeholders = placeholders.split('{').peekable();
    while let Some(placeholder) = placeholders.next() {
        let (name, words) = placeholder.split_once('}')?;
        let (value, after) =
            if placeholders.peek().is_some() { rest.split_once(words)? } else { (rest.strip_suffix(words)?, "") };
        values.push((name, value));
        rest = after;
    }
    Some(values)
}
