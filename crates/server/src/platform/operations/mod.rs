//! What an operator sees of a running server.

mod metrics;
mod requests;

use std::time::Duration;

use http::StatusCode;
pub use metrics::router as metrics_router;
use quizhall_core::access::Access::Public;
pub use requests::{REQUEST_LOG, observe};

use crate::db::sql;
use crate::platform::admission::{Admission, Lane};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::routes::Routes;

const READY_WITHIN: Duration = Duration::from_secs(2);

pub fn routes(routes: &mut Routes) {
    routes.section("Server");
    routes.in_lane(Lane::Probe, |routes| {
        routes.get("/health", Public, || async { "OK" }, "Check that the server is up");
        routes.get("/ready", Public, ready, "Check that it can reach its database, and has room for answers");
    });
}

async fn ready(app: App) -> Result<&'static str, ApiError> {
    if !app.state::<Admission>().takes_saves() {
        return Err(ApiError::overloaded());
    }
    match tokio::time::timeout(READY_WITHIN, sql("SELECT 1 FROM users").exists(&mut app.db.lookup())).await {
        Ok(Ok(_)) => Ok("OK"),
        _ => Err(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", "The database does not answer.")),
    }
}
