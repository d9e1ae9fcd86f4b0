//! Reading questions.

use quizhall_api::questions::{self, Likeness, QuestionSearch, QuestionSummary, Similar};
use quizhall_api::trials::{self, TriedAnswer};
use quizhall_api::{Api, pools};
use quizhall_core::id::{CategoryId, CourseId, PoolId, QuestionId};
use quizhall_core::question::{Part, QuestionType, View};
use quizhall_core::text::excerpt_to;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::naming::Named;
use super::topics::{Place, Shelves};
use crate::catalogue::{Definition, Effect};
use crate::failure::{Category, Failure};
use crate::output::{MAX_RESULT_BYTES, Output, fetch};
use crate::pages::Pages;

/// Both travel in an address.
const MAX_LIKENESS_CHARS: usize = 500;
const MAX_ANSWER_BYTES: usize = 10_000;

const MAX_MORE_ANSWERS: usize = 20;
const LISTED_CATEGORIES: usize = 100;
const MAX_MORE_IDS: usize = 100;
const MAX_WHOLES_BYTES: usize = MAX_RESULT_BYTES / 2;

pub fn brief(question: &QuestionSummary) -> Value {
    json!({
        "id": question.id,
        "type": question.question_type,
        "name": question.name,
        "excerpt": question.published_excerpt.as_ref().unwrap_or(&question.excerpt.text),
        "category": question.category,
        "tags": Some(&question.tags).filter(|tags| !tags.is_empty()),
        "unpublished": (question.version == 0).then_some(true),
    })
}

async fn whole(api: &Api, pages: &Pages, id: QuestionId) -> Result<Value, Failure> {
    let question = fetch(api, questions::show(id)).await?;
    let content = json!(question.present());
    Ok(json!({
        "id": question.id,
        "url": pages.question(question.pool_id, question.id),
        "poolId": question.pool_id,
        "version": question.version,
        "unpublished": question.published.is_none().then_some(true),
        "type": content["type"],
        "config": content["config"],
        "format": content["format"],
        "explanation": content["explanation"],
        "variables": content["variables"],
        "datasets": content["datasets"],
        "condition": content["condition"],
        "hints": content["hints"],
        "points": content["points"],
        "name": question.name,
        "categoryId": question.category_id,
        "tags": question.tags,
        "warnings": Some(&question.warnings).filter(|warnings| !warnings.is_empty()),
    }))
}

/// As many of them as fit in a result, and at least one.
pub async fn wholes(api: &Api, pages: &Pages, ids: &[QuestionId]) -> Result<Vec<Value>, Failure> {
    let (mut all, mut bytes) = (Vec::new(), 0);
    for &id in ids {
        let question = whole(api, pages, id).await?;
        bytes += question.to_string().len();
        if bytes > MAX_WHOLES_BYTES && !all.is_empty() {
            break;
        }
        all.push(question);
    }
    Ok(all)
}

listing! {
    pub struct ListQuestions {
        /// Its id or name; by default all pools, e.g. 12.
        pool_id: Option<Named<PoolId>>,
        /// A category, pool or tag of this name, or else these words, e.g. "optics".
        topic: Option<String>,
        /// With those below it, by id or name; 0 for those with none, which come with the pool's categories, e.g. 4.
        category_id: Option<Named<CategoryId>>,
        /// Only those with this tag, e.g. "week-3".
        tag: Option<String>,
        /// Only this type, e.g. "cloze".
        #[serde(rename = "type")]
        question_type: Option<QuestionType>,
        /// Gives choices and keys too, e.g. true.
        #[serde(default)]
        whole: bool,
    }
}

impl ListQuestions {
    async fn places(&self, api: &Api) -> Result<Vec<Place>, Failure> {
        let mut shelves = Shelves::of(api, self.pool_id.as_ref()).await?;
        let mut search = QuestionSearch {
            search: self.search.clone(),
            tag: self.tag.clone(),
            question_type: self.question_type,
            ..QuestionSearch::default()
        };
        match &self.category_id {
            None => {}
            Some(Named::Id(none @ CategoryId(0))) => search.category_id = Some(*none),
            Some(category) => {
                let (pool, category) = shelves.category(api, category).await?;
                (shelves, search.category_id) = (shelves.only(&[pool]), Some(category));
            }
        }
        shelves.places(api, self.topic.as_deref(), search).await
    }
}

impl Definition for ListQuestions {
    const NAME: &str = "list_questions";
    const TITLE: &str = "List questions";
    const DESCRIPTION: &str = "Lists the questions of one pool or all, oldest first, optionally narrowed by topic, words, category, \
        tag or type. Gives each one's id, type, name and opening words, or all of it. Use it to read or pick questions. No \
        evaluation takes an unpublished one.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let (paging, mut total, mut found) = (self.paging(), 0, Vec::new());
        for (pool, search) in self.places(api).await? {
            let (limit, offset) = (paging.limit.saturating_sub(found.len()), paging.offset.saturating_sub(total));
            let search = QuestionSearch { limit: Some(limit as u64), offset: Some(offset as u64), ..search };
            let page = fetch(api, questions::list(pool, &search)).await?;
            total += page.total as usize;
            found.extend(page.items.into_iter().map(|question| (pool, question)));
        }
        let mut entries: Vec<Value> = if self.whole {
            let ids: Vec<QuestionId> = found.iter().map(|(_, question)| question.id).collect();
            wholes(api, &Pages::of(api).await?, &ids).await?
        } else {
            found.iter().map(|(_, question)| brief(question)).collect()
        };
        for (entry, (pool, question)) in entries.iter_mut().zip(&found) {
            entry["category"] = json!(question.category);
            entry["poolId"] = json!(self.pool_id.is_none().then_some(pool));
        }
        let page = paging.page("questions", total, entries)?;
        // Whoever is to file them needs to know where they can go.
        let unfiled = found.iter().find(|(_, question)| question.category.is_none()).map(|(pool, _)| *pool);
        let Some(pool) = unfiled.filter(|&pool| found.iter().all(|(other, _)| *other == pool)) else { return Ok(page) };
        let (categories, mut page) = (fetch(api, pools::categories(pool)).await?, page.into_structure());
        page["poolsCategories"] = categories.iter().take(LISTED_CATEGORIES).map(|one| json!(one.path)).collect();
        Output::of(&page)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GetQuestion {
    /// Its id, or words that only it has, e.g. 481.
    question_id: Named<QuestionId>,
    /// Up to 100 more to read, e.g. [482, 483].
    #[serde(default)]
    more_ids: Vec<QuestionId>,
}

impl Definition for GetQuestion {
    const NAME: &str = "get_question";
    const TITLE: &str = "Read a question";
    const DESCRIPTION: &str = "Reads one question whole, or several. Gives its type, its config with the key, its \
        explanation, variables, hints, name, category, tags and url. Use it before you reuse or change a question. It gives the pool's latest \
        version, which may be newer than the one in an evaluation.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        if self.more_ids.len() > MAX_MORE_IDS {
            return Err(Failure::invalid(format!("`moreIds` takes at most {MAX_MORE_IDS}.")));
        }
        let pages = Pages::of(api).await?;
        let mut question = whole(api, &pages, self.question_id.find(api).await?).await?;
        let more = wholes(api, &pages, &self.more_ids).await?;
        question["idsThatDidNotFit"] = json!(self.more_ids.get(more.len()..).filter(|rest| !rest.is_empty()));
        question["more"] = json!(Some(more).filter(|more| !more.is_empty()));
        Output::slim(question)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FindSimilarQuestions {
    /// A topic's key words, or a question that you mean to write, e.g. "pointer arithmetic".
    text: String,
    /// The course whose linked pools come first, by id or name, e.g. 3.
    course_id: Option<Named<CourseId>>,
    /// 20 by default, 100 at most, e.g. 40.
    limit: Option<usize>,
}

impl Definition for FindSimilarQuestions {
    const NAME: &str = "find_similar_questions";
    const TITLE: &str = "Find similar questions";
    const DESCRIPTION: &str = "Searches every readable pool for published questions like a text. Gives them ranked, linked pools first, \
        each with a similarity up to 100; below 30 is often chance. Use it before writing questions. It compares \
        words and not meanings, so for a small pool, read list_questions as well.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let mut likeness =
            Likeness { text: excerpt_to(&self.text, MAX_LIKENESS_CHARS), course_id: None, limit: self.limit };
        if let Some(course) = &self.course_id {
            likeness.course_id = Some(course.find(api).await?);
        }
        let entry = |similar: &Similar| {
            let mut entry = brief(&similar.question);
            entry["similarity"] = json!(similar.similarity);
            entry["pool"] = json!({ "id": similar.pool_id, "name": similar.pool_name, "isLinked": similar.is_linked });
            entry
        };
        Output::slim(
            json!({ "questions": fetch(api, questions::similar(&likeness)).await?.iter().map(entry).collect::<Vec<_>>() }),
        )
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TryAnswer {
    /// Its id, or words that only it has, e.g. 481.
    question_id: Named<QuestionId>,
    /// As a student would put it: each chosen choice's text, the typed answer, one entry for each blank, each prompt's
    /// target, the items in order, or one entry for each part, e.g. ["heap", "free"].
    answer: Vec<String>,
    /// Up to 20 more to try in the same call, e.g. [["Heap", "free()"], ["stack", "free"]].
    #[serde(default)]
    more_answers: Vec<Vec<String>>,
    /// The student's, which settles whether 4,905 is 4905 or 4.905. English by default, e.g. "fr-CH".
    locale: Option<String>,
    /// For a question with variables, values for those that are drawn. By default those that create_question gave, e.g.
    /// {"h": 20, "g": 9.81}.
    values: Option<Map<String, Value>>,
}

/// Of a part that is a question of its own, its score, and what a typed answer to it was told.
fn told(shown: &View, position: usize, part: Part) -> Value {
    let (View::Parts(view), Some(result)) = (shown, &part.result) else { return json!(part) };
    let is_choice = view.parts.get(position).is_some_and(|part| part.shown.question_type() == QuestionType::Mcq);
    json!({
        "score": result.hundredths.map(|hundredths| hundredths as f64 / 100.0),
        "carried": result.carried.then_some(true),
        "parts": Some(&result.parts).filter(|parts| !parts.is_empty() && !is_choice),
    })
}

/// The verdict on one answer, and what holds for all: the key, any criteria, and the variables' values.
async fn tried(api: &Api, id: QuestionId, asked: &TryAnswer, answer: &[String]) -> Result<(Value, Value), Failure> {
    if answer.iter().map(String::len).sum::<usize>() > MAX_ANSWER_BYTES {
        return Err(Failure::invalid(format!("An answer is longer than the limit of {MAX_ANSWER_BYTES} bytes.")));
    }
    let values = asked.values.clone().map(Value::Object);
    let call = trials::try_answer(id, answer, asked.locale.as_deref(), values.as_ref());
    let TriedAnswer { values, shown, key, graded, criteria } = fetch(api, call).await?;
    let is_wrong_number = graded.parts.iter().any(|part| part.read_as.is_some() && !part.right);
    let note = match graded.hundredths {
        None => Some("A person grades an open answer."),
        _ => is_wrong_number
            .then_some("A number is wrong outside the tolerance, with another unit unless the key has convertUnits, or with none if it has unitRequired."),
    };
    // An mcq's parts tell of its choices and not of the answer, which would read as a verdict.
    let parts = Some(graded.parts).filter(|parts| !parts.is_empty() && shown.question_type() != QuestionType::Mcq);
    let parts = parts.map(|parts| {
        parts.into_iter().enumerate().map(|(position, part)| told(&shown, position, part)).collect::<Vec<_>>()
    });
    let score = graded.hundredths.map(|hundredths| hundredths as f64 / 100.0);
    let shared = json!({
        "key": key,
        "criteria": Some(criteria).filter(|criteria| !criteria.is_empty()),
        "values": Some(values).filter(|values| !values.is_empty()),
    });
    Ok((json!({ "answer": answer, "score": score, "parts": parts, "note": note }), shared))
}

impl Definition for TryAnswer {
    const NAME: &str = "try_answer";
    const TITLE: &str = "Try an answer";
    const DESCRIPTION: &str = "Grades sample answers to a question, given the question and each answer in words. Gives the key, \
        any variables' values, and each score from 0 to 1. Use it to check that a key accepts what students would type. It stores \
        nothing, and cannot grade open questions.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        if self.more_answers.len() > MAX_MORE_ANSWERS {
            return Err(Failure::invalid(format!("`moreAnswers` takes at most {MAX_MORE_ANSWERS}.")));
        }
        let id = self.question_id.find(api).await?;
        let ((mut result, mut shared), mut more) = (tried(api, id, &self, &self.answer).await?, Vec::new());
        for answer in &self.more_answers {
            more.push(match tried(api, id, &self, answer).await {
                Err(refusal) if refusal.category == Category::Validation => {
                    json!({ "answer": answer, "refused": refusal.into_message() })
                }
                outcome => outcome?.0,
            });
        }
        (result["key"], result["more"]) = (shared["key"].take(), json!(Some(more).filter(|more| !more.is_empty())));
        (result["criteria"], result["values"]) = (shared["criteria"].take(), shared["values"].take());
        Output::slim(result)
    }
}
