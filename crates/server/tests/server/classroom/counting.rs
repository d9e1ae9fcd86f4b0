//! Which of a student's attempts at an exercise counts, and who is told.

use super::*;
use crate::stored::reversing;

async fn attempts(class: &Class, field: &str) -> Value {
    each(&class.students[0].get(&format!("{EXAM}/lobby")).await.expect(200)["attempts"], field)
}

#[tokio::test]
async fn under_the_last_an_attempt_with_no_answer_replaces_nothing() {
    let class = Class::new(1).await;
    class.set(json!({ "mode": "exercise", "keep": "last" })).await;
    class.moves("start").await;
    class.sit(0, &["right", "right"]).await;
    let looked = class.begin(0).await;
    looked.say(0, &["wrong"]).await.expect(200);
    looked.save(0, Value::Null, 2).await.expect(200);
    looked.submit().await;
    class.sit(0, &[]).await;
    assert_eq!((class.totals().await, attempts(&class, "counts").await), (json!([2]), json!([true, false, false])));
    class.sit(0, &["wrong"]).await;
    assert_eq!((class.totals().await, &attempts(&class, "counts").await[3]), (json!([0]), &json!(true)));
}

#[tokio::test]
async fn a_student_is_told_the_grade_that_counts_and_nobody_takes_it_for_final_while_another_waits() {
    let class = Class::with(TestApp::new().await, 1, [mcq("First?"), mcq("Second?"), essay()]).await;
    class.set(json!({ "mode": "exercise" })).await;
    class.moves("start").await;
    let best = class.sit(0, &["right", "right"]).await;
    let worse = class.sit(0, &["wrong"]).await;
    let review = worse.review().await.expect(200);
    assert_eq!((&review["outcome"]["total"], &review["countingInstead"]["total"]), (&json!(0), &json!(2)));
    let provisional = async || {
        let own = best.review().await.expect(200);
        let book = class.teacher.get(&format!("{CLASSROOM}/gradebook")).await.expect(200);
        assert_eq!(own["countingInstead"], Value::Null);
        assert_eq!(own["outcome"], book["students"][0]["outcomes"][0]);
        own["outcome"]["provisional"].clone()
    };
    assert_eq!(provisional().await, false);

    let waiting = class.sit(0, &["right", "wrong", "An essay."]).await;
    assert_eq!(
        (provisional().await, attempts(&class, "waitsForGrading").await),
        (json!(true), json!([false, false, true]))
    );
    assert!(class.teacher.get(&format!("{EXAM}/results.csv")).await.text.contains("pass so far"));
    class.teacher.put(&waiting.grades(2), json!({ "points": 0.5, "revision": 0 })).await.expect(200);
    assert_eq!(provisional().await, false);

    class.set(json!({ "feedback": "none" })).await;
    assert_eq!(attempts(&class, "counts").await, json!([false, false, false]));
}

#[tokio::test]
async fn a_script_has_the_numbers_of_the_results_whatever_its_order() {
    let class =
        Class::with(TestApp::builder().shuffling(reversing()).start().await, 1, [mcq("First?"), mcq("Second?")]).await;
    class.set(json!({ "shuffleItems": true })).await;
    class.moves("start").await;
    let script = class.teacher.get(&format!("{}/script", class.sit(0, &[]).await.address)).await.expect(200);
    let prompts = each(&each(&each(&script["items"], "shown"), "view"), "prompt");
    assert_eq!((prompts, each(&script["items"], "itemNumber")), (json!(["Second?", "First?"]), json!([2, 1])));
}
