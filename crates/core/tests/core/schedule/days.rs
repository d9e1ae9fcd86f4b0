use quizhall_core::day::{Calendar, Day};
use quizhall_core::schedule::Pace;
use quizhall_core::time::Timestamp;

#[test]
fn a_day_begins_at_the_learners_midnight() {
    let evening = Timestamp(1_798_758_000_000);
    assert_eq!(
        [0, 60, -600].map(|offset| Calendar::at_offset(offset).unwrap().day(evening).to_string()),
        ["2026-12-31", "2027-01-01", "2026-12-31"]
    );
}

#[test]
fn a_day_is_shorter_or_longer_when_the_clocks_change() {
    // In Santiago they skip midnight itself.
    for (zone, date, hours) in [
        ("Europe/Zurich", "2027-03-28", 23),
        ("Europe/Zurich", "2027-10-31", 25),
        ("America/Santiago", "2024-09-08", 23),
    ] {
        let (calendar, day): (_, Day) =
            (Calendar::in_zone(zone).unwrap(), serde_json::from_value(date.into()).unwrap());
        let (start, end) = (calendar.start_of(day), calendar.start_of(day.plus(1)));
        assert_eq!((end.0 - start.0) / 3_600_000, hours);
        let days = [start.0 - 1, start.0, end.0 - 1, end.0].map(|time| calendar.day(Timestamp(time)).since(day));
        assert_eq!(days, [-1, 0, 0, 1]);
    }
}

#[test]
fn a_zone_is_known_by_any_name_that_a_browser_gives_and_by_no_other() {
    assert_eq!(Calendar::in_zone("asia/calcutta").unwrap().zone(), Some("Asia/Calcutta"));
    assert_eq!(Calendar::in_zone("UTC").unwrap().zone(), Some("UTC"));
    for name in ["", "Mars/Olympus", "+02:00", "Etc/Unknown"] {
        assert!(Calendar::in_zone(name).is_err(), "{name}");
    }
}

#[test]
fn a_pace_leaves_out_breaks_and_needs_some_answers() {
    let sitting = |start: i64, count| (0..count).map(move |answer| Timestamp(start + answer * 6000));
    assert_eq!(Pace::of(sitting(9_000_000, 15).chain(sitting(0, 15)).collect()).minutes_for(100.0), 10);
    assert!(!Pace::of(sitting(0, 15).collect()).is_measured());
}
