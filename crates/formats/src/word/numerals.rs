//! A number as a list shows it (ECMA-376, 17.18.59).

const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";
const RUSSIAN: &str = "абвгдежзиклмнопрстуфхцчшщыэюя";
const GREEK: &str = "αβγδεζηθικλμνξοπρστυφχψω";
/// Beyond this, letters and Roman numerals would grow without bound.
const MAX_SPELLED: u32 = 780;

/// A kind that is not known, or has run out of signs, gives plain digits.
pub fn numeral(number: u32, kind: &str) -> String {
    spelled(number, kind).unwrap_or_else(|| number.to_string())
}

fn spelled(number: u32, kind: &str) -> Option<String> {
    let index = number.checked_sub(1).filter(|&index| index < MAX_SPELLED)? as usize;
    let one_of = |signs: &str| signs.chars().nth(index).map(String::from);
    let from = |first: char, count: usize| (first..).take(count).nth(index).map(String::from);
    // After z come aa, bb and cc.
    let letter = |letters: &str| {
        Some(letters.chars().cycle().nth(index)?.to_string().repeat(1 + index / letters.chars().count()))
    };
    let digits =
        |zero: char| number.to_string().chars().map(|digit| (zero..).nth(digit.to_digit(10)? as usize)).collect();
    match kind {
        "none" => Some(String::new()),
        "lowerLetter" => letter(LATIN),
        "upperLetter" => letter(&LATIN.to_uppercase()),
        "russianLower" => letter(RUSSIAN),
        "russianUpper" => letter(&RUSSIAN.to_uppercase()),
        greek if greek.starts_with('α') => letter(GREEK),
        greek if greek.starts_with('Α') => letter(&GREEK.to_uppercase()),
        "lowerRoman" => Some(roman(number)),
        "upperRoman" => Some(roman(number).to_uppercase()),
        "decimalZero" => Some(format!("{number:02}")),
        "decimalFullWidth" | "decimalFullWidth2" => digits('０'),
        "thaiNumbers" => digits('๐'),
        "hindiNumbers" => digits('०'),
        "decimalEnclosedCircle" | "decimalEnclosedCircleChinese" => from('①', 20),
        "decimalEnclosedParen" => from('⑴', 20),
        "decimalEnclosedFullstop" => from('⒈', 20),
        "ideographTraditional" => one_of("甲乙丙丁戊己庚辛壬癸"),
        "ganada" => one_of("가나다라마바사아자차카타파하"),
        "chosung" => one_of("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
        "aiueo" | "aiueoFullWidth" => one_of("アイウエオカキクケコサシスセソ"),
        "iroha" | "irohaFullWidth" => one_of("イロハニホヘトチリヌルヲ"),
        "thaiLetters" => one_of("กขคงจฉชซฌญ"),
        "arabicAlpha" => one_of("أبتثجحخدذر"),
        "arabicAbjad" => one_of("أبجدهوزحطي"),
        "hebrew1" | "hebrew2" => one_of("אבגדהוזחטי"),
        "chineseCounting"
        | "chineseCountingThousand"
        | "japaneseCounting"
        | "taiwaneseCounting"
        | "taiwaneseCountingThousand" => chinese(number),
        _ => None,
    }
}

fn roman(mut number: u32) -> String {
    let values = [500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut roman = String::new();
    for (value, sign) in values.into_iter().zip("d cd c xc l xl x ix v iv i".split(' ')) {
        roman += &sign.repeat((number / value) as usize);
        number %= value;
    }
    roman
}

fn chinese(number: u32) -> Option<String> {
    let digit = |digit: u32| ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"][digit as usize % 10];
    match number {
        ..10 => Some(digit(number).to_owned()),
        10..20 => Some(format!("十{}", digit(number))),
        20..100 => Some(format!("{}十{}", digit(number / 10), digit(number))),
        _ => None,
    }
}
