//! Runs that are no choices: statements to judge within a question's text, and remarks on each choice within its
//! explanation.

use super::{Run, gaps};
use crate::lettered::line::{Line, paragraphs};
use crate::lettered::numbering::Numbers;
use crate::lettered::sign::Sign;

/// What a run is, given the run above it and that no question seems to start between them.
enum Verdict {
    Choices,
    /// Its own are the choices, and those above were part of the question's text.
    ChoicesAfterStatements,
    Remarks,
}

struct File<'l, 'a> {
    lines: &'l [Line<'a>],
    numbers: Numbers,
    /// Whether most questions start with a number or a heading, so that lacking one says something.
    is_ordered: bool,
    keys_are_usual: bool,
}

fn starts_notes(line: &Line) -> bool {
    matches!(line.sign, Sign::Key | Sign::Note | Sign::Fold)
}

/// Whether a gap ends in something that could be a question's text, or in a key that leads its choices.
fn ends_in_text(gap: &[Line], has_own_key: bool) -> bool {
    match paragraphs(gap).next_back() {
        Some([only]) if only.is_key() => has_own_key && !only.value().is_empty(),
        Some([only]) => only.is_sentence() && !only.goes_on && (only.sure_label().is_none() || only.asks()),
        Some([first, ..]) => !first.goes_on,
        _ => false,
    }
}

impl File<'_, '_> {
    fn may_start(&self, line: &Line) -> bool {
        self.numbers.is_usual(line) || line.sign == Sign::Asks || line.is_heading()
    }

    fn is_boxed(&self, run: &Run) -> bool {
        self.lines[run.first()].is_box()
    }

    fn has_own_key(&self, run: &Run, after: &[Line]) -> bool {
        let mut tail = after.iter().take_while(|line| !self.may_start(line));
        self.is_boxed(run) && run.is_marked(self.lines) || tail.any(Line::is_key)
    }

    fn has_start(&self, gap: &[Line], has_own_key: bool) -> bool {
        // An explanation may have a numbered list of its own.
        if self.keys_are_usual && !has_own_key && gap.iter().any(starts_notes) {
            self.numbers.has_sure_start(gap)
                || gap.iter().any(|line| self.may_start(line) && !self.numbers.is_usual(line))
        } else {
            gap.iter().any(|line| self.may_start(line))
        }
    }

    fn judge(&self, above: &Run, gap: &[Line], run: &Run, is_in_notes: bool, has_own_key: bool) -> Verdict {
        let lacks_everything = self.is_ordered && !has_own_key;
        if is_in_notes {
            return if lacks_everything || !ends_in_text(gap, has_own_key) {
                Verdict::Remarks
            } else {
                Verdict::Choices
            };
        }
        if self.is_boxed(above) {
            return if lacks_everything && !self.is_boxed(run) { Verdict::Remarks } else { Verdict::Choices };
        }
        let first = &self.lines[run.first()];
        let is_alike = !first.is_box()
            && first.label().zip(self.lines[above.first()].label()).is_none_or(|(one, other)| one == other);
        let is_one_text = first.adjoins && gap.iter().all(|line| line.adjoins);
        let leads_on = if is_alike { self.is_ordered && self.keys_are_usual } else { self.is_ordered || is_one_text };
        if leads_on && !above.is_marked(self.lines) { Verdict::ChoicesAfterStatements } else { Verdict::Choices }
    }
}

pub fn without_inner_lists(lines: &[Line], runs: Vec<Run>) -> Vec<Run> {
    let gaps: Vec<&[Line]> = gaps(&runs, lines.len()).map(|gap| &lines[gap]).collect();
    let having = |is: fn(&Line) -> bool| gaps.iter().filter(|gap| gap.iter().any(is)).count();
    let numbers = Numbers::of(gaps.iter().copied().take(runs.len()));
    let is_ordered = numbers.are_usual() || having(|line| line.is_heading()) * 3 > runs.len().max(3);
    let file = File { lines, numbers, is_ordered, keys_are_usual: having(|line| line.is_key()) * 3 > runs.len() };
    let (mut kept, mut is_in_notes) = (Vec::new(), false);
    for (run, (gap, after)) in runs.into_iter().zip(gaps.iter().zip(gaps.iter().skip(1))) {
        let has_own_key = file.has_own_key(&run, after);
        is_in_notes |= gap.iter().any(starts_notes);
        let above = kept.last().filter(|_| !file.has_start(gap, has_own_key));
        match above.map_or(Verdict::Choices, |above| file.judge(above, gap, &run, is_in_notes, has_own_key)) {
            Verdict::Remarks => continue,
            Verdict::ChoicesAfterStatements => drop(kept.pop()),
            Verdict::Choices => {}
        }
        is_in_notes = false;
        kept.push(run);
    }
    kept
}
