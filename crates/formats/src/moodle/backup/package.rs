//! A backup is a gzipped tar, or from older sites a zip. Most of it is the course, which is passed over and never held.

use std::collections::HashMap;
use std::io::{self, Read};
use std::ops::ControlFlow;

use flate2::read::MultiGzDecoder;
use quizhall_core::t;

use crate::archive::{self, Archive};
use crate::{MAX_UNPACKED_BYTES, Unreadable};

pub const MANIFEST: &str = "moodle_backup.xml";
pub const QUESTIONS: &str = "questions.xml";
/// Moodle starts a tar with this, and may end it with the manifest.
const INDEX: &str = ".ARCHIVE_INDEX";

pub fn is_backup(bytes: &[u8]) -> bool {
    if archive::is_zip(bytes) {
        return archive::names(bytes).iter().any(|name| name == MANIFEST);
    }
    let stop_at_sign = &mut |name: &str, _, _: &mut dyn Read| {
        // With these, one that is cut short before its manifest is known too.
        let is_sign = [INDEX, MANIFEST].contains(&name) || name.starts_with("activities/") && name.ends_with(".xml");
        Ok(if is_sign { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };
    is_gzip(bytes) && each_in_tar(bytes, stop_at_sign).is_ok_and(|end| end.is_break())
}

fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

/// The files whose names are wanted.
pub fn unpack(bytes: &[u8], is_wanted: &dyn Fn(&str) -> bool) -> Result<HashMap<String, Vec<u8>>, Unreadable> {
    let mut files = HashMap::new();
    if archive::is_zip(bytes) {
        let mut zip = Archive::open(bytes)?;
        for (index, name) in zip.entries().filter(|(_, name)| is_wanted(name)).collect::<Vec<_>>() {
            files.insert(name, zip.read(index)?);
        }
        return Ok(files);
    }
    if !is_gzip(bytes) {
        return Err(Unreadable(t!("The file is not a Moodle backup, which is a gzipped tar or a zip.").to_owned()));
    }
    let keep = &mut |name: &str, size, file: &mut dyn Read| {
        if is_wanted(name) {
            let mut content = Vec::with_capacity(size);
            file.read_to_end(&mut content)?;
            files.insert(name.to_owned(), content);
        }
        Ok(ControlFlow::Continue(()))
    };
    each_in_tar(bytes, keep).map(|_| files)
}

/// Is given a file's name, size and content.
type Visit<'a> = &'a mut dyn FnMut(&str, usize, &mut dyn Read) -> io::Result<ControlFlow<()>>;

fn each_in_tar(bytes: &[u8], visit: Visit) -> Result<ControlFlow<()>, Unreadable> {
    let limit = MAX_UNPACKED_BYTES as u64;
    let (mut unpacked, mut claims_more) = (MultiGzDecoder::new(bytes).take(limit + 1), false);
    let mut walk = || {
        // Otherwise the library reads a long name into memory whole. The names that matter here are short.
        for entry in tar::Archive::new(&mut unpacked).entries()?.raw(true) {
            let mut entry = entry?;
            claims_more = entry.raw_file_position().saturating_add(entry.size()) > limit;
            if claims_more {
                return Ok(ControlFlow::Continue(()));
            }
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let size = usize::try_from(entry.size()).unwrap_or_default();
            if visit(name.trim_start_matches("./"), size, &mut entry)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        // The checksum is at the very end.
        io::copy(&mut unpacked, &mut io::sink()).map(|_| ControlFlow::Continue(()))
    };
    let end = walk();
    if claims_more || unpacked.limit() == 0 {
        return Err(Unreadable(t!(
            "The backup unpacks to more than the limit of {max} MiB. \
             Back up only the quiz or the question bank, without users.",
            max = limit >> 20
        )));
    }
    // The library's message may quote the damaged bytes.
    end.map_err(|_| Unreadable(t!("The backup is damaged or cut short. Download it again.").to_owned()))
}
