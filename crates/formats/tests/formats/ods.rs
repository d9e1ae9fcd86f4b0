use proptest::prelude::*;
use quizhall_formats::table::Kind;
use quizhall_formats::{Format, Reading, roster};

use crate::archive::zip_of;
use crate::generate;
use crate::table::{check, read};
use crate::text_files::choices;

fn ods(tables: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><office:automatic-styles>
        <style:style style:name="gone"><style:table-properties table:display="false"/></style:style>
        </office:automatic-styles><office:spreadsheet>{tables}</office:spreadsheet></office:document-content>"#
    );
    let kind = b"application/vnd.oasis.opendocument.spreadsheet";
    zip_of(&[("mimetype", kind), ("content.xml", content.as_bytes()), ("META-INF/manifest.xml", b"<manifest/>")])
}

fn table(rows: &str) -> String {
    format!(r#"<table:table table:name="One">{rows}</table:table>"#)
}

fn row(times: u64, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>"#)
}

fn cell(times: u64, text: &str) -> String {
    format!(r#"<table:table-cell table:number-columns-repeated="{times}"><text:p>{text}</text:p></table:table-cell>"#)
}

fn table_of(csv: &str) -> String {
    table(
        &csv.lines()
            .map(|line| row(1, &line.split(',').map(|text| cell(1, text)).collect::<String>()))
            .collect::<String>(),
    )
}

fn typed(attributes: &str, shown: &str) -> Vec<u8> {
    ods(&table(&row(1, &format!("<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>"))))
}

#[test]
fn questions_and_a_class_list_are_read_as_from_any_workbook() {
    let questions = table_of("Question,Option A,Option B,Correct answer\nWhich?,rain,snow,B");
    let hidden = questions.replace("table:name", r#"table:style-name="gone" table:name"#);
    let bank = quizhall_formats::read(&ods(&(questions + &hidden)), "", Reading::default()).unwrap();
    assert_eq!((bank.items.len(), choices(&bank, 0)), (1, vec!["rain".to_owned(), "*snow".to_owned()]));
    assert!(bank.warnings[0].reason.contains("hidden"));
    assert_eq!(roster::read(&ods(&table_of("Name,Email\nZoë,z@x.org")), None).unwrap().students[0].name, "Zoë");
}

#[test]
fn repeated_and_merged_cells_keep_the_others_in_their_places() {
    let merged = format!(
        "{}<table:covered-table-cell><text:p>unseen</text:p></table:covered-table-cell>{}",
        cell(1, "b"),
        cell(1, "c")
    );
    let far = row(1_000_000, &cell(16_384, "")) + &row(1, &(cell(16_383, "") + &cell(1, "z")));
    let rows = row(2, &(cell(1, "") + &cell(2, "a"))) + &row(1, &merged) + &far + &row(u64::MAX, &cell(u64::MAX, ""));
    check(ods(&table(&rows)), &["B1=a", "C1=a", "B2=a", "C2=a", "A3=b", "C3=c", "XFD1000004=z"]);
}

#[test]
fn a_text_keeps_its_spaces_and_lines_but_not_its_comment() {
    let text = r#"<table:table-cell><office:annotation><text:p>Check</text:p></office:annotation>
        <text:p>a<text:s text:c="2"/><text:span>b</text:span><text:tab/>&lt;</text:p><text:p>c</text:p></table:table-cell>"#;
    check(ods(&table(&row(1, text))), &["A1=a  b\t<\nc"]);
}

#[test]
fn a_value_reads_the_same_in_any_language() {
    for (kind, value, shown, text) in [
        ("float", "1.234", "1,234", "1.234"),
        ("float", "1234", "1,234", "1234"),
        ("float", "1234", "1.234", "1234"),
        ("float", "0", "0,00", "0.00"),
        ("float", "7", "007", "007"),
        ("float", "1.75", "1 3/4", "1 3/4"),
        ("float", "6.02E+23", "6,02E+23", "6.02e23"),
        ("float", "12.5", "###", "12.5"),
        ("currency", "-1234.5", "-1\u{202f}234,50 €", "-1234.50 €"),
        ("percentage", "0.125", "12,5%", "12.5%"),
    ] {
        check(typed(&format!(r#"office:value-type="{kind}" office:value="{value}""#), shown), &[&format!("A1={text}")]);
    }
    for (attributes, shown, text, kind) in [
        (r#"office:value-type="boolean" office:boolean-value="true""#, "WAHR", "TRUE", Kind::Text),
        (r#"office:value-type="date" office:date-value="2024-02-01""#, "1/2", "2024-02-01", Kind::Date),
        (r#"office:value-type="string" calcext:value-type="error""#, "#DIV/0!", "#DIV/0!", Kind::Error),
    ] {
        let cell = read(&typed(attributes, shown)).unwrap().remove(0).rows.remove(0).cells.remove(0);
        assert_eq!((cell.text.as_str(), cell.kind), (text, kind));
    }
}

#[test]
fn a_small_file_cannot_ask_for_more_than_the_limits() {
    for (tables, limit) in [
        (table(&row(u64::MAX, &cell(1, "x"))), "1048576 rows"),
        (table(&row(1, &cell(u64::MAX, "x"))), "16384 columns"),
        (table(&row(9_000, &cell(10_000, "x"))), "5000000 cells"),
        (table(&row(1_000, &cell(1, &"x".repeat(1 << 20)))), "256 MiB"),
        (table("").repeat(10_001), "10000 sheets"),
    ] {
        let refusal = read(&ods(&tables)).unwrap_err();
        assert!(refusal.contains(limit), "{refusal}");
    }
    check(typed("", r#"a<text:s text:c="4000000000"/>b"#), &[&format!("A1=a{}b", " ".repeat(100))]);
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn a_damaged_sheet_gives_questions_or_a_reason(
        tables in generate::damaged(table_of("Question,Option A,Option B,Correct answer\nWhich?,1,2,B").into()),
    ) {
        generate::check_survives(&ods(&String::from_utf8_lossy(&tables)), Format::Xlsx);
    }

    #[test]
    fn a_number_with_any_marks_keeps_its_value(cents in 0..10_000_000_000_u64, marks in prop::sample::select(vec![(",", "."), (".", ","), ("\u{a0}", ","), ("", ",")])) {
        let (whole, plain) = ((cents / 100).to_string(), format!("{}.{:02}", cents / 100, cents % 100));
        let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let shown = format!("{}{}{:02}", groups.join(marks.0), marks.1, cents % 100);
        check(typed(&format!(r#"office:value-type="float" office:value="{plain}""#), &shown), &[&format!("A1={plain}")]);
    }
}
