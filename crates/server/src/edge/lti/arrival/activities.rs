//! The activities of an LMS course, and what each opens.

use quizhall_api::lms::{ActivityTarget, LmsActivity};
use quizhall_core::id::{ClassroomId, DeckId, EvaluationId, LtiContextId, LtiLinkId};
use quizhall_core::t;
use serde::Deserialize;

use super::contexts::{Tied, as_name};
use crate::db::{Conn, DbError, sql};
use crate::edge::lti::message::Launch;
use crate::platform::error::ApiError;

/// The custom parameters by which a deep-linked activity says what it opens.
pub const EVALUATION: &str = "evaluation";
pub const DECK: &str = "deck";

const COLUMNS: &str = "id, title, evaluation_id, deck_id, opens_classroom, parameter, line_item_url";

#[derive(Deserialize)]
struct Row {
    id: LtiLinkId,
    title: String,
    evaluation_id: Option<EvaluationId>,
    deck_id: Option<DeckId>,
    opens_classroom: bool,
    parameter: String,
    line_item_url: Option<String>,
}

impl From<Row> for LmsActivity {
    fn from(row: Row) -> Self {
        let evaluation = row.evaluation_id.map(|id| ActivityTarget::Evaluation { id });
        let deck = row.deck_id.map(|id| ActivityTarget::Deck { id });
        let classroom = row.opens_classroom.then_some(ActivityTarget::Classroom);
        Self { id: row.id, title: row.title, target: evaluation.or(deck).or(classroom) }
    }
}

pub async fn all(conn: &mut Conn, context: LtiContextId) -> Result<Vec<LmsActivity>, DbError> {
    let rows = sql(format!("SELECT {COLUMNS} FROM lti_links WHERE context_id = $1 ORDER BY id DESC")).bind(context);
    Ok(rows.all::<Row>(conn).await?.into_iter().map(LmsActivity::from).collect())
}

pub fn not_in_classroom() -> ApiError {
    ApiError::not_found(t!("The classroom has no such evaluation or deck. It may have been deleted."))
}

pub async fn is_in(conn: &mut Conn, classroom: ClassroomId, target: ActivityTarget) -> Result<bool, DbError> {
    let (table, id) = match target {
        ActivityTarget::Evaluation { id } => ("all_evaluations", id.0),
        ActivityTarget::Deck { id } => ("decks", id.0),
        ActivityTarget::Classroom => return Ok(true),
    };
    sql(format!("SELECT 1 FROM {table} WHERE id = $1 AND classroom_id = $2"))
        .bind(id)
        .bind(classroom)
        .exists(conn)
        .await
}

pub async fn aim(conn: &mut Conn, link: LtiLinkId, target: Option<ActivityTarget>) -> Result<(), DbError> {
    let (evaluation, deck) = match target {
        Some(ActivityTarget::Evaluation { id }) => (Some(id), None),
        Some(ActivityTarget::Deck { id }) => (None, Some(id)),
        Some(ActivityTarget::Classroom) | None => (None, None),
    };
    let update = sql("UPDATE lti_links SET evaluation_id = $2, deck_id = $3, opens_classroom = $4 WHERE id = $1");
    update
        .bind(link)
        .bind(evaluation)
        .bind(deck)
        .bind(target == Some(ActivityTarget::Classroom))
        .run(conn)
        .await
        .map(drop)
}

/// What the launch's custom parameter names, and that parameter as it is stored.
fn named(launch: &Launch) -> Option<(ActivityTarget, String)> {
    let id = |name: &str| launch.custom.get(name)?.trim().parse().ok().map(|id: i64| (id, format!("{name}={id}")));
    let evaluation = id(EVALUATION).map(|(id, text)| (ActivityTarget::Evaluation { id: EvaluationId(id) }, text));
    evaluation.or_else(|| id(DECK).map(|(id, text)| (ActivityTarget::Deck { id: DeckId(id) }, text)))
}

/// Stores what a launch says of its activity, under the classroom's lock. Also says whether that matters to grades.
pub async fn note(
    conn: &mut Conn,
    tied: Tied,
    launch: &Launch,
    (external_id, title): (&str, Option<&str>),
) -> Result<(LmsActivity, bool), DbError> {
    let find = sql(format!("SELECT {COLUMNS} FROM lti_links WHERE context_id = $1 AND external_id = $2"));
    let insert = sql(format!("INSERT INTO lti_links (context_id, external_id) VALUES ($1, $2) RETURNING {COLUMNS}"));
    let row: Row = match find.bind(tied.id).bind(external_id).optional(conn).await? {
        Some(row) => row,
        None => insert.bind(tied.id).bind(external_id).one(conn).await?,
    };
    let title = title.and_then(as_name).unwrap_or_else(|| row.title.clone());
    let offered = launch.grades.as_ref().map(|grades| grades.line_item_url.as_ref().map(ToString::to_string));
    let line_item_url = offered.unwrap_or_else(|| row.line_item_url.clone());
    let newly_named = named(launch).filter(|(_, parameter)| *parameter != row.parameter);
    let matters = newly_named.is_some() || line_item_url != row.line_item_url;
    if matters || title != row.title {
        let parameter = newly_named.as_ref().map_or(&row.parameter, |(_, parameter)| parameter);
        let update = sql("UPDATE lti_links SET title = $2, line_item_url = $3, parameter = $4 WHERE id = $1");
        update.bind(row.id).bind(&title).bind(line_item_url).bind(parameter).run(conn).await?;
    }
    let mut activity = LmsActivity { title, ..row.into() };
    if let Some((target, _)) = newly_named {
        // The copy of last year's course names last year's evaluations.
        activity.target = is_in(conn, tied.classroom_id, target).await?.then_some(target);
        aim(conn, activity.id, activity.target).await?;
    }
    Ok((activity, matters))
}
