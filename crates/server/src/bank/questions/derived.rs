//! What is worked out from a question's content to store it. For a large question that is slow, so it comes before the
//! transaction.

use std::collections::BTreeSet;

use quizhall_core::image::ImageId;
use quizhall_core::markup;
use quizhall_core::question::{Content, Fingerprint};

use crate::platform::app::App;
use crate::platform::error::ApiError;

/// A smaller question's texts are made as it is written, which keeps an import of many from holding them all.
const KEPT_FROM_BYTES: usize = 4 << 10;

pub struct Derived {
    pub fingerprint: Fingerprint,
    /// Of its JSON.
    pub bytes: usize,
    texts: Option<Box<Texts>>,
}

#[derive(Clone)]
pub struct Texts {
    pub search_text: String,
    pub json: String,
    pub images: BTreeSet<ImageId>,
}

fn json_of(content: &Content) -> String {
    serde_json::to_string(content).unwrap_or_default()
}

fn texts_of(content: &Content) -> Texts {
    Texts { search_text: markup::search_text(content), json: json_of(content), images: content.images() }
}

impl Derived {
    /// It is heavy work.
    pub fn of(content: &Content) -> Self {
        let bytes = json_of(content).len();
        Self {
            fingerprint: content.fingerprint(),
            bytes,
            texts: (bytes >= KEPT_FROM_BYTES).then(|| texts_of(content).into()),
        }
    }

    pub fn texts(&self, content: &Content) -> Texts {
        self.texts.as_deref().cloned().unwrap_or_else(|| texts_of(content))
    }
}

/// Validating compiles the question's patterns, which may take seconds.
pub async fn validated(app: &App, content: Content) -> Result<(Content, Derived), ApiError> {
    app.heavy(async move {
        content.validate()?;
        let derived = Derived::of(&content);
        Ok((content, derived))
    })
    .await
}
