//! The pages under `/lti`, which alone may be shown in a frame. None shows anyone's data or acts with a sign-in.

use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use quizhall_core::t;

use crate::platform::language::Language;

/// Canvas frames and redirects from each school's own host, so neither `frame-ancestors` nor `form-action` can name one.
const POLICY: &str =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; base-uri 'none'";
const TEMPLATE: &str = "src/edge/lti/page.html";
/// For a binary that was built without the web app.
const BARE_TEMPLATE: &str =
    r#"<!doctype html><html lang="%lang%"><title>%title%</title><h1>%title%</h1>%content%</html>"#;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// What the page's script does, in `web/src/edge/lti/main.ts`.
#[derive(Clone, Copy)]
pub enum Step {
    /// Sends the form to a window of its own when it is pressed.
    Open,
    /// Sends the form at once.
    Resend,
}

/// What the script may have to say, since it loads no catalogue.
fn notices_of_opening() -> String {
    let blocked = escaped(t!("Your browser blocked the window. Allow pop-ups for this page, and try again."));
    let opened = escaped(t!("Quizhall is open in its own window. To open it again, reload this page."));
    format!(r#" data-blocked="{blocked}" data-opened="{opened}""#)
}

pub struct Page {
    title: &'static str,
    content: String,
}

impl Page {
    pub fn new(title: &'static str) -> Self {
        Self { title, content: String::new() }
    }

    fn with(mut self, html: &str) -> Self {
        self.content.push_str(html);
        self
    }

    pub fn text(self, text: &str) -> Self {
        self.with(&format!("<p>{}</p>", escaped(text)))
    }

    pub fn cause(self, code: &str) -> Self {
        let sentence = t!(
            "For your admin: the cause is <code>{code}</code>, which <a>the manual</a> explains.",
            code = escaped(code)
        );
        let link = r#"<a href="/docs/lms-setup#when-a-launch-is-refused" target="_blank">"#;
        self.with(&format!(r#"<p class="muted small">{}</p>"#, sentence.replace("<a>", link)))
    }

    pub fn form(self, step: Step, action: &str, fields: &[(&str, Option<&str>)], button: &str) -> Self {
        let input = |&(name, value): &(&str, Option<&str>)| {
            Some(format!(r#"<input type="hidden" name="{}" value="{}">"#, escaped(name), escaped(value?)))
        };
        let inputs: String = fields.iter().filter_map(input).collect();
        let (step, target, notices) = match step {
            Step::Open => ("open", "_blank", notices_of_opening()),
            Step::Resend => ("resend", "_self", String::new()),
        };
        let (action, button) = (escaped(action), escaped(button));
        self.with(&format!(
            r#"<form data-step="{step}" method="post" action="{action}" target="{target}"{notices}>{inputs}
            <button class="button primary">{button}</button></form>"#
        ))
    }

    /// Tells the platform to close the frame that this page is in.
    pub fn closing(self) -> Self {
        let text = escaped(t!("You can close this page."));
        self.with(&format!(r#"<p data-step="close" data-subject="org.imsglobal.lti.close">{text}</p>"#))
    }

    pub fn respond(self, status: StatusCode) -> Response {
        let built = quizhall_web::asset(TEMPLATE).and_then(|template| str::from_utf8(template.bytes).ok());
        let template = built.unwrap_or(BARE_TEMPLATE).replace("%lang%", Language::current().tag());
        let html = template.replace("%title%", &escaped(self.title)).replace("%content%", &self.content);
        (status, [(CONTENT_TYPE, "text/html; charset=utf-8"), (CONTENT_SECURITY_POLICY, POLICY)], html).into_response()
    }
}

/// The app's own pages may send no form to another site, so they leave that to this one.
pub async fn way_back() -> Response {
    let text = escaped(t!("If this page stays, close it and go back to your course."));
    Page::new(t!("Back to your course")).with(&format!(r#"<p data-step="return">{text}</p>"#)).respond(StatusCode::OK)
}
