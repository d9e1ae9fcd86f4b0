//! What an item shows: its material, and the responses within it.

use std::collections::HashMap;
use std::mem::take;
use std::rc::Rc;

use quick_xml::escape::escape;

use crate::qti::rich::{Rich, SLOT};
use crate::qti::task::{Kind, Label, MAX_RESPONSES, Response};
use crate::xml::Element;

/// As the standard has it.
const MAX_ID_CHARS: usize = 256;

/// Blackboard writes these choices as codes, which it translates on showing them.
const EITHER_OR: [(&str, &str); 8] = [
    ("yes_no.true", "Yes"),
    ("yes_no.false", "No"),
    ("true_false.true", "True"),
    ("true_false.false", "False"),
    ("right_wrong.true", "Right"),
    ("right_wrong.false", "Wrong"),
    ("agree_disagree.true", "Agree"),
    ("agree_disagree.false", "Disagree"),
];

#[derive(Default)]
pub struct Presentation {
    pub body: Rich,
    pub responses: Vec<Response>,
    /// The position of the response that each id names. Some tools name a blank by its label's id.
    pub aliases: HashMap<String, usize>,
    pub is_graphic: bool,
    is_match: bool,
    /// Whether the last thing shown was a response, which the next material continues.
    is_mid_line: bool,
}

/// All the material inside an element.
pub fn material(holder: &Element) -> Rich {
    let mut all = Rich::default();
    for part in holder.descendants("material") {
        all.end_paragraph();
        all.push(&content(part));
    }
    all
}

fn content(material: &Element) -> Rich {
    let mut all = Rich::default();
    for part in material.elements() {
        let attribute = |name| part.attribute(name).unwrap_or_default();
        all.push(&match part.name.to_ascii_lowercase().as_str() {
            "mattext" | "matemtext" if !attribute("uri").is_empty() => Rich::html("<object></object>"),
            "mattext" | "matemtext" => {
                let is_html = attribute("texttype").to_lowercase().contains("html") || part.elements().next().is_some();
                Rich { text: part.embedded_html().replace(SLOT, ""), is_html }
            }
            "mat_formattedtext" => Rich::html(part.embedded_html().replace(SLOT, "")),
            "mat_extension" => content(part),
            "math" => Rich::html(format!("<math>{}</math>", part.inner_html())),
            "matbreak" => Rich::plain("\n"),
            "matimage" => {
                let named = ["uri", "entityref"].map(attribute).into_iter().find(|name| !name.is_empty());
                let source = named.map_or_else(|| format!("data:;base64,{}", part.text()), str::to_owned);
                Rich::html(format!(" <img src=\"{}\"> ", escape(source)))
            }
            "mataudio" => Rich::html("<audio></audio>"),
            "matvideo" => Rich::html("<video></video>"),
            "matapplet" | "matapplication" if !attribute("uri").is_empty() => Rich::html("<object></object>"),
            _ => continue,
        });
    }
    all
}

fn id_of(element: &Element) -> String {
    let id = element.attribute("ident").or(element.attribute("respident")).unwrap_or_default();
    id.trim().chars().take(MAX_ID_CHARS).collect()
}

impl Presentation {
    pub fn read(item: &Element, is_match: bool) -> Self {
        let mut shown = Self { is_match, ..Self::default() };
        item.children("presentation").for_each(|presentation| shown.flow(presentation));
        shown
    }

    fn flow(&mut self, flow: &Element) {
        for element in flow.elements() {
            match element.name.to_ascii_lowercase().as_str() {
                "material" => self.show(element),
                "flow" if self.is_match && element.attribute("class") == Some("RIGHT_MATCH_BLOCK") => {
                    self.name_labels(element);
                }
                "flow" if self.is_match && element.attribute("class") == Some("RESPONSE_BLOCK") => {
                    for row in element.children("flow") {
                        let body = take(&mut self.body);
                        self.flow(row);
                        let caption = std::mem::replace(&mut self.body, body);
                        if let Some(response) = self.responses.last_mut() {
                            response.caption = Rich { text: caption.text.replace(SLOT, ""), ..caption };
                        }
                    }
                }
                "flow" | "flow_mat" => {
                    self.is_mid_line = false;
                    self.flow(element);
                    self.is_mid_line = false;
                }
                "response_lid" | "response_grp" | "response_str" | "response_num" => self.response(element),
                "response_xy" => self.is_graphic = true,
                _ => {}
            }
        }
    }

    fn show(&mut self, material: &Element) {
        if !take(&mut self.is_mid_line) {
            self.body.end_paragraph();
        }
        self.body.push(&content(material));
    }

    fn response(&mut self, element: &Element) {
        self.is_graphic |= element.child("render_hotspot").is_some();
        let labels = element.descendants("response_label");
        let is_typed =
            element.is("response_str") || element.is("response_num") || element.child("render_fib").is_some();
        if is_typed && element.child("render_choice").is_none() {
            let typed_as = element.child("render_fib").and_then(|render| render.attribute("fibtype"));
            let is_number = typed_as.map_or(element.is("response_num"), |name| !name.eq_ignore_ascii_case("string"));
            let kind = if is_number || element.is("response_num") { Kind::Number } else { Kind::Text };
            let (response, before) =
                (Response { id: id_of(element), kind, ..Response::default() }, self.responses.len());
            self.blanks(element, &response);
            if self.responses.len() == before {
                self.push(response);
            }
            return;
        }
        let kind = match element.attribute("rcardinality").unwrap_or_default().to_lowercase().as_str() {
            "multiple" => Kind::Several,
            "ordered" => Kind::Ordered,
            _ => Kind::One,
        };
        let mut caption = Rich::default();
        for part in element.elements().flat_map(|child| [child].into_iter().chain(child.elements())) {
            if part.is("material") {
                caption.end_paragraph();
                caption.push(&content(part));
            }
        }
        let label = |label: &Element| {
            let text = if label.elements().next().is_some() { material(label) } else { Rich::plain(label.text()) };
            let word = EITHER_OR.iter().find(|(code, _)| *code == text.text.trim());
            Label { id: id_of(label), text: Rc::new(word.map_or(text, |&(_, word)| Rich::plain(word))) }
        };
        let says_no = |element: &Element, name| element.attribute(name).is_some_and(|it| it.eq_ignore_ascii_case("no"));
        let keeps_order = element.descendants("render_choice").iter().any(|render| says_no(render, "shuffle"))
            || labels.iter().any(|label| says_no(label, "rshuffle"));
        let labels = labels.into_iter().map(label).collect();
        self.push(Response { id: id_of(element), kind, caption, labels, keeps_order, ..Response::default() });
    }

    /// A typed response may hold a whole text, with a label at each of its blanks.
    fn blanks(&mut self, holder: &Element, response: &Response) {
        for element in holder.elements() {
            if element.is("material") {
                self.show(element);
            } else if !element.is("response_label") {
                self.blanks(element, response);
            } else if self.responses.len() <= MAX_RESPONSES {
                self.aliases.entry(id_of(element)).or_insert(self.responses.len());
                self.push(response.clone());
            }
        }
    }

    fn push(&mut self, response: Response) {
        if self.responses.last().is_none_or(|last| last.id != response.id) {
            self.aliases.insert(response.id.clone(), self.responses.len());
        }
        self.responses.push(response);
        self.body.text += SLOT;
        self.is_mid_line = true;
    }

    /// Blackboard leaves a match's labels empty, and lists their texts once, in the same order.
    fn name_labels(&mut self, block: &Element) {
        let texts: Vec<Rc<Rich>> = block.children("flow").map(material).map(Rc::new).collect();
        for response in self.responses.iter_mut().take(MAX_RESPONSES) {
            let named = response.labels.iter().zip(&texts);
            response.labels = named.map(|(label, text)| Label { id: label.id.clone(), text: text.clone() }).collect();
        }
    }
}
