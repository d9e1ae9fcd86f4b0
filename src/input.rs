//! Lines from a person at a terminal, or from a pipe.

use std::io::{self, IsTerminal};

use anyhow::Result;

pub fn is_person() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// The next line, trimmed, or `None` at the end of the input. Only a person is shown the prompt.
pub fn line(prompt: &str) -> Result<Option<String>> {
    let line: Option<String> = if is_person() {
        Some(dialoguer::Input::new().with_prompt(prompt).allow_empty(true).interact_text()?)
    } else {
        io::stdin().lines().next().transpose()?
    };
    Ok(line.map(|line| line.trim().to_owned()))
}
