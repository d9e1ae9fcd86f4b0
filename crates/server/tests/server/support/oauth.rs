use std::collections::HashMap;

use serde_json::{Value, json};
use url::Url;

use super::{Client, Reply, TestApp};

// The pair from RFC 7636, appendix B.
pub const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

/// Changes to a request's usual parameters. An empty value leaves one out.
pub type Changes<'a> = &'a [(&'a str, &'a str)];

fn encoded(usual: Changes, changes: Changes) -> String {
    let parameters: HashMap<&str, &str> = usual.iter().chain(changes).copied().collect();
    serde_urlencoded::to_string(parameters.into_iter().filter(|(_, value)| !value.is_empty()).collect::<Vec<_>>())
        .unwrap()
}

pub fn query_of(url: &str) -> HashMap<String, String> {
    Url::parse(url).unwrap().query_pairs().into_owned().collect()
}

#[derive(Clone)]
pub struct OAuthClient {
    pub id: String,
    pub redirect: String,
}

impl OAuthClient {
    pub async fn register(app: &TestApp) -> Self {
        let redirect = "https://assistant.example/callback";
        let registered = app
            .anonymous()
            .post("/oauth/register", json!({ "client_name": "Helper", "redirect_uris": [redirect] }))
            .await;
        Self { id: registered.expect(201)["client_id"].as_str().unwrap().to_owned(), redirect: redirect.to_owned() }
    }

    /// Where the authorization endpoint sends the browser.
    pub async fn authorize(&self, app: &TestApp, changes: Changes<'_>) -> String {
        let usual = [
            ("response_type", "code"),
            ("client_id", &self.id),
            ("redirect_uri", &self.redirect),
            ("code_challenge", CHALLENGE),
            ("code_challenge_method", "S256"),
            ("resource", "http://127.0.0.1:8080/mcp"),
            ("scope", "quiz offline_access"),
            ("state", "a&b=c"),
        ];
        let reply = app.anonymous().get(&format!("/oauth/authorize?{}", encoded(&usual, changes))).await;
        reply.expect(303);
        reply.header("location").to_owned()
    }

    /// The API's address of a request that has reached the consent page.
    pub async fn request(&self, app: &TestApp, changes: Changes<'_>) -> String {
        let page = self.authorize(app, changes).await;
        assert!(!page.contains("error"), "{page}");
        page.replace("http://127.0.0.1:8080/connect/", "/app/api/oauth/requests/")
    }

    pub async fn code(&self, app: &TestApp, user: &Client, decision: Value) -> String {
        let decided = user.post(&format!("{}/decision", self.request(app, &[]).await), decision).await.expect(200);
        query_of(decided["redirectTo"].as_str().unwrap())["code"].clone()
    }

    pub async fn form(&self, app: &TestApp, path: &str, usual: Changes<'_>, changes: Changes<'_>) -> Reply {
        app.anonymous().send("POST", path, encoded(&[&[("client_id", &*self.id)], usual].concat(), changes)).await
    }

    pub async fn redeem(&self, app: &TestApp, code: &str, changes: Changes<'_>) -> Reply {
        let usual = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("code_verifier", VERIFIER),
            ("redirect_uri", &self.redirect),
        ];
        self.form(app, "/oauth/token", &usual, changes).await
    }

    pub async fn connect(self, app: &TestApp, user: &Client, decision: Value) -> Connection {
        let code = self.code(app, user, decision).await;
        Connection { tokens: self.redeem(app, &code, &[]).await.expect(200), client: self }
    }
}

pub struct Connection {
    pub client: OAuthClient,
    pub tokens: Value,
}

impl Connection {
    pub fn assistant(&self, app: &TestApp) -> Client {
        app.bearer(self.tokens["access_token"].as_str().unwrap())
    }

    pub async fn works(&self, app: &TestApp) -> bool {
        self.assistant(app).post("/mcp", json!({ "jsonrpc": "2.0", "id": 1, "method": "ping" })).await.status == 200
    }

    pub async fn refresh_with(&self, app: &TestApp, changes: Changes<'_>) -> Reply {
        let usual =
            [("grant_type", "refresh_token"), ("refresh_token", self.tokens["refresh_token"].as_str().unwrap())];
        self.client.form(app, "/oauth/token", &usual, changes).await
    }

    pub async fn refresh(&self, app: &TestApp) -> Reply {
        self.refresh_with(app, &[]).await
    }

    pub async fn refreshed(&self, app: &TestApp) -> Self {
        Self { client: self.client.clone(), tokens: self.refresh(app).await.expect(200) }
    }
}

impl TestApp {
    /// An assistant that `user` has let in.
    pub async fn connect(&self, user: &Client) -> Connection {
        OAuthClient::register(self).await.connect(self, user, json!({ "approve": true })).await
    }
}
