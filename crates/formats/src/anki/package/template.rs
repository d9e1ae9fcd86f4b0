//! A card's template, without its comments, scripts and style sheets, which are often most of it.

use std::sync::LazyLock;

use quizhall_core::t;
use quizhall_core::text::excerpt;
use regex::Regex;

const MAX_TEMPLATE_BYTES: usize = 1 << 20;
const MAX_FILTERS: usize = 8;
/// An old way to choose other brackets.
const OTHER_BRACKETS: &str = "{{=<% %>=}}";

static OPENING: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?i-u)\{\{|<%|<!--|</?(script|style)\b|\[/?anki:tts\b").ok());

pub enum Node<'a> {
    Text(&'a str),
    /// With its filters, the innermost first.
    Field(&'a str, Vec<&'a str>),
    /// The nodes before the one at `end` show only if the field `is_filled` or not, as said.
    Section {
        field: &'a str,
        is_filled: bool,
        end: usize,
    },
}

#[derive(Default)]
pub struct Template<'a> {
    pub nodes: Vec<Node<'a>>,
    pub has_script: bool,
    pub has_speech: bool,
}

#[derive(Default)]
struct Parser<'a> {
    template: Template<'a>,
    /// Where each section that is still open begins.
    open: Vec<usize>,
    /// The name of the script, style sheet or speech that is being passed over.
    unseen: Option<String>,
}

impl<'a> Parser<'a> {
    fn show(&mut self, node: Node<'a>) {
        self.template.nodes.extend(self.unseen.is_none().then_some(node));
    }

    fn handlebar(&mut self, inside: &'a str) -> Result<(), String> {
        let (inside, nodes) = (inside.trim_start_matches('{').trim(), &mut self.template.nodes);
        match inside.split_at_checked(1).map(|(sign, name)| (sign, name.trim_start())).filter(|_| inside.len() > 1) {
            Some((sign @ ("#" | "^"), field)) => {
                self.open.push(nodes.len());
                nodes.push(Node::Section { field, is_filled: sign == "#", end: 0 });
            }
            Some(("/", closed)) => {
                let count = nodes.len();
                match self.open.pop().and_then(|start| nodes.get_mut(start)) {
                    Some(Node::Section { field, end, .. }) if *field == closed => *end = count,
                    _ => {
                        return Err(t!(
                            "Its template closes the section '{closed}', which is not open.",
                            closed = excerpt(closed)
                        ));
                    }
                }
            }
            _ => {
                let mut names = inside.rsplit(':');
                let field = names.next().unwrap_or_default();
                self.show(Node::Field(field, names.take(MAX_FILTERS).collect()));
            }
        }
        Ok(())
    }

    /// `tag` is as `<script` or `[/anki:tts`.
    fn pass_over(&mut self, tag: &str) {
        let name = tag.trim_start_matches(['<', '[', '/']).to_ascii_lowercase();
        if tag.contains('/') {
            self.unseen.take_if(|open| *open == name);
        } else if self.unseen.is_none() {
            self.template.has_script |= name == "script";
            self.template.has_speech |= name == "anki:tts";
            self.unseen = Some(name);
        }
    }
}

impl<'a> Template<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        if text.len() > MAX_TEMPLATE_BYTES {
            return Err(t!("Its template is larger than the limit of {max} MiB.", max = MAX_TEMPLATE_BYTES >> 20));
        }
        let other = text.trim_start().strip_prefix(OTHER_BRACKETS);
        let (text, (left, right)) = other.map_or((text, ("{{", "}}")), |text| (text, ("<%", "%>")));
        // Without these, each opening that nothing closes would be followed to the end.
        let last_closings = [right, "-->", ">", "]"].map(|closing| (closing, text.rfind(closing)));
        let (mut parser, mut taken) = (Parser::default(), 0);
        for found in OPENING.iter().flat_map(|opening| opening.find_iter(text)) {
            let opening = found.as_str();
            let (closing, last) = last_closings[match opening {
                _ if opening == left => 0,
                "{{" | "<%" => continue,
                "<!--" => 1,
                _ if opening.starts_with('<') => 2,
                _ => 3,
            }];
            let is_in_code = closing != right && parser.unseen.is_some() && !opening.contains('/');
            if found.start() < taken || last < Some(found.end()) || is_in_code {
                continue;
            }
            let Some((inside, rest)) = text[found.end()..].split_once(closing) else { continue };
            parser.show(Node::Text(&text[taken..found.start()]));
            taken = text.len() - rest.len();
            match closing {
                "-->" => {}
                ">" | "]" => parser.pass_over(opening),
                _ => parser.handlebar(inside)?,
            }
        }
        parser.show(Node::Text(&text[taken..]));
        match parser.open.last().and_then(|&start| parser.template.nodes.get(start)) {
            Some(Node::Section { field, .. }) => {
                Err(t!("Its template never closes the section '{field}'.", field = excerpt(field)))
            }
            _ => Ok(parser.template),
        }
    }
}
