use super::*;

async fn progress(learner: &Client) -> Value {
    learner.get("/app/api/progress?quiz=net").await.expect(200)
}

#[tokio::test]
async fn each_day_brings_its_share_of_new_questions_and_yesterdays_mistakes() {
    let (app, owner) = with_bank(&bank_of(5)).await;
    owner.put("/app/api/pools/1/plan", json!({ "newPerDay": 2 })).await.expect(200);
    // It is 07:00 UTC, and so 23:00 the day before for this learner.
    let run = Run::start(&owner, json!({ "mode": "due", "utcOffset": -480 })).await;
    assert_eq!(run.question_ids().await, [1, 2]);
    run.say(1, &["yes"]).await;
    run.say(2, &["no"]).await;
    Run::try_start(&owner, json!({ "mode": "due" })).await.refused(409, "Nothing more is due today.");
    assert_eq!(progress(&owner).await["doneToday"], 2);

    app.pass(HOUR);
    assert_eq!(Run::start(&owner, json!({ "mode": "due" })).await.question_ids().await, [2, 3, 4]);
    let today = json!({ "day": "2026-12-31", "reviews": 1, "new": 2 });
    let agenda = owner.get("/app/api/agenda").await.expect(200);
    assert_eq!(agenda, json!([{ "poolId": 1, "today": today, "examDate": null, "unfinishedRunId": 2 }]));
}

#[tokio::test]
async fn progress_says_whether_the_plan_reaches_the_target() {
    let (app, owner) = with_bank(&bank_of(1000)).await;
    owner.put("/app/api/pools/1/plan", json!({ "examDate": "2026-12-30" })).await.refused(422, "examDate");
    owner.put("/app/api/pools/1/plan", json!({ "examDate": "2027-01-21", "newPerDay": 10 })).await.expect(200);
    assert_eq!(progress(&owner).await["exam"]["onTrack"], false);
    owner.put("/app/api/pools/1/plan", json!({ "examDate": "2027-01-21" })).await.expect(200);
    let paced = progress(&owner).await;
    assert_eq!((&paced["exam"]["onTrack"], &paced["exam"]["daysLeft"]), (&json!(true), &json!(21)));
    assert_eq!((&paced["exam"]["predictedWithoutStudy"], &paced["today"]["new"]), (&json!(0), &json!(72)));
    assert_eq!(paced["load"].as_array().unwrap().len(), 14);
    app.pass(DAY * 22);
    assert_eq!(progress(&owner).await["exam"], Value::Null);
}

#[tokio::test]
async fn mastery_is_told_by_category_with_those_below_it() {
    let (_app, owner) = with_bank(
        "- {question: One?, choices: [yes, no], answer: yes, category: Net / DNS}
- {question: Two?, choices: [yes, no], answer: yes, category: Net / TCP}",
    )
    .await;
    let run = Run::start(&owner, json!({ "mode": "ordered" })).await;
    run.say(1, &["yes"]).await;
    run.say(2, &["no"]).await;
    let progress = progress(&owner).await;
    assert_eq!(each(&progress["categories"], "path"), json!(["Net", "Net / DNS", "Net / TCP"]));
    assert_eq!(each(&progress["categories"], "known"), json!([40, 80, 0]));
    assert_eq!(each(&progress["scores"], "percent"), json!([50]));
}

#[tokio::test]
async fn a_failed_mock_on_the_morning_of_the_exam_is_not_on_track() {
    let (_app, owner) = with_bank(&bank_of(2)).await;
    let run = Run::start(&owner, json!({})).await;
    for position in [1, 2] {
        run.say(position, &["no"]).await;
    }
    owner.put("/app/api/pools/1/plan", json!({ "examDate": "2026-12-31" })).await.expect(200);
    let exam = progress(&owner).await["exam"].take();
    assert_eq!(json!([exam["predicted"], exam["predictedWithoutStudy"], exam["onTrack"]]), json!([0, 0, false]));
}

#[tokio::test]
async fn a_quiz_that_is_given_no_clock_takes_that_of_another_but_not_its_plan() {
    let (_app, owner) = with_bank(&bank_of(5)).await;
    owner.create_quiz("other").await;
    owner.put("/app/api/pools/2/plan?utcOffset=-480", json!({ "newPerDay": 2 })).await.expect(200);
    assert_eq!(progress(&owner).await["today"], json!({ "day": "2026-12-30", "reviews": 0, "new": 5 }));
}

#[tokio::test]
async fn higher_daily_limits_are_advised_only_where_they_raise_the_prediction() {
    let (_app, owner) = with_bank(&bank_of(20)).await;
    let outlook = async |plan| {
        owner.put("/app/api/pools/1/plan", plan).await.expect(200);
        progress(&owner).await["exam"].take()
    };
    let short_of_days = outlook(json!({ "examDate": "2027-01-01" })).await;
    assert_eq!(json!([short_of_days["onTrack"], short_of_days["predictedWithoutLimits"]]), json!([false, null]));
    let limited = outlook(json!({ "examDate": "2027-01-05", "newPerDay": 1 })).await;
    let raised = outlook(json!({ "examDate": "2027-01-05", "newPerDay": 5000, "reviewsPerDay": 5000 })).await;
    assert_eq!(limited["predictedWithoutLimits"], raised["predicted"]);
}

#[tokio::test]
async fn a_chat_goes_by_the_clock_that_it_gives_or_that_the_home_page_last_had() {
    let app = TestApp::new().await;
    let learner = app.browser("learner@example.org", "student").await;
    learner.create_quiz("net").await;
    learner.upload("/api/v1/quizzes/net/import", bank_of(1)).await.expect(201);
    let (tutor, start) = (app.token_of(&learner, "quiz").await, json!({ "action": "start", "quiz_name": "net" }));
    tutor.tool("practice", start.clone()).await;
    assert_eq!(progress(&learner).await["today"]["day"], "2026-12-31");

    learner.get("/app/api/agenda?utcOffset=-480").await.expect(200);
    tutor.tool("practice", start.clone()).await;
    assert_eq!(progress(&learner).await["today"]["day"], "2026-12-30");

    let mut in_tokyo = start;
    in_tokyo["utc_offset"] = json!(540);
    tutor.tool("practice", in_tokyo).await;
    app.pass(HOUR * 9);
    assert_eq!(progress(&learner).await["today"]["day"], "2027-01-01");
}
