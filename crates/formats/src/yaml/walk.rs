//! Finds the questions wherever a file has them, under any lists and topics. Each is let go as soon as it is read, so
//! that the file is never held as a tree.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::LazyLock;

use quizhall_core::t;
use quizhall_core::text::{excerpt, excerpt_to};
use regex::Regex;

use super::mcq::ShortKey;
use super::node::{Node, Opening, Start, Stream, Value};
use super::shape::{self, Shape};
use super::{item, placeholders, row};
use crate::lines::{at, lines};
use crate::rows::names::squeezed;
use crate::rows::{Entry, Key};
use crate::{Bank, Item, MAX_QUESTIONS, Unreadable};

const MAX_TOPIC_CHARS: usize = 75;
/// What a list of questions, or of topics, is called when it is not named for its subject.
const PLAIN_NAMES: &str = "data items item results result list quiz quizzes quizes quizz test tests exam exams cards \
    flashcards deck decks categories topics sections chapters subjects levels sets bank questionbank questionlist \
    quizdata quizquestions exercises entries rows records themes modules units problems pytania pitanja sorular";
const TITLES: [&str; 9] =
    ["quizname", "title", "name", "category", "topic", "subject", "section", "chapter", "quiztitle"];

static PARTS: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r#"(?i)type["']? *: *["']?parts"#).ok());

#[expect(clippy::large_enum_variant, reason = "both are large, and held only while their file is read")]
pub enum Question {
    Own(Result<(Item, Option<ShortKey>), String>),
    Row(Entry<'static>),
}

impl Question {
    pub fn as_row(&mut self) -> Option<&mut Entry<'static>> {
        if let Self::Row(entry) = self { Some(entry) } else { None }
    }

    pub fn key(&self) -> Option<&Key> {
        match self {
            Self::Own(read) => Some(&read.as_ref().ok()?.1.as_ref()?.key),
            Self::Row(entry) => entry.key.as_ref(),
        }
    }
}

pub struct Found {
    pub line: usize,
    /// The names that it stands under, from the innermost.
    pub topics: Vec<Rc<str>>,
    pub question: Question,
}

pub struct Walk {
    pub bank: Bank,
    pub found: Vec<Found>,
    pub doubts: Vec<(usize, String)>,
    unread_names: HashSet<String>,
    has_list: bool,
    /// Names that stand for a field in this file. In another, `variables` may be a topic and `parts` a list of them.
    own_names: Vec<&'static str>,
}

/// JSON Lines, which as a whole is neither JSON nor YAML.
fn has_one_to_a_line(text: &str) -> bool {
    let mut filled = lines(text).map(|line| line.text.trim()).filter(|line| !line.is_empty());
    filled.next().is_some_and(|line| line.starts_with('{') && line.ends_with('}'))
        && filled.next().is_some_and(|line| line.starts_with('{'))
}

impl Walk {
    pub fn through(text: &str, bank: Bank) -> Result<Self, Unreadable> {
        let (found, doubts, unread_names) = Default::default();
        let masked = placeholders::masked(text);
        let mut own_names = if masked.is_some() { vec!["variables", "datasets"] } else { Vec::new() };
        own_names.extend(PARTS.as_ref().filter(|parts| parts.is_match(text)).map(|_| "parts"));
        let mut walk = Self { bank, found, doubts, unread_names, has_list: false, own_names };
        if has_one_to_a_line(text) {
            lines(text).try_for_each(|line| walk.documents(Stream::new(line.text, None, line.number), true))?;
        } else {
            walk.documents(Stream::new(text, masked.as_deref(), 1), false)?;
        }
        if walk.found.is_empty() && !walk.has_list {
            let expected =
                t!("The file must hold a list of questions, each with names such as `question` and `answer`.");
            return Err(Unreadable(expected.to_owned()));
        }
        Ok(walk)
    }

    fn documents(&mut self, mut stream: Stream, is_question: bool) -> Result<(), Unreadable> {
        while let Some(start) = stream.next_start()? {
            let held = stream.held();
            match self.node(&mut stream, start, 0, true)? {
                Some(node) if is_question && !shape::is_blank(&node) => self.add(&node, Shape::Own)?,
                _ => {}
            }
            stream.let_go(held);
        }
        self.doubts.extend(stream.doubts());
        Ok(())
    }

    /// Gives the node, unless it was a question or held some. A list that `is_of_questions` holds nothing else.
    fn node<'a>(
        &mut self,
        stream: &mut Stream<'a>,
        start: Start<'a>,
        depth: usize,
        is_of_questions: bool,
    ) -> Result<Option<Node<'a>>, Unreadable> {
        match start {
            Start::List(opening) => self.list(stream, opening, depth, is_of_questions),
            Start::Map(opening) => self.map(stream, opening, depth),
            Start::Whole(node) => match shape::of(&node) {
                Some(shape) => self.add(&node, shape).map(|()| None),
                None => stream.gather(Start::Whole(node), depth).map(Some),
            },
        }
    }

    fn list<'a>(
        &mut self,
        stream: &mut Stream<'a>,
        opening: Opening,
        depth: usize,
        is_of_questions: bool,
    ) -> Result<Option<Node<'a>>, Unreadable> {
        let (first, held, mut others) = (self.found.len(), stream.held(), Vec::new());
        self.has_list |= is_of_questions;
        while let Some(child) = stream.next_child(&opening, depth)? {
            others.extend(self.node(stream, child, depth + 1, false)?);
            if is_of_questions || self.found.len() > first {
                others
                    .drain(..)
                    .filter(|other| !shape::is_blank(other))
                    .try_for_each(|other| self.add(&other, Shape::Own))?;
                stream.let_go(held);
            }
        }
        Ok((!is_of_questions && self.found.len() == first).then(|| stream.close(&opening, false, others)))
    }

    fn map<'a>(
        &mut self,
        stream: &mut Stream<'a>,
        opening: Opening,
        depth: usize,
    ) -> Result<Option<Node<'a>>, Unreadable> {
        let (first, mut children, mut has_prompt) = (self.found.len(), Vec::new(), false);
        loop {
            let (held, start) = (stream.held(), self.found.len());
            let Some(name) = stream.next_child(&opening, depth)? else { break };
            let name = stream.gather(name, depth + 1)?;
            let Some(value) = stream.next_start()? else { break };
            let value = match value {
                Start::Whole(value) if value.is_null() && name.as_key() == "questions" => {
                    self.has_list = true;
                    None
                }
                Start::Whole(_) => {
                    has_prompt = has_prompt || shape::names_prompt(&name);
                    Some(stream.gather(value, depth + 1)?)
                }
                _ if has_prompt || shape::names_part(&name) || self.own_names.contains(&name.as_key().as_str()) => {
                    Some(stream.gather(value, depth + 1)?)
                }
                _ => self.node(stream, value, depth + 1, name.as_key() == "questions")?,
            };
            match value {
                Some(value) => children.extend([name, value]),
                None => {
                    self.name(start, Some(name.text()).filter(|name| is_topic(name)));
                    stream.let_go(held);
                }
            }
        }
        let node = stream.close(&opening, true, children);
        match shape::of(&node) {
            // What seemed to be questions within it, such as its translations, are only its parts.
            Some(shape) => {
                self.found.truncate(first);
                self.add(&node, shape)?;
            }
            None if self.found.len() > first => self.read_around(&node, first, depth),
            None => return Ok(Some(node)),
        }
        Ok(None)
    }

    /// What stands beside a list of questions may be its name.
    fn read_around(&mut self, node: &Node, first: usize, depth: usize) {
        let Value::Map(entries) = &node.value else { return };
        let named =
            |title: &&str| entries.iter().find(|(name, value)| squeezed(&name.text()) == *title && value.is_text());
        let title = TITLES.iter().find_map(named);
        match title.and_then(|(_, title)| title.optional_text()) {
            Some(title) if depth == 0 => self.bank.title = Some(title),
            title => self.name(first, title),
        }
        let others = entries.iter().filter(|(name, _)| title.is_none_or(|(title, _)| title.text() != name.text()));
        others.for_each(|(name, _)| self.leave_out(name));
    }

    fn name(&mut self, first: usize, topic: Option<String>) {
        let Some(topic) = topic.map(|topic| Rc::<str>::from(excerpt_to(&topic, MAX_TOPIC_CHARS))) else { return };
        self.found.iter_mut().skip(first).for_each(|found| found.topics.push(topic.clone()));
    }

    fn add(&mut self, node: &Node, shape: Shape) -> Result<(), Unreadable> {
        if self.found.len() >= MAX_QUESTIONS {
            return Err(Unreadable::too_many());
        }
        let mut unread = Vec::new();
        let question = match shape {
            Shape::Own => match row::card(node, at(node.line)) {
                Some(card) => Question::Row(card),
                None => Question::Own(item::read(node, &mut self.bank, &mut unread)),
            },
            Shape::Row(fields) => Question::Row(row::entry(&fields, at(node.line), &mut unread)),
        };
        unread.iter().for_each(|name| self.leave_out(name));
        self.found.push(Found { line: node.line, topics: Vec::new(), question });
        Ok(())
    }

    /// Says so once for each name.
    fn leave_out(&mut self, name: &Node) {
        let text = excerpt(&name.text());
        if self.unread_names.len() < MAX_QUESTIONS && self.unread_names.insert(text.clone()) {
            self.bank.warn(at(name.line), t!("The field '{text}' is unknown, and was left out.", text));
        }
    }
}

/// Questions may also stand under their numbers, as `12` or `q12`.
fn is_topic(name: &str) -> bool {
    let word = squeezed(name.trim_end_matches(|digit: char| digit.is_ascii_digit()));
    !word.is_empty() && !shape::is_prompt_word(&word) && !PLAIN_NAMES.split(' ').any(|plain| plain == squeezed(name))
}
