//! Spending an invitation. It claims its own line and no other, and never opens an account that exists.

use http::StatusCode;
use quizhall_api::accounts::LinkSecret;
use quizhall_api::rosters::{InvitationInfo, SignUp};
use quizhall_core::access::Role;
use quizhall_core::email::Email;
use quizhall_core::id::{ClassroomId, StudentId, UserId};
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use serde_json::{Value, json};

use crate::db::{Conn, sql};
use crate::identity::accounts::sessions::{self, SignedIn};
use crate::identity::accounts::sso::Invitations;
use crate::identity::accounts::users::{self, NewUser};
use crate::identity::accounts::{language, password};
use crate::platform::app::App;
use crate::platform::audit::{self, Action, Actor};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;
use crate::platform::secret::Secret;
use crate::teaching::courses::claims::{self, NO_INVITATION};
use crate::teaching::courses::graders;

fn gone() -> ApiError {
    ApiError::new(
        StatusCode::GONE,
        "link_gone",
        t!("This invitation has been used, has expired, or was replaced. Ask your teacher for a new one."),
    )
}

async fn load(conn: &mut Conn, secret: &str, now: Timestamp) -> Result<InvitationInfo, ApiError> {
    let line = sql("SELECT s.email, s.name, k.name AS \"courseName\", c.name AS \"classroomName\"
         FROM students s JOIN classrooms c ON c.id = s.classroom_id JOIN courses k ON k.id = c.course_id
         WHERE (s.invitation_hash = $1 OR s.mailed_invitation_hash = $1) AND s.invitation_expires_at > $2 AND NOT s.removed");
    line.bind(Secret::presented(secret).hash()).bind(now).optional(conn).await?.ok_or_else(gone)
}

/// Gives the classroom, what the audit log says of it, and who made the invitation.
async fn claim(
    conn: &mut Conn,
    secret: &str,
    user: UserId,
    info: &InvitationInfo,
) -> Result<(ClassroomId, Value, Option<UserId>), ApiError> {
    let hash = Secret::presented(secret).hash();
    let invited = "WHERE (invitation_hash = $? OR mailed_invitation_hash = $?) AND user_id IS NULL AND NOT removed";
    claims::make_way(conn, |query| query.with("SELECT classroom_id, $? FROM students", user).with(invited, &hash))
        .await?;
    let update = sql(format!("UPDATE students SET user_id = $1, {NO_INVITATION}")).bind(user).with(invited, &hash);
    let (classroom, student, teacher): (_, StudentId, _) =
        match update.then("RETURNING classroom_id, id, invited_by").optional(conn).await {
            Err(error) if error.is_duplicate() => {
                return Err(ApiError::conflict(
                    "already_joined",
                    t!("This account has a place in that classroom already."),
                ));
            }
            claimed => claimed?.ok_or_else(gone)?,
        };
    graders::refuse_line(conn, student).await?;
    Ok((classroom, json!({ "classroom": info.classroom_name, "studentId": student }), teacher))
}

/// For a person who makes their account by single sign-on.
pub const BY_SIGN_ON: Invitations = Invitations {
    check: |conn, secret, now| Box::pin(async move { load(conn, secret, now).await.map(drop) }),
    spend: |conn, secret, actor| {
        Box::pin(async move {
            let info = load(conn, secret, actor.now).await?;
            let (classroom, payload, _) = claim(conn, secret, actor.user, &info).await?;
            Ok(audit::record(conn, actor, Action::ClassroomJoin, classroom, payload).await?)
        })
    },
};

pub async fn inspect(
    app: App,
    Json(LinkSecret { secret }): Json<LinkSecret>,
) -> Result<Json<InvitationInfo>, ApiError> {
    load(&mut app.db.reader(), &secret, app.now()).await.map(Json)
}

pub async fn accept(
    app: App,
    caller: Caller,
    Json(LinkSecret { secret }): Json<LinkSecret>,
) -> Result<Json<InvitationInfo>, ApiError> {
    let mut change = app.change(&caller).await?;
    let info = load(&mut change, &secret, app.now()).await?;
    let (classroom, payload, _) = claim(&mut change, &secret, caller.user, &info).await?;
    language::remember(&mut change, caller.user).await?;
    change.commit(Action::ClassroomJoin, classroom, payload).await?;
    Ok(Json(info))
}

pub async fn sign_up(app: App, Json(SignUp { secret, password }): Json<SignUp>) -> Result<SignedIn, ApiError> {
    let info = load(&mut app.db.reader(), &secret, app.now()).await?;
    let (email, password) = (Email::parse(&info.email)?, Some(password::hash(&app, &password).await?));
    let mut tx = app.db.begin().await?;
    if sql("SELECT 1 FROM users WHERE email = $1").bind(&email).exists(&mut tx).await? {
        let message = t!("An account with the address {email} exists. Sign in to it, and open this link again.", email);
        return Err(ApiError::conflict("already_exists", message));
    }
    let new = NewUser { email: Some(&email), email_verified: false, name: &info.name, role: Role::Student, password };
    let user = users::create(&mut tx, new, app.now()).await?;
    let (classroom, payload, teacher) = claim(&mut tx, &secret, user, &info).await?;
    sql("UPDATE users SET invited_by = $2 WHERE id = $1").bind(user).bind(teacher).run(&mut tx).await?;
    let actor = Actor::anonymous(user, app.now());
    audit::record(&mut tx, actor, Action::UserCreate, user, json!({ "role": Role::Student })).await?;
    audit::record(&mut tx, actor, Action::ClassroomJoin, classroom, payload).await?;
    sessions::start(&app, tx, user, "invitation").await
}
