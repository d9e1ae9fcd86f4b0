use std::panic::catch_unwind;

use quizhall_core::language::{self, Catalogue, and_list, grouped, number, or_list};
use quizhall_core::points::Points;
use quizhall_core::question::criteria::Level;
use quizhall_core::{Invalid, plural, t};
use serde_json::Deserializer;

fn french(messages: &[(&str, &[&str])]) -> Option<&'static Catalogue> {
    let owned =
        |(english, forms): &(&str, &[&str])| (english.to_string(), forms.iter().map(|it| it.to_string()).collect());
    Some(Box::leak(Box::new(Catalogue::new("fr", messages.iter().map(owned), |count| usize::from(count > 1)))))
}

#[test]
fn a_message_is_translated_or_else_english_and_its_values_stay_as_they_are() {
    let catalogue = french(&[
        ("Write {{x}}.", &["Écrivez {{x}}."]),
        ("{name} has {{{max}}}.", &["{{{max}}} pour {name}."]),
        ("Not yet.", &[""]),
    ]);
    let name = "{max} {{";
    let said =
        || [t!("Write {{x}}.").to_owned(), t!("{name} has {{{max}}}.", name, max = 3), t!("Not yet.").to_owned()];
    assert_eq!(said(), ["Write {x}.", "{max} {{ has {3}.", "Not yet."]);
    assert_eq!(language::within(catalogue, said), ["Écrivez {x}.", "{3} pour {max} {{.", "Not yet."]);
}

#[test]
fn a_count_picks_its_form_by_the_rule_of_the_language_that_is_shown() {
    let catalogue = french(&[("One row", &["{count} ligne", "{count} lignes de {file}"])]);
    let rows = || [0, 1, 2].map(|count| plural!(count, "One row", "{count} rows of {file}", file = "a.csv"));
    assert_eq!(rows(), ["0 rows of a.csv", "One row", "2 rows of a.csv"]);
    assert_eq!(language::within(catalogue, rows), ["0 ligne", "1 ligne", "2 lignes de a.csv"]);
    assert_eq!(language::within(catalogue, || plural!(0, "{count} file", "{count} files")), "0 files");
}

#[test]
fn numbers_and_lists_follow_the_catalogue() {
    let catalogue = french(&[
        ("{whole}.{decimals}", &["{whole},{decimals}"]),
        ("{thousands},{units}", &["{thousands} {units}"]),
        ("{others} and {last}", &["{others} et {last}"]),
    ]);
    let said = || [number(Points(-123_450)), grouped(1_000_000), number(100), and_list(1..=3), or_list(["a"])];
    assert_eq!(said(), ["-1234.5", "1,000,000", "100", "1, 2 and 3", "a"]);
    assert_eq!(language::within(catalogue, said), ["-1 234,5", "1 000 000", "100", "1, 2 et 3", "a"]);
}

#[test]
fn the_earlier_language_comes_back_even_after_a_panic() {
    language::within(french(&[]), || {
        assert!(catch_unwind(|| language::in_english(|| panic!("The work fails."))).is_err());
        assert_eq!(language::current().map(Catalogue::tag), Some("fr"));
    });
    assert!(language::current().is_none());
}

#[test]
fn what_serde_refuses_is_told_in_sentences_of_our_own() {
    let refusal = |json: &str| Invalid::read::<Level, _>(&mut Deserializer::from_str(json)).unwrap_err().message;
    for (json, message) in [
        (r#"{"text": "a"}"#, "This is not valid. The field `points` is missing."),
        (r#"{"text": 1}"#, "`text` is not valid. It must be a text."),
        (r#"{"points": "a`b"}"#, "`points` is not valid. It must be a number."),
        (r#"{"x": 1}"#, "`x` is not valid. The field `x` is unknown. Use only these: `text`, `points`."),
        (
            r#"{"points": 0.001}"#,
            "`points` is not valid. It must be a number up to a million, with two decimals at most.",
        ),
        ("7", "This is not valid. It must be an object."),
        ("", "This is not valid: EOF while parsing a value."),
    ] {
        assert_eq!(refusal(json), message);
    }
}
