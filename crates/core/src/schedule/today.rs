//! The day's work, and what is left of it.

use super::{Card, Study};

/// What was set for a day as it began.
pub struct Today {
    /// The questions that may be reviewed, the most pressing first.
    pub(super) reviews: Vec<usize>,
    pub(super) new: usize,
    /// Before an exam, the answers that a day of study is then expected to take.
    pub(super) answers_a_day: Option<f32>,
}

impl Study<'_> {
    pub fn today(&self) -> Today {
        match self.plan.exam_ahead(self.day) {
            Some(exam) => self.today_before(exam),
            None => self.today_by_due_date(),
        }
    }

    pub(super) fn today_by_due_date(&self) -> Today {
        if self.plan.rests_on(self.day) {
            return Today { reviews: Vec::new(), new: 0, answers_a_day: None };
        }
        let due = |(position, card): (usize, &Option<Card>)| {
            card.filter(|card| card.due_on() <= self.day)
                .map(|card| (position, self.memory.model.recall_on(card, self.day)))
        };
        let mut due: Vec<(usize, f32)> = self.morning.iter().enumerate().filter_map(due).collect();
        due.sort_by(|one, other| one.1.total_cmp(&other.1));
        let reviews = due.into_iter().map(|(position, _)| position).collect();
        Today { reviews, new: self.plan.new_by_due_date(), answers_a_day: None }
    }

    /// What is left of the day's work, the most pressing first.
    pub fn left(&self, today: &Today) -> Vec<usize> {
        self.left_among(today, |_| true)
    }

    /// The day's limits hold for the whole quiz, so what was done elsewhere in it counts against them.
    pub fn left_among(&self, today: &Today, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let in_the_morning = |position: usize| self.morning.get(position).copied().flatten();
        let is_done = |&position: &usize| {
            self.cards.get(position).copied().flatten().is_some_and(|card| card.last_day >= self.day)
        };
        let answers = |position| self.memory.answers(in_the_morning(position), self.day);
        let done = (0..self.cards.len()).filter(is_done);
        let new_done = done.clone().filter(|&position| in_the_morning(position).is_none()).count();
        let reviews_done = done.clone().count() - new_done;

        let is_open = |position: &usize| !is_done(position) && is_wanted(*position);
        let reviews = today.reviews.iter().copied().filter(is_open);
        let reviews = reviews.take(self.plan.most_reviews().saturating_sub(reviews_done));
        let new = (0..self.cards.len()).filter(|&position| in_the_morning(position).is_none()).filter(is_open);
        let new = new.take(today.new.saturating_sub(new_done));
        // What was never seen has the lowest recall of all on the exam date.
        let queue: Vec<usize> = if self.plan.exam_ahead(self.day).is_some() {
            new.chain(reviews).collect()
        } else {
            reviews.chain(new).collect()
        };

        let mut room = self.most_answers() - done.map(answers).sum::<f32>();
        let fits = |&position: &usize| {
            let had_room = room > 0.01;
            room -= answers(position);
            had_room
        };
        // A question is not done with until it is right, and the limits have already allowed for that.
        let is_missed = |&position: &usize| self.cards[position].is_some_and(|card| card.missed) && is_wanted(position);
        let missed = (0..self.cards.len()).filter(is_done).filter(is_missed).filter(|_| !self.plan.rests_on(self.day));
        queue.into_iter().take_while(fits).chain(missed).collect()
    }
}
