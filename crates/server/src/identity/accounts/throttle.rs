//! Slows down guessing. An allowance lives in the database, so replicas share it, and refills as time passes.

use std::time::Duration;

use http::StatusCode;
use http::header::RETRY_AFTER;
use quizhall_core::t;
use quizhall_core::time::{MINUTE, Timestamp};

use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::secret::{Secret, SecretHash};

pub struct Allowance {
    /// Hashed, because people type their password into the field for the address.
    key: SecretHash,
    burst: u32,
    one_more_every: Duration,
}

impl Allowance {
    pub fn new(key: &str, burst: u32, one_more_every: Duration) -> Self {
        Self { key: Secret::presented(key).hash(), burst, one_more_every }
    }

    /// Of passwords for one address, from anywhere.
    pub fn of_guesses(email: &str) -> Self {
        Self::new(&format!("account {email}"), 50, Duration::from_secs(20))
    }

    pub fn of_resets(email: &str) -> Self {
        Self::new(&format!("reset {email}"), 3, MINUTE * 10)
    }

    /// The generic cell rate algorithm: a row holds the time at which the allowance is whole again.
    async fn take(&self, conn: &mut Conn, now: Timestamp) -> Result<bool, DbError> {
        let taken = sql("INSERT INTO throttles (key_hash, refilled_at) VALUES ($1, $2 + $3)
             ON CONFLICT (key_hash) DO UPDATE
             SET refilled_at = $3 + CASE WHEN throttles.refilled_at > $2 THEN throttles.refilled_at ELSE $2 END
             WHERE throttles.refilled_at + $3 <= $4")
        .bind(&self.key)
        .bind(now)
        .bind(self.one_more_every)
        .bind(now + self.one_more_every * self.burst);
        Ok(taken.run(conn).await? == 1)
    }
}

/// Takes a try from each allowance, or from none. This comes before the try, so that parallel guesses count too.
pub async fn take(app: &App, allowances: &[Allowance]) -> Result<(), ApiError> {
    let mut tx = app.db.begin().await?;
    take_within(&mut tx, allowances, app.now()).await?;
    Ok(tx.commit().await?)
}

pub async fn take_within(conn: &mut Conn, allowances: &[Allowance], now: Timestamp) -> Result<(), ApiError> {
    for allowance in allowances {
        if !allowance.take(conn, now).await? {
            let seconds = allowance.one_more_every.as_secs();
            let message = t!("There have been too many tries. Wait {seconds} seconds, then try again.", seconds);
            return Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, "throttled", message)
                .with_header(RETRY_AFTER, &seconds.to_string()));
        }
    }
    Ok(())
}

/// A try that succeeded costs nothing.
pub async fn give_back(conn: &mut Conn, allowances: &[Allowance]) -> Result<(), DbError> {
    for Allowance { key, one_more_every, .. } in allowances {
        sql("UPDATE throttles SET refilled_at = refilled_at - $2 WHERE key_hash = $1")
            .bind(key)
            .bind(one_more_every)
            .run(conn)
            .await?;
    }
    Ok(())
}

/// Deletes the hashes of this address. One that also has the guesser's own address in it cannot be found, and expires.
pub async fn forget(conn: &mut Conn, email: &str) -> Result<(), DbError> {
    let (guesses, resets) = (Allowance::of_guesses(email), Allowance::of_resets(email));
    sql("DELETE FROM throttles WHERE key_hash IN ($1, $2)").bind(guesses.key).bind(resets.key).run(conn).await.map(drop)
}
