use super::*;

fn letter_of(question: &Value, text: &str) -> String {
    let position = question["choices"].as_array().unwrap().iter().position(|choice| choice == text).unwrap();
    char::from(b'a' + position as u8).to_string()
}

#[tokio::test]
async fn an_assistant_tutors_through_every_type_by_letters() {
    let (app, owner) = with_every_type().await;
    let tutor = app.token("quiz").await;
    let mut next = tutor.tool("practice", json!({ "action": "start", "quiz_name": "net", "mode": "ordered" })).await;
    for position in 1..=5 {
        assert!(!next.to_string().contains("SECRET"));
        let letters = |texts: &[&str]| texts.iter().map(|text| letter_of(&next["question"], text)).collect::<Vec<_>>();
        let answer = match position {
            1 => json!(letters(&["TCP"])[0]),
            2 => json!("SECRET resolver"),
            3 => json!(r#"[80, "TCP"]"#),
            4 => json!(letters(&["22", "53"])),
            _ => json!(letters(&["SYN", "SYN-ACK", "ACK"]).concat()),
        };
        if position == 3 {
            let blanks = next["question"]["blanks"].as_array().unwrap().iter();
            assert_eq!(blanks.map(|choices| choices.as_array().unwrap().len()).collect::<Vec<_>>(), [0, 2]);
        }
        let call = json!({ "action": "answer", "run_id": next["run_id"], "position": position, "answer": answer });
        let mut result = tutor.tool("practice", call.clone()).await;
        assert_eq!(result["correct"], true, "{result}");
        if position == 1 {
            assert_eq!(result["key"], format!("{}. TCP", letters(&["TCP"])[0].to_uppercase()));
            assert_eq!(result["feedback"][letters(&["UDP"])[0].to_uppercase()], "SECRET: it forgets");
        }
        assert_eq!(tutor.tool("practice", call).await, result);
        next = result["next"].take();
    }
    let turned = tutor.tool("practice", json!({ "action": "answer", "run_id": 1, "position": 6 })).await;
    assert_eq!((&turned["correct"], &turned["key"]), (&Value::Null, &json!("SECRET reasons")));
    let rated =
        tutor.tool("practice", json!({ "action": "answer", "run_id": 1, "position": 6, "rating": "again" })).await;
    assert_eq!((&rated["next"], &rated["summary"]), (&Value::Null, &json!({ "score": 5, "total": 6, "pct": 83 })));
    assert_eq!(each(&owner.get("/app/api/pools/1/runs").await.expect(200), "percent"), json!([83]));
    assert_eq!(tutor.tool("practice", json!({ "action": "progress", "quiz_name": "net" })).await["mistakes"], 1);
}

#[tokio::test]
async fn a_letter_is_a_position_even_where_a_choice_is_spelled_like_one() {
    let (_app, owner) = with_bank("- {question: Which came first?, choices: [Go, A, B], answer: Go}").await;
    for (word, outcome) in
        [("A", "right"), ("(a)", "right"), ("A. Go", "right"), ("go", "right"), ("B", "wrong"), ("", "wrong")]
    {
        let run = Run::start(&owner, json!({ "shuffleChoices": false })).await;
        assert_eq!(run.say(1, &[word]).await["item"]["outcome"], outcome, "{word}");
    }
}

#[tokio::test]
async fn a_prompt_carries_what_the_user_filled_in() {
    let user = TestApp::new().await.token("quiz").await;
    assert_eq!(
        each(&user.rpc("prompts/list", json!({})).await["result"]["prompts"], "name"),
        json!(["quiz_me", "write_questions"])
    );
    let prompt =
        user.rpc("prompts/get", json!({ "name": "quiz_me", "arguments": { "quiz_name": "net", "count": "" } })).await;
    assert!(prompt["result"]["messages"][0]["content"]["text"].as_str().unwrap().ends_with("next.\n\nquiz_name: net"));
    assert_eq!(user.rpc("prompts/get", json!({ "name": "other" })).await["error"]["code"], -32602);
}
