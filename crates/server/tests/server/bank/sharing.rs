use super::{COLLEAGUE, with, with_pool};
use crate::support::*;

/// Every route under a pool, aimed at the things that the pool has first.
fn routes_of_a_pool(app: &TestApp) -> Vec<(String, String)> {
    let routes = app.server.routes().iter().filter(|route| route.path.starts_with("/app/api/pools/{id}"));
    let first = |part| match part {
        "{mark}" => "important",
        _ if str::starts_with(part, '{') => "1",
        _ => part,
    };
    routes
        .map(|route| (route.method.to_string(), route.path.split('/').map(first).collect::<Vec<_>>().join("/")))
        .collect()
}

/// Sends whichever body the route takes, so that the refusal is the loader's.
async fn attempt(client: &Client, method: &str, path: &str) -> Reply {
    let body = match path.rsplit('/').next().unwrap() {
        "import" | "images" if method == "POST" => return client.upload(path, bank_of(1)).await,
        "members" => json!({ "email": COLLEAGUE, "role": "owner" }),
        "marks" | "plan" => json!({}),
        "questions" if path.contains("/offline/") => return client.get(&format!("{path}?ids=1")).await,
        "sittings" => {
            let (me, at) = (client.get("/app/api/me").await.expect(200)["id"].take(), "2026-01-01T00:00:00Z");
            let answer =
                json!({ "questionId": 1, "version": 1, "publishedAt": at, "layout": [], "answer": null, "at": at });
            json!({ "key": "k", "userId": me, "mode": "due", "keptAt": at, "sentAt": at, "answers": [answer] })
        }
        "bulk" => json!({ "ids": [1], "action": "delete" }),
        "restore" | "discard-draft" => json!({ "revision": 1 }),
        _ if path.contains("/questions") => with(mcq("Changed"), json!({ "revision": 1 })),
        _ => json!({ "name": "Changed" }),
    };
    client.send(method, path, body.to_string()).await
}

#[tokio::test]
async fn a_stranger_finds_no_pool_and_a_reader_changes_nothing() {
    let (app, owner, pool) = with_pool().await;
    owner.publish(&pool, mcq("Mine")).await;
    let (reader, admin) = (app.add_user(COLLEAGUE, "teacher").await, app.add_user("admin@example.org", "admin").await);
    owner.share(&pool, COLLEAGUE, "reader").await;
    for (method, path) in routes_of_a_pool(&app) {
        let (hidden, missing) = (attempt(&admin, &method, &path).await, path.replacen("/1", "/999", 1));
        assert_eq!(hidden.expect(404), attempt(&admin, &method, &missing).await.expect(404), "{method} {path}");
        let is_readers_own = path.contains("/marks") || path.contains("/offline/") || path.ends_with("/plan");
        if method != "GET" && !is_readers_own {
            attempt(&reader, &method, &path).await.refused(403, "role_required");
        }
    }
    assert_eq!(reader.found(&pool, "").await, json!(["Mine"]));
    assert_eq!(admin.get("/app/api/pools").await.expect(200), json!([]));
}

#[tokio::test]
async fn a_contributor_edits_and_only_an_owner_manages() {
    let (app, owner, pool) = with_pool().await;
    let colleague = app.add_user(COLLEAGUE, "teacher").await;
    let member = owner.share(&pool, "Colleague@Example.org", "contributor").await;
    colleague.publish(&pool, mcq("Ours")).await;
    colleague.patch(&pool, json!({ "name": "Mine" })).await.expect(403);
    colleague.delete(&pool).await.expect(403);
    assert_eq!(colleague.get("/api/v1/quizzes").await.expect(200), json!([]));
    colleague.delete(&format!("{pool}/members/{}", member["id"])).await.expect(200);
    colleague.get(&pool).await.expect(404);
}

#[tokio::test]
async fn any_account_shares_and_what_is_shared_is_practised_by_its_name() {
    let (app, owner, pool) = with_pool().await;
    owner.publish(&pool, mcq("The teacher's")).await;
    let (student, friend) =
        (app.add_user("a@example.org", "student").await, app.add_user("b@example.org", "student").await);
    let own = student.create_pool("Net").await;
    student.publish(&own, mcq("The student's")).await;
    assert_eq!(student.share(&own, "b@example.org", "reader").await["isStudent"], true);

    let tutor = app.token_of(&friend, "quiz").await;
    let first_of = async |name: &str| {
        tutor.tool("practice", json!({ "action": "start", "quiz_name": name })).await["question"]["text"].take()
    };
    assert_eq!(first_of("net").await, "The student's");
    owner.share(&pool, "b@example.org", "reader").await;
    assert_eq!(each(&tutor.tool("list_quizzes", json!({})).await, "name"), json!(["net-1", "net-2"]));
    assert_eq!((first_of("net-1").await, first_of("net-2").await), (json!("The teacher's"), json!("The student's")));
    student.get(&pool).await.expect(404);
}

#[tokio::test]
async fn a_teachers_keys_go_to_an_unconfirmed_address_only_from_whoever_invited_it() {
    let (app, owner, pool) = with_pool().await;
    app.add_user("student@example.org", "student").await;
    app.execute("UPDATE users SET email_verified = FALSE WHERE role = 'student'").await.unwrap();
    let offer = async |email| owner.put(&format!("{pool}/members"), json!({ "email": email, "role": "reader" })).await;
    offer("nobody@example.org").await.refused(422, "No account");
    offer("student@example.org").await.refused(422, "Nobody has confirmed");
    app.execute("UPDATE users SET invited_by = 1 WHERE role = 'student'").await.unwrap();
    offer("student@example.org").await.expect(200);
}

#[tokio::test]
async fn a_teacher_who_becomes_a_student_loses_what_was_shared_with_the_teacher() {
    let (app, owner, pool) = with_pool().await;
    let demoted = app.browser(COLLEAGUE, "teacher").await;
    let member = owner.share(&pool, COLLEAGUE, "reader").await;
    owner.patch(&format!("/app/api/admin/users/{}", member["id"]), json!({ "role": "student" })).await.expect(200);
    demoted.get(&pool).await.expect(404);
}

#[tokio::test]
async fn super_powers_open_every_pool_for_an_hour() {
    let (app, _, pool) = with_pool().await;
    let admin = app.browser("admin@example.org", "admin").await;
    admin.get(&pool).await.expect(404);
    admin.post("/app/api/admin/super-powers", json!({})).await.expect(200);
    admin.get(&pool).await.expect(200);
    app.token_of(&admin, "api").await.get(&pool).await.expect(404);
    app.pass(HOUR);
    admin.get(&pool).await.expect(404);
}

#[tokio::test]
async fn the_study_api_deletes_nothing_from_a_shared_pool() {
    let (app, owner, pool) = with_pool().await;
    owner.publish(&pool, mcq("Shared")).await;
    app.add_user(COLLEAGUE, "teacher").await;
    owner.share(&pool, COLLEAGUE, "reader").await;
    for path in ["", "/questions", "/questions/1"] {
        owner.delete(&format!("/api/v1/quizzes/net{path}")).await.refused(409, "is shared");
    }
    owner.upload("/app/api/imports?name=net&replace=true", bank_of(1)).await.refused(409, "is shared");
    assert_eq!(owner.found(&pool, "").await, json!(["Shared"]));
}

#[tokio::test]
async fn a_reader_copies_questions_with_their_pictures() {
    let (app, owner, pool) = with_pool().await;
    let picture = owner.upload(&format!("{pool}/images"), PICTURE).await.expect(201);
    let prompt = format!("![a]({})", picture["url"].as_str().unwrap());
    let id = owner.publish(&pool, with(mcq(&prompt), json!({ "format": "markdown" }))).await;
    let reader = app.add_user(COLLEAGUE, "teacher").await;
    owner.share(&pool, COLLEAGUE, "reader").await;
    let own = reader.create_pool("Copies").await;
    let copy = json!({ "ids": [id], "action": "copy", "poolId": 2 });
    owner.post(&format!("{pool}/questions/bulk"), copy.clone()).await.expect(404);
    assert_eq!(reader.post(&format!("{pool}/questions/bulk"), copy).await.expect(200)["count"], 1);
    assert_eq!(reader.get(&format!("{own}/images/{}", picture["id"].as_str().unwrap())).await.text, PICTURE);
}
