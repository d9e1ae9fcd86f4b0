//! Saves whose replies were lost.

use super::{category, with, with_colleague, with_pool};
use crate::support::*;

fn keyed(prompt: &str, key: &str, more: Value) -> Value {
    with(with(mcq(prompt), json!({ "saveKey": key })), more)
}

#[tokio::test]
async fn a_first_save_that_is_sent_again_gives_one_question() {
    let (app, owner, pool) = with_pool().await;
    let create = async |body| owner.post(&format!("{pool}/questions"), body).await.expect(201);
    let state = |question: Value| json!([question["id"], question["version"], question["draft"]]);
    for (prompt, publish, version) in
        [("First", true, 1), ("First", true, 1), ("First", false, 1), ("Typed on", true, 2)]
    {
        let saved = create(keyed(prompt, "a", json!({ "publish": publish }))).await;
        assert_eq!(state(saved), json!([1, version, null]));
    }
    assert_eq!(app.count("questions").await, 1);

    assert_eq!(create(keyed("Another", "b", json!({}))).await["id"], 2);
    owner.delete(&format!("{pool}/questions/2")).await.expect(200);
    assert_eq!(create(keyed("Another", "b", json!({}))).await["id"], 3);
    owner.post(&format!("{pool}/questions"), keyed("Long", &"k".repeat(101), json!({}))).await.refused(422, "saveKey");
}

#[tokio::test]
async fn a_save_that_is_sent_again_is_in_conflict_with_a_colleague_but_not_with_itself() {
    let (app, owner, colleague) = with_colleague("contributor").await;
    let question = format!("{POOL}/questions/{}", owner.publish(POOL, keyed("First", "a", json!({}))).await);
    let second = keyed("Second", "b", json!({ "revision": 1 }));
    for _ in 0..2 {
        assert_eq!(owner.put(&question, second.clone()).await.expect(200)["version"], 2);
    }
    colleague.put(&question, keyed("Theirs", "c", json!({ "revision": 1 }))).await.refused(409, "edit_conflict");

    colleague.patch("/app/api/questions/1", json!({ "tags": ["theirs"] })).await.expect(200);
    owner.put(&question, second).await.refused(409, "edit_conflict");
    let refusal = owner.post(&format!("{POOL}/questions"), keyed("First", "a", json!({}))).await;
    refusal.refused(409, "edit_conflict");
    assert_eq!((refusal.header("location"), app.count("questions").await), (&*question, 1));
}

#[tokio::test]
async fn a_deleted_category_is_a_fault_of_its_field_and_makes_no_question() {
    let (app, owner, pool) = with_pool().await;
    let gone = category(&owner, &pool, "Gone", &Value::Null).await;
    owner.delete(&format!("{pool}/categories/{gone}")).await.expect(200);
    let refusal = owner.post(&format!("{pool}/questions"), keyed("Q?", "a", json!({ "categoryId": gone }))).await;
    assert_eq!(refusal.expect(404)["details"][0]["field"], "categoryId");
    assert_eq!(app.count("questions").await, 0);
}
