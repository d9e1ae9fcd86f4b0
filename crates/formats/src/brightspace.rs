//! Brightspace's CSV: a question takes several rows, the first of which says `NewQuestion`.

use quizhall_core::t;
use quizhall_core::text::excerpt;

use crate::rows::names::{Role, Type, squeezed};
use crate::rows::{self, Columns, Entry, Markup, quantity};
use crate::table::{self, Row};
use crate::{Bank, Format, Refusal};

const TYPES: [(&str, Type); 8] = [
    ("MC", Type::Choice),
    ("MS", Type::Checkbox),
    ("TF", Type::TrueFalse),
    ("SA", Type::Short),
    ("M", Type::Match),
    ("O", Type::Order),
    ("WR", Type::Open),
    ("LA", Type::Open),
];

/// What a question is whole without.
const PASSED_OVER: [&str; 6] = ["id", "points", "pts", "difficulty", "inputbox", "initialtext"];

fn starts_question(row: &Row) -> bool {
    squeezed(row.text(0)) == "newquestion"
}

pub fn recognises(sample: &str) -> bool {
    table::has_header(sample, starts_question)
}

pub fn read(text: &str) -> Result<Bank, Refusal> {
    let (sheet, mut bank) = (table::read_text(text, starts_question)?, Bank::new(Format::Brightspace));
    let questions = sheet.rows.chunk_by(|_, next| !starts_question(next));
    rows::read(questions.filter_map(entry), None, &mut bank)?;
    Ok(bank)
}

fn is_html(row: &Row) -> bool {
    row.cells.iter().skip(2).any(|cell| cell.text.trim().eq_ignore_ascii_case("html"))
}

fn entry(rows: &[Row]) -> Option<Entry<'_>> {
    let (first, rows) = rows.split_first().filter(|(first, _)| starts_question(first))?;
    let markup = if rows.iter().any(is_html) { Markup::Html } else { Markup::Typed };
    let mut entry =
        Entry::new(crate::lines::row(first.number), Columns { markup, has_key: true, ..Columns::default() });
    entry.named_type = TYPES.iter().find(|(code, _)| first.text(1).eq_ignore_ascii_case(code)).map(|&(_, named)| named);
    if entry.named_type.is_none() {
        entry.fault = Some(t!("Brightspace's type '{text}' is not read.", text = excerpt(first.text(1))));
    }
    let mut slots = 0..;
    for row in rows.iter().filter(|row| !row.text(0).starts_with("//")) {
        match squeezed(row.text(0)).as_str() {
            "questiontext" => {
                check_width(row, 2, &mut entry);
                entry.put(Role::Prompt, 0, row.text(1));
            }
            "title" => entry.put(Role::Name, 0, row.text(1)),
            "feedback" => entry.put(Role::Explanation, 0, row.text(1)),
            "answerkey" => entry.put(Role::Reference, 0, row.text(1)),
            "image" => entry.put(Role::Image, 0, row.text(1)),
            "scoring" => match (squeezed(row.text(1)).as_str(), entry.named_type) {
                ("rightanswers" | "rightminuswrong", Some(Type::Checkbox)) => entry.put(Role::Settings, 0, "partial"),
                ("allornothing", Some(Type::Order)) => entry.put(Role::Settings, 0, "all_or_nothing"),
                _ => {}
            },
            "option" => {
                check_width(row, 3, &mut entry);
                put_answer(row.text(2), row, row.text(4), slots.next()?, &mut entry);
            }
            "answer" => {
                let slot = slots.next()?;
                put_answer(row.text(2), row, "", slot, &mut entry);
                // Brightspace looks for its pattern anywhere in the answer.
                if row.text(3).eq_ignore_ascii_case("regexp") {
                    entry.put(Role::Pattern, slot, format!(".*(?:{}).*", row.text(2)));
                }
            }
            "true" => put_answer("True", row, row.text(2), slots.next()?, &mut entry),
            "false" => put_answer("False", row, row.text(2), slots.next()?, &mut entry),
            "item" => entry.put(Role::Choice, slots.next()?, row.text(1)),
            "match" => {
                let slot = slots.next()?;
                entry.put(Role::Choice, slot, row.text(2));
                entry.put(Role::ChoiceId, slot, row.text(1));
            }
            name if name == "choice" || PASSED_OVER.contains(&name) || row.cells.len() == 1 && name == "hint" => {}
            _ => entry.warnings.push(t!("Its row '{text}' was left out.", text = excerpt(row.text(0)))),
        }
    }
    put_targets(rows, slots.next()?, &mut entry);
    Some(entry)
}

/// After a text comes at most a word on its markup. Anything else is the rest of a text with a comma and no quotes.
fn check_width(row: &Row, column: usize, entry: &mut Entry) {
    if !["", "html", "nothtml", "text", "plain"].contains(&squeezed(row.text(column)).as_str()) {
        entry.fault = Some(t!("Row {number} has a text in two cells. Put quotes around it.", number = row.number));
    }
}

/// A weight is a percentage, but where several choices are ticked any weight marks a right one.
fn put_answer<'a>(text: &'a str, row: &Row, feedback: &'a str, slot: usize, entry: &mut Entry<'a>) {
    let weight = if row.text(1).is_empty() { Some(0.0) } else { quantity::decimal(row.text(1).trim_end_matches('%')) };
    let Some(weight) = weight else {
        return entry.fault = Some(t!("The weight '{text}' is not a number.", text = excerpt(row.text(1))));
    };
    let is_right = weight >= 100.0 || weight > 0.0 && entry.named_type == Some(Type::Checkbox);
    entry.put(Role::Choice, slot, text);
    entry.put(Role::Feedback, slot, feedback);
    entry.put(Role::IsRight, slot, if is_right { "true" } else { "false" });
    if !is_right && (weight != 0.0 || entry.named_type == Some(Type::Short)) {
        entry.put(Role::Weight, slot, format!("{weight}%"));
    }
}

/// Each `Match` names a `Choice` by its number. One that none names is a decoy.
fn put_targets<'a>(rows: &'a [Row], mut free_slot: usize, entry: &mut Entry<'a>) {
    for row in rows.iter().filter(|row| row.text(0).eq_ignore_ascii_case("choice")) {
        let named = entry.all(Role::ChoiceId).filter(|&(_, id)| id == row.text(1));
        let mut slots: Vec<usize> = named.map(|(slot, _)| slot).collect();
        if slots.is_empty() {
            slots.push(free_slot);
            free_slot += 1;
        }
        slots.into_iter().for_each(|slot| entry.put(Role::Target, slot, row.text(2)));
    }
}
