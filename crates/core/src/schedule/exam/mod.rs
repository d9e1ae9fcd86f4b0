//! The least work that reaches a target on the day of an exam.
//!
//! Give an answer a price, in recall on that day, and each question can be planned alone: it is asked on the days when
//! that adds more than it costs. `graph` lays out what may become of the questions, `flow` finds the best choices at
//! given prices, and `prices` moves those until the target is just reached and the days are level.

mod checks;
mod cohorts;
mod flow;
mod graph;
mod prices;
mod stretches;

use flow::{Flow, Limits};
use graph::Graph;

use super::forecast::DAYS_OF_LOAD;
use super::{Effort, Load, Study, Today, percent};
use crate::day::Day;

impl Study<'_> {
    fn limits(&self) -> Limits {
        Limits {
            new: self.plan.new_per_day.map(|new| new as f32),
            reviews: self.plan.most_reviews() as f32,
            answers: self.most_answers(),
        }
    }

    fn graph_of_the_morning(&self, exam: Day) -> Graph {
        Graph::new(self, self.morning, None, self.no_sooner_than_tomorrow(exam))
    }

    /// On the day itself there is still time for one sitting, and FSRS would count all that it asked as certain.
    fn no_sooner_than_tomorrow(&self, exam: Day) -> Day {
        exam.max(self.day.plus(1))
    }

    pub fn recall_without_study(&self, exam: Day) -> f32 {
        self.memory.mean_known(self.cards, self.no_sooner_than_tomorrow(exam))
    }

    pub(super) fn today_before(&self, exam: Day) -> Today {
        let graph = self.graph_of_the_morning(exam);
        let flow = prices::settle(&graph, self.limits(), self.plan.target());
        let answers_a_day = Some(answers_a_day(&graph, &flow));
        let Some(work) = flow.work.first().filter(|_| !self.plan.rests_on(self.day)) else {
            return Today { reviews: Vec::new(), new: 0, answers_a_day };
        };
        let mut ranked: Vec<_> =
            graph.cohorts.iter().zip(&flow.urgency).filter(|(cohort, _)| cohort.card.is_some()).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(one.1));
        // The checks take the place of the reviews that add least.
        let checks = self.checks(work.new + work.reviews, exam);
        let others = ranked.into_iter().flat_map(|(cohort, _)| &cohort.members).filter(|other| !checks.contains(other));
        let others = others.take(whole(work.reviews).saturating_sub(checks.len()));
        Today { reviews: others.chain(&checks).copied().collect(), new: whole(work.new), answers_a_day }
    }

    /// The load of the next days and the recall at the exam, once these questions have been answered today.
    pub(super) fn after_today(&self, left: &[usize], exam: Day) -> (Vec<Load>, f32) {
        if exam <= self.day {
            return (Vec::new(), self.recall_without_study(exam));
        }
        let graph = Graph::new(self, self.cards, Some(left), exam);
        let flow = prices::settle(&graph, self.limits(), self.plan.target());
        // Rounding the running totals keeps work of less than a question a day from vanishing.
        let mut totals = [0.0_f32; 2];
        let load = |day| {
            let own = graph.stretches.iter().zip(&flow.work).find(|(stretch, _)| stretch.days.contains(&day));
            let work =
                own.map_or([0.0; 2], |(stretch, work)| [work.reviews, work.new].map(|all| all / stretch.width()));
            let [reviews, new] = [0, 1].map(|kind| {
                let before = totals[kind].round();
                totals[kind] += work[kind];
                (totals[kind].round() - before) as usize
            });
            Load { day, reviews, new }
        };
        ((1..exam.since(self.day).min(DAYS_OF_LOAD)).map(|ahead| self.day.plus(ahead)).map(load).collect(), flow.recall)
    }

    pub(super) fn efforts_for(&self, targets: impl IntoIterator<Item = u8>, exam: Day) -> Vec<Effort> {
        let graph = self.graph_of_the_morning(exam);
        let effort = |target| {
            let flow = prices::settle(&graph, self.limits(), target);
            let days = flow.work.iter().zip(&graph.stretches).map(|(work, stretch)| work.answers / stretch.width());
            let is_reached = percent(flow.recall) >= target;
            Effort {
                target,
                minutes_per_day: is_reached.then(|| self.pace.minutes_for(answers_a_day(&graph, &flow))),
                most_minutes: is_reached.then(|| (days.fold(0.0, f32::max) * self.pace.seconds() / 60.0).ceil() as u32),
            }
        };
        targets.into_iter().map(effort).collect()
    }
}

fn answers_a_day(graph: &Graph, flow: &Flow) -> f32 {
    let days: f32 = graph.stretches.iter().map(|stretch| stretch.width()).sum();
    flow.work.iter().map(|work| work.answers).sum::<f32>() / days.max(1.0)
}

/// Rounds up, or a small quiz would put all of its work off and miss its target. A trace of a question is none.
fn whole(questions: f32) -> usize {
    (questions - 0.1).ceil() as usize
}
