//! Which of a class list's columns hold what. Offices export many more than we need, with similar titles.

use quizhall_core::text::{excerpt, fold, words_in};

use super::canvas;
use crate::table::Row;

/// Titles, folded and without spaces or punctuation. In each list, an earlier one wins.
const EMAIL: &[&str] = &[
    "email",
    "emailaddress",
    "mail",
    "courriel",
    "correo",
    "adresseelectronique",
    "почта",
    "邮箱",
    "郵箱",
    "邮件",
    "郵件",
    "电邮",
    "電郵",
    "信箱",
];
const FIRST_NAME: &[&str] =
    &["firstname", "first", "givenname", "forename", "vorname", "prenom", "voornaam", "имя", "名", "名字"];
const LAST_NAME: &[&str] = &[
    "lastname",
    "last",
    "surname",
    "familyname",
    "nachname",
    "familienname",
    "nomdefamille",
    "apellido",
    "cognome",
    "sobrenome",
    "achternaam",
    "фамилия",
    "姓",
    "姓氏",
];
/// Long enough to be known among other words, as in "Last name (family name)".
const SURNAME_ANYWHERE: &[&str] = &["lastname", "surname", "familyname", "nachname", "primerapellido"];
const NAME: &[&str] = &[
    "name",
    "fullname",
    "displayname",
    "nom",
    "nomcomplet",
    "nombre",
    "nombrecompleto",
    "nome",
    "naam",
    "фио",
    "姓名",
    "全名",
];
/// Known among other words, as in "姓名 (Name)".
const NAME_ANYWHERE: &[&str] = &["姓名"];
const STUDENT: &[&str] = &["student", "学生", "學生"];
const EXTRA_TIME: &[&str] = &[
    "extratime",
    "extramin",
    "additionaltime",
    "timebonus",
    "extendedtime",
    "zusatzzeit",
    "zeitzuschlag",
    "nachteilsausgleich",
    "tempssup",
    "tierstemps",
    "tiempoextra",
    "tiempoadicional",
    "tempoextra",
    "extratijd",
    "extratid",
    "额外时间",
    "額外時間",
    "延长时间",
    "延長時間",
    "加时",
    "加時",
];
/// What may stand before a title without changing what it means.
const QUALIFIERS: &[&str] = &["students", "student", "pupil", "legal", "preferred", "学生", "學生", "电子", "電子"];
/// A column with one of these is about somebody or something else.
const NOT_THE_STUDENTS: &[&str] = &[
    "parent",
    "guardian",
    "mother",
    "father",
    "emergency",
    "teacher",
    "instructor",
    "tutor",
    "advis",
    "mailing",
    "eltern",
    "erziehung",
    "lehrer",
    "tuteur",
    "responsable",
    "padre",
    "madre",
    "родител",
    "家长",
    "家長",
    "监护",
    "監護",
    "父",
    "母",
    "紧急",
    "緊急",
    "师",
    "師",
    "班主任",
    "辅导员",
];

struct Title {
    column: usize,
    written: String,
    folded: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact(usize),
    /// With a qualifier, or in the plural.
    Qualified(usize),
    /// Among other words, as in "University e-mail".
    Partial,
}

impl Title {
    fn fit(&self, known: &[&str]) -> Option<Fit> {
        let bare = QUALIFIERS.iter().fold(&*self.folded, |title, word| title.strip_prefix(word).unwrap_or(title));
        let position = |title: &str| known.iter().position(|word| *word == title);
        let qualified = || position(bare).or_else(|| position(bare.strip_suffix('s')?)).map(Fit::Qualified);
        let partial = || known.iter().any(|word| self.folded.contains(word)).then_some(Fit::Partial);
        position(&self.folded).map(Fit::Exact).or_else(qualified).or_else(partial)
    }
}

fn names_unit_of_time(title: &str) -> bool {
    let is_unit = |word: &String| {
        matches!(word.as_str(), "min" | "mins" | "h" | "hr" | "hrs")
            || ["minut", "hour", "stunde", "heure", "hora"].iter().any(|unit| word.starts_with(unit))
    };
    words_in(title).iter().any(is_unit) || ["分钟", "分鐘", "小时", "小時"].iter().any(|unit| title.contains(unit))
}

pub struct Header {
    pub email: usize,
    /// The given name's column comes first.
    pub names: Vec<usize>,
    pub extra: Option<usize>,
    pub counts_time: bool,
    /// The columns of the login and of the id, if this is a Canvas gradebook.
    pub canvas: Option<(usize, Option<usize>)>,
    /// Two titles that fit one role equally well.
    pub rivals: Option<[String; 2]>,
    titles: Vec<Title>,
}

impl Header {
    pub fn read(row: &Row) -> Option<Self> {
        let title = |column, text: &str| {
            // The sign keeps "Student #" from being the column "Student".
            let folded = fold(text).chars().filter(|&found| found.is_alphanumeric() || found == '#').collect();
            Title { column, written: excerpt(text), folded }
        };
        let titles: Vec<Title> = row.cells.iter().map(|cell| title(cell.column, &cell.text)).collect();
        let is_candidate = |title: &&Title| {
            !row.text(title.column).contains('@') && !NOT_THE_STUDENTS.iter().any(|word| title.folded.contains(word))
        };
        let column_of =
            |known: &[&str]| titles.iter().find(|title| known.contains(&&*title.folded)).map(|title| title.column);
        let canvas = column_of(canvas::LOGIN).map(|login| (login, column_of(&["id"])));
        // A column has one role, or a header that was split at the wrong separator would pass as one long title.
        let (mut rivals, mut taken) = (None, Vec::new());
        let mut best = |known: &[&str], takes_partial: bool| {
            // A gradebook has a column for each assignment, which may be called "Writing an email".
            let takes_partial = takes_partial && canvas.is_none();
            let fits = titles
                .iter()
                .filter(is_candidate)
                .filter(|title| !taken.contains(&title.column))
                .filter_map(|title| Some((title.fit(known)?, title)));
            let mut fits: Vec<_> = fits.filter(|(fit, _)| takes_partial || *fit != Fit::Partial).collect();
            fits.sort_by_key(|(fit, _)| *fit);
            if let [(fit, one), (next, other), ..] = fits[..]
                && fit == next
            {
                rivals = Some([one.written.clone(), other.written.clone()]);
            }
            fits.first().map(|(_, title)| title.column).inspect(|&column| taken.push(column))
        };

        let email = best(EMAIL, true).or_else(|| best(canvas::LOGIN, false))?;
        let first = best(FIRST_NAME, false);
        let last = best(LAST_NAME, false).or_else(|| best(SURNAME_ANYWHERE, true));
        let names = match (first, last) {
            (Some(first), Some(last)) => vec![first, last],
            // A surname's column is often just "Name", and a given name's "Nombre".
            (first, last) => match (first, last, best(NAME, false).or_else(|| best(NAME_ANYWHERE, true))) {
                (Some(first), _, Some(last)) | (_, Some(last), Some(first)) => vec![first, last],
                (_, _, whole) => vec![whole.or_else(|| best(STUDENT, false)).or(first).or(last)?],
            },
        };
        let extra = best(EXTRA_TIME, true).or_else(|| best(&["extra"], false));
        let counts_time = extra.is_some_and(|column| names_unit_of_time(row.text(column)));
        Some(Self { email, names, extra, counts_time, canvas, rivals, titles })
    }

    /// Beside a column of half names, one that mostly repeats them holds whole names, and is enough.
    pub fn prefer_whole_names(&mut self, rows: &[Row]) {
        let [one, other] = self.names[..] else { return };
        for (half, whole) in [(one, other), (other, one)] {
            let repeats = |row: &&Row| {
                let (half, whole) = (words_in(row.text(half)), words_in(row.text(whole)));
                (1..whole.len()).contains(&half.len()) && (whole.starts_with(&half) || whole.ends_with(&half))
            };
            if 2 * rows.iter().filter(repeats).count() > rows.iter().filter(|row| !row.text(half).is_empty()).count() {
                self.names = vec![whole];
            }
        }
    }

    pub fn ignored(&self) -> Vec<String> {
        let is_used =
            |column: usize| column == self.email || self.names.contains(&column) || Some(column) == self.extra;
        self.titles.iter().filter(|title| !is_used(title.column)).map(|title| title.written.clone()).collect()
    }
}
