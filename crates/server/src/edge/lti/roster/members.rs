//! Reads a course's members from its platform: all of them, or none.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use http::StatusCode;
use quizhall_core::email::Email;
use quizhall_core::language::number;
use quizhall_core::t;
use quizhall_core::time::MINUTE;
use quizhall_formats::roster::MAX_STUDENTS;
use serde::Deserialize;
use serde_json::{Map, Value};
use url::Url;

use crate::edge::lti::claims::Claims;
use crate::edge::lti::paging::next_page;
use crate::edge::lti::people::Details;
use crate::edge::lti::roles::LmsRole;
use crate::edge::lti::service::{Service, ServiceError};
use crate::platform::app::App;

const MEDIA_TYPE: &str = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json";
const MAX_PAGES: usize = 1000;
const TIME_LIMIT: Duration = MINUTE.saturating_mul(10);

pub struct Learner {
    pub subject: String,
    pub email: Option<Email>,
    pub details: Details,
}

#[derive(Deserialize)]
struct Page {
    members: Vec<Map<String, Value>>,
}

/// `None` if a member lacks what the specification requires, because anyone might then be missing.
fn active_learners(body: &[u8]) -> Option<Vec<Learner>> {
    let mut learners = Vec::new();
    for member in serde_json::from_slice::<Page>(body).ok()?.members.into_iter().map(Claims) {
        let (subject, role) = (member.id("user_id")?, LmsRole::of(&member.list("roles")?));
        if role != LmsRole::Learner || member.text("status").is_some_and(|it| !it.eq_ignore_ascii_case("Active")) {
            continue;
        }
        // Moodle escapes these here, and not in a launch.
        let [name, family_name, number, email] =
            [member.full_name(), member.name("family_name"), member.name("lis_person_sourcedid"), member.text("email")]
                .map(|text| text.map(|text| text.replace("&amp;", "&")));
        learners.push(Learner {
            subject,
            email: email.and_then(|email| Email::parse(&email).ok()),
            details: Details::new(name.as_deref(), family_name.as_deref(), number.as_deref()),
        });
    }
    Some(learners)
}

fn refusal(status: StatusCode) -> ServiceError {
    let code = status.as_u16();
    match code {
        401 | 403 => ServiceError::lasting(t!(
            "The LMS does not let Quizhall read the course's members. Its admin can turn that on in the tool's settings."
        )),
        404 | 410 => {
            ServiceError::lasting(t!("The LMS no longer has this course, or Quizhall is not one of its tools."))
        }
        408 | 429 | 500.. => {
            ServiceError::passing(t!("The LMS could not list the members, and gave status {code}.", code))
        }
        _ => ServiceError::lasting(t!("The LMS refused to list the members, with status {code}.", code)),
    }
}

async fn read_pages(app: &App, service: &Service, first: &Url) -> Result<Vec<Learner>, ServiceError> {
    let (mut learners, mut seen, mut next) = (BTreeMap::new(), HashSet::new(), Some(first.clone()));
    while let Some(url) = next {
        if seen.len() == MAX_PAGES || !seen.insert(url.clone()) {
            return Err(ServiceError::lasting(t!("The pages of the LMS's list of members do not end.")));
        }
        let reply = service.get(&url, MEDIA_TYPE).await?;
        if !reply.status.is_success() {
            return Err(refusal(reply.status));
        }
        next = next_page(&reply, &url)?;
        let page = app.heavy(async move { Ok(active_learners(&reply.body)) }).await?;
        let page = page.ok_or_else(|| ServiceError::passing(t!("The LMS's reply is not a list of members.")))?;
        learners.extend(page.into_iter().map(|learner| (learner.subject.clone(), learner)));
        if learners.len() > MAX_STUDENTS {
            let message =
                t!("The course has more students than a classroom's limit of {max}.", max = number(MAX_STUDENTS));
            return Err(ServiceError::lasting(message));
        }
    }
    Ok(learners.into_values().collect())
}

/// Each of them once, in the order of their subjects, so that two readings lock them in the same order.
pub async fn learners(app: &App, service: &Service, url: &Url) -> Result<Vec<Learner>, ServiceError> {
    let learners = tokio::time::timeout(TIME_LIMIT, read_pages(app, service, url)).await;
    learners.map_err(|_| ServiceError::passing(t!("The LMS took too long to list the members.")))?
}
