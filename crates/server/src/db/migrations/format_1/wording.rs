//! The words that kept a choice in its place in format 1. They give its answers their meaning, so they never change.

use std::sync::LazyLock;

use regex::Regex;

static LETTER_REFERENCE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    any_of(&[
        r"\b[A-H]\)?\s*(,|&|\+|\b(and|or|nor|und|oder|et|ou|y|e)\b|и)\s*\(?[A-H]\b",
        r"\b(?i:options?|choices?|answers?|antwort|réponse|respuesta|opción|risposta|both|only|neither)\s+(is\s+|are\s+)?\(?[A-H]\b",
        r"\b(?i:answer)\s*:\s*[A-H]\b",
        r"\b[A-H]\)?\s+(only|is\s+(the\s+)?(correct|right|wrong|incorrect|true|false|best|answer))\b",
        r"(?i)^(both\s+)?\(?[a-h]\)?\s*(,|&|\band\b)\s*\(?[a-h]\b",
        r"(^|\s)\([A-Ha-h]\)",
        r"(?ms)(^|[.;]\s)[A-H]\s*[:.)–-]\s.*(^|[.;]\s)[A-H]\s*[:.)–-]\s",
        r"(?im)^[A-H]\s*[:–-]\s+(correct|right|wrong|incorrect)\b",
        r"(?i)\b(answer|correct|right)(\s+one)?(\s+is\s|\s*:)\s*[a-h]\s*([.,;)](\s|$)|$|because|since)",
        r"(?i)\b(options?|choices?|both)\s+[1-8b-h]\b",
        r"\b[B-H]\s+(would|works|fails|does|will|can)\b",
        r"\b(?i:unlike|why not)\s+[A-H]\b",
        r"(?i)\b(first|second|third|fourth|last)\s+((two|three)\s+)?(option|choice|answer)s?\b",
        r"(?i)^the\s+(first|last)\s+(two|three)\W*$",
    ])
});

static SUMMARY: LazyLock<Option<Regex>> = LazyLock::new(|| {
    any_of(&[
        r"^(all|none|both|neither|any|either)\b.{0,30}\b(above|these|them|previous|preceding|listed|mentioned|other (answers|choices|options))\b",
        r"^(both|neither|all|none)\W*$",
        r"^(all|none|both|neither)( of)?( the)? (answers|choices|options)( (is|are) \w+)?\W*$",
        r"^.{0,30}\bof the above\W*$",
        r"^(tutt[ei]|nessun[ao]?)\b.{0,30}\b(precedenti|risposte)\b",
        r"^(以上|上述)(都|皆|均|全)",
        r"^(alle|keine)\b.{0,30}\b(genannten|obigen|antworten)\b",
        r"^(toutes|tous|aucune?)\b.{0,30}\b(ci-dessus|pr[ée]c[ée]dent|r[ée]ponses)",
        r"^(todas|todos|ning[uú]n|nenhum).{0,30}\b(anteriores|acima)\b",
        r"^(все|ни\s|нет\s).{0,30}(перечисленн|ответ|вариант)",
    ])
});

fn any_of(patterns: &[&str]) -> Option<Regex> {
    let grouped: Vec<String> = patterns.iter().map(|pattern| format!("(?:{pattern})")).collect();
    Regex::new(&grouped.join("|").replace(r"\b", r"(?-u:\b)")).ok()
}

fn without_emphasis(text: &str) -> String {
    text.replace(['*', '_'], "")
}

pub fn refers_to_letters(text: &str) -> bool {
    LETTER_REFERENCE.as_ref().is_some_and(|pattern| pattern.is_match(&without_emphasis(text)))
}

pub fn sums_up_the_others(choice: &str) -> bool {
    SUMMARY.as_ref().is_some_and(|pattern| pattern.is_match(without_emphasis(choice).to_lowercase().trim()))
}
