//! An evaluation's frozen questions. Which of them an attempt has, and in what order, follows from its seed alone.

use std::collections::HashSet;

use serde_json::Value;

use super::Settings;
use crate::Invalid;
use crate::id::{ItemId, ItemQuestionId, QuestionId};
use crate::points::Points;
use crate::question::cloze::ShownBlank;
use crate::question::{Content, Part, Sitting, View};
use crate::random::{seed_for, shuffle};

#[derive(Debug, Default)]
pub struct Paper {
    pub items: Vec<Item>,
}

/// One question, or a random draw of several.
#[derive(Debug)]
pub struct Item {
    pub id: ItemId,
    /// For each of its questions.
    pub points: Points,
    pub bonus: bool,
    pub neutralised: bool,
    /// How many of `questions` a student gets.
    pub count: usize,
    pub questions: Vec<ItemQuestion>,
}

#[derive(Debug, Clone)]
pub struct ItemQuestion {
    pub id: ItemQuestionId,
    pub question_id: QuestionId,
    pub version: i64,
    pub content: Content,
}

/// A question as one attempt has it.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub item: &'a Item,
    pub question: &'a ItemQuestion,
    pub sitting: Sitting,
}

impl Item {
    pub fn is_in_maximum(&self) -> bool {
        !self.bonus && !self.neutralised
    }

    pub fn maximum(&self) -> Points {
        Points(self.points.0 * self.count as i64)
    }
}

impl Paper {
    pub fn maximum(&self) -> Points {
        self.items.iter().filter(|item| item.is_in_maximum()).map(Item::maximum).sum()
    }

    pub fn question_count(&self) -> usize {
        self.items.iter().map(|item| item.count).sum()
    }

    pub fn questions(&self) -> impl Iterator<Item = (&Item, &ItemQuestion)> {
        self.items.iter().flat_map(|item| item.questions.iter().map(move |question| (item, question)))
    }

    /// The position of a draw that the items before it could leave with too few questions. No one gets one twice.
    pub fn short_draw(&self) -> Option<usize> {
        let ids = |item: &Item| item.questions.iter().map(|question| question.question_id).collect::<HashSet<_>>();
        let ids: Vec<HashSet<QuestionId>> = self.items.iter().map(ids).collect();
        self.items.iter().zip(&ids).enumerate().position(|(position, (item, own))| {
            let earlier = self.items.iter().zip(&ids).take(position);
            let taken: usize =
                earlier.map(|(earlier, theirs)| theirs.intersection(own).count().min(earlier.count)).sum();
            own.len() < item.count + taken
        })
    }

    pub fn places(&self, settings: &Settings, seed: i64) -> Vec<Place<'_>> {
        let (mut places, mut drawn) = (Vec::new(), HashSet::new());
        for item in &self.items {
            let mut candidates: Vec<&ItemQuestion> = item.questions.iter().collect();
            shuffle(&mut candidates, seed_for(seed, -item.id.0));
            let picked = candidates.into_iter().filter(|question| drawn.insert(question.question_id)).take(item.count);
            places.extend(picked.map(|question| {
                let Settings { shuffle_choices, negative_marking, .. } = *settings;
                Place {
                    item,
                    question,
                    sitting: Sitting { seed: seed_for(seed, question.id.0), shuffle_choices, negative_marking },
                }
            }));
        }
        if settings.shuffle_items {
            shuffle(&mut places, seed_for(seed, 0));
        }
        places
    }
}

impl Place<'_> {
    pub fn view(&self) -> View {
        self.question.content.view(self.sitting)
    }

    /// What an answer earns, which is `None` when a person must grade it.
    pub fn grade(&self, answer: &Value) -> Result<(Option<Points>, Vec<Part>), Invalid> {
        let graded = self.question.content.grade(self.sitting, answer)?;
        Ok((graded.share.map(|share| self.item.points.share(share)), graded.parts))
    }

    /// Whether an answer to this view means the same to the view of `other`. The prompt's words may differ.
    pub fn is_answered_like(&self, other: &Content) -> bool {
        let mut same_prompt = other.clone();
        same_prompt.config.set_prompt(self.question.content.config.rules().prompt().to_owned());
        match (self.view(), same_prompt.view(self.sitting)) {
            // Typed text is the same whatever the key takes it for, and a second right choice changes no position.
            (View::Short(_), View::Short(_)) => true,
            (View::Mcq(one), View::Mcq(other)) => one.choices == other.choices,
            (View::Cloze(one), View::Cloze(other)) => {
                let as_text = |blank| if blank == ShownBlank::Number { ShownBlank::Text } else { blank };
                one.blanks.into_iter().map(as_text).eq(other.blanks.into_iter().map(as_text))
            }
            (one, other) => one == other,
        }
    }
}
