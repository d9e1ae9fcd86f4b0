//! Named styles, and what they inherit.

use std::collections::HashMap;

use super::look::{Look, shading};
use super::{each_definition, number, value};
use crate::Unreadable;
use crate::xml::Element;

/// Styles may be based on each other in a circle.
const MAX_ANCESTORS: usize = 20;

/// What a style, or a paragraph itself, says. What is `None` is inherited.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub look: Look,
    pub shaded: Option<bool>,
    pub list: Option<u32>,
    pub level: Option<u32>,
    /// 1 for the title, 2 for a first-level heading, and so on.
    pub heading: Option<usize>,
}

impl Style {
    pub fn of_paragraph(properties: &Element) -> Self {
        let [list, level] = ["numId", "ilvl"].map(|name| number(properties.child("numPr")?, name));
        Self { shaded: shading(properties), list, level, ..Self::default() }
    }

    pub fn over(self, base: Self) -> Self {
        Self {
            look: self.look.over(base.look),
            shaded: self.shaded.or(base.shaded),
            list: self.list.or(base.list),
            level: self.level.or(base.level),
            heading: self.heading.or(base.heading),
        }
    }
}

#[derive(Default)]
pub struct Styles {
    by_id: HashMap<String, Style>,
    usual: Style,
}

impl Styles {
    pub fn read(part: &str) -> Result<Self, Unreadable> {
        let (mut written, mut usual) = (HashMap::new(), String::new());
        each_definition(part, &["style"], |element| {
            let id = element.attribute("styleId").unwrap_or_default().to_owned();
            let name = value(element, "name").unwrap_or(&id).to_lowercase();
            let mut style = element.child("pPr").map(Style::of_paragraph).unwrap_or_default();
            style.heading = heading(&name);
            // Nobody chose to make a link blue and underlined.
            if !name.ends_with("hyperlink") && name != "internet link" {
                style.look = element.child("rPr").map(Look::of).unwrap_or_default();
            }
            if element.attribute("type") == Some("paragraph")
                && matches!(element.attribute("default"), Some("1" | "true" | "on"))
            {
                usual.clone_from(&id);
            }
            written.insert(id, (style, value(element, "basedOn").map(str::to_owned)));
        })?;
        let resolved = |own| {
            let line =
                std::iter::successors(Some(own), |(_, base): &&(Style, Option<String>)| written.get(base.as_ref()?));
            line.take(MAX_ANCESTORS).fold(Style::default(), |style, (base, _)| style.over(*base))
        };
        let by_id: HashMap<_, _> = written.iter().map(|(id, own)| (id.clone(), resolved(own))).collect();
        Ok(Self { usual: by_id.get(&usual).copied().unwrap_or_default(), by_id })
    }

    pub fn named(&self, id: &str) -> Option<Style> {
        self.by_id.get(id).copied()
    }

    pub fn of_paragraph(&self, properties: &Element) -> Style {
        let id = value(properties, "pStyle").unwrap_or_default();
        let mut style = self.named(id).unwrap_or(Style { heading: heading(&id.to_lowercase()), ..self.usual });
        if style.heading.is_some() {
            (style.look, style.shaded) = Default::default();
        }
        Style::of_paragraph(properties).over(style)
    }

    /// Of a run, a paragraph's mark or a list's level, within text that has the look `base`.
    pub fn look_of(&self, owner: &Element, base: Look) -> Look {
        owner.children("rPr").fold(base, |base, properties| {
            let style = value(properties, "rStyle").and_then(|id| self.named(id));
            Look::of(properties).over(style.map_or(base, |style| style.look.toggling(base)))
        })
    }
}

/// A file has the English names of Word's own styles, whatever the language.
fn heading(name: &str) -> Option<usize> {
    let level = if name == "title" { 0 } else { name.strip_prefix("heading")?.trim().parse::<usize>().ok()? };
    Some(level.min(5) + 1)
}
