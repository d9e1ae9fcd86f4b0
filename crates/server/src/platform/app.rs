use std::ops::Deref;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{SystemTime, UNIX_EPOCH};

use axum::extract::FromRequestParts;
use http::Extensions;
use http::request::Parts;
use quizhall_core::time::Timestamp;

use crate::db::Db;
use crate::platform::error::ApiError;
use crate::platform::settings::Settings;

/// The only source of the time, so that a test can move it.
#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> Timestamp + Send + Sync>);

impl Clock {
    pub fn new(now: impl Fn() -> Timestamp + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn system() -> Self {
        Self::new(|| Timestamp(0) + SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
    }
}

/// What every request shares.
#[derive(Clone)]
pub struct App(Arc<Shared>);

pub struct Shared {
    pub db: Db,
    pub settings: Settings,
    clock: Clock,
    states: RwLock<Extensions>,
}

/// Something that a feature keeps in memory, such as a cache or a queue. A server has one of each type.
pub trait State: Send + Sync + 'static {
    fn new(settings: &Settings) -> Self;
}

impl<T: Default + Send + Sync + 'static> State for T {
    fn new(_: &Settings) -> Self {
        Self::default()
    }
}

impl App {
    pub fn new(db: Db, settings: Settings, clock: Clock) -> Self {
        Self(Arc::new(Shared { db, settings, clock, states: RwLock::default() }))
    }

    pub fn now(&self) -> Timestamp {
        (self.clock.0)()
    }

    /// It is made when it is first asked for, unless it was provided.
    pub fn state<T: State>(&self) -> Arc<T> {
        let made = self.states.read().unwrap_or_else(PoisonError::into_inner).get::<Arc<T>>().cloned();
        made.unwrap_or_else(|| self.provide(T::new(&self.settings)))
    }

    /// Gives the state that then holds, which is the first that was provided.
    pub fn provide<T: State>(&self, state: T) -> Arc<T> {
        self.states.write().unwrap_or_else(PoisonError::into_inner).get_or_insert(Arc::new(state)).clone()
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl FromRequestParts<App> for App {
    type Rejection = ApiError;

    async fn from_request_parts(_: &mut Parts, app: &App) -> Result<Self, ApiError> {
        Ok(app.clone())
    }
}
