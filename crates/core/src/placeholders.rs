//! Stand-ins for students' names and addresses, in text that goes to someone who may not know them.
//!
//! Texts are compared as words, without case or accents, so `ZOE`, `Zoë's` and `Müller, Zoë` are all found.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::id::StudentId;
use crate::text::{fold, word_spans, words_in};

const NAME: &str = "STUDENT";
const ADDRESS: &str = "ADDRESS";
const OR: &str = "OR";
/// Not a whole word, since many languages attach an ending to a name.
static PLACEHOLDER: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(&format!("(?i)({NAME}|{ADDRESS})[0-9]+({OR}[0-9]+)*")).ok());
const MAX_NAMESAKES: usize = 8;
/// Anything shorter before an address's @ is too often a word or a number.
const MIN_LOGIN_CHARS: usize = 5;
const MAX_ENDING_CHARS: usize = 3;

/// One line of a roster, with the account that has claimed it.
pub struct Person {
    pub line: StudentId,
    pub name: String,
    pub email: String,
    pub account_name: Option<String>,
    pub account_email: Option<String>,
}

struct Meaning {
    kind: &'static str,
    people: BTreeSet<StudentId>,
    /// As a roster spells it.
    spelling: String,
}

impl Meaning {
    fn placeholder(&self) -> String {
        let numbers: Vec<String> = self.people.iter().take(MAX_NAMESAKES).map(StudentId::to_string).collect();
        format!("{}{}", self.kind, numbers.join(OR))
    }
}

pub struct Placeholders {
    /// A student in several classrooms has the number of their first line.
    numbers: HashMap<StudentId, StudentId>,
    meanings: HashMap<Vec<String>, Meaning>,
    most_words: usize,
    /// What is left of a one-word name when it is inflected, with that name.
    stems: HashMap<String, String>,
    originals: HashMap<String, String>,
    everyday: &'static HashSet<String>,
}

/// The parts that someone may be called by. An initial is none, and neither is the `van` of `Eva van Dijk`.
fn parts(name: &str) -> impl Iterator<Item = &str> {
    let has_capitals = name.chars().any(char::is_uppercase);
    let halves = name
        .split([' ', ',', '-', '\'', '’'])
        .filter(|part| part.chars().filter(|letter| letter.is_alphabetic()).count() > 1);
    halves
        .filter(move |part| !has_capitals || part.len() > 3 || !part.bytes().all(|letter| letter.is_ascii_lowercase()))
}

/// A Chinese, Japanese or Korean name has no space between its parts, and either is mostly two characters.
fn unspaced_parts(name: &str) -> Vec<String> {
    let characters: Vec<char> = name.nfc().collect();
    let is_ideographic = |character: &char| matches!(character, '\u{3040}'..='\u{9fff}' | '가'..='힣');
    match &characters[..] {
        [first, second, .., _] if characters.len() <= 5 && characters.iter().all(is_ideographic) => {
            vec![[first, second].into_iter().collect(), characters[characters.len() - 2..].iter().collect()]
        }
        _ => Vec::new(),
    }
}

/// A name as it is written, and as it is typed where umlauts or apostrophes are a bother.
fn spellings(name: &str) -> BTreeSet<String> {
    let digraphs = [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('ø', "oe"), ('å', "aa")];
    let spelt_out = digraphs
        .iter()
        .fold(name.to_lowercase().nfc().collect::<String>(), |name, (letter, two)| name.replace(*letter, two));
    let respelt = [spelt_out, name.replace(['\'', '’'], "")].into_iter().filter(|other| fold(other) != fold(name));
    respelt.chain([name.to_owned()]).collect()
}

/// A word with and without its last letter, which inflection often replaces, if enough of it is left to be a name.
fn stems(word: &str) -> impl Iterator<Item = String> {
    let letters = word.nfc().collect::<Vec<char>>();
    let least = match letters.first() {
        Some('a'..='z') => 4,
        Some('가'..='힣') => 2,
        _ => 3,
    };
    (letters.len().saturating_sub(1).max(least)..=letters.len()).map(move |length| letters[..length].iter().collect())
}

impl Placeholders {
    /// One of the `everyday` words is taken for a name only where it has a capital.
    pub fn new(people: impl IntoIterator<Item = Person>, everyday: &'static HashSet<String>) -> Self {
        let mut known = Self {
            numbers: HashMap::new(),
            meanings: HashMap::new(),
            most_words: 0,
            stems: HashMap::new(),
            originals: HashMap::new(),
            everyday,
        };
        let mut first_lines = HashMap::new();
        for Person { line, name, email, account_name, account_email } in people {
            let number = *first_lines.entry(email.clone()).or_insert(line);
            known.numbers.insert(line, number);
            for address in [&email].into_iter().chain(&account_email) {
                known.learn(ADDRESS, number, address);
                let login = address.split('@').next().filter(|login| login.len() >= MIN_LOGIN_CHARS);
                login.into_iter().for_each(|login| known.learn(NAME, number, login));
            }
            for name in [&name].into_iter().chain(&account_name).flat_map(|name| spellings(name)) {
                let turned = name.rsplit_once([',', ' ']).map(|(before, after)| format!("{after} {before}"));
                [name.as_str()]
                    .into_iter()
                    .chain(turned.as_deref())
                    .chain(parts(&name))
                    .chain(unspaced_parts(&name).iter().map(String::as_str))
                    .for_each(|called| known.learn(NAME, number, called));
            }
            known.originals.entry(format!("{NAME}{number}")).or_insert(name);
            known.originals.entry(format!("{ADDRESS}{number}")).or_insert(email);
        }
        let mut shared: Vec<_> =
            known.meanings.values().map(|meaning| (meaning.placeholder(), &meaning.spelling)).collect();
        // Where namesakes share several parts of a name, their one placeholder stands for the longest.
        shared.sort_by_key(|&(_, spelling)| (std::cmp::Reverse(spelling.len()), spelling));
        for (placeholder, spelling) in shared {
            known.originals.entry(placeholder).or_insert_with(|| spelling.clone());
        }
        known
    }

    fn learn(&mut self, kind: &'static str, person: StudentId, spelling: &str) {
        let words = words_in(spelling);
        // A mark that folds away leaves nothing to look for.
        if words.iter().all(String::is_empty) {
            return;
        }
        self.most_words = self.most_words.max(words.len());
        if let [word] = &words[..]
            && word.chars().all(char::is_alphabetic)
        {
            self.stems.extend(stems(word).map(|stem| (stem, word.clone())));
        }
        let meaning = || Meaning { kind, people: BTreeSet::new(), spelling: spelling.trim().to_owned() };
        self.meanings.entry(words).or_insert_with(meaning).people.insert(person);
    }

    pub fn of(&self, line: StudentId) -> String {
        format!("{NAME}{}", self.numbers.get(&line).unwrap_or(&line))
    }

    /// The longest name or address that these words start with, and how many of them it takes.
    fn first_in(&self, words: &[String], first_as_typed: &str) -> Option<(&Meaning, usize)> {
        let is_everyday =
            |word: &String| !first_as_typed.chars().any(char::is_uppercase) && self.everyday.contains(word);
        let whole = (1..=self.most_words.min(words.len()))
            .rev()
            .find_map(|count| Some((self.meanings.get(&words[..count])?, count)));
        // As in "Zoës Note", and "Zoes grade" typed in haste.
        let possessive = || Some((self.meanings.get([words.first()?.strip_suffix('s')?.to_owned()].as_slice())?, 1));
        whole
            .or_else(possessive)
            .filter(|&(_, count)| count > 1 || !words.first().is_some_and(is_everyday))
            .or_else(|| Some((self.inflected(words.first()?, first_as_typed)?, 1)))
    }

    /// A name with a case's ending or a particle, as in `Ивана` and `김민수의`, or after a preposition, as in `لمحمد`.
    fn inflected(&self, word: &str, as_typed: &str) -> Option<&Meaning> {
        let initial = as_typed.chars().next()?;
        if initial.is_ascii_lowercase() || self.everyday.contains(word) {
            return None;
        }
        let letters: Vec<char> = word.nfc().collect();
        let most_before = if initial.is_uppercase() || initial.is_lowercase() { 0 } else { 2 };
        let mut cuts = (0..=MAX_ENDING_CHARS).flat_map(|after| (0..=most_before).map(move |before| (before, after)));
        let name = cuts.find_map(|(before, after)| {
            self.stems.get(&letters.get(before..letters.len().checked_sub(after)?)?.iter().collect::<String>())
        })?;
        self.meanings.get(std::slice::from_ref(name))
    }

    pub fn hide(&self, text: &str) -> String {
        let spans = word_spans(text);
        let words: Vec<String> = spans.iter().map(|span| fold(&text[span.clone()])).collect();
        let (mut hidden, mut copied, mut next) = (String::new(), 0, 0);
        while let Some(span) = spans.get(next) {
            let Some((meaning, count)) = self.first_in(&words[next..], &text[span.clone()]) else {
                next += 1;
                continue;
            };
            next += count;
            hidden.extend([&text[copied..span.start], &meaning.placeholder()]);
            copied = spans[next - 1].end;
        }
        hidden + &text[copied..]
    }

    fn restore_as(&self, text: &str, written: impl Fn(&str) -> String) -> String {
        let (mut restored, mut copied) = (String::new(), 0);
        for found in PLACEHOLDER.iter().flat_map(|pattern| pattern.find_iter(text)) {
            if let Some(original) = self.originals.get(&found.as_str().to_uppercase()) {
                restored.extend([&text[copied..found.start()], &written(original)]);
                copied = found.end();
            }
        }
        restored + &text[copied..]
    }

    pub fn restore(&self, text: &str) -> String {
        self.restore_as(text, str::to_owned)
    }

    /// A name stays text, whatever Markdown would make of it.
    pub fn restore_in_markdown(&self, text: &str) -> String {
        let escaped =
            |character: char| "\\`*_[]<>|~#$&".contains(character).then_some('\\').into_iter().chain([character]);
        self.restore_as(text, |original| original.chars().flat_map(escaped).collect())
    }
}
