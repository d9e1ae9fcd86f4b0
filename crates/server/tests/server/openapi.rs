use crate::support::*;

#[tokio::test]
async fn the_document_describes_the_registered_routes() {
    let app = TestApp::new().await;
    let mut document = app.anonymous().get("/openapi.json").await.expect(200);
    for route in app.server.routes().iter().filter(|route| route.path != "/openapi.json") {
        assert!(document["paths"][route.path][route.method.as_str().to_lowercase()].is_object(), "{route:?}");
        if route.method == "POST" && ["OAuth", "MCP"].contains(&route.tag) {
            assert!(document["paths"][route.path]["post"]["requestBody"].is_object(), "{route:?}");
        }
    }
    assert_eq!(document["info"]["version"].take(), env!("CARGO_PKG_VERSION"));
    insta::assert_json_snapshot!(document);
}

#[tokio::test]
async fn each_api_spells_a_missing_route_its_own_way() {
    let anyone = TestApp::new().await.anonymous();
    assert_eq!(anyone.get("/health").await.text, "OK");
    assert!(anyone.get("/api/v1/nothing").await.expect(404)["detail"].is_string());
    assert!(anyone.send("PATCH", "/api/v1/quizzes", "").await.expect(405)["detail"].is_string());
    assert_eq!(anyone.get("/app/api/nothing").await.expect(404)["error"], "not_found");
}
