//! The study workload: the server's CPU time for the same work, whichever server it is.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use http::header::AUTHORIZATION;
use serde_json::{Value, json};
use url::Url;

use crate::connection::{Connection, Identity};
use crate::process::Processes;
use crate::{Table, questions};

const PAGE: usize = 50;
const QUESTIONS: usize = 1000;
const IMPORTED: usize = 10_000;
const IMPORTS: u32 = 3;

#[derive(clap::Args)]
pub struct Study {
    /// The server, as http://127.0.0.1:8080. It gets four new quizzes.
    url: Url,
    /// Its legacy SSE endpoint [default: /mcp/sse on the server]
    #[arg(long)]
    sse: Option<Url>,
    /// A token with the scope `api`
    #[arg(long)]
    token: Option<String>,
    /// Each of the server's processes
    #[arg(long, required = true, value_delimiter = ',')]
    pid: Vec<u32>,
    /// How long each kind of read is repeated for
    #[arg(long, default_value_t = 10)]
    seconds: u64,
}

fn milliseconds(time: Duration) -> String {
    format!("{:.3} ms", time.as_secs_f64() * 1000.0)
}

async fn fill(connection: &mut Connection, name: &str, count: usize) -> Result<()> {
    connection.json("POST", "/api/v1/quizzes", json!({ "name": name, "label": name })).await?;
    let report =
        connection.upload(&format!("/api/v1/quizzes/{name}/import"), "bank.yaml", &questions::yaml(count)).await?;
    ensure!(report["imported"] == count, "the import gave {report}");
    Ok(())
}

fn check_page(json: &[u8]) -> Result<()> {
    ensure!(
        serde_json::from_slice::<Vec<serde::de::IgnoredAny>>(json)?.len() == PAGE,
        "a page has not {PAGE} questions"
    );
    Ok(())
}

impl Study {
    /// The server's CPU time for one of many calls, which follow one another.
    async fn cost(&self, server: &Processes, mut call: impl AsyncFnMut(usize) -> Result<()>) -> Result<String> {
        call(0).await?;
        let (before, began, mut calls) = (server.cpu()?, Instant::now(), 0);
        while began.elapsed().as_secs() < self.seconds {
            calls += 1;
            call(calls).await?;
        }
        Ok(milliseconds((server.cpu()? - before).div_f64(calls as f64)))
    }

    async fn over_sse(&self, server: &Processes, identity: &Identity, quiz: &str) -> Result<String> {
        let address = self.sse.clone().map_or_else(|| self.url.join("/mcp/sse"), Ok)?;
        let identity = Identity { server: address.clone(), ..identity.clone() };
        let (mut events, mut connection) = (identity.listen(address.path()).await?, identity.connect().await?);
        let endpoint = events.next().await?;
        let client = json!({ "protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": { "name": "quiz-bench", "version": "1" } });
        connection
            .bytes(
                "POST",
                &endpoint,
                &json!({ "jsonrpc": "2.0", "id": "start", "method": "initialize", "params": client }),
            )
            .await?;
        events.next().await?;
        connection
            .bytes("POST", &endpoint, &json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }))
            .await?;
        let params = json!({ "name": "get_questions", "arguments": { "quiz_name": quiz, "limit": PAGE } });
        let call = async |id| {
            connection
                .bytes(
                    "POST",
                    &endpoint,
                    &json!({ "jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params }),
                )
                .await?;
            let reply: Value = serde_json::from_str(&events.next().await?)?;
            let text = reply["result"]["content"][0]["text"].as_str().unwrap_or_default();
            check_page(text.as_bytes()).with_context(|| format!("get_questions gave {text:.300}"))
        };
        self.cost(server, call).await
    }

    pub async fn run(self) -> Result<Table> {
        let server = Processes(self.pid.clone());
        let identity = Identity {
            server: self.url.clone(),
            header: self.token.as_ref().map(|token| (AUTHORIZATION, format!("Bearer {token}"))),
        };
        let (idle, mut connection) = (server.resident()?, identity.connect().await?);
        let quiz = format!("bench-{}", SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs());
        fill(&mut connection, &quiz, QUESTIONS).await?;

        let page = format!("/api/v1/quizzes/{quiz}/questions?limit={PAGE}");
        let repeated =
            self.cost(&server, async |_| check_page(&connection.bytes("GET", &page, &Value::Null).await?)).await?;
        // A search for spaces finds everything, and makes each request one that no server has a reply ready for.
        let unseen = |call: usize| {
            format!("{page}&offset={}&search={}", call % (QUESTIONS - PAGE), "+".repeat(call / (QUESTIONS - PAGE)))
        };
        let fresh = self
            .cost(&server, async |call| check_page(&connection.bytes("GET", &unseen(call), &Value::Null).await?))
            .await?;
        let over_sse = self.over_sse(&server, &identity, &quiz).await?;

        let before = server.cpu()?;
        for round in 0..IMPORTS {
            fill(&mut connection, &format!("{quiz}-{round}"), IMPORTED).await?;
        }
        Ok(vec![
            ("REST: 50 questions of 1,000", repeated),
            ("REST: the same, but a new page each time", fresh),
            ("MCP over SSE: get_questions, 50", over_sse),
            ("Import of 10,000 YAML questions", milliseconds((server.cpu()? - before) / IMPORTS)),
            ("Idle memory", idle),
        ])
    }
}
