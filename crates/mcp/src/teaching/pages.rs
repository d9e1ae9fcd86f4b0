//! The addresses at which the teacher sees what a tool speaks of.

use quizhall_api::{Api, accounts};
use quizhall_core::id::{CategoryId, ClassroomId, CourseId, EvaluationId, PollId, PoolId, QuestionId};

use crate::failure::Failure;
use crate::output::fetch;

pub struct Pages(String);

impl Pages {
    /// A writing tool asks first, so that nothing can fail once it has written.
    pub async fn of(api: &Api) -> Result<Self, Failure> {
        Ok(Self(fetch(api, accounts::site()).await?.public_url))
    }

    pub fn course(&self, id: CourseId) -> String {
        format!("{}/courses/{id}", self.0)
    }

    pub fn classroom(&self, id: ClassroomId) -> String {
        format!("{}/classrooms/{id}", self.0)
    }

    pub fn pool(&self, id: PoolId) -> String {
        format!("{}/pools/{id}", self.0)
    }

    pub fn category(&self, pool: PoolId, id: CategoryId) -> String {
        format!("{}?category={id}", self.pool(pool))
    }

    pub fn question(&self, pool: PoolId, id: QuestionId) -> String {
        format!("{}/questions/{id}", self.pool(pool))
    }

    pub fn evaluation(&self, id: EvaluationId) -> String {
        format!("{}/evaluations/{id}", self.0)
    }

    pub fn poll(&self, id: PollId) -> String {
        format!("{}/polls/{id}", self.0)
    }
}
