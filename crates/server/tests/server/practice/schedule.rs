use std::time::Duration;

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
    let progress = progress(&owner).await;
    assert_eq!(
        json!([progress["doneToday"], progress["today"]["reviews"], progress["today"]["new"]]),
        json!([2, 1, 0])
    );

    app.pass(HOUR);
    assert_eq!(Run::start(&owner, json!({ "mode": "due" })).await.question_ids().await, [2, 3, 4]);
    let today = json!({ "day": "2026-12-31", "reviews": 1, "new": 2 });
    let agenda = owner.get("/app/api/agenda").await.expect(200);
    let standing = ["poolId", "today", "examDate", "unfinishedRunId", "minutesLeft"].map(|field| &agenda[0][field]);
    assert_eq!(json!([standing, agenda[0]["mastery"]["seen"]]), json!([[1, today, null, 2, 1], 2]));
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
    assert_eq!((&paced["exam"]["predictedWithoutStudy"], &paced["exam"]["predicted"]), (&json!(0), &json!(80)));
    assert_eq!(each(&paced["efforts"], "target"), json!([70, 80, 90, 95]));
    assert!(paced["efforts"][0]["minutesPerDay"].as_u64() < paced["efforts"][2]["minutesPerDay"].as_u64());
    assert_eq!(owner.get("/app/api/agenda").await.expect(200)[0]["exam"], paced["exam"]);
    assert_eq!(paced["load"].as_array().unwrap().len(), 14);
    app.pass(DAY * 22);
    assert_eq!(progress(&owner).await["exam"], Value::Null);
}

#[tokio::test]
async fn mastery_is_of_what_was_seen_by_category_with_those_below_it() {
    let (_app, owner) = with_bank(
        "- {question: One?, choices: [yes, no], answer: yes, category: Net / DNS}
- {question: Two?, choices: [yes, no], answer: yes, category: Net / TCP}
- {question: Three?, choices: [yes, no], answer: yes, category: Net / DNS}",
    )
    .await;
    let run = Run::start(&owner, json!({ "mode": "ordered" })).await;
    run.say(1, &["yes"]).await;
    run.say(2, &["no"]).await;
    run.finish().await;
    let progress = progress(&owner).await;
    assert_eq!(each(&progress["categories"], "path"), json!(["Net", "Net / DNS", "Net / TCP"]));
    assert_eq!(each(&progress["categories"], "known"), json!([40, 80, 0]));
    assert_eq!(each(&progress["categories"], "seen"), json!([2, 1, 1]));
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
async fn following_the_advice_gives_what_it_says() {
    let (_app, owner) = with_bank(&bank_of(200)).await;
    let with = async |plan: &Value| {
        owner.put("/app/api/pools/1/plan", plan.clone()).await.expect(200);
        progress(&owner).await
    };
    for (plan, remedy) in [
        (json!({ "examDate": "2027-01-01", "target": 95 }), "lower_target"),
        (json!({ "examDate": "2027-01-05", "newPerDay": 1 }), "automatic_new"),
        (json!({ "examDate": "2027-01-05", "minutesPerDay": 5 }), "more_minutes"),
        (json!({ "examDate": "2027-01-05", "minutesPerDay": 5, "newPerDay": 5 }), "no_limits"),
        (json!({ "examDate": "2027-01-02", "restDays": ["thursday", "friday"] }), "no_rest_days"),
    ] {
        let behind = with(&plan).await;
        let advice = &behind["advice"][0];
        assert_eq!(json!([behind["exam"]["onTrack"], advice["remedy"]]), json!([false, remedy]));
        let best = if remedy == "lower_target" { &Value::Null } else { &advice["predicted"] };
        assert_eq!(&behind["exam"]["predictedWithoutLimits"], best);
        let after = with(&advice["plan"]).await;
        assert_eq!(json!([after["exam"]["onTrack"], after["exam"]["predicted"]]), json!([true, advice["predicted"]]));
    }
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

#[tokio::test]
async fn an_assistant_is_told_what_targets_cost_and_what_would_help() {
    let (app, owner) = with_bank(&bank_of(50)).await;
    owner.put("/app/api/pools/1/plan", json!({ "examDate": "2027-01-05", "newPerDay": 1 })).await.expect(200);
    let told = app.token("quiz").await.tool("practice", json!({ "action": "progress", "quiz_name": "net" })).await;
    assert!(told["exam"]["minutes_a_day_by_target_pct"]["80"].is_u64(), "{told}");
    assert!(told["exam"]["would_help"][0].as_str().unwrap().starts_with("Let the plan choose"), "{told}");
}

#[tokio::test]
async fn a_plan_with_no_time_for_study_is_refused() {
    let (_app, owner) = with_bank(&bank_of(5)).await;
    let week = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    owner.put("/app/api/pools/1/plan", json!({ "restDays": week })).await.refused(422, "at least one day");
    owner.put("/app/api/pools/1/plan", json!({ "minutesPerDay": 0 })).await.refused(422, "minutesPerDay");
    owner.put("/app/api/pools/1/plan", json!({ "restDays": ["thursday"] })).await.expect(200);
    assert_eq!(progress(&owner).await["isRestDay"], true);
    Run::try_start(&owner, json!({ "mode": "due" })).await.refused(409, "Nothing more is due today.");
}

/// Waits a day, and answers the quiz's first questions in six seconds each.
async fn study_a_day(app: &TestApp, learner: &Client, count: usize, is_right: impl Fn(usize) -> bool) {
    app.pass(DAY);
    let run = Run::start(learner, json!({ "mode": "ordered", "count": count })).await;
    for position in 1..=count {
        app.pass(Duration::from_secs(6));
        run.say(position, &[if is_right(position) { "yes" } else { "no" }]).await;
    }
}

#[tokio::test]
async fn doing_part_of_todays_work_leaves_the_rest_and_minutes_are_at_the_learners_pace() {
    let (app, owner) = with_bank(&bank_of(60)).await;
    assert_eq!(progress(&owner).await["secondsPerAnswer"], Value::Null);
    study_a_day(&app, &owner, 40, |position| position % 3 > 0).await;
    study_a_day(&app, &owner, 20, |position| position % 2 > 0).await;
    app.pass(DAY);
    owner.put("/app/api/pools/1/plan", json!({ "examDate": "2027-01-08", "target": 92 })).await.expect(200);
    assert_eq!(progress(&owner).await["secondsPerAnswer"], 6);

    let mut left = Run::start(&owner, json!({ "mode": "due" })).await.question_ids().await;
    assert!(left.len() > 12 && left.iter().any(|&id| id <= 40), "{left:?}");
    let mut has_missed = false;
    while !left.is_empty() {
        let run = Run::start(&owner, json!({ "mode": "due" })).await;
        assert_eq!(run.question_ids().await, left);
        for position in 1..=left.len().min(4) {
            let is_missed = position == 2 && !has_missed;
            run.say(position, &[if is_missed { "no" } else { "yes" }]).await;
            let question = left.remove(0);
            left.extend(is_missed.then_some(question));
        }
        has_missed = true;
    }
    Run::try_start(&owner, json!({ "mode": "due" })).await.refused(409, "Nothing more is due today.");
}

#[tokio::test]
async fn from_400_reviews_the_schedule_becomes_the_learners_own_overnight() {
    let (app, owner) = with_bank(&bank_of(81)).await;
    for row in [
        "reviews (question_id, user_id, day, reviewed_at, rating, due_day) VALUES (81, 1, 20000, 5, 'good', 30000)",
        "cards (question_id, user_id, stability, difficulty, first_day, last_day, missed, due_day)
         VALUES (81, 1, 2306500, 2118104, 20000, 20000, FALSE, 30000)",
    ] {
        app.execute(&format!("INSERT INTO {row}")).await.unwrap();
    }
    let is_fitted = async || {
        app.run_jobs().await;
        progress(&owner).await["isFitted"] == true
    };
    for day in 0..5 {
        assert!(!is_fitted().await);
        study_a_day(&app, &owner, 80, |position| (position * position / 3 + day) % 2 == 0).await;
    }
    assert!(!is_fitted().await);
    app.pass(DAY);
    assert!(is_fitted().await);
    assert_eq!(app.count("cards WHERE question_id = 81 AND stability <> 2306500 AND due_day = 30000").await, 1);
    assert_eq!(app.count("memory_models WHERE fit_at = 500 AND NOT is_stale").await, 1);

    study_a_day(&app, &owner, 80, |_| true).await;
    assert_eq!(app.count("jobs WHERE kind = 'fit_schedule'").await, 0);
    study_a_day(&app, &owner, 20, |_| true).await;
    app.pass(DAY);
    app.run_jobs().await;
    assert_eq!(app.count("memory_models WHERE fit_at = 625").await, 1);
}

#[tokio::test]
async fn the_day_begins_in_the_accounts_time_zone_in_summer_and_winter() {
    let app = TestApp::new().await;
    let learner = app.browser("learner@example.org", "student").await;
    learner.create_quiz("net").await;
    let (address, zone) = ("/app/api/me/time-zone", |name| json!({ "timeZone": name }));
    learner.put(address, zone("Mars/Olympus")).await.refused(422, "timeZone");
    assert_eq!(learner.post(address, zone("Asia/Tokyo")).await.expect(200)["timeZone"], "Asia/Tokyo");
    assert_eq!(learner.post(address, zone("UTC")).await.expect(200)["timeZone"], "Asia/Tokyo");
    learner.put(address, zone("America/Los_Angeles")).await.expect(200);

    // It is 07:00 UTC. An offset holds for the request that gives it, and does not displace the zone.
    let script = app.token_of(&learner, "api").await;
    script.put("/app/api/pools/1/plan?utcOffset=540", json!({})).await.expect(200);
    assert_eq!(script.get("/app/api/progress?quiz=net&utcOffset=540").await.expect(200)["today"]["day"], "2026-12-31");
    assert_eq!(progress(&script).await["today"]["day"], "2026-12-30");
    app.pass(DAY * 80);
    assert_eq!(progress(&script).await["today"]["day"], "2027-03-21");
}
