use super::{with, with_pool};
use crate::support::*;

async fn names(owner: &Client, pool: &str) -> Value {
    each(&owner.get(&format!("{pool}/questions")).await.expect(200)["items"], "name")
}

#[tokio::test]
async fn a_name_is_listed_found_changed_and_cleared_without_a_new_version() {
    let (_app, owner, pool) = with_pool().await;
    owner.publish(&pool, with(mcq("One?"), json!({ "name": " Réseau\n 1 " }))).await;
    owner.publish(&pool, with(mcq("Two?"), json!({ "name": "Réseau 2", "publish": false }))).await;
    owner.publish(&pool, with(mcq("Three?"), json!({ "name": " " }))).await;
    assert_eq!(names(&owner, &pool).await, json!(["Réseau 1", "Réseau 2", null]));
    assert_eq!(owner.found(&pool, "search=RESEAU").await, json!(["One?", "Two?"]));
    assert_eq!(owner.found(&pool, "search=reseau+two").await, json!(["Two?"]));
    let studied = owner.get("/api/v1/quizzes/net/questions?search=reseau").await.expect(200);
    assert_eq!(each(&studied, "name"), json!(["Réseau 1"]));

    let change = async |changes| owner.patch("/app/api/questions/1", changes).await;
    change(json!({ "name": "x".repeat(201), "tags": ["lost"] })).await.expect(422);
    owner.put("/api/v1/quizzes/net/questions/1", json!({ "important": true })).await.expect(200);
    let kept = change(json!({})).await.expect(200);
    assert_eq!((&kept["name"], &kept["tags"]), (&json!("Réseau 1"), &json!([])));
    let cleared = change(json!({ "name": null })).await.expect(200);
    assert_eq!((&cleared["name"], &cleared["version"]), (&Value::Null, &json!(1)));
    assert_eq!(owner.found(&pool, "search=reseau").await, json!(["Two?"]));
}

#[tokio::test]
async fn a_name_goes_through_an_import_a_copy_and_an_export_and_counts_toward_the_quota() {
    let (app, owner, pool) = with_pool().await;
    owner.upload(&format!("{pool}/import"), "::Alpha:: One? {T}\n\n::Beta:: Two? {T}\n").await.expect(200);
    owner.upload("/app/api/imports?name=net&replace=true", "::Gamma:: One? {T}\n\nTwo? {T}\n").await.expect(200);
    assert_eq!(names(&owner, &pool).await, json!(["Gamma", "Beta"]));
    let stale = with(mcq("One?"), json!({ "revision": 1 }));
    owner.put(&format!("{pool}/questions/1"), stale).await.refused(409, "edit_conflict");

    let other = owner.create_pool("Other").await;
    let copy = json!({ "ids": [1, 2], "action": "copy", "poolId": 2 });
    owner.post(&format!("{pool}/questions/bulk"), copy).await.expect(200);
    assert_eq!(names(&owner, &other).await, json!(["Gamma", "Beta"]));
    assert!(owner.get(&format!("{other}/export")).await.text.contains("name: Gamma"));
    assert_eq!(app.count("pool_sizes WHERE stored_bytes = counted_bytes").await, 2);
}
