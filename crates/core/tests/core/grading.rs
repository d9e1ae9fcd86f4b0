use quizhall_core::question::Content;
use serde_json::{Value, json};

use crate::{Sitting, choices, question, shown, shuffled};

/// Hundredths of one point.
#[track_caller]
fn points_in(sitting: Sitting, content: &Content, answer: Value) -> i64 {
    sitting.grade(content, &answer).unwrap().share.unwrap().of_points(100)
}

#[track_caller]
fn points(content: &Content, answer: Value) -> i64 {
    points_in(Sitting::default(), content, answer)
}

#[track_caller]
fn check_typed(config: Value, cases: &[(&str, i64)]) {
    let content = question("short", config);
    for (text, expected) in cases {
        assert_eq!(points(&content, json!({ "text": text })), *expected, "{text:?}");
    }
}

#[test]
fn each_policy_scores_several_right_choices_its_own_way() {
    let ticks = [json!([0, 1]), json!([0]), json!([0, 1, 2]), json!([2, 3]), json!([0, 1, 2, 3, 4]), json!([])];
    for (policy, negative_marking, expected) in [
        ("all_or_nothing", false, [100, 0, 0, 0, 0, 0]),
        ("partial", false, [100, 50, 67, 0, 0, 0]),
        ("all_or_nothing", true, [100, 50, 67, -67, 0, 0]),
    ] {
        let content = question("mcq", json!({ "choices": choices(&["*a", "*b", "c", "d", "e"]), "policy": policy }));
        let sitting = Sitting { negative_marking, ..Sitting::default() };
        assert_eq!(
            ticks.clone().map(|selected| points_in(sitting, &content, json!({ "selected": selected }))),
            expected,
            "{policy}"
        );
    }
}

#[test]
fn a_wrong_pick_among_four_costs_a_third_under_negative_marking() {
    let content = question("mcq", json!({ "choices": choices(&["*a", "b", "c", "d"]) }));
    assert_eq!(
        points_in(Sitting { negative_marking: true, ..Sitting::default() }, &content, json!({ "selected": [2] })),
        -33
    );
}

#[test]
fn three_right_thirds_make_full_marks() {
    let third = |text| json!({ "text": text, "correct": true, "weight": 0.3333333 });
    let content =
        question("mcq", json!({ "choices": [third("a"), third("b"), third("c"), { "text": "d", "weight": -1 }] }));
    let share = |selected| Sitting::default().grade(&content, &json!({ "selected": selected })).unwrap().share.unwrap();
    assert_eq!(
        [json!([0, 1, 2]), json!([0, 1]), json!([0, 3])].map(|ticks| share(ticks).of_points(100_000_000)),
        [100_000_000, 66_666_667, 0]
    );
}

#[test]
fn a_single_choice_may_earn_a_part_and_any_right_one_will_do() {
    let weighted =
        question("mcq", json!({ "choices": [{ "text": "a", "correct": true }, { "text": "b", "weight": 0.5 }] }));
    assert_eq!([0, 1].map(|pick| points(&weighted, json!({ "selected": [pick] }))), [100, 50]);
    let either = question("mcq", json!({ "choices": choices(&["*a", "*b", "c", "a"]), "multiple": false }));
    assert_eq!([0, 1, 2, 3].map(|pick| points(&either, json!({ "selected": [pick] }))), [100, 100, 0, 100]);
}

#[test]
fn typed_text_ignores_case_spacing_and_curly_quotes_but_not_accents() {
    let answers = json!([{ "text": "l'été indien" }]);
    check_typed(json!({ "answers": answers }), &[("L’E\u{301}TÉ\u{a0} indien ", 100), ("l'ete indien", 0), ("", 0)]);
    check_typed(json!({ "answers": answers, "ignoreAccents": true }), &[("l'ete indien", 100)]);
    check_typed(json!({ "answers": answers, "caseSensitive": true }), &[("L'été indien", 0), ("l‘été indien", 100)]);
    check_typed(json!({ "answers": [{ "text": "10²" }] }), &[("102", 0)]);
}

#[test]
fn the_first_answer_that_matches_decides() {
    let answers =
        json!([{ "text": "colour", "credit": 0.5 }, { "regex": "colou?r" }, { "regex": ".*", "credit": 0.1 }]);
    check_typed(json!({ "answers": answers }), &[("colour", 50), ("COLOR", 100), ("colors", 10), (" ", 0)]);
}

#[test]
fn numbers_are_read_as_people_type_them_and_compared_exactly() {
    check_typed(
        json!({ "answers": [{ "number": 1.5 }] }),
        &[("1,5", 100), ("1.50", 100), ("15e-1", 100), ("15", 0), ("1.5 m", 0), ("1.5/2", 0)],
    );
    check_typed(json!({ "answers": [{ "number": 0 }] }), &[("0.00001", 0), ("1e-300", 0), ("-0,0", 100)]);
    check_typed(
        json!({ "answers": [{ "number": 1, "tolerance": 0.1 }] }),
        &[("1.1", 100), ("0.9", 100), ("1.1000001", 0)],
    );
    check_typed(
        json!({ "answers": [{ "number": 5, "unit": "mW" }] }),
        &[("5 mW", 100), ("5mW", 100), ("5", 100), ("5 MW", 0)],
    );
    check_typed(
        json!({ "answers": [{ "number": 9.81, "unit": "m/s²" }] }),
        &[("9,81 m/s^2", 100), ("9.81 m / s²", 100)],
    );
}

#[test]
fn an_ambiguous_number_follows_the_learners_locale_and_says_how_it_was_read() {
    let content = question("short", json!({ "answers": [{ "number": 16000 }] }));
    for (locale, read_as, right) in [("en-GB", 16_000.0, true), ("de", 16.0, false)] {
        let part =
            Sitting::default().grade(&content, &json!({ "text": "16,000", "locale": locale })).unwrap().parts.remove(0);
        assert_eq!((part.read_as, part.right), (Some(read_as), right));
    }
}

#[test]
fn a_cloze_earns_the_weight_that_is_right() {
    let blanks = json!([{ "answers": [{ "text": "Bern" }] }, { "answers": [{ "number": 26 }], "weight": 2 }, { "choices": choices(&["x", "*y", "z"]) }]);
    let content = question("cloze", json!({ "prompt": "{{1}} {{2}} {{3}}", "blanks": blanks }));
    let right = shown(&content, shuffled(3), "/blanks/2/choices").iter().position(|text| text == "y");
    for (values, expected) in
        [(json!(["bern", "26", right]), 100), (json!([null, "26"]), 50), (json!(["Bern", "", null]), 25)]
    {
        assert_eq!(points_in(shuffled(3), &content, json!({ "values": values })), expected);
    }
}

#[test]
fn a_match_earns_the_share_that_is_right_with_shared_targets_and_decoys() {
    let pairs = json!([{ "prompt": "cat", "target": "mammal" }, { "prompt": "dog", "target": "mammal" }, { "prompt": "eel", "target": "fish" }]);
    let content = question("match", json!({ "pairs": pairs, "decoys": ["bird"] }));
    let targets = shown(&content, Sitting::default(), "/targets");
    assert_eq!(targets.len(), 3);
    let answer =
        |picks: [&str; 3]| json!({ "targets": picks.map(|pick| targets.iter().position(|text| text == pick)) });
    assert_eq!(
        [["mammal", "mammal", "fish"], ["mammal", "bird", "fish"], ["", "", "fish"]]
            .map(|picks| points(&content, answer(picks))),
        [100, 67, 33]
    );
}

#[test]
fn an_order_earns_all_or_nothing_or_its_share_of_pairs() {
    for (policy, expected) in [("all_or_nothing", [100, 0, 0, 0]), ("pairs", [100, 83, 50, 0])] {
        let content = question("order", json!({ "items": ["a", "b", "c", "d"], "policy": policy }));
        let items = shown(&content, Sitting::default(), "/items");
        let answer = |order: &str| json!({ "order": order.chars().map(|item| items.iter().position(|text| text.starts_with(item))).collect::<Vec<_>>() });
        assert_eq!(["abcd", "bacd", "dabc", "dcba"].map(|order| points(&content, answer(order))), expected);
    }
}

#[test]
fn an_essay_waits_for_a_person_unless_it_is_blank() {
    let content = question("open", json!({ "reference": "Because." }));
    assert_eq!(Sitting::default().grade(&content, &json!({ "text": "Because." })).unwrap().share, None);
    assert_eq!(points(&content, json!({ "text": " " })), 0);
}

#[test]
fn an_answer_that_the_view_could_not_give_is_refused() {
    let mcq = question("mcq", json!({ "choices": choices(&["*a", "b"]) }));
    let order = question("order", json!({ "items": ["a", "b", "c"] }));
    for (content, answer) in [
        (&mcq, json!({ "selected": [2] })),
        (&mcq, json!({ "selected": [0, 1] })),
        (&mcq, json!({ "text": "a" })),
        (&order, json!({ "order": [0, 0, 1] })),
        (&order, json!({ "order": [0, 1, 2, 2] })),
    ] {
        assert!(Sitting::default().grade(content, &answer).is_err(), "{answer}");
    }
}

#[test]
fn a_key_meets_the_keys_that_keyboards_have() {
    for (key, typed, earned) in [
        ("İstanbul", "istanbul", 100),
        ("x−1", "x-1", 100),
        ("1/2", "½", 100),
        ("1 1/2", "1½", 100),
        ("11/2", "1½", 0),
        ("Łódź", "Lodz", 0),
    ] {
        check_typed(json!({ "answers": [{ "text": key }] }), &[(typed, earned)]);
    }
    check_typed(json!({ "answers": [{ "text": "Łódź" }], "ignoreAccents": true }), &[("Lodz", 100)]);
    check_typed(json!({ "answers": [{ "number": 20, "unit": "°C" }] }), &[("20 ºC", 100), ("20℃", 100)]);
}

#[test]
fn a_pattern_accepts_its_own_text_and_nothing_accepts_a_blank() {
    check_typed(
        json!({ "answers": [{ "regex": "x½|20 ℃|Nº 1|a…" }] }),
        &[("x½", 100), ("20 ℃", 100), ("Nº 1", 100), ("a...", 100), ("abcd", 0)],
    );
    check_typed(json!({ "answers": [{ "regex": ".*" }] }), &[("\u{200b}", 0), (" ", 0)]);
}

#[test]
fn a_lone_blank_takes_an_answer_that_looks_like_a_list() {
    for (key, said) in [("[3]", "[3]"), ("[1, 2]", "[1, 2]"), ("x", r#"["x"]"#)] {
        let cloze = question("cloze", json!({ "prompt": "{{1}}", "blanks": [{ "answers": [{ "text": key }] }] }));
        assert_eq!(
            points(&cloze, Sitting::default().view(&cloze).answer_in(&[said.to_owned()], None).unwrap()),
            100,
            "{said}"
        );
    }
}

#[test]
fn a_question_has_few_patterns_in_all_its_blanks() {
    let blank = json!({ "answers": vec![json!({ "regex": "a+" }); 11] });
    let cloze = json!({ "type": "cloze", "config": { "prompt": "{{1}} {{2}}", "blanks": [blank, blank] } });
    let refusal = serde_json::from_value::<Content>(cloze).unwrap().validate().unwrap_err();
    assert!(refusal.message.contains("at most 20 patterns"));
}

#[test]
fn negative_marking_uses_a_questions_own_weights() {
    let weighted = |weights: [Option<f64>; 4], right: usize| {
        let choice = |position: usize| json!({ "text": format!("x{position}"), "correct": position < right, "weight": weights[position] });
        json!([choice(0), choice(1), choice(2), choice(3)])
    };
    let negative = Sitting { negative_marking: true, ..Sitting::default() };
    let picks = |sitting, choices: &Value| {
        let content = question("mcq", json!({ "choices": choices }));
        [0, 1, 2, 3].map(|pick| points_in(sitting, &content, json!({ "selected": [pick] })))
    };
    let penalties = weighted([None, Some(-0.5), Some(-0.1), None], 1);
    assert_eq!(picks(negative, &penalties), [100, -50, -10, 0]);
    assert_eq!(picks(Sitting::default(), &penalties), [100, 0, 0, 0]);
    assert_eq!(picks(negative, &weighted([None, Some(0.5), Some(0.0), None], 1)), [100, 50, 0, -33]);

    let several = question("mcq", json!({ "choices": weighted([Some(0.7), Some(0.3), Some(-1.0), Some(-0.25)], 2) }));
    let ticks = [json!([0, 3]), json!([1, 2]), json!([2, 3])];
    assert_eq!(ticks.map(|ticked| points_in(negative, &several, json!({ "selected": ticked }))), [45, -70, -100]);

    let cloze = question("cloze", json!({ "prompt": "{{1}}", "blanks": [{ "choices": penalties }] }));
    assert_eq!([negative, Sitting::default()].map(|it| points_in(it, &cloze, json!({ "values": [1] }))), [-50, 0]);
}

#[test]
fn invisible_characters_count_for_nothing_in_an_answer_a_key_or_a_pattern() {
    let marks = "\u{200e}\u{200f}\u{61c}\u{202b}\u{202c}\u{2067}\u{2069}\u{200c}\u{200d}\u{2060}\u{fe0f}\u{ad}\u{feff}\u{e0001}";
    for mark in marks.chars() {
        let (word, number) = (format!("{mark}של{mark}ום {mark}"), format!("{mark}-1{mark}2,5{mark} m{mark}"));
        check_typed(json!({ "answers": [{ "text": "שלום" }] }), &[(&word, 100)]);
        check_typed(json!({ "answers": [{ "text": word }] }), &[("שלום", 100)]);
        check_typed(json!({ "answers": [{ "regex": format!("{mark}של.ם") }] }), &[(&word, 100)]);
        check_typed(json!({ "answers": [{ "number": -12.5, "unit": "m" }] }), &[(&number, 100)]);
    }
    check_typed(json!({ "answers": [{ "regex": "می\u{200c}?روم" }] }), &[("می\u{200c}روم", 100), ("مروم", 0)]);
}

#[test]
fn an_arabic_keyboard_types_persian() {
    let (persian, arabic) = ("\u{6cc}\u{6a9} \u{6f4}", "\u{64a}\u{643} \u{664}");
    check_typed(json!({ "answers": [{ "text": persian }] }), &[(arabic, 100)]);
    check_typed(json!({ "answers": [{ "text": arabic }] }), &[(persian, 100)]);
    check_typed(json!({ "answers": [{ "regex": "[آ-ی]+ [۰-۹]" }] }), &[(arabic, 100), ("پچ ۴", 100)]);
    check_typed(json!({ "answers": [{ "text": "\u{626}" }] }), &[("\u{64a}\u{654}", 100), ("\u{64a}", 0)]);
}

#[test]
fn ignoring_accents_ignores_hebrew_points_and_arabic_vowels_but_no_letter() {
    for (marked, bare, earned) in [("שָׁלוֹם", "שלום", 100), ("مُحَمَّدٌ", "محمد", 100), ("هٰذا", "هذا", 100), ("कुल", "कल", 0)]
    {
        check_typed(json!({ "answers": [{ "text": marked }] }), &[(bare, 0)]);
        check_typed(json!({ "answers": [{ "text": marked }], "ignoreAccents": true }), &[(bare, earned)]);
        check_typed(json!({ "answers": [{ "text": bare }], "ignoreAccents": true }), &[(marked, earned)]);
    }
}

#[test]
fn a_fraction_is_its_value_and_what_is_no_number_is_not_said_to_be_read() {
    check_typed(json!({ "answers": [{ "number": 0.75 }] }), &[("3/4", 100), ("¾", 100), ("6/8", 100), ("4/3", 0)]);
    let three = question("short", json!({ "answers": [{ "number": 3 }] }));
    for text in ["3+4", "3:4", "3/4/5", "3 or 4"] {
        let part = Sitting::default().grade(&three, &json!({ "text": text })).unwrap().parts.remove(0);
        assert_eq!((part.read_as, part.right), (None, false), "{text}");
    }
}
