use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quizhall_core::category::CategoryPath;
use quizhall_core::question::mcq::{Choice, Mcq};
use quizhall_core::question::{Config, Content, Marks, TextFormat};
use quizhall_formats::{Item, read, write};

/// Text made of the pieces that formats give a meaning to.
fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        prop::sample::select(vec![
            "yes", "null", "~", "1.10", "A. ", "B", ": ", " #", "- ", "\n", "\r\n", "\t", " ", "  ", "'", "\"", "\\",
            "[", "]", "{", "}", "&a", "*a", "!", "|", ">", "---", "...", "%", "@", "`", "<<", "\u{85}", "\u{2028}",
            "\u{feff}", "é",
        ])
        .prop_map(str::to_owned),
        "[a-z]{1,5}",
        "[^\\x00]",
    ];
    prop::collection::vec(piece, 1..6)
        .prop_map(|pieces| pieces.concat())
        .prop_filter("blank", |text| !text.trim().is_empty())
}

prop_compose! {
    fn item()(
        prompt in text(),
        choices in prop::collection::vec((text(), any::<bool>(), prop::option::of(text())), 2..6),
        (explanation, category) in (prop::option::of(text()), prop::option::of(text())),
        [multiple, markdown, disabled, important] in any::<[bool; 4]>(),
    ) -> Item {
        let choices = choices.into_iter().map(|(text, correct, feedback)| Choice { text, correct, feedback }).collect();
        let mut mcq = Mcq { prompt, choices, multiple };
        mcq.choices[1].correct |= mcq.right_positions().count() == 0;
        mcq.multiple |= mcq.right_positions().count() > 1;
        let format = if markdown { TextFormat::Markdown } else { TextFormat::Plain };
        Item {
            content: Content { config: Config::Mcq(mcq), format, explanation },
            category: CategoryPath::parse(&category.unwrap_or_default()).unwrap(),
            marks: Marks { disabled, important },
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back_the_same(items in prop::collection::vec(item(), 0..4)) {
        let written = write(&items).unwrap();
        let bank = read(written.as_bytes()).unwrap();
        prop_assert_eq!((&bank.rejected, &bank.warnings), (&vec![], &vec![]), "{}", written);
        prop_assert_eq!(bank.items.into_iter().map(|(_, item)| item).collect::<Vec<_>>(), items, "{}", written);
    }

    #[test]
    fn a_damaged_file_gives_valid_questions_or_a_reason(item in item(), damage in text(), place in any::<prop::sample::Index>()) {
        let mut bytes = write(&[item]).unwrap().into_bytes();
        let place = place.index(bytes.len());
        bytes.splice(place..=place, damage.bytes());
        match read(&bytes) {
            Ok(bank) => prop_assert!(bank.items.iter().all(|(_, item)| item.content.validate().is_ok())),
            Err(unreadable) => prop_assert!(!unreadable.0.is_empty()),
        }
    }
}
