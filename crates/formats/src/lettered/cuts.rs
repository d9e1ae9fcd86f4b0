//! Lines that hold several things: choices side by side, a question with its choices, or a key after either.

use std::borrow::Cow;
use std::ops::Range;

use super::key::starts_with_letters;
use super::label::{Label, ends_in_gap, in_turn};
use super::line::Line;
use super::sign::{Sign, key_start};
use super::words::{KEY, QUESTION, pattern};
use crate::rows::names::judgement;

pattern!(KEY_WITHIN, r"[^\w](?:{KEY})\s*[:：】]|(?:正确|参考)?答案\s*[:：]");
pattern!(SURE_KEY, r"(?:正确答案|参考答案|correct answer)\s*[:：]");
pattern!(NEXT_QUESTION, r"\s(?:{QUESTION}) [0-9]+:\s*$");

/// Where a key starts in the rest of a line.
fn key_in(line: &Line, rest: &str) -> Option<usize> {
    let found = KEY_WITHIN.find(rest)?.start;
    let start = found + rest[found..].find(|first: char| first.is_alphabetic() || first == '【')?;
    let value = &rest[start + key_start(&rest[start..])?..];
    let is_key = line.sign == Sign::Asks || starts_with_letters(value) || judgement(value).is_some();
    (is_key && start > 0).then_some(start)
}

struct Labels<'b> {
    bare: &'b str,
    /// The one that the line starts with.
    own: Option<Label>,
    all: Vec<(Label, Range<usize>)>,
}

impl Labels<'_> {
    fn within(&self) -> impl Iterator<Item = usize> {
        self.all.iter().skip(usize::from(self.own.is_some())).map(|(_, label)| label.start)
    }

    /// "Vitamin B. Really" holds no second choice, unless the lines around it show that it must.
    fn start_choices(&self, above: Option<&Line>, next: Option<Label>, has_key: bool) -> bool {
        let Some(&(last, _)) = self.all.last() else { return false };
        let are_set_off = self.within().all(|start| ends_in_gap(&self.bare[..start]));
        let is_above_cut = above.is_some_and(|above| above.label().is_some() && matches!(above.source, Cow::Owned(_)));
        match (next.filter(|next| next.is_like(last)), self.own) {
            (_, None) if next.is_some_and(|next| next.is_at(0)) => false,
            (_, Some(own)) if are_set_off || !own.is_sure => are_set_off,
            (Some(next), _) if next.follows(last) => true,
            (Some(next), own) if !next.is_at(0) || own.is_none() => false,
            (_, Some(own)) => self.all.len() > 2 || own.is_at(0) || is_above_cut,
            (_, None) => self.all.len() > 2 || self.all.len() == 2 && (are_set_off || has_key),
        }
    }
}

/// Where in its bare text a line is to be cut.
fn places(line: &Line, bare: &str, above: Option<&Line>, below: &str) -> Option<Vec<usize>> {
    // A page that was copied after a test has the right answer after the learner's own.
    if line.sign == Sign::Furniture {
        return Some(vec![SURE_KEY.find(bare)?.start]);
    }
    if !line.is_sentence() || line.sign == Sign::Bullet || bare.contains("<table") {
        return None;
    }
    let own = line.label().filter(|label| label.mark == '.' || label.is_sure);
    let labels = Labels { bare, own, all: in_turn(bare, own.map(|label| (label, line.sign_start()..line.sign_end()))) };
    let last_label = labels.all.last().filter(|_| labels.all.len() > 1 || own.is_some());
    let from = last_label.map_or(line.sign_end(), |(_, last)| last.end);
    // Text from a PDF may have the next question's label after the last choice.
    let next_question = |rest| NEXT_QUESTION.find(rest).filter(|_| own.is_some()).map(|next| next.start);
    let key =
        bare.get(from..).and_then(|rest| key_in(line, rest).or_else(|| next_question(rest))).map(|key| from + key);
    let cuts: Vec<usize> = labels.within().filter(|&label| key.is_none_or(|key| label < key)).collect();
    if cuts.is_empty() {
        return Some(vec![key.filter(|_| line.sign != Sign::Prose)?]);
    }
    let next = Line::new(0, below.into(), line.dialect, None).sure_label();
    labels.start_choices(above, next, key.is_some()).then(|| cuts.into_iter().chain(key).collect())
}

/// The lines that one line holds, if it holds several. `below` is the text of the next.
pub fn parts<'a>(line: &Line<'a>, above: Option<&Line>, below: &str) -> Option<Vec<Line<'a>>> {
    let styled = line.styled();
    let cuts = places(line, &styled.bare, above, below)?;
    let ranges = [0].into_iter().chain(cuts.clone()).zip(cuts.into_iter().chain([styled.bare.len()]));
    Some(ranges.map(|(start, end)| line.part(styled.part(start..end, 0), start == 0)).collect())
}
