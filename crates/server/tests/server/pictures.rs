//! Pictures are stored once, and sent in pieces.

use futures_util::StreamExt;

use crate::support::*;

/// Gives its address in the pool.
async fn upload(client: &Client, pool: &str, picture: &str) -> String {
    format!(
        "{pool}/images/{}",
        client.upload(&format!("{pool}/images"), picture).await.expect(201)["id"].as_str().unwrap()
    )
}

#[tokio::test]
async fn the_same_bytes_are_stored_once_and_go_with_their_last_reference() {
    let (class, picture) = (Class::new(0).await, picture_of(3 << 20, 0));
    let (teacher, other_pool) = (&class.teacher, class.teacher.create_pool("Other").await);
    upload(teacher, &other_pool, &picture).await;
    let address = upload(teacher, POOL, &picture).await;
    let id = address.rsplit('/').next().unwrap();
    let mut question = mcq(&format!("![](image:{id})"));
    question["format"] = json!("markdown");
    class.set(json!({ "items": [{ "questionId": teacher.publish(POOL, question).await }] })).await;
    let stored = async || (class.app.count("blobs").await, class.app.count("blob_pieces").await);
    assert_eq!(stored().await, (1, 48));

    for pool in [POOL, &other_pool] {
        teacher.delete(pool).await.expect(200);
    }
    teacher.delete("/app/api/trash").await.expect(200);
    assert_eq!(teacher.get(&address).await.status, 404);
    assert!(teacher.get(&format!("{EXAM}/images/{id}")).await.text == picture);
    teacher.delete(COURSE).await.expect(200);
    class.app.server.tidy().await.unwrap();
    assert_eq!(stored().await, (0, 0));
}

#[tokio::test]
async fn a_reader_is_sent_one_small_piece_at_a_time() {
    let class = Class::new(0).await;
    let reply = class.teacher.open("GET", &upload(&class.teacher, POOL, &picture_of(8 << 20, 0)).await, "").await;
    assert_eq!(reply.headers()["content-length"], (8 << 20).to_string());
    let mut pieces = reply.into_body().into_data_stream();
    assert_eq!(pieces.next().await.unwrap().unwrap().len(), 64 << 10);
    // The rest is not in memory, so it cannot be sent once it is gone.
    class.app.execute("DELETE FROM blob_pieces WHERE first_byte > 0").await.unwrap();
    assert!(pieces.next().await.unwrap().is_err());
}

#[tokio::test]
async fn a_browser_may_keep_a_picture_and_ask_for_a_range_of_it() {
    let (class, picture) = (Class::new(1).await, picture_of(200_000, 0));
    let address = upload(&class.teacher, POOL, &picture).await;
    let get = async |name, value: &str| class.teacher.with_header(name, value).get(&address).await;
    let whole = class.teacher.get(&address).await;
    assert_eq!(whole.header("cache-control"), "private, max-age=31536000, immutable");
    assert_eq!(get("if-none-match", whole.header("etag")).await.status, 304);
    assert_eq!(class.students[0].with_header("if-none-match", whole.header("etag")).get(&address).await.status, 404);
    for (asked, first, last) in
        [("0-0", 0, 0), ("65530-131080", 65_530, 131_080), ("199990-", 199_990, 199_999), ("-7", 199_993, 199_999)]
    {
        let part = get("range", &format!("bytes={asked}")).await;
        assert_eq!((part.status, part.header("content-range")), (206, &*format!("bytes {first}-{last}/200000")));
        assert!(part.text == picture[first..=last], "{asked}");
    }
    let beyond = get("range", "bytes=200000-").await;
    assert_eq!((beyond.status, beyond.header("content-range")), (416, "bytes */200000"));
    let of_another =
        class.teacher.with_header("if-range", "\"other\"").with_header("range", "bytes=0-0").get(&address).await;
    for whole in [of_another, get("range", "lines=1").await, get("range", "bytes=0-1,5-6").await] {
        assert!(whole.status == 200 && whole.text == picture);
    }
}
