//! Bringing a learner's own runs up to a question that has been edited.

use quizhall_api::learning::OwnRegrade;
use quizhall_api::practice::RunItem;
use quizhall_core::id::{QuestionId, RunId};
use quizhall_core::question::{Content, Marking, Prepared};
use serde_json::json;

use super::items::{self, Item, ItemPath};
use super::repeats::Spare;
use super::{correct, finish, judging, runs};
use crate::bank::prepared;
use crate::bank::questions::{WITH_CONTENT, pool_of};
use crate::db::{Conn, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

/// Older answers than the latest so many no longer bear on the schedule, and the lock must be short.
const MOST_ANSWERS: i64 = 100;

struct Latest {
    question: QuestionId,
    version: i64,
    content: Content,
}

impl Latest {
    async fn load(conn: &mut Conn, question: QuestionId) -> Result<Self, ApiError> {
        let latest = sql(format!("SELECT q.version, v.content FROM {WITH_CONTENT} WHERE q.id = $1")).bind(question);
        let (version, Stored(content)) =
            latest.optional(conn).await?.ok_or_else(|| missing(Sought::PublishedQuestion))?;
        Ok(Self { question, version, content })
    }

    /// The same answer to this version, if it offers the same choices and works with their values. What the learner
    /// has judged stays as they did.
    fn graded(&self, item: &Item, prepared: &Prepared) -> Option<Item> {
        let moves = item.content.0.moves_to(&self.content)?;
        self.content.check_values(&item.layout.0.values).ok()?;
        let answer = self.content.moved(&moves, &item.answer.as_ref()?.0).ok()?;
        let graded =
            self.content.grade(Marking { prepared, negative_marking: false }, &item.layout.0.values, &answer).ok()?;
        let earned = judging::hundredths(&self.content, &answer, &graded, item.rating);
        Some(Item {
            version: self.version,
            content: Stored(self.content.clone()),
            layout: Stored(item.layout.0.after(&moves)),
            hundredths: if item.overruled_hundredths.is_some() { item.hundredths } else { earned },
            overruled_hundredths: item.overruled_hundredths.and(earned),
            answer: Some(Stored(answer)),
            verdicts: Some(Stored(graded.verdicts)),
            ..item.clone()
        })
    }

    /// Asks this version where the question still waits in a run. The order of the choices holds, if they are the same
    /// and there are no variables.
    async fn replace_waiting(&self, change: &mut Change, run: &runs::RunRow, spare: &Spare) -> Result<(), ApiError> {
        let may_stay = !self.content.names_its_choices() && self.content.variation.is_empty();
        let waiting = items::of_run(run).with("AND i.question_id = $? AND i.answer IS NULL", self.question);
        for mut item in waiting.with("AND i.version < $?", self.version).all::<Item>(change).await? {
            let moves = item.content.0.moves_to(&self.content).filter(|_| may_stay && item.layout.0.values.is_empty());
            item.layout = Stored(match moves {
                Some(moves) => item.layout.0.after(&moves),
                None => spare.layout(&change.app, run, self.version, &self.content)?,
            });
            item.version = self.version;
            item.store(change, run).await?;
        }
        Ok(())
    }
}

struct Regraded {
    run: RunId,
    before: Item,
    after: Item,
    spare: Spare,
}

/// The caller's answers to older versions, newest first, with what the latest makes of each.
async fn work_out(app: &App, caller: &Caller, question: QuestionId) -> Result<(Latest, Vec<Regraded>), ApiError> {
    let (own_app, caller, mut conn) = (app.clone(), caller.clone(), app.db.reader());
    app.heavy(async move {
        pool_of(&mut conn, &caller, question).await?;
        let latest = Latest::load(&mut conn, question).await?;
        let prepared = prepared::of(&own_app, latest.content.config.rules().patterns()).await;
        // A mock exam that goes on has told nothing yet.
        let told = sql(
            "SELECT i.run_id, i.position FROM run_items i JOIN runs r ON r.id = i.run_id
             WHERE i.question_id = $1 AND r.user_id = $2 AND i.version < $3 AND i.answer IS NOT NULL
               AND (r.feedback = 'each' OR r.finished_at IS NOT NULL) ORDER BY i.run_id DESC, i.position DESC LIMIT $4",
        );
        let told = told.bind(question).bind(caller.user).bind(latest.version).bind(MOST_ANSWERS);
        let mut regraded = Vec::new();
        for (run, position) in told.all(&mut conn).await? {
            let row = runs::load(&mut conn, &caller, run).await?;
            let before = items::load(&mut conn, &row, position).await?;
            let Some(after) = latest.graded(&before, &prepared) else { continue };
            let spare = match row.finished_at {
                None => Spare::of(&own_app, &row, latest.version, &latest.content, &before.layout.0)?,
                Some(_) => Spare::default(),
            };
            regraded.push(Regraded { run, before, after, spare });
        }
        Ok((latest, regraded))
    })
    .await
}

impl Regraded {
    fn changes_grade(&self) -> bool {
        self.before.hundredths != self.after.hundredths
    }

    /// The locked run, unless the answer has changed since it was graded.
    async fn lock(&self, change: &mut Change) -> Result<Option<runs::RunRow>, ApiError> {
        let caller = change.caller.clone();
        let (run, _) = runs::lock(change, &caller, self.run).await?;
        let now: Option<Item> =
            items::of_run(&run).with("AND i.position = $?", self.before.position).optional(change).await?;
        let state = |item: &Item| (item.version, item.answered_at, item.hundredths, item.overruled_hundredths);
        Ok(now.is_some_and(|now| state(&now) == state(&self.before)).then_some(run))
    }

    fn count_in(&self, report: &mut OwnRegrade) {
        report.changed += 1;
        report.now_right += u64::from(self.after.hundredths == Some(100));
        report.now_wrong += u64::from(self.before.hundredths == Some(100));
    }
}

pub async fn preview(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<QuestionId>>,
) -> Result<Json<OwnRegrade>, ApiError> {
    let (mut report, (_, regraded)) = (OwnRegrade::default(), work_out(&app, &caller, id).await?);
    regraded.iter().filter(|one| one.changes_grade()).for_each(|one| one.count_in(&mut report));
    Ok(Json(report))
}

pub async fn apply(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<QuestionId>>,
) -> Result<Json<OwnRegrade>, ApiError> {
    let (mut report, (latest, regraded)) = (OwnRegrade::default(), work_out(&app, &caller, id).await?);
    let mut change = app.change(&caller).await?;
    let pool = pool_of(&mut change, &caller, id).await?;
    for one in regraded.iter().filter(|one| one.changes_grade()) {
        let Some(mut run) = one.lock(&mut change).await? else { continue };
        correct::judged_anew(&mut change, &mut run, &one.after, &one.spare).await?;
        if run.finished_at.is_none() {
            latest.replace_waiting(&mut change, &run, &one.spare).await?;
            finish::unless_more(&mut change, &mut run, 0, app.now()).await?;
        }
        one.count_in(&mut report);
    }
    change.commit(Action::QuestionRegrade, id, json!({ "quiz": pool.slug, "count": report.changed })).await?;
    Ok(Json(report))
}

/// After an edit in mid-run. An answer moves to the new version only if that leaves its grade as it is.
pub async fn renew(
    app: App,
    caller: Caller,
    Path(ItemPath { id, position }): Path<ItemPath>,
) -> Result<Json<RunItem>, ApiError> {
    let run = runs::load(&mut app.db.lookup(), &caller, id).await?;
    let asked = items::load(&mut app.db.lookup(), &run, position).await?;
    let (latest, regraded) = work_out(&app, &caller, asked.question_id).await?;
    let (own_app, version, content) = (app.clone(), latest.version, latest.content.clone());
    let spare = app.heavy(async move { Spare::of(&own_app, &run, version, &content, &asked.layout.0) }).await?;
    let mut change = app.change(&caller).await?;
    let (run, pool) = runs::lock(&mut change, &caller, id).await?;
    for one in regraded.iter().filter(|one| one.run == id && !one.changes_grade()) {
        if one.lock(&mut change).await?.is_some() {
            one.after.store(&mut change, &run).await?;
        }
    }
    if run.finished_at.is_none() {
        latest.replace_waiting(&mut change, &run, &spare).await?;
    }
    let item = items::load(&mut change, &run, position).await?.shown(&run);
    change.commit(Action::RunCorrect, id, json!({ "quiz": pool.slug, "position": position })).await?;
    Ok(Json(item))
}
