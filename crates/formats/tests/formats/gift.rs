mod export;

use proptest::prelude::*;
use quizhall_formats::{Bank, Format, read};
use serde_json::{Value, json};

use crate::generate;
use crate::saved::check_however_saved;
use crate::text_files::{check_problems, choices, prompts};

const FILE: &str = "$CATEGORY: top/Été\n\n// [tag:gare]\n::Un::Où est la gare de Zürich ? {\n~à côté#Non.\n=très loin\n####Voilà.\n}\n\n[html]<p>Combien ?</p>{#1..2}\n\nReliez. {=é -> e =à -> a}\n\nLe {=café} est {~%50%là =ici}.\n";

fn bank(text: &str) -> Bank {
    read(text.as_bytes(), "", Format::Gift.into()).unwrap()
}

/// Compares one field of the only question, named by its JSON pointer.
#[track_caller]
fn check(text: &str, pointer: &str, expected: Value) {
    let bank = bank(text);
    assert_eq!((bank.items.len(), &*bank.rejected), (1, &[][..]));
    assert_eq!(json!(bank.items[0].1.content).pointer(pointer).unwrap_or(&Value::Null), &expected);
}

#[track_caller]
fn check_prompt(text: &str, prompt: &str) {
    check(text, "/config/prompt", json!(prompt));
}

#[track_caller]
fn check_choices(answers: &str, expected: &[&str]) {
    assert_eq!(choices(&bank(&format!("Which? {{{answers}}}")), 0), expected);
}

#[track_caller]
fn check_typed(answers: &str, expected: Value) {
    check(&format!("Which? {{{answers}}}"), "/config/answers", expected);
}

#[test]
fn a_sharp_without_feedback_is_text() {
    check_choices("=C# ~%50%Visual F# ~Go# ~Lua", &["*C#", "Visual F#", "Go", "Lua"]);
    check_choices("=A# ~B#No.", &["*A", "B"]);
}

#[test]
fn a_stem_is_the_text_typed() {
    check_prompt("1+1=2 {T}", "1+1=2");
    check_prompt("::Sums: one::Note: is a::b ~ #1? {T}", "Note: is a::b ~ #1?");
    check_prompt(r"\{a\} \\n \d\:\nnext {T}", "{a} \\n \\d:\nnext");
    check_prompt("Is List<T> a *type* & more?\n// no text\nSay. {T}", "Is List<T> a *type* & more?\nSay.");
    check_prompt("Owls {=hunt ~sleep} at night.", "Owls _____ at night.");
    check_prompt("::Only a name?::{T}", "Only a name?");
    check_prompt(r"Is \(\frac{1}{2}\) small? {T}", r"Is $\frac{1}{2}$ small?");
}

#[test]
fn markup_becomes_markdown() {
    check_prompt("[html]<p>A <b>big</b> one<script>x()</script></p>{}", "A **big** one");
    check_prompt("A <i>big</i>\none {}", "A *big*  \none");
    check_prompt("[plain][html]<b>a</b> {}", "[html]<b>a</b>");
    check("[markdown]A *big* one {=[plain]2*3 ~b}", "/config/choices/0/text", json!("2\\*3"));
    check("[html]<p>Small</p>{}", "/format", json!("plain"));
    check_choices("=<br> ~<script>x()</script>", &["*<br>", "<script>x()</script>"]);
    check_problems(&bank("[html]See <img src\\=\"@@PLUGINFILE@@/a.png\">{}").warnings, &[(1, "a.png")]);
}

#[test]
fn equals_marks_the_right_choice() {
    check_choices("~a =b ~c", &["a", "*b", "c"]);
    check_choices("~a~=b~c", &["a", "*b", "c"]);
    check_choices("\n~ \\= 1\n= \\= 2\n", &["= 1", "*= 2"]);
    check_choices("\n~a ~b\n=c =d\n", &["a", "b", "*c", "*d"]);
    check_choices("=a -> b ~c -> d", &["*a -> b", "c -> d"]);
    check("Which? {=a =b ~c}", "/config/multiple", json!(false));
}

#[test]
fn an_equals_within_a_line_of_its_own_makes_no_key() {
    let bank = bank("Which? {\n~2+2=5 #since x = 3\n=2+2=4\n}");
    assert_eq!(choices(&bank, 0), ["2+2=5", "*2+2=4"]);
    check_problems(&bank.warnings, &[(1, "taken for text")]);
}

#[test]
fn weights_say_what_each_choice_earns() {
    let part = json!([{"text": "a", "correct": true}, {"text": "b", "correct": false, "weight": 0.5}]);
    check("Which? {=a ~%50%b}", "/config/choices", part);
    check_choices("~%50%a ~%50%b ~%-100%c", &["*a", "*b", "c"]);
    check("Which? {~%33,33333%a ~%66.66667%b}", "/config/choices/0/weight", json!(0.3333333));
    check("Which? {~%100%a ~b}", "/config/multiple", json!(true));
}

#[test]
fn the_first_feedback_of_true_or_false_is_for_the_wrong_answer() {
    let expected = json!([
        {"text": "True", "correct": true, "feedback": "Yes."},
        {"text": "False", "correct": false, "feedback": "No."},
    ]);
    check("So? {TRUE#No.#Yes.####Hence.}", "/config/choices", expected);
    check("So? {TRUE#No.#Yes.####Hence.}", "/explanation", json!("Hence."));
    check_choices("false", &["True", "*False"]);
}

#[test]
fn typed_answers_have_credit_and_wildcards() {
    check_typed("owl", json!([{"text": "owl"}]));
    check_typed("=%reset", json!([{"text": "%reset"}]));
    check_typed("=%a% =2\\*3", json!([{"text": "%a%"}, {"text": "2*3"}]));
    check_typed("=T =%50%a.b*#Near.", json!([{"text": "T"}, {"regex": "a\\.b.*", "credit": 0.5, "feedback": "Near."}]));
}

#[test]
fn numbers_have_a_tolerance_or_a_range() {
    check_typed("#-1,5:0,25", json!([{"number": -1.5, "tolerance": 0.25}]));
    check_typed("#2.718..2.719", json!([{"number": 2.7185, "tolerance": 0.0005}]));
    let graded =
        json!([{"number": 7.0}, {"number": 8.0, "credit": 0.5}, {"regex": ".*", "credit": 0.0, "feedback": "No."}]);
    check_typed("#=7:0 =%50%8 ~#No.", graded);
}

#[test]
fn a_target_without_a_prompt_is_a_decoy() {
    let expected = json!({"prompt": "Match.", "pairs": [{"prompt": "a", "target": "C#"}], "decoys": ["z"]});
    check("Match. {=a -> C# = -> z}", "/config", expected);
}

#[test]
fn several_sets_of_answers_in_a_text_are_its_blanks() {
    let blanks = json!([
        {"answers": [{"text": "a"}, {"text": "b"}], "weight": 2},
        {"choices": [{"text": "c", "correct": false}, {"text": "d", "correct": true}]},
    ]);
    check("x {2:SA:=a~=b} y {~c =d} z", "/config", json!({"prompt": "x {{1}} y {{2}} z", "blanks": blanks}));
}

#[test]
fn blank_lines_may_be_missing_or_stray() {
    for text in [
        "One? {=a ~b}\nTwo? {~c =d}",
        "::1::One? {\n=a\n~b\n}\n$category: X\n::2::Two?\n{~c =d}",
        "\n\n::1::\n\nOne?\n\n{\n\n=a\n \n~b\n\n}\n\n\n// two\n\nTwo? {~c\n\n=d}\n\n",
    ] {
        let bank = bank(text);
        assert_eq!((prompts(&bank), &*bank.rejected), (vec!["One?", "Two?"], &[][..]), "{text}");
        assert_eq!([choices(&bank, 0), choices(&bank, 1)], [["*a", "b"], ["c", "*d"]]);
    }
}

#[test]
fn categories_and_tags_go_to_their_questions() {
    let bank = bank("A{T}\n$CATEGORY: $course$/top/Ops/CI//CD\n// [id:7] [tag:x] [tag:a\\]b]\nB{T}\n// [tag:y]\nC{T}");
    let categories: Vec<_> = bank.items.iter().map(|(_, item)| item.category.as_ref().map(|it| it.as_str())).collect();
    assert_eq!(categories, [None, Some("Ops / CI/CD"), Some("Ops / CI/CD")]);
    let tags: Vec<Vec<&str>> = bank.items.iter().map(|(_, item)| item.tags.iter().collect()).collect();
    assert_eq!(tags, [vec![], vec!["a]b", "x"], vec!["y"]]);
    check_problems(&bank.warnings, &[(4, "ID numbers")]);
}

#[test]
fn a_bad_question_is_named_and_spares_its_neighbours() {
    for (bad, words) in [
        ("Bad? {=a ~b\n", "never closed"),
        ("Bad? {=a ~b", "never closed"),
        ("Read this first.\n", "description"),
        ("Bad? {~a ~b}", "No choice is marked"),
        ("Bad? {#ten}", "'ten' is not a number"),
        ("Bad? {#1,000}", "could be 1000 or 1"),
        ("Bad? {=a -> b =c}", "'c' has none"),
        ("Bad {1}{2}\n", "None of its braces"),
        ("Bad? {T} Worse? {F}", "several sets"),
    ] {
        let bank = bank(&format!("One? {{T}}\n\n{bad}\nTwo? {{F}}"));
        check_problems(&bank.rejected, &[(3, words)]);
        assert_eq!(prompts(&bank), ["One?", "Two?"]);
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    check_however_saved(FILE, Format::Gift);
}

fn scraps() -> impl Strategy<Value = Vec<u8>> {
    let pieces: Vec<&str> =
        "\n¦\n\n¦{¦}¦{=¦{#¦=¦~¦#¦####¦::¦\\¦%5%¦->¦..¦1¦T¦é¦ ¦\u{a0}¦//¦[html]¦:SA:".split('¦').collect();
    proptest::collection::vec(proptest::sample::select(pieces), 0..30).prop_map(|pieces| pieces.concat().into_bytes())
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn no_input_makes_the_reader_panic(bytes in prop_oneof![any::<Vec<u8>>(), scraps(), generate::damaged(FILE.into())]) {
        generate::check_survives(&bytes, Format::Gift);
    }
}
