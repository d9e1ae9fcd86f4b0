use super::*;

/// The first five know the first two questions, and take `wrong` for the key of the third.
async fn closed_exam(students: usize) -> Class {
    let class = Class::with(TestApp::new().await, students, ["First?", "Second?", "Miskeyed?"].map(mcq)).await;
    class.moves("start").await;
    for student in 0..students {
        class
            .sit(student, if student < 5 { &["right", "right", "wrong"] } else { &["wrong", "also wrong", "right"] })
            .await;
    }
    class.moves("close").await;
    class
}

async fn of_pool(class: &Class) -> Value {
    class.teacher.get(&format!("{POOL}/statistics")).await.expect(200)
}

#[tokio::test]
async fn an_evaluations_figures_point_to_a_wrong_key() {
    let class = closed_exam(10).await;
    let figures = class.get("/statistics").await;
    assert_eq!((&figures["mean"], &figures["median"], &figures["passed"]), (&json!(1.5), &json!(1.5), &json!(5)));
    assert_eq!(figures["histogram"], json!([0, 0, 0, 5, 0, 0, 5, 0, 0, 0]));
    assert!((figures["alpha"].as_f64().unwrap() + 3.0).abs() < 1e-9);
    let miskeyed = &figures["questions"][2];
    assert!((miskeyed["discrimination"].as_f64().unwrap() + 1.0).abs() < 1e-9);
    assert_eq!((each(&miskeyed["choices"], "picked"), &miskeyed["likelyKey"]), (json!([5, 5, 0]), &json!("wrong")));
    assert_eq!(figures["questions"][0]["discrimination"], Value::Null);
}

#[tokio::test]
async fn a_pool_counts_only_released_evaluations_with_ten_answers() {
    let (small, large) = (closed_exam(9).await, closed_exam(10).await);
    assert_eq!(of_pool(&large).await, json!([]));
    small.moves("release").await;
    large.moves("release").await;
    small.app.run_jobs().await;
    large.app.run_jobs().await;
    assert_eq!((of_pool(&small).await, each(&of_pool(&large).await, "facility")), (json!([]), json!([0.5, 0.5, 0.5])));

    let gravest = async || large.teacher.get(&format!("{POOL}/review")).await.expect(200)["findings"][0].take();
    assert_eq!(gravest().await["kind"], "likely_wrong_key");
    assert_eq!(gravest().await["flaws"].as_array().unwrap().last().unwrap()["questionId"], 3);
    large.moves("unrelease").await;
    assert_eq!(of_pool(&large).await, json!([]));
}

#[tokio::test]
async fn a_key_that_was_corrected_in_an_evaluation_is_still_flagged_in_its_pool() {
    let class = closed_exam(10).await;
    let item = class.get("/statistics").await["questions"][2]["id"].take();
    let mut config = class.teacher.get(&format!("{POOL}/questions/3")).await.expect(200)["published"]["config"].take();
    (config["choices"][0]["correct"], config["choices"][1]["correct"]) = (json!(true), json!(false));
    let regrade = json!({ "config": config, "explanation": "As it turns out." });
    class.teacher.post(&format!("{EXAM}/questions/{item}/regrade"), regrade).await.expect(200);
    class.moves("release").await;
    class.app.run_jobs().await;
    assert_eq!(class.get("/statistics").await["questions"][2]["likelyKey"], Value::Null);
    assert_eq!(of_pool(&class).await[2]["likelyKey"], "wrong");
    assert!(class.teacher.get("/app/api/attempts/1/script").await.text.contains("As it turns out."));
}

#[tokio::test]
async fn a_pools_figures_follow_a_change_of_the_attempt_that_counts() {
    let class = Class::with(TestApp::new().await, 10, [mcq("First?")]).await;
    class.set(json!({ "mode": "exercise" })).await;
    class.moves("start").await;
    for student in 0..10 {
        class.sit(student, &["right"]).await;
        class.sit(student, &["wrong"]).await;
    }
    class.moves("close release").await;
    for (keep, facility) in [("best", 1.0), ("last", 0.0)] {
        class.set(json!({ "keep": keep })).await;
        class.app.run_jobs().await;
        assert_eq!(of_pool(&class).await[0]["facility"], facility);
    }
}
