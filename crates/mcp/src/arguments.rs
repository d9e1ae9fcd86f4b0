//! Arguments as models really send them.

use quizhall_api::Texts;
use quizhall_core::text::excerpt;
use rmcp::model::JsonObject;
use serde_json::Value;

use crate::catalogue::Definition;
use crate::failure::Failure;

pub fn read<D: Definition>(schema: &JsonObject, given: JsonObject) -> Result<D, Failure> {
    let properties = schema.get("properties").and_then(Value::as_object);
    let required = schema.get("required").and_then(Value::as_array);
    let mut arguments = JsonObject::new();
    for (name, value) in given {
        let Some(property) = properties.and_then(|properties| properties.get(&name)) else {
            let known: Vec<&str> = properties.into_iter().flatten().map(|(name, _)| name.as_str()).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            let message = format!("{} has no argument '{}'. Its arguments are: {known}.", D::NAME, excerpt(&name));
            return Err(Failure::invalid(message));
        };
        let keeps_empty_text =
            required.is_some_and(|required| required.contains(&name.as_str().into())) || D::CLEARABLE.contains(&&*name);
        if !value.is_null() && (value != "" || keeps_empty_text) {
            arguments.insert(name, coerce(value, property));
        }
    }
    serde_path_to_error::deserialize(Value::Object(arguments)).map_err(|error| {
        let (path, cause) = (error.path().to_string(), error.inner().to_string());
        let cause = cause.trim_end_matches('.');
        Failure::invalid(match cause.strip_prefix("missing field ") {
            Some(name) if path == "." => format!("The argument {name} is required."),
            _ => format!("The argument `{path}` is wrong: {cause}."),
        })
    })
}

/// Gives a value the type that its schema wants, if it is that value in another dress.
fn coerce(value: Value, schema: &Value) -> Value {
    match (schema["type"].as_str().unwrap_or_default(), value) {
        // Read as text, so that `[1.10, 1.20]` keeps its zeros.
        ("array", Value::String(text)) if schema["items"]["type"] == "string" && text.trim_start().starts_with('[') => {
            serde_json::from_str(&text).map_or(Value::String(text), |Texts(texts)| texts.into())
        }
        ("array", Value::String(text)) if schema["items"]["type"] == "string" => vec![text].into(),
        ("array" | "object" | "integer" | "number" | "boolean", Value::String(text)) => {
            let spelled = if schema["type"] == "boolean" { &text.to_lowercase() } else { &text };
            match serde_json::from_str(spelled) {
                Ok(Value::String(_)) | Err(_) => Value::String(text),
                Ok(parsed) => coerce(parsed, schema),
            }
        }
        ("integer", Value::Number(number)) => match number.as_f64() {
            Some(float) if number.is_f64() && float.fract() == 0.0 && float.abs() < 1e15 => (float as i64).into(),
            _ => number.into(),
        },
        ("string", scalar @ (Value::Number(_) | Value::Bool(_))) => scalar.to_string().into(),
        // Questions that were to be sent as text, sent as themselves.
        ("string", Value::Array(items)) if items.first().is_some_and(Value::is_object) => {
            Value::Array(items).to_string().into()
        }
        // One thing, where a list of them belongs.
        ("array", single @ (Value::Number(_) | Value::Bool(_))) => coerce(vec![single].into(), schema),
        ("array", Value::Array(items)) if schema["items"]["type"].is_string() => {
            items.into_iter().map(|item| coerce(item, &schema["items"])).collect()
        }
        ("object", Value::Object(fields)) if schema["properties"].is_object() => {
            let typed = |(name, field): (String, Value)| {
                let field = coerce(field, &schema["properties"][&name]);
                (name, field)
            };
            Value::Object(fields.into_iter().map(typed).collect())
        }
        (_, value) => value,
    }
}
