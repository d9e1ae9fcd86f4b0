//! Every registered route, with every kind of credential. What each may reach is written out here by address, apart
//! from the access that the routes declare, so that a route declared too open fails.

use quizhall_server::RouteInfo;

use super::MCP_SECRET;
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    In,
    Unknown,
    Scope,
    Session,
}
use Verdict::*;

/// The kinds of route, as the columns of the table below.
fn column(route: &RouteInfo) -> usize {
    let under = |prefixes: &[&str]| prefixes.iter().any(|prefix| route.path.starts_with(prefix));
    let is_purge = route.path == "/app/api/trash" && route.method == "DELETE";
    match () {
        () if under(&["/health", "/openapi.json"]) => 0,
        () if under(&["/mcp", "/sse"]) => 1,
        () if route.path == "/app/api/me"
            || under(&["/api/v1/", "/app/api/imports", "/app/api/trash"]) && !is_purge =>
        {
            2
        }
        () if under(&["/app/api/me/tokens"]) => 4,
        () => 3,
    }
}

fn verdict(reply: &Reply) -> Verdict {
    match reply.status {
        401 => {
            assert!(reply.header("www-authenticate").starts_with("Bearer"));
            Unknown
        }
        403 if reply.expect(403)["error"] == "session_required" => Session,
        403 => {
            assert_eq!(reply.expect(403)["error"], "insufficient_scope");
            assert_eq!(reply.header("www-authenticate"), r#"Bearer error="insufficient_scope", scope="api""#);
            Scope
        }
        500.. => panic!("{reply:?}"),
        _ => In,
    }
}

#[tokio::test]
async fn every_credential_reaches_what_the_table_says_and_no_more() {
    let app = TestApp::builder().variable("MCP_AUTH_TOKEN", MCP_SECRET).start().await;
    let open = TestApp::builder().open_mode().start().await;
    let open_with_secret = TestApp::builder().open_mode().variable("MCP_AUTH_TOKEN", MCP_SECRET).start().await;
    let revoked = app.token("api").await;
    app.owner().await.delete("/app/api/me/tokens/1").await.expect(200);
    let forger = app.token("quiz").await.with_header("x-internal-call", "true").with_header("x-in-process", "true");

    #[rustfmt::skip]
    let table = [
        //                                                           public  MCP      study    account  session
        ("nothing",             app.anonymous(),                    [In,     Unknown, Unknown, Unknown, Unknown]),
        ("a made-up token",     app.bearer("quiz_pat_made_up"),     [In,     Unknown, Unknown, Unknown, Unknown]),
        ("a revoked token",     revoked,                            [In,     Unknown, Unknown, Unknown, Unknown]),
        ("scope api",           app.token("api").await,             [In,     In,      In,      In,      Session]),
        ("scope quiz",          app.token("quiz").await,            [In,     In,      Scope,   Scope,   Scope]),
        ("scope quiz:read",     app.token("quiz:read").await,       [In,     In,      Scope,   Scope,   Scope]),
        ("a forged header",     forger,                             [In,     In,      Scope,   Scope,   Scope]),
        ("MCP_AUTH_TOKEN",      app.bearer(MCP_SECRET),             [In,     In,      Unknown, Unknown, Unknown]),
        ("the command",         app.owner().await,                  [In,     Unknown, In,      In,      In]),
        ("open mode",           open.anonymous(),                   [In,     In,      In,      Unknown, Unknown]),
        ("open, a bad token",   open.bearer("wrong"),               [In,     Unknown, Unknown, Unknown, Unknown]),
        ("open, with a secret", open_with_secret.anonymous(),       [In,     Unknown, In,      Unknown, Unknown]),
    ];
    for route in app.server.routes() {
        let path = route.path.replace("{name}", "none").replace("{id}", "999");
        for (credential, client, row) in &table {
            let reply = client.send(route.method.as_str(), &path, "{}").await;
            assert_eq!(verdict(&reply), row[column(route)], "{} {path} with {credential}", route.method);
        }
    }
}
