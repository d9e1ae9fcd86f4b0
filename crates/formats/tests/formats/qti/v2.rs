use serde_json::json;

use super::{check, check_problems, check_rejected, read};

const MAP: &str = "<responseProcessing template='rptemplates/map_response'/>";
const MATCH: &str = "<responseProcessing template='rptemplates/match_correct'/>";
const TYPED: &str = "<p>What? <textEntryInteraction responseIdentifier='R'/></p>";

pub fn item(declarations: &str, body: &str, rest: &str) -> String {
    format!("<assessmentItem>{declarations}<itemBody>{body}</itemBody>{rest}</assessmentItem>")
}

/// `kind` is the cardinality and the base type.
fn declare(id: &str, kind: &str, correct: &[&str], mapping: &[(&str, f64)]) -> String {
    let (cardinality, base) = kind.split_once(' ').unwrap();
    let values: String = correct.iter().map(|value| format!("<value> {value} </value>")).collect();
    let entries: String =
        mapping.iter().map(|(key, points)| format!("<mapEntry mapKey='{key}' mappedValue='{points}'/>")).collect();
    format!(
        "<responseDeclaration identifier='{id}' cardinality='{cardinality}' baseType='{base}'>\
         <correctResponse>{values}</correctResponse><mapping>{entries}</mapping></responseDeclaration>"
    )
}

/// Each label's id is its text.
fn labels(name: &str, texts: &[&str]) -> String {
    texts.iter().map(|text| format!("<{name} identifier='{text}'>{text}</{name}>")).collect()
}

fn interaction(name: &str, content: &str) -> String {
    format!("<{name}Interaction responseIdentifier='R'><prompt>Which?</prompt>{content}</{name}Interaction>")
}

fn choice() -> String {
    interaction("choice", &labels("simpleChoice", &["tin", "oak"]))
}

fn set(name: &str, value: &str) -> String {
    format!("<setOutcomeValue identifier='{name}'><baseValue>{value}</baseValue></setOutcomeValue>")
}

fn branches(test: &str, then: &str, otherwise: &str) -> String {
    let branches = format!("<responseIf>{test}{then}</responseIf><responseElse>{otherwise}</responseElse>");
    format!("<responseProcessing><responseCondition>{branches}</responseCondition></responseProcessing>")
}

#[track_caller]
fn check_key(file: &str, key: &[&str]) {
    let bank = read(file);
    check_problems(&bank.rejected, &[]);
    assert_eq!(bank.items[0].1.content.config.rules().key(), key);
}

#[test]
fn a_mapping_counts_only_where_it_is_used() {
    let declared = declare("R", "single identifier", &["tin"], &[("tin", 2.0), ("oak", 1.0)]);
    let choices = json!([{"text": "tin", "correct": true}, {"text": "oak", "correct": false}]);
    check(&item(&declared, &choice(), MATCH), json!({"prompt": "Which?", "choices": choices}), &[]);
    let choices =
        json!([{"text": "tin", "correct": true, "weight": 1.0}, {"text": "oak", "correct": false, "weight": 0.5}]);
    check(&item(&declared, &choice(), MAP), json!({"prompt": "Which?", "choices": choices}), &[]);
}

pub fn with_feedback() -> String {
    let body = choice().replace("oak</", "oak<feedbackInline identifier='oak'>A tree.</feedbackInline></");
    let is_right = "<match><variable identifier='R'/><correct identifier='R'/></match>";
    let rest = branches(is_right, &(set("SCORE", "1") + &set("FEEDBACK", "good")), &set("FEEDBACK", "bad"))
        + "<modalFeedback identifier='good'>Tin melts.</modalFeedback><modalFeedback identifier='bad'>Tin melts.</modalFeedback>";
    item(&declare("R", "single identifier", &["tin"], &[]), &body, &rest)
}

#[test]
fn feedback_never_shows_in_the_question() {
    let choices = json!([{"text": "tin", "correct": true}, {"text": "oak", "correct": false, "feedback": "A tree."}]);
    let expected = json!({"prompt": "Which?", "choices": choices, "explanation": "Tin melts."});
    check(&with_feedback(), expected, &[]);
}

#[test]
fn a_typed_answer_is_compared_as_the_item_says() {
    let mapped = declare("R", "single string", &["Oslo"], &[("Oslo", 1.0), ("oslo", 0.5)]);
    let answers = json!([{"text": "Oslo"}, {"text": "oslo", "credit": 0.5}]);
    check(&item(&mapped, TYPED, MAP), json!({"prompt": "What?", "answers": answers, "caseSensitive": true}), &[]);
    for (kind, comparison, answer) in [
        ("single string", "stringMatch caseSensitive='false'", json!({"text": "2.5"})),
        ("single float", "equal toleranceMode='relative' tolerance='10'", json!({"number": 2.5, "tolerance": 0.25})),
        ("single float", "equal toleranceMode='absolute' tolerance='0 1'", json!({"number": 3.0, "tolerance": 0.5})),
        ("single float", "equalRounded figures='2'", json!({"number": 2.5, "tolerance": 0.05})),
    ] {
        let name = comparison.split(' ').next().unwrap();
        let test = format!("<{comparison}><variable identifier='R'/><correct identifier='R'/></{name}>");
        let file =
            item(&declare("R", kind, &["2.5"], &[]), TYPED, &branches(&test, &set("SCORE", "1"), &set("SCORE", "0")));
        check(&file, json!({"prompt": "What?", "answers": [answer]}), &[]);
    }
}

#[test]
fn interactions_within_a_text_are_blanks() {
    let dropdown = format!(
        "<inlineChoiceInteraction responseIdentifier='S'>{}</inlineChoiceInteraction>",
        labels("inlineChoice", &["hot", "cold"])
    );
    let declared = declare("R", "single integer", &["100"], &[]) + &declare("S", "single identifier", &["hot"], &[]);
    let body = format!("<p>At <textEntryInteraction responseIdentifier='R'/> °C it is {dropdown}.</p>");
    let blanks = json!([{"answers": [{"number": 100.0}]}, {"choices": [{"text": "hot", "correct": true}, {"text": "cold", "correct": false}]}]);
    check(&item(&declared, &body, ""), json!({"prompt": "At {{1}} °C it is {{2}}.", "blanks": blanks}), &[]);
    let gaps = interaction(
        "gapMatch",
        &(labels("gapText", &["sun", "moon"]) + "<p><gap identifier='G1'/>, <gap identifier='G2'/></p>"),
    );
    check_key(
        &item(&declare("R", "multiple directedPair", &["sun G2", "moon G1"], &[]), &gaps, MATCH),
        &["moon", "sun"],
    );
}

#[test]
fn matches_orders_and_hot_texts_keep_their_keys() {
    let [animals, kinds] = [["hen", "cod"], ["fish", "bird"]].map(|texts| labels("simpleAssociableChoice", &texts));
    let pairs = declare("R", "multiple directedPair", &["hen bird", "cod fish"], &[]);
    let sets = format!("<simpleMatchSet>{animals}</simpleMatchSet><simpleMatchSet>{kinds}</simpleMatchSet>");
    check_key(&item(&pairs, &interaction("match", &sets), MATCH), &["hen → bird", "cod → fish"]);
    check_key(&item(&pairs, &interaction("associate", &(kinds + &animals)), MATCH), &["hen → bird", "cod → fish"]);
    let order = interaction("order", &labels("simpleChoice", &["b", "c", "a"]));
    check_key(&item(&declare("R", "ordered identifier", &["a", "b", "c"], &[]), &order, MATCH), &["a", "b", "c"]);
    let hot = interaction("hottext", &labels("hottext", &["we", "is"]));
    check_key(&item(&declare("R", "single identifier", &["is"], &[]), &hot, MATCH), &["is"]);
}

#[test]
fn an_essay_keeps_its_model_answer_and_rubric_out_of_sight() {
    let body = interaction("extendedText", "") + "<rubricBlock view='scorer'>Two reasons.</rubricBlock>";
    let expected = json!({"prompt": "Which?", "reference": "The first.", "rubric": "Two reasons."});
    check(&item(&declare("R", "single string", &["The first."], &[]), &body, ""), expected, &[]);
}

#[test]
fn what_no_type_can_hold_is_rejected_with_the_reason() {
    let declared = declare("R", "single identifier", &["tin"], &[]);
    check_rejected(&item(&declared, &interaction("hotspot", ""), MATCH), "<hotspotInteraction>");
    check_rejected(&item(&declared, &choice(), "<templateProcessing><a/></templateProcessing>"), "drawn anew");
    check_rejected(&item("", &choice(), MATCH), "does not say which answer");
    check_rejected(&item(&declared, "<p>Read on.</p>", ""), "only a text");
}

#[test]
fn one_rule_for_several_responses_gives_each_its_key() {
    let body = format!("{TYPED} or {}", choice().replace("'R'", "'S'"));
    let declared = declare("R", "single string", &["iron"], &[]) + &declare("S", "single identifier", &["tin"], &[]);
    let is_right = |id| format!("<match><variable identifier='{id}'/><correct identifier='{id}'/></match>");
    let file = item(
        &declared,
        &body,
        &branches(&format!("<and>{}{}</and>", is_right("R"), is_right("S")), &set("SCORE", "1"), ""),
    );
    check_key(&file, &["iron", "tin"]);
    check_problems(&read(file).warnings, &["own scoring rules"]);
}

#[test]
fn a_cap_on_the_score_does_not_hide_a_tolerance() {
    let near =
        "<equal toleranceMode='absolute' tolerance='1'><variable identifier='R'/><correct identifier='R'/></equal>";
    let too_high = "<gt><variable identifier='SCORE'/><baseValue>1</baseValue></gt>";
    let rest = [near, too_high].map(|test| branches(test, &set("SCORE", "1"), "")).concat();
    let rest = rest.replace("</responseProcessing><responseProcessing>", "");
    let expected = json!({"prompt": "What?", "answers": [{"number": 5.0, "tolerance": 1.0}]});
    check(&item(&declare("R", "single float", &["5"], &[]), TYPED, &rest), expected, &[]);
}
