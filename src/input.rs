//! Lines from a person at a terminal, or from a pipe.

use std::io::{self, IsTerminal};

use anyhow::Result;

pub fn is_person() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// The next line, trimmed, or `None` at the end of the input. Only a person is shown the prompt.
pub fn line(prompt: &str) -> Result<Option<String>> {
    if is_person() {
        eprint!("{prompt}: ");
    }
    Ok(io::stdin().lines().next().transpose()?.map(|line| line.trim().to_owned()))
}
