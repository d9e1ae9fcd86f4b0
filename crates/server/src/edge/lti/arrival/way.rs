//! The way of a launch: whose account, which classroom, which page. It starts again from the top after each choice, so
//! that everything is checked as it is by then.

use axum::response::{IntoResponse, Redirect, Response};
use http::HeaderMap;
use quizhall_api::lms::ArrivalStep;
use quizhall_core::t;

use super::landing::{self, Landing};
use super::pending::{self, Pending};
use super::{accounts, browser, contexts};
use crate::db::sql;
use crate::edge::lti::message::{Launch, LmsRole, Purpose};
use crate::edge::lti::people;
use crate::edge::lti::refusal::Refusal;
use crate::identity::accounts::sessions;
use crate::platform::app::App;
use crate::platform::http::{ById, Path, WithCookies};
use crate::platform::jobs;

pub async fn arrive(app: &App, launch: Launch, headers: &HeaderMap) -> Result<Response, Refusal> {
    follow(app, &launch, headers, None).await
}

pub async fn resume(app: App, headers: HeaderMap, Path(ById { id }): Path<ById<i64>>) -> Result<Response, Refusal> {
    let pending = pending::load(&app, &mut app.db.reader(), &headers, id).await?;
    follow(&app, pending.launch(), &headers, Some(&pending)).await
}

fn refuse_if_out_of_place(launch: &Launch, is_tied: bool) -> Result<(), Refusal> {
    let (cause, message) = match (launch.role, &launch.purpose) {
        (LmsRole::Other, _) => (
            "role",
            t!(
                "Your LMS gives you no role as a student, an instructor or an assistant in this course, so there is nothing \
             for you to open. If you should have one, ask to be enrolled."
            ),
        ),
        (LmsRole::Learner, Purpose::DeepLinking(_)) => (
            "role",
            t!("Your role in this course is a student's, and only its teachers can add Quizhall's activities."),
        ),
        (LmsRole::Learner | LmsRole::Assistant, _) if !is_tied => (
            "not_tied",
            t!(
                "This course is not set up in Quizhall yet. Its instructor has to open this activity once. Try again after that."
            ),
        ),
        (_, Purpose::DeepLinking(settings)) if !settings.accept_types.iter().any(|kind| kind == "ltiResourceLink") => (
            "accept_types",
            t!("This place in your LMS takes no activities. Add Quizhall as an activity or an assignment."),
        ),
        _ => return Ok(()),
    };
    Err(landing::not_open(cause, message))
}

fn go_to(page: &str, cookies: Vec<String>) -> Response {
    WithCookies(cookies, Redirect::to(page)).into_response()
}

async fn follow(
    app: &App,
    launch: &Launch,
    headers: &HeaderMap,
    waited: Option<&Pending>,
) -> Result<Response, Refusal> {
    let (mut tx, now) = (app.db.begin().await?, app.now());
    let tied = contexts::lock(&mut tx, launch).await?;
    refuse_if_out_of_place(launch, tied.is_some())?;
    let person = people::person(&mut tx, launch.platform.id, &launch.subject, launch.email.as_ref()).await?;
    let account = accounts::lock(&mut tx, person).await?;
    let (account, browser) = (account.as_ref(), browser::sign_in(app, &mut tx, headers).await?);
    if let Some(account) = account {
        accounts::refuse_if_unfit(launch, account, accounts::is_grader(&mut tx, tied, account.id).await?)?;
    }

    let mut cookies = Vec::new();
    match waited {
        Some(Pending { user_id: Some(user), .. }) => {
            let both = [account.map(|account| account.id), browser.as_ref().map(|sign_in| sign_in.user_id)];
            if both != [Some(*user); 2] {
                return Err(pending::gone().into());
            }
        }
        Some(Pending { is_answered: true, .. }) => {}
        Some(Pending { id, .. }) => return Ok(go_to(&pending::page(*id), cookies)),
        None if accounts::is_worth_asking(&mut tx, launch, (person, account), browser.as_ref()).await? => {
            let (id, cookie) = pending::begin(app, &mut tx, headers, person, launch).await?;
            tx.commit().await?;
            return Ok(go_to(&pending::page(id), vec![cookie]));
        }
        None => {}
    }

    let user = accounts::open(&mut tx, launch, (person, account), now).await?;
    let (landing, topics) = match tied {
        Some(tied) => landing::enter(&mut tx, launch, tied, (person, user), now).await?,
        None => (Landing::Step(ArrivalStep::Tie), Vec::new()),
    };
    if let Some(waited) = waited.filter(|_| !matches!(landing, Landing::Step(_))) {
        pending::end(&mut tx, waited.id).await?;
    }
    let page = match landing {
        Landing::Page(page) => Ok(page),
        Landing::Closed(refusal) => Err(refusal),
        Landing::Step(step) => {
            let id = match waited {
                Some(waited) => waited.id,
                None => {
                    let (id, cookie) = pending::begin(app, &mut tx, headers, person, launch).await?;
                    cookies.push(cookie);
                    id
                }
            };
            pending::move_on(app, &mut tx, id, user, step).await?;
            Ok(pending::page(id))
        }
    };

    if page.is_err() || browser.as_ref().is_some_and(|sign_in| sign_in.serves(user, launch.platform.id, now)) {
        tx.commit().await?;
    } else {
        // The person's own earlier sign-in stays, since a save from another tab may be on its way with it.
        if let Some(other) = browser.filter(|sign_in| sign_in.user_id != user) {
            sql("DELETE FROM sessions WHERE id = $1").bind(other.id).run(&mut tx).await?;
        }
        cookies.extend(sessions::start_launched(app, tx, user, launch.platform.id).await?.0);
    }
    jobs::wake(app);
    for topic in topics {
        app.announce(&topic).await;
    }
    Ok(go_to(&page?, cookies))
}
