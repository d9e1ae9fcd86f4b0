//! A student's own copy of a deck. When it is published again, the copy is merged with it as with a newer file.

use quizhall_api::courses::{Deck, DeckUpdate};
use quizhall_api::imports::ImportReport;
use quizhall_core::id::{ClassroomId, DeckId, PoolId};
use quizhall_core::slug::Slug;
use quizhall_core::t;

use super::claims;
use super::decks::{Listed, load};
use crate::bank::import::{self, Mode, Parsed, Target};
use crate::bank::{destroy, pools};
use crate::db::{Stored, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path, Query};
use crate::platform::work;

/// The deck's classroom, if the caller is one of its students.
async fn own_classroom(app: &App, caller: &Caller, id: DeckId) -> Result<ClassroomId, ApiError> {
    let classroom = sql("SELECT classroom_id FROM decks WHERE id = $1").bind(id).column(&mut app.db.reader()).await?;
    let classroom = *classroom.first().ok_or_else(|| missing(Sought::Deck))?;
    claims::seat(app, caller, classroom).await?.ok_or_else(|| missing(Sought::Deck))?;
    Ok(classroom)
}

/// Its file, and which edition that is.
async fn latest(app: &App, id: DeckId) -> Result<(Parsed, Option<i64>), ApiError> {
    let row = sql("SELECT blob_hash, question_ids, edition FROM decks WHERE id = $1").bind(id);
    let (hash, Stored(Listed(questions)), edition) =
        row.optional(&mut app.db.reader()).await?.ok_or_else(|| missing(Sought::Deck))?;
    Ok((import::parse_stored(app, hash).await?.of_deck(&questions), edition))
}

pub async fn update(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<DeckId>>,
    Query(DeckUpdate { overwrite, dry_run }): Query<DeckUpdate>,
) -> Result<Json<ImportReport>, ApiError> {
    let (classroom, mut conn) = (own_classroom(&app, &caller, id).await?, app.db.reader());
    let copy = load(&mut conn, &caller, classroom, id).await?.pool_id;
    let copy =
        copy.ok_or_else(|| ApiError::not_found(t!("You have no copy of this deck. Add it to your quizzes first.")))?;
    let copy = pools::load(&mut conn, &caller, copy).await?;
    let (file, edition) = latest(&app, id).await?;
    let mode = Mode { replace: true, overwrite, dry_run, edition, ..Mode::default() };
    import::run(app, caller, Target::Existing(copy), file, mode).await.map(Json)
}

/// Asking again gives the same quiz, also while the first request is still under way.
pub async fn take(app: App, caller: Caller, Path(ById { id }): Path<ById<DeckId>>) -> Result<Json<Deck>, ApiError> {
    let classroom = own_classroom(&app, &caller, id).await?;
    // A client that hangs up must not leave a quiz that is not noted as its copy.
    let taking = async move { work::until_current(|| try_to_take(&app, &caller, classroom, id)).await };
    work::to_the_end(taking).await.map(Json)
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
    let (file, edition) = latest(app, id).await?;
    let target = Target::New { slug: slug.clone(), name: deck.name.clone() };
    let imported = import::run(app.clone(), caller.clone(), target, file, Mode { edition, ..Mode::default() }).await;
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
