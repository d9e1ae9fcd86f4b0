//! The little of JSON-RPC that the transports need beside rmcp.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use http::{HeaderMap, HeaderValue};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const INTERNAL_ERROR: i32 = -32603;

pub fn error(id: &Value, code: i32, message: &str) -> String {
    json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } }).to_string()
}

/// rmcp takes a call's `arguments` only as an object, and clients also send null, `""` or the object as a JSON string.
/// Gives the message as it was meant, if it is such a one.
pub fn with_arguments_mended(message: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Call<'a> {
        #[serde(borrow)]
        params: HashMap<&'a str, &'a RawValue>,
    }
    let call: Call = serde_json::from_slice(message).ok()?;
    let text = serde_json::from_str::<Option<String>>(call.params.get("arguments")?.get()).ok()?;
    let arguments =
        text.filter(|text| !text.is_empty()).map_or(Ok(json!({})), |text| serde_json::from_str(&text)).ok()?;
    let mut message: Value = serde_json::from_slice(message).ok()?;
    *message.pointer_mut("/params/arguments")? = arguments;
    Some(message.to_string())
}

/// What a message says of itself, read without keeping its arguments.
#[derive(Default, Deserialize)]
pub struct Envelope {
    #[serde(default)]
    pub id: Value,
    pub method: Option<String>,
    params: Option<Params>,
}

#[derive(Deserialize)]
struct Params {
    name: Option<String>,
    uri: Option<String>,
    #[serde(rename = "_meta", default)]
    meta: Value,
}

impl Envelope {
    pub fn of(message: &[u8]) -> Self {
        serde_json::from_slice(message).unwrap_or_default()
    }

    /// Of the tool or the prompt.
    pub fn name(&self) -> Option<&str> {
        self.params.as_ref()?.name.as_deref()
    }

    /// From revision 2026-07-28 on, Streamable HTTP repeats parts of each message in headers. A message that came by
    /// another transport needs them added before it can go through that entry point.
    pub fn http_headers(&self) -> HeaderMap {
        let mut headers = HeaderMap::new();
        let Some(params) = &self.params else { return headers };
        let Some(version) = params.meta["io.modelcontextprotocol/protocolVersion"].as_str() else { return headers };
        let name = params.name.as_ref().or(params.uri.as_ref());
        let encoded_name = name.map(|name| format!("=?base64?{}?=", BASE64_STANDARD.encode(name)));
        for (header, value) in [
            ("mcp-protocol-version", Some(version)),
            ("mcp-method", self.method.as_deref()),
            ("mcp-name", encoded_name.as_deref()),
        ] {
            if let Some(value) = value.and_then(|value| HeaderValue::from_str(value).ok()) {
                headers.insert(header, value);
            }
        }
        headers
    }
}
