//! What a collection's cards share: note types, decks and the calendar. Schema 11 has them as JSON in one row, and
//! schema 18 in tables of protocol buffers.

use std::collections::{BTreeMap, HashMap};

use prost::Message;
use quizhall_core::{language, t};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::calendar::{Calendar, Settings};
use super::database::{Database, Row};
use super::{damaged, export_again};
use crate::Unreadable;

/// The first schema that has tables for these.
const TABLES_SINCE: i64 = 15;
const CLOZE_KIND: i32 = 1;
/// Of note types, their fields and templates, and decks, all together.
const MAX_PARTS: usize = 100_000;
const MAX_PARTS_BYTES: usize = 64 << 20;

#[derive(Deserialize, Message)]
pub struct Formats {
    #[prost(string, tag = "1")]
    #[serde(rename = "qfmt")]
    pub front: String,
    #[prost(string, tag = "2")]
    #[serde(rename = "afmt", default)]
    pub back: String,
}

#[derive(Deserialize)]
pub struct CardType {
    #[serde(default)]
    pub name: String,
    #[serde(flatten)]
    pub formats: Formats,
}

#[derive(Deserialize)]
pub struct Named {
    pub name: String,
}

#[derive(Deserialize)]
pub struct NoteType {
    pub name: String,
    #[serde(rename = "type", default)]
    kind: i32,
    #[serde(default)]
    pub css: Option<String>,
    #[serde(rename = "flds")]
    pub fields: Vec<Named>,
    #[serde(rename = "tmpls")]
    pub card_types: Vec<CardType>,
}

impl NoteType {
    pub fn is_cloze(&self) -> bool {
        self.kind == CLOZE_KIND
    }
}

#[derive(Message)]
struct NoteTypeConfig {
    #[prost(int32, tag = "1")]
    kind: i32,
    #[prost(string, tag = "3")]
    css: String,
}

pub struct Collection {
    pub note_types: HashMap<i64, NoteType>,
    /// With `::` between a deck and its child.
    pub decks: HashMap<i64, Named>,
    pub calendar: Calendar,
}

fn json<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    serde_json::from_str(&String::from_utf8_lossy(bytes)).ok()
}

fn too_many_parts() -> Unreadable {
    let size = MAX_PARTS_BYTES >> 20;
    Unreadable(t!(
        "The package has more decks, fields and templates than the limit of {max}, or {size} MiB.",
        max = language::number(MAX_PARTS),
        size
    ))
}

impl Collection {
    pub fn read(database: &Database) -> Result<Self, Unreadable> {
        let mut read = None;
        database.scan("col", &["ver", "crt", "conf", "models", "decks"], |row| {
            if read.is_some() {
                return Err(export_again(t!("The Anki package is damaged (it holds several collections).")));
            }
            let is_old = row.number(0) < TABLES_SINCE;
            read = Some(if is_old { Self::of_row(&row)? } else { Self::of_tables(database, row.number(1))? });
            Ok(())
        })?;
        read.ok_or_else(|| export_again(t!("The Anki package is damaged (its collection is empty).")))
    }

    fn of_row(row: &Row) -> Result<Self, Unreadable> {
        let calendar = Calendar::new(row.number(1), &json(row.bytes(2)).unwrap_or_default());
        let note_types: HashMap<i64, NoteType> = json(row.bytes(3))
            .ok_or_else(|| export_again(t!("The Anki package is damaged (its note types cannot be read).")))?;
        let decks: HashMap<_, _> = json(row.bytes(4))
            .ok_or_else(|| export_again(t!("The Anki package is damaged (its decks cannot be read).")))?;
        let parts: usize = note_types.values().map(|it| 1 + it.fields.len() + it.card_types.len()).sum();
        if parts + decks.len() > MAX_PARTS { Err(too_many_parts()) } else { Ok(Self { note_types, decks, calendar }) }
    }

    fn of_tables(database: &Database, created: i64) -> Result<Self, Unreadable> {
        let (mut parts, mut bytes) = (0, 0);
        let mut scan = |table, columns: &[&'static str], take: &mut dyn FnMut(Row) -> Result<(), Unreadable>| {
            database.scan(table, columns, |row| {
                parts += 1;
                bytes += (0..columns.len()).map(|column| row.bytes(column).len()).sum::<usize>();
                if parts > MAX_PARTS || bytes > MAX_PARTS_BYTES { Err(too_many_parts()) } else { take(row) }
            })
        };
        let (mut settings, mut decks, mut note_types) = (Settings::default(), HashMap::new(), HashMap::new());
        let (mut fields, mut card_types) = (BTreeMap::new(), BTreeMap::new());
        scan("config", &["key", "val"], &mut |row| {
            settings.set(&row.text(0), row.number(1));
            Ok(())
        })?;
        scan("decks", &["id", "name"], &mut |row| {
            decks.insert(row.number(0), Named { name: row.text(1).replace('\x1f', "::") });
            Ok(())
        })?;
        scan("fields", &["ntid", "ord", "name"], &mut |row| {
            fields.insert((row.number(0), row.number(1)), Named { name: row.text(2) });
            Ok(())
        })?;
        scan("templates", &["ntid", "ord", "name", "config"], &mut |row| {
            let formats = Formats::decode(row.bytes(3)).map_err(damaged)?;
            card_types.insert((row.number(0), row.number(1)), CardType { name: row.text(2), formats });
            Ok(())
        })?;
        scan("notetypes", &["id", "name", "config"], &mut |row| {
            let (id, NoteTypeConfig { kind, css }) = (row.number(0), Message::decode(row.bytes(2)).map_err(damaged)?);
            let own = (id, i64::MIN)..=(id, i64::MAX);
            let fields = fields.extract_if(own.clone(), |_, _| true).map(|(_, field)| field).collect();
            let card_types = card_types.extract_if(own, |_, _| true).map(|(_, card_type)| card_type).collect();
            note_types.insert(id, NoteType { name: row.text(1), kind, css: Some(css), fields, card_types });
            Ok(())
        })?;
        Ok(Self { note_types, decks, calendar: Calendar::new(created, &settings) })
    }
}
