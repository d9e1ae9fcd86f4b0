//! Who someone is: accounts, their ways in, and their administration.

pub mod accounts;
pub mod admin;
pub mod oauth;
pub mod tokens;
