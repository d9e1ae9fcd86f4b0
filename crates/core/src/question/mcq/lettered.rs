//! The short way to write a question: a list of choices, with the answer and explanations naming them.

use super::{Choice, MAX_CHOICES, Mcq, labels};
use crate::question::rules::{List, check_count};
use crate::text::{canonical, excerpt};
use crate::{Invalid, language, t};

/// The choices of one question, each with the letter that names it: its typed label, or else its position's.
pub struct Letters<'a>(Vec<Lettered<'a>>);

struct Lettered<'a> {
    letter: char,
    full: &'a str,
    bare: &'a str,
    /// False where the label may be an initial, and so is shown.
    is_sure: bool,
}

/// As in "C: drive" and "D: drive", or in "A. thaliana", "C. elegans" and "D. melanogaster".
fn may_be_initials(choices: &[Lettered]) -> bool {
    let has_gap = choices.iter().any(|choice| choice.letter as usize - 'A' as usize >= choices.len());
    let is_a_species = |choice: &Lettered| {
        choice.full.contains('.')
            && choice.bare.len() > 3
            && choice.bare.bytes().all(|letter| letter.is_ascii_lowercase())
    };
    let differ_by_letter_alone = choices.windows(2).all(|pair| pair[0].bare == pair[1].bare);
    differ_by_letter_alone || has_gap && choices.iter().all(is_a_species)
}

impl<'a> Letters<'a> {
    pub fn of(choices: impl Iterator<Item = &'a str> + Clone) -> Self {
        let labelled = |full| labels::split(full).map(|(letter, bare)| Lettered { letter, full, bare, is_sure: true });
        if let Some(typed) = choices.clone().map(labelled).collect::<Option<Vec<_>>>() {
            let mut letters: Vec<char> = typed.iter().map(|choice| choice.letter).collect();
            letters.sort_unstable();
            // One gap is a choice that was taken out. More are initials, as in "A. Lincoln" and "G. Washington".
            let is_sequence = letters.windows(2).all(|pair| pair[0] != pair[1])
                && letters.last().is_some_and(|&last| last as usize - 'A' as usize <= letters.len());
            if is_sequence {
                let is_sure = !may_be_initials(&typed);
                return Self(typed.into_iter().map(|choice| Lettered { is_sure, ..choice }).collect());
            }
        }
        let lettered = choices.zip(('A'..='Z').cycle());
        let fits: Vec<bool> =
            lettered.clone().filter_map(|(full, letter)| Some(labels::split(full)?.0 == letter)).collect();
        // The B of "B. subtilis" is no label just because it comes second.
        let is_sure = !fits.contains(&false) && 2 * fits.len() > lettered.clone().count();
        let by_position = lettered.map(|(full, letter)| {
            let own_label = labels::split(full).filter(|&(typed, _)| typed == letter);
            Lettered { letter, full, bare: own_label.map_or(full, |(_, bare)| bare), is_sure }
        });
        Self(by_position.collect())
    }

    pub fn letter(&self, position: usize) -> Option<char> {
        self.0.get(position).map(|choice| choice.letter)
    }

    /// The choices without their labels.
    pub fn bare(&self) -> Vec<&'a str> {
        self.0.iter().map(|choice| if choice.is_sure { choice.bare } else { choice.full }).collect()
    }

    fn positions(&self, is_named: impl Fn(&Lettered) -> bool) -> Vec<usize> {
        self.0.iter().enumerate().filter(|(_, choice)| is_named(choice)).map(|(position, _)| position).collect()
    }

    /// Every choice that `name` could mean, by the closest kind of match that finds any.
    fn candidates(&self, name: &str) -> Vec<usize> {
        if let Some(position) = self.0.iter().position(|choice| choice.full == name) {
            return vec![position];
        }
        let name = canonical(name);
        let in_full = self.positions(|choice| canonical(choice.full) == name);
        if !in_full.is_empty() {
            return in_full;
        }
        let (letter, label) = (labels::lone_letter(&name), labels::split(&name));
        let shortened = self.positions(|choice| {
            let bare = canonical(choice.bare);
            letter == Some(choice.letter) || bare == name || label == Some((choice.letter, &bare))
        });
        if !shortened.is_empty() {
            return shortened;
        }
        let name = name.to_lowercase();
        self.positions(|choice| [choice.full, choice.bare].iter().any(|text| canonical(text).to_lowercase() == name))
    }

    /// The one choice that an answer names: in full, by its letter, or without its label.
    pub fn find(&self, answer: &str) -> Result<usize, Invalid> {
        let listed = |positions: &[usize]| {
            let texts = positions.iter().filter_map(|&position| self.0.get(position));
            texts.map(|choice| language::quoted(excerpt(choice.full))).collect::<Vec<_>>()
        };
        let shown = || excerpt(answer);
        let message = match self.candidates(answer).as_slice() {
            &[position] => return Ok(position),
            [] if answer.contains(',') && answer.split(',').all(|part| labels::lone_letter(part).is_some()) => {
                t!(
                    "The answer '{answer}' is none of the choices; to make several right, give a list: [{answer}].",
                    answer = shown()
                )
            }
            [] => t!(
                "The answer '{answer}' is none of the choices ({choices}).",
                answer = shown(),
                choices = language::comma_list(listed(&self.positions(|_| true)))
            ),
            several => t!(
                "The answer '{answer}' could mean {choices}; give the choice in full.",
                answer = shown(),
                choices = language::or_list(listed(several))
            ),
        };
        Err(Invalid::new("answer", message))
    }

    /// The choices that a list of answers names. A lone text may be such a list itself: one choice to a line,
    /// as replies give it, or JSON, as some assistants send it.
    fn find_all(&self, answers: &[String]) -> Result<Vec<usize>, Invalid> {
        if answers.iter().all(|answer| answer.trim().is_empty()) {
            return Err(Invalid::new("answer", t!("The answer is empty.")));
        }
        let find_each = |answers: &[String]| answers.iter().map(|answer| self.find(answer)).collect::<Result<_, _>>();
        find_each(answers).or_else(|refusal| match answers {
            [text] => {
                let parts: Vec<String> =
                    serde_json::from_str(text).unwrap_or_else(|_| text.trim().lines().map(str::to_owned).collect());
                find_each(&parts).ok().filter(|found: &Vec<usize>| !found.is_empty()).ok_or(refusal)
            }
            _ => Err(refusal),
        })
    }
}

impl Mcq {
    pub fn lettered(prompt: String, choices: Vec<String>, answers: &[String]) -> Result<Self, Invalid> {
        let mut mcq = Self { prompt, ..Self::default() };
        mcq.set_choices(choices, Some(answers))?;
        Ok(mcq)
    }

    pub fn set_answers(&mut self, answers: &[String]) -> Result<(), Invalid> {
        let right = self.letters().find_all(answers)?;
        self.mark_right(&right);
        Ok(())
    }

    fn mark_right(&mut self, right: &[usize]) {
        if self.choices.iter().enumerate().all(|(position, choice)| choice.correct == right.contains(&position)) {
            return;
        }
        // Weights that were set for another key would go on rewarding that one.
        for (position, choice) in self.choices.iter_mut().enumerate() {
            (choice.correct, choice.weight) = (right.contains(&position), None);
        }
        self.policy = self.policy.filter(|&policy| policy != super::Policy::Weighted);
        self.multiple = self.multiple.filter(|&multiple| multiple);
    }

    /// Replaces the choices. An explanation follows its choice, and so does the key unless `answers` gives a new one.
    pub fn set_choices(&mut self, texts: Vec<String>, answers: Option<&[String]>) -> Result<(), Invalid> {
        check_count(List::Choices, texts.len(), 2, MAX_CHOICES)?;
        let (old, new) = (self.letters(), Letters::of(texts.iter().map(String::as_str)));
        let mut moved_to: Vec<Option<usize>> = Vec::new();
        for was in &old.0 {
            let same = new.positions(|choice| canonical(choice.bare) == canonical(was.bare));
            moved_to.push(same.into_iter().find(|&position| !moved_to.contains(&Some(position))));
        }
        let right = match answers {
            Some(answers) => new.find_all(answers)?,
            None => self.follow_key(&moved_to)?,
        };
        let origins: Vec<Option<usize>> = (0..texts.len())
            .map(|position| {
                let reworded = || old.positions(|was| Some(was.letter) == new.letter(position)).pop();
                let kept = moved_to.iter().position(|&target| target == Some(position));
                kept.or_else(|| reworded().filter(|&origin| moved_to.get(origin) == Some(&None)))
            })
            .collect();
        let carry = |(text, origin): (String, Option<usize>)| {
            let was = origin.and_then(|origin| self.choices.get(origin));
            Choice { text, ..was.cloned().unwrap_or_default() }
        };
        self.choices = texts.into_iter().zip(origins).map(carry).collect();
        self.mark_right(&right);
        Ok(())
    }

    fn follow_key(&self, moved_to: &[Option<usize>]) -> Result<Vec<usize>, Invalid> {
        let right = self.choices.iter().zip(moved_to).filter(|(choice, _)| choice.correct);
        right
            .map(|(choice, target)| {
                target.ok_or_else(|| {
                    let answer = excerpt(&choice.text);
                    Invalid::new(
                        "answer",
                        t!("The answer '{answer}' is not among the new choices; give `answer` too.", answer),
                    )
                })
            })
            .collect()
    }

    /// The choice with this letter or, failing that, this text.
    pub fn choice_named(&mut self, name: &str) -> Option<&mut Choice> {
        let letters = self.letters();
        let letter = labels::lone_letter(name);
        let position = letters.positions(|choice| Some(choice.letter) == letter).pop();
        let position = position.or_else(|| letters.find(name).ok());
        self.choices.get_mut(position?)
    }

    pub fn explain_choice(&mut self, name: &str, explanation: String) -> Result<(), Invalid> {
        let choice = self.choice_named(name).ok_or_else(|| {
            let message = t!("There is an explanation for choice '{name}', but no such choice.", name = excerpt(name));
            Invalid::new("choice_explanations", message)
        })?;
        choice.feedback = Some(explanation).filter(|text| !text.is_empty());
        Ok(())
    }

    pub fn explanations_by_letter(&self) -> impl Iterator<Item = (char, &str)> {
        let lettered = self.letters().0.into_iter().zip(&self.choices);
        lettered.filter_map(|(named, choice)| Some((named.letter, choice.feedback.as_deref()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owned(texts: &[&str]) -> Vec<String> {
        texts.iter().map(|&text| text.to_owned()).collect()
    }

    fn key(choices: &[&str], answers: &[&str]) -> Result<Vec<usize>, String> {
        let mcq = Mcq::lettered("?".into(), owned(choices), &owned(answers)).map_err(|invalid| invalid.message)?;
        Ok(mcq.right_positions().collect())
    }

    #[test]
    fn an_answer_names_its_choice_in_any_usual_way() {
        for answer in ["B. TCP", "B. TCP\n", "B", "b", "B.", "(b)", "TCP", "tcp", "B) TCP"] {
            assert_eq!(key(&["A. UDP", "B. TCP"], &[answer]), Ok(vec![1]), "{answer:?}");
            assert_eq!(key(&["UDP", "TCP"], &[answer]), Ok(vec![1]), "{answer:?}");
        }
    }

    #[test]
    fn a_choice_in_full_wins_over_a_letter() {
        assert_eq!(key(&["C", "Go", "Rust"], &["C"]), Ok(vec![0]));
    }

    #[test]
    fn a_typed_label_wins_over_the_position() {
        assert_eq!(key(&["B. two", "A. one"], &["A"]), Ok(vec![1]));
        assert_eq!(key(&["A. one", "B. two", "D. four"], &["D"]), Ok(vec![2]));
    }

    #[test]
    fn initials_are_not_labels() {
        assert_eq!(key(&["G. Washington", "J. Adams", "A. Lincoln"], &["B"]), Ok(vec![1]));
    }

    #[test]
    fn an_answer_with_two_readings_is_refused() {
        let refusal = key(&["A. MX", "B. A"], &["A"]).unwrap_err();
        assert_eq!(refusal, "The answer 'A' could mean 'A. MX' or 'B. A'; give the choice in full.");
    }

    #[test]
    fn a_label_that_contradicts_its_text_is_refused() {
        assert!(key(&["A. UDP", "B. TCP"], &["A. TCP"]).unwrap_err().contains("none of the choices"));
    }

    #[test]
    fn several_answers_come_as_a_list_as_lines_or_as_json() {
        for answers in [&["A", "three"][..], &["A. one\nC. three"], &[r#"["A", "C"]"#]] {
            assert_eq!(key(&["A. one", "B. two", "C. three"], answers), Ok(vec![0, 2]));
        }
        assert_eq!(key(&["a", "b", r#"["a", "b"]"#], &[r#"["a", "b"]"#]), Ok(vec![2]));
    }

    #[test]
    fn the_key_and_explanations_follow_reordered_choices() {
        let mut mcq = Mcq::lettered("?".into(), owned(&["A. UDP", "B. TCP", "C. ARP"]), &owned(&["B"])).unwrap();
        for (letter, text) in [("A", "forgets"), ("B", "resends"), ("C", "resolves")] {
            mcq.explain_choice(letter, text.into()).unwrap();
        }
        mcq.set_choices(owned(&["A. TCP", "B. UDP", "C. ARP (IPv4)"]), None).unwrap();
        assert_eq!(mcq.right_positions().collect::<Vec<_>>(), [0]);
        let explanations: Vec<_> = mcq.explanations_by_letter().collect();
        assert_eq!(explanations, [('A', "resends"), ('B', "forgets"), ('C', "resolves")]);
    }
}
