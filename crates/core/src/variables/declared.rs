//! One variable, as its author declares it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Datum, Decimal};
use crate::formula::{Formula, is_name};
use crate::text::excerpt;
use crate::{Invalid, language, t};

const MAX_OPTIONS: usize = 1000;
const MAX_DIGITS: u32 = 12;
/// A value of a range has no more digits than a double holds.
const MAX_MANTISSA: i128 = 1_000_000_000_000_000;
const USUAL_DIGITS: u32 = 6;

/// Exactly one of a range (`min` and `max`), `choose` and `formula` is given.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// By default 1, or the last decimal place of `min` and `max`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<f64>,
    /// Numbers or texts, of which one is drawn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choose: Vec<Datum>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formula: Option<Formula>,
    /// The significant digits to which a formula's value is shown. If the question shows it, it is used as shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digits: Option<u32>,
    /// As `digits`, but it counts the places after the point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decimals: Option<u32>,
}

/// In whole numbers of one decimal place.
struct Range {
    first: Decimal,
    step: i128,
    count: usize,
}

pub(super) fn check_name(field: &str, name: &str) -> Result<(), Invalid> {
    if is_name(name) {
        return Ok(());
    }
    let message =
        t!("'{name}' cannot be a name. Start with a letter, and use only letters, digits and _.", name = excerpt(name));
    Err(Invalid::new(field, message))
}

impl Variable {
    fn range(&self) -> Option<Range> {
        let [min, max] = [self.min?, self.max?].map(Decimal::of);
        let last_place = |numbers: [Decimal; 2]| {
            numbers.iter().filter(|number| number.mantissa != 0).map(|number| number.exponent).min()
        };
        // Between 2e24 and 9e24, steps of 1 would take more digits than there are.
        let by_default = last_place([min, max])
            .map_or(0, |place| if max.magnitude().max(min.magnitude()) < 12 { place.min(0) } else { place });
        let step = self.step.map_or(Decimal { mantissa: 1, exponent: by_default }, Decimal::of);
        let place = last_place([min, step])?;
        let finest = last_place([max, step])?.min(place);
        let [from, to, by] =
            [min, max, step].map(|number| Some(number.at(finest)?.mantissa).filter(|it| it.abs() < MAX_MANTISSA));
        let count = usize::try_from((to? - from?).checked_div(by?)? + 1).ok()?;
        Some(Range { first: min.at(place)?, step: step.at(place)?.mantissa, count })
    }

    /// How many values it can be drawn as, if it is drawn.
    pub(super) fn options(&self) -> Option<usize> {
        Some(self.choose.len()).filter(|&count| count > 0).or_else(|| Some(self.range()?.count))
    }

    /// The value that `pick` takes, given how many there are.
    pub(super) fn draw(&self, pick: &mut dyn FnMut(usize) -> usize) -> Option<Datum> {
        if !self.choose.is_empty() {
            return self.choose.get(pick(self.choose.len())).cloned();
        }
        let Range { first, step, count } = self.range()?;
        Some(Decimal { mantissa: first.mantissa + step * pick(count) as i128, ..first }.into())
    }

    /// How its formula's value is shown.
    pub(super) fn rounded(&self, value: f64) -> Decimal {
        let value = Decimal::of_computed(value);
        match (self.digits, self.decimals) {
            (Some(digits), _) => value.to_digits(digits),
            (_, Some(decimals)) => value.to_decimals(decimals),
            _ if !value.is_endless() => value,
            _ if (USUAL_DIGITS as i32..MAX_DIGITS as i32).contains(&value.magnitude()) => value.to_decimals(0),
            _ => value.to_digits(USUAL_DIGITS),
        }
    }

    fn check_range(&self) -> Result<(), Invalid> {
        let (field, message) = match (self.min, self.max) {
            (None, _) => ("min", t!("Give its lowest value too.")),
            (_, None) => ("max", t!("Give its highest value too.")),
            (Some(min), Some(max)) if min > max => ("max", t!("Its highest value is below its lowest.")),
            _ if self.step.is_some_and(|step| step <= 0.0) => ("step", t!("Its step must be more than 0.")),
            _ if self.range().is_none() => {
                ("step", t!("Its values would have more than 15 digits. Give a larger step."))
            }
            _ => return Ok(()),
        };
        Err(Invalid::new(field, message))
    }

    /// All but its formula's names.
    pub(super) fn validate(&self) -> Result<(), Invalid> {
        check_name("name", &self.name)?;
        match (self.min.or(self.max).or(self.step), self.choose.len(), &self.formula) {
            (Some(_), 0, None) => self.check_range()?,
            (None, 1..=MAX_OPTIONS, None) => self.choose.iter().try_for_each(|datum| datum.validate("choose"))?,
            (None, 1.., None) => {
                return Err(Invalid::new(
                    "choose",
                    t!("A list has at most {max} values.", max = language::number(MAX_OPTIONS)),
                ));
            }
            (None, 0, Some(_)) => {}
            _ => return Err(Invalid::new("", t!("Give exactly one of `min` with `max`, `choose` and `formula`."))),
        }
        let (field, message) = match (self.digits, self.decimals) {
            (None, None) | (Some(1..=MAX_DIGITS), None) | (None, Some(0..=MAX_DIGITS)) if self.formula.is_some() => {
                return Ok(());
            }
            (None, None) => return Ok(()),
            _ if self.formula.is_none() => {
                ("digits", t!("Only a formula is rounded. A drawn value is shown as it is.").to_owned())
            }
            (Some(_), Some(_)) => ("digits", t!("Give either `digits` or `decimals`.").to_owned()),
            (Some(_), None) => ("digits", t!("It can be shown to 1 to {max} digits.", max = MAX_DIGITS)),
            (None, Some(_)) => ("decimals", t!("It can be shown to at most {max} decimals.", max = MAX_DIGITS)),
        };
        Err(Invalid::new(field, message))
    }
}
