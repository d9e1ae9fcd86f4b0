//! Responses as the prompts of a match.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use quizhall_core::question::matching::{Match, Pair};
use quizhall_core::t;

use super::{Builder, whole_weights};
use crate::qti::keys::Key;
use crate::qti::rich::Rich;
use crate::qti::task::Kind;

impl Builder<'_, '_, '_, '_> {
    /// Where a response takes several labels it is a category, and each label is a prompt to be sorted into one.
    pub fn matching(&mut self, keys: &[Key]) -> Result<Match, String> {
        let responses = &self.task.responses;
        let (mut links, mut is_sorting) = (Vec::new(), false);
        for (response, key) in responses.iter().zip(keys) {
            let least = if response.kind == Kind::Several { 0.0 } else { key.best() };
            let right = response.labels.iter().zip(&key.entries).filter(|(_, entry)| entry.earned() > 0.0);
            let before = links.len();
            links.extend(
                right.filter(|(_, entry)| entry.earned() >= least).map(|(label, _)| (&response.caption, &*label.text)),
            );
            is_sorting |= links.len() > before + 1 && response.kind == Kind::Several;
        }
        let mut lists: Vec<_> = responses.iter().map(|response| &response.labels).collect();
        lists.dedup_by(|one, other| Rc::ptr_eq(one, other));
        let mut prompts: Vec<&Rich> = responses.iter().map(|response| &response.caption).collect();
        let mut targets: Vec<&Rich> =
            lists.into_iter().flat_map(|list| list.iter().map(|label| &*label.text)).collect();
        if is_sorting {
            (prompts, targets) = (targets, prompts);
            links.iter_mut().for_each(|link| *link = (link.1, link.0));
        }
        // An empty prompt is how some authors add a decoy.
        links.retain(|(prompt, _)| !prompt.text.trim().is_empty());
        prompts.retain(|prompt| !prompt.text.trim().is_empty());
        targets.retain(|target| !target.text.trim().is_empty());
        let earned: Vec<f64> = keys.iter().map(Key::best).filter(|&points| points > 0.0).collect();
        if !is_sorting && whole_weights(&earned).iter().any(|&weight| weight != 1) {
            self.display.texts.warn(t!("Its pairs had different points. Now they count the same."));
        }
        let mut matched = HashMap::new();
        if links.iter().any(|&(prompt, target)| *matched.entry(prompt).or_insert(target) != target) {
            return Err(
                t!("One of its prompts has several right matches, and a question can hold only one.").to_owned()
            );
        }
        if prompts.iter().any(|prompt| !matched.contains_key(prompt)) {
            self.display.texts.warn(t!("The prompts that have no match were left out."));
        }
        let mut used: HashSet<&Rich> = matched.into_values().collect();
        targets.retain(|target| used.insert(target));
        let prompt = self.prompt(false);
        let pair = |(prompt, target)| Pair { prompt: self.display.show(prompt), target: self.display.show(target) };
        let pairs = links.into_iter().map(pair).collect();
        Ok(Match { prompt, pairs, decoys: targets.into_iter().map(|decoy| self.display.show(decoy)).collect() })
    }
}
