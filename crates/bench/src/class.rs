//! Sets an exam up: a server, a teacher, signed-in students, and a paper.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use http::header::{COOKIE, SET_COOKIE};
use http_body_util::BodyExt;
use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

use crate::connection::{Connection, Identity};
use crate::questions;

pub const QUESTIONS: usize = 30;

pub struct Server {
    pub process: Child,
    setup_link: Url,
    _folder: TempDir,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Server {
    pub fn start(program: &Path, database: Option<&str>) -> Result<Self> {
        let mut command = Command::new(program);
        // Not in the folder for temporary files, which may be in memory, where a sync costs nothing.
        let folder = TempDir::new_in(".")?;
        command.env_clear().env("QUIZ_DB", database.map_or_else(|| folder.path().join("quiz.db"), Into::into));
        let mut process = command
            .args(["serve", "--port", "0"])
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("Cannot run {}", program.display()))?;
        let lines = BufReader::new(process.stdout.as_mut().context("no output")?).lines().map_while(Result::ok);
        let link = lines.take_while(|line| !line.contains("Ctrl+C")).filter(|line| line.contains("/welcome#")).last();
        let server =
            Self { process, setup_link: Url::parse(link.as_deref().unwrap_or("about:blank"))?, _folder: folder };
        link.map(|_| server).context("The server printed no link to sign in with. Its database must be empty.")
    }
}

async fn sign_in(visitor: &mut Connection, link: &Url) -> Result<Identity> {
    let reply = visitor
        .send("POST", "/app/api/links/use", "application/json", json!({ "secret": link.fragment() }).to_string())
        .await?;
    let cookies = reply.headers().get_all(SET_COOKIE).iter().filter_map(|line| line.to_str().ok()?.split(';').next());
    let header = Some((COOKIE, cookies.collect::<Vec<_>>().join("; ")));
    reply.collect().await?;
    Ok(Identity { server: link.clone(), header })
}

pub struct Class {
    pub teacher: Identity,
    pub students: Vec<Identity>,
    /// The address of the exam, which is running.
    pub exam: String,
}

impl Class {
    pub async fn enrol(server: &Server, students: usize) -> Result<Self> {
        let mut visitor = Identity { server: server.setup_link.clone(), header: None }.connect().await?;
        let teacher = sign_in(&mut visitor, &server.setup_link).await?;
        let mut desk = teacher.connect().await?;
        let mut create = async |path: &str, body| desk.json("POST", &format!("/app/api/{path}"), body).await;
        let course = create("courses", json!({ "name": "Operations", "code": "OPS" })).await?["id"].take();
        let classroom = create(&format!("courses/{course}/classrooms"), json!({ "name": "Hall" })).await?["id"].take();
        let pool = create("pools", json!({ "name": "Paper" })).await?["id"].take();

        let (mut roster, mut signed_in) = ("email,name\n".to_owned(), Vec::new());
        for number in 0..students {
            let email = format!("student{number}@example.org");
            let account = create("admin/users", json!({ "email": email })).await?;
            signed_in.push(sign_in(&mut visitor, &account["link"]["url"].as_str().context("no link")?.parse()?).await?);
            roster += &format!("{email},Student {number}\n");
        }
        desk.upload(&format!("/app/api/classrooms/{classroom}/roster"), "roster.csv", &roster).await?;
        desk.json("PUT", &format!("/app/api/courses/{course}/pools/{pool}"), json!({ "mode": "read" })).await?;
        let report = desk
            .upload(&format!("/app/api/pools/{pool}/import?ids=true"), "paper.yaml", &questions::yaml(QUESTIONS))
            .await?;
        let paper = json!({ "title": "Final", "mode": "exam", "questionIds": report["questionIds"] });
        let exam = desk.json("POST", &format!("/app/api/classrooms/{classroom}/evaluations"), paper).await?;
        let exam = format!("/app/api/evaluations/{}", exam["id"]);
        desk.json("PATCH", &exam, json!({ "durationS": 3600, "shuffleItems": true })).await?;
        desk.json("POST", &format!("{exam}/start"), Value::Null).await?;
        Ok(Self { teacher, students: signed_in, exam })
    }
}
