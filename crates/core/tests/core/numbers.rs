use proptest::prelude::*;
use quizhall_core::number::{read, two_readings};
use serde_json::{Value, json};

use crate::{Sitting, question};

/// The web app's tests read the same table, so the player asks about the very numbers that have two readings here.
#[test]
fn the_numbers_with_two_readings_are_those_of_the_shared_table() {
    let table: Vec<Vec<Value>> = serde_json::from_str(include_str!("two_readings.json")).unwrap();
    for row in table {
        let typed = row[0].as_str().unwrap();
        let expected = row[1..].iter().map(|it| (it[0].as_f64().unwrap(), it[1].as_str().unwrap().to_owned()));
        let found = two_readings(typed).into_iter().flatten().map(|reading| (reading.value, reading.text));
        assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{typed}");
    }
}

#[test]
fn words_without_a_locale_are_not_guessed_at() {
    let answers = json!([{ "number": 4.905 }]);
    let cloze = question("cloze", json!({ "prompt": "{{1}}", "blanks": [{ "answers": answers }] }));
    for content in [question("short", json!({ "answers": answers })), cloze] {
        let view = Sitting::default().view(&content);
        let said = |word: &str, locale: Option<&str>| view.answer_in(&[word.to_owned()], locale.map(str::to_owned));
        assert!(said("4,905", None).unwrap_err().message.contains("could mean 4.905 or 4905"));
        assert!(said("4.905", None).is_ok() && said("4,9050", None).is_ok() && said("4,905", Some("fr")).is_ok());
    }
    let text = Sitting::default().view(&question("short", json!({ "answers": [{ "text": "4,905" }] })));
    assert!(text.answer_in(&["4,905".to_owned()], None).is_ok());
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_number_is_read_alike_everywhere_unless_it_is_asked_about(typed in "[-$ ]?[0-9]{1,4}[.,][0-9]{2,4}[0-9.,' e/m^²]{0,3}") {
        let everywhere = |text: &str| ["en", "de", "fr"].map(|locale| read(text, locale).map(|(value, _)| value));
        let [english, german, french] = everywhere(&typed);
        prop_assert_eq!(two_readings(&typed).is_none(), english == german && german == french);
        for reading in two_readings(&typed).into_iter().flatten() {
            prop_assert_eq!(everywhere(&reading.text), [Some(reading.value); 3]);
        }
    }
}
