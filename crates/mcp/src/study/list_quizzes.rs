use quizhall_api::pools::{self, Category};
use quizhall_api::progress::{self, Agenda};
use quizhall_api::{Api, learning, study};
use quizhall_core::id::PoolId;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::trash;
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, fetch};
use crate::pages::Pages;

/// Beyond these, categories would make the list longer than the calls that they spare.
const QUIZZES_WITH_CATEGORIES: usize = 20;
const CATEGORIES: usize = 20;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListQuizzes {
    /// Lists the trash instead, e.g. true.
    #[serde(default)]
    trash: bool,
}

/// Of a large tree, only the top level.
fn add_categories(quiz: &mut Value, mut categories: Vec<Category>) {
    categories.retain(|category| category.question_count > 0);
    let (all, is_large) = (categories.len(), categories.len() > CATEGORIES);
    categories.retain(|category| !is_large || category.parent_id.is_none());
    categories.truncate(CATEGORIES);
    if is_large {
        quiz["more_categories"] = json!(all - categories.len());
    }
    for category in categories {
        quiz["categories"][category.path] = json!(category.question_count);
    }
}

fn add_standing(quiz: &mut Value, agenda: &Agenda) {
    quiz["due"] = json!({ "reviews": agenda.today.reviews, "new": agenda.today.new });
    quiz["seen"] = json!(agenda.mastery.seen);
    quiz["known_pct"] = json!(agenda.mastery.known);
    quiz["mistakes"] = json!(agenda.mastery.mistakes);
    if let Some(date) = agenda.exam_date {
        quiz["exam_date"] = json!(date);
    }
    if let Some(exam) = &agenda.exam {
        quiz["on_track"] = json!(exam.on_track);
    }
    if let Some(run) = agenda.unfinished_run_id {
        quiz["unfinished_run_id"] = json!(run);
    }
}

impl Definition for ListQuizzes {
    const NAME: &str = "list_quizzes";
    const TITLE: &str = "List quizzes";
    const DESCRIPTION: &str = "Gives each quiz's name, label, question count and categories, what is due today, its exam \
        date and any unfinished run. Only practice takes one with shared_by. Other tools take a name or a label, so skip \
        this if you know one.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let pages = Pages::of(api).await?;
        if self.trash {
            return trash::list(api, &pages).await;
        }
        let own = fetch(api, study::list_quizzes()).await?;
        let mut quizzes: Vec<(PoolId, Value)> = own.iter().map(|quiz| (quiz.id, json!(quiz))).collect();
        quizzes.extend(fetch(api, learning::shared_quizzes()).await?.into_iter().map(|quiz| {
            let listed = json!({ "name": quiz.name, "label": quiz.label, "question_count": quiz.question_count, "shared_by": quiz.owner_name });
            (quiz.id, listed)
        }));
        let (agenda, are_few) = (fetch(api, progress::agenda()).await?, quizzes.len() <= QUIZZES_WITH_CATEGORIES);
        for (id, quiz) in &mut quizzes {
            if are_few {
                add_categories(quiz, fetch(api, pools::categories(*id)).await?);
            }
            if let Some(agenda) = agenda.iter().find(|agenda| agenda.pool_id == *id) {
                add_standing(quiz, agenda);
            }
            quiz["url"] = json!(pages.quiz(*id));
        }
        Ok(Output::json(quizzes.into_iter().map(|(_, quiz)| quiz).collect::<Value>().to_string())?
            .with_url(pages.home()))
    }
}
