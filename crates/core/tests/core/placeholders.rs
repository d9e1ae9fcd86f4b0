use std::collections::HashSet;
use std::sync::LazyLock;

use proptest::prelude::*;
use quizhall_core::id::StudentId;
use quizhall_core::placeholders::{Person, Placeholders};

static EVERYDAY: LazyLock<HashSet<String>> = LazyLock::new(|| ["mark", "marks", "long"].map(str::to_owned).into());

fn class() -> Placeholders {
    let people = [
        ("Zoë Müller", "zoe.m@example.org"),
        ("Mark Long", "ml@example.org"),
        ("Anna van Dijk", "avd@example.org"),
        ("O'Brien, Anna", "a_ob@example.org"),
        ("王小明", "wang@example.org"),
        ("Zoë Müller", "zoe.m@example.org"),
        ("[x](//evil) *Bold*", "odd@example.org"),
        ("Łukasz Żółć", "lzolc42@example.org"),
        ("Мария Петрова", "mp@example.org"),
        ("김민수", "km@example.org"),
        ("محمد علي", "ma@example.org"),
        ("สมชาย ใจดี", "sj@example.org"),
        ("山田太郎", "yt@example.org"),
    ];
    let people = people.into_iter().zip(1..).map(|((name, email), line)| Person {
        line: StudentId(line),
        name: name.to_owned(),
        email: email.to_owned(),
        account_name: (line == 1).then(|| "Zozo".to_owned()),
        account_email: (line == 1).then(|| "private@example.net".to_owned()),
    });
    Placeholders::new(people, &EVERYDAY)
}

#[test]
fn a_name_is_hidden_however_it_is_typed() {
    for (typed, hidden) in [
        ("How did Zoë Müller do?", "How did STUDENT1 do?"),
        ("MULLER, zoe", "STUDENT1"),
        ("zoe\u{308}'s and Zoes grade", "STUDENT1's and STUDENT1 grade"),
        ("Is Zozo private@example.net or ZOE.M@example.org?", "Is STUDENT1 ADDRESS1 or ADDRESS1?"),
        ("Anna, or Anna O’Brien?", "STUDENT3OR4, or STUDENT4?"),
        (r"a\_ob@example.org", "ADDRESS4"),
        ("请问王小明的成绩", "请问STUDENT5的成绩"),
        ("How long to mark the van's marks for Mark?", "How long to mark the van's marks for STUDENT2?"),
        ("mark long", "STUDENT2"),
        ("คะแนนของสมชายเท่าไหร่", "คะแนนของSTUDENT12เท่าไหร่"),
        ("山田さんの成績", "STUDENT13さんの成績"),
        ("小明的成绩", "STUDENT5的成绩"),
        ("민수는?", "STUDENT10?"),
        ("Lukasz Zolc, or lzolc42", "STUDENT8, or STUDENT8"),
        ("Zoe Mueller and OBrien", "STUDENT1 and STUDENT4"),
        ("ocena Łukasza", "ocena STUDENT8"),
        ("оценка Марии Петровой", "оценка STUDENT9 STUDENT9"),
        ("김민수의 점수", "STUDENT10 점수"),
        ("درجة لمحمد", "درجة STUDENT11"),
        ("Markdown and annals", "Markdown and annals"),
    ] {
        assert_eq!(class().hide(typed), hidden);
    }
}

#[test]
fn a_student_of_two_classrooms_has_one_placeholder() {
    assert_eq!(class().of(StudentId(6)), "STUDENT1");
}

#[test]
fn placeholders_are_turned_back_and_a_name_stays_text() {
    let restored = class().restore("**Student1** (ADDRESS1), STUDENT3OR4, 请问STUDENT5的, student 2, STUDENT99");
    assert_eq!(restored, "**Zoë Müller** (zoe.m@example.org), Anna, 请问王小明的, student 2, STUDENT99");
    assert_eq!(class().restore("STUDENT10의"), "김민수의");
    assert_eq!(class().restore_in_markdown("STUDENT7"), r"\[x\](//evil) \*Bold\*");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_text_around_a_name_keeps_it_from_being_hidden(before in "\\PC{0,20}", after in "\\PC{0,20}") {
        let hidden = class().hide(&format!("{before} Müller {after}"));
 prop_assert!(!hidden.contains("Müller"));
    }
}
