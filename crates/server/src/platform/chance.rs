use std::sync::Arc;

use quizhall_core::random::{Random, Shuffle};

use crate::platform::app::App;
use crate::platform::error::ApiError;

type Shuffler = Box<dyn Shuffle + Send>;

/// The only source of random orders and draws. What it gives is stored, so another may take its place at any time.
#[derive(Clone)]
pub struct Shuffling(Arc<dyn Fn(u64) -> Shuffler + Send + Sync>);

impl Shuffling {
    pub fn new<Chance: Shuffle + Send + 'static>(from_seed: impl Fn(u64) -> Chance + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |seed| Box::new(from_seed(seed))))
    }
}

impl Default for Shuffling {
    fn default() -> Self {
        Self::new(Random::new)
    }
}

pub fn random_number() -> Result<u64, ApiError> {
    getrandom::u64().map_err(ApiError::internal)
}

impl App {
    /// No learner can guess its seed, which would tell how choices were shuffled.
    pub fn shuffler(&self) -> Result<Shuffler, ApiError> {
        Ok(self.state::<Shuffling>().0(random_number()?))
    }
}
