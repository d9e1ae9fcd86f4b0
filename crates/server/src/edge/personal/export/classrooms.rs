//! A person's places in courses, their course grades and their polls. A teacher's students are no part of it.

use quizhall_api::gradebook::Calculation;
use quizhall_core::id::{ClassroomId, PollId, StudentId};
use quizhall_core::question::{Content, Layout};
use quizhall_core::t;
use quizhall_core::variables::DecimalMark;
use quizhall_formats::table::Value as Cell;

use super::archive::{Archive, Entry};
use super::table::Kind::{ExtraPercent, Flag, Key, Minutes, Plain, Question, Term, Time};
use super::table::{self, Table};
use super::{unless_refused, words};
use crate::db::{Stored, sql};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::{grading, polls};

fn tables() -> Vec<Table<'static>> {
    vec![
    Table {
        path: "classrooms/rosters.csv",
        about: t!("Your entry in the roster of each classroom that you are or were a student in."),
        rows: "students s JOIN classrooms c ON c.id = s.classroom_id JOIN courses k ON k.id = c.course_id WHERE s.user_id = $1",
        key: "s.id",
        columns: &[
            ("Course", "k.name", Plain),
            ("Classroom", "c.name", Plain),
            ("Name", "s.name", Plain),
            ("Family name", "s.family_name", Plain),
            ("Address", "s.email", Plain),
            ("Student number", "s.student_number", Plain),
            ("Groups", "(SELECT string_agg(g.name, ', ' ORDER BY g.name) FROM student_groups g WHERE g.student_id = s.id)", Plain),
            ("Extra time (%)", "s.extra_time", ExtraPercent),
            ("Removed", "s.removed", Flag),
        ],
    },
    Table {
        path: "classrooms/exceptions.csv",
        about: t!("Where an evaluation had other times or terms for you than for the class."),
        rows: "students s JOIN classrooms c ON c.id = s.classroom_id JOIN all_evaluations e ON e.classroom_id = c.id
               LEFT JOIN student_sittings t ON t.evaluation_id = e.id AND t.student_id = s.id
               LEFT JOIN extensions x ON x.evaluation_id = e.id AND x.student_id = s.id
               LEFT JOIN excuses z ON z.evaluation_id = e.id AND z.student_id = s.id
               WHERE s.user_id = $1 AND NOT s.removed AND e.state <> 'draft' AND (NOT e.has_audience OR t.is_in_audience)
                 AND (e.has_audience OR t.sitting IS NOT NULL OR x.student_id IS NOT NULL OR z.student_id IS NOT NULL)",
        key: "e.id",
        columns: &[
            ("Classroom", "c.name", Plain),
            ("Evaluation", "e.title", Plain),
            ("Only for some students", "e.has_audience", Flag),
            ("Opens (UTC)", "t.sitting", Term(|terms| table::time(terms.opens_at))),
            ("Due (UTC)", "t.sitting", Term(|terms| table::time(terms.due_at))),
            ("Closes (UTC)", "t.sitting", Term(|terms| table::time(terms.closes_at))),
            ("Duration (minutes)", "t.sitting", Term(|terms| terms.duration_s.map(|it| f64::from(it) / 60.0).into())),
            ("Attempts allowed", "t.sitting", Term(|terms| terms.max_attempts.map(f64::from).into())),
            ("Extended by (minutes)", "x.extended_ms", Minutes),
            ("Lateness waived", "x.is_lateness_waived IS TRUE", Flag),
            ("Excused", "z.student_id IS NOT NULL", Flag),
        ],
    },
    Table {
        path: "classrooms/staff.csv",
        about: t!("The courses whose staff you are on. Their rosters, evaluations and grades belong to the course, and are not here."),
        rows: "(SELECT course_id, user_id, role FROM course_staff UNION ALL SELECT course_id, user_id, 'grader' FROM course_graders) s
               JOIN courses k ON k.id = s.course_id WHERE s.user_id = $1",
        key: "k.id",
        columns: &[("Course", "k.name", Plain), ("Code", "k.code", Plain), ("Your role", "s.role", Plain)],
    },
    Table {
        path: "classrooms/polls.csv",
        about: t!("The polls that you made, without other people's votes."),
        rows: "polls WHERE owner_id = $1",
        key: "id",
        columns: &[
            ("Made (UTC)", "created_at", Time),
            ("State", "state", Plain),
            ("Question", "content", Question),
            ("Key", "content", Key),
            ("Votes", "votes", Plain),
        ],
    },
]
}

fn grade_rows(
    course: &str,
    Calculation { classroom_name, categories, course: grade, .. }: Calculation,
) -> Vec<Vec<Cell>> {
    let row = |rest: [Cell; 9]| [course.into(), classroom_name.as_str().into()].into_iter().chain(rest).collect();
    let (mut rows, none) = (Vec::new(), || Cell::from(""));
    for category in categories {
        for result in category.results {
            rows.push(row([
                category.name.as_str().into(),
                table::points(Some(category.weight)),
                result.resit.unwrap_or(result.title).into(),
                result.standing.as_str().into(),
                table::points(result.total),
                table::points(Some(result.maximum)),
                table::points(result.percent),
                table::flag(result.dropped),
                none(),
            ]));
        }
    }
    rows.extend(grade.map(|grade| {
        let percent = table::points(Some(grade.percent));
        row([none(), none(), "Course grade".into(), none(), none(), none(), percent, none(), grade.text.into()])
    }));
    rows
}

async fn add_course_grades(archive: &mut Archive, person: &Caller) -> Result<(), ApiError> {
    let seats = sql("SELECT c.id, k.name FROM students s JOIN classrooms c ON c.id = s.classroom_id
         JOIN courses k ON k.id = c.course_id WHERE s.user_id = $1 ORDER BY c.id");
    let (app, mut rows) = (archive.app.clone(), Vec::new());
    for (id, course) in seats.bind(person.user).all::<(ClassroomId, String)>(&mut app.db.reader()).await? {
        let own = grading::own_course_grade(app.clone(), person.clone(), Path(ById { id })).await;
        rows.extend(unless_refused(own)?.into_iter().flat_map(|Json(calculation)| grade_rows(&course, calculation)));
    }
    let about = t!("Your course grades and the released results that make them, where your teacher shows those.");
    let titles = [
        "Course",
        "Classroom",
        "Category",
        "Weight",
        "Result",
        "Standing",
        "Points",
        "Maximum",
        "Percent",
        "Dropped",
        "Grade",
    ];
    table::write(archive, Entry::new("classrooms/course-grades.csv", about), &titles, rows).await
}

/// Only a vote in a classroom's poll can be told to be someone's.
async fn add_votes(archive: &mut Archive, person: &Caller) -> Result<(), ApiError> {
    let asked = sql("SELECT p.id, p.code, s.id, c.name FROM students s JOIN classrooms c ON c.id = s.classroom_id
         JOIN polls p ON p.classroom_id = c.id WHERE s.user_id = $1 AND NOT s.removed AND p.state <> 'draft' ORDER BY p.id");
    let (mut conn, mut rows) = (archive.app.db.reader(), Vec::new());
    for (poll, code, student, classroom) in
        asked.bind(person.user).all::<(PollId, String, StudentId, String)>(&mut conn).await?
    {
        let vote =
            sql("SELECT p.created_at, p.content, p.layout, v.vote FROM poll_votes v JOIN polls p ON p.id = v.poll_id
             WHERE p.id = $1 AND v.voter_hash = $2");
        let vote = vote.bind(poll).bind(polls::voter_in_classroom(&code, student));
        let vote: Option<(_, Stored<Content>, Stored<Layout>, _)> = vote.optional(&mut conn).await?;
        if let Some((made_at, Stored(content), Stored(layout), Stored(vote))) = vote {
            let shown = content.posed(&layout, DecimalMark::Point).view();
            let answer = words::answer(&shown, &content.as_shown(&layout, &vote).unwrap_or_default());
            rows.push(vec![classroom.into(), table::time(made_at), words::question(&shown).into(), answer.into()]);
        }
    }
    let entry = Entry::new("classrooms/votes.csv", t!("Your votes in your classrooms' polls."));
    table::write(archive, entry, &["Classroom", "Poll made (UTC)", "Question", "Your vote"], rows).await
}

pub async fn add(archive: &mut Archive, person: &Caller) -> Result<(), ApiError> {
    table::write_all(archive, &tables(), person.user.0).await?;
    add_course_grades(archive, person).await?;
    add_votes(archive, person).await
}
