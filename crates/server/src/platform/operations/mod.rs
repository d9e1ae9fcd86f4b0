//! What keeps a server up under load, and what its operator sees of it.

mod metrics;
mod requests;

use std::time::Duration;

use http::StatusCode;
pub use metrics::{Metrics, router as metrics_router};
use quizhall_core::access::Access::Public;
pub use requests::{REQUEST_LOG, RequestIds, observe};

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::routes::Routes;

const READY_WITHIN: Duration = Duration::from_secs(2);

pub fn routes(routes: &mut Routes) {
    routes.section("Server");
    routes.get("/health", Public, || async { "OK" }, "Check that the server is up");
    routes.get("/ready", Public, ready, "Check that it can reach its database");
}

async fn ready(app: App) -> Result<&'static str, ApiError> {
    match tokio::time::timeout(READY_WITHIN, sql("SELECT 1 FROM users").exists(&mut app.db.reader())).await {
        Ok(Ok(_)) => Ok("OK"),
        _ => Err(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", "The database does not answer.")),
    }
}
