//! The start of a question on one line, cut so that its maths and code can still be drawn.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Content, TextFormat};
use crate::image::ImageId;
use crate::t;
use crate::text::excerpt_to;

/// The Markdown of a question's texts.
pub const MARKDOWN: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_MATH);

const LENGTH: usize = 200;
/// A formula cannot be cut, so one that begins within the length may run on to this.
const LENGTH_WITH_FORMULA: usize = 600;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Excerpt {
    /// The start of its prompt, on one line. Of Markdown it keeps the words, the maths and the code.
    #[serde(rename = "excerpt")]
    pub text: String,
    pub format: TextFormat,
}

impl Content {
    pub fn excerpt(&self) -> Excerpt {
        Excerpt::of(self.config.rules().prompt(), self.format)
    }
}

impl Excerpt {
    pub fn of(prompt: &str, format: TextFormat) -> Self {
        let mut line = Line::default();
        match format {
            TextFormat::Plain => line.plain(prompt),
            TextFormat::Markdown => line.markdown(prompt),
        }
        Self { text: line.text + if line.is_cut { "…" } else { "" }, format }
    }
}

#[derive(Default)]
struct Line {
    text: String,
    length: usize,
    owes_space: bool,
    is_cut: bool,
}

impl Line {
    fn push(&mut self, piece: &str, length: usize) {
        self.is_cut |= self.length >= LENGTH || self.length + length > LENGTH_WITH_FORMULA;
        if self.is_cut {
            return;
        }
        if std::mem::take(&mut self.owes_space) && self.length > 0 {
            self.text.push(' ');
            self.length += 1;
        }
        self.text += piece;
        self.length += length;
    }

    fn words(&mut self, words: &str, escaped: &str) {
        for character in words.chars() {
            if self.is_cut {
                return;
            } else if character.is_whitespace() {
                self.owes_space = true;
            } else if escaped.contains(character) {
                self.push(&format!("\\{character}"), 1);
            } else {
                self.push(character.encode_utf8(&mut [0; 4]), 1);
            }
        }
    }

    fn code(&mut self, code: &str) {
        let code = excerpt_to(code, LENGTH.saturating_sub(self.length));
        let span = if code.contains('`') { format!("`` {code} ``") } else { format!("`{code}`") };
        if !code.is_empty() {
            self.push(&span, code.chars().count());
        }
    }

    fn plain(&mut self, prompt: &str) {
        for (position, part) in prompt.split("```").enumerate() {
            if position % 2 == 1 {
                // A block's first line names its language.
                self.code(part.split_once('\n').map_or(part, |(_, code)| code));
            } else {
                self.words(part, "");
            }
        }
    }

    fn markdown(&mut self, prompt: &str) {
        let mut block: Option<String> = None;
        let (mut picture_at, mut unnamed) = (0, "");
        for event in Parser::new_ext(prompt, MARKDOWN) {
            match event {
                _ if self.is_cut => return,
                Event::Start(Tag::CodeBlock(_)) => (block, self.owes_space) = (Some(String::new()), true),
                Event::End(TagEnd::CodeBlock) => {
                    self.code(&block.take().unwrap_or_default());
                    self.owes_space = true;
                }
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => match &mut block {
                    Some(code) => *code += &text,
                    None => self.words(&text, "\\`*_~$[&"),
                },
                Event::Code(code) => self.code(&code),
                Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                    let tex = excerpt_to(&tex, LENGTH_WITH_FORMULA);
                    self.push(&format!("${tex}$"), tex.chars().count());
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    let is_sound = ImageId::of_url(&dest_url).is_some_and(|id| id.is_sound());
                    unnamed = if is_sound { t!("Sound") } else { t!("Image") };
                    self.words("[", "");
                    picture_at = self.length;
                }
                Event::End(TagEnd::Image) => {
                    self.words(&format!("{}]", if self.length == picture_at { unnamed } else { "" }), "")
                }
                Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. })
                | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link) => {}
                _ => self.owes_space = true,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn markdown(prompt: &str) -> String {
        Excerpt::of(prompt, TextFormat::Markdown).text
    }

    #[test]
    fn markdown_keeps_its_words_maths_and_code() {
        for (prompt, excerpt) in [
            ("# Which is **not** a [prime](https://example.org)?", "Which is not a prime?"),
            ("Solve\n\n$$\nx^2\n= 4\n$$\n\nfor $x$.", "Solve $x^2 = 4$ for $x$."),
            ("![A circuit](images/0123) and ![](images/4567)", "[A circuit] and [Image]"),
            ("Who is ![](image:sound-0123456789abcdef0123456789abcdef)?", "Who is [Sound]?"),
            ("What prints?\n```py\nprint(1)\nprint(2)\n```\nSay `it`.", "What prints? `print(1) print(2)` Say `it`."),
            ("- a\n- b\n\n| c | d |\n|-|-|\n| e | f |", "a b c d e f"),
            (r"2 \* 3 costs \$5", r"2 \* 3 costs \$5"),
        ] {
            assert_eq!(markdown(prompt), excerpt);
        }
    }

    #[test]
    fn a_formula_is_whole_or_left_out() {
        let start = "a".repeat(LENGTH - 5);
        assert_eq!(markdown(&format!("{start} $\\frac{{1}}{{2}}$ more")), format!("{start} $\\frac{{1}}{{2}}$…"));
        assert_eq!(markdown(&format!("Sum ${}1$", "1+".repeat(400))), "Sum…");
    }

    #[test]
    fn plain_text_stays_as_typed() {
        let plain = |prompt| Excerpt::of(prompt, TextFormat::Plain).text;
        assert_eq!(plain("2 * 3 costs $5\n```c\nint a;\n```"), "2 * 3 costs $5 `int a;`");
        assert_eq!(plain(&"é".repeat(LENGTH + 1)), "é".repeat(LENGTH) + "…");
    }
}
