//! What is costly to make and the same for every answer: a question's compiled patterns.

use std::collections::HashMap;

use regex_automata::Input;
use regex_automata::meta::Regex;
use regex_syntax::ast::ErrorKind;
use regex_syntax::hir::{Hir, Look};
use unicode_normalization::UnicodeNormalization;

use super::accepted::Strictness;
use super::alphabet::Alphabet;
use crate::t;
use crate::text::{evened, is_invisible};

const MAX_COMPILED_BYTES: usize = 1 << 21;

/// A regular expression that a whole answer must match, as its question compares text.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) source: String,
    pub(super) strictness: Strictness,
}

pub(super) struct Compiled {
    /// It matches a text that is spelt in `alphabet`.
    regex: Regex,
    alphabet: Alphabet,
}

fn refusal(fault: regex_syntax::Error) -> String {
    let cause = match &fault {
        regex_syntax::Error::Parse(fault) => match fault.kind() {
            ErrorKind::UnsupportedLookAround => {
                return t!("A pattern cannot look ahead or behind, as (?=…) does.").to_owned();
            }
            ErrorKind::UnsupportedBackreference => return t!("A pattern cannot refer back, as \\1 does.").to_owned(),
            ErrorKind::NestLimitExceeded(_) => {
                return t!("Its pattern has too many brackets within brackets.").to_owned();
            }
            cause => cause.to_string(),
        },
        regex_syntax::Error::Translate(fault) => fault.kind().to_string(),
        other => other.to_string(),
    };
    t!("Its pattern is not a regular expression: {cause}.", cause)
}

impl Pattern {
    /// With its literal characters as a typed answer has them.
    fn evened(&self) -> String {
        let (mut source, mut signs) = (String::new(), self.source.nfc().peekable());
        while let Some(sign) = signs.next() {
            // Were an optional joiner dropped, its `?` would fall to the letter before it.
            if sign.is_ascii() || is_invisible(sign) && matches!(signs.peek(), Some('?' | '*' | ']')) {
                source.push(sign);
            } else {
                source += &regex::escape(&evened(sign));
            }
        }
        self.strictness.accents(&source)
    }

    /// The engine takes time in proportion to the text, whatever the pattern. The error is a sentence for the author.
    pub(super) fn compile(&self) -> Result<Compiled, String> {
        let mut parser = regex_syntax::ParserBuilder::new().case_insensitive(!self.strictness.case_sensitive).build();
        let pattern = parser.parse(&self.evened()).map_err(refusal)?;
        let alphabet = Alphabet::of(&pattern);
        let whole = Hir::concat(vec![Hir::look(Look::Start), alphabet.narrowed(&pattern), Hir::look(Look::End)]);
        let limits = Regex::config().nfa_size_limit(Some(MAX_COMPILED_BYTES));
        let too_large =
            t!("Its pattern repeats too much. Lower the counts in its braces, or use + or * in their place.");
        let regex = Regex::builder().configure(limits).build_from_hir(&whole).map_err(|_| too_large)?;
        Ok(Compiled { regex, alphabet })
    }
}

#[derive(Default)]
pub struct Prepared(HashMap<Pattern, Compiled>);

impl Prepared {
    /// It may take seconds. The patterns are those of a valid question.
    pub fn new(patterns: &[Pattern]) -> Self {
        Self(patterns.iter().filter_map(|pattern| Some((pattern.clone(), pattern.compile().ok()?))).collect())
    }

    pub fn bytes(&self) -> usize {
        let bytes = |(pattern, Compiled { regex, alphabet }): (&Pattern, &Compiled)| {
            pattern.source.len() + regex.memory_usage() + alphabet.bytes()
        };
        self.0.iter().map(bytes).sum()
    }

    pub(super) fn is_match(&self, pattern: &Pattern, text: &str) -> bool {
        // The engine's own scratch space would stay with the pattern, where `bytes` does not see it.
        let matches = |Compiled { regex, alphabet }: &Compiled| {
            regex.search_half_with(&mut regex.create_cache(), &Input::new(&alphabet.spelt(text))).is_some()
        };
        self.0.get(pattern).is_some_and(matches)
    }
}
