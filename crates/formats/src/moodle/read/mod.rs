mod answers;
mod choices;
mod cloze;
mod datasets;
mod essay;
mod gaps;
mod losses;
mod source;
mod statements;

pub(super) use cloze::has_field;
use datasets::{Definitions, Wildcards};
use losses::Losses;
use quizhall_core::category::CategoryPath;
use quizhall_core::points::Points;
use quizhall_core::question::mcq::Policy;
use quizhall_core::question::{Config, Content};
use quizhall_core::tags::Tags;
use quizhall_core::text::excerpt;
use quizhall_core::{language, t};
use source::{Source, text_of};

use super::OWN_MARK;

use super::category::{self, NO_CATEGORY_INFO};
use crate::allowance::Allowance;
use crate::bank::about;
use crate::html::{self, Texts};
use crate::xml::{Element, Reader};
use crate::{Bank, Format, Item, Unreadable, name, wildcards};

const MAX_HINTS: usize = Content::MAX_HINTS;

pub fn recognises(sample: &str) -> bool {
    let is_ours = |root: Element| root.is("quiz") || root.is("question") && root.attribute("type").is_some();
    sample.trim_start().starts_with('<') && Reader::new(sample).next_start().ok().flatten().is_some_and(is_ours)
}

/// Gathers `<question>` elements into a bank.
pub(super) struct Questions {
    pub bank: Bank,
    pub allowance: Allowance,
    losses: Losses,
    /// The datasets that the questions of the current category share.
    shared: Definitions,
}

impl Questions {
    pub fn new(format: Format) -> Self {
        Self {
            bank: Bank::new(format),
            allowance: Allowance::default(),
            losses: Losses::default(),
            shared: Definitions::new(),
        }
    }

    pub fn add(&mut self, at: &str, question: &Element, category: Option<&CategoryPath>) -> Result<(), Unreadable> {
        let Self { bank, allowance, losses, shared } = self;
        let is_calculated = ["calculated", "calculatedsimple", "calculatedmulti"].contains(&type_of(question).as_str());
        let definitions = is_calculated.then(|| datasets::definitions(question, shared));
        let read = html::question(bank, at, |texts| item(question, definitions.as_ref(), texts));
        if let Ok(item) = &read {
            allowance.spend_on(item)?;
        }
        let name = |item: &Item| name::telling(&text_of(question.child("name")?), &item.content);
        let kept = bank.items.len();
        bank.add(at.to_owned(), read.map(|item| Item { name: name(&item), category: category.cloned(), ..item }))?;
        if let Some((_, item)) = bank.items.get(kept) {
            losses.not_yet_named(question, item).into_iter().for_each(|loss| bank.warn(at.to_owned(), loss));
        }
        Ok(())
    }
}

pub fn read(text: &str) -> Result<Bank, Unreadable> {
    let (mut reader, mut questions) = (Reader::new(text), Questions::new(Format::MoodleXml));
    let (mut category, mut at) = (None, crate::lines::at(1));
    while let Some(start) = reader.next_named(&["question"]).transpose() {
        at = start.as_ref().map_or(at, |start| crate::lines::at(start.line));
        match start.and_then(|start| reader.finish_record(start)) {
            Err(Unreadable(fault)) => questions.bank.add(at.clone(), Err(fault))?,
            Ok(question) if type_of(&question) == "category" => {
                category = read_category(&question, &mut questions.bank, &at);
                questions.shared.clear();
            }
            Ok(question) => questions.add(&at, &question, category.as_ref())?,
        }
    }
    let mut bank = questions.bank;
    let has_tag =
        |tag: &str| text.as_bytes().windows(tag.len()).rev().any(|it| it.eq_ignore_ascii_case(tag.as_bytes()));
    if !has_tag("</quiz") && has_tag("<quiz>") {
        bank.warn(at, t!("The file ends without </quiz>, so it may have been cut short after this question."));
    }
    Ok(bank)
}

fn type_of(question: &Element) -> String {
    question.attribute("type").unwrap_or_default().trim().to_lowercase()
}

fn read_category(question: &Element, bank: &mut Bank, at: &str) -> Option<CategoryPath> {
    if question.child("info").is_some_and(|info| text_of(info) == NO_CATEGORY_INFO) {
        return None;
    }
    category::read(&text_of(question.child("category")?)).unwrap_or_else(|invalid| {
        bank.warn(at.to_owned(), t!("The questions from here on have no category. {reason}", reason = invalid));
        None
    })
}

fn hints(source: &mut Source) -> Vec<String> {
    let written = source.question.children("hint").map(|hint| source.shown(hint));
    let mut hints: Vec<String> = written.filter(|hint| !hint.trim().is_empty()).take(MAX_HINTS + 1).collect();
    if hints.len() > MAX_HINTS {
        hints.truncate(MAX_HINTS);
        source.texts.warn(t!("Only its first {max} hints were kept.", max = language::number(MAX_HINTS)));
    }
    hints
}

/// In Moodle a cloze's mark is the sum of its blanks' weights, whatever the file says.
fn points(source: &mut Source, config: &Config) -> Option<Points> {
    let written = source.question.child("defaultgrade");
    let is_ours = written.is_some_and(|mark| mark.attribute(OWN_MARK).is_some());
    let mark: f64 = match config {
        Config::Cloze(cloze) if !is_ours && ["cloze", "multianswer"].contains(&type_of(source.question).as_str()) => {
            cloze.blanks.iter().map(|blank| f64::from(blank.weight.unwrap_or(1))).sum()
        }
        _ => text_of(written?).replace(',', ".").parse().ok()?,
    };
    crate::bank::default_points(mark).unwrap_or_else(|loss| {
        source.texts.warn(loss);
        None
    })
}

fn item(question: &Element, definitions: Option<&Definitions>, texts: &mut Texts) -> Result<Item, String> {
    let mut source = Source::new(question, texts, definitions.map(|all| Wildcards::new(question, all)));
    let config = config(&mut source).map_err(|reason| about(&source.name(), reason))?;
    let general = source.optional(question, "generalfeedback");
    let parts: Vec<String> = general.into_iter().chain(std::mem::take(&mut source.remarks)).collect();
    let explanation = (!parts.is_empty()).then(|| parts.join("\n\n"));
    // We write a model answer here as well, since this is where Moodle shows one.
    let is_reference = matches!(&config, Config::Open(open) if open.reference == explanation);
    let (hints, points) = (hints(&mut source), points(&mut source, &config));
    let variation = source.wildcards.take().map(|wildcards| wildcards.variation(source.texts)).transpose();
    let variation = variation.map_err(|reason| about(&source.name(), reason))?.unwrap_or_default();
    let explanation = explanation.filter(|_| !is_reference);
    let mut item = Item::from(Content { config, format: texts.format(), explanation, variation, hints, points });
    wildcards::finish(&mut item.content, texts);
    let lists = question.children("tags").chain(question.children("coursetags")).chain([question]);
    item.tags = Tags::parse(lists.flat_map(|list| list.children("tag")).map(text_of)).unwrap_or_else(|invalid| {
        texts.warn(t!("Its tags were left out. {reason}", reason = invalid));
        Tags::default()
    });
    Ok(item)
}

fn config(source: &mut Source) -> Result<Config, String> {
    check_closed(source.question)?;
    match type_of(source.question).as_str() {
        "multichoice" | "calculatedmulti" => choices::multichoice(source),
        "multichoiceset" => choices::right_or_wrong(source, None),
        "oumultiresponse" => choices::right_or_wrong(source, Some(Policy::Partial)),
        "truefalse" => choices::true_or_false(source),
        "matching" | "match" | "ddmatch" => Ok(choices::matching(source)),
        "mtf" => statements::read(source, "subpoints"),
        "kprime" => statements::read(source, "kprime"),
        "ordering" => Ok(choices::ordering(source)),
        "shortanswer" => answers::short(source),
        "numerical" | "calculated" | "calculatedsimple" => answers::numerical(source),
        "cloze" | "multianswer" => cloze::read(source),
        "gapselect" => gaps::read(source, "selectoption"),
        "ddwtos" => gaps::read(source, "dragbox"),
        "essay" => Ok(essay::read(source)),
        "description" => Err(t!("It is a description, which asks nothing.").to_owned()),
        "" => Err(t!("Its <question> tag has no type.").to_owned()),
        other => Err(t!("Moodle's type '{other}' has no equivalent here.", other = excerpt(other))),
    }
}

/// An element that is left open takes in the answers after it, and the key would change without them.
fn check_closed(question: &Element) -> Result<(), String> {
    let holds_answers = |part: &&Element| {
        let answer = (!part.is("subquestion")).then_some("answer");
        let names = ["subquestion", "selectoption", "dragbox"].into_iter().chain(answer);
        names.into_iter().any(|name| !part.descendants(name).is_empty())
    };
    match question.elements().find(holds_answers) {
        Some(open) => Err(t!(
            "The <{name}> of line {line} is not closed before the next answer.",
            name = open.name,
            line = open.line
        )),
        None => Ok(()),
    }
}
