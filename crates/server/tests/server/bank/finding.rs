use super::{category, with, with_colleague, with_pool};
use crate::support::*;

#[tokio::test]
async fn a_search_passes_over_the_markup_of_a_version_and_of_a_draft() {
    let (_app, owner, pool) = with_pool().await;
    let picture = owner.upload(&format!("{pool}/images"), PICTURE).await.expect(201);
    let prompt = format!(r"![A cell]({}) $\frac{{1}}{{2}}$ of it", picture["url"].as_str().unwrap());
    for publish in [true, false] {
        owner.publish(&pool, with(mcq(&prompt), json!({ "format": "markdown", "publish": publish }))).await;
    }
    for markup in [&picture["id"].as_str().unwrap()[..4], "image", "frac"] {
        assert_eq!(owner.found(&pool, &format!("search={markup}")).await, json!([]), "{markup}");
    }
    assert_eq!(owner.get(&format!("{pool}/question-ids?search=cell")).await.expect(200), json!([1, 2]));
}

#[tokio::test]
async fn a_draft_hides_nothing_from_its_authors_and_is_hidden_from_a_reader() {
    let (app, owner, reader) = with_colleague("reader").await;
    let filed = json!({ "categoryId": category(&owner, POOL, "Net", &Value::Null).await, "tags": ["easy"] });
    let draft = |prompt| with(with(mcq(prompt), filed.clone()), json!({ "publish": false, "revision": 1 }));
    owner.publish(POOL, mcq("Published")).await;
    owner.put(&format!("{POOL}/questions/1"), draft("Reworded")).await.expect(200);
    owner.publish(POOL, draft("Unfinished")).await;

    for query in ["search=published", "search=reworded"] {
        assert_eq!(owner.found(POOL, query).await, json!(["Reworded"]));
    }
    assert_eq!(owner.found(POOL, "state=published").await, json!(["Published"]));
    let assistant = app.token("quiz").await.teaching();
    let listed = assistant.tool("list_questions", json!({ "poolId": 1 })).await;
    assert_eq!(each(&listed["questions"], "excerpt"), json!(["Published", "Unfinished"]));

    assert_eq!(reader.found(POOL, "").await, json!(["Published"]));
    for query in ["search=reworded", "search=unfinished", "state=draft"] {
        assert_eq!(reader.found(POOL, query).await, json!([]));
    }
    for address in [format!("{POOL}/questions"), "/app/api/questions".to_owned()] {
        assert_eq!(reader.get(&format!("{address}/1")).await.expect(200)["draft"], Value::Null);
        reader.get(&format!("{address}/2")).await.expect(404);
    }
    reader.get("/app/api/questions/2/try?answer=right").await.expect(404);
    let similar = reader.get("/app/api/questions/similar?text=published").await.expect(200);
    assert_eq!(each(&similar, "excerpt"), json!(["Published"]));
    for (client, count) in [(&owner, 2), (&reader, 1)] {
        let get = async |rest| client.get(&format!("{POOL}{rest}")).await.expect(200);
        let counts = [
            &get("").await["questionCount"],
            &get("/categories").await[0]["questionCount"],
            &get("/tags").await[0]["count"],
        ];
        assert_eq!(counts, [count; 3]);
    }
}

#[tokio::test]
async fn the_category_0_finds_the_questions_that_have_none() {
    let (_app, owner, pool) = with_pool().await;
    let net = category(&owner, &pool, "Net", &Value::Null).await;
    owner.publish(&pool, with(mcq("Filed"), json!({ "categoryId": net }))).await;
    owner.publish(&pool, mcq("Loose")).await;
    assert_eq!(owner.found(&pool, "categoryId=0").await, json!(["Loose"]));
}

#[tokio::test]
async fn a_categorys_name_is_one_level_for_the_api_and_the_tool() {
    let (app, owner, pool) = with_pool().await;
    let net = category(&owner, &pool, "CI/CD", &Value::Null).await;
    let nested = json!({ "name": "Net / DNS" });
    owner.post(&format!("{pool}/categories"), nested.clone()).await.refused(422, "one level");
    owner.put(&format!("{pool}/categories/{net}"), nested.clone()).await.refused(422, "one level");
    let result = app.token("quiz").await.teaching().call("create_category", with(nested, json!({ "poolId": 1 }))).await;
    assert_eq!(failure_of(&result)["errorCategory"], "validation");
    assert_eq!(app.count("categories").await, 1);
}
