mod answers;
mod calculated;
mod choices;
mod cloze;
mod essay;
mod table;
mod target;

use std::borrow::Cow;

use calculated::Calculated;
use quizhall_core::category::CategoryPath;
use quizhall_core::question::{Config, Content};
use quizhall_core::t;
use quizhall_core::variables::names_in;
use target::Target;

use super::category::{self, NO_CATEGORY, NO_CATEGORY_INFO};
use crate::simpler::{self, Losses, Outcome};
use crate::xml::{self, Writer};
use crate::{Export, Item, Unwritable, Written};

pub fn write(export: &Export) -> Result<Written, Unwritable> {
    let (mut document, mut written) = (Writer::new("quiz", &[]), Written::default());
    let mut category = None;
    for (position, item) in export.items.iter().enumerate() {
        if item.category.as_ref() != category {
            category = item.category.as_ref();
            write_category(&mut document, category);
        }
        let mut losses = Losses::new();
        let outcomes = questions(&mut document, item, export, &mut losses);
        written.note(position, item, losses, outcomes);
    }
    Ok(Written { bytes: document.finish(), ..written })
}

/// Parts become calculated questions that share their values, or one cloze, or failing that a question each.
fn questions(document: &mut Writer, item: &Item, export: &Export, losses: &mut Losses) -> Vec<Outcome> {
    let mut calculated = Calculated::of(&item.content);
    let item = if calculated.is_some() { Cow::Borrowed(item) } else { simpler::fixed(item, losses) };
    let is_calculated = calculated.is_some();
    let mut write = |mut item: Cow<Item>| -> Outcome {
        let mut losses = Losses::new();
        simpler::without_algebra(&mut item, &mut losses)?;
        let mut target = Target::new(document, &item, &export.images);
        (target.calculated, target.warnings) = (calculated.as_mut(), losses);
        question(&mut target)?;
        Ok(target.warnings)
    };
    if let (Config::Parts(parts), false) = (&item.content.config, is_calculated)
        && let Some(cloze) = cloze::of_parts(parts)
        && let content = (Content { config: Config::Cloze(cloze), ..item.content.clone() })
        && let outcome @ Ok(_) = write(Cow::Owned(Item { content, ..(*item).clone() }))
    {
        losses.insert(t!("Its parts became the blanks of one text.").to_owned());
        return vec![outcome];
    }
    simpler::split(&item, losses).into_iter().map(write).collect()
}

fn write_category(document: &mut Writer, path: Option<&CategoryPath>) {
    let text = path.map_or_else(|| NO_CATEGORY.to_owned(), category::write);
    document.open("question", &[("type", "category")]).open("category", &[]).verbatim("text", &text).close();
    if path.is_none() {
        document.open("info", &[("format", "plain_text")]).leaf("text", &[], NO_CATEGORY_INFO).close();
    }
    document.close();
}

/// A type refuses a question before it has written any of it.
fn question(target: &mut Target) -> Result<(), String> {
    let item = target.item;
    match &item.content.config {
        Config::Mcq(mcq) => choices::multichoice(target, mcq),
        Config::Match(config) => choices::matching(target, config)?,
        Config::Order(order) => choices::ordering(target, order),
        Config::Short(short) => answers::short(target, short)?,
        Config::Cloze(cloze) => cloze::write(target, cloze)?,
        Config::Open(open) => essay::write(target, open),
        Config::Parts(_) => return Err(t!("Moodle has no questions with parts.").to_owned()),
    }

    for hint in &item.content.hints {
        target.shown("hint", &[], hint).close();
    }
    if matches!(item.content.config, Config::Open(_)) && !item.content.hints.is_empty() {
        target.warn(t!("Moodle shows no hints for an essay."));
    }
    if let Some(table) = target.calculated.as_mut().map(|calculated| &mut calculated.table) {
        table.write_definitions(target.document);
        let hint_has_value = item.content.hints.iter().flat_map(|hint| names_in(hint)).any(|name| table.declares(name));
        target.warnings.extend(
            hint_has_value
                .then(|| t!("Moodle may show the braces of a wildcard in a hint, and not its value.").to_owned()),
        );
        if table.has_worked_out_values {
            target.warn(t!("Moodle cannot work out one of its formulas, so the results are dataset items. \
                 Do not generate new items there."));
        }
        if item.content.variation.variables.iter().any(|variable| variable.formula.is_none())
            || item.content.variation.condition.is_some()
        {
            target.warn(t!(
                "Moodle has no ranges or conditions, so it draws from a fixed list of values that meet them."
            ));
        }
    }
    if !item.tags.is_empty() {
        target.document.open("tags", &[]);
        for tag in item.tags.iter() {
            target.open("tag", &[], tag).close();
        }
        target.document.close();
    }
    if item.tags.iter().any(|tag| tag.contains(['<', '>', '`'])) {
        target.warn(t!("Moodle takes <, > and ` out of its tags."));
    }
    target.document.close();
    let is_changed = |path: &CategoryPath| {
        !xml::can_hold(path.as_str()) || category::read(&category::write(path)).ok().flatten().as_ref() != Some(path)
    };
    if item.category.as_ref().is_some_and(is_changed) {
        target.warn(t!("Its category's name was changed to one that Moodle can hold."));
    }
    if item.marks.any() {
        target.warn(t!("Moodle does not keep that it is marked as disabled or important."));
    }
    Ok(())
}
