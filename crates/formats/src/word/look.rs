//! How a run of text is formatted.

use super::symbols::Font;
use super::{number, switch, value};
use crate::xml::Element;

const FIXED_WIDTH: [&str; 9] =
    ["courier", "consol", "menlo", "monaco", "cascadia", "fira code", "source code", "typewriter", "fixedsys"];

type Colour = [u8; 3];

/// What is `None` is inherited.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underlined: Option<bool>,
    pub struck: Option<bool>,
    pub hidden: Option<bool>,
    pub highlighted: Option<bool>,
    pub shaded: Option<bool>,
    pub colour: Option<Colour>,
    /// `sup`, `sub`, or empty on the baseline.
    pub shift: Option<&'static str>,
    pub font: Option<Font>,
    /// This and the size are in half points.
    pub raised: Option<i32>,
    pub size: Option<u32>,
}

impl Look {
    pub fn of(properties: &Element) -> Self {
        let fonts = properties.child("rFonts");
        let font = fonts.and_then(|fonts| ["asciiTheme", "ascii", "hAnsi"].iter().find_map(|key| fonts.attribute(key)));
        Self {
            bold: switch(properties, "b"),
            italic: switch(properties, "i"),
            underlined: value(properties, "u").map(|kind| kind != "none"),
            struck: switch(properties, "strike").max(switch(properties, "dstrike")),
            hidden: switch(properties, "vanish"),
            highlighted: value(properties, "highlight").map(|name| !matches!(name, "none" | "white")),
            shaded: shading(properties),
            colour: value(properties, "color").map(|hex| colour(hex).unwrap_or_default()),
            shift: value(properties, "vertAlign").map(|place| match place {
                "superscript" => "sup",
                "subscript" => "sub",
                _ => "",
            }),
            font: font.map(font_named),
            raised: value(properties, "position").and_then(|height| height.parse().ok()),
            size: number(properties, "sz"),
        }
    }

    pub fn over(self, base: Self) -> Self {
        Self {
            bold: self.bold.or(base.bold),
            italic: self.italic.or(base.italic),
            underlined: self.underlined.or(base.underlined),
            struck: self.struck.or(base.struck),
            hidden: self.hidden.or(base.hidden),
            highlighted: self.highlighted.or(base.highlighted),
            shaded: self.shaded.or(base.shaded),
            colour: self.colour.or(base.colour),
            shift: self.shift.or(base.shift),
            font: self.font.or(base.font),
            raised: self.raised.or(base.raised),
            size: self.size.or(base.size),
        }
    }

    /// A character style over a paragraph's: emphasis within italics is upright (ECMA-376, 17.7.3).
    pub fn toggling(self, base: Self) -> Self {
        let toggle = |own: Option<bool>, base: Option<bool>| Some(own.unwrap_or(false) != base.unwrap_or(false));
        Self { bold: toggle(self.bold, base.bold), italic: toggle(self.italic, base.italic), ..self.over(base) }
    }

    /// The content of each start tag, outermost first. `is_on_shade` is about the paragraph or its cell.
    pub fn tags(self, is_on_shade: bool) -> Vec<String> {
        let tag = |name: &str, is_on: Option<bool>| is_on.filter(|&is_on| is_on).map(|_| name.to_owned());
        let colour = self.colour.filter(|&colour| !is_nearly_black(colour));
        let tags = [
            tag("mark", self.highlighted.max(self.shaded).max(Some(is_on_shade))),
            colour.map(|[red, green, blue]| format!("font color=\"{red:02X}{green:02X}{blue:02X}\"")),
            tag("b", self.bold),
            tag("i", self.italic),
            tag("u", self.underlined),
            tag("s", self.struck),
            self.shift.filter(|name| !name.is_empty()).map(str::to_owned),
            tag("code", Some(self.font == Some(Font::FixedWidth))),
        ];
        tags.into_iter().flatten().collect()
    }
}

pub fn font_named(name: &str) -> Font {
    match name.to_lowercase().as_str() {
        "symbol" => Font::Symbol,
        "wingdings" => Font::Wingdings,
        "wingdings 2" => Font::Wingdings2,
        "wingdings 3" | "webdings" | "mt extra" => Font::OtherSigns,
        name if name.split(' ').any(|word| word == "mono") => Font::FixedWidth,
        name if FIXED_WIDTH.iter().any(|part| name.contains(part)) => Font::FixedWidth,
        _ => Font::Text,
    }
}

/// Of a run, a paragraph or a cell. Text pasted from the web often lies on a white that is not quite pure.
pub fn shading(properties: &Element) -> Option<bool> {
    let shading = properties.child("shd")?;
    let shows = |name| shading.attribute(name).and_then(colour).map(|colour| colour.iter().any(|&part| part < 0xF4));
    Some(match shading.attribute("val") {
        Some("nil") => false,
        Some("clear") | None => shows("fill").unwrap_or(false),
        Some("solid") => shows("color").unwrap_or(true),
        Some(_pattern) => shows("color").unwrap_or(true) || shows("fill").unwrap_or(false),
    })
}

fn colour(hex: &str) -> Option<Colour> {
    let [_, colour @ ..] = u32::from_str_radix(hex.trim_start_matches('#'), 16).ok()?.to_be_bytes();
    Some(colour)
}

fn is_nearly_black(mut colour: Colour) -> bool {
    colour.sort_unstable();
    let [least, _, most] = colour;
    most <= 0x60 && most - least <= 0x28
}
