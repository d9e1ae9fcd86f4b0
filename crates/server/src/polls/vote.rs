use quizhall_api::polls::{Ballot, PollState, Vote};
use quizhall_core::id::PollId;

use super::ballot::{ByCode, Visitor};
use super::store;
use super::tally::{self, Counted};
use crate::app::App;
use crate::db::{Conn, sql};
use crate::error::ApiError;
use crate::http::{Json, Path, WithCookies};
use crate::queue::{Job, Replies, unless_failed};
use crate::secret::SecretHash;

const MAX_VOTES: u64 = 10_000;

pub struct Cast {
    poll: PollId,
    voter: SecretHash,
    vote: Counted,
}

impl Cast {
    async fn write(&self, conn: &mut Conn) -> Result<(), ApiError> {
        let state = sql("SELECT state FROM polls WHERE id = $1").bind(self.poll).locking().column(conn).await?.pop();
        if state != Some(PollState::Open) {
            return Err(not_open());
        }
        let (votes,): (u64,) =
            sql("SELECT COUNT(*) FROM poll_votes WHERE poll_id = $1").bind(self.poll).one(conn).await?;
        if votes >= MAX_VOTES {
            return Err(ApiError::conflict("poll_full", format!("A poll takes at most {MAX_VOTES} votes.")));
        }
        let insert =
            sql("INSERT INTO poll_votes (poll_id, voter_hash, gist, is_right, answer) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (poll_id, voter_hash) DO NOTHING")
            .bind(self.poll)
            .bind(&self.voter)
            .bind(&self.vote.gist)
            .bind(self.vote.is_right)
            .bind(self.vote.answer.to_string());
        match insert.run(conn).await? {
            0 => Err(ApiError::conflict("already_voted", "You have voted already.")),
            _ => Ok(()),
        }
    }
}

impl Job for Cast {
    type Reply = ();

    fn lock_order(&self) -> i64 {
        self.poll.0
    }

    async fn run_all(_: &App, conn: &mut Conn, jobs: &[Self]) -> Result<Replies<Self>, ApiError> {
        let mut replies = Vec::new();
        for job in jobs {
            replies.push(unless_failed(job.write(conn).await)?);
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
    app.votes.run(&app, Cast { poll: poll.id, voter, vote: tally::counted(&poll.content.0, answer)? }).await?;
    app.announce(&store::projector_topic(poll.id)).await;
    if poll.show_tally {
        app.announce(&store::audience_topic(poll.id)).await;
    }
    visitor.ballot(&app, &code).await
}

fn not_open() -> ApiError {
    ApiError::conflict("poll_not_open", "The poll is not open for votes.")
}
