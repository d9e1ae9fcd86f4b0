//! Several questions under one text, in which an error is paid for once.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::accepted::{self, Accepted, Check};
use super::rules::{List, Renumber, check_count};
use super::worded::{self, InWords, Worded};
use super::{
    Config, Graded, Layout, Marking, Part, PartResult, PartVerdict, Pattern, Play, QuestionType, Rules, Verdict, View,
    Wording, letter,
};
use crate::fraction::Fraction;
use crate::invalid::check_each;
use crate::random::Shuffle;
use crate::variables::Values;
use crate::{Invalid, language, t};

/// One for each letter.
const MAX_PARTS: usize = 26;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Parts {
    /// What all the parts are about.
    pub prompt: String,
    pub parts: Vec<Subquestion>,
}

/// A question of any type but `parts`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Subquestion {
    #[serde(flatten)]
    pub config: Config,
    /// How much it counts beside the other parts: a whole number, by default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    /// The variable that this `short` part asks for. Later parts are also graded with the learner's value for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gives: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PartsView {
    pub prompt: String,
    pub parts: Vec<ShownPart>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShownPart {
    #[serde(flatten)]
    pub shown: View,
    pub weight: u32,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PartsAnswer {
    /// One for each part: an answer of its type, or null.
    #[schemars(with = "Vec<Option<super::Answer>>")]
    pub parts: Vec<Value>,
}

/// What a learner knows the part at this position by: a, b, c.
pub fn label(position: usize) -> String {
    letter(position).to_lowercase()
}

pub(super) fn check_parts<'a, T>(
    parts: &'a [T],
    check: impl FnMut(&'a T) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    check_each("parts", |number| name_of(number - 1), parts, check)
}

/// "Part b", as a message names it.
pub fn name_of(position: usize) -> String {
    t!("Part {letter}", letter = label(position))
}

fn nested() -> Invalid {
    Invalid::new("type", t!("A part cannot have parts of its own."))
}

impl Subquestion {
    pub fn new(config: Config) -> Self {
        Self { config, weight: None, gives: None }
    }

    pub fn weight(&self) -> u32 {
        self.weight.unwrap_or(1)
    }

    /// The answer whose unit and tolerance go with the variable that it gives.
    pub(super) fn numeric_key(&self) -> Option<&Accepted> {
        let Config::Short(short) = &self.config else { return None };
        accepted::best(&short.answers).find(|answer| answer.is_numeric())
    }

    fn validate(&self) -> Result<(), Invalid> {
        if matches!(self.config, Config::Parts(_)) {
            return Err(nested());
        }
        Invalid::all([super::rules::check_weight(self.weight), self.config.validate()])?;
        if self.gives.is_some() && self.numeric_key().is_none() {
            return Err(Invalid::new("gives", t!("Only a short answer whose key is a number can give a variable.")));
        }
        Ok(())
    }

    /// The learner's value for the variable that this part gives, if one can be carried.
    fn result(&self, values: &Values, answer: &Value) -> Option<(&str, f64)> {
        let (text, locale) = (answer.get("text")?.as_str()?, answer.get("locale").and_then(Value::as_str));
        let value = self.numeric_key()?.in_own_unit(values, text, locale).filter(|&value| value != 0.0)?;
        Some((self.gives.as_deref()?, value))
    }
}

impl Parts {
    /// How much of the whole each part counts for.
    pub fn shares(&self) -> impl Iterator<Item = Fraction> {
        let all = self.parts.iter().map(|part| part.weight() as usize).sum();
        self.parts.iter().map(move |part| Fraction::share(part.weight() as usize, all))
    }

    /// Each part with the number of its first list. A layout has the lists of one part after those of the last.
    fn with_first_lists(&self) -> impl Iterator<Item = (&Subquestion, usize, usize)> {
        self.parts.iter().scan(0, |next, part| {
            let (first, count) = (*next, part.config.rules().lists().len());
            *next += count;
            Some((part, first, count))
        })
    }

    /// Each part with its own share of a layout's lists.
    pub fn laid_out<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = (&'a Subquestion, Layout)> {
        let own = |first, count| Layout::of(layout.lists.iter().skip(first).take(count).cloned().collect());
        self.with_first_lists().map(move |(part, first, count)| (part, own(first, count)))
    }

    fn each<'a, T>(&'a self, of: impl Fn(&'a dyn Rules) -> Vec<T>) -> Vec<T> {
        self.parts.iter().flat_map(|part| of(part.config.rules())).collect()
    }

    /// Texts of all the parts, each marked with its part.
    fn numbered(&self, of: impl Fn(&dyn Rules) -> Vec<String>) -> Vec<String> {
        let marked = |(position, part): (usize, &Subquestion)| {
            of(part.config.rules()).into_iter().map(move |text| format!("{position} {}", text.trim()))
        };
        self.parts.iter().enumerate().flat_map(marked).collect()
    }

    fn check_count_of(&self, answer: &PartsAnswer) -> Result<(), Invalid> {
        if answer.parts.len() > self.parts.len() {
            return Err(Invalid::new("parts", t!("There are more answers than parts.")));
        }
        Ok(())
    }
}

fn within_part(position: usize) -> impl Fn(Invalid) -> Invalid {
    move |invalid| invalid.within(&format!("parts.{position}"))
}

impl Rules for Parts {
    fn validate(&self) -> Result<(), Invalid> {
        check_count(List::Parts, self.parts.len(), 1, MAX_PARTS)?;
        accepted::check_pattern_count("parts", self.patterns().len())?;
        check_parts(&self.parts, Subquestion::validate)
    }

    fn check_answers<'a>(&'a self, check: Check<'_, 'a>) -> Result<(), Invalid> {
        check_parts(&self.parts, |part| {
            part.config.rules().check_answers(check).map_err(|invalid| invalid.within("config"))
        })
    }

    fn prompt(&self) -> &str {
        &self.prompt
    }

    fn shown_texts(&self) -> Vec<&str> {
        [vec![self.prompt.as_str()], self.each(|rules| rules.shown_texts())].concat()
    }

    fn choices(&self) -> Vec<&str> {
        self.each(|rules| [vec![rules.prompt()], rules.choices()].concat())
    }

    fn key(&self) -> Vec<String> {
        self.parts.iter().map(|part| part.config.rules().key().join(" | ")).collect()
    }

    fn identity(&self) -> Vec<String> {
        self.numbered(|rules| [vec![rules.prompt().to_owned()], rules.identity()].concat())
    }

    fn key_identity(&self) -> Vec<String> {
        self.numbered(|rules| rules.key_identity())
    }

    fn is_graded_by_hand(&self) -> bool {
        self.parts.iter().any(|part| part.config.rules().is_graded_by_hand())
    }

    fn is_graded_by_key(&self) -> bool {
        self.parts.iter().any(|part| part.config.rules().is_graded_by_key())
    }

    fn patterns(&self) -> Vec<Pattern> {
        self.each(|rules| rules.patterns())
    }

    fn lists(&self) -> Vec<Vec<&str>> {
        self.each(|rules| rules.lists())
    }

    fn lay_out(&self, shuffle_choices: bool, chance: &mut dyn Shuffle) -> Layout {
        let lists = |part: &Subquestion| {
            part.config.rules().lay_out(shuffle_choices && !part.config.names_its_choices(), chance).lists
        };
        Layout::of(self.parts.iter().flat_map(lists).collect())
    }

    fn parts(&self, layout: &Layout, verdicts: &[Verdict]) -> Vec<Part> {
        let told = |((part, layout), verdict): ((&Subquestion, Layout), &Verdict)| {
            let own = verdict.part.as_deref()?;
            let result = PartResult {
                hundredths: own.share().map(Fraction::of_one_point),
                carried: own.carried,
                parts: part.config.rules().parts(&layout, &own.verdicts),
                key: Vec::new(),
            };
            let feedback = own.carried.then(|| {
                t!("This part was graded with your own earlier result, so that no error counts twice.").to_owned()
            });
            Some(Part { right: verdict.right, feedback, read_as: None, result: Some(result) })
        };
        self.laid_out(layout).zip(verdicts).filter_map(told).collect()
    }
}

impl Play for Parts {
    type View = PartsView;
    type Answer = PartsAnswer;

    /// Each part's config is read by its type, so that a refusal names the very field.
    fn read<'de, D: Deserializer<'de>>(config: D) -> Result<Self, Invalid> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Written {
            prompt: String,
            parts: Vec<WrittenPart>,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct WrittenPart {
            r#type: QuestionType,
            config: Value,
            weight: Option<u32>,
            gives: Option<String>,
        }
        let (Written { prompt, parts: written }, mut parts) = (Invalid::read(config)?, Vec::new());
        check_parts(&written, |part| {
            if part.r#type == QuestionType::Parts {
                return Err(nested());
            }
            let config = Config::read(part.r#type, &part.config).map_err(|invalid| invalid.within("config"))?;
            parts.push(Subquestion { config, weight: part.weight, gives: part.gives.clone() });
            Ok(())
        })?;
        Ok(Self { prompt, parts })
    }

    fn view(&self, layout: &Layout) -> PartsView {
        let shown = |(part, layout): (&Subquestion, Layout)| ShownPart {
            shown: part.config.view(&layout),
            weight: part.weight(),
        };
        PartsView { prompt: self.prompt.clone(), parts: self.laid_out(layout).map(shown).collect() }
    }

    fn shown_key(&self, layout: &Layout, wording: Wording) -> Vec<String> {
        self.laid_out(layout).map(|(part, layout)| part.config.shown_key(&layout, wording).join(" | ")).collect()
    }

    fn renumber(&self, answer: &mut PartsAnswer, to: Renumber) -> Result<(), Invalid> {
        self.check_count_of(answer)?;
        for (position, ((part, first, count), given)) in self.with_first_lists().zip(&mut answer.parts).enumerate() {
            let own = |list, at| if list < count { to(first + list, at) } else { None };
            *given = part.config.renumbered(given, &own).map_err(within_part(position))?;
        }
        Ok(())
    }

    fn check_size(&self, answer: &PartsAnswer) -> Result<(), Invalid> {
        let mut answered = self.parts.iter().zip(&answer.parts).enumerate();
        answered.try_for_each(|(position, (part, given))| part.config.check_size(given).map_err(within_part(position)))
    }

    fn grade(&self, marking: Marking, values: &Values, answer: PartsAnswer) -> Result<Graded, Invalid> {
        self.check_count_of(&answer)?;
        let (mut results, mut earned, mut verdicts) = (Vec::new(), Some(Fraction::ZERO), Vec::new());
        let mut own_values = None;
        for (position, (part, worth)) in self.parts.iter().zip(self.shares()).enumerate() {
            let given = answer.parts.get(position).unwrap_or(&Value::Null);
            let grade = |values: &Values| part.config.grade(marking, values, given).map_err(within_part(position));
            let by_key = grade(values)?;
            let by_own = own_values.as_ref().map(grade).transpose()?.filter(|own| own.share > by_key.share);
            let verdict = PartVerdict::new(by_own.is_some(), by_own.unwrap_or(by_key));
            earned = earned.zip(verdict.share()).map(|(earned, share)| earned + share * worth);
            let right = verdict.share() == Some(Fraction::ONE);
            verdicts.push(Verdict { right, part: Some(Box::new(verdict)), ..Verdict::default() });
            if let Some(result) = part.result(values, given) {
                results.push(result);
                own_values = Some(values.carrying(&results));
            }
        }
        Ok(Graded { share: earned, verdicts })
    }
}

impl InWords<PartsAnswer> for PartsView {
    fn worded(&self) -> Worded {
        let parts = self.parts.iter().map(|part| part.shown.worded()).collect();
        Worded { text: self.prompt.clone(), parts, hint: "an answer for each part, in order", ..Worded::default() }
    }

    fn takes_number(&self, position: usize) -> bool {
        matches!(self.parts.get(position), Some(ShownPart { shown: View::Short(short), .. }) if short.numeric)
    }

    /// A part that takes several words has them as the text of a JSON list.
    fn read(&self, words: &[String], locale: Option<String>) -> Result<PartsAnswer, Invalid> {
        let (words, mut parts) = (worded::listed(words), Vec::new());
        worded::check_one_each(words.len(), self.parts.len(), |given, wanted| {
            t!("Give one answer for each part: that is {wanted}, not {given}.", wanted, given)
        })?;
        for (position, (part, word)) in self.parts.iter().zip(words).enumerate() {
            let answer = part.shown.answer_in(&[word], locale.clone());
            parts.push(answer.map_err(|cause| Invalid::new("", language::labelled(name_of(position), cause)))?);
        }
        Ok(PartsAnswer { parts })
    }
}
