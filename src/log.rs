//! The log goes to standard error. Standard output belongs to results, and to the protocol under `quiz mcp`.

use anyhow::{Result, bail};
use quizhall_server::REQUEST_LOG;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::backend::variable;

pub fn start(is_server: bool) -> Result<()> {
    let ours = Targets::new().with_target("quizhall", LevelFilter::INFO);
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false);
    match variable("QUIZ_LOG").filter(|_| is_server).as_deref().map(str::trim) {
        None | Some("text") => log.finish().with(ours).init(),
        Some("json") => {
            let log = log.json().flatten_event(true).with_span_list(false);
            log.finish().with(ours.with_target(REQUEST_LOG, LevelFilter::INFO)).init();
        }
        Some(other) => bail!("QUIZ_LOG is '{other}', and must be text or json."),
    }
    Ok(())
}
