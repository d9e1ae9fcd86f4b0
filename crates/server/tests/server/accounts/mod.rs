mod admin;
mod links;
mod passwords;

use crate::support::*;

async fn sign_in(client: &Client, email: &str, password: &str) -> Reply {
    client.post("/app/api/session", json!({ "email": email, "password": password })).await
}
