//! Grades that go to an LMS.

mod appeals;
mod columns;
mod delivery;
mod following;
mod gradebook;
mod load;

use gradebook::{Gradebook, Hitch};

use crate::support::*;

const GRADES: &str = "/app/api/classrooms/1/lms/grades";
const ALL_SCOPES: [&str; 3] = ["lineitem", "result.readonly", "score"];

fn scopes(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| format!("https://purl.imsglobal.org/spec/lti-ags/scope/{name}")).collect()
}

/// A classroom that is tied to a course of the platform, which knows each student as `person-` and their id.
struct Tied {
    class: Class,
    book: Gradebook,
}

impl Tied {
    async fn of(class: Class, offered: &[&str]) -> Self {
        let book = Gradebook::start(&class.app).await;
        let (container, scopes) = (book.container(), scopes(offered).join(" "));
        let context = format!(
            "INSERT INTO lti_contexts (platform_id, deployment_id, external_id, title, classroom_id, line_items_url, grade_scopes)
             VALUES (1, '{LMS_DEPLOYMENT}', 'course-1', 'Networks', 1, '{container}', '{scopes}')"
        );
        let people = "INSERT INTO lti_people (platform_id, subject) SELECT 1, 'person-' || id FROM students";
        let lines =
            "UPDATE students SET lti_person_id = (SELECT id FROM lti_people WHERE subject = 'person-' || students.id)";
        for statement in [&context, people, lines] {
            class.app.execute(statement).await.unwrap();
        }
        Self { class, book }
    }

    /// The exam is closed. The first student has 2 of 2, the second 1, and the third was absent.
    async fn without_activity(offered: &[&str]) -> (Self, Sitting) {
        let class = Class::new(3).await;
        class.moves("start").await;
        class.sit(0, &["right", "right"]).await;
        let second = class.sit(1, &["right", "wrong"]).await;
        class.moves("close").await;
        (Self::of(class, offered).await, second)
    }

    /// That, with an activity whose line item is the first.
    async fn sat(offered: &[&str]) -> (Self, Sitting) {
        let (tied, second) = Self::without_activity(offered).await;
        tied.add_activity(1).await;
        (tied, second)
    }

    async fn add_activity(&self, evaluation: i64) {
        let link = format!("link-{}", self.book.contents().items.len() + 1);
        let item = self.book.add(json!({ "resourceLinkId": link }));
        let link = format!(
            "INSERT INTO lti_links (context_id, external_id, evaluation_id, line_item_url) VALUES (1, '{link}', {evaluation}, '{item}')"
        );
        self.class.app.execute(&link).await.unwrap();
    }

    /// Each job may ask for one of the other kind.
    async fn deliver(&self) {
        let due = |second: i64| format!("jobs WHERE run_at / 1000 <= {second} AND claimed_until / 1000 <= {second}");
        while self.class.app.count(&due(self.book.lms.now())).await > 0 {
            self.class.app.run_jobs().await;
        }
    }

    async fn wait(&self, seconds: u64) {
        self.class.app.pass(std::time::Duration::from_secs(seconds));
        self.deliver().await;
    }

    /// Gives the first line item afterwards.
    async fn moves(&self, steps: &str) -> String {
        self.class.moves(steps).await;
        self.delivered().await
    }

    async fn delivered(&self) -> String {
        self.deliver().await;
        self.book.column(0)
    }

    async fn status(&self) -> Value {
        self.class.get("/lms-grades").await["column"].take()
    }

    /// How many have arrived, wait and were refused.
    async fn counts(&self) -> Value {
        let status = self.status().await;
        json!([status["arrived"], status["waiting"], status["refused"]])
    }

    async fn students(&self) -> Value {
        self.class.teacher.get(&format!("{GRADES}/evaluation-1")).await.expect(200)
    }

    async fn send_again(&self, body: Value) -> Value {
        let count =
            self.class.teacher.post(&format!("{GRADES}/evaluation-1/send"), body).await.expect(200)["count"].take();
        self.deliver().await;
        count
    }

    /// Overrides the points for the second question.
    async fn give(&self, sitting: &Sitting, points: f64, revision: i64) {
        let grade = json!({ "points": points, "comment": "On a second look.", "revision": revision });
        self.class.teacher.put(&sitting.grades(1), grade).await.expect(200);
    }
}

#[track_caller]
fn assert_says(text: &Value, words: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(words)), "{text}");
}

#[tokio::test]
async fn a_stored_fault_is_told_in_the_language_of_whoever_reads_it() {
    let (tied, _) = Tied::without_activity(&["score"]).await;
    tied.class.moves("release").await;
    tied.deliver().await;
    let french = tied.class.teacher.with_header("accept-language", "fr");
    let trouble = async || french.get(&format!("{EXAM}/lms-grades")).await.expect(200)["column"]["trouble"].take();
    assert_says(&trouble().await, "aucune colonne pour ces notes");
    assert_says(&tied.status().await["trouble"], "no column for these grades");

    for (stored, told) in [
        (
            "The LMS at https://lms.example sent more than the limit of 16 MiB.",
            "https://lms.example a envoyé plus que la limite de 16",
        ),
        (
            "The LMS refused this grade, and said: “Locked {now}”",
            "a refusé cette note et a répondu\u{a0}: «\u{a0}Locked {now}",
        ),
        ("No catalogue has this.", "No catalogue has this."),
    ] {
        tied.class.app.execute(&format!("UPDATE lti_columns SET trouble = '{stored}'")).await.unwrap();
        assert_says(&trouble().await, told);
    }
}
