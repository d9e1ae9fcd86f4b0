use quizhall_core::question::open::{Open, PLAIN_CODE};
use quizhall_core::t;

use super::target::Target;
use crate::moodle::OWN_MARK;
use crate::rows::criteria;

/// Moodle's form offers no higher number, and would lose one on the first edit.
const MOST_FILES: usize = 3;
const ANY_NUMBER: &str = "-1";

pub fn write(target: &mut Target, open: &Open) {
    target.start("essay");
    // Moodle passes over an essay's answer, and shows a model one as the general feedback.
    if let Some(reference) = &open.reference {
        match &target.item.content.explanation {
            Some(_) => target.warn(t!("Moodle shows its explanation, and has no place for its reference answer too.")),
            None => target.optional("generalfeedback", Some(reference)),
        }
        target.shown("answer", &[("fraction", "0")], reference).close();
    }
    response(target, open);
    let mut notes: Vec<String> = open.rubric.iter().cloned().collect();
    if !open.criteria.is_empty() {
        target.warn(t!("Moodle's essay has no criteria to tick, so they became part of its information for graders."));
        notes.extend(open.criteria.chunks(1).map(|one| criteria::lines(one, '-')));
    }
    target.optional("graderinfo", (!notes.is_empty()).then(|| notes.join("\n\n")).as_deref());
}

fn response(target: &mut Target, open: &Open) {
    match open.language.as_deref() {
        None => target.document.leaf("responseformat", &[], "editor"),
        Some(PLAIN_CODE) => target.document.leaf("responseformat", &[], "monospaced"),
        Some(language) => target.document.leaf("responseformat", &[(OWN_MARK, language)], "monospaced"),
    };
    let files = open.most_files();
    // Files alone are an answer here. But Moodle counts words only in a text that it requires.
    if let Some(words) = open.word_limit {
        target.document.leaf("maxwordlimit", &[], &words.to_string());
    } else if files > 0 {
        target.document.leaf("responserequired", &[], "0");
    }
    if files > MOST_FILES {
        target.warn(t!("Moodle has no limit above {max} attachments, so it takes any number there.", max = MOST_FILES));
        target.document.leaf("attachments", &[], ANY_NUMBER);
    } else {
        target.document.leaf("attachments", &[], &files.to_string());
    }
}
