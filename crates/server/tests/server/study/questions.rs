use crate::support::*;

const QUESTIONS: &str = "/api/v1/quizzes/net/questions";

#[tokio::test]
async fn text_comes_back_exactly_as_it_was_given() {
    let (_app, owner) = TestApp::with_quiz().await;
    let text = "  What does `<pod-name>` do with $HOME, __init__ and 2*3*4?\r\n```\n\tx\n```\n";
    let given = json!({
        "question": text, "choices": ["A. <b>", "B.  two "], "answer": "b", "category": "CI/CD",
        "explanation": "e\u{301}\n", "choice_explanations": { "A": "No." }, "important": 1,
    });
    let added = owner.post(QUESTIONS, given).await.expect(201);
    let expected = json!({
        "id": 1, "set_id": 1, "type": "mcq", "question": text, "choices": ["A. <b>", "B.  two "], "answer": "B.  two ",
        "answers": ["B.  two "], "category": "CI/CD", "explanation": "e\u{301}\n", "choice_explanations": { "A": "No." },
        "disabled": false, "important": true, "created_at": "2026-12-31 07:00:42",
    });
    assert_eq!(added, expected);
    assert_eq!(owner.questions("net").await, json!([expected]));
}

#[tokio::test]
async fn numbers_among_the_choices_are_the_text_typed() {
    let (_app, owner) = TestApp::with_quiz().await;
    let body = r#"{"question": "Which?", "choices": [80, 1.10, true], "answer": 1.10}"#;
    let added = owner.send("POST", QUESTIONS, body).await.expect(201);
    assert_eq!((&added["choices"], &added["answer"]), (&json!(["80", "1.10", "true"]), &json!("1.10")));
}

#[tokio::test]
async fn several_right_choices_survive_being_read_and_sent_back() {
    let (_app, owner) = TestApp::with_quiz().await;
    let address =
        owner.add(json!({ "question": "Which?", "choices": ["A. a", "B. b", "C. c"], "answer": ["C", "A"] })).await;
    let read = owner.questions("net").await[0].take();
    assert_eq!((&read["answer"], &read["answers"]), (&json!("A. a\nC. c"), &json!(["A. a", "C. c"])));
    assert_eq!(owner.put(&address, read.clone()).await.expect(200), read);
}

#[tokio::test]
async fn a_bad_question_is_refused_with_its_fault_and_nothing_is_written() {
    let (app, owner) = TestApp::with_quiz().await;
    for (field, value, words) in [
        ("answer", json!("D. ICMP"), "none of the choices"),
        ("answer", json!([]), "answer is empty"),
        ("answer", json!(null), "`answer` is missing"),
        ("question", json!(" \n"), "question is empty"),
        ("question", json!("a\u{0}b"), "NUL"),
        ("question", json!("x".repeat(100_001)), "limit of 100000"),
        ("choices", json!(["B. TCP"]), "2 to 26"),
        ("choices", json!(["B. TCP", ""]), "Choice 2"),
        ("choices", json!("B. TCP"), "`choices` is not valid"),
        ("choice_explanations", json!({ "F": "?" }), "no such choice"),
        ("disabled", json!("perhaps"), "`disabled` is not valid"),
    ] {
        let mut body = question("Which?");
        body[field] = value;
        owner.post(QUESTIONS, body).await.refused(422, words);
    }
    assert_eq!(app.count("questions").await, 0);
}

#[tokio::test]
async fn two_questions_may_share_a_stem_but_not_their_choices_too() {
    let (_app, owner) = TestApp::with_quiz().await;
    owner.add(question("Which is false?")).await;
    let second = owner.add(json!({ "question": "Which is false?", "choices": ["x", "y"], "answer": "x" })).await;

    let reordered =
        json!({ "question": "Which is false?\n", "choices": ["A. ARP", "B. UDP", "C. TCP"], "answer": "A" });
    owner.post(QUESTIONS, reordered.clone()).await.refused(409, "already exists");
    owner.put(&second, reordered).await.refused(409, "already exists");
    assert_eq!(each(&owner.questions("net").await, "answer"), json!(["B. TCP", "x"]));
}

#[tokio::test(flavor = "multi_thread")]
async fn racing_writers_add_a_question_once() {
    let (app, owner) = TestApp::with_quiz().await;
    let replies = futures_util::future::join_all((0..8).map(|_| owner.post(QUESTIONS, question("Once")))).await;
    let mut statuses: Vec<u16> = replies.iter().map(|reply| reply.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [201, 409, 409, 409, 409, 409, 409, 409]);
    assert_eq!(app.count("questions").await, 1);
}

#[tokio::test]
async fn a_question_is_out_of_reach_through_another_quizs_address() {
    let (_app, owner) = TestApp::with_quiz().await;
    let address = owner.add(question("Safe")).await.replace("/net/", "/other/");
    owner.create_quiz("other").await;
    let before = owner.questions("net").await;
    owner.put(&address, json!({ "question": "Changed" })).await.refused(404, "not found in quiz 'other'");
    owner.delete(&address).await.refused(404, "not found in quiz 'other'");
    assert_eq!(owner.questions("net").await, before);
}

#[tokio::test]
async fn an_update_cannot_orphan_the_answer() {
    let (_app, owner) = TestApp::with_quiz().await;
    let address = owner.add(question("Which?")).await;
    let before = owner.questions("net").await;
    owner
        .put(&address, json!({ "choices": ["A. UDP", "B. ICMP"], "category": "x" }))
        .await
        .refused(422, "not among the new choices");
    owner.put(&address, json!({ "answer": "ICMP" })).await.refused(422, "none of the choices");
    assert_eq!(owner.questions("net").await, before);

    assert_eq!(owner.put(&address, json!({ "choices": ["A. TCP", "B. UDP"] })).await.expect(200)["answer"], "A. TCP");
    assert_eq!(owner.put(&address, json!({ "answer": "B" })).await.expect(200)["answer"], "B. UDP");
}

#[tokio::test]
async fn an_update_leaves_null_fields_alone_and_clears_empty_ones() {
    let (_app, owner) = TestApp::with_quiz().await;
    let address = owner.add(question("Which?")).await;
    let filled =
        json!({ "category": "Net", "explanation": "Why", "choice_explanations": { "a": "No" }, "disabled": true });
    let before = owner.put(&address, filled).await.expect(200);
    assert_eq!(before["choice_explanations"], json!({ "A": "No" }));
    assert_eq!(
        owner.put(&address, json!({ "category": null, "answer": null, "disabled": null })).await.expect(200),
        before
    );

    let cleared =
        owner.put(&address, json!({ "category": "", "explanation": "", "choice_explanations": {} })).await.expect(200);
    assert_eq!([&cleared["category"], &cleared["explanation"], &cleared["choice_explanations"]], [&Value::Null; 3]);
}

#[tokio::test]
async fn an_edit_adds_a_version_and_a_mark_does_not() {
    let (app, owner) = TestApp::with_quiz().await;
    let address = owner.add(question("First wording")).await;
    owner.put(&address, json!({ "important": true })).await.expect(200);
    owner.put(&address, json!({ "question": "Second wording" })).await.expect(200);
    assert_eq!(app.count("question_versions").await, 2);
    assert_eq!(app.count("question_versions WHERE number = 1 AND content LIKE '%First wording%'").await, 1);
    assert!(app.execute("UPDATE question_versions SET content = '{}'").await.is_err());
}

#[tokio::test]
async fn questions_are_filtered_and_paged() {
    let (_app, owner) = TestApp::with_quiz().await;
    let file = "
- {question: Zürich 100%, choices: [a, b], answer: a, category: Net}
- {question: Сеть, choices: [a, b], answer: a, category: Net / DNS, important: true}
- {question: three, choices: [a, b], answer: a, category: Network, disabled: true, important: true}
- {question: 网络协议, choices: [a, Haystack], answer: a, explanation: snake_case}";
    owner.upload("/api/v1/quizzes/net/import", file).await.expect(201);
    for (query, ids) in [
        ("", json!([1, 2, 4])),
        ("show=all&limit=0", json!([1, 2, 3, 4])),
        ("show=disabled", json!([3])),
        ("show=important", json!([2, 3])),
        ("show=all&offset=3", json!([4])),
        ("limit=1&offset=1&category=", json!([2])),
        ("show=all&category=Net", json!([1, 2])),
        ("search=ZURICH", json!([1])),
        ("search=%D1%81%D0%B5%D1%82", json!([2])),
        ("search=%E7%BB%9C%E5%8D%8F+haystack", json!([4])),
        ("search=%25", json!([1])),
        ("search=_", json!([4])),
        ("offset=18446744073709551615", json!([])),
    ] {
        assert_eq!(each(&owner.get(&format!("{QUESTIONS}?{query}")).await.expect(200), "id"), ids, "{query}");
    }
    for query in ["show=some", "limit=-1", "offset=x", "category=%00"] {
        owner.get(&format!("{QUESTIONS}?{query}")).await.refused(422, "detail");
    }
    assert_eq!(owner.get("/api/v1/quizzes").await.expect(200)[0]["question_count"], 4);

    assert_eq!(
        owner.post(&format!("{QUESTIONS}/enable-all-disabled"), json!({})).await.expect(200),
        json!({ "enabled_count": 1 })
    );
    assert_eq!(
        owner.post(&format!("{QUESTIONS}/unmark-all-important"), json!({})).await.expect(200),
        json!({ "unmarked_count": 2 })
    );
    assert_eq!(each(&owner.get(QUESTIONS).await.expect(200), "important"), json!([false, false, false, false]));
    assert_eq!(owner.delete(&format!("{QUESTIONS}/2")).await.expect(200), json!({ "deleted": "2" }));
    assert_eq!(owner.delete(QUESTIONS).await.expect(200), json!({ "deleted_count": 3 }));
}
