//! Changing a question's criteria while it is marked. Every answer that was ticked follows.

mod change;
mod rescoring;
mod show;

use quizhall_core::access::Access::Direct;
use quizhall_core::exam::rubric::Rubric;
use quizhall_core::exam::{ItemQuestion, Paper, PartPoints};
use quizhall_core::id::ItemQuestionId;
use quizhall_core::points::Points;
use quizhall_core::{Invalid, t};

use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::routes::Routes;

/// An open question or an open part: the question, the rubric, and what an answer can earn.
fn find(paper: &Paper, id: ItemQuestionId, part: Option<usize>) -> Result<(&ItemQuestion, Rubric, Points), ApiError> {
    let (item, question) = paper.question(id).ok_or_else(|| missing(Sought::Item))?;
    let rubric = question.rubric(part);
    let rubric = rubric.ok_or_else(|| {
        Invalid::new("part", t!("Only an open question or an open part has criteria. Parts count from 0."))
    })?;
    let parts = PartPoints::of(&question.content.config, item.points, &[], &[]);
    let worth = part.and_then(|part| parts.get(part)).map_or(item.points, |part| part.worth);
    Ok((question, rubric.into_owned(), worth))
}

#[rustfmt::skip]
pub fn routes(routes: &mut Routes) {
    routes.get("/app/api/evaluations/{id}/questions/{itemId}/criteria", Direct, show::show, "Show the criteria by which a question is marked, and their changes");
    routes.put("/app/api/evaluations/{id}/questions/{itemId}/criteria", Direct, change::change, "Change those criteria, and the points of the answers that have them");
}
