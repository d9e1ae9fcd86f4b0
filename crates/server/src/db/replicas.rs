//! Replicas on one PostgreSQL tell each other what has changed. A SQLite file has one server, and nobody to tell.

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::time::Duration;

use sqlx::Executor;
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use tokio::time::timeout;

use super::postgres::LONGEST_SILENCE;
use super::{Db, DbError, LONGEST_WAIT, Pools, sql};

const CHANNEL: &str = "quizhall";
const RETRY_AFTER: Duration = Duration::from_secs(1);

impl Db {
    pub async fn tell_replicas(&self, topic: &str) -> Result<(), DbError> {
        if !self.is_sqlite() {
            sql("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(topic).run(&mut self.lookup()).await?;
        }
        Ok(())
    }

    /// Passes on each topic that any replica tells of, and `None` when some may have been missed.
    pub async fn hear_replicas(&self, heard: impl Fn(Option<&str>)) -> Infallible {
        let Pools::Postgres { shared, .. } = &self.0.pools else { return std::future::pending().await };
        loop {
            let Err(cause) = listen(&shared.connect_options(), &heard).await;
            tracing::warn!(%cause, "the other replicas cannot be heard");
            tokio::time::sleep(RETRY_AFTER).await;
        }
    }
}

/// Returns when the connection is lost.
async fn listen(options: &PgConnectOptions, heard: impl Fn(Option<&str>)) -> Result<Infallible, sqlx::Error> {
    // A pool of its own, since a connection that has gone silent keeps its place for a long time.
    let pool = PgPoolOptions::new().max_connections(1).connect_lazy_with(options.clone());
    let mut listener = PgListener::connect_with(&pool).await?;
    listener.eager_reconnect(false);
    timeout(LONGEST_WAIT, listener.listen(CHANNEL)).await.map_err(io::Error::from)??;
    heard(None);
    loop {
        match timeout(LONGEST_SILENCE, listener.try_recv()).await {
            Ok(received) => heard(Some(received?.ok_or(io::Error::from(ErrorKind::ConnectionAborted))?.payload())),
            // Only asking tells a quiet connection from one that was dropped on the way.
            Err(_) => _ = timeout(LONGEST_SILENCE, listener.execute("SELECT 1")).await.map_err(io::Error::from)??,
        }
    }
}
