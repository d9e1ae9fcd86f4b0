//! The text files of Blackboard, Brightspace and Quizlet.

use proptest::prelude::*;
use quizhall_formats::{Bank, Format, read};
use serde_json::{Value, json};

use crate::generate;
use crate::saved::{check_however_saved, items};
use crate::text_files::{check_problems, choices, prompts};

const BLACKBOARD: &str = "MC\tOù est la <b>gare</b> de Zürich ?\tà côté\tincorrect\ttrès loin\tCorrect
ma\tTags?\t<br>\tcorrect\tx\tincorrect
TF\tIs it?\tfalse
NUM\tHow far?\t1,5\t0.1
FIB\tA tree?\toak\telm
MAT\tPair\ta\t1\tb\t2
ORD\tSort\tx\ty
ESS\tWhy?\tSo.
FIB_PLUS\t[a] or [b]\ta\tx\ty\t\tb\tz
";

const BRIGHTSPACE: &str = "//A note,,,,
NewQuestion,MC,,,
Title,Gare,,,
QuestionText,\"Où est la <b>gare</b>, à Zürich ?\",HTML,,
Points,2,,,
Option,25,à côté,,Près.
Option,100,très loin,,
Feedback,Voilà.,,,
,,,,
NewQuestion,MS,,,
QuestionText,Trees?,,,
Scoring,RightAnswers,,,
Option,1,oak,,
Option,0,tin,,
NewQuestion,TF,,,
QuestionText,Is it?,,,
TRUE,0,No.,,
FALSE,100,,,
NewQuestion,SA,,,
QuestionText,A tree?,,,
Answer,100,oak,,
Answer,50,elm+,regexp,
NewQuestion,M,,,
QuestionText,Pair,,,
Choice,1,one,,
Choice,2,two,,
Choice,3,three,,
Match,2,b,,
Match,1,a,,
NewQuestion,O,,,
QuestionText,Sort,,,
Item,x,NOT HTML,,
Item,y,NOT HTML,,
NewQuestion,WR,,,
QuestionText,Why?,,,
AnswerKey,So.,,,
";

const QUIZLET: &str = "gare - là où l'on attend, à Zürich\ncafé - fermé - ou ouvert\nété - très chaud\n";

fn bank(text: &str) -> Bank {
    read(text.as_bytes(), "x.txt", Default::default()).unwrap()
}

fn configs(bank: &Bank) -> Vec<Value> {
    assert_eq!(bank.rejected, []);
    bank.items.iter().map(|(_, item)| json!(item.content.config)["config"].take()).collect()
}

fn choice(text: &str, correct: bool) -> Value {
    json!({ "text": text, "correct": correct })
}

#[test]
fn blackboards_types_are_read() {
    let blanks = json!([{ "answers": [{ "text": "x" }, { "text": "y" }] }, { "answers": [{ "text": "z" }] }]);
    let expected = [
        json!({ "prompt": "Où est la **gare** de Zürich ?", "choices": [choice("à côté", false), choice("très loin", true)] }),
        json!({ "prompt": "Tags?", "choices": [choice("<br>", true), choice("x", false)], "multiple": true }),
        json!({ "prompt": "Is it?", "choices": [choice("True", false), choice("False", true)] }),
        json!({ "prompt": "How far?", "answers": [{ "number": 1.5, "tolerance": 0.1 }] }),
        json!({ "prompt": "A tree?", "answers": [{ "text": "oak" }, { "text": "elm" }] }),
        json!({ "prompt": "Pair", "pairs": [{ "prompt": "a", "target": "1" }, { "prompt": "b", "target": "2" }] }),
        json!({ "prompt": "Sort", "items": ["x", "y"] }),
        json!({ "prompt": "Why?", "reference": "So." }),
        json!({ "prompt": "{{1}} or {{2}}", "blanks": blanks }),
    ];
    assert_eq!(configs(&bank(BLACKBOARD)), expected);
    check_however_saved(BLACKBOARD, Format::Blackboard);
    let padded = format!("Week 3\n\n{}", BLACKBOARD.replace('\n', "\t\t\n\n"));
    for saved in [padded.replace('\t', ";"), padded] {
        assert_eq!(items(bank(&saved)), items(bank(BLACKBOARD)));
    }
}

#[test]
fn a_bad_line_of_blackboards_is_named() {
    let bad = "MC\tQ\tx\tcorrect\ty\nMC\tQ\tx\tmaybe\ty\tcorrect\nMC\tQ\tx\tincorrect\ty\tincorrect\nOP\tQ\nQ\tx\n";
    let causes =
        [(10, "Each choice"), (11, "'maybe'"), (12, "No choice"), (13, "poll"), (14, "must start with a type")];
    check_problems(&bank(&format!("{BLACKBOARD}{bad}")).rejected, &causes);
}

#[test]
fn brightspaces_types_are_read() {
    let near = json!({ "text": "à côté", "correct": false, "weight": 0.25, "feedback": "Près." });
    let no = json!({ "text": "True", "correct": false, "feedback": "No." });
    let pairs = json!([{ "prompt": "b", "target": "two" }, { "prompt": "a", "target": "one" }]);
    let expected = [
        json!({ "prompt": "Où est la **gare**, à Zürich ?", "choices": [near, choice("très loin", true)] }),
        json!({ "prompt": "Trees?", "choices": [choice("oak", true), choice("tin", false)], "multiple": true, "policy": "partial" }),
        json!({ "prompt": "Is it?", "choices": [no, choice("False", true)] }),
        json!({ "prompt": "A tree?", "answers": [{ "text": "oak" }, { "regex": ".*(?:elm+).*", "credit": 0.5 }] }),
        json!({ "prompt": "Pair", "pairs": pairs, "decoys": ["three"] }),
        json!({ "prompt": "Sort", "items": ["x", "y"] }),
        json!({ "prompt": "Why?", "reference": "So." }),
    ];
    assert_eq!(configs(&bank(BRIGHTSPACE)), expected);
    check_however_saved(BRIGHTSPACE, Format::Brightspace);
    assert_eq!(choices(&bank("NEWQUESTION;mc\nquestiontext;Q, R\noption;0;x\noption;100;y"), 0), ["x", "*y"]);
}

#[test]
fn a_text_of_brightspaces_that_a_comma_cut_is_rejected() {
    let rejected = bank("NewQuestion,MC\nQuestionText,Q\nOption,100,x, or z\nOption,0,y").rejected;
    assert!(rejected[0].reason.contains("Row 3 has a text in two cells"), "{rejected:?}");
}

#[test]
fn cards_may_have_any_separator() {
    let cards = [("well-known", "famous, or noted"), ("to be", "être"), ("oak", "a tree")];
    for (sides, between) in
        [("---", "\n"), (" - ", "\n"), ("|", "\n"), (",", "\n"), (": ", "\n\n"), ("=>", ";"), (" ### ", "\n")]
    {
        let file = cards.map(|(term, definition)| format!("{term}{sides}{definition}")).join(between);
        let bank = bank(&file);
        let backs: Vec<String> = bank.items.iter().flat_map(|(_, item)| item.content.config.rules().key()).collect();
        assert_eq!(
            (prompts(&bank), backs),
            cards.map(|(term, back)| (term, back.to_owned())).into_iter().unzip(),
            "{file}"
        );
    }
    check_however_saved(QUIZLET, Format::Quizlet);
    let titled = bank(&format!("Week 3\n{}no definition\n", QUIZLET.repeat(4)));
    assert_eq!((titled.title.as_deref(), titled.items.len()), (Some("Week 3"), 12));
    check_problems(&titled.rejected, &[(14, "no definition")]);
}

#[test]
fn prose_and_wide_tables_are_no_cards() {
    let prose = "It was late in the day when they all came down to the river, and cold.\n".repeat(5);
    for file in [prose, "Q|oak|elm|ash\n".repeat(5), "Q,oak,elm,ash\n".repeat(5)] {
        assert!(read(file.as_bytes(), "x.txt", Default::default()).is_err(), "{file}");
    }
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn a_damaged_file_gives_valid_questions_or_a_reason(
        blackboard in generate::damaged(BLACKBOARD.into()),
        brightspace in generate::damaged(BRIGHTSPACE.into()),
        quizlet in generate::damaged(QUIZLET.into()),
    ) {
        generate::check_survives(&blackboard, Format::Blackboard);
        generate::check_survives(&brightspace, Format::Brightspace);
        generate::check_survives(&quizlet, Format::Quizlet);
    }
}
