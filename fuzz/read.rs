//! No file may make a reader or a writer panic, and whatever was read must survive an export to YAML.
//!
//! `FORMAT` names the reader: a format, or `roster`. Without it, each input's format is recognised.

#![no_main]

use std::env;
use std::io::{Cursor, Write};
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use quizhall_formats::{Bank, Export, ExportFormat, Format, Item, Reading, read, roster, write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

static FORMAT: LazyLock<Option<String>> = LazyLock::new(|| env::var("FORMAT").ok());

fuzz_target!(|input: &[u8]| {
    let file = match input {
        [0, files @ ..] => zipped(files.split(|&byte| byte == 0)),
        // A collection on its own stands for the Anki package that holds it.
        _ if input.starts_with(b"SQLite format 3") => zipped([b"collection.anki21", input].into_iter()),
        _ => None,
    };
    let file = file.as_deref().unwrap_or(input);
    if FORMAT.as_deref() == Some("roster") {
        return drop(roster::read(file, None));
    }
    let format = FORMAT.as_deref().map(|name| Format::named(name).expect("FORMAT names a format"));
    if let Some(bank) =
        read(file, "", Reading { format, ..Reading::default() }).ok().filter(|bank| !bank.items.is_empty())
    {
        check_exports(&export_of(bank));
    }
});

/// A zip's checksums would stop any mutation of its files, so an input may spell them out: NUL, name, NUL, content.
fn zipped<'a>(mut parts: impl Iterator<Item = &'a [u8]>) -> Option<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    while let (Some(name), Some(content)) = (parts.next(), parts.next()) {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(String::from_utf8_lossy(name), stored).ok()?;
        zip.write_all(content).ok()?;
    }
    zip.finish().ok().map(Cursor::into_inner)
}

fn export_of(bank: Bank) -> Export {
    let items = bank.items.into_iter().map(|(_, item)| item).collect();
    Export { title: bank.title.unwrap_or_default(), items, images: bank.images, ..Export::default() }
}

fn check_exports(export: &Export) {
    for &format in ExportFormat::ALL {
        let written = write(export, format).expect("valid questions can be written");
        if format == ExportFormat::Yaml {
            let again = read(&written.bytes, "", Format::Yaml.into()).expect("our YAML can be read");
            assert_eq!(again.rejected, []);
            let without_anki = |item: &Item| Item { source_id: None, history: Vec::new(), ..item.clone() };
            assert_eq!(export_of(again).items, export.items.iter().map(without_anki).collect::<Vec<_>>());
        }
        if format == ExportFormat::Apkg {
            let again = read(&written.bytes, "", Format::Apkg.into()).expect("our package can be read");
            assert_eq!((again.items.len(), again.rejected), (export.items.len(), Vec::new()));
        }
    }
}
