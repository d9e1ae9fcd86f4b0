use std::collections::VecDeque;

use quizhall_api::polls::{Ballot, PollState, Vote};
use quizhall_core::id::PollId;
use quizhall_core::language::number;
use quizhall_core::t;

use super::ballot::{ByCode, Visitor};
use super::store;
use super::tally::{self, Counted};
use crate::bank::prepared::Task;
use crate::db::{Bind, Conn, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::http::{Json, Path, WithCookies};
use crate::platform::queue::{self, Replies, Write};
use crate::platform::secret::SecretHash;

const MAX_VOTES: usize = 10_000;

pub struct Cast {
    poll: PollId,
    voter: SecretHash,
    vote: Counted,
}

/// Takes votes in one poll, in the same few statements however many they are.
async fn count_in(conn: &mut Conn, poll: PollId, casts: &[Cast]) -> Result<Replies<Cast>, ApiError> {
    let found = sql("SELECT state, votes FROM polls WHERE id = $1").bind(poll).locking().optional(conn).await?;
    let Some::<(_, usize)>((PollState::Open, votes)) = found else { return Ok(vec![Err(not_open()); casts.len()]) };
    let (admitted, too_many) = casts.split_at(casts.len().min(MAX_VOTES.saturating_sub(votes)));
    let row = |Cast { voter, vote, .. }: &Cast| {
        [poll.value(), voter.value(), vote.is_right.value(), vote.answer.to_string().value()]
    };
    let into = "poll_votes (poll_id, voter_hash, is_right, vote)";
    let once_each = "ON CONFLICT (poll_id, voter_hash) DO NOTHING RETURNING voter_hash";
    let stored: Vec<(SecretHash,)> = insert_rows(conn, into, admitted.iter().map(row).collect(), once_each).await?;
    let (mut stored, mut counted, mut replies) = (VecDeque::from(stored), Vec::new(), Vec::new());
    for cast in admitted {
        let found =
            stored.iter().position(|(voter,)| *voter == cast.voter).and_then(|position| stored.remove(position));
        counted.extend(found.as_ref().map(|_| &cast.vote));
        replies.push(found.map(drop).ok_or_else(|| ApiError::conflict("already_voted", t!("You have voted already."))));
    }
    tally::raise(conn, poll, &counted).await?;
    let full = ApiError::conflict("poll_full", t!("A poll takes at most {max} votes.", max = number(MAX_VOTES)));
    Ok(replies.into_iter().chain(vec![Err(full); too_many.len()]).collect())
}

impl Write for Cast {
    type Reply = ();

    fn lock_order(&self) -> i64 {
        self.poll.0
    }

    async fn run_all(_: &App, conn: &mut Conn, writes: &[Self]) -> Result<Replies<Self>, ApiError> {
        let mut replies = Vec::new();
        for alike in writes.chunk_by(|one, other| one.poll == other.poll) {
            replies.extend(count_in(conn, alike[0].poll, alike).await?);
        }
        Ok(replies)
    }
}

pub async fn cast(
    app: App,
    visitor: Visitor,
    Path(ByCode { code }): Path<ByCode>,
    Json(Vote { answer }): Json<Vote>,
) -> Result<WithCookies<Json<Ballot>>, ApiError> {
    let (poll, voter) = visitor.admit(&app, &code).await?;
    // Before it opens, a refused answer would tell something of the question.
    if poll.state != PollState::Open {
        return Err(not_open());
    }
    let (content, layout) = (poll.content.0.clone(), poll.layout.0.clone());
    let task = Task::of(&content, &answer);
    let vote = task.run(&app, move |prepared| tally::counted(&content, &layout, &answer, prepared)).await??;
    queue::commit(&app, Cast { poll: poll.id, voter: voter.clone(), vote }).await?;
    app.announce(&store::projector_topic(poll.id)).await;
    if poll.show_tally {
        app.announce(&store::audience_topic(poll.id)).await;
    }
    visitor.ballot(&app, &poll, &voter).await
}

fn not_open() -> ApiError {
    ApiError::conflict("poll_not_open", t!("The poll is not open for votes."))
}
