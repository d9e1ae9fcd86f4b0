//! HTML as a tree, by the few rules of a browser that matter to a question's text.

use std::collections::HashSet;

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::xml::Element;

const MAX_DEPTH: usize = 60;
/// Of tags in one text, whose tree takes many times its memory.
pub const MAX_TAGS: usize = 100_000;

const VOID: [&str; 13] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "wbr"];
/// Tags that are markup even when nothing closes them. A lone `<script>` is not: it would swallow the rest of the text.
const OFTEN_UNCLOSED: [&str; 25] = [
    "a",
    "b",
    "blockquote",
    "body",
    "center",
    "code",
    "dd",
    "div",
    "dt",
    "em",
    "font",
    "html",
    "i",
    "li",
    "ol",
    "p",
    "pre",
    "span",
    "strong",
    "table",
    "td",
    "th",
    "tr",
    "u",
    "ul",
];

fn tag_name(after_bracket: &str) -> String {
    let end = after_bracket.find(|next: char| next.is_whitespace() || "/>".contains(next));
    after_bracket[..end.unwrap_or(after_bracket.len())].to_ascii_lowercase()
}

/// A browser would swallow `x<y` and `<stdio.h>`, which their authors meant as text.
fn with_stray_brackets_escaped(html: &str) -> String {
    let closed: HashSet<String> = html.split('<').filter_map(|part| part.strip_prefix('/')).map(tag_name).collect();
    let last_end = html.rfind('>').unwrap_or_default();
    let mut parts = html.split('<');
    let mut escaped = parts.next().unwrap_or_default().to_owned();
    let mut offset = escaped.len();
    for part in parts {
        let name = tag_name(part);
        let is_in_ruby = matches!(&*name, "rb" | "rp" | "rt") && closed.contains("ruby");
        let is_known =
            is_in_ruby || closed.contains(&name) || VOID.contains(&&*name) || OFTEN_UNCLOSED.contains(&&*name);
        let is_empty_element = part.split_once('>').is_some_and(|(tag, _)| tag.ends_with('/'))
            && !["script", "style", "title", "textarea", "iframe"].contains(&&*name);
        let is_markup = part.starts_with(['/', '!']) || part.starts_with("?xml") || is_known || is_empty_element;
        escaped.extend([if is_markup && offset < last_end { "<" } else { "&lt;" }, part]);
        offset += 1 + part.len();
    }
    escaped
}

/// The depth of the open element that a new `name` ends, as one list item ends the one before.
fn ended_by(name: &str, open: &[Element]) -> Option<usize> {
    let (ends, within): (&[&str], &[&str]) = match name {
        "li" => (&["li"], &["ul", "ol"]),
        "td" | "th" => (&["td", "th"], &["table"]),
        "rb" | "rp" | "rt" => (&["rb", "rp", "rt"], &["ruby", "rtc"]),
        "tr" => (&["tr"], &["table"]),
        "p" | "dt" | "dd" => (&["p", "dt", "dd"], &["table", "li", "blockquote", "div", "dl"]),
        _ => return None,
    };
    let inside = open.iter().enumerate().rev().take_while(|(_, element)| !within.contains(&&*element.name));
    inside.filter(|(_, element)| ends.contains(&&*element.name)).map(|(depth, _)| depth).last()
}

/// `None` if there are too many tags. Those that nest too deep lose their content to their parent.
pub fn parse(html: &str) -> Option<Element> {
    let mut root = Element::default();
    if !html.contains(['<', '&', '\r']) {
        root.push_text(html);
        return Some(root);
    }
    if html.matches(['<', '=']).count() > MAX_TAGS {
        return None;
    }
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let local = |name: &[u8]| string(name.rsplit(|&byte| byte == b':').next().unwrap_or(name));
    // Word's `<o:p>` is no paragraph, though `<m:math>` is maths.
    let name_of = |name: &[u8]| if name.starts_with(b"o:") { string(name) } else { local(name) };
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut open: Vec<Element> = Vec::new();
    for token in Tokenizer::new_with_emitter(&with_stray_brackets_escaped(html), emitter).flatten() {
        match token {
            Token::String(text) => open.last_mut().unwrap_or(&mut root).push_text(&string(&text)),
            Token::StartTag(tag) => {
                let name = name_of(&tag.name);
                let depth = ended_by(&name, &open).unwrap_or(open.len());
                root.close_down_to(&mut open, depth);
                let is_code = matches!(&*name, "script" | "style");
                let stays_open = is_code || !tag.self_closing && !VOID.contains(&&*name) && depth < MAX_DEPTH;
                let attributes = tag.attributes.iter().map(|(key, value)| (string(key), string(value))).collect();
                open.push(Element { name, attributes, ..Element::default() });
                root.close_down_to(&mut open, (depth + usize::from(stays_open)).min(MAX_DEPTH + 1));
            }
            Token::EndTag(tag) => {
                let name = name_of(&tag.name);
                let depth = open.iter().rposition(|element| element.name == name).unwrap_or(open.len());
                root.close_down_to(&mut open, depth);
            }
            _ => {}
        }
    }
    root.close_down_to(&mut open, 0);
    Some(root)
}
