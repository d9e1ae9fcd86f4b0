//! An item of QTI 2.0, 2.1 or 2.2: XHTML with interactions in it.

mod branches;
mod rules;

use std::collections::HashSet;
use std::mem::take;
use std::rc::Rc;

use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::rich::{Rich, SLOT};
use super::task::{Feedback, Kind, Label, MAX_RESPONSES, Response, Shape, Task};
use crate::xml::Element;

/// How the values of one declared variable address a task's responses.
#[derive(Clone, Copy, PartialEq)]
enum Addressing {
    /// It is the response at this position.
    Whole(usize),
    /// Each value is a response's id and a label's, in either order.
    Pairs,
}

impl Addressing {
    fn has(self, response: usize) -> bool {
        self == Self::Pairs || self == Self::Whole(response)
    }
}

struct Walk<'a> {
    item: &'a Element,
    task: Task,
    variables: Vec<(&'a Element, Addressing)>,
    /// What the gaps or the hot texts in hand offer.
    offered: Rc<[Label]>,
    essays: usize,
    refusal: Option<String>,
}

pub fn task(item: &Element) -> Result<Task, String> {
    let (task, variables, offered) = Default::default();
    let mut walk = Walk { item, task, variables, offered, essays: 0, refusal: None };
    walk.task.body = item.child("itemBody").map(|body| walk.rich(body)).unwrap_or_default();
    for feedback in item.children("modalFeedback") {
        walk.feedback(feedback);
    }
    let Walk { mut task, variables, essays, refusal, .. } = walk;
    if item.child("templateProcessing").is_some_and(|steps| steps.elements().next().is_some()) {
        return Err(task.refusal(t!("Its values are drawn anew for each learner, which no type of question does.")));
    }
    if item.attribute("adaptive") == Some("true") {
        return Err(task.refusal(t!("It changes as it is answered, which no type of question does.")));
    }
    refusal.map_or(Ok(()), |reason| Err(task.refusal(reason)))?;
    task.check_size()?;
    if task.shape == Shape::Match && variables.len() > 1 {
        return Err(task.refusal(t!("It is several questions in one. Split it.")));
    }
    rules::read(item, &variables, &mut task);
    let is_scored = task.rules.iter().any(|rule| rule.earns() && !rule.wanted.is_empty());
    if essays == 1 && task.responses.len() == 1 && (!is_scored || item.child("responseProcessing").is_none()) {
        task.shape = Shape::Essay;
        let declaration = variables.first().and_then(|(declaration, _)| declaration.child("correctResponse"));
        task.reference = Rich::plain(declaration.map(Element::text).unwrap_or_default());
    } else if task.takes_file {
        return Err(task.refusal(t!("It asks for a file beside other answers. Split it.")));
    }
    Ok(task)
}

fn id_of(element: &Element) -> String {
    element.attribute("identifier").unwrap_or_default().trim().to_owned()
}

impl<'a> Walk<'a> {
    fn rich(&mut self, element: &'a Element) -> Rich {
        Rich::html(element.inner_html_with(&mut |child| self.replace(child)))
    }

    /// The HTML that stands for one of QTI's own elements.
    fn replace(&mut self, element: &'a Element) -> Option<String> {
        let name = element.name.to_ascii_lowercase();
        Some(match name.as_str() {
            "prompt" => format!("<p>{}</p>", self.rich(element).text),
            "feedbackinline" | "feedbackblock" => {
                self.feedback(element);
                String::new()
            }
            "rubricblock" => {
                let text = self.rich(element);
                if element.attribute("view").is_none_or(|view| view.contains("candidate")) {
                    return Some(format!("<div>{}</div>", text.text));
                }
                self.task.rubric.push(&text);
                String::new()
            }
            "include" => "<object></object>".to_owned(),
            "hottext" => format!("<u>{}</u>", self.rich(element).text),
            "gap" => self.slot(Response { id: id_of(element), labels: self.offered.clone(), ..Response::default() }),
            "gaptext" | "gapimg" | "endattemptinteraction" | "stylesheet" => String::new(),
            "mediainteraction" => return None,
            _ if name.ends_with("interaction") => self.interaction(element, &name),
            _ => return None,
        })
    }

    fn feedback(&mut self, element: &'a Element) {
        // One that shows unless its id is set is given no id, so that no rule is taken to show it.
        let id = if element.attribute("showHide") == Some("hide") { String::new() } else { id_of(element) };
        let text = self.rich(element);
        self.task.feedback.push(Feedback { id, text, is_general: false });
    }

    fn labels(&mut self, holder: &'a Element, names: &[&str]) -> Rc<[Label]> {
        let elements = names.iter().flat_map(|name| holder.descendants(name));
        elements.map(|label| Label { id: id_of(label), text: Rc::new(self.rich(label)) }).collect()
    }

    fn slot(&mut self, response: Response) -> String {
        self.task.responses.push(response);
        SLOT.to_owned()
    }

    fn interaction(&mut self, element: &'a Element, name: &str) -> String {
        if self.variables.len() > MAX_RESPONSES || self.refusal.is_some() {
            return String::new();
        }
        let id = element.attribute("responseIdentifier").unwrap_or_default().trim();
        let declared = self.item.children("responseDeclaration").find(|declaration| id_of(declaration) == id);
        let declaration = declared.unwrap_or(element);
        if self.variables.iter().any(|&(earlier, _)| std::ptr::eq(earlier, declaration)) {
            self.refusal = Some(t!("Two of its parts share one response.").to_owned());
            return String::new();
        }
        let is_pairs = matches!(name, "matchinteraction" | "associateinteraction" | "gapmatchinteraction");
        self.variables.push((
            declaration,
            if is_pairs { Addressing::Pairs } else { Addressing::Whole(self.task.responses.len()) },
        ));
        let prompt = element.child("prompt").and_then(|prompt| self.replace(prompt)).unwrap_or_default();
        // Some converters allow one choice whatever the key needs.
        let takes_one = element.attribute("maxChoices") == Some("1") && rules::correct_values(declaration).len() == 1;
        let takes_several = declaration.attribute("cardinality") == Some("multiple") && !takes_one;
        let picked = if takes_several { Kind::Several } else { Kind::One };
        let (kind, labels) = match name {
            "choiceinteraction" => (picked, self.labels(element, &["simpleChoice"])),
            "inlinechoiceinteraction" => {
                self.keep_inline();
                (Kind::One, self.labels(element, &["inlineChoice"]))
            }
            "orderinteraction" => (Kind::Ordered, self.labels(element, &["simpleChoice"])),
            "textentryinteraction" | "extendedtextinteraction" | "sliderinteraction" => {
                self.essays += usize::from(name == "extendedtextinteraction");
                let is_number = matches!(declaration.attribute("baseType"), Some("integer" | "float"));
                (if is_number { Kind::Number } else { Kind::Text }, Rc::default())
            }
            "uploadinteraction" => {
                (self.essays, self.task.takes_file) = (self.essays + 1, true);
                (Kind::Text, Rc::default())
            }
            "hottextinteraction" => {
                let (labels, text) = (self.labels(element, &["hottext"]), self.without_prompt(element));
                return prompt + &text + &self.slot(Response { kind: picked, labels, ..Response::default() });
            }
            "gapmatchinteraction" => {
                self.keep_inline();
                self.offered = self.labels(element, &["gapText", "gapImg"]);
                return prompt + &self.without_prompt(element);
            }
            "matchinteraction" | "associateinteraction" => {
                self.matching(element, declaration);
                return prompt;
            }
            _ => {
                self.refusal =
                    Some(t!("No type of question is answered as its <{name}> is.", name = excerpt(&element.name)));
                return prompt;
            }
        };
        let keeps_order = matches!(element.attribute("shuffle"), Some("false" | "0"))
            || element.elements().any(|choice| matches!(choice.attribute("fixed"), Some("true" | "1")));
        prompt + &self.slot(Response { kind, labels, keeps_order, ..Response::default() })
    }

    fn keep_inline(&mut self) {
        if self.task.shape == Shape::AsResponses {
            self.task.shape = Shape::Inline;
        }
    }

    fn without_prompt(&mut self, element: &'a Element) -> String {
        element.inner_html_with(&mut |child| if child.is("prompt") { Some(String::new()) } else { self.replace(child) })
    }

    fn matching(&mut self, element: &'a Element, declaration: &Element) {
        const CHOICE: &[&str] = &["simpleAssociableChoice"];
        let mut sets: Vec<Rc<[Label]>> =
            element.children("simpleMatchSet").map(|set| self.labels(set, CHOICE)).collect();
        if sets.is_empty() {
            // In one pool of choices, the first of each right pair becomes a prompt.
            let pairs = rules::correct_values(declaration);
            let firsts: HashSet<&str> = pairs.iter().filter_map(|pair| pair.split_whitespace().next()).collect();
            let (prompts, targets): (Vec<_>, Vec<_>) =
                self.labels(element, CHOICE).iter().cloned().partition(|label| firsts.contains(&*label.id));
            sets = vec![prompts.into(), targets.into()];
        }
        let targets = sets.get_mut(1).map(take).unwrap_or_default();
        for Label { id, text } in sets.first().into_iter().flat_map(|prompts| prompts.iter().cloned()) {
            self.slot(Response {
                id,
                kind: Kind::Several,
                caption: Rc::unwrap_or_clone(text),
                labels: targets.clone(),
                ..Response::default()
            });
        }
        self.task.shape = Shape::Match;
    }
}
