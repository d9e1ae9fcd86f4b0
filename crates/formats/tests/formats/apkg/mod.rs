mod cards;
mod export;
mod history;
mod hostile;
mod package;

use quizhall_formats::{Bank, Problem};

const GIF: &[u8] = b"GIF89a, more or less";
const MP3: &[u8] = b"ID3 and a tune";

/// Each question as `type: prompt => key`, and then its explanation in brackets.
fn described(bank: &Bank) -> Vec<String> {
    let describe = |(_, item): &(String, quizhall_formats::Item)| {
        let (config, explanation) = (&item.content.config, &item.content.explanation);
        let explanation = explanation.as_ref().map(|text| format!(" [{text}]")).unwrap_or_default();
        format!(
            "{}: {} => {}{explanation}",
            config.question_type(),
            config.rules().prompt(),
            config.rules().key().join(", ")
        )
    };
    bank.items.iter().map(describe).collect()
}

#[track_caller]
fn check_said(problems: &[Problem], reasons: &[&str]) {
    assert_eq!(problems.len(), reasons.len(), "{problems:?}");
    assert!(
        reasons.iter().all(|reason| problems.iter().any(|problem| problem.reason.contains(reason))),
        "{problems:?}"
    );
}
