//! The page that explains each file.

use std::collections::HashMap;

use quizhall_core::t;

use super::archive::{Archive, Entry};
use super::page::Page;
use crate::platform::error::ApiError;
use crate::platform::language::utc_time;

fn sections() -> [(&'static str, &'static str); 5] {
    [
        ("account/", t!("Your account")),
        ("classrooms/", t!("Classrooms and courses")),
        ("attempts/", t!("Exams and exercises")),
        ("practice/", t!("Practice")),
        ("quizzes/", t!("Quizzes")),
    ]
}

fn how_to_read() -> &'static str {
    t!("Unpack the zip first, so that these links work. A .csv file opens in a spreadsheet. \
        In it, a text that could be taken for a formula has an apostrophe before it. Formulas in questions are written in TeX. \
        Where Quizhall holds nothing of some kind about you, there is no file.")
}

fn about_pictures() -> &'static str {
    t!("The folder \"pictures\" holds the pictures and sounds of your quizzes and exams. \
        A question names one as \"image:\" and its file's name.")
}

fn left_out() -> [&'static str; 4] {
    [
        t!(
            "Keys, grades and exam papers that Quizhall does not show you now. A later download has them once they are released to you."
        ),
        t!("Other people's data, such as a teacher's students and their work."),
        t!("Your password, and the secrets of your tokens and sign-ins. Quizhall keeps only their hashes."),
        t!("Votes in polls that were open to anyone, because nothing ties those to you."),
    ]
}

pub async fn add(archive: &mut Archive, name: String) -> Result<(), ApiError> {
    let mut page = Page::new(t!("Your data in Quizhall"));
    page.fact(t!("Made for"), &name);
    page.fact(t!("Server"), archive.app.settings.public_url.as_str());
    page.fact(t!("Made"), &utc_time(archive.made_at));
    page.element("p", how_to_read());
    for (folder, title) in sections() {
        let inside = archive.entries.iter().filter(|entry| entry.path.starts_with(folder));
        let files: Vec<_> = inside.filter_map(|entry| Some((entry.path.as_str(), entry.about.as_deref()?))).collect();
        if !files.is_empty() {
            page.element("h2", title);
            page.files(files.into_iter());
        }
    }
    if !archive.pictures.is_empty() {
        page.element("h2", t!("Pictures and sounds"));
        page.element("p", about_pictures());
    }
    page.element("h2", t!("What is not here"));
    left_out().iter().for_each(|sentence| page.element("p", sentence));
    archive.append(Entry::unlisted("index.html"), move || Ok(page.render(&HashMap::new()))).await
}
