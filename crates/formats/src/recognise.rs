//! Which format a file is in.

use crate::fence::unfenced;
use crate::{
    Format, Unreadable, anki, blackboard, brightspace, decode, gift, lettered, moodle, opentdb, qti, quizlet, sheet,
    yaml,
};
use crate::foreign::{self, Wanted};

/// Enough to get past a long preface, and little enough that every format can look at it.
const SAMPLE_BYTES: usize = 256 * 1024;

type Recogniser = fn(&str) -> bool;

/// The more particular a format's signs, the earlier it comes: a question's text may quote any other format.
const BY_CONTENT: [(Format, Recogniser); 13] = [
    (Format::MoodleXml, moodle::recognises),
    (Format::Qti, qti::recognises),
    (Format::OpenTdb, opentdb::recognises),
    (Format::Anki, anki::has_headers),
    (Format::Yaml, yaml::recognises),
    (Format::Brightspace, brightspace::recognises),
    (Format::Blackboard, blackboard::recognises),
    (Format::Csv, sheet::recognises),
    (Format::Aiken, lettered::recognises_plain),
    (Format::Markdown, lettered::recognises_markdown),
    (Format::Gift, gift::recognises),
    (Format::Anki, anki::recognises),
    (Format::Quizlet, quizlet::recognises),
];

pub fn format_of(bytes: &[u8], file_name: &str) -> Result<Format, Unreadable> {
    if crate::word::is_document(bytes) {
        return Ok(Format::Docx);
    }
    foreign::refuse(bytes, Wanted::Questions)?;
    if sheet::is_workbook(bytes) {
        return Ok(Format::Xlsx);
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Ok(Format::Qti);
    }
    let text = unfenced(decode::text(bytes)?);
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let by_content: Vec<Format> =
        BY_CONTENT.iter().filter(|(_, recognises)| recognises(sample)).map(|&(format, _)| format).collect();
    // The name settles a tie. When nothing matches, the named format's reader can say best what is wrong.
    let by_name = file_name.rsplit_once('.').and_then(|(_, extension)| Format::named(extension).ok());
    // Nearly any two columns would pass for cards, so the ending counts for more.
    let by_content: Vec<Format> = by_content
        .into_iter()
        .filter(|&format| format != Format::Quizlet || by_name.is_none_or(|named| named == Format::Csv))
        .collect();
    let is_json = |format: &Format| *format == Format::Yaml && by_content.contains(&Format::OpenTdb);
    let agreed = by_name.filter(|format| by_content.contains(format) && !is_json(format));
    agreed.or(by_content.first().copied()).or(by_name).ok_or_else(|| {
        if sample.trim().is_empty() {
            return Unreadable::no_questions();
        }
        let formats: Vec<&str> = Format::ALL.iter().map(|format| format.as_str()).collect();
        Unreadable(format!(
            "The file's format was not recognised. If it is one of these, name it: {}.",
            formats.join(", ")
        ))
    })
}
