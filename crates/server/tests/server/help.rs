use crate::support::Step::{Calls, Fails, Hangs, Says};
use crate::support::*;

async fn school(steps: Vec<Step>, timeout: &str) -> (Class, Model) {
    let model = Model::start(steps).await;
    let app = TestApp::builder().variable("QUIZ_LLM_URL", &model.url).variable("QUIZ_LLM_MODEL", "test");
    let app = app.variable("QUIZ_LLM_KEY", MODEL_KEY).variable("QUIZ_LLM_TIMEOUT", timeout).start().await;
    (Class::with(app, 2, [mcq("First?"), mcq("What did Quirin ask?")]).await, model)
}

async fn ask(class: &Class, question: &str) -> Reply {
    let reply = class.teacher.post("/app/api/help", json!({ "question": question })).await;
    assert_eq!(class.app.count("api_tokens").await, 0, "the token ends with its question");
    reply
}

#[tokio::test]
async fn the_provider_gets_released_grades_and_no_students_name() {
    let calls = vec![
        ("get_classroom_results", r#"{"classroomId": 1}"#),
        ("list_questions", r#"{"poolId": 1, "search": "ask STUDENT2"}"#),
        ("get_question", r#"{"questionId": 2}"#),
        ("read_guide", r#"{"page": "index"}"#),
    ];
    let (class, model) = school(vec![Calls(calls), Says("**STUDENT1** passed. Write to ADDRESS2.")], "90").await;
    for (line, name) in [(1, "Zoë *Xanthe*"), (2, "Quirin")] {
        let student = json!({ "email": format!("pupil{}@example.org", line - 1), "name": name });
        class.teacher.put(&format!("{CLASSROOM}/students/{line}"), student).await.expect(200);
    }
    class.moves("start").await;
    class.sit(0, &["right", "right"]).await;
    class.moves("close release").await;
    let unreleased = class
        .teacher
        .post(&format!("{EXAM}/copy"), json!({ "classroomId": 1, "title": "Unreleased" }))
        .await
        .expect(201);
    class.teacher.post(&format!("/app/api/evaluations/{}/start", unreleased["id"]), json!({})).await.expect(200);

    let earlier = json!([{ "question": "Who is pupil1@example.org?", "answer": r"Quirin, not Zoë \*Xanthe\*." }]);
    let question = json!({ "question": "How did zoe and QUIRIN do?", "earlier": earlier, "page": "/classrooms/1" });
    let reply = class.teacher.post("/app/api/help", question).await.expect(200);
    assert_eq!(reply["answer"], r"**Zoë \*Xanthe\*** passed. Write to pupil1@example.org.");
    assert_eq!(reply["consulted"].as_array().unwrap().len(), 4);

    let sent = json!(model.requests()).to_string().to_lowercase();
    for private in ["zoë", "zoe", "xanthe", "quirin", "pupil0", "pupil1", "quiz_ast_"] {
        assert!(!sent.contains(private), "{private}");
    }
    assert!(sent.contains("how did student1 and student2 do?"));
    let results = model.results();
    let grades: Value = serde_json::from_str(&results[0]).unwrap();
    assert_eq!(
        (each(&grades["evaluations"], "title"), each(&grades["students"], "student")),
        (json!(["Midterm"]), json!(["STUDENT1", "STUDENT2"]))
    );
    assert_eq!(
        (&grades["students"][0]["grades"][0]["text"], &grades["students"][1]["grades"]),
        (&json!("100"), &json!([null]))
    );
    assert!(results[1].contains("What did STUDENT2 ask?") && results[3].contains("# Getting started"));
}

#[tokio::test]
async fn it_has_the_reading_tools_alone_and_the_teachers_rights() {
    let calls = vec![
        ("create_pool", r#"{"name": "No"}"#),
        ("get_course", r#"{"courseId": "#),
        ("get_course", r#"{"course": 1}"#),
        ("get_classroom_results", r#"{"classroomId": 2}"#),
        ("list_courses", ""),
    ];
    let (class, model) = school(vec![Calls(calls), Says("Done.")], "90").await;
    let colleague = class.app.add_user("colleague@example.org", "teacher").await;
    colleague.post("/app/api/courses", json!({ "name": "Other", "code": "O" })).await.expect(201);
    colleague.post("/app/api/courses/2/classrooms", json!({ "name": "Theirs" })).await.expect(201);
    assert_eq!(ask(&class, "Make a pool").await.expect(200)["answer"], "Done.");
    let told = ["no tool named", "not a JSON object", "no argument 'course'", "no such classroom", "Networks"];
    for (result, words) in model.results().iter().zip(told) {
        assert!(result.contains(words), "{result}");
    }
    assert_eq!((model.requests()[0]["tools"].as_array().unwrap().len(), class.app.count("pools").await), (18, 1));
}

#[tokio::test]
async fn a_providers_failure_is_a_plain_message() {
    for (step, status, words) in [
        (Fails(429, "slow down"), 429, "no more questions for now"),
        (Fails(401, "the key was sk-123"), 502, "QUIZ_LLM_KEY"),
        (Fails(503, ""), 502, "has a fault"),
        (Fails(200, "<html>"), 502, "no answer"),
        (Says(" "), 502, "gave no answer"),
        (Hangs, 504, "took too long"),
    ] {
        let (class, model) = school(vec![step], if status == 504 { "1" } else { "90" }).await;
        let reply = ask(&class, "Hello?").await;
        reply.refused(status, words);
        assert!(!reply.text.contains("sk-123") && !reply.text.contains(&model.url));
    }
}

#[tokio::test]
async fn a_model_that_never_stops_calling_is_stopped() {
    let (class, model) = school(vec![Calls(vec![("list_pools", "{}"); 40])], "90").await;
    ask(&class, "Loop").await.refused(502, "no answer in 8 steps");
    assert_eq!(each(&json!(model.requests()[6..]), "tool_choice"), json!(["auto", "none"]));
    assert_eq!(model.results().len(), 7 * 6);
}

#[tokio::test]
async fn it_is_for_teachers_at_a_bounded_rate_once_it_is_turned_on() {
    let off = Class::new(0).await;
    ask(&off, "Hello?").await.refused(404, "help_is_off");
    assert_eq!(off.teacher.get("/app/api/site").await.expect(200)["helpAssistant"], false);

    let (class, model) = school(vec![Says("Hello.")], "90").await;
    class.students[0].post("/app/api/help", json!({ "question": "The key?" })).await.refused(403, "teacher_required");
    ask(&class, &"long ".repeat(1000)).await.refused(422, "limit of 4000");
    for _ in 0..20 {
        ask(&class, "Hello?").await.expect(200);
    }
    ask(&class, "Hello?").await.refused(429, "throttled");
    assert_eq!(model.requests().len(), 20);
}

#[tokio::test]
async fn neither_half_a_name_goes_out_nor_the_models_reasoning_comes_back() {
    let steps = vec![Calls(vec![("get_evaluation", r#"{"evaluationId": 1}"#)]), Says("<think>Hm.</think> Done.")];
    let (class, model) = school(steps, "90").await;
    let student = json!({ "email": "pupil0@example.org", "name": "Maximilian" });
    class.teacher.put(&format!("{CLASSROOM}/students/1"), student).await.expect(200);
    let long =
        class.teacher.publish(POOL, mcq("A question that was written for our good students like Maximilian.")).await;
    class.set(json!({ "items": [{ "questionId": long }] })).await;
    assert_eq!(ask(&class, "What is in it?").await.expect(200)["answer"], "Done.");
    assert!(model.results()[0].contains("students like …"), "{:?}", model.results());
}
