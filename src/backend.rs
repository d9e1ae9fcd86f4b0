//! Where a command's requests go: into the database at hand, or to a server.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use quizhall_api::{Api, Remote};
use quizhall_server::db::{Claim, Db, Location};
use quizhall_server::{Clock, Server, Settings, address};

pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

pub fn data_file(name: &str) -> Result<PathBuf> {
    Ok(dirs::data_dir()
        .context("This user has no data directory. Name a file in QUIZ_DB.")?
        .join("quizhall")
        .join(name))
}

pub fn location() -> Result<Location> {
    match variable("QUIZ_DB") {
        Some(text) => Ok(Location::parse(&text)?),
        None => data_file("quiz.db").map(Location::File),
    }
}

pub async fn open(location: &Location) -> Result<Db> {
    let connections = variable("QUIZ_DB_CONNECTIONS").map(|count| count.parse()).transpose()?;
    let opening = async {
        location.refuse_old_log()?;
        Db::open_with(location, connections).await
    };
    opening.await.map_err(|error| anyhow!("Cannot open the database ({location}): {error}"))
}

/// Keeps servers off a SQLite file. `advice` is for when one is running on it.
pub async fn claim(location: &Location, advice: &str) -> Result<Claim> {
    let claim = location.claim().await.map_err(|error| anyhow!("Cannot open the database ({location}): {error}"))?;
    claim.with_context(|| format!("A server is running on {location}. {advice}"))
}

pub struct Backend {
    pub user: Option<String>,
    server: Option<Server>,
}

impl Backend {
    pub fn new(user: Option<String>) -> Self {
        Self { user, server: None }
    }

    pub async fn server(&mut self) -> Result<Server> {
        if let Some(server) = &self.server {
            return Ok(server.clone());
        }
        let db = open(&location()?).await?;
        let local_url = match address::recorded(&db).await? {
            Some(url) => url,
            None => format!("http://127.0.0.1:{}", crate::commands::serve::default_port()?).parse()?,
        };
        let server = Server::new(db, Settings::from_variables(local_url, &variable)?, Clock::system()).await?;
        Ok(self.server.insert(server).clone())
    }

    fn remote(&self) -> Result<Option<Api>> {
        let Some(address) = variable("QUIZ_APP_URL") else { return Ok(None) };
        ensure!(self.user.is_none(), "With QUIZ_APP_URL, the token says who you are. Leave out --user.");
        ensure!(address.starts_with("http"), "QUIZ_APP_URL must start with http:// or https://.");
        let remote = Remote::new(address.parse().context("QUIZ_APP_URL is not an address")?, variable("QUIZ_TOKEN"))?;
        Ok(Some(Api::new(remote)))
    }

    pub async fn local_api(&mut self) -> Result<Api> {
        if let (Some(_), Location::File(path)) = (variable("QUIZ_APP_URL"), location()?) {
            ensure!(path.exists(), "This command does not go to QUIZ_APP_URL. Run it where that server's database is.");
        }
        Ok(self.server().await?.command_api(self.user.as_deref()).await?)
    }

    pub async fn study_api(&mut self) -> Result<Api> {
        match self.remote()? {
            Some(api) => Ok(api),
            None => self.local_api().await,
        }
    }

    pub async fn mcp_api(&mut self, read_only: bool) -> Result<Api> {
        match self.remote()? {
            Some(_) if read_only => {
                bail!("With QUIZ_APP_URL, the token sets the scope. Leave out --read-only, and use a quiz:read token.")
            }
            Some(api) => Ok(api),
            None => Ok(self.server().await?.stdio_api(self.user.as_deref(), read_only).await?),
        }
    }

    /// Does for a database at hand what a server's job would. If that fails, the schedule stays as it was.
    pub fn fit_schedules(&self) -> impl Future<Output = ()> + use<> {
        let server = self.server.clone();
        async move {
            if let Some(server) = server {
                let _ = server.fit_schedules().await;
            }
        }
    }

    pub async fn close(self) {
        if let Some(server) = self.server {
            server.close().await;
        }
    }
}
