//! The JSON in a collection's one row: its note types, decks and options.

use serde_json::{Map, Value, json};

use crate::anki::origin;

const STYLE: &str = ".card { font: 20px/1.5 sans-serif; max-width: 40em; margin: 1em auto; padding: 0 1em; }
.cloze { font-weight: bold; color: #2563eb; }
.extra { margin-top: 1em; font-size: 85%; }
img { max-width: 100%; }";
const EXTRA: &str = "{{#Extra}}<div class=\"extra\">{{Extra}}</div>{{/Extra}}";
/// Anki updates a note only if its note type has the id that it had before, so these never change.
const FIRST_NOTE_TYPE_ID: i64 = 1_700_000_714_000;

#[derive(Clone, Copy)]
pub enum NoteType {
    Basic,
    Typed,
    Cloze,
}

impl NoteType {
    pub fn id(self) -> i64 {
        FIRST_NOTE_TYPE_ID + self as i64
    }

    fn json(self) -> Value {
        let (name, front, back) = match self {
            Self::Basic => ("Quizhall", "{{Front}}", "{{FrontSide}}<hr id=answer>{{Back}}"),
            Self::Typed => ("Quizhall (typed)", "{{Front}}<br>{{type:Back}}", "{{Front}}<hr id=answer>{{type:Back}}"),
            Self::Cloze => ("Quizhall (cloze)", "{{cloze:Front}}", "{{cloze:Front}}<div>{{Back}}</div>"),
        };
        let field = |(name, position): (&str, u8)| {
            let is_ours = name == origin::FIELD;
            json!({
                "name": name, "ord": position, "sticky": false, "rtl": false, "font": "Arial", "size": 20,
                "collapsed": is_ours, "excludeFromSearch": is_ours,
            })
        };
        let fields: Vec<Value> = ["Front", "Back", "Extra", origin::FIELD].into_iter().zip(0..).map(field).collect();
        json!({
            "id": self.id(), "name": name, "type": u8::from(matches!(self, Self::Cloze)), "mod": self.id() / 1000,
            "usn": 0, "sortf": 0, "did": 1, "css": STYLE, "latexPre": "", "latexPost": "", "req": [[0, "any", [0]]],
            "flds": fields,
            "tmpls": [{ "name": "Card 1", "ord": 0, "qfmt": front, "afmt": format!("{back}{EXTRA}"), "bqfmt": "", "bafmt": "" }],
        })
    }
}

fn by_id(all: impl Iterator<Item = Value>) -> String {
    Value::Object(all.map(|one| (one["id"].to_string(), one)).collect::<Map<_, _>>()).to_string()
}

pub fn note_types() -> String {
    by_id([NoteType::Basic, NoteType::Typed, NoteType::Cloze].into_iter().map(NoteType::json))
}

pub fn decks<'a>(decks: impl Iterator<Item = (i64, &'a str)>) -> String {
    by_id(decks.map(|(id, name)| {
        json!({
            "id": id, "name": name, "mod": 0, "usn": 0, "desc": "", "dyn": 0, "conf": 1, "collapsed": false,
            "lrnToday": [0, 0], "revToday": [0, 0], "newToday": [0, 0], "timeToday": [0, 0],
        })
    }))
}

/// Anki's defaults.
pub fn deck_options() -> String {
    by_id(std::iter::once(json!({
        "id": 1, "name": "Default", "mod": 0, "usn": 0, "maxTaken": 60, "autoplay": true, "timer": 0, "replayq": true,
        "new": { "delays": [1, 10], "initialFactor": 2500, "ints": [1, 4, 0], "order": 1, "perDay": 20, "bury": false },
        "rev": { "ease4": 1.3, "ivlFct": 1, "maxIvl": 36500, "perDay": 200, "hardFactor": 1.2, "bury": false },
        "lapse": { "delays": [10], "leechAction": 1, "leechFails": 8, "minInt": 1, "mult": 0 },
    })))
}

/// Our days begin at midnight.
pub fn options(utc_offset: i16) -> String {
    json!({ "schedVer": 2, "rollover": 0, "creationOffset": 0, "localOffset": -i32::from(utc_offset) }).to_string()
}
