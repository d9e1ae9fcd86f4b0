//! The question bank: pools, questions and their versions, imports, and the trash.

pub mod import;
pub mod marks;
pub mod pools;
pub mod questions;
pub mod trash;

use quizhall_core::access::Access;

use crate::ApiError;
use crate::app::App;
use crate::http::Routes;

pub fn routes(routes: &mut Routes) {
    routes.section("Bank");
    routes.post("/app/api/imports", Access::Study, import::load, "Load a file into a quiz, which is made if needed");
    routes.get("/app/api/trash", Access::Study, trash::list, "List what you deleted in the last 30 days");
    routes.post("/app/api/trash/{id}/restore", Access::Study, trash::restore, "Bring back what one deletion took");
    routes.delete("/app/api/trash", Access::Account, trash::purge, "Empty your trash for good");
}

pub async fn tidy(app: &App) -> Result<(), ApiError> {
    trash::purge_expired(app).await?;
    Ok(import::discard_abandoned(app).await?)
}
