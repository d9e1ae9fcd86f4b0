//! Pictures in questions. Markdown names one by its content, as `![a cell](image:9f86d0…)`, so the text stays the same
//! in every pool and file that it is copied to.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Invalid;

pub const MAX_IMAGE_BYTES: usize = 10 * 1024 * 1024;
const SCHEME: &str = "image:";
const ID_CHARS: usize = 32;

/// The start of the picture's SHA-256, in hexadecimal.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(transparent)]
pub struct ImageId(String);

impl ImageId {
    /// What stands for the picture in Markdown.
    pub fn url(&self) -> String {
        format!("{SCHEME}{}", self.0)
    }

    /// The pictures that a text names.
    pub fn all_in(text: &str) -> impl Iterator<Item = Self> {
        let ids = text.split(SCHEME).skip(1).filter_map(|rest| rest.get(..ID_CHARS));
        ids.filter(|id| id.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))).map(|id| Self(id.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    pub id: ImageId,
    pub media_type: &'static str,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

impl Image {
    /// The kind comes from the bytes alone: a file's name and a client's word for it can be anything.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Invalid> {
        if bytes.len() > MAX_IMAGE_BYTES {
            return Err(Invalid::new(
                "file",
                format!("The image is larger than the limit of {} MiB.", MAX_IMAGE_BYTES >> 20),
            ));
        }
        let start = String::from_utf8_lossy(bytes.get(..1024).unwrap_or(&bytes));
        let (media_type, extension) = match bytes.as_slice() {
            [0x89, b'P', b'N', b'G', ..] => ("image/png", "png"),
            [0xff, 0xd8, 0xff, ..] => ("image/jpeg", "jpg"),
            [b'G', b'I', b'F', b'8', ..] => ("image/gif", "gif"),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => ("image/webp", "webp"),
            _ if start.trim_start_matches('\u{feff}').trim_start().starts_with('<') && start.contains("<svg") => {
                ("image/svg+xml", "svg")
            }
            _ => return Err(Invalid::new("file", "The image is not a PNG, JPEG, GIF, WebP or SVG file.")),
        };
        let id = Sha256::digest(&bytes).iter().take(ID_CHARS / 2).map(|byte| format!("{byte:02x}")).collect();
        Ok(Self { id: ImageId(id), media_type, extension, bytes })
    }
}
