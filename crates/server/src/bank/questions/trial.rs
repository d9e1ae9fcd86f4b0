//! The editor's preview and "try an answer", by the very rules that learners will meet.

use quizhall_api::FieldError;
use quizhall_api::trials::{
    ExpressionFault, ExpressionReading, GradedAnswer, NumberReading, SampleDraw, Trial, TrialOutcome, TypedExpression,
    TypedNumber,
};
use quizhall_core::formula::{Expression, Fault, is_name};
use quizhall_core::question::accepted::{MAX_SYMBOLS, MAX_TYPED_CHARS};
use quizhall_core::question::{Content, Layout};
use quizhall_core::random::Random;
use quizhall_core::text::{Subject, check_optional};
use quizhall_core::variables::{DecimalMark, Variation};
use quizhall_core::{Invalid, number, t};

use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;

const DRAWS: usize = 5;
/// The draws that are looked through for five that differ. The next five come from the next so many.
const DRAWS_TRIED: u32 = 10;

fn draws(content: &Content, shown: u32, mark: DecimalMark) -> Vec<SampleDraw> {
    let mut draws: Vec<SampleDraw> = Vec::new();
    for number in (0..DRAWS_TRIED).map(|step| shown - shown % DRAWS_TRIED + step) {
        let draw = SampleDraw::of(content, number, mark);
        if draws.iter().all(|earlier| earlier.values != draw.values) {
            draws.push(draw);
        }
        if draws.len() == DRAWS {
            break;
        }
    }
    draws
}

/// Fills in as much as the draft allows.
fn try_out(trial: &Trial, mark: DecimalMark, outcome: &mut TrialOutcome) -> Result<(), Invalid> {
    let mut content = trial.draft.parsed()?;
    let validity = content.validate();
    if validity.is_err() && !content.can_be_drawn() {
        content.variation = Variation::default();
    }
    let draw = trial.draw.unwrap_or(0).min(u32::MAX - DRAWS_TRIED);
    let lists = content.lay_out(trial.seed.is_some(), &mut Random::new(trial.seed.unwrap_or(0).into())).lists;
    let layout = Layout { lists, ..SampleDraw::layout(&content, draw) };
    let posed = content.posed(&layout, mark);
    (outcome.shown, outcome.explanation) = (Some(posed.view()), posed.explanation());
    outcome.hints = posed.hints().collect();
    if !content.variation.is_empty() {
        outcome.draws = draws(&content, draw, mark);
    }
    validity?;
    (outcome.key, outcome.warnings) = (posed.key(), content.warnings());
    outcome.graded =
        trial.answer.as_ref().map(|answer| GradedAnswer::of(&content, &layout, mark, answer)).transpose()?;
    Ok(())
}

pub async fn run(app: App, caller: Caller, Json(trial): Json<Trial>) -> Result<Json<TrialOutcome>, ApiError> {
    app.heavy(async move {
        let mut outcome = TrialOutcome::default();
        let problem = try_out(&trial, caller.mark, &mut outcome).err();
        outcome.problem = problem.map(|Invalid { field, message, .. }| FieldError { field, message });
        Ok(Json(outcome))
    })
    .await
}

/// Lets a player typeset algebra as it will be read. It knows of no question, so it can tell nothing of a key.
pub async fn read_expression(
    Json(TypedExpression { text, symbols }): Json<TypedExpression>,
) -> Result<Json<ExpressionReading>, ApiError> {
    if symbols.len() > MAX_SYMBOLS || !symbols.iter().all(|symbol| is_name(symbol)) {
        return Err(Invalid::new(
            "symbols",
            t!("Give at most {max} symbols, each a letter or a name.", max = MAX_SYMBOLS),
        )
        .into());
    }
    Ok(Json(match Expression::read(&text, &symbols.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(expression) => ExpressionReading { tex: Some(expression.to_tex()), fault: None },
        Err(Fault { at, message }) => ExpressionReading { tex: None, fault: Some(ExpressionFault { at, message }) },
    }))
}

/// Lets a player show how a number will be read while the learner can still change it.
pub async fn read_number(
    Json(TypedNumber { text, locale }): Json<TypedNumber>,
) -> Result<Json<NumberReading>, ApiError> {
    check_optional("text", Subject::Answer, Some(&text), MAX_TYPED_CHARS)?;
    let (value, unit) = number::read(&text, &locale.unwrap_or_default()).unzip();
    Ok(Json(NumberReading { value, unit: unit.unwrap_or_default() }))
}
