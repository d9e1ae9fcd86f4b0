use quizhall_api::Api;
use quizhall_api::evaluations::{self, CopyTo, EvaluationChanges, MoreItems, NewEvaluation};
use quizhall_core::exam::Mode;
use quizhall_core::id::{ClassroomId, CourseId, EvaluationId, QuestionId};
use quizhall_core::points::Points;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::evaluations::{brief, changes, lengthen, whole};
use super::finding::{self, Among};
use super::items::{self, Item};
use super::naming::Named;
use super::settings::Settings;
use crate::catalogue::{Definition, Effect};
use crate::failure::{Failure, both};
use crate::output::{Output, fetch};
use crate::pages::Pages;

/// Templates and evaluations share their routes, so a tool that names a template makes sure that it has one.
async fn template(api: &Api, named: &Named<EvaluationId>) -> Result<EvaluationId, Failure> {
    let id = named.find(api, Among::Templates).await?;
    match fetch(api, evaluations::show(id)).await?.summary.classroom_id {
        None => Ok(id),
        Some(_) => Err(Failure::not_found(format!("{id} is a classroom's evaluation, and no template."))
            .attempting(&evaluations::show(id))),
    }
}

listing! {
    pub struct ListTemplates {
        /// Only this course's, by id or name, e.g. 3.
        course_id: Option<Named<CourseId>>,
    }
}

impl Definition for ListTemplates {
    const NAME: &str = "list_templates";
    const TITLE: &str = "List templates";
    const DESCRIPTION: &str = "Lists the templates of one course or all, which are papers kept for use in any of its classrooms, \
        optionally searched by title. Gives each one's id, title and mode. Use it to see whether one fits. \
        For a classroom's own papers, use list_evaluations.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let (pages, mut all) = (Pages::of(api).await?, Vec::new());
        for course in finding::courses_meant(api, self.course_id.as_ref()).await? {
            for summary in fetch(api, evaluations::templates(course.id)).await? {
                let (title, mut entry) = brief(&pages, &summary);
                (entry["courseId"], entry["course"]) = (json!(course.id), json!(course.name));
                all.push((title, entry));
            }
        }
        self.paging().cut("templates", all)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GetTemplate {
    /// Its id or title, e.g. "Midterm".
    template_id: Named<EvaluationId>,
}

impl Definition for GetTemplate {
    const NAME: &str = "get_template";
    const TITLE: &str = "Read a template";
    const DESCRIPTION: &str = "Reads one template, given its id or title. Gives its settings, url and items in order, each with its \
        question's id and its points. Use it to judge whether a template fits. For a question's choices and key, use \
        get_question instead.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        whole(api, evaluations::show(template(api, &self.template_id).await?)).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreateTemplate {
    /// An evaluation to save as a template, by id or title; then all else is optional, e.g. "Midterm".
    evaluation_id: Option<Named<EvaluationId>>,
    /// The course that keeps it, by id or name, e.g. 3.
    course_id: Option<Named<CourseId>>,
    /// As students will see it, e.g. "Midterm".
    title: Option<String>,
    /// One attempt, or retakes, e.g. "exam".
    mode: Option<Mode>,
    /// In order, from the course's linked pools, e.g. [481, 482].
    #[serde(default)]
    question_ids: Vec<QuestionId>,
    /// As in create_evaluation, e.g. [{"pick":{"topic":"optics"}}].
    #[serde(default)]
    items: Vec<Item>,
    /// Any of create_evaluation's, e.g. {"durationS":1800}.
    settings: Option<Settings>,
}

impl CreateTemplate {
    async fn save(self, api: &Api, original: EvaluationId) -> Result<Output, Failure> {
        let course = fetch(api, evaluations::show(original)).await?.summary.course_id;
        if let Some(named) = &self.course_id
            && named.find(api).await? != course
        {
            return Err(Failure::invalid("A template stays in its evaluation's course. Leave `courseId` out."));
        }
        let items = Some(items::after_questions(self.question_ids, self.items)).filter(|items| !items.is_empty());
        let changes = changes(api, course, self.settings.unwrap_or_default(), items).await?;
        let changes = Some(EvaluationChanges { mode: self.mode, ..changes });
        whole(api, evaluations::copy(original, &CopyTo { title: self.title, changes, ..CopyTo::default() })).await
    }
}

fn needed<T>(argument: &str, value: Option<T>) -> Result<T, Failure> {
    value.ok_or_else(|| Failure::invalid(format!("Without `evaluationId`, the argument `{argument}` is required.")))
}

impl Definition for CreateTemplate {
    const NAME: &str = "create_template";
    const TITLE: &str = "Create a template";
    const DESCRIPTION: &str = "Saves any evaluation as a template, or creates one from a course, a title, a mode, questions and \
        settings. Gives it with its id and url. Use it for a paper that several classrooms or years will take. No student \
        takes a template itself.";
    const EFFECT: Effect = Effect::Adds;
    const ABRIDGED: &[&str] = &["items", "settings"];

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        if let Some(original) = &self.evaluation_id {
            let original = original.find(api, Among::Evaluations).await?;
            return self.save(api, original).await;
        }
        let (course, (title, mode)) =
            both(needed("courseId", self.course_id), both(needed("title", self.title), needed("mode", self.mode)))?;
        let (course, items) = (course.find(api).await?, items::after_questions(self.question_ids, self.items));
        let changes = Some(changes(api, course, self.settings.unwrap_or_default(), Some(items)).await?);
        let new = NewEvaluation { title, mode, question_ids: Vec::new(), changes };
        whole(api, evaluations::create_template(course, &new)).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AddQuestionsToTemplate {
    /// Its id or title, e.g. "Midterm".
    template_id: Named<EvaluationId>,
    /// In order, from the course's linked pools, e.g. [481, 482].
    #[serde(default)]
    question_ids: Vec<QuestionId>,
    /// As in create_evaluation, e.g. [{"pick":{"topic":"optics"}}].
    #[serde(default)]
    items: Vec<Item>,
    /// For each, by default its own points or 1, e.g. 2.5.
    points: Option<Points>,
}

impl Definition for AddQuestionsToTemplate {
    const NAME: &str = "add_questions_to_template";
    const TITLE: &str = "Add questions to a template";
    const DESCRIPTION: &str = "Adds questions at the end of a template, by id, by topic or as random draws, optionally with points. \
        Gives it with all its items. Use it to lengthen a paper for future classrooms. It changes no \
        evaluation that was already made from it.";
    const EFFECT: Effect = Effect::Adds;
    const ABRIDGED: &[&str] = &["items"];

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let id = template(api, &self.template_id).await?;
        lengthen(api, id, MoreItems { question_ids: self.question_ids, points: self.points }, self.items).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct InstantiateTemplate {
    /// A template or an evaluation, by id or title, e.g. "Midterm".
    template_id: Named<EvaluationId>,
    /// One of the same course, by id or name, e.g. "Class B".
    classroom_id: Named<ClassroomId>,
    /// By default the same, e.g. "Midterm 2027".
    title: Option<String>,
    /// Keeps the dates, so many days later, e.g. 7.
    days_later: Option<i32>,
    /// Any of create_evaluation's, e.g. {"opensAt":"2027-03-02T09:00"}.
    settings: Option<Settings>,
}

impl Definition for InstantiateTemplate {
    const NAME: &str = "instantiate_template";
    const TITLE: &str = "Copy into a classroom";
    const DESCRIPTION: &str = "Copies a template, or any evaluation, into a classroom as a draft. Gives the draft with its url, \
        items and settings, and without dates unless you give them. Use it to reuse a paper for another class or week. \
        Students see nothing until the teacher starts it.";
    const EFFECT: Effect = Effect::Adds;
    const ABRIDGED: &[&str] = &["settings"];

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let original = self.template_id.find(api, Among::TemplatesFirst).await?;
        let course = fetch(api, evaluations::show(original)).await?.summary.course_id;
        let (classroom, changes) = both(
            self.classroom_id.find_in(api, Some(course)).await,
            changes(api, course, self.settings.unwrap_or_default(), None).await,
        )?;
        let (title, days_later) = (self.title, self.days_later);
        let to = CopyTo { classroom_id: Some(classroom), title, days_later, changes: Some(changes) };
        whole(api, evaluations::copy(original, &to)).await
    }
}
