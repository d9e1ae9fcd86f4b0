//! Why a value could not be deserialised. Serde says so only in English, and in Rust's terms.

use crate::{language, t};

pub(crate) fn message(field: &str, cause: &str) -> String {
    let cause = cause.rsplit_once(" at line ").map_or(cause, |(cause, _)| cause);
    // No library ends a cause with a full stop. Our own types give a whole sentence, which is translated already.
    let sentence = if cause.ends_with('.') { Some(cause.to_owned()) } else { in_our_words(cause) };
    match (field, sentence) {
        ("", Some(sentence)) => t!("This is not valid. {sentence}", sentence),
        (_, Some(sentence)) => t!("`{field}` is not valid. {sentence}", field, sentence),
        ("", None) => t!("This is not valid: {cause}.", cause),
        (_, None) => t!("`{field}` is not valid: {cause}.", field, cause),
    }
}

fn in_our_words(cause: &str) -> Option<String> {
    let (found, expected) = cause.rsplit_once("expected ").unwrap_or((cause, ""));
    let Some((fault, name)) = found.split_once(" `") else { return advice(found, expected).map(str::to_owned) };
    let name = name.rsplit_once('`').map_or(name, |(name, _)| name);
    let names = || language::comma_list(expected.split('`').skip(1).step_by(2).map(|name| format!("`{name}`")));
    Some(match fault {
        "missing field" => t!("The field `{name}` is missing.", name),
        "duplicate field" => t!("The field `{name}` is given twice.", name),
        "unknown field" if expected.is_empty() => t!("The field `{name}` is unknown.", name),
        "unknown field" => t!("The field `{name}` is unknown. Use only these: {names}.", name, names = names()),
        "unknown variant" => t!("`{name}` is unknown. Use one of these: {names}.", name, names = names()),
        _ => advice(found, expected)?.to_owned(),
    })
}

fn advice(found: &str, expected: &str) -> Option<&'static str> {
    Some(match (found, expected) {
        ("invalid digit found in string", _) | (_, "i64" | "i32") => t!("It must be a whole number."),
        (_, "u64" | "u32" | "usize") => t!("It must be a whole number, 0 or more."),
        ("invalid float literal", _) | (_, "f64") => t!("It must be a number."),
        ("provided string was not `true` or `false`", _) | (_, "a boolean") => t!("It must be `true` or `false`."),
        (_, "a string") => t!("It must be a text."),
        (_, "a number or a text") => t!("It must be a number or a text."),
        (_, "a sequence") => t!("It must be a list."),
        (_, "points with two decimals at most, `absent` or `excused`") => {
            t!("It must be points with two decimals at most, `absent` or `excused`.")
        }
        _ if expected == "a map" || expected.starts_with("struct ") => t!("It must be an object."),
        _ => return None,
    })
}
