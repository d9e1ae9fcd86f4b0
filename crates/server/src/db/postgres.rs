//! Connecting to PostgreSQL, directly or through a pooler such as PgBouncer.

use std::str::FromStr;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{Connection, PgConnection, PgPool};
use tokio::time::timeout;

use super::{DbError, LONGEST_WAIT, Pools};

/// A connection that is silent for this long when asked has been dropped on the way, as by a firewall.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(5);

/// The most connections that one process opens, as `QUIZ_DB_CONNECTIONS` gives it.
#[derive(Clone, Copy)]
pub struct Connections(u16);

impl Connections {
    const DIRECT: Self = Self(24);
    /// PgBouncer's default pool of 20 then holds two servers, and a command, which needs none to listen.
    const POOLED: Self = Self(7);
    const FEWEST: u16 = 6;
}

impl FromStr for Connections {
    type Err = DbError;

    fn from_str(text: &str) -> Result<Self, DbError> {
        let count = text.trim().parse().ok().filter(|&count| count >= Self::FEWEST);
        count.map(Self).ok_or_else(|| {
            DbError::Unusable(format!(
                "QUIZ_DB_CONNECTIONS is '{text}', and must be a number from {} up.",
                Self::FEWEST
            ))
        })
    }
}

/// sqlx names a DateStyle as it connects. PostgreSQL sees that as the client's only if nothing stands between them.
async fn is_pooled(options: &PgConnectOptions) -> Result<bool, sqlx::Error> {
    let mut conn = PgConnection::connect_with(options).await?;
    let source = sqlx::raw_sql("SELECT 1 FROM pg_settings WHERE name = 'DateStyle' AND source <> 'client'");
    let is_pooled = !sqlx::Executor::fetch_all(&mut conn, source).await?.is_empty();
    conn.close().await.map(|()| is_pooled)
}

/// A connection that was in use a moment ago is not tested again, which would double the round trips.
fn pool(options: &PgConnectOptions, connections: u32) -> PgPool {
    let pool = PgPoolOptions::new().max_connections(connections).test_before_acquire(false);
    let pool = pool.before_acquire(|conn, usage| {
        Box::pin(async move {
            if usage.idle_for > Duration::from_millis(200) {
                timeout(LONGEST_SILENCE, conn.ping()).await.map_err(std::io::Error::from)??;
            }
            Ok(true)
        })
    });
    pool.connect_lazy_with(options.clone())
}

pub(super) async fn pools(url: &str, connections: Option<Connections>) -> Result<Pools, DbError> {
    // PgBouncer refuses this parameter, and no column holds a float.
    let options = PgConnectOptions::from_str(url)?.extra_float_digits(None);
    // A pool would retry a refused connection until it timed out, and then not say why.
    let is_pooled = timeout(LONGEST_WAIT, is_pooled(&options)).await.map_err(|_| {
        let advice = "If a pooler is in between, its pool may be full: enlarge it, or lower QUIZ_DB_CONNECTIONS.";
        DbError::Unusable(format!("It gave no answer in {} seconds. {advice}", LONGEST_WAIT.as_secs()))
    })??;
    let all = u32::from(connections.unwrap_or(if is_pooled { Connections::POOLED } else { Connections::DIRECT }).0);
    let (general, urgent) = ((all / 3).max(4.min(all / 2)), all.div_ceil(6));
    Ok(Pools::Postgres {
        // One more listens to the other replicas.
        shared: pool(&options, general - 1),
        lookups: pool(&options, all - general - urgent),
        urgent: pool(&options, urgent),
    })
}
