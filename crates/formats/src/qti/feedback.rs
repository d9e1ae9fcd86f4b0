//! Where an item's feedback goes: to the explanation, to single answers, or nowhere.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use quizhall_core::t;

use super::keys::Keys;
use super::rich::Rich;
use super::task::{Rule, Task};

/// Of texts for one rule or for every wrong choice, each of which is copied to each answer concerned.
const MAX_SHOWN: usize = 8;

/// Texts are known by their position, and the same text under two ids is one: many tools show an explanation by
/// giving it both for a right answer and for a wrong one.
#[derive(Default)]
pub struct Told<'a> {
    texts: Vec<&'a Rich>,
    general: BTreeSet<usize>,
    if_wrong: BTreeSet<usize>,
    /// By the positions of a response and of its answer.
    answers: BTreeMap<(usize, usize), Vec<usize>>,
    taken: BTreeSet<usize>,
}

impl<'a> Told<'a> {
    pub fn new(task: &'a Task, keys: &mut Keys) -> Self {
        let mut told = Self::default();
        let (mut by_text, mut by_id) = (HashMap::new(), HashMap::new());
        for feedback in task.feedback.iter().filter(|feedback| !feedback.text.is_blank()) {
            let text = *by_text.entry(&feedback.text).or_insert(told.texts.len());
            told.texts.extend((text == told.texts.len()).then_some(&feedback.text));
            told.general.extend(feedback.is_general.then_some(text));
            if !feedback.is_general {
                by_id.insert(feedback.id.as_str(), text);
            }
        }
        if let [response] = task.responses.as_slice() {
            for (place, label) in response.labels.iter().enumerate() {
                told.answers.entry((0, place)).or_default().extend(by_id.remove(label.id.as_str()));
            }
        }
        let mut if_right = BTreeSet::new();
        for rule in &task.rules {
            let is_right = rule.earns() || rule.is_right;
            for &text in rule.shows.iter().filter_map(|id| by_id.get(id.as_str())).take(MAX_SHOWN) {
                if_right.extend(is_right.then_some(text));
                told.if_wrong.extend((!is_right && rule.is_for_any_other()).then_some(text));
                for wanted in rule.wanted.iter().filter(|_| is_about_answers(task, rule)) {
                    let Some(place) = keys.place(task, wanted) else { continue };
                    told.answers.entry((wanted.response, place)).or_default().push(text);
                }
            }
        }
        let either_way: BTreeSet<usize> = told.if_wrong.intersection(&if_right).copied().collect();
        told.if_wrong.retain(|text| !either_way.contains(text));
        told.answers.values_mut().for_each(|texts| texts.retain(|text| !either_way.contains(text)));
        told.general.extend(either_way);
        told
    }

    pub fn general(&mut self) -> Vec<&'a Rich> {
        self.take(self.general.iter().copied().collect())
    }

    /// `is_wrong` if giving this answer is all that it takes to be wrong.
    pub fn for_answer(&mut self, response: usize, place: usize, is_wrong: bool) -> Vec<&'a Rich> {
        let mut texts = self.answers.remove(&(response, place)).unwrap_or_default();
        texts.extend(self.if_wrong.iter().take(if is_wrong { MAX_SHOWN } else { 0 }));
        let mut seen = BTreeSet::new();
        texts.retain(|&text| seen.insert(text));
        self.take(texts)
    }

    fn take(&mut self, texts: Vec<usize>) -> Vec<&'a Rich> {
        self.taken.extend(&texts);
        texts.into_iter().filter_map(|text| self.texts.get(text).copied()).collect()
    }

    pub fn loss(&self) -> Option<&'static str> {
        (self.taken.len() < self.texts.len()).then_some(t!(
            "Some feedback was left out: a question keeps only its explanation, and what each choice or answer is told."
        ))
    }
}

/// Whether the rule holds for each answer that it names, and not only for all of them together.
fn is_about_answers(task: &Task, rule: &Rule) -> bool {
    let takes_one = matches!(task.responses.as_slice(), [response] if !response.kind.is_set());
    !rule.is_obscure && !rule.has_exclusions && (rule.wanted.len() == 1 || takes_one)
}
