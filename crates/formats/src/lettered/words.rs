//! The words by which people mark the parts of a question, in many languages, as parts of patterns.

use regex::{Captures, Regex, RegexBuilder};

pub const QUESTION: &str = "question|ques|qn|q|frage|aufgabe|pregunta|pergunta|questão|questao|domanda|quesito|vraag|\
    pytanie|soru|soal|câu hỏi|câu|вопрос|питання|задание|завдання|otázka|问题|問題|题目|題目|题干|問|문제|प्रश्न|प्र|سؤال";

/// These are followed by nothing but a key.
pub const KEY: &str = "(?:(?:the )?(?:correct|right|suggested|final|best) )?answer(?:s|\\(s\\))?(?: key)?|(?:correct )?ans|\
    (?:the )?(?:correct|right) (?:option|choice)s?|(?:richtige |korrekte )?antwort(?:en)?|\
    (?:la )?(?:bonnes? )?r[ée]ponses?(?: correctes?)?|(?:la )?respuestas?(?: correctas?)?|opción correcta|\
    (?:a )?respostas?(?: corretas?| certa)?|alternativa correta|gabarito|rispost[ae](?: corrett[ae]| esatta)?|\
    (?:juiste )?antwoord|(?:poprawna |prawidłowa )?odpowied(?:ź|zi)|(?:правильны[йе] |верны[йе] )?ответы?|\
    (?:правильн[аі] )?відповід[ьі]|(?:bảng )?đáp án(?: đúng)?|(?:kunci )?jawaban(?: benar)?|(?:doğru )?cevap|\
    (?:正确|正確|参考|參考|标准|標準)?答案|正解|解答|答|correcta|correta|corretta|정답|الإجابة(?: الصحيحة)?|उत्तर";

/// These are a key only before a letter.
pub const DOUBTFUL_KEY: &str = "correct|right|key|solution|sol|lösung|richtig|solución|solucion|soluzione|\
    poprawna|benar|kunci|chọn|đa|đ/a|resp|r|ключ";

/// These head a list of keys, alone or among other words.
pub const KEY_LIST: &str = "answer|solution|\\bkeys?\\b|lösung|antworten|r[ée]ponses|corrigé|correction|respuestas|soluci|\
    gabarito|respostas|risposte|soluzioni|odpowiedzi|ответы|ключ|відповіді|đáp án|kunci|cevap|答案|解答|정답";

pub const EXPLANATION: &str = "explanations?|explain|rationale|feedback|reason(?:ing)?|justification|erklärung|\
    begründung|explication|explicaci[óo]n|justificaci[óo]n|explicação|justificativa|comentário|spiegazione|uitleg|\
    wyjaśnienie|объяснение|пояснение|пояснення|giải thích|lời giải|hướng dẫn giải|pembahasan|penjelasan|açıklama|\
    (?:答案|试题)?解析|解释|解説|해설";

pub const NOTE: &str = "references?|sources?|solution|note|hint|why|incorrect answers?|wrong answers?|知识点";

/// On a page that was copied after a test, these are about the learner and not the question.
pub const OWN_RESULT: &str = "(?:your|my) answer|我的答案|分值|得分";

pub const OPTIONS: &str = "options|choices|answer (?:options|choices)|optionen|opciones|opções|alternativas|opzioni|\
    варианты(?: ответов)?|选项|選項|選択肢";

/// As in `(correct)` after a choice.
pub const RIGHT: &str = "correct(?: answer)?|right answer|answer|richtig|correcte|bonne réponse|correct[ao]|corret[ao]|\
    corrett[ao]|правильн\\w+(?: ответ| відповідь)?|верно|đúng|đáp án đúng|正确答案|正解|정답";

pub const SECTION: &str = "(?:part|section|chapter|unit|module|teil|kapitel|partie|parte|tema|phần|chương|глава|раздел|\
    розділ|тема) +(?:[0-9]+|[ivx]+|[a-e])\\b|\
    (?:multiple.choice|true(?: or |/)false|short.answers?|fill in the blanks?)(?: questions)?:?$|第.{1,4}[章节部讲篇]|[一二三四五六七八九十]{1,2}[、.．]";

/// Compiled on first use, without regard to letter case.
pub struct Pattern(std::sync::LazyLock<Option<Regex>>);

pub fn compiled(pattern: &str) -> Option<Regex> {
    // Text that was copied from a web page has no-break spaces.
    let built = RegexBuilder::new(&pattern.replace(' ', "[ \u{a0}]")).case_insensitive(true).build();
    debug_assert!(built.is_ok(), "{built:?}");
    built.ok()
}

impl Pattern {
    pub const fn new(compile: fn() -> Option<Regex>) -> Self {
        Self(std::sync::LazyLock::new(compile))
    }

    pub fn captures<'t>(&self, text: &'t str) -> Option<Captures<'t>> {
        self.0.as_ref()?.captures(text)
    }

    pub fn all<'t>(&self, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
        self.0.iter().flat_map(move |pattern| pattern.captures_iter(text))
    }

    pub fn find(&self, text: &str) -> Option<std::ops::Range<usize>> {
        self.0.as_ref()?.find(text).map(|found| found.range())
    }

    pub fn fits(&self, text: &str) -> bool {
        self.0.as_ref().is_some_and(|pattern| pattern.is_match(text))
    }
}

macro_rules! pattern {
    ($name:ident, $($source:tt)+) => {
        static $name: $crate::lettered::words::Pattern =
            $crate::lettered::words::Pattern::new(|| $crate::lettered::words::compiled(&format!($($source)+)));
    };
}
pub(super) use pattern;
