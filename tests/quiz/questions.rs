use serde_json::{Value, json};

use crate::support::{BANK, Home};

fn loaded() -> Home {
    let home = Home::new();
    home.write("net-basics.yaml", BANK);
    assert_eq!(home.quiz("questions load net-basics.yaml").ok(), "Imported 2 questions into 'net-basics'.\n");
    home
}

#[test]
fn a_loaded_file_is_listed_and_exported_whole() {
    let home = loaded();
    assert_eq!(home.quiz("questions list").ok(), "Name        Label       Questions\nnet-basics  Net Basics  2\n");
    assert_eq!(home.quiz("questions list net-basics --json").json()[1]["disabled"], true);
    home.quiz("questions export net-basics -o out.yaml").ok();
    let report = home.quiz("questions load out.yaml -n copy --json").json();
    assert_eq!(
        report,
        json!({ "name": "copy", "format": "yaml", "imported": 2, "skipped": 0, "rejected": [], "warnings": [] })
    );
    assert_eq!(home.quiz("questions export copy").ok(), home.quiz("questions export net-basics").ok());
}

#[test]
fn the_exit_code_tells_whether_all_some_or_nothing_was_imported() {
    let home = loaded();
    home.write(
        "mixed.yaml",
        "- {question: Good, choices: [a, b], answer: a}\n- {question: Bad, choices: [a, b], answer: z}",
    );
    home.write("broken.yaml", "- question: [");
    home.quiz("questions load mixed.yaml --strict").fails(1, "line 2");
    home.quiz("questions load mixed.yaml -n net-basics --replace").fails(1, "Nothing was imported");
    home.quiz("questions load broken.yaml -n net-basics --replace").fails(1, "not valid YAML");
    home.quiz("questions load absent.yaml").fails(1, "Cannot read absent.yaml");
    home.quiz("questions load mixed.yaml --dry-run").fails(3, "rejected: line 2");
    assert_eq!(home.quiz("questions list").ok(), "Name        Label       Questions\nnet-basics  Net Basics  2\n");
    home.quiz("questions load mixed.yaml").fails(3, "rejected: line 2");
    assert_eq!(home.quiz("questions list mixed --json").json()[0]["question"], "Good");
}

#[test]
fn a_question_is_added_deleted_and_restored() {
    let home = loaded();
    home.quiz_with_input("questions add net-basics", "Which are private?\n10/8\n8/8\n192.168/16\n\nA, c\nAddresses\n")
        .ok();
    let added = home.quiz("questions list net-basics --json").json()[2].take();
    assert_eq!((&added["answers"], &added["category"]), (&json!(["A. 10/8", "C. 192.168/16"]), &json!("Addresses")));

    home.quiz("questions delete net-basics 3").ok();
    assert!(home.quiz("trash list").ok().contains("1 question: Which are private?"));
    assert_eq!(home.quiz("trash restore 1").ok(), "Restored 1 question to 'net-basics'.\n");
    assert_eq!(home.quiz("questions list net-basics --json").json()[2], added);
}

#[test]
fn a_questions_text_cannot_drive_the_terminal() {
    let home = Home::new();
    home.write("q.yaml", r#"[{question: "\e[2Jgone", choices: [a, b], answer: a, "\e]0;x": 1}]"#);
    assert!(!home.quiz("questions load q.yaml").err.contains('\u{1b}'));
    assert!(home.quiz("questions list q").ok().contains("\u{fffd}[2Jgone"));
}

#[test]
fn mcp_on_stdio_needs_no_server() {
    let home = loaded();
    let call = |name| json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": name } });
    let out = home
        .quiz_with_input("mcp --read-only", &format!("{}\nnot json\n{}\n", call("list_quizzes"), call("manage_quiz")))
        .ok();
    let replies: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(replies[0]["result"]["structuredContent"]["result"][0]["name"], "net-basics");
    assert_eq!(replies[1]["error"]["code"], -32700);
    assert!(replies[2].to_string().contains("insufficient_scope"));
}

#[test]
fn a_backup_is_a_database() {
    let home = loaded();
    home.quiz("backup copy.db").ok();
    home.quiz("backup copy.db").fails(1, "exists already");
    assert_eq!(home.with("QUIZ_DB", "copy.db").quiz("questions list --json").json()[0]["question_count"], 2);
}

#[test]
fn an_export_goes_to_a_dash_as_output_and_never_under_another_formats_ending() {
    let home = loaded();
    assert_eq!(home.quiz("questions export net-basics -o -").ok(), home.quiz("questions export net-basics").ok());
    home.quiz("questions export net-basics -o out.json").fails(1, "no .json files");
}

#[test]
fn a_command_for_the_servers_own_machine_makes_no_database_beside_a_remote_one() {
    let home = Home::new().with("QUIZ_APP_URL", "http://127.0.0.1:9");
    home.quiz("user add ada@example.org").fails(1, "does not go to QUIZ_APP_URL");
}

#[test]
fn an_export_takes_only_an_ending_that_is_a_formats() {
    let home = loaded();
    for ending in ["txt", "pdf", "DOCX"] {
        home.quiz(&format!("questions export net-basics -o out.{ending}")).fails(1, "one of these endings");
        assert!(!home.path(&format!("out.{ending}")).exists());
    }
    for arguments in ["out.YML", "out", "out.txt --format yaml"] {
        home.quiz(&format!("questions export net-basics -o {arguments}")).ok();
    }
}

#[test]
fn a_load_names_the_duplicates_that_it_skips() {
    let skipped = loaded().quiz("questions load net-basics.yaml").err;
    assert_eq!(skipped.lines().filter(|line| line.starts_with("skipped: line ")).count(), 2, "{skipped}");
    assert!(skipped.contains("It is a duplicate of question 2."));
}

#[test]
fn keys_that_could_count_either_way_are_settled_by_the_option_that_the_refusal_names() {
    let home = Home::new();
    home.write("sky.csv", "Question,Option A,Option B,Option C,Option D,Correct index\nSky?,red,blue,green,grey,1");
    home.quiz("questions load sky.csv").fails(1, "--keys from-0");
    home.quiz("questions load sky.csv --keys first").fails(2, "from-0, from-1, text");
    for (keys, right) in [("from-0", "blue"), ("from-1", "red")] {
        assert_eq!(home.quiz(&format!("questions load sky.csv -n {keys} --keys {keys} --json")).json()["keys"], keys);
        let listed = home.quiz(&format!("questions list {keys} --json")).json();
        assert!(listed[0]["answer"].as_str().unwrap().ends_with(right), "{listed}");
    }
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_overruled() {
    let home = Home::new();
    std::fs::write(home.path("rain.yaml"), b"- {question: What is \xd3\xea, choices: [rain, snow], answer: rain}")
        .unwrap();
    home.quiz("questions load rain.yaml --dry-run").fails(0, "encoding was guessed to be");
    home.quiz("questions load rain.yaml --encoding utf-8").fails(1, "name its encoding with --encoding");
    home.quiz("questions load rain.yaml --encoding klingon").fails(2, "'klingon' is unknown");
    home.quiz("questions load rain.yaml --encoding gb2312").ok();
    assert_eq!(home.quiz("questions list rain --json").json()[0]["question"], "What is 雨");
}

#[test]
fn an_update_is_previewed_made_and_undone() {
    let home = Home::new();
    let asked = |prompt, answer| format!("- {{question: '{prompt}', choices: [Console, CLI], answer: {answer}}}\n");
    home.write("tools.yaml", &(asked("Which is web based?", "Console") + &asked("Which is older?", "CLI")));
    let preview = home.quiz("questions load tools.yaml --dry-run").ok();
    assert!(preview.starts_with("new: Which is web based?\n  key: Console\n"), "{preview}");
    home.quiz("questions load tools.yaml").ok();
    let before = home.quiz("questions list tools --json").json();

    home.write("tools.yaml", &(asked("Which is web-based?", "Console") + &asked("What can a script call?", "CLI")));
    assert_eq!(
        home.quiz("questions load tools.yaml --replace --dry-run").ok(),
        "new: What can a script call?\n  key: CLI\nremoved: question 2: Which is older?\n\
         updated: question 1: Which is web based?\n  question:\n    - Which is web based?\n    + Which is web-based?\n\
         Would import 2 questions into 'tools'; 1 new; 1 updated; 1 would move to the trash.\n"
    );
    assert_eq!(
        home.quiz("questions load tools.yaml --replace").ok(),
        "Imported 2 questions into 'tools'; 1 new; 1 updated; 1 moved to the trash.\n"
    );
    assert_eq!(
        home.quiz("questions undo tools").ok(),
        "Undid the last load of 'tools'; 1 question changed back; 1 question moved to the trash; 1 question back from the trash.\n"
    );
    assert_eq!(home.quiz("questions list tools --json").json(), before);
    home.quiz("questions undo tools").fails(1, "no load to undo");
}
