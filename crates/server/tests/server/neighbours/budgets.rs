use axum::body::Bytes;

use crate::support::*;

fn mebibytes(count: usize) -> Vec<Bytes> {
    vec![Bytes::from(vec![b' '; 1 << 20]); count]
}

/// Sends the same request until the server takes no more of it, and gives those that it holds.
async fn stall_all(client: &Client, method: &str, path: &str, body: &[Bytes]) -> Vec<impl Send + use<>> {
    let mut in_hand = Vec::new();
    while let Some(request) = client.stall(method, path, body.to_vec()).await {
        in_hand.push(request);
        assert!(in_hand.len() <= 8000);
    }
    in_hand
}

async fn until_admitted(request: impl AsyncFn() -> Reply) -> Reply {
    loop {
        match request().await {
            refused if refused.status == 503 => tokio::task::yield_now().await,
            reply => return reply,
        }
    }
}

#[tokio::test]
async fn one_students_unfinished_bodies_take_only_their_share() {
    let class = Class::with(TestApp::new().await, 2, one_of_each_type()).await;
    class.moves("start").await;
    let (sitting, neighbour) = (class.begin(0).await, class.begin(1).await);
    let (client, answer) = (&neighbour.student, format!("{}/answers/1", neighbour.address));
    let in_hand = [
        stall_all(client, "POST", "/app/api/pools", &mebibytes(4)).await,
        stall_all(client, "POST", "/app/api/pools", &[]).await,
        stall_all(client, "PUT", &answer, &mebibytes(1)).await,
        stall_all(client, "PUT", &answer, &[]).await,
    ];
    assert_eq!(in_hand.each_ref().map(Vec::len), [18, 232, 1, 63]);
    let refused = client.get("/app/api/me").await;
    assert_eq!((refused.expect(503)["error"].as_str(), refused.header("retry-after")), (Some("overloaded"), "2"));
    assert!(client.get("/api/v1/quizzes").await.expect(503)["detail"].is_string());

    sitting.say(5, &[&"word ".repeat(19_000)]).await.expect(200);
    class.teacher.upload(&format!("{POOL}/import"), bank_of(1) + &"\n".repeat(2 << 20)).await.expect(200);
    class.app.anonymous().get("/ready").await.expect(200);
    drop(in_hand);
    until_admitted(async || client.get("/app/api/me").await).await.expect(200);
}

#[tokio::test]
async fn saves_have_a_reserve_that_no_crowd_can_take() {
    let app = TestApp::builder().variable("QUIZ_MAX_REQUESTS", "200").start().await;
    let class = Class::with(app, 6, one_of_each_type()).await;
    class.moves("start").await;
    let (sitting, mut in_hand) = (class.begin(0).await, Vec::new());
    for body in [mebibytes(4), Vec::new()] {
        for student in &class.students[1..] {
            in_hand.extend(stall_all(student, "POST", "/app/api/pools", &body).await);
        }
    }
    assert_eq!(in_hand.len(), 200);
    class.teacher.get("/app/api/me").await.expect(503);
    sitting.say(5, &[&"word ".repeat(19_000)]).await.expect(200);
    sitting.submit().await;
}

#[tokio::test]
async fn an_address_has_a_share_and_readiness_says_when_saves_have_no_room() {
    let class =
        Class::with(TestApp::builder().variable("QUIZ_MAX_REQUESTS", "8").start().await, 2, [mcq("One?")]).await;
    let (school, home) =
        (class.app.anonymous().at_address([192, 0, 2, 1]), class.app.anonymous().at_address([192, 0, 2, 2]));
    let mut in_hand = stall_all(&school, "POST", "/app/api/session", &[]).await;
    assert_eq!(
        (in_hand.len(), school.get("/app/api/site").await.status, home.get("/app/api/site").await.status),
        (2, 503, 200)
    );
    class.students[0].at_address([192, 0, 2, 1]).get("/app/api/me").await.expect(200);

    for student in &class.students {
        school.get("/ready").await.expect(200);
        in_hand.extend(stall_all(student, "PUT", "/app/api/attempts/1/answers/1", &[]).await);
    }
    assert_eq!((school.get("/ready").await.status, school.get("/health").await.status), (503, 200));
}

#[tokio::test]
async fn replies_that_are_not_read_take_only_their_readers_share() {
    let class = Class::new(1).await;
    let student = &class.students[0];
    student.create_quiz("net").await;
    for number in 0..9 {
        student.add(question(&format!("{number} {}", "long ".repeat(19_990)))).await;
    }
    let mut unread = Vec::new();
    loop {
        match student.open("GET", "/api/v1/quizzes/net/questions", "").await {
            reply if reply.status() == 200 && unread.len() < 100 => unread.push(reply),
            reply => break assert_eq!(reply.status(), 503),
        }
    }
    assert!((80..90).contains(&unread.len()), "{} replies of 0.9 MB", unread.len());
    unread.pop();
    student.get("/api/v1/quizzes/net/questions").await.expect(200);
}
