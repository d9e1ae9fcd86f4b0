//! What a teacher's home page says is next.

use crate::support::*;

const DUTIES: &str = "/app/api/me/duties";

async fn standing(class: &Class) -> Value {
    let duties = class.teacher.get(DUTIES).await.expect(200);
    duties.as_array().unwrap().iter().map(|duty| json!([duty["evaluation"]["state"], duty["ungraded"]])).collect()
}

#[tokio::test]
async fn an_exam_is_a_duty_until_its_release() {
    let essay = json!({ "type": "open", "config": { "prompt": "Discuss." } });
    let class = Class::with(TestApp::new().await, 2, [mcq("First?"), essay]).await;
    assert_eq!(standing(&class).await, json!([["draft", 0]]));

    class.moves("start").await;
    assert_eq!(standing(&class).await, json!([["running", 0]]));
    let sittings = [class.sit(0, &["wrong", "An essay"]).await, class.sit(1, &["wrong", "Another"]).await];
    class.moves("close").await;
    let duty = class.teacher.get(DUTIES).await.expect(200)[0].take();
    assert_eq!((&duty["working"], &duty["ended"]), (&json!(0), &json!(2)));
    assert_eq!(sittings[0].student.get(DUTIES).await.expect(200), json!([]));

    for (sitting, left) in sittings.iter().zip([2, 1]) {
        assert_eq!(standing(&class).await, json!([["closed", left]]));
        class.teacher.put(&sitting.grades(1), json!({ "points": 1, "revision": 0 })).await.expect(200);
    }
    assert_eq!(standing(&class).await, json!([["closed", 0]]));
    class.moves("release").await;
    assert_eq!(standing(&class).await, json!([]));
}

#[tokio::test]
async fn an_exam_that_nobody_sat_is_no_duty_once_it_is_closed() {
    let class = Class::with(TestApp::new().await, 1, [mcq("First?")]).await;
    class.moves("start").await;
    class.moves("close").await;
    assert_eq!(standing(&class).await, json!([]));
}
