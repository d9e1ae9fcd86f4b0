//! Packages as Anki lays them out, in its old and its new way. `e2e/anki` has those that Anki itself makes.

use quizhall_formats::{Bank, read};
use rusqlite::{Connection, params};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::archive::zip_of;

/// 2024-01-01 at 04:00 in UTC, in seconds.
pub const CREATED: i64 = 1_704_081_600;
pub const BASIC: [&str; 2] = ["{{Front}}", "{{FrontSide}}\n\n<hr id=answer>\n\n{{Back}}"];
pub const CLOZE: [&str; 2] = ["{{cloze:Front}}", "{{cloze:Front}}<br>\n{{Back}}"];
const FIELDS: [&str; 3] = ["Front", "Back", "Extra"];
const TABLES: &str = "CREATE TABLE col (ver, crt, conf, models, decks);
    CREATE TABLE notes (id INTEGER PRIMARY KEY, guid, mid, tags, flds);
    CREATE TABLE cards (id INTEGER PRIMARY KEY, nid, did, ord, type, queue, due, odid, odue);
    CREATE TABLE revlog (id INTEGER PRIMARY KEY, cid, ease, ivl, factor, type);";
const NEW_TABLES: &str = "CREATE TABLE config (KEY, val); CREATE TABLE decks (id, name);
    CREATE TABLE notetypes (id, name, config); CREATE TABLE fields (ntid, ord, name);
    CREATE TABLE templates (ntid, ord, name, config);";

/// It has one note type, and the decks 1, 2 and 3. Each note's cards are numbered 10 times its number, and up.
#[derive(Clone, Default)]
pub struct Package {
    pub templates: Vec<[String; 2]>,
    pub css: String,
    /// The fields of each, with `|` between them, and the ordinals of its cards.
    pub notes: Vec<(String, Vec<u16>)>,
    pub settings: Vec<(&'static str, i64)>,
    pub media: Vec<(String, Vec<u8>)>,
    /// Run last.
    pub sql: String,
}

/// A field of a protocol buffer that has a length.
fn field(number: u8, bytes: &[u8]) -> Vec<u8> {
    let mut encoded = vec![number << 3 | 2];
    prost::encode_length_delimiter(bytes.len(), &mut encoded).unwrap();
    [&encoded, bytes].concat()
}

pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

impl Package {
    pub fn of(template: [&str; 2], note: &str) -> Self {
        Self {
            templates: vec![template.map(str::to_owned)],
            notes: vec![(note.to_owned(), vec![0])],
            settings: vec![("schedVer", 2), ("creationOffset", 0)],
            ..Self::default()
        }
    }

    pub fn with_sql(self, sql: &str) -> Self {
        Self { sql: sql.to_owned(), ..self }
    }

    pub fn with_media(self, media: &[(&str, &[u8])]) -> Self {
        Self { media: media.iter().map(|(name, bytes)| ((*name).to_owned(), bytes.to_vec())).collect(), ..self }
    }

    pub fn collection(&self, is_new: bool) -> Vec<u8> {
        let mut db = Connection::open_in_memory().unwrap();
        db.execute_batch(TABLES).unwrap();
        let kind = u8::from(self.templates.iter().any(|[front, _]| front.contains("cloze:")));
        let decks = [(1, "Default"), (2, "Languages::French"), (3, "Cram")];
        if is_new {
            db.execute_batch(NEW_TABLES).unwrap();
            db.execute("INSERT INTO col VALUES (18, ?, '', '', '')", [CREATED]).unwrap();
            let config = [vec![8, kind], field(3, self.css.as_bytes())].concat();
            db.execute("INSERT INTO notetypes VALUES (7, 'Words', ?)", [config]).unwrap();
            for (name, position) in FIELDS.iter().zip(0..3).rev() {
                db.execute("INSERT INTO fields VALUES (7, ?, ?)", params![position, name]).unwrap();
            }
            for ([front, back], position) in self.templates.iter().zip(0..) {
                let config = [field(1, front.as_bytes()), field(2, back.as_bytes())].concat();
                db.execute("INSERT INTO templates VALUES (7, ?, 'Card', ?)", params![position, config]).unwrap();
            }
            for (id, name) in decks {
                db.execute("INSERT INTO decks VALUES (?, ?)", params![id, name.replace("::", "\x1f")]).unwrap();
            }
            for (key, value) in &self.settings {
                db.execute("INSERT INTO config VALUES (?, ?)", params![key, value.to_string().into_bytes()]).unwrap();
            }
        } else {
            let template = |[front, back]: &[String; 2]| json!({ "name": "Card", "qfmt": front, "afmt": back });
            let models = json!({ "7": {
                "name": "Words", "type": kind, "css": self.css, "flds": FIELDS.map(|name| json!({ "name": name })),
                "tmpls": self.templates.iter().map(template).collect::<Value>(),
            } });
            let decks: Value = decks.iter().map(|(id, name)| (id.to_string(), json!({ "name": name }))).collect();
            let [settings, models, decks] =
                [self.settings.iter().copied().collect(), models, decks].map(|it| it.to_string());
            db.execute("INSERT INTO col VALUES (11, ?, ?, ?, ?)", params![CREATED, settings, models, decks]).unwrap();
        }
        for ((fields, ordinals), id) in self.notes.iter().zip(1..) {
            db.execute("INSERT INTO notes VALUES (?1, 'g' || ?1, 7, '', ?2)", params![id, fields.replace('|', "\x1f")])
                .unwrap();
            for ordinal in ordinals {
                db.execute("INSERT INTO cards VALUES (?1 * 10 + ?2, ?1, 2, ?2, 0, 0, ?1, 0, 0)", params![id, ordinal])
                    .unwrap();
            }
        }
        db.execute_batch(&self.sql).unwrap();
        db.serialize("main").unwrap().to_vec()
    }

    pub fn bytes(&self, is_new: bool) -> Vec<u8> {
        let names = self.media.iter().map(|(name, _)| name.as_str());
        let (collection, list) = match is_new {
            true => ("collection.anki21b", names.flat_map(|name| field(1, &field(1, name.as_bytes()))).collect()),
            false => (
                "collection.anki21",
                names.zip(0..).map(|(name, at)| (format!("{at}"), name)).collect::<Value>().to_string().into_bytes(),
            ),
        };
        let mut files = vec![(collection.to_owned(), self.collection(is_new)), ("media".to_owned(), list)];
        files.extend(self.media.iter().zip(0..).map(|((_, bytes), number)| (format!("{number}"), bytes.clone())));
        files.iter_mut().filter(|_| is_new).for_each(|(_, bytes)| *bytes = zstd(bytes));
        files.push(("collection.anki2".to_owned(), Self::of(BASIC, "Please update|Anki").collection(false)));
        zip_of(&files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect::<Vec<_>>())
    }

    /// Both layouts give the same.
    #[track_caller]
    pub fn read(&self) -> Bank {
        let [old, new] = [false, true].map(|is_new| read(&self.bytes(is_new), "deck", Default::default()).unwrap());
        assert_eq!(
            (&old.items, &old.rejected, &old.warnings, &old.images),
            (&new.items, &new.rejected, &new.warnings, &new.images)
        );
        new
    }

    #[track_caller]
    pub fn check_refused(&self, reason: &str) {
        for is_new in [false, true] {
            let refusal = read(&self.bytes(is_new), "deck", Default::default()).unwrap_err().reason;
            assert!(refusal.contains(reason), "{refusal}");
        }
    }
}
