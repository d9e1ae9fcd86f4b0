//! Typed text in which a platform would also show HTML or formulas, though most of it has neither.

use std::sync::LazyLock;

use regex::Regex;

use crate::html::{Texts, escape_html, to_typed};

/// A closing tag, an element that has none, a comment or an entity. `List<T>` and `a < b` are none of these.
static HTML: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i-u)</[a-z][a-z0-9]*\s*>|<(br|hr)\s*/?>|<img\s|<!--|&([a-z][a-z0-9]+|#[0-9]+|#x[0-9a-f]+);").ok()
});

pub fn has_html(text: &str) -> bool {
    text.contains(['<', '&']) && HTML.as_ref().is_some_and(|pattern| pattern.is_match(text))
}

/// Whether HTML shows anything. An answer that is only `<br>` asks about the tag.
pub fn shows_something(html: &str) -> bool {
    html.contains("<img") || !to_typed(html).trim().is_empty()
}

/// Text that shows as typed, but for TeX between MathJax's delimiters.
pub fn with_formulas(texts: &mut Texts, text: &str) -> String {
    let encloses = |(open, close): &(&str, &str)| text.split_once(open).is_some_and(|(_, rest)| rest.contains(close));
    if [("\\(", "\\)"), ("\\[", "\\]"), ("$$", "$$")].iter().any(encloses) {
        texts.html(&escape_html(text).replace('\n', "<br>"))
    } else {
        texts.plain(text)
    }
}
