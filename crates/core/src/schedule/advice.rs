//! What other plans would cost, and what would help one that falls short.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::plan::MAX_MINUTES;
use super::{MAX_PER_DAY, Plan, Study, percent};
use crate::words;

const USUAL_TARGETS: [u8; 4] = [70, 80, 90, 95];
/// A limit that is advised lies this far above the mean day, since the days are not quite level.
const HEADROOM: f32 = 1.25;

/// What a target costs, with the plan's rest days and none of its daily limits.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Effort {
    pub target: u8,
    /// The mean of the days of study. Null if the target is out of reach.
    pub minutes_per_day: Option<u32>,
    /// On the busiest of them, rounded up.
    pub most_minutes: Option<u32>,
}

words! {
    pub enum Remedy {
        MoreMinutes = "more_minutes",
        AutomaticNew = "automatic_new",
        MoreReviews = "more_reviews",
        NoRestDays = "no_rest_days",
        NoLimits = "no_limits",
        LowerTarget = "lower_target",
    }
}

/// A plan that would do better, and what is predicted once it is set.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    pub remedy: Remedy,
    pub plan: Plan,
    pub predicted: u8,
    /// On a day of study.
    pub minutes_per_day: u32,
}

impl Study<'_> {
    /// The usual targets and the plan's own, lowest first.
    pub fn efforts(&self) -> Vec<Effort> {
        let Some(exam) = self.plan.exam_ahead(self.day).filter(|&exam| exam > self.day) else { return Vec::new() };
        let targets: BTreeSet<u8> = USUAL_TARGETS.into_iter().chain([self.plan.target()]).collect();
        let plan = Plan { new_per_day: None, reviews_per_day: Some(MAX_PER_DAY), minutes_per_day: None, ..self.plan };
        Study { plan, ..*self }.efforts_for(targets, exam)
    }

    /// Works the other plan out just as it will be if it is set, so that the advice is true.
    fn trying(&self, remedy: Remedy, plan: Plan) -> Option<Advice> {
        let study = Some(Study { plan, ..*self }).filter(|_| plan != self.plan)?;
        let today = study.today();
        let predicted = percent(study.forecast(&today).recall_at_exam?);
        Some(Advice { remedy, plan, predicted, minutes_per_day: study.minutes_a_day(&today)? })
    }

    /// A limit that the target fits into, if there is one that does as well as none.
    fn with_more_minutes(&self) -> Option<Advice> {
        let unlimited = self.trying(Remedy::MoreMinutes, Plan { minutes_per_day: None, ..self.plan })?;
        let minutes = ((unlimited.minutes_per_day as f32 * HEADROOM).ceil() as u16).next_multiple_of(5);
        let minutes =
            Some(minutes).filter(|&minutes| Some(minutes) > self.plan.minutes_per_day && minutes <= MAX_MINUTES);
        let limited =
            minutes.and_then(|_| self.trying(Remedy::MoreMinutes, Plan { minutes_per_day: minutes, ..self.plan }));
        limited.filter(|limited| limited.predicted >= unlimited.predicted.min(self.plan.target())).or(Some(unlimited))
    }

    /// For a plan that is predicted to fall short: the changes that raise the prediction, the best first, and last a
    /// target that it does reach.
    pub fn advice(&self, predicted: u8) -> Vec<Advice> {
        let (plan, target) = (self.plan, self.plan.target());
        if predicted >= target || plan.exam_date <= Some(self.day) {
            return Vec::new();
        }
        let most = Some(MAX_PER_DAY);
        let single = [
            self.with_more_minutes(),
            self.trying(Remedy::AutomaticNew, Plan { new_per_day: None, ..plan }),
            self.trying(Remedy::MoreReviews, Plan { reviews_per_day: most, ..plan }),
            self.trying(Remedy::NoRestDays, Plan { rest_days: None, ..plan }),
        ];
        let mut advice: Vec<Advice> =
            single.into_iter().flatten().filter(|advice| advice.predicted > predicted).collect();
        let best = advice.iter().map(|advice| advice.predicted).max().unwrap_or(predicted);
        if best < target {
            let free =
                Plan { exam_date: plan.exam_date, target: plan.target, reviews_per_day: most, ..Plan::default() };
            advice.extend(self.trying(Remedy::NoLimits, free).filter(|advice| advice.predicted > best));
        }
        advice.sort_by_key(|advice| std::cmp::Reverse(advice.predicted.min(target)));
        // It is little use to lower the target to what a limit allows, when lifting the limit reaches it.
        if advice.iter().all(|advice| advice.predicted < target) {
            let lower = (1..=predicted).rev().take(2).filter_map(|target| {
                self.trying(Remedy::LowerTarget, Plan { target: Some(target), ..plan })
                    .filter(|advice| advice.predicted >= target)
            });
            advice.extend(lower.take(1));
        }
        advice
    }
}
