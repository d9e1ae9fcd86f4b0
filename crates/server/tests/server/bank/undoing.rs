use super::{category, with, with_colleague, with_pool};
use crate::support::*;

async fn restore(client: &Client, deletion: &Value) -> Reply {
    client.post(&format!("/app/api/trash/{}/restore", deletion["trashId"]), json!({})).await
}

async fn bulk(client: &Client, body: Value) -> Value {
    client.post(&format!("{POOL}/questions/bulk"), body).await.expect(200)
}

async fn listed(client: &Client, field: &str) -> Value {
    each(&client.get(&format!("{POOL}/questions")).await.expect(200)["items"], field)
}

async fn delete_category(client: &Client, id: &Value) -> Value {
    client.delete(&format!("{POOL}/categories/{id}")).await.expect(200)
}

/// `Net / DNS / Records` with a question in each, and the empty `Net / DNS / Zones`.
async fn tree(owner: &Client) -> [Value; 3] {
    let net = category(owner, POOL, "Net", &Value::Null).await;
    let dns = category(owner, POOL, "DNS", &net).await;
    let records = category(owner, POOL, "Records", &dns).await;
    category(owner, POOL, "Zones", &dns).await;
    for id in [&net, &dns, &records] {
        owner.publish(POOL, with(mcq(&format!("In {id}")), json!({ "categoryId": id }))).await;
    }
    [net, dns, records]
}

async fn assert_counted(app: &TestApp) {
    assert_eq!(app.count("pool_sizes WHERE stored_bytes <> counted_bytes").await, 0);
}

#[tokio::test]
async fn a_deleted_category_comes_back_whole_though_one_of_its_questions_was_deleted() {
    let (app, owner, _) = with_pool().await;
    let [net, ..] = tree(&owner).await;
    let categories = async || owner.get(&format!("{POOL}/categories")).await.expect(200);
    let (before, places) = (categories().await, listed(&owner, "category").await);

    let deletion = delete_category(&owner, &net).await;
    let question = owner.delete(&format!("{POOL}/questions/3")).await.expect(200);
    let trash = owner.get("/app/api/trash").await.expect(200);
    assert_eq!(json!([trash[1]["kind"], trash[1]["label"], trash[1]["questionCount"]]), json!(["category", "Net", 3]));
    assert_counted(&app).await;

    let restored = restore(&owner, &deletion).await.expect(200);
    assert_eq!(json!([restored["restored"], restored["category"]]), json!([2, { "path": "Net", "movedSince": 0 }]));
    restore(&owner, &question).await.expect(200);
    assert_eq!((categories().await, listed(&owner, "category").await), (before, places));
    restore(&owner, &deletion).await.expect(404);
    assert_counted(&app).await;
}

#[tokio::test]
async fn a_restored_category_follows_its_parent_and_spares_what_a_colleague_did_since() {
    let (app, owner, colleague) = with_colleague("contributor").await;
    let [net, dns, _] = tree(&owner).await;
    let deletion = delete_category(&owner, &dns).await;
    colleague.put(&format!("{POOL}/categories/{net}"), json!({ "name": "Réseau" })).await.expect(200);
    let again = category(&colleague, POOL, "DNS", &net).await;
    bulk(&colleague, json!({ "ids": [2], "action": "move", "categoryId": null })).await;

    let restored = restore(&colleague, &deletion).await.expect(200);
    assert_eq!(restored["category"], json!({ "path": "Réseau / DNS", "movedSince": 1 }));
    assert_eq!(listed(&owner, "category").await, json!(["Réseau", null, "Réseau / DNS / Records"]));
    let parents = each(&owner.get(&format!("{POOL}/categories")).await.expect(200), "parentId");
    assert_eq!(parents, json!([null, net, again, again]));
    assert_counted(&app).await;
}

#[tokio::test]
async fn a_category_waits_for_its_deleted_parent_and_a_purge_frees_its_room() {
    let (app, owner, _) = with_pool().await;
    let [net, dns, _] = tree(&owner).await;
    let places = listed(&owner, "category").await;
    let (inner, outer) = (delete_category(&owner, &dns).await, delete_category(&owner, &net).await);
    restore(&owner, &inner).await.refused(409, "'Net' is in the trash too");
    restore(&owner, &outer).await.expect(200);
    restore(&owner, &inner).await.expect(200);
    assert_eq!(listed(&owner, "category").await, places);

    delete_category(&owner, &net).await;
    assert_eq!(owner.delete("/app/api/trash").await.expect(200)["purged"], 1);
    assert_eq!((app.count("trash").await, app.count("live_questions").await), (0, 3));
    assert_counted(&app).await;
}

#[tokio::test]
async fn a_contributor_restores_what_a_colleague_deleted_and_a_reader_does_not() {
    let (_app, owner, colleague) = with_colleague("reader").await;
    owner.publish(POOL, with(mcq("Is $x^2$ **even**?"), json!({ "format": "markdown" }))).await;
    let deletion = owner.delete(&format!("{POOL}/questions/1")).await.expect(200);
    assert_eq!(colleague.get("/app/api/trash").await.expect(200), json!([]));
    restore(&colleague, &deletion).await.expect(404);

    owner.share(POOL, super::COLLEAGUE, "contributor").await;
    let entry = colleague.get("/app/api/trash").await.expect(200)[0].take();
    assert_eq!(json!([entry["label"], entry["labelFormat"]]), json!(["Is $x^2$ even?", "markdown"]));
    assert!(entry["deletedBy"].is_string() && entry["ownerName"].is_string());
    assert_eq!(colleague.delete("/app/api/trash").await.expect(200)["purged"], 0);
    assert_eq!(restore(&colleague, &deletion).await.expect(200)["restored"], 1);

    let quiz = owner.delete(POOL).await.expect(200);
    restore(&colleague, &quiz).await.expect(404);
}

#[tokio::test]
async fn a_bulk_change_counts_what_it_changed_and_its_undo_spares_later_changes() {
    let (app, owner, colleague) = with_colleague("contributor").await;
    let [net, dns, records] = tree(&owner).await;
    bulk(&owner, json!({ "ids": [1, 2], "action": "tag", "add": ["old"] })).await;
    let untagged = bulk(&owner, json!({ "ids": [1, 2, 3], "action": "tag", "remove": ["old"] })).await;
    let moved = bulk(&owner, json!({ "ids": [1, 2, 3], "action": "move", "categoryId": records })).await;
    assert_eq!([&untagged["count"], &moved["count"]], [2, 2]);
    assert_eq!(owner.get(&format!("{POOL}/questions/3")).await.expect(200)["revision"], 1);
    let idle = bulk(&owner, json!({ "ids": [3], "action": "move", "categoryId": records })).await;
    assert_eq!(json!([idle["count"], idle["undo"]]), json!([0, []]));

    let changes = colleague.get(&format!("{POOL}/bulk-changes")).await.expect(200);
    assert_eq!(each(&changes, "action"), json!(["move", "tag", "tag"]));
    assert_eq!(json!([changes[0]["category"], changes[1]["removed"]]), json!(["Net / DNS / Records", ["old"]]));

    bulk(&colleague, json!({ "ids": [1], "action": "move", "categoryId": dns })).await;
    bulk(&colleague, json!({ "ids": [1], "action": "tag", "add": ["theirs"] })).await;
    let undone = bulk(&owner, moved["undo"][0].clone()).await;
    assert_eq!([&undone["count"], &undone["changedSince"]], [1, 1]);
    bulk(&owner, untagged["undo"][0].clone()).await;
    assert_eq!(listed(&owner, "category").await, json!(["Net / DNS", "Net / DNS", "Net / DNS / Records"]));
    assert_eq!(listed(&owner, "tags").await, json!([["old", "theirs"], ["old"], []]));
    owner.post(&format!("{POOL}/questions/bulk"), moved["undo"][0].clone()).await.refused(404, "undone already");

    let emptied = bulk(&owner, json!({ "ids": [3], "action": "move", "categoryId": net })).await;
    delete_category(&colleague, &records).await;
    assert_eq!(bulk(&owner, emptied["undo"][0].clone()).await["changedSince"], 1);
    assert_counted(&app).await;
}

#[tokio::test]
async fn a_pool_keeps_its_latest_bulk_changes_for_30_days_and_no_other_pool_reaches_them() {
    let (app, owner, _) = with_pool().await;
    owner.publish(POOL, mcq("One")).await;
    let mut last = Value::Null;
    for number in 0..22 {
        last =
            bulk(&owner, json!({ "ids": [1], "action": "tag", "add": [number.to_string()] })).await["undo"][0].take();
    }
    assert_eq!(app.count("bulk_changes").await, 20);
    owner.post(&format!("{}/questions/bulk", owner.create_pool("Other").await), last.clone()).await.expect(404);
    app.pass(DAY * 30);
    assert_eq!(owner.get(&format!("{POOL}/bulk-changes")).await.expect(200), json!([]));
    owner.post(&format!("{POOL}/questions/bulk"), last).await.expect(404);
}

#[tokio::test]
async fn a_bulk_deletion_raises_the_revisions() {
    let (_app, owner, _) = with_pool().await;
    owner.publish(POOL, mcq("One")).await;
    restore(&owner, &bulk(&owner, json!({ "ids": [1], "action": "delete" })).await).await.expect(200);
    assert_eq!(owner.get(&format!("{POOL}/questions/1")).await.expect(200)["revision"], 2);
}

#[tokio::test]
async fn a_bulk_action_notices_a_deletion_that_took_the_lock_before_it() {
    use quizhall_server::db::sql;

    let (app, owner, _) = with_pool().await;
    owner.upload(&format!("{POOL}/import"), bank_of(3)).await.expect(200);
    owner.delete(&format!("{POOL}/questions/3")).await.expect(200);
    let mut deleting = app.db.begin().await.unwrap();
    for statement in ["UPDATE pools SET writes = writes + 1", "UPDATE questions SET trash_id = 1 WHERE id = 2"] {
        sql(statement).run(&mut deleting).await.unwrap();
    }
    let (address, body) = (format!("{POOL}/questions/bulk"), json!({ "ids": [1, 2], "action": "tag", "add": ["a"] }));
    let (reply, ()) = tokio::join!(owner.post(&address, body), async {
        // Each of these reads takes as long as the bulk action's own, after which it waits for the lock.
        for _ in 0..10 {
            listed(&owner, "id").await;
        }
        deleting.commit().await.unwrap();
    });
    reply.refused(404, "Nothing was changed");
}

#[tokio::test]
async fn a_discarded_draft_comes_back_but_never_over_a_newer_one() {
    let (app, owner, colleague) = with_colleague("contributor").await;
    let question = format!("{POOL}/questions/{}", owner.publish(POOL, mcq("Published")).await);
    let save = async |who: &Client, prompt, publish| {
        let revision = who.get(&question).await.expect(200)["revision"].take();
        who.put(&question, with(mcq(prompt), json!({ "revision": revision, "publish": publish }))).await.expect(200)
    };
    let saved = save(&owner, "Mine", false).await;
    let discarded = owner.post(&format!("{question}/discard-draft"), json!({ "revision": 2 })).await.expect(200);
    assert_eq!(each(&owner.get("/app/api/trash").await.expect(200), "label"), json!(["Mine"]));
    assert_counted(&app).await;

    save(&colleague, "Theirs", false).await;
    restore(&owner, &discarded).await.refused(409, "has a newer draft");
    save(&colleague, "Theirs", true).await;
    let deletion = owner.delete(&question).await.expect(200);
    restore(&owner, &discarded).await.refused(409, "Restore it first");
    restore(&owner, &deletion).await.expect(200);

    assert_eq!(restore(&owner, &discarded).await.expect(200)["draftOf"], 1);
    let now = owner.get(&question).await.expect(200);
    assert_eq!(json!([now["draft"], now["draftIsBehind"], now["version"]]), json!([saved["draft"], true, 2]));
    assert_eq!(owner.found(POOL, "search=mine").await, json!(["Mine"]));
    assert_counted(&app).await;
}

#[tokio::test]
async fn a_removed_member_comes_back_but_not_over_a_role_that_was_given_since() {
    let (_app, owner, colleague) = with_colleague("contributor").await;
    let (member, removed) = (format!("{POOL}/members/2"), format!("{POOL}/members/removed"));
    let undo = async || owner.post(&format!("{member}/restore"), json!({})).await;
    assert_eq!(owner.delete(&member).await.expect(200)["courseRole"], Value::Null);
    assert_eq!(each(&owner.get(&removed).await.expect(200), "role"), json!(["contributor"]));
    assert_eq!(undo().await.expect(200)["role"], "contributor");

    owner.delete(&member).await.expect(200);
    owner.share(POOL, super::COLLEAGUE, "reader").await;
    undo().await.refused(409, "not_removed");
    assert_eq!(colleague.get(POOL).await.expect(200)["role"], "reader");

    colleague.delete(&member).await.expect(200);
    assert_eq!(owner.get(&removed).await.expect(200), json!([]), "someone who left chose to");
}

#[tokio::test]
async fn a_member_is_shown_with_the_role_that_a_course_gives_them() {
    let Class { app, teacher, .. } = Class::new(0).await;
    app.add_user(super::COLLEAGUE, "teacher").await;
    teacher
        .put(&format!("{COURSE}/staff"), json!({ "email": super::COLLEAGUE, "role": "assistant" }))
        .await
        .expect(200);
    let member = teacher.share(POOL, super::COLLEAGUE, "owner").await;
    assert_eq!(member["courseRole"], "reader");
    assert_eq!(teacher.delete(&format!("{POOL}/members/{}", member["id"])).await.expect(200), member);
}
