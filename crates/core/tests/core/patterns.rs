use proptest::prelude::*;
use quizhall_core::fraction::Fraction;
use quizhall_core::question::{Content, Prepared};
use serde_json::json;

use crate::{Sitting, unchecked};

fn with_pattern(pattern: &str) -> Content {
    unchecked("short", json!({ "answers": [{ "regex": pattern }] }))
}

fn accepts(pattern: &str, text: &str) -> bool {
    Sitting::default().grade(&with_pattern(pattern), &json!({ "text": text })).unwrap().share == Some(Fraction::ONE)
}

#[test]
fn a_counted_class_is_accepted_in_any_script_and_takes_little_memory() {
    for (pattern, most) in
        [(r"\w{1,50}", 50), (r"\p{L}{2,255}", 255), (r"[\w\s'-]{1,500}", 500), (r"\b\S{1,999}\b", 999)]
    {
        let content = with_pattern(pattern);
        content.validate().unwrap();
        assert!(Prepared::new(&content.config.rules().patterns()).bytes() < 1 << 19, "{pattern}");
        for letter in ["a", "é", "Ж", "語"] {
            assert!(accepts(pattern, &letter.repeat(most)) && !accepts(pattern, &letter.repeat(most + 1)), "{pattern}");
        }
        assert!(!accepts(pattern, "→→"), "{pattern}");
    }
}

#[test]
fn a_refusal_gives_its_true_cause() {
    for (pattern, cause) in [
        (r"(\w{1,1000}){1,1000}", "Its pattern repeats too much."),
        ("a{4000000000}", "Its pattern repeats too much."),
        ("(?=a)a", "A pattern cannot look ahead"),
        (r"(a)\1", "A pattern cannot refer back"),
        ("(a", "Its pattern is not a regular expression: unclosed group."),
    ] {
        let refusal = with_pattern(pattern).validate().unwrap_err().message;
        assert!(refusal.starts_with(&format!("Answer 1: {cause}")), "{refusal}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..crate::seeded() })]

    #[test]
    fn a_pattern_matches_what_the_regex_crate_says(
        pattern in r"((\\w|\\W|\\d|\\p\{Greek\}|\.|\[\^é\]|\[à-ü\]|é|Ж|k|\(λ\|語\))[?*+]?(\\b|\|)?){1,3}",
        texts in prop::collection::vec("[kéÉüжЖλω語५→-]{1,3}", 12),
    ) {
        let plain = regex::Regex::new(&format!("(?i)^(?:{pattern})$")).unwrap();
        for text in texts {
            prop_assert_eq!(accepts(&pattern, &text), plain.is_match(&text), "{}", text);
        }
    }
}
