use super::{category, with, with_pool};
use crate::support::*;

#[tokio::test]
async fn search_ignores_case_and_accents_in_any_script() {
    let (_app, owner, pool) = with_pool().await;
    for prompt in ["Où est l'Élysée ?", "Что такое СЕТЬ?", "東京はどこですか", "Is 100% sure_ok?"]
    {
        owner.publish(&pool, mcq(prompt)).await;
    }
    for (words, prompt) in [
        ("elysee OU", "Où est l'Élysée ?"),
        ("сеть", "Что такое СЕТЬ?"),
        ("どこ", "東京はどこですか"),
        ("%", "Is 100% sure_ok?"),
    ] {
        let query = serde_urlencoded::to_string([("search", words)]).unwrap();
        assert_eq!(owner.found(&pool, &query).await, json!([prompt]));
    }
    let page = owner.get(&format!("{pool}/questions?search=also&limit=1&offset=1")).await.expect(200);
    assert_eq!((&page["total"], each(&page["items"], "id")), (&json!(4), json!([2])));
}

#[tokio::test]
async fn a_category_takes_its_questions_along_and_leaves_them_to_its_parent() {
    let (_app, owner, pool) = with_pool().await;
    let top = category(&owner, &pool, "Layers", &Value::Null).await;
    let below = category(&owner, &pool, "Transport", &top).await;
    let lookalike = category(&owner, &pool, "Layers 2", &Value::Null).await;
    owner.publish(&pool, with(mcq("Deep"), json!({ "categoryId": below }))).await;
    owner.publish(&pool, with(mcq("Apart"), json!({ "categoryId": lookalike }))).await;
    assert_eq!(owner.found(&pool, &format!("categoryId={top}")).await, json!(["Deep"]));

    let address = format!("{pool}/categories/{top}");
    owner.put(&address, json!({ "name": "Layers", "parentId": below })).await.refused(422, "into itself");
    owner.put(&address, json!({ "name": "Layers 2" })).await.refused(409, "already exists");
    owner.put(&address, json!({ "name": "Größen" })).await.expect(200);
    assert_eq!(each(&owner.questions("net").await, "category"), json!(["Größen / Transport", "Layers 2"]));
    owner.delete(&format!("{pool}/categories/{below}")).await.expect(200);
    let tree = owner.get(&format!("{pool}/categories")).await.expect(200);
    assert_eq!((each(&tree, "path"), each(&tree, "questionCount")), (json!(["Größen", "Layers 2"]), json!([1, 1])));
}

#[tokio::test]
async fn a_bulk_action_takes_all_its_questions_or_none() {
    let (_app, owner, pool) = with_pool().await;
    owner.upload(&format!("{pool}/import"), bank_of(3)).await.expect(200);
    let foreign = owner.publish(&owner.create_pool("Other").await, mcq("Elsewhere")).await;
    let bulk = async |body| owner.post(&format!("{pool}/questions/bulk"), body).await;
    bulk(json!({ "ids": [1, foreign], "action": "delete" })).await.expect(404);

    let place = category(&owner, &pool, "Moved", &Value::Null).await;
    bulk(json!({ "ids": [1, 2], "action": "move", "categoryId": place })).await.expect(200);
    bulk(json!({ "ids": [2, 3], "action": "tag", "add": ["hard", "old"] })).await.expect(200);
    bulk(json!({ "ids": [3], "action": "tag", "remove": ["old"] })).await.expect(200);
    let tags = owner.get(&format!("{pool}/tags")).await.expect(200);
    assert_eq!(tags, json!([{ "tag": "hard", "count": 2 }, { "tag": "old", "count": 1 }]));
    assert_eq!(owner.found(&pool, &format!("tag=hard&categoryId={place}")).await, json!(["Question 1?"]));

    let deleted = bulk(json!({ "ids": [1, 2, 2], "action": "delete" })).await.expect(200);
    assert_eq!(owner.get(&format!("{pool}/question-ids")).await.expect(200), json!([3]));
    owner.post(&format!("/app/api/trash/{}/restore", deleted["trashId"]), json!({})).await.expect(200);
    assert_eq!(owner.get(&format!("{pool}/question-ids")).await.expect(200), json!([1, 2, 3]));
}

#[tokio::test]
async fn the_undo_of_a_move_or_a_tagging_gives_each_question_what_it_had() {
    let (_app, owner, pool) = with_pool().await;
    let one = category(&owner, &pool, "One", &Value::Null).await;
    let two = category(&owner, &pool, "Two", &one).await;
    owner.publish(&pool, with(mcq("First"), json!({ "categoryId": one, "tags": ["hard", "old"] }))).await;
    owner.publish(&pool, with(mcq("Second"), json!({ "categoryId": two, "tags": ["hard"] }))).await;
    owner.publish(&pool, mcq("Third")).await;
    let bulk = async |body| owner.post(&format!("{pool}/questions/bulk"), body).await.expect(200);
    let list = async || owner.get(&format!("{pool}/questions")).await.expect(200);
    let before = list().await;

    for change in [
        json!({ "ids": [1, 2, 3], "action": "move", "categoryId": two }),
        json!({ "ids": [1, 2, 3], "action": "move", "categoryId": null }),
        json!({ "ids": [1, 2, 3], "action": "tag", "add": [" hard "], "remove": ["old"] }),
    ] {
        let outcome = bulk(change).await;
        assert_ne!(list().await, before);
        for step in outcome["undo"].as_array().unwrap() {
            bulk(step.clone()).await;
        }
        assert_eq!(list().await, before);
    }
}

#[tokio::test]
async fn the_review_names_the_flawed_questions() {
    let (_app, owner, pool) = with_pool().await;
    owner.publish(&pool, with(mcq("Explained"), json!({ "explanation": "Because." }))).await;
    let bare = owner.publish(&pool, mcq("Nobody says why")).await;
    let review = owner.get(&format!("{pool}/review")).await.expect(200);
    assert_eq!(each(&review["findings"], "kind"), json!(["missing_explanation"]));
    assert_eq!(each(&review["findings"][0]["flaws"], "questionId"), json!([bare]));
}
