//! One question, from its mapping.

use std::cell::RefCell;

use base64::prelude::{BASE64_STANDARD, Engine};
use quizhall_core::category::CategoryPath;
use quizhall_core::question::{Config, Marks, QuestionType, TextFormat};
use quizhall_core::tags::Tags;
use quizhall_core::text::optional_name;

use super::choices::are_objects;
use super::fields::Fields;
use super::mcq::ShortKey;
use super::node::{Node, Value};
use super::typed::Typed;
use super::{at, mcq};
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
    let format = fields.word("format")?.unwrap_or(TextFormat::Plain);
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

    let (unknown, mut key) = (RefCell::new(Vec::new()), None);
    let has_objects = fields.get("choices").is_some_and(are_objects) && fields.get("answer").is_none();
    let question_type = fields.word("type")?.unwrap_or(QuestionType::Mcq);
    let config = match (question_type, fields.take("config")) {
        // As the API and the teaching tools spell a question.
        (_, Some(config)) => {
            unknown.replace(fields.keys().cloned().collect());
            Config::read(question_type, Typed::new(config, &unknown)).map_err(|invalid| invalid.message)?
        }
        (QuestionType::Mcq, None) if fields.get("question").is_some() && !has_objects => {
            let (mcq, short_key) = mcq::read(fields, bank)?;
            key = Some(short_key);
            unknown.replace(fields.keys().cloned().collect());
            Config::Mcq(mcq)
        }
        (other, None) => {
            let mut rest = node.clone();
            rest.value = Value::Map(fields.entries().collect());
            let config = Config::read(other, Typed::new(&rest, &unknown));
            config.map_err(|invalid| invalid.message)?
        }
    };
    unread.extend(unknown.take());
    unread.sort_by_key(|name| name.line);
    let tags = tags.map_err(|invalid| invalid.message)?;
    let mut item = Item { name, category, tags, marks, ..Item::new(config, format) };
    item.content.explanation = explanation;
    Ok((item, key))
}

/// A list of pictures in base64. Markdown names each by its content, so they need no names here.
fn read_images(images: &Node, bank: &mut Bank) {
    let Value::List(images) = &images.value else {
        return bank.warn(at(images.line), "`images` must be a list, and was left out.");
    };
    for image in images.iter() {
        let bytes = BASE64_STANDARD.decode(image.text().split_whitespace().collect::<String>());
        let kept = bytes.map_err(|_| "The image is not in base64.".to_owned());
        if let Err(reason) = kept.and_then(|bytes| bank.add_image(bytes).map_err(|invalid| invalid.message)) {
            bank.warn(at(image.line), format!("{reason} It was left out."));
        }
    }
}
