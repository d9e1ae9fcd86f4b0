//! Studying alone: practice, the study API, and moving from quiz-prep.

pub mod practice;
pub mod quiz_prep;
pub mod study;
