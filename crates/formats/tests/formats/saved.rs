//! One file, as different programs and people save it.

use quizhall_formats::{Bank, Format, Item, read};

pub fn items(bank: Bank) -> Vec<Item> {
    bank.items.into_iter().map(|(_, item)| item).collect()
}

/// `file` is recognised as `format`, and gives the same questions in other encodings and with other line ends.
#[track_caller]
pub fn check_however_saved(file: &str, format: Format) {
    let clean = items(read(file.as_bytes(), "", Some(format)).unwrap());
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
        let bank = read(&bytes, "x.txt", None).unwrap();
        assert_eq!((bank.format, &items(bank)), (format, &clean));
    }
}
