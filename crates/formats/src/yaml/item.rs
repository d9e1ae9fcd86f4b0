//! One question, from its mapping.

use std::cell::RefCell;

use base64::prelude::{BASE64_STANDARD, Engine};
use quizhall_core::category::CategoryPath;
use quizhall_core::question::{Marks, TextFormat};
use quizhall_core::t;
use quizhall_core::tags::Tags;
use quizhall_core::text::optional_name;

use super::at;
use super::config::Reader;
use super::extras::Extras;
use super::fields::Fields;
use super::mcq::ShortKey;
use super::node::{Node, Value};

use crate::bank::about;
use crate::{Bank, Item};

/// Reads a question, and adds to `unread` the names that it had to leave out.
pub fn read<'a>(
    node: &Node<'a>,
    bank: &mut Bank,
    unread: &mut Vec<Node<'a>>,
) -> Result<(Item, Option<ShortKey>), String> {
    let mut fields = Fields::of(node)?;
    let nested = fields.get("config").and_then(|config| Fields::of(config).ok()?.get("prompt"));
    let prompt = fields
        .get("question")
        .or(nested)
        .or(fields.get("prompt"))
        .ok_or_else(|| fields.without_prompt())?
        .optional_text()
        .unwrap_or_default();
    read_fields(&mut fields, node, bank, unread).map_err(|reason| about(&prompt, reason))
}

fn read_fields<'a>(
    fields: &mut Fields<'_, 'a>,
    node: &Node<'a>,
    bank: &mut Bank,
    unread: &mut Vec<Node<'a>>,
) -> Result<(Item, Option<ShortKey>), String> {
    // A saved reply of the study API has these, and imports without a warning for each.
    for name in ["id", "set_id", "created_at"] {
        fields.take(name);
    }
    if let Some(images) = fields.take("images") {
        read_images(images, bank);
    }
    let format = fields.word("format", TextFormat::ALL)?.unwrap_or(TextFormat::Plain);
    let name = optional_name(fields.text("name").as_deref()).map_err(|invalid| invalid.message)?;
    let explanation = fields.text("explanation");
    let category =
        CategoryPath::parse(&fields.text("category").unwrap_or_default()).map_err(|invalid| invalid.message)?;
    let tags = match fields.take("tags").filter(|tags| !tags.is_null()) {
        Some(Node { value: Value::List(tags), .. }) => Tags::parse(tags.iter().map(Node::text)),
        tags => Tags::parse(tags.map(Node::text).unwrap_or_default().split(',')),
    };
    let marks = Marks {
        disabled: fields.flag("disabled")?.unwrap_or(false),
        important: fields.flag("important")?.unwrap_or(false),
    };

    let (unknown, extras) = (RefCell::new(Vec::new()), Extras::take(fields));
    let (config, key) = Reader { bank, unknown: &unknown }.config(fields, node)?;
    let tags = tags.map_err(|invalid| invalid.message)?;
    let mut item = Item { name, category, tags, marks, ..Item::new(config, format) };
    item.content.explanation = explanation;
    for loss in extras.add_to(&mut item.content, &unknown)? {
        bank.warn(at(node.line), about(item.content.config.rules().prompt(), loss));
    }
    unread.extend(unknown.take());
    unread.sort_by_key(|name| name.line);
    Ok((item, key))
}

/// A list of pictures in base64. Markdown names each by its content, so they need no names here.
fn read_images(images: &Node, bank: &mut Bank) {
    let Value::List(images) = &images.value else {
        return bank.warn(at(images.line), t!("`images` must be a list, and was left out."));
    };
    for image in images.iter() {
        let bytes = BASE64_STANDARD.decode(image.text().split_whitespace().collect::<String>());
        let kept = bytes.map_err(|_| t!("The image is not in base64.").to_owned());
        if let Err(reason) = kept.and_then(|bytes| bank.add_image(bytes).map_err(|invalid| invalid.message)) {
            bank.warn(at(image.line), t!("{reason} It was left out.", reason));
        }
    }
}
