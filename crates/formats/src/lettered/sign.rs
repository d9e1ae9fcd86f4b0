//! What the start of a line shows it to be, whatever the lines around it.

use regex::Captures;

use super::label::{LETTER, Label};
use super::styled::{BOLD, Styled};
use super::words::{DOUBTFUL_KEY, EXPLANATION, KEY, NOTE, OPTIONS, OWN_RESULT, QUESTION, SECTION, pattern};

/// No sign is longer, and a line may hold a whole picture.
const MAX_SIGN_BYTES: usize = 300;
const MAX_SECTION_CHARS: usize = 90;
/// The level of a line such as "Part II" that is not marked as a heading.
pub const UNMARKED_SECTION: usize = 6;

pattern!(LEAD, r"^\s*(?:> ?)*\s*(#{{1,6}}\s*)?([-*+•●○◦▪·]\s+)?(?:<details[^>]*>\s*)?");
pattern!(BOX, r"^(?:[-*+]|[0-9]{{1,2}}[.)]\s*)?(?:\[\s*([^\]0-9]?)\s*\]|\( ?([x*]?) ?\)\s|[☐□▢⬜]()|([☑☒]))");
pattern!(BEFORE_LABEL, r"^(?:[0-9]{{1,2}}[.)]\s+)?(?:(?:\\?[*+!=]|[✓✔✅√❌✗✘]\u{{fe0f}}?)\s*|-)?");
pattern!(
    NAMED,
    r"^[\[【]?(?:(?:new |exam |practice )?(?:{QUESTION})\.?\s*(?:no\s*[.:]?|n[º°.]|№|:)?\s*#?\s*|no\.|第\s*)([0-9]{{1,5}})(?:\s*题)?\s*($|[.:)。：、．\]】]|[-–—] |\()?"
);
pattern!(INITIAL, r"^(?-i:\p{{Lu}})([0-9]{{1,5}})[.。](?:$|[^0-9])");
pattern!(DIGITS, r"^(?:[(（\[#№]\s?)?([0-9]{{1,5}})\s?(\\?[.)]-?|[、．）\]：]|[-–:](?:\s|$)|\s|$)");
pattern!(ASKS, r"^(?:[\[【]?(?:{QUESTION})\s*[:：\]】]|(?:{QUESTION})$|q[.)] )");
pattern!(
    KEYED,
    r"^[^\w\n]{{0,6}}_?(?:(?:show|view|see|reveal|ver|click to (?:see|reveal|view)) (?:the |la )?)?(?:({KEY})|(?:{DOUBTFUL_KEY})\b)[*_]*(\s*(?:[:：=\]】→]|[-–—.>]+\s|\s(?:is|are|es|é|est|ist|là)\b|[是为])[:：*_-]*)?\s*"
);
pattern!(
    LETTERS,
    r"^[(\[（`*_ ]*(?:(?:option|letra|letter) )?(?:{LETTER}(?:(?:[ ,;&/+、，)(]+|\s(?:and|und|et|y|e|и|và)\s){LETTER})*|(?-i:[A-H]{{2,6}}))[)\]）`*_.。 ]*$"
);
pattern!(EXPLAINS, r"^[^\w\n]{{0,6}}_?(?:detailed |overall )?(?:{EXPLANATION})[*_]*\s*(?:$|[:：\]】/]|[-–—] )[*_]*");
pattern!(NOTED, r"^(?:[\[*_]*(?:{NOTE})[*_\] ]*(?:$|[:：\[])|\[[^\]]*\][(:]|https?://)");
pattern!(
    FURNITURE,
    r"^(?:(?:{OPTIONS})\s*[:：]?|(?:{OWN_RESULT})\s*[:：].*|(?:</?(?:p|div|br|hr) ?/?>\s*)+|[^\w]{{0,3}}\[[^\]]*\]\(#[^)]*\))\s*$"
);
pattern!(NAMES_SECTION, r"^(?:{SECTION})");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Numbering {
    /// As `Question 12` and `Q12.`
    Named,
    Heading(usize),
    Bold,
    Plain,
    Indented,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Prose,
    Code {
        is_closed: bool,
    },
    Rule,
    /// False for what starts ordinary sentences too, as `12 apples` and `2.5` do.
    Number {
        number: usize,
        numbering: Numbering,
        is_sure: bool,
    },
    /// `Question:`, without a number.
    Asks,
    Label(Label),
    /// `None` for a mark that says neither.
    Box(Option<bool>),
    Bullet,
    Key,
    Note,
    /// The start and the end of what is folded away.
    Fold,
    Unfold,
    /// It says nothing once the question stands alone, as "Options" and "Back to top" do.
    Furniture,
}

pub struct Signed {
    pub sign: Sign,
    /// Where in the bare text the sign starts, after any marks of a heading or a list, and where it ends.
    pub start: usize,
    pub end: usize,
    pub level: Option<usize>,
}

/// Whether a text is nothing but the letters of choices.
pub fn is_letters(text: &str) -> bool {
    text.len() < MAX_SIGN_BYTES && LETTERS.fits(text.trim())
}

/// As `bc`. Few words have their letters in order.
pub fn is_small_run(text: &str) -> bool {
    text.len() > 1
        && text.bytes().all(|letter| (b'a'..=b'f').contains(&letter))
        && text.bytes().is_sorted_by(|one, next| one < next)
}

/// Where the key starts in a text such as `Answer: B`.
pub fn key_start(text: &str) -> Option<usize> {
    if text.starts_with("^ ") {
        return Some(2);
    }
    let found = KEYED.captures(text)?;
    let end = found.get(0)?.end();
    let (is_sure, rest) = (found.get(1).is_some(), &text[end..]);
    let is_set_off = found.get(2).is_some() || !text[..end].ends_with(|last: char| last.is_ascii_alphabetic());
    let is_labelled = found.get(2).is_some() && Label::starting(rest).is_some_and(|(label, _)| label.is_sure);
    (is_sure && (found.get(2).is_some() || rest.is_empty()) || is_set_off && is_letters(rest) || is_labelled)
        .then_some(end)
}

fn boxed(text: &str) -> Option<(Sign, usize)> {
    let found = BOX.captures(text)?;
    let (mark, end) = (found.iter().skip(1).flatten().next()?.as_str(), found.get(0)?.end());
    let is_ticked = match mark {
        "" => Some(false),
        "x" | "X" | "х" | "Х" | "×" | "✓" | "✔" | "✅" | "*" | "☑" | "☒" => Some(true),
        _ if Label::starting(&format!("({mark})")).is_some() => return None,
        _ => None,
    };
    // `[x](…)` is a link.
    (mark.is_empty() || !text[end..].starts_with('(')).then_some((Sign::Box(is_ticked), end))
}

fn labelled(text: &str) -> Option<(Sign, usize)> {
    let before = BEFORE_LABEL.find(text).map_or(0, |before| before.end);
    let (label, length) = Label::starting(&text[before..])?;
    // `1. A dog` and `1. A. Lincoln` are questions, while `2. b) no` has two labels.
    let digits = text[..before].split(['.', ')']).next().and_then(|digits| digits.parse::<usize>().ok());
    let agrees = |number: usize| label.mark == ')' && label.is_at(number.saturating_sub(1));
    digits.is_none_or(agrees).then_some((Sign::Label(label), before + length))
}

fn numbered(text: &str, is_heading: bool, numbering: Numbering) -> Option<(Sign, usize)> {
    let sign =
        |digits: &str, numbering, is_sure| Some(Sign::Number { number: digits.parse().ok()?, numbering, is_sure });
    // In `Question: 3 or 4?`, the number is part of the question.
    let is_label = |found: &Captures| found.get(2).is_some() || !found[0].contains(':');
    if let Some(found) = NAMED.captures(text).filter(is_label) {
        let (mark, end) = (found.get(2).map(|mark| mark.as_str()), found.get(0)?.end());
        let is_sure = mark.is_some() || text.chars().take_while(|it| !it.is_ascii_digit()).count() > 2;
        return Some((sign(&found[1], Numbering::Named, is_sure)?, end - usize::from(mark == Some("("))));
    }
    // A translated heading has its own language's initial, as in `P12.`
    if let Some(digits) = INITIAL.captures(text).filter(|_| is_heading).and_then(|found| found.get(1)) {
        let stop = text[digits.end()..].chars().next()?;
        return Some((sign(digits.as_str(), Numbering::Named, true)?, digits.end() + stop.len_utf8()));
    }
    let found = DIGITS.captures(text)?;
    let (mark, end) = (&found[2], found.get(0)?.end());
    let is_decimal = mark.starts_with(['.', '．', '-', '–', ':'])
        && !text[..end].ends_with(".-")
        && text[end..].starts_with(|next: char| next.is_ascii_digit());
    Some((
        sign(&found[1], numbering, !is_decimal && (!mark.trim().is_empty() || is_heading && end == text.len()))?,
        end,
    ))
}

impl Signed {
    /// `level` is that of a heading which the line itself does not show.
    pub fn of(line: &Styled, has_markup: bool, level: Option<usize>) -> Self {
        let bare = line.bare[..line.bare.floor_char_boundary(MAX_SIGN_BYTES)].trim_end();
        let lead = LEAD.captures(bare);
        let part = |number| lead.as_ref().and_then(|lead| lead.get(number)).map_or("", |part| part.as_str());
        let (hashes, has_bullet, start) = (part(1), !part(2).is_empty(), part(0).len());
        let (text, indent) = (&bare[start..], bare.len() - bare.trim_start().len());
        let is_heading = has_markup
            && indent < 4
            && !bare.trim_start().starts_with('>')
            && (hashes.ends_with(' ') || hashes.len() > 1);
        let level = level.or(is_heading.then_some(hashes.trim_end().len()));
        let numbering = match level {
            Some(level) => Numbering::Heading(level),
            None if line.emphasis(start..line.bare.ceil_char_boundary(start + 1)) & BOLD != 0 => Numbering::Bold,
            None if indent > 1 || has_bullet => Numbering::Indented,
            None => Numbering::Plain,
        };
        let is_rule = |marks: &str| {
            marks.chars().nth(2).is_some() && marks.trim_matches(['-', '*', '_', '=', '—', ' ']).is_empty()
        };
        let whole = |sign| (sign, text.len());
        let (sign, length) = None
            .or_else(|| is_rule(bare.trim()).then(|| whole(Sign::Rule)))
            .or_else(|| (hashes == "#" && text.starts_with("Q ")).then_some((Sign::Asks, 1)))
            .or_else(|| (has_markup && text.starts_with("</details>")).then(|| whole(Sign::Unfold)))
            .or_else(|| boxed(text).filter(|(sign, _)| has_bullet || *sign != Sign::Box(None)))
            .or_else(|| EXPLAINS.find(text).map(|found| (Sign::Note, found.end)))
            .or_else(|| key_start(text).map(|end| (Sign::Key, end)))
            .or_else(|| (has_markup && part(0).contains("<details")).then(|| whole(Sign::Fold)))
            .or_else(|| {
                FURNITURE.fits(text).then(|| whole(Sign::Furniture)).filter(|_| has_markup || !text.starts_with('<'))
            })
            .or_else(|| {
                numbered(text, level.is_some(), numbering).filter(|_| labelled(text).is_none_or(|_| NAMED.fits(text)))
            })
            .or_else(|| ASKS.find(text).filter(|_| !has_bullet || text.len() > 1).map(|found| (Sign::Asks, found.end)))
            .or_else(|| labelled(text).filter(|_| hashes.is_empty() || is_heading))
            .or_else(|| NOTED.fits(text).then_some((Sign::Note, 0)))
            .unwrap_or((if has_bullet && level.is_none() { Sign::Bullet } else { Sign::Prose }, 0));
        let names_section = sign == Sign::Prose && text.chars().count() < MAX_SECTION_CHARS && NAMES_SECTION.fits(text);
        let level = level.or((names_section && !text.ends_with(['?', '？', '）', '。'])).then_some(UNMARKED_SECTION));
        let start = if sign == Sign::Prose && level.is_none() { 0 } else { start };
        Self { sign, start, end: start + length, level }
    }
}
