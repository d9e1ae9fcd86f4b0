//! One `<question>` as it is written, and what is lost on the way.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use quizhall_core::image::{Image, ImageId};
use quizhall_core::question::TextFormat;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::text::excerpt;
use quizhall_core::{language, t};

use super::calculated::Calculated;
use crate::moodle::scoring::{is_near, nearest_allowed, write_percent};
use crate::moodle::{FILES, OWN_MARK, chemistry, emoticons};
use crate::xml::{self, Writer};
use crate::{Item, html};

/// Moodle cuts a longer name here even within a character, which its database then refuses.
const MAX_ORDERING_NAME_BYTES: usize = 42;

type Attributes<'a> = &'a [(&'a str, &'a str)];

pub struct Target<'a, 'q> {
    pub document: &'a mut Writer,
    pub item: &'a Item,
    pub warnings: BTreeSet<String>,
    pub calculated: Option<&'a mut Calculated<'q>>,
    images: &'a BTreeMap<ImageId, Image>,
    /// The images that go with the next text.
    files: BTreeMap<String, &'a Image>,
}

impl<'a> Target<'a, '_> {
    pub fn new(document: &'a mut Writer, item: &'a Item, images: &'a BTreeMap<ImageId, Image>) -> Self {
        Self { document, item, warnings: BTreeSet::new(), calculated: None, images, files: BTreeMap::new() }
    }

    pub fn warn(&mut self, reason: impl Into<String>) {
        self.warnings.insert(reason.into());
    }

    /// Opens the question, and writes what every type has.
    pub fn start(&mut self, question_type: &str) {
        let prompt = self.prompt();
        self.start_with(question_type, &prompt, self.is_plain());
    }

    pub fn start_with(&mut self, question_type: &str, prompt: &str, is_plain: bool) {
        let content = &self.item.content;
        self.document.open("question", &[("type", question_type)]);
        let mut name = self.item.name.clone().unwrap_or_else(|| excerpt(content.config.rules().prompt()));
        if question_type == "ordering" {
            name.truncate(name.floor_char_boundary(MAX_ORDERING_NAME_BYTES));
            if self.item.name.as_ref().is_some_and(|whole| *whole != name) {
                self.warn(t!("Moodle takes only a short name for this type, so its name was cut to '{name}'.", name));
            }
        }
        self.open("name", &[], &name).close();
        self.with_files("questiontext", &[], prompt, is_plain).close();
        self.optional("generalfeedback", content.explanation.as_deref());
        let points = content.default_worth().map(|points| points.to_string());
        if question_type == "cloze" {
            self.document.leaf("defaultgrade", &[(OWN_MARK, "points")], points.as_deref().unwrap_or("1"));
        } else if let Some(points) = points {
            self.document.leaf("defaultgrade", &[], &points);
        }
        if let Some(calculated) = &self.calculated {
            self.document.leaf("synchronize", &[], if calculated.table.is_shared() { "1" } else { "0" });
        }
    }

    /// Comes before an answer with these texts and this key, which [`Target::end_answer`] closes.
    pub fn start_answer(&mut self, texts: &[&str], key: Option<&Accepted>) {
        self.calculated.iter_mut().for_each(|calculated| calculated.start_answer(texts, key));
    }

    pub fn end_answer(&mut self, key: Option<&Accepted>) {
        let loss = self.calculated.as_mut().and_then(|calculated| calculated.end_answer(self.document, key));
        self.warnings.extend(loss.map(str::to_owned));
        self.document.close();
    }

    fn with_marks(&mut self, text: &str) -> String {
        let format = self.item.content.format;
        self.calculated.as_mut().map_or_else(|| text.to_owned(), |calculated| calculated.with_marks(text, format))
    }

    /// Opens an element and writes its `<text>`.
    pub fn open(&mut self, name: &'static str, attributes: Attributes, text: &str) -> &mut Writer {
        if !xml::can_hold(text) {
            self.warn(t!("XML cannot hold its control characters, so they were replaced."));
        }
        let spelt = self.calculated.as_ref().map(|calculated| calculated.without_marks(text));
        self.document.open(name, attributes).verbatim("text", spelt.as_deref().unwrap_or(text))
    }

    /// Opens an element and writes a displayed text in it.
    pub fn shown(&mut self, name: &'static str, attributes: Attributes, text: &str) -> &mut Writer {
        let text = self.with_marks(text);
        let text = if self.is_plain() { text } else { self.html(&text) };
        self.with_files(name, attributes, &text, self.is_plain())
    }

    pub fn optional(&mut self, name: &'static str, text: Option<&str>) {
        if let Some(text) = text {
            self.shown(name, &[], text).close();
        }
    }

    fn prompt(&mut self) -> String {
        let prompt = self.with_marks(self.item.content.config.rules().prompt());
        if self.is_plain() {
            return prompt;
        }
        emoticons::escaped(html::from_prompt_with(&prompt, TextFormat::Markdown, &mut |id| self.attach(id)))
    }

    pub fn prompt_in_html(&mut self) -> String {
        let prompt = self.prompt();
        if self.is_plain() { self.html(&prompt) } else { prompt }
    }

    /// For a place that Moodle reads as HTML whatever the question's format.
    pub fn html(&mut self, text: &str) -> String {
        if self.is_plain() && !html::keeps_plain(text) {
            self.warn(t!("Moodle reads '{text}' as HTML, which changes its spaces or formulas.", text = excerpt(text)));
        }
        emoticons::escaped(html::from_text_with(text, self.item.content.format, &mut |id| self.attach(id)))
    }

    /// For a choice in a menu, where Moodle shows only the words.
    pub fn in_menu(&mut self, text: &str) -> String {
        let html = self.html(text);
        let tags = ["<img", "<em>", "<strong>", "<del>", "<a ", "<table>", "<li>", "<pre>", "<ruby>"];
        if tags.iter().any(|tag| html.contains(tag)) {
            self.warn(t!("Moodle shows '{text}' in a menu, without formatting or images.", text = excerpt(text)));
        }
        let paragraph = html.strip_prefix("<p>").and_then(|html| html.strip_suffix("</p>"));
        paragraph.filter(|inside| !inside.contains("<p>")).unwrap_or(&html).to_owned()
    }

    /// For when the next text is not the one that the images so far belong to.
    pub fn forget_images(&mut self) {
        self.files.clear();
    }

    pub fn percent(&mut self, share: f64) -> String {
        let allowed = write_percent(nearest_allowed(share));
        if !is_near(nearest_allowed(share), share) {
            self.warn(t!(
                "Moodle has no grade of {percent}%, so it became {allowed}%.",
                percent = language::number(write_percent(share)),
                allowed = language::number(&allowed)
            ));
        }
        allowed
    }

    fn is_plain(&self) -> bool {
        self.item.content.format == TextFormat::Plain
    }

    fn attach(&mut self, id: &ImageId) -> Option<String> {
        let Some(image) = self.images.get(id) else {
            self.warn(t!("One of its images is missing, and was left out."));
            return None;
        };
        let name = format!("{}.{}", id.as_str(), image.extension);
        let address = format!("{FILES}/{name}");
        self.files.insert(name, image);
        Some(address)
    }

    fn with_files(&mut self, name: &'static str, attributes: Attributes, text: &str, is_plain: bool) -> &mut Writer {
        if !self.is_plain() && chemistry::has_any(text) {
            self.warn(chemistry::not_drawn());
        }
        let format = ("format", if is_plain { "plain_text" } else { "html" });
        self.open(name, &[attributes, &[format]].concat(), text);
        for (name, image) in std::mem::take(&mut self.files) {
            let attributes = [("name", name.as_str()), ("path", "/"), ("encoding", "base64")];
            self.document.leaf("file", &attributes, &STANDARD.encode(&image.bytes));
        }
        self.document
    }
}
