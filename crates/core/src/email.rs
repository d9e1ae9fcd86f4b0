use std::fmt;

use crate::text::excerpt;
use crate::{Invalid, t};

/// RFC 5321 §4.5.3.1.
const MAX_BYTES: usize = 254;

/// An address in the one form in which it is stored and compared: trimmed, in lower case.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Email(String);

impl Email {
    pub fn parse(text: &str) -> Result<Self, Invalid> {
        let address = text.trim().to_lowercase();
        let is_part = |part: &str| {
            let is_foreign = |character: char| {
                character.is_whitespace() || character.is_control() || "@<>,;:\"()[]\\".contains(character)
            };
            !part.is_empty() && !part.contains(is_foreign)
        };
        if address.len() <= MAX_BYTES
            && address.split_once('@').is_some_and(|(user, domain)| is_part(user) && is_part(domain))
        {
            return Ok(Self(address));
        }
        Err(Invalid::new("email", t!("'{text}' is not an email address.", text = excerpt(text))))
    }

    /// The part before the `@`.
    pub fn user(&self) -> &str {
        self.0.split('@').next().unwrap_or_default()
    }

    /// The part after the `@`.
    pub fn domain(&self) -> &str {
        self.0.rsplit('@').next().unwrap_or_default()
    }

    /// Nobody outside this installation can own or vouch for such an address.
    pub fn is_local(&self) -> bool {
        self.0.ends_with("@localhost")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Email {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_one_spelling_and_cannot_carry_a_header() {
        assert_eq!(Email::parse(" Zoë.O'Neil@Example.ORG\n").unwrap().as_str(), "zoë.o'neil@example.org");
        for text in ["", "a", "a@", "@b", "a@b@c", "a b@c", "a@b\r\nBcc: c@d", "A <a@b>", "a@b,c@d"] {
            assert!(Email::parse(text).is_err(), "{text:?}");
        }
    }
}
