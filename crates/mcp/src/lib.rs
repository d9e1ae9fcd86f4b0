//! Quizhall's MCP tools and the transports that serve them.
//!
//! A tool reaches the product through [`Api`] alone, with its caller's own credential, so it can do nothing that the
//! server's gate would not let that caller do.

pub mod relay;
pub mod stdio;
pub mod study;
pub mod teaching;

mod arguments;
mod aside;
mod catalogue;
mod dispatcher;
mod each;
mod endpoint;
mod failure;
mod faults;
mod jsonrpc;
mod listen;
mod output;
mod pages;
mod prompt;
mod schema;
mod sse;
mod undo;

pub use catalogue::{Catalogue, Definition, Effect, Tool};
pub use endpoint::{Answer, Endpoint, MAX_MESSAGE_BYTES};
pub use failure::Failure;
pub use listen::{Capacity, serve_until, serve_within, stop_signal};
pub use output::{Output, fetch};
use quizhall_api::Api;
use quizhall_core::access::Scope;
pub use sse::{Holder, MESSAGES_PATH, Outlet, Streams, TooManyStreams};

/// The least length of `MCP_AUTH_TOKEN`.
pub const MIN_SHARED_SECRET_CHARS: usize = 16;

/// Whoever sent a message, as the gate found them.
#[derive(Clone)]
pub struct Client {
    /// Calls the API with this client's credential.
    pub api: Api,
    pub scope: Scope,
    /// Tells this credential from every other, and is no secret.
    pub credential_key: String,
}
