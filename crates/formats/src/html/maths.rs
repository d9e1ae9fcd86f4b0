//! Formulas as pages hold them: TeX between MathJax's delimiters, MathML, and raised or lowered text.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::xml::Element;

static DELIMITED: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?s)\\\((.+?)\\\)|\\\[(.+?)\\\]|\$\$([^$]+)\$\$").ok());

/// Each formula's place in `text`, and its Markdown.
pub fn find(text: &str) -> impl Iterator<Item = (Range<usize>, String)> {
    // No formula ends after the last closing delimiter, and each opening one there would be followed to the end.
    let pattern = DELIMITED.as_ref().filter(|_| text.contains(['\\', '$']));
    let is_balanced = |open: &str, close: &str| text.matches(open).count() <= text.matches(close).count() + 8;
    let pattern = pattern.filter(|_| is_balanced("\\(", "\\)") && is_balanced("\\[", "\\]"));
    pattern.into_iter().flat_map(|pattern| pattern.captures_iter(text)).filter_map(|found| {
        let (whole, [tex]) = found.extract();
        Some((found.get(0)?.range(), markdown(tex, !whole.starts_with("\\("))?))
    })
}

pub fn markdown(tex: &str, is_display: bool) -> Option<String> {
    let tex = tex.split_whitespace().collect::<Vec<_>>().join(" ");
    let dollars = if is_display { "$$" } else { "$" };
    (!tex.is_empty()).then(|| format!("{dollars}{tex}{dollars}"))
}

/// The TeX that MathML carries with it, or else the TeX for its common elements.
pub fn tex_of(element: &Element) -> String {
    let is_tex = |note: &&Element| note.attribute("encoding").is_some_and(|name| name.to_lowercase().ends_with("tex"));
    if let Some(annotation) = element.children("annotation").find(is_tex) {
        return annotation.text();
    }
    let parts: Vec<String> = element.elements().map(tex_of).collect();
    let literal = || element.text().trim().replace('\\', "\\backslash ").replace('{', "\\{").replace('}', "\\}");
    let literal = || literal().replace('%', "\\%").replace('$', "\\$").replace('#', "\\#").replace('&', "\\&");
    match (element.name.as_str(), parts.as_slice()) {
        ("annotation" | "annotation-xml", _) => String::new(),
        ("mtext", []) => format!("\\text{{{}}}", literal()),
        (_, []) => literal(),
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("msup", [base, raised]) => format!("{{{base}}}^{{{raised}}}"),
        ("msub" | "munder", [base, lowered]) => format!("{{{base}}}_{{{lowered}}}"),
        ("msubsup" | "munderover", [base, lowered, raised]) => format!("{{{base}}}_{{{lowered}}}^{{{raised}}}"),
        ("mover", [base, above]) => format!("\\overset{{{above}}}{{{base}}}"),
        ("mroot", [base, degree]) => format!("\\sqrt[{degree}]{{{base}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", parts.concat()),
        ("mfenced", _) => {
            let bracket =
                |name, usual| element.attribute(name).unwrap_or(usual).replace('{', "\\{").replace('}', "\\}");
            format!("{}{}{}", bracket("open", "("), parts.join(","), bracket("close", ")"))
        }
        ("mtable", _) => format!("\\begin{{matrix}}{}\\end{{matrix}}", parts.join("\\\\")),
        ("mtr", _) => parts.join("&"),
        _ => parts.concat(),
    }
}

/// Raised or lowered text in Unicode's own characters, or else as it is typed in a formula: 10² must not become 102.
pub fn shifted(text: &str, is_raised: bool) -> String {
    let (mark, shifted) = if is_raised {
        ('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
    } else {
        ('_', "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₙ")
    };
    let shift =
        |typed| "0123456789+-−–=()n".chars().zip(shifted.chars()).find(|pair| pair.0 == typed).map(|pair| pair.1);
    let words = text.trim();
    let is_ending = is_raised && ["st", "nd", "rd", "th", "er", "re", "ème", "®", "™", "°"].contains(&words);
    let shifted = match words.chars().map(shift).collect::<Option<String>>() {
        Some(shifted) => shifted,
        None if is_ending => words.to_owned(),
        None if words.chars().count() == 1 => format!("{mark}{words}"),
        None => format!("{mark}({words})"),
    };
    text.replacen(words, &shifted, 1)
}
