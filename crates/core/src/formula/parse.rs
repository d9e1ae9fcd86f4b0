//! From tokens to a tree, by recursive descent, from what binds most loosely to what binds most tightly.

use super::letters::plain;
use super::tokens::{Token, tokens};
use super::words::Vocabulary;
use super::{Fault, Function, MAX_COST, MAX_DEPTH, MAX_LENGTH, MAX_NESTING, Node, Operator};
use crate::t;

type Parsed = Result<Node, Fault>;

/// With `names`, as a student writes. Without, as an author's formula, in which any word is a name.
pub(super) fn parse(text: &str, names: Option<&[&str]>) -> Parsed {
    let text: Vec<char> = text.chars().take(MAX_LENGTH + 1).map(plain).collect();
    if text.len() > MAX_LENGTH {
        return Err(Fault::new(MAX_LENGTH, t!("This is too long. The limit is {max} characters.", max = MAX_LENGTH)));
    }
    let tokens = tokens(&text, names.map(Vocabulary::new).as_ref())?;
    let e_is_euler = names.is_some_and(|names| !names.contains(&"e"));
    let compares = tokens.iter().any(|(token, _)| matches!(token, Token::Compare(_)));
    let mut parser = Parser { text: &text, tokens, next: 0, nesting: 0, in_bars: false, e_is_euler, compares };
    let tree = parser.either()?;
    if *parser.peek() != Token::End {
        return Err(parser.out_of_place());
    }
    if tree.is_deeper_than(MAX_DEPTH) {
        return Err(Fault::new(
            0,
            t!("This is too long a chain. The limit is {max} terms or factors.", max = MAX_DEPTH),
        ));
    }
    if tree.cost() > MAX_COST {
        return Err(Fault::new(0, t!("This takes too many steps to work out. The limit is {max}.", max = MAX_COST)));
    }
    Ok(tree)
}

struct Parser<'a> {
    text: &'a [char],
    tokens: Vec<(Token, usize)>,
    next: usize,
    nesting: usize,
    /// Whether a `|` after a value closes, where it would otherwise start a factor.
    in_bars: bool,
    e_is_euler: bool,
    compares: bool,
}

impl Parser<'_> {
    fn token(&self, index: usize) -> &Token {
        self.tokens.get(index).map_or(&Token::End, |(token, _)| token)
    }

    fn peek(&self) -> &Token {
        self.token(self.next)
    }

    fn at(&self) -> usize {
        self.tokens.get(self.next).map_or(self.text.len(), |(_, at)| *at)
    }

    fn take(&mut self, token: &Token) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next);
        is_next
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.nesting == MAX_NESTING {
            return Err(Fault::new(
                self.at(),
                t!("This is nested too deeply. The limit is {max} levels.", max = MAX_NESTING),
            ));
        }
        self.nesting += 1;
        let node = parse(self);
        self.nesting -= 1;
        node
    }

    fn out_of_place(&self) -> Fault {
        let message = match (self.peek(), self.text.get(self.at())) {
            (Token::End, _) | (_, None) if self.next == 0 => t!("Nothing is written yet.").to_owned(),
            (Token::End, _) | (_, None) => t!("Something is missing at the end.").to_owned(),
            (Token::Close(_), _) => t!("This bracket was never opened.").to_owned(),
            (Token::Sign(','), _) => {
                t!("A comma does not belong here. Write a decimal with a point, as 0.5.").to_owned()
            }
            (_, Some(sign)) => t!("“{sign}” does not belong here.", sign),
        };
        Fault::new(self.at(), message)
    }

    /// `||` may also be two bars, as in `2||x| - 1|`.
    fn is_at_double_bar(&self) -> bool {
        let is_double = *self.peek() == Token::Sign('|') && self.text.get(self.at() + 1) == Some(&'|');
        is_double && !self.in_bars && (self.compares || self.text.get(self.at() + 2) == Some(&' '))
    }

    fn either(&mut self) -> Parsed {
        let mut left = self.both()?;
        loop {
            if self.is_at_double_bar() {
                self.next += 2;
            } else if !self.take(&Token::Or) {
                return Ok(left);
            }
            left = Node::binary(Operator::Or, left, self.both()?);
        }
    }

    fn both(&mut self) -> Parsed {
        let mut left = self.comparison()?;
        while self.take(&Token::And) {
            left = Node::binary(Operator::And, left, self.comparison()?);
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Parsed {
        if self.take(&Token::Not) || self.take(&Token::Sign('!')) {
            return Ok(Node::Not(Box::new(self.nested(Self::comparison)?)));
        }
        let (first, mut steps) = (self.sum()?, Vec::new());
        while let Token::Compare(comparison) = *self.peek() {
            self.next += 1;
            steps.push((comparison, self.sum()?));
        }
        Ok(if steps.is_empty() { first } else { Node::Compare(Box::new(first), steps) })
    }

    fn sum(&mut self) -> Parsed {
        let mut left = self.signed(Self::product)?;
        loop {
            let operator = match self.peek() {
                Token::Sign('+') => Operator::Add,
                Token::Sign('-') => Operator::Subtract,
                _ => return Ok(left),
            };
            self.next += 1;
            left = Node::binary(operator, left, self.signed(Self::product)?);
        }
    }

    fn signed(&mut self, unsigned: fn(&mut Self) -> Parsed) -> Parsed {
        while self.take(&Token::Sign('+')) {}
        if self.take(&Token::Sign('-')) {
            return Ok(Node::Negative(Box::new(self.nested(|parser| parser.signed(unsigned))?)));
        }
        unsigned(self)
    }

    fn product(&mut self) -> Parsed {
        let mut left = self.power()?;
        loop {
            let operator = match self.peek() {
                _ if self.is_at_factor()? => Operator::Multiply,
                Token::Sign(sign @ ('*' | '/')) => {
                    let operator = if *sign == '*' { Operator::Multiply } else { Operator::Divide };
                    self.next += 1;
                    operator
                }
                _ => return Ok(left),
            };
            left = Node::binary(operator, left, self.signed(Self::power)?);
        }
    }

    /// Whether a factor follows with no sign before it.
    fn is_at_factor(&self) -> Result<bool, Fault> {
        match (self.token(self.next.wrapping_sub(1)), self.peek()) {
            (Token::Name(name), Token::Number(number)) => {
                let message =
                    t!("A sign is missing before this number. Write {name}^{number} or {name}*{number}.", name, number);
                Err(Fault::new(self.at(), message))
            }
            (Token::Number(_) | Token::Fraction(..), Token::Number(_) | Token::Fraction(..)) => {
                Err(Fault::new(self.at(), t!("A sign such as + or * is missing between two numbers.")))
            }
            (_, Token::Sign('|')) => Ok(!self.in_bars && !self.is_at_double_bar()),
            (_, Token::Number(_) | Token::Fraction(..) | Token::Name(_) | Token::Function(_) | Token::Open(_)) => {
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn power(&mut self) -> Parsed {
        let mut base = self.operand()?;
        if self.take(&Token::Sign('°')) {
            base = Node::Call(Function::Rad, vec![base]);
        } else if self.take(&Token::Sign('!')) {
            base = Node::Call(Function::Factorial, vec![base]);
        }
        let at = self.at();
        if !self.take(&Token::Sign('^')) {
            return Ok(base);
        }
        let exponent = self.nested(|parser| parser.signed(Self::power))?;
        // Whoever types `e^2x` nearly always means `e^(2x)`, while `x^2y` never means `x^(2y)`.
        if self.e_is_euler
            && matches!(&base, Node::Name(name) if name == "e")
            && let (Token::Number(_), Token::Name(name)) = (self.token(self.next - 1), self.peek())
            && !self.text[self.at() - 1].is_whitespace()
        {
            let number = String::from_iter(&self.text[at..self.at()]);
            let number = number.trim_start_matches(['^', '*', ' ']);
            let message =
                t!("This power has two readings. Write e^({number}{name}) or e^{number}*{name}.", number, name);
            return Err(Fault::new(at, message));
        }
        Ok(Node::binary(Operator::Power, base, exponent))
    }

    fn operand(&mut self) -> Parsed {
        let (token, at) = (self.peek().clone(), self.at());
        self.next += 1;
        match token {
            Token::Number(number) => Ok(Node::Number(number)),
            Token::Fraction(above, below) => {
                Ok(Node::binary(Operator::Divide, Node::Number(above), Node::Number(below)))
            }
            Token::Name(name) => {
                // Moodle and spreadsheets write `pi()`.
                if name == "pi" && *self.peek() == Token::Open(')') && *self.token(self.next + 1) == Token::Close(')') {
                    self.next += 2;
                }
                Ok(Node::Name(name))
            }
            Token::Function(function) => self.nested(|parser| parser.call(function, at)),
            Token::Open(closing) => {
                let inner = self.nested(|parser| parser.enclosed(false))?;
                self.close(closing, at).map(|()| inner)
            }
            Token::Sign('|') => {
                let inner = self.nested(|parser| parser.enclosed(true))?;
                if !self.take(&Token::Sign('|')) {
                    return Err(Fault::new(at, t!("This bar is never closed.")));
                }
                Ok(Node::Call(Function::Abs, vec![inner]))
            }
            Token::Close(_) | Token::Compare(_) | Token::Sign('*' | '/' | '^' | ',') => {
                let sign = self.text.get(at).copied().unwrap_or_default();
                Err(Fault::new(at, t!("Something is missing before “{sign}”.", sign)))
            }
            _ => {
                self.next -= 1;
                Err(self.out_of_place())
            }
        }
    }

    fn enclosed(&mut self, in_bars: bool) -> Parsed {
        let outer = std::mem::replace(&mut self.in_bars, in_bars);
        let inner = self.either();
        self.in_bars = outer;
        inner
    }

    fn close(&mut self, closing: char, opened_at: usize) -> Result<(), Fault> {
        match self.peek() {
            Token::Close(found) if *found == closing => self.next += 1,
            Token::Close(_) => {
                return Err(Fault::new(self.at(), t!("The bracket to close here is “{closing}”.", closing)));
            }
            Token::End => return Err(Fault::new(opened_at, t!("This bracket is never closed."))),
            _ => return Err(self.out_of_place()),
        }
        Ok(())
    }

    fn call(&mut self, mut function: Function, at: usize) -> Parsed {
        let base = (function == Function::Log && self.take(&Token::Sign('_'))).then(|| self.operand()).transpose()?;
        let mut exponent = self.take(&Token::Sign('^')).then(|| self.signed(Self::operand)).transpose()?;
        if let Some(Node::Negative(size)) = &exponent {
            let name = function.name();
            let unclear =
                || Fault::new(at, t!("A negative power of {name} is unclear. Put it after the brackets.", name));
            function = function.inverse().filter(|_| **size == Node::Number(1.0)).ok_or_else(unclear)?;
            exponent = None;
        }
        let mut arguments = self.arguments(function, at)?;
        arguments.extend(base);
        if !function.arity().contains(&arguments.len()) {
            let name = function.name();
            let message = match function.arity().into_inner() {
                (1, 1) => t!("{name} takes one value.", name),
                (1, _) => t!("{name} takes one value or two.", name),
                (2, 2) => t!("{name} takes two values, with a comma between them.", name),
                (2, _) => t!("{name} takes two values or more, with commas between them.", name),
                _ => t!("{name} takes a condition and two values, with commas between them.", name),
            };
            return Err(Fault::new(at, message));
        }
        let call = Node::Call(function, arguments);
        Ok(match exponent {
            Some(exponent) => Node::binary(Operator::Power, call, exponent),
            None => call,
        })
    }

    fn arguments(&mut self, function: Function, at: usize) -> Result<Vec<Node>, Fault> {
        let opened_at = self.at();
        if let Token::Open(closing) = *self.peek() {
            self.next += 1;
            let mut arguments = vec![self.enclosed(false)?];
            while self.take(&Token::Sign(',')) {
                arguments.push(self.enclosed(false)?);
            }
            return self.close(closing, opened_at).map(|()| arguments);
        }
        let has_operand = matches!(
            self.peek(),
            Token::Number(_) | Token::Fraction(..) | Token::Name(_) | Token::Function(_) | Token::Sign('|' | '-')
        );
        if !has_operand || !function.may_go_bare() {
            let name = function.name();
            return Err(Fault::new(at, t!("{name} needs something in brackets after it.", name)));
        }
        // A root sign reaches over one factor, so `√2x` is x times a root.
        let is_root = matches!(function, Function::Sqrt | Function::Cbrt);
        Ok(vec![self.signed(if is_root { Self::power } else { Self::bare_argument })?])
    }

    /// The `2x` of `sin 2x cos x`.
    fn bare_argument(&mut self) -> Parsed {
        let mut argument = self.power()?;
        while matches!((&argument, self.peek()), (_, Token::Name(_)) | (Node::Number(_), Token::Open(_))) {
            argument = Node::binary(Operator::Multiply, argument, self.power()?);
        }
        Ok(argument)
    }
}
