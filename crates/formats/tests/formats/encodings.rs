use encoding_rs::{GBK, MACINTOSH, WINDOWS_1252};
use quizhall_formats::table::{Value, write_workbook};
use quizhall_formats::{Bank, Encoding, Reading, Refusal, Remedy, read};

use crate::text_files::prompts;

const YAML: &str = "- {question: PROMPT, choices: [rain, snow], answer: rain}";
const CSV: &str = "Question,Option A,Option B,Correct answer\nPROMPT,rain,snow,A";
const MOODLE: &str =
    r#"<quiz><question type="essay"><questiontext><text>PROMPT</text></questiontext></question></quiz>"#;
const QTI: &str = r#"<assessmentItem><itemBody><p>PROMPT</p><extendedTextInteraction responseIdentifier="R"/></itemBody></assessmentItem>"#;

fn read_in(bytes: &[u8], label: Option<&str>) -> Result<Bank, Refusal> {
    read(bytes, "", Reading { encoding: label.map(|label| Encoding::named(label).unwrap()), ..Reading::default() })
}

#[test]
fn a_guess_is_named_with_the_words_that_it_gave_and_can_be_overruled() {
    for file in [YAML, CSV, MOODLE, QTI] {
        for (encoding, label, word) in [(GBK, "gb2312", "雨"), (MACINTOSH, "Macintosh", "café")] {
            let prompt = format!("What is {word} or {word} in English");
            let file = file.replace("PROMPT", &prompt);
            let bytes = encoding.encode(&file).0;
            let guessed = read_in(&bytes, None).unwrap();
            let sample = &guessed.decoded.as_ref().unwrap().sample;
            assert!(sample.len() == 1 && prompts(&guessed)[0].contains(&sample[0]), "{sample:?}");

            let said = read_in(&bytes, Some(label)).unwrap();
            assert_eq!(prompts(&said), [prompt]);
            let decoded = said.decoded.unwrap();
            assert_eq!(
                (decoded.encoding.to_string().as_str(), decoded.sample),
                (encoding.name(), vec![word.to_owned()])
            );
        }
    }
}

#[test]
fn nothing_is_said_of_a_file_that_proves_its_encoding() {
    let file = CSV.replace("PROMPT", "Café");
    let utf16: Vec<u8> = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let workbook = write_workbook("One", file.lines().map(|line| line.split(',').map(Value::from).collect())).unwrap();
    let marked = format!("\u{feff}{file}").into_bytes();
    for (bytes, label) in [
        (file.as_bytes(), None),
        (&utf16, None),
        (&utf16, Some("gbk")),
        (&marked, Some("gbk")),
        (&workbook, Some("utf-16")),
    ] {
        let bank = read_in(bytes, label).unwrap();
        assert_eq!((prompts(&bank), &bank.decoded), (vec!["Café"], &None));
    }
}

#[test]
fn utf16_without_its_mark_is_read_when_it_is_named() {
    let bytes: Vec<u8> = CSV.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(read_in(&bytes, None).unwrap_err().reason.contains("Save it as UTF-8"));
    assert_eq!(prompts(&read_in(&bytes, Some("utf-16le")).unwrap()), ["PROMPT"]);
}

#[test]
fn an_encoding_that_does_not_fit_or_exist_is_refused() {
    let file = CSV.replace("PROMPT", "Café");
    let refusal = read_in(&WINDOWS_1252.encode(&file).0, Some("utf8")).unwrap_err();
    assert_eq!(
        (&*refusal.reason, refusal.remedy),
        ("The file is not text in the encoding UTF-8.", Some(Remedy::SayEncoding))
    );
    // The standard knows the second only so as to turn it into nothing.
    for label in ["klingon", "iso-2022-kr"] {
        assert!(Encoding::named(label).unwrap_err().contains(label));
    }
}
