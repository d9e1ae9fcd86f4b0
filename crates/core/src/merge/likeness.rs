//! Finds the questions that were only reworded, without comparing each with every other. A wrong match would give a new
//! question another's history, so any doubt is no match.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::meaning::{Meaning, are_opposites, is_filler, words_of};
use crate::question::{Config, Content};
use crate::text::{fold, word_spans};

/// A word that more questions have is no evidence, and following it would take quadratic time.
const MAX_QUESTIONS_PER_WORD: usize = 20;
const WORDS_FOLLOWED: usize = 4;
/// With more words of its own than this, a text was rewritten.
const MAX_OWN_WORDS: usize = 16;
/// By so much the best match must lead the next.
const LEAD: f32 = 0.05;

type Word = u32;

#[derive(Default)]
struct Vocabulary {
    numbers: HashMap<String, Word>,
    words: Vec<String>,
}

impl Vocabulary {
    /// Sorted, and each once.
    fn set_of(&mut self, words: impl IntoIterator<Item = String>) -> Vec<Word> {
        let number = |word: String| {
            *self.numbers.entry(word).or_insert_with_key(|word| {
                self.words.push(word.clone());
                self.words.len() as Word - 1
            })
        };
        let mut set: Vec<Word> = words.into_iter().map(number).collect();
        set.sort_unstable();
        set.dedup();
        set
    }

    fn text(&self, word: Word) -> &str {
        &self.words[word as usize]
    }

    /// What each set has that the other lacks, apart from typing slips and endings. `None` if they cannot be alike.
    fn own_words(&self, one: &[Word], other: &[Word]) -> Option<[Vec<Word>; 2]> {
        let [own, mut others] = [(one, other), (other, one)].map(|(set, without)| {
            let own = set.iter().copied().filter(|word| without.binary_search(word).is_err());
            own.take(MAX_OWN_WORDS + 1).collect::<Vec<_>>()
        });
        if own.len().max(others.len()) > MAX_OWN_WORDS {
            return None;
        }
        let has_opposite = |&word: &Word| others.iter().any(|&other| are_opposites(self.text(word), self.text(other)));
        if own.iter().any(has_opposite) {
            return None;
        }
        let mut is_respelt = |word: &Word| {
            let twin = others.iter().position(|&other| are_one_word(self.text(*word), self.text(other)));
            twin.map(|twin| others.swap_remove(twin)).is_some()
        };
        let own = own.into_iter().filter(|word| !is_respelt(word)).collect();
        Some([own, others])
    }
}

/// By a short ending, a letter left out or two letters swapped. Another letter makes another word, as "alkane" and "alkene".
fn are_one_word(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    if short.len() < 4 || long.len() > 60 {
        return false;
    }
    let [short, long]: [Vec<char>; 2] = [short, long].map(|word| word.chars().collect());
    let same = short.iter().zip(&long).take_while(|(one, other)| one == other).count();
    match (&short[same..], &long[same..]) {
        ([], ending) => same > 3 && ending.len() <= 3,
        ([a, b, rest @ ..], [c, d, other_rest @ ..]) if (a, b, rest) == (d, c, other_rest) => short.len() > 4,
        (rest, [_, other_rest @ ..]) => same > 0 && short.len() > 4 && rest == other_rest,
        _ => false,
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

struct Wording {
    /// Of its type and its [`Meaning`]s. Only questions that have the same are compared.
    meaning: u64,
    /// Of its prompt without case, spaces and punctuation.
    letters: u64,
    prompt: Vec<Word>,
    /// The words of the prompt that have a capital which the start of a sentence does not explain.
    names: Vec<Word>,
    choices: Vec<Word>,
    key: Vec<Word>,
    /// Such a key, as "True", says little about which question it is.
    has_two_choices: bool,
}

fn names_in(prompt: &str) -> impl Iterator<Item = String> {
    let is_name = |span: &std::ops::Range<usize>| {
        let before = prompt[..span.start].trim_end();
        let starts_sentence = before.is_empty() || before.ends_with(['.', '?', '!', '¿']);
        prompt[span.clone()].chars().skip(starts_sentence.into()).any(char::is_uppercase)
    };
    word_spans(prompt).into_iter().filter(is_name).map(|span| fold(&prompt[span]))
}

impl Wording {
    fn of(content: &Content, vocabulary: &mut Vocabulary) -> Self {
        let rules = content.config.rules();
        let (prompt, choices) = (words_of(rules.prompt()), rules.identity());
        let words_of_choices: Vec<_> = choices.iter().map(|choice| words_of(choice)).collect();
        let mut meanings: Vec<_> =
            choices.iter().zip(&words_of_choices).map(|(text, words)| Meaning::with_words(text, words)).collect();
        meanings.retain(|meaning| *meaning != Meaning::default());
        meanings.sort_unstable();
        Self {
            meaning: hash_of((content.config.question_type(), Meaning::with_words(rules.prompt(), &prompt), meanings)),
            letters: hash_of(prompt.concat()),
            prompt: vocabulary.set_of(prompt),
            names: vocabulary.set_of(names_in(rules.prompt())),
            choices: vocabulary.set_of(words_of_choices.into_iter().flatten()),
            key: vocabulary.set_of(rules.key_identity().iter().flat_map(|part| words_of(part))),
            has_two_choices: matches!(&content.config, Config::Mcq(mcq) if mcq.choices.len() == 2),
        }
    }

    /// What it is filed under.
    fn clues(&self) -> impl Iterator<Item = u64> {
        let words = self.prompt.iter().chain(&self.choices).map(|&word| u64::from(word));
        words.chain([self.letters]).map(|clue| hash_of((self.meaning, clue)))
    }

    /// From 0 to 1, if they are alike enough to be one question.
    fn likeness(&self, other: &Self, vocabulary: &Vocabulary) -> Option<f32> {
        let share = |own: usize, all: usize| 1.0 - own as f32 / all.max(1) as f32;
        let shared = |one: &[Word], other: &[Word]| {
            let [own, others] = vocabulary.own_words(one, other)?;
            Some(share(own.len() + others.len(), one.len() + other.len()))
        };
        let key = shared(&self.key, &other.key)?;
        if self.letters == other.letters {
            let choices = shared(&self.choices, &other.choices)?;
            return (choices >= 0.75 || choices >= 0.5 && key >= 0.8).then_some((1.0 + choices) / 2.0);
        }
        if key < 0.8 {
            return None;
        }
        let choices = shared(&self.choices, &other.choices).filter(|&choices| choices >= 0.7)?;
        let [own, others] = vocabulary.own_words(&self.prompt, &other.prompt)?;
        let prompt = share(own.len() + others.len(), self.prompt.len() + other.prompt.len());
        let telling = |words: &[Word]| words.iter().filter(|&&word| !is_filler(vocabulary.text(word))).count();
        let about = share(telling(&own) + telling(&others), telling(&self.prompt) + telling(&other.prompt));
        let has_own_name = |side: &Self, own: &[Word]| own.iter().any(|word| side.names.binary_search(word).is_ok());
        // A word in the place of another may be a new subject, where a word more or less seldom is.
        let needed = match (telling(&own) > 0 && telling(&others) > 0, self.has_two_choices) {
            (true, _) if has_own_name(self, &own) && has_own_name(other, &others) => return None,
            (true, true) => 0.9,
            (true, false) | (false, true) => 0.75,
            (false, false) => 0.65,
        };
        (about >= needed && prompt >= 0.5).then_some((prompt + choices) / 2.0 - LEAD)
    }
}

/// The best that a question has met, and how alike the next best was.
#[derive(Clone, Copy, Default)]
struct Best {
    first: Option<(usize, f32)>,
    second: f32,
}

impl Best {
    fn meet(&mut self, other: usize, likeness: f32) {
        match self.first {
            Some((first, best)) if first == other => self.first = Some((first, best.max(likeness))),
            Some((_, best)) if best >= likeness => self.second = self.second.max(likeness),
            first => (self.first, self.second) = (Some((other, likeness)), first.map_or(0.0, |(_, best)| best)),
        }
    }

    fn clear(self) -> Option<usize> {
        self.first.filter(|(_, best)| best - self.second >= LEAD).map(|(first, _)| first)
    }
}

/// The old and the new questions, by the numbers that they are given here, that are each other's clear best match. An old
/// number may stand twice, with two wordings.
pub fn pairs(
    old: &[(usize, &Content)],
    new: &[(usize, &Content)],
    may_match: impl Fn(usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    if old.is_empty() || new.is_empty() {
        return Vec::new();
    }
    let mut vocabulary = Vocabulary::default();
    let old: Vec<_> = old.iter().map(|&(number, content)| (number, Wording::of(content, &mut vocabulary))).collect();
    let mut filed: Vec<(u64, usize)> = old
        .iter()
        .enumerate()
        .flat_map(|(place, (_, wording))| wording.clues().map(move |clue| (clue, place)))
        .collect();
    filed.sort_unstable();
    filed.dedup();
    let with_clue = |clue: u64| {
        let from = &filed[filed.partition_point(|&(filed, _)| filed < clue)..];
        let count = from.iter().take(MAX_QUESTIONS_PER_WORD + 1).take_while(|&&(filed, _)| filed == clue).count();
        (1..=MAX_QUESTIONS_PER_WORD).contains(&count).then(|| &from[..count])
    };

    let (mut of_old, mut of_new) = (HashMap::<usize, Best>::new(), Vec::new());
    for &(number, content) in new {
        let (wording, mut best) = (Wording::of(content, &mut vocabulary), Best::default());
        let mut rarest: Vec<_> = wording.clues().filter_map(with_clue).collect();
        rarest.sort_by_key(|questions| questions.len());
        let mut places: Vec<usize> =
            rarest.into_iter().take(WORDS_FOLLOWED).flatten().map(|&(_, place)| place).collect();
        places.sort_unstable();
        places.dedup();
        for (other, its_wording) in places.into_iter().map(|place| &old[place]) {
            if let Some(likeness) = wording.likeness(its_wording, &vocabulary).filter(|_| may_match(*other, number)) {
                best.meet(*other, likeness);
                of_old.entry(*other).or_default().meet(number, likeness);
            }
        }
        of_new.extend(best.clear().map(|other| (other, number)));
    }
    of_new.retain(|(old, new)| of_old.get(old).and_then(|best| best.clear()) == Some(*new));
    of_new
}
