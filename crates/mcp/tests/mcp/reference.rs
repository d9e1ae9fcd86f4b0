//! The manual's page of tools is written from the catalogues. `INSTA_UPDATE=always` writes it again.

use quizhall_mcp::{Catalogue, Tool, study, teaching};
use serde_json::Value;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tools.md");

fn type_of(schema: &Value) -> String {
    match (schema["enum"].as_array(), schema["anyOf"].as_array(), schema["type"].as_str()) {
        (Some(words), ..) => {
            words.iter().map(|word| format!("`{}`", word.as_str().unwrap())).collect::<Vec<_>>().join(", ")
        }
        (_, Some(alternatives), _) => alternatives.iter().map(type_of).collect::<Vec<_>>().join(" or "),
        (.., Some("array")) => format!("list of {}", type_of(&schema["items"])),
        (.., name) => name.unwrap().to_owned(),
    }
}

fn section(tool: &Tool) -> String {
    let mut text = format!("\n### {}\n\n{} Needs the scope `{}`.\n", tool.name, tool.description, tool.scope());
    let arguments = tool.input_schema["properties"].as_object().unwrap();
    if !arguments.is_empty() {
        text += "\n| Argument | Type | Meaning |\n|---|---|---|\n";
    }
    for (name, schema) in arguments {
        let is_required = tool
            .input_schema
            .get("required")
            .is_some_and(|all| all.as_array().unwrap().contains(&name.as_str().into()));
        let meaning = schema["description"].as_str().unwrap().replace('|', "\\|");
        text += &format!(
            "| `{name}`{} | {} | {meaning} |\n",
            if is_required { " (required)" } else { "" },
            type_of(schema)
        );
    }
    text
}

fn chapter(title: &str, catalogue: Catalogue) -> String {
    let sections: String = catalogue.tools.iter().map(section).collect();
    format!(
        "\n## {title}\n\nAt `{}`. Its instructions to the assistant:\n\n> {}\n{sections}",
        catalogue.path, catalogue.instructions
    )
}

#[test]
fn the_manuals_page_of_tools_is_fresh() {
    let page = format!(
        "# Tool reference\n\nEach tool as `tools/list` describes it. This page is generated from the catalogues. \
         [MCP](mcp.md) has the transports and the errors.\n{}{}",
        chapter("Study tools", study::catalogue()),
        chapter("Teaching tools", teaching::catalogue())
    );
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(PAGE, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(PAGE).unwrap() == page,
        "docs/tools.md is stale: run the tests with INSTA_UPDATE=always"
    );
}
