//! How a question is known again after it has been in Anki. A card cannot hold choices or patterns, so each note that
//! we export has the question itself in a field that no template shows.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use quizhall_core::category::CategoryPath;
use quizhall_core::question::Content;
use quizhall_core::tags::Tags;
use quizhall_core::text::optional_name;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::Item;
use crate::html::from_base64;

pub const FIELD: &str = "Quizhall";
/// How many fields stand before it.
pub const SHOWN_FIELDS: usize = 3;
/// Before the source id, in the guid of a note of ours.
const OWN_GUID: &str = "quizhall/";
const MAX_ID_BYTES: usize = 100;

fn digest(text: &str) -> String {
    STANDARD.encode(Sha256::digest(text))
}

/// A card's identity, which lasts through edits, exports and changes of deck.
pub fn source_id(guid: &str, ordinal: u16) -> String {
    let id = match guid.strip_prefix(OWN_GUID) {
        Some(own) if ordinal == 0 && !own.is_empty() => own.to_owned(),
        _ => format!("anki:{guid}:{ordinal}"),
    };
    if id.len() <= MAX_ID_BYTES { id } else { format!("anki:{}", digest(&id)) }
}

/// What the cards of one note have alike, if this is the identity of a card that was made in Anki.
pub fn note_of(source_id: &str) -> Option<&str> {
    Some(source_id.strip_prefix("anki:")?.rsplit_once(':')?.0)
}

/// The guid of a note whose first card has this identity.
pub fn guid(source_id: &str) -> String {
    format!("{OWN_GUID}{source_id}")
}

/// Anki separates tags by spaces.
pub fn spelt_as_tag(tag: &str) -> String {
    tag.split_whitespace().collect::<Vec<_>>().join("_")
}

/// Anki normalises a field as it saves it.
fn digest_of_fields(fields: &[impl AsRef<str>]) -> String {
    let normal = |field: &str| field.nfc().filter(|character| !character.is_ascii_control()).collect::<String>();
    digest(&fields.iter().take(SHOWN_FIELDS).map(|field| normal(field.as_ref())).collect::<Vec<_>>().join("\x1f"))
}

#[derive(Serialize, Deserialize)]
pub struct Origin {
    content: Content,
    name: Option<String>,
    category: Option<String>,
    tags: Vec<String>,
    /// The deck that it was put in, and a digest of the fields that were written.
    deck: String,
    shown: String,
}

impl Origin {
    /// The field for a note. It is in Base64, which Anki's editor leaves alone.
    pub fn write(item: &Item, deck: &str, fields: &[String]) -> String {
        let origin = Self {
            content: item.content.clone(),
            name: item.name.clone(),
            category: item.category.as_ref().map(|path| path.as_str().to_owned()),
            tags: item.tags.iter().map(str::to_owned).collect(),
            deck: deck.to_owned(),
            shown: digest_of_fields(fields),
        };
        STANDARD.encode(serde_json::to_vec(&origin).unwrap_or_default())
    }

    pub fn read(field: &str) -> Option<Self> {
        serde_json::from_slice(&from_base64(field)?).ok()
    }

    /// The question as it left, unless its note has been edited since.
    pub fn content_if_shown_by(&self, fields: &[&str]) -> Option<&Content> {
        (digest_of_fields(fields) == self.shown).then_some(&self.content)
    }

    /// Gives an item back its name, and its category and tags as they were spelt here.
    pub fn restore(&self, item: &mut Item, deck: &str) {
        let comparable = |text: &str| text.nfc().flat_map(char::to_lowercase).collect::<String>();
        item.name = optional_name(self.name.as_deref()).unwrap_or_default();
        if comparable(deck) == comparable(&self.deck) {
            item.category = CategoryPath::parse(self.category.as_deref().unwrap_or_default()).unwrap_or_default();
        }
        let Ok(own) = Tags::parse(&self.tags) else { return };
        let spelt: Vec<(String, &str)> = own.iter().map(|tag| (comparable(&spelt_as_tag(tag)), tag)).collect();
        let as_it_was = |tag| {
            let in_anki = comparable(tag);
            let known: Vec<&str> = spelt.iter().filter(|(spelt, _)| *spelt == in_anki).map(|(_, own)| *own).collect();
            if known.is_empty() { vec![tag] } else { known }
        };
        if let Ok(tags) = Tags::parse(item.tags.iter().flat_map(as_it_was)) {
            item.tags = tags;
        }
    }
}
