//! `shuffle: false`, in and out of each format that can carry it.

use quizhall_formats::{Export, ExportFormat, Item, read, write};

use crate::saved::items;

const MCQ: &str = "- {question: Which size, choices: [small, medium, large], answer: medium, shuffle: false}\n";
const CLOZE: &str = "- {type: cloze, question: 'It is {{1}}', blanks: [{choices: [small, {text: large, correct: true}]}], shuffle: no}\n";

fn first(file: &[u8]) -> Item {
    let bank = read(file, "", Default::default()).unwrap();
    assert_eq!((&bank.rejected, &bank.warnings), (&vec![], &vec![]));
    items(bank).remove(0)
}

#[test]
fn it_comes_back_from_each_export_and_so_does_its_absence() {
    use ExportFormat::{Csv, MoodleXml, Qti, Xlsx, Yaml};
    for (file, formats) in [(MCQ, &[Yaml, MoodleXml, Qti, Csv, Xlsx][..]), (CLOZE, &[Yaml, MoodleXml, Qti])] {
        let without = format!("{}}}", file.split_once(", shuffle").unwrap().0);
        for (file, keeps_order) in [(file, true), (&without, false)] {
            let export = Export { items: vec![first(file.as_bytes())], ..Export::default() };
            for &format in formats {
                let back = first(&write(&export, format).unwrap().bytes);
                assert_eq!(back.content.config.keeps_order(), keeps_order, "{format:?}: {file}");
            }
        }
    }
}

#[test]
fn gift_says_that_it_cannot_keep_an_order() {
    let pointing = "- {question: Which, choices: [x, y, A and B], answer: x}";
    let true_or_false = "- {question: So, choices: ['True', 'False'], answer: 'True'}";
    for (file, is_lost) in [(MCQ, true), (pointing, true), (true_or_false, false)] {
        let export = Export { items: vec![first(file.as_bytes())], ..Export::default() };
        let warnings = write(&export, ExportFormat::Gift).unwrap().warnings;
        assert_eq!(warnings.iter().any(|it| it.reason.contains("in their order")), is_lost, "{file}");
    }
}

#[test]
fn other_platforms_ways_of_saying_it_are_read() {
    let moodle = |kind: &str, text: &str, rest: &str| {
        format!(
            "<quiz><question type='{kind}'><questiontext><text>{text}</text></questiontext>{rest}</question></quiz>"
        )
    };
    let answers = "<answer fraction='100'><text>x</text></answer><answer fraction='0'><text>y</text></answer>";
    let options = "<selectoption>x</selectoption><selectoption>y</selectoption>";
    let qti_1 = |render: &str, label: &str| {
        format!(
            "<questestinterop><item><presentation><material><mattext>Q</mattext></material><response_lid ident='r'>
            <render_choice {render}><response_label ident='x'>x</response_label><response_label ident='y' {label}>y</response_label>
            </render_choice></response_lid></presentation><resprocessing><respcondition><conditionvar>
            <varequal respident='r'>x</varequal></conditionvar><setvar>1</setvar></respcondition></resprocessing></item></questestinterop>"
        )
    };
    let qti_2 = |shuffle: &str, choice: &str| {
        format!(
            "<assessmentItem><responseDeclaration identifier='r'><correctResponse><value>x</value></correctResponse>
            </responseDeclaration><itemBody><choiceInteraction responseIdentifier='r' shuffle='{shuffle}'><prompt>Q</prompt>
            <simpleChoice identifier='x'>x</simpleChoice><simpleChoice identifier='y' {choice}>y</simpleChoice>
            </choiceInteraction></itemBody></assessmentItem>"
        )
    };
    for (file, keeps_order) in [
        (moodle("multichoice", "Q", &format!("<shuffleanswers>0</shuffleanswers>{answers}")), true),
        (moodle("multichoice", "Q", &format!("<shuffleanswers>1</shuffleanswers>{answers}")), false),
        (moodle("multichoice", "Q", answers), false),
        (moodle("multichoiceset", "Q", &format!("<shuffleanswers>false</shuffleanswers>{answers}")), true),
        (moodle("gapselect", "[[1]]", &format!("<shuffleanswers>0</shuffleanswers>{options}")), true),
        (moodle("cloze", "{1:MCV:x~=y} {1:SA:=z}", ""), true),
        (moodle("cloze", "{1:MULTICHOICE_VS:=x~y}", ""), false),
        (qti_1("shuffle='No'", ""), true),
        (qti_1("shuffle='Yes'", ""), false),
        (qti_1("shuffle='Yes'", "rshuffle='No'"), true),
        (qti_2("false", ""), true),
        (qti_2("true", ""), false),
        (qti_2("true", "fixed='true'"), true),
    ] {
        assert_eq!(first(file.as_bytes()).content.config.keeps_order(), keeps_order, "{file}");
    }
}
