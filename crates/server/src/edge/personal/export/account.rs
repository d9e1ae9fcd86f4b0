//! The account, its ways in, and what it did. No secret or hash is selected.

use quizhall_core::t;

use super::archive::Archive;
use super::table::Kind::{Flag, Plain, Time};
use super::table::{self, Table};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;

fn tables() -> Vec<Table<'static>> {
    vec![
        Table {
            path: "account/account.csv",
            about: t!("Your account."),
            rows: "users u LEFT JOIN learner_clocks c ON c.user_id = u.id WHERE u.id = $1",
            key: "u.id",
            columns: &[
                ("Name", "u.name", Plain),
                ("Address", "u.email", Plain),
                ("Address verified", "u.email_verified", Flag),
                ("Role", "u.role", Plain),
                ("Has a password", "u.password_hash IS NOT NULL", Flag),
                ("Language", "u.language", Plain),
                ("Language at the last sign-in", "u.last_language", Plain),
                ("Time zone", "u.time_zone", Plain),
                ("Minutes ahead of UTC", "c.utc_offset", Plain),
                ("Made (UTC)", "u.created_at", Time),
                ("Last signed in (UTC)", "u.last_sign_in_at", Time),
                ("Disabled (UTC)", "u.disabled_since", Time),
            ],
        },
        Table {
            path: "account/sign-on.csv",
            about: t!("What your single sign-on provider knows you by."),
            rows: "sign_on_identities WHERE user_id = $1",
            key: "user_id",
            columns: &[
                ("Provider", "issuer", Plain),
                ("Your id there", "subject", Plain),
                ("Your address there", "email", Plain),
                ("Linked in Settings", "is_self_linked", Flag),
            ],
        },
        Table {
            path: "account/lms.csv",
            about: t!("What each learning platform, such as Moodle or Canvas, knows you by."),
            rows: "lti_people x JOIN lti_platforms p ON p.id = x.platform_id WHERE x.user_id = $1",
            key: "x.id",
            columns: &[
                ("Platform", "p.name", Plain),
                ("Your id there", "x.subject", Plain),
                ("Your address there", "x.email", Plain),
            ],
        },
        Table {
            path: "account/tokens.csv",
            about: t!("The tokens that you made for scripts and assistants, without their secrets."),
            rows: "api_tokens WHERE user_id = $1 AND audience IS NULL",
            key: "id",
            columns: &[
                ("Name", "name", Plain),
                ("Access", "scope", Plain),
                ("Made (UTC)", "created_at", Time),
                ("Last used (UTC)", "last_used_at", Time),
                ("Expires (UTC)", "expires_at", Time),
                ("Revoked (UTC)", "revoked_at", Time),
            ],
        },
        Table {
            path: "account/connections.csv",
            about: t!("The assistants that you connected."),
            rows: "oauth_grants WHERE user_id = $1",
            key: "id",
            columns: &[
                ("Client", "client_name", Plain),
                ("Redirect address", "redirect_uri", Plain),
                ("Access", "scope", Plain),
                ("Tools", "audience", Plain),
                ("Made (UTC)", "created_at", Time),
                ("Last used (UTC)", "last_used_at", Time),
                ("Revoked (UTC)", "revoked_at", Time),
            ],
        },
        // An entry's details may be about other people, such as a teacher's students.
        Table {
            path: "account/activity.csv",
            about: t!("Your sign-ins and changes, as far as the audit log has them."),
            rows:
                "audit_log a LEFT JOIN api_tokens t ON a.credential = 'token' AND t.id = a.credential_id
               LEFT JOIN oauth_grants g ON a.credential = 'connection' AND g.id = a.credential_id WHERE a.actor_id = $1",
            key: "a.id",
            columns: &[
                ("Time (UTC)", "a.happened_at", Time),
                ("Action", "a.action", Plain),
                ("Through", "a.credential", Plain),
                ("Token or connection", "COALESCE(t.name, g.client_name)", Plain),
            ],
        },
    ]
}

pub async fn add(archive: &mut Archive, person: &Caller) -> Result<(), ApiError> {
    table::write_all(archive, &tables(), person.user.0).await
}
