use quizhall_mcp::{Tool, study, teaching};
use serde_json::{Value, json};

fn tools() -> impl Iterator<Item = Tool> {
    study::catalogue().tools.into_iter().chain(teaching::catalogue().tools)
}

#[test]
fn each_tool_is_as_its_snapshot() {
    for tool in tools() {
        insta::assert_json_snapshot!(tool.name, tool.listing());
    }
}

#[test]
fn descriptions_have_40_to_50_words_and_every_argument_an_example() {
    for tool in tools() {
        let words = tool.description.split_whitespace().count();
        assert!((40..=50).contains(&words), "{} has {words}", tool.name);
        for (name, argument) in tool.input_schema["properties"].as_object().unwrap() {
            assert!(argument["description"].as_str().unwrap().contains("e.g. "), "{}.{name}", tool.name);
        }
    }
}

fn assert_portable(schema: &Value) {
    let keywords = schema.as_object().unwrap();
    for refused in ["$ref", "$defs", "$schema", "format", "oneOf", "allOf", "const"] {
        assert!(!keywords.contains_key(refused), "{refused} in {schema}");
    }
    assert!(schema["type"].is_string() || schema["anyOf"].is_array(), "{schema}");
    assert_eq!(schema["type"] == "array", keywords.contains_key("items"), "{schema}");
    let properties = schema["properties"].as_object().into_iter().flat_map(|properties| properties.values());
    let alternatives = schema["anyOf"].as_array().into_iter().flatten();
    let elements = ["items", "additionalProperties"].into_iter().filter_map(|keyword| keywords.get(keyword));
    properties.chain(alternatives).chain(elements.filter(|element| **element != false)).for_each(assert_portable);
}

#[test]
fn no_schema_has_what_some_client_refuses() {
    for tool in tools() {
        let schema = json!(*tool.input_schema);
        assert_eq!((&schema["type"], &schema["anyOf"]), (&json!("object"), &Value::Null), "{}", tool.name);
        assert!(schema.to_string().len() < 4000, "{}", tool.name);
        assert_portable(&schema);
    }
}
