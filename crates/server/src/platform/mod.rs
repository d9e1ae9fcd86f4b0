//! What every feature stands on. It names none of them.

pub mod address;
pub mod admission;
pub mod app;
pub mod audit;
pub mod blobs;
pub mod cache;
pub mod chance;
pub mod error;
pub mod events;
pub mod gate;
pub mod http;
pub mod jobs;
pub mod language;
pub mod mail;
pub mod operations;
pub mod queue;
pub mod routes;
pub mod secret;
pub mod settings;
pub mod work;
