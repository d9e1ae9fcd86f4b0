//! One choice: its text, and whatever on its line may mark it as right.

use std::ops::Range;

use super::Dialect;
use super::label::Label;
use super::line::{Line, fence, paragraphs};
use super::sign::Sign;
use super::styled::Styled;
use super::text::{dedented, joined};
use super::words::{KEY, Pattern, RIGHT, pattern};
use crate::html::escape_line_start;

/// A set of ways to mark a choice. The low bits are the emphasis of its text, and the next those of its label.
pub type Marks = u32;
const LABEL_SHIFT: u32 = 8;
/// A tick, a star before the label, or `(correct)`, none of which means anything else.
pub const SURE: Marks = 1 << 16;
const STAR_BEFORE: Marks = 1 << 17;
const STAR_AFTER: Marks = 1 << 18;
const CROSS_AFTER: Marks = 1 << 19;
pub const PLUS_BULLET: Marks = 1 << 20;
pub const STAR_BULLET: Marks = 1 << 21;
/// Those that make a list without labels look like one of choices.
pub const LIKELY: Marks = 0xff | PLUS_BULLET | STAR_AFTER;

pattern!(TICK_BEFORE, r"^\s*(?:([✓✔✅☑]|\(\s*x\s*\)|\[x\])|[❌✗✘]|\(\s*\)\s|\[ \])\u{{fe0f}}?");
pattern!(
    TICK_AFTER,
    r"(?:\s*(?:[✓✔✅☑]\u{{fe0f}}?|:(?:white|heavy)_check_mark:|[*_]?[(\[（](?:{RIGHT}|{KEY})[)\]）][*_]?|(?:<-+|←|&lt;-+) ?(?:{RIGHT})?|[-–—] (?:the )?correct(?: answer)?))+\s*$"
);
pattern!(
    VERDICT_WITHIN,
    r"\s(?:([✓✔✅]\u{{fe0f}}?(?:\s*(?:{RIGHT})\b[.!:]?)?|\((?:{RIGHT})\s*[-–—:,])|[❌✗✘]\u{{fe0f}}?|\((?:incorrect|wrong)\s*[-–—:,])"
);
pattern!(IS_VERDICT, r"^(?:{RIGHT}|{KEY})\W*$");
pattern!(WRONG_AFTER, r"\s*(?:[❌✗✘]\u{{fe0f}}?|\((?:incorrect|wrong)\))\s*$");

pub struct Marked<'l> {
    line: &'l Line<'l>,
    styled: Styled<'l>,
    /// Within the bare text, without the sure marks.
    text: Range<usize>,
    /// What follows a tick or a cross.
    remark: Range<usize>,
    pub marks: Marks,
}

/// Whether a choice's line only holds the place for the code or picture below it.
pub fn is_placeholder(text: &str) -> bool {
    ["", "&shy;", "&nbsp;", "\u{ad}", "<br>", "<br/>", "<br />", ".", ":"].contains(&text.trim())
}

/// The part of a choice's text that is between any ticks or crosses, and whether one of those says that it is right.
fn between_ticks(text: &str) -> (Range<usize>, bool) {
    let before = TICK_BEFORE.captures(text).filter(|tick| tick[0].len() < text.len());
    let start = before.as_ref().map_or(0, |tick| tick[0].len());
    let after = |pattern: &Pattern| {
        Some(start + pattern.find(&text[start..])?.start).filter(|&end| !text[start..end].trim().is_empty())
    };
    let is_ticked = before.is_some_and(|tick| tick.get(1).is_some()) || after(&TICK_AFTER).is_some();
    (start..after(&TICK_AFTER).or_else(|| after(&WRONG_AFTER)).unwrap_or(text.len()), is_ticked)
}

/// The marks that may as well be part of a text, as in `int *` and `OS X`. `lead` is what stands before its label.
fn doubtful_signs(lead: &str, text: &str) -> Marks {
    let is_starred = |own: bool, other: bool| text.len() > 1 && own && !other;
    let signs = [
        (is_starred(text.starts_with(['*', '+']), text.ends_with('*')), STAR_BEFORE),
        (is_starred(text.ends_with(['*', '+']) && !text.ends_with("++"), text.starts_with('*')), STAR_AFTER),
        (text.ends_with(" X") || text.ends_with(" x"), CROSS_AFTER),
        (lead.ends_with('+'), PLUS_BULLET),
        (lead.ends_with('*'), STAR_BULLET),
    ];
    signs.iter().filter(|(has, _)| *has).map(|(_, mark)| mark).sum()
}

impl<'l> Marked<'l> {
    pub fn of(line: &'l Line<'l>) -> Self {
        let styled = line.styled();
        let bare = styled.bare.trim_end();
        let sign = line.sign_start().min(bare.len())..line.sign_end().min(bare.len());
        let is_starred =
            line.label().is_some() && bare[sign.clone()].contains(['*', '+', '!', '=', '✓', '✔', '✅', '√']);
        let mut marks = if is_starred || line.sign == Sign::Box(Some(true)) { SURE } else { 0 };
        let (mut text, mut remark) = (sign.end..bare.len(), 0..0);
        if !line.is_box() && !bare.contains('\n') {
            // A tick or a cross may be followed by the reason for it.
            let verdict = VERDICT_WITHIN
                .captures(&bare[text.clone()])
                .and_then(|found| Some((found.get(0)?.range(), found.get(1).is_some())));
            let verdict = verdict.filter(|(found, _)| !bare[sign.end..sign.end + found.start].trim().is_empty());
            let end = verdict.as_ref().map_or(text.end, |(found, _)| sign.end + found.start);
            remark = verdict.as_ref().map_or(remark, |(found, _)| sign.end + found.end..text.end);
            let (between, is_ticked) = between_ticks(&bare[sign.end..end]);
            let is_ticked = is_ticked || verdict.is_some_and(|(_, is_right)| is_right);
            text = sign.end + between.start..sign.end + between.end;
            let letter = bare[sign.clone()].find(char::is_alphanumeric).map(|letter| sign.start + letter);
            let on_label = letter.map_or(0, |letter| styled.emphasis(letter..bare.ceil_char_boundary(letter + 1)));
            marks |= if is_ticked { SURE } else { 0 };
            marks |= doubtful_signs(bare[..sign.start].trim(), bare[text.clone()].trim());
            marks |= Marks::from(styled.emphasis(text.clone())) | Marks::from(on_label) << LABEL_SHIFT;
        }
        Self { line, styled, text, remark, marks }
    }

    pub fn sign(&self) -> Sign {
        self.line.sign
    }

    pub fn label(&self) -> Option<Label> {
        self.line.label()
    }

    /// Without the marks in `telling`, which would give the key away.
    fn range(&self, telling: Marks) -> Range<usize> {
        let text = &self.styled.bare[self.text.clone()];
        let has = |mark: Marks| self.marks & telling & mark != 0;
        let rest = if has(STAR_BEFORE) { text.trim_start().trim_start_matches(['*', '+']) } else { text };
        let kept = if has(STAR_AFTER) {
            rest.trim_end().trim_end_matches(['*', '+', '\\'])
        } else {
            rest.trim_end().strip_suffix(['X', 'x']).filter(|_| has(CROSS_AFTER)).unwrap_or(rest)
        };
        let start = self.text.end - rest.len();
        start..start + kept.len()
    }

    pub fn bare(&self) -> &str {
        self.styled.bare[self.text.clone()].trim()
    }

    /// Its text and its feedback, given the lines below it that are its own. A quotation among them is the feedback.
    pub fn texts(&self, below: &[Line], telling: Marks) -> (String, Option<String>) {
        // One point below a choice is a remark on it, while several are a list that it holds.
        let has_remark = !is_placeholder(self.bare())
            && !self.bare().ends_with(':')
            && below.iter().filter(|line| line.is_bullet()).count() == 1;
        let is_feedback = |paragraph: &&[Line]| match &paragraph[0] {
            line if line.is_bullet() => has_remark && line.indent() > self.line.indent(),
            line => line.is_quotation() || line.sign == Sign::Note && line.sign_end() > line.sign_start(),
        };
        let (feedback, body): (Vec<&[Line]>, Vec<&[Line]>) = paragraphs(below).partition(is_feedback);
        let is_boxed = matches!(self.line.sign, Sign::Box(_));
        let start = if is_boxed { self.styled.part(self.range(0), 0) } else { self.styled.calm(self.range(telling)) };
        let start = match start {
            start if self.line.dialect != Dialect::Markdown => start,
            start if is_placeholder(&start) && !body.is_empty() => String::new(),
            code if fence(code.lines().next().unwrap_or_default()).is_some() => {
                let (opening, rest) = code.split_once('\n').unwrap_or((&code, ""));
                format!("{opening}\n{}", dedented(rest, super::line::indent_of(rest).min(self.line.indent() + 2)))
            }
            // After its label this was text, and it must not become a list or a heading for standing alone.
            start if start == "*" || start.starts_with("* ") => format!("\\{start}"),
            start => escape_line_start(&start),
        };
        let unquoted = |line: &Line| match line.sign {
            _ if line.is_bullet() => line.styled().part(line.sign_start()..usize::MAX, 0),
            Sign::Note => line.styled().part(line.sign_end()..usize::MAX, 0),
            _ => line.source.trim().trim_start_matches('>').trim().to_owned(),
        };
        let remark = self.styled.part(self.remark.clone(), 0);
        let remark = remark.trim_start_matches(['(', '-', '–', '—', ':', ' ']);
        let is_unbalanced = remark.matches(')').count() > remark.matches('(').count();
        let remark = remark.strip_suffix(')').filter(|_| is_unbalanced).unwrap_or(remark);
        let remark = Some(remark.to_owned()).filter(|remark| !remark.is_empty() && !IS_VERDICT.fits(remark));
        let feedback =
            remark.into_iter().chain(feedback.into_iter().flatten().map(unquoted)).collect::<Vec<_>>().join("\n");
        (
            joined(start, body.into_iter().flatten(), self.line.indent() + 6),
            Some(feedback).filter(|text| !text.trim().is_empty()),
        )
    }
}

/// What stands below a choice's own paragraph: code, and text between blank lines.
fn blocks_below<'l, 'a>(choice: &'l [Line<'a>]) -> impl Iterator<Item = &'l [Line<'a>]> {
    let below = &choice[paragraphs(choice).next().map_or(0, <[_]>::len)..];
    below.chunk_by(|above, line| {
        line.goes_on
            || line.adjoins
                && line.dialect != Dialect::Word
                && !above.is_code()
                && !line.is_code()
                && above.is_quotation() == line.is_quotation()
    })
}

/// How many of the lines from the last choice on are that choice's. The others give the key and explain it.
pub fn own_lines(last: &[Line], earlier: &[&[Line]]) -> usize {
    let [choice, ..] = last else { return 0 };
    let is_part = |line: &Line| {
        !matches!(line.sign, Sign::Key | Sign::Fold | Sign::Rule | Sign::Note | Sign::Furniture) && line.level.is_none()
    };
    let bound = 1 + last[1..].iter().take_while(|line| is_part(line)).count();
    // In Aiken, all that stands before the key goes on with the choice.
    if choice.dialect == Dialect::Plain && last.get(bound).is_some_and(|line| line.sign == Sign::Key) {
        return bound;
    }
    let after: Vec<&[Line]> = blocks_below(&last[..bound]).collect();
    let first = bound - after.iter().map(|block| block.len()).sum::<usize>();
    let text = choice.value();
    let is_outside = |paragraph: &&[Line]| paragraph[0].indent() <= choice.indent();
    // A quotation is the choice's feedback if others have one too, or it stands under the right one.
    let has_feedback =
        earlier.iter().copied().flatten().any(Line::is_quotation) || choice.sign == Sign::Box(Some(true));
    let has_bodies = earlier.iter().any(|lines| blocks_below(lines).next().is_some()) || is_placeholder(&text);
    let is_own = |paragraph: &&&[Line]| match &paragraph[0] {
        line if line.is_quotation() => has_feedback,
        line => has_bodies || !line.is_bullet(),
    };
    let inside = after.iter().take_while(|paragraph| !is_outside(paragraph)).take_while(is_own).count();
    let outside = || {
        earlier
            .iter()
            .map(|lines| blocks_below(lines).filter(|block| block[0].sign != Sign::Note).filter(is_outside).count())
    };
    let is_exhibit =
        |line: &Line| line.is_code() || ["![", "<img"].iter().any(|start| line.source.trim_start().starts_with(start));
    let needs_next = inside == 0
        && first == 1
        && after.first().map(|next| &next[0]).is_some_and(|next| {
            let is_label = text.ends_with(':') || text.chars().count() == 1 && outside().any(|count| count > 0);
            is_placeholder(&text) || is_exhibit(next) && (is_label || next.adjoins && next.dialect == Dialect::Markdown)
        });
    let own = inside + outside().min().unwrap_or_default().max(usize::from(needs_next));
    first + after.iter().take(own).map(|paragraph| paragraph.len()).sum::<usize>()
}
