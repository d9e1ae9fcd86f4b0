//! Courses, their exams, and polls.

pub mod attempts;
pub mod courses;
pub mod evaluations;
pub mod grading;
pub mod polls;
