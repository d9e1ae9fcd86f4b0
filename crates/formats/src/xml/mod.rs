//! XML as quiz tools really write it: with HTML's entities, a stray `&` or `<`, and tags left open. No DTD is read.
//!
//! A long file is read one question at a time, so that memory follows the largest question:
//!
//! ```text
//! let mut reader = xml::Reader::new(text);
//! while let Some(start) = reader.next_named(&["item"])? {
//!     let at = format!("line {}", start.line);
//!     let item = reader.finish(start); // After an error, the reader can go on to the next item.
//! }
//! ```

mod element;
mod entities;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use element::{Element, Node};
pub use entities::unescape;
pub use read::Reader;
pub use write::{Writer, can_hold};
