//! Which format a file is in.

use crate::fence::unfenced;
use crate::{Format, Unreadable, aiken, anki, decode, gift, markdown, moodle, opentdb, qti, sheet, yaml};

/// Enough to get past a long preface, and little enough that every format can look at it.
const SAMPLE_BYTES: usize = 256 * 1024;

type Recogniser = fn(&str) -> bool;

/// The more particular a format's signs, the earlier it comes: a question's text may quote any other format.
const BY_CONTENT: [(Format, Recogniser); 10] = [
    (Format::MoodleXml, moodle::recognises),
    (Format::Qti, qti::recognises),
    (Format::OpenTdb, opentdb::recognises),
    (Format::Anki, anki::has_headers),
    (Format::Yaml, yaml::recognises),
    (Format::Csv, sheet::recognises),
    (Format::Markdown, markdown::recognises),
    (Format::Aiken, aiken::recognises),
    (Format::Gift, gift::recognises),
    (Format::Anki, anki::recognises),
];

pub fn format_of(bytes: &[u8], file_name: &str) -> Result<Format, Unreadable> {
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
