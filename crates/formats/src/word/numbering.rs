//! The labels of Word's own lists, which a file does not hold and a reader must count out (ECMA-376, 17.9).

use std::collections::{BTreeMap, HashMap};

use super::look::Look;
use super::numerals::numeral;
use super::styles::{Style, Styles};
use super::{each_definition, number, switch, value};
use crate::Unreadable;
use crate::xml::Element;

const LEVELS: usize = 9;
/// A label is written out for each paragraph, however little of the file that takes.
const MAX_LABEL_CHARS: usize = 60;

type Levels = BTreeMap<usize, Level>;

struct Level {
    start: u32,
    kind: String,
    /// Such as `%1.%2)`.
    pattern: String,
    /// The levels before this index start it anew.
    restarted_by: usize,
    is_all_decimal: bool,
    style: Option<String>,
    look: Look,
}

#[derive(Default)]
struct Definition {
    levels: Levels,
    /// The list whose definition stands in for this one.
    link: Option<u32>,
}

/// One use of a definition. All its uses count on together, but for one that has starts of its own.
#[derive(Default)]
struct List {
    definition: u32,
    levels: Levels,
    starts: [Option<u32>; LEVELS],
}

#[derive(Default)]
pub struct Numbering {
    definitions: HashMap<u32, Definition>,
    lists: HashMap<u32, List>,
    counts: HashMap<u32, [Option<u32>; LEVELS]>,
    /// Which levels of each list have had a paragraph.
    begun: HashMap<u32, [bool; LEVELS]>,
}

impl Numbering {
    pub fn read(part: &str, styles: &Styles) -> Result<Self, Unreadable> {
        let mut numbering = Self::default();
        each_definition(part, &["abstractNum", "num"], |element| {
            let id = |name| element.attribute(name).and_then(|id| id.parse().ok());
            let level = |element| Some((index_of(element)?, Level::of(element, styles)));
            if let Some(id) = id("abstractNumId") {
                let link = value(element, "numStyleLink").and_then(|style| styles.named(style)?.list);
                let levels = element.children("lvl").filter_map(level).collect();
                numbering.definitions.insert(id, Definition { levels, link });
            } else if let (Some(id @ 1..), Some(definition)) = (id("numId"), number(element, "abstractNumId")) {
                let mut list = List { definition, ..List::default() };
                for (index, change) in element.children("lvlOverride").filter_map(|it| Some((index_of(it)?, it))) {
                    list.starts[index] = number(change, "startOverride");
                    list.levels.extend(change.child("lvl").map(|level| (index, Level::of(level, styles))));
                }
                numbering.lists.insert(id, list);
            }
        })?;
        Ok(numbering)
    }

    /// Counts a paragraph, and gives its label with the look that its level adds.
    pub fn next(&mut self, paragraph: Style, style_id: Option<&str>) -> Option<(String, Look)> {
        let list = self.lists.get(&paragraph.list?)?;
        let linked = self.definitions.get(&list.definition)?.link.and_then(|link| self.lists.get(&link));
        let definition_id = linked.unwrap_or(list).definition;
        let definition = self.definitions.get(&definition_id)?;
        let level_at = |index: usize| list.levels.get(&index).or(definition.levels.get(&index));
        let start_at = |index: usize| list.starts[index].or(level_at(index).map(|level| level.start)).unwrap_or(1);
        let has_style =
            |&index: &usize| style_id.is_some() && level_at(index).and_then(|it| it.style.as_deref()) == style_id;
        let index = paragraph.level.map(|level| level as usize).or_else(|| (0..LEVELS).find(has_style)).unwrap_or(0);
        let level = level_at(index)?;

        let counts = self.counts.entry(definition_id).or_default();
        let has_begun = std::mem::replace(&mut self.begun.entry(paragraph.list?).or_default()[index], true);
        let last = counts[index].filter(|_| has_begun || list.starts[index].is_none());
        counts[index] = Some(last.map_or(start_at(index), |last| last.saturating_add(1)));
        for (other, count) in counts.iter_mut().enumerate() {
            if other < index {
                count.get_or_insert(start_at(other));
            } else if other > index && level_at(other).is_none_or(|deeper| index < deeper.restarted_by) {
                *count = None;
            }
        }
        if level.kind == "bullet" {
            return Some(("-".to_owned(), level.look));
        }
        let label = counts.iter().enumerate().fold(level.pattern.clone(), |label, (other, count)| {
            let kind = level_at(other).filter(|_| !level.is_all_decimal).map_or("decimal", |level| &level.kind);
            let shown = count.filter(|_| other <= index).map(|count| numeral(count, kind));
            label.replace(&format!("%{}", other + 1), &shown.unwrap_or_default())
        });
        Some((short(label.trim()), level.look))
    }
}

impl Level {
    fn of(level: &Element, styles: &Styles) -> Self {
        // A kind that older versions lack comes as alternatives, of which the first shows its first few numerals.
        let kind =
            level.descendants("numFmt").first().and_then(|kind| kind.attribute("format").or(kind.attribute("val")));
        Self {
            start: number(level, "start").unwrap_or(0),
            kind: short(kind.unwrap_or("decimal")),
            pattern: short(value(level, "lvlText").unwrap_or_default()),
            restarted_by: number(level, "lvlRestart").map_or(LEVELS, |level| level as usize),
            is_all_decimal: switch(level, "isLgl") == Some(true),
            style: value(level, "pStyle").map(str::to_owned),
            look: styles.look_of(level, Look::default()),
        }
    }
}

fn short(text: &str) -> String {
    text.chars().take(MAX_LABEL_CHARS).collect()
}

fn index_of(level: &Element) -> Option<usize> {
    level.attribute("ilvl")?.parse().ok().filter(|&index| index < LEVELS)
}
