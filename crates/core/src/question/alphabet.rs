//! The few characters that a pattern tells apart.
//!
//! Compiled as it stands, `\w` lists the letters of every script, and `\w{1,50}` does so fifty times, which takes
//! megabytes. But to that pattern all those letters are alike, so one may stand for the others, in it and in the text.

use std::collections::BTreeSet;

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition};

/// Sorted ranges of characters.
type Set = Vec<(char, char)>;

const FIRST_BEYOND_ASCII: char = '\u{80}';

pub(super) struct Alphabet {
    /// Where each run of alike characters starts, and what stands for them. ASCII stands for itself.
    runs: Vec<(char, char)>,
}

fn gather_sets(pattern: &Hir, sets: &mut BTreeSet<Set>) {
    match pattern.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            sets.insert(class.iter().map(|range| (range.start(), range.end())).collect());
        }
        HirKind::Literal(literal) => sets.extend(String::from_utf8_lossy(&literal.0).chars().map(|it| vec![(it, it)])),
        other => other.subs().iter().for_each(|part| gather_sets(part, sets)),
    }
}

fn holds(set: &Set, character: char) -> bool {
    set.get(set.partition_point(|&(_, last)| last < character)).is_some_and(|&(first, _)| first <= character)
}

impl Alphabet {
    pub fn of(pattern: &Hir) -> Self {
        let mut sets = BTreeSet::new();
        gather_sets(pattern, &mut sets);
        if pattern.properties().look_set().contains_word_unicode() {
            regex_syntax::parse(r"\w").iter().for_each(|word| gather_sets(word, &mut sets));
        }
        let edges = sets.iter().flatten().flat_map(|&(first, last)| [Some(first), (last..=char::MAX).nth(1)]).flatten();
        let starts: BTreeSet<char> = edges.filter(|edge| !edge.is_ascii()).chain([FIRST_BEYOND_ASCII]).collect();
        // Each set splits every group in two. The runs of a group stay in order, and the first stands for them all.
        let mut groups: Vec<Vec<char>> = vec![starts.into_iter().collect()];
        for set in &sets {
            let split =
                |group: Vec<char>| <[Vec<char>; 2]>::from(group.into_iter().partition(|&start| holds(set, start)));
            groups = groups.into_iter().flat_map(split).filter(|group| !group.is_empty()).collect();
        }
        let mut runs: Vec<(char, char)> =
            groups.iter().flat_map(|group| group.iter().copied().zip(group.iter().copied().take(1).cycle())).collect();
        runs.sort_unstable();
        Self { runs }
    }

    /// The pattern that matches a text in this alphabet where `pattern` matches the text itself.
    pub fn narrowed(&self, pattern: &Hir) -> Hir {
        let letters = self.runs.iter().map(|&(_, letter)| ClassUnicodeRange::new(letter, letter));
        narrowed(pattern, &ClassUnicode::new(letters.chain([ClassUnicodeRange::new('\0', '\x7f')])))
    }

    pub fn spelt(&self, text: &str) -> String {
        let letter = |character: char| {
            let run = self.runs.partition_point(|&(start, _)| start <= character).checked_sub(1);
            run.and_then(|run| self.runs.get(run)).map_or(character, |&(_, letter)| letter)
        };
        text.chars().map(letter).collect()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.runs.as_slice())
    }
}

fn narrowed(pattern: &Hir, letters: &ClassUnicode) -> Hir {
    let each = |parts: &[Hir]| parts.iter().map(|part| narrowed(part, letters)).collect();
    match pattern.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            let mut class = class.clone();
            class.intersect(letters);
            Hir::class(Class::Unicode(class))
        }
        HirKind::Repetition(Repetition { min, max, greedy, sub }) => {
            Hir::repetition(Repetition { min: *min, max: *max, greedy: *greedy, sub: Box::new(narrowed(sub, letters)) })
        }
        HirKind::Capture(group) => narrowed(&group.sub, letters),
        HirKind::Concat(parts) => Hir::concat(each(parts)),
        HirKind::Alternation(parts) => Hir::alternation(each(parts)),
        HirKind::Empty | HirKind::Literal(_) | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => pattern.clone(),
    }
}
