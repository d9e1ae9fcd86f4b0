//! Numbers as people type them.

/// Languages that group thousands with a point, and their regions that do not.
const GROUP_WITH_POINT: [&str; 19] =
    ["az", "bs", "ca", "da", "de", "el", "es", "eu", "gl", "hr", "id", "is", "it", "nl", "pt", "ro", "sl", "sr", "tr"];
const COMMA_REGIONS: [&str; 9] = ["do", "gt", "hn", "mx", "ni", "pa", "pe", "pr", "us"];
/// Languages and regions that group with a space or an apostrophe, so that a comma or a point is always decimal.
const GROUP_WITH_NEITHER: [&str; 19] =
    ["af", "be", "bg", "cs", "et", "fi", "fr", "hu", "kk", "lt", "lv", "nb", "nn", "no", "pl", "ru", "sk", "sv", "uk"];

/// What a locale such as `de-CH` puts between thousands, if it is a comma or a point.
fn group_mark(locale: &str) -> Option<char> {
    let locale = locale.to_lowercase();
    let mut parts = locale.split(['-', '_']);
    match (parts.next().unwrap_or_default(), parts.next_back().unwrap_or_default()) {
        ("de" | "it", "ch" | "li") | ("pt", "pt") => None,
        ("es", region) if COMMA_REGIONS.contains(&region) => Some(','),
        (language, _) if language == "vi" || GROUP_WITH_POINT.contains(&language) => Some('.'),
        (language, _) if GROUP_WITH_NEITHER.contains(&language) => None,
        _ => Some(','),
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
    Some(format!("{whole}.{}", decimals.replace(' ', "")))
}

/// Splits `e-3` or `× 10^-3` off the start of what follows the digits.
fn exponent(rest: &str) -> Option<(&str, &str)> {
    let times_ten = || rest.trim_start().strip_prefix(['×', 'x', '*', '·'])?.trim_start().strip_prefix("10^");
    let power = rest.strip_prefix(['e', 'E']).or_else(times_ten)?;
    let unsigned = power.strip_prefix(['-', '+']).unwrap_or(power);
    let after = unsigned.trim_start_matches(|character: char| character.is_ascii_digit());
    (after.len() < unsigned.len()).then(|| (&power[..power.len() - after.len()], after))
}

/// Reads a number and whatever follows it, its unit. `locale` settles only a form like `16,000`, which has two readings.
pub fn read(typed: &str, locale: &str) -> Option<(f64, String)> {
    let typed = crate::text::as_typed(typed).replace(['−', '–'], "-");
    let unsigned = typed.strip_prefix(['-', '+']).unwrap_or(&typed).trim_start();
    let digits_end =
        unsigned.find(|character| !matches!(character, '0'..='9' | ',' | '.' | ' ' | '\'')).unwrap_or(unsigned.len());
    let digits = unsigned[..digits_end].trim_end();
    let rest = &unsigned[digits.len()..];
    let (power, unit) = exponent(rest).unwrap_or(("0", rest));
    // Nobody groups thousands before an exponent.
    let group_mark = group_mark(locale).filter(|_| exponent(rest).is_none());
    let sign = if typed.starts_with('-') { "-" } else { "" };
    let value: f64 = format!("{sign}{}e{power}", plain_digits(digits, group_mark)?).parse().ok()?;
    value.is_finite().then(|| (value, unit.trim().to_owned()))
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
        ] {
            for locale in ["en-US", "de", "fr-FR"] {
                assert_eq!(read(typed, locale), Some((value, String::new())), "{typed} in {locale}");
            }
        }
    }

    #[test]
    fn the_locale_settles_a_number_with_two_readings() {
        for (locale, comma, point) in
            [("", 16_000.0, 16.0), ("es-MX", 16_000.0, 16.0), ("de-DE", 16.0, 16_000.0), ("fr", 16.0, 16.0)]
        {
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
        assert_eq!(read("5eV", "en"), Some((5.0, "eV".to_owned())));
    }

    #[test]
    fn what_is_no_one_number_is_not_read() {
        for typed in ["", "-", ".", "five", "1 2", "1,2,3", "1.2.3", "1,000,5", "1e999", "inf"] {
            assert_eq!(read(typed, "en"), None, "{typed}");
        }
    }
}
