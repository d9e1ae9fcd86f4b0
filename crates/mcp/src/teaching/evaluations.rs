use quizhall_api::evaluations::{
    self, Evaluation, EvaluationChanges, EvaluationItem, EvaluationSummary, MoreItems, NewEvaluation, ReplacedText,
    WantedItem,
};
use quizhall_api::{Api, Call, courses};
use quizhall_core::exam::{Mode, State};
use quizhall_core::id::{ClassroomId, CourseId, EvaluationId, QuestionId};
use quizhall_core::points::Points;
use quizhall_core::text::excerpt;
use quizhall_core::time::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::finding::{self, Among};
use super::items::{self, Item};
use super::naming::Named;
use super::questions::wholes;
use super::settings::{Settings, calendar};
use crate::catalogue::{Definition, Effect};
use crate::failure::{Failure, both};
use crate::output::{Output, fetch};
use crate::pages::Pages;

/// Its dates as the teacher reads them, if it has any.
fn local_times(EvaluationSummary { settings, time_zone, .. }: &EvaluationSummary) -> Option<Value> {
    settings.opens_at.or(settings.due_at).or(settings.closes_at)?;
    let calendar = calendar(time_zone.as_deref());
    let shown = |time: Option<Timestamp>| time.map(|time| calendar.shown(time));
    Some(json!({
        "timeZone": time_zone.as_deref().unwrap_or("UTC, since the course has no time zone"),
        "opensAt": shown(settings.opens_at),
        "dueAt": shown(settings.due_at),
        "closesAt": shown(settings.closes_at),
    }))
}

/// With the text that a search looks in.
pub fn brief(pages: &Pages, summary: &EvaluationSummary) -> (String, Value) {
    let entry = json!({
        "id": summary.id,
        "title": summary.title,
        "mode": summary.mode,
        "state": summary.classroom_id.map(|_| summary.state),
        "classroomId": summary.classroom_id,
        "url": pages.evaluation(summary.id),
        "archived": summary.archived.then_some(true),
        "localTimes": local_times(summary),
    });
    (summary.title.clone(), entry)
}

fn item(item: &EvaluationItem) -> Value {
    let (question, draw) = (item.question.as_ref(), item.draw.as_ref());
    json!({
        "questionId": question.map(|question| question.id),
        "type": question.map(|question| question.question_type),
        "excerpt": question.map(|question| excerpt(&question.excerpt.text)),
        "hasNewerVersion": question.is_some_and(|question| question.latest_version > Some(question.version)).then_some(true),
        "draw": draw.map(|draw| draw.from),
        "drawsFrom": draw.map(|draw| &draw.name),
        "candidates": draw.map(|draw| draw.candidates),
        "points": item.points,
        "bonus": item.bonus.then_some(true),
        "neutralised": item.neutralised.then_some(true),
        "hasOwnCorrection": question.is_some_and(|question| question.corrected).then_some(true),
    })
}

/// Sends a request whose reply is an evaluation or a template, and gives that whole.
pub async fn whole(api: &Api, call: Call<Evaluation>) -> Result<Output, Failure> {
    Output::slim(described(api, call, None).await?)
}

/// Marks the items that are not among those that it `had`, if those are given.
pub async fn described(api: &Api, call: Call<Evaluation>, had: Option<&[WantedItem]>) -> Result<Value, Failure> {
    let pages = Pages::of(api).await?;
    // The request's items are not numbered as the assistant's were, since a pick becomes many.
    let reply = fetch(api, call).await.map_err(|failure| failure.without_fields_in("items"))?;
    let Evaluation { summary, items, maximum, server_now, replaced_texts, .. } = reply;
    let (_, mut evaluation) = brief(&pages, &summary);
    evaluation["courseId"] = json!(summary.course_id);
    evaluation["isTemplate"] = json!(summary.classroom_id.is_none().then_some(true));
    evaluation["settings"] = json!(summary.settings);
    if summary.mode == Mode::Exam {
        for of_exercises in ["keep", "maxAttempts", "tryPenalty", "showKeys"] {
            evaluation["settings"][of_exercises] = Value::Null;
        }
    }
    if summary.classroom_id.is_some() && summary.state == State::Draft {
        evaluation["note"] = json!(
            "It opens only once the teacher starts or schedules it at the url. The times in settings are in UTC."
        );
        let obstacles = [
            (maximum == Points::ZERO, "It has no item that has points and is no bonus."),
            (summary.settings.closes_at.is_some_and(|closes| closes <= server_now), "Its closing time has passed."),
            (summary.archived, "It is archived."),
        ];
        let obstacles: Vec<&str> = obstacles.into_iter().filter_map(|(holds, why)| holds.then_some(why)).collect();
        evaluation["cannotStartBecause"] = json!(Some(obstacles).filter(|obstacles| !obstacles.is_empty()));
        // A model's idea of today's date is often a year or two behind.
        if [summary.settings.opens_at, summary.settings.due_at, summary.settings.closes_at]
            .into_iter()
            .flatten()
            .any(|time| time < server_now)
        {
            evaluation["warning"] =
                json!({ "message": "Its opening, its due date or its close is in the past.", "now": server_now });
        }
    }
    let replaced = |text: &ReplacedText| json!({ "id": text.id, "field": text.field, "former": excerpt(&text.former) });
    let replaced: Vec<Value> = replaced_texts.iter().filter(|text| text.can_undo).map(replaced).collect();
    evaluation["replacedTexts"] = json!(Some(replaced).filter(|replaced| !replaced.is_empty()));
    evaluation["maximum"] = json!(maximum);
    let marked = |one: &EvaluationItem| {
        let (mut entry, now) = (item(one), items::as_it_is(one));
        let is_it = |old: &WantedItem| (old.question_id, old.draw) == (now.question_id, now.draw);
        entry["isNew"] = json!(had.is_some_and(|had| !had.iter().any(is_it)).then_some(true));
        entry
    };
    evaluation["items"] = items.iter().map(marked).collect();
    Ok(evaluation)
}

/// What settings and items come to in a course. Without items, it keeps those that it has.
pub async fn changes(
    api: &Api,
    course: CourseId,
    settings: Settings,
    items: Option<Vec<Item>>,
) -> Result<EvaluationChanges, Failure> {
    let zone = fetch(api, courses::show(course)).await?.course.time_zone;
    let wanted = match &items {
        Some(items) => items::wanted(api, course, Vec::new(), items).await.map(Some),
        None => Ok(None),
    };
    let (changes, items) = both(settings.into_changes(zone.as_deref()), wanted)?;
    Ok(EvaluationChanges { items, ..changes })
}

/// Adds to the end of a draft or a template.
pub async fn lengthen(
    api: &Api,
    id: EvaluationId,
    MoreItems { question_ids, points }: MoreItems,
    more: Vec<Item>,
) -> Result<Output, Failure> {
    let Evaluation { summary, items: had, revision, .. } = fetch(api, evaluations::show(id)).await?;
    let had: Vec<WantedItem> = had.iter().map(items::as_it_is).collect();
    let call = if more.is_empty() {
        evaluations::add_items(id, &MoreItems { question_ids, points })
    } else {
        let more: Vec<Item> =
            items::after_questions(question_ids, more).into_iter().map(|item| item.or_points(points)).collect();
        let items = Some(items::wanted(api, summary.course_id, had.clone(), &more).await?);
        evaluations::change(id, &EvaluationChanges { items, revision: Some(revision), ..EvaluationChanges::default() })
    };
    Output::slim(described(api, call, Some(&had)).await?)
}

listing! {
    pub struct ListEvaluations {
        /// Only this classroom's, by id or name, e.g. "Class B".
        classroom_id: Option<Named<ClassroomId>>,
        /// Only this course's, by id or name, e.g. 3.
        course_id: Option<Named<CourseId>>,
    }
}

impl Definition for ListEvaluations {
    const NAME: &str = "list_evaluations";
    const TITLE: &str = "List evaluations";
    const DESCRIPTION: &str = "Lists the exams and exercises of a classroom, a course or all current courses, newest first, \
        optionally searched by title. Gives each one's id, mode, state, dates and classroom. Use it to see what is coming \
        or past. It shows no results; for templates, use list_templates.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let courses = finding::courses_meant(api, self.course_id.as_ref()).await?;
        let classrooms = match &self.classroom_id {
            Some(classroom) => {
                let course = self.course_id.as_ref().and(courses.first()).map(|course| course.id);
                vec![fetch(api, courses::show_classroom(classroom.find_in(api, course).await?)).await?]
            }
            None => finding::classrooms(api, &courses).await?.into_iter().map(|(_, classroom)| classroom).collect(),
        };
        let (pages, mut all) = (Pages::of(api).await?, Vec::new());
        for classroom in &classrooms {
            for summary in fetch(api, evaluations::of_classroom(classroom.id)).await? {
                let (title, mut entry) = brief(&pages, &summary);
                (entry["classroom"], entry["durationS"]) = (json!(classroom.name), json!(summary.settings.duration_s));
                entry["courseId"] = json!(summary.course_id);
                all.push((summary.id, (title, entry)));
            }
        }
        all.sort_by_key(|&(id, _)| std::cmp::Reverse(id));
        self.paging().cut("evaluations", all.into_iter().map(|(_, entry)| entry))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GetEvaluation {
    /// Its id, or its title with any classroom, e.g. "Class B Midterm".
    evaluation_id: Named<EvaluationId>,
    /// Gives each question's choices and key too, to check them. Students never see a letter typed before a choice, e.g. true.
    #[serde(default)]
    whole: bool,
}

/// An item's own copy is the pool's latest version, unless it says otherwise.
fn is_as_in_its_pool(item: &Value) -> bool {
    item["hasNewerVersion"].is_null() && item["hasOwnCorrection"].is_null()
}

impl Definition for GetEvaluation {
    const NAME: &str = "get_evaluation";
    const TITLE: &str = "Read an evaluation";
    const DESCRIPTION: &str = "Reads one exam or exercise, given its id or title. Gives its state, settings, url and items in order, \
        each with its question's id and its points. Use it to check a paper, or before you reorder it. It never \
        shows attempts, answers or grades.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let id = self.evaluation_id.find(api, Among::Evaluations).await?;
        let mut evaluation = described(api, evaluations::show(id), None).await?;
        if !self.whole {
            return Output::slim(evaluation);
        }
        let items = fetch(api, evaluations::show(id)).await?.items;
        let in_pools = items.into_iter().filter_map(|item| item.question).filter(|question| question.pool_id.is_some());
        let ids: Vec<QuestionId> = in_pools.map(|question| question.id).collect();
        let questions = wholes(api, &Pages::of(api).await?, &ids).await?;
        evaluation["idsThatDidNotFit"] = json!(ids.get(questions.len()..).filter(|rest| !rest.is_empty()));
        for item in evaluation["items"].as_array_mut().into_iter().flatten() {
            let field = if is_as_in_its_pool(item) { "question" } else { "poolsOtherVersion" };
            let question = json!(questions.iter().find(|question| question["id"] == item["questionId"]));
            item[field] = question;
        }
        Output::slim(evaluation)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreateEvaluation {
    /// Its id, or its name with any course, e.g. "Physics Class B".
    classroom_id: Named<ClassroomId>,
    /// As students see it, e.g. "Optics quiz".
    title: String,
    /// An exam has one attempt and feedback on release; an exercise has retakes and feedback at once, e.g. "exam".
    mode: Mode,
    /// In order, from the course's linked pools, e.g. [481, 482].
    #[serde(default)]
    question_ids: Vec<QuestionId>,
    /// After those. pick takes all, or the first count, of the questions on a topic (a category, pool, tag or words) that it lacks,
    /// optionally of one type or poolId. draw gives each student other questions of a categoryId or poolId. Any item may have
    /// points (for each question) and bonus, e.g. [{"pick":{"topic":"optics","count":8}},
    /// {"draw":{"categoryId":"Waves","count":3},"points":2}, {"questionId":490,"bonus":true}].
    #[serde(default)]
    items: Vec<Item>,
    #[serde(flatten)]
    settings: Settings,
}

impl Definition for CreateEvaluation {
    const NAME: &str = "create_evaluation";
    const TITLE: &str = "Create a draft evaluation";
    const DESCRIPTION: &str = "Creates a whole draft exam or exercise in a classroom, with its settings and its questions, given \
        by id, by topic or as random draws. Gives its items and url. Use it for a new quiz or homework; no look-up is \
        needed. Students see nothing until the teacher starts it.";
    const EFFECT: Effect = Effect::Adds;
    const ABRIDGED: &[&str] = &["items"];

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let classroom = fetch(api, courses::show_classroom(self.classroom_id.find(api).await?)).await?;
        let items = items::after_questions(self.question_ids, self.items);
        let changes = Some(changes(api, classroom.course_id, self.settings, Some(items)).await?);
        let new = NewEvaluation { title: self.title, mode: self.mode, question_ids: Vec::new(), changes };
        whole(api, evaluations::create(classroom.id, &new)).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AddQuestionsToEvaluation {
    /// A draft, by id or title, e.g. "Midterm".
    evaluation_id: Named<EvaluationId>,
    /// In order, from the course's linked pools, e.g. [481, 482].
    #[serde(default)]
    question_ids: Vec<QuestionId>,
    /// As in create_evaluation, e.g. [{"pick":{"topic":"optics","count":2}}].
    #[serde(default)]
    items: Vec<Item>,
    /// For each, by default its own points or 1, e.g. 2.5.
    points: Option<Points>,
}

impl Definition for AddQuestionsToEvaluation {
    const NAME: &str = "add_questions_to_evaluation";
    const TITLE: &str = "Add questions to a draft";
    const DESCRIPTION: &str = "Adds questions at the end of a draft evaluation, by id, by topic or as random draws, optionally \
        with points. Gives it with all its items. Use it to lengthen a draft; anything past draft is refused. To \
        reorder, remove or weigh items, use update_evaluation instead.";
    const EFFECT: Effect = Effect::Adds;
    const ABRIDGED: &[&str] = &["items"];

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let id = self.evaluation_id.find(api, Among::Evaluations).await?;
        lengthen(api, id, MoreItems { question_ids: self.question_ids, points: self.points }, self.items).await
    }
}
