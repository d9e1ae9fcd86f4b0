#![allow(clippy::unwrap_used)]

mod catalogue;
mod reference;
mod transports;
