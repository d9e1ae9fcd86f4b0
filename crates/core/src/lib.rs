//! Quizhall's rules. Nothing here does I/O or reads a clock: the time and the seed are always arguments.

pub mod access;
pub mod category;
pub mod course;
pub mod day;
pub mod email;
pub mod exam;
pub mod formula;
pub mod fraction;
pub mod id;
pub mod image;
pub mod language;
pub mod markup;
pub mod merge;
pub mod number;
pub mod placeholders;
pub mod points;
pub mod question;
pub mod random;
pub mod review;
pub mod roster;
pub mod schedule;
pub mod score;
pub mod sign_on;
pub mod slug;
pub mod statistics;
pub mod tags;
pub mod text;
pub mod time;
pub mod unit;
pub mod variables;
pub mod weighting;

mod invalid;
mod misread;

mod words;

pub use invalid::Invalid;
