//! Where a list of keys starts and ends, and which of its lines are its entries.

use super::{KeyList, Listed, compact};
use crate::MAX_QUESTIONS;
use crate::lettered::key::starts_with_letters;
use crate::lettered::line::Line;
use crate::lettered::sign::{Numbering, Sign, key_start};
use crate::lettered::words::{KEY_LIST, pattern};

const MAX_HEADING_CHARS: usize = 70;
/// How many lines below a number its key or its choices are looked for.
const MAX_LOOKAHEAD: usize = 60;
/// How many lines may stand between a list's heading and its first key.
const MAX_INTRODUCTION: usize = 8;
/// So many keys in a row are a list even without a heading.
const FEWEST_UNHEADED: usize = 5;

pattern!(HEADING, r"{KEY_LIST}");
pattern!(HEADS_QUESTIONS, r"(?:short|long|open|free|single|multiple).answer|answer (?:the|all|each|any)");

fn below<'l, 'a>(lines: &'l [Line<'a>], place: usize) -> impl Iterator<Item = &'l Line<'a>> {
    lines.iter().skip(place + 1).take(MAX_LOOKAHEAD).take_while(|line| !line.is_numbered())
}

/// The number and the key of an entry that starts at this place. Its key may stand on a later line.
fn entry(lines: &[Line], place: usize) -> Option<(usize, String)> {
    let line = lines.get(place)?;
    let (number, value) = match line.sign {
        Sign::Number { number, is_sure: true, .. } => (number, line.value()),
        // `2. b) no` looks like a choice with two labels.
        Sign::Label(_) => line
            .text()
            .split_once(['.', ')'])
            .and_then(|(digits, rest)| Some((digits.parse().ok()?, rest.to_owned())))?,
        _ => return None,
    };
    let value = value.trim_start_matches(['-', '–', '—', '→', ':', ' ']);
    let named = key_start(value).map(|start| value[start..].to_owned());
    let named_below = || below(lines, place).find(|line| line.is_key()).map(Line::value).filter(|key| !key.is_empty());
    let next = || below(lines, place).next().filter(|_| value.is_empty()).map(Line::text);
    let key = named.or_else(|| named_below().filter(|_| !starts_with_letters(value))).or_else(next);
    Some((number, key.unwrap_or_else(|| value.to_owned())))
}

fn is_lettered_entry(lines: &[Line], place: usize) -> bool {
    entry(lines, place).is_some_and(|(_, key)| starts_with_letters(&key))
}

/// Whether choices follow a line, which makes it a question.
fn has_choices(lines: &[Line], place: usize) -> bool {
    let value = lines[place].value();
    let is_own_key = !lines[place].asks() && (starts_with_letters(&value) || key_start(&value).is_some());
    let before_key = below(lines, place).take_while(|line| !matches!(line.sign, Sign::Key | Sign::Note));
    let choices: Vec<&Line> = before_key.filter(|line| line.is_box() || line.label().is_some()).collect();
    let are_in_turn = |pair: &[&Line]| {
        pair[0].is_box() || pair[1].label().zip(pair[0].label()).is_some_and(|(next, one)| next.follows(one))
    };
    !is_own_key && choices.windows(2).any(are_in_turn)
}

fn is_heading(lines: &[Line], place: usize) -> bool {
    let line = &lines[place];
    let bare = line.styled().bare;
    if bare.chars().nth(MAX_HEADING_CHARS).is_some()
        || !HEADING.fits(&bare)
        || HEADS_QUESTIONS.fits(&bare)
        || line.asks()
    {
        return false;
    }
    let is_short = bare.split_whitespace().nth(4).is_none();
    let is_marked =
        bare.len() < line.source.len() || bare.trim_end().ends_with([':', '：']) || !bare.contains(char::is_lowercase);
    match line.sign {
        Sign::Key => line.value().is_empty(),
        Sign::Prose | Sign::Note | Sign::Fold => line.level.is_some() || is_short || is_marked,
        Sign::Number { .. } => line.level.is_some() && !has_choices(lines, place) && !is_lettered_entry(lines, place),
        _ => false,
    }
}

fn starts_list(lines: &[Line], place: usize) -> bool {
    let count = |place| compact::at(lines, place).map_or(0, |(keys, _)| keys.len());
    if !is_heading(lines, place) {
        let is_in_a_row =
            || !compact::is_table(&lines[place]) && (place..place + FEWEST_UNHEADED).all(|place| count(place) > 0);
        return count(place) >= FEWEST_UNHEADED || is_in_a_row();
    }
    // A plain "Answer:" is about one question, unless a list follows at once.
    let reach = if lines[place].is_key() && lines[place].level.is_none() { 2 } else { MAX_INTRODUCTION };
    let is_choice =
        |place: usize| lines[place].is_box() || lines[place].sure_label().is_some() && entry(lines, place).is_none();
    let ahead = (place + 1..lines.len()).take(reach);
    ahead
        .take_while(|&place| !is_choice(place) && !has_choices(lines, place))
        .any(|place| count(place) > 0 || is_lettered_entry(lines, place))
}

#[derive(Clone, Copy)]
enum Fate {
    Kept,
    Dropped,
    /// It explains a key, by the places of its list and of that key.
    Note(usize, usize),
}

/// Reads a list from the first line that has no fate yet, up to the next question or until it fills its `room`.
fn read_list<'a>(lines: &[Line], position: usize, room: usize, fates: &mut Vec<Fate>) -> KeyList<'a> {
    let start = fates.len();
    let mut list = KeyList { line: lines[start].number, keys: Vec::new() };
    let (mut numbering, mut takes_notes) = (None::<Numbering>, false);
    while let (place, Some(line)) = (fates.len(), lines.get(fates.len()))
        && list.keys.len() < room
    {
        if place > start && matches!(line.sign, Sign::Number { .. } | Sign::Asks) && has_choices(lines, place) {
            // The heading of the next section is no part of the list.
            let headings = lines[start + 1..place].iter().rev().take_while(|line| line.level.is_some()).count();
            fates[place - headings..].fill(Fate::Kept);
            break;
        }
        let listed = |(number, key)| Listed { line: line.number, number, key, notes: Vec::new() };
        let own = if let Sign::Number { numbering, .. } = line.sign { Some(numbering) } else { numbering };
        // A key in words is one only if it is numbered like the others, and not like a list that explains one.
        let is_entry = |(_, key): &(usize, String)| starts_with_letters(key) || numbering.is_none() || own == numbering;
        if let Some((keys, length)) = compact::at(lines, place) {
            takes_notes = keys.len() == 1;
            list.keys.extend(keys.into_iter().map(listed));
            fates.resize(place + length, Fate::Dropped);
        } else if let Some(entry) = entry(lines, place).filter(is_entry) {
            (numbering, takes_notes) = (if starts_with_letters(&entry.1) { own } else { numbering }, true);
            list.keys.push(listed(entry));
            fates.push(Fate::Dropped);
        } else {
            takes_notes &=
                line.sign != Sign::Rule && (line.level.is_none() || matches!(line.sign, Sign::Key | Sign::Note));
            fates.push(if takes_notes && !line.is_key() {
                Fate::Note(position, list.keys.len() - 1)
            } else {
                Fate::Dropped
            });
        }
    }
    list
}

/// Takes the lists out of a file's lines. One may start only on a line whose number `may_start` allows.
pub fn take<'a>(lines: Vec<Line<'a>>, may_start: impl Fn(usize) -> bool) -> (Vec<Line<'a>>, Vec<KeyList<'a>>) {
    let (mut lists, mut fates, mut has_questions) = (Vec::<KeyList>::new(), Vec::new(), false);
    // A key may be listed twice: in a table, and with its explanation.
    let mut room = 2 * MAX_QUESTIONS;
    while let Some(line) = lines.get(fates.len()) {
        if has_questions && room > 0 && may_start(line.number) && starts_list(&lines, fates.len()) {
            let list = read_list(&lines, lists.len(), room, &mut fates);
            room = room.saturating_sub(list.keys.len());
            lists.push(list);
            has_questions = false;
        } else {
            has_questions |= matches!(line.sign, Sign::Label(_) | Sign::Box(_) | Sign::Bullet | Sign::Number { .. });
            fates.push(Fate::Kept);
        }
    }
    let is_kept = |(line, fate)| match fate {
        Fate::Kept => Some(line),
        Fate::Note(list, key) => {
            lists[list].keys[key].notes.push(line);
            None
        }
        Fate::Dropped => None,
    };
    (lines.into_iter().zip(fates).filter_map(is_kept).collect(), lists)
}
