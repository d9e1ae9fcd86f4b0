//! On the platform that a file comes from, a wrong pick with a negative weight always costs points. Here it may not.

use quizhall_core::question::Config;
use quizhall_core::question::mcq::Choice;
use quizhall_core::t;

use crate::Bank;
use crate::bank::about;

/// Among several ticks a negative weight always counts, against the others.
fn has_lone_penalty(config: &Config) -> bool {
    match config {
        Config::Mcq(mcq) => !mcq.is_multiple() && mcq.has_penalties(),
        Config::Cloze(cloze) => cloze.blanks.iter().flat_map(|blank| &blank.choices).any(Choice::is_penalised),
        _ => false,
    }
}

pub fn told(mut bank: Bank) -> Bank {
    if let Some((at, item)) = bank.items.iter().find(|(_, item)| has_lone_penalty(&item.content.config)) {
        let rule =
            t!("Its negative weights count only in an evaluation with negative marking. Elsewhere such a choice \
            earns 0. This is not repeated for other questions.");
        bank.warn(at.clone(), about(item.content.config.rules().prompt(), rule));
    }
    bank
}
