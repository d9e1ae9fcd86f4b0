//! What a user can pick from their assistant's menu to begin a conversation.

use rmcp::model::{self, JsonObject, PromptArgument};

pub(crate) struct Prompt {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    /// Each is optional, and has a name and a description. The assistant asks for what was left out.
    pub arguments: &'static [(&'static str, &'static str)],
    pub text: &'static str,
}

impl Prompt {
    pub fn listing(&self) -> model::Prompt {
        let argument = |&(name, description): &(&str, &str)| {
            PromptArgument::new(name).with_description(description).with_required(false)
        };
        model::Prompt::new(self.name, Some(self.description), Some(self.arguments.iter().map(argument).collect()))
            .with_title(self.title)
    }

    /// The user's message: the text, and after it what they filled in.
    pub fn message(&self, given: &JsonObject) -> String {
        let filled = self.arguments.iter().filter_map(|(name, _)| {
            let value = given.get(*name).filter(|value| !value.is_null() && *value != "")?;
            Some(format!("\n\n{name}: {}", value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
        });
        self.text.to_owned() + &filled.collect::<String>()
    }
}
