//! Questions as a GIFT file that Moodle takes.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pulldown_cmark::{Event, Parser, Tag};
use quizhall_core::image::ImageId;
use quizhall_core::question::MARKDOWN;
use quizhall_core::question::cloze::{Cloze, marker};
use quizhall_core::question::mcq::Mcq;
use quizhall_core::question::{Config, TextFormat};
use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::comments::{read_category, write_category, write_tag};
use super::question::GAP;
use super::syntax::escape;
use super::text::Markup;
use crate::html::{Sources, from_prompt_with, from_text_with};
use crate::moodle::{chemistry, emoticons};
use crate::{Export, Item, Unwritable, Written, simpler};

pub fn write(export: &Export) -> Result<Written, Unwritable> {
    let mut file = format!("// {}\n\n", excerpt(&export.title));
    let mut category = None;
    let written = simpler::write_each(export, false, |item| {
        let mut writer =
            Writer { export, format: item.content.format, markup: Markup::Moodle, losses: BTreeSet::new() };
        let question = writer.question(item)?;
        if category != item.category {
            category.clone_from(&item.category);
            file.extend(["$CATEGORY: ", &write_category(category.as_ref()), "\n\n"]);
        }
        file.push_str(&question);
        Ok(writer.losses.into_iter().map(str::to_owned).collect())
    });
    Ok(Written { bytes: file.into_bytes(), ..written })
}

/// Writes one question. An error is the reason why GIFT cannot hold it.
pub struct Writer<'a> {
    export: &'a Export,
    pub format: TextFormat,
    /// That of the question's text, which its other texts need not name.
    markup: Markup,
    losses: BTreeSet<&'static str>,
}

impl Writer<'_> {
    pub fn lose_if(&mut self, is_lost: bool, loss: &'static str) {
        self.losses.extend(is_lost.then_some(loss));
    }

    fn question(&mut self, item: &Item) -> Result<String, &'static str> {
        let config = &item.content.config;
        let prompt = match config {
            Config::Cloze(cloze) => cloze.prompt.replace(&marker(0), GAP),
            _ => config.rules().prompt().to_owned(),
        };
        let (markup, prompt) = self.marked_up(&prompt, from_prompt_with);
        self.markup = markup;
        let mut general: Vec<&str> = item.content.explanation.as_deref().into_iter().collect();
        let mut lines = match config {
            Config::Mcq(mcq) => self.choices(mcq)?,
            Config::Short(short) => self.typed(&short.answers, short.case_sensitive || short.ignore_accents)?,
            Config::Match(matching) => self.pairs(matching)?,
            Config::Cloze(cloze) => self.blank(cloze)?,
            Config::Order(_) => return Err(t!("GIFT has no ordering questions.")),
            Config::Parts(_) => return Err(t!("GIFT has no questions with parts.")),
            Config::Open(open) => {
                self.lose_if(open.reference.is_some(), t!("Its reference answer became its general feedback."));
                self.lose_if(open.rubric.is_some(), t!("GIFT has no place for its rubric."));
                self.losses.extend(simpler::lost_of_essay(open));
                general.splice(..0, open.reference.as_deref());
                Vec::new()
            }
        };
        // True or false is one line, and has one order in Moodle.
        self.lose_if(
            lines.len() > 1 && !item.content.shuffles_freely(),
            t!("GIFT cannot keep its choices in their order. \
                 Turn off 'Shuffle the choices' in Moodle, or export Moodle XML."),
        );
        lines.extend(
            Some(self.text(&general.join("\n\n"))).filter(|text| !text.is_empty()).map(|text| format!("####{text}")),
        );
        let answers: String = lines.iter().map(|line| format!("\n\t{line}")).collect();
        let end = if answers.is_empty() { "" } else { "\n" };
        let name = item.name.as_ref().map(|name| format!("::{}::", escape(name))).unwrap_or_default();
        Ok(format!("{}{name}{}{prompt} {{{answers}{end}}}\n\n", self.comment(item), markup.tag()))
    }

    fn blank(&mut self, cloze: &Cloze) -> Result<Vec<String>, &'static str> {
        let [blank] = cloze.blanks.as_slice() else { return Err(t!("GIFT has no questions with several blanks.")) };
        self.lose_if(true, t!("It became a short-answer or multiple-choice question, with a line for its blank."));
        if blank.choices.is_empty() {
            return self.typed(&blank.answers, blank.case_sensitive || blank.ignore_accents);
        }
        self.choices(&Mcq { choices: blank.choices.clone(), multiple: Some(blank.multiple), ..Mcq::default() })
    }

    fn comment(&mut self, item: &Item) -> String {
        let category = item.category.as_ref();
        let is_renamed = read_category(&write_category(category)).ok().flatten().as_ref() != category;
        self.lose_if(is_renamed, t!("Its category's name was changed to one that GIFT can hold."));
        self.lose_if(item.marks.any(), t!("GIFT cannot mark a question as disabled or important."));
        let tags: Vec<String> = item.tags.iter().filter_map(write_tag).collect();
        self.lose_if(
            tags.len() < item.tags.iter().count(),
            t!("A tag with a character that Moodle refuses was left out."),
        );
        if tags.is_empty() { String::new() } else { format!("// {}\n", tags.join(" ")) }
    }

    /// A text between the braces. Its tag also keeps its start from being read as a weight or another tag.
    pub fn text(&mut self, text: &str) -> String {
        let (markup, text) = self.marked_up(text, from_text_with);
        let needs_tag = !text.is_empty() && markup != self.markup || text.starts_with(['%', '[']);
        if needs_tag { [markup.tag(), &text].concat() } else { text }
    }

    fn marked_up(&mut self, text: &str, to_html: fn(&str, TextFormat, Sources) -> String) -> (Markup, String) {
        if self.format == TextFormat::Plain {
            return (Markup::Plain, escape(text));
        }
        if is_common_markdown(text) {
            return (Markup::Markdown, escape(text));
        }
        self.lose_if(chemistry::has_any(text), chemistry::not_drawn());
        let images = &self.export.images;
        self.lose_if(ImageId::all_in(text).any(|id| !images.contains_key(&id)), t!("One of its images is missing."));
        let html = to_html(text, self.format, &mut |id| {
            images.get(id).map(|image| format!("data:{};base64,{}", image.media_type, STANDARD.encode(&image.bytes)))
        });
        (Markup::Html, escape(&emoticons::escaped(html)))
    }
}

/// Whether it is only paragraphs with emphasis and code. Moodle's Markdown is an older one, which runs raw HTML, knows
/// none of our formulas, images and ruby, and has other rules for lists, headings and escapes.
fn is_common_markdown(text: &str) -> bool {
    let is_common = |event: Event| match event {
        Event::Text(words) => !words.contains(['*', '_', '[', '<', '#', '|', '`', '~']) && !words.starts_with(':'),
        Event::Start(tag) => matches!(tag, Tag::Paragraph | Tag::Emphasis | Tag::Strong),
        other => matches!(other, Event::End(_) | Event::Code(_) | Event::SoftBreak),
    };
    let is_indented = text.trim_start_matches(['\r', '\n']).starts_with(char::is_whitespace);
    !is_indented && !text.contains('\\') && !emoticons::has_any(text) && Parser::new_ext(text, MARKDOWN).all(is_common)
}
