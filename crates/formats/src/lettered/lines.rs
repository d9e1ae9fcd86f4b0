//! A file as a flat run of lines, each with its sign. Code in a fence counts as one line, and choices that share a line
//! as several. Lists are not followed, since most quizzes break theirs with code that is not indented.

use std::borrow::Cow;

use pulldown_cmark::{Event, Parser};
use quizhall_core::question::MARKDOWN;

use super::Dialect;
use super::key::starts_with_letters;
use super::label::{Label, ends_in_gap, in_turn};
use super::sign::{Sign, Signed, key_start};
use super::styled::Styled;
use super::words::{KEY, QUESTION, pattern};
use crate::Unreadable;
use crate::lines::{self as file, lines};
use crate::rows::names::judgement;

/// Of those that are not blank. Each takes some memory, however short.
const MAX_LINES: usize = 5_000_000;

pattern!(KEY_WITHIN, r"[^\w](?:{KEY})\s*[:：】]|(?:正确|参考)?答案\s*[:：]");
pattern!(NEXT_QUESTION, r"\s(?:{QUESTION}) [0-9]+:\s*$");
pattern!(SURE_KEY, r"(?:正确答案|参考答案|correct answer)\s*[:：]");

pub struct Line<'a> {
    pub number: usize,
    pub source: Cow<'a, str>,
    pub sign: Sign,
    /// Of a heading.
    pub level: Option<u8>,
    /// Where in the bare text its sign starts and ends.
    sign_range: (u16, u16),
    /// Whether no blank line stands above it.
    pub adjoins: bool,
    /// Whether it only goes on with the text of the line above.
    pub goes_on: bool,
    pub dialect: Dialect,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, source: Cow<'a, str>, dialect: Dialect, level: Option<usize>) -> Self {
        let Signed { sign, start, end, level } =
            Signed::of(&Styled::of(&source, dialect), dialect != Dialect::Plain, level);
        let short = |place: usize| u16::try_from(place).unwrap_or_default();
        let level = level.and_then(|level| level.try_into().ok());
        Self {
            number,
            source,
            sign,
            level,
            sign_range: (short(start), short(end)),
            adjoins: false,
            goes_on: false,
            dialect,
        }
    }

    pub fn styled(&self) -> Styled<'_> {
        Styled::of(&self.source, self.dialect)
    }

    pub fn sign_start(&self) -> usize {
        self.sign_range.0.into()
    }

    pub fn sign_end(&self) -> usize {
        self.sign_range.1.into()
    }

    /// What follows its sign, without emphasis.
    pub fn value(&self) -> String {
        let bare = self.styled().bare;
        let text = bare.get(self.sign_end()..).unwrap_or_default().trim();
        let text = text.trim_end_matches("</details>").trim_end();
        // A fold that says "Answer" may hide "Answer: B".
        text[key_start(text).filter(|_| self.sign == Sign::Key).unwrap_or_default()..].to_owned()
    }

    /// Makes all its text a key, as a lone letter is below the choices.
    pub fn become_key(&mut self) {
        (self.sign, self.sign_range.1, self.goes_on) = (Sign::Key, self.sign_range.0, false);
    }

    /// In a list without labels, what looks like a sign is only how a choice starts.
    pub fn become_text(&mut self) {
        (self.sign, self.sign_range.1) = (if self.is_bullet() { Sign::Bullet } else { Sign::Prose }, self.sign_range.0);
    }

    pub fn is_bullet(&self) -> bool {
        let has_bullet =
            || self.styled().bare.get(..self.sign_start()).is_some_and(|lead| lead.contains(['-', '*', '+', '•']));
        self.sign == Sign::Bullet
            || matches!(self.sign, Sign::Number { .. } | Sign::Label(_) | Sign::Note) && has_bullet()
    }

    pub fn indent(&self) -> usize {
        indent_of(&self.source)
    }

    pub fn label(&self) -> Option<Label> {
        if let Sign::Label(label) = self.sign { Some(label) } else { None }
    }

    pub fn is_code(&self) -> bool {
        matches!(self.sign, Sign::Code { .. })
    }

    pub fn is_quotation(&self) -> bool {
        self.dialect == Dialect::Markdown && self.source.trim_start().starts_with('>')
    }

    pub fn asks(&self) -> bool {
        !self.is_code() && self.styled().bare.trim_end_matches(['*', '_', ' ']).ends_with(['?', '？'])
    }

    /// Whether its sign may be no more than how a sentence starts.
    pub fn is_text(&self) -> bool {
        match self.sign {
            Sign::Number { is_sure, .. } | Sign::Label(Label { is_sure, .. }) => !is_sure,
            sign => sign == Sign::Prose,
        }
    }
}

pub fn indent_of(text: &str) -> usize {
    text.len() - text.trim_start_matches([' ', '\t']).len()
}

pub fn paragraphs<'l, 'a>(lines: &'l [Line<'a>]) -> impl DoubleEndedIterator<Item = &'l [Line<'a>]> + Clone {
    lines.chunk_by(|_, next| next.goes_on)
}

/// The run of backticks or tildes that opens a code block.
pub fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    Some(&line[..line.len() - info.len()]).filter(|run| run.len() >= 3 && !info.contains(mark))
}

fn is_underline(line: &str) -> bool {
    ["===", "---"].iter().any(|start| line.starts_with(start)) && line.trim_end().trim_matches(['=', '-']).is_empty()
}

fn goes_on(above: &Line, line: &Line) -> bool {
    let has_text = matches!(
        above.sign,
        Sign::Prose | Sign::Number { .. } | Sign::Asks | Sign::Label(_) | Sign::Box(_) | Sign::Bullet | Sign::Note
    );
    if !line.adjoins || !has_text || above.level.is_some() || line.level.is_some() || !line.is_text() {
        return false;
    }
    match line.dialect {
        Dialect::Plain => true,
        // CommonMark says which lines go on with an item of a list.
        Dialect::Markdown => {
            let start = line.source.trim_start();
            let item = format!("- a\n{}", &start[..start.floor_char_boundary(80)]);
            Parser::new_ext(&item, MARKDOWN).any(|event| event == Event::SoftBreak)
        }
        // As in a document that was made from a PDF, with a paragraph for each line.
        Dialect::Word => line.styled().bare.trim_start().starts_with(char::is_lowercase) && !above.asks(),
    }
}

/// Where a line is to be cut, because it holds several choices, or a question with its choices.
fn cuts(line: &Line, above: Option<&Line>, below: &str) -> Vec<usize> {
    // A page that was copied after a test has the right answer after the learner's own.
    if line.sign == Sign::Furniture {
        return Vec::from_iter(
            SURE_KEY.find(&line.styled().bare).map(|key| key.start).filter(|&start| start > line.sign_start()),
        );
    }
    if !matches!(line.sign, Sign::Label(_) | Sign::Number { .. } | Sign::Asks | Sign::Prose)
        || line.source.contains("<table")
    {
        return Vec::new();
    }
    let bare = line.styled().bare;
    let own = line
        .label()
        .filter(|label| label.mark == '.' || label.is_sure)
        .map(|label| (label, line.sign_start()..line.sign_end()));
    let labels = in_turn(&bare, own.clone());
    let from = labels
        .last()
        .filter(|_| labels.len() > 1 || own.is_some())
        .map_or(line.sign_end().min(bare.len()), |(_, last)| last.end);
    let key = KEY_WITHIN.find(&bare[from..]).map(|key| from + key.start);
    let key = key.map(|start| {
        bare[start..]
            .find(|first: char| first.is_alphabetic() || first == '【')
            .map_or(start, |skipped| start + skipped)
    });
    let value = |start: usize| key_start(&bare[start..]).map(|value| &bare[start + value..]);
    let key = key.filter(|&start| {
        start > from
            && value(start).is_some_and(|value| {
                line.sign == Sign::Asks || starts_with_letters(value) || judgement(value).is_some()
            })
    });
    // Text from a PDF may have the next question's label after the last choice.
    let key = key.or_else(|| NEXT_QUESTION.find(&bare[from..]).filter(|_| own.is_some()).map(|next| from + next.start));
    let Some(&(last, _)) = labels.last().filter(|(_, last)| key.is_none_or(|key| last.start < key)) else {
        return Vec::from_iter(key.filter(|_| line.sign != Sign::Prose));
    };
    let mut cuts: Vec<usize> = labels.iter().skip(usize::from(own.is_some())).map(|(_, label)| label.start).collect();
    if cuts.is_empty() {
        return Vec::from_iter(key);
    }
    let next = Line::new(0, below.into(), line.dialect, None).label().filter(|next| next.is_sure && next.is_like(last));
    let are_set_off = cuts.iter().all(|&cut| ends_in_gap(&bare[..cut]));
    let is_like_the_above = above.is_some_and(|above| above.label().is_some() && matches!(above.source, Cow::Owned(_)));
    let are_choices = match (next, own) {
        (_, Some((own, _))) if are_set_off || !own.is_sure => are_set_off,
        (Some(next), _) if next.follows(last) => true,
        (Some(next), own) if !next.is_at(0) || own.is_none() => false,
        (_, Some((own, _))) => are_set_off || labels.len() > 2 || own.is_at(0) || is_like_the_above,
        (_, None) => labels.len() > 2 || labels.len() == 2 && (are_set_off || key.is_some()),
    };
    cuts.retain(|_| are_choices);
    cuts.extend(key.filter(|_| are_choices));
    cuts
}

/// How far front matter goes.
fn front_matter(text: &str) -> usize {
    let fields = text.strip_prefix("---\n").and_then(|rest| Some(rest.split_once("\n---\n")?.0));
    let is_field =
        |line: &str| line.is_empty() || line.contains(':') || line.starts_with([' ', '-', '#']) && !line.contains('[');
    fields
        .filter(|fields| fields.lines().all(is_field) && !fields.contains("\n\n"))
        .map_or(0, |fields| fields.len() + "---\n\n---\n".len())
}

/// Ends even a code block, so that a missing fence does not swallow the questions after it.
fn is_question_heading(line: &file::Line) -> bool {
    let sign = || Line::new(0, line.text.into(), Dialect::Markdown, None).sign;
    line.text.starts_with("##") && matches!(sign(), Sign::Number { numbering: super::sign::Numbering::Named, .. })
}

pub fn of(text: &str, dialect: Dialect) -> Result<Vec<Line<'_>>, Unreadable> {
    let is_markdown = dialect == Dialect::Markdown;
    let mut skipped_to = if is_markdown { front_matter(text) } else { 0 };
    let last_comment_end = text.rfind("-->").filter(|_| is_markdown).unwrap_or_default();
    let (mut all, mut last_number, mut is_in_diff) = (Vec::<Line>::new(), 0, false);
    let mut rest = lines(text).filter(|line| !line.text.trim().is_empty()).peekable();
    while let Some(first) = rest.next() {
        if first.start >= skipped_to && first.start < last_comment_end && first.text.trim_start().starts_with("<!--") {
            let end = first.start + text[first.start..].find("-->").unwrap_or_default() + "-->".len();
            let ends_line = text[end..].split('\n').next().is_some_and(|rest| rest.trim().is_empty());
            skipped_to = if ends_line || end > first.end() { end } else { skipped_to };
        }
        if first.start < skipped_to {
            continue;
        }
        let (mut line, mut last) = (Line::new(first.number, first.text.into(), dialect, None), first);
        let below = rest.peek().map_or("", |below| below.text);
        let after_sign =
            if matches!(line.sign, Sign::Box(_) | Sign::Label(_)) { line.value() } else { first.text.to_owned() };
        if let Some(opening) = fence(&after_sign).filter(|_| is_markdown) {
            // A diff is a way to show the right choice in green.
            let starts_choices =
                || Line::new(0, below.into(), dialect, None).label().is_some_and(|label| label.is_at(0));
            if std::mem::take(&mut is_in_diff) || first.text.trim().ends_with("diff") && starts_choices() {
                is_in_diff = first.text.trim() != opening;
                continue;
            }
            let mut is_closed = false;
            while let Some(next) = rest.next_if(|next| !is_closed && !is_question_heading(next)) {
                is_closed = fence(next.text).is_some_and(|run| run.starts_with(opening) && run == next.text.trim());
                last = next;
            }
            line.source = text[first.start..last.end()].into();
            if !is_closed || fence(first.text).is_some() {
                (line.sign, line.sign_range) = (Sign::Code { is_closed }, (0, 0));
            }
        } else if is_markdown
            && line.sign == Sign::Prose
            && line.level.is_none()
            && (all.is_empty() || first.number > last_number + 1)
            && let Some(underline) = rest.next_if(|next| next.number == first.number + 1 && is_underline(next.text))
        {
            line =
                Line::new(first.number, first.text.into(), dialect, Some(if below.starts_with('=') { 1 } else { 2 }));
            last = underline;
        }
        line.adjoins = !all.is_empty() && first.number == last_number + 1;
        line.goes_on = all.last().is_some_and(|above| goes_on(above, &line));
        let cuts = if last.number == first.number { cuts(&line, all.last(), below) } else { Vec::new() };
        last_number = last.number;
        if cuts.is_empty() {
            all.push(line);
        } else {
            let styled = line.styled();
            let ends = cuts.iter().copied().chain([styled.bare.len()]);
            for (start, end) in [0].into_iter().chain(cuts.iter().copied()).zip(ends) {
                let part = Line::new(line.number, styled.part(start..end, 0).into(), dialect, None);
                all.push(Line { adjoins: line.adjoins || start > 0, goes_on: line.goes_on && start == 0, ..part });
            }
        }
        if all.len() > MAX_LINES {
            return Err(Unreadable(format!("The file has more lines of text than the limit of {MAX_LINES}.")));
        }
    }
    Ok(all)
}
