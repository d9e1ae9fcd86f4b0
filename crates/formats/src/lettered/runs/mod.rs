//! The runs of choices. Each is the heart of a question, whose other parts lie in the gaps between the runs.

mod bare_keys;
mod boxed;
mod inner;
mod lettered;
mod unlettered;

use std::ops::Range;

pub use inner::without_inner_lists;

use super::choice::{LIKELY, Marked, Marks, SURE};
use super::key::setting_apart;
use super::line::Line;
use super::sign::{Numbering, Sign};

/// No choice has more, and each later line may look back over them.
const MAX_CHOICE_LINES: usize = 300;

/// The places of its choices among the file's lines. It is never empty.
pub struct Run(pub Vec<usize>);

impl Run {
    pub fn first(&self) -> usize {
        self.0.first().copied().unwrap_or_default()
    }

    pub fn last(&self) -> usize {
        self.0.last().copied().unwrap_or_default()
    }

    pub fn is_marked(&self, lines: &[Line]) -> bool {
        let marks: Vec<Marks> = self.0.iter().map(|&choice| Marked::of(&lines[choice]).marks).collect();
        marks.iter().any(|marks| marks & SURE != 0) || setting_apart(&marks) & LIKELY != 0
    }

    /// Whether it is marked, or a key follows before anything that could start another question.
    fn is_keyed(&self, lines: &[Line]) -> bool {
        let after = lines[self.last() + 1..].iter().take(3);
        self.is_marked(lines) || after.take_while(|line| !matches!(line.sign, Sign::Number { .. })).any(Line::is_key)
    }
}

/// The one before each run, and the one after the last.
pub fn gaps(runs: &[Run], end: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = [0].into_iter().chain(runs.iter().map(|run| run.last() + 1));
    starts.zip(runs.iter().map(Run::first).chain([end])).map(|(start, end)| start..end)
}

/// Whether nothing after this line can be a choice of the run before it.
fn ends_run(line: &Line) -> bool {
    let is_named = matches!(line.sign, Sign::Number { numbering: Numbering::Named, is_sure: true, .. });
    matches!(line.sign, Sign::Key | Sign::Rule | Sign::Fold | Sign::Unfold | Sign::Asks)
        || is_named
        || line.level.is_some() && !matches!(line.sign, Sign::Label(_) | Sign::Note)
}

/// Runs that begin where `starts` holds. `joins` is given the choices so far, and the place of a line that may be next.
fn gathered(lines: &[Line], starts: impl Fn(usize) -> bool, joins: impl Fn(&[usize], usize) -> bool) -> Vec<Run> {
    // A lone letter may start any sentence, while a lone box is a question that lacks choices.
    let is_whole = |run: &[usize]| run.len() > 1 || run.iter().any(|&only| lines[only].is_box());
    let (mut runs, mut open) = (Vec::new(), Vec::new());
    for (place, line) in lines.iter().enumerate() {
        if open.last().is_some_and(|last| place - last < MAX_CHOICE_LINES) && joins(&open, place) {
            open.push(place);
        } else if starts(place) || ends_run(line) {
            runs.extend(Some(Run(std::mem::take(&mut open))).filter(|run| is_whole(&run.0)));
            open.extend(starts(place).then_some(place));
        }
    }
    runs.extend(is_whole(&open).then_some(Run(open)));
    runs
}

/// Those of `others` that do not overlap the `runs`.
fn apart(mut others: Vec<Run>, runs: &[Run]) -> Vec<Run> {
    others.retain(|other| {
        runs.get(runs.partition_point(|run| run.last() < other.first())).is_none_or(|run| run.first() > other.last())
    });
    others
}

fn merged(mut runs: Vec<Run>, others: Vec<Run>) -> Vec<Run> {
    runs.extend(apart(others, &runs));
    runs.sort_by_key(Run::first);
    runs
}

/// Choices with boxes or letters, and those of a barer kind if most of the file's questions have such.
pub fn of(lines: &mut [Line]) -> Vec<Run> {
    type Finder = fn(&[Line]) -> Vec<Run>;
    let mut runs = merged(boxed::of(lines), lettered::of(lines));
    if runs.is_empty() {
        bare_keys::at_ends_of_paragraphs(lines);
    }
    let keys = lines.iter().filter(|line| line.is_key()).count();
    let barer: [(Finder, bool); 3] =
        [(unlettered::numbered, true), (unlettered::bulleted, false), (unlettered::bare, false)];
    for (find, has_labels) in barer {
        let others = apart(find(lines), &runs);
        let keyed = others.iter().filter(|run| run.is_keyed(lines)).count();
        if keyed > runs.len() && (keyed + runs.len()) * 2 > keys && keyed * 3 > others.len() {
            let unlabelled = others.iter().flat_map(|run| &run.0).filter(|_| !has_labels);
            unlabelled.for_each(|&choice| lines[choice].become_text());
            runs = merged(runs, others);
        }
    }
    bare_keys::as_repeated_labels(lines, &runs, keys);
    bare_keys::as_lone_letters(lines, &runs);
    runs
}
