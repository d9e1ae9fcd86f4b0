//! A question's text as HTML that is safe to show, and that reads back as the same text.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use quizhall_core::image::ImageId;
use quizhall_core::markup::ruby;
use quizhall_core::question::{MARKDOWN, TextFormat};

use super::Texts;
use super::escape::{escape_attribute, escape_html, is_web_address};
use crate::lines::with_lf;

/// Markdown has many spellings for one look. Where ours would come back in another, the HTML carries it in this.
pub const SOURCE_ATTRIBUTE: &str = "data-markdown";

/// Gives the `src` for one of the bank's images, or `None` to leave only its description.
pub type Sources<'a> = &'a mut dyn FnMut(&ImageId) -> Option<String>;

/// For a text whose images cannot go with it.
pub fn from_text(text: &str, format: TextFormat) -> String {
    from_text_with(text, format, &mut |_| None)
}

/// Markdown reads back exactly, though as plain text if it has no formatting. Plain text reads back without its outer
/// whitespace, with LF for CR, and with a space for a no-break one; TeX between `\(` and `\)` in it becomes a formula.
pub fn from_text_with(text: &str, format: TextFormat, sources: Sources) -> String {
    if format == TextFormat::Plain {
        let text = with_lf(text.trim());
        let html = escape_html(&text).replace('\n', "<br>");
        let has_layout = ["  ", "\t", " \n", "\n "].iter().any(|spaces| text.contains(spaces));
        return if has_layout { format!("<span style=\"white-space: pre-wrap\">{html}</span>") } else { html };
    }
    let (html, with_own_images) = (rendered(text, sources), rendered(text, &mut |id| Some(id.url())));
    let mut plain = Texts::new(None, TextFormat::Plain);
    let reads_back = (plain.walk_html(&with_own_images) == text || plain.is_formatted)
        && Texts::new(None, TextFormat::Markdown).walk_html(&with_own_images) == text;
    if reads_back { html } else { with_source(&html, text) }
}

/// As [`from_text_with`], but Markdown without any formatting stays Markdown, and so does its whole question.
pub fn from_prompt_with(text: &str, format: TextFormat, sources: Sources) -> String {
    let html = from_text_with(text, format, sources);
    let is_ambiguous = format == TextFormat::Markdown && !html.contains(SOURCE_ATTRIBUTE) && is_read_as(&html, text);
    if is_ambiguous { with_source(&html, text) } else { html }
}

/// Whether plain text comes back from HTML as it is, but for its outer whitespace.
pub fn keeps_plain(text: &str) -> bool {
    is_read_as(&from_text(text, TextFormat::Plain), text.trim())
}

fn is_read_as(html: &str, plain: &str) -> bool {
    let mut texts = Texts::new(None, TextFormat::Plain);
    texts.walk_html(html) == plain && !texts.is_formatted
}

fn with_source(html: &str, markdown: &str) -> String {
    format!("<div {SOURCE_ATTRIBUTE}=\"{}\">{html}</div>", escape_attribute(markdown))
}

pub fn with_mathjax(event: Event) -> Event {
    match event {
        Event::InlineMath(tex) => Event::Text(format!("\\({tex}\\)").into()),
        Event::DisplayMath(tex) => Event::Text(format!("\\[{tex}\\]").into()),
        other => other,
    }
}

/// As the app shows it: raw HTML is text, and only the bank's own images and web links are kept.
pub fn rendered(markdown: &str, sources: Sources) -> String {
    // What ends each link or image that is open.
    let mut ends = Vec::new();
    // The sound whose description is being read, and that so far.
    let mut sound: Option<(String, String)> = None;
    let safe = |event| match event {
        Event::End(TagEnd::Image) if let Some((source, words)) = sound.take() => {
            let title = if words.is_empty() { words } else { format!(" title=\"{}\"", escape_attribute(&words)) };
            let source = escape_html(&source).replace('"', "&quot;");
            Some(Event::InlineHtml(format!("<audio controls=\"controls\"{title} src=\"{source}\"></audio>").into()))
        }
        event if let Some((_, words)) = &mut sound => {
            if let Event::Text(text) | Event::Code(text) = event {
                words.push_str(&text);
            }
            None
        }
        Event::Html(html) | Event::InlineHtml(html) => Some(Event::Text(html)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
            let image = ImageId::all_in(&dest_url).next();
            let source = image.as_ref().and_then(&mut *sources);
            if let Some(source) = source.clone().filter(|_| image.is_some_and(|id| id.is_sound())) {
                sound = Some((source, String::new()));
                return None;
            }
            ends.push(source.is_some().then_some(Event::End(TagEnd::Image)));
            Some(Event::Start(Tag::Image { link_type, dest_url: source?.into(), title, id }))
        }
        Event::Start(Tag::Link { dest_url, title, .. }) if *dest_url == *ruby::ADDRESS => {
            let reading = format!("<rp>(</rp><rt>{}</rt><rp>)</rp></ruby>", escape_html(&title));
            ends.push(Some(Event::InlineHtml(reading.into())));
            Some(Event::InlineHtml("<ruby>".into()))
        }
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            ends.push(is_web_address(dest_url).then_some(Event::End(TagEnd::Link)));
            is_web_address(dest_url).then_some(event)
        }
        Event::End(TagEnd::Image | TagEnd::Link) => ends.pop().flatten(),
        other => Some(with_mathjax(other)),
    };
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown, MARKDOWN).filter_map(safe));
    html.trim_end().to_owned()
}
