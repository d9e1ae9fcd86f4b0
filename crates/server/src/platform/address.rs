//! The public URL with which a server last started, for the commands that print links beside it.

use url::Url;

use crate::db::{Db, DbError, sql};

pub async fn record(db: &Db, public_url: &Url) -> Result<(), DbError> {
    let mut tx = db.begin().await?;
    let upsert = sql("INSERT INTO last_start (id, public_url) VALUES (1, $1)
         ON CONFLICT (id) DO UPDATE SET public_url = $1 WHERE last_start.public_url <> $1");
    upsert.bind(public_url.as_str()).run(&mut tx).await?;
    tx.commit().await
}

pub async fn recorded(db: &Db) -> Result<Option<Url>, DbError> {
    let found = sql("SELECT public_url FROM last_start").optional::<(String,)>(&mut db.reader()).await?;
    Ok(found.and_then(|(url,)| url.parse().ok()))
}
