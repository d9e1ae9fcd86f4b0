use std::collections::BTreeSet;
use std::time::Duration;

use http::HeaderMap;
use quizhall_api::polls::{PollQuestion, PollState};
use quizhall_core::id::{ClassroomId, PollId, QuestionId, UserId};
use quizhall_core::image::ImageId;
use quizhall_core::question::{Content, Layout, Posed};
use quizhall_core::t;
use quizhall_core::time::{MINUTE, Timestamp};
use quizhall_core::variables::DecimalMark;
use serde::Deserialize;

use crate::bank::images::Album;
use crate::db::{Conn, Query, Stored, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::events::Pace;
use crate::platform::gate::Caller;
use crate::platform::http::File;

/// Without the characters that pass for one another on a projector.
const CODE_ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_CHARS: usize = 6;

pub const PACE: Pace = Pace { at_most_every: Duration::from_millis(250), at_least_every: None, lasts: MINUTE };

#[derive(Deserialize)]
pub struct Poll {
    pub id: PollId,
    pub owner_id: UserId,
    pub classroom_id: Option<ClassroomId>,
    pub code: String,
    pub question_id: QuestionId,
    pub content: Stored<Content>,
    /// The same for everyone, so that a letter means the same across the room.
    pub layout: Stored<Layout>,
    pub state: PollState,
    pub show_tally: bool,
    pub show_key: bool,
    pub votes: u64,
    pub created_at: Timestamp,
}

impl Poll {
    /// The whole room reads the same text as the projector shows, whatever each one's locale.
    pub fn posed(&self) -> Posed<'_> {
        self.content.0.posed(&self.layout.0, DecimalMark::Point)
    }

    pub fn question(&self) -> PollQuestion {
        PollQuestion { shown: self.posed().view(), format: self.content.0.format }
    }

    pub async fn picture(
        &self,
        app: &App,
        shown: BTreeSet<ImageId>,
        id: ImageId,
        request: &HeaderMap,
    ) -> Result<File, ApiError> {
        if shown.contains(&id) { album(self.id).send(app, &id, request).await } else { Err(missing(Sought::Image)) }
    }
}

pub fn album(poll: PollId) -> Album {
    Album { table: "poll_pictures", holder: "poll_id", id: poll.0 }
}

pub fn select() -> Query {
    sql(
        "SELECT id, owner_id, classroom_id, code, question_id, content, layout, state, show_tally, show_key, votes, created_at FROM polls",
    )
}

pub fn projector_topic(poll: PollId) -> String {
    format!("projector {poll}")
}

pub fn audience_topic(poll: PollId) -> String {
    format!("audience {poll}")
}

pub fn new_code() -> Result<String, ApiError> {
    let mut draw = getrandom::u64().map_err(ApiError::internal)?;
    let mut next = || {
        let position = draw % CODE_ALPHABET.len() as u64;
        draw /= CODE_ALPHABET.len() as u64;
        char::from(CODE_ALPHABET[position as usize])
    };
    Ok((0..CODE_CHARS).map(|_| next()).collect())
}

pub async fn own(conn: &mut Conn, caller: &Caller, id: PollId) -> Result<Poll, ApiError> {
    let poll: Option<Poll> = select().then("WHERE id = $1").bind(id).optional(conn).await?;
    let is_theirs = |poll: &Poll| poll.owner_id == caller.user || caller.has_super_powers();
    poll.filter(|poll| is_theirs(poll) && caller.require_teacher().is_ok()).ok_or_else(|| missing(Sought::Poll))
}

/// Takes the code as people type it: in any case, and with spaces or hyphens.
pub async fn by_code(conn: &mut Conn, typed: &str) -> Result<Poll, ApiError> {
    let code: String = typed.chars().filter(|character| character.is_alphanumeric()).collect();
    let poll = select().then("WHERE code = $1").bind(code.to_uppercase()).optional(conn).await?;
    poll.ok_or_else(|| ApiError::not_found(t!("No poll has that code. Compare it with the one on the screen.")))
}
