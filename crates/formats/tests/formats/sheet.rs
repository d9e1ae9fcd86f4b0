use proptest::prelude::*;
use quizhall_core::question::{Config, TextFormat};
use quizhall_formats::{Bank, Export, ExportFormat, Format, Item, Problem, Remedy, read, write};
use rust_xlsxwriter::{ExcelDateTime, Workbook};
use serde_json::json;

use crate::generate;
use crate::text_files::{choices, prompts};

const PLAIN: &str = "Question,Option A,Option B,Option C,Option D,Correct answer";
const KAHOOT: &str = ",Question - max 120 characters,Answer 1 - max 75 characters,Answer 2 - max 75 characters,\
    Answer 3,Answer 4,\"Time limit (sec) – 5, 10, 20\",Correct answer(s) - choose at least one";
const QUIZIZZ: &str = "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer,Time in seconds,Image Link
\"Text of the question\n(required)\",Question Type,Text for option 1,Text for option 2,,,,
Warm?,Checkbox,red,blue,orange,\"1,3\",20,
A gas?,Fill-in-the-Blank,neon,argon,,,20,https://example.org/tube.png
Why?,Open-Ended,,,,,60,
Liked it?,Poll,yes,no,,,20,
";

fn bank(file: impl AsRef<[u8]>) -> Bank {
    read(file.as_ref(), "x.txt", Default::default()).unwrap()
}

fn listed(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(|problem| format!("{}: {}", problem.at, problem.reason)).collect()
}

fn keys(bank: &Bank) -> Vec<String> {
    bank.items.iter().map(|(_, item)| item.content.config.rules().key().join(" + ")).collect()
}

/// Compares the keys of the questions that are kept, and looks for each cause in the reason for one that is not.
#[track_caller]
fn check(header: &str, rows: &str, expected: &[&str], causes: &[&str]) {
    let bank = bank(format!("{header}\n{rows}"));
    let rejected = listed(&bank.rejected);
    assert_eq!(keys(&bank), expected, "{rows}: {rejected:?}");
    assert_eq!(rejected.len(), causes.len(), "{rejected:?}");
    assert!(rejected.iter().zip(causes).all(|(reason, cause)| reason.contains(cause)), "{rejected:?}");
}

#[track_caller]
fn check_unsettled(header: &str, rows: &str, cause: &str) {
    let refusal = read(format!("{header}\n{rows}").as_bytes(), "x.csv", Default::default()).unwrap_err();
    assert!(refusal.remedy == Some(Remedy::SayKeys) && refusal.reason.contains(cause), "{refusal}");
}

#[test]
fn a_key_is_a_letter_a_number_or_a_text() {
    for key in ["B", "b)", "2", "2.0", "\"2,0\"", "elm", " ELM ", "B. elm", "Option B", "answer2"] {
        check(PLAIN, &format!("Q,oak,elm,ash,yew,{key}"), &["elm"], &[]);
    }
    for key in ["\"1,3\"", "1; 3", "\"A, C\"", "a and c", "AC", "oak|ash"] {
        check(PLAIN, &format!("Q,oak,elm,ash,yew,{key}"), &["oak + ash"], &[]);
    }
    for key in ["5", "E", "fir", "\"1,5\"", "1.3", "-1", "cab", "A. elm"] {
        check(PLAIN, &format!("Q,oak,elm,ash,yew,{key}"), &[], &["is not the letter, the number or the text"]);
    }
    check(PLAIN, "Q,oak,elm,,yew,4\nQ,oak,elm,,yew,C\nQ,oak,elm,,,", &["yew"], &["row 3", "not filled in"]);
    check(PLAIN, "Q,10,20,30,40,40.0\nQ,True,False,,,FALSE\nQ,,,,,WAHR", &["40", "False", "True"], &[]);
}

#[test]
fn a_key_with_two_readings_follows_the_sheet_or_is_refused() {
    let doubtful = "Q,1,2,4,8,4";
    check(PLAIN, "Q,1,2,4,8,2", &["2"], &[]);
    check_unsettled(PLAIN, doubtful, "could be the text of choice C or stand for choice D");
    check(PLAIN, &format!("{doubtful}\nQ,oak,elm,,,2"), &["8", "elm"], &[]);
    check(PLAIN, &format!("{doubtful}\nQ,oak,elm,,,elm"), &["4", "elm"], &[]);
    check(PLAIN, &format!("{doubtful}\nQ,oak,elm,,,elm\nQ,oak,elm,,,1"), &["elm", "oak"], &["could be"]);
    check(KAHOOT, "1,Q,1,2,4,8,20,4\n2,Q,oak,elm,ash,,20,1.3", &["8", "oak + ash"], &[]);
    check_unsettled(PLAIN, "Q,C,Go,Lua,,C", "could be");
    check(PLAIN, "Q,C,Go,Lua,,C\nQ,oak,elm,,,A", &["Lua", "oak"], &[]);
    check_unsettled(PLAIN, "Q,\"1,2\",\"1,3\",\"1,4\",,\"1,3\"", "could be");
    check(PLAIN, "Q,oak,elm,,,oak\nQ,oak,elm,,,elm\nQ,10,20,30,,3", &["oak", "elm"], &["is not the letter"]);
}

#[test]
fn a_number_is_no_position_where_the_options_are_the_wrong_ones() {
    check("Question,Correct answer,Option 2,Option 3", "Sum?,3,5,6\nTree?,oak,tin,zinc", &["3", "oak"], &[]);
    check(PLAIN, "Q,tin,zinc,,,oak\nQ,tin,zinc,,,elm\nQ,five,six,,,2", &[], &["row 2", "row 3", "row 4"]);
}

#[test]
fn a_row_for_each_choice_is_refused() {
    check("question,answer,correct", "Q,oak,1\nQ,tin,false", &[], &["one choice", "one choice"]);
}

#[test]
fn keys_count_from_zero_only_when_the_sheet_shows_it() {
    check(PLAIN, "Q,x,y,z,,0\nQ,x,y,z,,0\nQ,x,y,z,,2", &["x", "x", "z"], &[]);
    check(PLAIN, "Q,x,y,z,,0\nQ,x,y,z,,3", &["z"], &["row 2"]);
    check_unsettled(PLAIN, "Q,x,y,z,,0\nQ,x,y,z,,2", "from 0 or from 1");
    check_unsettled(PLAIN, &"Q,x,y,z,,0\nQ,x,y,z,,3\n".repeat(3), "from 0 or from 1");
    check_unsettled("question,option1,option2,correct_index", "Q,x,y,1", "from 0 or from 1");
    check(KAHOOT, "1,Q,x,y,z,,20,0\n2,Q,x,y,z,,20,0\n3,Q,x,y,z,,20,2", &["y"], &["row 2", "row 3"]);
}

#[test]
fn columns_are_known_by_many_names_in_any_order() {
    check("Lösung;B;A;Frage", "A;elm;oak;Q", &["oak"], &[]);
    check("id,questionText,choice_a,choice_b,correctAnswer", "1,Q,oak,elm,b", &["elm"], &[]);
    check("Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional)", "Q,2,1,3", &["2"], &[]);
    check("question,options,answer", "Q,oak | elm,elm\nQ,\"[\"\"x\"\",\"\"y\"\"]\",A", &["elm", "x"], &[]);
    check("Question,A,B", "Q,oak,elm", &[], &["such as 'Correct answer'"]);
    check("Question,Level,Round,Answer", "Q,easy,1,4\nQ,easy,1,Bern", &["4", "Bern"], &[]);
    check("Question,First,Second,Answer", "Q,oak,elm,B", &[], &["no choices under headings"]);
}

#[test]
fn right_and_wrong_columns_are_known_in_many_languages() {
    for header in [
        "Pergunta,Opção Correta,Opção Errada 1,Opção Errada 2",
        "Pregunta *,Respuesta correcta *,Respuesta incorrecta 1,Respuesta incorrecta 2",
        "Preguntas,Correcta,Incorrecta,Incorrecta",
        "Question,Bonne réponse,Mauvaise réponse 1,Mauvaise réponse 2",
        "Câu hỏi,Đáp án đúng,Đáp án sai 1,Đáp án sai 2",
        "Вопрос,Верный ответ,Неверный ответ 1,Неверный ответ 2",
        "text,right_choice,wrong_choice_a,wrong_choice_b",
    ] {
        assert_eq!(choices(&bank(format!("{header}\nQ,oak,elm,ash")), 0), ["ash", "elm", "*oak"], "{header}");
    }
    let explained = bank("Question text,Answer text,Explanation text\nQ,oak,So.");
    assert_eq!(
        (keys(&explained).concat(), explained.items[0].1.content.explanation.as_deref()),
        ("oak".into(), Some("So."))
    );
    check("문제,정답", "Q,oak", &["oak"], &[]);
    check("question,option_1_text,option_2_text,correct_option_ids", "Q,oak,elm,2", &["elm"], &[]);
    check("question,choice_1,choice_2,choice_3,correct", "Q,x,y,z,\"choice_1, choice_3\"", &["x + z"], &[]);
}

#[test]
fn one_cell_may_hold_all_the_choices() {
    let listed = |header: &str, cell: &str, key: &str| bank(format!("{header}\nQ\t{cell}\t{key}"));
    for cell in [
        "oak, red|elm",
        "oak, red; elm",
        r#"["oak, red", "elm"]"#,
        "['oak, red', 'elm']",
        r#"{"A": "oak, red", "B": "elm"}"#,
    ] {
        for header in ["question\toptions\tanswer", "question\tanswers\tcorrect", "pregunta\topciones\trespuesta"] {
            let bank = listed(header, cell, "2");
            assert_eq!((choices(&bank, 0), &*bank.warnings), (vec!["oak, red".into(), "*elm".into()], &[][..]));
        }
    }
    let of = |cell| choices(&listed("MCQ\tChoices\tCorrect", cell, "b"), 0);
    assert_eq!(of("[1.10, 007]"), ["1.10", "*007"]);
    assert_eq!(of("[0, 1] | [1, 2]"), ["[0, 1]", "*[1, 2]"]);
    assert_eq!(of("[0, 1]; [1, 2]"), ["[0, 1]", "*[1, 2]"]);
    assert_eq!(of("a) x; y b) z"), ["a) x; y", "*b) z"]);
    assert_eq!(of("A. Vitamin B. , B. Iron, raw"), ["A. Vitamin B.", "*B. Iron, raw"]);
    let commas = listed("question\tanswers\tcorrect", "64,7,4,8", "D");
    assert_eq!((keys(&commas), commas.warnings.len()), (vec!["8".to_owned()], 1));
    let wrong = listed("question\tincorrect_answers\tcorrect_answer", "['elm', 'ash']", "oak");
    assert_eq!(choices(&wrong, 0), ["ash", "elm", "*oak"]);
    check("question,options,answer", "Q,{},Bern\nQ,[],Bonn", &["Bern", "Bonn"], &[]);
    check("question,picks,answer", "Q,oak|elm,2", &[], &["no choices under headings"]);
}

#[test]
fn a_template_is_read_without_its_header() {
    let rows = "1,Q,oak,elm,,,20,\n2,Which?,4,3,2,1,20,1\n3,Q,oak,elm,ash,,20,\"2,3\"";
    check(",,,,,,,\n,,,,,,,", rows, &["4", "elm + ash"], &["row 3"]);
    assert!(read(b"1,Ada,7,5,6,8,2,1", "", Format::Csv.into()).is_err());
}

#[test]
fn a_question_without_choices_is_typed_or_a_flashcard() {
    let long = "Because the air scatters blue light more than red.";
    let bank = bank(format!("Question;Answer\nQ;Bern\nQ;3,14\nQ;007\nQ;{long}"));
    let configs: Vec<_> = bank.items.iter().map(|(_, item)| json!(item.content.config)["config"].take()).collect();
    let typed = |answer| json!({ "prompt": "Q", "answers": [answer] });
    let expected = [json!({ "text": "Bern" }), json!({ "number": 314.0 / 100.0 }), json!({ "text": "007" })].map(typed);
    assert_eq!((&configs[..3], &configs[3]["reference"]), (&expected[..], &json!(long)));
    check("Question,Type,Answer", "Q,number,\"16,000\"\nQ,number,16 000", &[], &["one reading", "one reading"]);
}

#[test]
fn templates_read_without_their_instructions_and_empty_rows() {
    let blooket = "\"Blooket\nImport Template\",,,,,,\nQuestion #,Question Text,Answer 1,\"Answer 2\n(Optional)\",\
        Time Limit (sec),\"Correct Answer(s)\n(Only include Answer #)\",";
    check(blooket, "1,Q,2,1,20,1,\n2,Q,nine,,,,typing\n3,?,,,,,\n4,,,,20,,", &["2", "nine"], &["row 5"]);
    check(QUIZIZZ, "", &["red + orange", "neon + argon", ""], &["row 6: 'Liked it?': A poll"]);
    assert_eq!(
        listed(&bank(QUIZIZZ).warnings),
        [
            "row 4: 'A gas?': Its picture (https://example.org/tube.png) was left out.",
            "row 3: The time limits were left out."
        ]
    );
}

#[test]
fn a_bad_row_spares_its_neighbours() {
    let rows = format!("\"Open,x,y,,,A\nOne, two,x,y,z,b,A\n,x,y,,,A\n{PLAIN}\n\"Fine\",x,y,,,B");
    check(PLAIN, &rows, &["x", "y"], &["more cells than the header", "text is missing"]);
}

#[test]
fn what_is_not_read_is_named() {
    let unused = bank("Question,A,B,Answer,Rubric,Feedback C\nQ,x,y,A,Be brief,Not so").warnings;
    assert!(unused[0].reason.contains("'Be brief' has no place") && unused[1].reason.contains("'Not so'"));
    let bank = bank("Question,Answer,Level,Unused\nQ,x,easy\nR,y,hard");
    assert_eq!(listed(&bank.warnings), ["row 2: The column C ('Level') was left out."]);
}

#[test]
fn cells_are_text_unless_an_editor_wrapped_them() {
    check(PLAIN, "Bold?,<b>x</b>,<script>,'+',,\"1,2,3\"", &["<b>x</b> + <script> + '+'"], &[]);
    let content = bank(format!("{PLAIN}\n<p><b>Q</b><script>x</script></p>,x,y,,,A")).items.remove(0).1.content;
    assert_eq!((content.config.rules().prompt(), content.format), ("**Q**", TextFormat::Markdown));
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let clean = "Question,Option A,Option B,Answer,Category\n\"Où est la gare ?\nRépondez.\",à côté,très loin,B,Été\n";
    let items = |file: &[u8]| bank(file).items.into_iter().map(|(_, item)| item).collect::<Vec<_>>();
    assert_eq!(keys(&bank(clean)), ["très loin"]);
    for file in [
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(clean).0.into_owned(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace(',', ", ").into_bytes(),
        format!("\u{feff}sep=;\n{}", clean.replace(',', ";")).into_bytes(),
        format!("Week 3, part 1\n\n;;\n{};;;\n", clean.replace(',', ";")).into_bytes(),
        clean.replace("Question", "QUESTION").replace("Option ", "option_").into_bytes(),
    ] {
        assert_eq!(items(&file), items(clean.as_bytes()));
    }
}

#[test]
fn every_visible_sheet_of_a_workbook_is_read() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Notes").unwrap().write(0, 0, "Read me").unwrap();
    let (date, day) =
        (rust_xlsxwriter::Format::new().set_num_format_index(14), ExcelDateTime::from_ymd(1969, 7, 20).unwrap());
    for name in ["One", "Two", "Old"] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap().set_hidden(name == "Old");
        sheet.write_row(1, 1, ["Question", "A", "B", "Answer"]).unwrap().write(2, 1, name).unwrap();
        match name {
            "One" => sheet.write_row(2, 2, [true, false, false]).unwrap(),
            _ => sheet.write(2, 2, 1970).unwrap().write_row_with_format(2, 3, [&day, &day], &date).unwrap(),
        };
    }
    let bank = bank(workbook.save_to_buffer().unwrap());
    assert_eq!((bank.format, keys(&bank)), (Format::Xlsx, vec!["FALSE".to_owned(), "1969-07-20".to_owned()]));
    let places: Vec<&str> = bank.warnings.iter().map(|warning| warning.at.as_str()).collect();
    assert_eq!(places, ["sheet 'Notes'", "sheet 'Old'", "row 3 of sheet 'Two'"]);
}

#[test]
fn the_sheets_of_a_workbook_count_alike() {
    let mut workbook = Workbook::new();
    for keys in [["0", "0"], ["1", "2"]] {
        let sheet = workbook.add_worksheet().write_row(0, 0, ["Question", "A", "B", "C", "Answer"]).unwrap();
        sheet.write_row_matrix(1, 0, keys.map(|key| ["Q", "x", "y", "z", key])).unwrap();
    }
    assert_eq!(keys(&bank(workbook.save_to_buffer().unwrap())), ["x", "x", "y", "z"]);
}

#[test]
fn rows_that_end_in_their_keys_need_no_header() {
    check("Week 3", "Q;oak;elm;B;Trees\nR;x;y;A;Signs\nS;u;v;b;Signs", &["elm", "x", "v"], &[]);
    check("", "1#Q#oak#elm#elm\n2#R#x#y#x\n3#S#u#v#v", &["elm", "x", "v"], &[]);
    check_unsettled("", "Q,oak,elm,2\nR,x,y,1\nS,u,v,2", "nothing says that its numbers are keys");
}

#[test]
fn a_table_in_markdown_is_a_sheet() {
    let table = "Here it is:\n\n| # | Question | A | B | Answer |\n|---|:--|---|---|---|\n| 1 | Or? | a \\| b | a & b | **A** |\n";
    assert_eq!(choices(&bank(table), 0), ["*a | b", "a & b"]);
}

#[test]
fn a_lone_choice_is_typed() {
    check(PLAIN, "Q,oak,,,,1\nQ,A) oak B) elm,,,,A", &["oak"], &["2 to 26 choices"]);
}

#[test]
fn a_repeated_heading_goes_by_its_place() {
    check("text,option1,option2,option4,option4,correct_option", "Q,w,x,y,z,3\nQ,w,x,y,z,4", &["y", "z"], &[]);
}

#[test]
fn choices_may_share_a_cell_with_each_other_or_with_their_question() {
    let crowded = bank("题目,选项,答案\nQ,\"A．oak    B．elm\nC．ash    D．yew\",C");
    assert_eq!(choices(&crowded, 0), ["oak", "elm", "*ash", "yew"]);
    let joined = bank("Question,Answer\n\"Which tree?\na) oak\nb) elm\",B");
    assert_eq!((prompts(&joined), choices(&joined, 0)), (vec!["Which tree?"], vec!["oak".into(), "*elm".into()]));
    check("Question,Answer", "Q,A\nR,C\nS,B", &[], &["no choices", "no choices", "no choices"]);
}

#[test]
fn a_sheet_without_a_header_is_refused_with_an_example() {
    for file in ["name,mark\nAda,6", "| Question | Answer |\n|---|---|\n| Q | x |"] {
        assert!(read(file.as_bytes(), "", Format::Csv.into()).unwrap_err().reason.contains("Question, Option A"));
    }
}

#[test]
fn what_a_sheet_cannot_hold_is_reported() {
    let yaml = format!(
        "- {{type: cloze, question: '{{{{1}}}}', blanks: [x]}}\n- {{type: open, question: {}}}\n\
         - {{type: order, question: Q, items: {:?}, tags: ['a, b']}}",
        "x".repeat(40_000),
        (0..30).collect::<Vec<_>>()
    );
    let export = Export { items: bank(yaml).items.into_iter().map(|(_, item)| item).collect(), ..Export::default() };
    for (format, left_out) in [(ExportFormat::Csv, 1), (ExportFormat::Xlsx, 2)] {
        let written = write(&export, format).unwrap();
        assert_eq!((written.left_out.len(), written.warnings.len()), (left_out, 1));
        assert_eq!(bank(written.bytes).items.pop().unwrap().1.content, export.items[2].content);
    }
}

fn is_carried(item: &Item) -> bool {
    match &item.content.config {
        Config::Short(short) => {
            short.answers.iter().all(|answer| answer.text.is_some())
                || short.answers.iter().all(|answer| answer.number.is_some())
        }
        config => !matches!(config, Config::Cloze(_)),
    }
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn what_is_written_reads_back_the_same(items in prop::collection::vec(generate::item(generate::text()), 1..4)) {
        let export = Export { items, ..Export::default() };
        for format in [ExportFormat::Csv, ExportFormat::Xlsx] {
            let written = write(&export, format).unwrap();
            let bank = bank(&written.bytes);
            let carried: Vec<_> = (1..).zip(&export.items).filter(|(_, item)| is_carried(item)).collect();
            prop_assert_eq!((&bank.rejected, &bank.warnings), (&vec![], &vec![]));
            prop_assert_eq!((bank.items.len(), written.left_out.len()), (carried.len(), export.items.len() - carried.len()));
            for ((number, item), (_, read)) in carried.into_iter().zip(&bank.items) {
                let is_reported = written.warnings.iter().any(|warning| warning.at == format!("question {number}"));
                prop_assert_eq!(&read.content, &item.content);
                prop_assert!(is_reported || read == item, "{:?}", read);
            }
        }
    }

    #[test]
    fn a_damaged_file_gives_valid_questions_or_a_reason(bytes in generate::damaged(QUIZIZZ.into())) {
        generate::check_survives(&bytes, Format::Csv);
    }

    #[test]
    fn any_cells_give_valid_questions_or_a_reason(cells in prop::collection::vec(generate::text(), 0..20)) {
        generate::check_survives(format!("{PLAIN}\n{}", cells.join(",")).as_bytes(), Format::Csv);
    }
}

#[test]
fn an_index_is_not_taken_to_count_from_one_in_any_language() {
    for heading in ["Answer index", "Poprawna odpowiedź (indeks)"] {
        let refusal = read(
            format!("Question,Option A,Option B,Option C,{heading}\nQ?,a,b,c,1").as_bytes(),
            "x.csv",
            Default::default(),
        );
        assert_eq!(refusal.unwrap_err().remedy, Some(Remedy::SayKeys), "{heading}");
    }
}

#[test]
fn keys_under_an_option_0_are_reported_as_counting_from_0() {
    let bank = bank("Question,Option 0,Option 1,Option 2,Answer\nQ?,a,b,c,1");
    assert_eq!((keys(&bank), bank.keys), (vec!["b".to_owned()], Some(quizhall_formats::Keys::FromZero)));
}

#[test]
fn a_type_may_be_named_in_french_or_german() {
    let file = |[number, statement, open]: [&str; 3]| {
        bank(format!("Type;Question;Answer\n{number};g?;9,81 m/s²\n{statement};Ice is cold.;true\n{open};Why?;Heat\n"))
    };
    let configs = |bank: &Bank| json!(bank.items.iter().map(|(_, item)| &item.content.config).collect::<Vec<_>>());
    let english = file(["number", "true/false", "open"]);
    assert_eq!(english.items.len(), 3);
    for names in [["Numérique", "Vrai/Faux", "Réponse ouverte"], ["Zahl", "Wahr oder falsch", "Freitext"]] {
        let named = file(names);
        assert_eq!((configs(&named), listed(&named.warnings)), (configs(&english), listed(&english.warnings)));
    }
}
