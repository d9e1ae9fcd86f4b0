//! Where questions start in the gap before a run of choices: at their numbers, at their headings, or else after all
//! that belongs to the question before.

use super::Dialect;
use super::choice::is_placeholder;
use super::line::Line;
use super::numbering::Numbers;
use super::sign::{Sign, UNMARKED_SECTION};

pub struct Start {
    pub place: usize,
    /// Where any text before it starts that belongs to no question, such as a title.
    pub stray: usize,
    pub by: By,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum By {
    Number,
    /// A number in a list that may not be one of questions.
    ListBelowHeading,
    Heading,
    Layout,
}

impl Start {
    fn at(place: usize, by: By) -> Self {
        Self { place, stray: place, by }
    }
}

/// How a file lays out its questions.
pub struct Layout {
    numbers: Numbers,
    /// For each level, how many runs have such a heading last before them.
    headed: [usize; 7],
    runs: usize,
    title: Option<usize>,
    /// Whether a key stands before its choices.
    keys_lead: bool,
}

fn last_level(gap: &[Line]) -> Option<usize> {
    gap.iter().rfind(|line| line.is_heading())?.level.map(usize::from)
}

/// How many of a gap's first lines go on with the `choice` above it. One is always left for the next question.
fn own_lines(gap: &[Line], choice: &Line) -> usize {
    let wrapped = gap.iter().take_while(|line| line.goes_on && !line.asks()).count();
    let own = wrapped + gap[wrapped..].iter().take_while(|line| line.indent() > choice.indent()).count();
    own.max(is_placeholder(&choice.value()).into()).min(gap.len().saturating_sub(1))
}

impl Layout {
    /// `gaps` are those before the runs, and `title` is the line of the heading that titles the file.
    pub fn of(gaps: &[&[Line]], title: Option<usize>) -> Self {
        let mut headed = [0; 7];
        gaps.iter().filter_map(|gap| last_level(gap)).for_each(|level| headed[level] += 1);
        let ending_in_keys = gaps.iter().filter(|gap| gap.last().is_some_and(Line::is_key)).count();
        let keys_lead = ending_in_keys * 2 > gaps.len() && gaps.first().is_some_and(|gap| gap.iter().any(Line::is_key));
        Self { numbers: Numbers::of(gaps.iter().copied()), headed, runs: gaps.len(), title, keys_lead }
    }

    /// `choice` is the line above the gap. If there is a `next` gap, the last start is that of the run between them.
    pub fn starts(&mut self, gap: &[Line], choice: Option<&Line>, next: Option<&[Line]>) -> Vec<Start> {
        let headings = last_level(gap).filter(|_| next.is_some()).map_or(0, |level| self.headed[level]);
        let numbered = self.numbers.starts(gap, next, headings);
        let mut starts: Vec<Start> = numbered
            .into_iter()
            .map(|it| Start::at(it.place, if it.may_be_prose { By::ListBelowHeading } else { By::Number }))
            .collect();
        if starts.is_empty() && !gap.iter().any(Line::is_heading) {
            starts.extend(
                (0..gap.len()).filter(|&place| gap[place].sign == Sign::Asks).map(|place| Start::at(place, By::Number)),
            );
        }
        if starts.is_empty() && (next.is_some() || !self.numbers.are_usual()) {
            starts = self.by_keys(gap, choice.is_none());
        }
        if next.is_some()
            && starts.last().is_none_or(|last| {
                last.by == By::ListBelowHeading
                    && gap[last.place + 1..].iter().any(|line| line.is_sentence() && !line.goes_on)
                    || self.is_over(&gap[last.place..])
            })
        {
            let heading =
                self.by_heading(gap).filter(|heading| starts.last().is_none_or(|last| last.place < heading.place));
            let start = heading.unwrap_or_else(|| self.by_layout(gap, choice));
            starts.retain(|other| other.place < start.stray);
            starts.push(start);
        }
        starts
    }

    /// A question that has had its key is over, and the choices below are those of one that lacks its number.
    fn is_over(&self, question: &[Line]) -> bool {
        let key = question.iter().rposition(Line::is_key).filter(|_| !self.keys_lead);
        key.is_some_and(|key| !self.numbers.are_usual() || question[key + 1..].iter().any(Line::asks))
    }

    /// The gap's last heading, if it is a question's.
    fn by_heading(&self, gap: &[Line]) -> Option<Start> {
        let place = gap.iter().rposition(Line::is_heading)?;
        let (heading, below) = gap[place..].split_first()?;
        let level = usize::from(heading.level?);
        let is_section = level == UNMARKED_SECTION && !heading.source.starts_with('#');
        let is_usual = self.headed[level] * 2 > self.runs && self.title != Some(heading.number) && !is_section;
        (heading.asks() || is_usual || !below.iter().any(Line::is_sentence)).then(|| Start::at(place, By::Heading))
    }

    /// What follows the last rule, heading or key of a gap.
    fn after_bound(&self, gap: &[Line]) -> Option<usize> {
        let is_bound = |line: &Line| {
            matches!(line.sign, Sign::Rule | Sign::Unfold) || line.is_heading() || line.is_key() && !self.keys_lead
        };
        let last_text =
            gap.iter().rposition(|line| !is_bound(line) && line.sign != Sign::Furniture).unwrap_or(gap.len());
        let bound = gap[..last_text].iter().rposition(is_bound)?;
        let has_value_below = gap[bound].is_key() && gap[bound].value().is_empty() && bound + 1 < last_text;
        Some(bound + 1 + usize::from(has_value_below))
    }

    fn by_layout(&self, gap: &[Line], choice: Option<&Line>) -> Start {
        let bound = self.after_bound(gap);
        let from = bound.or_else(|| Some(own_lines(gap, choice?))).unwrap_or_default();
        let rest = gap.get(from..).unwrap_or_default();
        let sentences =
            || (0..rest.len()).filter(|&place| (place == 0 || !rest[place].goes_on) && rest[place].is_sentence());
        let last_paragraph = || sentences().rfind(|&place| !rest[place].adjoins);
        let named = rest.iter().position(|line| line.sign == Sign::Asks);
        let start = match rest.first() {
            _ if named.is_some() => named,
            Some(note) if note.sign == Sign::Note && note.dialect == Dialect::Word => sentences().next_back(),
            Some(note) if note.sign == Sign::Note => {
                last_paragraph().or_else(|| rest.iter().position(Line::is_sentence))
            }
            // In Aiken a question has no blank line within it.
            Some(first) if first.dialect == Dialect::Plain => {
                return Start { place: from + last_paragraph().unwrap_or_default(), stray: from, by: By::Layout };
            }
            Some(first) if first.is_code() && (bound.is_some() || choice.is_none()) => None,
            _ => sentences().next(),
        };
        Start::at(from + start.unwrap_or_default(), By::Layout)
    }

    /// The questions of a gap that have a key but neither choices nor a number. Its first key is that of the run above,
    /// unless it `is_first`.
    fn by_keys(&self, gap: &[Line], is_first: bool) -> Vec<Start> {
        let keys = (0..gap.len()).filter(|&place| gap[place].is_key() && !self.keys_lead);
        let bounds: Vec<usize> = is_first.then_some(0).into_iter().chain(keys).collect();
        let start_in = |bounds: &[usize]| {
            let &[from, key] = bounds else { return None };
            let part = &gap[from..key];
            // An explanation may give the key once more.
            let is_note = |line: &Line| matches!(line.sign, Sign::Note | Sign::Fold);
            let is_repeat = from > 0 && part.iter().any(is_note) && !part.iter().any(Line::asks);
            let has_text = part.iter().skip((from > 0).into()).any(Line::is_sentence);
            let start = self.by_heading(part).unwrap_or_else(|| self.by_layout(part, None));
            (has_text && !is_repeat && start.place < part.len()).then(|| Start::at(from + start.place, start.by))
        };
        bounds.windows(2).filter_map(start_in).collect()
    }
}
