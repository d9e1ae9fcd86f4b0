//! The table of routes, and what handlers take and give. The OpenAPI document derives from both.

mod extract;
mod openapi;
mod reply;
mod routes;

pub use extract::{Json, Path, Query, Upload, read_body};
pub use openapi::Documented;
pub use reply::{Created, Yaml};
pub use routes::{OwnRouter, RouteInfo, Routes};
