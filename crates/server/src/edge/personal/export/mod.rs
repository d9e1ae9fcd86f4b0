//! One zip of a person's data. It is read with that person's own rights, whoever asks for it, and sent as it is made.

mod account;
mod answer_files;
mod archive;
mod attempt_page;
mod attempts;
mod classrooms;
mod index;
mod page;
mod pictures;
mod practice;
mod quizzes;
mod table;
mod words;

use archive::Archive;
use axum::response::IntoResponse;
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use quizhall_core::day::Day;
use quizhall_core::id::UserId;
use serde_json::json;

use crate::db::{Turns, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, File, Path};
use crate::platform::work;
use crate::teaching::courses::claims;

/// Bounds the memory of the zips that are on their way.
struct Downloads(Turns);

impl Default for Downloads {
    fn default() -> Self {
        Self(Turns::new(4, 1))
    }
}

async fn fill(archive: &mut Archive, person: &Caller, name: String) -> Result<(), ApiError> {
    account::add(archive, person).await?;
    classrooms::add(archive, person).await?;
    attempts::add(archive, person).await?;
    practice::add(archive, person).await?;
    quizzes::add(archive, person).await?;
    index::add(archive, name).await
}

async fn download(app: App, caller: Caller, user: UserId) -> Result<File, ApiError> {
    let account = sql("SELECT name, role FROM users WHERE id = $1 AND erased_at IS NULL").bind(user);
    let (name, role) = account.optional(&mut app.db.lookup()).await?.ok_or_else(|| missing(Sought::Account))?;
    let turn = work::turn_of(&app.state::<Downloads>().0).await?;
    claims::catch_up(&app, claims::Of::User(user)).await?;
    app.change(&caller).await?.commit(Action::UserExport, user, json!({})).await?;

    let (person, today) = (caller.reading_as(user, role), Day::at(app.now(), 0));
    let body = archive::stream(app, move |mut archive| async move {
        let _turn = turn;
        fill(&mut archive, &person, name).await?;
        archive.finish().await
    });
    let disposition = format!(r#"attachment; filename="quizhall-data-{user}-{today}.zip""#);
    Ok(File(([(CONTENT_TYPE, "application/zip"), (CONTENT_DISPOSITION, &disposition)], body).into_response()))
}

pub async fn own(app: App, caller: Caller) -> Result<File, ApiError> {
    let user = caller.user;
    download(app, caller, user).await
}

pub async fn for_someone(app: App, caller: Caller, Path(ById { id }): Path<ById<UserId>>) -> Result<File, ApiError> {
    download(app, caller, id).await
}

/// What Quizhall would refuse the person is left out. Any other error ends the download.
fn unless_refused<T>(read: Result<T, ApiError>) -> Result<Option<T>, ApiError> {
    match read {
        Err(error) if !error.is_failure() => Ok(None),
        read => read.map(Some),
    }
}
