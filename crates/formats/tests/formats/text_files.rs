//! Checks that the formats of typed text share.

use quizhall_formats::{Bank, Format, Problem, read};

/// Each choice, with a star before a right one.
pub fn choices(bank: &Bank, position: usize) -> Vec<String> {
    let rules = bank.items[position].1.content.config.rules();
    let starred = |text: &str| format!("{}{text}", if rules.key().iter().any(|key| key == text) { "*" } else { "" });
    rules.choices().into_iter().map(starred).collect()
}

pub fn prompts(bank: &Bank) -> Vec<&str> {
    bank.items.iter().map(|(_, item)| item.content.config.rules().prompt()).collect()
}

/// Compares each problem's line, and some words of its reason.
#[track_caller]
pub fn check_problems(problems: &[Problem], expected: &[(usize, &str)]) {
    assert_eq!(problems.len(), expected.len(), "{problems:?}");
    for (problem, (line, words)) in problems.iter().zip(expected) {
        assert!(problem.at == format!("line {line}") && problem.reason.contains(words), "{problem:?}");
    }
}

/// The file is recognised under any name, and gives the same questions in any encoding and with any line ends.
#[track_caller]
pub fn check_however_saved(clean: &str, format: Format, count: usize) {
    let expected = read(clean.as_bytes(), "x.txt", None).unwrap();
    assert_eq!((expected.format, expected.items.len()), (format, count));
    let marked = format!("\u{feff}{clean}");
    for bytes in [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.clone().into_bytes(),
        encoding_rs::WINDOWS_1252.encode(clean).0.into_owned(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
    ] {
        assert_eq!(read(&bytes, "x.txt", None).unwrap().items, expected.items);
    }
}
