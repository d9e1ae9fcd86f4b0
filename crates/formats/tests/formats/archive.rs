use std::io::{Cursor, Write};

use quizhall_formats::{Format, MAX_UNPACKED_BYTES, read};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const MIB: usize = 1024 * 1024;

pub fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Files of 1 MiB each, packed once and then copied.
fn zeros(count: usize) -> Vec<u8> {
    let mut source = ZipArchive::new(Cursor::new(zip_of(&[("zeros", &vec![0; MIB])]))).unwrap();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..count {
        zip.raw_copy_file_rename(source.by_index(0).unwrap(), number).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Overwrites a field, at `offset` in each header that starts with `signature`.
fn with_field(mut zip: Vec<u8>, signature: &[u8], offset: usize, value: &[u8]) -> Vec<u8> {
    let starts: Vec<usize> = (0..zip.len()).filter(|&start| zip[start..].starts_with(signature)).collect();
    for start in starts {
        zip[start + offset..][..value.len()].copy_from_slice(value);
    }
    zip
}

fn claiming(size: u32, zip: Vec<u8>) -> Vec<u8> {
    with_field(with_field(zip, DIRECTORY_ENTRY, 24, &size.to_le_bytes()), b"PK\x03\x04", 22, &size.to_le_bytes())
}

#[track_caller]
fn check(zip: &[u8], cause: &str) {
    let refusal = read(zip, "", Format::Qti.into()).unwrap_err().reason;
    assert!(refusal.contains(cause), "{refusal}");
}

#[test]
fn a_zip_that_admits_to_passing_the_limit_is_refused() {
    check(&zeros(MAX_UNPACKED_BYTES / MIB + 1), "limit of 256 MiB");
    check(&claiming(u32::MAX - 1, zeros(1)), "limit of 256 MiB");
}

#[test]
fn a_zip_that_understates_its_size_is_refused() {
    check(&claiming(10, zeros(MAX_UNPACKED_BYTES / MIB + 1)), "larger than its declared");
}

#[test]
fn a_zip_at_the_limit_is_opened() {
    check(&zeros(MAX_UNPACKED_BYTES / MIB), "no QTI questions");
}

#[test]
fn a_zip_that_cannot_be_unpacked_says_why() {
    let zip = zip_of(&[("one.xml", b"<questestinterop/>"), ("two.xml", b"<questestinterop/>")]);
    check(&zip[..zip.len() - 30], "cannot be unpacked");
    check(&with_field(zip.clone(), DIRECTORY_ENTRY, 16, &[1, 2, 3, 4]), "checksum");
    check(&with_field(zip.clone(), DIRECTORY_ENTRY, 42, &[0; 4]), "overlap");
    check(&with_field(zip, DIRECTORY_ENTRY, 8, &[1]), "password");
    check(&zip_of(&[]), "no QTI questions");
}
