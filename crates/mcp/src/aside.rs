//! Takes a result's structure past rmcp, which accepts one only as a tree. The server has written it as JSON already,
//! and building that tree only to write it again would cost more than the rest of the call.

use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use serde_json::{Map, Value};

/// No text in a reply can pass for this, since its quotes would be escaped there.
const STAND_IN: &[u8] = br#""structuredContent":{}"#;

/// Goes with one message.
#[derive(Clone, Default)]
pub struct Aside(Arc<OnceLock<String>>);

impl Aside {
    /// Gives what rmcp is to write in the structure's place.
    pub fn keep(&self, structure: String) -> Value {
        self.0.get_or_init(|| structure);
        Map::new().into()
    }

    pub fn put_back(&self, reply: Bytes) -> Bytes {
        let Some(structure) = self.0.get() else { return reply };
        let Some(start) = reply.windows(STAND_IN.len()).rposition(|window| window == STAND_IN) else { return reply };
        let end = start + STAND_IN.len();
        [&reply[..end - "{}".len()], structure.as_bytes(), &reply[end..]].concat().into()
    }
}
