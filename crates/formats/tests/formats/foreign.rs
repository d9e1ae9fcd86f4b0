use proptest::prelude::*;
use quizhall_formats::{Format, Reading, read, roster};

use crate::archive::zip_of;
use crate::generate;

fn binary(signature: &[u8]) -> Vec<u8> {
    [signature, &[0; 600]].concat()
}

fn compound(stream: &str) -> Vec<u8> {
    let mut bytes = binary(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1");
    bytes.resize(640, 0);
    binary(&[bytes, stream.encode_utf16().flat_map(u16::to_le_bytes).collect()].concat())
}

fn holding(name: &str) -> Vec<u8> {
    zip_of(&[("[Content_Types].xml", b"<Types/>"), (name, b"")])
}

fn open_document(kind: &str, manifest: &str) -> Vec<u8> {
    let kind = format!("application/vnd.oasis.opendocument.{kind}");
    zip_of(&[("mimetype", kind.as_bytes()), ("content.xml", b"<a/>"), ("META-INF/manifest.xml", manifest.as_bytes())])
}

fn package(resource: &str, item: &str) -> Vec<u8> {
    let manifest = format!(r#"<manifest><resources><resource {resource} href="one.dat"/></resources></manifest>"#);
    zip_of(&[("imsmanifest.xml", manifest.as_bytes()), ("one.dat", item.as_bytes())])
}

/// Each with words of what it is, and of what to do with its questions.
fn files() -> Vec<(Vec<u8>, &'static str, &'static str)> {
    vec![
        (b"%PDF-1.4\n1 0 obj".into(), "a PDF", "as text"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n".into(), "a PDF", "as text"),
        (binary(b"\r\n%PDF-1.7"), "a PDF", "as text"),
        (compound("WordDocument"), "old .doc", ".docx"),
        (compound("Workbook"), "old .xls", ".xlsx"),
        (compound("PowerPoint Document"), "PowerPoint", "as text"),
        (compound("EncryptedPackage"), "password", "without the password"),
        (compound("Other"), "Microsoft Office", ".docx"),
        (br"{\rtf1\ansi Which? {=a ~b}}".into(), "RTF", ".docx"),
        (open_document("text", ""), ".odt", ".docx"),
        (open_document("presentation", ""), "presentation", "as text"),
        (open_document("spreadsheet", "<manifest:encryption-data/>"), "password", "without the password"),
        (holding("ppt/presentation.xml"), "PowerPoint", "as text"),
        (holding("xl/workbook.bin"), "Excel", ".xlsx"),
        (holding("Index/Document.iwa"), "Pages, Numbers", "Export"),
        (holding("h5p.json"), "H5P", "as text"),
        (holding("META-INF/container.xml"), "e-book", "as text"),
        (zip_of(&[("week 1/quiz.docx", b""), ("notes.pdf", b"")]), "zip of other files", "Unpack"),
        (package(r#"type="imsqti_item_xmlv3p0""#, "<qti-assessment-item/>"), "QTI 3", "QTI 2.1"),
        (br#"<?xml version="1.0"?><qti-assessment-item/>"#.into(), "QTI 3", "QTI 2.1"),
        (package(r#"type="assessment/x-bb-pool""#, "<POOL/>"), "Blackboard pool", "tab-delimited"),
        (package(r#"adlcp:scormType="sco""#, ""), "SCORM", "QTI"),
        (binary(b"\x89PNG\r\n\x1a\n"), "picture", "text"),
        (binary(b"\xff\xd8\xff\xe0"), "picture", "text"),
        (br#"<svg xmlns="http://www.w3.org/2000/svg"/>"#.into(), "picture", "text"),
        (binary(b"ID3\x04"), "sound", "file of questions"),
        (binary(b"\0\0\0\x18ftypmp42"), "video", "file of questions"),
        (binary(b"MZ\x90"), "program", "file of questions"),
        (binary(b"Rar!\x1a\x07\x01"), "RAR", "Unpack"),
        (binary(b"7z\xbc\xaf\x27\x1c"), "7z", "Unpack"),
        (binary(b"\x1f\x8b\x08"), "gzip", "Unpack"),
        (binary(b"SQLite format 3"), "SQLite", "CSV"),
        (b"\n<!DOCTYPE html>\n<p>Caf\xe9?\nA. a\nB. b\nANSWER: A".into(), "web page", "browser"),
        (
            "\u{feff}<!-- saved --><HTML><BODY>".encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "web page",
            "browser",
        ),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12".into(), "Git LFS", "git lfs pull"),
    ]
}

#[test]
fn a_file_is_refused_by_what_it_is_whatever_its_name() {
    for (bytes, what, advice) in files() {
        let refusal = read(&bytes, "quiz.csv", Reading::default()).unwrap_err();
        let (said, advised) = refusal.reason.split_once(". ").unwrap();
        assert!(said.starts_with("This is") && said.contains(what) && advised.contains(advice), "{what}: {refusal}");
        assert_eq!(refusal.remedy, None, "{what}");

        let as_roster = roster::read(&bytes, None).unwrap_err().reason;
        assert!(as_roster.starts_with(said) && !as_roster.contains("question"), "{as_roster}");
    }
}

#[test]
fn a_class_list_is_not_looked_for_in_a_document_or_a_package() {
    for (bytes, what) in [(holding("word/document.xml"), "Word document"), (holding("quiz.xml"), "zip")] {
        assert!(roster::read(&bytes, None).unwrap_err().reason.contains(what), "{what}");
    }
}

#[test]
fn naming_a_format_does_not_hide_what_a_file_is() {
    for format in [Format::Csv, Format::Xlsx, Format::Qti] {
        assert!(read(&compound("Workbook"), "", format.into()).unwrap_err().reason.contains("old .xls"), "{format}");
    }
    assert!(read(&holding("xl/workbook.xml"), "", Format::Csv.into()).unwrap_err().reason.contains("a workbook"));
}

#[test]
fn questions_that_start_like_a_signature_are_read() {
    for start in ["GIF", "BMI", "MZ", "ID3", "MAC address", "SQLite", "What starts with %PDF-", "<html> is what"] {
        let file = format!("{start}?\nA. a\nB. b\nANSWER: A\n");
        assert_eq!(read(file.as_bytes(), "", Reading::default()).unwrap().items.len(), 1, "{start}");
    }
}

#[test]
fn a_blackboard_pool_that_holds_qti_is_read() {
    let item = r#"<questestinterop><item><presentation><material><mattext>Why?</mattext></material>
        <response_str ident="r"><render_fib/></response_str></presentation></item></questestinterop>"#;
    let bank = read(&package(r#"type="assessment/x-bb-qti-pool""#, item), "", Reading::default()).unwrap();
    assert_eq!((bank.format, bank.items.len() + bank.rejected.len()), (Format::Qti, 1));
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn a_file_that_is_cut_or_damaged_gives_a_reason(
        file in prop::sample::select(files()).prop_flat_map(|(bytes, ..)| generate::damaged(bytes)),
        end: prop::sample::Index,
    ) {
        generate::check_survives(&file, Format::Xlsx);
        generate::check_survives(&[&file[..end.index(file.len())], &[0]].concat(), Format::Csv);
    }
}
