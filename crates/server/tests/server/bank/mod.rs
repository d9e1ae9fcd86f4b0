mod editing;
mod files;
mod organising;
mod sharing;

use crate::support::*;

/// A server, and its owner with the address of an empty pool whose slug is `net`.
async fn with_pool() -> (TestApp, Client, String) {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    let pool = owner.create_pool("Net").await;
    (app, owner, pool)
}

fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}
