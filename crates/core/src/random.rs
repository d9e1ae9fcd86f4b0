//! Chance from a seed, by SplitMix64. Saved answers name positions as shown, so what a seed gives must never change,
//! which no library promises.

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From 0 up to 1.
    pub fn chance(&mut self) -> f32 {
        (self.draw() >> 40) as f32 / (1 << 24) as f32
    }
}

/// The seed of one item of a run or an attempt. No two items are shuffled alike.
pub fn seed_for(seed: i64, item: i64) -> u64 {
    Random::new(Random::new(seed as u64).draw() ^ item as u64).draw()
}

pub fn shuffle<T>(items: &mut [T], seed: u64) {
    let mut random = Random::new(seed);
    for last in (1..items.len()).rev() {
        items.swap(last, (random.draw() % (last as u64 + 1)) as usize);
    }
}

/// The distinct texts, in an order that owes nothing to the one they were written in, which may be the key.
pub(crate) fn scrambled<'a>(texts: impl IntoIterator<Item = &'a str>, seed: u64) -> Vec<&'a str> {
    let mut texts: Vec<&str> = texts.into_iter().map(str::trim).collect();
    texts.sort_unstable();
    texts.dedup();
    shuffle(&mut texts, seed);
    texts
}
