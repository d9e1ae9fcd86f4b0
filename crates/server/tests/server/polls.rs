use crate::support::*;

const POLL: &str = "/app/api/polls/1";

/// Gives the address of its ballot.
async fn prepare(class: &Class, poll: Value) -> String {
    format!(
        "/app/api/ballots/{}",
        class.teacher.post("/app/api/polls", poll).await.expect(201)["code"].as_str().unwrap()
    )
}

async fn phone(class: &Class, ballot: &str) -> Client {
    class.app.anonymous().with_cookies_of(&class.app.anonymous().get(ballot).await)
}

async fn vote(voter: &Client, ballot: &str, answer: Value) -> Reply {
    voter.post(&format!("{ballot}/vote"), json!({ "answer": answer })).await
}

#[tokio::test]
async fn the_audience_is_shown_each_part_only_when_the_teacher_chooses() {
    let class = Class::with(TestApp::new().await, 0, one_of_each_type()).await;
    let ballot = prepare(&class, json!({ "questionId": 1 })).await;
    let (voter, tcp) = (phone(&class, &ballot).await, json!({ "selected": [1] }));
    let mut events = voter.events(&format!("{}/events", ballot.to_lowercase())).await;
    assert_eq!(events.data().await, json!({ "state": "draft", "question": null, "tally": null, "key": null }));
    vote(&voter, &ballot, tcp.clone()).await.refused(409, "poll_not_open");

    class.teacher.patch(POLL, json!({ "open": true })).await.expect(200);
    let open = events.data().await;
    assert!(open["question"].to_string().contains("retransmits") && !open.to_string().contains("SECRET"));
    let voted = vote(&voter, &ballot, tcp.clone()).await.expect(200);
    assert_eq!((&voted["answer"], &voted["tally"], &voted["key"]), (&tcp, &Value::Null, &Value::Null));

    class.teacher.patch(POLL, json!({ "showTally": true })).await.expect(200);
    let counted = events.data().await;
    assert_eq!((each(&counted["tally"]["bars"], "votes"), &counted["key"]), (json!([0, 1]), &Value::Null));
    class.teacher.patch(POLL, json!({ "showKey": true })).await.expect(200);
    let revealed = events.data().await;
    assert_eq!((&revealed["state"], &revealed["key"]["rightBars"]), (&json!("closed"), &json!([1])));
    vote(&phone(&class, &ballot).await, &ballot, tcp).await.refused(409, "poll_not_open");
    class.teacher.patch(POLL, json!({ "open": true })).await.expect(200);
    assert_eq!(events.data().await["key"], Value::Null);
}

#[tokio::test]
async fn a_phone_votes_once_even_in_a_race_and_the_projector_hears_of_it() {
    let class = Class::new(0).await;
    let ballot = prepare(&class, json!({ "questionId": 1 })).await;
    class.teacher.patch(POLL, json!({ "open": true })).await.expect(200);
    let (voter, mut projector) = (phone(&class, &ballot).await, class.teacher.events(&format!("{POLL}/events")).await);
    assert_eq!(projector.data().await["votes"], 0);
    for bad in [
        json!({ "selected": [] }),
        json!({ "selected": [7] }),
        json!({ "selected": [0, 1] }),
        json!({ "text": "right" }),
    ] {
        vote(&voter, &ballot, bad).await.expect(422);
    }
    let (one, other) = tokio::join!(
        vote(&voter, &ballot, json!({ "selected": [0] })),
        vote(&voter, &ballot, json!({ "selected": [1] }))
    );
    assert_eq!(one.status + other.status, 200 + 409);
    assert_eq!(projector.data().await["votes"], 1);
}

#[tokio::test]
async fn typed_answers_that_mean_the_same_share_a_bar() {
    let class = Class::with(TestApp::new().await, 0, one_of_each_type()).await;
    let ballot = prepare(&class, json!({ "questionId": 2 })).await;
    class.teacher.patch(POLL, json!({ "open": true })).await.expect(200);
    let rare = (0..13).map(|number| format!("guess {number}"));
    for text in ["<b>DNS</b>", "Secret resolver", " secret  RESOLVER"].map(str::to_owned).into_iter().chain(rare) {
        vote(&phone(&class, &ballot).await, &ballot, json!({ "text": text })).await.expect(200);
    }
    let poll = class.teacher.get(POLL).await.expect(200);
    let tally = &poll["tally"];
    assert_eq!(
        (&tally["bars"][0], &tally["bars"][1]["text"]),
        (&json!({ "text": "Secret resolver", "votes": 2 }), &json!("<b>DNS</b>"))
    );
    assert_eq!((&tally["votes"], &tally["others"], &poll["key"]["rightBars"]), (&json!(16), &json!(3), &json!([0])));
}

#[tokio::test]
async fn a_number_has_one_bar_however_it_is_written() {
    let answers = json!([{ "number": 9.81, "tolerance": 0.05, "unit": "m/s^2" }]);
    let question = json!({ "type": "short", "config": { "prompt": "What is g?", "answers": answers } });
    let class = Class::with(TestApp::new().await, 0, [question]).await;
    let ballot = prepare(&class, json!({ "questionId": 1 })).await;
    class.teacher.patch(POLL, json!({ "open": true })).await.expect(200);
    let bars: [&[&str]; 7] = [
        &["9.81", "9,81", "9.810", "+9.81", "981e-2", "9,81 m/s²", "٩٫٨١"],
        &["1000", "1 000", "1e3 m/s^2"],
        &["0", "-0"],
        &["9.81 kg", "9,81kg"],
        &["9.8"],
        &["9.81 N"],
        &["ten"],
    ];
    for text in bars.concat() {
        vote(&phone(&class, &ballot).await, &ballot, json!({ "text": text, "locale": "fr" })).await.expect(200);
    }
    let poll = class.teacher.get(POLL).await.expect(200);
    assert_eq!(poll["tally"]["bars"], json!(bars.map(|alike| json!({ "text": alike[0], "votes": alike.len() }))));
    assert_eq!(poll["key"]["rightBars"], json!([0, 4]));
}

#[tokio::test(flavor = "multi_thread")]
async fn votes_that_share_a_commit_raise_each_bar_once_each() {
    let mut question = mcq("Which?");
    question["config"]["choices"][2]["correct"] = json!(true);
    let class = Class::with(TestApp::new().await, 0, [question]).await;
    let ballot = prepare(&class, json!({ "questionId": 1 })).await;
    class.teacher.patch(POLL, json!({ "open": true })).await.expect(200);
    let votes = (0..60).map(async |number| {
        let (voter, answer) = (phone(&class, &ballot).await, json!({ "selected": [number % 2, 2] }));
        tokio::join!(vote(&voter, &ballot, answer.clone()), vote(&voter, &ballot, answer));
    });
    futures_util::future::join_all(votes).await;
    let tally = class.teacher.get(POLL).await.expect(200)["tally"].take();
    assert_eq!((each(&tally["bars"], "votes"), &tally["votes"]), (json!([30, 30, 60]), &json!(60)));
    assert_eq!(class.teacher.get("/app/api/polls").await.expect(200)[0]["votes"], 60);
}

#[tokio::test]
async fn a_classrooms_poll_takes_one_vote_from_each_of_its_students() {
    let class = Class::new(1).await;
    let public = prepare(&class, json!({ "questionId": 1, "classroomId": 1 })).await;
    let (own, answer) = (public.replace("/ballots", "/me/ballots"), json!({ "selected": [1] }));
    class.teacher.patch(POLL, json!({ "open": true })).await.expect(200);
    for address in [public.clone(), format!("{public}/events")] {
        class.app.anonymous().get(&address).await.refused(403, "sign_in_required");
    }
    vote(&class.app.anonymous(), &public, answer.clone()).await.refused(403, "sign_in_required");
    vote(&class.app.passwordless_user("outsider@example.org").await, &own, answer.clone())
        .await
        .refused(403, "not_in_classroom");
    vote(&class.students[0], &own, answer.clone()).await.expect(200);
    vote(&class.students[0], &own, answer).await.refused(409, "already_voted");
}

#[tokio::test]
async fn a_poll_is_its_teachers_alone_and_takes_only_two_types() {
    let class = Class::with(TestApp::new().await, 1, one_of_each_type()).await;
    class.teacher.post("/app/api/polls", json!({ "questionId": 3 })).await.refused(422, "mcq or short");
    let ballot = prepare(&class, json!({ "questionId": 1 })).await;
    let colleague = class.app.add_user("colleague@example.org", "teacher").await;
    colleague.post("/app/api/polls", json!({ "questionId": 1 })).await.expect(404);
    for stranger in [&colleague, &class.students[0]] {
        for method in ["GET", "PATCH", "DELETE"] {
            stranger.send(method, POLL, "{}").await.expect(404);
        }
    }
    class.teacher.delete(POLL).await.expect(200);
    class.app.anonymous().get(&ballot).await.refused(404, "No poll has that code");
}

#[tokio::test]
async fn a_poll_takes_ten_thousand_votes_and_keeps_unlike_answers_apart() {
    let class = Class::with(TestApp::new().await, 0, one_of_each_type()).await;
    let ballot = prepare(&class, json!({ "questionId": 2 })).await;
    class.teacher.patch(POLL, json!({ "open": true })).await.expect(200);
    // No vote stands behind these counts, so a tally that went through the votes would miss them.
    class.app.execute("UPDATE polls SET votes = 9998").await.unwrap();
    let crowd = "INSERT INTO poll_bars (poll_id, gist, is_right, typed, votes) VALUES (1, 'x', FALSE, 'x', 9998)";
    class.app.execute(crowd).await.unwrap();
    for text in ["10²", "102"] {
        vote(&phone(&class, &ballot).await, &ballot, json!({ "text": text })).await.expect(200);
    }
    vote(&phone(&class, &ballot).await, &ballot, json!({ "text": "late" })).await.refused(409, "poll_full");
    assert_eq!(each(&class.teacher.get(POLL).await.expect(200)["tally"]["bars"], "votes"), json!([9998, 1, 1]));
}

#[tokio::test]
async fn a_picture_in_the_explanation_is_held_back_with_the_key() {
    let class = Class::new(0).await;
    let mut pictures = Vec::new();
    for file in [PICTURE.to_owned(), format!("{PICTURE}\n")] {
        let uploaded = class.teacher.upload(&format!("{POOL}/images"), file).await.expect(201);
        pictures.push(uploaded["id"].as_str().unwrap().to_owned());
    }
    let mut question = mcq(&format!("![](image:{})", pictures[0]));
    (question["format"], question["explanation"]) = (json!("markdown"), json!(format!("![](image:{})", pictures[1])));
    let ballot = prepare(&class, json!({ "questionId": class.teacher.publish(POOL, question).await })).await;
    class.app.execute("DELETE FROM pool_pictures").await.unwrap();
    for (change, expected) in
        [(json!({}), [404, 404]), (json!({ "open": true }), [200, 404]), (json!({ "showKey": true }), [200, 200])]
    {
        class.teacher.patch(POLL, change).await.expect(200);
        for (picture, status) in pictures.iter().zip(expected) {
            assert_eq!(class.app.anonymous().get(&format!("{ballot}/images/{picture}")).await.status, status);
        }
    }
}
