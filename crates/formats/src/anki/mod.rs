//! Anki's text export: optional `#key:value` headers, and then a note on each line. Its packages are read by `package`
//! and written by `write`.

mod cloze;
mod headers;
mod note;
pub mod origin;
pub mod package;
mod records;
pub mod write;

use headers::Headers;
use note::Note;
use quizhall_core::question::Config;
use quizhall_core::question::open::Open;
use quizhall_core::schedule::Rating;
use quizhall_core::t;
use quizhall_core::text::excerpt;
use records::{Record, Records};

use crate::allowance::Allowance;
use crate::bank::about;
use crate::lines::{at, with_lf};
use crate::{Bank, Format, Unreadable, html};

/// Enough notes to see a file's shape by.
const SAMPLE_NOTES: usize = 50;
/// Of Anki's buttons 1 to 4.
const RATINGS: [Rating; 4] = [Rating::Again, Rating::Hard, Rating::Good, Rating::Easy];
const SUSPENDED_QUEUE: i64 = -1;
/// The tag that gives a note its star.
const MARKED_TAG: &str = "marked";

pub fn has_headers(sample: &str) -> bool {
    Headers::read(&with_lf(sample)).0.are_certain
}

/// A wider table with no sign of Anki in it may be a quiz, whose second column is not the answer.
pub fn recognises(sample: &str) -> bool {
    let sample = with_lf(sample);
    let (headers, notes) = Headers::read(&sample);
    let records: Vec<Record> = Records::new(notes, headers.separator, 1).take(SAMPLE_NOTES).collect();
    let widest = match headers.separator {
        '\t' if notes.contains("[sound:") => usize::MAX,
        '\t' => 3,
        ';' if records.len() > 1 => 2,
        _ => 0,
    };
    let is_cloze = |record: &Record| record.fields.iter().any(|field| cloze::has_deletion(field));
    // A tab may also indent a line, and a semicolon end an entity.
    let has_front =
        |record: &Record| record.fields.first().is_some_and(|it| !it.trim().is_empty() && !ends_in_entity(it));
    let fits = |record: &&Record| is_cloze(record) || has_front(record) && (2..=widest).contains(&record.width());
    records.iter().filter(fits).count() * 3 >= records.len().max(1) * 2
        && records.iter().all(|record| is_cloze(record) || record.width() <= widest.max(1))
}

fn ends_in_entity(field: &str) -> bool {
    field
        .rsplit_once('&')
        .is_some_and(|(_, name)| name.len() > 1 && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '#'))
}

pub fn read(text: &str) -> Result<Bank, Unreadable> {
    let text = with_lf(text);
    let (headers, notes) = Headers::read(&text);
    let first_line = 1 + text[..text.len() - notes.len()].matches('\n').count();
    let mut bank = Bank { title: headers.title(), ..Bank::new(Format::Anki) };
    let (mut allowance, mut has_named_reversal) = (Allowance::default(), false);
    for (position, record) in Records::new(notes, headers.separator, first_line).enumerate() {
        let at = at(record.line);
        if position == 0 && record.names_columns() {
            continue;
        }
        let note = Note::new(record, &headers);
        if note.is_reversed && !std::mem::replace(&mut has_named_reversal, true) {
            bank.warn(
                at.clone(),
                t!("Here and below, a note with a reversed card became one question, from front to back."),
            );
        }
        read_note(&note, at, &mut bank, &mut allowance)?;
    }
    Ok(bank)
}

fn read_note(note: &Note, at: String, bank: &mut Bank, allowance: &mut Allowance) -> Result<(), Unreadable> {
    let Some((position, text)) = note.cloze_field() else {
        let read = html::question(bank, &at, |texts| {
            let (front, back) = match note.fields.as_slice() {
                [front, back, ..] => (front, back),
                [only] => return Err(t!("'{text}' has no second field for its answer.", text = excerpt(&only.text))),
                [] => return Err(t!("It has neither a front nor a back.").to_owned()),
            };
            if !front.text.contains("data:") && note.is_only_media(&front.text) {
                return Err(about(
                    &note.typed(&back.text),
                    t!("Its front is only an image or a sound, which a text export lacks."),
                ));
            }
            let reference = Some(note.shown(&back.text, texts)).filter(|back| !back.is_empty());
            let open = Open::card(note.shown(&front.text, texts), reference);
            Ok(note.item(Config::Open(open), 0..2, texts))
        });
        read.iter().try_for_each(|item| allowance.spend_on(item))?;
        return bank.add(at, read);
    };
    let deletions = match cloze::Deletions::read(text) {
        Ok(deletions) => deletions,
        Err(reason) => return bank.add(at, Err(about(text, reason))),
    };
    let cards = deletions.cards();
    // Each card repeats the whole note.
    allowance.spend(cards.len().saturating_mul(note.size()))?;
    for card in cards {
        let read = html::question(bank, &at, |texts| {
            let (gaps, end) = deletions.gaps(card);
            let config = cloze::question(&gaps, &end, &|text| note.typed(text), &mut |text| note.shown(text, texts));
            Ok(note.item(config, position..position + 1, texts))
        });
        read.iter().try_for_each(|item| allowance.spend_on(item))?;
        bank.add(at.clone(), read)?;
    }
    Ok(())
}
