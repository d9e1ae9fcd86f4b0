//! How format 1 read the letters that authors type before choices. This never changes.

fn split(choice: &str) -> Option<(char, &str)> {
    let choice = choice.trim_start();
    let mut characters = choice.strip_prefix('(').unwrap_or(choice).chars();
    let letter = characters.next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
    let text = characters.as_str().strip_prefix(['.', ')', ':'])?;
    let is_set_off = characters.as_str().starts_with(')') || text.starts_with(char::is_whitespace);
    (is_set_off && !text.trim().is_empty()).then(|| (letter, text.trim_start()))
}

fn rank(letter: char) -> usize {
    letter as usize - 'A' as usize
}

fn is_sequence(typed: &[(char, &str)]) -> bool {
    let mut letters: Vec<char> = typed.iter().map(|(letter, _)| *letter).collect();
    letters.sort_unstable();
    letters.windows(2).all(|pair| pair[0] != pair[1]) && letters.last().is_some_and(|&last| rank(last) <= letters.len())
}

fn may_be_initials(choices: &[&str], typed: &[(char, &str)]) -> bool {
    let has_gap = typed.iter().any(|&(letter, _)| rank(letter) >= typed.len());
    let is_a_species = |(full, (_, bare)): (&&str, &(char, &str))| {
        full.contains('.') && bare.len() > 3 && bare.bytes().all(|letter| letter.is_ascii_lowercase())
    };
    typed.windows(2).all(|pair| pair[0].1 == pair[1].1) || has_gap && choices.iter().zip(typed).all(is_a_species)
}

/// Each choice's letter, and its text as it was shown.
pub fn read<'a>(choices: &[&'a str]) -> Vec<(char, &'a str)> {
    let typed: Option<Vec<(char, &str)>> = choices.iter().map(|full| split(full)).collect();
    if let Some(typed) = typed.filter(|typed| is_sequence(typed)) {
        let is_sure = !may_be_initials(choices, &typed);
        let shown = |(&(letter, bare), &full)| (letter, if is_sure { bare } else { full });
        return typed.iter().zip(choices).map(shown).collect();
    }
    let lettered = choices.iter().zip(('A'..='Z').cycle());
    let fits: Vec<bool> = lettered.clone().filter_map(|(full, letter)| Some(split(full)?.0 == letter)).collect();
    let is_sure = !fits.contains(&false) && 2 * fits.len() > choices.len();
    lettered.map(|(&full, letter)| (letter, split(full).filter(|_| is_sure).map_or(full, |(_, bare)| bare))).collect()
}
