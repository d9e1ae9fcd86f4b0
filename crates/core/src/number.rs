//! Numbers as people type them.

use unicode_normalization::UnicodeNormalization;

/// Languages and regions that group thousands with a point.
const GROUP_WITH_POINT: &str = "az bs ca da de el es eu fo gl hr id is it lb lo mk nl pt ro sl sr tr vi \
    ar-dz ar-lb ar-ma ar-tn en-at en-be en-de en-dk en-nl en-si fr-lu";
/// Those that group with a space or an apostrophe, so that a comma or a point is always decimal.
const GROUP_WITH_NEITHER: &str = "af be bg cs et fi fr hu hy ka kk ky lt lv nb nn no pl ru sk sq sv tg tk uk uz \
    de-ch de-li en-ch en-fi en-se en-za es-cr it-ch pt-pt";
/// The regions that group with a comma, though their language does not.
const GROUP_WITH_COMMA: &str = "es-419 es-cu es-do es-gt es-hn es-mx es-ni es-pa es-pe es-pr es-sv es-us";
/// Arabic, Persian, the scripts of India, Thai and Burmese each have their ten digits in a row from one of these.
const ZEROS: &str = "٠۰०০੦૦୦௦౦೦൦๐၀";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];

/// What a locale such as `de-CH` puts between thousands, if it is a comma or a point.
fn group_mark(locale: &str) -> Option<char> {
    let locale = locale.to_lowercase();
    let mut parts = locale.split(['-', '_']);
    let (language, region) = (parts.next().unwrap_or_default(), parts.next_back().unwrap_or_default());
    let lists = [(GROUP_WITH_POINT, Some('.')), (GROUP_WITH_NEITHER, None), (GROUP_WITH_COMMA, Some(','))];
    let mark_of = |name: &str| lists.iter().find(|(names, _)| names.split(' ').any(|known| known == name));
    mark_of(&format!("{language}-{region}")).or_else(|| mark_of(language)).map_or(Some(','), |&(_, mark)| mark)
}

fn in_latin_digits(character: char) -> char {
    let digit = ZEROS.chars().find_map(|zero| char::from_digit(u32::from(character).checked_sub(zero.into())?, 10));
    match character {
        '٫' => '.',
        '٬' => ' ',
        _ => digit.unwrap_or(character),
    }
}

/// Whether digits are grouped as in `1,234,567`, or as in India's `12,34,567`.
fn is_grouped(digits: &str, mark: char) -> bool {
    let groups: Vec<&str> = digits.split(mark).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return false };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && middle.iter().all(|group| matches!(group.len(), 2 | 3))
        && last.len() == 3
}

/// Digits with their marks, as Rust would spell them.
fn plain_digits(typed: &str, group_mark: Option<char>) -> Option<String> {
    let typed = typed.replace('\'', " ");
    let (whole, decimals) = match typed.rfind([',', '.']).map(|at| (at, char::from(typed.as_bytes()[at]))) {
        Some((_, mark))
            if is_grouped(&typed, mark) && (typed.matches(mark).count() > 1 || group_mark == Some(mark)) =>
        {
            (&*typed, "")
        }
        Some((at, _)) => (&typed[..at], &typed[at + 1..]),
        None => (&*typed, ""),
    };
    let whole = match whole.chars().find(|character| !character.is_ascii_digit()) {
        Some(mark) if is_grouped(whole, mark) && !(typed[whole.len()..].starts_with(mark)) => whole.replace(mark, ""),
        Some(_) => return None,
        None => whole.to_owned(),
    };
    // Decimals may be set off in threes. Any other space begins another number.
    let is_one_number = decimals.split(' ').rev().skip(1).all(|group| group.len() == 3);
    is_one_number.then(|| format!("{whole}.{}", decimals.replace(' ', "")))
}

/// Splits a whole number, with any sign, off the start of a text.
fn integer(text: &str) -> Option<(String, &str)> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let after = unsigned.trim_start_matches(|character: char| character.is_ascii_digit());
    (after.len() < unsigned.len()).then(|| (text[..text.len() - after.len()].to_owned(), after))
}

/// Splits `^-3`, `**3`, `^(3)` or `³` off what follows a 10.
fn power(text: &str) -> Option<(String, &str)> {
    let Some(text) = text.strip_prefix('^').or_else(|| text.strip_prefix("**")) else {
        let after = text.trim_start_matches(|character| RAISED.contains(character));
        let lowered = text[..text.len() - after.len()].nfkc().collect::<String>().replace('−', "-");
        return integer(&lowered).filter(|(_, more)| more.is_empty()).map(|(power, _)| (power, after));
    };
    match text.strip_prefix(['(', '{']) {
        Some(inner) => integer(inner).and_then(|(power, after)| Some((power, after.strip_prefix([')', '}'])?))),
        None => integer(text),
    }
}

/// Splits `e-3` or `× 10^-3` off the start of what follows the digits.
fn exponent(rest: &str) -> Option<(String, &str)> {
    match rest.trim_start().strip_prefix(['e', 'E']) {
        Some(after) => integer(after),
        None => power(rest.trim_start().strip_prefix(['×', 'x', 'X', '*', '·', '⋅'])?.trim_start().strip_prefix("10")?),
    }
}

/// Reads a number and whatever follows it, its unit. `locale` settles only a form like `16,000`, which has two readings.
pub fn read(typed: &str, locale: &str) -> Option<(f64, String)> {
    let typed: String = crate::text::as_typed(typed).chars().map(in_latin_digits).collect();
    let unsigned = typed.strip_prefix(['-', '+']).unwrap_or(&typed).trim_start();
    let figure = unsigned.strip_prefix(CURRENCIES).unwrap_or(unsigned).trim_start();
    let currency = unsigned[..unsigned.len() - figure.len()].trim_end();
    let digits_end =
        figure.find(|character| !matches!(character, '0'..='9' | ',' | '.' | ' ' | '\'')).unwrap_or(figure.len());
    let digits = figure[..digits_end].trim_end_matches([' ', '\'']);
    let rest = &figure[digits.len()..];
    let (digits, exponent) = match power(rest).filter(|_| digits == "10") {
        Some(power) => ("1", Some(power)),
        None => (digits, exponent(rest)),
    };
    // Nobody groups thousands before an exponent.
    let group_mark = group_mark(locale).filter(|_| exponent.is_none());
    let (power, unit) = exponent.unwrap_or(("0".to_owned(), rest));
    let sign = if typed.starts_with('-') { "-" } else { "" };
    let value: f64 = format!("{sign}{}e{power}", plain_digits(digits, group_mark)?).parse().ok()?;
    value.is_finite().then(|| (value, format!("{currency}{}", unit.trim())))
}

/// A number as a key is shown: in full, unless that would be a long run of zeros.
pub fn show(number: f64) -> String {
    if number != 0.0 && !(1e-6..1e16).contains(&number.abs()) { format!("{number:e}") } else { number.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_with_one_reading_is_read_the_same_in_every_locale() {
        for (typed, value) in [
            ("1,5", 1.5),
            ("1.5", 1.5),
            (",5", 0.5),
            ("5.", 5.0),
            ("0,125", 0.125),
            ("1234,567", 1234.567),
            ("16 000", 16_000.0),
            ("16\u{202f}000,25", 16_000.25),
            ("1’000.5", 1000.5),
            ("1,234,567", 1_234_567.0),
            ("12,34,567", 1_234_567.0),
            ("1.234,567", 1234.567),
            ("1,234.567", 1234.567),
            ("− 3", -3.0),
            ("6,02e23", 6.02e23),
            ("6.626 × 10^-34", 6.626e-34),
            ("１２", 12.0),
            ("١٢٫٥", 12.5),
            ("۱۲", 12.0),
            ("१२", 12.0),
            ("6.02 × 10²³", 6.02e23),
            ("6.02*10**23", 6.02e23),
            ("6,626 x 10^(-34)", 6.626e-34),
            ("6.02 E23", 6.02e23),
            ("10^3", 1000.0),
            ("0.123 45", 0.12345),
            ("10⁻³", 0.001),
        ] {
            for locale in ["en-US", "de", "fr-FR"] {
                assert_eq!(read(typed, locale), Some((value, String::new())), "{typed} in {locale}");
            }
        }
    }

    #[test]
    fn the_locale_settles_a_number_with_two_readings() {
        for (locale, comma, point) in [
            ("", 16_000.0, 16.0),
            ("es-MX", 16_000.0, 16.0),
            ("de-DE", 16.0, 16_000.0),
            ("fr", 16.0, 16.0),
            ("es-419", 16_000.0, 16.0),
            ("en-ZA", 16.0, 16.0),
            ("mk", 16.0, 16_000.0),
            ("de-CH", 16.0, 16.0),
            ("sr-Latn-RS", 16.0, 16_000.0),
        ] {
            assert_eq!(
                [read("16,000", locale).unwrap().0, read("16.000", locale).unwrap().0],
                [comma, point],
                "{locale}"
            );
        }
    }

    #[test]
    fn what_follows_the_number_is_its_unit() {
        assert_eq!(read("5 eV", "en"), Some((5.0, "eV".to_owned())));
        assert_eq!(read("-$ 5", "en"), Some((-5.0, "$".to_owned())));
        assert_eq!(read("10 m²", "en"), Some((10.0, "m²".to_owned())));
        assert_eq!(read("5′", "en"), Some((5.0, "'".to_owned())));
        assert_eq!(read("5eV", "en"), Some((5.0, "eV".to_owned())));
    }

    #[test]
    fn what_is_no_one_number_is_not_read() {
        for typed in ["", "-", ".", "five", "1 2", "1, 2", "1.5 2", "1,2,3", "1.2.3", "1,000,5", "1e999", "inf"] {
            assert_eq!(read(typed, "en"), None, "{typed}");
        }
    }
}
