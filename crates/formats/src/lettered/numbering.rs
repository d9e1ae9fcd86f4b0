//! Which numbered lines start questions. Stems and explanations have numbered lists too, so this goes by the way of
//! numbering that most questions have, and by which number is due.

use std::collections::BTreeMap;

use super::line::Line;
use super::sign::{Numbering, Sign};

/// A longer list is one of questions, which must be named if they cannot be read.
const LONGEST_LIST: usize = 15;

/// One numbered line of a gap.
#[derive(Clone, Copy)]
struct Numbered {
    place: usize,
    number: usize,
    is_sure: bool,
    asks: bool,
}

/// The lines of a gap that have one way of numbering, in sequences that count up.
fn sequences(gap: &[Line], wanted: Numbering, due: Option<usize>) -> Vec<Vec<Numbered>> {
    let (mut all, mut is_broken) = (Vec::<Vec<Numbered>>::new(), true);
    for (place, line) in gap.iter().enumerate() {
        match line.sign {
            Sign::Number { number, numbering, is_sure }
                if numbering == wanted && (is_sure || due == Some(number) && !line.goes_on) =>
            {
                let numbered = Numbered { place, number, is_sure, asks: line.asks() };
                match all.last_mut().filter(|last| !is_broken && last.last().is_some_and(|it| it.number + 1 == number))
                {
                    Some(sequence) => sequence.push(numbered),
                    None => all.push(vec![numbered]),
                }
                is_broken = line.level.is_some();
            }
            sign => is_broken |= matches!(sign, Sign::Key | Sign::Rule | Sign::Unfold) || line.level.is_some(),
        }
    }
    all
}

fn are_questions(sequence: &[Numbered]) -> bool {
    sequence.len() > LONGEST_LIST
        || sequence.len() > 4 && sequence.iter().filter(|it| it.asks).count() * 2 > sequence.len()
}

fn is_list(sequence: &[Numbered]) -> bool {
    matches!(sequence, [Numbered { number: 1, .. }, _, ..]) && !are_questions(sequence)
}

fn numberings(gap: &[Line]) -> Vec<Numbering> {
    let of = |line: &Line| if let Sign::Number { numbering, .. } = line.sign { Some(numbering) } else { None };
    let mut all: Vec<Numbering> = gap.iter().filter_map(of).collect();
    all.sort_unstable();
    all.dedup();
    all
}

/// Whether a sequence from 1 stands right below a section's heading, or below the line that introduces that section.
fn opens_section(gap: &[Line], first: Numbered) -> bool {
    let above = gap[..first.place].iter().rev().take(2).find(|line| line.sign != Sign::Prose || line.level.is_some());
    first.number == 1 && above.is_some_and(|line| line.is_heading() && line.sign == Sign::Prose && !line.asks())
}

/// A numbered line that starts a question.
pub struct Start {
    pub place: usize,
    /// Only its place below a heading says so, and it may as well be a point of some instructions.
    pub may_be_prose: bool,
}

pub struct Numbers {
    /// How many runs of choices have each way before them.
    counts: BTreeMap<Numbering, usize>,
    runs: usize,
    due: Option<usize>,
}

impl Numbers {
    pub fn of<'l, 'a: 'l>(gaps: impl Iterator<Item = &'l [Line<'a>]>) -> Self {
        let mut numbers = Self { counts: BTreeMap::new(), runs: 0, due: None };
        for gap in gaps {
            numbers.runs += 1;
            for numbering in numberings(gap) {
                let starts = sequences(gap, numbering, None).iter().any(|sequence| !is_list(sequence));
                *numbers.counts.entry(numbering).or_default() += usize::from(starts);
            }
        }
        numbers
    }

    fn count(&self, numbering: Numbering) -> usize {
        self.counts.get(&numbering).copied().unwrap_or_default()
    }

    pub fn are_usual(&self) -> bool {
        self.counts.values().any(|count| count * 3 > self.runs)
    }

    /// Whether a line is numbered as many of the questions are.
    pub fn is_usual(&self, line: &Line) -> bool {
        matches!(line.sign, Sign::Number { numbering, is_sure: true, .. } if self.count(numbering) * 10 > self.runs)
    }

    /// Whether a gap has such a line that is not part of a list from 1.
    pub fn has_sure_start(&self, gap: &[Line]) -> bool {
        let starts =
            |sequence: &Vec<Numbered>| !is_list(sequence) && sequence.iter().any(|it| self.is_usual(&gap[it.place]));
        numberings(gap).into_iter().any(|numbering| sequences(gap, numbering, None).iter().any(starts))
    }

    /// Where questions start in a gap. The last leads to a run of choices, if there is a `next` gap after it.
    pub fn starts(&mut self, gap: &[Line], next: Option<&[Line]>, rivals: usize) -> Vec<Start> {
        let present = numberings(gap);
        let most = present.iter().map(|&numbering| self.count(numbering)).chain([rivals]).max().unwrap_or_default();
        let usual = self.counts.values().copied().max().unwrap_or_default();
        let is_likely = |numbering: &Numbering| match next {
            Some(_) => self.count(*numbering) * 2 >= most,
            None => self.count(*numbering) * 2 >= usual.max(rivals),
        };
        let found = present.into_iter().filter(is_likely).map(|numbering| self.starts_by(numbering, gap, next));
        let starts = found.into_iter().find(|starts| !starts.is_empty()).unwrap_or_default();
        self.due = starts.last().map(|(last, _)| last.number + 1);
        starts.into_iter().map(|(start, may_be_prose)| Start { place: start.place, may_be_prose }).collect()
    }

    fn starts_by(&self, numbering: Numbering, gap: &[Line], next: Option<&[Line]>) -> Vec<(Numbered, bool)> {
        let all = sequences(gap, numbering, self.due.filter(|_| self.count(numbering) * 2 > self.runs));
        let comes_next = |number| {
            next.is_some_and(|next| {
                sequences(next, numbering, None).iter().any(|it| it.first().is_some_and(|it| it.number == number))
            })
        };
        let last_due = all.iter().rposition(|sequence| sequence.first().map(|it| it.number) == self.due);
        let (mut starts, mut due, mut is_open) = (Vec::new(), self.due, false);
        for (position, sequence) in all.iter().enumerate() {
            let (Some(&first), Some(&last)) = (sequence.first(), sequence.last()) else { continue };
            let following = all.get(position + 1).and_then(|it| it.first());
            let has_key = gap[last.place..following.map_or(gap.len(), |it| it.place)]
                .iter()
                .any(|line| matches!(line.sign, Sign::Key | Sign::Fold));
            let is_in_section = opens_section(gap, first) && self.count(numbering) * 2 >= self.runs;
            is_open &= !is_in_section;
            let is_taken = if is_list(sequence) {
                // A list from 1 is of questions if the next question's number goes on from it.
                let goes_on =
                    following.map_or_else(|| comes_next(last.number + 1), |it| has_key && it.number == last.number + 1);
                goes_on && !is_open
            } else {
                let is_sure = numbering == Numbering::Named || gap[first.place].level.is_some();
                let is_due = due == Some(first.number) && (first.is_sure || following.is_none());
                let is_whole = (has_key || are_questions(sequence)) && (!is_open || first.asks);
                let is_only_hope = next.is_some() && !is_open && last_due.is_none_or(|later| later <= position);
                is_sure || is_due || is_whole || is_only_hope
            };
            // An explanation's list may run straight on into the number that is due.
            let ends_in_due =
                is_list(sequence) && due == Some(last.number) && last_due.is_none() && next.is_some() && !is_open;
            let taken = match (is_taken || is_in_section, ends_in_due && !is_in_section) {
                (_, true) => &sequence[sequence.len() - 1..],
                (true, false) => sequence,
                (false, false) => &[],
            };
            starts.extend(taken.iter().map(|&numbered| (numbered, !is_taken && is_in_section)));
            due = taken.last().map(|last| last.number + 1).or(due);
            is_open = (is_open || !taken.is_empty()) && !has_key && (is_taken || !is_in_section);
        }
        starts
    }
}
