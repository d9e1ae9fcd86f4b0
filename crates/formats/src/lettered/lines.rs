//! A file as a flat run of lines. Code in a fence counts as one line, and choices that share a line as several. Lists
//! are not followed as a whole, since most quizzes break theirs with code that is not indented.

use std::iter::Peekable;

use pulldown_cmark::{Event, Parser};
use quizhall_core::question::MARKDOWN;
use quizhall_core::{language, t};

use super::line::{Line, fence};
use super::sign::{Numbering, Sign};
use super::{Dialect, cuts};
use crate::Unreadable;
use crate::lines::{Line as Typed, lines};

/// Of those that are not blank. Each takes some memory, however short.
const MAX_LINES: usize = 3_000_000;
/// No mark that starts a block of Markdown is longer.
const BLOCK_MARK_BYTES: usize = 80;

fn goes_on(above: &Line, line: &Line) -> bool {
    let has_text = above.is_sentence() || above.is_box() || above.sign == Sign::Note;
    if !line.adjoins || !has_text || above.level.is_some() || line.level.is_some() || !line.is_text() {
        return false;
    }
    match line.dialect {
        Dialect::Plain => true,
        // CommonMark says which lines go on with an item of a list.
        Dialect::Markdown => {
            let start = line.source.trim_start();
            let item = format!("- a\n{}", &start[..start.floor_char_boundary(BLOCK_MARK_BYTES)]);
            Parser::new_ext(&item, MARKDOWN).any(|event| event == Event::SoftBreak)
        }
        // As in a document that was made from a PDF, with a paragraph for each line.
        Dialect::Word => line.styled().bare.trim_start().starts_with(char::is_lowercase) && !above.asks(),
    }
}

/// Passes over Markdown's front matter and comments.
struct Unseen<'a> {
    text: &'a str,
    until: usize,
    last_comment_end: usize,
}

impl<'a> Unseen<'a> {
    fn of(text: &'a str) -> Self {
        let is_field = |line: &str| line.contains(':') || line.starts_with([' ', '-', '#']) && !line.contains('[');
        let fields = text.strip_prefix("---\n").and_then(|rest| Some(rest.split_once("\n---\n")?.0));
        let fields = fields.filter(|fields| fields.lines().all(|line| line.is_empty() || is_field(line)));
        let until = fields.map_or(0, |fields| fields.len() + "---\n\n---\n".len());
        Self { text, until, last_comment_end: text.rfind("-->").unwrap_or_default() }
    }

    fn hides(&mut self, line: Typed) -> bool {
        if (self.until..self.last_comment_end).contains(&line.start) && line.text.trim_start().starts_with("<!--") {
            let end = line.start + self.text[line.start..].find("-->").unwrap_or_default() + "-->".len();
            let ends_line = self.text[end..].split('\n').next().is_some_and(|rest| rest.trim().is_empty());
            self.until = if ends_line || end > line.end() { end } else { self.until };
        }
        line.start < self.until
    }
}

/// The lines of Markdown that take several of the file's, or none.
struct Blocks<'a> {
    text: &'a str,
    unseen: Unseen<'a>,
    /// A diff is a way to show the right choice in green, so choices within one are not code.
    is_in_diff: bool,
}

/// Ends even a code block, so that a missing fence does not swallow the questions after it.
fn is_question_heading(line: &Typed) -> bool {
    let sign = || Line::new(0, line.text.into(), Dialect::Markdown, None).sign;
    line.text.starts_with("##") && matches!(sign(), Sign::Number { numbering: Numbering::Named, .. })
}

fn is_underline(line: &str) -> bool {
    ["===", "---"].iter().any(|start| line.starts_with(start)) && line.trim_end().trim_matches(['=', '-']).is_empty()
}

impl<'a> Blocks<'a> {
    /// The line that starts with `first`, and the number of the file's last line that it takes.
    fn take(
        &mut self,
        first: Typed<'a>,
        stands_apart: bool,
        rest: &mut Peekable<impl Iterator<Item = Typed<'a>>>,
    ) -> Option<(Line<'a>, usize)> {
        if self.unseen.hides(first) {
            return None;
        }
        let read = |text: &'a str, level| Line::new(first.number, text.into(), Dialect::Markdown, level);
        let mut line = read(first.text, None);
        let after_sign = if line.is_box() || line.label().is_some() { line.value() } else { first.text.to_owned() };
        let Some(opening) = fence(&after_sign) else {
            let may_be_heading = stands_apart && line.sign == Sign::Prose && line.level.is_none();
            let underline =
                rest.next_if(|next| may_be_heading && next.number == first.number + 1 && is_underline(next.text));
            return Some(match underline {
                Some(under) => (read(first.text, Some(if under.text.starts_with('=') { 1 } else { 2 })), under.number),
                None => (line, first.number),
            });
        };
        let is_first_choice = |below: &Typed<'a>| read(below.text, None).label().is_some_and(|label| label.is_at(0));
        if self.is_in_diff || first.text.trim().ends_with("diff") && rest.peek().is_some_and(is_first_choice) {
            self.is_in_diff = first.text.trim() != opening;
            return None;
        }
        let (mut last, mut is_closed) = (first, false);
        while let Some(next) = rest.next_if(|next| !is_closed && !is_question_heading(next)) {
            is_closed = fence(next.text).is_some_and(|run| run.starts_with(opening) && run == next.text.trim());
            last = next;
        }
        line.source = self.text[first.start..last.end()].into();
        if !is_closed || fence(first.text).is_some() {
            line.become_code(is_closed);
        }
        Some((line, last.number))
    }
}

pub fn of(text: &str, dialect: Dialect) -> Result<Vec<Line<'_>>, Unreadable> {
    let mut blocks = Blocks { text, unseen: Unseen::of(text), is_in_diff: false };
    let (mut all, mut taken) = (Vec::<Line>::new(), 0);
    let mut rest = lines(text).filter(|line| !line.text.trim().is_empty()).peekable();
    while let Some(first) = rest.next() {
        let adjoins = !all.is_empty() && first.number == taken + 1;
        let read = match dialect {
            Dialect::Markdown => blocks.take(first, !adjoins, &mut rest),
            _ => Some((Line::new(first.number, first.text.into(), dialect, None), first.number)),
        };
        let Some((mut line, last)) = read else { continue };
        (taken, line.adjoins) = (last, adjoins);
        line.goes_on = all.last().is_some_and(|above| goes_on(above, &line));
        let below = rest.peek().map_or("", |below| below.text);
        match cuts::parts(&line, all.last(), below).filter(|_| last == first.number) {
            Some(parts) => all.extend(parts),
            None => all.push(line),
        }
        if all.len() > MAX_LINES {
            return Err(Unreadable(t!(
                "The file has more lines of text than the limit of {max}.",
                max = language::number(MAX_LINES)
            )));
        }
    }
    Ok(all)
}
