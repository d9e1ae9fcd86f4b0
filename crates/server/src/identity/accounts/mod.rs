//! Accounts, and the ways in which people sign in to them.

pub mod calendar;
pub mod evict;
pub mod language;
pub mod letters;
pub mod links;
pub mod me;
pub mod password;
pub mod sessions;
pub mod sso;
pub mod throttle;
pub mod users;

mod reset;
mod sign_in;

use quizhall_core::access::Access::{FullSession, Leaving, Public, Session, Study};

use crate::platform::routes::Routes;

#[rustfmt::skip]
pub fn routes(routes: &mut Routes) {
    routes.section("Signing in");
    routes.get("/app/api/site", Public, sign_in::site, "Show the server's addresses and ways to sign in");
    routes.post("/app/api/session", Public, sign_in::with_password, "Sign in with a password");
    routes.delete("/app/api/session", Leaving, sessions::sign_out, "Sign out");
    routes.post("/app/api/password-resets", Public, reset::request, "Ask for a one-time link by email");
    routes.post("/app/api/links/inspect", Public, links::inspect, "See whose a one-time link is, without spending it");
    routes.post("/app/api/links/use", Public, links::spend, "Sign in with a one-time link");
    routes.get("/app/api/sso/start", Public, sso::start, "Go to the single sign-on provider");
    routes.post("/app/api/sso/start", Public, sso::start_invited, "Set out for the single sign-on provider with an invitation");
    routes.get(sso::CALLBACK_PATH, Public, sso::finish, "Come back from the single sign-on provider");

    routes.section("Account");
    routes.get("/app/api/me", Study, me::show, "Show whose credential this is");
    routes.patch("/app/api/me", FullSession, me::rename, "Change your name");
    routes.get("/app/api/me/sign-on", FullSession, sso::linking::show, "Show your account's single sign-on");
    routes.post("/app/api/me/sign-on", FullSession, sso::linking::start, "Set out for the provider, to link your single sign-on");
    routes.put("/app/api/me/sign-on", FullSession, sso::linking::finish, "Link the single sign-on that you came back with");
    routes.delete("/app/api/me/sign-on", FullSession, sso::linking::remove, "Remove your single sign-on, and sign out everywhere else");
    routes.put("/app/api/me/language", Session, language::set, "Choose your language, or follow the browser's");
    routes.put("/app/api/me/time-zone", Session, calendar::set, "Set the time zone in which your day begins");
    routes.post("/app/api/me/time-zone", Study, calendar::suggest, "Give your account a time zone, unless it has one");
    routes.put("/app/api/me/password", FullSession, me::change_password, "Set your password, and sign out everywhere else");
}
