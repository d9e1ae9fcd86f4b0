//! The addresses at which a person sees what a tool speaks of.

use quizhall_api::{Api, accounts, pools};
use quizhall_core::id::{CategoryId, ClassroomId, CourseId, EvaluationId, PollId, PoolId, QuestionId, RunId};
use serde::Serialize;
use serde_json::json;

use crate::failure::Failure;
use crate::output::{Output, fetch};

pub struct Pages(String);

impl Pages {
    /// A writing tool asks first, so that nothing can fail once it has written.
    pub async fn of(api: &Api) -> Result<Self, Failure> {
        Ok(Self(fetch(api, accounts::site()).await?.public_url))
    }

    pub fn home(&self) -> String {
        format!("{}/", self.0)
    }

    pub fn trash(&self) -> String {
        format!("{}/trash", self.0)
    }

    pub fn quiz(&self, id: PoolId) -> String {
        format!("{}/pools/{id}", self.0)
    }

    pub fn question(&self, quiz: PoolId, id: QuestionId) -> String {
        format!("{}/questions/{id}", self.quiz(quiz))
    }

    pub fn progress(&self, quiz: PoolId) -> String {
        format!("{}/practice/progress", self.quiz(quiz))
    }

    pub fn history(&self, quiz: PoolId) -> String {
        format!("{}/practice/history", self.quiz(quiz))
    }

    pub fn run(&self, id: RunId) -> String {
        format!("{}/runs/{id}", self.0)
    }

    pub fn course(&self, id: CourseId) -> String {
        format!("{}/courses/{id}", self.0)
    }

    pub fn classroom(&self, id: ClassroomId) -> String {
        format!("{}/classrooms/{id}", self.0)
    }

    pub fn category(&self, pool: PoolId, id: CategoryId) -> String {
        format!("{}?category={id}", self.quiz(pool))
    }

    pub fn evaluation(&self, id: EvaluationId) -> String {
        format!("{}/evaluations/{id}", self.0)
    }

    pub fn poll(&self, id: PollId) -> String {
        format!("{}/polls/{id}", self.0)
    }

    pub fn download(&self, quiz: PoolId, format: &str) -> String {
        format!("{}{}?format={format}", self.0, pools::export(quiz, &pools::ExportOptions::default()).path())
    }
}

fn with_field(object: impl Serialize, url: String) -> serde_json::Value {
    let mut object = json!(object);
    if let Some(fields) = object.as_object_mut() {
        fields.insert("url".to_owned(), url.into());
    }
    object
}

/// An object with its `url`, as its own structure.
pub fn shown_at(object: impl Serialize, url: String) -> Result<Output, Failure> {
    Output::of(&with_field(object, url))
}

/// The same, for the tools that give their structure under `result`.
pub fn result_at(object: impl Serialize, url: String) -> Result<Output, Failure> {
    Output::json(with_field(object, url).to_string())
}
