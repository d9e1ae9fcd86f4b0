//! A formula of Moodle's as one of ours, by PHP's precedence.

use quizhall_core::formula::{Comparison, Formula, Function, MAX_NESTING, Node, Operator};
use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::{FUNCTIONS, as_choice};

/// More than a formula of ours has room for, and few enough for a tree's depth to be harmless.
const MAX_OPERANDS: usize = 400;

#[derive(Clone, Copy)]
enum Sign {
    Logic(Operator),
    Compare(Comparison),
    Plain(Operator),
    Remainder,
}

/// From the loosest to the tightest. Of two signs that start alike, the longer is first.
const LEVELS: [&[(&str, Sign)]; 6] = [
    &[("||", Sign::Logic(Operator::Or))],
    &[("&&", Sign::Logic(Operator::And))],
    &[
        ("===", Sign::Compare(Comparison::Equal)),
        ("==", Sign::Compare(Comparison::Equal)),
        ("!==", Sign::Compare(Comparison::Unequal)),
        ("!=", Sign::Compare(Comparison::Unequal)),
    ],
    &[
        ("<>", Sign::Compare(Comparison::Unequal)),
        ("<=", Sign::Compare(Comparison::AtMost)),
        (">=", Sign::Compare(Comparison::AtLeast)),
        ("<", Sign::Compare(Comparison::Less)),
        (">", Sign::Compare(Comparison::Greater)),
    ],
    &[("+", Sign::Plain(Operator::Add)), ("-", Sign::Plain(Operator::Subtract))],
    &[("*", Sign::Plain(Operator::Multiply)), ("/", Sign::Plain(Operator::Divide)), ("%", Sign::Remainder)],
];

type Read = Result<Node, String>;

struct Parser<'a> {
    rest: &'a str,
    name_of: &'a mut dyn FnMut(&str) -> Option<String>,
    nesting: usize,
    operands: usize,
}

/// `name_of` gives our name for a wildcard that has values.
pub fn read(written: &str, name_of: &mut dyn FnMut(&str) -> Option<String>) -> Result<Formula, String> {
    let mut parser = Parser { rest: written, name_of, nesting: 0, operands: 0 };
    let tree =
        parser.choice().and_then(|tree| if parser.rest.trim().is_empty() { Ok(tree) } else { Err(parser.fault()) });
    let tree =
        tree.map_err(|cause| t!("Its formula '{written}' cannot be read. {cause}", written = excerpt(written), cause))?;
    Ok(Formula::new(tree.to_string()))
}

fn compared(left: Node, comparison: Comparison, right: Node) -> Node {
    Node::Compare(Box::new(left), vec![(comparison, right)])
}

fn joined(sign: Sign, left: Node, right: Node) -> Node {
    let whole = |number| Node::Call(Function::Trunc, vec![number]);
    match (sign, left) {
        (Sign::Logic(operator), left) => as_choice(operator, left, right),
        (Sign::Compare(comparison), left) => compared(left, comparison, right),
        // So that -a*b needs no brackets.
        (Sign::Plain(Operator::Multiply | Operator::Divide), Node::Negative(left)) => {
            Node::Negative(Box::new(joined(sign, *left, right)))
        }
        (Sign::Plain(operator), left) => Node::binary(operator, left, right),
        (Sign::Remainder, left) => Node::Call(Function::Fmod, vec![whole(left), whole(right)]),
    }
}

fn call(name: &str, mut arguments: Vec<Node>) -> Read {
    let zero = || Node::Number(0.0);
    let known = FUNCTIONS.iter().find(|(own, _)| *own == name).map(|&(_, function)| function);
    Ok(match (name, arguments.len(), known) {
        ("pi", 0, _) => Node::Name("pi".to_owned()),
        ("log", 2, _) => Node::Call(Function::Log, arguments),
        ("pow", 2, _) => Node::binary(Operator::Power, arguments.remove(0), arguments.remove(0)),
        // Whatever has a value here is finite.
        ("is_finite" | "is_infinite" | "is_nan", 1, _) => {
            let comparison = if name == "is_finite" { Comparison::Equal } else { Comparison::Unequal };
            compared(Node::binary(Operator::Multiply, zero(), arguments.remove(0)), comparison, zero())
        }
        (_, count, Some(function)) if function.arity().contains(&count) => Node::Call(function, arguments),
        (.., Some(_)) => return Err(t!("It gives {name} the wrong number of values.", name)),
        (.., None) => return Err(t!("Moodle has no function called {name}.", name = excerpt(name))),
    })
}

impl<'a> Parser<'a> {
    fn take(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.len() - self.rest.trim_start_matches(belongs).len());
        self.rest = rest;
        taken
    }

    fn expect(&mut self, sign: &str) -> Result<(), String> {
        if self.take(sign) { Ok(()) } else { Err(self.fault()) }
    }

    fn fault(&self) -> String {
        match self.rest.trim() {
            "" => t!("Something is missing at its end.").to_owned(),
            rest if rest.starts_with('^') => t!("In Moodle ^ is not a power. Write pow(a, b).").to_owned(),
            rest => t!("It stops making sense at '{rest}'.", rest = excerpt(rest)),
        }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Read) -> Read {
        if self.nesting == MAX_NESTING {
            return Err(t!("It is nested deeper than the limit of {max} levels.", max = MAX_NESTING));
        }
        self.nesting += 1;
        let node = parse(self);
        self.nesting -= 1;
        node
    }

    /// A chain of these without brackets goes from the left, as it did while PHP allowed one.
    fn choice(&mut self) -> Read {
        let mut node = self.level(0)?;
        while self.take("?") {
            let yes = self.nested(Self::choice)?;
            self.expect(":")?;
            node = Node::Call(Function::If, vec![node, yes, self.level(0)?]);
        }
        Ok(node)
    }

    fn level(&mut self, level: usize) -> Read {
        let Some(signs) = LEVELS.get(level) else { return self.signed() };
        let mut node = self.level(level + 1)?;
        while let Some(&(_, sign)) = signs.iter().find(|(written, _)| self.take(written)) {
            node = joined(sign, node, self.level(level + 1)?);
        }
        Ok(node)
    }

    fn signed(&mut self) -> Read {
        while self.take("+") {}
        if self.take("-") {
            return Ok(Node::Negative(Box::new(self.nested(Self::signed)?)));
        }
        if self.take("!") {
            return Ok(Node::Not(Box::new(self.nested(Self::signed)?)));
        }
        let base = self.operand()?;
        Ok(if self.take("**") { Node::binary(Operator::Power, base, self.nested(Self::signed)?) } else { base })
    }

    fn operand(&mut self) -> Read {
        self.operands += 1;
        if self.operands > MAX_OPERANDS {
            return Err(t!("It has more terms than the limit of {max}.", max = MAX_OPERANDS));
        }
        if self.take("(") {
            let inner = self.nested(Self::choice)?;
            return self.expect(")").map(|()| inner);
        }
        if self.take("{") {
            let wildcard = self.take_while(|letter| letter != '}');
            self.expect("}")?;
            let name = (self.name_of)(wildcard);
            return name
                .map(Node::Name)
                .ok_or_else(|| t!("The file has no values for {{{wildcard}}}.", wildcard = excerpt(wildcard)));
        }
        self.rest = self.rest.trim_start();
        if !self.rest.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return self.number();
        }
        let fault = self.rest;
        let (name, mut arguments) =
            (self.take_while(|it| it.is_ascii_alphanumeric() || it == '_').to_lowercase(), Vec::new());
        if !self.take("(") {
            self.rest = fault;
            return Err(self.fault());
        }
        while !self.take(")") {
            if !arguments.is_empty() {
                self.expect(",")?;
            }
            arguments.push(self.nested(Self::choice)?);
        }
        call(&name, arguments)
    }

    fn number(&mut self) -> Read {
        let start = self.rest;
        self.take_while(|digit| digit.is_ascii_digit() || digit == '.');
        if let Some(exponent) = self.rest.strip_prefix(['e', 'E']) {
            self.rest = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            self.take_while(|digit| digit.is_ascii_digit());
        }
        let written = &start[..start.len() - self.rest.len()];
        // To PHP, 010 is eight.
        let octal = written.strip_prefix('0').and_then(|digits| u32::from_str_radix(digits, 8).ok()).map(f64::from);
        octal.or(written.parse().ok()).filter(|number: &f64| number.is_finite()).map(Node::Number).ok_or_else(|| {
            self.rest = start;
            self.fault()
        })
    }
}
