//! The manual, as the assistant reads it.

use std::collections::HashSet;
use std::sync::LazyLock;

use quizhall_api::Api;
use quizhall_core::text::{excerpt, words_in};
use quizhall_mcp::{Definition, Effect, Failure, Output};
use quizhall_web::MANUAL;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

/// A line for each page: its name, its title and its sections.
pub fn contents() -> String {
    let headings =
        |text: &'static str| text.lines().filter_map(|line| line.strip_prefix("# ").or(line.strip_prefix("## ")));
    MANUAL.iter().map(|(name, text)| format!("- {name}: {}\n", headings(text).collect::<Vec<_>>().join("; "))).collect()
}

/// The words that the manual writes in lower case, such as "mark" and "will". So written, they are nobody's name.
pub fn everyday_words() -> &'static HashSet<String> {
    static WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let in_prose = MANUAL.iter().flat_map(|(_, text)| text.split_whitespace());
        let plain = in_prose.map(|word| word.trim_end_matches([',', '.', ':', ';']));
        plain.filter(|word| word.bytes().all(|letter| letter.is_ascii_lowercase())).flat_map(words_in).collect()
    });
    &WORDS
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadGuide {
    /// The page's name, from the list in your instructions, e.g. "grading".
    page: String,
}

impl Definition for ReadGuide {
    const NAME: &str = "read_guide";
    const TITLE: &str = "Read the manual";
    const DESCRIPTION: &str = "Reads one page of Quizhall's manual, given its name. Gives the page in Markdown, with the \
        url at which the teacher can read it. Use it before you explain how anything works or where it is done. It \
        knows nothing of this teacher's own data.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, _: &Api) -> Result<Output, Failure> {
        let wanted = self.page.trim().trim_start_matches("/docs/").trim_end_matches(".md");
        let Some((name, text)) = MANUAL.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)) else {
            let names = MANUAL.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
            return Err(Failure::invalid(format!("The manual has no page '{}'. It has: {names}.", excerpt(wanted))));
        };
        Output::of(&json!({ "url": format!("/docs/{name}"), "text": text }))
    }
}
