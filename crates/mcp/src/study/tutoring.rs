//! Runs and progress, cut down to what a tutor needs.

use quizhall_api::learning::{MissedQuestion, Mistake, Mistakes, OftenMissed};
use quizhall_api::practice::{Answered, CategoryScore, ItemResult, Run, RunItem, RunSummary};
use quizhall_api::progress::{CategoryMastery, Progress};
use quizhall_core::image::ImageId;
use quizhall_core::question::cloze::ShownBlank;
use quizhall_core::question::{Excerpt, Part, Said, TextFormat, View, Worded, is_blank, letter, parts};
use quizhall_core::schedule::{Advice, Effort, Remedy};
use quizhall_core::text::excerpt_to;
use serde_json::{Value, json};

use super::plan;

const WEAK_TOPICS: usize = 5;
const OFTEN_MISSED: usize = 15;
const RECENT_SCORES: usize = 5;
const MISTAKE_CHARS: usize = 200;
const HOW_TO_ANSWER_PARTS: &str = "one text for each of the parts a, b and so on, in one call. For a cloze, match or \
    order part, that text is a JSON list";

/// None for a blank that is typed.
fn choices_of(blank: &ShownBlank) -> Value {
    match blank {
        ShownBlank::Dropdown { choices } | ShownBlank::Ticks { choices } => {
            choices.iter().map(|choice| choice.text.as_str()).collect()
        }
        ShownBlank::Text | ShownBlank::Number { .. } | ShownBlank::Expression { .. } => json!([]),
    }
}

/// A whole question, or one of its parts.
fn in_full(shown: &View, format: TextFormat) -> Value {
    let Worded { text, prompts, choices, hint, .. } = shown.worded();
    let mut question = json!({
        "type": shown.question_type(),
        "text": text,
        "choices": choices,
        "format": format,
        "answer_with": hint,
    });
    if !choices.is_empty() {
        question["choice_letters"] = (0..choices.len()).map(letter).collect();
    }
    if !prompts.is_empty() {
        question["prompts"] = json!(prompts);
    }
    match shown {
        View::Mcq(mcq) if mcq.multiple => question["multiple"] = json!(true),
        View::Short(short) if short.numeric => question["numeric"] = json!([true]),
        View::Short(short) if short.typing.symbols.is_some() => question["symbols"] = json!([short.typing.symbols]),
        View::Cloze(cloze) => {
            question["blanks"] = cloze.blanks.iter().map(choices_of).collect();
            let mut add = |name: &str, of: fn(&ShownBlank) -> Value| {
                if cloze.blanks.iter().map(of).any(|value| value == true || value.is_array()) {
                    question[name] = cloze.blanks.iter().map(of).collect();
                }
            };
            add("numeric", |blank| json!(matches!(blank, ShownBlank::Number { .. })));
            add("ticks", |blank| json!(matches!(blank, ShownBlank::Ticks { .. })));
            add(
                "symbols",
                |blank| if let ShownBlank::Expression { symbols } = blank { json!(symbols) } else { Value::Null },
            );
        }
        View::Parts(parts) => {
            question["parts"] = parts.parts.iter().map(|part| in_full(&part.shown, format)).collect();
            question["answer_with"] = json!(HOW_TO_ANSWER_PARTS);
        }
        _ => {}
    }
    question
}

pub fn question(run: &RunSummary, item: &RunItem) -> Value {
    let mut question = in_full(&item.shown, item.format);
    if ImageId::all_in(&question.to_string()).any(|id| id.is_sound()) {
        question["media"] = json!("It has a sound, which only the web app plays. Tell the learner so.");
    }
    let mut asked = json!({ "run_id": run.id, "position": item.position, "total": run.total, "question_id": item.question_id, "question": question });
    if let Some(deadline) = run.deadline {
        asked["deadline"] = json!(deadline);
    }
    if let Some(first) = item.repeats {
        asked["repeats"] = json!(first);
    }
    if !item.hints.is_empty() {
        asked["hints"] = json!(item.hints);
    }
    if item.hints_left > 0 {
        asked["hints_left"] = json!(item.hints_left);
    }
    asked
}

/// A flashcard is turned over with nothing typed, and is no skip.
fn is_skipped(item: &RunItem) -> bool {
    is_blank(&item.answer)
        && item.result.as_ref().is_some_and(|result| result.hundredths == Some(0) && result.rating.is_none())
}

/// What comes next in a run: a question, the rating of an open one, or its end.
pub fn standing(run: &Run) -> Value {
    match &run.next {
        Some(item) if item.result.is_some() => {
            result(&Answered { item: item.clone(), next: None, run: run.summary.clone() })
        }
        Some(item) => question(&run.summary, item),
        None => {
            let mut reply = json!({ "run_id": run.summary.id, "finished": run.summary.finished_at.is_some() });
            add_next(&mut reply, &run.summary, None);
            add_categories(&mut reply, run);
            reply
        }
    }
}

pub fn result(Answered { item, next, run }: &Answered) -> Value {
    let mut reply = json!({ "correct": null, "key": null, "explanation": null, "next": null });
    if let Some(result @ ItemResult { hundredths, key, explanation, .. }) = &item.result {
        reply["correct"] = json!(hundredths.map(|hundredths| hundredths == 100));
        reply["key"] = json!(key.join("\n"));
        reply["explanation"] = json!(explanation);
        reply["format"] = json!(item.format);
        reply["question_id"] = json!(item.question_id);
        if is_skipped(item) {
            reply["skipped"] = json!(true);
        }
        add_details(&mut reply, item, result);
        if hundredths.is_none() {
            reply["note"] = json!(
                "Show the reference, which is in `key`. Then call again with this position and the learner's own `rating`: again, hard, good or easy."
            );
            reply["next"] = question(run, item);
            return reply;
        }
    } else {
        // A mock exam tells nothing before its end.
        reply["saved"] = json!(true);
        reply["run_id"] = json!(run.id);
    }
    add_next(&mut reply, run, next.as_ref());
    reply
}

pub fn add_next(reply: &mut Value, run: &RunSummary, next: Option<&RunItem>) {
    reply["next"] = json!(next.map(|next| question(run, next)));
    if next.is_none() && run.finished_at.is_none() {
        reply["note"] =
            json!("Every question has an answer. When the learner is ready, the action finish grades them.");
    } else if next.is_none() {
        reply["summary"] = json!({ "score": run.right, "total": run.total, "pct": run.percent });
        reply["mistakes_left"] = json!(run.mistakes);
    }
}

pub fn add_categories(reply: &mut Value, run: &Run) {
    let score = |of: &CategoryScore| json!({ "category": of.category, "score": of.right, "total": of.total });
    if !run.categories.is_empty() {
        reply["by_category"] = run.categories.iter().map(score).collect();
    }
}

/// Names the entry's fields that are Markdown, if any is. What is typed never is: `2*a*x` has no emphasis.
fn add_markdown(entry: &mut Value, fields: [(&str, bool); 3]) {
    let names: Vec<&str> = fields.into_iter().filter_map(|(name, is_markdown)| is_markdown.then_some(name)).collect();
    if !names.is_empty() {
        entry["markdown"] = json!(names);
    }
}

pub fn often_missed(OftenMissed { total, questions }: &OftenMissed) -> Value {
    let brief = |question: &MissedQuestion| {
        let mut entry = json!({
            "question_id": question.id,
            "text": question.excerpt.text,
            "missed": question.misses,
            "of": question.answers,
            "usual_answer": question.usual.as_ref().map(|usual| &usual.excerpt.text),
            "key": question.key.iter().map(|part| part.text.as_str()).collect::<Vec<_>>().join("\n"),
            "learner_note": question.note,
        });
        let is_markdown = |excerpt: &Excerpt| excerpt.format == TextFormat::Markdown;
        let fields = [
            ("text", is_markdown(&question.excerpt)),
            ("usual_answer", question.usual.as_ref().is_some_and(|usual| is_markdown(&usual.excerpt))),
            ("key", !question.key.is_empty() && question.key.iter().all(is_markdown)),
        ];
        add_markdown(&mut entry, fields);
        entry
    };
    let mut listed =
        json!({ "total": total, "often_missed": questions.iter().take(OFTEN_MISSED).map(brief).collect::<Vec<_>>() });
    if questions.is_empty() {
        listed["note"] =
            json!("None has been wrong twice lately. The action mistakes lists those that were wrong once.");
    }
    listed
}

/// Without the letters of a run's shuffle, which mean nothing outside it.
fn plain_key(shown: &View, key: &[String], told: &[Part]) -> String {
    let lines: Vec<String> = match shown {
        View::Mcq(_) => {
            key.iter().map(|line| line.split_once(". ").map_or(line.as_str(), |(_, text)| text).to_owned()).collect()
        }
        View::Parts(view) => {
            let parts = view.parts.iter().zip(told).enumerate();
            parts
                .filter_map(|(position, (part, told))| {
                    let own = told.result.as_ref()?;
                    Some(format!("({}) {}", parts::label(position), plain_key(&part.shown, &own.key, &own.parts)))
                })
                .collect()
        }
        _ => key.to_vec(),
    };
    lines.join("; ")
}

/// Whether any of the answer is typed, and not picked from the author's texts.
fn is_typed(shown: &View) -> bool {
    match shown {
        View::Short(_) | View::Open(_) => true,
        View::Cloze(cloze) => {
            cloze.blanks.iter().any(|blank| !matches!(blank, ShownBlank::Dropdown { .. } | ShownBlank::Ticks { .. }))
        }
        View::Parts(view) => view.parts.iter().any(|part| is_typed(&part.shown)),
        _ => false,
    }
}

fn mistake(Mistake { run_id, answered_at, is_mended, item }: &Mistake) -> Value {
    let cut = |text: &str| excerpt_to(text, MISTAKE_CHARS);
    let unlettered = |said: &Said| {
        let place = said.label.split(' ').filter(|word| !word.is_empty() && !word.ends_with('.'));
        place.chain([said.text.as_str()]).collect::<Vec<_>>().join(" ")
    };
    let said: Vec<String> = item.shown.said(&item.answer).iter().map(unlettered).collect();
    let result = item.result.as_ref();
    let mut mistake = json!({
        "question_id": item.question_id,
        "text": cut(&item.shown.worded().text),
        "category": item.category,
        "answered": (!said.is_empty()).then(|| cut(&said.join("; "))),
        "skipped": is_skipped(item).then_some(true),
        "partial_credit_pct": result.and_then(|result| result.hundredths).filter(|&hundredths| hundredths > 0),
        "key": result.map(|result| cut(&plain_key(&item.shown, &result.key, &result.parts))),
        "explanation": result.and_then(|result| result.explanation.as_deref()).map(cut),
        "right_since": is_mended.then_some(true),
        "at": answered_at,
        "run_id": run_id,
    });
    if item.format == TextFormat::Markdown {
        let is_picked = !is_typed(&item.shown);
        let has_model_answer = matches!(item.shown, View::Open(_));
        let fields =
            [("text", true), ("answered", is_picked && !said.is_empty()), ("key", is_picked || has_model_answer)];
        add_markdown(&mut mistake, fields);
    }
    if let Some(fields) = mistake.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    mistake
}

pub fn mistakes(Mistakes { total, mistakes, .. }: &Mistakes) -> Value {
    json!({ "total": total, "past_mistakes": mistakes.iter().map(mistake).collect::<Value>() })
}

fn add_details(reply: &mut Value, item: &RunItem, result: &ItemResult) {
    if let Some(hundredths @ 1..100) = result.hundredths {
        reply["partial_credit_pct"] = json!(hundredths);
    }
    if let Some(note) = &result.note {
        reply["learner_note"] = json!(note);
    }
    let View::Parts(view) = &item.shown else { return add_feedback(reply, &item.shown, &result.parts) };
    let (mut told, mut keys) = (Vec::new(), Vec::new());
    for (position, (shown, part)) in view.parts.iter().zip(&result.parts).enumerate() {
        let Some(own) = &part.result else { continue };
        let (label, correct) = (parts::label(position), own.hundredths.map(|hundredths| hundredths == 100));
        let mut of_part = json!({ "part": label, "correct": correct, "key": own.key.join("\n") });
        if let Some(hundredths @ 1..100) = own.hundredths {
            of_part["partial_credit_pct"] = json!(hundredths);
        }
        if let Some(note) = &part.feedback {
            of_part["note"] = json!(note);
        }
        add_feedback(&mut of_part, &shown.shown, &own.parts);
        told.push(of_part);
        keys.push(format!("({label}) {}", own.key.join(" | ")));
    }
    (reply["parts"], reply["key"]) = (json!(told), json!(keys.join("\n")));
}

fn add_feedback(reply: &mut Value, shown: &View, parts: &[Part]) {
    let is_lettered = !shown.worded().choices.is_empty();
    for (position, part) in parts.iter().enumerate() {
        if let Some(feedback) = &part.feedback {
            let name = if is_lettered { letter(position) } else { (position + 1).to_string() };
            reply["feedback"][name] = json!(feedback);
        }
    }
}

fn in_words(&Advice { remedy, plan, predicted, minutes_per_day }: &Advice) -> String {
    let change = match (remedy, plan.minutes_per_day) {
        (Remedy::MoreMinutes, Some(minutes)) => format!("Raise the daily limit to {minutes} minutes."),
        (Remedy::MoreMinutes, None) => "Remove the limit on minutes.".to_owned(),
        (Remedy::AutomaticNew, _) => "Let the plan choose the number of new questions.".to_owned(),
        (Remedy::MoreReviews, _) => "Lift the limit on reviews.".to_owned(),
        (Remedy::NoRestDays, _) => "Study on the rest days too.".to_owned(),
        (Remedy::NoLimits, _) => "Remove all limits and rest days.".to_owned(),
        (Remedy::LowerTarget, _) => format!("Lower the target to {}%.", plan.target()),
    };
    format!("{change} That reaches {predicted}% with {minutes_per_day} min a day. The action plan sets it.")
}

pub fn progress(progress: &Progress) -> Value {
    let mut begun: Vec<&CategoryMastery> =
        progress.categories.iter().filter(|category| category.mastery.seen > 0).collect();
    begun.sort_by_key(|category| category.mastery.known);
    let topic = |CategoryMastery { path, mastery }: &CategoryMastery| json!({ "category": path, "questions": mastery.questions, "seen": mastery.seen, "mistakes": mastery.mistakes, "known_pct": mastery.known });
    let exam = progress.exam.as_ref().map(|exam| {
        let mut outlook = json!({ "date": exam.date, "days_left": exam.days_left, "predicted_pct": exam.predicted, "target_pct": exam.target, "on_track": exam.on_track });
        for Effort { target, minutes_per_day, .. } in &progress.efforts {
            outlook["minutes_a_day_by_target_pct"][target.to_string()] = minutes_per_day.map_or(json!("out of reach"), Value::from);
        }
        if !progress.advice.is_empty() {
            outlook["would_help"] = progress.advice.iter().map(in_words).collect();
        }
        outlook
    });
    json!({
        "questions": progress.mastery.questions,
        "seen": progress.mastery.seen,
        "mistakes": progress.mastery.mistakes,
        "known_pct": progress.mastery.known,
        "due": { "reviews": progress.today.reviews, "new": progress.today.new },
        "minutes_left_today": progress.minutes_left,
        "weak_topics": begun.into_iter().take(WEAK_TOPICS).map(topic).collect::<Vec<_>>(),
        "exam": exam,
        "plan": plan::described(&progress.plan),
        "recent_scores_pct": progress.scores.iter().rev().take(RECENT_SCORES).map(|score| score.percent).collect::<Vec<_>>(),
    })
}
