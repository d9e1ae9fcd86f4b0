//! One paragraph, gathered as runs of styled text, since HTML nests and splits its tags in ways that Markdown cannot.

use super::escape::{escape_inline, escape_line_start, fence_for};
use super::maths;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub struck: bool,
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
    pub keeps_spaces: bool,
}

struct Run {
    text: String,
    style: Style,
    is_markdown: bool,
}

#[derive(Default)]
pub struct Paragraph {
    runs: Vec<Run>,
    /// A space that shows only if more follows on its line.
    space: Option<Style>,
}

type Emphasis = (&'static str, fn(&Style) -> bool);

const EMPHASES: [Emphasis; 3] = [("~~", |style| style.struck), ("**", |style| style.bold), ("*", |style| style.italic)];

impl Paragraph {
    fn is_at_line_start(&self) -> bool {
        self.runs.last().is_none_or(|run| run.text.ends_with('\n'))
    }

    fn push(&mut self, text: &str, style: Style, is_markdown: bool) {
        if let Some(style) = self.space.take() {
            self.push(" ", style, false);
        }
        let style = Style { keeps_spaces: false, ..style };
        match self.runs.last_mut() {
            Some(last) if last.style == style && last.is_markdown == is_markdown => last.text.push_str(text),
            _ => self.runs.push(Run { text: text.to_owned(), style, is_markdown }),
        }
    }

    pub fn text(&mut self, text: &str, style: Style) {
        for character in text.chars() {
            match character {
                '\n' if style.keeps_spaces => self.line_break(),
                ' ' | '\t' | '\n' | '\r' if !style.keeps_spaces => {
                    self.space = self.space.or((!self.is_at_line_start()).then_some(style));
                }
                // Editors scatter these, and they would make two equal texts differ.
                '\u{a0}' => self.push(" ", style, false),
                _ => self.push(character.encode_utf8(&mut [0; 4]), style, false),
            }
        }
    }

    pub fn markdown(&mut self, markdown: &str, style: Style) {
        self.push(markdown, Style { code: false, ..style }, true);
    }

    pub fn line_break(&mut self) {
        self.space = None;
        self.push("\n", Style::default(), false);
    }

    pub fn end_line(&mut self) {
        if !self.is_at_line_start() {
            self.line_break();
        }
    }

    pub fn is_formatted(&self) -> bool {
        let is_styled = |run: &Run| run.style != Style::default() && !run.text.trim().is_empty();
        self.runs.iter().any(|run| run.is_markdown || is_styled(run) || maths::find(&run.text).next().is_some())
    }

    pub fn to_plain(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect::<String>().trim().to_owned()
    }

    pub fn to_markdown(&self) -> String {
        let markdown = emphasised(&self.runs, &EMPHASES);
        let lines: Vec<String> = markdown.trim().lines().map(|line| escape_line_start(line.trim_end())).collect();
        let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty());
        paragraphs.map(|lines| lines.join("  \n")).collect::<Vec<_>>().join("\n\n")
    }
}

fn emphasised(runs: &[Run], emphases: &[Emphasis]) -> String {
    let Some(((mark, applies), inner)) = emphases.split_first() else { return unemphasised(runs) };
    let stretches = runs.chunk_by(|one, next| applies(&one.style) == applies(&next.style));
    let mut stretches =
        stretches.map(|runs| (runs.iter().any(|run| applies(&run.style)), emphasised(runs, inner))).peekable();
    let mut markdown = String::new();
    while let Some((is_marked, text)) = stretches.next() {
        let words = text.trim();
        if !is_marked || words.is_empty() {
            append(&mut markdown, &text);
            continue;
        }
        let (before, after) = (&text[..text.len() - text.trim_start().len()], &text[text.trim_end().len()..]);
        markdown.push_str(before);
        let next = after.chars().next().or_else(|| stretches.peek()?.1.chars().next());
        let opening = padding(markdown.chars().next_back(), words.chars().next());
        append(&mut markdown, &[mark, opening, words, padding(next, words.chars().next_back()), mark, after].concat());
    }
    markdown
}

/// Stars that close one emphasis and open the next are read as both only with no punctuation on either side.
fn append(markdown: &mut String, more: &str) {
    let (before, after) = (markdown.trim_end_matches('*'), more.trim_start_matches('*'));
    let is_first_escaped = (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
    let marks_start = before.len() + usize::from(is_first_escaped);
    if marks_start >= markdown.len() || after.len() == more.len() {
        return markdown.push_str(more);
    }
    let pad = |beside: Option<char>| if beside.is_some_and(char::is_alphanumeric) { "" } else { "\u{200b}" };
    let closing = pad(markdown[..marks_start].chars().next_back());
    markdown.insert_str(marks_start, closing);
    markdown.extend([&more[..more.len() - after.len()], pad(after.chars().next()), after]);
}

/// A mark with a letter outside it and punctuation inside is not read as one, unless a zero-width space comes between.
fn padding(outside: Option<char>, inside: Option<char>) -> &'static str {
    let is_needed = outside.is_some_and(char::is_alphanumeric) && !inside.is_some_and(char::is_alphanumeric);
    if is_needed { "\u{200b}" } else { "" }
}

fn unemphasised(runs: &[Run]) -> String {
    let mut markdown = String::new();
    for Run { text, style, is_markdown } in runs {
        if *is_markdown {
            // Before a link, this would make it an image.
            if text.starts_with('[') && markdown.ends_with('!') {
                markdown.insert(markdown.len() - 1, '\\');
            }
            markdown.push_str(text);
        } else if style.code && !text.trim().is_empty() {
            let (fence, space) = (fence_for(text, 1), if text.contains('`') { " " } else { "" });
            markdown.extend([&fence, space, text, space, &fence]);
        } else {
            let mut written = 0;
            for (place, formula) in maths::find(text) {
                markdown.extend([escape_inline(&text[written..place.start]), formula]);
                written = place.end;
            }
            markdown.push_str(&escape_inline(&text[written..]));
        }
    }
    markdown
}
