//! A deck is a question file. A student who takes it imports it as a quiz of their own, and so never reads the pool.

use quizhall_api::courses::{Deck, NewDeck};
use quizhall_core::Invalid;
use quizhall_core::id::{ClassroomId, CourseId, DeckId, QuestionId, UserId};
use quizhall_core::question::Marks;
use quizhall_core::slug::Slug;
use quizhall_core::text::checked_name;
use quizhall_formats::{Export, ExportFormat, MAX_FILE_BYTES};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{claims, classrooms, source};
use crate::bank::import::{self, Mode, Target};
use crate::bank::{export, pools};
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::blobs::NewBlob;
use crate::platform::error::{ApiError, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Done, Json, Path};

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
        // The teacher's marks and tags are their own notes.
        deck.items.extend(items.into_iter().map(|item| quizhall_formats::Item {
            marks: Marks::default(),
            tags: Default::default(),
            ..item
        }));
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

/// Asking again gives the same quiz.
pub async fn take(app: App, caller: Caller, Path(ById { id }): Path<ById<DeckId>>) -> Result<Json<Deck>, ApiError> {
    let (mut conn, missing) = (app.db.reader(), || missing("deck"));
    let classroom = sql("SELECT classroom_id FROM decks WHERE id = $1")
        .bind(id)
        .column(&mut conn)
        .await?
        .pop()
        .ok_or_else(missing)?;
    claims::seat(&app, &caller, classroom).await?.ok_or_else(missing)?;
    let deck = of_classroom(&mut conn, classroom, caller.user)
        .await?
        .into_iter()
        .find(|deck| deck.id == id)
        .ok_or_else(missing)?;
    if deck.pool_id.is_some() {
        return Ok(Json(deck));
    }
    let (hash,) = sql("SELECT blob_hash FROM decks WHERE id = $1").bind(id).one(&mut conn).await?;
    let file = import::parse_stored(&app, hash).await?;
    let slug = pools::free_slug(&mut conn, caller.user, Slug::from_title(&deck.name)).await?;
    import::run(
        app.clone(),
        caller.clone(),
        Target::New { slug: slug.clone(), name: deck.name.clone() },
        file,
        Mode::default(),
    )
    .await?;
    let mut tx = app.db.begin().await?;
    let pool = pools::load_quiz(&mut tx, caller.user, slug.as_str()).await?.id;
    sql("INSERT INTO deck_copies (deck_id, pool_id) VALUES ($1, $2)").bind(id).bind(pool).run(&mut tx).await?;
    tx.commit().await?;
    Ok(Json(Deck { pool_id: Some(pool), ..deck }))
}
