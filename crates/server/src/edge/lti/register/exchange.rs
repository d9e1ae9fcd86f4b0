//! The two calls of a dynamic registration: reading the platform's configuration, and posting ours.

use http::Method;
use http::header::{ACCEPT, CONTENT_TYPE};
use quizhall_api::platforms::NewPlatform;
use quizhall_core::t;
use quizhall_core::text::{excerpt, excerpt_to};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use crate::edge::lti::claims::{DEEP_LINKING_REQUEST, RESOURCE_REQUEST};
use crate::edge::lti::outgoing::{self, Limits, Reply};
use crate::edge::lti::platforms::{fields, origin_of};
use crate::edge::lti::refusal::Refusal;
use crate::edge::lti::service::{LINE_ITEM_SCOPE, RESULT_SCOPE, ROSTER_SCOPE, SCORE_SCOPE};
use crate::edge::lti::{JWKS_PATH, LAUNCH_PATH, LOGIN_PATH};
use crate::platform::app::App;
use crate::platform::gate::is_loopback;

const TOOL_CONFIGURATION: &str = "https://purl.imsglobal.org/spec/lti-tool-configuration";
/// Where Canvas offers a tool to pick from. Another platform is told of none, and chooses for itself.
const PLACEMENTS: [&str; 2] = ["assignment_selection", "link_selection"];

#[derive(Deserialize)]
struct Configuration {
    issuer: String,
    authorization_endpoint: String,
    token_endpoint: String,
    jwks_uri: String,
    registration_endpoint: String,
    authorization_server: Option<String>,
    scopes_supported: Option<Vec<String>>,
    #[serde(default, rename = "https://purl.imsglobal.org/spec/lti-platform-configuration")]
    platform: Value,
}

impl Configuration {
    /// Canvas names them either bare or under its own address.
    fn placements(&self) -> Vec<&str> {
        let messages = self.platform.get("messages_supported").and_then(Value::as_array).into_iter().flatten();
        let linking = messages.filter(|message| message.get("type").is_some_and(|kind| kind == DEEP_LINKING_REQUEST));
        let offered = linking.filter_map(|message| message.get("placements")?.as_array()).flatten();
        let is_wanted = |name: &&str| name.rsplit('/').next().is_some_and(|last| PLACEMENTS.contains(&last));
        offered.filter_map(Value::as_str).filter(is_wanted).collect()
    }
}

/// Whoever holds a one-time address must not reach what listens on a public server's own loopback.
fn address(app: &App, text: &str) -> Result<Url, Refusal> {
    let url = fields::address("", text).map_err(|invalid| Refusal::new("configuration", invalid.message))?;
    if is_loopback(&url) && !is_loopback(&app.settings.public_url) {
        return Err(Refusal::new(
            "configuration",
            t!("An LMS on this server's own loopback must be registered by hand."),
        ));
    }
    Ok(url)
}

async fn call(app: &App, url: &Url, token: Option<&str>, body: Option<Value>) -> Result<Reply, Refusal> {
    let method = if body.is_some() { Method::POST } else { Method::GET };
    let mut request = outgoing::request(app, method, url)?.header(ACCEPT, "application/json");
    // Canvas wants it for its configuration too.
    if let Some(token) = token {
        request = request.bearer_auth(token);
    }
    if let Some(body) = body {
        request = request.header(CONTENT_TYPE, "application/json").body(body.to_string());
    }
    outgoing::send(request, Limits::DOCUMENT).await.map_err(|error| Refusal::new("unreachable", error.message))
}

/// Dynamic Registration §3.5.1. Otherwise any site could claim another's issuer, with keys of its own.
fn is_issuers_own(configuration: &Url, issuer: &Url) -> bool {
    let rest = configuration.path().strip_prefix(issuer.path().trim_end_matches('/'));
    configuration.origin() == issuer.origin() && rest.is_some_and(|rest| rest.starts_with('/'))
}

fn our_configuration(app: &App, theirs: &Configuration) -> Value {
    let launch = app.settings.url(LAUNCH_PATH);
    let is_offered =
        |scope: &&str| theirs.scopes_supported.as_ref().is_none_or(|all| all.iter().any(|one| one == scope));
    let scopes: Vec<&str> =
        [ROSTER_SCOPE, LINE_ITEM_SCOPE, RESULT_SCOPE, SCORE_SCOPE].into_iter().filter(is_offered).collect();
    let placements = theirs.placements();
    let picking = json!({ "type": DEEP_LINKING_REQUEST, "target_link_uri": launch, "label": "Quizhall" });
    let messages = match placements.is_empty() {
        true => json!([{ "type": RESOURCE_REQUEST, "target_link_uri": launch }, picking]),
        false => json!([{
            "type": DEEP_LINKING_REQUEST, "target_link_uri": launch, "label": "Quizhall", "placements": placements,
        }]),
    };
    json!({
        "application_type": "web",
        "grant_types": ["client_credentials", "implicit"],
        "response_types": ["id_token"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": "Quizhall",
        "initiate_login_uri": app.settings.url(LOGIN_PATH),
        "redirect_uris": [launch],
        "jwks_uri": app.settings.url(JWKS_PATH),
        "logo_uri": app.settings.url("/icon-192.png"),
        "scope": scopes.join(" "),
        TOOL_CONFIGURATION: {
            "domain": app.settings.public_url.authority(),
            "description": t!("Exams, exercises and practice decks, with grades returned."),
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": messages,
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    })
}

pub async fn register(app: &App, configuration_url: &str, token: Option<&str>) -> Result<NewPlatform, Refusal> {
    let url = address(app, configuration_url)?;
    let reply = call(app, &url, token, None).await?;
    let theirs = serde_json::from_slice::<Configuration>(&reply.body).ok().filter(|_| reply.status.is_success());
    let theirs = theirs.ok_or_else(|| {
        let status = reply.status.as_u16();
        Refusal::new(
            "configuration",
            t!("The LMS answered with status {status}, and with no LTI configuration.", status),
        )
    })?;
    let issuer = address(app, &theirs.issuer)?;
    if !is_issuers_own(&url, &issuer) {
        let (issuer, origin) = (excerpt_to(&theirs.issuer, 100), origin_of(&url));
        let message =
            t!("The configuration at {origin} names the issuer '{issuer}', which is another address.", origin, issuer);
        return Err(Refusal::new("issuer", message));
    }
    let (auth_url, token_url) = (address(app, &theirs.authorization_endpoint)?, address(app, &theirs.token_endpoint)?);
    let (jwks_url, endpoint) = (address(app, &theirs.jwks_uri)?, address(app, &theirs.registration_endpoint)?);

    let reply = call(app, &endpoint, token, Some(our_configuration(app, &theirs))).await?;
    let answer: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
    let client_id = answer.get("client_id").and_then(Value::as_str).filter(|_| reply.status.is_success());
    let client_id = client_id.ok_or_else(|| {
        let (status, reason) = (reply.status.as_u16(), excerpt_to(&String::from_utf8_lossy(&reply.body), 200));
        Refusal::new(
            "registration",
            t!("The LMS refused the registration with status {status}: '{reason}'.", status, reason),
        )
    })?;
    let deployment = answer.get(TOOL_CONFIGURATION).and_then(|tool| tool.get("deployment_id"));
    let deployment = deployment.or(answer.get("deployment_id")).and_then(Value::as_str).filter(|id| !id.is_empty());
    let account = theirs.platform.get("https://canvas.instructure.com/lti/account_name").and_then(Value::as_str);
    let is_elsewhere = endpoint.origin() != issuer.origin();
    Ok(NewPlatform {
        name: excerpt(account.filter(|name| !name.trim().is_empty()).unwrap_or(issuer.authority())),
        client_id: client_id.to_owned(),
        deployment_ids: deployment.map(str::to_owned).into_iter().collect(),
        auth_url: auth_url.into(),
        token_url: token_url.into(),
        jwks_url: jwks_url.into(),
        service_origins: is_elsewhere.then(|| origin_of(&endpoint)).into_iter().collect(),
        issuer: theirs.issuer,
        token_audience: theirs.authorization_server,
    })
}
