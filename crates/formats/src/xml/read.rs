use quick_xml::events::{BytesStart, Event};
use quizhall_core::text::excerpt;
use quizhall_core::{language, t};

use super::{Element, unescape};
use crate::lines::with_lf;
use crate::{MAX_FILE_BYTES, Unreadable};

const MAX_DEPTH: usize = 100;
/// Of tags and attributes in one element, whose tree takes many times the memory of its text.
const MAX_PARTS: usize = 500_000;

const CDATA_START: &str = "<![CDATA[";

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    rest: &'a str,
    line: usize,
    /// Whether the start tag that was given last was also its own end.
    was_empty: bool,
}

enum Token<'a> {
    Start(Element),
    End(String),
    Text(&'a str),
    CData(String),
    Other,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, was_empty: false }
    }

    /// The next start tag at any depth, as an element with its attributes and no content yet. The first is the root.
    pub fn next_start(&mut self) -> Result<Option<Element>, Unreadable> {
        while let Some(token) = self.next_token()? {
            if let Token::Start(element) = token {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// The next start tag that has one of these names.
    pub fn next_named(&mut self, names: &[&str]) -> Result<Option<Element>, Unreadable> {
        while let Some(element) = self.next_start()? {
            if names.iter().any(|name| element.is(name)) {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// Reads the content of the start tag that was given last.
    pub fn finish(&mut self, root: Element) -> Result<Element, Unreadable> {
        self.content(root, false)
    }

    /// As `finish`, for an element that never holds one of its own name. If it or a CDATA section in it is left open,
    /// the next one is not swallowed.
    pub fn finish_record(&mut self, root: Element) -> Result<Element, Unreadable> {
        self.content(root, true)
    }

    fn content(&mut self, mut root: Element, is_record: bool) -> Result<Element, Unreadable> {
        if self.was_empty {
            return Ok(root);
        }
        let (mut open, mut parts) = (Vec::<Element>::new(), 0);
        let (end_tag, length_at_start) = (format!("</{}>", root.name), self.rest.len());
        loop {
            if is_record && let Some(length) = unclosed_cdata(self.rest, &end_tag) {
                let fault = Unreadable(t!("Line {line}: a CDATA section is not closed by ']]>'.", line = self.line));
                self.advance(length);
                return Err(fault);
            }
            let before = *self;
            let Some(token) = self.next_token()? else { break };
            // An unpacked file may be far larger, and an element's text is copied several times on its way.
            if length_at_start - self.rest.len() > MAX_FILE_BYTES {
                return Err(Unreadable(t!(
                    "Line {line}: one element is larger than the limit of {max} MiB.",
                    line = self.line,
                    max = MAX_FILE_BYTES >> 20
                )));
            }
            match token {
                Token::Start(next) if is_record && next.is(&root.name) => {
                    *self = before;
                    root.close_down_to(&mut open, 0);
                    return Ok(root);
                }
                Token::Text(text) => open.last_mut().unwrap_or(&mut root).push_text(&unescape(&with_lf(text))),
                Token::CData(text) => open.last_mut().unwrap_or(&mut root).push_text(&text),
                Token::Start(element) => {
                    let depth = open.len();
                    parts += 1 + element.attributes.len();
                    if depth >= MAX_DEPTH {
                        return Err(Unreadable(t!(
                            "Line {line}: elements nest deeper than the limit of {max}.",
                            line = self.line,
                            max = MAX_DEPTH
                        )));
                    }
                    if parts > MAX_PARTS {
                        return Err(Unreadable(t!(
                            "Line {line}: one element has more parts than the limit of {max}.",
                            line = self.line,
                            max = language::number(MAX_PARTS)
                        )));
                    }
                    open.push(element);
                    root.close_down_to(&mut open, depth + usize::from(!self.was_empty));
                }
                Token::End(name) => match open.iter().rposition(|element| element.is(&name)) {
                    Some(depth) => root.close_down_to(&mut open, depth),
                    None if root.is(&name) => {
                        root.close_down_to(&mut open, 0);
                        return Ok(root);
                    }
                    None => {}
                },
                Token::Other => {}
            }
        }
        Err(Unreadable(t!(
            "Line {line}: the file ends before the <{name}> of line {start} does.",
            line = self.line,
            name = excerpt(&root.name),
            start = root.line
        )))
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(length).unwrap_or((self.rest, ""));
        self.rest = rest;
        self.line += taken.matches(['\n', '\r']).count() - taken.matches("\r\n").count();
        taken
    }

    fn next_token(&mut self) -> Result<Option<Token<'a>>, Unreadable> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        if !starts_with_markup(self.rest) {
            let end = self.rest.bytes().skip(1).position(|byte| byte == b'<');
            return Ok(Some(Token::Text(self.advance(end.map_or(self.rest.len(), |end| end + 1)))));
        }
        // The parser sees one piece of markup at a time, so that it has no say on the text and the nesting.
        let markup = markup_at(self.rest);
        let mut parser = quick_xml::Reader::from_str(markup);
        parser.config_mut().allow_unmatched_ends = true;
        let Ok(event) = parser.read_event() else {
            let fault = Unreadable(t!(
                "Line {line}: the XML breaks off at '{markup}'.",
                line = self.line,
                markup = excerpt(markup)
            ));
            self.advance(markup.len());
            return Err(fault);
        };
        let token = match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                let element = self.element(tag);
                self.was_empty =
                    matches!(event, Event::Empty(_)) || ["br", "hr", "img"].iter().any(|name| element.is(name));
                Token::Start(element)
            }
            Event::End(tag) => Token::End(tag.local_name().into_inner().to_owned()),
            Event::CData(text) => Token::CData(with_lf(text).into_owned()),
            _ => Token::Other,
        };
        self.advance(usize::try_from(parser.buffer_position()).unwrap_or(usize::MAX));
        Ok(Some(token))
    }

    fn element(&self, tag: &BytesStart) -> Element {
        let mut attributes = tag.html_attributes();
        let attributes = (attributes.with_checks(false).take(MAX_PARTS).flatten())
            .map(|attribute| (attribute.key.local_name().into_inner().to_owned(), unescape(&attribute.value)))
            .collect();
        Element { name: tag.local_name().into_inner().to_owned(), attributes, nodes: Vec::new(), line: self.line }
    }
}

/// Whether this is a tag, a comment or the like, and not the `<` of `a < b` or `a<b`.
fn starts_with_markup(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('<') else { return false };
    let closes = || rest.bytes().take_while(|&byte| byte != b'<').any(|byte| byte == b'>');
    rest.starts_with(['!', '?'])
        || rest.starts_with(|first: char| first.is_alphabetic() || "/_".contains(first)) && closes()
}

/// As far as the markup at the start of `text` may reach. A tag with a stray quotation mark must not run on.
fn markup_at(text: &str) -> &str {
    if text.starts_with("<!") || text.starts_with("<?") {
        return text;
    }
    text.match_indices('<').nth(1).map_or(text, |(next, _)| &text[..next])
}

/// How far it is to `end_tag`, if `text` starts a CDATA section that runs past it and into another, or to the end.
fn unclosed_cdata(text: &str, end_tag: &str) -> Option<usize> {
    let content = text.strip_prefix(CDATA_START)?;
    let mut end = None;
    for (place, _) in content.match_indices(['<', ']']) {
        match &content[place..] {
            rest if rest.starts_with("]]>") => return None,
            rest if rest.starts_with(CDATA_START) && end.is_some() => break,
            rest if rest.starts_with(end_tag) => end = end.or(Some(CDATA_START.len() + place)),
            _ => {}
        }
    }
    end
}
