//! As installed, Moodle's MathJax lacks the extension that draws chemistry and units.

use quizhall_core::t;

pub fn not_drawn() -> &'static str {
    t!("Moodle draws \\ce and \\pu only if its admin has added mhchem to MathJax.")
}

pub fn has_any(text: &str) -> bool {
    text.contains("\\ce{") || text.contains("\\pu{")
}
