use std::collections::{BTreeSet, HashMap};

use quizhall_api::statistics::{ItemStatistics, QuestionStatistics};
use quizhall_core::exam::ItemQuestion;
use quizhall_core::id::{AttemptId, ItemQuestionId};
use quizhall_core::points::Points;
use quizhall_core::question::mcq::McqAnswer;
use quizhall_core::question::{Config, is_blank};
use quizhall_core::statistics::{ChoiceCount, discrimination, facility, likely_key, stronger_half};
use serde::Deserialize;
use serde_json::Value;

use crate::db::{Conn, DbError, Stored, sql};
use crate::teaching::exam::sheet::{Earned, Sheet};
use crate::teaching::exam::store::Evaluation;

/// One student with one question.
struct Taker {
    attempt: AttemptId,
    points: Points,
    rest: Points,
}

/// `takers` are the strongest first.
fn choice_counts(
    question: &ItemQuestion,
    takers: &[Taker],
    stronger: usize,
    answers: &HashMap<AttemptId, Value>,
) -> Vec<ChoiceCount> {
    let Config::Mcq(mcq) = &question.content.config else { return Vec::new() };
    let count = |(text, choice): (&str, &quizhall_core::question::mcq::Choice)| ChoiceCount {
        text: text.to_owned(),
        correct: choice.correct,
        picked: 0,
        picked_by_stronger_half: 0,
    };
    let mut counts: Vec<ChoiceCount> = mcq.letters().bare().into_iter().zip(&mcq.choices).map(count).collect();
    for (rank, taker) in takers.iter().enumerate() {
        let answer = answers.get(&taker.attempt).and_then(|stored| question.current(stored).ok());
        let Some(McqAnswer { selected }) = answer.and_then(|answer| McqAnswer::deserialize(&*answer).ok()) else {
            continue;
        };
        for written in selected.into_iter().collect::<BTreeSet<_>>() {
            if let Some(count) = counts.get_mut(written) {
                count.picked += 1;
                count.picked_by_stronger_half += usize::from(rank < stronger);
            }
        }
    }
    counts
}

/// The figures of each question that someone had, and how many gave it an answer that was not blank.
pub async fn figures(
    conn: &mut Conn,
    evaluation: &Evaluation,
    sheet: &Sheet,
) -> Result<Vec<(ItemStatistics, usize)>, DbError> {
    let mut takers: HashMap<ItemQuestionId, Vec<Taker>> = HashMap::new();
    for script in super::graded(sheet) {
        let sum: Points = script.earned.iter().filter_map(Earned::counted).sum();
        for earned in &script.earned {
            let rest = Points(sum.0 - earned.counted().unwrap_or_default().0);
            let taker = earned.points.map(|points| Taker { attempt: script.outcome.attempt_id, points, rest });
            takers.entry(earned.question).or_default().extend(taker);
        }
    }
    let mut all = Vec::new();
    for (item, question) in sheet.paper.questions().collect::<Vec<_>>() {
        let Some(mut takers) = takers.remove(&question.id) else { continue };
        takers.sort_by_key(|taker| std::cmp::Reverse(taker.rest));
        let answers = sql(
            "SELECT a.id, x.payload FROM attempts a JOIN answers x ON x.attempt_id = a.id WHERE a.evaluation_id = $1 AND x.item_question_id = $2",
        );
        let answers = answers.bind(evaluation.id).bind(question.id).all(conn).await?;
        let answers: HashMap<AttemptId, Value> =
            answers.into_iter().map(|(attempt, Stored(payload))| (attempt, payload)).collect();
        let (points, rests): (Vec<f64>, Vec<f64>) =
            takers.iter().map(|taker| (taker.points.to_decimal(), taker.rest.to_decimal())).unzip();
        let stronger = stronger_half(&rests);
        let choices = choice_counts(question, &takers, stronger, &answers);
        let figures = QuestionStatistics {
            question_id: question.question_id,
            version: question.version,
            excerpt: question.content.excerpt(),
            answers: takers.len(),
            stronger,
            facility: facility(&points, item.points.to_decimal()),
            discrimination: discrimination(&points, &rests),
            likely_key: likely_key(&choices, takers.len(), stronger).map(|choice| choice.text.clone()),
            choices,
        };
        let answered =
            takers.iter().filter(|taker| answers.get(&taker.attempt).is_some_and(|answer| !is_blank(answer))).count();
        all.push((ItemStatistics { id: question.id, item_id: item.id, figures }, answered));
    }
    Ok(all)
}
