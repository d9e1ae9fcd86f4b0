//! Counting votes. Those that mean the same share a `gist`, so the database can group them.

use quizhall_api::polls::{Bar, PollKey, Tally};
use quizhall_core::Invalid;
use quizhall_core::question::mcq::McqAnswer;
use quizhall_core::question::short::ShortAnswer;
use quizhall_core::question::{Content, Layout, Marking, Prepared, View, is_blank};
use quizhall_core::text::{check_optional, comparable};
use serde_json::{Value, json};

use super::store::Poll;
use crate::db::{Conn, Stored, sql};
use crate::platform::error::ApiError;

const TYPED_BARS: usize = 12;
const MAX_TYPED_CHARS: usize = 100;

/// A vote as it is stored.
pub struct Counted {
    pub gist: String,
    pub answer: Value,
    pub is_right: bool,
}

pub fn counted(content: &Content, layout: &Layout, shown: &Value, prepared: &Prepared) -> Result<Counted, Invalid> {
    let answer = content.as_written(layout, shown)?;
    let graded = content.grade(Marking { prepared, negative_marking: false }, &answer)?;
    if is_blank(&answer) {
        return Err(Invalid::new("answer", "Give an answer first."));
    }
    let is_right = graded.verdicts.iter().all(|verdict| verdict.right);
    if let Ok(McqAnswer { mut selected }) = serde_json::from_value(answer.clone()) {
        // In the order of the screen, as the voter is shown it again.
        selected.sort_unstable_by_key(|written| layout.list(0).iter().position(|position| position == written));
        selected.dedup();
        return Ok(Counted { gist: json!(selected).to_string(), answer: json!(McqAnswer { selected }), is_right });
    }
    let ShortAnswer { text, .. } = Invalid::read(&answer)?;
    check_optional("answer", "The answer", Some(&text), MAX_TYPED_CHARS)?;
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(Counted { gist: comparable(&text), answer: json!({ "text": text }), is_right })
}

pub async fn read(conn: &mut Conn, poll: &Poll) -> Result<(Tally, PollKey), ApiError> {
    let groups = sql("SELECT v.vote, v.is_right, groups.votes FROM poll_votes v JOIN (
             SELECT MIN(id) AS first, COUNT(*) AS votes FROM poll_votes WHERE poll_id = $1 GROUP BY gist, is_right
         ) AS groups ON groups.first = v.id ORDER BY groups.votes DESC, v.id");
    let groups: Vec<(Stored<Value>, bool, u64)> = groups.bind(poll.id).all(conn).await?;
    let (content, votes) = (&poll.content.0, groups.iter().map(|(.., votes)| votes).sum());
    let (bars, others, are_right): (Vec<Bar>, u64, Vec<bool>) = match poll.question().shown {
        View::Mcq(view) => {
            let ticks = |position: usize| {
                let has_it =
                    |answer: &Value| answer["selected"].as_array().is_some_and(|all| all.contains(&position.into()));
                groups.iter().filter(|(answer, ..)| has_it(&answer.0)).map(|(.., votes)| votes).sum()
            };
            let bars = view
                .choices
                .into_iter()
                .zip(poll.layout.0.list(0))
                .map(|(choice, &written)| Bar { text: choice.text, votes: ticks(written) });
            let parts = content.parts(&poll.layout.0, None);
            (bars.collect(), 0, parts.iter().map(|part| part.right).collect())
        }
        _ => {
            let (shown, rest) = groups.split_at(groups.len().min(TYPED_BARS));
            let bars = shown.iter().map(|(Stored(answer), _, votes)| Bar {
                text: answer["text"].as_str().unwrap_or_default().to_owned(),
                votes: *votes,
            });
            (bars.collect(), rest.iter().map(|(.., votes)| votes).sum(), shown.iter().map(|group| group.1).collect())
        }
    };
    let key = PollKey {
        words: content.shown_key(&poll.layout.0),
        right_bars: are_right.iter().enumerate().filter(|(_, right)| **right).map(|(position, _)| position).collect(),
        explanation: content.explanation.clone(),
    };
    Ok((Tally { votes, bars, others }, key))
}
