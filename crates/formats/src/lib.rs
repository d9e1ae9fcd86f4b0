//! Turns files into questions and back. A reader keeps the good questions and names each of the others.

mod bank;
mod decode;
mod yaml;

pub use bank::{Bank, Item, Problem, Unreadable};
use quizhall_core::words;

pub const MAX_FILE_BYTES: usize = 64 * 1024 * 1024;
pub const MAX_QUESTIONS: usize = 200_000;

words! {
    pub enum Format {
        Yaml = "yaml",
    }
}

/// Reads a question file.
pub fn read(bytes: &[u8]) -> Result<Bank, Unreadable> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Unreadable::too_large());
    }
    yaml::read(&decode::text(bytes)?)
}

/// Writes questions as YAML, which [`read`] turns into the same questions.
pub fn write(items: &[Item]) -> Result<String, yaml::WriteError> {
    yaml::write(items)
}
