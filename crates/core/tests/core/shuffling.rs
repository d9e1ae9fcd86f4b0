use std::collections::BTreeSet;

use quizhall_core::question::Content;
use serde_json::json;

use crate::{choices, question, shown, shuffled};

fn orders(content: &Content) -> BTreeSet<Vec<String>> {
    (0..200).map(|seed| shown(content, shuffled(seed), "/choices")).collect()
}

fn mcq(texts: &[&str]) -> Content {
    question("mcq", json!({ "choices": choices(texts) }))
}

#[test]
fn every_order_comes_up_and_labels_are_dropped() {
    let orders = orders(&mcq(&["*A. a cat", "B. A dog", "C. vitamin C"]));
    assert_eq!(orders.len(), 6);
    assert!(orders.contains(&["vitamin C", "A dog", "a cat"].map(str::to_owned)[..]));
}

#[test]
fn a_seed_gives_the_order_that_saved_answers_rely_on() {
    assert_eq!(shown(&mcq(&["*v", "w", "x", "y", "z"]), shuffled(7), "/choices").concat(), "zwyvx");
}

#[test]
fn all_of_the_above_and_its_kin_stay_last() {
    for summary in [
        "All of the above",
        "none of these answers",
        "Keine der genannten",
        "Toutes les réponses",
        "Все перечисленное",
        "All answers are correct",
        "None of the options",
        "Two of the above",
        "以上都是",
        "Tutte le precedenti",
        " **All of the above**",
    ] {
        let orders = orders(&mcq(&["*x", "y", summary]));
        assert!(orders.len() == 2 && orders.iter().all(|order| order[2].trim() == summary.trim()), "{summary}");
    }
}

#[test]
fn a_question_that_refers_to_letters_keeps_its_order() {
    for choice in
        ["Both A and C", "A, B", "both a and b", "(a) only", "Only B", "A и C", "Both 1 and 2", "The first two"]
    {
        assert_eq!(orders(&mcq(&["*x", "y", "z", choice])).len(), 1, "{choice}");
    }
    for explanation in [
        "x is private, so D is correct.",
        "Option B confuses the two.",
        "The answer is C.",
        "Option **B** is right.",
        "Correct: B",
        "The correct one is C",
        "The answer is b.",
        "Antwort B ist richtig.",
        "The second option leaks.",
        "B: because x. C: no",
        "B works, while the rest fail.",
        "Why not A? Because.",
        "Choice b is right",
        "B - correct",
    ] {
        let content = Content { explanation: Some(explanation.to_owned()), ..mcq(&["*x", "y", "z"]) };
        assert_eq!(orders(&content).len(), 1, "{explanation}");
    }
}

#[test]
fn each_choices_feedback_follows_it() {
    let written =
        ["x", "y", "z"].map(|text| json!({ "text": text, "correct": text == "y", "feedback": format!("on {text}") }));
    let content = question("mcq", json!({ "choices": written }));
    for seed in 0..10 {
        let parts = shuffled(seed).grade(&content, &json!(null)).unwrap().parts;
        for (text, part) in shown(&content, shuffled(seed), "/choices").iter().zip(parts) {
            assert_eq!((part.feedback, part.right), (Some(format!("on {text}")), text == "y"));
        }
    }
}

#[test]
fn initials_are_shown() {
    for texts in [
        &["E. coli", "B. subtilis", "C. tetani", "S. aureus"][..],
        &["A. Lincoln", "G. Washington", "T. Jefferson"],
        &["A. thaliana", "C. elegans", "D. melanogaster", "E. coli"],
        &["Yeast", "B. subtilis", "Mould"],
        &["C: drive", "D: drive", "A: drive"],
        &["C. Brontë", "E. Brontë", "A. Brontë", "B. Brontë"],
    ] {
        let first = format!("*{}", texts[0]);
        let content = mcq(&[&[first.as_str()], &texts[1..]].concat());
        let shown: BTreeSet<String> = shown(&content, shuffled(1), "/choices").into_iter().collect();
        assert_eq!(shown, texts.iter().map(|text| text.to_string()).collect());
        assert_eq!(
            shuffled(1).grade(&content, &json!(null)).unwrap().parts.iter().filter(|part| part.right).count(),
            1
        );
    }
}

#[test]
fn labels_are_dropped_in_any_order_and_with_one_left_out() {
    let written = mcq(&["*A. Paris", "B. London", "C. Madrid"]);
    for texts in [["B. London", "*A. Paris", "C. Madrid"], ["*A. Paris", "B. London", "D. Madrid"]] {
        assert_eq!((orders(&mcq(&texts)), mcq(&texts).fingerprint()), (orders(&written), written.fingerprint()));
    }
}

#[test]
fn a_dropdown_has_no_letters_and_is_shuffled_whatever_the_explanation_says() {
    let cloze = question("cloze", json!({ "prompt": "{{1}}", "blanks": [{ "choices": choices(&["*x", "y"]) }] }));
    let cloze = Content { explanation: Some("Vitamins A and D dissolve in fat.".to_owned()), ..cloze };
    assert!((0..20).any(|seed| shown(&cloze, shuffled(seed), "/blanks/0/choices")[0] == "y"));
}

fn phrases(all: &str) -> impl Iterator<Item = &str> {
    all.split('|').map(str::trim)
}

/// Those of the phrases which, as the last choice after `others`, do not give this many orders.
fn with_other_count<'a>(others: &[&str], all: &'a str, count: usize) -> Vec<&'a str> {
    phrases(all).filter(|&phrase| orders(&mcq(&[others, &[phrase]].concat())).len() != count).collect()
}

#[test]
fn a_choice_that_points_at_others_keeps_the_whole_order_in_six_languages() {
    let pointers = "The first two | The first and the third | Only the last one | The previous answer | Same as above |
        1 and 3 | 1, 2 and 3 | 1, 2 | 2 only | a & b | a, b, and c | Either A or B | Neither (a) nor (b) | Options 1 and 2 | I and II |
        All except B | A to C | None of the below | The first two are mammals | The two above | Both of the above |
        A and C, because both are gases | Same as B, but over TLS | “A” and “C” | 1st and 2nd | B but not C | The two previous ones |
        Les deux premières | Les 2 premières réponses | a) et b) | 1 et 2 | A et C sont vraies | Ni A ni B | Seulement la b |
        La première et la troisième | Les deux dernières propositions | Les réponses a et c | La réponse précédente |
        Les deux précédentes | Les 2 premières | Les trois premiers | La 1re et la 2e |
        Die ersten beiden | Die beiden letzten Antworten | 1 und 2 | a und c sind richtig | Sowohl A als auch B | Weder a noch b |
        Nur Antwort 2 | Nur die erste | Die erste und die dritte |
        Las dos primeras | a y b son correctas | La A y la C | Sólo la primera | 1 y 3 | Las dos anteriores | Tanto a como b |
        Le prime due | Sia A che B | Solo la seconda | Le risposte 1 e 2 | a e c | Né A né B | La prima e la terza |
        As duas primeiras | Apenas a alternativa B | A e B estão corretas | Somente I e III | 1 e 2 | A primeira e a segunda";
    assert_eq!(with_other_count(&["*x", "y", "z"], pointers, 1), [""; 0]);
}

#[test]
fn a_choice_that_sums_up_the_others_stays_last_in_six_languages() {
    let of_all = "All the above | All three | None of them | Any of the above | All of the above are mammals | Everything above |
        None of the protocols listed above | No answer is correct | More than one of the above |
        Tout ce qui précède | Rien de ce qui précède | Toutes ces réponses | Aucune des réponses ci-dessus | Tous les cas précédents |
        Aucune de ces propositions n’est exacte | Rien de tout cela | Aucun | Les trois | Tous ces éléments |
        Alle oben genannten | Alles oben Genannte | Nichts davon | Keine der Antworten ist richtig | Alle Aussagen treffen zu |
        Alles ist richtig | Keines der genannten Verfahren |
        Todas las anteriores | Todo lo anterior | Ninguna de las anteriores | Todas son correctas | Ninguna es correcta |
        Nessuna delle precedenti | Tutte le risposte sono corrette | Tutto quanto sopra | Nessuna delle altre risposte è corretta |
        Todas as anteriores | Nenhuma das alternativas | Todas as opções acima | Todas estão corretas | N.D.A. | Tudo o que foi dito acima";
    let moves_the_others = |others: &[&str], count: usize, phrase: &str| {
        let orders = orders(&mcq(&[others, &[phrase]].concat()));
        orders.len() == count && orders.iter().all(|order| order[others.len()] == phrase)
    };
    assert_eq!(phrases(of_all).filter(|it| !moves_the_others(&["*x", "y", "z"], 6, it)).collect::<Vec<_>>(), [""; 0]);
    let of_two = "Both | Neither of them | Both are right | Les deux | Ni l’un ni l’autre | Aucun des deux | Beides | Weder noch |
        Keine von beiden | Ambas son correctas | Las dos | Entrambe | Tutti e due | Ambos | Nenhum dos dois";
    assert_eq!(phrases(of_two).filter(|it| !moves_the_others(&["*x", "y"], 2, it)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn an_ordinary_choice_is_shuffled_whatever_words_it_shares_with_those() {
    let ordinary = "Both Gödel and Turing | Only Dürer | Neither Bézier nor Cézanne | Both E. coli and yeast | C and C++ | C | Both B-trees and heaps |
        Vitamins A and D | Hepatitis B or C | The first two laws | The first | Second | One third | Two thirds | Two | 2 | 1,2 | 1.2 | 1/2 | 2-3 | 1 : 2 | (1, 2) |
        1 to 3 | Between 1 and 2 | 3 and 7 | 1914 and 1918 | a + b | a - b | f(a) | Above | Above the clouds | All cells above the line |
        All mammals | Nothing | No | No, it is not | A cat | Henry I and II |
        Les deux premières années | Tous les mammifères | Deux secondes | À Paris | Rien | Le premier ministre | Une réponse d’urgence |
        Die ersten Menschen | Alle Säugetiere | Beide Nieren | Nur Dänemark | Sowohl Bäume als auch Gräser |
        Anterior | Todos los días | Dos segundos | Las dos primeras guerras | Sólo Bélgica |
        Tutti i giorni | La prima guerra mondiale | La risposta è immediata | Nenhum animal | A Terra e a Lua | As duas Coreias";
    assert_eq!(with_other_count(&["*x", "y", "z"], ordinary, 24), [""; 0]);
}

#[test]
fn all_of_the_above_in_the_middle_keeps_above_it_what_was() {
    assert_eq!(orders(&mcq(&["x", "y", "*All of the above", "z"])).len(), 1);
    assert!(orders(&mcq(&["*All of the above", "x", "y"])).iter().all(|order| order[2] == "All of the above"));
}

#[test]
fn true_and_false_keep_their_order_in_six_languages() {
    let pairs = "True/False | False/True | Yes./No. | Vrai/Faux | OUI/NON | Wahr/Falsch | Richtig/Falsch | Ja/Nein | Verdadero/Falso | Sí/No |
        Vero/Falso | Sì/No | Verdadeiro/Falso | Certo/Errado | Sim/Não | V/F | A. Vrai/B. Faux | True/False/Not given";
    for pair in phrases(pairs) {
        assert_eq!(orders(&mcq(&format!("*{pair}").split('/').collect::<Vec<_>>())).len(), 1, "{pair}");
    }
}

#[test]
fn an_explanation_that_names_a_letter_keeps_the_order_in_six_languages() {
    let count = |explanation: &str| {
        orders(&Content { explanation: Some(explanation.to_owned()), ..mcq(&["*x", "y", "z"]) }).len()
    };
    let naming = "La bonne réponse est la B. | Réponse : c | La dernière proposition est fausse. | B est fausse car x. |
        Richtig ist B, weil x. | Die zweite Antwort übersieht x. | C ist falsch. | La respuesta correcta es la c. | La opción 2 falla. |
        La risposta corretta è B | La prima opzione è errata. | A resposta certa é a letra C. | Gabarito: B | a) et c) sont faux.";
    assert_eq!(phrases(naming).filter(|it| count(it) != 1).collect::<Vec<_>>(), [""; 0]);
    let plain = "Both Gödel and Turing showed it. | The answer is Düsseldorf. | Vitamins A and D dissolve in fat. |
        La risposta è semplice. | A resposta é a fotossíntese. | C’est la réponse d’Ampère. | The answer is 2.5 m.";
    assert_eq!(phrases(plain).filter(|it| count(it) != 6).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn shuffle_false_keeps_choices_and_dropdowns_as_written() {
    let written = choices(&["x", "*y", "z"]);
    let kept = question("mcq", json!({ "choices": written, "shuffle": false }));
    assert_eq!(orders(&kept), [["x", "y", "z"].map(str::to_owned).to_vec()].into());
    assert_eq!(orders(&question("mcq", json!({ "choices": written, "shuffle": true }))).len(), 6);
    let cloze = question("cloze", json!({ "prompt": "{{1}}", "blanks": [{ "choices": written }], "shuffle": false }));
    assert!((0..20).all(|seed| shown(&cloze, shuffled(seed), "/blanks/0/choices") == ["x", "y", "z"]));
}

#[test]
fn a_dropdown_keeps_its_summary_last() {
    let blank = json!({ "choices": choices(&["x", "*y", "aucun des deux"]) });
    let cloze = question("cloze", json!({ "prompt": "{{1}}", "blanks": [blank] }));
    assert!((0..20).all(|seed| shown(&cloze, shuffled(seed), "/blanks/0/choices")[2] == "aucun des deux"));
}
