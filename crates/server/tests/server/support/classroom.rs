use quizhall_core::question::View;
use serde_json::{Value, json};

use super::{Builder, Client, Reply, TestApp, each, mcq};

pub const TEACHER: &str = "teacher@example.org";
pub const COURSE: &str = "/app/api/courses/1";
pub const CLASSROOM: &str = "/app/api/classrooms/1";
pub const POOL: &str = "/app/api/pools/1";
pub const EXAM: &str = "/app/api/evaluations/1";

/// A course with a linked pool, a classroom, and a draft exam of all the pool's questions.
pub struct Class {
    pub app: TestApp,
    pub teacher: Client,
    pub students: Vec<Client>,
}

impl Class {
    /// The exam has two questions whose right choice is `right`.
    pub async fn new(students: usize) -> Self {
        Self::with(TestApp::new().await, students, [mcq("First?"), mcq("Second?")]).await
    }

    /// The students are `pupil0@example.org`, who is named `Pupil 0`, and so on.
    pub async fn with(app: TestApp, count: usize, questions: impl IntoIterator<Item = Value>) -> Self {
        let teacher = app.browser(TEACHER, "teacher").await;
        teacher.post("/app/api/courses", json!({ "name": "Networks", "code": "NET" })).await.expect(201);
        teacher.post(&format!("{COURSE}/classrooms"), json!({ "name": "Class A" })).await.expect(201);
        teacher.create_pool("Net").await;
        teacher.put(&format!("{COURSE}/pools/1"), json!({ "mode": "read" })).await.expect(200);
        let mut ids = Vec::new();
        for question in questions {
            ids.push(teacher.publish(POOL, question).await);
        }
        let mut students = Vec::new();
        for number in 0..count {
            let email = format!("pupil{number}@example.org");
            let line = json!({ "email": email, "name": format!("Pupil {number}") });
            teacher.post(&format!("{CLASSROOM}/students"), line).await.expect(201);
            students.push(app.passwordless_user(&email).await);
        }
        let exam = json!({ "title": "Midterm", "mode": "exam", "questionIds": ids });
        teacher.post(&format!("{CLASSROOM}/evaluations"), exam).await.expect(201);
        Self { app, teacher, students }
    }

    pub async fn restart(self, builder: Builder) -> Self {
        let app = self.app.restart(builder).await;
        let students = self.students.iter().map(|student| student.on(&app)).collect();
        Self { teacher: self.teacher.on(&app), students, app }
    }

    pub async fn set(&self, changes: Value) -> Value {
        self.teacher.patch(EXAM, changes).await.expect(200)
    }

    pub async fn try_move(&self, step: &str) -> Reply {
        self.teacher.post(&format!("{EXAM}/{step}"), json!({})).await
    }

    pub async fn moves(&self, steps: &str) {
        for step in steps.split(' ') {
            self.try_move(step).await.expect(200);
        }
    }

    pub async fn get(&self, rest: &str) -> Value {
        self.teacher.get(&format!("{EXAM}{rest}")).await.expect(200)
    }

    /// Each student's total, or null.
    pub async fn totals(&self) -> Value {
        each(&each(&self.get("/results").await["students"], "outcome"), "total")
    }

    pub async fn begin(&self, student: usize) -> Sitting {
        let student = self.students[student].clone();
        Sitting::of(student.post(&format!("{EXAM}/attempt"), json!({})).await.expect(200), student)
    }

    /// Begins, gives one word to each question, and hands in.
    pub async fn sit(&self, student: usize, words: &[&str]) -> Sitting {
        let sitting = self.begin(student).await;
        for (position, word) in words.iter().enumerate() {
            sitting.say(position, &[word]).await.expect(200);
        }
        sitting.submit().await;
        sitting
    }
}

pub struct Sitting {
    pub student: Client,
    pub address: String,
    pub attempt: Value,
}

impl Sitting {
    pub fn of(attempt: Value, student: Client) -> Self {
        Self { student, address: format!("/app/api/attempts/{}", attempt["id"]), attempt }
    }

    pub fn payload(&self, position: usize, words: &[&str]) -> Value {
        let view: View = serde_json::from_value(self.attempt["items"][position].clone()).unwrap();
        view.answer_in(&words.iter().map(|word| word.to_string()).collect::<Vec<_>>(), None).unwrap()
    }

    pub async fn save(&self, position: usize, payload: Value, revision: i64) -> Reply {
        let address = format!("{}/answers/{}", self.address, self.attempt["items"][position]["id"]);
        self.student.put(&address, json!({ "payload": payload, "revision": revision })).await
    }

    /// A first answer.
    pub async fn say(&self, position: usize, words: &[&str]) -> Reply {
        self.save(position, self.payload(position, words), 1).await
    }

    pub async fn submit(&self) -> Value {
        self.student.post(&format!("{}/submit", self.address), json!({})).await.expect(200)
    }

    pub async fn read(&self) -> Value {
        self.student.get(&self.address).await.expect(200)
    }

    pub async fn review(&self) -> Reply {
        self.student.get(&format!("{}/review", self.address)).await
    }

    pub fn grades(&self, position: usize) -> String {
        format!("{}/grades/{}", self.address, self.attempt["items"][position]["id"])
    }
}
