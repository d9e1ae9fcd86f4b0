//! A course's album also has the pictures of exams to come, so a grader gets only those of their own questions.

use http::HeaderMap;
use quizhall_core::access::StaffRole;
use quizhall_core::id::EvaluationId;

use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{File, Path};
use crate::teaching::exam::images::{ImagePath, album};
use crate::teaching::exam::{handed, papers, store};

pub async fn download(
    app: App,
    caller: Caller,
    Path(ImagePath { id, image_id }): Path<ImagePath<EvaluationId>>,
    headers: HeaderMap,
) -> Result<File, ApiError> {
    let (evaluation, role) = store::load_for_marking(&app, &caller, id).await?;
    if role == StaffRole::Grader {
        let paper = papers::of(&app, &evaluation).await?;
        let own = handed::questions_of(&app, caller.user, &evaluation).await?;
        let mut questions = own.into_iter().filter_map(|question| paper.question(question));
        if !questions.any(|(_, question)| question.content.images().contains(&image_id)) {
            return Err(missing(Sought::Image));
        }
    }
    album(evaluation.course_id).send(&app, &image_id, &headers).await
}
