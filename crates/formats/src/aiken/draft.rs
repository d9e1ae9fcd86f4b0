//! The lines of one question, sorted into its text and its choices.

use crate::lines::Line;

/// Far more than a valid question has, so that memory does not follow a file of nothing but choices.
const MAX_KEPT_CHOICES: usize = 1000;

/// The letter as it looks: a Cyrillic or Greek keyboard gives capitals that nobody can tell from the Latin ones.
pub fn latin(letter: char) -> Option<char> {
    match letter {
        '\u{410}' | '\u{391}' => Some('A'),
        '\u{412}' | '\u{392}' => Some('B'),
        '\u{421}' => Some('C'),
        '\u{415}' | '\u{395}' => Some('E'),
        _ => letter.is_ascii_alphabetic().then_some(letter),
    }
}

pub struct Labelled<'a> {
    /// As a capital.
    pub letter: char,
    pub text: &'a str,
    /// Whether the letter is typed as a Latin capital, and the mark after it.
    style: (bool, char),
}

impl<'a> Labelled<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let mut characters = line.trim().chars();
        let typed = characters.next()?;
        let letter = latin(typed)?;
        let mark = characters.next().filter(|mark| matches!(mark, '.' | ')'))?;
        let (text, is_capital) = (characters.as_str(), typed.is_ascii_uppercase());
        // "a.out" and "e.g." are no choices, though "A.text" is one.
        let is_set_off = is_capital || mark == ')' || text.starts_with(char::is_whitespace);
        is_set_off.then(|| Self { letter: letter.to_ascii_uppercase(), text: text.trim(), style: (is_capital, mark) })
    }
}

/// Some lines of the file.
#[derive(Clone, Copy)]
pub struct Span {
    pub line: usize,
    last_line: usize,
    start: usize,
    end: usize,
}

impl Span {
    fn of(line: Line) -> Self {
        Self { line: line.number, last_line: line.number, start: line.start, end: line.end() }
    }

    fn through(self, last: Self) -> Self {
        Self { last_line: last.last_line, end: last.end, ..self }
    }

    fn adjoins(self, next: Self) -> bool {
        self.last_line + 1 == next.line
    }

    pub fn text(self, file: &str) -> &str {
        file.get(self.start..self.end).unwrap_or_default().trim()
    }
}

#[derive(Default)]
pub struct Draft {
    /// Text that a blank line parts from the question, such as a title.
    pub stray: Option<Span>,
    prompt: Option<Span>,
    choices: Vec<Span>,
    /// Of the last choice.
    label: Option<(char, (bool, char))>,
    /// Text after a choice: more of that choice, or the start of the next question.
    undecided: Option<Span>,
}

impl Draft {
    /// Takes the next line that is not blank. If that shows this question to be over, gives it and starts the next.
    pub fn push(&mut self, line: Line) -> Option<Self> {
        let span = Span::of(line);
        let label = Labelled::of(line.text).map(|choice| (choice.letter, choice.style));
        let mut unfinished = None;
        match (label, self.label) {
            (Some(('A', _)), None) => {}
            // A question may itself start like a choice: "E. coli is…".
            (_, None) => {
                self.extend_prompt(span);
                return None;
            }
            (None, _) => {
                self.undecided = Some(self.undecided.map_or(span, |text| text.through(span)));
                return None;
            }
            (Some(('A', style)), Some((_, earlier_style))) => unfinished = self.start_over(style != earlier_style),
            (Some(_), Some(_)) => self.continue_choice(),
        }
        if self.choices.len() < MAX_KEPT_CHOICES {
            self.choices.push(span);
        }
        self.label = label;
        unfinished
    }

    fn extend_prompt(&mut self, span: Span) {
        self.prompt = Some(match self.prompt {
            Some(prompt) if prompt.adjoins(span) => prompt.through(span),
            Some(prompt) => {
                self.stray = Some(self.stray.map_or(prompt, |stray| stray.through(prompt)));
                span
            }
            None => span,
        });
    }

    fn continue_choice(&mut self) {
        if let (Some(text), Some(choice)) = (self.undecided.take(), self.choices.last_mut()) {
            *choice = choice.through(text);
        }
    }

    /// At a second choice A, the first was the question's own text ("A. Lincoln was…", or statements to judge), or
    /// else belongs to a question that lacks its answer.
    fn start_over(&mut self, is_other_style: bool) -> Option<Self> {
        let (&first, &last) = self.choices.first().zip(self.choices.last())?;
        let is_one_text = self.undecided.is_none_or(|text| last.adjoins(text));
        let is_first_word = self.prompt.is_none() && self.choices.len() == 1;
        if is_one_text && (is_other_style || is_first_word) {
            self.prompt = Some(self.prompt.unwrap_or(first).through(self.undecided.take().unwrap_or(last)));
            self.choices.clear();
            return None;
        }
        // With nothing between them it is a mistyped letter, which matters only if the answer names it.
        let prompt = Some(self.undecided.take()?);
        Some(std::mem::replace(self, Self { prompt, ..Self::default() }))
    }

    pub fn ended_at(mut self, answer: Line) -> Self {
        self.continue_choice();
        if self.line().is_none() {
            self.prompt = Some(Span::of(answer));
        }
        self
    }

    pub fn line(&self) -> Option<usize> {
        self.prompt.or(self.choices.first().copied()).map(|span| span.line)
    }

    pub fn prompt<'a>(&self, file: &'a str) -> &'a str {
        self.prompt.map_or("", |span| span.text(file))
    }

    pub fn choices<'a>(&self, file: &'a str) -> Vec<Labelled<'a>> {
        self.choices.iter().filter_map(|span| Labelled::of(span.text(file))).collect()
    }
}
