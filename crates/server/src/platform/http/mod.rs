//! What handlers take and give.

mod cookie;
mod extract;
mod file;
mod peer;
mod reply;

pub use cookie::{Cookie, WithCookies};
pub use extract::{ById, FormOf, Json, JsonLimit, Path, Query, Reads, Upload, read_body};
pub use file::{File, SheetKind};

pub use peer::Peer;
pub use reply::{Created, Done, EventStream, OrConflict, Written, Yaml};
