use super::*;

async fn grade(class: &Class, address: &str, points: f64, comment: &str, revision: i64) -> Reply {
    class.teacher.put(address, json!({ "points": points, "comment": comment, "revision": revision })).await
}

#[tokio::test]
async fn every_type_is_graded_and_release_waits_for_the_open_answers() {
    let class = Class::with(TestApp::new().await, 2, one_of_each_type()).await;
    class.moves("start").await;
    let (sitting, blank) = (class.begin(0).await, class.begin(1).await);
    let answers: [&[&str]; 6] =
        [&["TCP"], &["secret resolver"], &["80", "UDP"], &["22", "53"], &["SYN", "SYN-ACK", "ACK"], &["Because."]];
    for (position, words) in answers.into_iter().enumerate() {
        sitting.say(position, words).await.expect(200);
    }
    grade(&class, &sitting.grades(5), 1.0, "", 0).await.refused(409, "attempt_open");
    class.moves("close").await;
    class.try_move("release").await.refused(409, "1 open answer");
    let pile = class.get(&format!("/questions/{}/answers", sitting.attempt["items"][5]["id"])).await;
    assert!(pile["ungraded"] == 1 && !pile.to_string().to_lowercase().contains("pupil"));
    grade(&class, &sitting.grades(5), 1.5, "", 0).await.refused(422, "from 0 to 1");
    grade(&class, &sitting.grades(5), 0.25, "Thin.", 0).await.expect(200);
    class.moves("release").await;

    let review = sitting.review().await.expect(200);
    assert_eq!(each(&review["items"], "points"), json!([1, 1, 0.5, 1, 1, 0.25]));
    assert_eq!(
        (&review["items"][5]["comment"], &review["outcome"]["grade"]["text"]),
        (&json!("Thin."), &json!("79.17"))
    );
    assert_eq!(blank.review().await.expect(200)["outcome"]["total"], 0);
}

#[tokio::test]
async fn two_graders_do_not_overwrite_each_other_and_the_history_stays() {
    let class = Class::new(1).await;
    class.moves("start").await;
    let address = class.sit(0, &["wrong"]).await.grades(0);
    grade(&class, &address, 1.0, " ", 0).await.refused(422, "Say why");
    let (one, other) =
        tokio::join!(grade(&class, &address, 0.5, "Close.", 0), grade(&class, &address, 1.0, "Fair.", 0));
    let (won, lost) = if one.status == 200 { (one, other) } else { (other, one) };
    lost.refused(409, "grade_conflict");
    assert_eq!(class.totals().await, json!([won.expect(200)["points"]]));
    class.teacher.put(&address, json!({ "points": null, "revision": 1 })).await.expect(200);
    let history = class.teacher.get(&format!("{address}/history")).await.expect(200);
    assert_eq!(
        (each(&history, "points"), class.totals().await),
        (json!([null, won.expect(200)["points"]]), json!([0]))
    );
}

#[tokio::test]
async fn a_grade_does_not_outlive_the_answer_that_it_was_for() {
    let class = Class::with(TestApp::new().await, 1, [essay()]).await;
    class.moves("start").await;
    let sitting = class.sit(0, &["First thoughts"]).await;
    let read =
        class.teacher.get(&format!("{}/script", sitting.address)).await.expect(200)["items"][0]["marking"]["revision"]
            .take();
    grade(&class, &sitting.grades(0), 1.0, "Good.", read.as_i64().unwrap()).await.expect(200);
    class.teacher.post(&format!("{}/reopen", sitting.address), json!({ "minutes": 5 })).await.expect(200);
    sitting.save(0, json!({ "text": "Second thoughts" }), 2).await.expect(200);
    class.moves("close").await;
    class.try_move("release").await.refused(409, "ungraded_answers");
}

#[tokio::test]
async fn a_wrong_key_is_regraded_for_the_class_after_a_preview() {
    let class = Class::new(3).await;
    class.moves("start").await;
    let item = class.sit(0, &["right", "right"]).await.attempt["items"][0]["id"].take();
    class.sit(1, &["wrong", "right"]).await;
    class.sit(2, &["also wrong"]).await;
    let regrade = async |body| class.teacher.post(&format!("{EXAM}/questions/{item}/regrade"), body).await;
    class.teacher.put("/api/v1/quizzes/net/questions/1", json!({ "answer": "wrong" })).await.expect(200);
    let preview = regrade(json!({ "dryRun": true })).await.expect(200);
    assert_eq!(
        (each(&preview["changes"], "name"), class.totals().await),
        (json!(["Pupil 0", "Pupil 1"]), json!([2, 1, 0]))
    );
    assert_eq!(regrade(json!({})).await.expect(200)["changes"], preview["changes"]);
    assert_eq!(class.totals().await, json!([1, 2, 0]));

    let mut config = mcq("First?")["config"].take();
    config["choices"][2]["correct"] = json!(true);
    regrade(json!({ "config": config })).await.expect(200);
    assert_eq!(class.totals().await, json!([2, 1, 1]));
    config["choices"].as_array_mut().unwrap().swap(0, 1);
    let seen = async || class.teacher.get("/app/api/attempts/2/script").await.expect(200)["items"].take();
    let before = seen().await;
    assert_eq!(
        (&regrade(json!({ "config": config })).await.expect(200)["changes"], seen().await),
        (&json!([]), before)
    );
    config["choices"][0]["text"] = json!("never shown");
    regrade(json!({ "config": config })).await.refused(409, "view_changed");
    assert_eq!((class.app.count("regrades").await, class.app.count("item_questions WHERE version = 1").await), (3, 2));
    regrade(json!({ "neutralised": true })).await.expect(200);
    assert_eq!((class.totals().await, &class.get("").await["maximum"]), (json!([1, 1, 0]), &json!(1)));
}

#[tokio::test]
async fn negative_marking_never_takes_a_total_below_zero_and_a_bonus_stays_out_of_the_maximum() {
    let class = Class::new(3).await;
    class.set(json!({ "negativeMarking": true, "items": [{ "questionId": 1, "points": 3 }, { "questionId": 2, "bonus": true }] })).await;
    class.moves("start").await;
    for (student, words) in [["wrong", ""], ["right", "wrong"], ["right", "right"]].iter().enumerate() {
        class.sit(student, words).await;
    }
    let grades = each(&each(&class.get("/results").await["students"], "outcome"), "grade");
    assert_eq!((class.totals().await, each(&grades, "text")), (json!([0, 2.5, 4]), json!(["0", "83.33", "100"])));
}

#[tokio::test]
async fn the_csv_keeps_names_as_text_a_near_miss_as_a_fail_and_the_absent_absent() {
    let class = Class::new(2).await;
    class
        .teacher
        .upload(&format!("{CLASSROOM}/roster"), "email,name\npupil0@example.org,Zoë Müller\npupil1@example.org,=1+1")
        .await
        .expect(200);
    let items = json!([{ "questionId": 1, "points": 69.96 }, { "questionId": 2, "points": 30.04 }]);
    class.set(json!({ "items": items, "gradingScale": { "kind": "percent", "passMark": 70 } })).await;
    class.moves("start").await;
    class.sit(0, &["right", "wrong"]).await;
    class.moves("close").await;
    let csv = class.teacher.get(&format!("{EXAM}/results.csv")).await.text;
    let lines = [
        "\u{feff}\"email\",\"name\",\"item 1 (of 69.96)\",\"item 2 (of 30.04)\",\"total\",\"grade\",\"result\",\"roster\"",
        r#""pupil1@example.org","'=1+1","","","","absent","","""#,
        r#""pupil0@example.org","Zoë Müller",69.96,0,69.96,69.96,"fail","""#,
    ];
    assert_eq!(csv.lines().collect::<Vec<_>>(), lines);
    assert!(class.teacher.get(&format!("{EXAM}/results.xlsx")).await.text.starts_with("PK"));
    assert!(
        class
            .teacher
            .get(&format!("{CLASSROOM}/gradebook.csv"))
            .await
            .text
            .ends_with("\"Zoë Müller\",69.96,\"fail\",\"\"\r\n")
    );
    assert_eq!(class.app.count("audit_log WHERE action LIKE '%.export'").await, 3);
    let book = class.teacher.get(&format!("{CLASSROOM}/gradebook")).await.expect(200);
    assert_eq!(
        (&book["students"][0]["outcomes"], &book["students"][1]["outcomes"][0]["grade"]["passed"]),
        (&json!([null]), &json!(false))
    );
}

#[tokio::test]
async fn after_release_a_student_sees_what_the_feedback_setting_allows() {
    let class = Class::new(1).await;
    class.moves("start").await;
    let sitting = class.sit(0, &["right"]).await;
    class.moves("close release").await;
    for (feedback, items, has_key) in [("full", 2, true), ("points", 2, false), ("grade", 0, false)] {
        class.set(json!({ "feedback": feedback })).await;
        let review = sitting.review().await.expect(200);
        assert_eq!(
            (review["items"].as_array().unwrap().len(), review.to_string().contains("\"key\"")),
            (items, has_key)
        );
    }
    class.moves("unrelease").await;
    sitting.review().await.refused(403, "not_released");
    class.set(json!({ "feedback": "none" })).await;
    class.moves("release").await;
    sitting.review().await.expect(403);
}

#[tokio::test]
async fn a_student_whose_attempt_is_reopened_is_not_absent() {
    let class = Class::new(2).await;
    class.moves("start").await;
    let sitting = class.sit(0, &["right"]).await;
    class.moves("close").await;
    class.teacher.post(&format!("{}/reopen", sitting.address), json!({ "minutes": 5 })).await.expect(200);
    for file in [format!("{CLASSROOM}/gradebook.csv"), format!("{EXAM}/results.csv")] {
        let text = class.teacher.get(&file).await.text;
        let grades: Vec<_> =
            text.lines().skip(1).map(|line| line.rsplit(',').nth(2).unwrap().trim_matches('"')).collect();
        assert_eq!(grades, ["in progress", "absent"], "{file}");
    }
}

#[tokio::test]
async fn a_blank_is_regraded_as_a_number() {
    let config = |answer| json!({ "prompt": "Port {{1}}", "blanks": [{ "answers": [answer] }] });
    let cloze = json!({ "type": "cloze", "config": config(json!({ "text": "80" })) });
    let class = Class::with(TestApp::new().await, 1, [cloze]).await;
    class.moves("start").await;
    let item = class.sit(0, &["80.0"]).await.attempt["items"][0]["id"].take();
    let key = json!({ "config": config(json!({ "number": 80 })) });
    class.teacher.post(&format!("{EXAM}/questions/{item}/regrade"), key).await.expect(200);
    assert_eq!(class.totals().await, json!([1]));
}
