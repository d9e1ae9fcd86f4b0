//! Where a browser may be sent with a code.

use url::Url;

use crate::platform::gate;
use crate::platform::settings::Settings;

const MAX_BYTES: usize = 2000;
const APP_SCHEMES: [&str; 3] = ["cursor", "vscode", "vscode-insiders"];

pub struct RedirectUri(Url);

impl RedirectUri {
    /// HTTPS anywhere, plain HTTP on this computer alone (RFC 8252 §7.3), or an editor's own scheme.
    pub fn parse(text: &str) -> Option<Self> {
        let url = Url::parse(text)
            .ok()
            .filter(|_| text.len() <= MAX_BYTES && text.bytes().all(|byte| byte.is_ascii_graphic()))?;
        let is_plain = url.fragment().is_none() && url.username().is_empty() && url.password().is_none();
        let redirect = Self(url);
        (is_plain && (redirect.0.scheme() == "https" || redirect.is_local())).then_some(redirect)
    }

    fn is_loopback(&self) -> bool {
        self.0.scheme() == "http" && gate::is_loopback(&self.0)
    }

    /// Whether it leads to a program on the user's computer.
    pub fn is_local(&self) -> bool {
        self.is_loopback() || APP_SCHEMES.contains(&self.0.scheme())
    }

    /// Exactly, but for the port on loopback, which a program picks anew at each start.
    pub fn matching(asked: &str, registered: &[String]) -> Option<Self> {
        let redirect = Self::parse(asked)?;
        let without_port = |mut url: Url| url.set_port(None).ok().map(|()| url);
        let matches = |known: &String| {
            known == asked
                || redirect.is_loopback()
                    && Url::parse(known).ok().and_then(without_port) == without_port(redirect.0.clone())
        };
        registered.iter().any(matches).then_some(redirect)
    }

    /// As the consent page names it.
    pub fn host(&self) -> String {
        match self.0.scheme() {
            "http" | "https" => self.0.host_str().unwrap_or_default().to_owned(),
            scheme => format!("{scheme}://"),
        }
    }

    /// The address with an answer in its query. RFC 9207: every answer names its issuer.
    pub fn with(self, settings: &Settings, state: Option<&str>, answer: &[(&str, &str)]) -> String {
        let mut url = self.0;
        url.query_pairs_mut()
            .extend_pairs(answer)
            .extend_pairs(state.map(|state| ("state", state)))
            .append_pair("iss", &settings.url(""));
        url.into()
    }
}
