//! Shares out the gaps between the runs of choices: what ends one question, what lies between, and what starts the next.

use std::ops::Range;

use quizhall_core::category::CategoryPath;

use super::line::Line;
use super::outline::Outline;
use super::runs::{self, Run};
use super::sign::Sign;
use super::starts::{By, Layout, Start};
use crate::{MAX_QUESTIONS, Unreadable};

/// The lines of one question.
#[derive(Default)]
pub struct Draft<'l, 'a> {
    /// Text before it that seems to be no part of it, such as a title.
    pub stray: &'l [Line<'a>],
    pub stem: &'l [Line<'a>],
    /// Each with the lines up to the next. The last has all that follows it: its own lines, the key and the explanation.
    pub choices: Vec<&'l [Line<'a>]>,
    /// Whether it stands under a heading that is another question.
    pub lacks_heading: bool,
    /// Whether its first line has the number that was due.
    pub is_numbered: bool,
    /// Whether it is a question only if it turns out to have a key.
    pub may_be_prose: bool,
    pub category: Option<CategoryPath>,
}

impl Draft<'_, '_> {
    pub fn number(&self) -> Option<usize> {
        match self.stem.first()?.sign {
            Sign::Number { number, is_sure, .. } if is_sure || self.is_numbered => Some(number),
            _ => None,
        }
    }

    pub fn line(&self) -> usize {
        self.stem.first().or_else(|| self.choices.first()?.first()).map_or(1, |line| line.number)
    }
}

pub struct Paper<'l, 'a> {
    pub drafts: Vec<Draft<'l, 'a>>,
    pub outline: Outline,
    lines: &'l [Line<'a>],
    /// Of the last question's heading.
    level: Option<u8>,
}

impl<'l, 'a> Paper<'l, 'a> {
    pub fn of(lines: &'l mut [Line<'a>]) -> Result<Self, Unreadable> {
        let runs = runs::of(lines);
        let (runs, lines) = (runs::without_inner_lists(lines, runs), &*lines);
        let ranges: Vec<Range<usize>> = runs::gaps(&runs, lines.len()).collect();
        let gaps: Vec<&[Line]> = ranges.iter().map(|gap| &lines[gap.clone()]).collect();
        let mut paper = Self { drafts: Vec::new(), outline: Outline::of(lines), lines, level: None };
        let mut layout = Layout::of(&gaps[..runs.len()], paper.outline.title_line);
        for (position, (range, gap)) in ranges.into_iter().zip(&gaps).enumerate() {
            let choice = range.start.checked_sub(1).map(|last| &lines[last]);
            let starts = layout.starts(gap, choice, gaps.get(position + 1).copied());
            paper.share(range, &starts, runs.get(position))?;
        }
        Ok(paper)
    }

    /// The last of the `starts` is that of the `run` below the gap, if there is one.
    fn share(&mut self, range: Range<usize>, starts: &[Start], run: Option<&Run>) -> Result<(), Unreadable> {
        let (lines, gap) = (self.lines, &self.lines[range.clone()]);
        let end_before = |next: Option<&Start>| next.map_or(gap.len(), |next| next.stray);
        let level_of = |next: Option<&Start>| gap.get(next?.place)?.level;
        let tail = &gap[..end_before(starts.first())];
        let own = if range.start == 0 { 0 } else { self.before_section(tail, level_of(starts.first())) };
        if let Some(last) = self.drafts.last_mut().and_then(|draft| draft.choices.last_mut()) {
            *last = &lines[range.start - 1..range.start + own];
        }
        self.pass_sections(&tail[own..], level_of(starts.first()))?;

        for (position, start) in starts.iter().enumerate() {
            let next = starts.get(position + 1);
            let stem = &gap[start.place..end_before(next)];
            let may_lack_heading = run.is_some() && next.is_none() && start.by == By::Layout && self.level.is_some();
            let lacks_heading = may_lack_heading && !gap.iter().any(|line| line.is_heading() || line.asks());
            if let Some(first) = stem.first() {
                self.level = first.level.or(self.level.filter(|_| lacks_heading));
                first.level.into_iter().for_each(|level| self.outline.leave(level));
            }
            let (is_numbered, may_be_prose) = (start.by == By::Number, start.by == By::ListBelowHeading);
            let draft = Draft { stem, lacks_heading, is_numbered, may_be_prose, ..Draft::default() };
            if let Some(run) = run.filter(|_| next.is_none()) {
                let ends = run.0.iter().copied().skip(1).chain([run.last() + 1]);
                let choices = run.0.iter().zip(ends).map(|(&first, end)| &lines[first..end]).collect();
                self.add(Draft { choices, stray: &gap[start.stray..start.place], ..draft })?;
            } else if let [_, below @ ..] = stem {
                let (stem, sections) = stem.split_at(1 + self.before_section(below, level_of(next)));
                self.add(Draft { stem, ..draft })?;
                self.pass_sections(sections, level_of(next))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, draft: Draft<'l, 'a>) -> Result<(), Unreadable> {
        self.drafts.push(Draft { category: self.outline.category(), ..draft });
        if self.drafts.len() > MAX_QUESTIONS { Err(Unreadable::too_many()) } else { Ok(()) }
    }

    /// How many of a question's last lines come before the heading of a section. A deeper heading is its own.
    fn before_section(&self, lines: &[Line], next_level: Option<u8>) -> usize {
        let deepest = self.level.max(next_level).unwrap_or(u8::MAX);
        let folded = lines.iter().rposition(|line| line.sign == Sign::Unfold).unwrap_or_default();
        let is_section = |line: &Line| line.is_heading() && line.level.is_some_and(|level| level <= deepest);
        lines[folded..].iter().position(is_section).map_or(lines.len(), |place| folded + place)
    }

    /// A heading like the last question's, with no deeper one below it, is a question that lacks its choices.
    fn pass_sections(&mut self, lines: &'l [Line<'a>], next_level: Option<u8>) -> Result<(), Unreadable> {
        let parts = lines.chunk_by(|_, next| !next.is_heading());
        let mut parts = parts.filter(|part| part.first().is_some_and(Line::is_heading)).peekable();
        while let Some(stem @ [heading, ..]) = parts.next() {
            let below = parts.peek().map_or(next_level, |next| next.first()?.level);
            if heading.level == self.level && below <= heading.level && (below.is_some() || heading.asks()) {
                self.add(Draft { stem, ..Draft::default() })?;
            } else {
                self.outline.enter(heading);
            }
        }
        Ok(())
    }
}
