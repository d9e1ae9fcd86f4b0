use std::collections::BTreeMap;

use quizhall_api::study::{self, QuestionFields};
use quizhall_api::{Api, Flag, Text, Texts, learning};
use quizhall_core::id::QuestionId;
use quizhall_core::slug::Slug;
use schemars::JsonSchema;
use serde::Deserialize;

use super::needed;
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, fetch, send};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Add,
    Update,
    Delete,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ManageQuestion {
    /// What to do, e.g. "add".
    action: Action,
    /// The quiz's name, e.g. "aws-sa".
    quiz_name: Slug,
    /// For update and delete: the id that get_questions gives, e.g. 12.
    question_id: Option<QuestionId>,
    /// The question, as plain text in which `code` and fenced code may stand, e.g. "Which port does SSH use?".
    question: Option<Text>,
    /// All the choices, 2 to 26, e.g. ["A. 22", "B. 80", "C. 443"].
    choices: Option<Vec<Text>>,
    /// The right choice, in full or by its letter, e.g. "A. 22". A list makes several choices right.
    answer: Option<Texts>,
    /// The topic, e.g. "Networking". An empty text clears it.
    category: Option<Text>,
    /// Why the answer is right, shown after answering, e.g. "SSH listens on 22 by default.". An empty text clears it.
    explanation: Option<Text>,
    /// Why each choice is right or wrong, by its letter, e.g. {"B": "Port 80 is HTTP."}. It replaces all earlier ones.
    choice_explanations: Option<BTreeMap<String, Option<Text>>>,
    /// Whether the user's runs leave this question out, e.g. true.
    disabled: Option<Flag>,
    /// Whether the user has starred this question, e.g. true.
    important: Option<Flag>,
    /// For delete: must be set once the user has agreed, e.g. true.
    #[serde(default)]
    confirm_delete: bool,
}

async fn offering_regrade(
    api: &Api,
    id: QuestionId,
    fields: &QuestionFields,
    updated: Output,
) -> Result<Output, Failure> {
    if fields.answer.is_none() {
        return Ok(updated);
    }
    // The question is saved whatever comes of this.
    Ok(match fetch(api, learning::preview_regrade(id)).await.map_or(0, |regrade| regrade.changed) {
        0 => updated,
        changed => updated.with_note(format!(
            "The new key changes the grade of {changed} of the user's past answers. Ask whether to regrade them, which practice does with the action regrade."
        )),
    })
}

impl Definition for ManageQuestion {
    const NAME: &str = "manage_question";
    const TITLE: &str = "Add, update or delete a question";
    const DESCRIPTION: &str = "Changes one question of a quiz. Adding takes question, choices and answer; updating takes \
        question_id and only the fields that change; deleting moves it to the trash. Gives the saved question or the deleted \
        id. Use it for corrections and marks. For many questions, import with manage_quiz.";
    const EFFECT: Effect = Effect::ChangesOrDeletes;
    const CLEARABLE: &[&str] = &["category", "explanation"];

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let Self { question, choices, answer, category, explanation, choice_explanations, disabled, important, .. } =
            self;
        let fields = QuestionFields {
            question,
            choices,
            answer,
            category,
            explanation,
            choice_explanations,
            disabled,
            important,
        };
        let name = &self.quiz_name;
        let reply = match self.action {
            Action::Add => send(api, study::add_question(name, &fields)).await?,
            Action::Update => {
                let id = needed(self.question_id, "question_id", "update")?;
                let call = study::update_question(name, id, &fields);
                if fields == QuestionFields::default() {
                    return Err(Failure::invalid("The action 'update' needs a field to change.").attempting(&call));
                }
                let updated = Output::object(send(api, call).await?)?;
                return offering_regrade(api, id, &fields, updated).await;
            }
            Action::Delete => {
                let id = needed(self.question_id, "question_id", "delete")?;
                let call = study::delete_question(name, id);
                if !self.confirm_delete {
                    return Err(Failure::unconfirmed(&format!("question {id}")).attempting(&call));
                }
                send(api, call).await?
            }
        };
        Output::object(reply)
    }
}
