use proptest::prelude::*;
use quizhall_core::image::Image;
use quizhall_core::question::mcq::Policy;
use quizhall_core::question::{Config, Content, Marks};
use quizhall_formats::{Export, ExportFormat, Format, Item, Written, read, write};
use serde_json::{Value, json};

use crate::generate;

fn item(content: Value) -> Item {
    let content: Content = serde_json::from_value(content).unwrap();
    Item { content: content.clone(), ..Item::new(content.config, content.format) }
}

fn written(items: &[Item]) -> Written {
    write(&Export { items: items.to_vec(), ..Export::default() }, ExportFormat::Gift).unwrap()
}

/// Compares a question as written, on one line, and some words of each report.
#[track_caller]
fn check(kind: &str, config: Value, expected: &str, reports: &[&str]) {
    let written = written(&[item(json!({"type": kind, "config": config}))]);
    let file = String::from_utf8(written.bytes).unwrap();
    assert_eq!(file.split_whitespace().skip(1).collect::<Vec<_>>().join(" "), expected);
    let problems = [written.left_out, written.warnings].concat();
    assert_eq!(problems.len(), reports.len(), "{problems:?}");
    assert!(problems.iter().zip(reports).all(|(problem, words)| problem.reason.contains(words)), "{problems:?}");
}

#[test]
fn questions_are_written_as_moodle_reads_them() {
    let choice = |text: &str, correct: bool| json!({"text": text, "correct": correct});
    let single = json!({"prompt": "1+1=2: {so}?", "choices": [choice("%5%", false), choice("#1", true)]});
    check("mcq", single, r"[plain]1+1\=2\: \{so\}? { ~[plain]%5% =\#1 }", &[]);
    check(
        "mcq",
        json!({"prompt": "So?", "choices": [choice("True", false), choice("False", true)]}),
        "[plain]So? { FALSE }",
        &[],
    );
    let thirds = json!({"prompt": "So?", "choices": [choice("a", true), choice("b", true), choice("c", true), choice("d", false)]});
    check("mcq", thirds, "[plain]So? { ~%33.33333%a ~%33.33333%b ~%33.33333%c ~%-100%d }", &["all-or-nothing"]);
    let number = json!({"prompt": "So?", "answers": [{"number": 2.5, "tolerance": 0.1, "unit": "m", "credit": 0.42}, {"number": 3}]});
    check("short", number, "[plain]So? { # =%40%2.5:0.1 =3 }", &["no units", "became the nearest"]);
    check(
        "short",
        json!({"prompt": "So?", "answers": [{"text": "2*3"}, {"regex": "a\\..*"}]}),
        r"[plain]So? { =2\\*3 =a.* }",
        &[],
    );
    check("open", json!({"prompt": "So?", "reference": "Thus."}), "[plain]So? { ####Thus. }", &["general feedback"]);
}

#[test]
fn what_gift_cannot_hold_is_left_out() {
    check("order", json!({"prompt": "Sort.", "items": ["a", "b"]}), "", &["no ordering"]);
    check("short", json!({"prompt": "So?", "answers": [{"regex": "a|b"}]}), "", &["regular expressions"]);
    check("short", json!({"prompt": "So?", "answers": [{"text": "p->q"}]}), "", &["matching"]);
}

#[test]
fn images_and_formulas_go_as_html_and_come_back() {
    let image = Image::new(b"GIF89a".to_vec()).unwrap();
    let prompt = format!("Is $x^2$ <script>x()</script> ![a curve]({})?", image.id.url());
    let items = vec![item(json!({"type": "open", "config": {"prompt": prompt}, "format": "markdown"}))];
    let export = Export { items, images: [(image.id.clone(), image)].into(), ..Export::default() };
    let written = write(&export, ExportFormat::Gift).unwrap();
    assert!(!String::from_utf8_lossy(&written.bytes).contains("<script"));
    let bank = read(&written.bytes, "", Default::default()).unwrap();
    assert_eq!((&bank.items[0].1, &bank.images), (&export.items[0], &export.images));
}

/// A question without what only spells out a default, and without line-end style or outer spaces in its texts.
fn meaning(item: &Item) -> Value {
    fn evened(value: Value) -> Value {
        match value {
            Value::String(text) => text.trim().replace("\r\n", "\n").replace('\r', "\n").into(),
            Value::Array(values) => values.into_iter().map(evened).collect(),
            Value::Object(fields) => fields.into_iter().map(|(name, value)| (name, evened(value))).collect(),
            other => other,
        }
    }
    let mut content = item.content.clone();
    if let Config::Mcq(mcq) = &mut content.config {
        let (is_multiple, right) = (mcq.is_multiple(), mcq.right_positions().count());
        let policy = if is_multiple { mcq.effective_policy() } else { Policy::Weighted };
        (mcq.multiple, mcq.policy) = (Some(is_multiple), Some(policy));
        for choice in &mut mcq.choices {
            let default = f64::from(choice.correct) / if is_multiple { right as f64 } else { 1.0 };
            choice.weight = Some((choice.weight.unwrap_or(default) * 1e6).round());
        }
    }
    json!([evened(json!(content)), item.category, item.tags.iter().collect::<Vec<_>>(), item.marks.any()])
}

fn items() -> impl Strategy<Value = Vec<Item>> {
    let item = (generate::item(generate::text()), proptest::bool::weighted(0.1));
    let seldom_marked =
        item.prop_map(|(item, keeps)| Item { marks: if keeps { item.marks } else { Marks::default() }, ..item });
    proptest::collection::vec(seldom_marked, 1..6)
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn a_question_without_a_report_comes_back_the_same(items in items()) {
        let written = written(&items);
        let bank = read(&written.bytes, "", Format::Gift.into()).unwrap();
        prop_assert_eq!(&bank.rejected, &[]);
        prop_assert_eq!(bank.items.len() + written.left_out.len(), items.len());
        let places = items.iter().zip(1..).map(|(item, number)| (item, format!("question {number}")));
        let kept = places.filter(|(_, at)| written.left_out.iter().all(|problem| problem.at != *at));
        for ((item, at), (_, back)) in kept.zip(&bank.items) {
            if written.warnings.iter().all(|problem| problem.at != at) {
                prop_assert_eq!(meaning(back), meaning(item));
            }
        }
    }
}
