//! Web pages that need nothing but the zip. They run no script, and load nothing from elsewhere.

use std::collections::{BTreeSet, HashMap};

use quizhall_core::image::ImageId;
use quizhall_core::question::TextFormat;
use quizhall_formats::{escape_html, rendered};

use crate::platform::language::Language;

const HEAD: &str = r#"<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file:; media-src 'self' file:">
<style>
:root { color-scheme: light dark; background: Canvas; font: 1rem/1.5 system-ui, sans-serif }
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 2rem; padding-top: 1rem; border-top: 1px solid #8886; font-size: 1.25rem }
h3 { margin: 1rem 0 0; font-size: 1rem }
img { max-width: 100% }
pre { white-space: pre-wrap }
table { border-collapse: collapse }
th, td { padding: .25rem .5rem; border: 1px solid #8886 }
dd { margin: 0 0 .75rem }
.line { display: flex; gap: .5rem; margin: .25rem 0 }
.line > b { white-space: nowrap }
.line > div { min-width: 0 }
.line > div > :first-child { margin-top: 0 }
.line > div > :last-child { margin-bottom: 0 }
.plain { white-space: pre-wrap }
</style>
"#;

enum Block {
    Html(String),
    /// It is rendered once the paths of its pictures are known.
    Markdown(String),
}

/// Every text that it is given stays text.
pub struct Page(Vec<Block>);

impl Page {
    pub fn new(title: &str) -> Self {
        let (title, language) = (escape_html(title), Language::current().tag());
        let head = format!("<!doctype html>\n<html lang=\"{language}\">\n{HEAD}<title>{title}</title>\n");
        Self(vec![Block::Html(format!("{head}<main>\n<h1>{title}</h1>\n"))])
    }

    /// `tag` is the program's own.
    pub fn element(&mut self, tag: &'static str, text: &str) {
        self.0.push(Block::Html(format!("<{tag}>{}</{tag}>\n", escape_html(text))));
    }

    /// A text beside its letter, number or name.
    pub fn line(&mut self, label: &str, text: &str, format: TextFormat) {
        let label = if label.is_empty() { String::new() } else { format!("<b>{}</b>", escape_html(label)) };
        self.0.push(Block::Html(format!(r#"<div class="line">{label}<div dir="auto">"#)));
        self.0.push(match format {
            TextFormat::Plain => Block::Html(format!(r#"<span class="plain">{}</span>"#, escape_html(text))),
            TextFormat::Markdown => Block::Markdown(text.to_owned()),
        });
        self.0.push(Block::Html("</div></div>\n".to_owned()));
    }

    pub fn fact(&mut self, name: &str, text: &str) {
        self.line(name, text, TextFormat::Plain);
    }

    /// Links to files of the zip, whose paths hold nothing that needs escaping, and what each is.
    pub fn files<'a>(&mut self, files: impl Iterator<Item = (&'a str, &'a str)>) {
        let file = |(path, about)| format!("<dt><a href=\"{path}\">{path}</a></dt><dd>{}</dd>\n", escape_html(about));
        self.0.push(Block::Html(format!("<dl>\n{}</dl>\n", files.map(file).collect::<String>())));
    }

    pub fn pictures(&self) -> BTreeSet<ImageId> {
        let texts = self.0.iter().filter_map(|block| if let Block::Markdown(text) = block { Some(text) } else { None });
        texts.flat_map(|text| ImageId::all_in(text)).collect()
    }

    /// `sources` has the address of each picture that can be shown.
    pub fn render(self, sources: &HashMap<ImageId, String>) -> Vec<u8> {
        let html = |block| match block {
            Block::Html(html) => html,
            Block::Markdown(text) => rendered(&text, &mut |id| sources.get(id).cloned()),
        };
        (self.0.into_iter().map(html).collect::<String>() + "</main>\n</html>\n").into_bytes()
    }
}
