//! Reads the claims of a signed launch. What is optional and unusable is left out, and what is required is named.

use quizhall_core::email::Email;
use quizhall_core::t;
use quizhall_core::text::{MAX_NAME_CHARS, excerpt, excerpt_to};
use serde_json::{Map, Value};
use url::Url;

use super::message::{Context, DeepLinkingSettings, GradeService, Launch, LmsRole, Purpose};
use super::platforms::fields::{MAX_ADDRESS_CHARS, MAX_ID_CHARS};
use super::platforms::{Platform, is_secure};
use super::refusal::Refusal;

pub const DEPLOYMENT: &str = "https://purl.imsglobal.org/spec/lti/claim/deployment_id";
const VERSION: &str = "https://purl.imsglobal.org/spec/lti/claim/version";
const MESSAGE_TYPE: &str = "https://purl.imsglobal.org/spec/lti/claim/message_type";
const TARGET: &str = "https://purl.imsglobal.org/spec/lti/claim/target_link_uri";
const ROLES: &str = "https://purl.imsglobal.org/spec/lti/claim/roles";
const CONTEXT: &str = "https://purl.imsglobal.org/spec/lti/claim/context";
const RESOURCE_LINK: &str = "https://purl.imsglobal.org/spec/lti/claim/resource_link";
const CUSTOM: &str = "https://purl.imsglobal.org/spec/lti/claim/custom";
const LIS: &str = "https://purl.imsglobal.org/spec/lti/claim/lis";
const PRESENTATION: &str = "https://purl.imsglobal.org/spec/lti/claim/launch_presentation";
const DEEP_LINKING: &str = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings";
const ROSTER: &str = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice";
const GRADES: &str = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint";

pub const RESOURCE_REQUEST: &str = "LtiResourceLinkRequest";
pub const DEEP_LINKING_REQUEST: &str = "LtiDeepLinkingRequest";

/// A token's claims, or the members of one of them.
#[derive(Default)]
pub struct Claims(pub Map<String, Value>);

pub fn missing(claim: &str) -> Refusal {
    Refusal::new("missing_claim", t!("The launch is missing the claim '{claim}', or its value cannot be used.", claim))
}

impl Claims {
    /// Platforms write some ids as numbers.
    pub fn text(&self, name: &str) -> Option<String> {
        let text = match self.0.get(name)? {
            Value::String(text) => text.clone(),
            Value::Number(number) => number.to_string(),
            _ => return None,
        };
        Some(text).filter(|text| !text.is_empty() && !text.contains('\0'))
    }

    pub fn id(&self, name: &str) -> Option<String> {
        self.text(name).filter(|id| id.chars().count() <= MAX_ID_CHARS)
    }

    pub fn required(&self, name: &str) -> Result<String, Refusal> {
        self.id(name).ok_or_else(|| missing(name))
    }

    /// On one line, and short enough for any name of ours.
    pub fn name(&self, name: &str) -> Option<String> {
        let line = excerpt_to(&self.text(name)?.replace(char::is_control, " "), MAX_NAME_CHARS - 1);
        Some(line).filter(|line| !line.is_empty())
    }

    fn url(&self, name: &str) -> Option<Url> {
        let url = Url::parse(&self.text(name).filter(|text| text.len() <= MAX_ADDRESS_CHARS * 4)?).ok();
        url.filter(|url| ["http", "https"].contains(&url.scheme()))
    }

    pub fn list(&self, name: &str) -> Option<Vec<String>> {
        let texts = self.0.get(name)?.as_array()?.iter().filter_map(Value::as_str);
        Some(texts.filter(|text| !text.contains('\0')).map(str::to_owned).collect())
    }

    /// Some platforms write them as text.
    fn flag(&self, name: &str) -> Option<bool> {
        self.0.get(name).and_then(|flag| flag.as_bool().or_else(|| flag.as_str()?.parse().ok()))
    }

    fn part(&self, name: &str) -> Self {
        Self(self.0.get(name).and_then(Value::as_object).cloned().unwrap_or_default())
    }

    /// Deep linking need not have one.
    pub fn target(&self) -> Result<Option<String>, Refusal> {
        match self.text(TARGET) {
            None if self.text(MESSAGE_TYPE).as_deref() == Some(RESOURCE_REQUEST) => Err(missing(TARGET)),
            target => Ok(target),
        }
    }

    fn purpose(&self) -> Result<Purpose, Refusal> {
        match self.required(MESSAGE_TYPE)?.as_str() {
            RESOURCE_REQUEST => {
                let link = self.part(RESOURCE_LINK);
                let link_id = link.id("id").ok_or_else(|| missing(RESOURCE_LINK))?;
                Ok(Purpose::Resource { link_id, title: link.name("title") })
            }
            DEEP_LINKING_REQUEST => {
                let settings = self.part(DEEP_LINKING);
                let return_url = settings.url("deep_link_return_url").filter(is_secure);
                Ok(Purpose::DeepLinking(DeepLinkingSettings {
                    return_url: return_url.ok_or_else(|| missing(DEEP_LINKING))?,
                    data: settings.0.get("data").filter(|data| !data.is_null()).cloned(),
                    accepts_many: settings.flag("accept_multiple").unwrap_or(false),
                    accept_types: settings.list("accept_types").ok_or_else(|| missing(DEEP_LINKING))?,
                    accepts_line_item: settings.flag("accept_lineitem").unwrap_or(true),
                }))
            }
            other => {
                let other = excerpt(other);
                Err(Refusal::new("message_type", t!("Quizhall does not take the message type '{other}'.", other)))
            }
        }
    }

    fn grades(&self) -> Option<GradeService> {
        let service = self.part(GRADES);
        let (line_items_url, line_item_url) = (service.url("lineitems"), service.url("lineitem"));
        let scopes = service.list("scope").unwrap_or_default();
        (line_items_url.is_some() || line_item_url.is_some()).then_some(GradeService {
            line_items_url,
            line_item_url,
            scopes,
        })
    }

    pub fn full_name(&self) -> Option<String> {
        let parts: Vec<String> = ["given_name", "family_name"].iter().filter_map(|part| self.name(part)).collect();
        self.name("name").or_else(|| (!parts.is_empty()).then(|| excerpt_to(&parts.join(" "), MAX_NAME_CHARS - 1)))
    }

    pub fn into_launch(self, platform: Platform) -> Result<Launch, Refusal> {
        let version = excerpt(&self.required(VERSION)?);
        if version != "1.3.0" {
            let message = t!("The launch has the LTI version '{version}', where it should have 1.3.0.", version);
            return Err(Refusal::new("version", message));
        }
        let (context, custom) = (self.part(CONTEXT), self.part(CUSTOM));
        Ok(Launch {
            platform,
            purpose: self.purpose()?,
            deployment_id: self.required(DEPLOYMENT)?,
            subject: self.required("sub")?,
            name: self.full_name(),
            family_name: self.name("family_name"),
            email: self.text("email").and_then(|email| Email::parse(&email).ok()),
            // Canvas sends a variable's own name when it has no value.
            student_number: self.part(LIS).name("person_sourcedid").filter(|number| !number.starts_with('$')),
            role: LmsRole::of(&self.list(ROLES).ok_or_else(|| missing(ROLES))?),
            context: Context {
                id: context.id("id").ok_or_else(|| missing(CONTEXT))?,
                title: context.name("title"),
                label: context.name("label"),
            },
            custom: custom.0.keys().filter_map(|name| Some((name.clone(), custom.text(name)?))).collect(),
            return_url: self.part(PRESENTATION).url("return_url"),
            memberships_url: self.part(ROSTER).url("context_memberships_url"),
            grades: self.grades(),
        })
    }
}
