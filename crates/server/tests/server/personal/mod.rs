//! Downloading a person's data, and how long data is kept.

mod appeals;
mod export;
mod retention;
mod someone;
mod tables;

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use axum::body::to_bytes;

use crate::support::*;

const OWN_EXPORT: &str = "/app/api/me/export";

#[derive(PartialEq, Debug)]
struct Zip(BTreeMap<String, Vec<u8>>);

impl Zip {
    async fn from(client: &Client, path: &str) -> Self {
        let (head, body) = client.open("POST", path, "").await.into_parts();
        let bytes = to_bytes(body, usize::MAX).await.unwrap();
        assert_eq!(head.status, 200, "{bytes:?}");
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let names: Vec<String> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
        let file = |name: String| {
            let mut content = Vec::new();
            zip.by_name(&name).unwrap().read_to_end(&mut content).unwrap();
            (name, content)
        };
        Self(names.into_iter().map(file).collect())
    }

    async fn of(person: &Client) -> Self {
        Self::from(person, OWN_EXPORT).await
    }

    /// Of the files whose paths hold `part`.
    fn text(&self, part: &str) -> String {
        self.0.iter().filter(|(path, _)| path.contains(part)).map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect()
    }

    /// The text that a reader sees in the attempts' pages.
    fn read_pages(&self) -> String {
        let html = self.0.keys().filter(|path| path.starts_with("attempts/") && path.ends_with(".html"));
        let html: String = html.map(|path| self.text(path)).collect();
        let words = regex::Regex::new("(?s)<style>.*?</style>|<[^>]*>").unwrap().replace_all(&html, " ");
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn lacks(&self, secrets: &[&str]) {
        for (path, secret) in self.0.keys().flat_map(|path| secrets.iter().map(move |secret| (path, secret))) {
            assert!(!self.text(path).contains(secret), "{path} has {secret}");
        }
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text}");
    }
}

fn essay() -> Value {
    json!({ "type": "open", "config": { "prompt": "Why layers?", "attachments": 1 } })
}

async fn grade(class: &Class, sitting: &Sitting, position: usize, comment: &str) {
    let script = class.teacher.get(&format!("{}/script", sitting.address)).await.expect(200);
    let given =
        json!({ "points": 1, "comment": comment, "revision": script["items"][position]["marking"]["revision"] });
    class.teacher.put(&sitting.grades(position), given).await.expect(200);
}

#[tokio::test]
async fn the_pages_are_in_the_readers_language_and_the_columns_in_english() {
    let app = TestApp::new().await;
    let person = app.browser("person@example.org", "student").await.with_header("accept-language", "de");
    person.put("/app/api/me/language", json!({ "language": "fr" })).await.expect(200);
    let zip = Zip::of(&person).await;
    assert_has(&zip.text("index.html"), &[r#"<html lang="de">"#, "Ihre Daten in Quizhall", "Ihr Konto.", "31.12.2026"]);
    assert_has(&zip.text("account.csv"), &[r#""Language","Language at the last sign-in""#, r#""fr","en""#]);
}
