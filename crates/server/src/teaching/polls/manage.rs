//! The teacher's side of a poll.

use http::HeaderMap;
use quizhall_api::audit::Action;
use quizhall_api::polls::{NewPoll, Poll, PollChanges, PollState, PollSummary};
use quizhall_core::id::PollId;
use quizhall_core::image::ImageId;
use quizhall_core::question::QuestionType;
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{store, tally};
use crate::bank::questions;
use crate::db::{Conn, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::Change;
use crate::platform::error::ApiError;
use crate::platform::events::Watcher;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Done, EventStream, File, Json, Path};
use crate::teaching::courses::classrooms;

async fn summary(app: &App, conn: &mut Conn, poll: &store::Poll) -> Result<PollSummary, ApiError> {
    let classroom_name =
        sql("SELECT name FROM classrooms WHERE id = $1").bind(poll.classroom_id).column(conn).await?.pop();
    Ok(PollSummary {
        id: poll.id,
        code: poll.code.clone(),
        vote_url: app.settings.url(&format!("/vote/{}", poll.code)),
        state: poll.state,
        question_id: poll.question_id,
        excerpt: poll.content.0.excerpt(),
        classroom_id: poll.classroom_id,
        classroom_name,
        votes: poll.votes,
        created_at: poll.created_at,
    })
}

async fn read(app: App, caller: Caller, id: PollId) -> Result<Poll, ApiError> {
    let mut conn = app.db.reader();
    let poll = store::own(&mut conn, &caller, id).await?;
    let (tally, key) = tally::read(&mut conn, &poll).await?;
    let summary = PollSummary { votes: tally.votes, ..summary(&app, &mut conn, &poll).await? };
    Ok(Poll { summary, question: poll.question(), show_tally: poll.show_tally, show_key: poll.show_key, tally, key })
}

pub async fn list(app: App, caller: Caller) -> Result<Json<Vec<PollSummary>>, ApiError> {
    caller.require_teacher()?;
    let (mut conn, mut summaries) = (app.db.reader(), Vec::new());
    for poll in store::select().then("WHERE owner_id = $1 ORDER BY id DESC").bind(caller.user).all(&mut conn).await? {
        summaries.push(summary(&app, &mut conn, &poll).await?);
    }
    Ok(Json(summaries))
}

pub async fn create(app: App, caller: Caller, Json(new): Json<NewPoll>) -> Result<Created<Poll>, ApiError> {
    caller.require_teacher()?;
    let mut change = app.change(&caller).await?;
    let question = questions::load_by_id(&mut change, &caller, new.question_id).await?;
    let content = question
        .published
        .filter(|content| matches!(content.config.question_type(), QuestionType::Mcq | QuestionType::Short));
    let content = content
        .ok_or_else(|| Invalid::new("questionId", t!("A poll takes a published question of type mcq or short.")))?;
    if let Some(classroom) = new.classroom_id {
        classrooms::load(&mut change, &caller, classroom).await?;
    }
    let (id, code): (PollId, String) = loop {
        let insert =
            sql("INSERT INTO polls (owner_id, classroom_id, code, question_id, content, state, created_at, layout)
             VALUES ($1, $2, $3, $4, $5, 'draft', $6, $7) ON CONFLICT (code) DO NOTHING RETURNING id, code")
            .bind(caller.user)
            .bind(new.classroom_id)
            .bind(store::new_code()?)
            .bind(question.id)
            .bind(json!(content).to_string())
            .bind(change.now)
            .bind(Stored(content.plain_layout()));
        if let Some(inserted) = insert.optional(&mut change).await? {
            break inserted;
        }
    };
    store::album(id).take(&mut change, question.pool_id, &content.images()).await?;
    change.commit(Action::PollCreate, id, json!({ "code": code })).await?;
    read(app, caller, id).await.map(Created)
}

pub async fn show(app: App, caller: Caller, Path(ById { id }): Path<ById<PollId>>) -> Result<Json<Poll>, ApiError> {
    read(app, caller, id).await.map(Json)
}

pub async fn stream(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PollId>>,
) -> Result<EventStream<Poll>, ApiError> {
    let watcher = Watcher::new(&app, store::projector_topic(id))?;
    let first = read(app.clone(), caller.clone(), id).await?;
    Ok(watcher.stream(store::PACE, first, move |_| read(app.clone(), caller.clone(), id)))
}

async fn lock(app: &App, caller: &Caller, id: PollId) -> Result<(Change, store::Poll), ApiError> {
    let mut change = app.change(caller).await?;
    sql("SELECT id FROM polls WHERE id = $1").bind(id).locking().run(&mut change).await?;
    let poll = store::own(&mut change, caller, id).await?;
    Ok((change, poll))
}

async fn commit(app: &App, change: Change, poll: &store::Poll, action: Action) -> Result<(), ApiError> {
    change.commit(action, poll.id, json!({ "code": poll.code, "state": poll.state })).await?;
    app.announce(&store::projector_topic(poll.id)).await;
    app.announce(&store::audience_topic(poll.id)).await;
    Ok(())
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PollId>>,
    Json(PollChanges { open, show_tally, show_key }): Json<PollChanges>,
) -> Result<Json<Poll>, ApiError> {
    let (mut change, mut poll) = lock(&app, &caller, id).await?;
    (poll.state, poll.show_key) = match (open, show_key) {
        (Some(true), Some(true)) => {
            return Err(Invalid::new("showKey", t!("An open poll does not show its key.")).into());
        }
        (Some(true), _) => (PollState::Open, false),
        (Some(false), _) | (_, Some(true)) if poll.state == PollState::Draft => {
            return Err(ApiError::conflict("illegal_transition", t!("The poll has not been opened yet.")));
        }
        (Some(false), _) | (_, Some(true)) => (PollState::Closed, show_key.unwrap_or(poll.show_key)),
        (None, _) => (poll.state, show_key.unwrap_or(poll.show_key)),
    };
    sql("UPDATE polls SET state = $2, show_tally = $3, show_key = $4 WHERE id = $1")
        .bind(id)
        .bind(poll.state.as_str())
        .bind(show_tally.unwrap_or(poll.show_tally))
        .bind(poll.show_key)
        .run(&mut change)
        .await?;
    commit(&app, change, &poll, Action::PollUpdate).await?;
    read(app, caller, id).await.map(Json)
}

pub async fn delete(app: App, caller: Caller, Path(ById { id }): Path<ById<PollId>>) -> Result<Done, ApiError> {
    let (mut change, poll) = lock(&app, &caller, id).await?;
    sql("DELETE FROM polls WHERE id = $1").bind(id).run(&mut change).await?;
    commit(&app, change, &poll, Action::PollDelete).await.map(|()| Done)
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImagePath {
    id: PollId,
    image_id: ImageId,
}

pub async fn image(
    app: App,
    caller: Caller,
    Path(ImagePath { id, image_id }): Path<ImagePath>,
    headers: HeaderMap,
) -> Result<File, ApiError> {
    let poll = store::own(&mut app.db.reader(), &caller, id).await?;
    poll.picture(&app, poll.content.0.images(), image_id, &headers).await
}
