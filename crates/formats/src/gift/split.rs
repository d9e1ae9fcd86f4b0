//! Where one question ends and the next begins. Moodle goes by blank lines alone, but people leave them out, and put
//! them inside a question.

use super::syntax::{category, cloze_start, opens_answers, split_name, unescaped};
use crate::lines::{Line, lines};

/// One question, or one `$CATEGORY` line.
pub struct Block<'a> {
    /// Its first line that is no comment.
    pub line: usize,
    source: &'a str,
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//")
}

impl Block<'_> {
    pub fn text(&self) -> String {
        self.source.split_inclusive('\n').filter(|line| !is_comment(line)).collect::<String>().trim().to_owned()
    }

    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.source.lines().filter(|line| is_comment(line))
    }
}

pub fn blocks(mut rest: &str) -> impl Iterator<Item = Block<'_>> {
    let mut lines_before = 0;
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            let mut scan = Scan::default();
            let end = lines(rest).find_map(|line| scan.end_by(line, rest)).unwrap_or(rest.len());
            let (source, after) = rest.split_at(end.min(rest.len()));
            let block = scan.first_line.map(|line| Block { line: lines_before + line, source });
            lines_before += source.matches('\n').count();
            rest = after;
            if block.is_some() {
                return block;
            }
        }
        None
    })
}

/// What is known of a block so far. Each offset is the start of a line.
#[derive(Default)]
struct Scan {
    first_line: Option<usize>,
    /// After the last line that is neither blank nor a comment.
    text_end: usize,
    /// The first blank line since then.
    gap: Option<usize>,
    has_text: bool,
    has_braces: bool,
    depth: usize,
    is_in_answers: bool,
    /// The last blank line inside the open braces.
    gap_in_braces: Option<usize>,
    /// After answers that end both a line and a sentence: the end, if another question follows.
    possible_end: Option<usize>,
}

impl Scan {
    /// Where the block ends, if this line shows it.
    fn end_by(&mut self, line: Line, file: &str) -> Option<usize> {
        let text = line.text.trim();
        if text.is_empty() {
            self.gap.get_or_insert(line.start);
            return self.first_line.is_none().then_some(line.end() + 1);
        }
        if is_comment(text) {
            return None;
        }
        let (name, body) = split_name(line.text.trim_start());
        if self.first_line.is_some() && (name.is_some() || category(text).is_some()) {
            return Some(self.gap.unwrap_or(self.text_end));
        }
        match self.gap.take() {
            Some(gap) if self.depth > 0 => self.gap_in_braces = Some(gap),
            Some(gap) if self.has_text && (self.has_braces || !is_only_answers(text)) => return Some(gap),
            _ => {}
        }
        self.first_line.get_or_insert(line.number);
        if category(text).is_some() {
            return Some(line.end() + 1);
        }
        self.has_text |= !body.trim().is_empty();
        let end = self.end_by_braces(body, line.end() - body.len(), file);
        self.text_end = line.end() + 1;
        end
    }

    /// Follows the braces of one line, which starts at `start`.
    fn end_by_braces(&mut self, line: &str, start: usize, file: &str) -> Option<usize> {
        let mut may_be_next_question = self.depth > 0 && !line.trim_start().starts_with(['=', '~', '#']);
        let mut answers_end = None;
        for (at, brace) in unescaped(line, b"{}") {
            if brace == b'}' {
                if self.depth == 1 {
                    (may_be_next_question, self.gap_in_braces) = (false, None);
                    answers_end = self.is_in_answers.then_some(at + 1).or(answers_end);
                }
                self.depth = self.depth.saturating_sub(1);
                continue;
            }
            let is_answers = opens_answers(file, start + at);
            if may_be_next_question && (is_answers || self.gap_in_braces.is_some()) {
                return Some(self.gap_in_braces.unwrap_or(self.text_end));
            }
            if self.depth == 0 {
                self.is_in_answers = is_answers && cloze_start(&line[at + 1..]).is_none();
                if let Some(end) = self.possible_end.take_if(|_| self.is_in_answers) {
                    return Some(end);
                }
            }
            self.has_braces |= is_answers;
            self.depth += 1;
        }
        let after = answers_end.filter(|_| self.depth == 0).map(|end| line[end..].trim_end());
        if after.is_some_and(|after| after.is_empty() || after.ends_with(['.', '?', '!'])) {
            self.possible_end = Some(start + line.len() + 1);
        }
        None
    }
}

/// Whether a line holds answers with no text of their own, which must then belong to the text above.
fn is_only_answers(line: &str) -> bool {
    line.starts_with('{') && (line.ends_with('}') || !line.contains('}'))
}
