//! The words by which people head their columns and name their types of question.

use std::collections::HashMap;
use std::sync::LazyLock;

use quizhall_core::text::fold;

/// A matching question may have 100 pairs and 100 decoys.
pub const MAX_SLOTS: usize = 200;
const MAX_NAME_CHARS: usize = 100;

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Prompt,
    /// Shown above the question.
    Passage,
    /// Shown below it.
    Code,
    Name,
    Type,
    Key,
    /// All the choices in one cell.
    Choices,
    /// All the wrong choices in one cell.
    Distractors,
    Reference,
    Rubric,
    Criteria,
    Explanation,
    Category,
    Tags,
    Settings,
    Image,
    Time,
    Numbering,
    Choice,
    /// By which a key may name the choice.
    ChoiceId,
    /// Whether the choice is right, in place of a key.
    IsRight,
    /// An accepted answer that is a regular expression.
    Pattern,
    /// A blank's answers, one to a line.
    Blank,
    /// A wrong choice, beside a key that is the right one's text.
    Distractor,
    Target,
    Feedback,
    Weight,
    Unknown,
}

/// Each is without its spaces. Of two columns with one role, the one whose name comes first here is read.
const SINGLE: [(Role, &str); 17] = [
    (
        Role::Prompt,
        "questiontext question questions prompt stem questionstem questiontitle front term q frage fragetext pregunta \
         pergunta questao domanda vraag pytanie enonce вопрос 题目 題目 问题 問題 题干 題幹 题目内容 題目內容 問題文 문제 질문 \
         câuhỏi nộidungcâuhỏi pertanyaan soal soru питання enunciado preguntas perguntas fragen domande vragen \
         вопросы mcq text texto ques quest qtext statement problem query intitule fråga spørsmål spørgsmål kysymys intrebare tresc pitanje otazka kerdes ερώτηση سؤال السؤال \
         प्रश्न content body word title titulo titre",
    ),
    (Role::Passage, "passage context scenario"),
    (Role::Code, "code codesnippet snippet codeblock"),
    (Role::Name, "name questionname"),
    (Role::Type, "questiontype type qtype fragetyp typ tipo тип 题型 題型"),
    (
        Role::Key,
        "correctletters correctletter answerletter correctanswer correctanswers correctoption correctoptions \
         correctchoice correctchoices correctans rightanswer rightoption answerkey correct correctanswernumber \
         correctoptionnumber correctnumber answernumber correctindex correctindexes correctindices correctidx answeridx correctkey correctid answerid correctanswerindex correctoptionindex answerindex \
         richtigeantwort richtigeantworten korrekteantwort richtig bonnereponse reponsecorrecte respuestacorrecta \
         correcta respostacorreta rispostacorretta juisteantwoord poprawnaodpowiedz правильныйответ 正确答案 正確答案 正解 \
         정답 correcto correta correcte corretta kuncijawaban answer ans key solution antwort losung loesung reponse respuesta \
         solucion resposta gabarito risposta antwoord odpowiedz ответ відповідь 答案 đápán jawaban cevap answers \
         antworten reponses respuestas respostas risposte ответы svar solutions",
    ),
    (
        Role::Choices,
        "options choices answeroptions answerchoices questionanswers possibleanswers alternatives optionen \
         antwortmoglichkeiten propositions opciones alternativas opcoes opzioni варианты вариантыответов \
         opts opcje alternativ alternativer svarsalternativ moznosti odpowiedzi variants answerlist optionlist choicelist 选项 選項 選択肢 선택지 secenekler",
    ),
    (Role::Reference, "modelanswer sampleanswer back definition meaning translation"),
    (Role::Rubric, "rubric"),
    (Role::Criteria, "criteria"),
    (
        Role::Explanation,
        "explanation explanations answerexplanation rationale generalfeedback feedback erklarung erklaerung explication explicacion explicacao \
         spiegazione uitleg пояснение 解析 explain reason analysis justification justificativa comentario giảithích 解説 해설 объяснение",
    ),
    (
        Role::Category,
        "category topic subject chapter kategoria kategorie thema theme categorie categoria tema категория тема",
    ),
    (Role::Tags, "tags tag keywords"),
    (Role::Settings, "settings"),
    (Role::Image, "image imagelink imageurl questionimage picture bild imagen"),
    (Role::Time, "timelimit timeinseconds time timer timelimitseconds seconds zeitlimit"),
    (Role::Numbering, "no nr n num number id sno srno slno qno qid questionno questionnumber questionid"),
];

/// These come with a number or a letter after them.
const NUMBERED: [(Role, &str); 6] = [
    (
        Role::Choice,
        "option answer choice opt ans alternative answeroption answerchoice response antwort reponse choix opcion \
         respuesta opcao alternativa resposta opzione risposta optie antwoord odpowiedz вариант ответ 选项 選項 選択肢 \
         答案 variant proposition вариантответа відповідь đápán lựachọn pilihan opsi jawaban seçenek cevap 보기 선택지",
    ),
    (Role::Distractor, "incorrect wrong distractor incorrecta incorreta errada falsch"),
    (Role::IsRight, "iscorrect"),
    (Role::Target, "match"),
    (Role::Feedback, "feedback explanation"),
    (Role::Weight, "weight"),
];

/// Before or after a word for a choice, these make it the right one or a wrong one.
const RIGHT: &str = "correct right richtige korrekte bonne correcte correcta correta certa corretta giusta juiste \
    poprawna правильный верный правильна 正确 正確 đúng benar doğru";
const WRONG: &str = "incorrect wrong falsche mauvaise fausse incorrecte incorrecta incorreta errada errata sbagliata \
    foute błędna неправильный неверный 错误 錯誤 sai salah yanlış";
/// A short name that starts with one of these, in whatever form of the word, heads the keys.
const RIGHT_STEMS: &str =
    "correct corret poprawn prawidł richtig korrekt dogru rattsvar riktig spravn soluz soluci правильн верн";
const NOT_KEYS: &str = "count rate percent times feedback explan message reason score point tion";
const MAX_KEY_NAME_BYTES: usize = 34;
const KEY_ENDINGS: [&str; 11] = ["", "s", "id", "ids", "no", "nr", "num", "number", "index", "letter", "text"];

/// Beside a column of keys, these head the choices.
const ANSWERS: [&str; 7] = ["answers", "antworten", "reponses", "respuestas", "respostas", "risposte", "ответы"];

const LANGUAGES: &str = "english german deutsch french francais spanish espanol italian portuguese dutch swedish norwegian \
    danish finnish polish czech russian ukrainian greek latin turkish arabic hebrew hindi chinese japanese korean vietnamese";

static SINGLE_BY_NAME: LazyLock<HashMap<String, (Role, usize)>> = LazyLock::new(|| {
    let keys = qualified(RIGHT).flat_map(|name| KEY_ENDINGS.map(|ending| (format!("{name}{ending}"), (Role::Key, 3))));
    let lists = qualified(WRONG).chain(["distractor".to_owned()]).map(|name| (name + "s", (Role::Distractors, 0)));
    let ranked = |(role, names)| words(names).zip((0..).map(move |rank| (role, rank)));
    let alone = words(RIGHT).map(|name| (name, (Role::Key, 20)));
    keys.chain(lists).chain(alone).chain(SINGLE.into_iter().flat_map(ranked)).collect()
});

static NUMBERED_BY_STEM: LazyLock<HashMap<String, Role>> = LazyLock::new(|| {
    let stems = NUMBERED.into_iter().flat_map(|(role, stems)| words(stems).map(move |stem| (stem, role)));
    stems.chain(qualified(WRONG).map(|stem| (stem, Role::Distractor))).collect()
});

fn words(list: &'static str) -> impl Iterator<Item = String> {
    list.split(' ').map(squeezed)
}

/// Each word for a choice with each of these, in both orders.
fn qualified(qualifiers: &'static str) -> impl Iterator<Item = String> {
    let nouns = NUMBERED.into_iter().filter(|&(role, _)| role == Role::Choice).flat_map(|(_, nouns)| words(nouns));
    nouns.flat_map(move |noun| {
        words(qualifiers).flat_map(move |word| [format!("{word}{noun}"), format!("{noun}{word}")])
    })
}

pub fn is_language(heading: &str) -> bool {
    LANGUAGES.split(' ').any(|language| language == squeezed(heading))
}

pub fn says_answers(heading: &str) -> bool {
    ANSWERS.contains(&&*squeezed(heading))
}

pub enum Heading {
    Single {
        role: Role,
        rank: usize,
    },
    /// `A` is 1.
    Numbered {
        role: Role,
        label: Option<usize>,
    },
}

/// `correctanswer` for `Correct_Answer:`.
pub fn squeezed(text: &str) -> String {
    let start: String = text.trim().chars().take(MAX_NAME_CHARS).collect();
    fold(&start).replace('#', "no").chars().filter(|character| character.is_alphanumeric()).collect()
}

impl Heading {
    pub fn role(&self) -> Role {
        let (Self::Single { role, .. } | Self::Numbered { role, .. }) = self;
        *role
    }

    /// A remark may follow the name, as in `Answer 3 (optional)` and `Question - max 120 characters`.
    pub fn read(text: &str) -> Option<Self> {
        let before_remark = || text.split(['(', '[', '–']).next()?.split(" - ").next();
        Self::named(text).or_else(|| Self::named(before_remark()?))
    }

    fn named(text: &str) -> Option<Self> {
        let name = &*squeezed(text);
        let name = name.strip_suffix("text").filter(|_| !SINGLE_BY_NAME.contains_key(name)).unwrap_or(name);
        // "Option S" is the nineteenth, and "Options" is a plural.
        let has_label_s = text.trim_end().strip_suffix(['s', 'S']).is_some_and(|stem| stem.ends_with([' ', '_']));
        if let Some(&(role, rank)) = SINGLE_BY_NAME.get(name).filter(|_| !has_label_s) {
            return Some(Self::Single { role, rank });
        }
        // The longest stem first, since "incorrecta" is not "incorrect A".
        let ends = name.char_indices().map(|(start, character)| start + character.len_utf8()).rev().take(4);
        let mut labelled = ends.filter_map(|end| Some((*NUMBERED_BY_STEM.get(&name[..end])?, &name[end..])));
        let numbered = labelled.find_map(|(role, rest)| match rest {
            "" => Some(Self::Numbered { role, label: None }),
            "s" if !has_label_s => None,
            _ => Some(Self::Numbered { role, label: Some(label(rest)?) }),
        });
        let bare = label(name).filter(|label| (1..=10).contains(label));
        let says_right = RIGHT_STEMS.split(' ').any(|stem| name.starts_with(stem))
            && !NOT_KEYS.split(' ').any(|word| name.contains(word));
        let key = (says_right && name.len() < MAX_KEY_NAME_BYTES && !name.contains(char::is_numeric))
            .then_some(Self::Single { role: Role::Key, rank: 30 });
        numbered.or(bare.map(|label| Self::Numbered { role: Role::Choice, label: Some(label) })).or(key)
    }
}

/// 2 for `2` and for `b`.
fn label(text: &str) -> Option<usize> {
    match *text.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a') + 1),
        _ => text.parse().ok().filter(|&number| number <= MAX_SLOTS),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Choice,
    /// The learner may tick several, even if only one is right.
    Checkbox,
    TrueFalse,
    Short,
    Number,
    Match,
    Order,
    Open,
    /// Only Blackboard has these in a row.
    Blanks,
    /// A poll or a drawing.
    Ungraded,
}

const TYPES: [(Type, &str); 9] = [
    (
        Type::Choice,
        "mcq mc multiplechoice multichoice choice single singlechoice singleanswer mcqsingle radio quiz multiple \
         qcm qcu choix choixmultiple choixmultiples choixunique einfachauswahl auswahl \
 单选题 单选",
    ),
    (
        Type::Checkbox,
        "checkbox checkboxes multiselect multipleselect multipleresponse multipleanswer multipleanswers mcqmultiple msq multi \
         qrm casesacocher mehrfachauswahl 多选题 多选",
    ),
    (
        Type::TrueFalse,
        "truefalse trueorfalse tf boolean bool vraifaux vraioufaux vf wahrfalsch wahroderfalsch richtigfalsch 判断题 判断",
    ),
    (
        Type::Short,
        "short shortanswer fillintheblank fillintheblanks fillblank fillin fib typing typeanswer \
         reponsecourte qroc kurzantwort",
    ),
    (Type::Number, "number numeric numerical nombre numerique zahl numerisch"),
    (Type::Match, "match matching appariement zuordnung"),
    (Type::Order, "order ordering ordre miseenordre reihenfolge anordnung"),
    (
        Type::Open,
        "open openended essay flashcard longanswer paragraph \
         ouverte reponseouverte questionouverte composition offen offeneantwort offenefrage freitext",
    ),
    (Type::Ungraded, "poll survey draw wordcloud sondage umfrage"),
];

impl Type {
    pub fn named(text: &str) -> Option<Self> {
        let name = squeezed(text);
        TYPES.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|&(named, _)| named)
    }

    pub fn name(self) -> &'static str {
        TYPES.iter().find(|(named, _)| *named == self).and_then(|(_, names)| names.split(' ').next()).unwrap_or("")
    }
}

/// The key of a statement that is to be judged.
pub fn judgement(key: &str) -> Option<bool> {
    match key.trim_matches(['.', '。', '*', '\u{fe0f}', ' ']) {
        "✔" | "✓" | "√" | "✅" => Some(true),
        "❌" | "✗" | "✘" | "×" => Some(false),
        word => truth(word),
    }
}

/// Reads the mark that says whether a choice is right.
pub fn is_right(mark: &str) -> Option<bool> {
    truth(mark).or_else(|| match mark.to_lowercase().as_str() {
        "correct" | "right" | "yes" | "y" | "x" | "1" => Some(true),
        "incorrect" | "wrong" | "no" | "n" | "0" => Some(false),
        _ => None,
    })
}

/// Reads `TRUE` and `FALSE`, as spreadsheets in several languages save them.
pub fn truth(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "wahr" | "vrai" | "verdadero" | "verdadeiro" | "vero" | "waar" | "истина" | "正确" | "对" | "đúng" => {
            Some(true)
        }
        "false" | "falsch" | "faux" | "falso" | "onwaar" | "ложь" | "错误" | "错" | "sai" => Some(false),
        _ => None,
    }
}
