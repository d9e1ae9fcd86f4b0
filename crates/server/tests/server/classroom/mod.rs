mod audiences;
mod copying;
mod counting;
mod course_grade;
mod courses;
mod decks;
mod duties;
mod essays;
mod exports;
mod graders;
mod grading;
mod hidden;
mod homework;
mod late;
mod on_paper;
mod opening;
mod own_values;
mod papers;
mod parts;
mod recovery;
mod regrading;
mod roster_details;
mod rosters;
mod rubrics;
mod saving;
mod secrecy;
mod sittings;
mod statistics;
mod timing;
mod totals;
mod typed_columns;
mod undos;
mod unsent;
mod wrong_answers;

use crate::support::*;

fn essay() -> Value {
    json!({ "type": "open", "config": { "prompt": "Discuss." } })
}

/// A time on the day that the tests begin, at 07:00:42.
fn at(time: &str) -> String {
    format!("2026-12-31T{time}.000Z")
}
