//! Keys that stand apart from their questions, in a list or a table by number.

use std::collections::{BTreeMap, BTreeSet};

use super::drafts::Draft;
use super::key::starts_with_letters;
use super::label::LETTER;
use super::lines::Line;
use super::sign::{Sign, is_letters, key_start};
use super::words::{KEY_LIST, QUESTION, pattern};
use crate::html::to_typed;

const MAX_HEADING_CHARS: usize = 70;
/// How many lines below a number its key or its choices are looked for.
const MAX_LOOKAHEAD: usize = 60;

pattern!(HEADING, r"{KEY_LIST}");
pattern!(
    PAIR,
    r"^[\s,;|]*(?:(?:{QUESTION})\.?\s*)?([0-9]{{1,4}})(?:\s*[-–~—]\s*([0-9]{{1,4}}))?\s*(?:[-–—.:)、．：=→]|->|&gt;)*\s*[(\[]?((?:{LETTER}[,/]? ?)*{LETTER})[)\].]?"
);
pattern!(CELL_NUMBER, r"^(?:(?:{QUESTION})\.?\s*)?([0-9]{{1,4}})[.):]?$");

pub struct Listed<'a> {
    pub line: usize,
    pub number: usize,
    pub key: String,
    /// The lines below it.
    pub notes: Vec<Line<'a>>,
}

/// The lists that stand together, and the line at which they start.
pub struct KeyList<'a> {
    pub line: usize,
    pub keys: Vec<Listed<'a>>,
}

/// A line of nothing but `1. B  2. C`, or `1-5 ABCDA`.
fn pairs(mut text: &str) -> Option<Vec<(usize, String)>> {
    let mut pairs = Vec::new();
    while !text.trim_matches([' ', '\t', ',', ';', '|', '\u{3000}']).is_empty() {
        let found = PAIR.captures(text)?;
        let (first, letters): (usize, &str) = (found[1].parse().ok()?, &found[3]);
        let each: Vec<String> = letters.chars().filter(|letter| letter.is_alphanumeric()).map(String::from).collect();
        match found.get(2).and_then(|last| last.as_str().parse::<usize>().ok()) {
            Some(last) if last + 1 == first + each.len() => pairs.extend((first..).zip(each)),
            None if is_letters(letters) => pairs.push((first, letters.to_owned())),
            _ => return None,
        }
        text = &text[found[0].len()..];
    }
    Some(pairs).filter(|pairs| !pairs.is_empty())
}

/// The cells of a table, whether it takes one line of Word's or several of Markdown's.
fn rows(lines: &[Line]) -> Vec<Vec<String>> {
    let cell = |text: &str| text.trim_matches([' ', '*', '`']).to_owned();
    let of_line = |line: &Line| match line.source.trim().strip_prefix("<table>") {
        Some(table) => table
            .split("<tr>")
            .skip(1)
            .map(|row| row.split("<td>").skip(1).map(|it| cell(to_typed(it).trim())).collect())
            .collect(),
        None => vec![line.styled().bare.trim().trim_matches('|').split('|').map(cell).collect::<Vec<_>>()],
    };
    lines
        .iter()
        .flat_map(of_line)
        .filter(|row| !row.iter().all(|cell| cell.trim_matches(['-', ':']).is_empty()))
        .collect()
}

/// A key is beside its number, or below it, or in one cell with it.
fn in_table(rows: &[Vec<String>]) -> Vec<(usize, String)> {
    let number = |cell: &String| CELL_NUMBER.captures(cell)?[1].parse::<usize>().ok();
    let column = rows
        .first()
        .and_then(|header| header.iter().position(|cell| key_start(cell) == Some(cell.len())))
        .filter(|&column| column > 1);
    let mut keys = Vec::new();
    for (position, row) in rows.iter().enumerate() {
        let is_across = row.iter().skip(1).filter(|cell| !cell.is_empty()).all(|cell| number(cell).is_some());
        for (place, cell) in row.iter().enumerate() {
            let key = match (is_across, column) {
                (true, _) => rows.get(position + 1).and_then(|below| below.get(place)),
                (false, Some(column)) => row.get(column).filter(|_| place == 0),
                (false, None) => row.get(place + 1),
            };
            match (number(cell), key.filter(|key| starts_with_letters(key))) {
                (Some(number), Some(key)) => keys.push((number, key.clone())),
                _ => keys.extend(pairs(cell).unwrap_or_default()),
            }
        }
    }
    keys
}

fn is_table(line: &Line) -> bool {
    !line.is_code() && ["|", "<table>"].iter().any(|start| line.source.trim_start().starts_with(start))
}

fn is_numbered(line: &Line) -> bool {
    matches!(line.sign, Sign::Number { is_sure: true, .. })
}

/// The keys that these lines start with, if they are in a form that has no room for more, and how many lines they take.
fn compact(lines: &[Line]) -> Option<(Vec<(usize, String)>, usize)> {
    let first = lines.first().filter(|first| !first.is_code())?;
    if is_table(first) {
        let length =
            1 + lines[1..].iter().take_while(|line| line.adjoins && line.source.trim_start().starts_with('|')).count();
        return Some((in_table(&rows(&lines[..length])), length));
    }
    let bare = first.styled().bare;
    let text = bare.get(if first.sign == Sign::Key { first.sign_end() } else { first.sign_start() }..)?;
    Some((pairs(text)?, 1))
}

/// The number and the key of an entry that starts these lines, and whether the key is plainly one.
fn entry(lines: &[Line]) -> Option<(usize, String, bool)> {
    let (first, below) = lines.split_first()?;
    let (number, value) = match first.sign {
        Sign::Number { number, is_sure: true, .. } => (number, first.value()),
        // `2. b) no` looks like a choice with two labels.
        Sign::Label(_) => {
            let bare = first.styled().bare;
            let (digits, rest) = bare.get(first.sign_start()..)?.split_once(['.', ')'])?;
            (digits.parse().ok()?, rest.trim().to_owned())
        }
        _ => return None,
    };
    let value = value.trim_start_matches(['-', '–', '—', '→', ':', ' ']);
    let below = || below.iter().take(MAX_LOOKAHEAD).take_while(|line| !is_numbered(line));
    let named = key_start(value).map(|start| value[start..].to_owned());
    let keyed = below()
        .find(|line| line.sign == Sign::Key)
        .map(Line::value)
        .filter(|key| !key.is_empty() && !starts_with_letters(value));
    let next = below().next().filter(|_| value.is_empty()).map(|line| line.styled().bare.trim().to_owned());
    let key = named.or(keyed).or(next).unwrap_or_else(|| value.to_owned());
    let is_plain = starts_with_letters(&key);
    Some((number, key, is_plain))
}

/// Whether choices follow a numbered line, which makes it a question.
fn has_choices(lines: &[Line]) -> bool {
    let below =
        lines.iter().skip(1).take_while(|line| !is_numbered(line) && !matches!(line.sign, Sign::Key | Sign::Note));
    let is_own_key = lines.first().is_some_and(|first| {
        !first.asks() && (starts_with_letters(&first.value()) || key_start(&first.value()).is_some())
    });
    let choices = below.take(MAX_LOOKAHEAD).map(|line| line.sign);
    let are_in_turn = |pair: &[Sign]| match pair {
        [Sign::Label(one), Sign::Label(next)] => next.follows(*one),
        pair => matches!(pair, [Sign::Box(_), ..]),
    };
    let signs: Vec<Sign> = choices.filter(|sign| matches!(sign, Sign::Label(_) | Sign::Box(_))).collect();
    !is_own_key && signs.windows(2).any(are_in_turn)
}

fn starts_list(lines: &[Line]) -> bool {
    let [first, rest @ ..] = lines else { return false };
    let count = |lines: &[Line]| compact(lines).map_or(0, |(keys, _)| keys.len());
    let bare = first.styled().bare;
    let stands_out = first.level.is_some()
        || bare.len() < first.source.len()
        || bare.trim_end().ends_with([':', '：'])
        || bare.split_whitespace().nth(4).is_none()
        || !bare.contains(char::is_lowercase);
    let may_head = matches!(first.sign, Sign::Prose | Sign::Key | Sign::Note | Sign::Fold)
        || first.level.is_some()
            && !has_choices(lines)
            && !entry(lines).is_some_and(|(.., is_plain)| is_plain)
            && first.label().is_none();
    let is_heading = may_head
        && stands_out
        && bare.chars().count() < MAX_HEADING_CHARS
        && !first.asks()
        && HEADING.fits(&bare)
        && (first.sign != Sign::Key || first.value().is_empty());
    if is_heading {
        let ahead = (0..rest.len().min(8))
            .map(|place| &rest[place..])
            .take_while(|ahead| !has_choices(ahead) && ahead[0].sign != Sign::Box(Some(false)));
        let is_entry = |ahead: &[Line]| {
            count(ahead) > 0
                || entry(ahead).is_some_and(|(.., is_plain)| is_plain)
                    && (first.sign != Sign::Key || first.level.is_some() || ahead.len() + 1 >= rest.len())
        };
        // Below "Answer", `1. A` may as well explain one question. A list of keys goes on to a second.
        return ahead.clone().any(is_entry)
            && rest
                .iter()
                .take(60)
                .filter(|line| is_numbered(line) || is_table(line) || count(std::slice::from_ref(line)) > 0)
                .count()
                > 0
            && !rest.iter().take(2).any(|line| {
                line.label().is_some_and(|label| label.is_sure) && entry(std::slice::from_ref(line)).is_none()
            });
    }
    let is_midway = is_table(first) && first.adjoins && first.dialect != super::Dialect::Word;
    !is_midway
        && (count(lines) >= 5
            || !is_table(first) && (0..5).all(|place| lines.get(place..).is_some_and(|ahead| count(ahead) > 0)))
}

/// Takes the lists out of a file's lines, but for those that would start at a line known to be `no_list`.
pub fn take<'a>(lines: Vec<Line<'a>>, no_list: impl Fn(usize) -> bool) -> (Vec<Line<'a>>, Vec<KeyList<'a>>) {
    enum Fate {
        Kept,
        Dropped,
        Note(usize, usize),
    }
    let (mut lists, mut fates) = (Vec::<KeyList>::new(), Vec::with_capacity(lines.len()));
    let (mut is_in_list, mut has_questions, mut numbering, mut is_noted) = (false, false, None, false);
    while let Some(ahead @ [line, ..]) = lines.get(fates.len()..) {
        if !is_in_list && has_questions && !no_list(line.number) && starts_list(ahead) {
            lists.push(KeyList { line: line.number, keys: Vec::new() });
            (is_in_list, has_questions, numbering, is_noted) = (true, false, None, false);
        } else if is_in_list && matches!(line.sign, Sign::Number { .. } | Sign::Asks) && has_choices(ahead) {
            is_in_list = false;
            // The heading of the next section is no part of the list.
            let heading = lines[..fates.len()].iter().rev().take_while(|line| line.level.is_some()).count();
            fates.iter_mut().rev().take(heading).for_each(|fate| *fate = Fate::Kept);
        }
        let list_number = lists.len().saturating_sub(1);
        let Some(list) = lists.last_mut().filter(|_| is_in_list) else {
            has_questions |= matches!(line.sign, Sign::Label(_) | Sign::Box(_) | Sign::Bullet | Sign::Number { .. });
            fates.push(Fate::Kept);
            continue;
        };
        let own_numbering = if let Sign::Number { numbering, .. } = line.sign { Some(numbering) } else { numbering };
        let is_alike = numbering.is_none() || own_numbering == numbering;
        if let Some((keys, length)) = compact(ahead).filter(|(keys, _)| !keys.is_empty()) {
            is_noted = keys.len() == 1;
            list.keys.extend(keys.into_iter().map(|(number, key)| Listed {
                line: line.number,
                number,
                key,
                notes: Vec::new(),
            }));
            fates.extend(std::iter::repeat_with(|| Fate::Dropped).take(length));
        } else if let Some((number, key, is_plain)) = entry(ahead).filter(|&(.., is_plain)| is_plain || is_alike) {
            list.keys.push(Listed { line: line.number, number, key, notes: Vec::new() });
            (numbering, is_noted) = (if is_plain { own_numbering } else { numbering }, true);
            fates.push(Fate::Dropped);
        } else {
            is_noted &=
                line.sign != Sign::Rule && (line.level.is_none() || matches!(line.sign, Sign::Key | Sign::Note));
            fates.push(if is_noted && line.sign != Sign::Key {
                Fate::Note(list_number, list.keys.len() - 1)
            } else {
                Fate::Dropped
            });
        }
    }
    if lists.is_empty() {
        return (lines, lists);
    }
    let mut kept = Vec::new();
    for (line, fate) in lines.into_iter().zip(fates) {
        match fate {
            Fate::Kept => kept.push(line),
            Fate::Note(list, key) => lists[list].keys[key].notes.push(line),
            Fate::Dropped => {}
        }
    }
    (kept, lists)
}

/// The listed key of each draft. A list is about the questions since the list before it. Where their numbers start
/// anew, the list's must do so just as often, and a key that could be for either of two questions is for neither.
pub fn matched<'k, 'a>(lists: &'k [KeyList<'a>], drafts: &[Draft]) -> Vec<Option<&'k Listed<'a>>> {
    let mut found = vec![None; drafts.len()];
    let mut start = 0;
    for list in lists {
        let end = drafts.partition_point(|draft| draft.line() < list.line).max(start);
        let is_unnumbered =
            drafts[start..end].iter().all(|draft| draft.number().is_none()) && end - start == list.keys.len();
        let mut by_number = BTreeMap::<usize, (Vec<usize>, Vec<&Listed>)>::new();
        for position in start..end {
            let number = drafts[position].number().or(is_unnumbered.then_some(position - start + 1));
            number.into_iter().for_each(|number| by_number.entry(number).or_default().0.push(position));
        }
        list.keys.iter().for_each(|listed| by_number.entry(listed.number).or_default().1.push(listed));
        for (mut positions, mut keys) in by_number.into_values() {
            if positions.len() != keys.len() {
                positions.retain(|&position| !drafts[position].choices.is_empty());
                keys.retain(|listed| starts_with_letters(&listed.key));
            }
            // A table of keys is often followed by the same keys, explained.
            if positions.len() == 1
                && keys.windows(2).all(|pair| pair[0].key.chars().next() == pair[1].key.chars().next())
            {
                keys.drain(..keys.len().saturating_sub(1));
            }
            if positions.len() == keys.len() {
                positions.into_iter().zip(keys).for_each(|(position, listed)| found[position] = Some(listed));
            }
        }
        start = end;
    }
    found
}

/// The keys whose number is that of no question that got one.
pub fn unmatched<'k, 'a>(lists: &'k [KeyList<'a>], matched: &[Option<&Listed>]) -> Vec<&'k Listed<'a>> {
    let used: BTreeSet<(usize, usize)> =
        matched.iter().flatten().map(|it| (lists.partition_point(|list| list.line <= it.line), it.number)).collect();
    let of_list = |(list, position): (&'k KeyList<'a>, usize)| list.keys.iter().map(move |listed| (position, listed));
    lists
        .iter()
        .zip(1..)
        .flat_map(of_list)
        .filter(|(position, listed)| !used.contains(&(*position, listed.number)))
        .map(|(_, listed)| listed)
        .collect()
}
