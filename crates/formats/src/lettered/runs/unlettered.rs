//! Lists that may be choices, though they have neither letters nor boxes.

use std::collections::BTreeMap;

use super::{Run, gathered};
use crate::lettered::Dialect;
use crate::lettered::line::Line;
use crate::lettered::sign::{Numbering, Sign};

fn number_of(line: &Line) -> Option<usize> {
    let Sign::Number { number, is_sure: true, numbering } = line.sign else { return None };
    (numbering != Numbering::Named && line.level.is_none()).then_some(number)
}

/// `1)`, `2)`, `3)`, which are told from the numbers of questions by starting anew.
pub fn numbered(lines: &[Line]) -> Vec<Run> {
    let mark = |line: &Line| line.styled().bare.get(..line.sign_end())?.trim_end().chars().next_back();
    let joins = |open: &[usize], place: usize| {
        let is_next = |&last: &usize| {
            mark(&lines[last]) == mark(&lines[place]) && lines[last + 1..place].iter().all(|line| line.goes_on)
        };
        // After three choices, the fourth question is known by the choices that follow it.
        let is_question = || lines.get(place + 1).and_then(number_of) == Some(1) || lines[place].asks();
        number_of(&lines[place]) == Some(open.len() + 1) && open.last().is_some_and(is_next) && !is_question()
    };
    gathered(lines, |place| number_of(&lines[place]) == Some(1), joins)
}

pub fn bulleted(lines: &[Line]) -> Vec<Run> {
    let joins = |open: &[usize], place: usize| {
        let is_next = |&last: &usize| {
            let indent = lines[last].indent();
            indent == lines[place].indent()
                && lines[last + 1..place].iter().all(|line| line.goes_on || line.indent() > indent)
        };
        lines[place].is_bullet() && open.last().is_some_and(is_next)
    };
    gathered(lines, |place| lines[place].is_bullet(), joins)
}

/// Bare lines below a question of one line. A question of two would shift them, so none may have more than most do.
pub fn bare(lines: &[Line]) -> Vec<Run> {
    let is_bare = |line: &Line| line.is_text() && line.level.is_none();
    let belongs = |above: &Line, line: &Line| {
        let may_lead = is_bare(above) || matches!(above.sign, Sign::Number { .. } | Sign::Asks) || above.asks();
        is_bare(line) && (line.adjoins || line.dialect == Dialect::Word) && may_lead
    };
    let (mut runs, mut sizes, mut start) = (Vec::new(), BTreeMap::<usize, usize>::new(), 0);
    for group in lines.chunk_by(belongs) {
        let has_number_alone = group.first().is_some_and(|first| !first.is_text() && first.value().is_empty());
        let choices = start + 1 + usize::from(has_number_alone)..start + group.len();
        start += group.len();
        if choices.len() > 1 {
            *sizes.entry(choices.len()).or_default() += 1;
            runs.push(Run(choices.collect()));
        }
    }
    let usual = sizes.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(size, _)| size);
    let is_below_question =
        |run: &Run| lines[run.first() - 1].asks() && !run.0.iter().any(|&choice| lines[choice].asks());
    runs.retain(|run| run.0.len() == usual || run.0.len() < usual && is_below_question(run));
    runs
}
