//! An accepted number: how near a typed one must be, in what unit, and how the key is put in words.

use super::Accepted;
use crate::formula::Undefined;
use crate::question::Wording;
use crate::text::{MAX_NAME_CHARS, Subject, check_optional, excerpt};
use crate::variables::{Decimal, Values, names_in};
use crate::{Invalid, number, t, unit};

const MAX_DIGITS: u32 = 12;
/// A key that never ends, and has no tolerance, may be rounded to this many digits or more.
const LEAST_DIGITS: u32 = 3;
/// The share of a number that working it out, or converting it, may be off by.
const COMPUTING_NOISE: f64 = 1e-12;

impl Accepted {
    pub fn is_numeric(&self) -> bool {
        self.number.is_some() || self.formula.is_some()
    }

    /// The key, if it is a number.
    pub fn value(&self, values: &Values) -> Option<Result<f64, Undefined>> {
        self.number.map(Ok).or_else(|| Some(values.evaluate(self.formula.as_ref()?)))
    }

    /// How far from `key` an answer may be, by the wider of the two tolerances.
    fn reach(&self, key: f64) -> f64 {
        self.tolerance.unwrap_or(0.0).max(self.tolerance_percent.unwrap_or(0.0) / 100.0 * key.abs())
    }

    /// How far from `key` every answer is right, for a program that knows only an absolute tolerance.
    pub fn absolute_tolerance(&self, key: f64) -> f64 {
        let rounded = Decimal::of_computed(key);
        let by_default =
            (self.formula.is_some() && self.reach(key) == 0.0 && rounded.is_endless()).then_some(LEAST_DIGITS);
        let digits = self.significant_digits.or(by_default).filter(|_| key != 0.0);
        self.reach(key).max(digits.map_or(0.0, |digits| 0.5 * 10_f64.powi(rounded.magnitude() + 1 - digits as i32)))
    }

    /// Whether a number in the key's unit is right.
    pub(crate) fn is_near(&self, key: f64, value: f64, is_converted: bool) -> bool {
        let is_computed = is_converted || self.formula.is_some();
        let reach = if self.significant_digits.is_some() { self.absolute_tolerance(key) } else { self.reach(key) };
        // The slack is only what binary fractions need: 1.1 − 1 is a hair more than 0.1.
        let slack = (key.abs() + reach) * if is_computed { COMPUTING_NOISE } else { 4.0 * f64::EPSILON };
        if value == key || reach > 0.0 && (value - key).abs() <= reach + slack {
            return true;
        }
        let (key, value) = (Decimal::of_computed(key), Decimal::of_computed(value));
        let is_rounded_to = |digits| key.to_digits(digits).trimmed() == value.to_digits(digits).trimmed();
        match self.significant_digits {
            Some(digits) => is_rounded_to(digits),
            None if reach > 0.0 || !is_computed => false,
            None if self.formula.is_some() && key.is_endless() => is_rounded_to(value.digits().max(LEAST_DIGITS)),
            None => key == value,
        }
    }

    /// A typed number in the key's unit, and whether that took converting, if this answer takes the typed unit.
    pub(super) fn taken(&self, values: &Values, value: f64, typed_unit: &str) -> Option<(f64, bool)> {
        if typed_unit.is_empty() {
            return (!self.unit_required).then_some((value, false));
        }
        let own_unit = values.fill_typed(self.unit.as_deref()?);
        if unit::is_same(&own_unit, typed_unit) {
            return Some((value, false));
        }
        Some((self.convert_units.then(|| unit::convert(value, typed_unit, &own_unit))??, true))
    }

    pub(super) fn matches_quantity(&self, values: &Values, value: f64, typed_unit: &str) -> Option<bool> {
        let (value, is_converted) = self.taken(values, value, typed_unit)?;
        Some(self.is_near(self.value(values)?.ok()?, value, is_converted))
    }

    /// The number that was typed, converted if it is in another unit of the same kind.
    pub(crate) fn in_own_unit(&self, values: &Values, typed: &str, locale: Option<&str>) -> Option<f64> {
        let (value, typed_unit) = number::read(typed, locale.unwrap_or_default())?;
        let own_unit = self.unit.as_deref().filter(|_| !typed_unit.is_empty()).map(|own| values.fill_typed(own));
        Some(own_unit.and_then(|own| unit::convert(value, &typed_unit, &own)).unwrap_or(value))
    }

    /// With the fewest digits that lie well within its tolerance.
    fn rounded(&self, key: f64) -> Decimal {
        let (exact, reach) = (Decimal::of_computed(key), self.reach(key));
        let is_close = |rounded: &Decimal| (rounded.value() - key).abs() <= reach / 10.0;
        match self.significant_digits {
            Some(digits) => exact.to_digits(digits),
            None if reach > 0.0 => {
                (LEAST_DIGITS..exact.digits()).map(|digits| exact.to_digits(digits)).find(is_close).unwrap_or(exact)
            }
            None if exact.is_endless() => exact.to_digits(2 * LEAST_DIGITS),
            None => exact,
        }
    }

    /// Without a learner's values, a formula stands as it was written.
    pub(super) fn quantity_in_words(&self, wording: Option<Wording>) -> String {
        let computed = wording.filter(|_| self.formula.is_some());
        let spell = |number| wording.map_or(number::show(number), |wording| wording.mark.put(&number::show(number)));
        let worked_out = computed.and_then(|Wording { values, mark }| {
            Some(mark.spell(&self.rounded(self.value(values)?.ok()?).to_string()))
        });
        let written = || self.number.map(spell).or_else(|| Some(self.formula.as_ref()?.source().to_owned()));
        let above_zero = |tolerance: Option<f64>| tolerance.filter(|&tolerance| tolerance > 0.0).map(spell);
        let words = [
            worked_out.or_else(written),
            above_zero(self.tolerance).map(|tolerance| format!("± {tolerance}")),
            self.unit.clone(),
            above_zero(self.tolerance_percent).map(|percent| format!("(± {percent}%)")),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn validate_quantity(&self) -> Result<(), Invalid> {
        let has_tolerance = self.tolerance.or(self.tolerance_percent).is_some() || self.significant_digits.is_some();
        let is_negative = |tolerance: Option<f64>| tolerance.is_some_and(|it| !(0.0..f64::INFINITY).contains(&it));
        check_optional("unit", Subject::ItsUnit, self.unit.as_deref(), MAX_NAME_CHARS)?;
        let unit = self.unit.as_deref().filter(|unit| !unit.trim().is_empty());
        let (field, message) = match unit {
            _ if !self.is_numeric() && (has_tolerance || self.unit.is_some()) => {
                ("number", t!("A tolerance or a unit needs a `number` or a `formula`.").to_owned())
            }
            _ if is_negative(self.tolerance) => ("tolerance", t!("Its tolerance must be 0 or more.").to_owned()),
            _ if is_negative(self.tolerance_percent) => {
                ("tolerancePercent", t!("Its tolerance must be 0 or more.").to_owned())
            }
            _ if self.significant_digits.is_some_and(|digits| !(1..=MAX_DIGITS).contains(&digits)) => {
                ("significantDigits", t!("It can ask for 1 to {max} significant digits.", max = MAX_DIGITS))
            }
            None if self.unit_required || self.convert_units => {
                ("unit", t!("Give the unit that is to be required or converted.").to_owned())
            }
            Some(unit) if self.convert_units && names_in(unit).next().is_none() && !unit::is_known(unit) => (
                "unit",
                t!("'{unit}' is not a unit that Quizhall knows, so it cannot be converted.", unit = excerpt(unit)),
            ),
            _ => return Ok(()),
        };
        Err(Invalid::new(field, message))
    }
}
