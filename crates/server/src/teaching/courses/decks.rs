//! A deck is a question file. A student who takes it imports it as a quiz of their own, and so never reads the pool.

use quizhall_api::courses::{Deck, NewDeck};
use quizhall_core::Invalid;
use quizhall_core::id::{ClassroomId, CourseId, DeckId, PoolId, QuestionId, UserId};
use quizhall_core::question::{Config, Marks};
use quizhall_core::slug::Slug;
use quizhall_core::text::checked_name;
use quizhall_formats::{Export, ExportFormat, Item, MAX_FILE_BYTES};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{claims, classrooms, source};
use crate::bank::import::{self, Mode, Target};
use crate::bank::{destroy, export, pools};
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::blobs::NewBlob;
use crate::platform::error::{ApiError, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Done, Json, Path};
use crate::platform::work;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeckPath {
    id: ClassroomId,
    deck_id: DeckId,
}

/// Newest first.
pub async fn of_classroom(conn: &mut Conn, classroom: ClassroomId, user: UserId) -> Result<Vec<Deck>, DbError> {
    let decks = sql("SELECT d.id, d.name, d.question_count AS \"questionCount\",
             (SELECT MAX(p.id) FROM deck_copies c JOIN pools p ON p.id = c.pool_id
              WHERE c.deck_id = d.id AND p.owner_id = $2 AND p.state = 'live') AS \"poolId\"
         FROM decks d WHERE d.classroom_id = $1 ORDER BY d.id DESC");
    decks.bind(classroom).bind(user).all(conn).await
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

/// The teacher's marks, tags and name for a question are their own notes, and a rubric is for graders.
fn for_students(mut item: Item) -> Item {
    if let Config::Open(open) = &mut item.content.config {
        open.rubric = None;
    }
    Item { name: None, marks: Marks::default(), tags: Default::default(), ..item }
}

/// Gives the number of its questions too.
async fn write_file(
    mut conn: Conn,
    caller: Caller,
    course: CourseId,
    title: String,
    question_ids: Vec<QuestionId>,
) -> Result<(u64, NewBlob), ApiError> {
    let mut deck = Export { title, ..Export::default() };
    for (pool, ids) in source::by_pool(&mut conn, course, &question_ids).await? {
        let pool = pools::load(&mut conn, &caller, pool).await?;
        let Export { items, images, .. } = export::gather(&mut conn, &caller, &pool, Some(ids)).await?;
        deck.items.extend(items.into_iter().map(for_students));
        deck.images.extend(images);
    }
    let question_count = deck.items.len() as u64;
    let file = quizhall_formats::write(&deck, ExportFormat::Yaml).map_err(ApiError::internal)?.bytes;
    if question_count == 0 || file.len() > MAX_FILE_BYTES {
        return Err(Invalid::new(
            "questionIds",
            format!("A deck holds from one question to {} MiB of them.", MAX_FILE_BYTES >> 20),
        )
        .into());
    }
    Ok((question_count, NewBlob::new(file, "text/yaml")))
}

pub async fn create(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(NewDeck { name, question_ids }): Json<NewDeck>,
) -> Result<Created<Deck>, ApiError> {
    let mut conn = app.db.reader();
    let classroom = classrooms::load(&mut conn, &caller, id).await?;
    let name = checked_name(&name)?.to_owned();
    let _turn = app.file_turn().await?;
    let writing = write_file(conn, caller.clone(), classroom.course_id, name.clone(), question_ids);
    let (question_count, file) = app.heavy(writing).await?;
    file.stage(&app).await?;
    let mut change = app.change(&caller).await?;
    let insert =
        sql("INSERT INTO decks (classroom_id, name, question_count, blob_hash) VALUES ($1, $2, $3, $4) RETURNING id");
    let hash = file.finish(&mut change).await?;
    let (deck,) = insert.bind(id).bind(&name).bind(question_count).bind(hash).one(&mut change).await?;
    change
        .commit(
            Action::ClassroomAddDeck,
            id,
            json!({ "classroom": classroom.name, "deck": name, "count": question_count }),
        )
        .await?;
    Ok(Created(Deck { id: deck, name, question_count, pool_id: None }))
}

pub async fn delete(
    app: App,
    caller: Caller,
    Path(DeckPath { id, deck_id }): Path<DeckPath>,
) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::load(&mut change, &caller, id).await?;
    let delete = sql("DELETE FROM decks WHERE classroom_id = $1 AND id = $2 RETURNING name").bind(id).bind(deck_id);
    let name: String = delete.column(&mut change).await?.pop().ok_or_else(|| missing("deck"))?;
    change.commit(Action::ClassroomRemoveDeck, id, json!({ "classroom": classroom.name, "deck": name })).await?;
    Ok(Done)
}

/// Asking again gives the same quiz, also while the first request is still under way.
pub async fn take(app: App, caller: Caller, Path(ById { id }): Path<ById<DeckId>>) -> Result<Json<Deck>, ApiError> {
    let classroom = sql("SELECT classroom_id FROM decks WHERE id = $1").bind(id).column(&mut app.db.reader()).await?;
    let classroom = *classroom.first().ok_or_else(|| missing("deck"))?;
    claims::seat(&app, &caller, classroom).await?.ok_or_else(|| missing("deck"))?;
    // A client that hangs up must not leave a quiz that is not noted as its copy.
    let taking = async move { work::until_current(|| try_to_take(&app, &caller, classroom, id)).await };
    work::to_the_end(taking).await.map(Json)
}

async fn load(conn: &mut Conn, caller: &Caller, classroom: ClassroomId, id: DeckId) -> Result<Deck, ApiError> {
    let decks = of_classroom(conn, classroom, caller.user).await?;
    decks.into_iter().find(|deck| deck.id == id).ok_or_else(|| missing("deck"))
}

/// Gives `None` if another request took the name that the copy was to have.
async fn try_to_take(app: &App, caller: &Caller, classroom: ClassroomId, id: DeckId) -> Result<Option<Deck>, ApiError> {
    let mut conn = app.db.reader();
    let deck = load(&mut conn, caller, classroom, id).await?;
    if deck.pool_id.is_some() {
        return Ok(Some(deck));
    }
    // Chosen before the wait for a turn, so that requests which wait together want one name, and only one gets it.
    let slug = pools::free_slug(&mut conn, caller.user, Slug::from_title(&deck.name)).await?;
    let hash = sql("SELECT blob_hash FROM decks WHERE id = $1").bind(id).column(&mut conn).await?.pop();
    let file = import::parse_stored(app, hash.ok_or_else(|| missing("deck"))?).await?;
    let target = Target::New { slug: slug.clone(), name: deck.name.clone() };
    let imported = import::run(app.clone(), caller.clone(), target, file, Mode::default()).await;
    match (imported, pools::load_quiz(&mut conn, caller.user, slug.as_str()).await) {
        (Ok(_), pool) => keep_one(app, caller, classroom, id, pool?.id).await.map(Some),
        (Err(_), Ok(_)) => Ok(None),
        (Err(error), Err(_)) => Err(error),
    }
}

/// Notes a new pool as the caller's copy, or destroys it if another request has noted one meanwhile.
async fn keep_one(
    app: &App,
    caller: &Caller,
    classroom: ClassroomId,
    id: DeckId,
    pool: PoolId,
) -> Result<Deck, ApiError> {
    let mut tx = app.db.begin().await?;
    sql("SELECT id FROM decks WHERE id = $1").bind(id).locking().run(&mut tx).await?;
    let deck = load(&mut tx, caller, classroom, id).await?;
    if deck.pool_id.is_none() {
        sql("INSERT INTO deck_copies (deck_id, pool_id) VALUES ($1, $2)").bind(id).bind(pool).run(&mut tx).await?;
        tx.commit().await?;
        return Ok(Deck { pool_id: Some(pool), ..deck });
    }
    sql("UPDATE pools SET state = 'importing' WHERE id = $1").bind(pool).run(&mut tx).await?;
    tx.commit().await?;
    destroy::pool(app, pool).await?;
    Ok(deck)
}
