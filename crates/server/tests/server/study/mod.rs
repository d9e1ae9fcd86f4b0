mod files;
mod questions;
mod quizzes;
mod scores;
