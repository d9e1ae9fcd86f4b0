//! A deck is a question file. A student who takes it imports it as a quiz of their own, and so never reads the pool.

use quizhall_api::courses::{Deck, DeckQuestions, NewDeck};
use quizhall_core::id::{ClassroomId, CourseId, DeckId, QuestionId, UserId};
use quizhall_core::question::Marks;
use quizhall_core::text::checked_name;
use quizhall_core::{Invalid, t};
use quizhall_formats::{Export, ExportFormat, Item, MAX_FILE_BYTES};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{classrooms, source};
use crate::bank::{export, pools};
use crate::db::{Conn, DbError, Storable, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::blobs::NewBlob;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Done, Json, Path};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeckPath {
    id: ClassroomId,
    deck_id: DeckId,
}

/// The teacher's questions, in the order of a deck's file.
#[derive(Serialize, Deserialize)]
pub struct Listed(pub Vec<QuestionId>);

impl Storable for Listed {}

/// Newest first.
pub async fn of_classroom(conn: &mut Conn, classroom: ClassroomId, user: UserId) -> Result<Vec<Deck>, DbError> {
    let decks = sql(r#"SELECT d.id, d.name, d.question_count AS "questionCount", own.id AS "poolId",
             (own.deck_edition < d.edition) IS TRUE AS "hasUpdate"
         FROM decks d LEFT JOIN pools own ON own.id = (
             SELECT MAX(p.id) FROM deck_copies c JOIN pools p ON p.id = c.pool_id
             WHERE c.deck_id = d.id AND p.owner_id = $2 AND p.state = 'live')
         WHERE d.classroom_id = $1 ORDER BY d.id DESC"#);
    decks.bind(classroom).bind(user).all(conn).await
}

pub async fn load(conn: &mut Conn, caller: &Caller, classroom: ClassroomId, id: DeckId) -> Result<Deck, ApiError> {
    let decks = of_classroom(conn, classroom, caller.user).await?;
    decks.into_iter().find(|deck| deck.id == id).ok_or_else(|| missing(Sought::Deck))
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Vec<Deck>>, ApiError> {
    let mut conn = app.db.reader();
    classrooms::load(&mut conn, &caller, id).await?;
    Ok(Json(of_classroom(&mut conn, id, caller.user).await?))
}

/// The teacher's marks, tags and name for a question are their own notes, and a rubric and criteria are for graders.
fn for_students(mut item: Item) -> Item {
    item.content.config.remove_rubrics();
    Item { name: None, marks: Marks::default(), tags: Default::default(), source_id: None, history: Vec::new(), ..item }
}

async fn write_file(
    mut conn: Conn,
    caller: Caller,
    course: CourseId,
    title: String,
    question_ids: Vec<QuestionId>,
) -> Result<(Listed, NewBlob), ApiError> {
    let (mut deck, mut listed) = (Export { title, ..Export::default() }, Vec::new());
    for (pool, mut ids) in source::by_pool(&mut conn, course, &question_ids).await? {
        let pool = pools::load(&mut conn, &caller, pool).await?;
        ids.sort_unstable();
        ids.dedup();
        listed.extend(&ids);
        let Export { items, images, .. } = export::gather(&mut conn, &caller, &pool, Some(ids)).await?;
        deck.items.extend(items.into_iter().map(for_students));
        deck.images.extend(images);
    }
    if deck.items.len() != listed.len() {
        return Err(ApiError::overtaken());
    }
    let file = quizhall_formats::write(&deck, ExportFormat::Yaml).map_err(ApiError::internal)?.bytes;
    if listed.is_empty() || file.len() > MAX_FILE_BYTES {
        return Err(Invalid::new(
            "questionIds",
            t!("A deck holds from one question to {max} MiB of them.", max = MAX_FILE_BYTES >> 20),
        )
        .into());
    }
    Ok((Listed(listed), NewBlob::new(file, "text/yaml")))
}

/// Makes a deck, or with `again` a new edition of that one.
async fn publish(
    app: App,
    caller: Caller,
    id: ClassroomId,
    again: Option<DeckId>,
    NewDeck { name, question_ids }: NewDeck,
) -> Result<Deck, ApiError> {
    let mut conn = app.db.reader();
    let classroom = classrooms::load(&mut conn, &caller, id).await?;
    if let Some(deck) = again {
        load(&mut conn, &caller, id, deck).await?;
    }
    let name = checked_name(&name)?.to_owned();
    let _turn = app.file_turn().await?;
    let writing = write_file(conn, caller.clone(), classroom.course_id, name.clone(), question_ids);
    let (listed, file) = app.heavy(writing).await?;
    file.stage(&app).await?;
    let mut change = app.change(&caller).await?;
    let (hash, question_count) = (file.finish(&mut change).await?, listed.0.len() as u64);
    let (write, action) = match again {
        None => (
            "INSERT INTO decks (classroom_id, name, question_count, blob_hash, question_ids) VALUES ($1, $2, $3, $4, $5)",
            Action::ClassroomAddDeck,
        ),
        Some(_) => (
            "UPDATE decks SET name = $2, question_count = $3, blob_hash = $4, question_ids = $5,
                 edition = edition + CASE WHEN blob_hash = $4 THEN 0 ELSE 1 END WHERE classroom_id = $1",
            Action::ClassroomUpdateDeck,
        ),
    };
    let write = sql(write).bind(id).bind(&name).bind(question_count).bind(hash).bind(Stored(listed));
    let deck = write.with_some("AND id = $?", again).then("RETURNING id").column(&mut change).await?.pop();
    let deck = deck.ok_or_else(|| missing(Sought::Deck))?;
    change.commit(action, id, json!({ "classroom": classroom.name, "deck": name, "count": question_count })).await?;
    Ok(Deck { id: deck, name, question_count, pool_id: None, has_update: false })
}

pub async fn create(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(deck): Json<NewDeck>,
) -> Result<Created<Deck>, ApiError> {
    publish(app, caller, id, None, deck).await.map(Created)
}

pub async fn publish_again(
    app: App,
    caller: Caller,
    Path(DeckPath { id, deck_id }): Path<DeckPath>,
    Json(deck): Json<NewDeck>,
) -> Result<Json<Deck>, ApiError> {
    publish(app, caller, id, Some(deck_id), deck).await.map(Json)
}

pub async fn questions(
    app: App,
    caller: Caller,
    Path(DeckPath { id, deck_id }): Path<DeckPath>,
) -> Result<Json<DeckQuestions>, ApiError> {
    let mut conn = app.db.reader();
    let classroom = classrooms::load(&mut conn, &caller, id).await?;
    let listed = sql("SELECT question_ids FROM decks WHERE classroom_id = $1 AND id = $2").bind(id).bind(deck_id);
    let Stored(Listed(mut question_ids)) =
        listed.column(&mut conn).await?.pop().ok_or_else(|| missing(Sought::Deck))?;
    app.heavy(async move {
        let in_reach = source::find(&mut conn, classroom.course_id, question_ids.clone()).await?;
        question_ids.retain(|id| in_reach.contains_key(id));
        Ok(Json(DeckQuestions { question_ids }))
    })
    .await
}

pub async fn delete(
    app: App,
    caller: Caller,
    Path(DeckPath { id, deck_id }): Path<DeckPath>,
) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::load(&mut change, &caller, id).await?;
    let delete = sql("DELETE FROM decks WHERE classroom_id = $1 AND id = $2 RETURNING name").bind(id).bind(deck_id);
    let name: String = delete.column(&mut change).await?.pop().ok_or_else(|| missing(Sought::Deck))?;
    change.commit(Action::ClassroomRemoveDeck, id, json!({ "classroom": classroom.name, "deck": name })).await?;
    Ok(Done)
}
