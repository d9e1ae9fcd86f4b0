//! Bounds the requests in hand and the memory that their bodies take. What does not fit is told to come back.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

use crate::platform::app::App;
use crate::platform::error::ApiError;

const MAX_BODY_BYTES_IN_HAND: usize = 256 << 20;
/// So much of each body is outside that budget, so that uploads cannot crowd out an answer.
const FREE_BYTES: usize = 16 << 10;
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
/// A probe that was refused would get a busy server restarted.
const PROBES: [&str; 2] = ["/health", "/ready"];

pub struct Admission {
    most: usize,
    places: Semaphore,
    anonymous_places: Semaphore,
    bytes: Arc<Semaphore>,
}

impl Admission {
    pub fn new(most: usize) -> Self {
        Self {
            most,
            places: Semaphore::new(most),
            anonymous_places: Semaphore::new(most.div_ceil(2)),
            bytes: Semaphore::new(MAX_BODY_BYTES_IN_HAND).into(),
        }
    }

    /// Writes without a credential, such as sign-ins, get half of the places, so that they cannot crowd out an exam.
    pub fn admit_anonymous(&self) -> Result<SemaphorePermit<'_>, ApiError> {
        self.anonymous_places.try_acquire().map_err(|_| ApiError::overloaded())
    }

    pub fn in_hand(&self) -> usize {
        self.most - self.places.available_permits()
    }
}

/// What one body has taken of the budget. It is given back with the reply, since the handler holds the bytes until then.
#[derive(Default)]
struct Share {
    read: usize,
    taken: Vec<OwnedSemaphorePermit>,
    was_refused: bool,
}

impl Share {
    fn take(&mut self, budget: &Arc<Semaphore>, bytes: usize) -> bool {
        self.read += bytes;
        let counted = u32::try_from(bytes.min(self.read.saturating_sub(FREE_BYTES))).unwrap_or(u32::MAX);
        match budget.clone().try_acquire_many_owned(counted) {
            Ok(permit) => self.taken.push(permit),
            Err(_) => self.was_refused = true,
        }
        !self.was_refused
    }
}

fn metered(body: Body, budget: Arc<Semaphore>, share: Arc<Mutex<Share>>) -> Body {
    Body::from_stream(stream::unfold(body.into_data_stream(), move |mut chunks| {
        let (budget, share) = (budget.clone(), share.clone());
        async move {
            let fits = |bytes| share.lock().unwrap_or_else(PoisonError::into_inner).take(&budget, bytes);
            let chunk = match tokio::time::timeout(LONGEST_SILENCE, chunks.next()).await {
                Ok(Some(Ok(chunk))) if !fits(chunk.len()) => Err(axum::Error::new("no room for the body")),
                Ok(chunk) => chunk?,
                Err(silence) => Err(axum::Error::new(silence)),
            };
            Some((chunk, chunks))
        }
    }))
}

pub async fn admit(State(app): State<App>, request: Request, next: Next) -> Response {
    let place = app.admission.places.try_acquire();
    if place.is_err() && !PROBES.contains(&request.uri().path()) {
        return ApiError::overloaded().into_response();
    }
    if request.body().is_end_stream() {
        return next.run(request).await;
    }
    let share = Arc::<Mutex<Share>>::default();
    let response = next.run(request.map(|body| metered(body, app.admission.bytes.clone(), share.clone()))).await;
    let was_refused = share.lock().unwrap_or_else(PoisonError::into_inner).was_refused;
    if was_refused { ApiError::overloaded().into_response() } else { response }
}
