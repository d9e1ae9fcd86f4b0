//! The words and the usual faults of a formula. KaTeX draws it in the browser, so this names only what KaTeX is sure to
//! refuse, and passes whatever it cannot judge.

use std::collections::HashSet;
use std::sync::LazyLock;

/// `web/tools/tex.test.ts` keeps this list equal to the installed KaTeX's.
static COMMANDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("tex_commands.txt").split_whitespace().collect());

const ENVIRONMENTS: &str = "array darray matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix smallmatrix subarray cases dcases \
    rcases drcases align aligned split gather gathered alignat alignedat equation CD";

/// These define commands, or change how what follows them is read.
const BEYOND_JUDGING: &str = "def gdef edef xdef let futurelet newcommand renewcommand providecommand noexpand expandafter \
    verb url href char includegraphics htmlData htmlClass htmlId htmlStyle bgroup egroup begingroup endgroup TextOrMath \
    message errmessage show relax";

const TAKING_TWO: &str = "frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel";
const TAKING_ONE: &str = "sqrt vec hat bar dot ddot tilde overline underline text mathbf mathrm mathbb mathcal mathit \
    ce pu";
/// mhchem's, whose argument is in a language of its own: there a lone ^ is a gas that escapes.
const CHEMISTRY: &str = "ce pu";

fn is_among(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|known| known == name)
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    /// Without its backslash: a run of letters, or one other character.
    Command(&'a str),
    Character(char),
}
use Token::{Character, Command};

use crate::t;

/// Comments are left out.
fn tokens(mut tex: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(first) = tex.chars().next() {
        tex = &tex[first.len_utf8()..];
        match first {
            '%' => tex = tex.find('\n').map_or("", |end| &tex[end..]),
            '\\' => {
                let letters = tex.find(|next: char| !next.is_ascii_alphabetic()).unwrap_or(tex.len());
                let (name, rest) = tex.split_at(letters.max(tex.chars().next().map_or(0, char::len_utf8)));
                tokens.push(Command(name));
                tex = rest;
            }
            other => tokens.push(Character(other)),
        }
    }
    tokens
}

/// The tokens after the first argument, which is a group or else one token.
fn after_argument<'a, 'b>(tokens: &'a [Token<'b>]) -> Option<&'a [Token<'b>]> {
    let mut depth = 0;
    for (position, token) in tokens.iter().enumerate() {
        match token {
            Character('{') => depth += 1,
            Character('}') if depth == 0 => return None,
            Character('}') => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return tokens.get(position + 1..);
        }
    }
    None
}

/// With a command that does nothing in place of each of mhchem's and its argument.
fn without_chemistry<'a>(mut rest: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept = Vec::new();
    while let Some(at) = rest.iter().position(|token| matches!(token, Command(name) if is_among(CHEMISTRY, name))) {
        let Some(after) = after_argument(&rest[at + 1..]) else { break };
        kept.extend(rest[..at].iter().chain(&[Command("relax")]));
        rest = after;
    }
    [&kept, rest].concat()
}

/// The name in braces after `\begin` or `\end`, if it is spelled out.
fn environment(tokens: &[Token]) -> Option<String> {
    let inside = tokens.strip_prefix(&[Character('{')])?.iter().take_while(|token| **token != Character('}'));
    let letter = |token: &Token| match *token {
        Character(letter) if letter != '{' => Some(letter),
        _ => None,
    };
    inside.map(letter).collect()
}

#[derive(PartialEq)]
enum Opened {
    Brace,
    Left,
    Environment(String),
}

impl Opened {
    fn unclosed(&self) -> String {
        match self {
            Self::Brace => t!("A {{ is never closed.").to_owned(),
            Self::Left => t!("A \\left has no \\right.").to_owned(),
            Self::Environment(name) => t!("\\begin{{{name}}} has no \\end{{{name}}}.", name),
        }
    }

    fn unopened(&self) -> String {
        match self {
            Self::Brace => t!("A }} closes nothing.").to_owned(),
            Self::Left => t!("A \\right has no \\left.").to_owned(),
            Self::Environment(name) => t!("\\end{{{name}}} has no \\begin{{{name}}}.", name),
        }
    }
}

fn check_nesting(tokens: &[Token]) -> Result<(), String> {
    // Braces around a macro's argument vanish as it expands, so they need not nest with the others.
    let (mut braces, mut others) = (Vec::new(), Vec::new());
    for (position, token) in tokens.iter().enumerate() {
        let (opened, opens) = match *token {
            Character(brace @ ('{' | '}')) => (Opened::Brace, brace == '{'),
            Command(side @ ("left" | "right")) => (Opened::Left, side == "left"),
            Command(side @ ("begin" | "end")) => {
                let Some(name) = environment(&tokens[position + 1..]) else { return Ok(()) };
                if !is_among(ENVIRONMENTS, name.trim_end_matches('*')) {
                    return Err(t!(
                        "The environment '{name}' is unknown.",
                        name = name.chars().take(40).collect::<String>()
                    ));
                }
                (Opened::Environment(name), side == "begin")
            }
            _ => continue,
        };
        let stack = if opened == Opened::Brace { &mut braces } else { &mut others };
        if opens {
            stack.push(opened);
        } else if !stack.contains(&opened) {
            return Err(opened.unopened());
        } else if let Some(inner) = stack.pop().filter(|inner| *inner != opened) {
            return Err(inner.unclosed());
        }
    }
    braces.last().or(others.last()).map_or(Ok(()), |opened| Err(opened.unclosed()))
}

/// An argument is followed no further than this, which keeps the check linear.
const LOOKAHEAD: usize = 200;

fn lacks_arguments(mut rest: &[Token], count: usize) -> bool {
    if rest.len() > LOOKAHEAD {
        return rest.first() == Some(&Character('}'));
    }
    (0..count).any(|_| after_argument(rest).map(|after| rest = after).is_none())
}

fn check_token(before: &[Token], token: Token, rest: &[Token], has_columns: bool) -> Result<(), String> {
    // A macro may give an argument to the command that follows it.
    let may_be_given_one = matches!(before.last(), Some(Command(_)));
    let near = rest.get(..LOOKAHEAD).unwrap_or(rest);
    let is_repeated =
        || !matches!(rest.first(), Some(Command(_))) && after_argument(near).and_then(<[_]>::first) == Some(&token);
    Err(match token {
        Command("") => t!("It ends in a backslash.").to_owned(),
        Command(name) if name.starts_with(|first: char| first.is_ascii_alphabetic()) && !COMMANDS.contains(name) => {
            t!("The command \\{name} is unknown.", name = name.chars().take(40).collect::<String>())
        }
        Command(name) if is_among(TAKING_TWO, name) && lacks_arguments(rest, 2) => {
            t!("\\{name} needs two arguments.", name)
        }
        Command(name) if is_among(TAKING_ONE, name) && !may_be_given_one && lacks_arguments(rest, 1) => {
            t!("\\{name} needs an argument.", name)
        }
        Character(script @ ('^' | '_')) if matches!(rest.first(), None | Some(Character('}' | '^' | '_' | '&'))) => {
            t!("Nothing follows a {script}.", script)
        }
        Character(script @ ('^' | '_')) if is_repeated() => {
            t!("Two of {script} follow each other without braces.", script)
        }
        Character('&') if !has_columns => {
            t!("A & stands outside a matrix or an alignment. Write \\& for the sign.").to_owned()
        }
        _ => return Ok(()),
    })
}

/// These arrange or style what follows them, and show nothing of their own names.
const LAYOUT: &str = "frac dfrac tfrac cfrac binom sqrt left right middle big Big bigl bigr Bigl Bigr text textbf textit \
    textrm texttt mathrm mathbf mathit mathbb mathcal mathsf mathtt mathfrak boldsymbol operatorname displaystyle quad \
    qquad limits hline overline underline overset underset boxed ce pu";
/// The first argument of these does not show either.
const LAYOUT_BY_NAME: &str = "begin end color textcolor colorbox hspace";

/// What a formula shows, for a search: `\frac{\pi}{2}` gives `pi 2`.
pub fn words(tex: &str) -> String {
    let (tokens, mut words) = (tokens(tex), String::new());
    let mut rest = &tokens[..];
    while let Some((&token, after)) = rest.split_first() {
        rest = after;
        match token {
            Command(name) if is_among(LAYOUT_BY_NAME, name) => rest = after_argument(rest).unwrap_or_default(),
            Command(name) if is_among(LAYOUT, name) => {}
            Command(sign @ ("%" | "$" | "&" | "#" | "_" | "{" | "}")) => words += sign,
            Command(name) if name.starts_with(char::is_alphabetic) => words.extend([" ", name]),
            Character('}') if rest.first() != Some(&Character('{')) => {}
            Character('{') => {}
            Command(_) | Character('}' | '&') => words.push(' '),
            Character(shown) => words.push(shown),
        }
    }
    words
}

/// Why KaTeX will not draw this formula, as a sentence.
pub fn fault(tex: &str) -> Option<String> {
    let mut tokens = tokens(tex);
    let has = |names: &str| tokens.iter().any(|token| matches!(token, Command(name) if is_among(names, name)));
    // The names of KaTeX's inner commands have an @.
    if has(BEYOND_JUDGING) || tex.contains('@') && !tex.contains("{CD}") {
        return None;
    }
    let has_columns = has("begin substack");
    tokens.retain(|token| !matches!(token, Character(space) if space.is_ascii_whitespace()));
    let tokens = without_chemistry(&tokens);
    let check = |(position, &token): (usize, &Token)| {
        check_token(&tokens[..position], token, &tokens[position + 1..], has_columns)
    };
    check_nesting(&tokens).and_then(|()| tokens.iter().enumerate().try_for_each(check)).err()
}
