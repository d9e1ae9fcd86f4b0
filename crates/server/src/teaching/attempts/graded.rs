//! Grading an answer, a check or a file from a phone, before any transaction.

use std::sync::Arc;

use quizhall_api::attempts::SavedAnswer;
use quizhall_core::exam::{ItemQuestion, Paper, Place};
use quizhall_core::id::ItemQuestionId;
use quizhall_core::points::Points;
use quizhall_core::question::check::{Check, Tried};
use quizhall_core::question::{Marking, Prepared, Verdict};
use quizhall_core::variables::Drawn;

use super::from_phone::PhoneFiles;
use crate::bank::prepared::Task;
use crate::db::Stored;
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};

/// One question of one attempt.
pub struct Grading<'a> {
    pub paper: &'a Arc<Paper>,
    pub place: &'a Place<'a>,
    pub negative_marking: bool,
    pub is_rehearsal: bool,
}

impl Grading<'_> {
    /// Runs `grade` where its cost allows, with the question, what it is worth, and the student's values. The outer error
    /// is the server's.
    pub async fn run<T: Send + 'static>(
        self,
        app: &App,
        answer: SavedAnswer,
        grade: impl FnOnce(SavedAnswer, &ItemQuestion, Points, Marking, &Drawn) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<Result<T, ApiError>, ApiError> {
        let Self { paper, place, negative_marking, is_rehearsal } = self;
        let task = Task::of(&place.question.content, &answer.payload);
        let (paper, id, drawn) = (paper.clone(), place.question.id, place.drawn().clone());
        let grade = move |prepared: &Prepared| {
            let (item, question) = paper.question(id).ok_or_else(|| missing(Sought::Item))?;
            grade(answer, question, item.points, Marking { prepared, negative_marking }, &drawn)
        };
        if is_rehearsal { task.run(app, grade).await } else { task.run_in_exam(app, grade).await }
    }
}

pub struct GradedAnswer {
    pub item: ItemQuestionId,
    /// Of the paper by which it was graded.
    pub paper_revision: i64,
    /// By written positions.
    pub answer: SavedAnswer,
    pub json: String,
    pub computed: Option<Points>,
    pub verdicts: Stored<Vec<Verdict>>,
    /// How many checks it had when it was graded.
    pub checks: u32,
    /// It changes what those have locked.
    pub is_locked: bool,
    /// For a check of the stored answer: where that leaves it, and its row in the history.
    pub new_check: Option<(Stored<Tried>, Check)>,
    /// For a save to a question that takes files.
    pub phone: Option<PhoneFiles>,
}

impl GradedAnswer {
    pub fn new(
        item: ItemQuestionId,
        paper_revision: i64,
        answer: SavedAnswer,
        (computed, verdicts): (Option<Points>, Vec<Verdict>),
        tried: Option<&Tried>,
    ) -> Self {
        let (json, verdicts, checks) = (answer.payload.to_string(), Stored(verdicts), tried.map_or(0, Tried::checks));
        Self {
            item,
            paper_revision,
            json,
            answer,
            computed,
            verdicts,
            checks,
            is_locked: false,
            new_check: None,
            phone: None,
        }
    }

    pub fn refused_if(self, is_locked: bool) -> Self {
        Self { is_locked, ..self }
    }

    pub fn checked(self, tried: &Tried, check: Check) -> Self {
        Self { new_check: Some((Stored(tried.clone()), check)), ..self }
    }

    pub fn with_phone_files(self, phone: Option<PhoneFiles>) -> Self {
        Self { phone, ..self }
    }

    pub fn is_from_phone(&self) -> bool {
        self.phone.as_ref().is_some_and(|phone| phone.added.is_some())
    }

    pub fn checks_after(&self) -> u32 {
        self.checks + u32::from(self.new_check.is_some())
    }
}
