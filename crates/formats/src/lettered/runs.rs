//! The runs of choices. Each is the heart of a question, whose other parts lie in the gaps between the runs.

use std::collections::{BTreeMap, BTreeSet};

use super::Dialect;
use super::choice::{LIKELY, Marked, Marks, SURE, is_placeholder};
use super::key::setting_apart;
use super::label::Label;
use super::lines::{Line, paragraphs};
use super::sign::{Numbering, Sign, is_letters, is_small_run};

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

    /// Whether a key follows before anything that could start another question.
    fn is_keyed(&self, lines: &[Line]) -> bool {
        let mut after =
            lines[self.last() + 1..].iter().take(3).take_while(|line| !matches!(line.sign, Sign::Number { .. }));
        self.is_marked(lines) || after.any(|line| line.sign == Sign::Key)
    }
}

/// Whether nothing after this line can be a choice of the run before it.
fn ends_run(line: &Line) -> bool {
    let is_named = matches!(line.sign, Sign::Number { numbering: Numbering::Named, is_sure: true, .. });
    matches!(line.sign, Sign::Key | Sign::Rule | Sign::Fold | Sign::Unfold | Sign::Asks)
        || is_named
        || line.level.is_some() && !matches!(line.sign, Sign::Label(_) | Sign::Note)
}

/// Lines that `joins` takes, given the run so far, with whatever stands between them.
fn gathered(lines: &[Line], starts: impl Fn(usize) -> bool, joins: impl Fn(&[usize], usize) -> bool) -> Vec<Run> {
    // A lone letter may start any sentence, while a lone box is a question that lacks choices.
    let is_whole = |run: &[usize]| run.len() > 1 || run.iter().any(|&only| matches!(lines[only].sign, Sign::Box(_)));
    let (mut runs, mut open) = (Vec::new(), Vec::new());
    for (place, line) in lines.iter().enumerate() {
        if !open.is_empty() && joins(&open, place) {
            open.push(place);
        } else if starts(place) || ends_run(line) {
            runs.push(Run(std::mem::take(&mut open)));
            runs.pop_if(|run| !is_whole(&run.0));
            open.extend(starts(place).then_some(place));
        }
    }
    runs.extend(is_whole(&open).then_some(Run(open)));
    runs
}

fn lettered(lines: &[Line]) -> Vec<Run> {
    let label = |place: usize| lines.get(place).and_then(Line::label);
    let joins = |open: &[usize], place: usize| {
        let (Some(own), Some((&last_place, _))) = (label(place), open.split_last()) else { return false };
        let Some(last) = label(last_place) else { return false };
        if lines[place].level.is_some() && lines[last_place].level.is_none() {
            return false;
        }
        let is_next_line = place == last_place + 1;
        let is_followed = label(place + 1).is_some_and(|next| next.follows(own));
        let has_text = || !lines[place].value().is_empty();
        match (own.follows(last) || own.is_at(open.len()), own.is_sure && last.is_sure) {
            (true, true) => true,
            (true, false) if own.is_like(last) => is_next_line || own.mark != ' ',
            (true, false) => is_next_line && (open.len() > 1 || is_followed),
            // A mistyped letter matters only if the key names it.
            (false, true) if own.is_at(0) => {
                is_next_line
                    && open.len() == 1
                    && !is_followed
                    && label(place + 2).is_none()
                    && lines.get(place + 1).is_some_and(|next| next.sign == Sign::Key)
            }
            (false, true) => {
                own.is_like(last)
                    && has_text()
                    && !lines[place].asks()
                    && lines[last_place + 1..place].iter().all(|line| line.goes_on)
            }
            (false, false) => false,
        }
    };
    // "A company…" may only go on with a choice, and then must not end the run.
    let starts = |place: usize| {
        let is_followed = |own: Label| {
            (1..=2).filter_map(|ahead| label(place + ahead)).any(|next| next.follows(own) && next.is_like(own))
        };
        label(place).is_some_and(|own| {
            own.is_at(0)
                && (own.is_sure
                    || is_followed(own)
                    || label(place + 1)
                        .is_some_and(|next| next.follows(own) && label(place + 2).is_some() && !lines[place].goes_on))
        })
    };
    gathered(lines, starts, joins)
}

fn is_sentence(paragraph: &[Line]) -> bool {
    paragraph.first().is_some_and(|line| {
        (line.is_text() || matches!(line.sign, Sign::Number { .. }))
            && !line.is_quotation()
            && !line.source.trim_start().starts_with(['!', '<'])
    })
}

/// Whether the lines from one box up to the next hold the start of another question.
fn parts_boxes(lines: &[Line], open: &[usize], place: usize) -> bool {
    let Some((&last, earlier)) = open.split_last() else { return false };
    let (choice, between) = (&lines[last], &lines[last..place]);
    let is_outside = |paragraph: &&[Line]| paragraph.first().is_some_and(|line| line.indent() <= choice.indent());
    let has_sentence = |choice: &[Line]| {
        let own = 1 + usize::from(choice.first().is_some_and(|line| is_placeholder(&line.value())));
        paragraphs(choice).skip(own).filter(is_outside).any(is_sentence)
    };
    let holds_list = |line: &Line| {
        !line.goes_on
            && !line.is_code()
            && line.sign != Sign::Note
            && line.indent() < lines[place].indent()
            && line.indent() < choice.indent()
    };
    let asks = between.iter().skip(1).any(|line| line.asks() && line.indent() <= choice.indent());
    // Where the choice before has such text as well, it is how this question lays out its choices.
    let is_layout = || earlier.last().is_none_or(|&before| has_sentence(&lines[before..last]));
    between.iter().skip(1).any(holds_list)
        || asks && !earlier.is_empty()
        || has_sentence(between) && (asks || !is_layout())
}

fn boxed(lines: &[Line]) -> Vec<Run> {
    let is_box = |place: usize| matches!(lines[place].sign, Sign::Box(_));
    gathered(lines, is_box, |open, place| is_box(place) && !parts_boxes(lines, open, place))
}

/// `1)`, `2)`, `3)`, which are told from the numbers of questions by starting anew, and by having a key.
fn numbered(lines: &[Line]) -> Vec<Run> {
    let number = |line: &Line| match line.sign {
        Sign::Number { number, is_sure: true, numbering } if numbering != Numbering::Named && line.level.is_none() => {
            Some(number)
        }
        _ => None,
    };
    let mark =
        |line: &Line| line.styled().bare.get(..line.sign_end()).and_then(|sign| sign.trim_end().chars().next_back());
    let joins = |open: &[usize], place: usize| {
        let is_near = open.last().is_some_and(|&last| {
            mark(&lines[last]) == mark(&lines[place]) && lines[last + 1..place].iter().all(|line| line.goes_on)
        });
        // In a run of three choices, the fourth question is known by the choices that follow it.
        let is_question = lines.get(place + 1).and_then(number) == Some(1);
        number(&lines[place]) == Some(open.len() + 1) && is_near && !is_question && !lines[place].asks()
    };
    gathered(lines, |place| number(&lines[place]) == Some(1), joins)
}

fn bulleted(lines: &[Line]) -> Vec<Run> {
    let joins = |open: &[usize], place: usize| {
        let is_next = |&last: &usize| {
            lines[last].indent() == lines[place].indent()
                && lines[last + 1..place].iter().all(|line| line.goes_on || line.indent() > lines[last].indent())
        };
        lines[place].is_bullet() && open.last().is_some_and(is_next)
    };
    gathered(lines, |place| lines[place].is_bullet(), joins)
}

/// Bare lines below a question of one line. Only the number that most questions have can be trusted.
fn bare(lines: &[Line]) -> Vec<Run> {
    let is_bare = |line: &Line| line.is_text() && line.level.is_none();
    let mut runs = Vec::new();
    let mut start = 0;
    for group in lines.chunk_by(|above, line| {
        (is_bare(above) || matches!(above.sign, Sign::Number { .. } | Sign::Asks) || above.asks())
            && is_bare(line)
            && (line.adjoins || line.dialect == Dialect::Word)
    }) {
        let stem = group.first().map_or(0, |first| 1 + usize::from(first.value().is_empty() && !first.is_text()));
        runs.extend((group.len() > stem + 1).then(|| Run((start + stem..start + group.len()).collect())));
        start += group.len();
    }
    let mut sizes = BTreeMap::<usize, usize>::new();
    runs.iter().for_each(|run| *sizes.entry(run.0.len()).or_default() += 1);
    let usual = sizes.into_iter().max_by_key(|&(_, count)| count).map(|(size, _)| size);
    runs.retain(|run| {
        Some(run.0.len()) == usual || lines[run.first() - 1].asks() && !run.0.iter().any(|&choice| lines[choice].asks())
    });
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
    let mut runs = merged(boxed(lines), lettered(lines));
    if runs.is_empty() {
        find_closing_keys(lines);
    }
    let keys = lines.iter().filter(|line| line.sign == Sign::Key).count();
    for (kind, has_labels) in [(numbered as fn(&[Line]) -> Vec<Run>, true), (bulleted, false), (bare, false)] {
        let others = apart(kind(lines), &runs);
        let keyed = others.iter().filter(|run| run.is_keyed(lines)).count();
        if keyed > runs.len() && (keyed + runs.len()) * 2 > keys && keyed * 3 > others.len() {
            others
                .iter()
                .flat_map(|run| &run.0)
                .filter(|_| !has_labels)
                .for_each(|&choice| lines[choice].become_text());
            runs = merged(runs, others);
        }
    }
    // The right choice's label may be given again below the choices, as in `(b) - because…`.
    let starts: BTreeSet<usize> = runs.iter().map(Run::first).collect();
    let repeats = |place: &usize| {
        !starts.contains(place)
            && lines.get(*place).filter(|line| !line.asks()).and_then(Line::label).is_some_and(|label| label.is_sure)
    };
    let repeated: Vec<usize> = runs.iter().map(|run| run.last() + 1).filter(repeats).collect();
    if repeated.len() * 2 > runs.len().max(keys * 4).max(3) {
        repeated.into_iter().for_each(|place| lines[place].become_key());
    }
    for run in &runs {
        let after = (run.last() + 1..lines.len()).take(3).find(|&place| is_lone_key(lines, place));
        if let Some(place) = after.filter(|&place| lines[run.last() + 1..place].iter().all(|line| line.goes_on)) {
            lines[place].become_key();
        }
    }
    runs
}

/// Where nothing has a label, each question may end in the bare number or letter of its right choice.
fn find_closing_keys(lines: &mut [Line]) {
    let mut groups: Vec<&mut [Line]> = lines.chunk_by_mut(|_, line| line.adjoins).collect();
    let is_closed = |group: &[Line]| {
        let key = group.last().map_or("", |last| last.source.trim());
        group.len() > 3 && (is_letters(key) || key.parse().is_ok_and(|number: usize| number < group.len() - 1))
    };
    if groups.iter().filter(|group| is_closed(group)).count() * 5 >= groups.len().max(3) * 4 {
        groups
            .iter_mut()
            .filter(|group| is_closed(group))
            .filter_map(|group| group.last_mut())
            .for_each(Line::become_key);
    }
}

/// A letter alone on its line, unless it is the empty label of the next run's first choice.
fn is_lone_key(lines: &[Line], place: usize) -> bool {
    let line = &lines[place];
    let text = line.styled().bare;
    (line.sign == Sign::Prose || line.label().is_some())
        && (is_letters(text.trim().trim_start_matches(['>', '#', ' ']))
            || is_small_run(text.trim()) && (!line.goes_on || lines.get(place + 1).is_none_or(|next| !next.adjoins)))
        && lines.get(place + 1).is_none_or(|next| next.sign != Sign::Key)
}
