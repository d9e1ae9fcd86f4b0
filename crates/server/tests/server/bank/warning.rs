//! What is said of a question that will not show or arrive as it was meant.

use super::{with, with_pool};
use crate::support::*;

const ABSENT: &str = "![a](image:0123456789abcdef0123456789abcdef)";

fn markdown(prompt: &str) -> Value {
    with(mcq(prompt), json!({ "format": "markdown", "explanation": "Why." }))
}

fn with_other_key(prompt: &str) -> Value {
    let mut question = mcq(prompt);
    let choices = &mut question["config"]["choices"];
    (choices[0]["correct"], choices[1]["correct"]) = (json!(true), json!(false));
    question
}

#[tokio::test]
async fn a_missing_picture_and_a_broken_formula_are_named_on_publishing_and_in_the_review() {
    let (app, owner, pool) = with_pool().await;
    let picture = owner.upload(&format!("{pool}/images"), PICTURE).await.expect(201);
    let sound = markdown(&format!(r"![a]({}) $\vec{{v}}$", picture["url"].as_str().unwrap()));
    assert_eq!(owner.post(&format!("{pool}/questions"), sound).await.expect(201)["warnings"], json!([]));
    let published = owner.post(&format!("{pool}/questions"), markdown(ABSENT)).await.expect(201);
    let missing = "The picture 'image:0123456789abcdef0123456789abcdef' is missing from this quiz.";
    assert_eq!(published["warnings"], json!([missing]));
    assert_eq!(owner.get(&format!("{pool}/questions/2")).await.expect(200), published);

    let assistant = app.token("quiz").await.teaching();
    let created = assistant.tool("create_question", with(markdown(r"$\fraq{1}{2}$"), json!({ "poolId": 1 }))).await;
    assert_eq!(
        created["warnings"],
        json!([r"The formula '\fraq{1}{2}' cannot be drawn. The command \fraq is unknown."])
    );
    let findings = assistant.tool("review_pool", json!({ "poolId": 1 })).await["findings"].take();
    for (position, kind, question) in [(0, "missing_picture", 2), (1, "broken_formula", 3)] {
        assert_eq!(findings[position]["kind"], kind);
        assert_eq!(each(&findings[position]["flaws"], "questionId"), json!([question]));
    }
}

#[tokio::test]
async fn an_import_and_an_export_name_a_picture_that_neither_the_file_nor_the_pool_has() {
    let (_app, owner, pool) = with_pool().await;
    let stored = owner.upload(&format!("{pool}/images"), PICTURE).await.expect(201)["url"].take();
    let file = json!([markdown(&format!("![b]({})", stored.as_str().unwrap())), markdown(ABSENT), markdown("$x^$")]);
    let report = owner.upload(&format!("{pool}/import"), file.to_string()).await.expect(200);
    let reasons = each(&report["warnings"], "reason").to_string();
    assert_eq!(["missing from", "cannot be drawn"].map(|words| reasons.matches(words).count()), [1, 1], "{reasons}");

    for format in ["yaml", "gift", "moodle-xml", "qti"] {
        let report = owner.get(&format!("{pool}/export/report?format={format}")).await.expect(200);
        assert_eq!(report["warnings"].to_string().matches("is missing").count(), 1, "{report}");
    }
}

#[tokio::test]
async fn an_import_names_each_duplicate_and_its_twin() {
    let (app, owner, pool) = with_pool().await;
    owner.upload(&format!("{pool}/import"), bank_of(1)).await.expect(200);
    let report = owner.upload(&format!("{pool}/import"), bank_of(2) + &bank_of(1)).await.expect(200);
    let named = |at, twin| json!({ "at": at, "reason": format!("'Question 0?': It is a duplicate of {twin}.") });
    assert_eq!(report["duplicates"], json!([named("line 3", "line 1"), named("line 1", "question 1")]));

    let arguments = json!({ "poolId": 1, "text": bank_of(1).repeat(1100) });
    let skipped = app.token("quiz").await.teaching().tool("import_questions", arguments).await["skipped"].take();
    assert_eq!(skipped[50], "and 1050 more");
}

#[tokio::test]
async fn a_twin_with_another_answer_is_never_called_the_same() {
    let (_app, owner, pool) = with_pool().await;
    let other = owner.create_pool("Other").await;
    for question in [mcq("Same"), mcq("Differs"), mcq("New"), with(mcq("Draft"), json!({ "publish": false }))] {
        owner.publish(&pool, question).await;
    }
    owner.publish(&other, mcq("Same")).await;
    owner.publish(&other, with_other_key("Differs")).await;
    owner.post(&format!("{other}/questions"), mcq("Differs")).await.refused(409, "but another answer");

    let copy = json!({ "ids": [1, 2, 3, 4], "action": "copy", "poolId": 2 });
    let outcome = owner.post(&format!("{pool}/questions/bulk"), copy).await.expect(200);
    let left = &outcome["notCopied"];
    assert_eq!([&outcome["count"], &left["duplicates"], &left["withAnotherAnswer"], &left["unpublished"]], [1; 4]);
    assert!(left["warnings"][0]["reason"].as_str().unwrap().starts_with("'Differs' was skipped"));
}

#[tokio::test]
async fn every_import_refuses_an_empty_file() {
    let (_app, owner, pool) = with_pool().await;
    for address in [&format!("{pool}/import"), "/app/api/imports?name=net&format=csv", "/api/v1/quizzes/net/import"] {
        owner.upload(address, "\u{feff} \n").await.refused(400, "The file is empty.");
    }
}

#[tokio::test]
async fn an_export_too_large_to_load_back_comes_in_parts_that_do() {
    let (_app, owner, pool) = with_pool().await;
    for number in 0..5 {
        let picture = format!("<svg>{number}{}", " ".repeat(10_100_000));
        let picture = owner.upload(&format!("{pool}/images"), picture).await.expect(201);
        owner.publish(&pool, markdown(&format!("![a]({})", picture["url"].as_str().unwrap()))).await;
    }
    let report = owner.get(&format!("{pool}/export/report")).await.expect(200);
    assert!(report["warnings"][0]["reason"].as_str().unwrap().contains("give it in 2 parts"), "{report}");
    let part = |from, to, exported| json!({ "from": from, "to": to, "exported": exported, "loadsBack": true });
    assert_eq!(report["parts"], json!([part(1, 2, 2), part(3, 5, 3)]));

    let file = owner.get(&format!("{pool}/export?from=1&to=2")).await;
    let loaded = owner.upload("/app/api/imports?name=copy&dryRun=true", file.text).await.expect(200);
    assert_eq!(json!([loaded["imported"], loaded["warnings"]]), json!([2, []]));
}

#[tokio::test]
async fn one_bad_sample_among_more_answers_is_named_and_the_others_are_graded() {
    let (app, owner, pool) = with_pool().await;
    owner.publish(&pool, mcq("Q?")).await;
    let arguments = json!({ "questionId": 1, "answer": ["right"], "moreAnswers": [["no such choice"], ["wrong"]] });
    let tried = app.token("quiz").await.teaching().tool("try_answer", arguments).await;
    assert!(tried["more"][0]["refused"].is_string(), "{tried}");
    assert_eq!([&tried["score"], &tried["more"][1]["score"]], [1.0, 0.0]);
}
