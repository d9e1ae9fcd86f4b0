//! `quiz-mcp`: the study tools' transports, in front of a Quizhall that runs elsewhere. It holds no data.

mod refusal;
mod serve;
mod upload;
mod upstream;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use http::HeaderMap;
use quizhall_api::Remote;
use quizhall_mcp::{MIN_SHARED_SECRET_CHARS, stdio, stop_signal, study};
use tokio::net::TcpListener;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;
use url::Url;

use crate::upstream::Upstream;

const ENVIRONMENT: &str = "\
Environment:
  QUIZ_APP_URL    The Quizhall server [default: http://localhost:8080]
  MCP_PORT        The port to listen on [default: 8000]
  MCP_AUTH_TOKEN  If set, the only token that is admitted
  QUIZ_TOKEN      With --stdio, the token to send";

/// Relays MCP to a Quizhall server, with each caller's own credential.
#[derive(Parser)]
#[command(name = "quiz-mcp", version, after_help = ENVIRONMENT)]
struct Arguments {
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// Serve one client on standard input and output, and do not listen
    #[arg(long, conflicts_with = "host")]
    stdio: bool,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

async fn run(arguments: Arguments) -> Result<()> {
    let app = variable("QUIZ_APP_URL").unwrap_or_else(|| "http://localhost:8080".to_owned());
    let app = Url::parse(&app).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let app = app.context("QUIZ_APP_URL must be an address that starts with http:// or https://.")?;
    let names_a_route =
        ["/mcp", "/sse", "/api/v1"].iter().any(|route| app.path().trim_end_matches('/').ends_with(route));
    ensure!(!names_a_route, "QUIZ_APP_URL is the server's own address. Leave out {}.", app.path());
    let only_token = variable("MCP_AUTH_TOKEN");
    if arguments.stdio {
        let upstream = Upstream::new(Remote::new(app, variable("QUIZ_TOKEN").or(only_token))?);
        let input = tokio::io::BufReader::with_capacity(1 << 16, tokio::io::stdin());
        return Ok(
            stdio::serve(&upstream.for_caller(&HeaderMap::new()), study::PATH, input, tokio::io::stdout()).await?
        );
    }
    let is_long_enough = only_token.as_ref().is_none_or(|token| token.chars().count() >= MIN_SHARED_SECRET_CHARS);
    ensure!(is_long_enough, "MCP_AUTH_TOKEN must have {MIN_SHARED_SECRET_CHARS} characters or more.");
    let port = variable("MCP_PORT").map_or(Ok(8000), |port| port.parse::<u16>()).context("MCP_PORT is no port")?;
    let listener = TcpListener::bind((arguments.host.as_str(), port)).await;
    let listener =
        listener.with_context(|| format!("Cannot listen on {}:{port} (see --host and MCP_PORT)", arguments.host))?;
    let stop = stop_signal()?;
    println!("quiz-mcp is listening on http://{}", listener.local_addr()?);
    serve::until(stop, listener, Upstream::new(Remote::new(app, None)?), only_token).await;
    Ok(())
}

#[tokio::main]
async fn main() -> ExitCode {
    let our_own = Targets::new().with_target("quiz", LevelFilter::INFO);
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).finish().with(our_own).init();
    match run(Arguments::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
