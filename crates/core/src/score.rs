use crate::{Invalid, t};

/// How many of a run's questions were answered rightly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tally {
    score: i64,
    total: i64,
}

impl Tally {
    pub fn new(score: i64, total: i64) -> Result<Self, Invalid> {
        if total <= 0 {
            return Err(Invalid::new("total", t!("The total must be 1 or more, not {total}.", total)));
        }
        if !(0..=total).contains(&score) {
            return Err(Invalid::new(
                "score",
                t!("The score must be from 0 to the total, {total}, not {score}.", total, score),
            ));
        }
        Ok(Self { score, total })
    }

    pub fn score(self) -> i64 {
        self.score
    }

    pub fn total(self) -> i64 {
        self.total
    }

    /// Rounds half up, but never to 100: that figure means that nothing was missed.
    pub fn percent(self) -> u8 {
        if self.score == self.total {
            return 100;
        }
        let (score, total) = (i128::from(self.score), i128::from(self.total));
        ((200 * score + total) / (2 * total)).min(99) as u8
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn halves_round_up_but_not_to_full_marks() {
        for (score, total, percent) in [(1, 8, 13), (5, 8, 63), (2, 3, 67), (199, 200, 99), (0, 5, 0), (5, 5, 100)] {
            assert_eq!(Tally::new(score, total).unwrap().percent(), percent);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn one_more_right_answer_never_lowers_the_percentage(total in 1..=i64::MAX, pick in 0..i64::MAX) {
            let score = pick % total;
            let lower = Tally::new(score, total).unwrap().percent();
            prop_assert!(lower < 100);
            prop_assert!(lower <= Tally::new(score + 1, total).unwrap().percent());
        }
    }
}
