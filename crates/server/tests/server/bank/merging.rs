//! Updating a quiz from a newer file, and undoing that.

use super::*;

const LOAD: &str = "/app/api/imports?name=net";
const REPLACE: &str = "/app/api/imports?name=net&replace=true";
const QUESTIONS: &str = "/api/v1/quizzes/net/questions";
const UNDO: &str = "/api/v1/quizzes/net/undo-load";

const FIRST: &str = "
- {question: 'Which tool is web based?', choices: [Console, CLI, SDK], answer: Console, category: Tools}
- {question: 'Which port does SSH use?', choices: ['21', '22', '23'], answer: A, explanation: It is old.}
- {question: 'Which record maps a name?', choices: [MX, AAAA, TXT], answer: AAAA, category: Names}
- {question: 'Who made Gopher?', choices: [Minnesota, CERN], answer: Minnesota}
";
const SECOND: &str = "
- {question: 'What does TLS protect?', choices: [Traffic, Disks], answer: Traffic, category: Safety / TLS}
- {question: 'Which tool is web-based?', choices: [CLI, Console, SDK], answer: Console}
- {question: 'Which port does SSH use?', choices: ['21', '22', '23'], answer: C, explanation: It is old.}
- {question: 'Which record maps a name?', choices: [MX, AAAA, TXT], answer: AAAA, category: DNS, tags: [new], important: true}
";

async fn loaded() -> (TestApp, Client) {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    owner.upload(LOAD, FIRST).await.expect(200);
    (app, owner)
}

async fn edit(owner: &Client, id: i64, fields: Value) {
    owner.put(&format!("{QUESTIONS}/{id}"), fields).await.expect(200);
}

/// The learner has answered every question, explained and starred the first, and corrected the key of the second.
async fn studied() -> (TestApp, Client) {
    let (app, owner) = loaded().await;
    let run = owner.post("/app/api/runs", json!({ "quiz": "net" })).await.expect(201)["id"].take();
    for position in 1..=4 {
        owner.put(&format!("/app/api/runs/{run}/items/{position}"), json!({ "words": ["A"] })).await.expect(200);
    }
    let explained = json!({ "A": "It runs in a browser." });
    edit(
        &owner,
        1,
        json!({ "explanation": "Mine.", "choice_explanations": explained, "category": "Hard", "important": true }),
    )
    .await;
    edit(&owner, 2, json!({ "answer": "B" })).await;
    (app, owner)
}

fn counts(report: &Value) -> [i64; 6] {
    ["added", "updated", "unchanged", "restored", "removed", "kept"]
        .map(|count| report["changes"][count].as_i64().unwrap())
}

async fn undo(owner: &Client) -> [i64; 5] {
    let undone = owner.post(UNDO, json!({})).await.expect(200);
    ["reverted", "removed", "restored", "gone", "left"].map(|count| undone[count].as_i64().unwrap())
}

async fn assert_quota_is_right(app: &TestApp) {
    assert_eq!(app.count("pool_sizes WHERE stored_bytes <> counted_bytes").await, 0);
}

#[tokio::test]
async fn an_update_that_rewords_adds_and_removes_keeps_progress_and_edits_and_is_undone() {
    let (app, owner) = studied().await;
    let categories = async |owner: &Client| owner.get(&format!("{POOL}/categories")).await.expect(200);
    let before = (owner.questions("net").await, categories(&owner).await);
    let report = owner.upload(REPLACE, SECOND).await.expect(200);
    assert_eq!(counts(&report), [1, 2, 1, 0, 1, 1]);

    let after = owner.questions("net").await;
    assert_eq!(each(&after, "id"), json!([1, 2, 3, 5]));
    assert_eq!(after[0]["question"], "Which tool is web-based?");
    assert_eq!(
        [&after[0]["explanation"], &after[0]["choice_explanations"]],
        [&json!("Mine."), &json!({ "B": "It runs in a browser." })]
    );
    assert_eq!(after[1], before.0[1], "the corrected key stays");
    assert_eq!(each(&after, "category"), json!(["Hard", null, "DNS", "Safety / TLS"]));
    assert_eq!(each(&after, "important"), json!([true, false, true, false]));
    assert_eq!(app.count("cards c JOIN live_questions q ON q.id = c.question_id").await, 3);
    assert_quota_is_right(&app).await;

    let app = app.restart(TestApp::builder()).await;
    let owner = app.owner().await;
    let loads = owner.get(&format!("{POOL}/loads")).await.expect(200);
    assert_eq!([&loads[0]["id"], &loads[0]["added"], &loads[0]["updated"]], [&report["loadId"], &json!(1), &json!(2)]);
    assert_eq!(undo(&owner).await, [2, 1, 1, 0, 0]);
    assert_eq!((owner.questions("net").await, categories(&owner).await), before);
    assert_eq!((app.count("question_tags").await, app.count("cards").await), (0, 4));
    assert_quota_is_right(&app).await;
    owner.post(UNDO, json!({})).await.refused(404, "no load to undo");

    // What the undo took away comes back, with any history that it had gained.
    assert_eq!(counts(&owner.upload(REPLACE, SECOND).await.expect(200)), [0, 2, 1, 1, 1, 1]);
    assert_eq!(owner.questions("net").await, after);
    assert_eq!(app.count("categories WHERE path = 'Safety / TLS'").await, 1);
    assert_eq!(each(&owner.get("/app/api/trash").await.expect(200), "label"), json!(["Who made Gopher?"]));
}

#[tokio::test]
async fn a_dry_run_shows_the_differences_and_writes_nothing() {
    let (app, owner) = studied().await;
    let before = owner.questions("net").await;
    let preview = owner.upload(&format!("{REPLACE}&dryRun=true"), SECOND).await.expect(200);
    assert_eq!((owner.questions("net").await, app.count("loads").await), (before, 0));

    let listed = &preview["changes"]["questions"];
    assert_eq!(
        (each(listed, "id"), each(listed, "kind")),
        (json!([2, 4, 1, 3]), json!(["kept", "removed", "updated", "updated"]))
    );
    assert_eq!(
        listed[0]["fields"],
        json!([{ "field": "answers", "quiz": "21\n✓ 22\n23", "file": "21\n22\n✓ 23", "kept": true }])
    );
    let reworded = json!({ "field": "question", "quiz": "Which tool is web based?", "file": "Which tool is web-based?", "kept": false });
    assert_eq!((&listed[2]["by"], &listed[2]["fields"][0]), (&json!("likeness"), &reworded));
    assert_eq!(each(&listed[3]["fields"], "field"), json!(["category", "tags", "marks"]));
    assert_eq!(each(&preview["preview"], "key"), json!([["Traffic"]]));
    assert_eq!(owner.upload(REPLACE, SECOND).await.expect(200)["changes"], preview["changes"]);
}

#[tokio::test]
async fn each_load_is_compared_with_the_one_before() {
    let (app, owner) = studied().await;
    owner.upload(REPLACE, SECOND).await.expect(200);
    edit(&owner, 3, json!({ "important": false })).await;
    let again = owner.upload(REPLACE, SECOND).await.expect(200);
    assert_eq!((counts(&again), &again["loadId"]), ([0, 0, 4, 0, 0, 0], &Value::Null));

    let third = SECOND.replace("tool is web-based", "of these tools is web-based").replace("DNS", "Records");
    assert_eq!(counts(&owner.upload(REPLACE, &third).await.expect(200)), [0, 2, 2, 0, 0, 0]);
    let questions = owner.questions("net").await;
    assert_eq!(
        [&questions[0]["question"], &questions[0]["explanation"]],
        ["Which of these tools is web-based?", "Mine."]
    );

    assert_eq!(
        counts(&owner.upload(&format!("{REPLACE}&overwrite=true"), &third).await.expect(200)),
        [0, 2, 2, 0, 0, 0]
    );
    let questions = owner.questions("net").await;
    assert!(questions[1]["answer"].as_str().unwrap().ends_with("23"));
    assert_eq!(questions[0]["explanation"], "Mine.", "the file still lacks it");
    assert_quota_is_right(&app).await;
}

#[tokio::test]
async fn a_question_that_no_file_brought_is_compared_with_its_first_version() {
    let (_app, owner) = TestApp::with_quiz().await;
    owner.add(json!({ "question": "Port?", "choices": ["a", "b"], "answer": "a", "explanation": "First." })).await;
    edit(&owner, 1, json!({ "explanation": "Mine.", "category": "Mine" })).await;
    let file = "- {question: 'Port?', choices: [a, b], answer: b, explanation: Theirs., category: Theirs}";
    let fields = owner.upload(REPLACE, file).await.expect(200)["changes"]["questions"][0]["fields"].take();
    assert_eq!(
        (each(&fields, "field"), each(&fields, "kept")),
        (json!(["answers", "explanation", "category"]), json!([false, true, true]))
    );
}

#[tokio::test]
async fn the_file_decides_which_questions_there_are_and_the_report_names_the_learners() {
    let (app, owner) = studied().await;
    owner.add(question("My own?")).await;
    owner.delete(&format!("{QUESTIONS}/4")).await.expect(200);
    let listed = owner.upload(REPLACE, FIRST).await.expect(200)["changes"]["questions"].take();
    assert_eq!((each(&listed, "kind"), each(&listed, "own")), (json!(["removed", "restored"]), json!([true, null])));
    assert_eq!(app.count("cards c JOIN live_questions q ON q.id = c.question_id").await, 4);
    assert_eq!(undo(&owner).await, [0, 1, 1, 0, 0]);
    assert_eq!(each(&owner.questions("net").await, "id"), json!([1, 2, 3, 5]));
}

#[tokio::test]
async fn a_name_finds_a_question_that_was_rewritten() {
    let (_app, owner) = TestApp::with_quiz().await;
    owner.upload(LOAD, "::Sky:: The sky is blue. {T}").await.expect(200);
    let report = owner.upload(REPLACE, "::Sky:: What colour is it at noon? {=blue}").await.expect(200);
    assert_eq!(report["changes"]["questions"][0]["by"], "name");
    assert_eq!(owner.found(POOL, "type=short").await, json!(["What colour is it at noon?"]));
    undo(&owner).await;
    assert_eq!(owner.found(POOL, "type=mcq").await, json!(["The sky is blue."]));
}

#[tokio::test]
async fn neither_a_merge_nor_its_undo_makes_a_duplicate() {
    let (app, owner) = TestApp::with_quiz().await;
    let named =
        |name, prompt, choices| format!("- {{name: {name}, question: {prompt}, choices: [a, {choices}], answer: a}}\n");
    owner.upload(LOAD, named("Cats", "One", "b") + &named("Dogs", "Two", "c")).await.expect(200);
    edit(&owner, 1, json!({ "question": "Two" })).await;
    let report = owner.upload(REPLACE, named("Cats", "One", "c") + &named("Dogs", "Two", "c")).await.expect(200);
    assert!(report["warnings"][0]["reason"].as_str().unwrap().ends_with("a duplicate of question 2."), "{report}");

    owner.upload(REPLACE, named("Dogs", "Three", "c")).await.expect(200);
    for choices in [["a", "b"], ["a", "c"]] {
        owner.add(json!({ "question": "Two", "choices": choices, "answer": "a" })).await;
    }
    assert_eq!(undo(&owner).await, [0, 0, 0, 0, 2]);
    assert_eq!(
        (app.count("live_questions").await, app.count("(SELECT DISTINCT fingerprint FROM live_questions) AS f").await),
        (3, 3)
    );
}

#[tokio::test]
async fn an_undo_leaves_alone_what_was_changed_since() {
    let (_app, owner) = loaded().await;
    owner.upload(REPLACE, SECOND).await.expect(200);
    edit(&owner, 1, json!({ "explanation": "Later." })).await;
    edit(&owner, 2, json!({ "category": "Later" })).await;
    edit(&owner, 5, json!({ "explanation": "Later." })).await;
    let before = owner.questions("net").await;
    let undone = owner.post(UNDO, json!({})).await.expect(200);
    assert_eq!(each(&undone["reasons"], "at"), json!(["question 1", "question 5"]));
    let after = owner.questions("net").await;
    assert_eq!([&after[0], &after[4]], [&before[0], &before[3]]);
    assert!(after[1]["answer"].as_str().unwrap().ends_with("21") && after[1]["category"] == "Later", "{after}");
}

#[tokio::test]
async fn loads_are_undone_newest_first_and_only_the_last_ten_for_thirty_days() {
    let (app, owner) = loaded().await;
    let file = |number| FIRST.replace("It is old.", &format!("Edition {number}."));
    for number in 1..=11 {
        assert_eq!(owner.upload(REPLACE, file(number)).await.expect(200)["loadId"], number);
    }
    let undo_load = async |id| owner.post(&format!("{POOL}/loads/{id}/undo"), json!({})).await;
    undo_load(1).await.refused(404, "too old");
    undo_load(10).await.refused(409, "later_load");
    for id in [11, 10] {
        assert_eq!(undo_load(id).await.expect(200)["reverted"], 1);
    }
    undo_load(10).await.refused(404, "undone already");
    assert_eq!(owner.questions("net").await[1]["explanation"], "Edition 9.");
    assert_quota_is_right(&app).await;

    app.pass(DAY * 30);
    undo_load(9).await.refused(404, "too old");
    app.server.tidy().await.unwrap();
    assert_eq!(app.count("loads").await, 0);
    assert_quota_is_right(&app).await;
}

#[tokio::test]
async fn an_undo_says_what_an_emptied_trash_has_lost_and_its_own_removals_can_be_restored() {
    let (app, owner) = loaded().await;
    owner.upload(REPLACE, SECOND).await.expect(200);
    owner.delete("/app/api/trash").await.expect(200);
    assert_eq!(undo(&owner).await, [3, 1, 0, 1, 0]);
    let entry = owner.get("/app/api/trash").await.expect(200)[0]["id"].take();
    owner.post(&format!("/app/api/trash/{entry}/restore"), json!({})).await.expect(200);
    assert_eq!(app.count("categories WHERE path LIKE 'Safety%'").await, 2);
    assert_quota_is_right(&app).await;
}

#[tokio::test]
async fn a_shared_quiz_is_updated_in_the_web_app_by_those_who_may_edit_it() {
    let (app, owner) = loaded().await;
    let (colleague, replace) = (app.browser(COLLEAGUE, "teacher").await, format!("{POOL}/import?replace=true"));
    colleague.get(&format!("{POOL}/loads")).await.expect(404);
    owner.share(POOL, COLLEAGUE, "reader").await;
    colleague.upload(&replace, SECOND).await.expect(403);
    owner.share(POOL, COLLEAGUE, "contributor").await;
    colleague.upload(&replace, SECOND).await.expect(200);
    owner.post(UNDO, json!({})).await.refused(409, "is shared");

    owner.share(POOL, COLLEAGUE, "reader").await;
    colleague.post(&format!("{POOL}/loads/1/undo"), json!({})).await.expect(403);
    let other = colleague.create_pool("Other").await;
    colleague.post(&format!("{other}/loads/1/undo"), json!({})).await.expect(404);
    owner.share(POOL, COLLEAGUE, "contributor").await;
    colleague.post(&format!("{POOL}/loads/1/undo"), json!({})).await.expect(200);
}

#[tokio::test]
async fn an_assistant_previews_an_update_makes_it_and_undoes_it() {
    let (app, owner) = studied().await;
    let (assistant, before) = (app.token("quiz").await, owner.questions("net").await);
    let call = async |arguments| {
        let result = assistant.call("manage_quiz", with(arguments, json!({ "quiz_name": "net" }))).await;
        result["structuredContent"].clone()
    };
    let preview = call(json!({ "action": "update", "yaml_content": SECOND })).await;
    assert!(preview["note"].as_str().unwrap().contains("nothing was changed"));
    call(json!({ "action": "update", "yaml_content": "[]", "confirm_delete": true })).await;
    assert_eq!(owner.questions("net").await, before);

    let done =
        call(json!({ "action": "update", "yaml_content": SECOND, "confirm_delete": true })).await["result"].take();
    assert_eq!((counts(&done), &done["changes"]), ([1, 2, 1, 0, 1, 1], &preview["result"]["changes"]));
    assert_eq!(call(json!({ "action": "undo_load", "load_id": done["load_id"] })).await["result"]["reverted"], 2);
    assert_eq!(owner.questions("net").await, before);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_edit_that_is_made_while_a_large_update_is_written_stays() {
    let (app, owner) = loaded().await;
    let loader = owner.clone();
    let load = tokio::spawn(async move { loader.upload(REPLACE, SECOND.to_owned() + &bank_of(3000)).await });
    let mut edits = 0;
    while !load.is_finished() {
        edits += 1;
        edit(&owner, 1, json!({ "explanation": format!("Edit {edits}.") })).await;
    }
    assert_eq!(counts(&load.await.unwrap().expect(200)), [3001, 3, 0, 0, 1, 0]);
    let first = owner.get(&format!("{QUESTIONS}?limit=1")).await.expect(200)[0].take();
    assert_eq!([&first["question"], &first["explanation"]], ["Which tool is web-based?", &format!("Edit {edits}.")]);
    assert_quota_is_right(&app).await;
}
