//! Finds questions that share four fifths of their words, without comparing each with every other.

use std::collections::HashMap;

use crate::id::QuestionId;
use crate::question::Content;
use crate::text::words_in;

/// A word that many questions have is no evidence, and following it would take quadratic time.
const MAX_CANDIDATES_PER_WORD: usize = 20;

type Question = (QuestionId, Content);

fn words(content: &Content) -> Vec<String> {
    let rules = content.config.rules();
    words_in(&format!("{} {}", rules.prompt(), rules.identity().join(" ")))
}

/// Both are sorted.
fn are_alike(one: &[usize], other: &[usize]) -> bool {
    let shared = one.iter().filter(|word| other.binary_search(word).is_ok()).count();
    shared * 5 >= (one.len() + other.len() - shared) * 4
}

/// Each question that is like an earlier one, with that one.
pub fn find(questions: &[Question]) -> Vec<(&Question, &Question)> {
    let mut numbers: HashMap<String, usize> = HashMap::new();
    let mut sets: Vec<Vec<usize>> = Vec::new();
    for (_, content) in questions {
        let number = |word| {
            let next = numbers.len();
            *numbers.entry(word).or_insert(next)
        };
        let mut set: Vec<usize> = words(content).into_iter().map(number).collect();
        set.sort_unstable();
        set.dedup();
        sets.push(set);
    }
    let mut frequency = vec![0_usize; numbers.len()];
    sets.iter().flatten().for_each(|&word| frequency[word] += 1);

    // Two sets this alike must share one of the rarest fifth of either's words.
    let mut with_rare_word: Vec<Vec<usize>> = vec![Vec::new(); numbers.len()];
    let mut found = Vec::new();
    for (later, set) in sets.iter().enumerate() {
        let mut rarest = set.clone();
        rarest.sort_by_key(|&word| frequency[word]);
        rarest.truncate(set.len() / 5 + 1);
        let mut candidates =
            rarest.iter().flat_map(|&word| with_rare_word[word].iter().rev().take(MAX_CANDIDATES_PER_WORD));
        found.extend(
            candidates
                .find(|&&earlier| are_alike(set, &sets[earlier]))
                .map(|&earlier| (&questions[later], &questions[earlier])),
        );
        rarest.iter().for_each(|&word| with_rare_word[word].push(later));
    }
    found
}
