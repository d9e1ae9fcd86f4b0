//! Word's equations as TeX (ECMA-376, 22.1).

use super::runs::shown_inside;
use super::symbols::{Font, shown};
use super::{switch, value};
use crate::xml::Element;

const FUNCTIONS: &str =
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg exp lim min max det gcd";
const OPERATORS: &str = "∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint ∰oiiint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge";
const ACCENTS: &str = "\u{300}grave \u{301}acute \u{302}widehat \u{303}widetilde \u{304}bar \u{305}overline ¯overline \
    \u{306}breve \u{307}dot \u{308}ddot \u{30C}check \u{20D6}overleftarrow \u{20D7}overrightarrow →overrightarrow \
    \u{20D1}overrightharpoon \u{20E1}overleftrightarrow";
const ARROWS: &str = "→xrightarrow ←xleftarrow ↔xleftrightarrow ⇒xRightarrow ⇐xLeftarrow ⇔xLeftrightarrow";
const BRACKETS: &str = "{lbrace }rbrace |vert ‖Vert ⟨langle ⟩rangle \u{2329}langle \u{232A}rangle \u{3008}langle \
    \u{3009}rangle <langle >rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil";
/// Those that TeX gives a meaning, and those that KaTeX lacks or that Word's users type for another.
const SIGNS: &str = "\\backslash {lbrace }rbrace ~sim ∆Delta µmu \u{2126}Omega °degree ·cdot ∙cdot 𝚤imath 𝚥jmath";

pub fn tex(element: &Element) -> String {
    let none = Element::default();
    let settings = element.child(&format!("{}Pr", element.name)).unwrap_or(&none);
    let part = |name| element.child(name).map(tex).unwrap_or_default();
    let unless_hidden = |name, hide| if switch(settings, hide) == Some(true) { String::new() } else { part(name) };
    let sign = |name, usual| value(settings, name).unwrap_or(usual);
    let each = |name, between: &str| element.children(name).map(tex).collect::<Vec<_>>().join(between);
    match element.name.as_str() {
        "r" => run(element),
        "f" => match (sign("type", "bar"), part("num"), part("den")) {
            ("lin" | "skw", above, below) => format!("{}/{}", bracketed(&above), bracketed(&below)),
            ("noBar", above, below) => format!("{{{above}\\atop {below}}}"),
            (_, above, below) => format!("\\frac{{{above}}}{{{below}}}"),
        },
        "sSup" | "sSub" | "sSubSup" => base(part("e")) + &scripts(&part("sub"), &part("sup")),
        "sPre" => format!("{{}}{}{{{}}}", scripts(&part("sub"), &part("sup")), part("e")),
        "rad" => match unless_hidden("deg", "degHide").as_str() {
            "" => format!("\\sqrt{{{}}}", part("e")),
            degree => format!("\\sqrt[{{{degree}}}]{{{}}}", part("e")),
        },
        "nary" => {
            let operator = sign("chr", "∫");
            let operator = command(OPERATORS, operator).unwrap_or_else(|| format!("\\mathop{{{}}}", literal(operator)));
            let limits = scripts(&unless_hidden("sub", "subHide"), &unless_hidden("sup", "supHide"));
            format!("{operator}{limits}{{{}}}", part("e"))
        }
        "d" => {
            let [open, close] = [sign("begChr", "("), sign("endChr", ")")].map(|bracket| match bracket {
                "(" | ")" | "[" | "]" => bracket.to_owned(),
                _ => command(BRACKETS, bracket).unwrap_or_else(|| format!(".{}", literal(bracket))),
            });
            let between: String = sign("sepChr", "|").chars().take(1).collect();
            format!("\\left{open}{}\\right{close}", each("e", &literal(&between)))
        }
        "func" => format!("{}{{{}}}", part("fName"), part("e")),
        "acc" => match (sign("chr", "\u{302}"), part("e")) {
            (accent, under) if let Some(accent) = command(ACCENTS, accent) => format!("{accent}{{{under}}}"),
            (accent, under) => format!("\\overset{{{}}}{{{under}}}", literal(accent)),
        },
        "bar" if sign("pos", "bot") == "top" => format!("\\overline{{{}}}", part("e")),
        "bar" => format!("\\underline{{{}}}", part("e")),
        "groupChr" => match (sign("chr", "⏟"), sign("pos", "bot") == "top", part("e")) {
            (arrow, true, text) if let Some(arrow) = command(ARROWS, arrow) => format!("{arrow}[{{{text}}}]{{}}"),
            (arrow, false, text) if let Some(arrow) = command(ARROWS, arrow) => format!("{arrow}{{{text}}}"),
            ("⏟", _, text) => format!("{{\\underbrace{{{text}}}}}"),
            ("⏞", _, text) => format!("{{\\overbrace{{{text}}}}}"),
            (other, true, text) => format!("\\overset{{{}}}{{{text}}}", literal(other)),
            (other, false, text) => format!("\\underset{{{}}}{{{text}}}", literal(other)),
        },
        "limLow" => format!("\\underset{{{}}}{{{}}}", part("lim"), part("e")),
        "limUpp" => format!("\\overset{{{}}}{{{}}}", part("lim"), part("e")),
        "borderBox" => format!("\\boxed{{{}}}", part("e")),
        "phant" if switch(settings, "show") == Some(false) => format!("\\phantom{{{}}}", part("e")),
        "m" => format!("\\begin{{matrix}}{}\\end{{matrix}}", each("mr", "\\\\ ")),
        "mr" => each("e", "&"),
        // Here an ampersand only marks where the rows line up.
        "eqArr" => format!("\\begin{{array}}{{l}}{}\\end{{array}}", each("e", "\\\\ ").replace("\\&", "")),
        _ => shown_inside(element).map(tex).collect(),
    }
}

fn run(run: &Element) -> String {
    let text: String = run.children("t").map(Element::text).collect();
    let setting = |name| run.children("rPr").find_map(|properties| value(properties, name));
    let is_words = run.children("rPr").any(|properties| switch(properties, "nor") == Some(true));
    let font = match (setting("scr"), setting("sty")) {
        _ if FUNCTIONS.split(' ').any(|name| name == text) => return format!("\\{text} "),
        _ if is_words || text.chars().any(is_accented) => return words(&text),
        _ if !text.chars().any(char::is_alphabetic) => return literal(&text),
        (Some("double-struck"), _) => "mathbb",
        (Some("script"), _) => "mathcal",
        (Some("fraktur"), _) => "mathfrak",
        (_, Some("p")) => "mathrm",
        (_, Some("b")) => "mathbf",
        _ => return literal(&text),
    };
    format!("\\{font}{{{}}}", literal(&text))
}

fn is_accented(letter: char) -> bool {
    letter.is_alphabetic() && matches!(letter, 'À'..='ɏ' | 'Ḁ'..='ỿ')
}

/// KaTeX takes most signs only outside `\text`.
fn words(text: &str) -> String {
    let is_wordy = |it: &char| it.is_ascii_alphanumeric() || *it == ' ' || is_accented(*it);
    let characters: Vec<char> = text.chars().collect();
    let chunks = characters.chunk_by(|one, next| is_wordy(one) == is_wordy(next));
    let tex = |chunk: &[char]| match String::from_iter(chunk) {
        text if chunk.iter().all(is_wordy) => format!("\\text{{{text}}}"),
        signs => literal(&signs),
    };
    chunks.map(tex).collect()
}

fn literal(text: &str) -> String {
    let tex = |sign| match sign {
        '#' | '$' | '%' | '&' | '_' => format!("\\{sign}"),
        '^' => "\\text{\\textasciicircum}".to_owned(),
        // A prime is a superscript, and TeX refuses a second one.
        '\'' | '′' => "{}'".to_owned(),
        '\u{300}'..='\u{36F}' | '\u{200B}'..='\u{200F}' | '\u{2061}'..='\u{2064}' | '\u{E000}'..='\u{F8FF}' => {
            String::new()
        }
        sign if sign.is_whitespace() || sign.is_control() => "~".to_owned(),
        sign => command(SIGNS, sign.encode_utf8(&mut [0; 4])).unwrap_or_else(|| sign.into()),
    };
    text.chars().filter_map(|sign| shown(sign, Font::Text)).map(tex).collect()
}

/// Each entry of `table` is a sign and then its command.
fn command(table: &str, sign: &str) -> Option<String> {
    let mut entries = table.split(' ').filter(|_| sign.chars().count() == 1);
    entries.find_map(|entry| entry.strip_prefix(sign)).map(|name| format!("\\{name} "))
}

fn base(tex: String) -> String {
    let is_function = tex.strip_prefix('\\').is_some_and(|name| FUNCTIONS.split(' ').any(|it| it == name.trim_end()));
    if is_function || tex.len() == 1 { tex } else { format!("{{{tex}}}") }
}

fn scripts(lowered: &str, raised: &str) -> String {
    let scripts = [('_', lowered), ('^', raised)].into_iter().filter(|(_, tex)| !tex.is_empty());
    scripts.map(|(mark, tex)| format!("{mark}{{{tex}}}")).collect()
}

/// On one line, `a+b` over `c` must not read as `a+b/c`.
fn bracketed(tex: &str) -> String {
    let is_whole = !tex.contains(['+', '-', '−', '±']) || tex.starts_with("\\left") && tex.ends_with("\\right)");
    if is_whole { format!("{{{tex}}}") } else { format!("({tex})") }
}
