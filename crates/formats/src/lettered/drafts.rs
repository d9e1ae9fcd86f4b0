//! Shares out the gaps between the runs of choices: what ends one question, what lies between, and what starts the next.

use std::ops::Range;

use super::Dialect;
use super::choice::is_placeholder;
use super::lines::{Line, paragraphs};
use super::numbering::Numbers;
use super::outline::Outline;
use super::runs::Run;
use super::sign::Sign;
use quizhall_core::category::CategoryPath;

/// The lines of one question.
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
    pub category: Option<CategoryPath>,
}

impl<'l, 'a> Draft<'l, 'a> {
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

fn gaps(runs: &[Run], end: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = [0].into_iter().chain(runs.iter().map(|run| run.last() + 1));
    starts.zip(runs.iter().map(Run::first).chain([end])).map(|(start, end)| start..end)
}

fn has_key(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.sign == Sign::Key)
}

/// A heading that may be a question or a section, unlike "Explanation".
fn is_heading(line: &Line) -> bool {
    line.level.is_some() && matches!(line.sign, Sign::Prose | Sign::Number { .. } | Sign::Label(_) | Sign::Asks)
}

fn is_sentence(line: &Line) -> bool {
    let is_picture = line.source.trim_start().starts_with("![");
    !is_picture
        && (line.is_text() || matches!(line.sign, Sign::Number { .. } | Sign::Label(_) | Sign::Bullet | Sign::Asks))
}

/// Drops the runs that are only a list within a question's text, or within its explanation.
fn of_questions(lines: &[Line], runs: Vec<Run>) -> Vec<Run> {
    let all: Vec<&[Line]> = gaps(&runs, lines.len()).map(|gap| &lines[gap]).collect();
    let numbers = Numbers::of(all.iter().copied().take(runs.len()));
    let are_headed = all.iter().filter(|gap| gap.iter().any(is_heading)).count() * 3 > runs.len().max(3);
    let keys_are_usual = all.iter().filter(|gap| has_key(gap)).count() * 3 > runs.len();
    let is_start = |line: &Line| numbers.is_usual(line) || line.sign == Sign::Asks || is_heading(line);
    let is_boxed = |run: &Run| matches!(lines[run.first()].sign, Sign::Box(_));
    let mut kept: Vec<Run> = Vec::new();
    let mut is_in_notes = false;
    for (run, (gap, after)) in runs.into_iter().zip(all.iter().zip(&all[1..])) {
        let starts_notes = |line: &Line| matches!(line.sign, Sign::Key | Sign::Note | Sign::Fold);
        let has_own_key =
            is_boxed(&run) && run.is_marked(lines) || has_key(after.split(is_start).next().unwrap_or_default());
        let has_start = match keys_are_usual && !has_own_key && gap.iter().any(starts_notes) {
            true => numbers.has_sure_start(gap) || gap.iter().any(|line| is_start(line) && !numbers.is_usual(line)),
            false => gap.iter().any(is_start),
        };
        let Some(above) = kept.last().filter(|_| !has_start) else {
            is_in_notes = false;
            kept.push(run);
            continue;
        };
        is_in_notes |= gap.iter().any(starts_notes);
        let is_ordered = numbers.are_usual() || are_headed;
        let has_no_text = paragraphs(gap).next_back().is_none_or(|last| match last {
            [only] => {
                !is_sentence(only) || only.goes_on || only.label().is_some_and(|label| label.is_sure) && !only.asks()
            }
            _ => last.first().is_some_and(|first| first.goes_on),
        });
        let is_alike = match (lines[above.first()].label(), lines[run.first()].label()) {
            (Some(one), Some(other)) => one == other,
            _ => is_boxed(above) == is_boxed(&run),
        };
        if is_in_notes
            && (is_ordered && !has_own_key
                || has_no_text
                    && !gap
                        .last()
                        .is_some_and(|last| last.sign == Sign::Key && has_own_key && !last.value().is_empty()))
        {
            continue;
        }
        let leads_on = !is_in_notes && !is_boxed(above) && !above.is_marked(lines);
        if leads_on
            && (is_ordered && (keys_are_usual || !is_alike)
                || !is_alike && gap.iter().all(|line| line.adjoins) && lines[run.first()].adjoins)
        {
            kept.pop();
        } else if !is_in_notes && is_boxed(above) && !is_boxed(&run) && is_ordered && !has_own_key {
            continue;
        }
        is_in_notes = false;
        kept.push(run);
    }
    kept
}

struct Splitter<'l> {
    numbers: Numbers,
    outline: &'l mut Outline,
    /// For each level, how many runs have such a heading last before them.
    headed: [usize; 7],
    runs: usize,
    /// Whether a key stands before its choices.
    keys_lead: bool,
    /// Of the last question's heading.
    level: Option<u8>,
}

impl Splitter<'_> {
    /// The gap's last heading, if it is a question's.
    fn by_heading(&self, gap: &[Line]) -> Option<usize> {
        let place = gap.iter().rposition(is_heading)?;
        let (heading, below) = gap[place..].split_first()?;
        let is_usual = self.headed[usize::from(heading.level?)] * 2 > self.runs && !self.outline.is_title(heading);
        let is_plain_section = heading.level == Some(6) && !heading.source.starts_with('#');
        (heading.asks() || is_usual && !is_plain_section || !below.iter().any(is_sentence)).then_some(place)
    }

    /// Where a question starts that has neither a number nor a heading, and where any text before it starts that is
    /// no part of it. `choice` is the line above the gap.
    fn by_layout(&self, gap: &[Line], choice: Option<&Line>) -> (usize, usize) {
        let is_bound = |line: &Line| {
            matches!(line.sign, Sign::Rule | Sign::Unfold)
                || is_heading(line)
                || line.sign == Sign::Key && !self.keys_lead
        };
        let last_text =
            gap.iter().rposition(|line| !is_bound(line) && line.sign != Sign::Furniture).unwrap_or(gap.len());
        let bound = gap[..last_text].iter().rposition(is_bound);
        let from = match (bound, choice) {
            (Some(bound), _)
                if gap[bound].sign == Sign::Key && gap[bound].value().is_empty() && bound + 1 < last_text =>
            {
                bound + 2
            }
            (Some(bound), _) => bound + 1,
            (None, Some(choice)) => {
                let wrapped = gap.iter().take_while(|line| line.goes_on && !line.asks()).count();
                let inside = gap[wrapped..].iter().take_while(|line| line.indent() > choice.indent()).count();
                let own = wrapped + inside + usize::from(wrapped + inside == 0 && is_placeholder(&choice.value()));
                own.min(gap.len().saturating_sub(1))
            }
            (None, None) => 0,
        };
        let rest = gap.get(from..).unwrap_or_default();
        if let Some(asks) = rest.iter().position(|line| line.sign == Sign::Asks) {
            return (from + asks, from + asks);
        }
        let starts_paragraph = |(place, line): &(usize, &Line)| (*place == 0 || !line.goes_on) && is_sentence(line);
        let starts = || rest.iter().enumerate().filter(starts_paragraph).map(|(place, _)| place);
        let after_blank = || starts().rfind(|&place| !rest[place].adjoins);
        let start = match rest.first() {
            Some(note) if note.sign == Sign::Note => match note.dialect {
                Dialect::Word => starts().next_back(),
                _ => after_blank().or_else(|| rest.iter().position(is_sentence)),
            },
            Some(first) if first.dialect == Dialect::Plain => {
                let start = from + after_blank().unwrap_or_default();
                return (from, start);
            }
            Some(first) if first.is_code() && (bound.is_some() || choice.is_none()) => Some(0),
            _ => starts().next(),
        };
        let start = start.map_or(from.min(gap.len()), |start| from + start);
        (start, start)
    }

    /// The starts of the questions in a gap that have a key but no choices, where nothing is numbered.
    fn by_keys(&self, gap: &[Line], choice: Option<&Line>) -> Vec<usize> {
        let keys = gap
            .iter()
            .enumerate()
            .filter(|(_, line)| line.sign == Sign::Key && !self.keys_lead)
            .map(|(place, _)| place);
        let mut from = choice.is_none().then_some(0);
        let mut starts = Vec::new();
        for key in keys {
            if let Some(from) = from.filter(|&from| gap[from..key].iter().skip(usize::from(from > 0)).any(is_sentence))
            {
                let part = &gap[from..key];
                let start = self.by_heading(part).unwrap_or_else(|| self.by_layout(part, None).1);
                let is_repeat = from > 0
                    && part.iter().any(|line| matches!(line.sign, Sign::Note | Sign::Fold))
                    && !part.iter().any(Line::asks);
                starts.extend((start < part.len() && !is_repeat).then_some(from + start));
            }
            from = Some(key);
        }
        starts
    }

    /// Where the section's heading is that ends a question's lines, if there is one.
    fn section_in(&self, lines: &[Line], next_level: Option<u8>) -> usize {
        let deepest = self.level.max(next_level).unwrap_or(u8::MAX);
        let folded = lines.iter().rposition(|line| line.sign == Sign::Unfold).unwrap_or_default();
        let is_section = |line: &Line| is_heading(line) && line.level.is_some_and(|level| level <= deepest);
        lines[folded..].iter().position(is_section).map_or(lines.len(), |place| folded + place)
    }
}

pub fn of<'l, 'a>(lines: &'l [Line<'a>], runs: Vec<Run>, outline: &mut Outline) -> Vec<Draft<'l, 'a>> {
    let runs = of_questions(lines, runs);
    let gaps: Vec<Range<usize>> = gaps(&runs, lines.len()).collect();
    let before_runs = || gaps.iter().take(runs.len()).map(|gap| &lines[gap.clone()]);
    let mut headed = [0; 7];
    before_runs()
        .filter_map(|gap| gap.iter().rfind(|line| is_heading(line))?.level)
        .for_each(|level| headed[usize::from(level)] += 1);
    let keys_lead = before_runs().filter(|gap| gap.last().is_some_and(|line| line.sign == Sign::Key)).count() * 2
        > runs.len()
        && gaps.first().is_some_and(|gap| has_key(&lines[gap.clone()]));
    let numbers = Numbers::of(before_runs());
    let mut splitter = Splitter { numbers, outline, headed, runs: runs.len(), keys_lead, level: None };
    let mut drafts = Vec::new();
    for (position, gap) in gaps.iter().enumerate() {
        let next = runs.get(position).zip(gaps.get(position + 1).map(|next| &lines[next.clone()]));
        splitter.share(lines, gap.clone(), next, &mut drafts);
    }
    drafts
}

impl Splitter<'_> {
    fn share<'l, 'a>(
        &mut self,
        lines: &'l [Line<'a>],
        range: Range<usize>,
        next: Option<(&Run, &[Line])>,
        drafts: &mut Vec<Draft<'l, 'a>>,
    ) {
        let (gap, choice) = (&lines[range.clone()], range.start.checked_sub(1).map(|last| &lines[last]));
        let rivals = gap
            .iter()
            .rfind(|line| is_heading(line))
            .and_then(|line| line.level)
            .map_or(0, |level| self.headed[usize::from(level)]);
        let mut starts = self.numbers.starts(gap, next.map(|(_, next)| next), if next.is_some() { rivals } else { 0 });
        let numbered = starts.clone();
        let (mut stray, mut lacks_heading) = (None, false);
        if starts.is_empty() && !gap.iter().any(is_heading) {
            starts = (0..gap.len()).filter(|&place| gap[place].sign == Sign::Asks).collect();
        }
        if starts.is_empty() && !(self.numbers.are_usual() && next.is_none()) {
            starts = self.by_keys(gap, choice);
        }
        // A numbered question that has its key is over, and the choices are those of one that lacks its number.
        let is_over = |&last: &usize| {
            !self.keys_lead
                && gap[last..]
                    .iter()
                    .rposition(|line| line.sign == Sign::Key)
                    .is_some_and(|key| !self.numbers.are_usual() || gap[last + key + 1..].iter().any(Line::asks))
        };
        if next.is_some() && starts.last().is_none_or(is_over) {
            let heading = self.by_heading(gap).filter(|heading| starts.last().is_none_or(|last| last < heading));
            let (from, start) = heading.map_or_else(|| self.by_layout(gap, choice), |heading| (heading, heading));
            lacks_heading =
                heading.is_none() && self.level.is_some() && !gap.iter().any(|line| is_heading(line) || line.asks());
            starts.retain(|&other| other < from);
            starts.push(start);
            stray = Some(from);
        }
        let ends = starts.iter().copied().skip(1).chain([gap.len()]);
        let parts: Vec<Range<usize>> = [0..starts.first().copied().unwrap_or(gap.len())]
            .into_iter()
            .chain(starts.iter().copied().zip(ends).map(|(start, end)| start..end))
            .collect();
        for (position, part) in parts.iter().enumerate() {
            let is_stem = next.is_some() && position + 1 == parts.len();
            let end = stray.filter(|_| position + 2 == parts.len()).unwrap_or(part.end).max(part.start);
            let own = &gap[part.start..end];
            if let Some(level) = own.first().filter(|_| position > 0).map(|first| first.level) {
                self.level = level.or(self.level.filter(|_| lacks_heading));
                level.into_iter().for_each(|level| self.outline.leave(level));
            }
            let (category, is_numbered) = (self.outline.category(), numbered.binary_search(&part.start).is_ok());
            if let Some((run, _)) = next.filter(|_| is_stem) {
                let ends = run.0.iter().copied().skip(1).chain([run.last() + 1]);
                let choices = run.0.iter().zip(ends).map(|(&start, end)| &lines[start..end]).collect();
                let stray = gap.get(stray.unwrap_or(part.start)..part.start).unwrap_or_default();
                drafts.push(Draft { stray, stem: own, choices, lacks_heading, is_numbered, category });
                continue;
            }
            let next_level = gap.get(part.end).and_then(|line| line.level);
            let first = usize::from(position > 0).min(own.len());
            let section =
                if position == 0 && choice.is_none() { 0 } else { first + self.section_in(&own[first..], next_level) };
            match drafts.last_mut().and_then(|draft| draft.choices.last_mut()).filter(|_| position == 0) {
                Some(last) => *last = &lines[range.start - 1..range.start + section],
                None if position > 0 => drafts.push(Draft {
                    stray: &[],
                    stem: &own[..section],
                    choices: Vec::new(),
                    lacks_heading: false,
                    is_numbered,
                    category,
                }),
                None => {}
            }
            self.pass_sections(&own[section..], next_level, drafts);
        }
    }

    /// A heading like the last question's, with no deeper one below it, is a question that lacks its choices.
    fn pass_sections<'l, 'a>(
        &mut self,
        lines: &'l [Line<'a>],
        next_level: Option<u8>,
        drafts: &mut Vec<Draft<'l, 'a>>,
    ) {
        let mut parts =
            lines.chunk_by(|_, next| !is_heading(next)).filter(|part| part.first().is_some_and(is_heading)).peekable();
        while let Some(part @ [heading, ..]) = parts.next() {
            let below = parts.peek().map_or(next_level, |next| next.first().and_then(|line| line.level));
            if heading.level == self.level && below <= heading.level && (below.is_some() || heading.asks()) {
                drafts.push(Draft {
                    stray: &[],
                    stem: part,
                    choices: Vec::new(),
                    lacks_heading: false,
                    is_numbered: false,
                    category: self.outline.category(),
                });
            } else {
                self.outline.enter(heading);
            }
        }
    }
}
