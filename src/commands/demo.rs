use anyhow::Result;
use quizhall_api::imports::{self, LoadOptions};
use quizhall_api::{Api, study};

const QUIZZES: [(&str, &str); 3] = [
    ("http.yaml", include_str!("../../demo/http.yaml")),
    ("probability.yaml", include_str!("../../demo/probability.yaml")),
    ("solar-system.yaml", include_str!("../../demo/solar-system.yaml")),
];

/// Loads the sample quizzes into a demo that has none, so that what a visitor changed outlives a restart.
pub async fn fill(api: &Api) -> Result<()> {
    if api.call(study::list_quizzes()).await?.is_empty() {
        for (name, content) in QUIZZES {
            api.call(imports::load(&LoadOptions::default(), name, content.as_bytes())).await?;
        }
    }
    Ok(())
}
