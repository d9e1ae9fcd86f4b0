//! An item of QTI 1.2.

mod blanks;
mod formula;
mod presentation;
mod rules;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use presentation::Presentation;
pub use presentation::material;
use quizhall_core::category::CategoryPath;
use quizhall_core::t;
use quizhall_core::tags::Tags;

use super::rich::Rich;
use super::task::{Feedback, Kind, Shape, Task, decimal};
use crate::xml::Element;

/// Fields of our own, which other tools pass over.
pub const CATEGORY: &str = "quizhall_category";
pub const TAG: &str = "quizhall_tag";
pub const FORMAT: &str = "quizhall_format";
pub const TYPE: &str = "quizhall_type";

/// Canvas's items that are only a text, by id: later items may be about one.
pub type Passages = HashMap<String, Rc<Rich>>;

fn fields(holder: &Element, label: &str) -> Vec<String> {
    let all = [holder.descendants("qtimetadatafield"), holder.descendants("qti_metadatafield")].concat();
    let has_label =
        |field: &&Element| field.child("fieldlabel").is_some_and(|own| own.text().trim().eq_ignore_ascii_case(label));
    let entries = all.into_iter().filter(has_label).filter_map(|field| field.child("fieldentry"));
    entries.map(Element::text).filter(|entry| !entry.trim().is_empty()).collect()
}

pub fn field(holder: &Element, label: &str) -> Option<String> {
    fields(holder, label).first().map(|entry| entry.trim().to_owned())
}

fn points(item: &Element) -> Option<f64> {
    decimal(&["points_possible", "cc_weighting", "qmd_weighting"].into_iter().find_map(|label| field(item, label))?)
}

/// What the tool that wrote the item calls its type, in lower-case letters alone.
fn declared_type(item: &Element) -> String {
    let labelled = ["question_type", "qmd_questiontype", "cc_profile"].into_iter().find_map(|label| field(item, label));
    let name = labelled.or_else(|| Some(item.descendants("bbmd_questiontype").first()?.text())).unwrap_or_default();
    name.to_lowercase().replace(|character: char| !character.is_alphabetic(), "")
}

pub fn task(item: &Element, passages: &mut Passages) -> Result<Task, String> {
    let declared = declared_type(item);
    let is = |names: &[&str]| names.iter().any(|name| declared.contains(name));
    let mut shown = Presentation::read(item, is(&["matching"]));
    let (body, responses) = (std::mem::take(&mut shown.body), std::mem::take(&mut shown.responses));
    let mut task = Task { body, responses, points: points(item), takes_file: is(&["upload"]), ..Task::default() };
    if shown.is_graphic {
        return Err(task.refusal(t!("It is answered on a picture, which no type of question is.")));
    }
    if let (Some(id), []) = (item.attribute("ident"), task.responses.as_slice()) {
        passages.insert(id.to_owned(), Rc::new(task.body.clone()));
    }
    task.check_size()?;
    task.passage = field(item, "parent_stimulus_item_ident").and_then(|id| passages.get(&id).cloned());
    for response in &mut task.responses {
        match response.kind {
            Kind::One if is(&["multipleanswer", "multipleresponse", "multiselect"]) => response.kind = Kind::Several,
            Kind::Text if is(&["numeric"]) => response.kind = Kind::Number,
            _ => {}
        }
    }
    read_feedback(item, &mut task);
    rules::read(item, &shown.aliases, &mut task);
    if is(&["calculated", "arithmetic", "significant"]) {
        formula::read(item, &mut task)?;
    }
    let has_no_key = task.rules.iter().all(|rule| rule.wanted.is_empty() && !rule.is_obscure);
    let is_prose = matches!(task.responses.as_slice(), [response] if response.kind == Kind::Text);
    let is_essay = is_prose && (is(&["essay", "longanswer", "shortresponse"]) || has_no_key && declared.is_empty());
    task.shape = if is_essay || task.takes_file {
        Shape::Essay
    } else if field(item, TYPE).as_deref() == Some("order") {
        Shape::Ranking
    } else if is(&["matching", "categorization"]) {
        Shape::Match
    } else if blanks::mark(item, &mut task, is(&["blank"]), is(&["jumbled"])) {
        Shape::Marked
    } else if shares_labels(&task) {
        Shape::Match
    } else {
        Shape::AsResponses
    };
    if ["matref", "material_ref"].iter().any(|name| !item.descendants(name).is_empty()) {
        task.losses.push(t!("Text that it takes from elsewhere in the file was left out."));
    }
    task.is_partial |= field(item, "scoring_algorithm").is_some_and(|name| name.starts_with("Partial"));
    task.is_markdown = field(item, FORMAT).as_deref() == Some("markdown");
    task.tags = Tags::parse(fields(item, TAG)).map_err(|cause| task.refusal(cause))?;
    task.category = CategoryPath::parse(&fields(item, CATEGORY).concat()).map_err(|cause| task.refusal(cause))?;
    Ok(task)
}

/// Whether it is a match that does not say so: several prompts, which all offer the first one's choices.
fn shares_labels(task: &Task) -> bool {
    let [first, _, ..] = task.responses.as_slice() else { return false };
    let offered: HashSet<&Rich> = first.labels.iter().map(|label| &*label.text).collect();
    task.responses.iter().all(|response| {
        !response.caption.is_blank()
            && response.labels.iter().filter(|label| offered.contains(&*label.text)).count() == offered.len().max(1)
    })
}

fn read_feedback(item: &Element, task: &mut Task) {
    let labels: HashSet<&str> =
        task.responses.iter().flat_map(|response| response.labels.iter()).map(|label| &*label.id).collect();
    for element in item.children("itemfeedback") {
        let (id, text) = (element.attribute("ident").unwrap_or_default().to_owned(), material(element));
        if element.child("solution").is_some() && !labels.contains(&*id) {
            task.reference.end_paragraph();
            task.reference.push(&text);
        } else {
            task.feedback.push(Feedback { is_general: id == "general_fb" || id.ends_with("_ALL"), id, text });
        }
    }
    for rubric in item.elements().filter(|element| element.is("rubric") || element.is("itemrubric")) {
        let mut text = material(rubric);
        if ["all", "candidate"].contains(&&*rubric.attribute("view").unwrap_or("all").to_lowercase()) {
            text.end_paragraph();
            task.instructions.push(&text);
        } else {
            task.rubric.end_paragraph();
            task.rubric.push(&text);
        }
    }
}
