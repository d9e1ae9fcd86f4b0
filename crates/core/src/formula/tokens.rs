//! From characters to tokens.

use super::letters::{MAX_NAME, is_in_word, is_letter, lowered, subscript};
use super::words::{Piece, Vocabulary};
use super::{Comparison, Fault, Function};
use crate::t;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token {
    Number(f64),
    /// As `½`.
    Fraction(f64, f64),
    Name(String),
    Function(Function),
    /// One of `+ - * / ^ ! ° | , _`.
    Sign(char),
    /// With the bracket that closes it.
    Open(char),
    Close(char),
    Compare(Comparison),
    And,
    Or,
    Not,
    End,
}

/// Each token with its position. With no vocabulary, a word is one name.
pub(super) fn tokens(text: &[char], vocabulary: Option<&Vocabulary>) -> Result<Vec<(Token, usize)>, Fault> {
    let at = vocabulary.map_or(0, |vocabulary| label_length(text, vocabulary));
    let mut reader = Reader { text, vocabulary, at, tokens: Vec::new(), brackets: Vec::new() };
    while let Some(&next) = text.get(reader.at) {
        match next {
            _ if next.is_whitespace() => reader.at += 1,
            _ if next.is_ascii_digit() || next == '.' && reader.is_digit(reader.at + 1) => reader.number()?,
            _ if is_letter(next) => reader.word()?,
            _ if lowered(next).is_some() => reader.raised(),
            _ if subscript(next).is_some() => reader.subscript(),
            _ => reader.sign(next)?,
        }
    }
    reader.push(Token::End, 0);
    Ok(reader.tokens)
}

/// The length of a `y =`, `f'(x) =` or `dy/dx =` that only says what the answer is called.
fn label_length(text: &[char], vocabulary: &Vocabulary) -> usize {
    let Some(equals) = text.iter().position(|&sign| sign == '=') else { return 0 };
    let label = String::from_iter(&text[..equals]);
    let label = label.trim();
    let (word, rest) = label.split_at(label.find(|letter| !is_in_word(letter)).unwrap_or(label.len()));
    let rest = rest.trim_start_matches(['\'', '′', '’', ' ']);
    let arguments = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let tail = arguments.or_else(|| rest.strip_prefix("/d"));
    let has_shape = tail.map_or(rest.is_empty(), |tail| tail.chars().all(|c| is_in_word(c) || ", ".contains(c)));
    let is_free = word.starts_with(is_letter)
        && Function::named(word).is_none()
        && (label.len() > word.len() && tail.is_none() || !vocabulary.is_product(&Vec::from_iter(word.chars())));
    let is_label = label.is_empty() || has_shape && is_free;
    if is_label && text.get(equals + 1) != Some(&'=') { equals + 1 } else { 0 }
}

fn significant(number: &str) -> String {
    let digits: String =
        number.chars().take_while(|digit| !"eE".contains(*digit)).filter(char::is_ascii_digit).collect();
    digits.trim_matches('0').to_owned()
}

struct Reader<'a> {
    text: &'a [char],
    vocabulary: Option<&'a Vocabulary<'a>>,
    at: usize,
    tokens: Vec<(Token, usize)>,
    /// For each open bracket, the function that it belongs to.
    brackets: Vec<Option<Function>>,
}

impl Reader<'_> {
    fn push(&mut self, token: Token, length: usize) {
        self.tokens.push((token, self.at));
        self.at += length;
    }

    fn is_digit(&self, at: usize) -> bool {
        self.text.get(at).is_some_and(char::is_ascii_digit)
    }

    fn end_of(&self, start: usize, belongs: impl Fn(char) -> bool) -> usize {
        start + self.text.iter().skip(start).take_while(|&&next| belongs(next)).count()
    }

    fn digits_end(&self, start: usize) -> usize {
        self.end_of(start, |digit| digit.is_ascii_digit())
    }

    fn number(&mut self) -> Result<(), Fault> {
        let point = self.digits_end(self.at);
        let whole = String::from_iter(&self.text[self.at..point]);
        let has_comma = self.text.get(point) == Some(&',') && self.is_digit(point + 1) && self.is_decimal_comma(&whole);
        let has_point = has_comma || self.text.get(point) == Some(&'.');
        let mut end = if has_point { self.digits_end(point + 1) } else { point };
        if has_comma && end - point == 4 && whole.len() <= 3 && !whole.starts_with('0') {
            let decimals = String::from_iter(&self.text[point + 1..end]);
            let message = t!(
                "{whole},{decimals} has two readings. Write {whole}{decimals} or {whole}.{decimals}.",
                whole,
                decimals
            );
            return Err(Fault::new(self.at, message));
        }
        if let Some(&letter @ ('e' | 'E')) = self.text.get(end) {
            let is_signed = matches!(self.text.get(end + 1), Some('+' | '-'));
            let digits = end + 1 + usize::from(is_signed);
            // Where `e` is a symbol, `2e-3` is a difference, but `1.6e-19` is still a number.
            let name = if is_signed {
                letter.to_string()
            } else {
                String::from_iter(&self.text[end..self.digits_end(digits)])
            };
            let is_name = !has_point && whole != "1" && self.vocabulary.is_some_and(|known| known.declares(&name));
            if self.is_digit(digits) && !is_name {
                end = self.digits_end(digits);
            }
        }
        let written = String::from_iter(&self.text[self.at..end]).replace(',', ".");
        let is_zero = significant(&written).is_empty();
        match written.parse::<f64>() {
            // An answer would otherwise be right whatever its last digits were.
            Ok(number)
                if self.vocabulary.is_some()
                    && number.is_normal()
                    && significant(&format!("{number:e}")) != significant(&written) =>
            {
                return Err(Fault::new(self.at, t!("This number has too many significant digits. The limit is 15.")));
            }
            Ok(number) if number.is_normal() || is_zero => self.push(Token::Number(number), end - self.at),
            _ => return Err(Fault::new(self.at, t!("This number is too large or too small to calculate with."))),
        }
        Ok(())
    }

    fn is_decimal_comma(&self, whole: &str) -> bool {
        self.vocabulary.is_some()
            && match self.brackets.last().copied().flatten() {
                _ if self.text.contains(&';') => true,
                // Nobody asks for the logarithm of 0.
                Some(Function::Log) if whole == "0" => true,
                Some(function) => *function.arity().end() == 1,
                None => true,
            }
    }

    fn word(&mut self) -> Result<(), Fault> {
        let end = self.end_of(self.at, is_in_word);
        let letters = &self.text[self.at..end];
        let word = String::from_iter(letters);
        let after = self.end_of(end, char::is_whitespace);
        let next = self.text.get(after).copied();
        match (word.to_ascii_lowercase().as_str(), self.vocabulary) {
            ("and", _) => self.push(Token::And, 3),
            ("or", known) if !known.is_some_and(|known| known.is_product(letters) && !self.compares()) => {
                self.push(Token::Or, 2);
            }
            ("not", _) => self.push(Token::Not, 3),
            (_, Some(known)) => {
                for (piece, length) in known.split(letters, next, self.at)? {
                    match piece {
                        Piece::Name(name) => self.push(Token::Name(name.to_owned()), length),
                        Piece::Function(function) => self.push(Token::Function(function), length),
                    }
                }
            }
            _ if letters.len() > MAX_NAME => {
                return Err(Fault::new(self.at, t!("A name may have at most {max} characters.", max = MAX_NAME)));
            }
            (_, None) => match Function::named(&word).filter(|function| self.is_applied(*function, after)) {
                Some(function) => self.push(Token::Function(function), letters.len()),
                None => self.push(Token::Name(word), letters.len()),
            },
        }
        Ok(())
    }

    fn compares(&self) -> bool {
        self.text.iter().any(|&sign| "<>=≤≥≠".contains(sign))
    }

    /// In an author's formula, a function's name with nothing to work on is a variable.
    fn is_applied(&self, function: Function, after: usize) -> bool {
        let operand = match self.text.get(after) {
            Some('(' | '[' | '{') => return true,
            Some('^') if self.text.get(after + 1) == Some(&'-') && self.is_digit(after + 2) => {
                self.digits_end(after + 2)
            }
            Some('^') if self.is_digit(after + 1) => self.digits_end(after + 1),
            _ => self.end_of(after, |next| lowered(next).is_some()),
        };
        let operand = self.end_of(operand, char::is_whitespace);
        let word = String::from_iter(&self.text[operand..self.end_of(operand, is_in_word)]).to_ascii_lowercase();
        function.may_go_bare() && (self.text.get(operand) == Some(&'(') || !["", "and", "or"].contains(&word.as_str()))
    }

    /// `⁻¹` is `^(-1)`.
    fn raised(&mut self) {
        self.push(Token::Sign('^'), 0);
        self.push(Token::Open(')'), 0);
        while let Some(next) = self.text.get(self.at).copied().and_then(lowered) {
            match next {
                '+' | '-' => self.push(Token::Sign(next), 1),
                'n' | 'x' if self.vocabulary.is_none_or(|known| known.declares(&next.to_string())) => {
                    self.push(Token::Name(next.to_string()), 1);
                }
                // The parser refuses it.
                'n' | 'x' => self.push(Token::Sign('_'), 1),
                _ => self.small_number(lowered),
            }
        }
        self.tokens.push((Token::Close(')'), self.at - 1));
    }

    fn subscript(&mut self) {
        self.push(Token::Sign('_'), 0);
        self.small_number(subscript);
    }

    fn small_number(&mut self, digit_of: fn(char) -> Option<char>) {
        let digits = self.text[self.at..].iter().map_while(|&next| digit_of(next)?.to_digit(10)).take(15);
        let (number, length) =
            digits.fold((0.0, 0), |(number, length), digit| (number * 10.0 + f64::from(digit), length + 1));
        self.push(Token::Number(number), length);
    }

    fn sign(&mut self, sign: char) -> Result<(), Fault> {
        let (token, length) = match (sign, self.text.get(self.at + 1)) {
            ('*', Some('*')) => (Token::Sign('^'), 2),
            ('&', Some('&')) => (Token::And, 2),
            ('<', Some('=')) => (Token::Compare(Comparison::AtMost), 2),
            ('>', Some('=')) => (Token::Compare(Comparison::AtLeast), 2),
            ('=', Some('=')) => (Token::Compare(Comparison::Equal), 2),
            ('!', Some('=')) | ('<', Some('>')) => (Token::Compare(Comparison::Unequal), 2),
            ('<', _) => (Token::Compare(Comparison::Less), 1),
            ('>', _) => (Token::Compare(Comparison::Greater), 1),
            ('≤', _) => (Token::Compare(Comparison::AtMost), 1),
            ('≥', _) => (Token::Compare(Comparison::AtLeast), 1),
            ('=', _) => (Token::Compare(Comparison::Equal), 1),
            ('≠', _) => (Token::Compare(Comparison::Unequal), 1),
            ('+' | '-' | '*' | '/' | '^' | '!' | '°' | '|' | ',' | '_', _) => (Token::Sign(sign), 1),
            (';', _) => (Token::Sign(','), 1),
            ('√', _) => (Token::Function(Function::Sqrt), 1),
            ('∛', _) => (Token::Function(Function::Cbrt), 1),
            ('½', _) => (Token::Fraction(1.0, 2.0), 1),
            ('⅓', _) => (Token::Fraction(1.0, 3.0), 1),
            ('⅔', _) => (Token::Fraction(2.0, 3.0), 1),
            ('¼', _) => (Token::Fraction(1.0, 4.0), 1),
            ('¾', _) => (Token::Fraction(3.0, 4.0), 1),
            ('(', _) => (Token::Open(')'), 1),
            ('[', _) => (Token::Open(']'), 1),
            ('{', _) => (Token::Open('}'), 1),
            (')' | ']' | '}', _) => (Token::Close(sign), 1),
            ('%', _) => {
                return Err(Fault::new(
                    self.at,
                    t!("% cannot be used here. Write /100, or mod(a, b) for a remainder."),
                ));
            }
            _ if sign.is_control() => {
                return Err(Fault::new(self.at, t!("An invisible character is here. Remove it.")));
            }
            _ => return Err(Fault::new(self.at, t!("“{sign}” cannot be used here.", sign))),
        };
        match (&token, self.tokens.last()) {
            (Token::Open(_), Some((Token::Function(function), _))) => self.brackets.push(Some(*function)),
            (Token::Open(_), _) => self.brackets.push(None),
            (Token::Close(_), _) => drop(self.brackets.pop()),
            _ => {}
        }
        self.push(token, length);
        Ok(())
    }
}
