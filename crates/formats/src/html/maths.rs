//! Formulas as pages hold them: TeX between MathJax's delimiters, MathML, and raised or lowered text.

use std::ops::Range;

use crate::xml::Element;

const DELIMITERS: [(&str, &str); 3] = [("\\(", "\\)"), ("\\[", "\\]"), ("$$", "$$")];

/// Each formula's place in `text`, and its Markdown.
pub fn find(text: &str) -> impl Iterator<Item = (Range<usize>, String)> {
    // Without this, each opening delimiter that nothing closes would be followed to the end.
    let last_closings = DELIMITERS.map(|(_, closing)| text.rfind(closing));
    let mut taken = 0;
    text.match_indices(['\\', '$']).filter_map(move |(start, _)| {
        let (&(opening, closing), _) = DELIMITERS.iter().zip(last_closings).find(|((opening, _), last_closing)| {
            start >= taken && text[start..].starts_with(opening) && *last_closing >= Some(start + opening.len())
        })?;
        let (tex, after) = text[start + opening.len()..].split_once(closing)?;
        taken = text.len() - after.len();
        // Dollars with a dollar between them are prices.
        let is_formula = opening != "$$" || !tex.contains('$');
        Some((start..taken, markdown(tex, opening != "\\(").filter(|_| is_formula)?))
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

/// Each character, and then Unicode's raised or lowered form of it.
const RAISED: &str = "0⁰1¹2²3³4⁴5⁵6⁶7⁷8⁸9⁹+⁺-⁻−⁻–⁻=⁼(⁽)⁾nⁿ";
const LOWERED: &str = "0₀1₁2₂3₃4₄5₅6₆7₇8₈9₉+₊-₋−₋–₋=₌(₍)₎nₙ";
const RAISED_LETTERS: &str = "aᵃbᵇcᶜdᵈeᵉfᶠgᵍhʰiⁱjʲkᵏlˡmᵐoᵒpᵖrʳsˢtᵗuᵘvᵛwʷxˣyʸzᶻ";
/// These read rightly on the line too.
const ENDINGS: [&str; 18] =
    ["st", "nd", "rd", "th", "e", "er", "re", "es", "de", "me", "ème", "ère", "o", "º", "ª", "®", "™", "°"];

/// Raised or lowered text in Unicode's own characters, or else as it is typed in a formula: 10² must not become 102.
/// No keyboard has raised letters, so a text that `is_typed` gets none.
pub fn shifted(text: &str, is_raised: bool, is_typed: bool) -> String {
    let (mark, forms) = if is_raised { ('^', RAISED) } else { ('_', LOWERED) };
    let letters = if is_raised && !is_typed { RAISED_LETTERS } else { "" };
    let pairs = || forms.chars().chain(letters.chars());
    let shift = |typed| pairs().step_by(2).zip(pairs().skip(1).step_by(2)).find(|it| it.0 == typed).map(|it| it.1);
    let words = text.trim();
    let shifted = match words.chars().map(shift).collect::<Option<String>>() {
        Some(shifted) => shifted,
        None if is_raised && ENDINGS.contains(&words) => words.to_owned(),
        None if words.chars().count() == 1 => format!("{mark}{words}"),
        None => format!("{mark}({words})"),
    };
    text.replacen(words, &shifted, 1)
}
