//! What a valid question gives away, or asks, that its author is unlikely to mean.

use std::collections::BTreeSet;

use super::accepted::{self, Accepted};
use super::parts::{Subquestion, label};
use super::{Config, Content, criteria};
use crate::formula::{Function, Node, Operator};
use crate::fraction::Fraction;
use crate::points::Points;
use crate::random::Random;
use crate::text::{excerpt, words_in};
use crate::variables::{Decimal, Drawn, Values, names_in, placeholder};
use crate::{language, t};

/// A value is a key's only if it is in each of so many draws, and not by chance.
const DRAWS: u64 = 8;
/// A shorter key, such as `2` or `a`, stands in many a hint by chance.
const SHORTEST_KEY_CHARS: usize = 3;
/// A question with more has been told of enough.
const MOST: usize = 10;

struct Keys<'q> {
    content: &'q Content,
    draws: Vec<Values<'q>>,
    /// The variables whose values are a key's.
    names: BTreeSet<&'q str>,
    /// The keys that are written out, and that the question itself does not have, each with its words.
    written: Vec<(String, Vec<String>)>,
}

fn has_phrase(words: &[String], phrase: &[String]) -> bool {
    !phrase.is_empty() && words.windows(phrase.len()).any(|some| some == phrase)
}

/// A value that the question shows has been rounded already.
fn is_rounded(key: f64, value: f64) -> bool {
    let shown = Decimal::of(value);
    Decimal::of_computed(key).to_digits(shown.digits().max(2)).trimmed() == shown
}

fn is_value_of(answer: &Accepted, name: &str, draws: &[Values]) -> bool {
    let is_value = |values: &Values| {
        let pair = answer.value(values).and_then(Result::ok).zip(values.number(name));
        pair.is_some_and(|(key, value)| answer.is_near(key, value, true) || is_rounded(key, value))
    };
    answer.text.as_deref().is_some_and(|text| text.trim() == placeholder(name)) || draws.iter().all(is_value)
}

impl<'q> Keys<'q> {
    fn of(content: &'q Content, drawn: &[Drawn]) -> Self {
        let draws: Vec<Values> = drawn.iter().map(|drawn| content.values(drawn)).collect();
        let best: Vec<&Accepted> = content.config.answers().into_iter().flat_map(accepted::best).collect();
        let (choices, prompt) = (content.config.choice_lists().concat(), content.config.rules().prompt());
        let is_in = |text: &str, name: &str| names_in(text).any(|shown| shown == name);
        let marks_choice = |name: &str| {
            let mut showing = choices.iter().filter(|choice| is_in(&choice.text, name)).peekable();
            showing.peek().is_some() && showing.all(|choice| choice.correct) && !is_in(prompt, name)
        };
        let is_key = |name: &&str| marks_choice(name) || best.iter().any(|answer| is_value_of(answer, name, &draws));
        let names = content.variation.names().filter(is_key).collect();
        let asked = words_in(&content.config.rules().shown_texts().join("\n"));
        let texts = best.iter().filter_map(|answer| answer.text.clone().or(answer.number.map(crate::number::show)));
        let texts = texts.filter(|text| text.chars().count() >= SHORTEST_KEY_CHARS && names_in(text).next().is_none());
        let written = texts.map(|text| (words_in(&text), text)).filter(|(words, _)| !has_phrase(&asked, words));
        Self { content, draws, names, written: written.map(|(words, text)| (text, words)).take(MOST).collect() }
    }

    /// A key that a text shows, unless it is that of the answer which the learner has given already.
    fn shown_by(&self, text: &str, given: Option<&Accepted>) -> Option<String> {
        let is_given = |name: &str| given.is_some_and(|answer| is_value_of(answer, name, &self.draws));
        let by_name = names_in(text).find(|name| self.names.contains(name) && !is_given(name)).map(placeholder);
        by_name.or_else(|| {
            let words = Some(words_in(text)).filter(|_| given.is_none())?;
            self.written.iter().find(|(_, key)| has_phrase(&words, key)).map(|(key, _)| language::quoted(excerpt(key)))
        })
    }

    fn given_away(&self) -> Vec<String> {
        let (content, mut warnings) = (self.content, Vec::new());
        for (number, hint) in (1..).zip(&content.hints) {
            let shown = self.shown_by(hint, None);
            warnings
                .extend(shown.map(|key| t!("Hint {number} shows {key}, which gives the answer away.", number, key)));
        }
        // An answer that is right only by a carried error is told the true value too.
        let carries = content.config.carries_errors();
        let answers = content.config.answers().into_iter().flatten();
        let of_answers =
            answers.map(|answer| (&answer.feedback, Some(answer).filter(|it| it.share() == Fraction::ONE && !carries)));
        let wrong_choices = content.config.choice_lists().into_iter().flatten().filter(|choice| !choice.correct);
        for (feedback, given) in of_answers.chain(wrong_choices.map(|choice| (&choice.feedback, None))) {
            let Some((feedback, key)) =
                feedback.as_ref().and_then(|text| Some((excerpt(text), self.shown_by(text, given)?)))
            else {
                continue;
            };
            warnings.push(t!(
                "The feedback '{feedback}' shows {key}, which gives the answer away in an exercise with several tries.",
                feedback,
                key
            ));
        }
        let prompts = content.config.leaves().chain([&content.config]).map(|config| config.rules().prompt());
        let is_computed =
            |name: &&str| content.variation.variables.iter().any(|it| it.name == *name && it.formula.is_some());
        let answers = content.config.answers();
        let is_typed_key = |name: &&str| {
            answers.iter().flat_map(|all| accepted::best(all)).any(|it| is_value_of(it, name, &self.draws))
        };
        for name in
            prompts.flat_map(names_in).collect::<BTreeSet<_>>().into_iter().filter(is_computed).filter(is_typed_key)
        {
            warnings.push(t!(
                "The question itself shows {placeholder}, which is the value of a key.",
                placeholder = placeholder(name)
            ));
        }
        warnings
    }

    fn misshapen(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for answers in self.content.config.answers() {
            let symbols = accepted::symbols(answers).unwrap_or_default();
            for (answer, form) in accepted::best(answers).filter_map(|answer| Some((answer, answer.form?))) {
                let mut keys = self.draws.iter().filter_map(|values| answer.function(values, &symbols));
                warnings.extend(keys.find(|key| !key.has_form(form, &symbols)).map(|key| {
                    let key = excerpt(&key.to_text());
                    t!("Learners are shown the key {key}, which is not in the form that the answer asks for.", key)
                }));
            }
        }
        warnings
    }
}

/// The names in a sum of names and their whole multiples, which converts no angle.
fn bare_names(node: &Node) -> Vec<&str> {
    match node {
        Node::Name(name) => vec![name],
        Node::Negative(_) | Node::Binary(Operator::Add | Operator::Subtract, ..) => {
            node.children().flat_map(bare_names).collect()
        }
        Node::Binary(Operator::Multiply, factor, rest) if matches!(**factor, Node::Number(times) if times.fract() == 0.0) => {
            bare_names(rest)
        }
        _ => Vec::new(),
    }
}

impl Content {
    fn undeclared(&self) -> Vec<String> {
        if self.variation.is_empty() {
            return Vec::new();
        }
        let told = self.hints.iter().chain(&self.explanation).map(String::as_str);
        let names: BTreeSet<&str> =
            self.config.rules().shown_texts().into_iter().chain(told).flat_map(names_in).collect();
        let unknown = names.into_iter().filter(|name| !self.variation.names().any(|declared| declared == *name));
        unknown
            .map(|name| {
                t!(
                    "There is no variable called {name}, so {placeholder} is shown as it is.",
                    name,
                    placeholder = placeholder(name)
                )
            })
            .collect()
    }

    /// An angle that the text shows in degrees, and that a formula takes as it stands for radians.
    fn in_degrees(&self) -> Vec<String> {
        let shown = self.config.rules().shown_texts().join("\n").replace([' ', '\u{a0}', '$', '{'], "");
        let has_degrees =
            |name: &&str| ["°", "^\\circ", "deg"].iter().any(|sign| shown.contains(&(placeholder(name) + sign)));
        let of_answers = self.config.answers().into_iter().flatten().map(|answer| &answer.formula);
        let formulas = of_answers.chain(self.variation.variables.iter().map(|variable| &variable.formula)).flatten();
        let mut angles = BTreeSet::new();
        for formula in formulas.filter_map(|formula| formula.parsed().ok()) {
            formula.tree().walk(&mut |node| {
                if let Node::Call(Function::Sin | Function::Cos | Function::Tan, arguments) = node {
                    angles.extend(arguments.iter().flat_map(bare_names));
                }
            });
        }
        let warning = |name| {
            t!(
                "The text shows {name} in degrees, but a formula takes it for radians. \
                 Write {name}° or rad({name}) there.",
                name
            )
        };
        angles.into_iter().filter(has_degrees).map(warning).collect()
    }

    /// Criteria are never scaled, so they must add up to what the question or the part is worth.
    fn misweighted(&self) -> Vec<String> {
        let worth = self.default_worth().unwrap_or(Points::whole(1));
        let other_than = |config: &Config, worth: Points| {
            let most = criteria::most(&config.open_at(None)?.criteria);
            // A part's worth is rounded, and may be a hundredth off.
            (most > Points::ZERO && most.0.abs_diff(worth.0) > 1).then_some((most, worth))
        };
        let Config::Parts(parts) = &self.config else {
            let warning = |(most, worth)| {
                t!(
                    "Its criteria add up to {most}, but its points are {worth}.",
                    most = language::number(most),
                    worth = language::number(worth)
                )
            };
            return other_than(&self.config, worth).map(warning).into_iter().collect();
        };
        let warning = |(position, (part, share)): (usize, (&Subquestion, Fraction))| {
            let (most, worth) = other_than(&part.config, worth.share(share))?;
            Some(t!(
                "The criteria of part {letter} add up to {most}, but its share of the question's points is {worth}.",
                letter = label(position),
                most = language::number(most),
                worth = language::number(worth)
            ))
        };
        parts.parts.iter().zip(parts.shares()).enumerate().filter_map(warning).collect()
    }

    /// For a valid question. None of them stops it from being published.
    pub fn warnings(&self) -> Vec<String> {
        let count = if self.variation.is_empty() { 1 } else { DRAWS };
        let drawn: Vec<Drawn> = (0..count).map(|seed| self.draw(&mut Random::new(seed))).collect();
        let keys = Keys::of(self, &drawn);
        [keys.given_away(), keys.misshapen(), self.undeclared(), self.in_degrees(), self.misweighted()]
            .into_iter()
            .flatten()
            .take(MOST)
            .collect()
    }
}
