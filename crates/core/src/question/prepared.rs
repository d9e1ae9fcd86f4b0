//! What is costly to make and the same for every answer: a question's compiled patterns.

use std::collections::HashMap;

use regex_automata::meta::Regex;
use regex_automata::{Input, util};

use super::accepted::Strictness;
use crate::text::evened;

const MAX_COMPILED_BYTES: usize = 1 << 21;

/// A regular expression that a whole answer must match, as its question compares text.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) source: String,
    pub(super) strictness: Strictness,
}

impl Pattern {
    /// The engine takes time in proportion to the text, whatever the pattern. The error is the cause in a few words.
    pub(super) fn compile(&self) -> Result<Regex, String> {
        let literal = |sign: char| if sign.is_ascii() { sign.to_string() } else { regex::escape(&evened(sign)) };
        let source = self.strictness.accents(&self.source.chars().map(literal).collect::<String>());
        // Parsed on its own first, so that a stray bracket cannot close the group that anchors it.
        regex_syntax::ast::parse::Parser::new().parse(&source).map_err(|fault| fault.kind().to_string())?;
        let built = Regex::builder()
            .configure(Regex::config().nfa_size_limit(Some(MAX_COMPILED_BYTES)))
            .syntax(util::syntax::Config::new().case_insensitive(!self.strictness.case_sensitive))
            .build(&format!("^(?:{source})$"));
        built.map_err(|fault| match fault.syntax_error() {
            Some(regex_syntax::Error::Parse(fault)) => fault.kind().to_string(),
            Some(regex_syntax::Error::Translate(fault)) => fault.kind().to_string(),
            _ => "it repeats too much to be compiled".to_owned(),
        })
    }
}

#[derive(Default)]
pub struct Prepared(HashMap<Pattern, Regex>);

impl Prepared {
    /// It may take seconds. The patterns are those of a valid question.
    pub fn new(patterns: &[Pattern]) -> Self {
        Self(patterns.iter().filter_map(|pattern| Some((pattern.clone(), pattern.compile().ok()?))).collect())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(pattern, regex)| pattern.source.len() + regex.memory_usage()).sum()
    }

    pub(super) fn is_match(&self, pattern: &Pattern, text: &str) -> bool {
        // The engine's own scratch space would stay with the pattern, where `bytes` does not see it.
        let matches = |regex: &Regex| regex.search_half_with(&mut regex.create_cache(), &Input::new(text)).is_some();
        self.0.get(pattern).is_some_and(matches)
    }
}
