//! Prometheus metrics. They have a listener of their own, so that no proxy publishes them by mistake.

use std::time::Duration;

use axum::Router;
use axum::routing::get;
use http::header::CONTENT_TYPE;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::platform::admission::Admission;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::events::Events;
use crate::platform::queue;

const SECONDS: [f64; 11] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0, 30.0];

type Labels = Vec<(&'static str, String)>;

pub struct Metrics {
    requests: Family<Labels, Counter>,
    durations: Family<Labels, Histogram>,
}

impl Default for Metrics {
    fn default() -> Self {
        Self { requests: Family::default(), durations: Family::new_with_constructor(|| Histogram::new(SECONDS)) }
    }
}

impl Metrics {
    pub fn count(&self, method: &str, route: &str, status: u16, took: Duration) {
        let mut labels = vec![("method", method.to_owned()), ("route", route.to_owned())];
        self.durations.get_or_create(&labels).observe(took.as_secs_f64());
        labels.push(("status", status.to_string()));
        self.requests.get_or_create(&labels).inc();
    }
}

fn render(app: &App) -> Result<String, ApiError> {
    let (mut registry, metrics) = (Registry::with_prefix("quizhall"), app.state::<Metrics>());
    registry.register("requests", "Requests that were answered", metrics.requests.clone());
    registry.register("request_duration_seconds", "The time until a reply began", metrics.durations.clone());
    for (name, help, value) in [
        ("requests_in_hand", "Requests that wait for their reply", app.state::<Admission>().in_hand()),
        ("event_streams", "Open event streams of exams and polls", app.state::<Events>().stream_count()),
        ("queued_writes", "Starts, saves and votes that wait for a commit", queue::waiting(app)),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    let mut text = String::new();
    encode(&mut text, &registry).map_err(ApiError::internal)?;
    Ok(text)
}

pub fn router(app: App) -> Router {
    let media_type = [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")];
    Router::new().route("/metrics", get(async move || render(&app).map(|text| (media_type, text))))
}
