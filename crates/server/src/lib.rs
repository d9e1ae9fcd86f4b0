//! Quizhall's server: the database, the gate, and one folder for each feature with its routes and its SQL.

pub mod address;
pub mod db;

mod accounts;
mod admin;
mod app;
mod attempts;
mod audit;
mod bank;
mod courses;
mod error;
mod evaluations;
mod events;
mod gate;
mod grading;
mod help;
mod http;
mod mail;
mod mcp;
mod oauth;
mod operations;
mod polls;
mod practice;
mod queue;
mod quiz_prep;
mod secret;
mod server;
mod settings;
mod study;
mod tidy;
mod tokens;

pub use app::Clock;
pub use error::ApiError;
pub use http::RouteInfo;
pub use oauth::DocumentFetcher;
pub use operations::REQUEST_LOG;
pub use quiz_prep::{MigratedQuiz, MigrationReport};
pub use server::Server;
pub use settings::{Settings, SettingsError};
