//! What a regrade would do. All of it is worked out before any lock is taken, and none of it writes.

use std::collections::HashMap;

use quizhall_api::grading::{ChangedOutcome, Outcome, Regrade, Regraded};
use quizhall_core::exam::{ItemQuestion, State};
use quizhall_core::id::{ItemQuestionId, PoolId};
use quizhall_core::language::comma_list;
use quizhall_core::question::{Config, Content, Extras};
use quizhall_core::variables::placeholder;
use quizhall_core::{Invalid, t};

use super::history::{self, Step};
use super::new_key::{NewKey, unlike};
use crate::db::Conn;
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::teaching::courses::source;
use crate::teaching::exam::rows::Seat;
use crate::teaching::exam::score_sheet::ScoreSheet;
use crate::teaching::exam::store::Evaluation;

pub struct Correction {
    pub key: Option<NewKey>,
    pub neutralised: bool,
    pub is_taking_back: bool,
    /// Each that differs from before, whether or not its attempt is the one that counts.
    pub outcomes: Vec<Outcome>,
    pub report: Regraded,
}

/// What a regrade asks for: another content, that the item counts or does not, or both.
struct Intent {
    question: Option<Source>,
    neutralised: Option<bool>,
}

enum Source {
    Given(i64, Box<Content>),
    LatestInPool,
}

/// Whether it brings a correction of its own.
pub fn is_edit(wanted: &Regrade) -> bool {
    wanted.config.is_some() || wanted.accept.is_some() || wanted.extras != Extras::default()
}

fn edited(asked: &ItemQuestion, wanted: &Regrade) -> Result<Source, ApiError> {
    let old = &asked.content;
    let config = wanted.config.as_ref().map(|config| Config::read(old.config.question_type(), config));
    let config = config.transpose().map_err(|invalid| invalid.within("config"))?.unwrap_or_else(|| old.config.clone());
    let config = match &wanted.accept {
        Some(wrong) => old.accepting(wrong).map_err(|invalid| invalid.within("accept"))?,
        None => config,
    };
    let explanation = wanted.explanation.as_ref().or(old.explanation.as_ref()).filter(|text| !text.is_empty()).cloned();
    let content =
        wanted.extras.clone().over(Extras::of(old)).added_to(Content::new(config, old.format, explanation))?;
    content.validate()?;
    if content.criteria().zip(old.criteria()).any(|(new, old)| !new.is_empty() && new != old) {
        let message = t!("A regrade leaves the criteria as they are. Change them where the answers are graded.");
        return Err(Invalid::new("config.criteria", message).into());
    }
    Ok(Source::Given(asked.version, Box::new(content)))
}

/// Refuses a regrade that was decided on without knowing of a later one.
fn intent(asked: &ItemQuestion, history: Vec<Step>, wanted: &Regrade) -> Result<Intent, ApiError> {
    let known = wanted.after.or(wanted.take_back);
    if let Some(Step { regrade, .. }) = history.last().filter(|last| known.is_some_and(|known| last.regrade.id > known))
    {
        let message =
            t!("Nothing was changed, because {grader} has regraded this question since.", grader = regrade.grader_name);
        return Err(ApiError::conflict("regrade_conflict", message));
    }
    let Some(id) = wanted.take_back else {
        let question = if is_edit(wanted) {
            Some(edited(asked, wanted)?)
        } else {
            wanted.neutralised.is_none().then_some(Source::LatestInPool)
        };
        return Ok(Intent { question, neutralised: wanted.neutralised });
    };
    let step = history.into_iter().find(|step| step.regrade.id == id).ok_or_else(|| missing(Sought::Regrade))?;
    Ok(Intent {
        question: step.replaced.map(|(version, content)| Source::Given(version, Box::new(content))),
        neutralised: step.regrade.neutralised.map(|neutralised| !neutralised),
    })
}

fn check_shown_values(asked: &Content, corrected: &Content) -> Result<(), ApiError> {
    let (seen, shown) = (asked.shown_names(), corrected.shown_names());
    let differing: Vec<String> = seen.symmetric_difference(&shown).map(|name| placeholder(name)).collect();
    if differing.is_empty() {
        return Ok(());
    }
    let message = t!(
        "A regrade cannot change which values the question shows, since students worked from them. The new version \
         differs in {names}. Change only the key, or neutralise the item.",
        names = comma_list(differing)
    );
    Err(ApiError::conflict("view_changed", message))
}

async fn corrected(
    conn: &mut Conn,
    evaluation: &Evaluation,
    asked: &ItemQuestion,
    source: Source,
) -> Result<(ItemQuestion, Option<PoolId>), ApiError> {
    let latest = source::find(conn, evaluation.course_id, vec![asked.question_id]).await?.remove(&asked.question_id);
    let pool = latest.as_ref().map(|latest| latest.pool_id);
    let (version, content) = match source {
        Source::Given(version, content) => (version, *content),
        Source::LatestInPool => latest
            .map(|latest| (latest.version, latest.content.0))
            .ok_or_else(|| source::out_of_reach(asked.question_id))?,
    };
    check_shown_values(&asked.content, &content)?;
    Ok((asked.corrected(version, content.picked_like(&asked.content)).ok_or_else(unlike)?, pool))
}

/// It is heavy work.
pub async fn work_out(
    app: App,
    evaluation: Evaluation,
    id: ItemQuestionId,
    wanted: Regrade,
) -> Result<Correction, ApiError> {
    let (mut sheet, mut conn) = (ScoreSheet::read(&app, &evaluation).await?, app.db.reader());
    let paper = sheet.paper.clone();
    let (item, asked) = paper.question(id).ok_or_else(|| missing(Sought::Item))?;
    if sheet.attempt_ids.is_empty() {
        return Err(ApiError::conflict("not_begun", t!("Nobody has begun, so change the items themselves.")));
    }
    let intent = intent(asked, history::of(&mut conn, item.id, id).await?, &wanted)?;
    let mut key = None;
    if let Some(source) = intent.question {
        let (question, pool) = corrected(&mut conn, &evaluation, asked, source).await?;
        let key = key.insert(NewKey::new(&evaluation, item, &asked.content, question, pool));
        let all = key.unmet(&mut conn).await?;
        key.meet(&app, &mut conn, all).await?;
    }
    let answers = || key.iter().flat_map(|key| &key.answers);
    let points: HashMap<_, _> = answers().map(|(&attempt, answer)| (attempt, answer.points)).collect();

    let counting = |sheet: &ScoreSheet| {
        sheet.seats.iter().map(|seat| Some(sheet.kept(seat.id)?.outcome.clone())).collect::<Vec<_>>()
    };
    let (before, neutralised) = (counting(&sheet), intent.neutralised.unwrap_or(item.neutralised));
    let outcomes = sheet.regrade(item, id, neutralised, &points, evaluation.settings());
    if evaluation.state == State::Released && outcomes.iter().any(|outcome| outcome.ungraded > 0) {
        return Err(ApiError::conflict(
            "ungraded_answers",
            t!("That would leave released answers without points. Withdraw the release first."),
        ));
    }
    let changes = sheet.seats.iter().zip(before).zip(counting(&sheet)).filter_map(|((seat, before), after)| {
        let (before, after) = before.zip(after)?;
        let differs = (before.total, &before.grade) != (after.total, &after.grade);
        differs.then(|| ChangedOutcome { id: seat.id, name: seat.name.clone(), before, after })
    });
    let is_overridden = |seat: &&Seat| {
        let attempts = sheet.attempt_ids.get(&seat.id).into_iter().flatten();
        attempts.filter_map(|attempt| key.as_ref()?.answers.get(attempt)).any(|answer| answer.is_overridden)
    };
    let report = Regraded {
        id: None,
        changes: changes.collect(),
        overrides_kept: answers().filter(|(_, answer)| answer.has_given_points).count(),
        overridden: sheet.seats.iter().filter(is_overridden).map(|seat| seat.name.clone()).collect(),
        values_kept: key.iter().flat_map(|key| key.values_kept.iter().cloned()).collect(),
    };
    Ok(Correction { key, neutralised, is_taking_back: wanted.take_back.is_some(), outcomes, report })
}
