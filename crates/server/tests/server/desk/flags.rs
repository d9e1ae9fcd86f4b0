//! Flagging an answer for the owners.

use super::*;

async fn flag(by: &Marker, spot: &Value, note: &str) -> Reply {
    by.client.post(&by.at("flags"), json!({ "attemptId": spot["attemptId"], "part": spot["part"], "note": note })).await
}

#[tokio::test]
async fn a_flagged_answer_waits_for_an_owner_and_goes_back_with_their_reply() {
    let team = Team::with_essays(2).await;
    let (ana, ben) = (team.appoint("ana", "grader").await, team.appoint("ben", "grader").await);
    let assistant = team.appoint("cho", "assistant").await;
    let hers = ana.next(json!({})).await;
    let spot = &hers["held"][0];
    flag(&ana, spot, " ").await.refused(422, "The flag's note is empty.");
    flag(&ana, spot, &"x".repeat(2001)).await.refused(422, "2000 characters");
    flag(&ana, &json!({ "attemptId": spot["attemptId"], "part": 0 }), "Odd").await.refused(422, "no such part");
    flag(&ben, spot, "Odd").await.expect(404);
    let raised = flag(&ana, spot, " Is this copied? ").await.expect(201);
    assert_eq!([&raised["attemptId"], &raised["raisedBy"]], [&spot["attemptId"], &json!(null)]);
    flag(&ana, spot, "Again").await.refused(409, "already_flagged");

    ana.grade(&hers["held"][1], json!({ "points": 3 })).await.expect(200);
    let rest = ana.next(json!({ "keep": hers["held"] })).await;
    assert_eq!([&rest["held"], &rest["ungraded"]], [&json!([]), &json!(1)]);
    assert_eq!(ben.next(json!({})).await["held"], json!([]));
    assert_eq!(ben.listed().await["flags"], json!([]));
    assert_eq!(ben.client.get(&format!("{EXAM}/marking")).await.expect(200)["flags"], json!([]));
    let open = team.class.get("/marking").await["flags"].take();
    assert_eq!(each(&open, "note"), json!(["Is this copied?"]));
    assert_eq!(
        [&open[0]["raisedBy"], &open[0]["attemptId"]],
        [&json!("ana"), &json!(texts(&hers)[0].parse::<i64>().unwrap() + 1)]
    );

    let address = format!("{EXAM}/marking/flags/{}", raised["id"]);
    let settle =
        async |by: &Marker| by.client.post(&format!("{address}/settle"), json!({ "reply": "It is not." })).await;
    ben.client.delete(&address).await.expect(404);
    settle(&ana).await.expect(404);
    settle(&assistant).await.refused(403, "role_required");
    settle(&team.owner).await.expect(200);
    settle(&team.owner).await.refused(409, "flag_settled");
    ana.client.delete(&address).await.refused(409, "flag_settled");
    assert_eq!(team.class.get("/marking").await["flags"], json!([]));

    let his = ben.next(json!({})).await;
    assert_eq!(texts(&his), texts(&hers)[..1]);
    assert_eq!(
        [&his["flags"][0]["reply"], &his["flags"][0]["attemptId"]],
        [&json!("It is not."), &his["held"][0]["attemptId"]]
    );
    let second = flag(&ben, &his["held"][0], "A slip").await.expect(201);
    ben.client.delete(&format!("{EXAM}/marking/flags/{}", second["id"])).await.expect(200);
    assert_eq!(ben.next(json!({})).await["held"], his["held"]);

    ben.grade(&his["held"][0], json!({ "points": 1 })).await.expect(200);
    team.class.moves("release").await;
    for (student, client) in team.class.students.iter().enumerate() {
        let review = client.get(&format!("/app/api/attempts/{}/review", student + 1)).await;
        assert!(review.status == 200 && !review.text.contains("copied") && !review.text.contains("It is not."));
    }
}
