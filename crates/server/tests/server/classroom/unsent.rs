use quizhall_core::time::MINUTE;

use super::*;

#[tokio::test]
async fn live_tells_whose_page_may_still_hold_answers() {
    let class = Class::new(4).await;
    let unsent = async || each(&each(&class.get("/live").await["students"], "attempt"), "hasUnsent");
    let report = async |sitting: &Sitting, has_unsent| {
        sitting.student.put(&format!("{}/remainder", sitting.address), json!({ "hasUnsent": has_unsent })).await
    };
    class.moves("start").await;
    class.sit(0, &["right"]).await;
    let (online, late, _silent) = (class.begin(1).await, class.begin(2).await, class.begin(3).await);
    // One page says too early that it holds something. Another is left with nothing, and then comes back.
    report(&online, true).await.expect(200);
    report(&late, false).await.expect(200);
    assert_eq!(unsent().await, json!([false, null, false, null]));
    late.say(0, &["right"]).await.expect(200);

    class.moves("close").await;
    assert_eq!(unsent().await, json!([false, null, null, null]));
    for (sitting, has_unsent) in [(&online, false), (&late, true), (&late, false)] {
        report(sitting, has_unsent).await.expect(200);
    }
    assert_eq!(unsent().await, json!([false, false, true, null]));
    online.student.put(&format!("{}/remainder", late.address), json!({ "hasUnsent": false })).await.expect(404);

    class.teacher.post(&format!("{}/reopen", late.address), json!({ "minutes": 1 })).await.expect(200);
    class.app.pass(MINUTE * 2);
    assert_eq!(unsent().await[2], Value::Null);
    report(&late, false).await.expect(200);
    assert_eq!(unsent().await[2], false);
}
