//! The answers that a typed text is compared with, in a short question or in a blank.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::rules::{check_count, check_each};
use super::{Pattern, Prepared, Verdict};
use crate::fraction::Fraction;
use crate::text::{
    MAX_NAME_CHARS, MAX_TEXT_CHARS, as_typed, check_optional, check_required, excerpt, without_accents, without_case,
};
use crate::{Invalid, number};

const MAX_ANSWERS: usize = 100;
/// Each may take megabytes once it is compiled.
const MAX_PATTERNS: usize = 20;
pub const MAX_TYPED_CHARS: usize = 2000;
const MAX_LOCALE_CHARS: usize = 64;

/// Exactly one of `text`, `number` and `regex` is given.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Accepted {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<f64>,
    /// How far from `number` an answer may be, either way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// The learner may leave it out, but may not give another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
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
struct Typed {
    comparable: String,
    for_patterns: String,
    /// With its unit made compact.
    number: Option<(f64, String)>,
}

fn compact_unit(unit: &str) -> String {
    as_typed(unit).nfkc().filter(|character| !matches!(character, ' ' | '^')).collect()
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

    fn validate(&self, strictness: Strictness) -> Result<(), Invalid> {
        match (&self.text, self.number, &self.regex) {
            (Some(text), None, None) => check_required("text", "Its text", text, MAX_TYPED_CHARS)?,
            (None, Some(number), None) if number.is_finite() => {}
            (None, None, Some(pattern)) => {
                check_required("regex", "Its pattern", pattern, MAX_TYPED_CHARS)?;
                strictness.pattern(pattern).compile().map_err(|refusal| Invalid::new("regex", refusal))?;
            }
            _ => return Err(Invalid::new("text", "Give exactly one of `text`, `number` and `regex`.")),
        }
        if self.number.is_none() && (self.tolerance.is_some() || self.unit.is_some()) {
            return Err(Invalid::new("number", "A tolerance or a unit needs a `number`."));
        }
        if self.tolerance.is_some_and(|tolerance| !(0.0..f64::INFINITY).contains(&tolerance)) {
            return Err(Invalid::new("tolerance", "Its tolerance must be 0 or more."));
        }
        if self.credit.is_some_and(|credit| !(0.0..=1.0).contains(&credit)) {
            return Err(Invalid::new("credit", "Its credit must be from 0 to 1."));
        }
        check_optional("unit", "Its unit", self.unit.as_deref(), MAX_NAME_CHARS)?;
        check_optional("feedback", "Its feedback", self.feedback.as_deref(), MAX_TEXT_CHARS)
    }

    fn matches(&self, typed: &Typed, strictness: Strictness, prepared: &Prepared) -> bool {
        match (&self.text, self.number.zip(typed.number.as_ref()), &self.regex) {
            (Some(text), ..) => strictness.comparable(text) == typed.comparable,
            (_, Some((number, (value, unit))), _) => {
                // The slack is only what binary fractions need: 1.1 − 1 is a hair more than 0.1.
                let reach = self
                    .tolerance
                    .filter(|&tolerance| tolerance > 0.0)
                    .map_or(0.0, |tolerance| tolerance + (number.abs() + tolerance) * 4.0 * f64::EPSILON);

                (value - number).abs() <= reach
                    && (unit.is_empty() || Some(unit) == self.unit.as_deref().map(compact_unit).as_ref())
            }
            (.., Some(pattern)) => prepared.is_match(&strictness.pattern(pattern), &typed.for_patterns),
            _ => false,
        }
    }

    fn in_words(&self) -> String {
        let Some(value) = self.number else {
            return self.text.clone().or_else(|| Some(format!("/{}/", self.regex.as_ref()?))).unwrap_or_default();
        };
        let tolerance = self
            .tolerance
            .filter(|&tolerance| tolerance > 0.0)
            .map(|tolerance| format!("± {}", number::show(tolerance)));
        [Some(number::show(value)), tolerance, self.unit.clone()].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn check_patterns<'a>(field: &str, answers: impl Iterator<Item = &'a Accepted>) -> Result<(), Invalid> {
    if answers.filter(|answer| answer.regex.is_some()).count() > MAX_PATTERNS {
        return Err(Invalid::new(field, format!("A question has at most {MAX_PATTERNS} patterns. Join some with |.")));
    }
    Ok(())
}

pub(super) fn validate(answers: &[Accepted], strictness: Strictness) -> Result<(), Invalid> {
    check_count("answers", answers.len(), 1, MAX_ANSWERS)?;
    check_patterns("answers", answers.iter())?;
    check_each("answers", "Answer", answers, |answer| answer.validate(strictness))?;
    if answers.iter().all(|answer| answer.share() == Fraction::ZERO) {
        return Err(Invalid::new("answers", "No answer earns any credit."));
    }
    Ok(())
}

/// The answers that earn the most.
pub(super) fn key(answers: &[Accepted]) -> Vec<String> {
    let best = answers.iter().map(Accepted::share).max();
    answers.iter().filter(|answer| Some(answer.share()) == best).map(Accepted::in_words).collect()
}

/// Whether the player should ask for a number, and show how it reads what is typed.
pub(super) fn is_numeric(answers: &[Accepted]) -> bool {
    answers.iter().any(|answer| answer.number.is_some())
}

pub(super) fn patterns(answers: &[Accepted], strictness: Strictness) -> impl Iterator<Item = Pattern> {
    answers.iter().filter_map(move |answer| Some(strictness.pattern(answer.regex.as_ref()?)))
}

pub(super) fn check_locale(locale: Option<&str>) -> Result<(), Invalid> {
    check_optional("locale", "The locale", locale, MAX_LOCALE_CHARS)
}

/// Refuses to guess at `4,905` for someone of whom nothing is known. A point is then a decimal one, as in a key.
pub(super) fn check_one_reading(typed: &str, locale: Option<&str>) -> Result<(), Invalid> {
    let Some([decimals, thousands]) = number::two_readings(typed).filter(|_| locale.is_none()) else { return Ok(()) };
    if number::read(typed, "").is_some_and(|(value, _)| value == decimals.value) {
        return Ok(());
    }
    let (typed, decimals, thousands) = (excerpt(typed), decimals.value, thousands.value);
    Err(Invalid::new("", format!("'{typed}' could mean {decimals} or {thousands}. Ask which is meant, and give that.")))
}

/// The first answer that matches decides.
pub(super) fn grade(
    answers: &[Accepted],
    strictness: Strictness,
    prepared: &Prepared,
    typed: &str,
    locale: Option<&str>,
) -> Result<(Fraction, Verdict), Invalid> {
    check_optional("text", "The answer", Some(typed), MAX_TYPED_CHARS)?;
    let read = number::read(typed, locale.unwrap_or_default()).filter(|_| is_numeric(answers));
    let (is_blank, read_as) = (as_typed(typed).is_empty(), read.as_ref().map(|(value, _)| *value));
    let typed = Typed {
        comparable: strictness.comparable(typed),
        for_patterns: strictness.accents(&as_typed(typed)),
        number: read.map(|(value, unit)| (value, compact_unit(&unit))),
    };
    let matched = answers.iter().position(|answer| !is_blank && answer.matches(&typed, strictness, prepared));
    let share = matched.and_then(|position| answers.get(position)).map_or(Fraction::ZERO, Accepted::share);
    Ok((share, Verdict { right: share == Fraction::ONE, matched, read_as }))
}
