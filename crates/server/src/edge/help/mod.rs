//! The help assistant: a model that answers a teacher from the manual and from their own data, and changes nothing.

mod conversation;
mod guide;
mod provider;
mod refusal;
mod results;
mod token;
mod tools;

use std::time::Duration;

use axum::Extension;
use http::StatusCode;
use provider::Provider;
use quizhall_api::help::{HelpAnswer, HelpDraft, HelpPreview, HelpQuestion, SentPiece};
use quizhall_core::access::Access::FullSession;
use quizhall_core::placeholders::{Person, Piece, Placeholders};
use quizhall_core::t;
use quizhall_core::text::{MAX_NAME_CHARS, Subject, check_optional, check_required};

use crate::db::sql;
use crate::identity::accounts::throttle::{self, Allowance};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;
use crate::platform::routes::{OwnRouter, Routes};
use crate::platform::settings::HelpModel;
use crate::platform::work;
use crate::teaching::courses::SHOWN_ADDRESS;

const MAX_QUESTION_CHARS: usize = 4000;
const QUESTIONS_AT_ONCE: u32 = 20;
const ONE_MORE_QUESTION_EVERY: Duration = Duration::from_secs(60);

pub fn routes(routes: &mut Routes) {
    routes.section("Help");
    routes.post("/app/api/help", FullSession, ask, "Ask the help assistant");
    routes.post("/app/api/help/preview", FullSession, preview, "Show a question as the model's provider would get it");
}

fn model_for(app: &App, caller: &Caller) -> Result<HelpModel, ApiError> {
    caller.require_teacher()?;
    let message = t!("The help assistant is off. Whoever runs this server can turn it on with QUIZ_LLM_URL.");
    app.settings.help.clone().ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "help_is_off", message))
}

/// Every student of the caller's courses, as the roster and as their own account name them.
async fn placeholders(app: &App, caller: &Caller) -> Result<Placeholders, ApiError> {
    let lines = sql(format!(
        "SELECT s.id, s.name, {SHOWN_ADDRESS}, u.name, u.email FROM course_staff seat
         JOIN classrooms c ON c.course_id = seat.course_id JOIN students s ON s.classroom_id = c.id
         LEFT JOIN users u ON u.id = s.user_id WHERE seat.user_id = $1 ORDER BY s.id"
    ));
    let lines: Vec<(_, _, _, Option<_>, Option<_>)> = lines.bind(caller.user).all(&mut app.db.reader()).await?;
    let person =
        |(line, name, email, account_name, account_email)| Person { line, name, email, account_name, account_email };
    app.heavy(async move { Ok(Placeholders::new(lines.into_iter().map(person), guide::everyday_words())) }).await
}

async fn preview(app: App, caller: Caller, Json(draft): Json<HelpDraft>) -> Result<Json<HelpPreview>, ApiError> {
    model_for(&app, &caller)?;
    check_required("question", Subject::Question, &draft.question, MAX_QUESTION_CHARS)?;
    let mut placeholders = placeholders(&app, &caller).await?;
    let pieces = app.heavy(async move { Ok(placeholders.pieces(&draft.question)) }).await?;
    Ok(Json(HelpPreview {
        pieces: pieces.into_iter().map(|Piece { sent, hides }| SentPiece { sent, hides }).collect(),
    }))
}

async fn ask(
    app: App,
    caller: Caller,
    Extension(OwnRouter(router)): Extension<OwnRouter>,
    Json(question): Json<HelpQuestion>,
) -> Result<Json<HelpAnswer>, ApiError> {
    let model = model_for(&app, &caller)?;
    check_required("question", Subject::Question, &question.question, MAX_QUESTION_CHARS)?;
    check_optional("page", Subject::Page, question.page.as_deref(), MAX_NAME_CHARS)?;
    throttle::take(
        &app,
        &[Allowance::new(&format!("help {}", caller.user), QUESTIONS_AT_ONCE, ONE_MORE_QUESTION_EVERY)],
    )
    .await?;
    let provider = Provider::new(model).map_err(ApiError::internal)?;
    let mut placeholders = placeholders(&app, &caller).await?;
    // On a task of its own, the token ends even if the teacher closes the page.
    let answering = async move {
        let (token, api) =
            token::issue(&app, &caller, router, provider.longest_step() * conversation::MAX_STEPS).await?;
        let answer = conversation::hold(&provider, &tools::Tools::new(api), &mut placeholders, question).await;
        token::end(&app, token).await?;
        answer
    };
    work::to_the_end(answering).await.map(Json)
}
