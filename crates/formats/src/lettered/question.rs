//! A draft's lines, sorted into its text, its choices, its key and its explanation.

use quizhall_core::question::Config;
use quizhall_core::question::mcq::{Choice, MAX_CHOICES, Mcq};
use quizhall_core::question::open::Open;

use super::Dialect;
use super::choice::{Marked, Marks, SURE, own_lines};
use super::drafts::Draft;
use super::key::{Telling, Written, decide, starts_with_letters};
use super::key_list::Listed;
use super::label::Label;
use super::lines::{Line, fence, paragraphs};
use super::sign::{Sign, is_letters};
use super::text::{joined, prompt};
use super::words::{RIGHT, pattern};
use crate::bank::about;
use crate::html::Texts;
use crate::rows::names::judgement;
use crate::rows::{Convention, Key};
use crate::{Item, name, word};

pattern!(KEY_IN_BRACKETS, r"[(（]\s*((?-i:[A-H](?:[,、， ]?[A-H])*)|正确|错误|[对错√×])\s*[)）]");
pattern!(SAID_RIGHT, r"^\W*(?:option )?((?-i:[A-H]))[.)]? (?:\((?:{RIGHT})\)|is (?:the )?correct\b)");
pattern!(TRUTH_LINE, r"^\W*(?:[ab][.)]\s*)?(?:true|false|正确|错误)(?:\W+(?:true|false|正确|错误))?\W*$");

pub struct Question<'l, 'a> {
    pub draft: &'l Draft<'l, 'a>,
    stem: Vec<&'l Line<'a>>,
    /// Each with its own lines.
    choices: Vec<&'l [Line<'a>]>,
    notes: Vec<&'l Line<'a>>,
    /// As they are written.
    keys: Vec<String>,
    written: Vec<Written>,
    marks: Vec<Marks>,
    has_key_in_stem: bool,
}

/// Takes the keys out of some lines. One that is alone on its line has its value below.
fn keys_in<'l, 'a>(lines: &'l [Line<'a>], choices: &[Marked]) -> (Vec<String>, Vec<&'l Line<'a>>) {
    let (mut keys, mut others, mut rest) =
        (Vec::new(), Vec::new(), lines.iter().filter(|line| line.sign != Sign::Furniture).peekable());
    let whole = |line: &Line| match line.sign {
        Sign::Code { .. } => {
            line.source.lines().skip(1).take_while(|it| fence(it).is_none()).collect::<Vec<_>>().join("\n")
        }
        _ => line
            .styled()
            .bare
            .get(line.sign_start()..)
            .unwrap_or_default()
            .trim()
            .trim_end_matches("</details>")
            .to_owned(),
    };
    let repeats_choice = |line: &&Line| {
        let own = Marked::of(line);
        choices
            .iter()
            .any(|choice| choice.bare() == own.bare() && (line.sign == Sign::Bullet || line.label().is_some()))
    };
    while let Some(line) = rest.next() {
        let mut key = if line.sign == Sign::Key { line.value() } else { String::new() };
        let is_labelled =
            |text: &str| Label::starting(text).is_some_and(|(label, length)| label.is_sure && length < text.len());
        let has_bullets = key.is_empty() && rest.peek().is_some_and(|next| next.is_bullet());
        let is_value = |next: &&Line| !matches!(next.sign, Sign::Key | Sign::Note | Sign::Unfold);
        if line.sign == Sign::Fold || line.sign == Sign::Key && key.is_empty() {
            let is_key = |next: &&Line| {
                starts_with_letters(&whole(next)) && (!next.is_code() || is_letters(&whole(next)))
                    || repeats_choice(next)
                    || choices.iter().any(|choice| choice.bare() == whole(next))
            };
            key = rest
                .next_if(|next| {
                    is_value(next)
                        && (is_key(next)
                            || line.sign == Sign::Key && (next.is_bullet() || judgement(&whole(next)).is_some()))
                })
                .map(whole)
                .unwrap_or_default();
        } else if line.sign != Sign::Key {
            others.push(line);
        }
        // Several right choices may be repeated in full, each on its line.
        let mut last = Label::starting(&key).filter(|_| is_labelled(&key)).map(|(label, _)| label);
        while let Some(more) = rest.next_if(|next| {
            let goes_on = has_bullets && next.is_bullet()
                || next.label().zip(last).is_some_and(|(own, last)| own.is_like(last) && own.letter > last.letter);
            !key.is_empty() && (!is_letters(&key) && repeats_choice(next) || goes_on && next.adjoins)
        }) {
            last = more.label();
            key.extend(["\n", &whole(more)]);
        }
        keys.extend(Some(key).filter(|key| !key.is_empty()));
    }
    (keys, others)
}

/// Where the answer starts below a question that has neither choices nor a word before its answer. It is one point,
/// one piece of code, or what follows `A:`. Several points may well be choices.
fn back_of_card(lines: &[Line]) -> Option<usize> {
    let mut parts = paragraphs(lines);
    let (front, back) = (parts.next()?, parts.next()?.first()?);
    let is_alone = parts.next().is_none() && (back.is_bullet() || back.is_code() && front.iter().any(Line::asks));
    let is_named = back.label().is_some_and(|label| label.is_at(0) && label.mark == ':');
    (is_alone || is_named).then_some(front.len())
}

impl<'l, 'a> Question<'l, 'a> {
    pub fn of(draft: &'l Draft<'l, 'a>, listed: Option<&'l Listed<'a>>) -> Self {
        let mut choices = draft.choices.clone();
        let (stem, after) = match choices.pop() {
            Some(last) => {
                let (own, after) = last.split_at(own_lines(last, &choices).min(last.len()));
                choices.push(own);
                (draft.stem, after)
            }
            None => {
                let key = draft.stem.iter().skip(1).position(|line| matches!(line.sign, Sign::Key | Sign::Fold));
                draft
                    .stem
                    .split_at(key.map(|key| key + 1).or_else(|| back_of_card(draft.stem)).unwrap_or(draft.stem.len()))
            }
        };
        let marked: Vec<Marked> = choices.iter().take(MAX_CHOICES + 1).map(|lines| Marked::of(&lines[0])).collect();
        let (mut keys, mut notes) = keys_in(after, &marked);
        if let Some(back) =
            after.first().filter(|back| choices.is_empty() && (back.is_bullet() || back.label().is_some()))
        {
            let start =
                if back.label().is_some_and(|label| label.mark == ':') { back.sign_end() } else { back.sign_start() };
            keys.insert(0, back.styled().part(start..usize::MAX, 0));
            notes.retain(|note| !std::ptr::eq(*note, back));
        }
        let mut stem: Vec<&Line> = stem.iter().collect();
        let is_ticked = marked.iter().any(|choice| choice.marks & SURE != 0);
        // A key that stands before the choices, and the bare "Answers:" that may head them, are no part of the text.
        if let Some(place) = stem
            .iter()
            .rposition(|line| line.sign == Sign::Key && (keys.is_empty() && !is_ticked || line.value().is_empty()))
            .filter(|&place| place > 0)
        {
            keys.extend(Some(stem.remove(place).value()).filter(|key| !key.is_empty()));
        }
        if keys.is_empty() && !is_ticked {
            let said = notes.iter().filter_map(|line| Some(SAID_RIGHT.captures(&line.styled().bare)?[1].to_owned()));
            keys.extend(Some(said.collect::<Vec<_>>().join(", ")).filter(|letters| !letters.is_empty()));
        }
        keys.extend(listed.map(|listed| listed.key.clone()));
        notes.extend(listed.iter().flat_map(|listed| &listed.notes));
        keys.truncate(MAX_CHOICES);
        let first_sign = choices.first().map_or(Sign::Prose, |lines| lines[0].sign);
        let written =
            keys.iter().filter(|_| !marked.is_empty()).map(|key| Written::of(key, &marked, first_sign)).collect();
        let marks = marked.iter().map(|choice| choice.marks).collect();
        Self { draft, stem, choices, notes, keys, written, marks, has_key_in_stem: false }
    }

    pub fn written_keys(&self) -> impl Iterator<Item = &Key> + Clone {
        self.written.iter().filter_map(|written| written.key.as_ref().ok()).take(1)
    }

    /// The marks on its choices, if nothing else gives its key.
    pub fn doubtful_marks(&self) -> Option<&[Marks]> {
        let is_ticked = self.marks.iter().any(|marks| marks & SURE != 0);
        (!self.choices.is_empty() && self.keys.is_empty() && !is_ticked).then_some(&self.marks)
    }

    /// Chinese papers fill the key into the brackets that stand for the blank.
    pub fn key_in_stem(&self) -> Option<String> {
        let texts: Vec<_> = self.stem.iter().map(|line| line.styled().bare).collect();
        let mut found = texts.iter().flat_map(|text| KEY_IN_BRACKETS.all(text)).map(|found| found[1].to_owned());
        let fits = |key: &String| {
            if self.choices.is_empty() {
                self.keys.is_empty() && judgement(key).is_some()
            } else {
                self.doubtful_marks().is_some()
            }
        };
        found.next().filter(|key| fits(key) && found.next().is_none())
    }

    pub fn take_key_from_stem(&mut self) {
        let Some(key) = self.key_in_stem() else { return };
        let marked: Vec<Marked> =
            self.choices.iter().take(MAX_CHOICES + 1).map(|lines| Marked::of(&lines[0])).collect();
        self.written.extend((!marked.is_empty()).then(|| Written::of(&key, &marked, Sign::Prose)));
        self.keys.push(key);
        self.has_key_in_stem = true;
    }

    fn lines(&self) -> impl Iterator<Item = &Line<'a>> {
        self.draft.stem.iter().chain(self.draft.choices.iter().copied().flatten())
    }

    /// Where a second compact list starts that has a tick of its own, as when a question's text was lost.
    fn second_list(&self) -> Option<usize> {
        let lists = self.draft.choices.chunk_by(|one, next| one.len() == 1 && next[0].adjoins);
        let is_ticked = |choice: &&[Line]| choice[0].sign == Sign::Box(Some(true));
        Some(lists.filter(|list| list.len() > 2 && list.iter().any(is_ticked)).nth(1)?.first()?[0].number)
    }

    /// Where the next letter stands below the choices, as when a line among them was taken for their end.
    fn lost_choice(&self) -> Option<usize> {
        let last = self.choices.last()?[0].label()?;
        let (line, next) =
            self.notes.iter().find_map(|line| Some((line.number, line.label().filter(|label| label.is_sure)?)))?;
        (next.follows(last) && next.is_like(last)).then_some(line)
    }

    fn fault(&self) -> Option<String> {
        let line_with = |sign| self.lines().find(|line| line.sign == sign).map(|line| line.number);
        if let Some(line) = line_with(Sign::Code { is_closed: false }) {
            Some(format!(
                "The code that starts on line {line} is never closed, so all that follows it was taken for code."
            ))
        } else if let Some(line) = line_with(Sign::Box(None)) {
            Some(format!("The box on line {line} must be [ ] or [x]."))
        } else if let Some(line) = self.second_list() {
            Some(format!(
                "Another list of choices starts on line {line}. Give it a question, or remove the blank line."
            ))
        } else if let Some(line) = self.lost_choice() {
            Some(format!("Another choice seems to stand on line {line}, apart from the others. Move it up to them."))
        } else if self
            .choices
            .iter()
            .copied()
            .flatten()
            .chain(self.stem.iter().copied())
            .any(|line| line.dialect == Dialect::Word && line.source.contains(word::LOST))
        {
            Some("It holds a MathType equation, a chart, a shape or a picture that cannot be read. In Word, convert it to Word's own equation, or paste it as a PNG picture.".to_owned())
        } else if self.choices.len() > MAX_CHOICES {
            Some(format!("It must have from 2 to {MAX_CHOICES} choices."))
        } else {
            let reason = "It stands under another question's heading. If it is a question, give it its own heading.";
            self.draft.lacks_heading.then(|| reason.to_owned())
        }
    }

    pub fn read(
        &self,
        telling: Telling,
        convention: &Convention,
        texts: &mut Texts,
        show: &mut dyn FnMut(&mut Texts, &str) -> String,
    ) -> Result<Item, String> {
        let is_truth_line = |line: &&&Line| self.choices.is_empty() && TRUTH_LINE.fits(&line.styled().bare);
        let stem: Vec<&Line> = self.stem.iter().filter(|line| !is_truth_line(line)).copied().collect();
        let (mut text, name) = prompt(&stem, self.draft.is_numbered);
        if let Some(key) =
            KEY_IN_BRACKETS.captures(&text).and_then(|found| found.get(1)).filter(|_| self.has_key_in_stem)
        {
            text.replace_range(key.range(), " ");
        }
        let prompt = show(texts, &text);
        let named = |reason| about(&prompt, reason);
        if let Some(fault) = self.fault() {
            return Err(named(fault));
        }
        if let Some(line) = self
            .notes
            .iter()
            .find(|line| matches!(line.sign, Sign::Number { is_sure: true, .. }))
            .filter(|_| self.keys.len() > 2)
        {
            texts.warn(format!(
                "Its explanation has further keys. If line {} starts a question, check its number.",
                line.number
            ));
        }
        if self.lines().any(may_hide_questions) {
            texts.warn("Its code holds a task list. If that is another question, close the code with ``` before it.");
        }
        let dialect = self.lines().next().map_or(Dialect::Plain, |line| line.dialect);
        let explained = |start: String| {
            Some(joined(start, self.notes.iter().copied(), usize::MAX)).filter(|text| !text.trim().is_empty())
        };
        let (config, explanation) = if self.choices.is_empty() {
            let key = self.keys.first().cloned().unwrap_or_default();
            match (
                judgement(&key),
                explained(key.clone())
                    .filter(|_| !starts_with_letters(&key) && key.parse::<u8>().map_or(true, |_| stem.len() < 3)),
            ) {
                (Some(is_true), _) => {
                    let choices = vec![Choice::new("True", is_true), Choice::new("False", !is_true)];
                    (Config::Mcq(Mcq { prompt, choices, ..Mcq::default() }), explained(String::new()))
                }
                (None, Some(back)) => {
                    (Config::Open(Open { prompt, reference: Some(show(texts, &back)), rubric: None }), None)
                }
                (None, None) => return Err(named(no_choices(dialect).to_owned())),
            }
        } else {
            let right = decide(&self.written, &self.marks, telling, convention).map_err(named)?;
            let choice = |(place, lines): (usize, &&[Line])| {
                let (text, feedback) = Marked::of(&lines[0]).texts(&lines[1..], telling.marks);
                Choice {
                    feedback: feedback.map(|text| show(texts, &text)),
                    ..Choice::new(show(texts, &text), right.contains(&place))
                }
            };
            let mut choices: Vec<Choice> = self.choices.iter().enumerate().map(choice).collect();
            // A form may have more labels than this question needs.
            while choices.pop_if(|last| last.text.is_empty() && !last.correct).is_some() {}
            let besides = self.written.iter().map(|written| written.besides.clone()).find(|text| !text.is_empty());
            (Config::Mcq(Mcq { prompt, choices, ..Mcq::default() }), explained(besides.unwrap_or_default()))
        };
        let mut item = Item { category: self.draft.category.clone(), ..Item::new(config, texts.format()) };
        item.content.explanation = explanation.map(|text| show(texts, &text)).filter(|text| !text.trim().is_empty());
        item.name = name.and_then(|name| name::telling(&name, &item.content));
        Ok(item)
    }
}

fn no_choices(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Markdown => {
            "It has no choices. It needs two or more, each on a line that starts with '- [ ]', '- [x]' or a letter such as 'A.'."
        }
        _ => "It has no choices. It needs two or more, each on a line that starts with a letter such as 'A.' or 'A)'.",
    }
}

fn may_hide_questions(line: &Line) -> bool {
    line.is_code() && line.source.contains("\n- [x]") && line.source.contains("\n- [ ]")
}
