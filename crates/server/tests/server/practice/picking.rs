use std::collections::HashSet;

use super::*;

#[tokio::test]
async fn twenty_random_questions_of_a_thousand_come_from_the_whole_quiz() {
    let (_app, owner) = with_bank(&bank_of(1000)).await;
    let mut tenths = HashSet::new();
    for _ in 0..15 {
        let ids = Run::start(&owner, json!({ "count": 20 })).await.question_ids().await;
        assert_eq!(ids.iter().collect::<HashSet<_>>().len(), 20);
        tenths.extend(ids.iter().map(|id| (id - 1) / 100));
    }
    assert_eq!(tenths.len(), 10);
}

#[tokio::test]
async fn choices_are_shuffled_unless_their_place_means_something() {
    let (_app, owner) = with_bank(
        "- {question: One?, choices: [A. red, B. green, C. blue, D. All of the above], answer: D}
- {question: Two?, choices: [A. red, B. green, C. blue, D. both A and C], answer: D}",
    )
    .await;
    let mut orders = HashSet::new();
    for _ in 0..25 {
        let items = Run::start(&owner, json!({ "mode": "ordered" })).await.get("/items").await;
        let [summed, lettered] = [0, 1].map(|position| each(&items[position]["shown"]["view"]["choices"], "text"));
        assert_eq!(summed[3], "All of the above");
        assert_eq!(lettered, json!(["red", "green", "blue", "both A and C"]));
        orders.insert(summed.to_string());
    }
    assert!(orders.len() > 1);
}

#[tokio::test]
async fn filters_narrow_a_run() {
    let (_app, owner) = with_bank(&bank_of(6)).await;
    for (id, fields) in [
        (1, json!({ "disabled": true })),
        (3, json!({ "category": "Réseau / DNS" })),
        (5, json!({ "category": "Réseau" })),
    ] {
        owner.put(&format!("/api/v1/quizzes/net/questions/{id}"), fields).await.expect(200);
    }
    let starred = owner.patch("/app/api/pools/1/questions/4/marks", json!({ "important": true })).await;
    assert_eq!(starred.expect(200), json!({ "disabled": false, "important": true }));
    for (options, ids) in [
        (json!({ "shuffleQuestions": false }), vec![2, 3, 4, 5, 6]),
        (json!({ "mode": "ordered", "from": 2, "to": 3 }), vec![3, 4]),
        (json!({ "mode": "ordered", "from": 4, "to": 99, "count": 1 }), vec![5]),
        (json!({ "mode": "ordered", "category": "reseau" }), vec![3, 5]),
        (json!({ "marked": "important" }), vec![4]),
        (json!({ "marked": "disabled" }), vec![1]),
    ] {
        assert_eq!(Run::start(&owner, options.clone()).await.question_ids().await, ids, "{options}");
    }
    Run::try_start(&owner, json!({ "category": "Cooking" })).await.refused(404, "Cooking");
    Run::try_start(&owner, json!({ "from": 6 })).await.refused(422, "from 1 to 5");
    Run::try_start(&owner, json!({ "count": 0 })).await.refused(422, "count");
    assert_eq!(owner.delete("/app/api/pools/1/marks/important").await.expect(200)["count"], 1);
    Run::try_start(&owner, json!({ "marked": "important" })).await.refused(409, "nothing_to_practise");
}

#[tokio::test]
async fn a_retake_of_mistakes_mends_them_and_records_no_score() {
    let (_app, owner) = with_bank(&bank_of(3)).await;
    let first = Run::start(&owner, json!({ "mode": "ordered" })).await;
    for (position, word) in [(1, "yes"), (2, "no"), (3, "no")] {
        first.say(position, &[word]).await;
    }
    assert_eq!(each(&first.get("/items?failed=true").await, "position"), json!([2, 3]));
    let retake = Run::start(&owner, json!({ "mode": "mistakes", "retake": 1, "shuffleQuestions": false })).await;
    assert_eq!(retake.question_ids().await, [2, 3]);
    retake.say(1, &["yes"]).await;
    assert_eq!(retake.say(2, &["no"]).await["run"]["percent"], 50);
    assert_eq!(scores(&owner).await, [(1, 3)]);
    assert_eq!(Run::start(&owner, json!({ "mode": "mistakes" })).await.question_ids().await, [3]);
    assert_eq!(Run::start(&owner, json!({ "retake": 1 })).await.question_ids().await.len(), 3);
}
