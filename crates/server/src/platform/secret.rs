//! A secret and its hash are different types, and only the hash can be bound to a query.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::db::{Bind, Party, Value, hex};
use crate::platform::error::ApiError;

/// Has no `Debug` or `Display`, so that it cannot slip into a log.
pub struct Secret(String);

#[derive(Clone, serde::Deserialize)]
#[serde(transparent)]
pub struct SecretHash(String);

impl Secret {
    /// `prefix`, then 256 random bits as 43 base64url characters.
    pub fn generate(prefix: &str) -> Result<Self, ApiError> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(ApiError::internal)?;
        Ok(Self(format!("{prefix}{}", BASE64_URL_SAFE_NO_PAD.encode(bytes))))
    }

    pub fn presented(text: &str) -> Self {
        Self(text.to_owned())
    }

    pub fn hash(&self) -> SecretHash {
        SecretHash(hex(&Sha256::digest(&self.0)))
    }

    /// A value for one purpose, which gives away neither this secret nor the values for other purposes.
    pub fn derive(&self, purpose: &str) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(format!("{purpose} {}", self.0)))
    }

    /// For the one reply that hands the secret over.
    pub fn reveal(self) -> String {
        self.0
    }
}

impl PartialEq for SecretHash {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}

impl Bind for SecretHash {
    const NULL: Value = String::NULL;

    fn value(&self) -> Value {
        self.0.value()
    }
}

impl SecretHash {
    /// So that a flood of requests with one secret waits in a line of its own.
    pub fn party(&self) -> Party {
        Party::Secret(BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.0))
    }
}
