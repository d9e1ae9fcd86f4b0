//! How a file is to be read and how it was, between the API's words and the readers'.

use quizhall_api::imports::{self, ENCODING_FIELD, FileOptions, LegacyEncoding};
use quizhall_core::language::comma_list;
use quizhall_core::{Invalid, t};
use quizhall_formats::{Decoded, Encoding, Format, Keys, Reading};

use crate::platform::error::ApiError;

pub fn asked(FileOptions { format, keys, encoding }: FileOptions) -> Result<Reading, ApiError> {
    let unknown = |_| {
        ApiError::invalid(t!("That format is unknown: expected one of: {formats}.", formats = comma_list(Format::ALL)))
    };
    let keys = keys.map(|keys| match keys {
        imports::Keys::FromZero => Keys::FromZero,
        imports::Keys::FromOne => Keys::FromOne,
        imports::Keys::Text => Keys::Text,
    });
    let format = format.as_deref().map(Format::named).transpose().map_err(unknown)?;
    Ok(Reading { format, keys, encoding: asked_encoding(encoding)? })
}

pub fn asked_encoding(label: Option<String>) -> Result<Option<Encoding>, Invalid> {
    label.as_deref().map(Encoding::named).transpose().map_err(|message| Invalid::new(ENCODING_FIELD, message))
}

pub fn reported_keys(keys: Keys) -> imports::Keys {
    match keys {
        Keys::FromZero => imports::Keys::FromZero,
        Keys::FromOne => imports::Keys::FromOne,
        Keys::Text => imports::Keys::Text,
    }
}

pub fn reported_encoding(Decoded { encoding, sample }: Decoded) -> LegacyEncoding {
    LegacyEncoding { name: encoding.to_string(), sample }
}
