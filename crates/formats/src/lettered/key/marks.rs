//! Keys that are shown by how a choice looks.

use crate::lettered::choice::{Marks, PLUS_BULLET, STAR_BULLET, SURE};
use crate::rows::Slots;

pub fn marked_by(choices: &[Marks], mark: Marks) -> Slots {
    choices.iter().enumerate().filter(|(_, marks)| *marks & mark != 0).map(|(place, _)| place).collect()
}

fn each_mark(marks: Marks) -> impl Iterator<Item = Marks> {
    (0..Marks::BITS).map(|bit| 1 << bit).filter(move |mark| marks & mark != 0 && *mark != SURE)
}

/// The marks that some of a question's choices have, but not all.
pub fn setting_apart(choices: &[Marks]) -> Marks {
    choices.iter().fold(0, |some, marks| some | marks) & !choices.iter().fold(Marks::MAX, |all, marks| all & marks)
}

/// The doubtful marks, such as bold type, by which a file shows its keys.
#[derive(Clone, Copy, Default)]
pub struct Telling {
    marks: Marks,
    /// Those that most questions have beside a written key.
    beside_keys: Marks,
    /// Whether all of a question's choices may be right, as several are elsewhere in the file.
    may_mark_all: bool,
}

impl Telling {
    /// Those that set choices apart in a good part of the questions that have no other key.
    pub fn of(questions: &[&[Marks]]) -> Self {
        let apart: Vec<Marks> = questions.iter().map(|choices| setting_apart(choices)).collect();
        let count = |mark: Marks| apart.iter().filter(|marks| *marks & mark != 0).count();
        let is_usual = |&mark: &Marks| count(mark) * 4 >= apart.len() && count(mark) >= apart.len().clamp(1, 2);
        let marks: Marks = each_mark(Marks::MAX).filter(is_usual).sum();
        // Beside a plus, a star is only a bullet.
        let marks = if marks & PLUS_BULLET != 0 { marks & !STAR_BULLET } else { marks };
        let has_several = |choices: &&[Marks]| (2..choices.len()).contains(&marked_by(choices, marks).len());
        let may_mark_all =
            count(marks) * 5 >= apart.len() * 4 && questions.iter().filter(|it| has_several(it)).nth(1).is_some();
        if count(marks) * 2 >= apart.len() { Self { marks, beside_keys: 0, may_mark_all } } else { Self::default() }
    }

    pub fn beside_keys(self, all: Self) -> Self {
        Self { beside_keys: all.marks, ..self }
    }

    /// The marks that would give a question's key away.
    pub fn to_hide(self, choices: &[Marks], right: &Slots) -> Marks {
        self.marks | each_mark(self.beside_keys).filter(|&mark| marked_by(choices, mark) == *right).sum::<Marks>()
    }

    /// The choices that each such mark shows.
    pub fn keys(self, choices: &[Marks]) -> impl Iterator<Item = Slots> {
        let apart = self.marks & setting_apart(choices);
        let shown = if apart == 0 && self.may_mark_all { self.marks } else { apart };
        each_mark(shown).map(|mark| marked_by(choices, mark)).filter(|marked| !marked.is_empty())
    }
}
