mod days;
mod fitting;
mod planning;
mod simulation;

use quizhall_core::day::Day;
use quizhall_core::schedule::{Card, Memory, Model, Pace, Plan, Rating, Study, percent};

/// A Friday.
const TODAY: Day = Day(20_000);

fn seen(days_ago: i64, rating: Rating) -> Option<Card> {
    Some(Model::default().after(None, rating, TODAY.plus(-days_ago)))
}

/// A learner of whom nothing is known but their cards.
struct Desk {
    memory: Memory,
    cards: Vec<Option<Card>>,
    morning: Vec<Option<Card>>,
}

impl Desk {
    fn new(cards: Vec<Option<Card>>) -> Self {
        Self { memory: Memory::learn(Model::default(), [].iter(), TODAY), morning: cards.clone(), cards }
    }

    fn study(&self, plan: Plan) -> Study<'_> {
        let Self { memory, cards, morning } = self;
        Study { plan, day: TODAY, memory, pace: Pace::default(), cards, morning }
    }

    fn left(&self, plan: Plan) -> Vec<usize> {
        self.study(plan).left(&self.study(plan).today())
    }

    fn predicted(&self, plan: Plan) -> u8 {
        percent(self.study(plan).forecast(&self.study(plan).today()).recall_at_exam.unwrap())
    }

    fn answer(&mut self, position: usize, rating: Rating) {
        self.cards[position] = Some(Model::default().after(self.cards[position], rating, TODAY));
    }
}
