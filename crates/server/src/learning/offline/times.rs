//! When answers were given, from what a device says whose clock may be wrong.

use quizhall_core::time::Timestamp;

/// `claimed` is in the order of answering. Each result lies from `earliest` to `now`, and none before the one ahead of it.
///
/// The device corrects its clock by the server's whenever it can, so a time that is possible is believed. Any other
/// comes from a clock that was changed since, and only its distance from `sent_at` is of use.
pub fn settle(claimed: &[Timestamp], sent_at: Timestamp, earliest: Timestamp, now: Timestamp) -> Vec<Timestamp> {
    let possible = earliest.min(now)..=now;
    let mut previous = *possible.start();
    let settled = |&at: &Timestamp| {
        let likely = if possible.contains(&at) { at } else { now - sent_at.since(at) };
        previous = likely.clamp(previous, now);
        previous
    };
    claimed.iter().map(settled).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The device last heard from the server at 100, and it is now 200.
    fn settled(claimed: &[i64], sent_at: i64) -> Vec<i64> {
        let claimed: Vec<Timestamp> = claimed.iter().copied().map(Timestamp).collect();
        settle(&claimed, Timestamp(sent_at), Timestamp(100), Timestamp(200)).iter().map(|at| at.0).collect()
    }

    #[test]
    fn a_possible_time_is_believed_whatever_the_clock_says_now() {
        assert_eq!(settled(&[120, 130], 200), [120, 130]);
        assert_eq!(settled(&[120, 130], 9000), [120, 130]);
    }

    #[test]
    fn a_clock_that_jumped_still_tells_how_long_ago() {
        assert_eq!(settled(&[9120, 9130], 9200), [120, 130]);
        assert_eq!(settled(&[110, 20, 30], 100), [110, 120, 130]);
    }

    #[test]
    fn nonsense_stays_in_bounds_and_in_order() {
        assert_eq!(settled(&[i64::MIN, 150, 140, i64::MAX], 200), [100, 150, 150, 200]);
        assert_eq!(settle(&[Timestamp(5)], Timestamp(5), Timestamp(900), Timestamp(200)), [Timestamp(200)]);
    }
}
