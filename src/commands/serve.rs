use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, Result, ensure};
use quizhall_mcp::stop_signal;
use quizhall_server::db::Location;
use quizhall_server::{Clock, Server, Settings, address};
use tokio::net::{TcpListener, TcpSocket, lookup_host};

use super::demo;
use crate::backend::{self, variable};
use crate::output::{note, say};

const DISK_FULL: &str = "The disk is full. What is stored can be read, but nothing can be saved until there is room.";

pub fn default_port() -> Result<u16> {
    variable("PORT")
        .map_or(Ok(8080), |port| port.trim().parse().with_context(|| format!("PORT is '{port}', which is no port")))
}

/// With room for a hall of students who connect in the same second.
async fn listen(host: &str, port: u16) -> Result<TcpListener> {
    const BACKLOG: u32 = 4096;
    let address = lookup_host((host, port)).await?.min_by_key(SocketAddr::is_ipv6).context("it has no address")?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows, this would let another process take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    Ok(socket.listen(BACKLOG)?)
}

async fn metrics_listener() -> Result<Option<TcpListener>> {
    let Some(address) = variable("QUIZ_METRICS_ADDR") else { return Ok(None) };
    let listener = TcpListener::bind(address.trim()).await;
    listener
        .map(Some)
        .with_context(|| format!("Cannot listen on QUIZ_METRICS_ADDR ({address}), which is as 127.0.0.1:9090"))
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Open {
    /// Only while listening on this machine alone
    Loopback,
    /// On any address, as behind your own proxy
    Network,
}

#[derive(clap::Args)]
pub struct Serve {
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on, or 0 for any free one [default: PORT, or 8080]
    #[arg(long)]
    port: Option<u16>,
    /// Let requests with no credential act as the first account, on its own quizzes
    #[arg(long, value_name = "WHERE", num_args = 0..=1, require_equals = true, default_missing_value = "loopback")]
    open: Option<Open>,
    /// Serve sample content, from a database of its own
    #[arg(long)]
    demo: bool,
}

impl Serve {
    pub async fn run(self) -> Result<()> {
        let port = self.port.map_or_else(default_port, Ok)?;
        // Each student holds two connections, and the usual limit is 1,024 open files.
        let most_files = rlimit::increase_nofile_limit(u64::MAX)?;
        let listener = listen(&self.host, port).await;
        let listener =
            listener.with_context(|| format!("Cannot listen on {}:{port} (see --host and --port)", self.host))?;
        let address = listener.local_addr()?;
        ensure!(
            self.open != Some(Open::Loopback) || address.ip().is_loopback(),
            "With --open, anyone who reaches {address} could change your quizzes. If that is what you want, say --open=network."
        );
        let reachable = if address.ip().is_unspecified() {
            SocketAddr::from((Ipv4Addr::LOCALHOST, address.port()))
        } else {
            address
        };
        let mut settings = Settings::from_variables(format!("http://{reachable}").parse()?, &variable)?;
        settings.open_mode = self.open.is_some();

        let location = if self.demo {
            Location::File(backend::data_file(if settings.open_mode { "demo-open.db" } else { "demo.db" })?)
        } else {
            backend::location()?
        };
        let advice = "A SQLite file takes one server, since two would miss each other's live events. Stop that one, or \
                      name another file in QUIZ_DB. Several servers can share PostgreSQL.";
        let claim = backend::claim(&location, advice).await?;
        let db = backend::open(&location).await?;
        let server = Server::new(db.clone(), settings, Clock::system()).await?;
        server.keep_within_files(most_files);
        match address::record(&db, &server.settings().public_url).await {
            Err(error) if error.is_full() => note(DISK_FULL),
            outcome => outcome?,
        }
        if self.demo {
            demo::fill(&server).await?;
            server.run_jobs().await?;
        }
        let (stop, metrics_listener) = (stop_signal()?, metrics_listener().await?);
        say(format_args!("Quizhall is listening on http://{address}"))?;
        if let Some(listener) = &metrics_listener {
            say(format_args!("Its metrics are at http://{}/metrics", listener.local_addr()?))?;
        }
        say(self.next_steps(&server, &location).await?)?;
        // While this server answers its last requests, the next may start.
        let stop = async move {
            stop.await;
            drop(claim);
        };
        server.serve(listener, metrics_listener, stop).await?;
        db.close_until_restart().await;
        Ok(())
    }

    async fn next_steps(&self, server: &Server, location: &Location) -> Result<String> {
        let mut lines = vec![match self.demo {
            true => format!("This is the demo: sample content in a database of its own, {location}"),
            false => format!("Its data is in {location}"),
        }];
        if self.open.is_some() {
            lines.push("Open mode is on: a request with no credential acts as the first account.".to_owned());
        }
        let link = match server.setup_link(self.demo).await {
            Err(error) if error.is_disk_full() => None,
            link => link?,
        };
        lines.push(match link {
            Some(link) => format!("\nSign in with this link, which works once, within an hour:\n  {link}"),
            None => format!(
                "\nSign in at {}\nWithout a password, `quiz user link EMAIL` gives a way in.",
                server.settings().url("")
            ),
        });
        if self.demo
            && let Some(link) = demo::student_link(&server.command_api(None).await?).await?
        {
            lines.push(format!("To be a student, open this one in a private window:\n  {link}"));
        }
        let mcp = server.settings().url(quizhall_mcp::study::PATH);
        lines.push(format!("\nAn assistant connects to {mcp}\nCtrl+C stops the server."));
        Ok(lines.join("\n"))
    }
}
