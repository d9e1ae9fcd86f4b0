use quick_xml::escape::{escape, partial_escape};

/// Names are local: `qti:item` is `item`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub nodes: Vec<Node>,
    pub line: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    Element(Element),
    /// With its entities resolved. CDATA is text like any other.
    Text(String),
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    pub fn children(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.elements().filter(move |child| child.is(name))
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.elements().find(|child| child.is(name))
    }

    /// The elements of this name at any depth, in the file's order, but for those inside another of them.
    pub fn descendants(&self, name: &str) -> Vec<&Self> {
        self.elements().flat_map(|child| if child.is(name) { vec![child] } else { child.descendants(name) }).collect()
    }

    /// All the text inside, untrimmed and without any tags.
    pub fn text(&self) -> String {
        let text = |node: &Node| match node {
            Node::Element(element) => element.text(),
            Node::Text(text) => text.clone(),
        };
        self.nodes.iter().map(text).collect()
    }

    /// The HTML of a field that should hold it escaped or in CDATA, though some files put the tags themselves there.
    pub fn embedded_html(&self) -> String {
        if self.elements().next().is_some() { self.inner_html() } else { self.text() }
    }

    /// Mixed content, as HTML.
    pub fn inner_html(&self) -> String {
        self.inner_html_with(&mut |_| None)
    }

    /// Mixed content as HTML, in which `replace` may give other HTML for any element, such as a blank's marker.
    pub fn inner_html_with<'a>(&'a self, replace: &mut dyn FnMut(&'a Self) -> Option<String>) -> String {
        let html = |node: &'a Node| match node {
            Node::Text(text) => partial_escape(text).into_owned(),
            Node::Element(element) => {
                replace(element).unwrap_or_else(|| element.around(&element.inner_html_with(replace)))
            }
        };
        self.nodes.iter().map(html).collect()
    }

    fn around(&self, html: &str) -> String {
        let attributes: String =
            self.attributes.iter().map(|(key, value)| format!(" {key}=\"{}\"", escape(value))).collect();
        format!("<{name}{attributes}>{html}</{name}>", name = self.name)
    }

    pub fn push_text(&mut self, text: &str) {
        match self.nodes.last_mut() {
            Some(Node::Text(last)) => last.push_str(text),
            _ => self.nodes.push(Node::Text(text.to_owned())),
        }
    }

    /// Ends the innermost of the `open` elements until `depth` are left, each becoming the last child of its parent.
    pub fn close_down_to(&mut self, open: &mut Vec<Self>, depth: usize) {
        while open.len() > depth
            && let Some(closed) = open.pop()
        {
            open.last_mut().unwrap_or(self).nodes.push(Node::Element(closed));
        }
    }
}
