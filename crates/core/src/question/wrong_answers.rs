//! A class's wrong answers to a short question or a blank, grouped as its key compares them, and the key with one more.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::accepted::{self, Accepted, MAX_TYPED_CHARS, Strictness, TypedKey};
use super::mcq::Choice;
use super::{Config, Content, Verdict};
use crate::fraction::Fraction;
use crate::text::{Subject, as_typed, check_required};
use crate::variables::Values;
use crate::{Invalid, t};

const MAX_GROUPS: usize = 200;
const MAX_SPELLINGS: usize = 5;
/// Two expressions or units can only be compared as a pair, so each is compared with so many of the most frequent.
const MAX_COMPARISONS: usize = 30;

/// One answer to one field. It has either `text` or `choice`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WrongAnswer {
    /// Of a `parts` question, from 0.
    pub part: Option<usize>,
    /// Of a `cloze`, from 0.
    pub blank: Option<usize>,
    pub text: Option<String>,
    /// That of the student who typed the text. It settles a number with two readings.
    pub locale: Option<String>,
    /// Of a dropdown, from 0, in the order in which the choices are written.
    pub choice: Option<usize>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WrongField {
    pub part: Option<usize>,
    pub blank: Option<usize>,
    /// Its texts are choices, in the question's format. Any others were typed.
    pub is_dropdown: bool,
    /// As it was written.
    pub key: Vec<String>,
    /// The key depends on each student's values, so no group can be accepted.
    pub key_varies: bool,
    /// The answers that are not blank.
    pub answered: usize,
    /// Those of them that are not fully right.
    pub wrong: usize,
    /// The most frequent first, and 200 at most.
    pub groups: Vec<WrongGroup>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct WrongGroup {
    pub count: usize,
    /// The most frequent first, and 5 at most.
    pub spellings: Vec<String>,
    /// What the key gives its first spelling, from −1 to 1.
    pub credit: f64,
    /// What a regrade takes as `accept`.
    pub accept: WrongAnswer,
}

/// One student's answer to the whole question, and what its present key said of it.
pub struct Response<'a> {
    pub answer: Value,
    pub verdicts: &'a [Verdict],
}

struct Field<'q> {
    part: Option<usize>,
    blank: Option<usize>,
    key: TypedKey<'q>,
    choices: &'q [Choice],
}

/// What one student put in one field.
struct Filled<'a> {
    text: Option<&'a str>,
    locale: Option<&'a str>,
    verdict: &'a Verdict,
}

/// The same text from students of the same locale.
struct Spelling<'a> {
    text: &'a str,
    locale: Option<&'a str>,
    matched: Option<usize>,
    count: usize,
}

/// The spellings that one accepted answer would make right.
struct Alike<'a> {
    answer: Accepted,
    /// The one that `answer` was made of.
    first: &'a Spelling<'a>,
    spellings: Vec<&'a Spelling<'a>>,
}

impl Alike<'_> {
    fn count(&self) -> usize {
        self.spellings.iter().map(|spelling| spelling.count).sum()
    }

    fn commonest_texts(&self) -> Vec<String> {
        let mut counts = BTreeMap::<&str, usize>::new();
        for spelling in &self.spellings {
            *counts.entry(spelling.text).or_default() += spelling.count;
        }
        let mut texts: Vec<_> = counts.into_iter().collect();
        texts.sort_by_key(|&(_, count)| Reverse(count));
        texts.into_iter().take(MAX_SPELLINGS).map(|(text, _)| text.to_owned()).collect()
    }
}

fn fields<'q>(config: &'q Config, values: &'q Values<'q>) -> Vec<Field<'q>> {
    let mut fields = Vec::new();
    for (position, leaf) in config.leaves().enumerate() {
        let part = matches!(config, Config::Parts(_)).then_some(position);
        let mut add = |blank, answers: &'q [Accepted], strictness: Strictness, choices: &'q [Choice]| {
            fields.push(Field { part, blank, key: TypedKey { answers, strictness, values }, choices });
        };
        match leaf {
            Config::Short(short) => add(None, &short.answers, short.strictness(), &[]),
            Config::Cloze(cloze) => {
                for (position, blank) in cloze.blanks.iter().enumerate().filter(|(_, blank)| !blank.multiple) {
                    add(Some(position), &blank.answers, blank.strictness(), &blank.choices);
                }
            }
            _ => {}
        }
    }
    fields
}

fn spellings<'a>(wrong: &[Filled<'a>]) -> Vec<Spelling<'a>> {
    let mut counted = BTreeMap::new();
    for &Filled { text, locale, verdict } in wrong {
        let text = text.unwrap_or_default().trim();
        counted.entry((text, locale)).or_insert(Spelling { text, locale, matched: verdict.matched, count: 0 }).count +=
            1;
    }
    let mut spellings: Vec<Spelling> = counted.into_values().collect();
    spellings.sort_by_key(|spelling| Reverse(spelling.count));
    spellings
}

impl Field<'_> {
    fn is_dropdown(&self) -> bool {
        !self.choices.is_empty()
    }

    /// `None` if it was left blank.
    fn filled<'a>(&self, Response { answer, verdicts }: &'a Response) -> Option<Filled<'a>> {
        let (answer, verdicts) = match self.part {
            Some(part) => (answer.get("parts")?.get(part)?, verdicts.get(part)?.part.as_ref()?.verdicts.as_slice()),
            None => (answer, *verdicts),
        };
        let verdict = verdicts.get(self.blank.unwrap_or(0))?;
        let text = match self.blank {
            Some(blank) => answer.get("values")?.get(blank)?.as_str(),
            None => answer.get("text")?.as_str(),
        };
        let is_filled = verdict.matched.is_some() || text.is_some_and(|text| !as_typed(text).is_empty());
        is_filled.then(|| Filled { text, locale: answer.get("locale").and_then(Value::as_str), verdict })
    }

    fn blank_answer(&self) -> WrongAnswer {
        WrongAnswer { part: self.part, blank: self.blank, ..WrongAnswer::default() }
    }

    fn picked_groups(&self, wrong: &[Filled], negative_marking: bool) -> Vec<WrongGroup> {
        let least = if negative_marking { -1.0 } else { 0.0 };
        let group = |(position, choice): (usize, &Choice)| WrongGroup {
            count: wrong.iter().filter(|filled| filled.verdict.matched == Some(position)).count(),
            spellings: vec![choice.text.clone()],
            credit: choice.weight.unwrap_or(0.0).max(least),
            accept: WrongAnswer { choice: Some(position), ..self.blank_answer() },
        };
        self.choices.iter().enumerate().map(group).filter(|group| group.count > 0).collect()
    }

    fn alike<'a>(&self, spellings: &'a [Spelling<'a>]) -> Vec<Alike<'a>> {
        let (mut groups, mut places) = (Vec::<Alike>::new(), HashMap::new());
        for spelling in spellings {
            let Spelling { text, locale, .. } = *spelling;
            let answer = self.key.answer_for(text, locale);
            let is_compared = |answer: &Accepted| answer.is_numeric() || answer.expression.is_some();
            let takes_it = |group: &Alike| is_compared(&group.answer) && self.key.is_met(&group.answer, text, locale);
            let place = *places
                .entry(self.key.identity(&answer, text))
                .or_insert_with(|| groups.iter().take(MAX_COMPARISONS).position(takes_it).unwrap_or(groups.len()));
            match groups.get_mut(place) {
                Some(group) => group.spellings.push(spelling),
                None => groups.push(Alike { answer, first: spelling, spellings: vec![spelling] }),
            }
        }
        groups
    }

    fn typed_groups(&self, wrong: &[Filled]) -> Vec<WrongGroup> {
        let group = |alike: Alike| {
            let Spelling { text, locale, matched, .. } = *alike.first;
            let decided = matched.and_then(|position| self.key.answers.get(position));
            let (text, locale) = (Some(text.to_owned()), locale.map(str::to_owned));
            WrongGroup {
                count: alike.count(),
                spellings: alike.commonest_texts(),
                credit: decided.and_then(|answer| answer.credit).unwrap_or(0.0),
                accept: WrongAnswer { text, locale, ..self.blank_answer() },
            }
        };
        self.alike(&spellings(wrong)).into_iter().map(group).collect()
    }

    fn grouped(&self, responses: &[Response], negative_marking: bool) -> WrongField {
        let (right, wrong): (Vec<Filled>, Vec<Filled>) =
            responses.iter().filter_map(|response| self.filled(response)).partition(|filled| filled.verdict.right);
        let mut groups =
            if self.is_dropdown() { self.picked_groups(&wrong, negative_marking) } else { self.typed_groups(&wrong) };
        groups.sort_by_key(|group| Reverse(group.count));
        groups.truncate(MAX_GROUPS);
        let right_choices = self.choices.iter().filter(|choice| choice.correct).map(|choice| choice.text.clone());
        WrongField {
            part: self.part,
            blank: self.blank,
            is_dropdown: self.is_dropdown(),
            key: accepted::key(self.key.answers, None).into_iter().chain(right_choices).collect(),
            key_varies: self.key.varies(),
            answered: right.len() + wrong.len(),
            wrong: wrong.len(),
            groups,
        }
    }

    /// Its answers and its choices, once this one is right too.
    fn accepting(&self, wrong: &WrongAnswer) -> Result<(Vec<Accepted>, Vec<Choice>), Invalid> {
        let (mut answers, mut choices) = (self.key.answers.to_vec(), self.choices.to_vec());
        match (&wrong.text, wrong.choice) {
            (None, Some(position)) if self.is_dropdown() => {
                let choice = choices.get_mut(position).ok_or(Invalid::new("choice", t!("There is no such choice.")))?;
                // Its weight and its feedback were those of a wrong choice.
                *choice = Choice::new(choice.text.clone(), true);
            }
            (Some(_), None) if self.key.varies() => {
                let message =
                    t!("The key depends on each student's values, so one answer cannot be right for everyone.");
                return Err(Invalid::new("text", message));
            }
            (Some(text), None) if !self.is_dropdown() => {
                check_required("text", Subject::Answer, text, MAX_TYPED_CHARS)?;
                accepted::check_locale(wrong.locale.as_deref())?;
                // The first that matches decides, so it goes before any that gives less.
                let place = answers.iter().take_while(|answer| answer.share() == Fraction::ONE).count();
                answers.insert(place, self.key.answer_for(text, wrong.locale.as_deref()));
            }
            _ => return Err(Invalid::new("", t!("Give a `choice` for a dropdown, and a `text` for any other field."))),
        }
        Ok((answers, choices))
    }
}

impl Content {
    /// It is heavy work where the key is an expression.
    pub fn wrong_answers(&self, responses: &[Response], negative_marking: bool) -> Vec<WrongField> {
        let values = self.values(&self.plain_layout().values);
        fields(&self.config, &values).iter().map(|field| field.grouped(responses, negative_marking)).collect()
    }

    /// Its config, with a key that also gives full credit to this answer's group. It has yet to be validated.
    pub fn accepting(&self, wrong: &WrongAnswer) -> Result<Config, Invalid> {
        let values = self.values(&self.plain_layout().values);
        let mut fields = fields(&self.config, &values).into_iter();
        let field = fields.find(|field| (field.part, field.blank) == (wrong.part, wrong.blank));
        let field = field.ok_or(Invalid::new("", t!("The question has no such short answer or blank.")))?;
        let (answers, choices) = field.accepting(wrong)?;

        let mut config = self.config.clone();
        let leaf = match &mut config {
            Config::Parts(parts) => wrong.part.and_then(|part| parts.parts.get_mut(part)).map(|part| &mut part.config),
            whole => Some(whole),
        };
        match leaf {
            Some(Config::Short(short)) => short.answers = answers,
            Some(Config::Cloze(cloze)) => {
                if let Some(blank) = wrong.blank.and_then(|blank| cloze.blanks.get_mut(blank)) {
                    (blank.answers, blank.choices) = (answers, choices);
                }
            }
            _ => {}
        }
        Ok(config)
    }
}
