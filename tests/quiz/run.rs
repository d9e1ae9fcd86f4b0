use serde_json::json;

use crate::support::*;

const EVERY_TYPE: &str = "\
- {question: Port of SSH?, choices: [A. 80, B. 22], answer: B, explanation: It is 22., choice_explanations: {A: That is HTTP.}}
- {question: Which are even?, choices: [1, 2, 4], answer: [2, 4]}
- {type: short, question: Half of three?, answers: [{number: 1.5}]}
- {type: cloze, question: '{{1}} and {{2}}', blanks: [{answers: [{text: salt}]}, {answers: [{text: pepper}]}]}
- {type: open, question: Why?, reference: Because.}
";

fn with_bank(bank: &str) -> Home {
    let home = Home::new();
    home.write("net.yaml", bank);
    home.quiz("questions load net.yaml").ok();
    home
}

#[test]
fn a_pipe_answers_a_run_and_then_its_mistakes() {
    let home = with_bank(EVERY_TYPE);
    let out = home.quiz_with_input("run --no-shuffle", "a\n:star\nb, c\n1,5\nSalt\npepper\n\ngood\n").ok();
    for words in
        ["✗ Wrong. The answer:\n  B. 22\n  A: That is HTTP.\nIt is 22.", "[1: ____]", "Because.", "Score: 4 / 5 (80 %)"]
    {
        assert!(out.contains(words), "{words} is not in {out}");
    }
    assert!(!out.contains('\u{1b}'));
    assert!(home.quiz_with_input("run net --mistakes", "22\n").ok().contains("Score: 1 / 1"));
    assert_eq!(home.quiz("run net -m").ok(), "There are no mistakes to practise.\n");
    assert!(home.quiz("run net --starred").ok().contains("Which are even?"));
    let scores = home.quiz("scores list net --json").json();
    assert_eq!((scores.as_array().unwrap().len(), &scores[0]["pct"]), (1, &json!(80)));
}

#[test]
fn the_end_of_the_input_scores_what_was_answered() {
    assert!(with_bank(EVERY_TYPE).quiz_with_input("run --no-shuffle", "b\n").ok().contains("Score: 1 / 1"));
}

#[test]
fn a_line_that_is_no_answer_stops_a_pipe_and_the_run_can_go_on() {
    let home = with_bank(BANK);
    home.quiz_with_input("run", "z\n22\n").fails(1, "'z' is none of the choices");
    assert!(home.quiz_with_input("run --resume 1", "22\n").ok().contains("Score: 1 / 1"));
}

#[test]
fn the_list_has_a_name_and_a_run_has_readings_in_brackets() {
    let home = Home::new();
    home.write("jp.gift", "::JP-1::[html]<ruby>海<rt>うみ</rt></ruby>? {=sea ~sky ####<ruby>空<rt>そら</rt></ruby>}\n");
    home.quiz("questions load jp.gift").ok();
    assert!(home.quiz("questions list jp").ok().contains("[JP-1] 海?"));
    let out = home.quiz_with_input("run --no-shuffle", "a\n").ok();
    assert!(out.contains("海(うみ)?") && out.contains("空(そら)") && !out.contains("JP-1"), "{out}");
}
