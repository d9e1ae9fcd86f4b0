//! A file as a flat run of blocks. CommonMark would end a list at code that is not indented, which is just how most
//! quizzes put code into a choice, so this goes by lines.

use super::stems::{is_part_name, starts_note};
use crate::lines::{Line, lines};

const QUESTION: &str = "question frage pregunta pergunta questão domanda vraag pytanie soru soal câu вопрос питання \
    问题 問題 問 문제 प्रश्न प्र";
const MAX_LABEL_CHARS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Heading(usize),
    /// A paragraph that starts like `Q12.`
    Numbered,
    Task,
    Code {
        is_closed: bool,
    },
    Rule,
    Prose,
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub kind: Kind,
    pub line: usize,
    pub source: &'a str,
}

pub struct Task<'a> {
    /// `None` for a mark that says neither.
    pub is_ticked: Option<bool>,
    pub text: &'a str,
}

impl<'a> Block<'a> {
    pub fn indent(&self) -> usize {
        indent_of(self.source)
    }

    /// Whether no blank line stands between this block and the next.
    pub fn adjoins(&self, next: &Self) -> bool {
        next.line == self.line + self.source.lines().count()
    }

    pub fn task(&self) -> Option<Task<'a>> {
        task(self.source).filter(|_| self.kind == Kind::Task)
    }

    /// Without a heading's marks.
    pub fn text(&self) -> &'a str {
        let Kind::Heading(_) = self.kind else { return self.source.trim() };
        let text = self.source.lines().next().unwrap_or_default().trim().trim_start_matches('#');
        text.trim_end_matches('#').strip_suffix(' ').unwrap_or(text).trim()
    }

    pub fn level(&self) -> Option<usize> {
        if let Kind::Heading(level) = self.kind { Some(level) } else { None }
    }

    pub fn is_numbered(&self) -> bool {
        self.kind == Kind::Numbered || matches!(self.kind, Kind::Heading(_)) && after_label(self.text()).is_some()
    }
}

pub fn indent_of(text: &str) -> usize {
    text.len() - text.trim_start_matches([' ', '\t']).len()
}

/// What follows `12.` or `12)`.
pub fn after_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    rest.strip_prefix(['.', ')']).filter(|after| rest.len() < text.len() && after.starts_with([' ', '\t']))
}

/// What follows `Q12.`, `**Q12:**`, `Question 12` or `Frage 12`.
pub fn after_label(text: &str) -> Option<&str> {
    let (word, number) = split_at_number(text)?;
    let word = word.to_lowercase();
    after_digits(number).filter(|_| word == "q" || QUESTION.split(' ').any(|known| known == word.trim_end()))
}

/// A translated heading has its own language's initial, as in `P12.` That is too little to tell a question by.
pub fn after_heading_label(text: &str) -> Option<&str> {
    after_label(text).or_else(|| {
        let (initial, number) = split_at_number(text)?;
        let has_stop = number.trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with(['.', '。']);
        let rest = after_digits(number).filter(|rest| !rest.starts_with(|digit: char| digit.is_ascii_digit()))?;
        (has_stop && initial.parse().is_ok_and(char::is_uppercase)).then_some(rest)
    })
}

fn split_at_number(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches('*');
    let (start, _) = text.char_indices().take(MAX_LABEL_CHARS).find(|(_, digit)| digit.is_ascii_digit())?;
    Some(text.split_at(start))
}

fn after_digits(number: &str) -> Option<&str> {
    let rest = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let is_label = rest.trim_start_matches(['*', ' ']).chars().next().is_none_or(|next| ".:)。：\n".contains(next));
    is_label.then(|| {
        let rest = rest.trim_start_matches(['*', ' ']);
        let rest = rest.strip_prefix(['.', ':', ')', '。', '：']).unwrap_or(rest);
        rest.strip_prefix("**").filter(|after| !after.starts_with(char::is_alphanumeric)).unwrap_or(rest)
    })
}

fn task(line: &str) -> Option<Task<'_>> {
    let line = line.trim_start();
    let inside = line.strip_prefix(['-', '*', '+']).or_else(|| after_number(line))?.trim_start().strip_prefix('[')?;
    let (end, _) = inside.char_indices().take(4).find(|&(_, character)| character == ']')?;
    let (mark, text) = (inside[..end].trim(), &inside[end + 1..]);
    let is_ticked = match mark {
        "" => Some(false),
        "x" | "X" | "х" | "Х" | "×" | "✓" | "✔" | "✅" => Some(true),
        _ if mark.chars().count() == 1 && !mark.starts_with(|digit: char| digit.is_ascii_digit()) => None,
        _ => return None,
    };
    // `- [x](…)` is a link.
    (mark.is_empty() || !text.starts_with('(')).then_some(Task { is_ticked, text })
}

/// The run of backticks or tildes that opens a code block.
pub fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    Some(&line[..line.len() - info.len()]).filter(|run| run.len() >= 3 && !info.contains(mark))
}

fn kind_of(line: &str) -> Kind {
    let text = line.trim();
    let title = text.trim_start_matches('#');
    let level = text.len() - title.len();
    let is_title = title.starts_with(char::is_whitespace) || level > 1 && after_heading_label(title).is_some();
    let is_rule = |mark| text.matches(mark).nth(2).is_some() && text.trim_matches([mark, ' ']).is_empty();
    match level {
        1..=6 if is_title && !line.starts_with("    ") => {
            if is_part_name(title) {
                Kind::Prose
            } else {
                Kind::Heading(level)
            }
        }
        _ if task(text).is_some() => Kind::Task,
        _ if fence(text).is_some() => Kind::Code { is_closed: false },
        _ if ['-', '*', '_'].into_iter().any(is_rule) => Kind::Rule,
        _ if (indent_of(line) == 0 || text.contains('?')) && after_label(text).is_some() => Kind::Numbered,
        _ => Kind::Prose,
    }
}

/// Leaves out front matter and comments.
pub fn blocks(file: &str) -> impl Iterator<Item = Block<'_>> {
    let front_matter = file.strip_prefix("---\n").and_then(|rest| Some(rest.split_once("\n---\n")?.0));
    let is_fields = |fields: &&str| fields.lines().all(|line| kind_of(line) != Kind::Task);
    let mut skipped_to = front_matter.filter(is_fields).map_or(0, |fields| fields.len() + "---\n\n---\n".len());
    let last_comment_end = file.rfind("-->").unwrap_or_default();
    let mut lines = lines(file).peekable();
    std::iter::from_fn(move || {
        let first = lines.find(|line| {
            if line.start >= skipped_to && line.start < last_comment_end && line.text.trim_start().starts_with("<!--") {
                let end = line.start + file[line.start..].find("-->").unwrap_or_default() + "-->".len();
                let ends_line = file[end..].split('\n').next().is_some_and(|rest| rest.trim().is_empty());
                skipped_to = if ends_line || end > line.end() { end } else { skipped_to };
            }
            line.start >= skipped_to && !line.text.trim().is_empty()
        })?;
        let (mut kind, mut last) = (kind_of(first.text), first);
        if let Some(opening) = fence(task(first.text).map_or(first.text, |task| task.text)) {
            let mut is_closed = false;
            while let Some(line) = lines.next_if(|line| !is_closed && !is_question_heading(line)) {
                is_closed = fence(line.text).is_some_and(|run| run.starts_with(opening) && run == line.text.trim());
                last = line;
            }
            kind = if is_closed && kind == Kind::Task { kind } else { Kind::Code { is_closed } };
        } else if let Some(underline) = lines.next_if(|line| kind == Kind::Prose && is_underline(line.text)) {
            kind = Kind::Heading(if underline.text.starts_with('=') { 1 } else { 2 });
        } else if matches!(kind, Kind::Task | Kind::Prose | Kind::Numbered) && !first.text.starts_with('#') {
            while let Some(line) = lines.next_if(|line| goes_on(kind, line.text)) {
                last = line;
            }
        }
        Some(Block { kind, line: first.number, source: &file[first.start..last.end()] })
    })
}

/// Ends even a code block, so that a missing fence does not swallow the questions after it.
fn is_question_heading(line: &Line) -> bool {
    line.text.starts_with("##") && after_heading_label(line.text.trim_start_matches(['#', ' '])).is_some()
}

fn is_underline(line: &str) -> bool {
    ["===", "---"].iter().any(|start| line.starts_with(start)) && line.trim_end().trim_matches(['=', '-']).is_empty()
}

/// Whether a line belongs to the block above it. Only an indented one goes on with a choice.
fn goes_on(kind: Kind, line: &str) -> bool {
    let is_own_block = kind == Kind::Task && (!line.starts_with([' ', '\t']) || starts_note(line));
    !line.trim().is_empty() && kind_of(line) == Kind::Prose && !line.starts_with('#') && !is_own_block
}
