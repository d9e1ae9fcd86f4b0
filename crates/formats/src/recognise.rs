//! Which format a file is in.

use crate::fence::unfenced;
use crate::foreign::{self, Wanted};
use crate::lettered::recognise::{self as lettered, Evidence};
use crate::{
    Format, Unreadable, anki, archive, blackboard, brightspace, decode, gift, moodle, opentdb, qti, quizlet, sheet,
    word, yaml,
};

/// Enough to get past a long preface, and little enough that every format can look at it.
const SAMPLE_BYTES: usize = 256 * 1024;

type Recogniser = fn(&str) -> bool;

/// The more particular a format's signs, the earlier it comes: a question's text may quote any other format.
const BY_CONTENT: [(Format, Recogniser); 16] = [
    (Format::MoodleXml, moodle::recognises),
    (Format::Qti, qti::recognises),
    (Format::OpenTdb, opentdb::recognises),
    (Format::Anki, anki::has_headers),
    (Format::Yaml, yaml::recognises),
    (Format::Brightspace, brightspace::recognises),
    (Format::Blackboard, blackboard::recognises),
    (Format::Csv, sheet::recognises),
    (Format::Aiken, |sample| lettered::plain(sample) == Evidence::Keys),
    (Format::Markdown, |sample| lettered::markdown(sample) == Evidence::Keys),
    (Format::Gift, gift::recognises),
    (Format::Anki, anki::recognises),
    (Format::Csv, sheet::recognises_bare),
    (Format::Aiken, |sample| lettered::plain(sample) == Evidence::Choices),
    (Format::Markdown, |sample| lettered::markdown(sample) == Evidence::Choices),
    (Format::Quizlet, quizlet::recognises),
];

/// The format of a file that is not text. One that no reader takes is refused.
fn packed_format(bytes: &[u8]) -> Result<Option<Format>, Unreadable> {
    if word::is_document(bytes) {
        return Ok(Some(Format::Docx));
    }
    if moodle::is_backup(bytes) {
        return Ok(Some(Format::Mbz));
    }
    if anki::package::recognises(bytes) {
        return Ok(Some(Format::Apkg));
    }
    foreign::refuse(bytes, Wanted::Questions)?;
    Ok(if sheet::is_workbook(bytes) { Some(Format::Xlsx) } else { archive::is_zip(bytes).then_some(Format::Qti) })
}

fn named(file_name: &str) -> Option<Format> {
    file_name.rsplit_once('.').and_then(|(_, extension)| Format::named(extension).ok())
}

pub fn format_of(bytes: &[u8], file_name: &str, said: Option<Format>) -> Result<Format, Unreadable> {
    if let Some(said) = said {
        return match said {
            // The reader of Word files would only say that the file is damaged.
            Format::Docx => packed_format(bytes).map(|_| said),
            Format::Anki if anki::package::recognises(bytes) => Ok(Format::Apkg),
            _ => Ok(said),
        };
    }
    // The reader of QTI would take a package that was cut short.
    if archive::is_zip(bytes) && named(file_name) == Some(Format::Apkg) && archive::Glance::at(bytes).is_none() {
        return Ok(Format::Apkg);
    }
    if let Some(format) = packed_format(bytes)? {
        return Ok(format);
    }
    let text = unfenced(decode::text(bytes)?);
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    // The name settles a tie. When nothing matches, the named format's reader can say best what is wrong.
    let by_name = named(file_name);
    let fits = |&&(format, recognises): &&(Format, Recogniser)| match format {
        // Nearly any two columns would pass for cards, so the name counts for more.
        Format::Quizlet if by_name.is_some_and(|named| named != Format::Csv) => false,
        _ => recognises(sample),
    };
    let is_named = |&&(format, _): &&(Format, Recogniser)| {
        by_name == Some(format) || by_name == Some(Format::Yaml) && format == Format::OpenTdb
    };
    let by_content = BY_CONTENT.iter().filter(is_named).chain(&BY_CONTENT).find(fits);
    by_content.map(|&(format, _)| format).or(by_name).ok_or_else(if sample.trim().is_empty() {
        Unreadable::no_questions
    } else {
        Unreadable::unrecognised
    })
}
