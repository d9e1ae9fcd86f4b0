//! Other programs make every question have a name, so many names say nothing.

use quizhall_core::language;
use quizhall_core::question::Content;
use quizhall_core::text::{MAX_NAME_CHARS, excerpt_to, words_in};

use crate::html::to_typed;
use crate::markup::has_html;

/// Folded. With numbers, they make names such as `Q12`, `Frage 3` or `Untitled question (copy)`.
const STOCK_WORDS: &str = "q question questions item untitled unnamed new copy no nr name title default test \
    frage aufgabe pregunta pergunta questao domanda vraag pytanie otazka fraga soru soal cau вопрос питання 問 題 问 题 第 \
    mc mcq single multiple choice multichoice true or false truefalse tf short answer shortanswer numerical essay matching match \
    cloze ordering gapselect ddwtos mtf kprime";
/// So much in common is no chance, and what follows may differ in how a blank or a formula is spelt.
const COMPARED_CHARS: usize = 30;

/// The first letters and digits, after any stock words and numbers.
fn opening(text: &str) -> String {
    let is_stock = |word: &String| {
        let letters = word.trim_matches(char::is_numeric);
        letters.is_empty() || STOCK_WORDS.split(' ').any(|stock| stock == letters)
    };
    let words = words_in(&excerpt_to(text, 2 * MAX_NAME_CHARS)).into_iter().skip_while(is_stock);
    words.collect::<String>().chars().take(COMPARED_CHARS).collect()
}

/// The name that a file gives a question, unless it is a stock one or only repeats the question's start.
pub fn telling(written: &str, content: &Content) -> Option<String> {
    let name = if has_html(written) { to_typed(written) } else { written.to_owned() }.replace('\0', " ");
    let names = [opening(&name), opening(written)];
    let repeats = |prompt: &str| {
        let prompt = opening(prompt);
        names.iter().any(|name| prompt.starts_with(name))
    };
    // A name that was cut from the text may end within a stock word.
    let prompt = content.config.rules().prompt();
    let is_cut = excerpt_to(prompt, 2 * MAX_NAME_CHARS).starts_with(written.trim_end_matches(['…', '.']));
    if is_cut || repeats(prompt) || repeats(&language::in_english(|| content.excerpt().text)) {
        return None;
    }
    let whole = excerpt_to(&name, MAX_NAME_CHARS);
    Some(if whole.chars().count() > MAX_NAME_CHARS { excerpt_to(&name, MAX_NAME_CHARS - 1) } else { whole })
}
