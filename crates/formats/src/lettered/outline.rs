//! The headings that are no questions: the quiz's title, and sections, which become categories.

use quizhall_core::category::CategoryPath;
use quizhall_core::text::{excerpt_to, fold};

use super::line::Line;
use super::text::words;

/// Six levels of such names still make a valid category.
const MAX_SECTION_CHARS: usize = 75;
const MAX_TITLE_CHARS: usize = 150;

pub struct Outline {
    pub title: Option<String>,
    /// Of the first heading, if it stands above all the others.
    pub title_line: Option<usize>,
    sections: Vec<(u8, String)>,
}

impl Outline {
    pub fn of(lines: &[Line]) -> Self {
        let mut headings = lines.iter().filter_map(|line| Some((line.level?, line.number)));
        let first = headings.next().filter(|&(first, _)| first <= 2 && headings.all(|(other, _)| other > first));
        Self { title: None, title_line: first.map(|(_, line)| line), sections: Vec::new() }
    }

    pub fn enter(&mut self, line: &Line) {
        let Some(level) = line.level else { return };
        self.leave(level);
        let name = words(line);
        if self.title_line == Some(line.number) {
            self.title = Some(excerpt_to(&name, MAX_TITLE_CHARS)).filter(|title| !title.is_empty());
        } else if !["contents", "table of contents", "questions"].contains(&fold(&name).trim_matches(is_ornament)) {
            self.sections.push((level, excerpt_to(&name, MAX_SECTION_CHARS)));
        }
    }

    /// Ends the sections that a heading of this level cannot be within.
    pub fn leave(&mut self, level: u8) {
        self.sections.retain(|&(own, _)| own < level);
    }

    pub fn category(&self) -> Option<CategoryPath> {
        CategoryPath::of_names(self.sections.iter().map(|(_, name)| name.as_str())).ok().flatten()
    }
}

fn is_ornament(character: char) -> bool {
    !character.is_alphabetic()
}
