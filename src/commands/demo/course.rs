//! A course in mid-term, with sample students who have sat its exams.

use anyhow::{Context, Result};
use quizhall_api::admin::{self, AccountFilter, NewAccount};
use quizhall_api::appeals::{self, AppealPeriod, NewAppeal};
use quizhall_api::attempts::{self, SavedAnswer};
use quizhall_api::courses::{self, NewCourse, NewDeck};
use quizhall_api::evaluations::{self, CopyTo, EvaluationChanges, NewEvaluation};
use quizhall_api::imports::{self, ImportOptions};
use quizhall_api::polls::{self, NewPoll};
use quizhall_api::{Api, grading, pools, rosters};
use quizhall_core::access::LinkMode;
use quizhall_core::exam::{Mode, Move};
use quizhall_core::id::{AttemptId, CourseId, EvaluationId, ItemQuestionId, QuestionId};
use quizhall_core::question::View;
use quizhall_core::random::Random;
use quizhall_core::time::DAY;
use quizhall_server::Server;

use super::{essay, physics, term};

const POOL: &str = include_str!("../../../demo/networks.yaml");
const STUDENTS: usize = 14;

/// For each question of the pool, what a student who knows it answers, and what one who does not.
const ANSWERS: [(&[&str], &[&str]); 8] = [
    (&["TCP"], &["UDP"]),
    (&["62"], &["64"]),
    (&["443", "AAAA"], &["443", "MX"]),
    (
        &["finds the address of a name", "gives a host its address", "sets the clock"],
        &["gives a host its address", "carries mail", "sets the clock"],
    ),
    (
        &["DNS lookup", "TCP handshake", "TLS handshake", "HTTP request"],
        &["TLS handshake", "DNS lookup", "HTTP request", "TCP handshake"],
    ),
    (&["10.4.0.1", "192.168.7.7"], &["172.40.0.1", "192.168.7.7"]),
    (&["128"], &["64"]),
    (
        &["A late frame is no use, and TCP makes everything wait for the one segment that was lost."],
        &["UDP is faster."],
    ),
];

/// The short question, whose wrong answers differ so that they make groups. The last is worth accepting.
const SUBNET_SIZE: usize = 1;
const WRONG_SIZES: [&str; 4] = ["64", "63", "64", "sixty-two"];
/// The question whose key is wrong, and a student who knows better.
const WRONG_KEY: usize = 6;
const APPELLANT: usize = 2;

/// What one student handed in.
struct Script {
    attempt: AttemptId,
    /// In the pool's order, so the essay is the last.
    items: Vec<ItemQuestionId>,
    is_essay_good: bool,
}

fn email(student: usize) -> String {
    format!("student{student}@example.org")
}

/// A one-time link that signs in as the first sample student, if the demo has one.
pub async fn student_link(teacher: &Api) -> Result<Option<String>> {
    let found = teacher.call(admin::list_accounts(&AccountFilter { email: Some(email(1)) })).await?;
    match found.first().filter(|account| account.disabled_at.is_none()) {
        Some(account) => Ok(Some(teacher.call(admin::create_link(account.id)).await?.url)),
        None => Ok(None),
    }
}

/// All but the last student sit it, each a little weaker than the one before.
async fn sit(server: &Server, exam: EvaluationId, mut luck: Random) -> Result<Vec<Script>> {
    let mut scripts = Vec::new();
    for number in 1..STUDENTS {
        let student = server.command_api(Some(&email(number))).await?;
        let (attempt, mut is_essay_good) = (student.call(attempts::start(exam)).await?, false);
        for (index, (item, (right, wrong))) in attempt.items.iter().zip(ANSWERS).enumerate() {
            let knows = luck.chance() < 1.25 - number as f32 / STUDENTS as f32;
            let words: Vec<String> = if !knows && index == SUBNET_SIZE {
                vec![WRONG_SIZES[number % WRONG_SIZES.len()].to_owned()]
            } else {
                if knows { right } else { wrong }.iter().map(|&word| word.to_owned()).collect()
            };
            let mut payload = item.shown.answer_in(&words, None)?;
            if knows && number % 2 == 1 && matches!(&item.shown, View::Open(view) if view.attachments.is_some()) {
                essay::add_sketch(&student, attempt.id, &mut payload).await?;
            }
            let answer = SavedAnswer { payload, revision: 1, flagged: false };
            student.call(attempts::save(attempt.id, item.id, &answer)).await?;
            is_essay_good = knows;
        }
        student.call(attempts::submit(attempt.id)).await?;
        let items = attempt.items.iter().map(|item| item.id).collect();
        scripts.push(Script { attempt: attempt.id, items, is_essay_good });
    }
    Ok(scripts)
}

/// Lets the class appeal a released exam, and leaves one appeal waiting.
async fn appeal(server: &Server, teacher: &Api, exam: EvaluationId, scripts: &[Script]) -> Result<()> {
    let until = teacher.call(evaluations::show(exam)).await?.server_now + DAY * 14;
    teacher.call(appeals::set_period(exam, &AppealPeriod { appeals_until: Some(until) })).await?;
    let script = scripts.get(APPELLANT - 1).context("The demo has too few students.")?;
    let item_id = *script.items.get(WRONG_KEY).context("The demo's pool has too few questions.")?;
    let appeal = NewAppeal { item_id, reason: "An IPv6 address has 128 bits, not 64.".to_owned() };
    let student = server.command_api(Some(&email(APPELLANT))).await?;
    student.call(appeals::create(script.attempt, &appeal)).await?;
    Ok(())
}

/// Makes a pool of a file's questions, and gives them.
pub async fn linked_pool(teacher: &Api, course: CourseId, name: &str, file: &str) -> Result<Vec<QuestionId>> {
    let pool = teacher.call(pools::create(name.to_owned())).await?.id;
    teacher.call(courses::link(course, pool, LinkMode::Edit)).await?;
    let with_ids = ImportOptions { ids: true, ..ImportOptions::default() };
    Ok(teacher.call(imports::into_pool(pool, &with_ids, file.as_bytes())).await?.question_ids.unwrap_or_default())
}

pub async fn hold(server: &Server, teacher: &Api) -> Result<()> {
    let course = NewCourse { name: "Computer Networks".to_owned(), code: "NET-101".to_owned(), time_zone: None };
    let course = teacher.call(courses::create(&course)).await?.course.id;
    let classroom = teacher.call(courses::create_classroom(course, "Class A".to_owned())).await?.id;
    let questions = linked_pool(teacher, course, "Networks", POOL).await?;
    let sound = questions.get(..6).context("The demo's pool has too few questions.")?.to_vec();

    let mut roster = "email,name,student number,group,extra time\n".to_owned();
    for number in 1..=STUDENTS {
        let name = format!("Sample Student {number:02}");
        let (group, extra) =
            (if number > 10 { term::LATER_GROUP } else { "Morning" }, if number == 3 { "1/3" } else { "" });
        roster += &format!("{},{name},{number:06},{group},{extra}\n", email(number));
        teacher
            .call(admin::create_account(&NewAccount {
                email: email(number),
                name: Some(name),
                role: None,
                password: None,
            }))
            .await?;
    }
    teacher.call(rosters::import(classroom, "roster.csv", roster.as_bytes())).await?;
    teacher
        .call(courses::create_deck(classroom, &NewDeck { name: "Revision".to_owned(), question_ids: sound.clone() }))
        .await?;
    teacher.call(polls::create(&NewPoll { question_id: sound[0], classroom_id: None })).await?;

    let paper =
        NewEvaluation { title: "Networks exam".to_owned(), mode: Mode::Exam, question_ids: questions, changes: None };
    let template = teacher.call(evaluations::create_template(course, &paper)).await?.summary.id;
    teacher
        .call(evaluations::change(
            template,
            &EvaluationChanges {
                duration_s: Some(Some(1800)),
                show_criteria: Some(true),
                ..EvaluationChanges::default()
            },
        ))
        .await?;
    let make = async |step, exam| teacher.call(evaluations::make_move(exam, step)).await.map(|exam| exam.summary.id);
    let start = async |title: &str| {
        let to = CopyTo { classroom_id: Some(classroom), title: Some(title.to_owned()), ..CopyTo::default() };
        make(Move::Start, teacher.call(evaluations::copy(template, &to)).await?.summary.id).await
    };

    let midterm = start("Midterm").await?;
    let scripts = sit(server, midterm, Random::new(1)).await?;
    for script in &scripts {
        let item = *script.items.last().context("The demo's pool has too few questions.")?;
        teacher.call(grading::grade(script.attempt, item, &essay::grade(script.is_essay_good))).await?;
    }
    make(Move::Release, make(Move::Close, midterm).await?).await?;
    appeal(server, teacher, midterm, &scripts).await?;
    let second = start("Second test").await?;
    sit(server, second, Random::new(2)).await?;
    make(Move::Close, second).await?;
    let last = start("Final").await?;
    let exercise =
        NewEvaluation { title: "Weekly exercise".to_owned(), mode: Mode::Exercise, question_ids: sound, changes: None };
    let homework = make(Move::Start, teacher.call(evaluations::create(classroom, &exercise)).await?.summary.id).await?;
    term::plan(teacher, classroom, homework, [midterm, second], last).await?;
    physics::set_homework(teacher, &roster).await
}
