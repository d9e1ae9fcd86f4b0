//! YAML as a tree of the text that was typed.
//!
//! A deserialiser would make `yes`, `1.10` and `- A. replicas: 3` into a boolean, a number and a mapping, so this
//! works from the parser's events, where each is still text with its place in the file.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use quizhall_core::text::excerpt;
use quizhall_core::{language, t};
use serde_saphyr::granit_parser::{Event, Options, Parser, ScalarStyle, ScanError, Span, StrInput};

use super::placeholders::unmasked;
use crate::{MAX_FILE_BYTES, Unreadable};

const MAX_DEPTH: usize = 32;
/// What one question may hold, and what all anchors together may.
const MAX_HELD_NODES: usize = 100_000;
/// Charged for each node that an alias repeats, on top of its text.
const NODE_BYTES: usize = 16;

#[derive(Debug, Clone)]
pub struct Node<'a> {
    pub line: usize,
    pub value: Value<'a>,
    /// The part of the file that the node was read from.
    source: &'a str,
    /// Where a text ends in the file.
    end: usize,
    /// The size with every alias spelled out.
    expanded_bytes: usize,
}

#[derive(Debug, Clone)]
pub enum Value<'a> {
    Text { text: Cow<'a, str>, quoted: bool },
    List(Rc<[Node<'a>]>),
    Map(Rc<[(Node<'a>, Node<'a>)]>),
}

impl Node<'_> {
    pub fn is_null(&self) -> bool {
        matches!(&self.value, Value::Text { text, quoted: false } if matches!(&**text, "" | "~" | "null" | "Null" | "NULL"))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.value, Value::Text { .. })
    }

    /// Text without quotes, which JSON has only for numbers, flags and `null`.
    pub fn is_plain(&self) -> bool {
        matches!(self.value, Value::Text { quoted: false, .. })
    }

    pub fn is_empty(&self) -> bool {
        match &self.value {
            Value::Text { text, .. } => text.trim().is_empty(),
            Value::List(all) => all.is_empty(),
            Value::Map(all) => all.is_empty(),
        }
    }

    /// Whether a mapping is likelier a text with a colon in it, as `- A. replicas: 3` is.
    pub fn is_typed_text(&self) -> bool {
        let Value::Map(entries) = &self.value else { return false };
        matches!(&**entries, [(name, _)] if name.is_plain() && name.as_key() != "text") || entries.is_empty()
    }

    /// The node as its author meant it where text belongs, even if YAML saw a list or a mapping in it.
    pub fn text(&self) -> String {
        match &self.value {
            Value::Text { text, .. } => text.to_string(),
            // A line break within unquoted text is a space.
            _ => self.source.trim().lines().map(str::trim).collect::<Vec<_>>().join(" "),
        }
    }

    pub fn optional_text(&self) -> Option<String> {
        Some(self.text()).filter(|text| !self.is_null() && !text.is_empty())
    }

    /// For a mapping whose entries are no longer those that were typed, nor in their order.
    pub fn without_source(self) -> Self {
        Self { source: "", ..self }
    }

    /// A mapping's entries. Between braces a comma ends a value, so `{step: 0,5}` and `{formula: max(a, b)}` have a name
    /// without a value, which is put back where it was typed.
    pub fn entries_rejoined(&self, is_field: impl Fn(&Self) -> bool) -> Vec<(Self, Self)> {
        let (Value::Map(entries), mut joined) = (&self.value, Vec::<(Self, Self)>::new()) else { return Vec::new() };
        for (name, value) in entries.iter() {
            let is_rest = name.is_plain() && value.is_null() && value.text().len() <= 1 && !is_field(name);
            match joined.last_mut().map(|(_, last)| last) {
                Some(Node { value: Value::Text { text, quoted: false }, end, .. })
                    if is_rest && self.source.starts_with('{') =>
                {
                    let rest = name.text();
                    let comma = if name.end == *end + 1 + rest.len() { "," } else { ", " };
                    text.to_mut().extend([comma, &rest]);
                    *end = name.end;
                }
                _ => joined.push((name.clone(), value.clone())),
            }
        }
        joined
    }

    /// The node as a field's name: `Quiz Name` is `quiz_name`.
    pub fn as_key(&self) -> String {
        self.text().trim().to_lowercase().replace([' ', '-'], "_")
    }
}

/// The beginning of a node, whose children can be taken one by one or all at once.
pub enum Start<'a> {
    List(Opening),
    Map(Opening),
    Whole(Node<'a>),
}

pub struct Opening {
    pub line: usize,
    offset: usize,
    anchor: usize,
}

/// How much a stream holds at some point.
#[derive(Clone, Copy)]
pub struct Held {
    nodes: usize,
    anchors: usize,
}

pub struct Stream<'a> {
    text: &'a str,
    is_masked: bool,
    lines_before: usize,
    parser: Parser<'a, StrInput<'a>>,
    /// Where the last thing that was typed ends. The parser places the end of a block after any comments.
    typed_until: usize,
    anchors: HashMap<usize, Node<'a>>,
    unused_text_anchors: BTreeMap<usize, (usize, Cow<'a, str>)>,
    close_comments: Vec<(usize, &'a str)>,
    held_nodes: usize,

    aliased_bytes: usize,
}

impl<'a> Stream<'a> {
    /// `masked` is the text with its placeholders hidden, if it has any.
    pub fn new(text: &'a str, masked: Option<&'a str>, first_line: usize) -> Self {
        let mut options = Options::default();
        options.emit_anchor_events = true;
        Self {
            text,
            is_masked: masked.is_some(),
            lines_before: first_line - 1,
            parser: Parser::new_from_str_with_options(masked.unwrap_or(text), options),
            typed_until: 0,
            anchors: HashMap::new(),
            unused_text_anchors: BTreeMap::new(),
            close_comments: Vec::new(),
            held_nodes: 0,

            aliased_bytes: 0,
        }
    }

    pub fn held(&self) -> Held {
        Held { nodes: self.held_nodes, anchors: self.anchors.len() }
    }

    /// Stops counting the nodes gathered since then, unless an anchor keeps them.
    pub fn let_go(&mut self, before: Held) {
        if self.anchors.len() == before.anchors {
            self.held_nodes = before.nodes;
        }
    }

    /// The next child of an open list or mapping, or `None` at its end.
    pub fn next_child(&mut self, opening: &Opening, depth: usize) -> Result<Option<Start<'a>>, Unreadable> {
        let line = opening.line;
        if depth >= MAX_DEPTH {
            return Err(Unreadable(t!(
                "Line {line}: the nesting is deeper than the limit of {max} levels.",
                line,
                max = MAX_DEPTH
            )));
        }
        if self.held_nodes > MAX_HELD_NODES {
            let reason = t!(
                "Line {line}: this part and the anchors are past the limit of {max} values.",
                line,
                max = language::number(MAX_HELD_NODES)
            );
            return Err(Unreadable(reason));
        }
        self.next_start()
    }

    /// What may have been meant as text, as in `&mut x` and `What does #include do?`: its line, and a warning.
    pub fn doubts(self) -> impl Iterator<Item = (usize, String)> {
        let anchors = self.unused_text_anchors.into_values().map(|(line, name)| {
            let text = excerpt(&format!("&{name}"));
            (line, t!("YAML took '{text}' for an anchor. If it is text, put the whole value in quotes.", text))
        });
        anchors.chain(self.close_comments.into_iter().map(|(line, comment)| {
            let text = excerpt(comment);
            (line, t!("YAML took '{text}' for a comment. If it is text, put the whole value in quotes.", text))
        }))
    }

    /// People set a real comment off with a space after its `#`.
    fn note_close_comment(&mut self, line: usize, text_end: usize) {
        let rest = self.text.get(text_end..).and_then(|rest| rest.strip_prefix(' ')).unwrap_or_default();
        if rest.starts_with('#') && !rest.starts_with("# ") && self.close_comments.len() < MAX_HELD_NODES {
            self.close_comments.push((line, rest.lines().next().unwrap_or_default()));
        }
    }

    pub fn next_start(&mut self) -> Result<Option<Start<'a>>, Unreadable> {
        while let Some((event, span)) = self.parser.next().transpose().map_err(|error| self.syntax_error(&error))? {
            let line = self.lines_before + span.start.line();
            let (offset, end) = offsets(&span);
            match event {
                Event::Anchor { anchor_id, name, .. } => {
                    self.unused_text_anchors.insert(anchor_id, (line, name));
                }
                Event::SequenceStart { anchor_id, .. } => {
                    return Ok(Some(Start::List(self.open(line, offset, anchor_id))));
                }
                Event::MappingStart { anchor_id, .. } => {
                    return Ok(Some(Start::Map(self.open(line, offset, anchor_id))));
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    if matches!(self.text.get(offset..end), Some("]" | "}")) {
                        self.typed_until = end;
                    }
                    return Ok(None);
                }
                Event::Alias { anchor_id, .. } => {
                    return self.repeat(anchor_id, line).map(|node| Some(Start::Whole(node)));
                }
                Event::Scalar { value, style, anchor_id, tag, .. } => {
                    self.typed_until = self.typed_until.max(end);
                    // `!= 5` and `!important` are text here, and not tags.
                    let tag_offset = span.tag_start.and_then(|start| start.byte_offset());
                    let own_tag = tag.filter(|tag| !tag.is_yaml_core_schema() && tag.original() != "!");
                    let text = match own_tag.zip(tag_offset) {
                        Some((tag, _)) if value.is_empty() => tag.original().into(),
                        Some((tag, _)) => format!("{} {value}", tag.original()).into(),
                        None => value,
                    };
                    let text = if self.is_masked { unmasked(text) } else { text };
                    let expanded_bytes = NODE_BYTES + text.len();
                    let quoted = !matches!(style, ScalarStyle::Plain { .. });
                    if !quoted {
                        self.note_close_comment(line, end);
                    }
                    let value = Value::Text { text, quoted };
                    let node = Node { line, value, source: "", end, expanded_bytes };
                    return Ok(Some(Start::Whole(self.remember(anchor_id, node))));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn open(&mut self, line: usize, offset: usize, anchor: usize) -> Opening {
        self.unused_text_anchors.remove(&anchor);
        Opening { line, offset, anchor }
    }

    pub fn gather(&mut self, start: Start<'a>, depth: usize) -> Result<Node<'a>, Unreadable> {
        let (opening, is_map) = match start {
            Start::Whole(node) => {
                self.held_nodes += 1;
                return Ok(node);
            }
            Start::List(opening) => (opening, false),
            Start::Map(opening) => (opening, true),
        };
        let mut children = Vec::new();
        while let Some(child) = self.next_child(&opening, depth)? {
            children.push(self.gather(child, depth + 1)?);
        }
        Ok(self.close(&opening, is_map, children))
    }

    pub fn close(&mut self, opening: &Opening, is_map: bool, children: Vec<Node<'a>>) -> Node<'a> {
        self.held_nodes += 1;
        let expanded_bytes = NODE_BYTES + children.iter().map(|child| child.expanded_bytes).sum::<usize>();
        let value = if is_map {
            let mut children = children.into_iter();
            Value::Map(std::iter::from_fn(|| children.next().zip(children.next())).collect())
        } else {
            Value::List(children.into())
        };
        // No event covers the colon that ends `- C. labels:`.
        let ends_in_colon = is_map && self.text.as_bytes().get(self.typed_until) == Some(&b':');
        let source = self.text.get(opening.offset..self.typed_until + usize::from(ends_in_colon)).unwrap_or_default();
        self.remember(opening.anchor, Node { line: opening.line, value, source, end: self.typed_until, expanded_bytes })
    }

    fn remember(&mut self, anchor: usize, node: Node<'a>) -> Node<'a> {
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        node
    }

    fn repeat(&mut self, anchor: usize, line: usize) -> Result<Node<'a>, Unreadable> {
        self.unused_text_anchors.remove(&anchor);
        let Some(node) = self.anchors.get(&anchor) else {
            return Err(Unreadable(t!("Line {line}: an alias cannot repeat something that holds it.", line)));
        };
        self.aliased_bytes += node.expanded_bytes;
        if self.aliased_bytes > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(Unreadable(t!(
                "Line {line}: aliases expand the file past the limit of {limit} MiB.",
                line,
                limit
            )));
        }
        Ok(Node { line, ..node.clone() })
    }

    fn syntax_error(&self, error: &ScanError) -> Unreadable {
        let (line, cause) = (self.lines_before + error.marker().line(), error.info());
        let typed = self.text.lines().nth(error.marker().line().saturating_sub(1)).unwrap_or_default();
        let mut names = quizhall_core::variables::names_in(typed);
        let is_json = self.text.trim_start().starts_with(['[', '{']);
        if let Some(name) = names.next().filter(|_| !self.is_masked && !is_json) {
            return Unreadable(t!(
                "Line {line} is not valid YAML: {cause}. \
                 It has [[{name}]], but no variable has that name. \
                 Declare it, or put the text in quotes.",
                line,
                cause,
                name
            ));
        }
        Unreadable(match is_json {
            true => t!("Line {line} is not valid JSON: {cause}. Check its commas, quotes and brackets.", line, cause),
            false => t!(
                "Line {line} is not valid YAML: {cause}. \
                 Check the indentation, and put text in quotes if it holds ': ' or starts with a symbol.",
                line,
                cause
            ),
        })
    }
}

fn offsets(span: &Span) -> (usize, usize) {
    (span.start.byte_offset().unwrap_or_default(), span.end.byte_offset().unwrap_or_default())
}
