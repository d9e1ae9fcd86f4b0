use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::Unreadable;

/// The detector is slow, and sure of its guess long before it has seen this much.
const SAMPLE_BYTES: usize = 64 * 1024;

/// The one place where a file's bytes become text.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Unreadable> {
    let sample = bytes.get(..Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES).unwrap_or(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    match detector.guess(None, Utf8Detection::Allow).decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err(Unreadable("The file is not text in one encoding. Save it as UTF-8.".to_owned())),
    }
}
