use super::{connected, notification, ping};

#[tokio::test]
async fn a_post_gets_202_and_its_reply_comes_on_the_stream() {
    let (_app, assistant) = connected().await;
    let (mut events, address) = assistant.stream("/mcp/sse").await;
    assert!(address.starts_with("/mcp/"));
    assistant.post(&address, notification()).await.expect(202);
    assistant.post(&address, ping(7)).await.expect(202);
    assert_eq!(events.next().await.unwrap(), "event: message\ndata: {\"jsonrpc\":\"2.0\",\"id\":7,\"result\":{}}\n\n");

    let headers = assistant.get("/mcp/sse").await;
    assert_eq!(
        (headers.header("x-accel-buffering"), headers.header("cache-control")),
        ("no", "no-cache, no-transform")
    );
}

#[tokio::test]
async fn only_the_streams_own_credential_may_post_to_it() {
    let (app, assistant) = connected().await;
    let (events, address) = assistant.stream("/sse").await;
    app.anonymous().post(&address, ping(1)).await.expect(401);
    app.token("api").await.post(&address, ping(1)).await.expect(404);
    drop(events);
    assistant.post(&address, ping(1)).await.expect(404);
}

#[tokio::test]
async fn a_revoked_tokens_stream_closes_and_others_stay() {
    let (app, assistant) = connected().await;
    let (mut revoked, address) = assistant.stream("/sse").await;
    let (mut kept, _) = app.token("quiz").await.stream("/sse").await;
    app.owner().await.delete("/app/api/me/tokens/1").await.expect(200);
    assistant.post(&address, ping(1)).await.expect(401);
    assert_eq!(revoked.next().await, None);
    assert_eq!(kept.next().await.unwrap(), ": keep-alive\n\n");
}

#[tokio::test]
async fn streams_are_bounded_for_each_user() {
    let (app, assistant) = connected().await;
    let mut open = Vec::new();
    for _ in 0..16 {
        open.push(assistant.stream("/sse").await);
    }
    app.token("quiz").await.get("/sse").await.refused(429, "too_many_streams");
    app.token_of(&app.add_user("other@example.org", "student").await, "quiz").await.stream("/sse").await;
    open.pop();
    assistant.stream("/sse").await;
}
