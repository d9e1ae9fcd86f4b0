use super::*;

/// The content of each `<q>` as HTML, or its fault.
fn records(xml: &str) -> Vec<String> {
    let (mut reader, mut records) = (Reader::new(xml), Vec::new());
    while let Some(start) = reader.next_named(&["q"]).transpose() {
        let record = start.and_then(|start| reader.finish_record(start));
        records.push(record.map_or_else(|fault| fault.0, |record| record.inner_html()));
    }
    records
}

#[track_caller]
fn check(xml: &str, expected: &[&str]) {
    assert_eq!(records(xml), expected);
}

#[test]
fn entities_are_resolved_once_and_any_other_ampersand_is_text() {
    assert_eq!(unescape("&amp;lt; &eacute;&#233;&#xe9; &le; R&D &notes; &; &#; &"), "&lt; ééé ≤ R&D &notes; &; &#; &");
}

#[test]
fn what_is_not_well_formed_is_read_as_it_was_meant() {
    check("<q>a < b, a<b <x:b k=v>c<br>d</Q>", &["a &lt; b, a&lt;b <b k=\"v\">c<br></br>d</b>"]);
    check("<q><![CDATA[<q>&amp;</q>]]>\r\n<!-- <q> --></stray></q><q/>", &["&lt;q&gt;&amp;amp;&lt;/q&gt;\n", ""]);
}

#[test]
fn a_doctype_defines_nothing() {
    check("<!DOCTYPE r [<!ENTITY a \"aaaa\"><!ENTITY b \"&a;&a;\">]><r><q>&b;</q></r>", &["&amp;b;"]);
}

#[test]
fn a_damaged_record_does_not_swallow_the_next() {
    check("<q>a<q>b</q>", &["a", "b"]);
    check("<q><![CDATA[a</q><q><![CDATA[b]]></q>", &["Line 1: a CDATA section is not closed by ']]>'.", "b"]);
    check("<q>\n<a k=\"v></a></q><q k=\"v\">b</q>", &["Line 2: the XML breaks off at '<a k=\"v>'.", "b"]);
    check("<q>a</q>\r<q>\r\nb", &["a", "Line 3: the file ends before the <q> of line 2 does."]);
}

#[test]
fn limits_are_named() {
    let deep = format!("<q>{}</q><q>b</q>", "<a>".repeat(101));
    check(&deep, &["Line 1: elements nest deeper than the limit of 100.", "b"]);
    let wide = format!("<q>{}</q>", "<a b c d e f g h i j/>".repeat(50_001));
    check(&wide, &["Line 1: one element has more parts than the limit of 500000."]);
}

#[test]
fn what_is_written_reads_back() {
    let text = "<a> & \"b\" ]]> &amp;\r\n\té";
    let mut writer = Writer::new("root", &[("key", text)]);
    writer.open("list", &[]).leaf("item", &[], text).leaf("item", &[], "\u{1}");
    let document = String::from_utf8(writer.finish()).unwrap();
    let mut reader = Reader::new(&document);
    let start = reader.next_start().unwrap().unwrap();
    let root = reader.finish(start).unwrap();
    assert_eq!(root.attribute("key"), Some(text));
    assert_eq!(root.descendants("item").into_iter().map(Element::text).collect::<Vec<_>>(), [text, "\u{fffd}"]);
    assert!(can_hold(text) && !can_hold("\u{1}"));
}

#[test]
fn an_element_is_no_larger_than_a_file_may_be() {
    let text = format!("<a><b>{}</b></a>", "x".repeat(crate::MAX_FILE_BYTES));
    let mut reader = Reader::new(&text);
    let root = reader.next_start().unwrap().unwrap();
    assert!(reader.finish(root).is_err_and(|fault| fault.0.contains("limit of 64 MiB")));
}
