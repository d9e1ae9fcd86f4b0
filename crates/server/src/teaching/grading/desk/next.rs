//! Next: handing a marker answers that nobody else holds.

use quizhall_api::desk::{HandedAnswers, Leaving, Spot, WantedAnswers};
use quizhall_api::grading::ReviewedItem;
use quizhall_core::id::AttemptId;
use quizhall_core::{Invalid, t};

use super::sharing::Hand;
use super::{Desk, flags, holds, listing, waiting};
use crate::db::Value;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Done, Json, Path};
use crate::teaching::exam::handed::Names;
use crate::teaching::exam::{answers, dealt};
use crate::teaching::grading::pile::QuestionPath;

const MOST_KEPT: usize = 100;
const MOST_LISTED: usize = 1000;

fn check(WantedAnswers { keep, saving, skipped, .. }: &WantedAnswers) -> Result<(), Invalid> {
    for (field, spots, most) in
        [("keep", keep, MOST_KEPT), ("saving", saving, MOST_LISTED), ("skipped", skipped, MOST_LISTED)]
    {
        if spots.len() > most {
            return Err(Invalid::new(field, t!("List {most} answers at most.", most)));
        }
    }
    Ok(())
}

/// Leaves out those that have no other name.
pub fn renamed(spots: &[Spot], name: impl Fn(AttemptId) -> Option<AttemptId>) -> Vec<Spot> {
    spots.iter().filter_map(|spot| Some(Spot { attempt_id: name(spot.attempt_id)?, ..*spot })).collect()
}

/// The whole pile is read before the transaction, which reads only the holds and the few answers that it hands out.
async fn take(
    app: &App,
    caller: &Caller,
    desk: &Desk,
    names: &Names,
    waiting: &[Spot],
    wanted: &WantedAnswers,
) -> Result<Hand, ApiError> {
    let (user, question) = (caller.user, desk.question);
    let before = holds::read(&mut app.db.lookup(), question, app.now()).await?;
    let hand = Hand::deal(waiting, &before, user, wanted);
    // One who waits for their turn has a row too, so that the others make room.
    let is_at_work = |hand: &Hand| !hand.held().is_empty() || wanted.most != Some(0) && hand.with_others > 0;
    let own = before.iter().find(|hold| hold.user_id == user);
    if own.map_or(!is_at_work(&hand), |own| {
        is_at_work(&hand) && own.stands(wanted.visit, &hand.held(), waiting, app.now())
    }) {
        return Ok(hand);
    }

    let mut tx = app.db.begin().await?;
    holds::lock(&mut tx, question).await?;
    let now = app.now();
    let mut hand = Hand::deal(waiting, &holds::read(&mut tx, question, now).await?, user, wanted);
    if !hand.new.is_empty() {
        // A colleague may have graded one and let go of it since the pile was read.
        let still = waiting::read(&mut tx, desk, Some(&hand.new)).await?.spots;
        hand.new.retain(|spot| still.contains(spot));
        let attempts: Vec<AttemptId> = hand.new.iter().map(|spot| spot.attempt_id).collect();
        names.add(&mut tx, user, question, attempts).await?;
    }
    if is_at_work(&hand) {
        holds::write(&mut tx, question, (user, wanted.visit), &hand.held(), now).await?;
    } else {
        holds::end(&mut tx, question, user, None).await?;
    }
    tx.commit().await?;
    Ok(hand)
}

async fn reviewed(app: &App, caller: &Caller, desk: &Desk, spots: &[Spot]) -> Result<Vec<ReviewedItem>, ApiError> {
    let (mut conn, mut items) = (app.db.lookup(), Vec::<ReviewedItem>::new());
    for &Spot { attempt_id, .. } in spots {
        if items.iter().all(|item| item.attempt_id != attempt_id) {
            let dealt = dealt::of(&mut conn, attempt_id).await?;
            let answer = answers::one(&mut conn, attempt_id, desk.question).await?;
            items.extend(
                desk.paper.place(&dealt, desk.question).map(|place| answers::reviewed(&place, answer, caller.mark)),
            );
        }
    }
    Ok(items)
}

pub async fn hand_out(
    app: App,
    caller: Caller,
    Path(path): Path<QuestionPath>,
    Json(wanted): Json<WantedAnswers>,
) -> Result<Json<HandedAnswers>, ApiError> {
    let desk = Desk::open(&app, &caller, path).await?;
    check(&wanted)?;
    let names = Names::read(&mut app.db.reader(), caller.user, desk.role, desk.question).await?;
    let [keep, saving, skipped] =
        [&wanted.keep, &wanted.saving, &wanted.skipped].map(|spots| renamed(spots, |name| names.attempt(name)));
    let wanted = WantedAnswers { keep, saving, skipped, ..wanted };

    let waiting = waiting::read(&mut app.db.reader(), &desk, None).await?;
    let hand = take(&app, &caller, &desk, &names, &waiting.spots, &wanted).await?;
    let names = Names::read(&mut app.db.reader(), caller.user, desk.role, desk.question).await?;
    let answers = reviewed(&app, &caller, &desk, &hand.new).await?;
    let ids = Value::ids(hand.new.iter().map(|spot| spot.attempt_id));
    let flags = flags::on_question(&mut app.db.lookup(), &caller, &desk, &names, Some(ids)).await?;
    Ok(Json(HandedAnswers {
        flags,
        held: renamed(&hand.held(), |attempt| names.of(attempt)),
        answers: listing::as_sent(&names, answers),
        taken: renamed(&hand.taken, |attempt| names.of(attempt)),
        share: hand.share,
        free: hand.free,
        with_others: hand.with_others,
        ungraded: waiting.answers,
        revision: desk.evaluation.revision,
    }))
}

pub async fn leave(
    app: App,
    caller: Caller,
    Path(path): Path<QuestionPath>,
    Json(Leaving { visit }): Json<Leaving>,
) -> Result<Done, ApiError> {
    let Desk { question, .. } = Desk::open(&app, &caller, path).await?;
    let mut tx = app.db.begin().await?;
    holds::end(&mut tx, question, caller.user, Some(visit)).await?;
    tx.commit().await?;
    Ok(Done)
}
