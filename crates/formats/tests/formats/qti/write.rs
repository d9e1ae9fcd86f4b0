use std::io::{Cursor, Read};

use proptest::prelude::*;
use quizhall_core::image::Image;
use quizhall_core::question::mcq::Policy;
use quizhall_core::question::order::OrderPolicy;
use quizhall_core::question::{Config, Content, Marks};
use quizhall_core::text::canonical;
use quizhall_formats::{Export, ExportFormat, Format, Item, Written};
use serde_json::{Value, json};

use super::{PNG, check_problems, read, v2};
use crate::generate;

fn item(content: Value) -> Item {
    let content: Content = serde_json::from_value(content).unwrap();
    Item { content: content.clone(), ..Item::new(content.config, content.format) }
}

fn write(items: Vec<Item>) -> Written {
    let image = Image::new(PNG.to_vec()).unwrap();
    let export = Export {
        title: "Rocks & <stones>".to_owned(),
        items,
        images: [(image.id.clone(), image)].into(),
        ..Export::default()
    };
    quizhall_formats::write(&export, ExportFormat::Qti).unwrap()
}

fn one_of_each() -> Vec<Item> {
    let picture = format!("**Which** ![rock]({})", Image::new(PNG.to_vec()).unwrap().id.url());
    let choices = json!([{"text": "a < b", "correct": true, "feedback": "Yes."}, {"text": "c", "correct": false}]);
    let pairs = json!([{"prompt": "hen", "target": "bird"}, {"prompt": "owl", "target": "bird"}]);
    let contents = [
        json!({"type": "mcq", "format": "markdown", "explanation": "So.", "config": {"prompt": picture, "choices": choices}}),
        json!({"type": "mcq", "config": {"prompt": "Two\nlines", "choices": choices, "multiple": true, "policy": "partial"}}),
        json!({"type": "short", "config": {"prompt": "Who?", "answers": [{"text": "I"}, {"text": "me", "feedback": "Too."}]}}),
        json!({"type": "short", "config": {"prompt": "g?", "answers": [{"number": 9.81, "tolerance": 0.05, "feedback": "Yes."}]}}),
        json!({"type": "cloze", "config": {"prompt": "[blank1] {{1}}", "blanks": [{"answers": [{"text": "a"}, {"text": "b"}]}]}}),
        json!({"type": "cloze", "config": {"prompt": "{{2}} {{1}}", "blanks": [{"choices": choices}, {"choices": choices}]}}),
        json!({"type": "match", "config": {"prompt": "Match.", "pairs": pairs, "decoys": ["fish"]}}),
        json!({"type": "order", "config": {"prompt": "Sort.", "items": ["one", "two", "three"]}}),
        json!({"type": "open", "config": {"prompt": "Why?", "reference": "Because."}}),
    ];
    contents.into_iter().map(item).collect()
}

fn quiz_xml() -> Vec<u8> {
    let mut zip = zip::ZipArchive::new(Cursor::new(write(one_of_each()).bytes)).unwrap();
    let mut xml = Vec::new();
    zip.by_index(1).unwrap().read_to_end(&mut xml).unwrap();
    xml
}

/// With one spelling for each default, and without the outer spaces and line ends that XML does not keep.
fn evened(item: &Item) -> impl PartialEq + std::fmt::Debug {
    fn even(value: &mut Value) {
        match value {
            Value::String(text) => *text = canonical(text),
            Value::Array(values) => values.iter_mut().for_each(even),
            Value::Object(fields) => fields.values_mut().for_each(even),
            _ => {}
        }
    }
    let mut content = item.content.clone();
    match &mut content.config {
        Config::Mcq(mcq) => {
            let policy = if mcq.is_multiple() { mcq.effective_policy() } else { Policy::AllOrNothing };
            (mcq.multiple, mcq.policy) = (Some(mcq.is_multiple()), Some(policy));
        }
        Config::Cloze(cloze) => cloze.blanks.iter_mut().for_each(|blank| blank.weight = blank.weight.or(Some(1))),
        Config::Order(order) => order.policy = order.policy.or(Some(OrderPolicy::AllOrNothing)),
        Config::Match(matching) => {
            let mut seen: Vec<String> = matching.pairs.iter().map(|pair| pair.target.trim().to_owned()).collect();
            matching.decoys.retain(|decoy| {
                seen.push(decoy.trim().to_owned());
                seen.iter().filter(|target| *target == decoy.trim()).count() == 1
            });
        }
        _ => {}
    }
    let mut value = serde_json::to_value(content).unwrap();
    even(&mut value);
    (value, item.category.clone(), item.tags.clone())
}

#[test]
fn every_type_comes_back_with_its_images_and_the_title() {
    let written = write(one_of_each());
    check_problems(&written.warnings, &["match of places"]);
    let bank = read(written.bytes);
    assert_eq!(bank.items.into_iter().map(|(_, item)| item).collect::<Vec<_>>(), one_of_each());
    assert_eq!((bank.title.as_deref(), bank.images.len()), (Some("Rocks & <stones>"), 1));
    check_problems(&bank.warnings, &[]);
}

#[test]
fn what_canvas_cannot_hold_is_named() {
    let short = |answers| item(json!({"type": "short", "config": {"prompt": "?", "answers": answers}}));
    let blanks = json!([{"answers": [{"text": "a"}]}, {"choices": [{"text": "a", "correct": true}, {"text": "b"}]}]);
    let written = write(vec![
        short(json!([{"regex": "a+"}])),
        item(json!({"type": "cloze", "config": {"prompt": "{{1}} {{2}}", "blanks": blanks}})),
        short(json!([{"text": "a"}, {"text": "b", "credit": 0.5}])),
        short(json!([{"number": 3, "unit": "m"}])),
    ]);
    check_problems(&written.left_out, &["pattern", "typed blanks and dropdowns"]);
    check_problems(&written.warnings, &["partial credit", "units"]);
    assert_eq!(read(written.bytes).items[0].1.content.config.rules().key(), ["a"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..generate::seeded() })]

    #[test]
    fn a_question_without_a_report_comes_back_the_same(items in prop::collection::vec(generate::item(generate::text()), 3)) {
        for item in items {
            let item = Item { marks: Marks::default(), ..item };
            let written = write(vec![item.clone()]);
            if written.left_out.is_empty() {
                let bank = read(written.bytes);
                prop_assert_eq!(&bank.rejected, &[]);
                if written.warnings.iter().all(|warning| warning.reason.contains("match of places")) {
                    prop_assert_eq!(evened(&bank.items[0].1), evened(&item));
                }
            }
        }
    }

    #[test]
    fn no_input_makes_the_reader_panic(
        random in any::<Vec<u8>>(),
        first in generate::damaged(quiz_xml()),
        second in generate::damaged(v2::with_feedback().into_bytes()),
        zip in generate::damaged(write(one_of_each()).bytes),
    ) {
        for bytes in [random, first, second, zip] {
            generate::check_survives(&bytes, Format::Qti);
        }
    }
}
