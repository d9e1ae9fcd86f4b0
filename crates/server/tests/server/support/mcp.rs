use axum::body::BodyDataStream;
use futures_util::StreamExt;
use serde_json::{Value, json};

use super::Client;

impl Client {
    /// The whole JSON-RPC reply.
    pub async fn rpc(&self, method: &str, params: Value) -> Value {
        self.post(self.endpoint, json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }))
            .await
            .expect(200)
    }

    pub async fn call(&self, tool: &str, arguments: Value) -> Value {
        self.rpc("tools/call", json!({ "name": tool, "arguments": arguments })).await["result"].take()
    }

    /// The JSON in the first text block of a call that must succeed.
    pub async fn tool(&self, tool: &str, arguments: Value) -> Value {
        let result = self.call(tool, arguments).await;
        assert_eq!(result["isError"], false, "{result}");
        serde_json::from_str(text_of(&result)).unwrap()
    }

    pub async fn events(&self, path: &str) -> Events {
        let response = self.open("GET", path, "").await;
        assert_eq!(response.status(), 200);
        Events(response.into_body().into_data_stream())
    }

    /// Opens a legacy stream, and gives it with the address for its messages.
    pub async fn stream(&self, path: &str) -> (Events, String) {
        let mut events = self.events(path).await;
        let greeting = events.next().await.unwrap();
        (events, greeting.strip_prefix("event: endpoint\ndata: ").unwrap().trim_end().to_owned())
    }
}

pub struct Events(BodyDataStream);

impl Events {
    pub async fn data(&mut self) -> Value {
        serde_json::from_str(self.next().await.unwrap().split_once("data: ").unwrap().1).unwrap()
    }

    pub async fn next(&mut self) -> Option<String> {
        Some(String::from_utf8(self.0.next().await?.unwrap().into()).unwrap())
    }
}

pub fn text_of(result: &Value) -> &str {
    result["content"][0]["text"].as_str().unwrap()
}

/// The structured error of a call that must fail.
#[track_caller]
pub fn failure_of(result: &Value) -> Value {
    assert_eq!(result["isError"], true, "{result}");
    assert_eq!(result.get("structuredContent"), None);
    let failure: Value = serde_json::from_str(text_of(result)).unwrap();
    let keys: Vec<&String> = failure.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["errorCategory", "isRetryable", "attempted", "customerMessage", "suggestedAction"]);
    failure
}
