//! The lines between a question's braces.

use quizhall_core::fraction::Fraction;
use quizhall_core::question::TextFormat;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::matching::Match;
use quizhall_core::question::mcq::{Choice, Mcq, Policy};
use quizhall_core::{number, t};

use super::syntax::escape;
use super::text::Markup;
use super::write::Writer;
use crate::html::{from_text, plain_to_markdown, to_typed};
use crate::markup::has_html;
use crate::moodle::wildcard::{self, ANYTHING};
use crate::moodle::{limits, scoring};

type Lines = Result<Vec<String>, &'static str>;

impl Writer<'_> {
    fn weight(&mut self, share: f64) -> String {
        let allowed = scoring::nearest_allowed(share);
        let loss = t!("One of its weights is not on Moodle's list of grades, and became the nearest that is.");
        self.lose_if(!scoring::is_near(allowed, share), loss);
        format!("%{}%", scoring::write_percent(allowed))
    }

    fn feedback(&mut self, feedback: Option<&String>) -> String {
        feedback.map(|text| format!(" #{}", self.text(text))).unwrap_or_default()
    }

    pub fn choices(&mut self, mcq: &Mcq) -> Lines {
        let shares = self.shares(mcq);
        let is_single = !mcq.is_multiple();
        if is_single && !shares.contains(&1.0) {
            return Err(t!("In GIFT, a question with one choice to pick needs a choice that earns full marks."));
        }
        let is_right = |share: f64| if is_single { share == 1.0 } else { share > 0.0 };
        let is_changed = mcq.choices.iter().zip(&shares).any(|(choice, &share)| choice.correct != is_right(share));
        self.lose_if(is_changed, t!("Its weights are kept, but in GIFT they alone say which choices count as right."));
        if let ([yes, no], [1.0, 0.0] | [0.0, 1.0]) = (mcq.choices.as_slice(), shares.as_slice())
            && is_single
            && [&yes.text, &no.text] == ["True", "False"]
        {
            return Ok(vec![if shares.first() == Some(&1.0) {
                self.truth("TRUE", yes, no)
            } else {
                self.truth("FALSE", no, yes)
            }]);
        }
        // Without a tilde, the choices would be answers to type.
        let mut needs_tilde = shares.iter().all(|&share| share == 1.0) && is_single;
        let line = |(choice, share): (&Choice, f64)| {
            let start = match share {
                1.0 if is_single && !std::mem::take(&mut needs_tilde) => "=".to_owned(),
                0.0 => "~".to_owned(),
                _ => format!("~{}", self.weight(share)),
            };
            format!("{start}{}{}", self.text(&choice.text), self.feedback(choice.feedback.as_ref()))
        };
        Ok(mcq.choices.iter().zip(shares).map(line).collect())
    }

    /// What each choice earns, since GIFT knows no other way to grade.
    fn shares(&mut self, mcq: &Mcq) -> Vec<f64> {
        let (policy, is_multiple) = (mcq.effective_policy(), mcq.is_multiple());
        let has_weights = mcq.choices.iter().any(|choice| choice.weight.is_some());
        self.lose_if(
            is_multiple && policy == Policy::AllOrNothing,
            t!("GIFT has no all-or-nothing grading, so each right choice earns a part."),
        );
        self.lose_if(
            is_multiple && policy == Policy::Partial,
            t!("Its partial credit became weights that grade the same."),
        );
        self.lose_if(
            has_weights && policy != Policy::Weighted,
            t!("Its weights, which its grading does not use, were left out."),
        );
        let shares = scoring::shares(mcq);
        let earned: Fraction = shares.iter().map(|share| Fraction::from_decimal(share.max(0.0))).sum();
        let is_uneven = is_multiple && (earned.to_decimal() - 1.0).abs() > 0.005;
        self.lose_if(is_uneven, t!("Moodle expects the weights of its right choices to add up to 100%."));
        shares
    }

    fn truth(&mut self, word: &str, right: &Choice, wrong: &Choice) -> String {
        let skipped = if wrong.feedback.is_none() && right.feedback.is_some() { " #" } else { "" };
        format!("{word}{skipped}{}{}", self.feedback(wrong.feedback.as_ref()), self.feedback(right.feedback.as_ref()))
    }

    pub fn typed(&mut self, answers: &[Accepted], has_own_strictness: bool) -> Lines {
        self.lose_if(has_own_strictness, t!("In GIFT, letter case never counts and accents always do."));
        self.lose_if(answers.iter().any(|answer| answer.unit.is_some()), t!("GIFT has no units."));
        let has_number = answers.iter().any(|answer| answer.number.is_some());
        let is_numeric =
            has_number && answers.iter().all(|it| it.number.is_some() || it.regex.as_deref() == Some(ANYTHING));
        self.lose_if(
            has_number && !is_numeric,
            t!("GIFT cannot mix numbers with texts, so its numbers must be typed exactly."),
        );
        let mut lines = Vec::from_iter(is_numeric.then(|| "#".to_owned()));
        let respelt = |answer: &Accepted| {
            let text = wildcard::as_typed(answer, answers).filter(|text| !text.contains("->"))?;
            Some(Accepted { text: Some(text), ..answer.clone() })
        };
        let all: Vec<Accepted> = answers.iter().flat_map(|it| [Some(it.clone()), respelt(it)]).flatten().collect();
        self.lose_if(all.len() > answers.len(), wildcard::respelt());
        for answer in &all {
            let text = match (&answer.text, answer.number, answer.tolerance.filter(|_| is_numeric)) {
                (Some(text), ..) => escape(&text.replace('*', "\\*")),
                (_, Some(value), Some(tolerance)) => format!("{}:{}", number::show(value), number::show(tolerance)),
                (_, Some(value), None) => number::show(value),
                _ => escape(
                    &answer
                        .regex
                        .as_deref()
                        .and_then(wildcard::from_regex)
                        .ok_or(t!("GIFT has no regular expressions."))?,
                ),
            };
            let has_weight = answer.credit.is_some() || text.starts_with('%');
            let weight = if has_weight { self.weight(answer.credit.unwrap_or(1.0)) } else { String::new() };
            let tag = if Markup::Plain.of(&text).1 == text { "" } else { Markup::Plain.tag() };
            lines.push(format!("={weight}{tag}{text}{}", self.feedback(answer.feedback.as_ref())));
        }
        limits::check_full_marks(answers.iter())?;
        if !is_numeric && lines.iter().any(|line| line.contains("->")) {
            return Err(t!("GIFT would take the -> in an answer or its feedback for a matching question."));
        }
        Ok(lines)
    }

    pub fn pairs(&mut self, matching: &Match) -> Lines {
        let pairs = matching.pairs.iter().map(|pair| (pair.prompt.as_str(), &pair.target));
        let line = |(prompt, target): (&str, &String)| match self.text(prompt) {
            prompt if prompt.contains("->") => Err(t!("GIFT cannot hold -> in a prompt to match.")),
            prompt => Ok(format!("={prompt} -> {}", self.target(target)?)),
        };
        pairs.chain(matching.decoys.iter().map(|decoy| ("", decoy))).map(line).collect::<Lines>()
    }

    fn target(&mut self, target: &str) -> Result<String, &'static str> {
        let mut words = target.to_owned();
        if self.format == TextFormat::Markdown {
            let typed = to_typed(&from_text(target, self.format));
            words = if typed.trim().is_empty() { words } else { typed };
            let is_changed = plain_to_markdown(words.trim()) != target.trim();
            self.lose_if(is_changed, t!("In GIFT, the targets to match have no formatting."));
        }
        // Moodle reads a target as HTML whatever the question's markup.
        if has_html(&words) || limits::has_tag_start(words.trim()) {
            return Err(t!("Moodle would take one of its targets for HTML. Moodle XML can hold it."));
        }
        limits::check_target(words.trim()).map(|()| escape(&words))
    }
}
