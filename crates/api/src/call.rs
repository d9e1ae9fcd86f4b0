use std::marker::PhantomData;

use bytes::{BufMut, Bytes};
use http::{HeaderValue, Method, Request, header};
use serde::Serialize;

/// A request that has not been sent yet, and the type of its reply.
///
/// Only this crate makes one, from typed ids and slugs, so no caller's text can steer a path.
pub struct Call<Reply> {
    method: Method,
    path: String,
    query: String,
    body: Option<(String, Bytes)>,
    reply: PhantomData<fn() -> Reply>,
}

impl<Reply> Call<Reply> {
    pub(crate) fn new(method: Method, path: impl Into<String>) -> Self {
        Self { method, path: path.into(), query: String::new(), body: None, reply: PhantomData }
    }

    // The wire types are plain structs with text keys, which always serialise.
    pub(crate) fn query(self, query: &impl Serialize) -> Self {
        Self { query: serde_urlencoded::to_string(query).unwrap_or_default(), ..self }
    }

    pub(crate) fn json(self, body: &impl Serialize) -> Self {
        let body = serde_json::to_vec(body).unwrap_or_default();
        Self { body: Some(("application/json".to_owned(), body.into())), ..self }
    }

    /// Sends `content` as the multipart field `file`.
    pub(crate) fn file(self, name: &str, content: &[u8]) -> Self {
        // A file cannot hold its own hash, so this boundary is never found inside it.
        let digest = <sha2::Sha256 as sha2::Digest>::digest(content);
        let boundary: String = digest.iter().take(16).map(|byte| format!("{byte:02x}")).collect();
        let name = name.replace(['"', '\\', '\r', '\n'], " ");
        let mut body = Vec::with_capacity(content.len() + 512);
        body.put(
            format!("--{boundary}\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n")
                .as_bytes(),
        );
        body.put(content);
        body.put(format!("\r\n--{boundary}--\r\n").as_bytes());
        Self { body: Some((format!("multipart/form-data; boundary={boundary}"), body.into())), ..self }
    }

    pub fn method(&self) -> &Method {
        &self.method
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn into_request(self) -> Result<Request<Bytes>, http::Error> {
        let target = if self.query.is_empty() { self.path } else { format!("{}?{}", self.path, self.query) };
        let request = Request::builder().method(self.method).uri(target);
        match self.body {
            Some((media_type, body)) => {
                request.header(header::CONTENT_TYPE, HeaderValue::try_from(media_type)?).body(body)
            }
            None => request.body(Bytes::new()),
        }
    }
}
