//! What a question becomes among Canvas's types, and what it loses on the way.

use std::collections::{BTreeMap, BTreeSet};

use quizhall_core::fraction::Fraction;
use quizhall_core::image::{Image, ImageId};
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::cloze::{Cloze, marker};
use quizhall_core::question::mcq::{Choice, Mcq, Policy};
use quizhall_core::question::order::OrderPolicy;
use quizhall_core::question::{Config, TextFormat};
use quizhall_core::text::canonical;
use quizhall_core::{number, t};

use crate::qti::rich::Rich;
use crate::{Bank, Format, Item, html, xml};

fn weights() -> &'static str {
    t!("Its weights were left out: Canvas has none.")
}

pub struct Plan<'a> {
    pub canvas_type: &'static str,
    pub prompt: Rich,
    pub parts: Vec<Part>,
    pub explanation: Option<Rich>,
    pub reference: Option<Rich>,
    pub is_partial: bool,
    pub keeps_order: bool,
    pub losses: BTreeSet<&'static str>,
    format: TextFormat,
    images: &'a BTreeMap<ImageId, Image>,
}

/// One response: the question's only one, a blank, or a prompt to be matched.
#[derive(Default)]
pub struct Part {
    pub name: String,
    pub caption: Option<Rich>,
    pub answers: Vec<Answer>,
    pub case_sensitive: bool,
}

#[derive(Clone, Default)]
pub struct Answer {
    pub text: Rich,
    /// With its tolerance.
    pub number: Option<(f64, f64)>,
    pub is_right: bool,
    pub feedback: Option<Rich>,
}

impl<'a> Plan<'a> {
    pub fn new(item: &Item, images: &'a BTreeMap<ImageId, Image>) -> Result<Self, &'static str> {
        let (content, (prompt, parts, losses)) = (&item.content, Default::default());
        let (format, explanation, reference, keeps_order) = (content.format, None, None, content.config.keeps_order());
        let mut plan = Self {
            canvas_type: "",
            prompt,
            parts,
            explanation,
            reference,
            is_partial: false,
            keeps_order,
            losses,
            format,
            images,
        };
        plan.prompt = plan.rich(content.config.rules().prompt());
        plan.explanation = plan.optional(content.explanation.as_deref());
        plan.canvas_type = plan.config(&content.config)?;
        plan.lose(item.marks.any(), t!("Its marks as important or disabled were left out."));
        item.tags.iter().chain(item.category.as_ref().map(|path| path.as_str())).for_each(|name| plan.check(name));
        Ok(plan)
    }

    fn config(&mut self, config: &Config) -> Result<&'static str, &'static str> {
        Ok(match config {
            Config::Mcq(mcq) => self.mcq(mcq),
            Config::Short(short) => {
                let part = self.typed(&short.answers, short.case_sensitive, short.ignore_accents, true)?;
                let is_numeric = part.answers.iter().all(|answer| answer.number.is_some());
                self.parts.push(part);
                if is_numeric { "numerical_question" } else { "short_answer_question" }
            }
            Config::Cloze(cloze) => self.cloze(cloze)?,
            Config::Match(matching) => {
                let pairs = matching.pairs.iter().map(|pair| (pair.prompt.clone(), pair.target.as_str()));
                self.matching(pairs, &config.rules().choices())?
            }
            Config::Order(order) => {
                self.losses.insert(t!("Canvas will show it as a match of places to items, and score it so."));
                self.is_partial = order.policy == Some(OrderPolicy::Pairs);
                let pairs =
                    order.items.iter().enumerate().map(|(place, item)| ((place + 1).to_string(), item.as_str()));
                self.matching(pairs, &config.rules().choices())?
            }
            Config::Parts(_) => return Err(t!("Canvas has no questions with parts.")),
            Config::Open(open) => {
                self.reference = self.optional(open.reference.as_deref());
                self.lose(open.rubric.is_some(), t!("Its rubric was left out."));
                self.losses.extend(crate::simpler::lost_of_essay(open));
                self.parts.push(Part::default());
                "essay_question"
            }
        })
    }

    fn lose(&mut self, is_lost: bool, loss: &'static str) {
        self.losses.extend(is_lost.then_some(loss));
    }

    fn mcq(&mut self, mcq: &Mcq) -> &'static str {
        let has_weights = mcq.choices.iter().any(|choice| choice.weight.is_some());
        self.lose(has_weights || mcq.is_multiple() && mcq.effective_policy() == Policy::Weighted, weights());
        self.is_partial = mcq.is_multiple() && mcq.effective_policy() != Policy::AllOrNothing;
        let answers = self.choices(&mcq.choices, Self::rich);
        self.parts.push(Part { answers, ..Part::default() });
        match mcq.choices.as_slice() {
            _ if mcq.is_multiple() => "multiple_answers_question",
            [one, other] if one.text == "True" && other.text == "False" => "true_false_question",
            _ => "multiple_choice_question",
        }
    }

    fn choices(&mut self, choices: &[Choice], text: fn(&mut Self, &str) -> Rich) -> Vec<Answer> {
        let answer = |choice: &Choice| {
            let feedback = self.optional(choice.feedback.as_deref());
            Answer { text: text(self, &choice.text), number: None, is_right: choice.correct, feedback }
        };
        choices.iter().map(answer).collect()
    }

    fn typed(
        &mut self,
        all: &[Accepted],
        case_sensitive: bool,
        ignore_accents: bool,
        takes_numbers: bool,
    ) -> Result<Part, &'static str> {
        let best = all.iter().map(Accepted::share).max().unwrap_or(Fraction::ONE);
        let mut kept: Vec<&Accepted> = all.iter().filter(|answer| answer.share() == best).collect();
        self.lose(
            kept.len() < all.len() || best < Fraction::ONE,
            t!("Canvas has no partial credit: only the best answers were kept, at full marks."),
        );
        self.lose(kept.iter().any(|answer| answer.regex.is_some()), t!("Its patterns were left out: Canvas has none."));
        kept.retain(|answer| answer.regex.is_none());
        let is_numeric = takes_numbers && kept.iter().all(|answer| answer.number.is_some());
        self.lose(case_sensitive, t!("Canvas will ignore letter case in its answers."));
        self.lose(ignore_accents, t!("Accents will count in its answers."));
        let mut answers: Vec<Answer> = Vec::new();
        for accepted in kept {
            self.lose(accepted.unit.is_some(), t!("Its units were left out: Canvas takes the number alone."));
            self.lose(
                accepted.number.is_some() && !is_numeric,
                t!("Its numbers became text, which must be typed exactly."),
            );
            let text =
                accepted.text.as_deref().map(canonical).or(accepted.number.map(number::show)).unwrap_or_default();
            self.check(&text);
            let number =
                accepted.number.filter(|_| is_numeric).map(|number| (number, accepted.tolerance.unwrap_or_default()));
            let is_repeated = answers.iter().any(|earlier| earlier.text.text == text && earlier.number == number);
            self.lose(is_repeated, t!("An answer that stood twice was written once."));
            let feedback = self.optional(accepted.feedback.as_deref());
            answers.extend((!is_repeated).then(|| Answer {
                text: Rich::plain(text),
                number,
                is_right: true,
                feedback,
            }));
        }
        if answers.is_empty() {
            return Err(t!("Its answer is a pattern, and Canvas has none."));
        }
        Ok(Part { answers, case_sensitive, ..Part::default() })
    }

    fn cloze(&mut self, cloze: &Cloze) -> Result<&'static str, &'static str> {
        if cloze.blanks.iter().any(|blank| blank.multiple) {
            return Err(t!("Canvas has no blanks with several ticks."));
        }
        let dropdowns = cloze.blanks.iter().filter(|blank| !blank.choices.is_empty()).count();
        if ![0, cloze.blanks.len()].contains(&dropdowns) {
            return Err(t!("Canvas cannot have typed blanks and dropdowns in one question."));
        }
        let stem = ["blank", "gap", "field"].into_iter().find(|stem| !self.prompt.text.contains(&format!("[{stem}")));
        for (position, blank) in cloze.blanks.iter().enumerate() {
            let name =
                format!("{}{}", stem.ok_or(t!("Its text has what Canvas would take for a blank."))?, position + 1);
            if self.prompt.text.matches(&marker(position)).count() != 1 {
                return Err(t!("One of its blanks is inside a link or an image."));
            }
            self.prompt.text = self.prompt.text.replace(&marker(position), &format!("[{name}]"));
            let has_weights = blank.choices.iter().any(|choice| choice.weight.is_some());
            self.lose(has_weights || blank.weight.is_some_and(|weight| weight != 1), weights());
            let part = match dropdowns {
                0 => self.typed(&blank.answers, blank.case_sensitive, blank.ignore_accents, false)?,
                _ => Part { answers: self.choices(&blank.choices, Self::flat), ..Part::default() },
            };
            self.parts.push(Part { caption: Some(Rich::plain(&name)), name, ..part });
        }
        Ok(if dropdowns == 0 { "fill_in_multiple_blanks_question" } else { "multiple_dropdowns_question" })
    }

    fn matching<'t>(
        &mut self,
        pairs: impl Iterator<Item = (String, &'t str)>,
        targets: &[&str],
    ) -> Result<&'static str, &'static str> {
        let texts: Vec<Rich> = targets.iter().map(|target| self.flat(target)).collect();
        if texts.iter().map(|text| &text.text).collect::<BTreeSet<_>>().len() < texts.len() {
            return Err(t!("Canvas lists targets as bare text, and two of its targets would look the same."));
        }
        for (position, (prompt, right)) in pairs.enumerate() {
            let answer = |(text, target): (&Rich, &&str)| Answer {
                text: text.clone(),
                is_right: target.trim() == right.trim(),
                ..Answer::default()
            };
            let answers = texts.iter().zip(targets).map(answer).collect();
            let caption = Some(self.rich(&prompt));
            self.parts.push(Part { name: (position + 1).to_string(), caption, answers, case_sensitive: false });
        }
        Ok("matching_question")
    }

    fn check(&mut self, text: &str) {
        self.lose(!xml::can_hold(text), t!("Its control characters were replaced: XML cannot hold them."));
    }

    fn optional(&mut self, text: Option<&str>) -> Option<Rich> {
        text.filter(|text| !text.trim().is_empty()).map(|text| self.rich(text))
    }

    /// Plain text goes as HTML only if that keeps its lines apart and changes nothing else.
    fn rich(&mut self, text: &str) -> Rich {
        self.check(text);
        let (images, mut has_all_images) = (self.images, true);
        let html = Rich::html(html::from_text_with(text, self.format, &mut |id| {
            has_all_images &= images.contains_key(id);
            images.get(id).map(|image| format!("%24IMS-CC-FILEBASE%24/{}", super::path_of(image)))
        }));
        self.lose(!has_all_images, t!("An image that it shows is missing."));
        let is_html = self.format == TextFormat::Markdown || text.trim().contains('\n') && self.reads_back(&html, text);
        if is_html { html } else { Rich::plain(text.trim()) }
    }

    /// For a dropdown, which shows no formatting.
    fn flat(&mut self, text: &str) -> Rich {
        self.check(text);
        if self.format == TextFormat::Plain {
            return Rich::plain(text.trim());
        }
        let words = Rich::plain(html::to_typed(&html::from_text(text, self.format)));
        self.lose(
            !self.reads_back(&words, text),
            t!("The formatting in its dropdowns was left out: Canvas shows none."),
        );
        if words.is_blank() { Rich::plain(text.trim()) } else { words }
    }

    fn reads_back(&self, written: &Rich, text: &str) -> bool {
        let mut is_same = false;
        let _ = html::question(&mut Bank::new(Format::Qti), "", |texts| {
            if self.format == TextFormat::Markdown {
                texts.markdown("");
            }
            let read = if written.is_html { texts.html(&written.text) } else { texts.plain(&written.text) };
            is_same = texts.format() == self.format && canonical(&read) == canonical(text);
            Err(String::new())
        });
        is_same
    }
}
