mod authorize;
mod clients;
mod codes;
mod discovery;
mod tokens;

const ERROR_PAGE: &str = "http://127.0.0.1:8080/connect/error?reason=";

fn approve() -> serde_json::Value {
    serde_json::json!({ "approve": true })
}
