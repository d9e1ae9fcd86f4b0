//! What a choice says of the other choices, in English, French, German, Spanish, Italian and Portuguese.
//!
//! Such a choice is made of a small vocabulary in any order: "les deux premières", "nur 1 und 3", "todas las anteriores".
//! One word from outside it makes an ordinary choice: "les deux premières années".

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::prose::{bare_words, refers_to_letters};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Ordinary,
    /// "All of the above".
    Summary,
    /// "Both of the above", which depends on the order if more than two are above it.
    SummaryOfTwo,
    /// "A and C", "the first two".
    Pointer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Word {
    Letter,
    Number(usize),
    And,
    All,
    /// Alone it is an answer of its own, unlike "none".
    Nothing,
    Both,
    Two,
    Several,
    Above,
    Below,
    These,
    End,
    Nth,
    Choice,
    Only,
    Is,
    Right,
    /// What follows is a reason or a rider.
    Because,
    Filler,
}

/// In lower case and without accents. Single letters and digits are not listed.
const VOCABULARY: [(Word, &str); 17] = [
    (Word::And, "and or nor et ou ni und oder noch auch sowie y o u ed oppure ne nem"),
    (
        Word::All,
        "all none any each every no tous toutes aucun aucune chacun chacune alle allen keine keiner keines keins kein \
         jede jeder jedes samtliche todas todos ninguna ninguno ningun cualquiera tutte tutti nessuna nessuno nessun \
         nenhuma nenhum qualquer ensemble",
    ),
    (Word::Nothing, "nothing everything tout toute rien alles nichts todo nada tutto niente nulla tudo"),
    (Word::Both, "both neither either beide beides beiden weder ambas ambos entrambe entrambi ambedue"),
    (Word::Two, "two deux zwei dos due duas dois"),
    (
        Word::Several,
        "three four some several more trois quatre plusieurs drei vier mehrere tres cuatro varias tre quattro quatro",
    ),
    (
        Word::Above,
        "above previous preceding foregoing aforementioned mentioned listed dessus haut precede precedent precedents \
         precedente precedentes precedemment cite cites citees mentionnes mentionnees proposees oben obige obigen obiges \
         genannte genannten genanntes obengenannten vorgenannten vorherige vorherigen vorigen vorangegangenen \
         vorstehenden aufgefuhrten angegebenen anterior anteriores anteriormente arriba mencionado mencionadas \
         mencionados precedenti sopra suddette suddetti elencate elencati indicate citate acima citadas citados \
         zuvor oberen previas previos",
    ),
    (
        Word::Below,
        "below following next dessous suivante suivantes suivants unten folgenden siguientes abajo seguenti sotto seguintes abaixo",
    ),
    (
        Word::These,
        "these them those other others given ces ceux celles cela autre autres diese dieser diesen davon anderen ubrigen \
         estas estos ellas ellos esas otra otro otras otros demas queste questi altra altro altre altri destas destes \
         dessas delas deles outra outro outras outros alledem",
    ),
    (
        Word::End,
        "first last former latter premier premiere premiers premieres dernier derniere derniers dernieres erste ersten \
         erster erstes ersteres letzte letzten letzter letztes letzteres primer primera primero primeras primeros ultima \
         ultimo ultimas ultimos prima primo prime primi ultime ultimi primeira primeiro primeiras primeiros",
    ),
    (
        Word::Nth,
        "second third fourth seconde deuxieme troisieme quatrieme zweite zweiten dritte dritten vierte vierten segunda \
         segundo tercera tercero cuarta seconda secondo terza terzo quarta terceira terceiro",
    ),
    (
        Word::Choice,
        "answer answers option options choice choices alternative alternatives statement statements response responses \
         reponse reponses choix proposition propositions affirmation affirmations enonces antwort antworten optionen \
         aussage aussagen moglichkeiten antwortmoglichkeiten alternativen respuesta respuestas opcion opciones \
         alternativa alternativas afirmacion afirmaciones risposta risposte opzione opzioni affermazione affermazioni \
         resposta respostas opcao opcoes afirmacao afirmacoes afirmativa afirmativas itens",
    ),
    (
        Word::Only,
        "only just except seul seule seuls seules seulement uniquement sauf nur ausser solo solamente unicamente excepto \
         salvo soltanto tranne apenas somente so exceto",
    ),
    (Word::Is, "is are est sont ist sind trifft treffen stimmt stimmen es son sono sao esta estao"),
    (
        Word::Right,
        "correct right true valid incorrect wrong false apply applies correcte corrects correctes juste justes vrai vraie \
         vrais vraies exacte exactes bonne bonnes faux fausse fausses richtig korrekt wahr falsch zutreffend correcta \
         correctas correcto correctos cierta ciertas verdadera verdaderas incorrectas falsa falsas corretta corrette \
         corretti giusta giuste vera vere esatta esatte errate correta corretas correto corretos certa certas \
         verdadeira verdadeiras incorretas erradas convient conviennent",
    ),
    (Word::Because, "because since but if car parce mais weil denn aber porque pero perche ma mas pois"),
    (
        Word::Filler,
        "the of one as same not to through than together stated le la les l n de des du ce qui ci un une pas plus fois \
         der die das den dem von vom zu bis als sowohl nicht wie el los las lo del al una uno tanto como il gli i di \
         della delle dei degli quelle quanto sia che non os as da do uma um nao ones cio",
    ),
];

/// "All of the above" with words from outside the vocabulary in it, and in some other languages.
static LOOSE_SUMMARY: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let quantity = "all|none|both|neither|any|either|tous|toutes|aucune?|alle|keine[rs]?|tod[ao]s|ningun[ao]?|tutt[ei]|nessun[ao]?|nenhuma?|\
        everything|nothing|tout|rien|alles|nichts|todo|nada|tutto|niente|tudo";
    let above = "above|these|them|listed|mentioned|dessus|precedent[eis]*|anteriores|acima|sopra";
    let forms = [
        &format!(r"^({quantity})\s.{{0,40}}[\s-]({above})(\s(is|are|sont|son|sono|sao|estao)\s.*)?[.!]?$"),
        &format!(r"^({quantity})\s(.{{0,20}}\s)?(of the above|of these|(oben)?genannten|obigen)\s"),
        &format!(r"^({quantity})\s(of |de |di )?(these|ces|diese[rn]?|d?est[aeo]s|quest[ei])\s[a-z]+[.!]?$"),
        r"^.{0,30}\sof the above[.!]?$",
        r"^n\.?\s?[dr]\.?\s?a\.?$",
        r"^(以上|上述)(都|皆|均|全)",
        r"^(все|ни\s|нет\s).{0,30}(перечисленн|ответ|вариант)",
    ];
    Regex::new(&forms.join("|")).ok()
});

static WORDS: LazyLock<HashMap<&str, Word>> = LazyLock::new(|| {
    VOCABULARY.iter().flat_map(|&(word, spellings)| spellings.split_whitespace().map(move |it| (it, word))).collect()
});

const YES: &str = "true|t|yes|right|correct|vrai|vraie|v|oui|juste|wahr|richtig|ja|stimmt|trifft zu|verdadero|verdadera|\
    cierto|correcto|si|vero|vera|giusto|corretto|verdadeiro|verdadeira|certo|correto|sim|waar|да|верно";
const NO: &str = "false|f|no|wrong|incorrect|faux|fausse|non|falsch|unwahr|nein|stimmt nicht|trifft nicht zu|falso|falsa|\
    incorrecto|sbagliato|errato|errado|incorreto|nao|onwaar|nee|нет|неверно";

/// True and false, or yes and no, either way round.
pub(super) fn are_yes_and_no(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|text| bare_words(text).to_lowercase());
    let is = |words: &str, text: &str| words.split('|').any(|word| word == text.trim().trim_end_matches(['.', '!']));
    is(YES, &one) && is(NO, &other) || is(NO, &one) && is(YES, &other)
}

fn word(spelling: &str) -> Option<Word> {
    const ROMAN: [&str; 6] = ["I", "II", "III", "IV", "V", "VI"];
    let roman = ROMAN.iter().position(|&numeral| numeral == spelling).map(|position| position + 1);
    match spelling.to_lowercase().as_str() {
        _ if roman.is_some() => roman.map(Word::Number),
        "&" => Some(Word::And),
        "1st" | "1er" | "1re" | "1ere" => Some(Word::End),
        "2nd" | "3rd" | "4th" | "2e" | "3e" | "2eme" | "3eme" => Some(Word::Nth),
        // A small e is "and" in Italian and Portuguese, and also "is" without its accent.
        "e" if spelling == "e" => Some(Word::And),
        "a" | "b" | "c" | "d" | "e" | "f" => Some(Word::Letter),
        lower => lower.parse().ok().map(Word::Number).or_else(|| WORDS.get(lower).copied()),
    }
}

/// The words of a choice that has no others, or none before it goes on to a reason or to what it says of its subject.
fn words(text: &str) -> Option<Vec<Word>> {
    let mut words = Vec::new();
    for piece in text.replace('&', " & ").split_whitespace() {
        let is_point = piece.starts_with('(') && piece.ends_with(',') && !piece.contains(')');
        if is_point || piece == ":" && matches!(words.last(), Some(Word::Number(_))) {
            return None;
        }
        let piece = piece.trim_matches(['(', ')', ',', ';', '.', ':', '!', '#']);
        // "1,2" and "2-3" are numbers, and "a-b" is a sum.
        let is_compound =
            piece.len() > 3 && !piece.contains(|next: char| next.is_ascii_digit()) || piece.contains('\'');
        for spelling in
            piece.split(|next| is_compound && matches!(next, '-' | '\'' | ',' | '/')).filter(|it| !it.is_empty())
        {
            match word(spelling) {
                Some(word) => words.push(word),
                None if words.last() == Some(&Word::Is) => return Some(words),
                None => return words.iter().rposition(|&word| word == Word::Because).map(|end| words[..end].to_vec()),
            }
        }
    }
    Some(words)
}

fn points_at_choices(words: &[Word], choice_count: usize) -> bool {
    let count = |kinds: &[Word]| words.iter().filter(|word| kinds.contains(word)).count();
    let numbers: Vec<usize> =
        words.iter().filter_map(|word| if let Word::Number(number) = word { Some(*number) } else { None }).collect();
    let are_places =
        numbers.is_sorted_by(|one, next| one < next) && numbers.iter().all(|it| (1..=choice_count).contains(it));
    let is_singled_out = count(&[Word::Choice, Word::Only, Word::Right]) > 0;
    let names = |named: usize| named > 1 || named == 1 && is_singled_out;
    let is_list = count(&[Word::And]) > 0 || words.len() == numbers.len() || is_singled_out;
    names(count(&[Word::Letter]))
        || names(numbers.len()) && are_places && is_list
        || names(count(&[Word::End, Word::Nth]))
        || count(&[Word::End]) > 0
            && count(&[Word::Two, Word::Both, Word::Several, Word::Number(2), Word::Number(3)]) > 0
        || count(&[Word::Below]) > 0 && count(&[Word::All, Word::Both, Word::Two, Word::Choice]) > 0
}

fn role_of(words: &[Word], choice_count: usize) -> Role {
    let has = |kinds: &[Word]| words.iter().any(|word| kinds.contains(word));
    let is_about_choices = has(&[Word::Above, Word::These, Word::Choice]);
    let has_number = words.iter().any(|word| matches!(word, Word::Number(_)));
    match words {
        _ if points_at_choices(words, choice_count) => Role::Pointer,
        _ if has_number && !is_about_choices => Role::Ordinary,
        // "Les deux", "las dos", "ni l'un ni l'autre".
        [Word::Filler, Word::Two, ..] => Role::SummaryOfTwo,
        _ if has(&[Word::Both]) || has(&[Word::Two]) && (is_about_choices || has(&[Word::All])) => Role::SummaryOfTwo,
        [Word::Filler, Word::Several] => Role::Summary,
        [Word::And, ..] if has(&[Word::These]) => Role::SummaryOfTwo,
        _ if has(&[Word::All]) || has(&[Word::Nothing, Word::Several]) && (is_about_choices || has(&[Word::Right])) => {
            Role::Summary
        }
        // "The previous answer", "same as above". Alone, "above" and "anterior" are places like any other.
        [_, _, ..] if has(&[Word::Above]) && !has(&[Word::Below]) => Role::Pointer,
        _ => Role::Ordinary,
    }
}

pub(super) fn role(choice: &str, choice_count: usize) -> Role {
    let text = bare_words(choice);
    let lower = text.trim().to_lowercase();
    // "No" is a quantity only before a noun.
    let by_words = words(&text).filter(|_| !matches!(lower.split([',', '.', '!']).next(), Some("no")));
    match by_words.map_or(Role::Ordinary, |words| role_of(&words, choice_count)) {
        _ if refers_to_letters(choice) => Role::Pointer,
        Role::Ordinary if LOOSE_SUMMARY.as_ref().is_some_and(|pattern| pattern.is_match(&lower)) => Role::Summary,
        role => role,
    }
}
