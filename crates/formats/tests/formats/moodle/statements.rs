use quizhall_core::question::Content;
use serde_json::{Value, json};

use super::{bank, question};

/// A statement for each `T` or `F`, of which the first has feedback. Any other letter has no right answer.
fn grid(kind: &str, scoring: &str, key: &str) -> String {
    let mut parts = format!("<scoringmethod><text>{scoring}</text></scoringmethod>");
    for (letter, row) in key.chars().zip(1..) {
        let feedback = if row == 1 { "<feedbacktext><text>Why</text></feedbacktext>" } else { "" };
        parts += &format!("<row number='{row}'><optiontext><text>s{row}</text></optiontext>{feedback}</row>");
        for (column, right) in [(1, 'T'), (2, 'F')] {
            let value = u8::from(letter == right);
            parts +=
                &format!("<weight rownumber='{row}' columnnumber='{column}'><value>\n{value}.000\n</value></weight>");
        }
    }
    for (column, heading) in [(2, "Nein"), (1, "Ja")] {
        parts += &format!("<column number='{column}'><responsetext><text>{heading}</text></responsetext></column>");
    }
    question(kind, "Q", &parts)
}

/// The question, and how many warnings it has.
fn read(kind: &str, scoring: &str, key: &str) -> (Content, usize) {
    let mut bank = bank(&grid(kind, scoring, key));
    assert_eq!(bank.rejected, []);
    (bank.items.remove(0).1.content, bank.warnings.len())
}

fn config(content: &Content) -> Value {
    json!(content)["config"].take()
}

#[test]
fn marks_for_each_statement_make_a_match() {
    let (content, warnings) = read("mtf", "subpoints", "TFT");
    assert_eq!(content.config.rules().key(), ["s1 → Ja", "s2 → Nein", "s3 → Ja"]);
    assert_eq!((content.explanation.as_deref(), warnings), (Some("s1\n\nWhy"), 0));
    assert_eq!(config(&read("mtf", "", "TT").0)["decoys"], json!(["Nein"]));
}

#[test]
fn marks_for_the_whole_make_an_mcq_that_says_what_a_tick_means() {
    let (content, warnings) = read("mtf", "mtfonezero", "FTF");
    let choices = json!([
        { "text": "s1", "correct": false, "feedback": "Why" },
        { "text": "s2", "correct": true },
        { "text": "s3", "correct": false },
    ]);
    let expected = json!({ "prompt": "Q\n\n☑ Ja · ☐ Nein", "choices": choices, "multiple": true });
    assert_eq!((config(&content), warnings), (expected, 0));
}

#[test]
fn kprime_gives_half_for_one_mistake_and_nothing_for_two() {
    use quizhall_core::fraction::Fraction;
    let (content, warnings) = read("kprime", "kprime", "TTFF");
    assert_eq!(warnings, 0);
    for ticks in 0..16_u32 {
        let selected: Vec<u32> = (0..4).filter(|row| ticks >> row & 1 == 1).collect();
        let graded = content.try_answer(&content.plain_layout(), &json!({ "selected": selected })).unwrap();
        let mistakes = (ticks ^ 0b0011).count_ones() as usize;
        assert_eq!(graded.share, Some(Fraction::share(2_usize.saturating_sub(mistakes), 2)), "{selected:?}");
    }
}

#[test]
fn scoring_that_differs_is_named_and_a_missing_key_is_rejected() {
    for (kind, scoring, key) in [("kprime", "", "TTTF"), ("kprime", "kprime", "FFFF"), ("mtf", "mtfonezero", "FF")] {
        assert_eq!(read(kind, scoring, key).1, 1, "{key}");
    }
    assert!(bank(&grid("mtf", "", "T?")).rejected[0].reason.contains("Statement 2 needs exactly one right answer"));
}
