//! Sentences that name a choice by its letter or its place, in English, French, German, Spanish, Italian and Portuguese.
//! A false alarm only keeps a question in its written order.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::without_accents;

/// What each name in braces stands for below. Words are without their accents.
const PARTS: [(&str, &str); 8] = [
    // So that the G of "Gödel" and the C of "C++" are no letters.
    ("{END}", r"(?:[\s.,;:!?)/&]|$)"),
    (
        "{CHOICE}",
        "(?i:options?|choices?|answers?|alternatives?|distractors?|statements?|reponses?|choix|propositions?|\
         affirmations?|antwort(?:en|moglichkeit)?|optionen|aussagen?|respuestas?|opcion(?:es)?|alternativas?|incisos?|\
         rispost[ae]|opzion[ei]|alternativ[ae]n?|respostas?|opcao|opcoes|letra|alineas?|gabarito)",
    ),
    ("{AND}", r"(?:and|or|nor|et|ou|ni|und|oder|noch|als auch|y|o|u|e|ed|ne|che|sia|nem|como|quanto|и|или)"),
    ("{ONLY}", "(?i:both|only|neither|seul|seule|seulement|nur|sowohl|weder|solo|soltanto|apenas|somente)"),
    ("{THE}", r"(?:(?:the|la|le|die|el|il|a|o)\s+)?"),
    ("{IS}", "(?i:is|are|was|est|sont|ist|sind|lautet|es|son|e|sono|sao|esta|estao)"),
    (
        "{RIGHT}",
        "(?i:(?:in)?corr?e[ct]t?[aeo]?s?|right|wrong|true|false|best|answer|bonne|juste|vraie?s?|faux|fausses?|exacte?s?|\
         richtige?|falsche?|korrekte?|wahr|verdader[ao]s?|fals[aeio]s?|giust[aeio]|esatt[aeio]|sbagliat[aeio]|\
         errat[aeio]|cert[ao]s?|errad[ao]s?|verdadeir[ao]s?)",
    ),
    (
        "{NTH}",
        "(?i:first|second|third|fourth|fifth|last|previous|next|premiere?s?|deuxieme|troisieme|quatrieme|derniere?s?|\
         (?:erst|zweit|dritt|viert|letzt|vorherig)e[nrs]?|primera?s?|primeir[ao]s?|prim[ae]|segund[ao]|second[ae]|\
         tercera?|terceir[ao]|terza|[cq]uart[ao]|ultim[aeo]s?)",
    ),
];

static REFERENCE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    any_of(&[
        // "A and C", "la A y la C", "a) et b)"
        r"\b[A-H]\)?(\s*[,&+]\s*|\s+{AND}\s+{THE})\(?[A-H]{END}",
        r"\b[a-h]\)\s*([,&+]|{AND})\s*\(?[a-h]\)",
        r"(?i)^both\s+[a-h]\s+and\s+[a-h]{END}",
        r"(^|\s)\([A-Ha-h]\)",
        // "option B", "the answer is C", "la bonne réponse est la b", "Antwort 2"
        r"\b{CHOICE}(\s+{RIGHT})?(\s+{IS}\s|\s*:|\s)\s*{THE}\(?[A-H]{END}",
        r"\b({CHOICE}|{RIGHT})(\s+one)?(\s+{IS}\s|\s*:)\s*{THE}([A-H]|[a-h])\s*([.,;)](\s|$)|$|because|since)",
        r"\b{CHOICE}\s+([1-8b-d](\)|[.,;:!?]?(\s|$))|[a-h]\))",
        r"\b{RIGHT}\s+{IS}\s+{THE}[B-H]{END}",
        r"\b{ONLY}\s+{THE}\(?[A-H]{END}",
        // "so D is correct", "B ist richtig"
        r"\b[A-H]\)?\s+(only|seulement|uniquement|{IS}\s+(not\s+|nicht\s+)?{THE}{RIGHT})\b",
        r"\b[B-H]\s+(would|works|fails|does|will|can)\b",
        r"\b(?i:unlike|why not|same as|contrairement a|a diferencia de)\s+[A-H]{END}",
        // A verdict on each letter in turn.
        r"(?ms)(^|[.;]\s)[A-H]\s*[:.)–-]\s.*(^|[.;]\s)[A-H]\s*[:.)–-]\s",
        r"(?m)^([A-H]|[a-h])\s*[:)–-]\s+{RIGHT}\b",
        // "the second option", "les deux premières réponses"
        r"\b{NTH}\s+((two|three|beiden|zwei|drei|due|tre)\s+)?{CHOICE}\b",
        r"\b{CHOICE}\s+(precedente|suivante|anterior|siguiente|seguinte|successiva)\b",
    ])
});

/// Things that have letters for names: "vitamins A and D", "both E. coli and yeast".
static NAMED_BY_LETTER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    any_of(&[
        r"\b(?i:vitamin[aes]*|h?epatit[eis]+|influenza|lymphocytes|(blood )?(types|groups)|blutgruppen?|groupes|grupos|gruppi)\s+[A-H]((\s*[,&]\s*|\s+{AND}\s+)[A-H]\b)+",
        r"\b{ONLY}\s+[A-H]\.\s[a-z]{4,}",
    ])
});

/// With a Unicode word boundary, any text that is not ASCII would take the slow engine.
fn any_of(patterns: &[&str]) -> Option<Regex> {
    let any = patterns.iter().map(|pattern| format!("(?:{pattern})")).collect::<Vec<_>>().join("|");
    let spelt_out = PARTS.iter().fold(any, |pattern, (name, part)| pattern.replace(name, part));
    Regex::new(&spelt_out.replace(r"\b", r"(?-u:\b)")).ok()
}

/// Without accents, emphasis and quotation marks.
pub(super) fn bare_words(text: &str) -> String {
    let plain = without_accents(text).replace(['*', '_', '"', '“', '”', '„', '«', '»'], "");
    plain.replace('’', "'").replace('ß', "ss").replace(['\u{a0}', '\u{202f}'], " ")
}

pub fn refers_to_letters(text: &str) -> bool {
    let (Some(reference), Some(named)) = (&*REFERENCE, &*NAMED_BY_LETTER) else { return false };
    reference.is_match(named.replace_all(&bare_words(text), "…").trim())
}
