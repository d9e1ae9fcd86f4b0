//! Other programs' variables, which come as a table of values, as ours.

use std::collections::HashSet;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser};
use quizhall_core::formula::{Formula, Node};
use quizhall_core::merge::unescape_placeholders;
use quizhall_core::question::{Content, MARKDOWN, TextFormat};
use quizhall_core::variables::{Datum, Decimal, MAX_DATASETS, names_in};
use quizhall_core::{language, plural, t};
use regex::Regex;

use crate::html::Texts;

const MAX_STEM_BYTES: usize = 24;

/// A value where TeX takes only one character, unless braces keep it together.
static ARGUMENT: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"([\^_]|\\sqrt|\\[dt]?frac(?:\{[^{}]*\})?) *(\[\[\w+\]\])").ok());

/// Gives out names that both a formula of ours and one of Moodle's can use.
pub struct Names(HashSet<String>);

impl Names {
    /// A text that really has `[[x]]` keeps it, since no variable gets that name.
    pub fn unlike_those_in(text: &str) -> Self {
        Self(names_in(text).chain(["pi"]).map(str::to_owned).collect())
    }

    pub fn fresh(&mut self, wanted: &str) -> String {
        let words = wanted.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("_");
        if !stem.starts_with(|first: char| first.is_ascii_alphabetic()) {
            stem.insert(0, 'x');
        }
        stem.truncate(MAX_STEM_BYTES);
        let is_usable = |name: &String| {
            !self.0.contains(name)
                && Formula::new(name).parsed().is_ok_and(|read| *read.tree() == Node::Name(name.clone()))
        };
        let numbered = (2..self.0.len() + 3).map(|number| format!("{stem}_{number}"));
        let name = [stem.clone()].into_iter().chain(numbered).find(is_usable).unwrap_or(stem);
        self.0.insert(name.clone());
        name
    }
}

/// A number in its own spelling, if that is a usual one.
pub fn datum(written: &str) -> Option<Datum> {
    let written = written.trim().replace(',', ".");
    let number = written.parse::<f64>().ok().filter(|number| number.is_finite())?;
    let own = Some(Datum::new(written)).filter(|own| own.number().is_some() && own.as_str().len() <= MAX_STEM_BYTES);
    Some(own.unwrap_or_else(|| Decimal::of(number).into()))
}

pub fn decimals_of(datum: &Datum) -> u32 {
    let (digits, exponent) = datum.as_str().split_once(['e', 'E']).unwrap_or((datum.as_str(), "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i64);
    u32::try_from(decimals.saturating_sub(exponent.parse().unwrap_or(0))).unwrap_or(0)
}

/// `x^[[n]]` as `x^{[[n]]}`, which also holds in a program that puts bare digits there.
pub fn with_braced_arguments(markdown: &str) -> String {
    let (mut braced, mut done) = (String::new(), 0);
    for (event, place) in Parser::new_ext(markdown, MARKDOWN).into_offset_iter() {
        let (Event::InlineMath(_) | Event::DisplayMath(_), Some(argument)) = (event, ARGUMENT.as_ref()) else {
            continue;
        };
        let (Some(before), Some(tex)) = (markdown.get(done..place.start), markdown.get(place.clone())) else {
            continue;
        };
        // The second pass is for a fraction's second argument.
        braced.extend([before, &argument.replace_all(&argument.replace_all(tex, "$1{$2}"), "$1{$2}")]);
        done = place.end;
    }
    braced + &markdown[done..]
}

/// Finishes a question whose texts were given their placeholders before they were converted.
pub fn finish(content: &mut Content, texts: &mut Texts) {
    if content.variation.is_empty() {
        return;
    }
    if content.format == TextFormat::Markdown {
        unescape_placeholders(content);
        content.shown_texts_mut().for_each(|text| *text = with_braced_arguments(text));
    }
    if content.variation.datasets.len() > MAX_DATASETS {
        content.variation.datasets.truncate(MAX_DATASETS);
        texts.warn(t!("Only its first {max} sets of values were kept.", max = language::number(MAX_DATASETS)));
    }
    if !content.can_be_drawn() || content.validate().is_ok() {
        return;
    }
    let (all, mut good, mut first_fault) = (std::mem::take(&mut content.variation.datasets), Vec::new(), None);
    for dataset in &all {
        content.variation.datasets = vec![dataset.clone()];
        match content.check_values(dataset) {
            Ok(()) => good.push(dataset.clone()),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    if let Some(fault) = first_fault {
        texts.warn(plural!(
            all.len(),
            "It lost {lost} of {count} set of values. {fault}",
            "It lost {lost} of {count} sets of values. {fault}",
            lost = all.len() - good.len(),
            fault
        ));
    }
    content.variation.datasets = if good.is_empty() { all } else { good };
}
