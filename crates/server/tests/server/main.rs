//! Every test here goes through the real router to a real database: a SQLite file, or a schema of its own on the
//! PostgreSQL server that `QUIZ_TEST_POSTGRES` names.

#![allow(clippy::unwrap_used, clippy::panic)]

mod support;

mod accounts;
mod audit;
mod bank;
mod classroom;
mod database;
mod gate;
mod help;
mod imports;
mod mcp;
mod oauth;
mod openapi;
mod operations;
mod pages;
mod polls;
mod practice;
mod secrets;
mod study;
mod teaching;
mod tokens;
mod trash;
