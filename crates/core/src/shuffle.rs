/// Shuffles by SplitMix64 and Fisher–Yates. Saved answers name positions as shown, so the order that a seed gives
/// must never change, which no library promises.
pub fn shuffle<T>(items: &mut [T], seed: u64) {
    let mut state = seed;
    for last in (1..items.len()).rev() {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        items.swap(last, ((mixed ^ (mixed >> 31)) % (last as u64 + 1)) as usize);
    }
}

/// The distinct texts, in an order that owes nothing to the one they were written in, which may be the key.
pub fn scrambled<'a>(texts: impl IntoIterator<Item = &'a str>, seed: u64) -> Vec<&'a str> {
    let mut texts: Vec<&str> = texts.into_iter().map(str::trim).collect();
    texts.sort_unstable();
    texts.dedup();
    shuffle(&mut texts, seed);
    texts
}
