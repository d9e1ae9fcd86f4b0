//! Moodle has no right and wrong choices, only the share of the marks that each earns.

use quizhall_core::question::mcq::{Choice, Mcq, Policy};
use quizhall_core::t;

/// Moodle's import stops at a share that is not one of these, or the negative of one.
const ALLOWED: [f64; 21] = [
    1.0, 0.9, 0.8333333, 0.8, 0.75, 0.7, 0.6666667, 0.6, 0.5, 0.4, 0.3333333, 0.3, 0.25, 0.2, 0.1666667, 0.1428571,
    0.125, 0.1111111, 0.1, 0.05, 0.0,
];

pub fn nearest_allowed(share: f64) -> f64 {
    let distance = |allowed: &f64| (allowed - share.abs()).abs();
    // What earns something must go on earning something.
    let candidates = ALLOWED.into_iter().filter(|&allowed| allowed > 0.0 || share <= 0.0);
    candidates.min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or_default().copysign(share)
}

/// Files write a third with three digits or with seven.
pub fn is_near(one: f64, other: f64) -> bool {
    (one - other).abs() < 0.0005
}

pub fn read_percent(percent: &str) -> Result<f64, String> {
    let parsed = percent.trim().trim_end_matches('%').replace(',', ".").parse::<f64>();
    match parsed {
        Ok(percent) if (-100.0..=100.0).contains(&percent) => Ok((percent * 1e5).round() / 1e7),
        _ => Err(t!(
            "The grade '{percent}' is not a percentage from -100 to 100.",
            percent = quizhall_core::text::excerpt(percent)
        )),
    }
}

pub fn write_percent(share: f64) -> String {
    // Adding zero takes the sign off a negative zero.
    ((share * 1e7).round() / 1e5 + 0.0).to_string()
}

/// Of choices to tick, all that earn something are right. Of choices to pick one from, those that earn the most are.
pub fn right_ones(shares: &[f64], is_multiple: bool) -> Vec<bool> {
    let best = shares.iter().copied().fold(0.0, f64::max);
    shares.iter().map(|&share| share > 0.0 && (is_multiple || share == best)).collect()
}

/// Marks the right choices, and keeps a weight wherever right or wrong does not say it all.
pub fn graded(choices: Vec<(Choice, f64)>, is_multiple: bool) -> Vec<Choice> {
    let shares: Vec<f64> = choices.iter().map(|&(_, share)| share).collect();
    let grade = |((choice, share), correct): ((Choice, f64), bool)| {
        let is_implied = share == 0.0 || share == 1.0 && !is_multiple;
        Choice { correct, weight: (!is_implied).then_some(share), ..choice }
    };
    choices.into_iter().zip(right_ones(&shares, is_multiple)).map(grade).collect()
}

/// The shares by which Moodle grades as this question does, or as nearly as it can.
pub fn shares(mcq: &Mcq) -> Vec<f64> {
    let right = mcq.right_positions().count();
    let for_right = if mcq.is_multiple() { 1.0 / right as f64 } else { 1.0 };
    let share = |choice: &Choice| match (mcq.effective_policy(), choice.weight) {
        (Policy::Weighted, Some(weight)) => weight,
        _ if choice.correct => for_right,
        (Policy::Partial, _) if mcq.is_multiple() => -1.0 / (mcq.choices.len() - right) as f64,
        (Policy::AllOrNothing, _) if mcq.is_multiple() => -1.0,
        _ => 0.0,
    };
    mcq.choices.iter().map(share).collect()
}

/// The same question under the policy that its weights spell out, if they do.
pub fn simplified(mcq: Mcq) -> Mcq {
    if !mcq.is_multiple() {
        return mcq;
    }
    let choices = mcq.choices.iter().map(|choice| Choice { weight: None, ..choice.clone() }).collect();
    let partial = Mcq { choices, policy: Some(Policy::Partial), ..mcq.clone() };
    let is_same = shares(&mcq).into_iter().zip(shares(&partial)).all(|(one, other)| is_near(one, other));
    if is_same { partial } else { mcq }
}

/// The choices of a blank with several ticks. Moodle scales what they earn to add up to 1, and unless a percentage is
/// given, each wrong tick cancels a right one.
pub fn ticks(choices: Vec<(Choice, f64)>, has_percentages: bool) -> Vec<Choice> {
    let shares: Vec<f64> = choices.iter().map(|&(_, share)| share).collect();
    let earned: Vec<f64> = shares.iter().copied().filter(|&share| share > 0.0).collect();
    let total = Some(earned.iter().sum::<f64>()).filter(|&total| !is_near(total, 1.0)).unwrap_or(1.0);

    // An even share of the marks is exact only if it is left unsaid, and then another weight must show the policy.
    let is_implied = earned.windows(2).all(|pair| pair[0] == pair[1])
        && shares.iter().any(|&share| share < 0.0 || share == 0.0 && !has_percentages);
    let tick = |(choice, share): (Choice, f64)| {
        let weight = match share {
            0.0 => (!has_percentages).then(|| -1.0 / earned.len().max(1) as f64),
            ..0.0 => Some(share),
            _ => (!is_implied).then_some(share / total),
        };
        Choice { correct: share > 0.0, weight: weight.map(|weight| (weight * 1e7).round() / 1e7), ..choice }
    };
    choices.into_iter().map(tick).collect()
}
