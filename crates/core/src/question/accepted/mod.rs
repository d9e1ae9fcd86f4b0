//! The answers that a typed text is compared with, in a short question or in a blank.

mod algebra;
mod quantity;
mod widening;

use std::ops::Not;

pub use algebra::{MAX_SYMBOLS, symbols};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
pub(super) use widening::TypedKey;

use super::rules::{List, check_count};
use super::{Pattern, Prepared, Slip, Verdict, Wording};
use crate::formula::{Expression, Form, Formula};
use crate::fraction::Fraction;
use crate::invalid::check_each;
use crate::text::{
    MAX_TEXT_CHARS, Subject, as_typed, check_optional, check_required, excerpt, without_accents, without_case,
};
use crate::variables::Values;
use crate::{Invalid, language, number, t};

const MAX_ANSWERS: usize = 100;
/// Each may take megabytes once it is compiled.
const MAX_PATTERNS: usize = 20;
pub const MAX_TYPED_CHARS: usize = 2000;
const MAX_LOCALE_CHARS: usize = 64;

/// A check of one answer, which is also given the answers of the same field.
pub type Check<'c, 'a> = &'c mut dyn FnMut(&'a Accepted, &'a [Accepted]) -> Result<(), Invalid>;

/// Exactly one of `text`, `number`, `formula`, `expression` and `regex` is given.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Accepted {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<f64>,
    /// A number that is computed from the question's variables, as `sqrt(2*h/g)`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formula: Option<Formula>,
    /// How far from the number an answer may be, either way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// The same, as a percentage of the number. Of several tolerances, any one will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tolerance_percent: Option<f64>,
    /// An answer must agree with the number to this many digits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub significant_digits: Option<u32>,
    /// It matches however it is written. The learner may leave it out, but may not give another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// A bare number is wrong.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unit_required: bool,
    /// Any unit of the same kind is converted, so that 90 km/h is 25 m/s.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub convert_units: bool,
    /// Algebra in `symbols` and the question's variables, as `x^2 + a*x`. Any way to write the same function matches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expression: Option<String>,
    /// The letters that the learner may use, and is told of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub symbols: Vec<String>,
    /// The shape that the learner's expression must also have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<Form>,
    /// Must match the whole answer, by the same rule on case. Learners see it in the key, so list a plain answer too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub regex: Option<String>,
    /// From 0 to 1; by default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
}

/// How strictly typed text is compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Strictness {
    pub case_sensitive: bool,
    pub ignore_accents: bool,
}

impl Strictness {
    pub fn accents(self, text: &str) -> String {
        if self.ignore_accents { without_accents(text) } else { text.nfc().collect() }
    }

    fn comparable(self, text: &str) -> String {
        let text = self.accents(&as_typed(text));
        if self.case_sensitive { text } else { without_case(&text) }
    }

    fn pattern(self, source: &str) -> Pattern {
        Pattern { source: source.to_owned(), strictness: self }
    }
}

/// A typed text in each form that it is compared in, which is worked out once however many answers are accepted.
struct Typed<'a> {
    comparable: String,
    for_patterns: String,
    /// With its unit.
    number: Option<(f64, String)>,
    /// With the symbols that it was read with.
    expression: Option<(Expression, Vec<&'a str>)>,
}

impl Accepted {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    pub fn number(number: f64) -> Self {
        Self { number: Some(number), ..Self::default() }
    }

    pub fn share(&self) -> Fraction {
        self.credit.map_or(Fraction::ONE, Fraction::from_decimal)
    }

    fn validate(&self, strictness: Strictness, symbols: &[&str]) -> Result<(), Invalid> {
        match (&self.text, self.number, &self.formula, &self.expression, &self.regex) {
            (Some(text), None, None, None, None) => check_required("text", Subject::ItsText, text, MAX_TYPED_CHARS)?,
            (None, Some(number), None, None, None) if number.is_finite() => {}
            (None, None, Some(_), None, None) | (None, None, None, Some(_), None) => {}
            (None, None, None, None, Some(pattern)) => {
                check_required("regex", Subject::ItsPattern, pattern, MAX_TYPED_CHARS)?;
                strictness.pattern(pattern).compile().map_err(|refusal| Invalid::new("regex", refusal))?;
            }
            _ => {
                let message = t!("Give exactly one of `text`, `number`, `formula`, `expression` and `regex`.");
                return Err(Invalid::new("text", message));
            }
        }
        self.validate_quantity()?;
        self.validate_symbols(symbols)?;
        if self.credit.is_some_and(|credit| !(0.0..=1.0).contains(&credit)) {
            return Err(Invalid::new("credit", t!("Its credit must be from 0 to 1.")));
        }
        check_optional("feedback", Subject::ItsFeedback, self.feedback.as_deref(), MAX_TEXT_CHARS)
    }

    fn matches(&self, typed: &Typed, strictness: Strictness, prepared: &Prepared, values: &Values) -> bool {
        match (&self.text, &self.regex, &typed.number, &typed.expression) {
            (Some(text), ..) => strictness.comparable(&values.fill_typed(text)) == typed.comparable,
            (_, Some(pattern), ..) => prepared.is_match(&strictness.pattern(pattern), &typed.for_patterns),
            (.., Some((value, unit)), _) if self.is_numeric() => {
                self.matches_quantity(values, *value, unit) == Some(true)
            }
            (.., Some((expression, symbols))) => self.matches_expression(values, symbols, expression),
            _ => false,
        }
    }

    fn in_words(&self, wording: Option<Wording>, symbols: &[&str]) -> String {
        if self.is_numeric() {
            return self.quantity_in_words(wording);
        }
        let own = wording.filter(|wording| !wording.values.is_empty());
        let worked_out = own.and_then(|wording| Some(self.function(wording.values, symbols)?.to_text()));
        let written = || self.text.clone().or(self.expression.clone());
        worked_out.or_else(written).or_else(|| Some(format!("/{}/", self.regex.as_ref()?))).unwrap_or_default()
    }
}

pub(super) fn check_pattern_count(field: &str, count: usize) -> Result<(), Invalid> {
    if count > MAX_PATTERNS {
        return Err(Invalid::new(
            field,
            t!("A question has at most {max} patterns. Join some with |.", max = MAX_PATTERNS),
        ));
    }
    Ok(())
}

pub(super) fn check_all<'a>(answers: &'a [Accepted], check: Check<'_, 'a>) -> Result<(), Invalid> {
    check_each("answers", |number| t!("Answer {number}", number), answers, |answer| check(answer, answers))
}

pub(super) fn validate(answers: &[Accepted], strictness: Strictness) -> Result<(), Invalid> {
    check_count(List::Answers, answers.len(), 1, MAX_ANSWERS)?;
    check_pattern_count("answers", patterns(answers, strictness).count())?;
    let symbols = symbols(answers).unwrap_or_default();
    check_all(answers, &mut |answer, _| answer.validate(strictness, &symbols))?;
    if answers.iter().all(|answer| answer.share() == Fraction::ZERO) {
        return Err(Invalid::new("answers", t!("No answer earns any credit.")));
    }
    Ok(())
}

/// The answers that earn the most.
pub fn best(answers: &[Accepted]) -> impl Iterator<Item = &Accepted> {
    let best = answers.iter().map(Accepted::share).max();
    answers.iter().filter(move |answer| Some(answer.share()) == best)
}

/// With a learner's values, or else as it was written.
pub(super) fn key(answers: &[Accepted], wording: Option<Wording>) -> Vec<String> {
    let symbols = symbols(answers).unwrap_or_default();
    best(answers).map(|answer| answer.in_words(wording, &symbols)).collect()
}

/// What the player may tell of how to type the answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Typing {
    /// The number needs its unit.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub needs_unit: bool,
    /// The answer is an expression, which may use these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symbols: Option<Vec<String>>,
}

impl Typing {
    pub(super) fn of(answers: &[Accepted]) -> Self {
        Self {
            needs_unit: best(answers).any(|answer| answer.unit_required)
                && best(answers).all(|answer| answer.unit_required || !answer.is_numeric()),
            symbols: symbols(answers).map(|symbols| symbols.into_iter().map(str::to_owned).collect()),
        }
    }
}

/// Whether the player should ask for a number, and show how it reads what is typed.
pub(super) fn is_numeric(answers: &[Accepted]) -> bool {
    answers.iter().any(Accepted::is_numeric) && answers.iter().all(|answer| answer.expression.is_none())
}

pub(super) fn patterns(answers: &[Accepted], strictness: Strictness) -> impl Iterator<Item = Pattern> {
    answers.iter().filter_map(move |answer| Some(strictness.pattern(answer.regex.as_ref()?)))
}

pub(super) fn check_locale(locale: Option<&str>) -> Result<(), Invalid> {
    check_optional("locale", Subject::Locale, locale, MAX_LOCALE_CHARS)
}

/// Refuses to guess at `4,905` for someone of whom nothing is known. A point is then a decimal one, as in a key.
pub(super) fn check_one_reading(typed: &str, locale: Option<&str>) -> Result<(), Invalid> {
    let Some([decimals, thousands]) = number::two_readings(typed).filter(|_| locale.is_none()) else { return Ok(()) };
    if number::read(typed, "").is_some_and(|(value, _)| value == decimals.value) {
        return Ok(());
    }
    let (typed, decimals, thousands) = (excerpt(typed), language::number(decimals.value), thousands.value);
    Err(Invalid::new(
        "",
        t!(
            "'{typed}' could mean {decimals} or {thousands}. Ask which is meant, and give that.",
            typed,
            decimals,
            thousands
        ),
    ))
}

/// Of a text that matched no answer. It does not depend on how near the text is to the key.
fn slip(answers: &[Accepted], values: &Values, typed: &Typed) -> Option<Slip> {
    if typed.expression.is_some() || answers.iter().any(|answer| answer.text.is_some() || answer.regex.is_some()) {
        return None;
    }
    let Some((value, unit)) = &typed.number else { return Some(Slip::Unreadable) };
    let is_taken = best(answers).any(|answer| answer.taken(values, *value, unit).is_some());
    (!is_taken).then_some(if unit.is_empty() { Slip::NoUnit } else { Slip::OtherUnit })
}

/// The first answer that matches decides.
pub(super) fn grade(
    answers: &[Accepted],
    strictness: Strictness,
    prepared: &Prepared,
    values: &Values,
    typed: &str,
    locale: Option<&str>,
) -> Result<(Fraction, Verdict), Invalid> {
    check_optional("text", Subject::Answer, Some(typed), MAX_TYPED_CHARS)?;
    let read = number::read(typed, locale.unwrap_or_default()).filter(|_| answers.iter().any(Accepted::is_numeric));
    let (is_blank, read_as) = (as_typed(typed).is_empty(), read.as_ref().map(|(value, _)| *value));
    let typed = Typed {
        comparable: strictness.comparable(typed),
        for_patterns: strictness.accents(&as_typed(typed)),
        number: read,
        expression: symbols(answers).and_then(|symbols| Some((Expression::read(typed, &symbols).ok()?, symbols))),
    };
    let matched = answers.iter().position(|answer| !is_blank && answer.matches(&typed, strictness, prepared, values));
    let share = matched.and_then(|position| answers.get(position)).map_or(Fraction::ZERO, Accepted::share);
    let slip = (matched.is_none() && !is_blank).then(|| slip(answers, values, &typed)).flatten();
    Ok((share, Verdict { right: share == Fraction::ONE, matched, read_as, slip, ..Verdict::default() }))
}
