//! The texts and answers of a calculated question.

use std::sync::LazyLock;

use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::{Config, Content, TextFormat};
use quizhall_core::variables::{Datum, Decimal, names_in};
use quizhall_core::{number, t};
use regex::{Captures, Regex};

use super::table::Table;
use crate::moodle::formula::Rounding;
use crate::moodle::wildcard::ANYTHING;
use crate::wildcards::{decimals_of, with_braced_arguments};
use crate::xml::Writer;

/// A character from here on stands for a value while a text becomes HTML, which must leave its formula alone.
const FIRST_MARK: u32 = 0xf0000;
/// The most that Moodle's form offers.
const MAX_LENGTH: u32 = 9;
const KEY_DIGITS: u32 = 4;

/// A placeholder, or what Moodle might take for one of its own.
static BRACKETS: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\[\[ *(\w+) *\]\]|\{(=|\w+\})").ok());

pub struct Calculated<'q> {
    pub table: Table<'q>,
    /// What each mark stands for.
    spellings: Vec<String>,
    /// That of the answer whose texts are being written.
    rounding: Option<Rounding>,
}

fn fits(config: &Config) -> bool {
    let is_number = |answer: &Accepted| {
        answer.is_numeric() && answer.unit.iter().all(|unit| names_in(unit).next().is_none())
            || answer.regex.as_deref() == Some(ANYTHING)
    };
    match config {
        Config::Short(short) => short.answers.iter().all(is_number) && short.answers.iter().any(Accepted::is_numeric),
        _ => matches!(config, Config::Mcq(_)),
    }
}

impl<'q> Calculated<'q> {
    /// `None` unless it, or each of its parts, is of a type that Moodle calculates.
    pub fn of(content: &'q Content) -> Option<Self> {
        let has_marks =
            || serde_json::to_string(content).is_ok_and(|all| all.chars().any(|it| u32::from(it) >= FIRST_MARK));
        if content.variation.is_empty() || !content.config.leaves().all(fits) || has_marks() {
            return None;
        }
        let table = Table::of(content, matches!(content.config, Config::Parts(_)))?;
        Some(Self { table, spellings: Vec::new(), rounding: None })
    }

    pub fn with_marks(&mut self, text: &str, format: TextFormat) -> String {
        let text = if format == TextFormat::Markdown { with_braced_arguments(text) } else { text.to_owned() };
        let replaced =
            |found: &Captures| match (found.get(1).map(|name| name.as_str()), found.get(2).map(|rest| rest.as_str())) {
                (Some(name), _) if self.table.declares(name) => {
                    let mark =
                        u32::try_from(self.spellings.len()).ok().and_then(|count| char::from_u32(FIRST_MARK + count));
                    self.spellings.push(self.table.shown(name, self.rounding));
                    mark.into_iter().collect()
                }
                // The space, which TeX ignores, keeps the g of \frac{2h}{g} a letter.
                (_, Some(rest)) if rest == "=" || self.table.has_wildcard(rest.trim_end_matches('}')) => {
                    format!("{{ {rest}")
                }
                _ => found.get_match().as_str().to_owned(),
            };
        BRACKETS.as_ref().map_or_else(String::new, |brackets| brackets.replace_all(&text, replaced).into_owned())
    }

    pub fn without_marks(&self, text: &str) -> String {
        let spelling = |mark: char| self.spellings.get(u32::from(mark).checked_sub(FIRST_MARK)? as usize);
        text.chars().map(|character| spelling(character).cloned().unwrap_or_else(|| character.into())).collect()
    }

    /// Moodle rounds all the computed numbers in an answer's texts alike, and its key too.
    pub fn start_answer(&mut self, texts: &[&str], key: Option<&Accepted>) {
        let shown: Vec<_> =
            texts.iter().flat_map(|text| names_in(text)).filter_map(|name| self.table.computed(name)).collect();
        let values =
            self.table.rows.iter().flat_map(|row| shown.iter().filter_map(|variable| row.shown(&variable.name)));
        let keys =
            self.table.rows.iter().filter_map(|row| Some(Datum::from(Decimal::of_computed(key?.value(row)?.ok()?))));
        let longest = |all: &mut dyn Iterator<Item = Datum>| all.map(|datum| decimals_of(&datum)).max().unwrap_or(0);
        self.rounding = Some(match shown.first().map(|first| Rounding::of(first)) {
            Some(Some(own)) if shown.iter().all(|variable| Rounding::of(variable) == Some(own)) => own,
            Some(_) => match longest(&mut { values }) {
                decimals @ ..=MAX_LENGTH => Rounding::Decimals(decimals),
                _ => Rounding::Digits(6),
            },
            None => match longest(&mut { keys }) {
                decimals @ ..=KEY_DIGITS => Rounding::Decimals(decimals),
                _ => Rounding::Digits(key.map_or(KEY_DIGITS, |key| self.digits_of(key))),
            },
        });
    }

    /// Enough for the answer that Moodle shows as right to be one that it accepts.
    fn digits_of(&self, answer: &Accepted) -> u32 {
        let keys: Vec<f64> = self.table.rows.iter().filter_map(|row| answer.value(row)?.ok()).collect();
        let error = |key: f64, digits| {
            let exact = Decimal::of_computed(key);
            (exact.to_digits(digits).value() - exact.value()).abs()
        };
        let suffices = |&digits: &u32| keys.iter().all(|&key| error(key, digits) <= answer.absolute_tolerance(key));
        (KEY_DIGITS..MAX_LENGTH).find(suffices).unwrap_or(MAX_LENGTH)
    }

    /// Gives the loss, if Moodle has no tolerance of that kind.
    pub fn end_answer(&mut self, document: &mut Writer, answer: Option<&Accepted>) -> Option<&'static str> {
        let (mut loss, none) = (None, Accepted::default());
        let answer = answer.unwrap_or(&none);
        let keys = self.table.rows.iter().filter_map(|row| answer.value(row)?.ok()).filter(|&key| key != 0.0);
        let widest = keys.map(|key| answer.absolute_tolerance(key) / key.abs()).fold(0.0, f64::max);
        let (kind, tolerance) = match (answer.tolerance, answer.tolerance_percent, answer.significant_digits) {
            (Some(tolerance), None, None) => ("2", tolerance),
            (None, Some(percent), None) => ("1", percent / 100.0),
            _ if widest == 0.0 || !widest.is_finite() => ("2", 0.0),
            _ => {
                loss = Some(t!(
                    "Moodle takes one tolerance, so it got the relative one that accepts all that is right here."
                ));
                ("1", Decimal::of(widest).to_digits(KEY_DIGITS).value())
            }
        };
        let (format, length) = match self.rounding.take() {
            Some(Rounding::Digits(digits)) => ("2", digits),
            Some(Rounding::Decimals(decimals)) => ("1", decimals),
            None => ("2", KEY_DIGITS),
        };
        document.leaf("tolerance", &[], &number::show(Decimal::of_computed(tolerance).value())).leaf(
            "tolerancetype",
            &[],
            kind,
        );
        document.leaf("correctanswerformat", &[], format).leaf("correctanswerlength", &[], &length.to_string());
        loss
    }
}
