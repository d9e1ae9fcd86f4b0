//! What a poll's audience is shown.

use axum::extract::FromRequestParts;
use http::HeaderMap;
use http::request::Parts;
use quizhall_api::polls::{Ballot, PollState, Stage};
use quizhall_core::id::StudentId;
use quizhall_core::image::ImageId;
use quizhall_core::t;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::store::{self, Poll};
use super::tally;
use crate::db::{Stored, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::events::Watcher;
use crate::platform::gate::Caller;
use crate::platform::http::{Cookie, EventStream, File, Json, Path, WithCookies};
use crate::platform::routes::Documented;
use crate::platform::secret::{Secret, SecretHash};
use crate::teaching::courses::claims;

/// Someone with a poll's code. Only the routes under `/me` know their account.
pub struct Visitor {
    caller: Option<Caller>,
    browser: Secret,
    is_new: bool,
}

impl FromRequestParts<App> for Visitor {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        let known = Cookie::VOTER.secret(&app.settings, &parts.headers);
        let (caller, is_new) = (parts.extensions.get().cloned(), known.is_none());
        Ok(Self { caller, browser: known.map_or_else(|| Secret::generate(""), Ok)?, is_new })
    }
}

impl Documented for Visitor {}

/// What a student's vote in their classroom's poll is stored under.
pub fn voter_in_classroom(code: &str, student: StudentId) -> SecretHash {
    Secret::presented(&format!("{code} {student}")).hash()
}

impl Visitor {
    /// The poll, and what tells this voter from its others. A browser is another voter in each poll.
    pub async fn admit(&self, app: &App, code: &str) -> Result<(Poll, SecretHash), ApiError> {
        let poll = store::by_code(&mut app.db.lookup(), code).await?;
        let voter = match (poll.classroom_id, &self.caller) {
            (None, _) => Secret::presented(&self.browser.derive(&poll.code)).hash(),
            (Some(_), None) => {
                return Err(ApiError::forbidden(
                    "sign_in_required",
                    t!("This poll is for one classroom. Sign in to vote."),
                ));
            }
            (Some(classroom), Some(caller)) => {
                let not_in =
                    || ApiError::forbidden("not_in_classroom", t!("This poll is for a classroom that you are not in."));
                voter_in_classroom(&poll.code, claims::seat(app, caller, classroom).await?.ok_or_else(not_in)?)
            }
        };
        Ok((poll, voter))
    }

    pub async fn ballot(
        self,
        app: &App,
        poll: &Poll,
        voter: &SecretHash,
    ) -> Result<WithCookies<Json<Ballot>>, ApiError> {
        let own = sql("SELECT vote FROM poll_votes WHERE poll_id = $1 AND voter_hash = $2").bind(poll.id).bind(voter);
        let vote = own.column(&mut app.db.lookup()).await?.pop().map_or(Value::Null, |Stored(vote)| vote);
        let answer = poll.content.0.as_shown(&poll.layout.0, &vote)?;
        let cookie = self.is_new.then(|| Cookie::VOTER.set(&app.settings, &self.browser.reveal()));
        Ok(WithCookies(cookie.into_iter().collect(), Json(Ballot { stage: stage(app, poll).await?, answer })))
    }
}

async fn stage(app: &App, poll: &Poll) -> Result<Stage, ApiError> {
    let mut stage = Stage { state: poll.state, question: None, tally: None, key: None };
    if poll.state != PollState::Draft {
        stage.question = Some(poll.question());
        if poll.show_tally || poll.show_key {
            let (tally, key) = tally::read(&mut app.db.lookup(), poll).await?;
            (stage.tally, stage.key) = (poll.show_tally.then_some(tally), poll.show_key.then_some(key));
        }
    }
    Ok(stage)
}

#[derive(Deserialize, JsonSchema)]
pub struct ByCode {
    pub code: String,
}

pub async fn show(
    app: App,
    visitor: Visitor,
    Path(ByCode { code }): Path<ByCode>,
) -> Result<WithCookies<Json<Ballot>>, ApiError> {
    let (poll, voter) = visitor.admit(&app, &code).await?;
    visitor.ballot(&app, &poll, &voter).await
}

async fn read(app: &App, code: &str) -> Result<Stage, ApiError> {
    stage(app, &store::by_code(&mut app.db.reader(), code).await?).await
}

pub async fn stream(
    app: App,
    visitor: Visitor,
    Path(ByCode { code }): Path<ByCode>,
) -> Result<EventStream<Stage>, ApiError> {
    let (poll, _) = visitor.admit(&app, &code).await?;
    let watcher = Watcher::new(&app, store::audience_topic(poll.id))?;
    let first = read(&app, &code).await?;
    Ok(watcher.stream(store::PACE, first, move |signal| {
        let (app, code) = (app.clone(), code.clone());
        async move { signal.shared(|| read(&app, &code)).await.map(|stage| Stage::clone(&stage)) }
    }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImagePath {
    code: String,
    image_id: ImageId,
}

/// A picture in the explanation is held back with it.
pub async fn image(
    app: App,
    visitor: Visitor,
    Path(ImagePath { code, image_id }): Path<ImagePath>,
    headers: HeaderMap,
) -> Result<File, ApiError> {
    let (poll, _) = visitor.admit(&app, &code).await?;
    let Stage { question, key, .. } = stage(&app, &poll).await?;
    let shown = ImageId::all_in(&json!([json!(question), json!(key)]).to_string()).collect();
    poll.picture(&app, shown, image_id, &headers).await
}
