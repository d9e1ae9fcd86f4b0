use std::collections::HashSet;

use super::*;

fn prompts(sitting: &Sitting) -> Value {
    each(&each(&sitting.attempt["items"], "view"), "prompt")
}

#[tokio::test]
async fn only_the_moves_of_the_life_cycle_are_legal() {
    let class = Class::new(0).await;
    let steps = ["start", "pause", "resume", "close", "release", "unrelease"];
    for (legal, next) in [
        ("start", "start"),
        ("pause close", "pause"),
        ("resume close", "close"),
        ("release", "release"),
        ("unrelease", "unrelease"),
    ] {
        for step in steps.into_iter().filter(|step| !legal.split(' ').any(|legal| legal == *step)) {
            class.try_move(step).await.refused(409, "illegal_transition");
        }
        class.moves(next).await;
    }
    assert_eq!(class.get("").await["state"], "closed");
}

#[tokio::test]
async fn items_are_frozen_versions_of_linked_questions() {
    let class = Class::new(1).await;
    let unlinked = class.teacher.publish(&class.teacher.create_pool("Other").await, mcq("Elsewhere?")).await;
    class
        .teacher
        .post(&format!("{EXAM}/items"), json!({ "questionIds": [unlinked] }))
        .await
        .refused(422, "question_not_linked");
    class.teacher.post(&format!("{EXAM}/items"), json!({ "questionIds": [1] })).await.refused(422, "twice");
    for id in [1, 2] {
        class
            .teacher
            .put(&format!("/api/v1/quizzes/net/questions/{id}"), json!({ "question": format!("New {id}?") }))
            .await
            .expect(200);
    }
    let items = json!([{ "questionId": 2, "points": 2.5, "latestVersion": true }, { "questionId": 1, "bonus": true }]);
    class.teacher.patch(EXAM, json!({ "items": items, "revision": 0 })).await.refused(409, "edit_conflict");
    assert_eq!(class.set(json!({ "items": items })).await["maximum"], 2.5);

    class.moves("start").await;
    assert_eq!(prompts(&class.begin(0).await), json!(["New 2?", "First?"]));
    for changes in [json!({ "items": items }), json!({ "shuffleChoices": false }), json!({ "mode": "exercise" })] {
        class.teacher.patch(EXAM, changes).await.refused(409, "has_begun");
    }
}

#[tokio::test]
async fn purging_its_pool_takes_nothing_from_an_evaluation() {
    let class = Class::new(1).await;
    let picture =
        async |content: String| class.teacher.upload(&format!("{POOL}/images"), content).await.expect(201)["id"].take();
    let [shown, explained] = [picture(PICTURE.to_owned()).await, picture(PICTURE.replace('1', "2")).await]
        .map(|id| id.as_str().unwrap().to_owned());
    let mut question = mcq(&format!("![a](image:{shown})"));
    (question["format"], question["explanation"]) = (json!("markdown"), json!(format!("![b](image:{explained})")));
    class.set(json!({ "items": [{ "questionId": class.teacher.publish(POOL, question).await }] })).await;
    class.teacher.delete(POOL).await.expect(200);
    class.teacher.delete("/app/api/trash").await.expect(200);

    class.moves("start").await;
    let sitting = class.sit(0, &["right"]).await;
    let status = async |id: &str| sitting.student.get(&format!("{}/images/{id}", sitting.address)).await.status;
    assert_eq!((status(&shown).await, status(&explained).await), (200, 404));
    class.moves("close release").await;
    assert_eq!((status(&explained).await, class.totals().await), (200, json!([1])));
}

#[tokio::test]
async fn draws_are_frozen_on_leaving_draft_and_give_nobody_a_question_twice() {
    let class = Class::new(8).await;
    let draw = |count| json!({ "draw": { "poolId": 1, "count": count } });
    class.teacher.patch(EXAM, json!({ "items": [{ "questionId": 1 }, draw(2)] })).await.refused(422, "too few");
    for prompt in ["Third?", "Fourth?"] {
        class.teacher.publish(POOL, mcq(prompt)).await;
    }
    class.teacher.patch(EXAM, json!({ "items": [draw(3), draw(2)] })).await.refused(422, "too few");
    class.set(json!({ "items": [draw(2), { "questionId": 1 }, draw(1)] })).await;
    class.teacher.publish(POOL, mcq("In time?")).await;
    class.moves("start").await;
    class.teacher.publish(POOL, mcq("Too late?")).await;
    assert_eq!(class.get("").await["items"][0]["draw"]["candidates"], 4);

    let mut papers = HashSet::new();
    for student in 0..8 {
        let sitting = class.begin(student).await;
        let had = prompts(&sitting);
        assert_eq!((had.as_array().unwrap().iter().collect::<HashSet<_>>().len(), &had[2]), (4, &json!("First?")));
        assert_eq!(class.begin(student).await.attempt, sitting.attempt);
        papers.insert(had);
    }
    assert!(papers.len() > 1);
}

#[tokio::test]
async fn a_template_gives_each_classroom_its_own_draft() {
    let class = Class::new(0).await;
    class.set(json!({ "durationS": 600, "closesAt": at("09:00:00") })).await;
    let template = class.teacher.post(&format!("{EXAM}/copy"), json!({})).await.expect(201);
    class.teacher.post("/app/api/evaluations/2/start", json!({})).await.refused(409, "illegal_transition");
    assert_eq!(
        each(&class.teacher.get(&format!("{COURSE}/templates")).await.expect(200), "id"),
        json!([template["id"]])
    );
    let draft = class.teacher.post("/app/api/evaluations/2/copy", json!({ "classroomId": 1 })).await.expect(201);
    assert_eq!([&draft["durationS"], &draft["closesAt"], &draft["maximum"]], [&json!(600), &Value::Null, &json!(2)]);
}

#[tokio::test]
async fn a_rehearsal_counts_nowhere() {
    let class = Class::new(1).await;
    let rehearsal = Sitting::of(
        class.teacher.post(&format!("{EXAM}/rehearsal"), json!({})).await.expect(201),
        class.teacher.clone(),
    );
    rehearsal.say(0, &["right"]).await.expect(200);
    rehearsal.submit().await;
    assert_eq!(rehearsal.review().await.expect(200)["outcome"]["total"], 1);
    assert_eq!((class.totals().await, &class.get("/statistics").await["students"]), (json!([null]), &json!(0)));
    assert_eq!(class.set(json!({ "items": [{ "questionId": 2 }] })).await["hasBegun"], false);
}

#[tokio::test]
async fn an_exercise_gives_feedback_at_once_and_keeps_the_best_or_the_last() {
    let class = Class::new(1).await;
    class.set(json!({ "mode": "exercise", "maxAttempts": 2 })).await;
    class.moves("start").await;
    assert_eq!(class.sit(0, &["right", "right"]).await.review().await.expect(200)["outcome"]["grade"]["text"], "100");
    class.sit(0, &["right", "wrong"]).await;
    class.students[0].post(&format!("{EXAM}/attempt"), json!({})).await.refused(409, "no_attempts_left");
    assert_eq!(class.totals().await, json!([2]));
    class.set(json!({ "keep": "last" })).await;
    assert_eq!(class.totals().await, json!([1]));
}

#[tokio::test]
async fn a_draw_stays_frozen_through_an_edit_and_a_rehearsal_changes_nothing_needlessly() {
    let class = Class::new(0).await;
    let draw = |count, points| json!({ "items": [{ "draw": { "poolId": 1, "count": count }, "points": points }] });
    let revision = class.set(draw(1, 1)).await["revision"].take();
    class.teacher.post(&format!("{EXAM}/rehearsal"), json!({})).await.expect(201);
    assert_eq!(class.get("").await["revision"], revision);

    class.moves("start").await;
    class.teacher.publish(POOL, mcq("Unchecked?")).await;
    for edit in [draw(1, 2), draw(2, 2)] {
        assert_eq!(class.set(edit).await["items"][0]["draw"]["candidates"], 2);
    }
}

#[tokio::test]
async fn the_candidates_of_all_draws_are_limited_together() {
    let class = Class::new(0).await;
    class.teacher.upload(&format!("{POOL}/import"), bank_of(900)).await.expect(200);
    let draws = json!({ "items": vec![json!({ "draw": { "poolId": 1, "count": 1 } }); 6] });
    class.teacher.patch(EXAM, draws).await.refused(422, "5000 candidates in all");
}
