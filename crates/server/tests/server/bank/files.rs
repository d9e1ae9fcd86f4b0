use super::{with, with_pool};
use crate::support::*;

#[tokio::test]
async fn a_dry_run_previews_and_writes_nothing() {
    let (app, owner, pool) = with_pool().await;
    let file = bank_of(2) + "- {question: Broken, choices: [a, b], answer: c}\n";
    let preview = owner.upload(&format!("{pool}/import?dryRun=true"), &file).await.expect(200);
    assert_eq!(each(&preview["preview"], "key"), json!([["A. yes"], ["A. yes"]]));
    assert_eq!(each(&preview["rejected"], "at"), json!(["line 3"]));
    assert_eq!(app.count("questions").await, 0);
    assert_eq!(owner.upload(&format!("{pool}/import"), &file).await.expect(200)["imported"], 2);
}

#[tokio::test]
async fn a_yaml_export_carries_everything_into_another_pool() {
    let (_app, owner, pool) = with_pool().await;
    let picture = owner.upload(&format!("{pool}/images"), PICTURE).await.expect(201);
    let explanation = format!("![a]({})", picture["url"].as_str().unwrap());
    let place = owner.post(&format!("{pool}/categories"), json!({ "name": "Ports" })).await.expect(201)["id"].take();
    for question in one_of_each_type() {
        let more = json!({ "format": "markdown", "explanation": explanation, "tags": ["easy"], "categoryId": place });
        owner.publish(&pool, with(question, more)).await;
    }
    let exported = owner.get(&format!("{pool}/export")).await;
    assert_eq!(exported.header("content-disposition"), r#"attachment; filename="net.yaml""#);
    let other = owner.create_pool("Net").await;
    assert_eq!(owner.upload(&format!("{other}/import"), &exported.text).await.expect(200)["imported"], 6);
    assert_eq!(owner.get(&format!("{other}/export")).await.text, exported.text);
    assert_eq!(owner.get(&format!("{other}/images/{}", picture["id"].as_str().unwrap())).await.text, PICTURE);
}

#[tokio::test]
async fn a_picture_runs_no_script_and_lasts_while_a_question_shows_it() {
    let (app, owner, pool) = with_pool().await;
    owner.upload(&format!("{pool}/images"), "<html><script>alert(1)</script>").await.expect(422);
    let used = owner.upload(&format!("{pool}/images"), PICTURE).await.expect(201);
    owner.upload(&format!("{pool}/images"), PICTURE.replace('1', "2")).await.expect(201);
    let prompt = format!("![a]({})", used["url"].as_str().unwrap());
    owner.publish(&pool, with(mcq(&prompt), json!({ "format": "markdown", "publish": false }))).await;

    app.pass(DAY * 31);
    app.server.tidy().await.unwrap();
    assert_eq!((app.count("pool_pictures").await, app.count("blobs").await), (1, 1));
    let served = owner.get(&format!("{pool}/images/{}", used["id"].as_str().unwrap())).await;
    assert!(served.header("content-security-policy").ends_with("sandbox"));
}
