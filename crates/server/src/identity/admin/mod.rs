//! Administration. An admin manages accounts and reads the audit log, and otherwise sees only what a teacher would.

mod accounts;
mod jobs;
mod super_powers;
mod viewing;

use quizhall_core::access::Access::{Admin, AdminSession, Leaving};

use crate::platform::audit;
use crate::platform::routes::Routes;

#[rustfmt::skip]
pub fn routes(routes: &mut Routes) {
    routes.section("Administration");
    routes.get("/app/api/admin/users", Admin, accounts::list, "List the accounts");
    routes.post("/app/api/admin/users", AdminSession, accounts::create, "Make an account");
    routes.patch("/app/api/admin/users/{id}", AdminSession, accounts::change, "Change, disable or enable an account");
    routes.post("/app/api/admin/users/{id}/links", AdminSession, accounts::link, "Make a one-time link to an account");
    routes.get("/app/api/admin/audit", Admin, audit::read::list, "Read the audit log");
    routes.get("/app/api/admin/jobs", Admin, jobs::list, "List the jobs that wait or have failed");
    routes.post("/app/api/admin/jobs/retry", AdminSession, jobs::retry_all, "Try again now every job that has had a failure");
    routes.post("/app/api/admin/jobs/{id}/retry", AdminSession, jobs::retry, "Try a job again now");
    routes.delete("/app/api/admin/jobs/{id}", AdminSession, jobs::dismiss, "Give up a job that has failed");
    routes.post("/app/api/admin/super-powers", AdminSession, super_powers::start, "Open everything to this browser for an hour");
    routes.delete("/app/api/admin/super-powers", AdminSession, super_powers::end, "End Super Powers early");
    routes.post("/app/api/admin/view-as", AdminSession, viewing::start, "View the app as a student, read-only");
    routes.delete("/app/api/admin/view-as", Leaving, viewing::end, "Be yourself again");
}
