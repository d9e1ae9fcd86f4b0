//! The table of routes, and what handlers take and give. The OpenAPI document derives from both.

mod cookie;
mod extract;
mod file;
mod finish;
mod openapi;
mod pages;
mod peer;
mod reply;
mod routes;

pub use cookie::{Cookie, WithCookies};
pub use extract::{ById, FormOf, Json, Path, Query, Reads, Upload, read_body};
pub use file::{File, SheetKind};
pub use openapi::{Documented, Refusal};
pub use peer::Peer;
pub use reply::{Created, Done, EventStream, OrConflict, Written, Yaml};
pub use routes::{OwnRouter, RouteInfo, Routes};
