//! Quizhall's server: the database, the gate, and one folder for each feature with its routes and its SQL.

pub mod address;
pub mod db;

mod accounts;
mod admin;
mod app;
mod audit;
mod bank;
mod error;
mod gate;
mod http;
mod mail;
mod mcp;
mod oauth;
mod practice;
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
pub use quiz_prep::{MigratedQuiz, MigrationReport};
pub use server::Server;
pub use settings::{Settings, SettingsError};
