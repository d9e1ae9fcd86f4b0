//! What an item's rules come to: for each response, what each answer earns.

use std::collections::{BTreeSet, HashMap};

use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::task::{Kind, Response, Rule, Task, Test, Wanted, decimal};

pub struct Keys {
    /// One for each response.
    pub of: Vec<Key>,
    pub losses: BTreeSet<&'static str>,
}

#[derive(Default)]
pub struct Key {
    /// One for each label, or for each typed answer.
    pub entries: Vec<Entry>,
    /// Whether the right labels earn their points only together.
    pub is_whole: bool,
    /// The labels that the best rule names, in its order.
    pub order: Vec<usize>,
    places: HashMap<String, usize>,
}

pub struct Entry {
    pub test: Test,
    pub points: Option<f64>,
    pub case_sensitive: bool,
}

impl Entry {
    pub fn earned(&self) -> f64 {
        self.points.unwrap_or_default()
    }
}

impl Key {
    fn new(response: &Response) -> Self {
        let mut key = Self::default();
        for label in response.labels.iter() {
            key.places.entry(label.id.clone()).or_insert(key.entries.len());
            key.push(Test::Equal(label.id.clone()));
        }
        for (place, label) in response.labels.iter().enumerate() {
            key.places.entry(label.id.to_lowercase()).or_insert(place);
        }
        key
    }

    fn push(&mut self, test: Test) {
        self.entries.push(Entry { test, points: None, case_sensitive: false });
    }

    /// The position of the entry for this answer. Any typed answer has one.
    fn place(&mut self, kind: Kind, test: &Test) -> Option<usize> {
        let test = match (kind, test) {
            (_, Test::Equal(text)) if text.is_empty() => return None,
            (Kind::Number, Test::Equal(text)) => {
                decimal(text).map_or_else(|| test.clone(), |number| Test::Near { number, tolerance: 0.0 })
            }
            (Kind::Number | Kind::Text, _) => test.clone(),
            (_, Test::Equal(id)) => return self.places.get(id).or(self.places.get(&id.to_lowercase())).copied(),
            _ => return None,
        };
        let place = *self.places.entry(format!("{test:?}")).or_insert(self.entries.len());
        if place == self.entries.len() {
            self.push(test);
        }
        Some(place)
    }

    pub fn best(&self) -> f64 {
        self.entries.iter().map(Entry::earned).fold(0.0, f64::max)
    }
}

impl Keys {
    pub fn new(task: &Task) -> Result<Self, String> {
        let of = task.responses.iter().map(Key::new).collect();
        let mut keys = Self { of, losses: BTreeSet::new() };
        let best = task.rules.iter().filter_map(|rule| rule.points).fold(0.0, f64::max);
        for rule in &task.rules {
            keys.score(task, rule, best)?;
        }
        for (key, response) in keys.of.iter_mut().zip(&task.responses) {
            key.entries.iter_mut().for_each(|entry| entry.points = entry.points.or(Some(response.default_points)));
        }
        Ok(keys)
    }

    fn score(&mut self, task: &Task, rule: &Rule, best: f64) -> Result<(), String> {
        let Some(points) = rule.points else { return Ok(()) };
        let responses: BTreeSet<usize> = rule.wanted.iter().map(|wanted| wanted.response).collect();
        let is_set = |response: &usize| task.responses.get(*response).is_some_and(|response| response.kind.is_set());
        let is_whole = responses.iter().any(is_set) && (rule.wanted.len() > 1 || rule.has_exclusions);
        if rule.earns() && (rule.is_obscure || is_whole && rule.has_alternatives) {
            return Err(t!("Its scoring rule is of a kind that cannot be carried over.").to_owned());
        }
        let is_lesser = is_whole && task.responses.len() == 1 && points < best;
        if rule.wanted.is_empty() || is_lesser || !rule.earns() && (is_whole || responses.len() > 1 || rule.is_obscure)
        {
            self.losses.extend((points != 0.0).then_some(t!("A rule for partial credit or a penalty was left out.")));
            return Ok(());
        }
        if responses.len() > 1 {
            self.losses.insert(t!("Its parts were scored as a whole. Now each earns its share."));
        }
        let mut orders: HashMap<usize, Vec<(Option<usize>, usize)>> = HashMap::new();
        for wanted in &rule.wanted {
            if let Some(place) = self.award(task, wanted, points / responses.len() as f64)? {
                orders.entry(wanted.response).or_default().push((wanted.position, place));
            }
        }
        for (response, mut order) in orders.into_iter().filter(|_| is_whole) {
            let Some(key) = self.of.get_mut(response) else { continue };
            order.sort_by_key(|&(position, _)| position);
            let order: Vec<usize> = order.into_iter().map(|(_, place)| place).collect();
            if key.is_whole && key.order != order {
                return Err(t!("It has several different right answers, and a question can hold only one.").to_owned());
            }
            (key.is_whole, key.order) = (true, order);
        }
        Ok(())
    }

    fn award(&mut self, task: &Task, wanted: &Wanted, points: f64) -> Result<Option<usize>, String> {
        let place = self.place(task, wanted);
        let entry = place.and_then(|place| self.of.get_mut(wanted.response)?.entries.get_mut(place));
        match (entry, &wanted.test) {
            (Some(entry), _) => {
                entry.points = Some(entry.points.filter(|&before| before != 0.0).unwrap_or(points).max(points));
                entry.case_sensitive |= wanted.case_sensitive;
            }
            (None, Test::Equal(id)) if points > 0.0 && !id.is_empty() => {
                return Err(t!("Its key names '{id}', which is none of its choices.", id = excerpt(id)));
            }
            (None, _) => {}
        }
        Ok(place)
    }

    pub fn place(&mut self, task: &Task, wanted: &Wanted) -> Option<usize> {
        self.of.get_mut(wanted.response)?.place(task.responses.get(wanted.response)?.kind, &wanted.test)
    }
}
