//! The three-way merge of one question: as it was last loaded, as its learner has it, and as the file has it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::markdown::in_markdown;
use super::meaning::Meaning;
use super::pieces::{Pieces, Settings};
use crate::category::CategoryPath;
use crate::question::parts::label;
use crate::question::{Config, Content, Marks};
use crate::tags::Tags;
use crate::variables::Variation;
use crate::{t, words};

words! {
    /// `answers` is the type, the choices, the key and any parts. `variables` is also the datasets and the condition.
    pub enum Field {
        Question = "question",
        Answers = "answers",
        Variables = "variables",
Explanation = "explanation",
Hints = "hints",
        ChoiceExplanations = "choice_explanations",
        Settings = "settings",
        Name = "name",
        Category = "category",
        Tags = "tags",
        Marks = "marks",
    }
}

/// All that a file can say of a question.
#[derive(Debug, Clone, PartialEq)]
pub struct Fields {
    pub content: Content,
    pub name: Option<String>,
    pub category: Option<CategoryPath>,
    pub tags: Tags,
    pub marks: Marks,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Merged {
    pub fields: Fields,
    /// Those in which the file's change gave way to the learner's.
    pub kept: BTreeSet<Field>,
}

#[derive(Default)]
struct Merging {
    kept: BTreeSet<Field>,
}

impl Merging {
    fn pick<T: PartialEq + Clone>(&mut self, field: Field, [base, mine, file]: [&T; 3]) -> T {
        if mine == base {
            return file.clone();
        }
        if file != base && file != mine {
            self.kept.insert(field);
        }
        mine.clone()
    }

    /// A file that lacks the field says nothing of it.
    fn optional<T: PartialEq + Clone>(&mut self, field: Field, [base, mine, file]: [Option<&T>; 3]) -> Option<T> {
        file.map_or(mine, |_| self.pick(field, [&base, &mine, &file])).cloned()
    }

    fn what_it_asks(&mut self, sides @ [base, mine, file]: [&Pieces; 3]) -> (String, Config, Variation) {
        let variation = self.pick(Field::Variables, sides.map(|side| &side.variation));
        let prompt = self.pick(Field::Question, sides.map(|side| &side.prompt));
        let is_open = |side: &Pieces| matches!(side.answers, Config::Open(_));
        let lacks_model_answer =
            is_open(file) && file.answers.rules().key().is_empty() && (is_open(base) || is_open(mine));
        let answers = match lacks_model_answer {
            true => mine.answers.clone(),
            false => self.pick(Field::Answers, sides.map(|side| &side.answers)),
        };
        // Half of such a change would ask one thing and mark another as right.
        let is_one_change = || {
            let is_cloze = matches!(file.answers, Config::Cloze(_));
            let asks_otherwise = |side: &Pieces| Meaning::of(&side.prompt) != Meaning::of(&base.prompt);
            is_cloze
                || file.answers.question_type() != mine.answers.question_type()
                || [file, mine].into_iter().any(asks_otherwise)
        };
        let all = [Field::Question, Field::Answers, Field::Variables];
        let took = [prompt != mine.prompt, answers != mine.answers, variation != mine.variation];
        let is_torn = took.contains(&true) && all.iter().any(|field| self.kept.contains(field));
        // Values mean what the text and the key say that they mean.
        let varies_otherwise = file.variation != base.variation && file.variation != mine.variation;
        if is_torn && (varies_otherwise || is_one_change()) {
            self.kept.extend(those(all.into_iter().zip(took)));
            return (mine.prompt.clone(), mine.answers.clone(), mine.variation.clone());
        }
        (prompt, answers, variation)
    }

    fn pieces(&mut self, sides @ [_, mine, file]: [&Pieces; 3]) -> Pieces {
        let (prompt, answers, variation) = self.what_it_asks(sides);
        let hints = self.optional(Field::Hints, sides.map(|side| side.hints.as_ref()));
        let mut of_choices = mine.of_choices.clone();
        let mut explanation = mine.explanation.clone();
        // The file's explanations are of its own key, and would contradict the learner's.
        if self.kept.contains(&Field::Answers) && !has_same_key(&answers, &file.answers) {
            let [base, ..] = sides;
            if file.explanation.is_some() && ![base, mine].iter().any(|side| side.explanation == file.explanation) {
                self.kept.insert(Field::Explanation);
            }
            if !file.of_choices.is_empty() && ![base, mine].iter().any(|side| side.of_choices == file.of_choices) {
                self.kept.insert(Field::ChoiceExplanations);
            }
        } else {
            explanation = self.optional(Field::Explanation, sides.map(|side| side.explanation.as_ref()));
            for choice in file.of_choices.keys() {
                let text = self.optional(Field::ChoiceExplanations, sides.map(|side| side.of_choices.get(choice)));
                of_choices.extend(text.map(|text| (choice.clone(), text)));
            }
        }
        let all = sides.map(|side| &side.settings);
        let criteria = all.map(|side| Some(&side.criteria).filter(|criteria| !criteria.is_empty()));
        let settings = Settings {
            shuffle: self.optional(Field::Settings, all.map(|side| side.shuffle.as_ref())),
            policy: self.optional(Field::Settings, all.map(|side| side.policy.as_ref())),
            order_policy: self.optional(Field::Settings, all.map(|side| side.order_policy.as_ref())),
            rubric: self.optional(Field::Settings, all.map(|side| side.rubric.as_ref())),
            criteria: self.optional(Field::Settings, criteria).unwrap_or_default(),
            attachments: self.optional(Field::Settings, all.map(|side| side.attachments.as_ref())),
            language: self.optional(Field::Settings, all.map(|side| side.language.as_ref())),
            word_limit: self.optional(Field::Settings, all.map(|side| side.word_limit.as_ref())),
            points: self.optional(Field::Settings, all.map(|side| side.points.as_ref())),
        };
        Pieces { prompt, answers, variation, explanation, hints, of_choices, settings }
    }

    fn content(&mut self, sides @ [base, mine, file]: [&Content; 3]) -> Content {
        if file == base || file == mine {
            return mine.clone();
        }
        let is_one_format = sides.iter().all(|side| side.format == mine.format);
        let evened = sides.map(|side| if is_one_format { side.clone() } else { in_markdown(side) });
        let (format, pieces) = (evened[0].format, evened.each_ref().map(Pieces::of));
        let merged = self.pieces(pieces.each_ref()).put_together(format);
        let [_, of_mine, of_file] = pieces.map(|pieces| pieces.put_together(format));
        if merged == of_mine {
            mine.clone()
        } else if merged == of_file {
            file.clone()
        } else if merged.validate().is_ok() {
            merged
        } else if mine == base {
            file.clone()
        } else {
            self.kept.extend(differing(&of_mine, &merged));
            mine.clone()
        }
    }

    /// Each tag merges by itself.
    fn tags(&mut self, [base, mine, file]: [&Tags; 3]) -> Tags {
        let has = |tags: &Tags, tag: &str| tags.iter().any(|own| own == tag);
        let staying = mine.iter().filter(|tag| file.is_empty() || has(file, tag) || !has(base, tag));
        Tags::parse(staying.chain(file.iter().filter(|tag| !has(base, tag)))).unwrap_or_else(|_too_many| {
            self.kept.insert(Field::Tags);
            mine.clone()
        })
    }
}

fn has_same_key(one: &Config, other: &Config) -> bool {
    let key = |config: &Config| config.rules().key_identity().into_iter().collect::<BTreeSet<_>>();
    key(one) == key(other)
}

/// If `mine` and `file` are valid, so is the result. With `base` as `mine`, it is the base for the next merge.
pub fn merge(base: &Fields, mine: &Fields, file: &Fields) -> Merged {
    let (sides, mut merging) = ([base, mine, file], Merging::default());
    // A file can set a mark, once, and never clears one.
    let marked = |[base, mine, file]: [bool; 3]| mine || file && !base;
    let fields = Fields {
        content: merging.content(sides.map(|side| &side.content)),
        name: merging.optional(Field::Name, sides.map(|side| side.name.as_ref())),
        category: merging.optional(Field::Category, sides.map(|side| side.category.as_ref())),
        tags: merging.tags(sides.map(|side| &side.tags)),
        marks: Marks {
            disabled: marked(sides.map(|side| side.marks.disabled)),
            important: marked(sides.map(|side| side.marks.important)),
        },
    };
    Merged { fields, kept: merging.kept }
}

fn those(differ: impl IntoIterator<Item = (Field, bool)>) -> impl Iterator<Item = Field> {
    differ.into_iter().filter_map(|(field, differs)| differs.then_some(field))
}

fn differing(one: &Content, other: &Content) -> impl Iterator<Item = Field> + use<> {
    let (is_other_format, one, other) = (one.format != other.format, Pieces::of(one), Pieces::of(other));
    those([
        (Field::Question, one.prompt != other.prompt),
        (Field::Answers, one.answers != other.answers),
        (Field::Variables, one.variation != other.variation),
        (Field::Explanation, one.explanation != other.explanation),
        (Field::Hints, one.hints != other.hints),
        (Field::ChoiceExplanations, one.of_choices != other.of_choices),
        (Field::Settings, one.settings != other.settings || is_other_format),
    ])
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().collect::<Vec<_>>().join("\n")
}

fn answers_in_words(answers: &Config) -> String {
    let rules = answers.rules();
    let key = rules.key();
    let line = |text: &str, is_right| if is_right { format!("✓ {text}") } else { text.to_owned() };
    match answers {
        Config::Mcq(mcq) => lines(mcq.choices.iter().map(|choice| line(&choice.text, choice.correct))),
        Config::Match(matching) => lines(key.into_iter().chain(matching.decoys.iter().cloned())),
        Config::Parts(parts) => lines(parts.parts.iter().enumerate().flat_map(|(position, part)| {
            [format!("({}) {}", label(position), part.config.rules().prompt()), answers_in_words(&part.config)]
        })),
        _ => lines(key),
    }
}

/// As a YAML file has them, one to a line.
fn variation_in_words(Variation { variables, datasets, condition }: &Variation) -> String {
    let line = |fields: Value| {
        let named = fields.as_object().into_iter().flatten();
        let field = |(name, value): (&String, &Value)| {
            format!("{name}: {}", value.as_str().map_or(value.to_string(), str::to_owned))
        };
        named.map(field).collect::<Vec<_>>().join(", ")
    };
    let all =
        variables.iter().map(|variable| json!(variable)).chain(condition.iter().map(|it| json!({ "condition": it })));
    lines(all.chain(datasets.iter().map(|dataset| json!(dataset))).map(line))
}

impl Fields {
    pub fn differing_from(&self, other: &Self) -> impl Iterator<Item = Field> {
        differing(&self.content, &other.content).chain(those([
            (Field::Name, self.name != other.name),
            (Field::Category, self.category != other.category),
            (Field::Tags, self.tags != other.tags),
            (Field::Marks, self.marks != other.marks),
        ]))
    }

    /// One field of this and of `other`, in words that show how they differ.
    pub fn compared(&self, other: &Self, field: Field) -> [String; 2] {
        let [one, another] = [self, other].map(|side| side.in_words(field));
        if field == Field::Answers && one == another {
            // They differ in a weight, a tolerance or the like.
            return [self, other].map(|side| json!(Pieces::of(&side.content).answers).to_string());
        }
        [one, another]
    }

    fn in_words(&self, field: Field) -> String {
        let Pieces { prompt, answers, variation, explanation, hints, of_choices, settings } = Pieces::of(&self.content);
        match field {
            Field::Question => prompt,
            Field::Answers => answers_in_words(&answers),
            Field::Variables => variation_in_words(&variation),
            Field::Explanation => explanation.unwrap_or_default(),
            Field::Hints => lines(hints.unwrap_or_default()),
            Field::ChoiceExplanations => {
                lines(of_choices.iter().map(|((choice, _), text)| format!("{choice}: {text}")))
            }
            Field::Settings => {
                let Settings {
                    shuffle,
                    policy,
                    order_policy,
                    rubric,
                    criteria,
                    attachments,
                    language,
                    word_limit,
                    points,
                } = settings;
                let named = [
                    (t!("format"), Some(self.content.format.to_string())),
                    (t!("shuffle"), shuffle.map(|shuffle| shuffle.to_string())),
                    (t!("policy"), policy.map(|it| it.to_string()).or(order_policy.map(|it| it.to_string()))),
                    (t!("rubric"), rubric),
                    (t!("attachments"), attachments.map(|count| count.to_string())),
                    (t!("language"), language),
                    (t!("word limit"), word_limit.map(|words| words.to_string())),
                    (t!("points"), points.map(|points| points.to_string())),
                ];
                let criteria = criteria.iter().map(|criterion| (t!("criterion"), Some(criterion.in_words())));
                lines(
                    named
                        .into_iter()
                        .chain(criteria)
                        .filter_map(|(name, value)| Some(crate::language::labelled(name, value?))),
                )
            }
            Field::Name => self.name.clone().unwrap_or_default(),
            Field::Category => self.category.as_ref().map_or("", CategoryPath::as_str).to_owned(),
            Field::Tags => self.tags.iter().collect::<Vec<_>>().join(", "),
            Field::Marks => {
                let marks = [(self.marks.disabled, t!("disabled")), (self.marks.important, t!("important"))];
                lines(marks.into_iter().filter(|(is_set, _)| *is_set).map(|(_, mark)| mark.to_owned()))
            }
        }
    }
}
