//! Sharing a mock exam's questions among categories, as a certification's outline does.

/// How many of `count` questions each weight gets. What rounding leaves over goes to the largest remainders.
pub fn shares(weights: &[u16], count: usize) -> Vec<usize> {
    let sum = weights.iter().copied().map(usize::from).sum::<usize>().max(1);
    let exact = |weight: &u16| usize::from(*weight) * count;
    let mut shares: Vec<(usize, usize)> =
        weights.iter().map(|weight| (exact(weight) / sum, exact(weight) % sum)).collect();
    let left_over = count - shares.iter().map(|share| share.0).sum::<usize>();
    let mut by_remainder: Vec<_> = shares.iter_mut().filter(|share| share.1 > 0).collect();
    by_remainder.sort_by_key(|share| std::cmp::Reverse(share.1));
    by_remainder.into_iter().take(left_over).for_each(|share| share.0 += 1);
    shares.into_iter().map(|share| share.0).collect()
}

/// The longest exam of at most `count` questions that needs no more of any category than it has.
pub fn longest(weights: &[u16], available: &[usize], count: usize) -> usize {
    let fits = |count: &usize| shares(weights, *count).iter().zip(available).all(|(share, has)| share <= has);
    (1..=count.min(available.iter().sum())).rev().find(fits).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn an_outline_in_percent_is_kept_as_nearly_as_whole_questions_allow() {
        assert_eq!(shares(&[30, 26, 24, 20], 65), [19, 17, 16, 13]);
        assert_eq!(longest(&[75, 25], &[100, 5], 60), 22);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_shares_add_up_and_none_is_a_whole_question_off(
            weights in prop::collection::vec(1..=u16::MAX, 1..12),
            count in 0..5000_usize,
        ) {
            let (shares, sum) = (shares(&weights, count), weights.iter().copied().map(f64::from).sum::<f64>());
            prop_assert_eq!(shares.iter().sum::<usize>(), count);
            for (share, weight) in shares.into_iter().zip(weights) {
                prop_assert!((share as f64 - f64::from(weight) * count as f64 / sum).abs() < 1.0);
            }
        }
    }
}
