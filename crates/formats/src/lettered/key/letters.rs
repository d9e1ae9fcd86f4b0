//! Keys that start with the letters of choices: `B`, `A and C`, `B. Oslo`, `B - because…`. One that might name more
//! choices than can be told is not read at all.

use std::collections::BTreeSet;

use quizhall_core::question::mcq::MAX_CHOICES;
use quizhall_core::t;
use quizhall_core::text::excerpt;

use crate::lettered::choice::Marked;
use crate::lettered::label::{LETTER, look, places};
use crate::lettered::sign::is_letters;
use crate::lettered::words::pattern;
use crate::rows::Slots;

pattern!(
    LEADING,
    r"^[(\[（`*_ ]*(?:(?:options?|letra|letter|alternativa|opción) )?((?-i:[A-H]{{2,6}})|{LETTER})[)\]）`*_]*"
);
pattern!(AND, r"^\s*(?:[,;&/+、，]\s*(?:and\s)?|(?:and|und|et|y|e|и|và|和)\s|&amp;)?\s*");
pattern!(
    ANOTHER,
    r"(?:[,;&]|\band) ?\(?(?-i:[A-Ha-h])(?:[.):] |[-=)])|^\W*(?:(?:or|and|also|plus) )*(?-i:[A-H])\W*$|^\s*\?"
);
pattern!(VERDICT, r"\b(?:([a-h])\s*[-–:.)=]*\s*)?(?:(đúng|đ|true|t|v|yes|y)|sai|s|false|f|no|n)\b");

/// Whether what follows the letters is no word of the same sentence, as it is in "A dog", "C++" and "K-means".
fn is_set_off(letters: &str, rest: &str) -> bool {
    let is_one_word = rest.starts_with(['+', '#', '/'])
        || rest.strip_prefix('-').is_some_and(|word| word.starts_with(char::is_lowercase));
    match rest.trim_start().chars().next() {
        _ if letters.ends_with([')', ']', '）', '`', '*']) => true,
        // Chinese and Japanese have no words of Latin letters.
        None | Some('\u{2e80}'..) => true,
        Some(next) => !next.is_alphanumeric() && !"'’".contains(next) && !is_one_word,
    }
}

pub fn starts_with_letters(key: &str) -> bool {
    is_letters(key) || LEADING.find(key).is_some_and(|letters| is_set_off(&key[..letters.end], &key[letters.end..]))
}

/// What follows a choice's text, if a key goes on by repeating it.
pub fn after_text<'k>(key: &'k str, choice: &Marked) -> Option<&'k str> {
    let key = key.trim_start_matches(['.', ':', ')', '、', '．', '-', '–', '—', ' ', '(', '*']);
    let choice = choice.bare().trim_end_matches('.');
    let (start, rest) = key.split_at_checked(choice.len())?;
    let is_repeated =
        !choice.is_empty() && start.eq_ignore_ascii_case(choice) && !rest.starts_with(char::is_alphanumeric);
    is_repeated.then(|| rest.trim_start_matches(['.', ')', '*']))
}

/// The one choice that has this letter. Choices without labels have those of their places.
fn with_letter(choices: &[Marked], letter: char) -> Result<usize, String> {
    let labels: Vec<char> = choices.iter().filter_map(|choice| Some(choice.label()?.letter)).collect();
    let having = |is_same: &dyn Fn(char) -> bool| (0..labels.len()).filter(|&place| is_same(labels[place])).collect();
    let same: BTreeSet<usize> = having(&|own| own.to_lowercase().eq(letter.to_lowercase()));
    let alike: BTreeSet<usize> = having(&|own| look(own) == look(letter));
    let by_place: BTreeSet<usize> = places(letter).filter(|&place| place < choices.len()).collect();
    let is_other_alphabet = labels.iter().all(|own| own.is_ascii() != letter.is_ascii());
    let found = if labels.len() < choices.len() || is_other_alphabet && alike.is_empty() {
        by_place
    } else if is_other_alphabet && labels.iter().any(|&own| !look(own).is_ascii()) {
        // The Latin B looks like the third letter of the Russian alphabet, and is the second of its own.
        &by_place | &alike
    } else if !same.is_empty() && !letter.is_ascii() {
        same
    } else {
        alike
    };
    match (found.first(), found.len()) {
        (Some(&place), 1) => Ok(place),
        (None, _) => Err(t!("Its answer is {letter}, but no choice has that letter.", letter)),
        _ => Err(t!("Its answer is {letter}, but several choices have that letter.", letter)),
    }
}

/// A key that is nothing but a verdict on each choice in turn: `a-T, b-F, c-T`, or `Y, N, Y`.
pub fn by_verdicts(key: &str, choices: &[Marked]) -> Option<Slots> {
    let verdicts: Vec<_> = VERDICT.all(key).take(MAX_CHOICES + 1).collect();
    let size = |text: &str| text.chars().filter(|character| character.is_alphanumeric()).count();
    let is_all =
        verdicts.len() == choices.len() && verdicts.iter().map(|found| size(&found[0])).sum::<usize>() == size(key);
    let is_in_turn = verdicts.iter().enumerate().all(|(place, found)| {
        found
            .get(1)
            .is_none_or(|letter| letter.as_str().parse().is_ok_and(|letter| with_letter(choices, letter) == Ok(place)))
    });
    (is_all && is_in_turn).then(|| (0..verdicts.len()).filter(|&place| verdicts[place].get(2).is_some()).collect())
}

/// The choices that a key names by their letters, and whatever it says besides. `None` if it starts with no letter.
pub fn by_letters<'k>(key: &'k str, choices: &[Marked]) -> Result<Option<(Slots, &'k str)>, String> {
    let unclear = || Err(t!("Its answer '{key}' must be a choice's letter.", key = excerpt(key)));
    let (is_bare, has_lines) = (is_letters(key), key.contains('\n'));
    let (mut right, mut rest, mut is_small) = (Slots::new(), key, None);
    for _ in 0..MAX_CHOICES {
        let Some(found) = LEADING.captures(rest) else { break };
        let (letters, after) = (&found[1], &rest[found[0].len()..]);
        let named: Result<Vec<usize>, String> = letters.chars().map(|letter| with_letter(choices, letter)).collect();
        let repeated = named.iter().flatten().next().and_then(|&place| after_text(after, &choices[place]));
        let is_joined = AND.find(after).is_some_and(|and| and.end > 0 && starts_with_letters(&after[and.end..]));
        let has_case =
            *is_small.get_or_insert(letters.starts_with(char::is_lowercase)) == letters.starts_with(char::is_lowercase);
        let is_word = repeated.is_none() && !is_joined && !is_set_off(&found[0], after);
        if is_word || !has_case {
            // "A, C is wrong" must pass neither for A nor for both.
            let may_be_letter =
                has_case && after.starts_with(' ') && named.is_ok() && !letters.eq_ignore_ascii_case("a");
            if may_be_letter && !right.is_empty() {
                return unclear();
            }
            break;
        }
        if named.is_err() && letters.chars().nth(1).is_some() && right.is_empty() {
            break;
        }
        right.extend(named?);
        // In "C - O negative is rare", the choice's text only starts the explanation.
        let ends_there = |rest: &&str| {
            !is_bare
                && !rest.strip_prefix(' ').is_some_and(|word| {
                    word.starts_with(char::is_lowercase)
                        && AND.find(rest).is_none_or(|and| rest[..and.end].trim().is_empty())
                })
        };
        rest = repeated.filter(ends_there).unwrap_or(after).trim_start_matches('.');
        let is_of_another = |choice: &Marked| after_text(after, choice).is_some_and(|rest| rest.trim().is_empty());
        if repeated.is_none() && !is_bare && choices.iter().any(is_of_another) {
            return Err(t!(
                "In its answer '{key}', the letter is one choice's and the text another's.",
                key = excerpt(key)
            ));
        }
        let may_name_more = !is_bare && has_lines || !is_joined && ANOTHER.fits(rest);
        if repeated.is_none() && may_name_more {
            return unclear();
        }
        let (and, next) = rest.split_at(AND.find(rest).map_or(0, |and| and.end));
        let is_space_enough = is_bare || and.starts_with('\n') || is_joined && repeated.is_some();
        if and.is_empty() || and.trim().is_empty() && !is_space_enough {
            break;
        }
        rest = next;
    }
    let besides = rest.trim_start_matches(|mark: char| mark.is_whitespace() || ".,:;)-–—>→*。，".contains(mark));
    Ok((!right.is_empty()).then_some((right, besides)))
}
