//! Replicas on one PostgreSQL tell each other what has changed. A SQLite file has one server, and nobody to tell.

use std::convert::Infallible;
use std::time::Duration;

use sqlx::PgPool;
use sqlx::postgres::PgListener;

use super::{Db, DbError, Pools, sql};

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
        let Pools::Postgres { shared: pool, .. } = &self.0.pools else { return std::future::pending().await };
        loop {
            if let Err(cause) = listen(pool, &heard).await {
                tracing::warn!(%cause, "the other replicas cannot be heard");
            }
            tokio::time::sleep(RETRY_AFTER).await;
        }
    }
}

/// Returns when the connection is lost.
async fn listen(pool: &PgPool, heard: impl Fn(Option<&str>)) -> Result<(), sqlx::Error> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.listen(CHANNEL).await?;
    heard(None);
    while let Some(notification) = listener.try_recv().await? {
        heard(Some(notification.payload()));
    }
    Ok(())
}
