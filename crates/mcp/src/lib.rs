//! Quizhall's MCP tools and the transports that serve them.
//!
//! A tool reaches the product through [`Api`] alone, with its caller's own credential, so it can do nothing that the
//! server's gate would not let that caller do.

pub mod stdio;
pub mod study;
pub mod teaching;

mod arguments;
mod catalogue;
mod dispatcher;
mod endpoint;
mod failure;
mod jsonrpc;
mod output;
mod prompt;
mod schema;
mod sse;

pub use catalogue::{Catalogue, Definition, Effect, Tool};
pub use endpoint::{Endpoint, MAX_MESSAGE_BYTES};
pub use failure::Failure;
pub use output::{Output, fetch};
use quizhall_api::Api;
use quizhall_core::access::Scope;
use quizhall_core::id::UserId;
pub use sse::{MESSAGES_PATH, Streams, TooManyStreams};

/// Whoever sent a message, as the gate found them.
#[derive(Clone)]
pub struct Client {
    /// Calls the API with this client's credential.
    pub api: Api,
    pub scope: Scope,
    pub user: UserId,
    /// Tells this credential from every other, and is no secret.
    pub credential_key: String,
}
