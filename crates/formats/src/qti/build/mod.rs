//! The question that a task is.

mod matching;

use quizhall_core::question::Config;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::cloze::{Blank, Cloze, marker};
use quizhall_core::question::matching::Match;
use quizhall_core::question::mcq::{Choice, Mcq, Policy};
use quizhall_core::question::open::Open;
use quizhall_core::question::order::{Order, OrderPolicy};
use quizhall_core::question::short::Short;
use quizhall_core::{language, t};

use super::feedback::Told;
use super::keys::{Entry, Key, Keys};
use super::rich::{Display, Rich, SLOT};
use super::task::{Kind, Label, Response, Shape, Task, Test};
use crate::bank::default_points;
use crate::{Item, wildcards};

fn no_key() -> &'static str {
    t!("The file does not say which answer is right.")
}

const MAX_LABELS: usize = 200;

struct Builder<'a, 'b, 'c, 'd> {
    task: &'a Task,
    display: &'a mut Display<'b, 'c, 'd>,
    told: Told<'a>,
}

pub fn item(task: &Task, display: &mut Display) -> Result<Item, String> {
    if task.responses.iter().any(|response| response.labels.len() > MAX_LABELS) {
        return Err(t!("It has more choices than the limit of {max}.", max = MAX_LABELS));
    }
    if task.is_markdown {
        display.texts.markdown("");
    }
    let mut keys = Keys::new(task)?;
    let told = Told::new(task, &mut keys);
    let mut builder = Builder { task, display, told };
    let config = builder.config(&keys.of)?;
    let Builder { display, mut told, .. } = builder;
    let mut item = Item::new(config, display.texts.format());
    let solution = (!matches!(item.content.config, Config::Open(_))).then_some(&task.reference);
    item.content.explanation = display.show_all(told.general().into_iter().chain(solution));
    (item.category, item.tags) = (task.category.clone(), task.tags.clone());
    // In a survey, or a group that is worth points as a whole, Canvas writes 0.
    match task.points.filter(|&points| points != 0.0).map_or(Ok(None), default_points) {
        Ok(points) => item.content.points = points,
        Err(loss) => display.texts.warn(loss),
    }
    if let Some((variation, key)) = &task.calculated {
        for answers in item.content.config.answers_mut().into_iter().take(1) {
            let feedback =
                answers.iter().find(|answer| answer.credit.is_none()).and_then(|right| right.feedback.clone());
            *answers = vec![Accepted { feedback, ..key.clone() }];
        }
        item.content.variation = variation.clone();
        wildcards::finish(&mut item.content, display.texts);
    }
    for loss in task.losses.iter().copied().chain(keys.losses).chain(told.loss()) {
        display.texts.warn(loss);
    }
    Ok(item)
}

impl Builder<'_, '_, '_, '_> {
    fn config(&mut self, keys: &[Key]) -> Result<Config, String> {
        let task = self.task;
        if task.shape == Shape::Essay {
            let (reference, rubric) = (self.display.show_all([&task.reference]), self.display.show_all([&task.rubric]));
            if task.takes_file {
                self.display.texts.warn(t!("Its file can only be a photo or a PDF here."));
            }
            let card = Open::card(self.prompt(false), reference);
            return Ok(Config::Open(Open { rubric, attachments: task.takes_file.then_some(1), ..card }));
        }
        if keys.iter().all(|key| key.best() <= 0.0) {
            return Err(no_key().to_owned());
        }
        if !task.rubric.is_blank() {
            self.display.texts.warn(t!("Its notes for graders were left out."));
        }
        let after_slot = Rich { text: task.body.text.rsplit(SLOT).next().unwrap_or_default().to_owned(), ..task.body };
        match (task.shape, task.responses.as_slice(), keys) {
            (Shape::Match, ..) => self.matching(keys).map(Config::Match),
            (Shape::Ranking, ..) => {
                let Match { prompt, pairs, .. } = self.matching(keys)?;
                Ok(self.ordered(prompt, pairs.into_iter().map(|pair| pair.target).collect()))
            }
            (Shape::AsResponses, [response], [key]) if response.kind == Kind::Ordered => self.order(response, key),
            (Shape::AsResponses, [response], [key]) if !response.kind.is_typed() => Ok(self.mcq(response, key)),
            (Shape::AsResponses, _, [key]) if after_slot.is_blank() => {
                let Blank { answers, case_sensitive, .. } = self.typed(0, key);
                Ok(Config::Short(Short { prompt: self.prompt(false), answers, case_sensitive, ignore_accents: false }))
            }
            _ => self.cloze(keys),
        }
    }

    fn prompt(&mut self, with_markers: bool) -> String {
        let Task { body, responses, shape, passage, instructions, .. } = self.task;
        let mut prompt = Rich::default();
        for (position, text) in body.text.split(SLOT).enumerate() {
            prompt.push(&Rich { text: text.to_owned(), ..*body });
            if let Some(response) =
                responses.get(position).filter(|_| matches!(shape, Shape::AsResponses | Shape::Inline | Shape::Essay))
            {
                if !response.caption.is_blank() {
                    prompt.end_paragraph();
                    prompt.push(&response.caption);
                    prompt.push(&Rich::plain(" "));
                }
                prompt.push(&Rich::plain(if with_markers { marker(position) } else { String::new() }));
            }
        }
        self.display.show_all(passage.as_deref().into_iter().chain([instructions, &prompt])).unwrap_or_default()
    }

    fn mcq(&mut self, response: &Response, key: &Key) -> Config {
        let mut mcq = Mcq { prompt: self.prompt(false), choices: self.choices(0, response, key), ..Mcq::default() };
        let is_multiple = response.kind == Kind::Several;
        mcq.multiple = (mcq.is_multiple() != is_multiple).then_some(is_multiple);
        mcq.policy = (self.task.is_partial && key.is_whole).then_some(Policy::Partial);
        mcq.shuffle = response.keeps_order.then_some(false);
        Config::Mcq(mcq)
    }

    fn choices(&mut self, position: usize, response: &Response, key: &Key) -> Vec<Choice> {
        let (best, is_multiple) = (key.best(), response.kind == Kind::Several);
        let earned = || key.entries.iter().map(|entry| entry.earned());
        let sum: f64 = earned().filter(|&points| points > 0.0).sum();
        let full =
            if is_multiple { response.most_points.filter(|&most| most > 0.0).unwrap_or(sum).min(sum) } else { best };
        let has_weights = !key.is_whole && earned().any(|points| points != 0.0 && points != full);
        let takes_all = !is_multiple && self.task.responses.len() == 1;
        let choice = |(place, (label, points)): (usize, (&Label, f64))| {
            let correct = if is_multiple { points > 0.0 } else { points == best };
            let feedback = self.told.for_answer(position, place, takes_all && !correct);
            Choice {
                text: self.display.show(&label.text),
                correct,
                weight: (has_weights && points != 0.0).then(|| (points / full).clamp(-1.0, 1.0)),
                feedback: self.display.show_all(feedback),
            }
        };
        let mut choices: Vec<Choice> = response.labels.iter().zip(earned()).enumerate().map(choice).collect();
        if choices.extract_if(.., |choice| choice.text.is_empty() && !choice.correct).count() > 0 {
            self.display.texts.warn(t!("Its empty choices were left out."));
        }
        choices
    }

    fn typed(&mut self, position: usize, key: &Key) -> Blank {
        let best = key.best();
        let mut blank = Blank::default();
        for (place, entry) in key.entries.iter().enumerate() {
            let answer = match &entry.test {
                Test::Equal(text) => Accepted::text(text),
                Test::Pattern(pattern) => Accepted { regex: Some(pattern.clone()), ..Accepted::default() },
                &Test::Near { number, tolerance } => {
                    Accepted { tolerance: (tolerance != 0.0).then_some(tolerance), ..Accepted::number(number) }
                }
            };
            blank.case_sensitive |= entry.case_sensitive && answer.number.is_none();
            let credit = (entry.earned() < best).then(|| (entry.earned() / best).max(0.0));
            let feedback = self.display.show_all(self.told.for_answer(position, place, false));
            blank.answers.push(Accepted { credit, feedback, ..answer });
        }
        let ignores_case =
            |entry: &Entry| !entry.case_sensitive && entry.earned() > 0.0 && !matches!(entry.test, Test::Near { .. });
        if blank.case_sensitive && key.entries.iter().any(ignores_case) {
            self.display.texts.warn(t!("Letter case counted in only some of its answers. Now it counts in all."));
        }
        blank
    }

    fn cloze(&mut self, keys: &[Key]) -> Result<Config, String> {
        let weights = whole_weights(&keys.iter().map(Key::best).collect::<Vec<_>>());
        let mut blanks = Vec::new();
        for (position, (response, key)) in self.task.responses.iter().zip(keys).enumerate() {
            let blank = match response.kind {
                Kind::Several | Kind::Ordered => return Err(t!("It is several questions in one. Split it.").to_owned()),
                _ if key.best() <= 0.0 => {
                    return Err(language::labelled(t!("Blank {number}", number = position + 1), no_key()));
                }
                Kind::One => Blank { choices: self.choices(position, response, key), ..Blank::default() },
                Kind::Text | Kind::Number => self.typed(position, key),
            };
            blanks.push(Blank { weight: weights.get(position).copied().filter(|&weight| weight != 1), ..blank });
        }
        // A dropdown that is shuffled may have its right choice first, so it decides.
        let dropdowns = || self.task.responses.iter().filter(|response| response.kind == Kind::One);
        let keeps_order = dropdowns().next().is_some() && dropdowns().all(|response| response.keeps_order);
        Ok(Config::Cloze(Cloze { prompt: self.prompt(true), blanks, shuffle: keeps_order.then_some(false) }))
    }

    fn order(&mut self, response: &Response, key: &Key) -> Result<Config, String> {
        if !key.is_whole {
            return Err(t!("The file does not say which order is right.").to_owned());
        }
        if key.order.len() < response.labels.len() {
            self.display.texts.warn(t!("The items that have no place in the order were left out."));
        }
        let labels = key.order.iter().filter_map(|&place| response.labels.get(place));
        let items = labels.map(|label| self.display.show(&label.text)).collect();
        let prompt = self.prompt(false);
        Ok(self.ordered(prompt, items))
    }

    fn ordered(&self, prompt: String, items: Vec<String>) -> Config {
        Config::Order(Order { prompt, items, policy: self.task.is_partial.then_some(OrderPolicy::Pairs) })
    }
}

/// Small whole numbers in the proportion of these points.
fn whole_weights(points: &[f64]) -> Vec<u32> {
    const FINEST: u32 = 20;
    let least = points.iter().copied().fold(f64::INFINITY, f64::min);
    let scaled = |factor: u32| points.iter().map(move |points| points / least * f64::from(factor));
    let fits = |&factor: &u32| scaled(factor).all(|weight| (weight - weight.round()).abs() < 0.02);
    scaled((1..FINEST).find(fits).unwrap_or(FINEST)).map(|weight| weight.round() as u32).collect()
}
