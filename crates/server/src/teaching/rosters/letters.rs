//! Mails an invitation to a classroom.

use std::collections::BTreeMap;
use std::time::Duration;

use quizhall_api::rosters::{Student, UnsentEmail};
use quizhall_core::email::Email;
use quizhall_core::id::StudentId;
use quizhall_core::t;
use quizhall_core::text::{MAX_NAME_CHARS, excerpt_to};
use quizhall_core::time::Timestamp;
use serde::{Deserialize, Serialize};

use crate::db::{Conn, DbError, sql};
use crate::identity::accounts::language::OF_MAIL;
use crate::identity::accounts::letters::with_link;
use crate::platform::app::App;
use crate::platform::jobs::{self, Failure, Job, Unfinished};
use crate::platform::language::Language;
use crate::platform::mail::Letter;
use crate::platform::secret::Secret;
use crate::platform::settings::Settings;

pub fn url(app: &App, secret: Secret) -> String {
    app.settings.url(&format!("/join#{}", secret.reveal()))
}

#[derive(Deserialize)]
struct Invited {
    to: Email,
    course: String,
    classroom: String,
    teacher: Option<String>,
    language: Option<String>,
}

impl Invited {
    fn letter(self, url: &str, lasts: Duration) -> Letter {
        let [course, classroom] = [&self.course, &self.classroom].map(|name| excerpt_to(name, MAX_NAME_CHARS));
        let language = Language::stored(self.language.as_deref());
        language.within(|| {
            let opening = match self.teacher.map(|name| excerpt_to(&name, MAX_NAME_CHARS)) {
                Some(teacher) => t!(
                    "{teacher} invites you to the course '{course}' on Quizhall, in the classroom '{classroom}':",
                    teacher,
                    course,
                    classroom
                ),
                None => t!(
                    "Your teacher invites you to the course '{course}' on Quizhall, in the classroom '{classroom}':",
                    course,
                    classroom
                ),
            };
            let body = with_link(&opening, url, lasts, t!("Keep it to yourself: it takes your place in the class."));
            Letter { to: self.to, language, subject: t!("Your invitation to {course} on Quizhall", course), body }
        })
    }
}

/// An invitation that has been used or replaced meanwhile leaves nothing to send.
#[derive(Serialize, Deserialize)]
pub struct MailInvitation {
    pub student: StudentId,
    /// Tells this invitation from the student's later ones.
    pub expires_at: Timestamp,
}

impl Job for MailInvitation {
    const KIND: &str = "mail_invitation";

    fn can_run(settings: &Settings) -> bool {
        settings.mail.is_some()
    }

    async fn run(self, app: App) -> Result<(), Failure> {
        let (Self { student, expires_at }, secret, mut tx) = (self, Secret::generate("")?, app.db.begin().await?);
        let arm = sql("UPDATE students SET mailed_invitation_hash = $2
             WHERE id = $1 AND invitation_expires_at = $3 AND invitation_expires_at > $4 AND NOT removed");
        if arm.bind(student).bind(secret.hash()).bind(expires_at).bind(app.now()).run(&mut tx).await? == 0 {
            return Ok(());
        }
        // Someone who has never signed in is written to in the language of the teacher who invites them.
        let invited = sql(format!(
            r#"SELECT s.email AS "to", k.name AS course, c.name AS classroom, t.name AS teacher,
                    COALESCE({OF_MAIL}, t.language, t.last_language) AS language
             FROM students s JOIN classrooms c ON c.id = s.classroom_id JOIN courses k ON k.id = c.course_id
             LEFT JOIN users t ON t.id = s.invited_by
             LEFT JOIN users u ON u.email = s.email AND u.last_sign_in_at IS NOT NULL WHERE s.id = $1"#
        ));
        let invited: Invited = invited.bind(student).one(&mut tx).await?;
        tx.commit().await?;
        invited.letter(&url(&app, secret), expires_at.since(app.now())).send(&app).await
    }

    async fn about(self, app: App) -> Result<Option<String>, DbError> {
        Ok(sql("SELECT COALESCE(email, name) FROM students WHERE id = $1")
            .bind(self.student)
            .column(&mut app.db.lookup())
            .await?
            .pop())
    }
}

/// Notes beside each student what has become of a letter that has not gone out.
pub async fn note_unsent(conn: &mut Conn, students: &mut [Student]) -> Result<(), DbError> {
    let state = |Unfinished { job: MailInvitation { student, expires_at }, failures, has_failed }| {
        let state = match failures {
            _ if has_failed => UnsentEmail::Failed,
            0 => UnsentEmail::Waiting,
            _ => UnsentEmail::Delayed,
        };
        ((student, Some(expires_at)), state)
    };
    let unsent: BTreeMap<_, _> = jobs::unfinished(conn).await?.into_iter().map(state).collect();
    for student in students {
        student.unsent_email = unsent.get(&(student.id, student.invitation_expires_at)).copied();
    }
    Ok(())
}
