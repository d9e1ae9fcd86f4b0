//! Fonts that draw signs in the places of letters.

#[derive(Clone, Copy, PartialEq)]
pub enum Font {
    Text,
    FixedWidth,
    Symbol,
    Wingdings,
    Wingdings2,
    OtherSigns,
}

/// From 0x20 and from 0xA0.
const SYMBOL: [&str; 2] = [
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
];

/// What a character shows as, if that is known. Word moves the characters of these fonts up by 0xF000, or does not.
pub fn shown(character: char, font: Font) -> Option<char> {
    let (code, is_moved) = match character as usize {
        code @ 0xF020..=0xF0FF => (code - 0xF000, true),
        code @ 0x21..=0xFF if code != 0xA0 => (code, false),
        _ => return Some(character),
    };
    let from = |first: usize, signs: &str| signs.chars().nth(code.checked_sub(first)?);
    match (font, code) {
        (Font::Text | Font::FixedWidth, _) if !is_moved => Some(character),
        (_, 0x20) => Some(' '),
        (Font::Symbol | Font::Text | Font::FixedWidth, _) => from(0x20, SYMBOL[0]).or_else(|| from(0xA0, SYMBOL[1])),
        (Font::Wingdings, 0x6F..=0x72 | 0xA8) | (Font::Wingdings2, 0x2A | 0xA3) => Some('☐'),
        (Font::Wingdings, 0x6D | 0xA1..=0xA3) | (Font::Wingdings2, 0x99..=0x9B) => Some('○'),
        (Font::Wingdings, 0x6C | 0x9F) | (Font::Wingdings2, 0x97 | 0x98) => Some('●'),
        (Font::Wingdings, 0x6E | 0xA7) => Some('■'),
        (Font::Wingdings, 0xA4 | 0xA5) => Some('◉'),
        (Font::Wingdings, 0x78) => Some('☒'),
        (Font::Wingdings, 0xD8) => Some('➢'),
        (Font::Wingdings, _) => {
            [(0x4A, "☺😐☹"), (0x81, "①②③④⑤⑥⑦⑧⑨⑩"), (0xDF, "←→↑↓↖↗↙↘←→↑↓"), (0xEF, "⇦⇨⇧⇩⇔"), (0xFB, "✗✓☒☑")]
                .into_iter()
                .find_map(|(first, signs)| from(first, signs))
        }
        (Font::Wingdings2, _) => from(0x4F, "✗✓☒☑☒☒").or_else(|| from(0x6A, "①②③④⑤⑥⑦⑧⑨⑩")),
        (Font::OtherSigns, _) => None,
    }
}
