//! A question with variables is listed with one example of its values, so that its answer is the answer to what it
//! asks. An edit must not put that example in place of the texts that were written.

use std::collections::{BTreeMap, BTreeSet};

use quizhall_api::study::{QuestionFields, QuestionTexts};
use quizhall_api::{Text, Texts};
use quizhall_core::question::{Config, Content};
use quizhall_core::variables::{DecimalMark, names_in, placeholder};
use quizhall_core::{Invalid, t};

fn texts(config: &Config, answers: Vec<String>, explanation: Option<String>) -> QuestionTexts {
    let explanations: BTreeMap<String, String> = match config {
        Config::Mcq(mcq) => {
            mcq.explanations_by_letter().map(|(letter, text)| (letter.to_string(), text.to_owned())).collect()
        }
        _ => BTreeMap::new(),
    };
    QuestionTexts {
        question: config.rules().prompt().to_owned(),
        choices: config.rules().choices().into_iter().map(str::to_owned).collect(),
        answers,
        explanation,
        choice_explanations: Some(explanations).filter(|explanations| !explanations.is_empty()),
    }
}

pub fn written(content: &Content) -> QuestionTexts {
    texts(&content.config, content.config.rules().key(), content.explanation.clone())
}

/// The same each time. It draws values, which may take a while.
pub fn example(content: &Content) -> Option<QuestionTexts> {
    let layout = (!content.variation.is_empty()).then(|| content.plain_layout())?;
    let posed = content.posed(&layout, DecimalMark::Point);
    let has_formulas = !content.config.answers().is_empty();
    let answers = if has_formulas { posed.key() } else { posed.config().rules().key() };
    Some(texts(posed.config(), answers, posed.explanation()))
}

/// Gives each text that is sent back as it was listed its `[[names]]` again.
pub fn restore(fields: &mut QuestionFields, content: &Content) {
    let (Some(example), written) = (example(content), written(content)) else { return };
    let put_back = |text: &mut String, examples: &[String], written: &[String]| {
        if let Some((_, written)) = examples.iter().zip(written).find(|(example, _)| *example == text) {
            text.clone_from(written);
        }
    };
    if let Some(Text(text)) = &mut fields.question {
        put_back(text, &[example.question], &[written.question]);
    }
    if let Some(Text(text)) = &mut fields.explanation {
        put_back(text, example.explanation.as_slice(), written.explanation.as_slice());
    }
    for Text(text) in fields.choices.iter_mut().flatten() {
        put_back(text, &example.choices, &written.choices);
    }
    let [listed, own] = [(example.answers, example.choices), (written.answers, written.choices)]
        .map(|(answers, choices)| [vec![answers.join("\n")], answers, choices].concat());
    for text in fields.answer.iter_mut().flat_map(|Texts(answers)| answers) {
        put_back(text, &listed, &own);
    }
    let [listed, own] = [example.choice_explanations, written.choice_explanations]
        .map(|explanations| explanations.unwrap_or_default().into_values().collect::<Vec<_>>());
    for Text(text) in fields.choice_explanations.iter_mut().flat_map(|all| all.values_mut().flatten()) {
        put_back(text, &listed, &own);
    }
}

/// Refuses an edit after which a text no longer shows a value, as one does that was made from the example.
pub fn check_kept(before: &Content, after: &Content) -> Result<(), Invalid> {
    let shown = |content: &Content| {
        let QuestionTexts { question, choices, explanation, choice_explanations, .. } = written(content);
        let of_choices = choice_explanations.unwrap_or_default().into_values().collect();
        [question, choices.concat(), explanation.unwrap_or_default(), of_choices]
    };
    let fields = ["question", "choices", "explanation", "choice_explanations"];
    for ((field, old), new) in fields.into_iter().zip(shown(before)).zip(shown(after)) {
        let kept: BTreeSet<&str> = names_in(&new).collect();
        let is_lost = |name: &&str| before.variation.names().any(|declared| declared == *name) && !kept.contains(name);
        if let Some(name) = names_in(&old).find(is_lost).filter(|_| !new.is_empty()) {
            let name = placeholder(name);
            let message =
                t!("The text would lose {name}, which differs for each learner. Start from `template`.", name);
            return Err(Invalid::new(field, message));
        }
    }
    Ok(())
}
