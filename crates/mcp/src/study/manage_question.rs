use std::collections::BTreeMap;

use quizhall_api::study::{self, QuestionFields};
use quizhall_api::{Api, Flag, Text, Texts, learning};
use quizhall_core::id::QuestionId;
use quizhall_core::question::QuestionType;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::many_questions::Many;
use super::needed;
use super::quizzes::{self, Guess};
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, fetch};
use crate::pages::{Pages, shown_at};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Add,
    Update,
    Delete,
    Undo,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ManageQuestion {
    /// e.g. "add"
    action: Action,
    /// Its name or label, e.g. "aws-sa".
    quiz_name: String,
    /// e.g. 12
    question_id: Option<QuestionId>,
    /// mcq by default, e.g. "open" for a flashcard.
    #[serde(rename = "type")]
    question_type: Option<QuestionType>,
    /// e.g. "SSH port?", or for cloze "SSH uses port {{1}}."
    question: Option<Text>,
    /// For mcq: all of them, e.g. ["22","80"].
    choices: Option<Vec<Text>>,
    /// mcq: the right choice(s), e.g. "A". short: the accepted answers. cloze: one for each blank. order: the items in order.
    /// open: the model answer.
    answer: Option<Texts>,
    /// Anything else; null removes one, e.g. {"hints":["..."],"format":"markdown"}. match: "pairs":[{"prompt":"SSH","target":"22"}].
    /// Numbers: "answers":[{"number":9.8,"tolerance":0.1,"unit":"m"}]. Random values: "variables":[{"name":"a","min":1,"max":9}], [[a]] in
    /// texts, "answers":[{"formula":"2*a"}]. parts: "parts":[{"type":"short","question":"...","answers":["x"]}].
    fields: Option<Map<String, Value>>,
    /// e.g. "Networking / DNS". "" clears it.
    category: Option<Text>,
    /// e.g. "SSH listens on 22." "" clears it.
    explanation: Option<Text>,
    /// Replaces all, e.g. {"B":"That is HTTP."}
    choice_explanations: Option<BTreeMap<String, Option<Text>>>,
    /// Left out of runs, e.g. true.
    disabled: Option<Flag>,
    /// Starred, e.g. true.
    important: Option<Flag>,
    /// Once the user has agreed, e.g. true.
    #[serde(default)]
    confirm_delete: bool,
    #[serde(flatten)]
    many: Many,
}

async fn offering_regrade(
    api: &Api,
    id: QuestionId,
    fields: &QuestionFields,
    updated: Output,
) -> Result<Output, Failure> {
    if fields.answer.is_none() && fields.fields.is_none() {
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
    const TITLE: &str = "Manage questions";
    const DESCRIPTION: &str = "Adds, updates or trashes questions of any type. Update takes question_id and only what \
        changes; get_questions shows its present fields. With question_ids it files, tags or marks many at once, which undo \
        takes back. To add many, import them with manage_quiz.";
    const EFFECT: Effect = Effect::ChangesOrDeletes;
    const CLEARABLE: &[&str] = &["category", "explanation", "note"];
    const EACH: Option<&str> = Some(r#"[{"question_id":12,"explanation":"..."}]"#);

    async fn run(mut self, api: &Api) -> Result<Output, Failure> {
        let may_guess = matches!(self.action, Action::Add | Action::Update);
        let guess = if may_guess { Guess::complete(api, &mut self.quiz_name).await? } else { Guess::default() };
        Ok(guess.told_in(self.act(api).await?))
    }
}

impl ManageQuestion {
    async fn act(self, api: &Api) -> Result<Output, Failure> {
        let Self { question, choices, answer, category, explanation, choice_explanations, disabled, important, .. } =
            self;
        let mut more = self.fields.unwrap_or_default();
        more.extend(self.question_type.map(|kind| ("type".to_owned(), json!(kind))));
        let fields = QuestionFields {
            question,
            choices,
            answer,
            category,
            explanation,
            choice_explanations,
            disabled,
            important,
            fields: Some(more).filter(|more| !more.is_empty()),
        };
        let (pages, quiz) = (Pages::of(api).await?, quizzes::find(api, &self.quiz_name).await?);
        let (many, target) = (self.many, (quiz.id, &quiz.name));
        match self.action {
            Action::Add => {
                let added = fetch(api, study::add_question(&quiz.name, &fields)).await?;
                let output = shown_at(&added, pages.question(quiz.id, added.id))?;
                if many.is_given()
                    && let Err(failure) = many.update(api, target, Some(added.id), QuestionFields::default()).await
                {
                    let reason = failure.into_message();
                    return Ok(
                        output.with_note(format!("The question was added, but without its tags or note. {reason}"))
                    );
                }
                Ok(output)
            }
            Action::Update if many.is_given() => {
                let url = self.question_id.map_or(pages.quiz(quiz.id), |id| pages.question(quiz.id, id));
                let updated = shown_at(many.update(api, target, self.question_id, fields.clone()).await?, url)?;
                match self.question_id {
                    Some(id) => offering_regrade(api, id, &fields, updated).await,
                    None => Ok(updated),
                }
            }
            Action::Update => {
                let id = needed(self.question_id, "question_id", "update")?;
                let call = study::update_question(&quiz.name, id, &fields);
                if fields == QuestionFields::default() {
                    return Err(Failure::invalid("The action 'update' needs a field to change.").attempting(&call));
                }
                let updated = shown_at(fetch(api, call).await?, pages.question(quiz.id, id))?;
                offering_regrade(api, id, &fields, updated).await
            }
            Action::Delete if many.is_given() => {
                shown_at(many.delete(api, quiz.id, self.question_id, self.confirm_delete).await?, pages.trash())
            }
            Action::Delete => {
                let id = needed(self.question_id, "question_id", "delete")?;
                let call = study::delete_question(&quiz.name, id);
                if !self.confirm_delete {
                    return Err(Failure::unconfirmed(&format!("question {id}")).attempting(&call));
                }
                shown_at(fetch(api, call).await?, pages.trash())
            }
            Action::Undo => shown_at(many.undo(api, quiz.id).await?, pages.quiz(quiz.id)),
        }
    }
}
