//! A sheet's row, and those of its entries.

use std::collections::HashMap;

use http::StatusCode;
use quizhall_core::exam::{Dealt, Entry, State};
use quizhall_core::id::{AttemptId, EvaluationId, ItemQuestionId, StudentId, UserId};
use quizhall_core::t;
use quizhall_core::variables::DecimalMark;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::db::{Conn, DbError, Storable, Stored, sql};
use crate::platform::error::{ApiError, Sought, missing};
use crate::teaching::exam::rows::{self, Seat};
use crate::teaching::exam::store::Evaluation;
use crate::teaching::exam::stripping;

impl Storable for Entry {}

#[derive(Deserialize, JsonSchema)]
pub struct SheetPath {
    pub id: EvaluationId,
    pub code: String,
}

#[derive(Deserialize)]
pub struct Sheet {
    pub id: i64,
    pub student_id: StudentId,
    pub code: String,
    pub attempt_id: Option<AttemptId>,
    pub questions: Stored<Vec<Dealt>>,
    has_decimal_comma: bool,
    is_discarded: bool,
}

#[derive(PartialEq)]
pub struct Typed {
    pub entry: Entry,
    pub revision: i64,
    pub by: UserId,
}

impl Sheet {
    /// A code may be typed in any case.
    pub async fn read(conn: &mut Conn, evaluation: EvaluationId, code: &str) -> Result<Self, ApiError> {
        let code: String = code.trim().chars().map(|sign| sign.to_ascii_uppercase()).collect();
        if !code.chars().all(|sign| sign.is_ascii_alphanumeric()) {
            return Err(missing(Sought::Sheet));
        }
        let sheet = sql("SELECT id, student_id, code, attempt_id, questions, has_decimal_comma, is_discarded
             FROM sheets WHERE evaluation_id = $1 AND code = $2");
        let sheet: Self =
            sheet.bind(evaluation).bind(code).optional(conn).await?.ok_or_else(|| missing(Sought::Sheet))?;
        if sheet.is_discarded {
            let message =
                t!("Sheet {code} was discarded, so nothing can be printed or entered from it.", code = sheet.code);
            return Err(ApiError::new(StatusCode::GONE, "sheet_discarded", message));
        }
        if let Some(attempt) = sheet.attempt_id {
            stripping::refuse_if_stripped(conn, attempt).await?;
        }
        Ok(sheet)
    }

    /// That of whoever printed it first, so that a colleague's reprint is the same.
    pub fn mark(&self) -> DecimalMark {
        if self.has_decimal_comma { DecimalMark::Comma } else { DecimalMark::Point }
    }

    pub async fn seat(&self, conn: &mut Conn, evaluation: &Evaluation) -> Result<Seat, ApiError> {
        let seat = rows::seats(conn, evaluation, Some(&[self.student_id])).await?.pop();
        seat.filter(|seat| !seat.removed).ok_or_else(|| {
            ApiError::conflict(
                "not_for_student",
                t!("This sheet's student is off the roster, or the evaluation is no longer for them."),
            )
        })
    }

    pub async fn typed(
        &self,
        conn: &mut Conn,
        only: Option<ItemQuestionId>,
    ) -> Result<HashMap<ItemQuestionId, Typed>, DbError> {
        let rows = sql("SELECT item_question_id, entry, revision, entered_by FROM sheet_entries WHERE sheet_id = $1");
        let rows = rows.bind(self.id).with_some("AND item_question_id = $?", only).all(conn).await?;
        Ok(rows.into_iter().map(|(id, Stored(entry), revision, by)| (id, Typed { entry, revision, by })).collect())
    }

    pub async fn store(
        &self,
        conn: &mut Conn,
        question: ItemQuestionId,
        Typed { entry, revision, by }: Typed,
        is_complete: bool,
    ) -> Result<(), DbError> {
        let upsert = sql("INSERT INTO sheet_entries (sheet_id, item_question_id, revision, is_complete, entered_by, entry)
             VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (sheet_id, item_question_id) DO UPDATE SET revision = $3, is_complete = $4, entered_by = $5, entry = $6");
        let upsert = upsert.bind(self.id).bind(question).bind(revision).bind(is_complete).bind(by);
        upsert.bind(Stored(entry)).run(conn).await.map(drop)
    }
}

pub fn refuse_if_released(evaluation: &Evaluation) -> Result<(), ApiError> {
    if evaluation.state != State::Released {
        return Ok(());
    }
    Err(ApiError::conflict("illegal_transition", t!("The results are released. Withdraw the release first.")))
}

pub fn check_takes_entries(evaluation: &Evaluation) -> Result<(), ApiError> {
    if evaluation.state < State::Running {
        return Err(ApiError::conflict("not_open", t!("Answers can be entered once the evaluation has been started.")));
    }
    refuse_if_released(evaluation)
}
