use super::check_said;
use super::package::{BASIC, CREATED, Package};

/// The day on which the collection was made.
const FIRST_DAY: i64 = CREATED / 86_400;

/// The hours since the collection was made, and the ease, interval, factor and type.
type Entry = (i64, u8, i64, u16, u8);

fn studied(card: &str, log: &[Entry]) -> Package {
    let entry = |(hour, ease, interval, factor, kind): &Entry| {
        format!(
            "INSERT INTO revlog VALUES ({}, 10, {ease}, {interval}, {factor}, {kind});",
            (CREATED + hour * 3600) * 1000
        )
    };
    Package::of(BASIC, "a|b")
        .with_sql(&format!("UPDATE cards SET {card}; {}", log.iter().map(entry).collect::<String>()))
}

/// Each review as `day rating`, with `until day` if it has a due date.
fn history(package: &Package) -> Vec<String> {
    let described = |review: &quizhall_core::schedule::Review| {
        let due = review.due.map(|due| format!(" until {}", due.0 - FIRST_DAY)).unwrap_or_default();
        format!("{} {}{due}", review.day.0 - FIRST_DAY, review.rating)
    };
    package.read().items[0].1.history.iter().map(described).collect()
}

const DUE: &str = "type = 2, queue = 2, due = 30";
const LEARNT: [Entry; 3] = [(1, 1, -60, 0, 0), (2, 3, 1, 2500, 0), (48, 4, 9, 2500, 1)];

#[test]
fn the_last_review_has_the_cards_due_date() {
    assert_eq!(history(&studied(DUE, &LEARNT)), ["0 again", "0 good", "2 easy until 30"]);
    assert_eq!(studied(DUE, &LEARNT).read().items[0].1.history[0].at.0, (CREATED + 3600) * 1000);
    let last = |card: &str| history(&studied(card, &LEARNT)).pop().unwrap();
    assert_eq!(last("type = 2, queue = -1, did = 3, due = -100000, odid = 2, odue = 12.0"), "2 easy until 12");
    assert_eq!(last(&format!("type = 3, queue = 1, due = {}", CREATED + 3 * 86_400 + 60)), "2 easy until 3");
    assert_eq!(last("type = 2, queue = 2, due = -9223372036854775807"), "2 easy until 2");
}

#[test]
fn a_day_begins_at_the_collections_hour_in_its_zone() {
    let days = |settings: &[(&'static str, i64)]| {
        let settings = [&[("schedVer", 2)], settings].concat();
        history(&Package { settings, ..studied(DUE, &[(15, 3, 1, 0, 0), (23, 3, 1, 2500, 1)]) })
    };
    // They were given at 19:00 and at 03:00 in UTC.
    assert_eq!(days(&[]), ["0 good", "0 good until 30"]);
    assert_eq!(days(&[("creationOffset", 0), ("rollover", 2)]), ["0 good", "1 good until 30"]);
    assert_eq!(days(&[("creationOffset", 0), ("localOffset", -600)]), ["1 good", "1 good until 30"]);
    assert_eq!(days(&[("creationOffset", 480)]), ["0 good", "0 good until 29"]);
}

#[test]
fn only_what_ankis_own_scheduler_counts_is_kept() {
    let after = |more: &[Entry]| history(&studied(DUE, &[&LEARNT, more].concat()));
    let (reset, moved, preview, early) =
        ((72, 0, 0, 0, 4), (73, 0, 5, 2500, 4), (74, 3, -600, 0, 3), (96, 2, 9, 2500, 3));
    assert_eq!(after(&[moved, preview, (75, 0, 5, 2500, 5)]), ["0 again", "0 good", "2 easy until 30"]);
    assert_eq!(after(&[early]), ["0 again", "0 good", "2 easy", "4 hard until 30"]);
    assert_eq!(after(&[reset, (96, 3, 1, 0, 0)]), ["4 good until 30"]);
    assert_eq!(after(&[(96, 3, 1, 0, 0)]), ["4 good until 30"]);
    assert_eq!(after(&[reset, moved, (96, 1, -600, 2500, 1), (97, 3, 1, 2500, 2)]), ["4 good until 30"]);
    let bank = studied(DUE, &[&LEARNT[..], &[reset, moved]].concat()).read();
    check_said(&bank.warnings, &["left out: 3 reviews.", "start as new: 1 card."]);
    assert!(history(&studied("type = 0", &LEARNT)).is_empty());
}

#[test]
fn the_first_scheduler_had_no_hard_button_in_learning() {
    let package =
        Package { settings: Vec::new(), ..studied(DUE, &[(1, 2, -600, 0, 0), (2, 3, 4, 0, 0), (96, 2, 5, 2500, 1)]) };
    assert_eq!(history(&package), ["0 good", "0 easy", "4 hard until 30"]);
}
