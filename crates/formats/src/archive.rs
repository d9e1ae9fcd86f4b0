//! Zip files, which may unpack to far more than they seem to hold.

use std::io::{self, Cursor, Read, Write};

use quizhall_core::{language, t};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::{MAX_QUESTIONS, MAX_UNPACKED_BYTES, Unreadable};

/// A package may have a file for each question, and pictures besides.
const MAX_ENTRIES: usize = MAX_QUESTIONS + 50_000;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// The names in a zip, with nothing unpacked. What is no zip has none.
pub fn names(bytes: &[u8]) -> Vec<String> {
    let archive = ZipArchive::new(Cursor::new(bytes)).map(|zip| Archive { zip });
    archive.iter().flat_map(Archive::entries).map(|(_, name)| name).collect()
}

/// A look into a zip that unpacks next to nothing, to tell what kind of file it is.
pub struct Glance<'a>(Archive<'a>);

impl<'a> Glance<'a> {
    pub fn at(bytes: &'a [u8]) -> Option<Self> {
        is_zip(bytes).then(|| ZipArchive::new(Cursor::new(bytes)).ok().map(|zip| Self(Archive { zip })))?
    }

    /// In lower case.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.0.entries().map(|(_, name)| name.to_lowercase())
    }

    /// The whole of a file in lower case, unless it is longer than `limit`.
    pub fn text(&mut self, name: &str, limit: usize) -> Option<String> {
        let ((index, _), mut bytes) = (self.0.entries().find(|(_, other)| other.to_lowercase() == name)?, Vec::new());
        self.0.unpack(index, limit as u64, &mut bytes).ok()?;
        Some(String::from_utf8_lossy(&bytes).to_lowercase())
    }
}

impl<'a> Archive<'a> {
    /// Unpacks everything once and keeps nothing, because the sizes in the headers may be false.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let mut archive = Self { zip: ZipArchive::new(Cursor::new(bytes)).map_err(damaged)? };
        if archive.zip.len() > MAX_ENTRIES {
            return Err(Unreadable(t!(
                "The zip holds more files than the limit of {max}.",
                max = language::number(MAX_ENTRIES)
            )));
        }
        if archive.zip.decompressed_size().is_some_and(|claimed| claimed > MAX_UNPACKED_BYTES as u128) {
            return Err(too_large());
        }
        // Entries that share their bytes could take any time to unpack, while giving nothing to count.
        if archive.zip.has_overlapping_files().map_err(damaged)? {
            return Err(Unreadable(
                t!("The zip cannot be unpacked (its files overlap). Export or download it again.").to_owned(),
            ));
        }
        let mut allowance = MAX_UNPACKED_BYTES as u64;
        for index in 0..archive.zip.len() {
            allowance -= archive.unpack(index, allowance, &mut io::sink())?;
        }
        Ok(archive)
    }

    /// Each file's index and name, with `/` between folders whichever system packed it.
    pub fn entries(&self) -> impl Iterator<Item = (usize, String)> {
        let names = self.zip.file_names().enumerate();
        names
            .filter_map(|(index, name)| Some((index, name.ok()?.replace('\\', "/"))))
            .filter(|(_, name)| !name.ends_with('/'))
    }

    pub fn read(&mut self, index: usize) -> Result<Vec<u8>, Unreadable> {
        let mut bytes = Vec::new();
        self.unpack(index, MAX_UNPACKED_BYTES as u64, &mut bytes)?;
        Ok(bytes)
    }

    fn unpack(&mut self, index: usize, allowance: u64, into: &mut impl Write) -> Result<u64, Unreadable> {
        let mut file = self.zip.by_index(index).map_err(damaged)?.take(allowance + 1);
        let size = io::copy(&mut file, into).map_err(|error| damaged(error.into()))?;
        if size > allowance { Err(too_large()) } else { Ok(size) }
    }
}

fn too_large() -> Unreadable {
    Unreadable(t!("The file unpacks to more than the limit of {max} MiB.", max = MAX_UNPACKED_BYTES >> 20))
}

pub fn damaged(error: ZipError) -> Unreadable {
    Unreadable(match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            t!("The zip is protected by a password. Pack it again without one.").to_owned()
        }
        error => t!("The zip cannot be unpacked ({error}). Export or download it again.", error),
    })
}
