//! Quizhall's rules. Nothing here does I/O or reads a clock: the time is always an argument.

pub mod access;
pub mod category;
pub mod email;
pub mod id;
pub mod question;
pub mod score;
pub mod slug;
pub mod text;
pub mod time;

mod invalid;
mod words;

pub use invalid::Invalid;
