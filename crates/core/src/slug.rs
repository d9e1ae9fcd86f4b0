use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::{MAX_NAME_CHARS, excerpt};
use crate::{Invalid, t};

/// A quiz's name in addresses and commands: lower-case letters, digits, `-` and `_`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(extend("pattern" = "^[a-z0-9_-]+$"))]
pub struct Slug(String);

fn is_allowed(character: char) -> bool {
    matches!(character, 'a'..='z' | '0'..='9' | '_' | '-')
}

impl Slug {
    /// Makes a slug of a title in any script: `CI/CD (2026)` gives `ci-cd-2026`.
    pub fn from_title(title: &str) -> Self {
        if let Ok(slug) = title.parse() {
            return slug;
        }
        let ascii = deunicode::deunicode(title).to_ascii_lowercase().replace('\'', "");
        // "C", "C++" and "C#" are three subjects, and must not land in one quiz.
        let ascii = ascii.replace("++", "pp").replace("c#", "c-sharp").replace("f#", "f-sharp");
        let words = ascii.split(|character| !is_allowed(character) || character == '-').filter(|word| !word.is_empty());
        let mut slug = words.collect::<Vec<_>>().join("-");
        slug.truncate(MAX_NAME_CHARS);
        Self(if slug.is_empty() { "quiz".to_owned() } else { slug })
    }

    /// This slug if it is free, or else the first free one of `slug-2`, `slug-3` and so on.
    pub fn or_numbered(self, is_taken: impl Fn(&Self) -> bool) -> Self {
        let mut candidate = self.clone();
        let mut number = 1_u64;
        while is_taken(&candidate) {
            number += 1;
            let suffix = format!("-{number}");
            candidate = Self(self.0.chars().take(MAX_NAME_CHARS - suffix.len()).chain(suffix.chars()).collect());
        }
        candidate
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Slug {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        if (1..=MAX_NAME_CHARS).contains(&text.len()) && text.chars().all(is_allowed) {
            return Ok(Self(text));
        }
        Err(Invalid::new(
            "name",
            t!(
                "'{text}' is not a quiz name: use 1 to {max} lower-case letters, digits, '-' or '_', as in 'aws-sa'.",
                text = excerpt(&text),
                max = MAX_NAME_CHARS
            ),
        ))
    }
}

impl FromStr for Slug {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for Slug {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_become_slugs() {
        for (title, slug) in [
            ("CI/CD (2026)", "ci-cd-2026"),
            ("my_quiz", "my_quiz"),
            ("Ohm's Law - Part 2", "ohms-law-part-2"),
            ("Électricité", "electricite"),
            ("Сети", "seti"),
            ("C++ Basics", "cpp-basics"),
            ("C# Basics", "c-sharp-basics"),
            ("?!", "quiz"),
        ] {
            assert_eq!(Slug::from_title(title).as_str(), slug);
        }
    }

    #[test]
    fn nothing_that_could_change_a_path_is_a_slug() {
        for text in ["", "..", "a/b", "a?b", "a%2Fb", "A", "a b", "a\n"] {
            assert!(text.parse::<Slug>().is_err(), "{text:?}");
        }
    }

    #[test]
    fn a_taken_slug_gets_a_number() {
        let slug = Slug::from_title("git").or_numbered(|slug| ["git", "git-2"].contains(&slug.as_str()));
        assert_eq!(slug.as_str(), "git-3");
    }
}
