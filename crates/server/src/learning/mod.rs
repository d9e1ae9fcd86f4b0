//! Studying alone: practice, also offline, the study API, and moving from quiz-prep.

pub mod offline;
pub mod practice;
pub mod quiz_prep;
pub mod study;
