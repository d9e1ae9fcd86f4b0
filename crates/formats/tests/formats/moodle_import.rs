//! One question that Moodle refuses stops its import of the whole file, so no export may hold one.

use proptest::prelude::*;
use quizhall_core::category::CategoryPath;
use quizhall_core::question::Content;
use quizhall_formats::{Export, ExportFormat, Item, write};
use regex::Regex;
use serde_json::{Value, json};

use crate::generate;

const BOTH: [ExportFormat; 2] = [ExportFormat::MoodleXml, ExportFormat::Gift];

fn item(kind: &str, format: &str, config: Value) -> Item {
    let content: Content = serde_json::from_value(json!({ "type": kind, "format": format, "config": config })).unwrap();
    content.validate().unwrap();
    Item::new(content.config, content.format)
}

/// The file, and why the question was left out.
fn exported(item: &Item, format: ExportFormat) -> (String, Option<String>) {
    let mut written = write(&Export { items: vec![item.clone()], ..Export::default() }, format).unwrap();
    (String::from_utf8(written.bytes).unwrap(), written.left_out.pop().map(|problem| problem.reason))
}

fn matching(format: &str, target: &str) -> Item {
    let pairs = json!([{ "prompt": "x", "target": target }, { "prompt": "y", "target": "other" }]);
    item("match", format, json!({ "prompt": "Named", "pairs": pairs }))
}

#[test]
fn what_moodle_would_refuse_is_left_out_and_named() {
    let short = |answers| item("short", "plain", json!({ "prompt": "Named", "answers": answers }));
    let (xml, gift) = (&BOTH[..1], &BOTH[1..]);
    for (item, formats, cause) in [
        (short(json!([{ "text": "x", "credit": 0.5 }])), &BOTH[..], "full marks"),
        (short(json!([{ "number": 1, "credit": 0.9 }])), &BOTH, "full marks"),
        (short(json!([{ "regex": "x|y" }, { "text": "z", "credit": 0.5 }])), xml, "full marks"),
        (short(json!([{ "number": 1, "unit": "m".repeat(51) }])), xml, "limit of 50"),
        (matching("plain", &"é".repeat(256)), &BOTH, "limit of 255"),
        (matching("plain", "<script>x()</script>"), gift, "for HTML"),
        (matching("plain", "List<T>"), gift, "for HTML"),
        (matching("plain", "&lt;"), gift, "for HTML"),
        (matching("markdown", "`<img src=x>`"), gift, "for HTML"),
    ] {
        for &format in formats {
            let (file, reason) = exported(&item, format);
            assert!(!file.contains("Named"), "{file}");
            assert!(reason.as_ref().is_some_and(|it| it.starts_with("'Named'") && it.contains(cause)), "{reason:?}");
        }
    }
    for (target, format) in [("é".repeat(255), BOTH[0]), ("é".repeat(255), BOTH[1]), ("a < b".to_owned(), BOTH[1])] {
        assert_eq!(exported(&matching("plain", &target), format).1, None);
    }
}

#[test]
fn an_ordering_has_what_moodles_importer_needs() {
    let order = item("order", "plain", json!({ "prompt": format!("1{}", "順".repeat(30)), "items": ["x", "y"] }));
    let (file, _) = exported(&order, ExportFormat::MoodleXml);
    assert!(
        file.contains("<shownumcorrect/>") && file.contains(&format!("<text>1{}</text>", "順".repeat(13))),
        "{file}"
    );
}

#[test]
fn a_category_is_cut_to_the_length_that_moodle_stores() {
    let long = Item { category: CategoryPath::parse(&"é".repeat(300)).unwrap(), ..matching("plain", "z") };
    for format in BOTH {
        let written = write(&Export { items: vec![long.clone()], ..Export::default() }, format).unwrap();
        assert_eq!(String::from_utf8(written.bytes).unwrap().matches('é').count(), 255);
        assert!(written.warnings[0].reason.contains("category's name was changed"));
    }
}

#[test]
fn choices_that_are_all_right_are_gift_without_an_empty_one() {
    let choices = ["x", "y"].map(|text| json!({ "text": text, "correct": true }));
    let either = item("mcq", "plain", json!({ "prompt": "Q", "choices": choices, "multiple": false }));
    assert!(exported(&either, ExportFormat::Gift).0.contains("{\n\t~%100%x\n\t=y\n}"));
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn every_grade_is_on_moodles_list(weights in prop::collection::vec(-1.0..=1.0_f64, 1..8), multiple in any::<bool>()) {
        let listed = "100 90 83.33333 80 75 70 66.66667 60 50 40 33.33333 30 25 20 16.66667 14.28571 12.5 11.11111 10 5 0";
        let others = weights.iter().map(|weight| json!({ "text": "y", "weight": weight }));
        let choices: Vec<Value> = others.chain([json!({ "text": "x", "correct": true })]).collect();
        let mcq = item("mcq", "plain", json!({ "prompt": "Q", "choices": choices, "multiple": multiple }));
        let grade = Regex::new(r#"(?:fraction="|~%)-?([0-9.]+)"#).unwrap();
        for format in BOTH {
            let (file, _) = exported(&mcq, format);
            let grades: Vec<&str> = grade.captures_iter(&file).map(|found| found.extract::<1>().1[0]).collect();
            prop_assert!(grades.len() >= weights.len() && grades.iter().all(|grade| listed.split(' ').any(|it| it == *grade)), "{}", file);
        }
    }
}
