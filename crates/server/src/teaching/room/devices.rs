//! An exam is open on one device at a time.

use http::HeaderMap;
use quizhall_core::exam::Mode;
use quizhall_core::id::{AttemptId, EvaluationId};
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use sha2::{Digest, Sha256};

use super::Visit;
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Cookie;
use crate::platform::queue::{self, Replies, Write};
use crate::platform::secret::Secret;
use crate::teaching::exam::rows::{self, Attempt};
use crate::teaching::exam::store::{self, Evaluation};

const MOVES_KEPT: i64 = 100;
/// Announcing a move wakes the whole class's streams. After this many, the earlier device learns by its heartbeat.
const MOVES_ANNOUNCED: u32 = 10;

/// Two requests are from one device if they share either of these.
#[derive(Clone, Copy)]
pub struct Device {
    /// 0 for the `quiz` command.
    pub session: i64,
    /// From the cookie that outlasts a sign-in. A program may not keep that.
    pub browser: Option<i64>,
}

fn browser_number(cookie: &str) -> i64 {
    let [a, b, c, d, e, f, g, h, ..]: [u8; 32] = Sha256::digest(format!("exam device {cookie}")).into();
    i64::from_be_bytes([a, b, c, d, e, f, g, h])
}

impl Device {
    pub(super) fn of(app: &App, caller: &Caller, headers: &HeaderMap) -> Self {
        let browser = Cookie::DEVICE.value(&app.settings, headers).map(browser_number);
        Self { session: caller.session().map_or(0, |session| session.0), browser }
    }

    fn holds(self, attempt: &Attempt) -> bool {
        attempt.device_session == Some(self.session) || self.browser.is_some() && attempt.device_browser == self.browser
    }
}

/// Gives the cookie for a browser that has none, as after single sign-on, so that it is known if it signs in again.
pub fn mark_browser(app: &App, visit: &mut Visit) -> Result<Option<String>, ApiError> {
    let Some(device) = visit.device.as_mut().filter(|device| device.browser.is_none()) else { return Ok(None) };
    let cookie = Secret::generate("")?.reveal();
    device.browser = Some(browser_number(&cookie));
    Ok(Some(Cookie::DEVICE.set(&app.settings, &cookie)))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// The attempt is open on it, or may be open on several.
    Holder,
    /// The attempt was never open on it.
    New,
    /// The attempt left it by this move, counted from 1.
    Earlier { left_by: u32 },
}

/// The visit's device, if the attempt is held to one and that is not it.
fn stranger(visit: &Visit, evaluation: &Evaluation, attempt: &Attempt) -> Option<Device> {
    visit.device.filter(|device| evaluation.mode == Mode::Exam && !attempt.is_rehearsal() && !device.holds(attempt))
}

pub fn is_elsewhere(visit: &Visit, evaluation: &Evaluation, attempt: &Attempt) -> bool {
    attempt.device_session.is_some() && stranger(visit, evaluation, attempt).is_some()
}

/// It reads nothing for the device that holds the attempt.
pub async fn standing(
    conn: &mut Conn,
    visit: &Visit,
    evaluation: &Evaluation,
    attempt: &Attempt,
) -> Result<Standing, DbError> {
    let Some(device) = stranger(visit, evaluation, attempt) else { return Ok(Standing::Holder) };
    let left =
        sql("SELECT MAX(number) FROM attempt_moves WHERE attempt_id = $1 AND (from_session = $2 OR from_browser = $3)");
    let (left_by,): (Option<u32>,) = left.bind(attempt.id).bind(device.session).bind(device.browser).one(conn).await?;
    Ok(left_by.map_or(Standing::New, |left_by| Standing::Earlier { left_by }))
}

/// When the attempt moved away from the visit's device, if it has.
pub(super) async fn left_at(
    conn: &mut Conn,
    visit: &Visit,
    evaluation: &Evaluation,
    attempt: &Attempt,
) -> Result<Option<Timestamp>, DbError> {
    let Standing::Earlier { left_by } = standing(conn, visit, evaluation, attempt).await? else { return Ok(None) };
    let moved = sql("SELECT moved_at FROM attempt_moves WHERE attempt_id = $1 AND number = $2");
    Ok(moved.bind(attempt.id).bind(i64::from(left_by)).column(conn).await?.pop())
}

pub fn other_device() -> ApiError {
    ApiError::conflict("other_device", t!("This exam is open on another device now. Continue here to move it back."))
}

struct Takeover {
    evaluation: EvaluationId,
    attempt: AttemptId,
    device: Device,
}

impl Takeover {
    /// Gives the move's number, if it was one.
    async fn run(&self, app: &App, conn: &mut Conn) -> Result<Option<u32>, DbError> {
        let Some(attempt) = rows::attempt(conn, self.attempt).await? else { return Ok(None) };
        // An attempt that staff began, or that was open during an upgrade, has had no device.
        let is_move = attempt.device_session.is_some() && !self.device.holds(&attempt);
        let moves = i64::from(attempt.moves) + i64::from(is_move);
        if is_move {
            sql("INSERT INTO attempt_moves (attempt_id, number, moved_at, from_session, from_browser)
                 SELECT id, $2, $3, device_session, device_browser FROM attempts WHERE id = $1")
            .bind(attempt.id)
            .bind(moves)
            .bind(app.now())
            .run(conn)
            .await?;
            let forget = sql("DELETE FROM attempt_moves WHERE attempt_id = $1 AND number <= $2");
            forget.bind(attempt.id).bind(moves - MOVES_KEPT).run(conn).await?;
        }
        let hold = sql("UPDATE attempts SET device_session = $2, device_browser = $3, moves = $4 WHERE id = $1");
        hold.bind(attempt.id).bind(self.device.session).bind(self.device.browser).bind(moves).run(conn).await?;
        Ok(is_move.then_some(attempt.moves.saturating_add(1)))
    }
}

impl Write for Takeover {
    type Reply = Option<u32>;

    fn lock_order(&self) -> i64 {
        self.evaluation.0
    }

    async fn run_all(app: &App, conn: &mut Conn, takeovers: &[Self]) -> Result<Replies<Self>, ApiError> {
        store::read_all_locked(conn, takeovers.iter().map(|takeover| takeover.evaluation)).await?;
        let mut replies = Vec::new();
        for takeover in takeovers {
            replies.push(Ok(takeover.run(app, conn).await?));
        }
        Ok(replies)
    }
}

/// Makes the visit's device the one that the attempt is open on.
pub async fn take_over(app: &App, visit: &Visit, evaluation: EvaluationId, attempt: AttemptId) -> Result<(), ApiError> {
    let Some(device) = visit.device else { return Ok(()) };
    let moved = queue::commit(app, Takeover { evaluation, attempt, device }).await?;
    if moved.is_some_and(|number| number <= MOVES_ANNOUNCED) {
        app.announce(&store::topic(evaluation)).await;
    }
    Ok(())
}

/// For a student who asks to go on here. It also notes a new sign-in or cookie of the device that holds the attempt.
pub async fn move_here(app: &App, visit: &Visit, evaluation: &Evaluation, attempt: &Attempt) -> Result<(), ApiError> {
    let held = (attempt.device_session, attempt.device_browser);
    let is_known = visit.device.is_some_and(|device| held == (Some(device.session), device.browser));
    if is_known || evaluation.mode != Mode::Exam || attempt.ended_at.is_some() {
        return Ok(());
    }
    take_over(app, visit, evaluation.id, attempt.id).await
}
