//! Writing a paper. It is always written whole, and only while nobody has begun.

use std::collections::{HashMap, HashSet};

use quizhall_api::evaluations::{Draw, WantedItem};
use quizhall_core::exam::{Item, ItemQuestion, Paper, State};
use quizhall_core::id::{CourseId, EvaluationId, ItemId, QuestionId};
use quizhall_core::language::number;
use quizhall_core::points::Points;
use quizhall_core::{Invalid, t};
use serde::de::IgnoredAny;
use serde_json::json;

use super::store::Evaluation;
use super::{corrections, images, papers, printed};
use crate::db::{Bind, Conn, DbError, insert_rows, sql};
use crate::platform::error::ApiError;
use crate::teaching::courses::source::{self, Published};

const MAX_QUESTIONS: usize = 500;
const MAX_DRAWS: usize = 50;
/// Each is copied, while other evaluations' saves wait.
const MAX_CANDIDATES_IN_ALL: usize = 5000;
const QUESTION_COLUMNS: &str = "item_questions (item_id, question_id, version, content)";

/// A paper as it stands, with where its draws are from.
#[derive(Default)]
pub struct Current {
    pub paper: Paper,
    pub draws: HashMap<ItemId, (Draw, String)>,
}

impl Current {
    pub async fn read(conn: &mut Conn, evaluation: EvaluationId) -> Result<Self, DbError> {
        let draws = sql("SELECT id, draw_pool_id, draw_category_id, question_count, draw_name FROM evaluation_items
             WHERE evaluation_id = $1 AND draw_pool_id IS NOT NULL");
        let draw = |(id, pool_id, category_id, count, name)| (id, (Draw { pool_id, category_id, count }, name));
        let draws = draws.bind(evaluation).all(conn).await?.into_iter().map(draw).collect();
        Ok(Self { paper: papers::read(conn, evaluation).await?, draws })
    }

    fn wanted_as(&self, item: &Item) -> WantedItem {
        let draw = self.draws.get(&item.id).map(|&(draw, _)| draw);
        let question_id = item.questions.first().map(|question| question.question_id).filter(|_| draw.is_none());
        WantedItem {
            question_id,
            draw,
            points: Some(item.points),
            bonus: Some(item.bonus),
            neutralised: Some(item.neutralised),
            latest_version: false,
        }
    }

    /// What would give this paper again.
    pub fn wanted(&self) -> Vec<WantedItem> {
        self.paper.items.iter().map(|item| self.wanted_as(item)).collect()
    }

    /// The name and the candidates of a draw from the same place.
    fn frozen(&self, wanted: Draw) -> Option<(&String, &[ItemQuestion])> {
        self.paper.items.iter().find_map(|item| {
            let (draw, name) = self.draws.get(&item.id)?;
            (Draw { count: wanted.count, ..*draw } == wanted).then_some((name, &item.questions[..]))
        })
    }

    fn item_for(&self, wanted: &WantedItem) -> Option<&Item> {
        let is_it = |had: WantedItem| (had.question_id, had.draw) == (wanted.question_id, wanted.draw);
        self.paper.items.iter().find(|item| is_it(self.wanted_as(item)))
    }
}

pub fn of_questions(ids: Vec<QuestionId>, points: Option<Points>) -> Vec<WantedItem> {
    ids.into_iter().map(|id| WantedItem { question_id: Some(id), points, ..WantedItem::default() }).collect()
}

fn is_too_long(wanted: &[WantedItem]) -> bool {
    let count = wanted.iter().map(|item| item.draw.map_or(1, |draw| draw.count)).fold(0, usize::saturating_add);
    count > MAX_QUESTIONS
        || wanted.len() > MAX_QUESTIONS
        || wanted.iter().filter_map(|item| item.draw).count() > MAX_DRAWS
}

fn faults_of_form(wanted: &[WantedItem]) -> Vec<Invalid> {
    if is_too_long(wanted) {
        let message = t!(
            "An evaluation has at most {max_questions} questions and {max_draws} draws.",
            max_questions = MAX_QUESTIONS,
            max_draws = MAX_DRAWS
        );
        return vec![Invalid::new("items", message)];
    }
    let (mut seen, mut faults) = (HashSet::new(), Vec::new());
    for (position, item) in wanted.iter().enumerate() {
        let fault = match (item.question_id, item.draw) {
            _ if item.points.is_some_and(|points| !(Points::ZERO..=Points::MAX_WORTH).contains(&points)) => {
                t!("An item is worth from 0 to {max} points.", max = number(Points::MAX_WORTH))
            }
            (Some(id), None) if !seen.insert(id) => t!("Question {id} would be in it twice.", id),
            (None, Some(Draw { count: 0, .. })) => t!("A draw takes at least one question.").to_owned(),
            (Some(_), None) | (None, Some(_)) => continue,
            _ => t!("An item has either `questionId` or `draw`.").to_owned(),
        };
        faults.push(Invalid::new(format!("items.{position}"), fault));
    }
    faults
}

/// The questions that would have to be taken from their pools, and are not among those that were `found` there.
fn out_of_reach(current: &Current, wanted: &[WantedItem], found: &HashMap<QuestionId, Published>) -> Vec<Invalid> {
    let fault = |(position, item): (usize, &WantedItem)| {
        let question = item.question_id.filter(|question| !found.contains_key(question))?;
        let is_needed = item.latest_version || current.item_for(item).is_none();
        is_needed.then(|| Invalid::new(format!("items.{position}"), source::out_of_reach(question).to_string()))
    };
    wanted.iter().enumerate().filter_map(fault).collect()
}

/// What can be told to be wrong with these items before any is written.
pub async fn faults(
    conn: &mut Conn,
    course: CourseId,
    current: &Current,
    wanted: &[WantedItem],
) -> Result<Vec<Invalid>, DbError> {
    let mut faults = faults_of_form(wanted);
    if !is_too_long(wanted) {
        let found = source::find(conn, course, wanted.iter().filter_map(|item| item.question_id).collect()).await?;
        faults.extend(out_of_reach(current, wanted, &found));
    }
    Ok(faults)
}

/// A rehearsal's answers belong to the paper and the marking as they were.
pub async fn discard_rehearsals(conn: &mut Conn, evaluation: EvaluationId) -> Result<(), DbError> {
    sql("DELETE FROM attempts WHERE evaluation_id = $1 AND student_id IS NULL")
        .bind(evaluation)
        .run(conn)
        .await
        .map(drop)
}

/// The questions of one item: those that stay as the paper has them, and those that are taken from their pools.
#[derive(Default)]
struct Filling<'a> {
    /// What a draw is from.
    name: Option<String>,
    kept: Vec<&'a ItemQuestion>,
    fresh: Vec<Published>,
}

impl Filling<'_> {
    /// What all its questions say that they are worth, or 1 if they differ.
    fn default_points(&self) -> Points {
        let contents =
            self.kept.iter().map(|kept| &kept.content).chain(self.fresh.iter().map(|fresh| &fresh.content.0));
        let mut all = contents.map(|content| content.default_worth());
        let first = all.next().flatten();
        first.filter(|_| all.all(|points| points == first)).unwrap_or(Points::whole(1))
    }
}

/// A candidate that the paper has already stays as it is, with any correction, until its pool has something better.
async fn refill<'a>(conn: &mut Conn, course: CourseId, paper: &'a Paper, draw: Draw) -> Result<Filling<'a>, ApiError> {
    let (name, candidates) = source::candidates(conn, course, draw).await?;
    let had: HashMap<QuestionId, _> = paper.questions().map(|(_, question)| (question.question_id, question)).collect();
    let mut filling = Filling { name: Some(name), ..Filling::default() };
    for latest in candidates {
        match had.get(&latest.id) {
            Some(&own) if own.version == latest.version || corrections::is_still_needed(conn, own, &latest).await? => {
                filling.kept.push(own);
            }
            _ => filling.fresh.push(latest),
        }
    }
    Ok(filling)
}

/// Questions that `current` has keep their versions. A draft's draws are filled anew, and any other keeps its candidates.
async fn fill<'a>(
    conn: &mut Conn,
    evaluation: &Evaluation,
    current: &'a Current,
    wanted: &[WantedItem],
) -> Result<Vec<Filling<'a>>, ApiError> {
    let fixed: HashSet<QuestionId> = wanted.iter().filter_map(|item| item.question_id).collect();
    let mut latest = source::find(conn, evaluation.course_id, fixed.iter().copied().collect()).await?;
    ApiError::refuse_all(out_of_reach(current, wanted, &latest)).map_err(|all| all.with_code(source::NOT_LINKED))?;
    let (mut fillings, mut candidates) = (Vec::new(), 0);
    for item in wanted {
        let had = current.item_for(item);
        let frozen = item.draw.filter(|_| evaluation.state != State::Draft).and_then(|draw| current.frozen(draw));
        let mut filling = match (item.draw, frozen, item.question_id) {
            (_, Some((name, questions)), _) => {
                Filling { name: Some(name.clone()), kept: questions.iter().collect(), fresh: Vec::new() }
            }
            (Some(draw), ..) => refill(conn, evaluation.course_id, &current.paper, draw).await?,
            (.., Some(question)) if had.is_none() || item.latest_version => {
                let published = latest.remove(&question).ok_or_else(|| source::out_of_reach(question))?;
                Filling { fresh: vec![published], ..Filling::default() }
            }
            _ => Filling { kept: had.iter().flat_map(|had| &had.questions).collect(), ..Filling::default() },
        };
        if item.draw.is_some() {
            filling.kept.retain(|candidate| !fixed.contains(&candidate.question_id));
            filling.fresh.retain(|candidate| !fixed.contains(&candidate.id));
        }
        if filling.kept.is_empty() && filling.fresh.is_empty() {
            return Err(too_few(filling.name.as_deref()));
        }
        candidates += filling.kept.len() + filling.fresh.len();
        if candidates > MAX_CANDIDATES_IN_ALL {
            return Err(ApiError::invalid(t!(
                "An evaluation's items and draws have at most {max} candidates in all. Draw from smaller categories.",
                max = number(MAX_CANDIDATES_IN_ALL)
            )));
        }
        fillings.push(filling);
    }
    Ok(fillings)
}

async fn replace(
    conn: &mut Conn,
    evaluation: &mut Evaluation,
    current: &Current,
    wanted: &[WantedItem],
    fillings: &[Filling<'_>],
) -> Result<(), ApiError> {
    discard_rehearsals(conn, evaluation.id).await?;
    sql("DELETE FROM evaluation_items WHERE evaluation_id = $1").bind(evaluation.id).run(conn).await?;
    evaluation.revision += 1;
    let mut rows = Vec::new();
    for (item, filling @ Filling { kept, fresh, .. }) in wanted.iter().zip(fillings) {
        let id = insert_item(conn, evaluation.id, item, current.item_for(item), filling).await?;
        let kept = kept.iter().map(|kept| (kept.question_id, kept.version, &kept.content));
        let fresh = fresh.iter().map(|fresh| (fresh.id, fresh.version, &fresh.content.0));
        rows.extend(kept.chain(fresh).map(|(question, version, content)| {
            [id.value(), question.value(), version.value(), json!(content).to_string().value()]
        }));
    }
    images::keep(conn, evaluation.course_id, fillings.iter().flat_map(|filling| &filling.fresh).collect()).await?;
    insert_rows::<IgnoredAny>(conn, QUESTION_COLUMNS, rows, "").await?;
    match papers::read(conn, evaluation.id).await?.short_draw() {
        Some(position) => Err(too_few(fillings.get(position).and_then(|filling| filling.name.as_deref()))),
        None => Ok(()),
    }
}

/// Gives a locked evaluation these items, with what they keep of `current`.
pub async fn write(
    conn: &mut Conn,
    evaluation: &mut Evaluation,
    current: &Current,
    wanted: &[WantedItem],
) -> Result<(), ApiError> {
    if evaluation.has_begun(conn).await? {
        return Err(ApiError::conflict(
            "has_begun",
            t!("A student has begun, so the items cannot change. An item can be regraded or neutralised."),
        ));
    }
    printed::refuse_change(conn, evaluation.id).await?;
    if !faults_of_form(wanted).is_empty() {
        ApiError::refuse_all(faults(conn, evaluation.course_id, current, wanted).await?)?;
    }
    let fillings = fill(conn, evaluation, current, wanted).await?;
    replace(conn, evaluation, current, wanted, &fillings).await
}

/// Gives a new draft another evaluation's items, with their corrections, their criteria and their candidates.
pub async fn duplicate(conn: &mut Conn, original: EvaluationId, copy: &mut Evaluation) -> Result<(), DbError> {
    const COLUMNS: &str = "points, bonus, question_count, draw_pool_id, draw_category_id, draw_name, neutralised";
    let items = sql("SELECT id FROM evaluation_items WHERE evaluation_id = $1 ORDER BY id").bind(original);
    let reworked = sql("SELECT DISTINCT i.id FROM evaluation_items i JOIN item_questions q ON q.item_id = i.id
         JOIN rubric_changes c ON c.item_question_id = q.id WHERE i.evaluation_id = $1");
    let reworked: Vec<ItemId> = reworked.bind(original).column(conn).await?;
    let paper = if reworked.is_empty() { Paper::default() } else { papers::read(conn, original).await? };
    for item in items.column::<ItemId>(conn).await? {
        let insert = sql(format!(
            "INSERT INTO evaluation_items (evaluation_id, {COLUMNS}) SELECT $2, {COLUMNS} FROM evaluation_items WHERE id = $1 RETURNING id"
        ));
        let (new,): (ItemId,) = insert.bind(item).bind(copy.id).one(conn).await?;
        if let Some(own) = paper.items.iter().find(|own| own.id == item && reworked.contains(&item)) {
            let row = |ItemQuestion { question_id, version, content, .. }: &ItemQuestion| {
                [new.value(), question_id.value(), version.value(), json!(content).to_string().value()]
            };
            insert_rows::<IgnoredAny>(conn, QUESTION_COLUMNS, own.questions.iter().map(row).collect(), "").await?;
            continue;
        }
        let questions = sql("INSERT INTO item_questions (item_id, question_id, version, content)
             SELECT $2, question_id, version, content FROM regraded_questions WHERE item_id = $1 ORDER BY id");
        questions.bind(item).bind(new).run(conn).await?;
    }
    copy.revision += 1;
    Ok(())
}

fn too_few(name: Option<&str>) -> ApiError {
    ApiError::invalid(t!(
        "'{name}' has too few questions for its draw, beside those that other items take.",
        name = name.unwrap_or_default()
    ))
}

async fn insert_item(
    conn: &mut Conn,
    evaluation: EvaluationId,
    item: &WantedItem,
    had: Option<&Item>,
    filling: &Filling<'_>,
) -> Result<ItemId, DbError> {
    let (id,) = sql("INSERT INTO evaluation_items (evaluation_id, points, bonus, question_count, draw_pool_id, draw_category_id, draw_name, neutralised)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id")
    .bind(evaluation)
    .bind(item.points.or(had.map(|had| had.points)).unwrap_or_else(|| filling.default_points()))
    .bind(item.bonus.or(had.map(|had| had.bonus)).unwrap_or(false))
    .bind(item.draw.map_or(1, |draw| draw.count))
    .bind(item.draw.map(|draw| draw.pool_id))
    .bind(item.draw.and_then(|draw| draw.category_id))
    .bind(filling.name.as_deref())
    .bind(item.neutralised.or(had.map(|had| had.neutralised)).unwrap_or(false))
    .one(conn)
    .await?;
    Ok(id)
}

/// Takes the candidates of a draft's draws as their pools have them now, unless papers were printed from those it has.
pub async fn freeze(conn: &mut Conn, evaluation: &mut Evaluation) -> Result<Paper, ApiError> {
    let current = Current::read(conn, evaluation.id).await?;
    if printed::has_sheets(conn, evaluation.id).await? {
        return Ok(current.paper);
    }
    let wanted = current.wanted();
    let fillings = fill(conn, evaluation, &current, &wanted).await?;
    let is_as_it_was = |(item, filling): (&Item, &Filling)| {
        let had: HashSet<QuestionId> = item.questions.iter().map(|question| question.question_id).collect();
        filling.fresh.is_empty() && had == filling.kept.iter().map(|question| question.question_id).collect()
    };
    // Writing ends the staff's rehearsals, so it is done only for a change.
    if !current.paper.items.iter().zip(&fillings).all(is_as_it_was) {
        replace(conn, evaluation, &current, &wanted, &fillings).await?;
    }
    Ok(current.paper)
}
