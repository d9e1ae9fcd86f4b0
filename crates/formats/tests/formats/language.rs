use quizhall_core::language::{self, Catalogue};
use quizhall_formats::{Bank, Refusal};

fn toy() -> Option<&'static Catalogue> {
    let messages = [
        ("line {line}", "ligne {line}"),
        ("{label}: {text}", "{label} : {text}"),
        ("Choice {number}", "Choix {number}"),
        ("Its text is empty.", "Son texte est vide."),
        ("`{field}` is not valid. {sentence}", "`{field}` n'est pas valide. {sentence}"),
        ("'{text}' is not a whole number.", "« {text} » n'est pas un entier."),
        ("This is a PDF.", "C'est un PDF."),
    ];
    let messages = messages.map(|(english, french)| (english.to_owned(), vec![french.to_owned()]));
    Some(Box::leak(Box::new(Catalogue::new("fr", messages, |count| usize::from(count > 1)))))
}

fn read(text: &str) -> Result<Bank, Refusal> {
    quizhall_formats::read(text.as_bytes(), "bank.yaml", Default::default())
}

#[test]
fn a_file_is_refused_in_the_language_of_each_reader() {
    let reason = || read("%PDF-1.7\n").unwrap_err().reason;
    assert!(language::within(toy(), reason).starts_with("C'est un PDF. Import"));
    assert!(reason().starts_with("This is a PDF. Import"));
}

#[test]
fn a_question_that_cannot_be_read_is_placed_and_explained_in_that_language() {
    let bank = language::within(toy(), || read("- type: open\n  question: Why?\n  wordLimit: many\n")).unwrap();
    assert_eq!(bank.rejected[0].at, "ligne 1");
    let reason = &bank.rejected[0].reason;
    assert!(reason.ends_with("`wordLimit` n'est pas valide. « many » n'est pas un entier."), "{reason}");
}

#[test]
fn a_broken_rule_is_told_in_that_language_and_its_field_stays() {
    let choices = serde_json::json!([{ "text": "TCP", "correct": true }, { "text": " ", "correct": false }]);
    let question = serde_json::json!({ "type": "mcq", "config": { "prompt": "Which?", "choices": choices } });
    let content: quizhall_core::question::Content = serde_json::from_value(question).unwrap();
    let invalid = language::within(toy(), || content.validate()).unwrap_err();
    assert_eq!((&*invalid.field, &*invalid.message), ("config.choices.1.text", "Choix 2 : Son texte est vide."));
}

#[test]
fn the_words_that_french_and_german_advice_names_are_read() {
    for (name, text) in [
        ("a.txt", "Quelle couleur ?\nA. Rouge\nB. Vert\nRéponse\u{a0}: B\n"),
        ("a.txt", "Welche Farbe?\nA. Rot\nB. Grün\nAntwort: B\n"),
        ("a.csv", "Question,Option A,Option B,Bonne réponse\nQuelle couleur ?,Rouge,Vert,B\n"),
        ("a.csv", "Frage,Option A,Option B,Richtige Antwort\nWelche Farbe?,Rot,Grün,B\n"),
        ("a.csv", "Question,Type,Bonne réponse\nLe ciel est vert.,tf,Faux\n"),
        ("a.csv", "Frage,Typ,Richtige Antwort\nDer Himmel ist grün.,tf,Falsch\n"),
    ] {
        let bank = quizhall_formats::read(text.as_bytes(), name, Default::default()).unwrap();
        assert_eq!(bank.rejected, [], "{text}");
        let rules = bank.items[0].1.content.config.rules();
        assert_eq!(rules.key(), [rules.choices()[1]], "{text}");
    }
}
