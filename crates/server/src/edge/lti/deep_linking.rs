//! The answer to a deep-linking request: the activities that the teacher picked, signed for the platform.

use std::time::Duration;

use http::HeaderMap;
use quizhall_api::lms::{ActivityTarget, ArrivalStep, DeepLinkingResponse, Picked};
use quizhall_core::points::Points;
use quizhall_core::time::{MINUTE, Timestamp};
use quizhall_core::{Invalid, t};
use serde_json::{Value, json};

use super::arrival::contexts::{self, Tied};
use super::arrival::{activities, pending};
use super::message::{DeepLinkingSettings, Purpose};
use super::{LAUNCH_PATH, keys};
use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::platform::secret::Secret;
use crate::teaching::courses::classrooms;
use crate::teaching::exam::{papers, store};

const MAX_ITEMS: usize = 100;
const LIFETIME: Duration = MINUTE.saturating_mul(5);

/// Moodle's form takes only a whole number up to 100. A platform scales each score to its column.
fn column_maximum(maximum: Points) -> i64 {
    (1..=100).find(|&whole| Points::whole(whole) == maximum).unwrap_or(100)
}

async fn item(
    app: &App,
    conn: &mut Conn,
    (tied, settings): (Tied, &DeepLinkingSettings),
    target: ActivityTarget,
) -> Result<Value, ApiError> {
    if !activities::is_in(conn, tied.classroom_id, target).await? {
        return Err(activities::not_in_classroom());
    }
    // Canvas opens an activity in its own tab only for this name of a window.
    let mut item = json!({ "type": "ltiResourceLink", "url": app.settings.url(LAUNCH_PATH), "window": { "targetName": "_blank" } });
    match target {
        ActivityTarget::Evaluation { id } => {
            let evaluation = store::read_as_stored(app, id).await?;
            item["title"] = json!(evaluation.title);
            item["custom"] = json!({ activities::EVALUATION: id.to_string() });
            // A resit's grade goes into the column of the evaluation that it stands in for.
            if settings.accepts_line_item && evaluation.resit_of.is_none() {
                item["lineItem"] = json!({
                    "label": evaluation.title,
                    "scoreMaximum": column_maximum(papers::of(app, &evaluation).await?.maximum()),
                    "resourceId": format!("evaluation-{id}"),
                    "tag": "quizhall",
                });
            }
        }
        ActivityTarget::Deck { id } => {
            let name = sql("SELECT name FROM decks WHERE id = $1").bind(id).column::<String>(conn).await?.pop();
            item["title"] = json!(name.ok_or_else(activities::not_in_classroom)?);
            item["custom"] = json!({ activities::DECK: id.to_string() });
        }
        ActivityTarget::Classroom => return Err(Invalid::new("targets", t!("Pick evaluations or decks.")).into()),
    }
    Ok(item)
}

/// It changes nothing here, so it can be asked again if the way back fails.
pub async fn respond(
    app: App,
    caller: Caller,
    headers: HeaderMap,
    Path(ById { id }): Path<ById<i64>>,
    Json(Picked { targets }): Json<Picked>,
) -> Result<Json<DeepLinkingResponse>, ApiError> {
    let mut conn = app.db.reader();
    let pending = pending::load_own(&app, &mut conn, (&caller, &headers), id, ArrivalStep::Pick).await?;
    let launch = pending.launch();
    let (Purpose::DeepLinking(settings), Some(tied)) = (&launch.purpose, contexts::find(&mut conn, launch).await?)
    else {
        return Err(pending::gone());
    };
    classrooms::load(&mut conn, &caller, tied.classroom_id).await?;
    if targets.len() > 1 && !settings.accepts_many {
        return Err(Invalid::new("targets", t!("Your LMS takes one activity here. Pick one.")).into());
    }
    if targets.len() > MAX_ITEMS {
        return Err(Invalid::new("targets", t!("Pick at most {max} at a time.", max = MAX_ITEMS)).into());
    }
    let mut items = Vec::new();
    for target in targets {
        items.push(item(&app, &mut conn, (tied, settings), target).await?);
    }
    let seconds = |time: Timestamp| time.0 / 1000;
    let mut claims = json!({
        "iss": launch.platform.client_id,
        "aud": launch.platform.issuer,
        "iat": seconds(app.now()),
        "exp": seconds(app.now() + LIFETIME),
        "nonce": Secret::generate("")?.reveal(),
        "https://purl.imsglobal.org/spec/lti/claim/deployment_id": launch.deployment_id,
        "https://purl.imsglobal.org/spec/lti/claim/message_type": "LtiDeepLinkingResponse",
        "https://purl.imsglobal.org/spec/lti/claim/version": "1.3.0",
        "https://purl.imsglobal.org/spec/lti-dl/claim/content_items": items,
    });
    if let Some(data) = &settings.data {
        claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] = json!(data);
    }
    let jwt = keys::sign(&app, &claims).await?;
    Ok(Json(DeepLinkingResponse { return_url: settings.return_url.to_string(), jwt }))
}
