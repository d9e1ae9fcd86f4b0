//! The assistant's tools: the teaching catalogue's reading ones, and two that no MCP endpoint has.

use std::sync::LazyLock;

use quizhall_api::Api;
use quizhall_core::placeholders::Placeholders;
use quizhall_core::t;
use quizhall_core::text::excerpt;
use quizhall_mcp::{Definition, Effect, Tool, teaching};
use serde_json::{Map, Value, json};

use super::guide::ReadGuide;
use super::results::GetClassroomResults;

const MAX_RESULT_BYTES: usize = 30_000;

static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(|| {
    let reading = teaching::catalogue().tools.into_iter().filter(|tool| tool.effect == Effect::Reads);
    reading.chain([Tool::of::<ReadGuide>(), Tool::of::<GetClassroomResults>()]).collect()
});

pub struct Tools {
    api: Api,
}

fn rewrite_texts(value: &mut Value, rewrite: &mut impl FnMut(&str) -> String) {
    match value {
        Value::String(text) => *text = rewrite(text),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite_texts(item, rewrite)),
        Value::Object(fields) => fields.values_mut().for_each(|field| rewrite_texts(field, rewrite)),
        _ => {}
    }
}

impl Tools {
    pub fn new(api: Api) -> Self {
        Self { api }
    }

    /// As a chat-completions request lists them.
    pub fn offered() -> Vec<Value> {
        let function = |tool: &Tool| json!({ "name": tool.name, "description": tool.description, "parameters": *tool.input_schema });
        TOOLS.iter().map(|tool| json!({ "type": "function", "function": function(tool) })).collect()
    }

    /// As the teacher is told of it. A tool's own title is English.
    pub fn title(name: &str) -> Option<&'static str> {
        let tool = TOOLS.iter().find(|tool| tool.name == name)?;
        Some(match tool.name {
            "list_templates" => t!("List templates"),
            "get_template" => t!("Read a template"),
            "get_pool_question_stats" => t!("Read a pool's statistics"),
            "list_pools" => t!("List pools"),
            "get_pool" => t!("Read a pool"),
            "list_courses" => t!("List courses"),
            "get_course" => t!("Read a course"),
            "list_evaluations" => t!("List evaluations"),
            "get_evaluation" => t!("Read an evaluation"),
            "list_questions" => t!("List questions"),
            "get_question" => t!("Read a question"),
            "find_similar_questions" => t!("Find similar questions"),
            "review_pool" => t!("Review a pool for flaws"),
            "export_pool" => t!("Export a pool"),
            "describe_question_types" => t!("Describe the question types"),
            "try_answer" => t!("Try an answer"),
            "read_guide" => t!("Read the manual"),
            "get_classroom_results" => t!("Read a classroom's released grades"),
            _ => tool.title,
        })
    }

    /// Gives what the model is told, which holds no student's name.
    pub async fn run(&self, name: &str, mut arguments: Map<String, Value>, placeholders: &mut Placeholders) -> String {
        let Some(tool) = TOOLS.iter().find(|tool| tool.name == name) else {
            return format!("There is no tool named '{}'.", excerpt(name));
        };
        arguments.values_mut().for_each(|value| rewrite_texts(value, &mut |text| placeholders.restore(text)));
        let mut result = match tool.call(&self.api, arguments).await {
            // The manual is the same everywhere, so a word hidden in it would give that name away.
            Ok(output) if name == ReadGuide::NAME => output.into_structure(),
            Ok(output) => {
                let mut result = output.into_structure();
                rewrite_texts(&mut result, &mut |text| placeholders.hide(&without_cut_word(text)));
                result
            }
            Err(failure) => {
                // A refusal quotes excerpts in the middle of its sentences.
                let whole_words = |text: &str| text.split_inclusive('…').map(without_cut_word).collect::<String>();
                let mut result = failure.to_value("/app/api/help");
                rewrite_texts(&mut result, &mut |text| placeholders.hide(&whole_words(text)));
                result
            }
        };
        if name == GetClassroomResults::NAME {
            // The line says who is meant, even where two students have one name.
            for student in result.get_mut("students").and_then(Value::as_array_mut).into_iter().flatten() {
                student["student"] =
                    json!(serde_json::from_value(student["student"].take()).ok().map(|line| placeholders.of(line)));
            }
        }
        let mut text = result.to_string();
        if text.len() > MAX_RESULT_BYTES {
            text.truncate(text.floor_char_boundary(MAX_RESULT_BYTES));
            text.push_str("\n(Cut short. Ask for less, with limit or search.)");
        }
        text
    }
}

/// An excerpt may end in half a name, which would not be known for one.
pub fn without_cut_word(text: &str) -> String {
    text.strip_suffix('…')
        .map_or_else(|| text.to_owned(), |start| format!("{}…", start.trim_end_matches(char::is_alphabetic)))
}
