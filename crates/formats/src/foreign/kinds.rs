//! What is said of each kind of file.

use quizhall_core::t;

use super::Wanted;
use crate::Unreadable;

/// It is worded when it is needed, in its reader's language.
type Sentence = fn() -> &'static str;

/// What the file is, what to do with it if it holds questions, and what to do if it holds a class list.
pub struct Kind(Sentence, Sentence, Sentence);

impl Kind {
    pub fn refusal(self, wanted: Wanted) -> Unreadable {
        let Self(what, for_questions, for_class_list) = self;
        let advice = match wanted {
            Wanted::Questions => for_questions,
            Wanted::ClassList => for_class_list,
        };
        Unreadable(format!("{} {}", what(), advice()))
    }
}

const COPY_TEXT: Sentence = || t!("Copy its questions, and import them as text.");
const SAVE_AS_DOCX: Sentence = || t!("Open it and save it as a Word document (.docx), then import that.");
const SAVE_AS_XLSX: Sentence = || t!("Open it and save it as .xlsx, then import that.");
const PICK_ANOTHER: Sentence =
    || t!("Choose a file of questions, such as a spreadsheet, a Word document or a text file.");
const UNPACK: Sentence = || t!("Unpack it, and import the file that you need from it.");
const COPY_TABLE: Sentence = || t!("Copy its names and addresses into a spreadsheet, and import that.");
const PICK_LIST: Sentence = || t!("A class list must be a CSV, XLSX or ODS file.");

const fn for_both(what: Sentence, advice: Sentence) -> Kind {
    Kind(what, advice, advice)
}

pub const PDF: Kind = Kind(
    || t!("This is a PDF."),
    || t!("Import the document that it was made from, or copy its questions and import them as text."),
    COPY_TABLE,
);
/// Questions are refused as this only when they were said to be in another format.
pub const WORD: Kind = Kind(|| t!("This is a Word document."), || t!("Import it without naming a format."), COPY_TABLE);
pub const OLD_WORD: Kind = Kind(|| t!("This is a Word document in the old .doc format."), SAVE_AS_DOCX, COPY_TABLE);
pub const RTF: Kind = Kind(|| t!("This is a Rich Text (RTF) document."), SAVE_AS_DOCX, COPY_TABLE);
pub const ODT: Kind = Kind(|| t!("This is an OpenDocument text (.odt)."), SAVE_AS_DOCX, COPY_TABLE);
pub const SLIDES: Kind = Kind(|| t!("This is a PowerPoint or other slide presentation."), COPY_TEXT, COPY_TABLE);
pub const LATEX: Kind = Kind(
    || t!("This is a LaTeX document."),
    || t!("Typeset it, then copy its questions and import them as text."),
    COPY_TABLE,
);
pub const BOOK: Kind = Kind(|| t!("This is an e-book."), COPY_TEXT, PICK_LIST);
pub const WEB_PAGE: Kind = Kind(
    || t!("This is a web page (HTML)."),
    || {
        t!("If it shows the questions, copy them from your browser and import them as text. \
             If it offers a file, download that.")
    },
    || {
        t!("If it shows the class list, copy that into a spreadsheet and import it. \
             If it offers a file, download that.")
    },
);
pub const IWORK: Kind = Kind(
    || t!("This is a file of Apple Pages, Numbers or Keynote."),
    || t!("Export it to Word or Excel from the File menu, then import that."),
    || t!("Export it from Numbers to Excel or CSV, then import that."),
);

pub const OLD_EXCEL: Kind = for_both(|| t!("This is an Excel workbook in the old .xls format."), SAVE_AS_XLSX);
pub const OTHER_WORKBOOK: Kind =
    for_both(|| t!("This is an Excel workbook in its binary or its 2003 XML format."), SAVE_AS_XLSX);
pub const OLD_OFFICE: Kind = Kind(
    || t!("This is a file in an old Microsoft Office format."),
    || t!("Open it and save it as .docx or .xlsx, then import that."),
    SAVE_AS_XLSX,
);
pub const FLAT_OPEN_DOCUMENT: Kind = Kind(
    || t!("This is a flat OpenDocument file."),
    || t!("Open it and save it as .docx or .xlsx, then import that."),
    SAVE_AS_XLSX,
);
pub const PROTECTED: Kind = for_both(
    || t!("This is an Office file that is protected by a password."),
    || t!("Save a copy without the password, and import that."),
);

pub const QTI_3: Kind =
    Kind(|| t!("This is in QTI 3."), || t!("Export the questions again as QTI 2.1 or 1.2."), PICK_LIST);
pub const BLACKBOARD_POOL: Kind = Kind(
    || t!("This is a Blackboard pool in its old export format."),
    || t!("Import it into Blackboard and export it again, or use Blackboard's tab-delimited text for questions."),
    PICK_LIST,
);
pub const SCORM: Kind = Kind(
    || t!("This is a SCORM package."),
    || t!("Export the questions from the tool that made it, as QTI or as a spreadsheet."),
    PICK_LIST,
);
pub const H5P: Kind = Kind(
    || t!("This is an H5P activity."),
    || t!("Open it in its editor, copy its questions, and import them as text."),
    PICK_LIST,
);
pub const ANKI: Kind = Kind(|| t!("This is an Anki package."), || t!("Import it without naming a format."), PICK_LIST);
pub const SQLITE: Kind =
    for_both(|| t!("This is an SQLite database."), || t!("Export the table that you need as CSV, and import that."));

pub const ZIP: Kind = for_both(|| t!("This is a zip of other files."), UNPACK);
pub const RAR: Kind = for_both(|| t!("This is a RAR archive."), UNPACK);
pub const SEVEN_ZIP: Kind = for_both(|| t!("This is a 7z archive."), UNPACK);
pub const GZIP: Kind = for_both(|| t!("This is a gzip archive."), UNPACK);
pub const ARCHIVE: Kind = for_both(|| t!("This is an archive of other files."), UNPACK);

pub const LFS_POINTER: Kind = for_both(
    || t!("This is a Git LFS pointer, which only stands for the real file."),
    || t!("Download the file from its page in the repository, or run 'git lfs pull'."),
);
pub const SHORTCUT: Kind =
    for_both(|| t!("This is a shortcut to a web address."), || t!("Open it, and download the file that it leads to."));

pub const PICTURE: Kind = Kind(
    || t!("This is a picture."),
    || t!("If it shows questions, have its text recognised, and import that text."),
    PICK_LIST,
);
pub const SOUND: Kind = Kind(|| t!("This is a sound recording."), PICK_ANOTHER, PICK_LIST);
pub const VIDEO: Kind = Kind(|| t!("This is a video."), PICK_ANOTHER, PICK_LIST);
pub const FONT: Kind = Kind(|| t!("This is a font."), PICK_ANOTHER, PICK_LIST);
pub const PROGRAM: Kind = Kind(|| t!("This is a program."), PICK_ANOTHER, PICK_LIST);
