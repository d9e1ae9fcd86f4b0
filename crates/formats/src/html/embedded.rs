//! What stands within a line and is more than text: links, images, formulas and media.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use quizhall_core::image::ImageId;
use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::blocks::{Walk, on_one_line};
use super::escape::{escape_address, escape_inline, is_web_address};
use super::inline::Style;
use super::maths;
use crate::xml::Element;

impl Walk<'_, '_> {
    pub fn embedded(&mut self, element: &Element, style: Style) {
        let attribute = |name| element.attribute(name).map(str::trim).unwrap_or_default();
        match element.name.as_str() {
            "a" => self.link(element, attribute("href"), style),
            "math" => self.formula(&maths::tex_of(element), style),
            // Canvas shows a formula as a picture, and keeps its TeX beside it.
            "img" if attribute("class").contains("equation_image") => {
                let tex =
                    ["data-equation-content", "title", "alt"].map(attribute).into_iter().find(|tex| !tex.is_empty());
                self.formula(tex.unwrap_or_default().trim_start_matches("LaTeX: "), style);
            }
            "img" => self.image(attribute("src"), attribute("alt"), style),
            "object" if attribute("type").starts_with("image/") => {
                self.image(attribute("data"), &element.text(), style)
            }
            "input" if matches!(attribute("type"), "" | "text") => self.paragraph.text("_____", style),
            "audio" if !source_of(element).is_empty() && !is_web_address(source_of(element)) => {
                self.sound(element, style)
            }
            "audio" | "video" | "iframe" | "object" | "embed" | "svg" | "canvas" | "applet" => {
                self.texts.warn(t!(
                    "Its <{name}> element was left out: only text, images and sounds in the file carry over.",
                    name = element.name
                ));
            }
            _ => self.content(element, style),
        }
    }

    fn formula(&mut self, tex: &str, style: Style) {
        if let Some(markdown) = maths::markdown(tex, false) {
            self.paragraph.markdown(&markdown, style);
        }
    }

    fn link(&mut self, link: &Element, address: &str, style: Style) {
        if !is_web_address(address) {
            if !address.is_empty() && !address.starts_with('#') {
                self.texts.warn(t!(
                    "Its link to '{address}' was left out: it is no web address.",
                    address = excerpt(address)
                ));
            }
            return self.content(link, style);
        }
        let was_in_link = std::mem::replace(&mut self.is_in_link, true);
        let (text, label) = (link.text(), on_one_line(&self.inside(link, Style::default())));
        self.is_in_link = was_in_link;
        let space = |is_there: bool| if is_there { " " } else { "" };
        self.paragraph.text(space(text.starts_with(char::is_whitespace)), style);
        if !label.is_empty() {
            self.paragraph.markdown(&format!("[{label}]({})", escape_address(address)), style);
        }
        self.paragraph.text(space(text.ends_with(char::is_whitespace)), style);
    }

    fn image(&mut self, source: &str, description: &str, style: Style) {
        self.texts.is_formatted = true;
        if !self.texts.is_markdown() {
            return;
        }
        let description = escape_inline(&on_one_line(description));
        let markdown = match self.address_of(source, |name| t!("The image '{name}' is not in the file.", name)) {
            Ok(address) => format!("![{description}]({address})"),
            Err(reason) => {
                self.texts.warn(reason);
                let label = if description.is_empty() { "image".to_owned() } else { format!("image: {description}") };
                match is_web_address(source) {
                    true => format!("[{label}]({})", escape_address(source)),
                    false => format!("\\[{label}\\]"),
                }
            }
        };
        self.paragraph.markdown(&markdown, style);
    }

    /// What the element holds is for browsers that cannot play it, and may give the answer away.
    fn sound(&mut self, element: &Element, style: Style) {
        let description = escape_inline(&on_one_line(element.attribute("title").unwrap_or_default()));
        match self.address_of(source_of(element), |name| t!("The sound '{name}' is not in the file.", name)) {
            Ok(address) => self.paragraph.markdown(&format!("![{description}]({address})"), style),
            Err(reason) => self.texts.warn(reason),
        }
    }

    /// `missing` words the warning about a file of that name.
    fn address_of(&mut self, source: &str, missing: fn(&str) -> String) -> Result<String, String> {
        if ImageId::of_url(source).is_some() {
            return Ok(source.to_owned());
        }
        let path = percent_decode_str(source.split(['?', '#']).next().unwrap_or_default()).decode_utf8_lossy();
        // One file has any number of spellings, and must not be read again for each.
        let key = if source.starts_with("data:") { source } else { &path };
        if let Some(known) = self.texts.addresses.get(key) {
            return known.clone();
        }
        let name =
            excerpt(if source.starts_with("data:") { "data:" } else { path.rsplit('/').next().unwrap_or(&path) });
        let address = match inline_data(source).or_else(|| (self.files)(&path)) {
            Some(bytes) => {
                self.texts.add_image(bytes).map_err(|cause| t!("'{name}' was left out. {cause}", name, cause))
            }
            None if is_web_address(source) => {
                Err(t!("The image '{name}' is on another site, so it became a link.", name))
            }
            None => Err(missing(&name)),
        };
        self.texts.addresses.insert(key.to_owned(), address.clone());
        address
    }
}

/// The file that an `<img>` or an `<audio>` names.
pub fn source_of(element: &Element) -> &str {
    element.attribute("src").or_else(|| element.child("source")?.attribute("src")).unwrap_or_default().trim()
}

fn inline_data(source: &str) -> Option<Vec<u8>> {
    let (kind, data) = source.strip_prefix("data:")?.split_once(',')?;
    let data = percent_decode_str(data);
    if kind.ends_with(";base64") { from_base64(&data.decode_utf8_lossy()) } else { Some(data.collect()) }
}

/// Takes it wrapped over lines, and with or without its padding.
pub fn from_base64(text: &str) -> Option<Vec<u8>> {
    let digits: Vec<u8> = text.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'=').collect();
    STANDARD_NO_PAD.decode(digits).ok()
}
