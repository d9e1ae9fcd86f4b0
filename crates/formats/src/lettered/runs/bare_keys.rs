//! Keys with no word such as "Answer" before them, which only their place shows to be keys.

use super::Run;
use crate::lettered::line::Line;
use crate::lettered::sign::{Sign, is_letters, is_small_run};

/// Where nothing has a label, each question may end in the number or the letter of its right choice.
pub fn at_ends_of_paragraphs(lines: &mut [Line]) {
    let is_closed = |group: &[Line]| {
        let key = group.last().map_or("", |last| last.source.trim());
        group.len() > 3 && (is_letters(key) || key.parse().is_ok_and(|number: usize| number < group.len() - 1))
    };
    let groups = || lines.chunk_by(|_, line| line.adjoins);
    if groups().filter(|group| is_closed(group)).count() * 5 >= groups().count().max(3) * 4 {
        let closed = lines.chunk_by_mut(|_, line| line.adjoins).filter(|group| is_closed(group));
        closed.filter_map(<[_]>::last_mut).for_each(Line::become_key);
    }
}

/// As `(b) - because…` below most runs, in a file that has few other `keys`.
pub fn as_repeated_labels(lines: &mut [Line], runs: &[Run], keys: usize) {
    let starts_run = |place: &usize| runs.binary_search_by_key(place, Run::first).is_ok();
    let is_label = |place: &usize| lines.get(*place).is_some_and(|line| line.sure_label().is_some() && !line.asks());
    let below = runs.iter().map(|run| run.last() + 1);
    let repeated: Vec<usize> = below.filter(|place| is_label(place) && !starts_run(place)).collect();
    if repeated.len() * 2 > runs.len().max(keys * 4).max(3) {
        repeated.into_iter().for_each(|place| lines[place].become_key());
    }
}

/// A letter alone on its line, right below the last choice's text.
pub fn as_lone_letters(lines: &mut [Line], runs: &[Run]) {
    for run in runs {
        let below = run.last() + 1;
        let lone = (below..lines.len()).take(3).find(|&place| is_lone_letter(&lines[place], lines.get(place + 1)));
        if let Some(place) = lone.filter(|&place| lines[below..place].iter().all(|line| line.goes_on)) {
            lines[place].become_key();
        }
    }
}

fn is_lone_letter(line: &Line, next: Option<&Line>) -> bool {
    let bare = line.styled().bare;
    let stands_apart = !line.goes_on || next.is_none_or(|next| !next.adjoins);
    let are_letters = is_letters(bare.trim_start_matches(['>', '#', ' '])) || is_small_run(bare.trim()) && stands_apart;
    matches!(line.sign, Sign::Prose | Sign::Label(_)) && are_letters && !next.is_some_and(Line::is_key)
}
