//! One file, as different programs and people save it.

use quizhall_formats::{Bank, Format, Item, read};

pub fn items(bank: Bank) -> Vec<Item> {
    bank.items.into_iter().map(|(_, item)| item).collect()
}

/// `file` is recognised as `format`, and gives the same questions in other encodings and with other line ends.
#[track_caller]
pub fn check_however_saved(file: &str, format: Format) {
    let Bank { items: clean, .. } = read(file.as_bytes(), "", format.into()).unwrap();
    assert!(!clean.is_empty() && !file.is_ascii());
    let marked = format!("\u{feff}{file}");
    for bytes in [
        file.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
        encoding_rs::WINDOWS_1252.encode(file).0.into_owned(),
        file.replace('\n', "\r\n").into_bytes(),
        file.replace('\n', "\r").into_bytes(),
    ] {
        let bank = read(&bytes, "x.txt", Default::default()).unwrap();
        assert_eq!((bank.format, &bank.items), (format, &clean));
    }
}

#[test]
fn a_file_copied_from_a_chat_is_read_without_its_code_fence() {
    for file in [
        "- question: Two?\n  choices: [a, b]\n  answer: b\n",
        "Two? {~a =b}\n",
        "Two?\nA. a\nB. b\nANSWER: B\n",
        "## Two?\n\n```c\nf();\n```\n\n- [ ] a\n- [x] b\n",
        "Question,Option A,Option B,Answer\nTwo?,a,b,B\n",
        r#"[{"question": "Two?", "correct_answer": "b", "incorrect_answers": ["a"]}]"#,
        "<?xml version='1.0'?><quiz><question type='essay'><questiontext>Two?</questiontext></question></quiz>",
    ] {
        let fence = if file.contains('`') { "````" } else { "```" };
        let bank = read(format!("{fence}text\r\n{file}\n{fence}\n").as_bytes(), "", Default::default()).unwrap();
        assert_eq!(bank.rejected, [], "{file}");
        assert_eq!(items(bank), items(read(file.as_bytes(), "", Default::default()).unwrap()), "{file}");
    }
}

#[test]
fn code_that_starts_and_ends_a_file_is_kept() {
    let bank =
        read(b"```\nf();\n```\n\nWhich?\n\n- [x] a\n- [ ] b\n\n```\ng();\n```\n", "", Default::default()).unwrap();
    assert!(items(bank)[0].content.config.rules().prompt().starts_with("```\nf();\n```"));
}
