use quizhall_api::practice::Mark;
use quizhall_api::study::{EnabledCount, UnmarkedCount};

use super::QuizPath;
use crate::bank::{marks, pools};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};

async fn clear(app: &App, caller: &Caller, quiz: &str, mark: Mark) -> Result<u64, ApiError> {
    let mut change = app.change(caller).await?;
    let pool = pools::lock_quiz(&mut change, quiz).await?;
    Ok(marks::clear(change, &pool, mark).await?)
}

pub async fn enable_all(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
) -> Result<Json<EnabledCount>, ApiError> {
    Ok(Json(EnabledCount { enabled_count: clear(&app, &caller, &name, Mark::Disabled).await? }))
}

pub async fn unmark_all(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
) -> Result<Json<UnmarkedCount>, ApiError> {
    Ok(Json(UnmarkedCount { unmarked_count: clear(&app, &caller, &name, Mark::Important).await? }))
}
