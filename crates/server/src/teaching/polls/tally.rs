//! Counting votes. Each vote raises its bars as it is stored, so reading a tally costs the same however many there are.

use std::collections::HashMap;

use quizhall_api::polls::{Bar, PollKey, Tally};
use quizhall_core::id::PollId;
use quizhall_core::question::mcq::McqAnswer;
use quizhall_core::question::short::ShortAnswer;
use quizhall_core::question::{Config, Content, Layout, Marking, Prepared, Verdict, View, is_blank};
use quizhall_core::text::{Subject, check_optional, comparable};
use quizhall_core::{Invalid, number};
use quizhall_core::{t, unit};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::store::Poll;
use crate::db::{Bind, Conn, DbError, insert_rows, sql};
use crate::platform::error::ApiError;

const TYPED_BARS: usize = 12;
const MAX_TYPED_CHARS: usize = 100;

/// A vote as it is stored.
pub struct Counted {
    pub answer: Value,
    pub is_right: bool,
    bars: Vec<Raised>,
}

/// A bar that a vote raises. Votes that mean the same have the same `gist` and `is_right`.
struct Raised {
    gist: String,
    is_right: bool,
    typed: String,
}

pub fn counted(content: &Content, layout: &Layout, shown: &Value, prepared: &Prepared) -> Result<Counted, Invalid> {
    let answer = content.as_written(layout, shown)?;
    let graded = content.grade(Marking { prepared, negative_marking: false }, &layout.values, &answer)?;
    if is_blank(&answer) {
        return Err(Invalid::new("answer", t!("Give an answer first.")));
    }
    let is_right = graded.verdicts.iter().all(|verdict| verdict.right);
    if let Ok(McqAnswer { mut selected }) = serde_json::from_value(answer.clone()) {
        // In the order of the screen, as the voter is shown it again.
        selected.sort_unstable_by_key(|written| layout.list(0).iter().position(|position| position == written));
        selected.dedup();
        let tick = |written: &usize| Raised { gist: written.to_string(), is_right: false, typed: String::new() };
        return Ok(Counted {
            bars: selected.iter().map(tick).collect(),
            answer: json!(McqAnswer { selected }),
            is_right,
        });
    }
    let ShortAnswer { text, locale } = Invalid::read(&answer)?;
    check_optional("answer", Subject::Answer, Some(&text), MAX_TYPED_CHARS)?;
    let typed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let quantity = graded.verdicts.first().and_then(|verdict| quantity(content, verdict, &typed, locale.as_deref()));
    let gist = quantity.unwrap_or_else(|| comparable(&typed));
    Ok(Counted { answer: json!({ "text": typed }), is_right, bars: vec![Raised { gist, is_right, typed }] })
}

/// The number that grading read, however it was written. The question's own unit may be left out, so only another counts.
fn quantity(content: &Content, verdict: &Verdict, typed: &str, locale: Option<&str>) -> Option<String> {
    let (Config::Short(short), Some(value)) = (&content.config, verdict.read_as) else { return None };
    let unit = number::read(typed, locale.unwrap_or_default()).map(|(_, unit)| unit).unwrap_or_default();
    let is_own = short.answers.iter().filter_map(|answer| answer.unit.as_deref()).any(|own| unit::is_same(own, &unit));
    // Adding 0 makes 0 of -0.
    let value = number::show(value + 0.0);
    let unit = unit.replace([' ', '^'], "").replace('²', "2").replace('³', "3");
    Some(if is_own || unit.is_empty() { value } else { format!("{value} {unit}") })
}

/// For votes that have just been stored, under the poll's lock.
pub async fn raise(conn: &mut Conn, poll: PollId, votes: &[&Counted]) -> Result<(), DbError> {
    // One statement may change a row only once. Bars keep the order of their first votes, which settles ties.
    let (mut bars, mut counts) = (Vec::new(), HashMap::new());
    for bar in votes.iter().flat_map(|vote| &vote.bars) {
        *counts.entry((&bar.gist, bar.is_right)).or_insert_with(|| {
            bars.push(bar);
            0_u64
        }) += 1;
    }
    let row = |Raised { gist, is_right, typed }: &Raised| {
        [poll.value(), gist.value(), is_right.value(), typed.value(), counts[&(gist, *is_right)].value()]
    };
    let into = "poll_bars (poll_id, gist, is_right, typed, votes)";
    let add_up = "ON CONFLICT (poll_id, gist, is_right) DO UPDATE SET votes = poll_bars.votes + excluded.votes";
    insert_rows::<IgnoredAny>(conn, into, bars.into_iter().map(row).collect(), add_up).await?;
    sql("UPDATE polls SET votes = votes + $2 WHERE id = $1").bind(poll).bind(votes.len()).run(conn).await.map(drop)
}

#[derive(Deserialize)]
struct Row {
    gist: String,
    is_right: bool,
    typed: String,
    votes: u64,
    /// Read in the same statement, so that it agrees with the bars.
    all_votes: u64,
}

pub async fn read(conn: &mut Conn, poll: &Poll) -> Result<(Tally, PollKey), ApiError> {
    let (posed, layout, shown) = (poll.posed(), &poll.layout.0, poll.question().shown);
    let most = if let View::Mcq(view) = &shown { view.choices.len() } else { TYPED_BARS };
    let rows = sql("SELECT gist, is_right, typed, votes, (SELECT p.votes FROM polls p WHERE p.id = $1) AS all_votes
         FROM poll_bars WHERE poll_id = $1 ORDER BY votes DESC, id LIMIT $2");
    let rows: Vec<Row> = rows.bind(poll.id).bind(most).all(conn).await?;
    let votes = rows.first().map_or(0, |row| row.all_votes);
    let (bars, others, are_right): (Vec<Bar>, u64, Vec<bool>) = match shown {
        View::Mcq(view) => {
            let ticks =
                |written: &usize| rows.iter().find(|row| row.gist == written.to_string()).map_or(0, |row| row.votes);
            let choices = view.choices.into_iter().zip(layout.list(0));
            let bars = choices.map(|(choice, written)| Bar { text: choice.text, votes: ticks(written) });
            (bars.collect(), 0, posed.parts(None).iter().map(|part| part.right).collect())
        }
        _ => (
            rows.iter().map(|row| Bar { text: row.typed.clone(), votes: row.votes }).collect(),
            votes.saturating_sub(rows.iter().map(|row| row.votes).sum()),
            rows.iter().map(|row| row.is_right).collect(),
        ),
    };
    let key = PollKey {
        words: posed.shown_key(),
        right_bars: are_right.iter().enumerate().filter(|(_, right)| **right).map(|(position, _)| position).collect(),
        explanation: posed.explanation(),
    };
    Ok((Tally { votes, bars, others }, key))
}
