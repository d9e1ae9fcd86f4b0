//! Other users of the same server, who each do the heaviest thing that they can, over and over, while an exam runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::task::JoinHandle;
use tokio::time::sleep;

use crate::class::{self, Class};
use crate::connection::{Connection, Identity};
use crate::{Table, questions};

const CLASS_SIZE: usize = 100;
const SLOW_READERS: usize = 100;
const UNFINISHED_BODIES: usize = 8000;
/// Before the server gives up on a stalled client, that one starts afresh.
const STALL: Duration = Duration::from_secs(25);
const BREATH: Duration = Duration::from_secs(1);

type Rounds = JoinHandle<Result<usize>>;

pub struct Neighbours {
    stops: Arc<AtomicBool>,
    running: Vec<(&'static str, Rounds)>,
}

fn with_patterns(prompt: &str, patterns: impl IntoIterator<Item = String>) -> Value {
    json!({ "prompt": prompt, "answers": patterns.into_iter().map(|regex| json!({ "regex": regex })).collect::<Vec<_>>() })
}

/// As a teacher would write them. Each `round` has others, so that none is compiled already.
fn keywords(round: usize) -> Value {
    let words = ["resend", "order", "window", "acknowledg", "checksum"];
    with_patterns("What does TCP add?", words.map(|word| format!(r"(\w+\W+){{0,5}}{word}\w*.*|round {round}")))
}

async fn add_costly_question(student: Identity, round: usize) -> Result<()> {
    let mut desk = student.connect().await?;
    let pool = desk.json("POST", "/app/api/pools", json!({ "name": "Patterns" })).await?["id"].take();
    let config = with_patterns("Anything?", (0..3).map(|number| format!("{}{round}{number}", r"[\s\S]".repeat(330))));
    desk.json("POST", &format!("/app/api/pools/{pool}/questions"), json!({ "type": "short", "config": config }))
        .await
        .map(drop)
}

async fn fill_and_empty_a_quiz(student: Identity, file: Arc<String>) -> Result<()> {
    let mut desk = student.connect().await?;
    desk.upload("/app/api/imports?name=large", "large.yaml", file.as_str()).await?;
    desk.json("DELETE", "/api/v1/quizzes/large/questions", Value::Null).await?;
    desk.json("DELETE", "/app/api/trash", Value::Null).await.map(drop)
}

/// A student's connection, and the address of their answer.
type Seat = (Connection, String);

async fn seat(student: &Identity, exam: &str) -> Result<Seat> {
    let mut desk = student.connect().await?;
    let attempt = desk.json("POST", &format!("{exam}/attempt"), Value::Null).await?;
    Ok((desk, format!("/app/api/attempts/{}/answers/{}", attempt["id"], attempt["items"][0]["id"])))
}

async fn answer((desk, address): &mut Seat, round: usize) -> Result<()> {
    let text = format!("It resends what was lost, says {address} in round {round}.");
    desk.json("PUT", address, json!({ "payload": { "text": text }, "revision": round + 1 })).await.map(drop)
}

/// A class with one question of keyword patterns, which everyone has answered.
async fn class_with_keywords(owner: &Identity, name: &str) -> Result<(Class, Vec<Seat>)> {
    let teacher =
        class::accounts(owner, &format!("{name}-teacher"), "teacher", 1).await?.pop().context("no teacher")?;
    let paper = json!([{ "type": "short", "question": "What does TCP add?", "answers": keywords(0)["answers"] }]);
    let class = Class::enrol(owner, teacher, name, CLASS_SIZE, &paper.to_string()).await?;
    let mut seats = try_join_all(class.students.iter().map(|student| seat(student, &class.exam))).await?;
    try_join_all(seats.iter_mut().map(|seat| answer(seat, 0))).await?;
    Ok((class, seats))
}

async fn regrade(teacher: Identity, address: String, round: usize) -> Result<()> {
    let mut desk = teacher.connect().await?;
    for dry_run in [true, false] {
        desk.json("POST", &address, json!({ "config": keywords(round + 1), "dryRun": dry_run })).await?;
    }
    Ok(())
}

async fn override_points(teacher: Identity, address: String, round: usize) -> Result<()> {
    let grade = json!({ "points": round % 2, "comment": "On a second look.", "revision": round });
    teacher.connect().await?.json("PUT", &address, grade).await.map(drop)
}

async fn stall(student: Identity, count: usize, line: String, promised_bytes: usize, sent: Arc<Vec<u8>>) -> Result<()> {
    let mut sockets = Vec::new();
    for _ in 0..count {
        sockets.push(student.stall(&line, promised_bytes, &sent).await?);
        // The students of the exam share this thread, and their latencies count its work.
        tokio::task::yield_now().await;
    }
    sleep(STALL).await;
    Ok(tokio::task::spawn_blocking(move || drop(sockets)).await?)
}

impl Neighbours {
    fn repeat<Round>(&mut self, name: &'static str, mut round: impl FnMut(usize) -> Round + Send + 'static)
    where
        Round: Future<Output = Result<()>> + Send,
    {
        let stops = self.stops.clone();
        let rounds = async move {
            let mut done = 0;
            while !stops.load(Ordering::Relaxed) {
                round(done).await.context(name)?;
                done += 1;
                sleep(BREATH).await;
            }
            Ok(done)
        };
        self.running.push((name, tokio::spawn(rounds)));
    }

    pub async fn move_in(owner: &Identity) -> Result<Self> {
        let students = class::accounts(owner, "neighbour", "student", 5).await?;
        let [author, hoarder, reader, uploader, dawdler] =
            <[Identity; 5]>::try_from(students).ok().context("no accounts")?;
        let ((running, seats), (released, sat)) =
            (class_with_keywords(owner, "next-door").await?, class_with_keywords(owner, "last-week").await?);
        for step in ["close", "release"] {
            released.teacher.connect().await?.json("POST", &format!("{}/{step}", released.exam), Value::Null).await?;
        }
        let mut desk = reader.connect().await?;
        let pool = format!(
            "/app/api/pools/{}",
            desk.json("POST", "/app/api/pools", json!({ "name": "Pictures" })).await?["id"]
        );
        let picture =
            desk.upload(&format!("{pool}/images"), "large.svg", &format!("<svg>{}", " ".repeat(8 << 20))).await?;
        let picture = format!("GET {pool}/images/{}", picture["id"].as_str().context("no picture")?);
        let (own_answer, graded_answer) = seats
            .first()
            .zip(sat.first())
            .map(|(own, graded)| (own.1.clone(), graded.1.clone()))
            .context("no seats")?;
        let regrading =
            format!("{}/questions/{}/regrade", running.exam, own_answer.rsplit('/').next().unwrap_or_default());
        let (bank, nothing) = (Arc::new(questions::yaml(20_000)), Arc::new(Vec::new()));
        let part = b"--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a\"\r\n\r\n";
        let (most_of_a_file, seats) =
            (Arc::new([&part[..], &vec![b' '; 63 << 20]].concat()), Arc::new(tokio::sync::Mutex::new(seats)));

        let mut neighbours = Self { stops: Arc::default(), running: Vec::new() };
        neighbours.repeat("Neighbour: questions with three long patterns", move |round| {
            add_costly_question(author.clone(), round)
        });
        neighbours.repeat("Neighbour: 20,000 questions imported, deleted and purged", move |_| {
            fill_and_empty_a_quiz(hoarder.clone(), bank.clone())
        });
        neighbours.repeat("Neighbour: 100 saves to a question with five patterns", move |round| {
            let seats = seats.clone();
            async move {
                for seat in seats.lock().await.iter_mut() {
                    answer(seat, round + 1).await?;
                    sleep(BREATH * 4 / CLASS_SIZE as u32).await;
                }
                Ok(())
            }
        });
        neighbours.repeat("Neighbour: its regrade, previewed and made", move |round| {
            regrade(running.teacher.clone(), regrading.clone(), round)
        });
        neighbours.repeat("Neighbour: overrides after a release", move |round| {
            override_points(released.teacher.clone(), graded_answer.replace("answers", "grades"), round)
        });
        let no_body = nothing.clone();
        neighbours.repeat("Neighbour: 100 stalled readers of 8 MiB", move |_| {
            stall(reader.clone(), SLOW_READERS, picture.clone(), 0, no_body.clone())
        });
        neighbours.repeat("Neighbour: four stalled uploads of 63 MiB", move |_| {
            stall(uploader.clone(), 4, "POST /app/api/imports".to_owned(), 64 << 20, most_of_a_file.clone())
        });
        neighbours.repeat("Neighbour: 8,000 unfinished saves", move |_| {
            stall(dawdler.clone(), UNFINISHED_BODIES, format!("PUT {own_answer}"), 100, nothing.clone())
        });
        Ok(neighbours)
    }

    /// Lets each finish its round, and gives how many it made. One that was refused its honest work is an error.
    pub async fn stop(self) -> Result<Table> {
        self.stops.store(true, Ordering::Relaxed);
        let mut table = Vec::new();
        for (name, rounds) in self.running {
            table.push((name, format!("{} rounds", rounds.await??)));
        }
        Ok(table)
    }
}
