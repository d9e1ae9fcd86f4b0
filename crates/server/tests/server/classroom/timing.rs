use std::time::Duration;

use super::*;

const SECOND: Duration = Duration::from_secs(1);

async fn lobby(class: &Class, student: usize) -> Value {
    class.students[student].get(&format!("{EXAM}/lobby")).await.expect(200)
}

async fn give_extra_time(class: &Class, percent: u16) {
    let line = json!({ "email": "pupil0@example.org", "name": "Pupil 0", "extraTime": percent });
    class.teacher.put(&format!("{CLASSROOM}/students/1"), line).await.expect(200);
}

#[tokio::test]
async fn it_opens_on_time_and_a_late_starter_sees_the_true_deadline_beforehand() {
    let class = Class::new(2).await;
    give_extra_time(&class, 25).await;
    class.set(json!({ "durationS": 3600, "opensAt": at("08:00:42"), "closesAt": at("11:00:42") })).await;
    assert_eq!(class.try_move("start").await.expect(200)["state"], "scheduled");
    class.students[1].post(&format!("{EXAM}/attempt"), json!({})).await.refused(409, "not_open");
    class.app.pass(HOUR * 3 + MINUTE * 30);
    for (student, deadline) in [(0, at("11:15:42")), (1, at("11:00:42"))] {
        assert_eq!(lobby(&class, student).await["deadline"], deadline);
        assert_eq!(class.begin(student).await.attempt["deadline"], deadline);
    }
}

#[tokio::test]
async fn extra_time_moves_that_students_close_and_the_exam_waits_for_them() {
    let class = Class::new(2).await;
    give_extra_time(&class, 25).await;
    class.set(json!({ "closesAt": at("08:00:42") })).await;
    class.moves("start").await;
    class.app.pass(HOUR + MINUTE);
    class.students[1].post(&format!("{EXAM}/attempt"), json!({})).await.refused(410, "attempt_closed");
    let sitting = class.begin(0).await;
    assert_eq!(
        (&sitting.attempt["deadline"], &class.get("").await["state"]),
        (&json!(at("08:15:42")), &json!("running"))
    );
    sitting.submit().await;
    assert_eq!(class.get("").await["state"], "closed");
}

#[tokio::test]
async fn an_essay_saved_within_three_seconds_of_the_deadline_is_graded_and_a_later_one_refused() {
    let class = Class::with(TestApp::new().await, 1, [essay()]).await;
    class.set(json!({ "closesAt": at("07:01:42") })).await;
    class.moves("start").await;
    let sitting = class.begin(0).await;
    class.app.pass(MINUTE + SECOND * 3);
    sitting.save(0, json!({ "text": "My last words" }), 1).await.expect(200);
    class.app.pass(Duration::from_millis(1));
    sitting.save(0, json!({ "text": "Too late" }), 2).await.refused(410, "attempt_closed");
    let pile = class.get(&format!("/questions/{}/answers", sitting.attempt["items"][0]["id"])).await;
    assert_eq!(each(&pile["answers"], "answer"), json!([{ "text": "My last words" }]));
    assert_eq!(class.get("").await["state"], "closed");
}

#[tokio::test]
async fn a_save_that_arrived_in_time_counts_however_long_it_queues() {
    let class = Class::new(1).await;
    class.set(json!({ "durationS": 60 })).await;
    class.moves("start").await;
    let sitting = class.begin(0).await;
    let mut blocker = class.app.db.begin().await.unwrap();
    sql("UPDATE all_evaluations SET title = title").run(&mut blocker).await.unwrap();
    let readings = class.app.clock_readings();
    let unblock = async {
        // The gate reads the clock three times, and the handler once more as the save arrives.
        while class.app.clock_readings() < readings + 4 {
            tokio::task::yield_now().await;
        }
        class.app.pass(HOUR);
        blocker.commit().await.unwrap();
    };
    let (saved, ()) = tokio::join!(sitting.say(0, &["right"]), unblock);
    saved.expect(200);
    assert_eq!(class.totals().await, json!([1]));
}

#[tokio::test]
async fn a_pause_stops_the_clock_and_the_saving() {
    let class = Class::new(1).await;
    class.set(json!({ "durationS": 600 })).await;
    class.moves("start").await;
    let sitting = class.begin(0).await;
    class.moves("pause").await;
    sitting.say(0, &["right"]).await.expect(200);
    class.app.pass(HOUR);
    sitting.say(1, &["right"]).await.refused(423, "evaluation_paused");
    class.moves("resume").await;
    assert_eq!(sitting.say(1, &["right"]).await.expect(200)["deadline"], at("08:10:42"));
}

#[tokio::test]
async fn an_extension_reaches_open_pages_and_tells_each_only_its_own_deadline() {
    let class = Class::new(2).await;
    class.set(json!({ "durationS": 600 })).await;
    class.moves("start").await;
    let mut pages = Vec::new();
    for student in 0..2 {
        class.begin(student).await;
        pages.push(class.students[student].events(&format!("{EXAM}/events")).await);
        assert_eq!(pages[student].data().await["deadline"], at("07:10:42"));
    }
    for (extension, deadlines) in [
        (json!({ "minutes": 5 }), ["07:15:42", "07:15:42"]),
        (json!({ "seconds": 60, "studentId": 2 }), ["07:15:42", "07:16:42"]),
    ] {
        class.teacher.post(&format!("{EXAM}/extend"), extension).await.expect(200);
        for (page, deadline) in pages.iter_mut().zip(deadlines) {
            assert_eq!(page.data().await["deadline"], at(deadline));
        }
    }
    class.moves("close").await;
    assert_eq!(pages[0].data().await["openAttemptId"], Value::Null);
}

#[tokio::test]
async fn a_restart_in_mid_exam_keeps_every_deadline() {
    let class = Class::new(2).await;
    class.set(json!({ "durationS": 600, "closesAt": at("07:20:42") })).await;
    class.moves("start").await;
    class.begin(0).await.say(0, &["right"]).await.expect(200);
    class.app.pass(MINUTE * 5);
    class.begin(1).await;

    let restarted = class.app.another_server().await;
    class.app.pass(MINUTE * 6);
    let teacher = Client::in_process(restarted.command_api(Some(TEACHER)).await.unwrap());
    let attempts = each(&teacher.get(&format!("{EXAM}/live")).await.expect(200)["students"], "attempt");
    assert_eq!(each(&attempts, "deadline"), json!([at("07:10:42"), at("07:15:42")]));
    assert_eq!(each(&attempts, "endedAt"), json!([at("07:10:42"), null]));
    class.app.pass(MINUTE * 9);
    assert_eq!(teacher.get(EXAM).await.expect(200)["state"], "closed");
}

#[tokio::test]
async fn a_reopened_attempt_takes_its_unsent_answers_until_release() {
    let class = Class::new(1).await;
    class.moves("start").await;
    let sitting = class.begin(0).await;
    class.moves("close").await;
    class.app.pass(MINUTE);
    sitting.say(0, &["right"]).await.refused(410, "attempt_closed");
    let reopen = async || class.teacher.post(&format!("{}/reopen", sitting.address), json!({ "minutes": 5 })).await;
    reopen().await.expect(200);
    assert_eq!(sitting.say(0, &["right"]).await.expect(200)["deadline"], at("07:06:42"));
    class.try_move("release").await.refused(409, "attempts_open");
    class.app.pass(MINUTE * 6);
    class.moves("release").await;
    assert_eq!(class.totals().await, json!([1]));
    reopen().await.expect(409);
}

#[tokio::test]
async fn the_live_view_shows_who_has_begun_how_far_they_are_and_who_is_offline() {
    let class = Class::new(3).await;
    class.moves("start").await;
    let (silent, heard) = (class.begin(0).await, class.begin(1).await);
    silent.say(0, &["wrong"]).await.expect(200);
    silent.save(1, json!({ "selected": [] }), 1).await.expect(200);
    class.app.pass(MINUTE);
    heard.student.post(&format!("{}/heartbeat", heard.address), json!({})).await.expect(200);
    let attempts =
        each(&class.teacher.events(&format!("{EXAM}/live/events")).await.data().await["students"], "attempt");
    assert_eq!(
        (each(&attempts, "answered"), each(&attempts, "offline")),
        (json!([1, 0, null]), json!([true, false, null]))
    );
}

#[tokio::test]
async fn a_new_closing_time_means_what_it_says_whatever_was_granted_before() {
    let class = Class::new(1).await;
    class.set(json!({ "closesAt": at("08:00:42") })).await;
    class.moves("start").await;
    let sitting = class.begin(0).await;
    let extend = async || class.teacher.post(&format!("{EXAM}/extend"), json!({ "minutes": 10 })).await.expect(200);
    extend().await;
    class.moves("pause").await;
    class.app.pass(MINUTE * 5);
    assert_eq!(class.set(json!({ "closesAt": at("09:00:42") })).await["movedClose"], at("09:00:42"));
    class.moves("resume").await;
    assert_eq!(sitting.read().await["deadline"], at("09:00:42"));
    assert_eq!(extend().await["movedClose"], at("09:10:42"));
    assert_eq!(sitting.read().await["deadline"], at("09:10:42"));

    sitting.submit().await;
    let for_one = json!({ "minutes": 10, "studentId": 1 });
    class.teacher.post(&format!("{EXAM}/extend"), for_one).await.refused(409, "Reopen it instead");
}

#[tokio::test]
async fn two_servers_that_find_an_exam_due_close_it_once() {
    let class = Class::new(2).await;
    class.set(json!({ "closesAt": at("08:00:42") })).await;
    class.moves("start").await;
    class.begin(0).await;
    class.app.execute("CREATE TABLE writes (kind TEXT)").await.unwrap();
    for table in ["all_evaluations", "attempts"] {
        let note = format!("BEGIN INSERT INTO writes VALUES ('{table}');");
        let trigger = format!("CREATE TRIGGER note_{table} AFTER UPDATE ON {table} FOR EACH ROW");
        let statements = match class.app.location {
            quizhall_server::db::Location::File(_) => vec![format!("{trigger} {note} END")],
            _ => vec![
                format!(
                    "CREATE FUNCTION note_{table}() RETURNS trigger LANGUAGE plpgsql AS $$ {note} RETURN NULL; END $$"
                ),
                format!("{trigger} EXECUTE FUNCTION note_{table}()"),
            ],
        };
        for statement in statements {
            class.app.execute(&statement).await.unwrap();
        }
    }
    let elsewhere = Client::in_process(class.app.another_server().await.command_api(Some(TEACHER)).await.unwrap());
    class.app.pass(HOUR * 2);
    let (here, there) = tokio::join!(class.teacher.get(EXAM), elsewhere.get(EXAM));
    assert_eq!([here, there].map(|reply| reply.expect(200)["state"].take()), ["closed", "closed"]);
    assert_eq!((class.app.count("writes WHERE kind = 'attempts'").await, class.app.count("writes").await), (1, 2));
}

#[tokio::test]
async fn after_an_outage_all_whose_time_ran_out_are_reopened_at_once() {
    let class = Class::new(3).await;
    class.set(json!({ "closesAt": at("08:00:42") })).await;
    class.moves("start").await;
    let sittings = [class.begin(0).await, class.begin(1).await, class.sit(2, &[]).await];
    let reopen = async || class.teacher.post(&format!("{EXAM}/reopen"), json!({ "minutes": 5 })).await;
    reopen().await.refused(409, "none_timed_out");
    class.app.pass(HOUR * 2);
    reopen().await.expect(200);
    for (sitting, status) in sittings.iter().zip([200, 200, 410]) {
        sitting.say(0, &["right"]).await.expect(status);
    }
    class.app.pass(MINUTE * 6);
    assert_eq!(class.totals().await, json!([1, 1, 0]));
}

#[tokio::test]
async fn a_removed_student_is_not_reopened_and_closing_again_ends_those_who_are() {
    let class = Class::new(2).await;
    class.set(json!({ "closesAt": at("08:00:42") })).await;
    class.moves("start").await;
    for student in [0, 1] {
        class.begin(student).await;
    }
    class.app.pass(HOUR * 2);
    class.teacher.delete(&format!("{CLASSROOM}/students/2")).await.expect(200);
    class.teacher.post(&format!("{EXAM}/reopen"), json!({ "minutes": 600 })).await.expect(200);
    assert_eq!(class.totals().await, json!([null, 0]));
    class.try_move("release").await.refused(409, "attempts_open");
    class.moves("close").await;
    class.try_move("close").await.refused(409, "illegal_transition");
    class.moves("release").await;
}
