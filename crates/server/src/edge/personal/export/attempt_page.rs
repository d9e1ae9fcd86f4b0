//! An attempt as a page: each question as it was shown, beside the answer and whatever its student has been told.

use quizhall_api::appeals::Appeal;
use quizhall_api::attempts::AttemptItem;
use quizhall_api::files::StoredFile;
use quizhall_api::grading::{Review, ReviewedItem};
use quizhall_core::exam::Grade;
use quizhall_core::exam::rubric::{Applied, AppliedCriterion};
use quizhall_core::id::AttemptId;
use quizhall_core::language::{comma_list, labelled, number};
use quizhall_core::points::Points;
use quizhall_core::question::open::files_of;
use quizhall_core::question::{Part, TextFormat, Worded, letter, part_label};
use quizhall_core::t;

use serde_json::Value;

use super::attempts::{Check, Listed, Shown};
use super::page::Page;
use super::{answer_files, words};
use crate::platform::language::utc_time;

pub fn grade(grade: &Grade) -> String {
    if grade.is_percent { format!("{}%", grade.text) } else { grade.text.clone() }
}

fn earned(points: Option<Points>, worth: Points) -> String {
    points.map_or_else(
        || t!("It waits for a grader.").to_owned(),
        |points| t!("{points} of {worth}", points = number(points), worth = number(worth)),
    )
}

fn add_result(page: &mut Page, Review { outcome, entered_by, counting_instead, .. }: &Review) {
    if !entered_by.is_empty() {
        page.fact(t!("Entered from paper by"), &comma_list(entered_by));
    }
    page.fact(t!("Points"), &earned(Some(outcome.total), outcome.maximum));
    if let Some(given) = &outcome.grade {
        page.fact(
            t!("Grade"),
            &if given.is_percent { t!("{percent}%", percent = number(&given.text)) } else { number(&given.text) },
        );
    }
    if let Some(late) = outcome.late.filter(|late| late.earned > outcome.total) {
        page.element(
            "p",
            &t!("Before the penalty for late work, the points were {points}.", points = number(late.earned)),
        );
    }
    if outcome.ungraded > 0 {
        page.element("p", t!("Some answers wait for a grader, so these points are not final."));
    }
    if counting_instead.is_some() {
        page.element("p", t!("Another of your attempts counts in place of this one."));
    }
}

fn add_answer(page: &mut Page, item: &AttemptItem, answer: &Value) {
    let lines = item.shown.said(answer);
    if lines.is_empty() && files_of(answer).is_empty() {
        page.fact("", t!("You gave no answer."));
    }
    for said in lines {
        page.line(&said.label, &said.text, if said.is_typed { TextFormat::Plain } else { item.format });
    }
}

fn add_files(page: &mut Page, attempt: AttemptId, answer: &Value, arrived: &[StoredFile]) {
    for (part, file) in files_of(answer) {
        let label = part.map(part_label).unwrap_or_default();
        match arrived.iter().find(|stored| stored.hash == file.hash) {
            Some(stored) => page.files([(&*answer_files::path(attempt, stored), &*label)].into_iter()),
            None => page.fact(&label, t!("A file of this answer has not reached the server.")),
        }
    }
}

fn add_checks(page: &mut Page, item: &AttemptItem, checks: &[Check]) {
    for (check, number) in checks.iter().zip(1..) {
        page.element("h3", &t!("Check {number}", number));
        page.fact(t!("Time"), &utc_time(check.at));
        page.fact(t!("Result"), if check.was_wrong { t!("Something was wrong.") } else { t!("Nothing was wrong.") });
        add_answer(page, item, &check.answer);
    }
    for hint in item.checking.iter().flat_map(|checking| &checking.last).flat_map(|last| &last.hints) {
        page.line(t!("Hint"), hint, item.format);
    }
}

fn add_feedback(page: &mut Page, question: &Worded, parts: &[Part], format: TextFormat) {
    let is_of_choices = question.prompts.is_empty() && question.choices.len() == parts.len();
    for (position, part) in parts.iter().enumerate() {
        if let Some(feedback) = &part.feedback {
            let label = if is_of_choices {
                t!("Feedback on {letter}", letter = letter(position))
            } else {
                t!("Feedback").to_owned()
            };
            page.line(&label, feedback, format);
        }
        if let Some((result, question)) = part.result.as_ref().zip(question.parts.get(position)) {
            add_feedback(page, question, &result.parts, format);
        }
    }
}

fn add_criteria(page: &mut Page, Applied { start, ticked, adjustment }: &Applied, format: TextFormat) {
    let signed = |points: Points| if points > Points::ZERO { format!("+{}", number(points)) } else { number(points) };
    if *start != Points::ZERO {
        page.fact(t!("Points at the start"), &number(start));
    }
    for AppliedCriterion { text, level, points } in ticked {
        let text = level.as_ref().map_or_else(|| text.clone(), |level| labelled(text, level));
        page.line(&signed(*points), &text, format);
    }
    if *adjustment != Points::ZERO {
        page.fact(t!("Adjustment"), &signed(*adjustment));
    }
}

fn add_grading(page: &mut Page, question: &Worded, item: &ReviewedItem) {
    page.element("h3", t!("Result"));
    page.fact(t!("Points"), &earned(item.points, item.worth));
    if item.neutralised {
        page.fact("", t!("This question counts for nobody."));
    }
    item.criteria.iter().for_each(|criteria| add_criteria(page, criteria, item.format));
    if let Some(comment) = &item.comment {
        page.fact(t!("Comment"), comment);
    }
    for (position, part) in item.parts.iter().enumerate() {
        let points = part.points.map(|points| earned(Some(points), part.worth));
        points.iter().chain(&part.comment).for_each(|text| page.fact(&part_label(position), text));
        part.criteria.iter().for_each(|criteria| add_criteria(page, criteria, item.format));
    }
    if let Some(solution) = &item.solution {
        if !solution.key.is_empty() {
            page.element("h3", t!("Key"));
        }
        solution.key.iter().for_each(|line| page.line("", line, item.format));
        add_feedback(page, question, &solution.parts, item.format);
        solution.explanation.iter().for_each(|text| page.line(t!("Explanation"), text, item.format));
    }
}

fn add_appeal(page: &mut Page, appeal: &Appeal) {
    page.element("h3", t!("Your appeal"));
    page.fact(t!("Made"), &utc_time(appeal.made_at));
    page.fact(t!("Points then"), &number(appeal.points));
    page.fact(t!("Reason"), &appeal.reason);
    let Some(reply) = &appeal.reply else { return page.fact("", t!("It waits for a reply.")) };
    page.fact(t!("Answered"), &utc_time(reply.replied_at));
    page.fact(t!("Answered by"), &reply.replier_name);
    page.fact(t!("Reply"), &reply.text);
    page.fact(t!("Points after the reply"), &number(reply.points));
}

pub fn of(listed: &Listed, shown: &Shown, files: &[StoredFile]) -> Page {
    let mut page = Page::new(&listed.title);
    page.fact(t!("Course"), &listed.course);
    listed.classroom.iter().for_each(|name| page.fact(t!("Classroom"), name));
    page.fact(t!("Attempt"), &listed.number.to_string());
    page.fact(t!("Started"), &utc_time(listed.started_at));
    listed.ended_at.iter().for_each(|&end| page.fact(t!("Ended"), &utc_time(end)));
    shown.review.iter().for_each(|review| add_result(&mut page, review));
    shown.left_out.iter().for_each(|why| page.element("p", why));
    for (item, number) in shown.paper.iter().zip(1..) {
        page.element("h2", &t!("Question {number}", number));
        for (label, text) in words::lines(item.shown.worded()) {
            page.line(&label, &text, item.format);
        }
        page.element("h3", t!("Your answer"));
        add_answer(&mut page, item, &item.answer);
        add_files(&mut page, listed.id, &item.answer, files);
        if item.flagged {
            page.fact("", t!("You flagged this question."));
        }
        add_checks(&mut page, item, shown.checks.get(&item.id).map_or(&[], Vec::as_slice));
        if let Some(graded) = shown.review.iter().flat_map(|review| &review.items).find(|graded| graded.id == item.id) {
            add_grading(&mut page, &item.shown.worded(), graded);
        }
        let appeals = shown.review.iter().flat_map(|review| &review.appeals);
        appeals.filter(|appeal| appeal.item_id == item.id).for_each(|appeal| add_appeal(&mut page, appeal));
    }
    page
}
