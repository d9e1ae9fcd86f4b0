//! Which choices are right. A key may be written out, listed at the end, marked on its choice, or shown by emphasis.
//! What is written out goes through the file's [`Convention`], as a sheet's keys do.

use std::collections::BTreeSet;

use quizhall_core::text::{excerpt, fold};

use super::choice::{Marked, Marks, PLUS_BULLET, STAR_BULLET, SURE};
use super::label::{LETTER, look, places};
use super::sign::{Sign, is_letters, is_small_run};
use super::words::pattern;
use crate::rows::{Convention, Hints, Key, Slots, Way, letters_of};

pattern!(
    LEADING,
    r"^[(\[（`*_ ]*(?:(?:options?|letra|letter|alternativa|opción) )?((?-i:[A-H]{{2,6}})|{LETTER})[)\]）`*_]*"
);
pattern!(AND, r"^\s*(?:[,;&/+、，]\s*(?:and\s)?|(?:and|und|et|y|e|и|và|和)\s|&amp;)?\s*");
pattern!(ANOTHER, r"(?:[,;&]|\band) ?\(?(?-i:[A-Ha-h])(?:[.):] |[-=)])|^\W*(?:or )?(?-i:[A-H])\W*$|^\s*\?");
pattern!(JUDGED, r"\b([a-h])\s*[-–:.)=]*\s*(?:(đúng|đ|true|t|v|yes|y)|sai|s|false|f|no|n)\b");

/// What follows the letters when it is no word of the same sentence, as in "A dog".
fn is_set_off(letters: &str, rest: &str) -> bool {
    letters.ends_with([')', ']', '）', '`', '*'])
        || rest.trim_start().chars().next().is_none_or(|next| !next.is_alphanumeric() && !"'’".contains(next))
            && !rest.starts_with(['+', '#', '/'])
            && !rest.strip_prefix('-').is_some_and(|word| word.starts_with(char::is_lowercase))
        || rest.trim_start().starts_with(|next: char| next >= '\u{2e80}')
}

pub fn starts_with_letters(key: &str) -> bool {
    is_letters(key) || LEADING.find(key).is_some_and(|letters| is_set_off(&key[..letters.end], &key[letters.end..]))
}

fn squeezed(text: &str) -> String {
    let words: String = fold(text).chars().filter(|character| character.is_alphanumeric()).collect();
    if words.is_empty() { text.trim().to_owned() } else { words }
}

/// What follows a choice's text, if a key goes on by repeating it.
fn after_text<'k>(key: &'k str, choice: &str) -> Option<&'k str> {
    let (key, choice) = (
        key.trim_start_matches(['.', ':', ')', '、', '．', '-', '–', '—', ' ', '(', '*']),
        choice.trim_end_matches('.'),
    );
    let rest =
        key.get(choice.len()..).filter(|_| !choice.is_empty() && key[..choice.len()].eq_ignore_ascii_case(choice))?;
    (!rest.starts_with(char::is_alphanumeric)).then(|| rest.trim_start_matches(['.', ')', '*']))
}

/// The one choice that has this letter. Choices without labels have those of their places.
fn with_letter(choices: &[Marked], letter: char) -> Result<usize, String> {
    let labels: Vec<char> = choices.iter().filter_map(|choice| Some(choice.label()?.letter)).collect();
    let having =
        |is_same: &dyn Fn(char) -> bool| (0..labels.len()).filter(|&place| is_same(labels[place])).collect::<Vec<_>>();
    let same = having(&|own| own.to_lowercase().eq(letter.to_lowercase()));
    let alike = having(&|own| look(own) == look(letter));
    let is_other_alphabet = labels.iter().all(|own| own.is_ascii() != letter.is_ascii());
    let by_place: BTreeSet<usize> = places(letter).filter(|&place| place < choices.len()).collect();
    let found: Vec<usize> = match () {
        () if labels.len() < choices.len() => by_place.into_iter().collect(),
        () if !same.is_empty() && (same.len() > 1 || alike.len() < 2 || !letter.is_ascii()) => same,
        // The Latin B looks like the third letter of the Russian alphabet, and is the second of its own.
        () if is_other_alphabet && labels.iter().any(|&own| !look(own).is_ascii()) => {
            by_place.into_iter().chain(alike).collect::<BTreeSet<_>>().into_iter().collect()
        }
        () if alike.is_empty() && is_other_alphabet => by_place.into_iter().collect(),
        () => alike,
    };
    match found[..] {
        [place] => Ok(place),
        [] => Err(format!("Its answer is {letter}, but no choice has that letter.")),
        _ => Err(format!("Its answer is {letter}, but several choices have that letter.")),
    }
}

fn verdict(word: &str) -> Option<bool> {
    [("y t đ yes true", true), ("n f s no false", false)]
        .into_iter()
        .find(|(words, _)| words.split(' ').any(|own| own == word.to_lowercase()))
        .map(|(_, is_true)| is_true)
}

/// The choices that a key names by their letters, and whatever it says besides. `None` if it starts with no letter.
fn by_letters<'k>(key: &'k str, choices: &[Marked]) -> Option<Result<(Slots, &'k str), String>> {
    // Each statement may be judged in turn, as in `a-T, b-F, c-T`.
    let letters = |text: &str| text.chars().filter(|character| character.is_alphanumeric()).count();
    if JUDGED.all(key).count() == choices.len()
        && JUDGED.all(key).map(|found| letters(&found[0])).sum::<usize>() == letters(key)
    {
        let right = JUDGED.all(key).filter(|found| found.get(2).is_some()).filter_map(|found| found[1].parse().ok());
        return Some(
            right.map(|letter| with_letter(choices, letter)).collect::<Result<_, _>>().map(|right| (right, "")),
        );
    }
    let verdicts: Option<Vec<bool>> = key.split([',', ' ']).filter(|word| !word.is_empty()).map(verdict).collect();
    if let Some(verdicts) = verdicts.filter(|verdicts| verdicts.len() == choices.len()) {
        return Some(Ok(((0..verdicts.len()).filter(|&place| verdicts[place]).collect(), "")));
    }
    let unclear = || format!("Its answer '{}' must be a choice's letter.", excerpt(key));
    let (mut right, mut rest, mut is_lower) = (Slots::new(), key, None);
    while let Some(found) = LEADING.captures(rest) {
        let (letters, after) = (&found[1], &rest[found[0].len()..]);
        let named: Result<Vec<usize>, String> = letters.chars().map(|letter| with_letter(choices, letter)).collect();
        let repeated = named.iter().flatten().next().and_then(|&place| after_text(after, choices[place].bare()));
        let is_joined = AND.find(after).is_some_and(|and| and.end > 0 && starts_with_letters(&after[and.end..]));
        let has_case =
            *is_lower.get_or_insert(letters.starts_with(char::is_lowercase)) == letters.starts_with(char::is_lowercase);
        if !has_case || repeated.is_none() && !is_joined && !is_set_off(&found[0], after) {
            // "A, C is wrong" and "A or C" must not pass for A.
            let is_a_letter = has_case && after.starts_with(' ') && named.is_ok();
            if right.is_empty() {
                return None;
            } else if is_a_letter && !letters.eq_ignore_ascii_case("a") {
                return Some(Err(unclear()));
            }
            break;
        }
        let Ok(named) = named else {
            return Some(named.map(|_| Default::default()))
                .filter(|_| letters.chars().count() == 1 || !right.is_empty());
        };
        let is_of_another =
            |choice: &Marked| after_text(after, choice.bare()).is_some_and(|rest| rest.trim().is_empty());
        if repeated.is_none() && choices.iter().any(is_of_another) && !is_letters(key) {
            return Some(Err(unclear()));
        }
        right.extend(named);
        rest = repeated.filter(|_| !is_letters(key)).unwrap_or(after).trim_start_matches('.');
        if repeated.is_none() && (!is_joined && ANOTHER.fits(rest) || key.contains('\n') && !is_letters(key)) {
            return Some(Err(unclear()));
        }
        match AND.find(rest).filter(|and| {
            and.end > 0
                && (!rest[..and.end].trim().is_empty()
                    || is_letters(key)
                    || rest.starts_with('\n')
                    || is_joined && repeated.is_some())
        }) {
            Some(and) => rest = &rest[and.end..],

            None => break,
        }
    }
    (!right.is_empty()).then(|| {
        Ok((right, rest.trim_start_matches(|mark: char| mark.is_whitespace() || ".,:;)-–—>→*。，".contains(mark))))
    })
}

/// A key as it is written, and what it says besides.
pub struct Written {
    pub key: Result<Key, String>,
    pub besides: String,
}

impl Written {
    pub fn of(text: &str, choices: &[Marked], first_sign: Sign) -> Self {
        let texts: Vec<(usize, &str)> = choices.iter().map(Marked::bare).enumerate().collect();
        let hints = match first_sign {
            Sign::Number { .. } => Hints { declared: Some(Way::Number), counts_from: Some(1), ..Hints::default() },
            // Bare lines are written for a program, which may count from 0.
            Sign::Prose => Hints { declared: Some(Way::Letter), ..Hints::default() },
            _ => Hints { declared: Some(Way::Letter), usually_from: Some(1), ..Hints::default() },
        };
        let capitals =
            (is_small_run(text) && !texts.iter().any(|(_, choice)| *choice == text)).then(|| text.to_uppercase());
        let text = capitals.as_deref().unwrap_or(text);
        let unwrapped = text.trim_matches(['`', '*', '_', '"', '[', ']', '(', ')', ' ']);
        let mut key = Key::of(&[if unwrapped.parse::<u8>().is_ok() { unwrapped } else { text }], &texts, &[], hints);
        let alike: Slots =
            texts.iter().filter(|(_, choice)| squeezed(choice) == squeezed(text)).map(|&(place, _)| place).collect();
        let is_lone = is_letters(text) && key.by_text.is_none();
        key.by_text = key.by_text.or(Some(alike).filter(|alike| alike.len() == 1 && !is_lone));
        let (by_letter, besides) = match by_letters(text, choices) {
            Some(Ok((slots, besides))) => (Some(slots), besides),
            Some(Err(_)) if key.by_text.is_some() && !is_letters(text) => (None, ""),
            Some(Err(reason)) if key.by_text.is_none() => return Self { key: Err(reason), besides: String::new() },
            _ => (None, ""),
        };
        // `2) Mercury` among numbered choices.
        let numbered = text.split_once(['.', ')', ' ']).filter(|_| hints.declared == Some(Way::Number)).and_then(
            |(digits, rest)| {
                let place = digits.parse::<usize>().ok()?.checked_sub(1)?;
                after_text(rest, choices.get(place)?.bare()).map(|_| Slots::from([place]))
            },
        );
        // Only a bare letter can also be a choice's text.
        key.by_text = key.by_text.filter(|_| by_letter.is_none() || is_letters(text) || !besides.is_empty());
        key.by_letter = by_letter.filter(|_| key.by_text.is_none() || is_letters(text)).or(numbered);
        Self { besides: if key.by_letter.is_some() { besides.to_owned() } else { String::new() }, key: Ok(key) }
    }

    fn names_choices(&self) -> bool {
        self.key.as_ref().is_ok_and(|key| key.may_be_position() || !key.all(1).is_empty())
    }
}

fn marked_by(choices: &[Marks], mark: Marks) -> Slots {
    choices.iter().enumerate().filter(|(_, marks)| *marks & mark != 0).map(|(place, _)| place).collect()
}

fn each_mark(marks: Marks) -> impl Iterator<Item = Marks> {
    (0..Marks::BITS).map(|bit| 1 << bit).filter(move |mark| marks & mark != 0 && *mark != SURE)
}

/// The marks that some of a question's choices have, but not all.
pub fn setting_apart(choices: &[Marks]) -> Marks {
    choices.iter().fold(0, |some, marks| some | marks) & !choices.iter().fold(Marks::MAX, |all, marks| all & marks)
}

/// The doubtful marks, such as bold type, by which a file shows its keys.
#[derive(Clone, Copy, Default)]
pub struct Telling {
    pub marks: Marks,
    /// Whether all of a question's choices may be right, as several are elsewhere in the file.
    may_mark_all: bool,
}

impl Telling {
    /// Those that set choices apart in a good part of the questions that have no other key.
    pub fn of(questions: &[&[Marks]]) -> Self {
        let apart: Vec<Marks> = questions.iter().map(|choices| setting_apart(choices)).collect();
        let count = |mark: Marks| apart.iter().filter(|marks| *marks & mark != 0).count();
        let is_usual = |&mark: &Marks| count(mark) * 4 >= apart.len() && count(mark) >= apart.len().clamp(1, 2);
        let marks: Marks = each_mark(Marks::MAX).filter(is_usual).sum();
        // Beside a plus, a star is only a bullet.
        let marks = if marks & PLUS_BULLET != 0 { marks & !STAR_BULLET } else { marks };
        let has_several = |choices: &&[Marks]| (2..choices.len()).contains(&marked_by(choices, marks).len());
        let may_mark_all =
            count(marks) * 5 >= apart.len() * 4 && questions.iter().filter(|it| has_several(it)).nth(1).is_some();
        if count(marks) * 2 >= apart.len() { Self { marks, may_mark_all } } else { Self::default() }
    }
}

/// The right choices, if all that gives a key agrees. Emphasis counts only where nothing else gives one.
pub fn decide(
    written: &[Written],
    marks: &[Marks],
    telling: Telling,
    convention: &Convention,
) -> Result<Slots, String> {
    let mut keys: Vec<Slots> = Vec::from_iter(Some(marked_by(marks, SURE)).filter(|ticked| !ticked.is_empty()));
    let is_ticked = !keys.is_empty();
    for (position, one) in written.iter().enumerate() {
        // After a key, "Answer: it is because…" only explains it.
        let is_plain = one.key.as_ref().map_or(false, |key| is_letters(&key.text));
        let is_first = !is_ticked && written.iter().position(Written::names_choices).unwrap_or_default() == position;
        if is_first || is_plain {
            keys.push(convention.resolve(one.key.as_ref().map_err(String::clone)?)?);
        }
    }
    if keys.is_empty() {
        let apart = telling.marks & setting_apart(marks);
        let shown = if apart == 0 && telling.may_mark_all { telling.marks } else { apart };
        keys.extend(each_mark(shown).map(|mark| marked_by(marks, mark)).filter(|marked| !marked.is_empty()));
    }
    match (keys.first(), keys.iter().find(|other| Some(*other) != keys.first())) {
        (Some(one), Some(other)) => {
            Err(format!("It gives its key twice: as {}, and as {}.", letters_of(one), letters_of(other)))
        }
        (Some(key), None) => Ok(key.clone()),
        (None, _) => {
            Err("No choice is marked as right, and its choices are not followed by a line such as 'Answer: B'."
                .to_owned())
        }
    }
}
