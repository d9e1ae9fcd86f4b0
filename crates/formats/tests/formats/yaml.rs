use proptest::prelude::*;
use quizhall_core::image::Image;
use quizhall_formats::{Bank, Export, ExportFormat, Format, Refusal, write};
use serde_json::json;

use crate::generate;

fn read(bytes: &[u8]) -> Result<Bank, Refusal> {
    quizhall_formats::read(bytes, "bank.yaml", Default::default())
}

fn bank(text: &str) -> Bank {
    read(text.as_bytes()).unwrap()
}

/// Reads one question with these fields, and compares its choices and its key.
#[track_caller]
fn check(fields: &str, choices: &[&str], key: &[&str]) {
    let bank = bank(&format!("- question: Which?\n  {}\n", fields.replace('\n', "\n  ")));
    assert_eq!(bank.rejected, []);
    let rules = bank.items[0].1.content.config.rules();
    assert_eq!(rules.choices(), choices);
    assert_eq!(rules.key(), key);
}

#[track_caller]
fn refusal(text: &str) -> String {
    read(text.as_bytes()).unwrap_err().reason
}

#[test]
fn unquoted_values_are_the_text_typed() {
    check("choices: [80, 443]\nanswer: 443", &["80", "443"], &["443"]);
    check("choices: [yes, no]\nanswer: no", &["yes", "no"], &["no"]);
    check("choices: [1.1, 1.10, 010, 1e3]\nanswer: 1.10", &["1.1", "1.10", "010", "1e3"], &["1.10"]);
    check("choices: [2024-01-01, 12:30]\nanswer: 12:30", &["2024-01-01", "12:30"], &["12:30"]);
    check("choices: [null, ~, .inf]\nanswer: null", &["null", "~", ".inf"], &["null"]);
    check("choices: [true, false]\nanswer: True", &["true", "false"], &["true"]);
}

#[test]
fn a_choice_that_looks_like_yaml_is_the_text_typed() {
    let colons = "choices:\n- A. replicas: 3  # right\n\n- B. name: \"é\"\n- C. labels:\nanswer: A";
    check(colons, &["A. replicas: 3", "B. name: \"é\"", "C. labels:"], &["A. replicas: 3"]);
    check("choices:\n- [1, 2]\n- {a: 1}\n- []\nanswer: [1, 2]", &["[1, 2]", "{a: 1}", "[]"], &["[1, 2]"]);
    check("choices:\n- != 5\n- !important\nanswer: A", &["!= 5", "!important"], &["!= 5"]);
}

#[test]
fn a_list_of_answers_makes_several_choices_right() {
    check(
        "choices: [A. one, B. two, C. three]\nanswer: [A, three]",
        &["A. one", "B. two", "C. three"],
        &["A. one", "C. three"],
    );
}

#[test]
fn choices_may_be_a_mapping_by_letter() {
    check("choices: {A: one, B: two}\nanswer: B", &["A. one", "B. two"], &["B. two"]);
}

#[test]
fn json_reads_with_tabs_and_escapes() {
    let bank = bank(
        "{\n\t\"quiz_name\":\"J\",\n\t\"questions\":[{\"question\":\"\\ud83d\\ude00 a\\/b\",\"choices\":[1,2],\"answer\":2}]\n}",
    );
    assert_eq!(bank.title.as_deref(), Some("J"));
    assert_eq!(bank.items[0].1.content.config.rules().prompt(), "😀 a/b");
}

#[test]
fn encodings_line_ends_and_letter_case_change_nothing() {
    let clean = "- question: |\n    Où est la gare de Zürich ?\n    Répondez.\n  choices: [à côté, très loin]\n  answer: très loin\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        utf16,
        format!("\u{feff}{clean}").into_bytes(),
        encoding_rs::WINDOWS_1252.encode(clean).0.into_owned(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace("question:", "Question:").replace("answer:", "ANSWER:").into_bytes(),
    ] {
        assert_eq!(read(&bytes).unwrap().items, bank(clean).items);
    }
}

#[test]
fn every_document_of_a_file_is_read() {
    let question = |text| format!("- {{question: {text}, choices: [a, b], answer: a}}\n");
    assert_eq!(bank(&format!("---\n{}---\nquestions:\n{}---\n", question("one"), question("two"))).items.len(), 2);
}

#[test]
fn each_bad_question_is_named_with_its_line_and_the_rest_are_kept() {
    let bank = bank(
        "- {question: Fine, choices: [a, b], answer: a}
- {question: Lost, choices: [x, y], answer: z}
- {question: Keyless, choices: [a, b]}
- just words
- question: One
  choices: [a, b]
  answer: a
  question: Two
- {question: Unsure, choices: [a, b], answer: a, disabled: maybe}
",
    );
    assert_eq!(bank.items.len(), 1);
    let rejected: Vec<String> =
        bank.rejected.iter().map(|problem| format!("{}: {}", problem.at, problem.reason)).collect();
    assert_eq!(
        rejected,
        [
            "line 2: 'Lost': The answer 'z' is none of the choices ('x', 'y').",
            "line 3: 'Keyless': `answer` is missing.",
            "line 4: Expected a question with `question`, `choices` and `answer`, not 'just words'.",
            "line 5: `question` comes again on line 8. Is the '-' before a question missing?",
            "line 9: 'Unsure': `disabled` must be true or false, not 'maybe'.",
        ]
    );
}

#[test]
fn what_is_left_out_gets_a_warning() {
    let bank = bank(
        "author: me\nquestions:\n- question: Q\n  choices:\n  - &mut x\n  - y\n  answer: y\n  explaination: typo\n  choice_explanations: {E: none}\n",
    );
    let warned = |line: &str, word: &str| {
        bank.warnings.iter().any(|warning| warning.at == line && warning.reason.contains(word))
    };
    assert!(warned("line 1", "'author'") && warned("line 5", "'&mut'"), "{:?}", bank.warnings);
    assert!(warned("line 8", "'explaination'") && warned("line 9", "'E'"), "{:?}", bank.warnings);
}

#[test]
fn anchors_and_merge_keys_work() {
    let bank = bank("base: &base {choices: [a, b], answer: a}\nquestions:\n- {<<: *base, question: Q, answer: b}\n");
    assert_eq!(bank.items[0].1.content.config.rules().key(), ["b"]);
}

#[test]
fn a_file_that_is_no_question_list_is_refused_with_the_cause() {
    assert!(refusal("- question: a: b: c\n").starts_with("Line 1 is not valid YAML"));
    assert!(refusal("title: Notes\n").contains("a list of questions"));
    assert!(refusal("\u{7f}ELF\0\0").contains("not text"));
}

#[test]
fn each_limit_is_named_in_its_refusal() {
    let mut bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..12 {
        bomb += &format!("a{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(", "));
    }
    assert!(refusal(&bomb).contains("aliases expand the file past the limit of 64 MiB"));
    assert!(refusal(&format!("- {}{}", "[".repeat(40), "]".repeat(40))).contains("limit of 32 levels"));
    assert!(refusal(&"- x\n".repeat(200_001)).contains("limit of 200000"));
    assert!(read(&vec![b' '; (64 << 20) + 1]).unwrap_err().reason.contains("limit of 64 MiB"));
}

const EVERY_TYPE: &str = "
- {type: Short, question: Capital?, answer: null, Case Sensitive: yes, tags: 'a, b'}
- {type: short, question: Speed?, answers: [{number: '9,81', tolerance: 1e-2, unit: m/s}, 1.10, 'key: value']}
- {type: cloze, question: '{{1}} and {{2}}', blanks: [no, {choices: [{text: x, correct: true}, y], weight: 2}]}
- {type: match, question: Pair, pairs: [{prompt: 1, target: one}], decoys: two}
- {type: order, question: Sort, items: [010, 1e3], policy: pairs}
- {type: open, question: Why?, answer: Because., rubrik: typo}
";

#[test]
fn every_type_reads_in_its_short_forms() {
    let bank = bank(EVERY_TYPE);
    let configs: Vec<_> = bank.items.iter().map(|(_, item)| json!(item.content.config)["config"].take()).collect();
    let speeds =
        json!([{ "number": 9.81, "tolerance": 0.01, "unit": "m/s" }, { "text": "1.10" }, { "text": "key: value" }]);
    let dropdown =
        json!({ "choices": [{ "text": "x", "correct": true }, { "text": "y", "correct": false }], "weight": 2 });
    assert_eq!(
        configs,
        [
            json!({ "prompt": "Capital?", "answers": [{ "text": "null" }], "caseSensitive": true }),
            json!({ "prompt": "Speed?", "answers": speeds }),
            json!({ "prompt": "{{1}} and {{2}}", "blanks": [{ "answers": [{ "text": "no" }] }, dropdown] }),
            json!({ "prompt": "Pair", "pairs": [{ "prompt": "1", "target": "one" }], "decoys": ["two"] }),
            json!({ "prompt": "Sort", "items": ["010", "1e3"], "policy": "pairs" }),
            json!({ "prompt": "Why?", "reference": "Because." }),
        ]
    );
    assert_eq!(bank.items[0].1.tags.iter().collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(bank.warnings[0].reason, "The field 'rubrik' is unknown, and was left out.");
}

#[test]
fn a_number_with_two_readings_is_refused() {
    let rejected = bank("- {type: short, question: Q, answer: {number: '16,000'}}").rejected;
    assert!(rejected[0].reason.contains("'16,000' is not a number with one reading"), "{rejected:?}");
}

#[test]
fn text_that_a_comment_cut_short_gets_a_warning() {
    let bank = bank("- question: What does #include do?\n  choices: [a, b]  # two\n  answer: a # first\n");
    assert_eq!(bank.warnings.len(), 1);
    assert!(bank.warnings[0].reason.contains("'#include do?'"), "{:?}", bank.warnings);
}

#[test]
fn pictures_travel_in_the_file() {
    let image = Image::new(b"GIF89a, more or less".to_vec()).unwrap();
    let shown =
        bank(&format!("- {{type: open, format: markdown, question: '![a]({})'}}", image.id.url())).items.remove(0).1;
    let export =
        Export { items: vec![shown.clone(), shown], images: [(image.id.clone(), image)].into(), ..Export::default() };
    let file = String::from_utf8(write(&export, ExportFormat::Yaml).unwrap().bytes).unwrap();
    assert_eq!((file.matches("images:").count(), bank(&file).images), (1, export.images));
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn what_is_written_reads_back_the_same(items in prop::collection::vec(generate::item(generate::text()), 1..4)) {
        let export = Export { items, ..Export::default() };
        let file = write(&export, ExportFormat::Yaml).unwrap().bytes;
        let (bank, file) = (quizhall_formats::read(&file, "", Default::default()).unwrap(), String::from_utf8(file).unwrap());
        prop_assert_eq!((&bank.rejected, &bank.warnings), (&vec![], &vec![]), "{}", file);
        prop_assert_eq!(bank.items.into_iter().map(|(_, item)| item).collect::<Vec<_>>(), export.items, "{}", file);
    }

    #[test]
    fn a_damaged_file_gives_valid_questions_or_a_reason(bytes in generate::damaged(EVERY_TYPE.into())) {
        generate::check_survives(&bytes, Format::Yaml);
    }
}
