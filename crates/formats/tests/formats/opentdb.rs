use proptest::prelude::*;
use quizhall_formats::{Bank, Format, read};

use crate::generate;
use crate::saved::{check_however_saved, items};

const RESULT: &str = r#"{"type": "multiple", "difficulty": "easy", "category": "Food: Tea &amp; Cake",
"question": "Is &quot;café&quot; 1+1?", "correct_answer": "50%", "incorrect_answers": ["a b", "&lt;b&gt;"]}"#;

fn bank(file: &str) -> Bank {
    let bank = read(file.as_bytes(), "api.json", Default::default()).unwrap();
    assert_eq!(bank.format, Format::OpenTdb);
    bank
}

fn response(results: &str) -> String {
    format!(r#"{{"response_code": 0, "results": [{results}]}}"#)
}

#[track_caller]
fn check(result: &str, prompt: &str, choices: &[&str], key: &str) {
    let items = items(bank(&response(result)));
    let rules = items[0].content.config.rules();
    assert_eq!((rules.prompt(), rules.choices(), rules.key()), (prompt, choices.to_vec(), vec![key.to_owned()]));
}

#[test]
fn every_encoding_gives_the_same_question() {
    check(RESULT, "Is \"café\" 1+1?", &["50%", "<b>", "a b"], "50%");
    let clean = items(bank(&response(RESULT)));
    assert_eq!(clean[0].category.as_ref().unwrap().as_str(), "Food / Tea & Cake");
    assert_eq!(clean[0].tags.iter().collect::<Vec<_>>(), ["easy"]);
    let percent = r#"{"type": "multiple", "difficulty": "easy", "category": "Food%3A%20Tea%20%26%20Cake",
        "question": "Is%20%22caf%C3%A9%22%201%2B1%3F", "correct_answer": "50%25", "incorrect_answers": ["a%20b", "%3Cb%3E"]}"#;
    let base64 = r#"{"type": "bXVsdGlwbGU=", "difficulty": "ZWFzeQ==", "category": "Rm9vZDogVGVhICYgQ2FrZQ==",
        "question": "SXMgImNhZsOpIiAxKzE/", "correct_answer": "NTAl", "incorrect_answers": ["YSBi", "PGI+"]}"#;
    for result in [percent, &percent.replace("%20", "+"), base64, &RESULT.replace("correct_answer", "CORRECT_Answer")] {
        assert_eq!(items(bank(&response(result))), clean, "{result}");
    }
}

#[test]
fn text_that_only_looks_encoded_stays() {
    let result = r#"{"question": "What is %20?", "correct_answer": "%20", "incorrect_answers": ["C++"]}"#;
    check(result, "What is %20?", &["%20", "C++"], "%20");
    check(
        r#"{"question": "1+1", "correct_answer": 2, "incorrect_answers": [10, 1.10]}"#,
        "1+1",
        &["1.10", "2", "10"],
        "2",
    );
}

#[test]
fn the_order_of_the_choices_does_not_tell_the_key() {
    for (right, wrong) in [("True", "False"), ("False", "True")] {
        let result = format!(r#"{{"question": "Q", "correct_answer": "{right}", "incorrect_answers": ["{wrong}"]}}"#);
        check(&result, "Q", &["True", "False"], right);
    }
    let result = r#"{"question": "Q", "correct_answer": "All of the above", "incorrect_answers": ["Z", "b"]}"#;
    check(result, "Q", &["b", "Z", "All of the above"], "All of the above");
}

#[test]
fn responses_may_be_listed_joined_or_unwrapped() {
    let one = response(RESULT);
    for file in [format!("[{one}, {one}]"), format!("{one}\n{one}"), format!("[{RESULT}, {RESULT}]")] {
        assert_eq!(bank(&file).items.len(), 2, "{file}");
    }
    check_however_saved(&one, Format::OpenTdb);
}

#[test]
fn a_bad_result_is_named_and_its_neighbours_are_kept() {
    let bank = bank(&response(&format!(r#"7, {RESULT}, {{"question": "Why?", "incorrect_answers": ["a"]}}"#)));
    let rejected: Vec<String> = bank.rejected.iter().map(|it| format!("{}: {}", it.at, it.reason)).collect();
    assert_eq!(rejected, ["item 1: It has no `question`.", "item 3: 'Why?': It needs one `correct_answer`."]);
    assert_eq!(bank.items.len(), 1);
}

#[test]
fn a_file_without_questions_says_why() {
    for (file, cause) in [
        (r#"{"response_code": 5, "results": []}"#.to_owned(), "error code 5"),
        (r#"{"response_code": 0, "results": [{"#.to_owned(), "not valid JSON"),
        (response(&("0,".repeat(200_000) + "0")), "limit of 200000"),
    ] {
        assert!(read(file.as_bytes(), "", Default::default()).unwrap_err().reason.contains(cause), "{cause}");
    }
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn any_file_gives_valid_questions_or_a_reason(bytes in generate::damaged(response(RESULT).into()), noise in generate::text()) {
        generate::check_survives(&bytes, Format::OpenTdb);
        generate::check_survives(noise.as_bytes(), Format::OpenTdb);
    }
}
