use std::sync::{Arc, RwLock};

use futures_util::future::join_all;
use quizhall_core::random::Random;
use quizhall_server::Shuffling;
use tokio::sync::Semaphore;

use crate::support::*;

fn keywords(patterns: &[&str]) -> Value {
    let answers: Vec<Value> = patterns.iter().map(|pattern| json!({ "regex": pattern })).collect();
    json!({ "type": "short", "config": { "prompt": "What does TCP do?", "answers": answers } })
}

#[tokio::test]
async fn validating_grading_and_previews_take_no_lock() {
    let class = Class::with(TestApp::new().await, 1, [keywords(&[".*resend.*", ".*order.*"])]).await;
    class.moves("start").await;
    let (sitting, teacher) = (class.begin(0).await, &class.teacher);
    sitting.say(0, &["It resends."]).await.expect(200);
    sitting.submit().await;
    teacher.post("/app/api/runs", json!({ "poolId": 1 })).await.expect(201);

    let mut held = class.app.hold_writer().await;
    sql("UPDATE pools SET name = name").run(&mut held).await.unwrap();
    let mut broken = keywords(&["a", "(b"]);
    teacher.post(&format!("{POOL}/questions"), broken.clone()).await.refused(422, "unclosed group");
    teacher.patch("/app/api/questions/1", json!({ "config": broken["config"] })).await.refused(422, "unclosed group");
    broken["revision"] = json!(1);
    teacher.put(&format!("{POOL}/questions/1"), broken).await.refused(422, "unclosed group");
    teacher.put("/api/v1/quizzes/net/questions/1", json!({ "question": " " })).await.expect(422);
    sitting.save(0, json!({ "text": "x".repeat(2001) }), 2).await.expect(422);

    let regrade = json!({ "config": keywords(&[".*order.*"])["config"], "dryRun": true });
    let preview =
        teacher.post(&format!("{EXAM}/questions/{}/regrade", sitting.attempt["items"][0]["id"]), regrade).await;
    assert_eq!(preview.expect(200)["changes"][0]["after"]["total"], 0);
}

#[tokio::test]
async fn one_accounts_heavy_work_holds_up_neither_saves_nor_others_heavy_work() {
    let (gate, begun) = (Arc::new(RwLock::new(())), Arc::new(Semaphore::new(0)));
    let (own_gate, tell) = (gate.clone(), begun.clone());
    let stalling = Shuffling::new(move |seed| {
        tell.add_permits(1);
        drop(own_gate.read().unwrap());
        Random::new(seed)
    });
    let class = Class::with(TestApp::builder().shuffling(stalling).start().await, 2, [keywords(&[".*resend.*"])]).await;
    class.moves("start").await;
    let (sitting, neighbour) = (class.begin(0).await, class.students[1].clone());
    neighbour.create_quiz("net").await;
    neighbour.add(question("Mine")).await;
    begun.forget_permits(usize::MAX);

    let ((is_shut, shut), (open, opened)) = (tokio::sync::oneshot::channel(), std::sync::mpsc::channel::<()>());
    std::thread::spawn(move || {
        let _shut = gate.write().unwrap();
        is_shut.send(()).unwrap();
        let _ = opened.recv();
    });
    shut.await.unwrap();
    let runs = tokio::spawn(async move {
        join_all((0..30).map(|_| neighbour.post("/app/api/runs", json!({ "quiz": "net" })))).await
    });
    begun.acquire_many(2).await.unwrap().forget();

    sitting.say(0, &["It resends."]).await.expect(200);
    sitting.submit().await;
    assert_eq!((class.totals().await, begun.available_permits()), (json!([1, null]), 0));
    drop(open);
    assert!(runs.await.unwrap().iter().all(|reply| reply.status == 201));
}

#[tokio::test]
async fn a_save_goes_before_the_transactions_that_wait() {
    let class = Class::new(1).await;
    class.moves("start").await;
    let (sitting, held, db) = (class.begin(0).await, class.app.hold_writer().await, class.app.db.clone());
    let mut never_ending = Box::pin(db.begin());
    let begun = futures_util::poll!(&mut never_ending);
    // PostgreSQL has nothing to wait for, and may have answered already.
    assert!(begun.is_pending() || !db.has_one_writer());
    let (saved, ()) = tokio::join!(sitting.say(0, &["right"]), async {
        class.app.until_queued(1).await;
        drop(held);
    });
    saved.expect(200);
}

#[tokio::test]
async fn an_override_after_the_release_leaves_the_statistics_to_a_job() {
    let class = Class::new(10).await;
    class.moves("start").await;
    let sittings = join_all((0..10).map(|student| class.sit(student, &["right", "wrong"]))).await;
    class.moves("close release").await;
    class.app.run_jobs().await;
    for sitting in &sittings[..2] {
        class
            .teacher
            .put(&sitting.grades(1), json!({ "points": 1, "comment": "Fair.", "revision": 0 }))
            .await
            .expect(200);
    }
    let facility = async || each(&class.teacher.get(&format!("{POOL}/statistics")).await.expect(200), "facility");
    assert_eq!((facility().await, class.app.count("jobs").await), (json!([1.0, 0.0]), 1));
    class.app.run_jobs().await;
    assert_eq!((facility().await, class.app.count("jobs").await), (json!([1.0, 0.2]), 0));
}

#[tokio::test]
async fn an_answer_that_meets_a_regrade_is_graded_by_the_new_key() {
    let class = Class::with(TestApp::new().await, 12, [keywords(&["old.*"])]).await;
    class.moves("start").await;
    let sittings = join_all((0..12).map(|student| class.begin(student))).await;
    let address = format!("{EXAM}/questions/{}/regrade", sittings[0].attempt["items"][0]["id"]);
    let saving = async {
        for (number, sitting) in sittings.iter().enumerate() {
            sitting.say(0, &[&format!("new {number}")]).await.expect(200);
        }
    };
    let (regraded, ()) =
        tokio::join!(class.teacher.post(&address, json!({ "config": keywords(&["new.*"])["config"] })), saving);
    regraded.expect(200);
    class.moves("close").await;
    assert_eq!(class.totals().await, json!([1; 12].to_vec()));
}

#[tokio::test]
async fn the_papers_of_old_exams_stay_in_memory_among_many_newer_ones() {
    let class = Class::new(1).await;
    let copy = async || {
        class.teacher.post(&format!("{EXAM}/copy"), json!({ "classroomId": 1 })).await.expect(201)["id"].take()
    };
    let second = format!("/app/api/evaluations/{}", copy().await);
    class.moves("start").await;
    class.teacher.post(&format!("{second}/start"), json!({})).await.expect(200);
    for _ in 0..70 {
        class.teacher.get(&format!("/app/api/evaluations/{}/live", copy().await)).await.expect(200);
    }
    let student = class.students[0].clone();
    let sittings = [
        class.begin(0).await,
        Sitting::of(student.post(&format!("{second}/attempt"), json!({})).await.expect(200), student),
    ];
    class.app.execute("DROP VIEW regraded_questions").await.unwrap();
    for sitting in sittings {
        sitting.say(0, &["right"]).await.expect(200);
    }
}

#[tokio::test]
async fn a_large_change_goes_in_steps_or_waits_for_the_end_of_the_exam() {
    let (class, quiz) = (Class::new(2).await, "/api/v1/quizzes/large/questions");
    let (neighbour, file) = (&class.students[1], bank_of(5001).replace("answer: A", "answer: A, category: All"));
    class.moves("start").await;
    let sitting = class.begin(0).await;
    neighbour.upload("/app/api/imports?name=large", &file).await.expect(200);
    assert_eq!(neighbour.delete(quiz).await.expect(200)["deleted_count"], 5001);
    assert_eq!(each(&neighbour.get("/app/api/trash").await.expect(200), "questionCount"), json!([5001]));
    assert_eq!(neighbour.post("/app/api/trash/1/restore", json!({})).await.expect(200)["restored"], 5001);
    assert_eq!((class.app.count("trash").await, class.app.count("live_questions").await), (0, 5003));

    let ids = neighbour.get("/app/api/pools/2/question-ids").await.expect(200);
    let (replace, newer) = ("/app/api/imports?name=large&replace=true", file.replace("answer: A", "answer: B"));
    let one_changed = neighbour.upload(replace, file.replacen("answer: A", "answer: B", 1)).await.expect(200);
    assert_eq!(one_changed["changes"]["updated"], 1, "only what changes is written");
    let all_at_once = async || {
        [
            neighbour.upload(replace, &newer).await,
            neighbour.put("/app/api/pools/2/categories/1", json!({ "name": "Renamed" })).await,
            neighbour
                .post(
                    "/app/api/pools/2/questions/bulk",
                    json!({ "ids": ids, "action": "tag", "add": ["a"], "remove": [] }),
                )
                .await,
        ]
    };
    if class.app.db.has_one_writer() {
        all_at_once().await.iter().for_each(|reply| reply.refused(409, "exam_under_way"));
    }
    sitting.submit().await;
    assert_eq!(all_at_once().await.map(|reply| reply.status), [200; 3]);
}

#[tokio::test]
async fn undoing_a_large_load_waits_for_the_end_of_the_exam() {
    let (class, undo) = (Class::new(2).await, "/api/v1/quizzes/net/undo-load");
    let neighbour = &class.students[1];
    neighbour.create_quiz("net").await;
    neighbour.upload("/app/api/imports?name=net", bank_of(5001)).await.expect(200);
    class.moves("start").await;
    let sitting = class.begin(0).await;
    if class.app.db.has_one_writer() {
        neighbour.post(undo, json!({})).await.refused(409, "exam_under_way");
    }
    sitting.submit().await;
    assert_eq!(neighbour.post(undo, json!({})).await.expect(200)["removed"], 5001);
}

#[tokio::test]
async fn a_purge_takes_large_versions_and_long_histories_whole() {
    let (app, owner) = TestApp::with_quiz().await;
    let address = owner.add(question(&"long ".repeat(5000))).await;
    for number in 0..8 {
        owner.put(&address, json!({ "question": format!("Version {number}") })).await.expect(200);
    }
    owner.add(question(&"kept ".repeat(5000))).await;
    owner.delete(&address).await.expect(200);
    owner.delete("/app/api/trash").await.expect(200);
    assert_eq!(
        (app.count("question_versions").await, app.count("question_versions WHERE question_id = 2").await),
        (1, 1)
    );
}
