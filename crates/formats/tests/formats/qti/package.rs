use quizhall_core::image::Image;

use super::v1::{field, file, html, simple, text};
use super::{PNG, check_problems, prompts, read, v2};
use crate::archive::zip_of;

fn manifest(resources: &[(&str, &str)]) -> String {
    let resource = |(kind, path): &(&str, &str)| format!("<resource type='{kind}'><file href='{path}'/></resource>");
    format!("<manifest><title>Geology</title>{}</manifest>", resources.iter().map(resource).collect::<String>())
}

#[test]
fn a_cartridge_gives_the_whole_copy_of_each_quiz_and_a_category_for_each() {
    let quiz = |prompts: &[&str]| {
        let items: String = prompts.iter().map(|prompt| simple(text(prompt))).collect();
        file(&format!("<assessment title='Week 1'><sourcebank_ref>b</sourcebank_ref>{items}</assessment>"))
    };
    let stock =
        file(&format!("<objectbank ident='b'>{}{}</objectbank>", field("bank_title", "Stock"), simple(text("C?"))));
    let bank = read(zip_of(&[
        ("non_cc_assessments/b.xml.qti", stock.as_bytes()),
        ("non_cc_assessments/q.xml.qti", quiz(&["A?", "B?"]).as_bytes()),
        ("q/assessment_qti.xml", quiz(&["A?"]).as_bytes()),
        (
            "imsmanifest.xml",
            manifest(&[("imsqti_xmlv1p2/imscc_xmlv1p1/assessment", "q/assessment_qti.xml")]).as_bytes(),
        ),
    ]));
    assert_eq!(prompts(&bank), ["A?", "B?", "C?"]);
    let categories: Vec<&str> = bank.items.iter().map(|(_, item)| item.category.as_ref().unwrap().as_str()).collect();
    assert_eq!(categories, ["Week 1", "Week 1", "Stock"]);
    assert_eq!((bank.title.as_deref(), bank.items[1].0.as_str()), (Some("Geology"), "item 2 of 'Week 1'"));
    check_problems(&bank.rejected, &[]);
}

#[test]
fn items_come_in_their_tests_order_and_a_missing_one_is_named() {
    let item = |prompt| v2::item("", &format!("{prompt}<extendedTextInteraction/>"), "");
    let test = "<assessmentTest title='Final'><assessmentItemRef href='../b.xml'/><assessmentItemRef href='../a.xml'/></assessmentTest>";
    let listed = ["a.xml", "b.xml", "gone.xml", "empty.xml"].map(|path| ("imsqti_item_xmlv2p1", path));
    let bank = read(zip_of(&[
        ("top/a.xml", item("A?").as_bytes()),
        ("top/b.xml", item("B?").as_bytes()),
        ("top/empty.xml", b""),
        ("__MACOSX/top/._a.xml", b"\0\x05"),
        ("top/tests/t.xml", test.as_bytes()),
        (
            "top/imsmanifest.xml",
            manifest(&[&listed[..], &[("imsqti_test_xmlv2p1", "tests/t.xml")]].concat()).as_bytes(),
        ),
    ]));
    assert_eq!((prompts(&bank), bank.title.as_deref()), (vec!["B?", "A?"], Some("Final")));
    check_problems(&bank.rejected, &["not QTI", "does not hold it"]);
}

#[test]
fn an_image_is_found_however_its_address_is_written() {
    let shown = format!("![]({})", Image::new(PNG.to_vec()).unwrap().id.url());
    for material in [
        html("<img src=\"$IMS-CC-FILEBASE$/Media/a%20b.png?canvas_download=1&amp;x=2\">"),
        html("<IMG class=\"a>b\" SRC='%24IMS_CC_FILE_BASE%24Media/A B.PNG'/>"),
        html("<img src=../web_resources/Media/a%20b.png>"),
        "<material><matimage uri='Media\\a b.png'/></material>".to_owned(),
    ] {
        let bank =
            read(zip_of(&[("q/q.xml", file(&simple(material)).as_bytes()), ("web_resources/Media/a b.png", PNG)]));
        assert_eq!((prompts(&bank), bank.images.len()), (vec![shown.as_str()], 1));
    }
}

#[test]
fn an_image_that_is_absent_doubtful_or_no_image_is_named() {
    for (address, warning) in [("c/x.png", "not in the file"), ("x.png", "not in the file"), ("y.bmp", "not a picture")]
    {
        let quiz = file(&simple(html(&format!("See <img src='{address}'>"))));
        let bank = read(zip_of(&[("q.xml", quiz.as_bytes()), ("a/x.png", PNG), ("b/x.png", PNG), ("y.bmp", b"BM")]));
        check_problems(&bank.warnings, &[warning]);
        assert!(bank.images.is_empty());
    }
}
