//! Every test here goes through the real router to a real database: a SQLite file, or one of its own on the
//! PostgreSQL server that `QUIZ_TEST_POSTGRES` names.

#![allow(clippy::unwrap_used, clippy::panic)]

mod support;

mod accounts;
mod anki;
mod appeals;
mod arrival;
mod audit;
mod bank;
mod classroom;
mod connections;
mod database;
mod desk;
mod erasure;
mod files;
mod gate;
mod help;
mod imports;
mod jobs;
mod languages;
mod layers;
mod lms_grades;
mod lti;
mod mcp;
mod neighbours;
mod oauth;
mod openapi;
mod operations;
mod pages;
mod personal;
mod pictures;
mod polls;
mod practice;
mod quota;
mod room;
mod secrets;
mod stored;
mod study;
mod teaching;
mod tokens;
mod trash;
mod upgrade;
