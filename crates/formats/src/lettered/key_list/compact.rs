//! Keys in a table, or several to a line.

use crate::html::to_typed;
use crate::lettered::key::starts_with_letters;
use crate::lettered::label::LETTER;
use crate::lettered::line::Line;
use crate::lettered::sign::{Sign, is_letters, key_start};
use crate::lettered::words::{QUESTION, pattern};

/// Of one line or one table. No list of keys has more, and each key takes many times the memory of its text.
const MAX_BYTES: usize = 1 << 20;
const MAX_NAME_BYTES: usize = 40;

pattern!(
    PAIR,
    r"^[\s,;|]*(?:(?:{QUESTION})\.?\s*)?([0-9]{{1,4}})(?:\s*[-–~—]\s*([0-9]{{1,4}}))?\s*(?:[-–—.:)、．：=→]|->|&gt;)*\s*[(\[]?((?:{LETTER}[,/]? ?)*{LETTER})[)\].]?"
);
pattern!(CELL_NUMBER, r"^(?:(?:{QUESTION})\.?\s*)?([0-9]{{1,4}})[.):]?$");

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

pub fn is_table(line: &Line) -> bool {
    !line.is_code() && ["|", "<table>"].iter().any(|start| line.source.trim_start().starts_with(start))
}

fn is_further_row(line: &Line) -> bool {
    line.adjoins && line.source.trim_start().starts_with('|')
}

/// The numbers and keys that start at this place, and how many lines they take.
pub fn at(lines: &[Line], place: usize) -> Option<(Vec<(usize, String)>, usize)> {
    let first = lines.get(place).filter(|first| !first.is_code() && first.source.len() < MAX_BYTES)?;
    if !is_table(first) {
        let start = if first.is_key() { first.sign_end() } else { first.sign_start() };
        let bare = first.styled().bare;
        // The name of a section may stand before its keys.
        let text = bare.get(start..)?;
        let named = || {
            text.split_once(':')
                .filter(|(name, _)| first.sign == Sign::Prose && name.len() < MAX_NAME_BYTES)
                .and_then(|(_, keys)| pairs(keys).filter(|keys| keys.len() > 1))
        };
        return Some((pairs(text).or_else(named)?, 1));
    }
    if is_further_row(first) && place.checked_sub(1).is_some_and(|above| is_table(&lines[above])) {
        return None;
    }
    let length = 1 + lines[place + 1..].iter().take_while(|line| is_further_row(line)).count();
    let table = Some(&lines[place..place + length])
        .filter(|table| table.iter().map(|row| row.source.len()).sum::<usize>() < MAX_BYTES)?;
    Some((in_table(&rows(table)), length)).filter(|(keys, _)| !keys.is_empty())
}
