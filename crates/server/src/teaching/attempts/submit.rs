use quizhall_api::attempts::Attempt;
use quizhall_core::exam::State;
use quizhall_core::id::{AttemptId, EvaluationId};
use quizhall_core::t;

use super::show;
use crate::db::{Conn, Value, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::platform::queue::{self, Replies, Write};
use crate::teaching::exam::store;
use crate::teaching::exam::{access, arrivals};
use crate::teaching::room::{Visit, guard};

pub struct Submission {
    evaluation: EvaluationId,
    attempt: AttemptId,
}

impl Write for Submission {
    type Reply = ();

    fn lock_order(&self) -> i64 {
        self.evaluation.0
    }

    async fn run_all(app: &App, conn: &mut Conn, writes: &[Self]) -> Result<Replies<Self>, ApiError> {
        for mut evaluation in store::read_all_locked(conn, writes.iter().map(|write| write.evaluation)).await? {
            // Outside its own sitting, this may be the student whom it was waiting for.
            if evaluation.state == State::Running && !evaluation.timing().is_open(app.now()) {
                evaluation.due_at = Some(app.now());
                evaluation.write(conn).await?;
            }
        }
        let end = sql(
            "UPDATE attempts SET ended_at = $1, saves_until = $1 - 1, has_unsent = FALSE WHERE id IN ($2) AND ended_at IS NULL",
        );
        end.bind(app.now()).bind(Value::ids(writes.iter().map(|write| write.attempt))).run(conn).await?;
        Ok(writes.iter().map(|_| Ok(())).collect())
    }
}

/// Handing in what has ended changes nothing.
pub async fn submit(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(ById { id }): Path<ById<AttemptId>>,
) -> Result<Json<Attempt>, ApiError> {
    let (evaluation, attempt) = access::own(&app, &caller, id).await?;
    guard::admit(&app, &visit, &evaluation, &attempt).await?;
    if attempt.ended_at.is_none() && attempt.paused_at(&evaluation).is_some() {
        return Err(ApiError::conflict(
            "evaluation_paused",
            t!("Your teacher has paused it. Hand in when it goes on."),
        ));
    }
    arrivals::wait_for_attempt(&app, id).await;
    queue::commit(&app, Submission { evaluation: evaluation.id, attempt: id }).await?;
    show::read(&app, &caller, &visit, id).await.map(Json)
}
