//! What stands within a paragraph: text, signs, fields, equations and pictures.

use std::mem::take;

use quick_xml::escape::escape;

use super::body::Body;
use super::line::{Line, Loss};
use super::look::{Look, font_named};
use super::symbols::{Font, shown};
use super::{maths, switch};
use crate::xml::Element;

/// The type of shape that holds a control of a form.
const CONTROL_SHAPE: &str = "201";
const USUAL_SIZE: u32 = 22;
const UNSHOWN_PICTURES: [&str; 7] = ["emf", "wmf", "emz", "wmz", "tif", "tiff", "pict"];

#[derive(Default)]
pub struct Content<'e> {
    /// Those that a break has ended.
    pub lines: Vec<Line>,
    pub last: Line,
    pub text_boxes: Vec<&'e Element>,
}

struct Runs<'e, 'b> {
    content: Content<'e>,
    body: &'b Body<'b>,
    is_on_shade: bool,
    /// For each open field, whether it or one around it is still in its code, and has not come to its result.
    fields: Vec<bool>,
    /// Of the last text on the baseline.
    size: u32,
}

pub fn content_of<'e>(paragraph: &'e Element, start: Line, body: &Body, look: Look, is_on_shade: bool) -> Content<'e> {
    let mut runs =
        Runs { content: Content { last: start, ..Content::default() }, body, is_on_shade, fields: Vec::new(), size: 0 };
    runs.walk(paragraph, look);
    runs.content
}

/// An element's children, without what was deleted and with only one of several alternatives.
pub fn shown_inside(element: &Element) -> impl Iterator<Item = &Element> {
    let is_known = |choice: &&Element| matches!(choice.attribute("Requires"), Some("wps" | "wpg" | "wpc" | "a14"));
    let parent = match element.name.as_str() {
        "AlternateContent" => element.children("Choice").find(is_known).or(element.elements().last()),
        "del" | "moveFrom" | "rt" | "pPr" | "rPr" | "sdtPr" => None,
        _ => Some(element),
    };
    parent.into_iter().flat_map(Element::elements)
}

impl<'e> Runs<'e, '_> {
    fn walk(&mut self, element: &'e Element, look: Look) {
        let attribute = |name| element.attribute(name).unwrap_or_default();
        let is_unseen = look.hidden == Some(true) || self.fields.last() == Some(&true);
        match element.name.as_str() {
            "r" => {
                let look = self.body.styles.look_of(element, look);
                element.elements().for_each(|child| self.walk(child, look));
            }
            "fldChar" => self.field(element, look),
            // Such a field draws a formula, and keeps no result.
            "instrText" if element.text().split_whitespace().next().is_some_and(|it| it.eq_ignore_ascii_case("eq")) => {
                self.lose(Loss::Equation, look);
            }
            "t" | "sym" | "tab" | "ptab" | "noBreakHyphen" | "br" | "cr" | "oMath" | "drawing" | "pict" | "object"
                if is_unseen => {}
            "t" => self.text(&element.text(), look),
            "sym" => {
                let sign = u32::from_str_radix(attribute("char"), 16).ok().and_then(char::from_u32);
                self.text(&String::from_iter(sign), Look { font: Some(font_named(attribute("font"))), ..look });
            }
            "tab" | "ptab" => self.text("\t", look),
            "noBreakHyphen" => self.text("-", Look { font: None, ..look }),
            // A new page must not part a label from its text.
            "br" if matches!(attribute("type"), "page" | "column") && self.content.last.is_empty() => {}
            "br" | "cr" => self.content.lines.push(take(&mut self.content.last)),
            "oMath" => self.equation(element, look),
            "oMathPara" => {
                for (index, equation) in element.children("oMath").enumerate() {
                    self.content.lines.extend((index > 0).then(|| take(&mut self.content.last)));
                    self.walk(equation, look);
                }
            }
            // A page that was copied from the web has a button before each choice.
            "pict" | "object"
                if element.child("control").is_some()
                    || element.child("shape").and_then(|shape| shape.attribute("spt")) == Some(CONTROL_SHAPE) => {}
            "drawing" | "pict" | "object" => self.figure(element, look),
            _ => shown_inside(element).for_each(|child| self.walk(child, look)),
        }
    }

    fn text(&mut self, text: &str, mut look: Look) {
        // Other programs write an exponent as smaller text that is moved up, and 10² must not become 102.
        match (look.size.unwrap_or(USUAL_SIZE), look.raised.unwrap_or(0)) {
            (size, 2..) if size < self.size => look.shift = Some("sup"),
            (size, ..=-2) if size < self.size => look.shift = Some("sub"),
            (size, _) => self.size = size,
        }
        let mut known = String::new();
        for character in text.chars() {
            match shown(character, look.font.unwrap_or(Font::Text)) {
                Some(character) => known.push(character),
                None => {
                    known += super::LOST;
                    self.content.last.losses.insert(Loss::Sign);
                }
            }
        }
        self.content.last.push_text(&known, look.tags(self.is_on_shade));
    }

    fn lose(&mut self, loss: Loss, look: Look) {
        if look.hidden != Some(true) {
            self.content.last.push_loss(loss, self.tags_of_figure(look));
        }
    }

    /// An equation or a picture may be marked like any text, but slant, font and height are its own affair.
    fn tags_of_figure(&self, look: Look) -> Vec<String> {
        Look { italic: None, font: None, shift: None, ..look }.tags(self.is_on_shade)
    }

    fn field(&mut self, mark: &Element, look: Look) {
        match mark.attribute("fldCharType") {
            Some("begin") => self.fields.push(true),
            Some("separate") if self.fields.pop().is_some() => self.fields.push(self.fields.last() == Some(&true)),
            _ => drop(self.fields.pop()),
        }
        if let Some(checkbox) = mark.child("ffData").and_then(|data| data.child("checkBox")) {
            let is_ticked = switch(checkbox, "checked").or(switch(checkbox, "default")) == Some(true);
            self.text(if is_ticked { "☒" } else { "☐" }, look);
        }
    }

    fn equation(&mut self, equation: &Element, look: Look) {
        let look = equation.descendants("r").first().map_or(look, |run| self.body.styles.look_of(run, look));
        let tex = maths::tex(equation);
        if !tex.trim().is_empty() && look.hidden != Some(true) {
            self.content.last.push_text(&format!("\\({}\\)", tex.trim()), self.tags_of_figure(look));
        }
    }

    fn figure(&mut self, figure: &'e Element, look: Look) {
        let mut found = Figure::default();
        found.search(figure);
        let tags = self.tags_of_figure(look);
        for picture in &found.pictures {
            let id = ["embed", "link", "id", "relid"].iter().find_map(|name| picture.attribute(name));
            let is_shown = |src: &&String| !UNSHOWN_PICTURES.contains(&src.rsplit('.').next().unwrap_or_default());
            match id.and_then(|id| self.body.pictures.get(id)).filter(is_shown) {
                Some(src) => {
                    let words = take(&mut found.description).split_whitespace().collect::<Vec<_>>().join(" ");
                    let src = src.replace(char::is_control, "");
                    let html = format!("<img src=\"{}\" alt=\"{}\">", escape(src), escape(words));
                    self.content.last.push_html(html, tags.clone());
                }
                None => self.lose(found.object.unwrap_or(Loss::Picture), look),
            }
        }
        if found.has_shape || found.pictures.is_empty() && found.object.is_some() {
            self.lose(found.object.unwrap_or(Loss::Drawing), look);
        }
        self.content.text_boxes.extend(found.text_boxes);
    }
}

/// What is in a drawing, whether in DrawingML or the older VML.
#[derive(Default)]
struct Figure<'e> {
    pictures: Vec<&'e Element>,
    description: &'e str,
    text_boxes: Vec<&'e Element>,
    object: Option<Loss>,
    has_shape: bool,
}

impl<'e> Figure<'e> {
    fn search(&mut self, element: &'e Element) {
        let before = self.pictures.len() + self.text_boxes.len();
        if self.description.is_empty() {
            self.description = element.attribute("descr").or(element.attribute("alt")).unwrap_or_default();
        }
        match element.name.as_str() {
            "blip" | "imagedata" if element.attributes.iter().any(|(key, _)| key != "title") => {
                self.pictures.push(element)
            }
            // Any shape can hold text, and one that holds none is only a shape.
            "txbxContent" if ["t", "drawing", "pict", "object"].iter().all(|it| element.descendants(it).is_empty()) => {
            }
            "txbxContent" => self.text_boxes.push(element),
            "OLEObject" | "objectEmbed" => {
                let is_equation = element.attribute("ProgID").is_some_and(|name| name.starts_with("Equation"));
                self.object = Some(if is_equation { Loss::Equation } else { Loss::Object });
            }
            _ => shown_inside(element).for_each(|child| self.search(child)),
        }
        let shapes = ["graphicData", "wsp", "shape", "rect", "roundrect", "oval", "line", "polyline", "arc", "curve"];
        let is_bare = before == self.pictures.len() + self.text_boxes.len();
        // A rule across the page says nothing.
        self.has_shape |= is_bare && shapes.contains(&element.name.as_str()) && element.attribute("hr").is_none();
    }
}
